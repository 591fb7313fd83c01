//! Checks a shared folder with no registry, as a CI job does.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashMap;
use serde::Serialize;

use super::PassedOver;
use super::roster::Followed;
use crate::config::Config;
use crate::disk::{self, Cache, StoreError};
use crate::evidence::{Checkout, KnownFiles};
use crate::programs::Programs;
use crate::record::MemoryId;
use crate::registry::projects::place::{Site, canonical};
use crate::registry::view::{View, audience};
use crate::registry::{Error, Refusal, Verification};
use crate::shared_folder::{Claim, Folder, Found, Policy};
use crate::signing::{Proofs, TrustList};
use crate::store::State;
use crate::workspace::{is_git_root, superproject_of};

/// What checking a shared folder showed.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct SharedVerification {
    /// The evidence of the memories that are properly signed.
    #[serde(flatten)]
    pub evidence: Verification,
    /// The files that a sync would not accept, and those in conflict.
    pub faults: Vec<PassedOver>,
    /// The memories that have expired or fallen due for review.
    pub lapsed: Vec<MemoryId>,
    /// How many files are properly signed notices.
    pub withdrawn: usize,
}

/// Checks the `.agents/memory/` at or above `folder`: each file, its signature, and its evidence in that checkout.
///
/// `signers` is a trust list. Without one a signature by any person's key counts, and no rule script is run.
pub fn verify_shared(folder: &Path, signers: Option<&Path>, programs: &Programs) -> Result<SharedVerification, Error> {
    let root = &root_above(folder)?;
    let shared = Folder::of(root).map_err(Refusal::SharedFolder)?;
    let project = shared.project().map_err(Refusal::SharedFolder)?.ok_or(Refusal::NothingShared)?.id;
    let given = signers.map(read_signers).transpose()?.map(Arc::new);
    let mut followed = Followed::of(&shared, &project, given.as_deref().unwrap_or(&TrustList::default()), None);
    let given = given.map(|given| followed.applied_to(&given));
    let policy = Policy { trust: given.as_deref(), ..Policy::of_anyone(&project) };

    let (mut records, mut paths, mut faults, mut withdrawn) =
        (Vec::new(), HashMap::default(), Vec::from_iter(followed.refused.take()), 0);
    for Found { path, file } in shared.memories()? {
        let id = file.as_ref().ok().and_then(|file| file.id()).cloned();
        let claim = file.and_then(|file| policy.judge(&file, &path).map_err(|fault| fault.to_string()));
        let earlier = id.clone().and_then(|id| paths.insert(id, path.clone()));
        match earlier.map_or(claim, |earlier| Err(format!("`{earlier}` has the same id"))) {
            Ok(Claim::Approved(record, approval)) => records.push(approval.applied_to(record)),
            Ok(Claim::Withdrawn(..)) => withdrawn += 1,
            Err(fault) => faults.push(PassedOver::new(id.as_ref(), Some(&path), fault)),
        }
    }

    let (config, state) = (Config::new(""), State::of_records(records));
    let site = Site { project: Some(project.clone()), root: Some(root.to_owned()), ..Site::default() };
    let view = View {
        trust: Arc::new(TrustList::of_signers(state.entries().iter().filter_map(|entry| entry.record()))),
        audience: audience(&config, &site, &state),
        checkout: Checkout::new(site.root.clone(), &KnownFiles::new(None)),
        state: Arc::new(state),
        now: config.now(),
        config: &config,
        proofs: &Proofs::new(Cache::none()),
        site,
        barred: OnceCell::new(),
        shared: OnceCell::from(None),
    };
    for conflict in view.with_gate(|gate| view.conflicts(gate)) {
        let reason = format!(
            "another memory has its key, `{}`, or corrects the same one, and has a different text",
            conflict.key
        );
        let fault = |id| PassedOver::new(Some(id), paths.get(id).map(String::as_str), &reason);
        faults.extend(conflict.memories.iter().map(|memory| fault(&memory.id)));
    }
    let lapsed = view.promoted_here().filter(|(_, record)| record.is_due(view.now) || record.is_expired(view.now));
    Ok(SharedVerification {
        evidence: Verification { memories: view.verify(programs, signers.is_some()), unrecorded: None },
        lapsed: lapsed.map(|(_, record)| record.id.clone()).collect(),
        faults,
        withdrawn,
    })
}

pub(super) fn root_above(folder: &Path) -> Result<PathBuf, StoreError> {
    let folder = canonical(folder)?;
    let is_root = |above: &&Path| is_git_root(above) || above.join(Folder::project_path()).exists();
    let root = folder.ancestors().find(is_root).unwrap_or(&folder);
    let around = superproject_of(root).filter(|_| !root.join(Folder::project_path()).exists());
    Ok(around.unwrap_or(root).to_owned())
}

pub(super) fn read_signers(path: &Path) -> Result<TrustList, StoreError> {
    let bytes = disk::read_regular(path, 8).map_err(|error| StoreError::io("read", path)(error.into()))?;
    let list = TrustList::parse(&disk::decode_lossy(&bytes));
    match list.problems.first() {
        Some(problem) => Err(StoreError::Denied {
            cause: format!("`{}` is no trust list: {problem}", path.display()),
            hint: "each line is `NAME namespaces=\"project:*,roster\" KEY`, with a `govmem trust key` as KEY".into(),
        }),
        None => Ok(list),
    }
}

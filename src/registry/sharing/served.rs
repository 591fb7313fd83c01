//! A store that is a checkout's shared folder, for a machine that has no registry. It can only be read.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::roster::Followed;
use super::verify::{read_signers, root_above};
use crate::disk::{FileStamp, Settled, StoreError};
use crate::record::text::gist;
use crate::record::{Record, Status};
use crate::registry::projects::place::canonical;
use crate::shared_folder::{Claim, FOLDER, Folder, Found, Policy, ROSTER};
use crate::signing::TrustList;
use crate::store::{Binding, Project, Snapshot, State, Store, Transaction};

#[derive(Clone, Debug)]
pub(in crate::registry) struct Served {
    /// Any folder of the checkout.
    folder: PathBuf,
    signers: PathBuf,
    allow_attestation: bool,
    last_read: Arc<Mutex<Settled<Contents, 3>>>,
}

#[derive(Clone, Debug, Default)]
pub(in crate::registry) struct Contents {
    state: Arc<State>,
    pub trust: Arc<TrustList>,
}

impl Served {
    pub(in crate::registry) fn new(folder: &Path, signers: &Path, allow_attestation: bool) -> Self {
        Self { folder: folder.to_owned(), signers: signers.to_owned(), allow_attestation, last_read: Arc::default() }
    }

    pub(in crate::registry) fn is_for(&self, folder: &Path) -> bool {
        root_above(&self.folder).ok() == root_above(folder).ok()
    }

    pub(in crate::registry) fn contents(&self) -> Result<Contents, StoreError> {
        let root = root_above(&self.folder)?;
        let stamps = [root.join(FOLDER), root.join(ROSTER), self.signers.clone()].map(|path| FileStamp::at(&path));
        let mut last_read = self.last_read.lock().unwrap_or_else(PoisonError::into_inner);
        last_read.current(&stamps, |last| self.read(&root).map(|contents| *last = contents)).cloned()
    }

    fn read(&self, root: &Path) -> Result<Contents, StoreError> {
        let unusable =
            |cause: String| StoreError::Denied { cause, hint: "docs/teams.md has a recipe for `--shared`".into() };
        let given = Arc::new(read_signers(&self.signers)?);
        if canonical(&self.signers)?.starts_with(root) {
            return Err(unusable(
                "the file of signers is inside the checkout, where an agent could add its own key".into(),
            ));
        }
        let folder = Folder::of(root).map_err(unusable)?;
        let project = folder.project().map_err(unusable)?;
        let project = project.ok_or_else(|| unusable(format!("`{}` has no `{FOLDER}/`", root.display())))?;
        let followed = Followed::of(&folder, &project.id, &given, None);
        // Without its roster, a key that has left could count again.
        if let Some(refused) = followed.refused.as_ref().filter(|_| given.approvers.iter().any(|it| it.signs_rosters)) {
            return Err(unusable(format!("`{ROSTER}`: {}", refused.reason)));
        }
        let trust = followed.applied_to(&given);
        let policy = Policy { project: &project.id, trust: Some(&trust), allow_attestation: self.allow_attestation };
        let judge = |Found { path, file }: Found| policy.judge(&file.ok()?, &path).ok();
        let mut state = State::of_records(in_force(folder.memories()?.into_iter().filter_map(judge).collect()));
        let checkout =
            Binding { id: project.id.clone(), folder: root.to_owned(), subfolders: true, ..Binding::default() };
        state.projects.push(Project {
            id: project.id,
            name: project.name,
            checkouts: vec![checkout],
            ..Project::default()
        });
        Ok(Contents { state: Arc::new(state), trust })
    }
}

/// An old approval may have been copied back under another file name, or a notice deleted.
fn in_force(claims: Vec<Claim>) -> Vec<Record> {
    let (mut records, mut ids, mut texts, mut erased) = (Vec::new(), HashSet::new(), HashSet::new(), Vec::new());
    for claim in claims {
        match claim {
            Claim::Approved(record, approval) => {
                ids.extend(approval.approval().supersedes.iter().cloned());
                records.push(approval.applied_to(record));
            }
            Claim::Withdrawn(verified, content) => {
                let notice = verified.notice();
                ids.insert(notice.id.clone());
                texts.extend(content.filter(|_| notice.status == Status::Revoked).map(|record| gist(&record.text)));
                erased.extend(notice.erased.clone());
            }
        }
    }
    let is_barred = |text: &str| texts.contains(&gist(text)) || erased.iter().any(|erased| erased.is(text));
    records.retain(|record| !is_barred(&record.text) && ids.insert(record.id.clone()));
    records.sort_by_key(|record| record.created_at);
    records
}

impl Store for Served {
    fn load(&self) -> Result<Arc<State>, StoreError> {
        Ok(self.contents()?.state)
    }

    fn snapshot(&self) -> Result<Snapshot, StoreError> {
        Ok(Snapshot::of(&self.contents()?.state))
    }

    fn drop_caches(&self) {}

    fn begin(&self) -> Result<Transaction<'_>, StoreError> {
        let cause = "memories are served straight from the checkout, so nothing can be stored".into();
        Err(StoreError::Denied { cause, hint: "propose it on a machine that has a registry".into() })
    }
}

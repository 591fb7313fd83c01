//! Who may change the trust list, and how.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::{Serialize, Serializer};

use super::projects::place::project_named;
use super::sharing::marks_of_notices;
use super::{Error, Refusal, Registry};
use crate::disk::StoreError;
use crate::instructions::Unexported;
use crate::record::{MemoryId, Record, Scope};
use crate::selection::approval_of;
use crate::signing::{
    Approver, HOST_NAME, KeyError, Protection, PublicKey, ROSTER_POWER, Retired, Signer, TrustEdit, TrustList,
    name_fault, namespace,
};

/// The trust list as it stands.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Trust {
    /// Its file, in OpenSSH's `allowed_signers` format.
    #[serde(serialize_with = "as_displayed")]
    pub path: PathBuf,
    /// The keys that may approve.
    pub approvers: Vec<Approver>,
    /// The names of those who may approve no more, and whose earlier approvals count.
    pub retired: Vec<String>,
    /// The lines that trust nobody, because they could not be read.
    pub problems: Vec<String>,
}

/// What removing keys from the trust list did.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Distrusted {
    /// The keys.
    pub removed: Vec<Approver>,
    /// The instruction files that had lines which only they had approved. They have left each that has no `fault`.
    pub files: BTreeMap<MemoryId, Vec<Unexported>>,
}

/// serde refuses a path that is not Unicode.
fn as_displayed<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.display())
}

impl Registry {
    /// Returns the trust list.
    pub fn trust(&self) -> Result<Trust, StoreError> {
        let (list, path) = (self.common.trust.load()?, self.common.trust.path().to_owned());
        let mut approvers = list.approvers.clone();
        // A roster may have taken away all that a line gives, or repeat what one does.
        approvers.retain(|approver| match approver.namespaces.as_deref() {
            Some([limit]) if approver.from_roster => !list.entries_of(&approver.key).any(|line| {
                let has_the_power = line.signs_rosters || !approver.signs_rosters || line.namespaces.is_none();
                !line.from_roster && line.name == approver.name && line.covers(limit) && has_the_power
            }),
            limits => approver.left.is_empty() || limits != Some(&approver.left),
        });
        for approver in approvers.iter_mut().filter(|approver| approver.namespaces.is_some()) {
            // The keys can be listed, and so removed, even while the registry cannot be read.
            let Ok(state) = self.common.store.load() else { break };
            let limit = |id| Some(vec![namespace(Scope::Project, id)]);
            let project = state.projects.iter().find(|project| approver.namespaces == limit(&project.id));
            approver.project = project.map(|project| project.name.clone());
        }
        let retired = list.retired.iter().map(|(_, person)| person.name.clone()).collect();
        Ok(Trust { path, approvers, retired, problems: list.problems.clone() })
    }

    /// Trusts the first key of a fresh registry, as the person `name`. It is refused once there is a trust list.
    pub fn enrol_first(&self, name: &str, key: &PublicKey) -> Result<(), Error> {
        check_name(name)?;
        let edit = self.common.trust.edit()?;
        if !edit.is_first_use {
            return Err(Refusal::NotFirstUse { path: self.common.trust.path().to_owned() }.into());
        }
        Ok(edit.add(name, None, key, &self.first_use_note())?)
    }

    /// Trusts a further key as the person `name`, for everything or for one project's `project` memories.
    ///
    /// `by` must be trusted without limits. A host's key may enrol only while no person is trusted.
    pub fn enrol(&self, name: &str, key: &PublicKey, project: Option<&str>, by: &Signer) -> Result<(), Error> {
        check_name(name)?;
        let limit = project.map(|project| self.namespace_of(project)).transpose()?;
        self.add_to_trust(name, key, limit.as_deref(), false, by)
    }

    /// Does the same for one project, and also accepts that key's [rosters](Registry::share_roster) of it.
    pub fn enrol_for_roster(&self, name: &str, key: &PublicKey, project: &str, by: &Signer) -> Result<(), Error> {
        check_name(name)?;
        self.add_to_trust(name, key, Some(&self.namespace_of(project)?), true, by)
    }

    /// Trusts this registry's unattended host key, making it if need be, so that a [`Host`](super::Host) can promote.
    pub fn enrol_host(&self, by: &Signer) -> Result<(), Error> {
        self.add_to_trust(HOST_NAME, self.host_signer()?.public_key(), None, false, by)
    }

    /// Does what [`Registry::remove_keys`] does, and returns just the keys.
    pub fn distrust(&self, name_or_fingerprint: &str) -> Result<Vec<Approver>, Error> {
        Ok(self.remove_keys(name_or_fingerprint)?.removed)
    }

    /// Removes the keys with this name or fingerprint. All that only they approved is withheld, and leaves the
    /// instruction files.
    ///
    /// Like a revocation, it needs no key. A list that is left empty does not trust the next key on first use.
    pub fn remove_keys(&self, name_or_fingerprint: &str) -> Result<Distrusted, Error> {
        let (project, files) = self.view().ok().and_then(|view| view.shared_project_and_files()).unzip();
        let edit = self.common.trust.edit()?;
        let named = |approver: &&Approver| {
            [&approver.name, &approver.fingerprint].iter().any(|known| *known == name_or_fingerprint)
        };
        let retired = edit.list.retired.iter().map(|(namespace, person)| Approver::once(person, namespace));
        let mut removed: Vec<Approver> =
            edit.list.approvers.iter().cloned().chain(retired).filter(|it| named(&it)).collect();
        if removed.is_empty() {
            return Err(Refusal::NoSuchApprover(name_or_fingerprint.to_owned()).into());
        }
        // A roster that has yet to arrive must not bring them back, so a shared project notes it in any case.
        let limits = removed.iter().flat_map(|approver| approver.namespaces.iter().flatten());
        let named = limits.filter_map(|limit| limit.strip_prefix("project:")?.strip_suffix("@governed-memory"));
        let projects = named.filter(|id| !id.contains(['*', '?'])).chain(project.as_deref());
        let edit = projects.fold(edit, TrustEdit::with_roster_of).change_rosters(|roster| {
            let limit = namespace(Scope::Project, &roster.project);
            for Approver { name, key, .. } in removed.iter().filter(|it| !it.host && it.covers(&limit)) {
                let retired = roster.own.retired.iter().filter(|person| person.key == *key);
                let notices = marks_of_notices(files.as_deref().unwrap_or_default(), key);
                let kept: BTreeSet<String> = retired.flat_map(|person| person.kept.clone()).chain(notices).collect();
                roster.own.forget(key);
                let kept = kept.into_iter().collect();
                roster.own.distrusted.push(Retired { name: name.clone(), key: key.clone(), kept });
            }
        });
        edit.remove(&removed)?;
        let with_lines: Vec<PublicKey> = removed.iter().filter(|it| !it.from_roster).map(|it| it.key.clone()).collect();
        removed.retain(|approver| !approver.from_roster || !with_lines.contains(&approver.key));
        // Keys can be removed while the registry cannot be read. Once it can, an alert names the files.
        Ok(Distrusted { files: self.unexport_approved_by(&removed).unwrap_or_default(), removed })
    }

    fn unexport_approved_by(&self, removed: &[Approver]) -> Result<BTreeMap<MemoryId, Vec<Unexported>>, StoreError> {
        let (state, trust) = (self.common.store.load()?, self.common.trust.load()?);
        let is_theirs = |record: &Record| {
            record.claimed_approvals().any(|(approval, _)| removed.iter().any(|key| key.name == approval.approver))
        };
        let theirs = state.entries().iter().filter(|entry| entry.record().is_some_and(is_theirs));
        let unsigned = theirs.filter(|entry| approval_of(entry, &trust).is_err());
        Ok(self.unexport(&state, &unsigned.filter_map(|entry| entry.id().cloned()).collect::<Vec<_>>()))
    }

    /// Returns the host's key. It trusts itself only in a registry that nobody has used.
    pub(super) fn open_as_host(&self) -> Result<Signer, Error> {
        if self.common.trust.path().exists() {
            return Ok(self.host_signer()?);
        }
        // Keys are not left beside a file that turns out to be another program's.
        let state = self.common.store.load()?;
        // The key is made under the lock, so that hosts which start together agree on whose first use it is.
        let edit = self.common.trust.edit()?;
        let (config, key_path) = (self.config(), self.config().host_key_path());
        // Deleting the list is the emergency stop, so these signs that there was one keep it stopped.
        let is_set_up = config.beside_registry("key").exists() && !state.projects.is_empty();
        let has_approved = |record: &Record| !record.approvals.is_empty() && state.member.is_none();
        let was_used = key_path.exists()
            || is_set_up
            || state.entries().iter().filter_map(|entry| entry.record()).any(has_approved);
        let signer = self.host_signer()?;
        if edit.is_first_use && !was_used {
            let added = edit.add(HOST_NAME, None, signer.public_key(), &self.first_use_note());
            // Or the next try would not count as the first.
            added.inspect_err(|_| _ = std::fs::remove_file(&key_path))?;
        }
        Ok(signer)
    }

    fn host_signer(&self) -> Result<Signer, KeyError> {
        let path = self.config().host_key_path();
        match Signer::from_file(&path, None) {
            Err(KeyError::Missing { .. }) => match Signer::generate(&path, Protection::Unattended) {
                // Another host started at the same moment.
                Err(KeyError::Exists { .. }) => Signer::from_file(&path, None),
                made => made,
            },
            found => found,
        }
    }

    /// It comes before the lock, since ssh-agent may ask its owner to confirm.
    pub(super) fn prove_enroller(&self, by: &Signer) -> Result<(), Error> {
        enroller(&*self.common.trust.load()?, by)?;
        Ok(by.prove_presence(self.config().own_folder())?)
    }

    fn add_to_trust(
        &self,
        name: &str,
        key: &PublicKey,
        limit: Option<&str>,
        signs_rosters: bool,
        by: &Signer,
    ) -> Result<(), Error> {
        self.prove_enroller(by)?;
        let edit = self.common.trust.edit()?;
        let note = format!("enrolled by {} at {}", enroller(&edit.list, by)?.name, self.config().now());
        let lines = || edit.list.entries_of(key).filter(|known| !known.from_roster);
        if let Some(known) =
            lines().find(|known| known.name != name).filter(|_| lines().all(|known| known.name != name))
        {
            return Err(Refusal::AlreadyTrusted(known.name.clone()).into());
        }
        let has_it = |known: &Approver| {
            let has_reach =
                limit.map_or(known.namespaces.is_none() && known.left.is_empty(), |limit| known.covers(limit));
            has_reach && (known.signs_rosters || !signs_rosters)
        };
        if lines().any(has_it) {
            return Ok(());
        }
        // Trusting someone who has left takes them back.
        let edit = edit.change_rosters(|roster| {
            let is_meant = limit.is_none_or(|limit| limit == namespace(Scope::Project, &roster.project));
            if is_meant && roster.people().has_left(key) {
                roster.own.forget(key);
                roster.signed.forget(key);
            }
        });
        let limit = limit.map(|limit| if signs_rosters { format!("{limit},{ROSTER_POWER}") } else { limit.to_owned() });
        Ok(edit.add(name, limit.as_deref(), key, &note)?)
    }

    fn namespace_of(&self, project: &str) -> Result<String, Error> {
        let state = self.common.store.load()?;
        let found = project_named(&state, project).ok_or_else(|| Refusal::NoSuchProject(project.to_owned()))?;
        Ok(namespace(Scope::Project, &found.id))
    }

    fn first_use_note(&self) -> String {
        format!("trusted on first use at {}", self.config().now())
    }
}

fn enroller<'a>(list: &'a TrustList, by: &Signer) -> Result<&'a Approver, Refusal> {
    let has_person = list.approvers.iter().any(|approver| !approver.host);
    let may_enrol = |approver: &&Approver| approver.namespaces.is_none() && !(approver.host && has_person);
    let fingerprint = by.public_key().fingerprint();
    list.entries_of(by.public_key())
        .find(may_enrol)
        .ok_or(Refusal::UntrustedKey { fingerprint, task: "enrol others".into() })
}

fn check_name(name: &str) -> Result<(), Refusal> {
    name_fault(name).map_or(Ok(()), |fault| Err(Refusal::field("name", fault)))
}

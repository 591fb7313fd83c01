//! Binds a clone to the project that its shared folder names.
//!
//! A clone that has a project already keeps it, under the shared id. Signatures and trust name that id, so they move.

use foldhash::HashMap;
use serde::Serialize;

use super::biography::Biographies;
use crate::record::{Approval, MemoryId, Record, Scope};
use crate::registry::projects::bind::unused_name;
use crate::registry::view::View;
use crate::registry::{Error, Refusal, Registry};
use crate::selection::approval_of;
use crate::signing::{Approver, Signer, VerifiedApproval, namespace};
use crate::store::Entry;

/// What joining would do, for a person to agree to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Joining {
    /// The name that the project will have here.
    pub name: String,
    /// How many of this folder's approved memories move with it. The person's own are signed again, and the others
    /// go back to quarantine.
    pub memories: usize,
    /// Those who are trusted for this folder's project only, and will be for the shared one.
    pub approvers: Vec<String>,
    /// Whether this folder has shared or synced memories as another project. Someone may have tampered with it.
    pub shared_before: bool,
    #[serde(skip)]
    id: String,
}

impl Joining {
    /// Whether joining takes the person's key.
    pub fn needs_key(&self) -> bool {
        self.memories > 0 || !self.approvers.is_empty()
    }
}

impl Registry {
    /// Says what [`Registry::join`] would do. There is nothing to do once this place has joined.
    ///
    /// It is refused if the registry has the shared project already: [`Registry::bind`] adds a folder to that.
    pub fn preview_join(&self) -> Result<Option<Joining>, Error> {
        self.view()?.joining()
    }

    /// Binds this place to the project that `.agents/memory/` names, if that is still what a person was `shown`.
    pub fn join(&self, shown: &Joining, signer: Option<&Signer>) -> Result<(), Error> {
        let view = self.view()?;
        match view.joining()? {
            None => return Ok(()),
            Some(joining) if joining == *shown => {}
            Some(_) => return Err(Refusal::SharedFolder("the folder or the project has just changed".into()).into()),
        }
        let signer = match signer.filter(|_| shown.needs_key()) {
            None if shown.needs_key() => return Err(Refusal::NeedsKey("moving approvals to the shared project").into()),
            signer => signer,
        };
        let widens_trust = signer.filter(|_| !shown.approvers.is_empty());
        widens_trust.map(|signer| self.prove_enroller(signer)).transpose()?;
        let approvals = signer.map(|signer| view.signed_again(&shown.id, signer)).transpose()?;

        let mut write = self.write()?;
        if let Some(known) = write.projects.iter().find(|project| project.id == shown.id) {
            return Err(Refusal::KnownElsewhere(known.name.clone()).into());
        }
        let old = self.ensure_bound(&mut write, false)?.project.unwrap_or_default();
        write.move_project(&old, (&shown.id, &shown.name), approvals.unwrap_or_default())?;
        let [old, new] = [&old, &shown.id].map(|id| namespace(Scope::Project, id));
        // Trust moves first. After the commit there is nothing left to join, so a retry would never get to it.
        if widens_trust.is_some() {
            self.common.trust.edit()?.add_namespace_beside(&old, &new)?;
        }
        write.commit()?.leave_to_alerts();
        if widens_trust.is_some() {
            // No project has the old id now, so it does no harm if it stays.
            let _ = self.common.trust.edit().and_then(|edit| edit.drop_namespace(&old));
        }
        Ok(())
    }
}

impl View<'_> {
    fn joining(&self) -> Result<Option<Joining>, Error> {
        let shared = self.incoming_folder()?.1.ok_or(Refusal::NothingShared)?;
        if self.require_joined(&shared).is_ok() {
            return Ok(None);
        }
        if let Some(known) = self.state.projects.iter().find(|project| project.id == shared.id) {
            return Err(Refusal::KnownElsewhere(known.name.clone()).into());
        }
        if let Some(problem) = self.site.problem() {
            return Err(Refusal::Invalid(vec![problem]).into());
        }
        let (ours, biographies) = (self.project(), Biographies::of(&self.state));
        let name = match ours {
            Some(ours) if ours.named || ours.name == shared.name => ours.name.clone(),
            _ => unused_name(&self.state.projects, &shared.name),
        };
        let limit = ours.map(|ours| namespace(Scope::Project, &ours.id));
        let is_limited =
            |approver: &&Approver| approver.namespaces.iter().flatten().any(|only| Some(only) == limit.as_ref());
        Ok(Some(Joining {
            name,
            memories: self.promoted_here().filter(|(_, record)| record.scope == Scope::Project).count(),
            approvers: self.trust.approvers.iter().filter(is_limited).map(|approver| approver.name.clone()).collect(),
            shared_before: self.listed().any(|(_, id, _)| biographies.get(id).has_travelled),
            id: shared.id,
        }))
    }

    /// Signs, for the new owner, what this same key has approved for the old one.
    fn signed_again(&self, owner: &str, signer: &Signer) -> Result<HashMap<MemoryId, VerifiedApproval>, Error> {
        let again = |(entry, record): (&Entry, &Record)| {
            let seal = approval_of(entry, &self.trust).ok().filter(|seal| seal.is_by(signer.public_key()))?;
            let moved = Record { owner: owner.to_owned(), ..record.clone() };
            let approval = Approval { digest: moved.digest(), ..seal.approval().clone() };
            Some((moved, approval))
        };
        let ours = self.promoted_here().filter(|(_, record)| record.scope == Scope::Project);
        let (records, approvals): (Vec<Record>, Vec<Approval>) = ours.filter_map(again).unzip();
        let verified =
            VerifiedApproval::sign_all(signer, self.config.own_folder(), records.iter().zip(approvals).collect())?;
        Ok(records.into_iter().map(|record| record.id).zip(verified).collect())
    }
}

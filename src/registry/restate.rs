//! Approves the same words on other terms: with a pin, without one, or free of their file.

use std::collections::HashMap;

use serde::Serialize;

use super::view::{View, find};
use super::{Approved, Batch, Consent, Edit, Error, Memory, OnConflict, Promotion, Refusal, Registry};
use crate::record::{Action, Actor, Approval, MemoryId, Status};
use crate::selection::approval_of;
use crate::signing::Signer;

/// A memory that is now pinned, or no longer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Repinned {
    /// The id that it now goes by.
    pub id: MemoryId,
    /// The id that it had. It is `None` if nothing had to change.
    pub replaces: Option<MemoryId>,
    /// What approving it did.
    #[serde(skip)]
    pub approved: Option<Approved>,
}

impl Registry {
    /// Pins or unpins approved memories, as the approver was `shown` them. What their approvals rest on carries over.
    pub fn set_pinned(
        &self,
        shown: &[Memory],
        pinned: bool,
        signer: &Signer,
        actor: &Actor,
    ) -> Result<Batch<Repinned>, Error> {
        let report = |(memory, outcome): (&Memory, Result<Option<Approved>, Refusal>)| {
            let approved = outcome?;
            let id = approved.as_ref().map_or(&memory.id, |approved| &approved.id).clone();
            Ok(Repinned { id, replaces: approved.as_ref().map(|_| memory.id.clone()), approved })
        };
        Ok(shown.iter().zip(self.restate(shown, Edit::Pin(pinned), signer, actor)?).map(report).collect())
    }

    /// Frees approved memories from the files that they were imported from, as the approver was `shown` them.
    ///
    /// Each is superseded by a copy that is served whatever that file comes to say.
    pub fn keep(&self, shown: &[Memory], signer: &Signer, actor: &Actor) -> Result<Batch<Approved>, Error> {
        Ok(self.restate(shown, Edit::Keep, signer, actor)?.into_iter().filter_map(Result::transpose).collect())
    }

    /// Gives nothing for a memory that is as wanted already.
    fn restate(
        &self,
        shown: &[Memory],
        edit: Edit<'_>,
        signer: &Signer,
        actor: &Actor,
    ) -> Result<Batch<Option<Approved>>, Error> {
        let view = self.view()?;
        let checked: Batch<Option<Approval>> =
            shown.iter().map(|memory| view.to_restate(memory, edit, signer)).collect();
        let changing: Vec<(&MemoryId, &Approval)> = (shown.iter().zip(&checked))
            .filter_map(|(memory, checked)| Some((&memory.id, checked.as_ref().ok()?.as_ref()?)))
            .collect();
        let successors = self.edit_all(changing.iter().map(|(id, _)| (*id, edit)), actor)?;

        let (mut outcomes, mut promoted, mut promotions) = (HashMap::new(), Vec::new(), Vec::new());
        for ((old, standing), successor) in changing.into_iter().zip(successors) {
            match successor {
                Ok(new) => {
                    let promotion = Promotion::new(&new.id, new.digest, Consent::Given).resting_on(standing);
                    promotions.push(promotion.supersede(old).on_conflict(OnConflict::Refuse));
                    promoted.push(old);
                }
                Err(refusal) => _ = outcomes.insert(old, Err(refusal)),
            }
        }
        if !promotions.is_empty() {
            outcomes.extend(promoted.into_iter().zip(self.promote_all(promotions, signer)?));
        }
        let report = |(memory, checked): (&Memory, &Result<_, Refusal>)| {
            checked.as_ref().map_err(Refusal::clone)?;
            outcomes.remove(&memory.id).transpose()
        };
        Ok(shown.iter().zip(&checked).map(report).collect())
    }
}

impl View<'_> {
    /// Returns the approval that a memory stands on, unless it is as wanted already.
    fn to_restate(&self, shown: &Memory, edit: Edit<'_>, signer: &Signer) -> Result<Option<Approval>, Refusal> {
        let (id, entry) = find(&self.state, &shown.id)?;
        let record = entry.record().filter(|record| record.status == Status::Promoted);
        let record = record.ok_or_else(|| Refusal::WrongStatus {
            id: id.clone(),
            status: entry.status(),
            action: Action::Renewed,
        })?;
        if shown.details.as_ref().map(|details| details.digest) != Some(record.digest()) {
            return Err(Refusal::Changed(id.clone()));
        }
        // This must not be a way to approve an edit that nobody has reviewed.
        let seal = approval_of(entry, &self.trust)
            .map_err(|cause| Refusal::Unsigned { id: id.clone(), cause: cause.to_string() })?;
        self.approver(signer.public_key(), record)?;
        Ok((!matches!(edit, Edit::Pin(pinned) if pinned == record.pinned)).then(|| seal.approval().clone()))
    }
}

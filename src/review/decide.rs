//! Carries out a reviewer's decisions.

use std::collections::HashMap;

use super::{Concern, Item, Reports, Review, citations};
use crate::record::{Actor, Digest, MemoryId, Status, Timestamp};
use crate::registry::{Batch, Consent, Details, Edit, Error, OnConflict, Promotion, Refusal, Renewal, Withdrawal};
use crate::signing::Signer;

/// What a reviewer says of some memories.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Decision<'a> {
    /// Promote or renew each on its own evidence, citations and checked statements included.
    Approve(&'a Signer),
    /// The same, with these words as the attestation of each that has no such evidence.
    Attest(&'a Signer, &'a str),
    /// Attest a pinned copy of each, which takes its place.
    Pin(&'a Signer, &'a str),
    /// Attest a copy of each that is not pinned, which takes its place.
    Unpin(&'a Signer, &'a str),
    /// Attest a copy of each that also has the last of these as a trigger, and takes its place.
    Trigger(&'a Signer, &'a str, &'a str),
    /// Edit each to the last of these, and attest that. An edit only waits if it brings up anything that was not shown.
    Reword(&'a Signer, &'a str, &'a str),
    /// Attest each in the place of the memory that it likely replaces.
    Replace(&'a Signer, &'a str),
    /// Attest a copy of each that follows no file, and takes its place.
    Keep(&'a Signer, &'a str),
    /// Put this text in quarantine as an edit of each. It takes its memory's place in the plan.
    Edit(&'a str),
    /// Reject each, or revoke it if it is promoted, for this reason.
    Reject(&'a str),
}

/// What the reviewer was shown of a memory. A decision is refused if any of it has changed.
///
/// It can be serialised for the review page of `govmem`. That form is no part of the API.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Choice {
    id: MemoryId,
    digest: Option<Digest>,
    status: Status,
    dates: Option<(Timestamp, Option<Timestamp>)>,
    supersedes: Vec<MemoryId>,
    likely_replaces: Option<MemoryId>,
}

impl Choice {
    #[doc(hidden)]
    pub fn id(&self) -> &MemoryId {
        &self.id
    }

    /// A likely replacement matters only to the decision that acts on it.
    fn stands_for(&self, mut now: Self, decision: Decision<'_>) -> bool {
        if !matches!(decision, Decision::Replace(..)) {
            now.likely_replaces.clone_from(&self.likely_replaces);
        }
        *self == now
    }
}

impl Item {
    /// Returns what names it in a decision.
    pub fn choice(&self) -> Choice {
        let (digest, supersedes) = (self.memory.details.as_ref().map(|details| details.digest), self.supersedes.iter());
        Choice {
            id: self.memory.id.clone(),
            digest,
            status: self.memory.status,
            dates: self.memory.details.as_ref().map(|details| (details.review_by, details.expires_at)),
            supersedes: supersedes.map(|other| other.id.clone()).collect(),
            likely_replaces: self.likely_replaces.as_ref().map(|other| other.id.clone()),
        }
    }

    /// Whether [`Decision::Approve`] has something to rest on.
    pub fn has_evidence(&self) -> bool {
        let is_good = |details: &Details| details.has_evidence() || details.can_be_raised();
        self.memory.details.as_ref().is_some_and(is_good) || self.has_approval()
    }

    fn has_approval(&self) -> bool {
        self.memory.status == Status::Promoted && !self.concerns.contains(&Concern::Unsigned)
    }
}

impl Review {
    /// Applies a decision to each memory, and returns for each the id that it now goes by.
    pub fn decide(
        &mut self,
        choices: &[Choice],
        decision: Decision<'_>,
        actor: &Actor,
    ) -> Result<Batch<MemoryId>, Error> {
        let ids: Vec<MemoryId> = choices.iter().map(|choice| choice.id.clone()).collect();
        let (before, now) = (self.registry.moment()?, self.items_of(&ids)?);
        let was_shown = |item: &Item| choices.iter().any(|shown| shown.stands_for(item.choice(), decision));
        let mut items: Vec<Item> = now.into_iter().filter(was_shown).collect();
        self.reports = Reports::default();
        let outcomes = match decision {
            Decision::Approve(signer) => self.approve(&items, signer, None)?,
            Decision::Attest(signer, why) => self.approve(&items, signer, Some(why))?,
            Decision::Replace(signer, why) => {
                for item in &mut items {
                    item.supersedes.extend(item.likely_replaces.take());
                }
                self.approve(&items, signer, Some(why))?
            }
            Decision::Pin(signer, why) => self.restate(&items, Edit::Pin(true), signer, why, actor)?,
            Decision::Unpin(signer, why) => self.restate(&items, Edit::Pin(false), signer, why, actor)?,
            Decision::Keep(signer, why) => self.restate(&items, Edit::Keep, signer, why, actor)?,
            Decision::Trigger(signer, why, phrase) => {
                let edit = Edit::Cues { triggers: &[phrase.to_owned()], commands: &[], pins: false };
                self.restate(&items, edit, signer, why, actor)?
            }
            Decision::Reword(signer, why, text) => self.restate(&items, Edit::Text(text), signer, why, actor)?,
            Decision::Edit(text) => self.edit(&items, Edit::Text(text), actor)?,
            Decision::Reject(reason) => self.turn_down(&items, reason, actor)?,
        };
        let done: Vec<_> =
            items.iter().filter_map(|item| Some((item, outcomes.get(&item.memory.id)?.as_ref().ok()?))).collect();
        if !done.is_empty() {
            self.remember(&before, &done)?;
        }
        Ok(ids.iter().map(|id| outcome_of(&outcomes, id)).collect())
    }

    fn approve(&mut self, items: &[Item], signer: &Signer, why: Option<&str>) -> Result<Outcomes, Error> {
        let (mut renewals, mut promotions) = ((Vec::new(), Vec::new()), (Vec::new(), Vec::new()));
        for item in items {
            let Choice { id, digest: Some(digest), supersedes, .. } = item.choice() else { continue };
            let (supersedes, has) = (supersedes.iter().map(MemoryId::as_str), |it| item.concerns.contains(&it));
            if has(Concern::ReviewDue) || has(Concern::Expired) || (item.has_approval() && item.supersedes.is_empty()) {
                let renewal = supersedes.fold(Renewal::new(&id, digest, Consent::Given), Renewal::supersede);
                renewals.1.push(if has(Concern::Expired) { renewal.never_expires() } else { renewal });
                renewals.0.push(id);
                continue;
            }
            let promotion = Promotion::new(&id, digest, Consent::Given).on_conflict(OnConflict::Refuse).raise();
            let mut promotion = supersedes.fold(promotion, Promotion::supersede);
            if let Some(why) = why.filter(|_| !item.has_evidence()) {
                promotion = promotion.attest(why);
            }
            promotions.1.push(promotion);
            promotions.0.push(id);
        }
        let mut done = self.registry.renew_all(renewals.1, signer)?;
        done.extend(self.registry.promote_all(promotions.1, signer)?);
        self.reports.approved.extend(done.iter().flatten().cloned());
        let ids = renewals.0.into_iter().chain(promotions.0);
        Ok(ids.zip(done).map(|(id, outcome)| (id, outcome.map(|approved| approved.id))).collect())
    }

    /// Makes a successor of each, and attests it.
    fn restate(
        &mut self,
        items: &[Item],
        edit: Edit<'_>,
        signer: &Signer,
        why: &str,
        actor: &Actor,
    ) -> Result<Outcomes, Error> {
        let mut outcomes = self.edit(items, edit, actor)?;
        let mut copies = self.items_of(&outcomes.values().flatten().cloned().collect::<Vec<_>>())?;
        if matches!(edit, Edit::Text(_)) {
            let is_of =
                |copy: &Item, item: &Item| outcome_of(&outcomes, &item.memory.id).as_ref() == Ok(&copy.memory.id);
            copies.retain(|copy| items.iter().any(|item| is_of(copy, item) && brings_nothing_new(copy, item)));
        }
        let approved = self.approve(&copies, signer, Some(why))?;
        for outcome in outcomes.values_mut() {
            if let Some(signed) = outcome.as_ref().ok().and_then(|new| approved.get(new)) {
                outcome.clone_from(signed);
            }
        }
        Ok(outcomes)
    }

    fn turn_down(&mut self, items: &[Item], reason: &str, actor: &Actor) -> Result<Outcomes, Error> {
        let mut outcomes = HashMap::new();
        for (how, is_promoted) in [(Withdrawal::Reject, false), (Withdrawal::Revoke, true)] {
            let chosen = items.iter().filter(|item| (item.memory.status == Status::Promoted) == is_promoted);
            let ids: Vec<MemoryId> = chosen.map(|item| item.memory.id.clone()).collect();
            if !ids.is_empty() {
                let done = self.registry.withdraw_all(how, &ids, reason, actor)?;
                self.reports.withdrawn.extend(done.iter().flatten().cloned());
                outcomes.extend(ids.into_iter().zip(done.into_iter().map(|done| done.map(|done| done.id))));
            }
        }
        Ok(outcomes)
    }

    fn edit(&mut self, items: &[Item], edit: Edit<'_>, actor: &Actor) -> Result<Outcomes, Error> {
        let ids: Vec<&MemoryId> = items.iter().map(|item| &item.memory.id).collect();
        let successors = self
            .registry
            .edit_all(ids.iter().map(|id| (*id, edit)), actor)?
            .into_iter()
            .map(|new| new.map(|new| new.id));
        let outcomes: Outcomes = ids.into_iter().cloned().zip(successors).collect();
        for id in self.groups.iter_mut().flat_map(|group| &mut group.ids) {
            if let Some(Ok(new)) = outcomes.get(id) {
                id.clone_from(new);
            }
        }
        Ok(outcomes)
    }
}

/// Whether whoever saw `shown`, and typed the text of `edit`, has seen all that approving the edit would sign.
fn brings_nothing_new(edit: &Item, shown: &Item) -> bool {
    edit.concerns.is_empty()
        && edit.supersedes.iter().all(|other| other.id == shown.memory.id || shown.supersedes.contains(other))
        && citations(&edit.memory).map(|it| &it.quote).eq(citations(&shown.memory).map(|it| &it.quote))
}

type Outcomes = HashMap<MemoryId, Result<MemoryId, Refusal>>;

fn outcome_of(outcomes: &Outcomes, id: &MemoryId) -> Result<MemoryId, Refusal> {
    outcomes.get(id).cloned().unwrap_or_else(|| Err(Refusal::Changed(id.clone())))
}

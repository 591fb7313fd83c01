//! Carries out a reviewer's decisions.

use std::collections::HashMap;

use super::{Concern, Item, Review};
use crate::record::{Actor, Digest, MemoryId, Status};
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
/// It can be deserialised for the review page of `govmem`. That form is no part of the API.
#[derive(Clone, Debug, PartialEq, Eq, serde::Deserialize)]
#[non_exhaustive]
pub struct Choice {
    id: MemoryId,
    digest: Option<Digest>,
    supersedes: Vec<MemoryId>,
    #[serde(default, rename = "likelyReplaces")]
    likely_replaces: Option<MemoryId>,
}

impl Choice {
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
        let (now, mut outcomes) = (self.items_of(&ids)?, HashMap::new());
        let was_shown = |item: &Item| choices.iter().any(|shown| shown.stands_for(item.choice(), decision));
        let mut items: Vec<Item> = now.into_iter().filter(was_shown).collect();
        match decision {
            Decision::Approve(signer) => outcomes = self.approve(&items, signer, None)?,
            Decision::Attest(signer, why) => outcomes = self.approve(&items, signer, Some(why))?,
            Decision::Replace(signer, why) => {
                for item in &mut items {
                    item.supersedes.extend(item.likely_replaces.take());
                }
                outcomes = self.approve(&items, signer, Some(why))?;
            }
            Decision::Pin(signer, why) | Decision::Keep(signer, why) => {
                let edit = if matches!(decision, Decision::Pin(..)) { Edit::Pin(true) } else { Edit::Keep };
                let edited = self.edit(&items, edit, actor)?;
                let copies = self.items_of(&edited.values().flatten().cloned().collect::<Vec<_>>())?;
                let approved = self.approve(&copies, signer, Some(why))?;
                outcomes.extend(
                    edited.into_iter().map(|(old, new)| (old, new.and_then(|new| outcome_of(&approved, &new)))),
                );
            }
            Decision::Edit(text) => outcomes = self.edit(&items, Edit::Text(text), actor)?,
            Decision::Reject(reason) => {
                for (how, is_promoted) in [(Withdrawal::Reject, false), (Withdrawal::Revoke, true)] {
                    let chosen = items.iter().filter(|item| (item.memory.status == Status::Promoted) == is_promoted);
                    let ids: Vec<MemoryId> = chosen.map(|item| item.memory.id.clone()).collect();
                    let done = if ids.is_empty() {
                        Vec::new()
                    } else {
                        self.registry.withdraw_all(how, &ids, reason, actor)?
                    };
                    outcomes.extend(ids.into_iter().zip(done.into_iter().map(|done| done.map(|done| done.id))));
                }
            }
        }
        Ok(ids.iter().map(|id| outcome_of(&outcomes, id)).collect())
    }

    fn approve(&self, items: &[Item], signer: &Signer, why: Option<&str>) -> Result<Outcomes, Error> {
        let (mut renewals, mut promotions) = ((Vec::new(), Vec::new()), (Vec::new(), Vec::new()));
        for item in items {
            let Choice { id, digest: Some(digest), supersedes, .. } = item.choice() else { continue };
            if item.concerns.contains(&Concern::ReviewDue) || (item.has_approval() && supersedes.is_empty()) {
                renewals.1.push(Renewal::new(&id, digest, Consent::Given));
                renewals.0.push(id);
                continue;
            }
            let promotion = Promotion::new(&id, digest, Consent::Given).on_conflict(OnConflict::Refuse).raise();
            let mut promotion = supersedes.iter().map(MemoryId::as_str).fold(promotion, Promotion::supersede);
            if let Some(why) = why.filter(|_| !item.has_evidence()) {
                promotion = promotion.attest(why);
            }
            promotions.1.push(promotion);
            promotions.0.push(id);
        }
        let renewed = renewals.0.into_iter().zip(self.registry.renew_all(renewals.1, signer)?);
        let promoted = promotions.0.into_iter().zip(self.registry.promote_all(promotions.1, signer)?);
        Ok(renewed.chain(promoted).map(|(id, outcome)| (id, outcome.map(|approved| approved.id))).collect())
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

type Outcomes = HashMap<MemoryId, Result<MemoryId, Refusal>>;

fn outcome_of(outcomes: &Outcomes, id: &MemoryId) -> Result<MemoryId, Refusal> {
    outcomes.get(id).cloned().unwrap_or_else(|| Err(Refusal::Changed(id.clone())))
}

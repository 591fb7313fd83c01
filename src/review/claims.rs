//! Finds the approved memory that a new one most likely replaces.

use std::sync::Arc;

use super::similar::{Wording, body_of};
use crate::learn::Swap;
use crate::markdown::{Claim, Holders};
use crate::record::{MemoryId, Status};
use crate::registry::{Details, Memory};

/// A longer memory says more than one correction could replace.
const MAX_CORRECTED_BYTES: usize = 120;

/// Returns each waiting memory among these that nearly repeats an approved one, and that one.
pub fn likely_replacements(memories: &[Memory]) -> Vec<(MemoryId, MemoryId)> {
    let approved = Claims::of(&memories.iter().filter_map(Wording::of).collect::<Vec<_>>());
    memories.iter().filter_map(|new| Some((new.id.clone(), approved.at_odds_with(new)?.clone()))).collect()
}

#[derive(Debug, Default)]
pub(super) struct Claims {
    approved: Vec<(Arc<Wording>, Claim)>,
    holders: Holders,
}

impl Claims {
    pub(super) fn of(memories: &[Arc<Wording>]) -> Self {
        let is_needed = memories.iter().any(|memory| memory.status == Status::Quarantine);
        let promoted = memories.iter().filter(|memory| is_needed && memory.status == Status::Promoted);
        let approved: Vec<_> = promoted.map(|old| (Arc::clone(old), Claim::of(&old.body))).collect();
        Self { holders: Holders::of(approved.iter().map(|(_, claim)| &claim.terms).enumerate()), approved }
    }

    /// Two folders may well differ, and so may two lines of one file: an import has said if one replaces the other.
    pub(super) fn at_odds_with(&self, memory: &Memory) -> Option<&MemoryId> {
        let is_new = |details: &&Details| memory.status == Status::Quarantine && details.replaces.is_none();
        let Details { paths, provenance, heard, .. } = memory.details.as_ref().filter(is_new)?;
        let claim = (!self.approved.is_empty()).then(|| Claim::of(body_of(memory)))?;
        let near = self.holders.near(&claim.terms).into_iter().map(|index| &self.approved[index]);
        // A lesson's paths are only the files that it names.
        let is_for_the_same = |old: &Wording| old.paths == *paths || (heard.is_some() && old.paths.is_empty());
        let comparable =
            near.filter(|(old, _)| is_for_the_same(old) && (old.file.is_none() || old.file != provenance.file));
        let scored = comparable.filter_map(|(old, theirs)| Some((theirs.at_odds_with(&claim)?, &old.id)));
        let closest = scored.max_by_key(|(closeness, _)| *closeness).map(|(_, id)| id);
        closest.or_else(|| self.corrected_by(&Swap::of(&memory.text).filter(|_| heard.is_some())?))
    }

    /// Finds the memory that says to use what a correction says not to: the opposite one, or else the briefest.
    fn corrected_by(&self, swap: &Swap) -> Option<&MemoryId> {
        let advises_it = |(old, claim): &&(Arc<Wording>, Claim)| match Swap::of(&old.body) {
            Some(theirs) => theirs.wanted.as_ref() == Some(&swap.unwanted),
            None => !claim.is_negated() && !swap.wanted.as_ref().is_some_and(|name| name.is_in(&old.body)),
        };
        let brief = self.approved.iter().filter(|(old, _)| old.body.len() <= MAX_CORRECTED_BYTES);
        let naming_it = brief.filter(|(old, _)| swap.unwanted.is_in(&old.body));
        let best = naming_it.filter(advises_it).min_by_key(|(old, claim)| (!claim.is_negated(), old.body.len()));
        best.map(|(old, _)| &old.id)
    }
}

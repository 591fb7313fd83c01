//! What a person should look at, found quickly enough for the start of every session.

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;

use super::Registry;
use super::view::View;
use crate::disk::StoreError;
use crate::recall::{Index, Reason};
use crate::record::Scope;
use crate::record::text::Fingerprint;
use crate::store::{Entries, Snapshot};

/// Each costs a read of the record and of its files.
const MAX_EVIDENCE_CHECKED: usize = 400;
/// Each costs a signature check as well.
const MAX_JUDGED: usize = 64;

/// The counts that call for a review. It holds no memory's text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Attention {
    /// How many memories wait in quarantine.
    pub waiting: usize,
    /// How many of those that this place may see have fallen due for review.
    pub due: usize,
    /// How many others were found to be `unsigned`, in `conflict` or `stale`.
    pub withheld: BTreeMap<Reason, usize>,
    /// Whether every memory was checked. If not, `withheld` has lower bounds.
    pub is_complete: bool,
}

impl Registry {
    /// Counts what waits for a person. Unlike [`Registry::summary`], it checks only a part of a large project, and
    /// another part each day.
    pub fn attention(&self) -> Result<Attention, StoreError> {
        self.with_index(|view, index| {
            let (due, mut current): (Vec<usize>, _) = index.visible.iter().partition(|at| index.is_due(**at, view.now));
            let day = usize::try_from(view.now.unix() / 86_400).unwrap_or(0);
            let first = day.wrapping_mul(MAX_EVIDENCE_CHECKED).checked_rem(current.len()).unwrap_or(0);
            current.rotate_left(first);
            Attention {
                waiting: view.waiting(index),
                due: due.len(),
                withheld: view.withheld_among(index, &current),
                is_complete: current.len() <= MAX_JUDGED,
            }
        })
    }
}

impl View<'_, Snapshot> {
    /// As in a list, a record of no known project counts everywhere.
    fn waiting(&self, index: &Index) -> usize {
        let others = self.state.projects().iter().filter(|project| Some(&project.id) != self.site.project.as_ref());
        let mut elsewhere = HashSet::new();
        for project in others {
            elsewhere.insert((Scope::Project, Fingerprint::of(&project.id)));
            elsewhere.extend(project.checkouts.iter().map(|checkout| (Scope::Local, Fingerprint::of(&checkout.id))));
        }
        index.waiting().filter(|owner| !elsewhere.contains(owner)).count()
    }

    /// Judges the likeliest first: those that share a key, and those whose evidence fails.
    fn withheld_among(&self, index: &Index, positions: &[usize]) -> BTreeMap<Reason, usize> {
        let contested = index.rivals.positions();
        let is_stale = |position: &&usize| {
            self.state.at(**position).record().is_some_and(|record| self.checkout.staleness(record).is_some())
        };
        let checked = positions.iter().filter(|position| index.has_checks(**position)).take(MAX_EVIDENCE_CHECKED);
        let suspects = positions.iter().filter(|position| contested.contains(position)).take(MAX_JUDGED / 2);
        let (mut seen, mut withheld) = (HashSet::new(), BTreeMap::new());
        let judged = suspects.chain(checked.filter(is_stale)).chain(positions).filter(|at| seen.insert(**at));
        self.with_gate_among(&index.rivals, |gate| {
            for entry in judged.take(MAX_JUDGED).map(|position| self.state.at(*position)) {
                if let Some(reason) = entry.id().map(|id| gate.verdict(id, entry).reason) {
                    *withheld.entry(reason).or_default() += 1;
                }
            }
        });
        withheld.remove(&Reason::Served);
        withheld
    }
}

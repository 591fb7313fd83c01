//! Finds the approved memories that the budgets keep from a model.

use std::collections::HashSet;

use crate::disk::StoreError;
use crate::record::Record;
use crate::registry::Registry;
use crate::registry::view::View;
use crate::selection::{Finding, Reason, Request, Verdict, frame};
use crate::store::Entry;

impl Registry {
    /// Returns the pins that the pinned budget drops, and the memories that can never fit their budget.
    pub fn unfit(&self) -> Result<Vec<Verdict>, StoreError> {
        self.unfit_in(&self.view()?)
    }

    pub(in crate::registry) fn unfit_in(&self, view: &View<'_>) -> Result<Vec<Verdict>, StoreError> {
        let mut pinned_texts = HashSet::new();
        if view.promoted_here().any(|(_, record)| record.pinned) {
            let block = self.select_in_whole(view, Request::pinned(), |selection, _| selection.into_recall())?;
            let entries = block.memories().iter().filter_map(|served| view.state.get(served.id()));
            pinned_texts.extend(entries.map(|entry| entry.fingerprints().text));
        }
        let finding = |entry: &Entry, record: &Record| {
            let budget = view.config.budget_for(record.pinned, record.paths.len() + record.commands.len() > 0);
            match record.tokens {
                // Only the host knows what its own counter makes of a text.
                cost if !frame::fits_alone(cost, budget) && view.config.token_counter().is_none() => {
                    Some(Finding::NeverFits { cost, budget })
                }
                cost => (record.pinned && !pinned_texts.contains(&entry.fingerprints().text))
                    .then_some(Finding::PinDropped { cost, budget }),
            }
        };
        let suspects: Vec<_> = view
            .promoted_here()
            .filter_map(|(entry, record)| Some((entry, &record.id, finding(entry, record)?)))
            .collect();
        if suspects.is_empty() {
            return Ok(Vec::new());
        }
        Ok(view.with_gate(|gate| {
            let served = suspects.into_iter().filter(|(entry, id, _)| gate.verdict(id, entry).reason == Reason::Served);
            served.map(|(_, id, finding)| finding.verdict(id)).collect()
        }))
    }
}

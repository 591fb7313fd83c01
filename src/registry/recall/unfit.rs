//! Finds the approved memories that the budgets keep from a model.

use std::collections::HashSet;

use crate::config::Config;
use crate::disk::StoreError;
use crate::record::Status;
use crate::record::text::Fingerprint;
use crate::registry::Registry;
use crate::registry::view::View;
use crate::selection::{Finding, Index, Reason, Request, Verdict, frame};
use crate::store::{Entry, Snapshot};

impl Registry {
    /// Returns the pins that the pinned budget drops, and the memories that can never fit their budget.
    pub fn unfit(&self) -> Result<Vec<Verdict>, StoreError> {
        self.unfit_in(&self.view()?)
    }

    pub(in crate::registry) fn unfit_in(&self, view: &View<'_>) -> Result<Vec<Verdict>, StoreError> {
        let least = view.config.budget_for(false, false).min(view.config.budget_for(false, true));
        let may_not_fit = |entry: &&Entry| {
            entry.status() == Status::Promoted
                && (entry.traits().is_pinned() || !frame::fits_alone(entry.traits().tokens, least))
                && entry.record().is_some_and(|record| view.audience.owns(record))
        };
        let mut suspects: Vec<&Entry> = view.state.entries().iter().map(|entry| &**entry).filter(may_not_fit).collect();
        let pins = match suspects.iter().any(|entry| entry.traits().is_pinned()) {
            true => self.with_index_of(&view.state, |view, index| self.pinned_texts(view, index))?,
            false => HashSet::new(),
        };
        suspects.retain(|entry| unfitness(view.config, entry, || &pins).is_some());
        if suspects.is_empty() {
            return Ok(Vec::new());
        }
        Ok(view.with_gate(|gate| {
            let verdict = |entry: &Entry| {
                let id = entry.id().filter(|id| gate.verdict(id, entry).reason == Reason::Served)?;
                Some(unfitness(view.config, entry, || &pins)?.verdict(id))
            };
            suspects.into_iter().filter_map(verdict).collect()
        }))
    }

    /// Returns the texts in the pinned block.
    pub(super) fn pinned_texts(&self, view: &View<'_, Snapshot>, index: &Index) -> HashSet<Fingerprint> {
        let block = self.select(view, index, Request::pinned(), |selection, _| selection.into_recall());
        block.memories().iter().filter_map(|served| index.text_of(served.id())).collect()
    }
}

/// Says why the budgets keep a memory from a model, whatever the prompt.
pub(super) fn unfitness<'a>(
    config: &Config,
    entry: &Entry,
    pinned_texts: impl FnOnce() -> &'a HashSet<Fingerprint>,
) -> Option<Finding> {
    let record = entry.record()?;
    let (cost, budget) =
        (record.tokens, config.budget_for(record.pinned, record.paths.len() + record.commands.len() > 0));
    // Only the host knows what its own counter makes of a text.
    if !frame::fits_alone(cost, budget) && config.token_counter().is_none() {
        return Some(Finding::NeverFits { cost, budget });
    }
    (record.pinned && !pinned_texts().contains(&entry.fingerprints().text))
        .then_some(Finding::PinDropped { cost, budget })
}

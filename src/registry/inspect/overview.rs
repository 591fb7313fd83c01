//! A filtered part of a place's memories, as a page shows it.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::Serialize;

use super::{Conflict, Memory};
use crate::disk::StoreError;
use crate::record::{MemoryId, Privacy, Record, Status};
use crate::registry::Registry;
use crate::registry::view::View;
use crate::selection::{Reason, Verdict};
use crate::store::Entry;

/// Which memories to show.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Filter {
    /// Only those with this status.
    pub status: Option<Status>,
    /// Only those that are approved, and that a gate or a budget keeps from the model.
    pub withheld: bool,
    /// Only those whose id, text, key or tags have this in them, or whose text and tags have each of its words.
    /// Letter case aside.
    pub search: String,
    /// At most this many. The default is 50.
    pub limit: usize,
}

impl Default for Filter {
    fn default() -> Self {
        Self { status: None, withheld: false, search: String::new(), limit: 50 }
    }
}

/// What a page shows of one place.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Overview {
    /// How many memories of each status match the search.
    pub statuses: BTreeMap<Status, usize>,
    /// How many of the promoted ones among them are withheld.
    pub withheld: usize,
    /// The newest of those that pass the whole filter. A verdict counts the budget as [`Registry::unfit`] does.
    pub memories: Vec<Memory>,
    /// The reasons that were given for rejecting or revoking any of them.
    pub reasons: BTreeMap<MemoryId, String>,
    /// The memories that a budget keeps from the model, whatever the filter.
    pub unfit: Vec<MemoryId>,
    /// The conflicts, whatever the filter.
    pub conflicts: Vec<Conflict>,
}

impl Registry {
    /// Does what [`Viewer::overview`](crate::Viewer::overview) does, for memories of every privacy.
    pub fn overview(&self, filter: &Filter) -> Result<Overview, StoreError> {
        self.overview_of(filter, &[Privacy::Public, Privacy::Internal, Privacy::Private])
    }

    pub(in crate::registry) fn overview_of(
        &self,
        filter: &Filter,
        privacy: &[Privacy],
    ) -> Result<Overview, StoreError> {
        let (view, search) = (self.view()?, filter.search.trim().to_lowercase());
        // Nothing tells a damaged line's privacy, so it is shown without its text.
        let may_show = |entry: &Entry| entry.record().is_none_or(|record| privacy.contains(&record.privacy));
        let wanted = without_marks(&search);
        let has_each_word = |record: &Record| {
            let said = without_marks(&format!("{} {}", record.text, record.tags.join(" ")).to_lowercase());
            !wanted.trim().is_empty() && wanted.split_whitespace().all(|word| said.contains(word))
        };
        let matches = |id: &MemoryId, entry: &Entry| {
            let words = entry
                .record()
                .into_iter()
                .flat_map(|record| record.tags.iter().chain([&record.text, &record.canonical_key]));
            search.is_empty()
                || words.map(String::as_str).chain([id.as_str()]).any(|text| text.to_lowercase().contains(&search))
                || entry.record().is_some_and(has_each_word)
        };
        let shown: Vec<_> = view.listed().filter(|(_, id, entry)| may_show(entry) && matches(id, entry)).collect();

        let mut statuses = BTreeMap::new();
        for (.., entry) in &shown {
            *statuses.entry(entry.status()).or_default() += 1;
        }
        let unfit = self.unfit_in(&view)?;
        let over_budget: HashMap<&MemoryId, &Verdict> = unfit.iter().map(|verdict| (&verdict.id, verdict)).collect();
        Ok(view.with_gate(|gate| {
            let verdict = |id: &MemoryId, entry: &Entry| match over_budget.get(id) {
                Some(&verdict) => verdict.clone(),
                None => gate.verdict(id, entry),
            };
            let promoted = shown.iter().filter(|(.., entry)| entry.status() == Status::Promoted);
            let withheld: Vec<_> =
                promoted.filter(|(_, id, entry)| verdict(id, entry).reason != Reason::Served).copied().collect();
            let memory = |(_, id, entry): &(usize, &MemoryId, &Entry)| {
                let memory = view.memory_now(id, entry, verdict(id, entry));
                if memory.details.is_some() { memory } else { Memory { text: String::new(), ..memory } }
            };
            let newest = if filter.withheld { &withheld } else { &shown }.iter().rev();
            let chosen = newest.filter(|(.., entry)| filter.status.is_none_or(|status| entry.status() == status));
            let memories: Vec<Memory> = chosen.take(filter.limit).map(memory).collect();
            Overview {
                statuses,
                withheld: withheld.len(),
                reasons: reasons_given(&view, &memories),
                memories,
                unfit: unfit.iter().map(|verdict| verdict.id.clone()).collect(),
                conflicts: view.conflicts(gate),
            }
        }))
    }
}

/// An erasure's reason is left out, since nothing tells any longer whether that memory was private.
fn reasons_given(view: &View<'_>, memories: &[Memory]) -> BTreeMap<MemoryId, String> {
    let is_turned_down = |status| matches!(status, Status::Rejected | Status::Revoked);
    let ids: HashSet<&MemoryId> =
        memories.iter().filter(|memory| is_turned_down(memory.status)).map(|memory| &memory.id).collect();
    let mut reasons = BTreeMap::new();
    if ids.is_empty() {
        return reasons;
    }
    for event in view.state.events() {
        if ids.contains(&event.memory) && is_turned_down(event.action.leads_to()) {
            reasons.insert(event.memory, event.reason.unwrap_or_default());
        }
    }
    reasons.retain(|_, reason| !reason.is_empty());
    reasons
}

/// A page does not show the marks of code and emphasis, so nobody types them.
fn without_marks(text: &str) -> String {
    text.replace(['`', '*'], "")
}

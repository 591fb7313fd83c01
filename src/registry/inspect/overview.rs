//! A filtered part of a place's memories, as a page shows it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Conflict, Memory};
use crate::disk::StoreError;
use crate::record::{MemoryId, Privacy, Record, Status};
use crate::registry::Registry;
use crate::store::Entry;

/// Which memories to show.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Filter {
    /// Only those with this status.
    pub status: Option<Status>,
    /// Only those whose id, text, key or tags have this in them, or whose text and tags have each of its words.
    /// Letter case aside.
    pub search: String,
    /// At most this many. The default is 50.
    pub limit: usize,
}

impl Default for Filter {
    fn default() -> Self {
        Self { status: None, search: String::new(), limit: 50 }
    }
}

/// What a page shows of one place.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Overview {
    /// How many memories of each status match the search.
    pub statuses: BTreeMap<Status, usize>,
    /// The newest of those that have the status too.
    pub memories: Vec<Memory>,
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
        let chosen =
            shown.iter().rev().filter(|(.., entry)| filter.status.is_none_or(|status| entry.status() == status));
        Ok(view.with_gate(|gate| {
            let memory = |(_, id, entry): &(usize, &MemoryId, &Entry)| {
                let memory = view.memory_now(id, entry, gate.verdict(id, entry));
                if memory.details.is_some() { memory } else { Memory { text: String::new(), ..memory } }
            };
            Overview {
                statuses,
                memories: chosen.take(filter.limit).map(memory).collect(),
                conflicts: view.conflicts(gate),
            }
        }))
    }
}

/// A page does not show the marks of code and emphasis, so nobody types them.
fn without_marks(text: &str) -> String {
    text.replace(['`', '*'], "")
}

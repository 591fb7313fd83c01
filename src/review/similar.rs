//! Finds near-duplicates by the words that two texts share.

use std::cmp::Reverse;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use crate::markdown::Holders;
use crate::record::{MemoryId, Status};
use crate::registry::{Details, Memory};
use crate::selection::{for_each_term, term_hash};

/// The share of all their words that two texts must have in common, in percent.
const MIN_SHARED: usize = 60;

/// As much of a memory as it takes to compare others with it.
#[derive(Debug)]
pub(super) struct Wording {
    pub id: MemoryId,
    pub status: Status,
    pub body: String,
    pub paths: Vec<String>,
    pub file: Option<String>,
}

impl Wording {
    pub(super) fn of(memory: &Memory) -> Option<Arc<Self>> {
        let Details { paths, provenance, .. } = memory.details.as_ref()?;
        let (id, body) = (memory.id.clone(), body_of(memory).to_owned());
        Some(Arc::new(Self { id, status: memory.status, body, paths: paths.clone(), file: provenance.file.clone() }))
    }
}

#[derive(Debug, Default)]
pub(super) struct Words {
    /// Each memory, with how many distinct words it has.
    memories: Vec<(MemoryId, usize)>,
    holders: Holders,
}

impl Words {
    pub(super) fn of(memories: &[Arc<Wording>]) -> Self {
        let mut sizes = Vec::new();
        let held = memories.iter().enumerate().flat_map(|(index, memory)| {
            let terms = terms_of(&memory.body);
            sizes.push((memory.id.clone(), terms.len()));
            terms.into_iter().map(move |term| (term, index))
        });
        Self { holders: held.collect(), memories: sizes }
    }

    /// Returns the closest first.
    pub(super) fn like(&self, memory: &Memory) -> Vec<&MemoryId> {
        let terms = terms_of(body_of(memory));
        let percent = |index: usize, shared: usize| shared * 100 / (terms.len() + self.memories[index].1 - shared);
        let mut close =
            self.ranked(&terms, |index, shared| Some(percent(index, shared)).filter(|percent| *percent >= MIN_SHARED));
        close.retain(|id| **id != memory.id);
        close.truncate(16);
        close
    }

    pub(super) fn sharing(&self, text: &str) -> Vec<&MemoryId> {
        self.ranked(&terms_of(text), |_, shared| Some(shared))
    }

    fn ranked(&self, terms: &HashSet<u64>, score: impl Fn(usize, usize) -> Option<usize>) -> Vec<&MemoryId> {
        let mut shared = HashMap::<usize, usize>::default();
        for index in terms.iter().flat_map(|term| self.holders.holding(*term)) {
            *shared.entry(index).or_default() += 1;
        }
        let mut scored: Vec<_> =
            shared.into_iter().filter_map(|(index, shared)| Some((Reverse(score(index, shared)?), index))).collect();
        scored.sort_unstable();
        scored.into_iter().map(|(_, index)| &self.memories[index].0).collect()
    }
}

/// Leaves out the headings, which all of a section's memories share.
pub(super) fn body_of(memory: &Memory) -> &str {
    let section = memory.details.as_ref().and_then(|details| details.provenance.section.as_deref());
    section.and_then(|section| memory.text.strip_prefix(section)).unwrap_or(&memory.text)
}

fn terms_of(text: &str) -> HashSet<u64> {
    let mut terms = HashSet::default();
    for_each_term(text, &mut |term, _| _ = terms.insert(term_hash(term)));
    terms
}

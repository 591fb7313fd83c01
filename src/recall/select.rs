//! Takes hits best first through the gate, and packs those that pass into the budget.

use std::path::Path;

use foldhash::{HashMap, HashSet};

use super::gate::Gate;
use super::rank::{Hit, Query, Strength};
use super::verdict::{Finding, Verdict};
use super::{Index, Recall, Request, Served, frame};
use crate::record::MemoryId;
use crate::record::text::Fingerprint;
use crate::store::Entry;

pub(crate) type TokenCounter = dyn Fn(&str) -> u32 + Send + Sync;

/// The cap on the whole injected text.
#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    pub tokens: u32,
    /// A host's own counter. Without one, the signed o200k counts are used.
    pub counter: Option<&'a TokenCounter>,
}

/// Decides how many weak matches are worth their tokens. A hard cut-off would lose half of the useful memories
/// on real task prompts, so a few are served anyway: fewer when even the best match is weak.
#[derive(Default)]
struct Patience {
    best: Option<Strength>,
    served_for_words: usize,
}

impl Patience {
    fn allows(&self, strength: Strength) -> bool {
        let places = if self.best == Some(Strength::Strong) { 5 } else { 2 };
        strength != Strength::Weak || self.served_for_words < places
    }

    fn note(&mut self, strength: Strength) {
        if strength != Strength::Given {
            self.best.get_or_insert(strength);
            self.served_for_words += 1;
        }
    }
}

/// What was served, and enough to say why each other record was not.
pub(crate) struct Selection<'a> {
    pub recall: Recall,
    index: &'a Index,
    query: Query<'a>,
    budget: Budget<'a>,
    is_pinned_block: bool,
    served_texts: HashMap<Fingerprint, MemoryId>,
    /// The hit at which weak matches stopped being served.
    patience_ended_at: Option<Hit>,
}

pub(crate) fn select<'a>(
    index: &'a Index,
    gate: &Gate<'_>,
    request: &Request,
    root: Option<&Path>,
    budget: Budget<'a>,
) -> Selection<'a> {
    let mut selection = Selection {
        recall: Recall::default(),
        index,
        query: Query::new(index, request, root),
        budget,
        is_pinned_block: request.prompt.is_none(),
        served_texts: HashMap::default(),
        patience_ended_at: None,
    };
    selection.pack(gate, request);
    selection
}

impl Selection<'_> {
    fn pack(&mut self, gate: &Gate<'_>, request: &Request) {
        let opening = if self.is_pinned_block { frame::PINNED_OPENING } else { frame::OPENING };
        let mut block = opening.text.to_owned();
        let mut used = self.cost_of_closed(&block).unwrap_or(opening.tokens + frame::CLOSING.tokens);
        let mut patience = Patience::default();
        let mut hits = self.query.hits();

        while let Some(hit) = hits.pop() {
            let left = self.budget.tokens.saturating_sub(used);
            // A claimed cost is enough to skip a record; only the signed one lets it in.
            let may_fit =
                |hit: &Hit| self.budget.counter.is_some() || self.index.documents[hit.document as usize].tokens <= left;
            if !(may_fit(&hit) && patience.allows(hit.strength)) {
                hits.retain(|hit| may_fit(hit) && patience.allows(hit.strength));
                continue;
            }
            let entry = &gate.state.entries()[self.index.documents[hit.document as usize].position];
            if self.served_texts.contains_key(&entry.prints().text)
                || request.passed_over.contains(&entry.prints().text)
            {
                continue;
            }
            if self.cost_alone(entry).is_some_and(|cost| cost > left) {
                continue;
            }
            let Ok(admitted) = gate.admit(entry) else { continue };
            let (record, length_before) = (admitted.record(), block.len());
            block += &frame::entry(&record.id, &record.text);
            let total = self.cost_of_closed(&block).unwrap_or(used.saturating_add(admitted.approval().tokens));
            if total > self.budget.tokens {
                block.truncate(length_before);
                continue;
            }
            let score = self.query.breakdown(hit.document);
            self.recall.memories.push(Served::new(&admitted, score, total.saturating_sub(used)));
            self.served_texts.insert(entry.prints().text, record.id.clone());
            used = total;
            patience.note(hit.strength);
            if !patience.allows(Strength::Weak) {
                self.patience_ended_at.get_or_insert(hit);
            }
            if used == self.budget.tokens {
                break;
            }
        }
        if !self.recall.is_empty() {
            (self.recall.text, self.recall.tokens) = (block + frame::CLOSING.text, used);
        }
    }

    fn cost_alone(&self, entry: &Entry) -> Option<u32> {
        Some(self.budget.counter?(&frame::entry(entry.id()?, entry.text())))
    }

    /// A host's counter is given the whole text, since its counts need not add up.
    fn cost_of_closed(&self, block: &str) -> Option<u32> {
        self.budget.counter.map(|count| count(&format!("{block}{}", frame::CLOSING.text)))
    }

    /// Judges the entries at `positions` by every gate. Those that were served themselves get `served`.
    pub(crate) fn verdicts(&self, gate: &Gate<'_>, positions: impl Iterator<Item = usize>) -> Vec<Verdict> {
        let hits: HashMap<u32, Hit> = self.query.hits().into_iter().map(|hit| (hit.document, hit)).collect();
        let served: HashSet<&MemoryId> = self.served_texts.values().collect();
        let verdict = |position: usize| {
            let entry = &gate.state.entries()[position];
            let id = entry.id()?;
            let hit = self.index.document_at(position).and_then(|document| hits.get(&document));
            let finding = match (gate.admit(entry), self.served_texts.get(&entry.prints().text), hit) {
                (Err(finding), ..) => finding,
                (Ok(_), ..) if served.contains(id) => Finding::Served,
                (Ok(_), Some(twin), _) => Finding::ServedAs(twin.clone()),
                (Ok(_), None, None) if self.is_pinned_block => Finding::NotPinned,
                (Ok(_), None, None) => Finding::NoMatch,
                (Ok(_), None, Some(hit)) if self.came_too_late(hit) => Finding::WeakMatch,
                (Ok(admitted), None, Some(_)) => Finding::OverBudget {
                    cost: self.cost_alone(entry).unwrap_or(admitted.approval().tokens),
                    budget: self.budget.tokens,
                },
            };
            Some(finding.verdict(id))
        };
        positions.filter_map(verdict).collect()
    }

    fn came_too_late(&self, hit: &Hit) -> bool {
        hit.strength == Strength::Weak && self.patience_ended_at.is_some_and(|last| *hit < last)
    }
}

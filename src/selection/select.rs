//! Takes hits best first through the gate, and packs those that pass into the budget.

use std::path::Path;

use foldhash::{HashMap, HashSet};

use super::block::{Block, Budget, Item};
use super::gate::Gate;
use super::hits::{Hit, Hits};
use super::rank::Query;
use super::strength::{Strength, WeakMatchQuota};
use super::verdict::{Finding, Verdict};
use super::{Index, Recall, Request, Served, frame};
use crate::record::MemoryId;
use crate::record::text::Fingerprint;
use crate::store::Entry;

/// What was served, and enough to say why each other record was not.
pub(crate) struct Selection<'a> {
    pub block: Block<'a>,
    pub memories: Vec<Served>,
    index: &'a Index,
    query: Query<'a>,
    budget: Budget<'a>,
    is_pinned_block: bool,
    served_texts: HashMap<Fingerprint, MemoryId>,
    /// The hit at which weak matches stopped being served.
    quota_ended_at: Option<Hit>,
}

/// `likeness` says by position how close in meaning each ranked record is to the prompt, from 0 to 1.
pub(crate) fn select<'a>(
    index: &'a Index,
    gate: &Gate<'_>,
    request: &Request,
    root: Option<&Path>,
    likeness: Option<Vec<f32>>,
    budget: Budget<'a>,
) -> Selection<'a> {
    let is_pinned_block = request.prompt.is_none();
    let mut selection = Selection {
        block: Block::new(if is_pinned_block { frame::PINNED_OPENING } else { frame::OPENING }, budget),
        memories: Vec::new(),
        index,
        query: Query::new(index, request, root, likeness),
        budget,
        is_pinned_block,
        served_texts: HashMap::default(),
        quota_ended_at: None,
    };
    selection.pack(gate, request);
    selection
}

impl Selection<'_> {
    fn pack(&mut self, gate: &Gate<'_>, request: &Request) {
        let mut quota = WeakMatchQuota::default();
        let mut hits = Hits::new(&self.query);

        loop {
            let left = self.block.tokens_left();
            // A claimed cost is enough to skip a record; only the signed one lets it in.
            let may_fit =
                |hit: &Hit| self.budget.counter.is_some() || self.index.documents[hit.position].tokens <= left;
            let Some(hit) = hits.next(|hit| quota.allows(hit.strength) && may_fit(hit)) else { break };
            let text = self.index.card(hit.position).map(|card| card.text);
            let is_new =
                |text: &Fingerprint| !self.served_texts.contains_key(text) && !request.passed_over.contains(text);
            let Some(text) = text.filter(is_new) else { continue };
            let entry = gate.state.at(hit.position);
            if self.cost_alone(entry).is_some_and(|cost| cost > left) {
                continue;
            }
            let Ok(admitted) = gate.admit(entry) else { continue };
            let Some(tokens) = self.block.add(Item::new(&admitted, text)) else { continue };
            self.memories.push(Served::new(&admitted, self.query.breakdown(hit.position), tokens));
            self.served_texts.insert(text, admitted.record().id.clone());
            quota.note(hit.strength);
            if !quota.allows(Strength::Weak) {
                self.quota_ended_at.get_or_insert(hit);
            }
            if self.block.tokens_left() == 0 {
                break;
            }
        }
    }

    pub(crate) fn into_recall(self) -> Recall {
        Recall { text: self.block.text(), tokens: self.block.tokens(), memories: self.memories }
    }

    fn cost_alone(&self, entry: &Entry) -> Option<u32> {
        Some(self.budget.counter?(&frame::entry(entry.id()?, entry.text())))
    }

    /// Judges entries, given with their positions, by every gate. Those that were served themselves get `served`.
    pub(crate) fn verdicts<'e>(
        &self,
        gate: &Gate<'_>,
        entries: impl Iterator<Item = (usize, &'e Entry)>,
    ) -> Vec<Verdict> {
        let hits: HashMap<usize, Hit> = self
            .query
            .tallies()
            .iter()
            .filter_map(|tally| self.query.hit(tally, self.query.order(tally)))
            .map(|hit| (hit.position, hit))
            .collect();
        let served: HashSet<&MemoryId> = self.served_texts.values().collect();
        let verdict = |(position, entry): (usize, &Entry)| {
            let id = entry.id()?;
            let hit = hits.get(&position);
            let finding = match (gate.admit(entry), self.served_texts.get(&entry.fingerprints().text), hit) {
                (Err(finding), ..) => finding,
                (Ok(_), ..) if served.contains(id) => Finding::Served,
                (Ok(_), Some(twin), _) => Finding::ServedAs(twin.clone()),
                (Ok(_), None, None) if self.is_pinned_block => Finding::NotPinned,
                (Ok(_), None, None) => Finding::NoMatch { by_meaning: self.query.uses_a_model() },
                (Ok(_), None, Some(hit)) if self.came_too_late(hit) => Finding::WeakMatch,
                (Ok(admitted), None, Some(_)) => Finding::OverBudget {
                    cost: self.cost_alone(entry).unwrap_or(admitted.approval().tokens),
                    budget: self.budget.tokens,
                },
            };
            Some(finding.verdict(id))
        };
        entries.filter_map(verdict).collect()
    }

    fn came_too_late(&self, hit: &Hit) -> bool {
        hit.strength < Strength::Strong && self.quota_ended_at.is_some_and(|last| *hit < last)
    }
}

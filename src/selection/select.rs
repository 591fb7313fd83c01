//! Takes hits best first through the gate, and packs those that pass into the budget.

use std::path::Path;

use foldhash::{HashMap, HashSet};

use super::block::{Block, Budget, Item};
use super::card::Promoted;
use super::failure::Failure;
use super::gate::Gate;
use super::hits::{Hit, Hits};
use super::rank::Query;
use super::strength::{Strength, WeakMatchQuota};
use super::verdict::{Finding, Verdict};
use super::{Cause, Index, Recall, Request, Served, frame};
use crate::record::MemoryId;
use crate::record::text::Fingerprint;
use crate::store::Entry;

/// Of the memories that share the most with a failure's output, so many are read, and so many served.
const READ_FOR_A_FAILURE: usize = 12;
const SERVED_FOR_A_FAILURE: usize = 2;

/// What selection needs to know of the project's folder.
pub(crate) struct Surroundings<'a> {
    pub root: Option<&'a Path>,
    /// Whether the prompt is about another folder than the one that these globs are in.
    pub is_elsewhere: &'a dyn Fn(&[String]) -> bool,
}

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
    /// The positions of the hits that are for another folder.
    elsewhere: HashSet<usize>,
}

/// `likeness` says by position how close in meaning each ranked record is to the prompt, from 0 to 1.
pub(crate) fn select<'a>(
    index: &'a Index,
    gate: &Gate<'_>,
    request: &Request,
    surroundings: &Surroundings<'_>,
    likeness: Option<Vec<f32>>,
    budget: Budget<'a>,
) -> Selection<'a> {
    let is_pinned_block = request.prompt.is_none();
    let mut selection = Selection {
        block: Block::new(if is_pinned_block { frame::PINNED_OPENING } else { frame::OPENING }, budget),
        memories: Vec::new(),
        index,
        query: Query::new(index, request, surroundings.root, likeness),
        budget,
        is_pinned_block,
        served_texts: HashMap::default(),
        quota_ended_at: None,
        elsewhere: HashSet::default(),
    };
    selection.pack(gate, request, surroundings);
    if is_pinned_block {
        selection.block.put_in_order(|id| index.position(id).map(|position| index.number(position)));
    }
    selection
}

impl Selection<'_> {
    fn pack(&mut self, gate: &Gate<'_>, request: &Request, surroundings: &Surroundings<'_>) {
        let (mut quota, mut hits) = (WeakMatchQuota::default(), Hits::new(&self.query));
        let failure = request.prompt.as_deref().filter(|_| request.is_failure).map(Failure::new);
        let mut read_for_the_failure = 0;

        while read_for_the_failure < READ_FOR_A_FAILURE {
            let left = self.block.tokens_left();
            // A claimed cost is enough to skip a record; only the signed one lets it in.
            let may_fit =
                |hit: &Hit| self.budget.counter.is_some() || self.index.document(hit.position).tokens() <= left;
            let is_wanted = |hit: &Hit| {
                (failure.is_some() || quota.allows(hit.strength)) && (may_fit(hit) || hit.strength == Strength::Given)
            };
            let Some(hit) = hits.next(is_wanted) else { break };
            let is_new =
                |card: &&Promoted| !self.served_texts.contains_key(&card.text) && !card.is_among(&request.passed_over);
            let Some(card) = self.index.card(hit.position).filter(is_new) else { continue };
            if !may_fit(&hit) {
                self.block.has_overflowed = true;
                continue;
            }
            if hit.strength != Strength::Given && !card.paths.is_empty() && (surroundings.is_elsewhere)(&card.paths) {
                self.elsewhere.insert(hit.position);
                continue;
            }
            let (entry, text) = (gate.state.at(hit.position), card.text);
            if self.cost_alone(entry).is_some_and(|cost| cost > left) {
                self.block.has_overflowed = true;
                continue;
            }
            let Ok(admitted) = gate.admit(entry) else { continue };
            if let Some(failure) = failure.as_ref().filter(|_| hit.strength != Strength::Given) {
                read_for_the_failure += 1;
                if self.memories.len() >= SERVED_FOR_A_FAILURE || !failure.is_about(admitted.record()) {
                    continue;
                }
            }
            let Some(tokens) = self.block.add(Item::new(&admitted, text, self.cause(request, &hit, card))) else {
                continue;
            };
            self.memories.push(Served::new(&admitted, self.query.breakdown(hit.position), tokens));
            self.served_texts.insert(text, admitted.record().id.clone());
            let was_open = quota.is_open();
            quota.note(hit.strength);
            if quota.is_open() && !was_open {
                hits.restart_after(hit);
            }
            if !quota.allows(Strength::Weak) && self.quota_ended_at.is_none() {
                self.quota_ended_at = Some(hit);
                if failure.is_none() {
                    hits.drop_weak_matches();
                }
            }
            if self.block.tokens_left() == 0 {
                self.block.has_overflowed = true;
                break;
            }
        }
    }

    fn cause(&self, request: &Request, hit: &Hit, card: &Promoted) -> Cause {
        let is_run = |line: &String| {
            line.is_empty() || self.index.commanded_by(line).iter().any(|(position, _)| *position == hit.position)
        };
        let is_given = hit.strength == Strength::Given;
        if self.is_pinned_block {
            Cause::Pinned
        } else if is_given && !card.commands.is_empty() && request.command.as_ref().is_some_and(is_run) {
            Cause::Command
        } else if is_given && !card.paths.is_empty() && !request.files.is_empty() {
            Cause::Path
        } else if request.is_failure {
            Cause::Command
        } else {
            Cause::Prompt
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
                (Ok(_), None, Some(_)) if self.elsewhere.contains(&position) => Finding::OtherFolder,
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
        hit.strength == Strength::Trailing
            || (hit.strength < Strength::Strong && self.quota_ended_at.is_some_and(|last| *hit < last))
    }
}

//! Applies again the withdrawals that a restored or merged file has lost.

use std::sync::Arc;

use foldhash::HashSet;

use crate::record::{ErasedText, MemoryId, Status, Tombstone};
use crate::store::withdrawal_log::{Logged, overruling};
use crate::store::{Body, Entry, State};

/// Adds to `state.reapplied` each memory that had come back, and each withdrawn one that is missing.
pub(in crate::store) fn reapply_withdrawals(state: &mut State) {
    let mut reapplied = state.settle_copies();
    let log = Arc::clone(&state.withdrawal_log);
    let histories = state.event_lines_of(|id| log.has(id));
    for (id, logged) in log.by_memory() {
        let Some(entry) = state.get(id).cloned() else { continue };
        let history = histories.get(id.as_str()).map_or(&[][..], Vec::as_slice);
        if let Some(withdrawal) = overruling(logged, &entry, history) {
            state.force(id, withdrawal.status, &withdrawal.text);
            reapplied.push(id.clone());
        }
        state.restore_events(logged.iter().filter(|logged| !logged.is_in(history) && logged.is_of(&entry)));
    }
    reapplied.extend(log.expected().filter(|id| state.get(id).is_none()).cloned());
    let is_erased = |id: &&MemoryId| state.get(id).is_some_and(|entry| entry.status() == Status::Erased);
    let erased: HashSet<MemoryId> = reapplied.iter().filter(is_erased).cloned().collect();
    state.strip_events(&erased);
    state.reapplied.extend(reapplied);
    state.reapplied.sort();
    state.reapplied.dedup();
}

impl State {
    /// Where lines have one id and one text, the most final status holds for them all.
    fn settle_copies(&mut self) -> Vec<MemoryId> {
        let mut settled = Vec::new();
        for id in self.repeated_ids() {
            // A line that repeats an id counts as damaged, which hides what it says.
            let lines = self.positions_of(&id).into_iter().map(|position| Entry::parse(self.entries[position].line()));
            for copy in lines.collect::<Vec<_>>().iter().filter(|copy| copy.status().is_withdrawn()) {
                let text = match copy.body() {
                    Body::Erased(tombstone) => tombstone.text(),
                    _ => ErasedText::of("", copy.text()),
                };
                settled.extend(self.force(&id, copy.status(), &text).then(|| id.clone()));
            }
        }
        settled
    }

    /// Gives a status to each line with this id and text whose own is less final, and says whether there was one.
    fn force(&mut self, id: &MemoryId, status: Status, text: &ErasedText) -> bool {
        let project = self.get(id).and_then(|entry| self.project_id_of(entry)).map(str::to_owned);
        self.replace_each(id, |old| {
            let is_behind = Entry::parse(old.line()).status().finality() < status.finality() && text.is(old.text());
            is_behind.then(|| match status {
                Status::Erased => Entry::of_tombstone(Tombstone::new(id, project.as_deref(), text.clone())),
                _ => old.withdrawn(status),
            })
        })
    }

    /// Puts back in the history the logged withdrawals of this memory that it lacks.
    pub(super) fn restore_events_of(&mut self, id: &MemoryId, text: &str) {
        let log = Arc::clone(&self.withdrawal_log);
        // Those of a memory that the registry has were put back when it was read.
        if self.get(id).is_none_or(|entry| !entry.stands_for(text)) {
            self.restore_events(log.of(id).iter().filter(|logged| logged.text.is(text)));
        }
    }

    fn restore_events<'a>(&mut self, lost: impl Iterator<Item = &'a Logged>) {
        for logged in lost {
            self.append(&logged.event());
        }
    }
}

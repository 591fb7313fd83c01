//! The edits of single lines that transitions are made of. Nothing outside this folder can call them.

use std::sync::Arc;

use foldhash::HashSet;
use serde_json::{Map, Value};

use crate::record::{Event, MemoryId, Status};
use crate::store::{Entry, State, history, to_line};

impl State {
    /// Stores an entry in the place of the one with its id, or at the end.
    pub(in crate::store::change) fn put(&mut self, entry: Entry) {
        match entry.id().and_then(|id| self.position(id)) {
            Some(position) => self.entries[position] = Arc::new(entry),
            None => self.push(Arc::new(entry)),
        }
    }

    /// Replaces the lines with this id that `replacement` picks, and says whether there were any. Tombstones stay.
    ///
    /// A merge may have left several, and no copy of a record may outlive its withdrawal.
    pub(in crate::store::change) fn replace_each(
        &mut self,
        id: &str,
        replacement: impl Fn(&Entry) -> Option<Entry>,
    ) -> bool {
        let mut has_replaced = false;
        for position in self.positions_of(id) {
            let old = &mut self.entries[position];
            if old.status() != Status::Erased
                && let Some(new) = replacement(old)
            {
                (*old, has_replaced) = (Arc::new(new), true);
            }
        }
        has_replaced
    }

    pub(in crate::store::change) fn append(&mut self, event: &Event) {
        self.history.push(to_line(event).into());
    }

    /// Takes the free text out of these memories' events, unreadable ones too. An erasure keeps its reason.
    pub(in crate::store::change) fn strip_events(&mut self, ids: &HashSet<MemoryId>) {
        const KEPT: [&str; 8] = ["id", "at", "action", "memory", "actor", "successor", "outcome", "checkout"];
        if ids.is_empty() {
            return;
        }
        for line in &mut self.history {
            if !history::memory_of(line).is_some_and(|id| ids.contains(&*id)) {
                continue;
            }
            let Ok(mut event) = serde_json::from_str::<Map<String, Value>>(line) else { continue };
            if event.get("action").is_some_and(|action| action == "erased") {
                continue;
            }
            event.retain(|name, _| KEPT.contains(&&**name));
            // A model chooses its own name, so that is free text too.
            if let Some(actor) = event.get_mut("actor").filter(|actor| actor["role"] == "agent") {
                actor["name"] = "".into();
            }
            *line = to_line(&event).into();
        }
    }
}

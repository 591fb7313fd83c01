//! What the history says about how each memory came to be as it is.

use foldhash::{HashMap, HashSet};

use crate::record::{Action, Actor, Event, MemoryId, Role, Status, Timestamp};
use crate::store::State;

#[derive(Default)]
pub(super) struct Biography {
    /// A sync put it in quarantine, and no trusted key has spoken for it since.
    pub is_unvouched: bool,
    pub is_approved_here: bool,
    /// It has been in the shared folder, so others may have it.
    pub has_travelled: bool,
    /// The furthest revocation, replacement or erasure since its last approval. A capture does not lift it.
    withdrawal: Option<Event>,
    /// The withdrawal that its last approval lifted. Undoing that approval brings it back.
    lifted: Option<Event>,
    /// Its last erasure, even if the text has been approved again.
    pub erasure: Option<Event>,
}

impl Biography {
    /// Returns the withdrawal that teammates should hear of. The status counts too, since an event may be lost.
    pub(super) fn withdrawal(&self, id: &MemoryId, status: Status, now: Timestamp) -> Option<Event> {
        let is_behind = |event: &Event| event.action.leads_to().finality() < status.finality();
        match status {
            Status::Promoted => None,
            Status::Revoked | Status::Superseded | Status::Erased if self.withdrawal.as_ref().is_none_or(is_behind) => {
                Some(Event::new(String::new(), now, Action::leading_to(status), id.clone(), Actor::user("")))
            }
            _ => self.withdrawal.clone(),
        }
    }

    fn note(&mut self, event: Event) {
        let by_sync = event.actor.role == Role::Sync;
        match event.action {
            Action::Captured => {
                (self.is_unvouched, self.is_approved_here) = (by_sync, false);
                let lifted = self.lifted.take().filter(|_| !by_sync);
                self.withdrawal = self.withdrawal.take().or(lifted);
            }
            Action::Promoted | Action::Renewed => {
                (self.is_unvouched, self.lifted) = (false, self.withdrawal.take().filter(|_| !by_sync));
                self.is_approved_here |= !by_sync;
                self.has_travelled |= by_sync;
            }
            Action::Revoked | Action::Superseded | Action::Erased => {
                if by_sync && self.is_unvouched {
                    // What happened before may have been to another text that squatted on the id.
                    *self = Self { has_travelled: self.has_travelled, ..Self::default() };
                }
                if event.action == Action::Erased {
                    self.erasure = Some(event.clone());
                }
                let finality = |event: &Event| event.action.leads_to().finality();
                if self.withdrawal.as_ref().is_none_or(|earlier| finality(earlier) <= finality(&event)) {
                    self.withdrawal = Some(event);
                }
            }
            Action::Shared => self.has_travelled = true,
            Action::Rejected | Action::Checked => {}
        }
    }
}

#[derive(Default)]
pub(super) struct Biographies {
    by_id: HashMap<MemoryId, Biography>,
    events_read: usize,
    none: Biography,
}

impl Biographies {
    pub(super) fn of(state: &State) -> Self {
        let mut biographies = Self::default();
        biographies.catch_up(state);
        biographies
    }

    /// Reads the events that were added since the last time.
    pub(super) fn catch_up(&mut self, state: &State) {
        self.read(state.events_from(self.events_read));
        self.events_read = state.event_count();
    }

    pub(super) fn get(&self, id: &str) -> &Biography {
        self.by_id.get(id).unwrap_or(&self.none)
    }

    fn read(&mut self, events: impl Iterator<Item = Event>) {
        for event in events {
            self.by_id.entry(event.memory.clone()).or_default().note(event);
        }
    }
}

/// Returns those of `ids` that teammates have, and that were withdrawn here and not by one of them.
pub(in crate::registry) fn owed_to_teammates(state: &State, ids: &[MemoryId]) -> Vec<MemoryId> {
    let (wanted, mut biographies): (HashSet<&str>, _) =
        (ids.iter().map(MemoryId::as_str).collect(), Biographies::default());
    if !wanted.is_empty() {
        biographies.read(state.events_of(|id| wanted.contains(id)));
    }
    let is_owed = |past: &Biography| {
        past.has_travelled && past.withdrawal.as_ref().is_some_and(|event| event.actor.role != Role::Sync)
    };
    ids.iter().filter(|id| is_owed(biographies.get(id))).cloned().collect()
}

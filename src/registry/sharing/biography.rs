//! What the history says about how each memory came to be as it is.

use foldhash::HashMap;

use crate::record::{Action, Event, MemoryId, Role};
use crate::store::State;

#[derive(Default)]
pub(super) struct Biography {
    /// A sync put it in quarantine, and no trusted key has spoken for it since.
    pub is_unvouched: bool,
    pub is_approved_here: bool,
    /// It has been in the shared folder, so others may have it.
    pub has_travelled: bool,
    /// Its revocation, replacement or erasure.
    pub withdrawal: Option<Event>,
}

#[derive(Default)]
pub(super) struct Biographies {
    by_id: HashMap<MemoryId, Biography>,
    none: Biography,
}

impl Biographies {
    pub(super) fn of(state: &State) -> Self {
        let mut biographies = Self::default();
        state.events().for_each(|event| biographies.note(event));
        biographies
    }

    pub(super) fn get(&self, id: &str) -> &Biography {
        self.by_id.get(id).unwrap_or(&self.none)
    }

    pub(super) fn note(&mut self, event: Event) {
        let (past, by_sync) = (self.by_id.entry(event.memory.clone()).or_default(), event.actor.role == Role::Sync);
        match event.action {
            Action::Captured => {
                *past = Biography { is_unvouched: by_sync, has_travelled: past.has_travelled, ..Biography::default() };
            }
            Action::Promoted | Action::Renewed => {
                past.is_unvouched = false;
                past.is_approved_here |= !by_sync;
                past.has_travelled |= by_sync;
            }
            Action::Revoked | Action::Superseded | Action::Erased => {
                past.is_unvouched &= !by_sync;
                past.withdrawal = Some(event);
            }
            Action::Shared => past.has_travelled = true,
            Action::Rejected | Action::Checked => {}
        }
    }
}

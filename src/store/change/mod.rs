//! The only code that changes the registry's state.
//!
//! Each method of [`Change`] is one transition: it checks the lifecycle, and writes the record and its event together.
//!
//! | File | Transitions |
//! |---|---|
//! | `entering` | into quarantine, and to promoted |
//! | `leaving` | rejection, revocation, replacement and erasure |
//! | `moving` | to another id, project or store |
//! | `reapply` | withdrawals that a restored or merged file had lost |

mod entering;
mod leaving;
mod lines;
mod moving;
mod reapply;

use std::ops::Deref;
use std::sync::Arc;

use foldhash::HashSet;

pub(super) use self::reapply::reapply_withdrawals;
use super::{Difference, Project, State};
use crate::disk::{self, StoreError};
use crate::record::{Action, Actor, Event, MemoryId, Outcome, Status, Timestamp, text};

/// The lifecycle has no such step.
#[derive(Debug)]
pub(crate) struct WrongStep {
    pub id: MemoryId,
    /// There is none if no memory has the id.
    pub status: Option<Status>,
    pub action: Action,
}

/// Who takes a step, and why.
#[derive(Clone, Copy)]
pub(crate) struct Cause<'a> {
    pub actor: &'a Actor,
    pub reason: Option<&'a str>,
    pub successor: Option<&'a MemoryId>,
}

impl<'a> Cause<'a> {
    pub(crate) fn by(actor: &'a Actor) -> Self {
        Self { actor, reason: None, successor: None }
    }
}

/// A working copy of the state, which can be read like one.
pub(crate) struct Change {
    state: State,
    base: Arc<State>,
    now: Timestamp,
    /// Ids count up from a random number, so that no transition can fail for want of one.
    next_id: u128,
    salt: Option<String>,
    /// Their events lose their free text at the end, in one pass over the history.
    erased: HashSet<MemoryId>,
    /// Ids whose memories have moved to others.
    vacated: HashSet<MemoryId>,
    repeated: Vec<MemoryId>,
}

impl Change {
    /// Starts from `base`. Only one that a [`Transaction`](super::Transaction) holds can be stored.
    pub(crate) fn of(base: Arc<State>, now: Timestamp) -> Result<Self, StoreError> {
        let mut state = State::clone(&base);
        state.reapplied.clear();
        Ok(Self {
            state,
            base,
            now,
            next_id: u128::from(disk::random()?) << 64 | u128::from(disk::random()?),
            salt: None,
            erased: HashSet::default(),
            vacated: HashSet::default(),
            repeated: Vec::new(),
        })
    }

    /// Projects have no lifecycle, and no events.
    pub(crate) fn set_projects(&mut self, projects: Vec<Project>) {
        self.state.projects = projects;
    }

    /// Notes what a verification showed in a checkout.
    pub(crate) fn note_check(
        &mut self,
        id: &MemoryId,
        outcome: Outcome,
        checkout: Option<&str>,
        cause: Cause<'_>,
    ) -> Result<(), WrongStep> {
        self.check(id, Action::Checked)?;
        let event = self.event(Action::Checked, id, cause);
        self.state.append(&Event { outcome: Some(outcome), checkout: checkout.map(str::to_owned), ..event });
        Ok(())
    }

    /// Notes that a memory goes to the shared folder for the first time.
    pub(crate) fn note_shared(&mut self, id: &MemoryId, actor: &Actor) -> Result<(), WrongStep> {
        self.check(id, Action::Shared)?;
        self.log(Action::Shared, id, Cause::by(actor));
        Ok(())
    }

    /// Says whether a memory that is there may take a step.
    pub(crate) fn check(&self, id: &MemoryId, action: Action) -> Result<(), WrongStep> {
        match self.status_of(id) {
            Some(status) if action.may_follow(status) => Ok(()),
            status => Err(WrongStep { id: id.clone(), status, action }),
        }
    }

    /// Hands the new state to `store`, and returns how it differs from the old.
    pub(super) fn finish(
        mut self,
        store: impl FnOnce(State) -> Result<super::Stored, StoreError>,
    ) -> Result<Difference, StoreError> {
        self.state.strip_events(&self.erased);
        Ok(Difference::between(self.base, store(self.state)?, self.repeated))
    }

    fn status_of(&self, id: &MemoryId) -> Option<Status> {
        self.state.get(id).filter(|_| !self.vacated.contains(id)).map(|entry| entry.status())
    }

    fn log(&mut self, action: Action, id: &MemoryId, cause: Cause<'_>) {
        let event = self.event(action, id, cause);
        self.state.append(&event);
    }

    fn event(&mut self, action: Action, id: &MemoryId, cause: Cause<'_>) -> Event {
        Event {
            reason: cause.reason.map(text::remark).filter(|reason| !reason.is_empty()),
            successor: cause.successor.cloned(),
            // The fields of an `Actor` are public, so its name is cleaned again.
            ..Event::new(self.new_id(), self.now, action, id.clone(), Actor::new(cause.actor.role, &cause.actor.name))
        }
    }

    fn new_id(&mut self) -> String {
        self.next_id = self.next_id.wrapping_add(1);
        format!("{:032x}", self.next_id)
    }
}

impl Deref for Change {
    type Target = State;

    fn deref(&self) -> &State {
        &self.state
    }
}

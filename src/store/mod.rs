//! Keeps the registry's state, and changes it one whole transaction at a time.

mod entry;
mod format;
mod json_file;
mod state;

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

pub(crate) use entry::{Body, Entry, Prints};
pub(crate) use json_file::JsonFile;
pub(crate) use state::{Binding, Project, State};

use crate::disk::StoreError;

pub(crate) trait Store: std::fmt::Debug + Send + Sync {
    /// Returns the current state. It is the same `Arc` for as long as nothing changes.
    fn load(&self) -> Result<Arc<State>, StoreError>;

    /// Waits for the right to write, and reads what is current.
    fn begin(&self) -> Result<Transaction<'_>, StoreError>;
}

type Commit<'a> = Box<dyn FnOnce(State) -> Result<Arc<State>, StoreError> + 'a>;

/// A working copy of the state. Dropping it changes nothing.
pub(crate) struct Transaction<'a> {
    state: State,
    commit: Commit<'a>,
}

impl Transaction<'_> {
    /// Stores all of the changes durably, or none, and returns the new state.
    pub(crate) fn commit(self) -> Result<Arc<State>, StoreError> {
        (self.commit)(self.state)
    }
}

impl Deref for Transaction<'_> {
    type Target = State;

    fn deref(&self) -> &State {
        &self.state
    }
}

impl DerefMut for Transaction<'_> {
    fn deref_mut(&mut self) -> &mut State {
        &mut self.state
    }
}

#[expect(clippy::expect_used, reason = "it fails only on keys that are not strings, which our types lack")]
fn to_line(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("our own types serialise")
}

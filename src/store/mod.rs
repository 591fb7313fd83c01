//! Keeps the registry's state, and changes it one whole transaction at a time.

mod entry;
mod format;
mod json_file;
mod line_hash;
mod member;
mod outline;
#[cfg(feature = "postgres")]
mod postgres;
mod snapshot;
mod state;

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

pub(crate) use entry::{Body, Entry, Fingerprints};
pub(crate) use json_file::JsonFile;
pub(crate) use line_hash::LineHash;
pub use member::{Access, Member};
#[cfg(feature = "postgres")]
pub use postgres::Database;
pub(crate) use snapshot::Snapshot;
pub(crate) use state::{Binding, Project, State};

use crate::config::Config;
use crate::disk::{Cache, StoreError};

/// Returns the store that a checked config chooses.
pub(crate) fn open(config: &Config, cache: &Cache) -> Box<dyn Store> {
    #[cfg(feature = "postgres")]
    if let Some(url) = &config.database_url {
        return Box::new(postgres::Postgres::new(url.clone(), config.team.clone(), config.lock_timeout));
    }
    Box::new(JsonFile::new(config.registry_path.clone(), config.lock_timeout, cache.clone()))
}

pub(crate) trait Store: std::fmt::Debug + Send + Sync {
    /// Returns the current state, whole.
    fn load(&self) -> Result<Arc<State>, StoreError>;

    /// Returns the current state for recall, which needs few of its entries.
    fn snapshot(&self) -> Result<Snapshot, StoreError>;

    /// Makes the next snapshot rest on nothing that an earlier one found.
    fn drop_caches(&self);

    /// Waits for the right to write, and reads what is current.
    fn begin(&self) -> Result<Transaction<'_>, StoreError>;
}

/// The entries by position, whether or not they are all in memory.
pub(crate) trait Entries {
    fn projects(&self) -> &[Project];

    /// Who is asking, if the store is a team's.
    fn member(&self) -> Option<&Member>;

    fn at(&self, position: usize) -> &Entry;
}

impl<T: Entries> Entries for Arc<T> {
    fn projects(&self) -> &[Project] {
        T::projects(self)
    }

    fn member(&self) -> Option<&Member> {
        T::member(self)
    }

    fn at(&self, position: usize) -> &Entry {
        T::at(self, position)
    }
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

/// Returns the memory that an event is about, even if the rest of it cannot be read.
#[cfg(feature = "postgres")]
pub(crate) fn memory_of(event: &str) -> Option<crate::record::MemoryId> {
    #[derive(serde::Deserialize)]
    struct About {
        memory: crate::record::MemoryId,
    }
    serde_json::from_str::<About>(event).ok().map(|about| about.memory)
}

#[expect(clippy::expect_used, reason = "it fails only on keys that are not strings, which our types lack")]
fn to_line(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("our own types serialise")
}

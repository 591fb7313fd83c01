//! Keeps the registry's state, and changes it one whole transaction at a time.

mod briefs;
mod change;
mod damaged_copies;
mod difference;
mod entry;
mod format;
mod history;
mod json_file;
mod layout;
mod line_hash;
mod member;
mod outline;
#[cfg(feature = "postgres")]
mod postgres;
mod revivals;
mod salvage;
mod snapshot;
mod state;
mod withdrawal_log;

use std::path::PathBuf;
use std::sync::Arc;

pub(crate) use change::{Cause, Change, WrongStep};
pub(crate) use difference::Difference;
pub(crate) use entry::{Body, Entry, Fingerprints};
#[cfg(feature = "postgres")]
pub(crate) use history::memory_of;
pub(crate) use json_file::JsonFile;
pub(crate) use line_hash::{Edition, LineHash};
pub use member::{Access, Member};
#[cfg(feature = "postgres")]
pub use postgres::Database;
use salvage::Losses;
pub(crate) use snapshot::Snapshot;
pub(crate) use state::{Binding, Project, State};

use crate::config::Config;
use crate::disk::{Cache, StoreError};
use crate::record::{MemoryId, Timestamp};

/// Returns the store that a checked config chooses.
pub(crate) fn open(config: &Config, cache: &Cache) -> Box<dyn Store> {
    #[cfg(feature = "postgres")]
    if let Some(url) = &config.database_url {
        return Box::new(postgres::Postgres::new(url.clone(), config.team.clone(), config.lock_timeout));
    }
    Box::new(JsonFile::new(config, cache.clone()))
}

pub(crate) trait Store: std::fmt::Debug + Send + Sync {
    /// Returns the current state, whole.
    fn load(&self) -> Result<Arc<State>, StoreError>;

    /// Returns the current state for recall, which needs few of its entries.
    fn snapshot(&self) -> Result<Snapshot, StoreError>;

    /// Whether a whole state has been read, so that reading the next costs little.
    fn is_loaded(&self) -> bool {
        true
    }

    /// Makes the next snapshot rest on nothing that an earlier one found.
    fn drop_caches(&self);

    /// Waits for the right to write, and reads what is current.
    fn begin(&self) -> Result<Transaction<'_>, StoreError>;

    // A database has no file that could be damaged, or restored by itself, so it needs none of the rest.

    /// Waits, after a write, until what is worked out from the store can be kept for later processes.
    fn settle(&self) {}

    /// Returns the memories that a restore or a merge had brought back, as of the last load or snapshot.
    fn revived(&self) -> Vec<MemoryId> {
        Vec::new()
    }

    /// A person has seen to those.
    fn forget_revived(&self) -> Result<(), StoreError> {
        Ok(())
    }

    /// Replaces a damaged file with what is whole in it. Returns where the damaged one is kept, and what was lost.
    fn salvage(&self) -> Result<Option<(PathBuf, Losses)>, StoreError> {
        Ok(None)
    }

    /// Removes the records with these ids or texts from the damaged files that were kept.
    fn erase_from_copies(&self, _ids_and_texts: &[&str]) -> Result<(), StoreError> {
        Ok(())
    }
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

/// What a store has after a commit.
struct Stored {
    state: Arc<State>,
    unlogged: Option<StoreError>,
}

type Commit<'a> = Box<dyn FnOnce(State) -> Result<Stored, StoreError> + 'a>;

/// The right to write. Dropping it changes nothing.
pub(crate) struct Transaction<'a> {
    base: Arc<State>,
    commit: Commit<'a>,
}

impl Transaction<'_> {
    /// Returns a working copy of the current state.
    pub(crate) fn change(&self, now: Timestamp) -> Result<Change, StoreError> {
        Change::of(Arc::clone(&self.base), now)
    }

    /// Stores all of the change durably, or none of it.
    pub(crate) fn commit(self, change: Change) -> Result<Difference, StoreError> {
        change.finish(self.commit)
    }
}

#[expect(clippy::expect_used, reason = "it fails only on keys that are not strings, which our types lack")]
fn to_line(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("our own types serialise")
}

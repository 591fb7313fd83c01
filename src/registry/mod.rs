//! The operations, and the three handles that offer them: [`Registry`], [`Host`] and [`Reader`].

mod approve;
mod attention;
mod bars;
mod capture;
mod edit;
mod enrol;
mod error;
mod export;
#[cfg(test)]
mod failed_writes;
mod host;
mod indexes;
mod inspect;
mod intake;
mod link;
mod meaning;
mod memory;
#[cfg(feature = "postgres")]
mod migrate;
mod place;
mod plan;
mod promotion;
mod reader;
mod recall;
mod repair;
mod rules;
mod sharing;
mod update;
mod verify;
mod view;
mod viewer;
mod withdraw;

use std::fmt;
use std::sync::{Arc, Mutex};

pub use approve::Approved;
pub use attention::Attention;
pub use capture::Captured;
pub use edit::Edit;
pub use enrol::Trust;
pub use error::{Error, Refusal};
pub use export::{Exported, Unexported};
pub use host::Host;
pub use inspect::{Conflict, Summary};
pub use link::Linked;
pub use meaning::ModelStatus;
pub use memory::{Details, Memory};
#[cfg(feature = "postgres")]
pub use migrate::{Migrated, OnDifference};
pub use place::Place;
pub use promotion::{Consent, OnConflict, Promotion, Renewal};
pub use reader::Reader;
pub use recall::Explanation;
pub use repair::Repair;
pub use rules::Freshness;
pub use sharing::{Joining, PassedOver, Shared, SharedVerification, Synced, Transfer, verify_shared};
pub use verify::{Verification, Verified};
pub use viewer::{Filter, Overview, Viewer};
pub use withdraw::{Withdrawal, Withdrawn};

use self::indexes::Indexes;
use self::meaning::Meaning;
use crate::approval::TrustFile;
use crate::config::{Config, ConfigError};
use crate::disk::{self, Cache, StoreError};
use crate::evidence::KnownFiles;
use crate::record::{Action, Actor, Event, MemoryId, Timestamp};
use crate::store::{self, Store};

/// The outcome of each item of a batch, in the order given. The good items were stored in one write.
pub type Batch<T> = Vec<Result<T, Refusal>>;

/// The handle for an admin tool: every operation, as seen from one [`Place`].
///
/// Keep it away from code that a model can drive, and give that code a [`Reader`]. Clones are cheap and share
/// their caches. Any number of threads and processes may use one registry, and each call sees all earlier writes.
#[derive(Clone)]
pub struct Registry {
    shared: Arc<Common>,
    place: Place,
}

struct Common {
    config: Config,
    store: Box<dyn Store>,
    trust: TrustFile,
    cache: Cache,
    indexes: Mutex<Indexes>,
    meaning: Mutex<Meaning>,
    files: KnownFiles,
}

impl Registry {
    /// Checks the config and returns a handle. No file is read until it is used, or made until it is written to.
    pub fn open(config: Config, place: Place) -> Result<Self, ConfigError> {
        let config = config.checked()?;
        let cache = Cache::new(config.cache_path());
        let store = store::open(&config, &cache);
        let trust = TrustFile::new(config.trust_list_path(), config.lock_timeout);
        let shared = Common {
            config,
            store,
            trust,
            cache,
            indexes: Mutex::default(),
            meaning: Mutex::default(),
            files: KnownFiles::default(),
        };
        Ok(Self { shared: Arc::new(shared), place })
    }

    /// Returns a handle on the same registry for another place.
    #[must_use]
    pub fn at(&self, place: Place) -> Self {
        Self { shared: Arc::clone(&self.shared), place }
    }

    /// Returns a handle that can only read and propose.
    pub fn reader(&self) -> Reader {
        Reader::of(self.clone())
    }

    /// Returns the config in force.
    pub fn config(&self) -> &Config {
        &self.shared.config
    }
}

impl fmt::Debug for Registry {
    /// Leaves the caches out: they hold texts that are private or unreviewed.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Registry")
            .field("config", self.config())
            .field("place", &self.place)
            .finish_non_exhaustive()
    }
}

fn new_event(action: Action, memory: &MemoryId, actor: &Actor, at: Timestamp) -> Result<Event, StoreError> {
    // The fields of an `Actor` are public, so its name is cleaned again.
    let actor = Actor::new(actor.role, &actor.name);
    Ok(Event {
        id: disk::random_id()?,
        at,
        action,
        memory: memory.clone(),
        actor,
        reason: None,
        successor: None,
        outcome: None,
        checkout: None,
        member: None,
    })
}

/// Unpacks the outcome of a batch of one.
fn only<T>(mut batch: Batch<T>) -> Result<T, Error> {
    Ok(batch.swap_remove(0)?)
}

//! The operations. Each reads a `View` and decides. If it changes anything, it does so in one `Write`.

mod approve;
mod capture;
mod enrol;
mod error;
mod export;
#[cfg(test)]
mod failed_writes;
mod handles;
mod imported;
mod inspect;
#[cfg(feature = "postgres")]
mod migrate;
mod projects;
mod recall;
mod refusal;
mod restate;
mod rules;
mod salvage;
mod sharing;
mod undo;
mod unexport;
mod verify;
mod view;
mod withdraw;
mod write;

use std::fmt;
use std::path::Path;
use std::sync::{Arc, Mutex};

pub use approve::{Approved, Consent, OnConflict, Promotion, Renewal};
pub(crate) use capture::{CHOSEN_PIN, Edit};
pub use capture::{Captured, Repair};
pub use enrol::{Distrusted, Trust};
pub use error::Error;
pub use handles::{Host, Reader, Viewer};
pub(crate) use imported::Imported;
pub use inspect::{
    Alert, AlertKind, Conflict, Day, Delivery, Details, Filter, Heard, Memory, Overview, Summary, Usage, Use,
};
#[cfg(feature = "postgres")]
pub use migrate::{Migrated, OnDifference};
pub use projects::{Bound, Place};
pub use recall::{Attention, Backlog, Explanation, ModelStatus};
pub(crate) use recall::{Context, Step};
pub use refusal::Refusal;
pub use restate::Repinned;
pub use rules::AddedRule;
pub use salvage::Salvaged;
pub use sharing::{
    Joining, PassedOver, Roster, Shared, SharedNews, SharedVerification, Synced, Transfer, verify_shared,
};
pub(crate) use undo::{Effect, Moment};
pub use verify::{Verification, Verified};
pub use withdraw::{Withdrawal, Withdrawn};

use self::recall::{Indexes, Meaning};
use crate::config::{Config, ConfigError};
use crate::disk::Cache;
use crate::evidence::KnownFiles;
use crate::signing::{Proofs, TrustFile};
use crate::store::{self, Store};

/// The outcome of each item of a batch, in the order given. The good items were stored in one write.
pub type Batch<T> = Vec<Result<T, Refusal>>;

/// The handle for an admin tool: every operation, as seen from one [`Place`].
///
/// Keep it away from code that a model can drive, and give that code a [`Reader`]. Clones are cheap and share
/// their caches. Any number of threads and processes may use one registry, and each call sees all earlier writes.
///
/// ```
/// use governed_memory::{Actor, Candidate, Config, Consent, Place, Promotion, Reason, Registry};
///
/// # use governed_memory::keys::{Protection, Signer};
/// # let folder = tempfile::tempdir()?;
/// # let config = Config::new(folder.path().join("memory.json"));
/// # let key = Signer::generate(&config.signing_key_path(), Protection::Unattended)?;
/// let registry = Registry::open(config, Place::named("shop"))?;
/// registry.enrol_first("reviewer", key.public_key())?;
///
/// let new = registry.capture(Candidate::new("Deploys go out on Tuesdays"), &Actor::user("reviewer"))?;
/// assert_eq!(registry.why(&new.id, None)?.reason, Reason::Quarantine);
///
/// registry.promote(Promotion::new(&new.id, new.digest, Consent::Given).attest("I do them"), &key)?;
/// assert_eq!(registry.why(&new.id, None)?.reason, Reason::Served);
///
/// registry.erase(&new.id, "no longer needed", &Actor::user("reviewer"))?;
/// assert_eq!(registry.show(&new.id)?.text, "");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Registry {
    common: Arc<Common>,
    place: Place,
}

struct Common {
    config: Config,
    store: Box<dyn Store>,
    trust: TrustFile,
    proofs: Proofs,
    cache: Cache,
    indexes: Mutex<Indexes>,
    meaning: Mutex<Meaning>,
    files: KnownFiles,
    marks: projects::marks::Marks,
    /// The store, if that is a checkout's shared folder. It also says who is trusted.
    served: Option<sharing::Served>,
}

impl Registry {
    /// Checks the config and returns a handle. No file is read until it is used, or made until it is written to.
    pub fn open(config: Config, place: Place) -> Result<Self, ConfigError> {
        Ok(Self::of(config.checked()?, place))
    }

    fn of(config: Config, place: Place) -> Self {
        let folder = place.path().unwrap_or(Path::new("."));
        let served =
            config.signers.as_ref().map(|signers| sharing::Served::new(folder, signers, config.allow_attestation));
        let cache = if served.is_some() { Cache::none() } else { Cache::new(config.cache_path()) };
        let store = served.clone().map_or_else(|| store::open(&config, &cache), |served| Box::new(served));
        let marks = projects::marks::Marks::new(config.beside_registry("folders"));
        let trust = TrustFile::new(config.trust_list_path(), config.lock_timeout);
        let common = Common {
            config,
            store,
            trust,
            proofs: Proofs::new(cache.clone()),
            files: KnownFiles::new(Some(cache.clone())),
            cache,
            indexes: Mutex::default(),
            meaning: Mutex::default(),
            marks,
            served,
        };
        Self { common: Arc::new(common), place }
    }

    /// Returns a handle on the same registry for another place.
    #[must_use]
    pub fn at(&self, place: Place) -> Self {
        match self.common.served.as_ref().zip(place.path()) {
            Some((served, folder)) if !served.is_for(folder) => Self::of(self.config().clone(), place),
            _ => Self { common: Arc::clone(&self.common), place },
        }
    }

    /// Returns a handle that can only read and propose.
    pub fn reader(&self) -> Reader {
        Reader::of(self.clone())
    }

    /// Returns the config in force.
    pub fn config(&self) -> &Config {
        &self.common.config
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

/// Unpacks the outcome of a batch of one.
fn only<T>(mut batch: Batch<T>) -> Result<T, Error> {
    Ok(batch.swap_remove(0)?)
}

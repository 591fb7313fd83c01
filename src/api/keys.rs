//! The keys that sign approvals, and the list of those that are trusted.
//!
//! ```
//! use governed_memory::keys::{Protection, Signer};
//! use governed_memory::{Config, Place, Registry};
//!
//! # let folder = tempfile::tempdir()?;
//! # let home = folder.path();
//! let registry = Registry::open(Config::new(home.join("memory.json")), Place::named("shop"))?;
//! let first = Signer::generate(&home.join("first.key"), Protection::Passphrase("ask the person for this"))?;
//! registry.enrol_first("lead", first.public_key())?;
//!
//! // Every further key is enrolled by one that is trusted already.
//! let second = Signer::generate(&home.join("second.key"), Protection::Unattended)?;
//! assert!(registry.enrol_first("release-script", second.public_key()).is_err());
//! registry.enrol("release-script", second.public_key(), None, &first)?;
//! assert_eq!(registry.trust()?.approvers.len(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use crate::registry::{Distrusted, Trust};
pub use crate::signing::{Approver, KeyError, Protection, PublicKey, Signer};

//! Keeps a running conversation in step with the registry, for a host that calls before every step.
//!
//! The host keeps the [`Receipt`] of each memory that it has sent, and hands them to
//! [`Reader::update`](crate::Reader::update).
//!
//! ```
//! # use governed_memory::{Candidate, Config, Consent, Evidence, Host, Place};
//! # let folder = tempfile::tempdir()?;
//! # let host = Host::open(Config::new(folder.path().join("memory.json")), Place::named("shop"))?;
//! # let candidate = Candidate::new("Deploys go out on Tuesdays").id("deploys");
//! # host.capture(candidate.evidence(Evidence::vouched("wiki:deploys", "")), "setup")?;
//! # host.promote("deploys", Consent::Given, "setup")?;
//! let reader = host.reader();
//! let first = reader.update("when do deploys go out?", &[], &[])?;
//! assert!(first.text().contains("Tuesdays"));
//!
//! let held: Vec<_> = first.parts.into_iter().filter_map(|part| part.receipt).collect();
//! assert!(reader.update("when do deploys go out?", &held, &[])?.parts.is_empty());
//!
//! host.revoke("deploys", "they go out daily now", "admin-ui")?;
//! assert_eq!(reader.update("and today?", &held, &[])?.retractions[0].receipt, held[0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The hidden items are for `govmem`, and no part of the API.
#[doc(hidden)]
pub mod calls;
mod file;
mod journal;
mod loaded;
mod rewrite;
mod session;
mod state;

#[doc(hidden)]
pub use self::loaded::HostFile;
pub(crate) use self::loaded::lines_of;
#[doc(hidden)]
pub use self::rewrite::{without_any, without_withdrawn};
#[doc(hidden)]
pub use self::session::{Delivery, Session};
pub use crate::selection::{Part, Receipt, Retraction, Update};

//! The PostgreSQL store, which [`Config::database_url`](crate::Config::database_url) chooses.
//!
//! Every operation works on it as on a file. Opening it, `Database` and migration need the feature `postgres`.
//!
//! ```
//! use governed_memory::Config;
//!
//! let mut config = Config::new("keys/governed-memory.json");
//! config.database_url = Some("postgres://reviewer:hunter2@db.example.org/memory".parse()?);
//! assert_eq!(config.location(), "postgres://reviewer@db.example.org:5432/memory");
//! # Ok::<(), governed_memory::ParseError>(())
//! ```

pub use crate::config::DatabaseUrl;
#[cfg(feature = "postgres")]
pub use crate::registry::{Migrated, OnDifference};
#[cfg(feature = "postgres")]
pub use crate::store::Database;
pub use crate::store::{Access, Member};

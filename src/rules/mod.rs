//! Rule scripts: small Node programs that find the places where a rule is broken.
//!
//! [`check`] tries scripts on their fixtures. [`Registry::add_rules`](crate::Registry::add_rules) quarantines
//! them with their rules, and [`Registry::run_rules`](crate::Registry::run_rules) runs those that were approved.
//! Call these only on a person's command. `docs/rule-scripts.md` has the contract.
//!
//! ```
//! use governed_memory::{Programs, rules};
//!
//! # let folder = tempfile::tempdir()?;
//! # let script = folder.path().join("no-debugger.mjs");
//! std::fs::write(&script, "console.log('a script without a header')")?;
//! let tried = rules::check(&[script], &Programs::from_env())?;
//! assert!(!tried[0].problems.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cache;
mod fixtures;
mod header;
mod node;
mod report;
mod run;
mod script;
mod targets;

use std::path::PathBuf;

pub(crate) use cache::Cache;
pub use cache::Freshness;
pub use fixtures::{Acceptance, check};
pub use header::Certainty;
pub use report::{Finding, Severity};
pub use run::ScriptResult;
pub(crate) use run::{Job, run_all};
pub(crate) use script::Script;
pub use targets::Targets;

use crate::disk::StoreError;

/// No script was run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// Node is missing, or does not start.
    #[error("rule scripts need Node.js, and {0}")]
    #[non_exhaustive]
    NoNode(String),
    /// A path names no script.
    #[error("`{}` {fault}", path.display())]
    #[non_exhaustive]
    NoScript {
        /// The path as it was given.
        path: PathBuf,
        /// What is there instead.
        fault: String,
    },
    /// The files to check cannot be listed.
    #[error("cannot list the files to check: {0}")]
    #[non_exhaustive]
    NoFiles(String),
    /// The registry cannot be read or written.
    #[error(transparent)]
    Store(#[from] StoreError),
}

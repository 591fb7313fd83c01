//! Memory for AI agents that a careful team can trust.
//!
//! Whatever is captured is quarantined. Only a signed approval with verified evidence promotes it. Recall serves
//! only what is in scope, allowed, current, uncontested, relevant and within the token budget. Revocation holds
//! from the next recall.
//!
//! A host's whole job:
//!
//! ```
//! use governed_memory::{Candidate, Config, Consent, Evidence, Host, Place};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("memory.json");
//! let host = Host::open(Config::new(path), Place::named("shop"))?;
//!
//! let candidate = Candidate::new("Run the tests with `make test-unit`")
//!     .evidence(Evidence::vouched("https://wiki.example.org/testing", "Unit tests"));
//! let id = host.capture(candidate, "admin-ui")?.id;
//! assert!(host.recall("run the tests")?.is_empty());
//!
//! host.promote(&id, Consent::Given, "admin-ui")?;
//! assert!(host.recall("run the tests")?.text().contains("make test-unit"));
//!
//! host.revoke(&id, "the target was renamed", "admin-ui")?;
//! assert!(host.recall("run the tests")?.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Handle | For | It can |
//! |---|---|---|
//! | [`Reader`] | code that a model can drive | recall and propose |
//! | [`Viewer`] | a page that a model may reach | also show memories that are not served |
//! | [`Host`] | a trusted host plugin | also capture, promote and revoke, with an unattended key |
//! | [`Registry`] | an admin tool | do everything, signing with a person's [`keys::Signer`] |
//!
//! | Feature | Adds |
//! |---|---|
//! | `cli` (default) | the program `govmem`, and nothing to the library |
//! | `postgres` | the [`database`] store |
//! | `semantic` | recall by meaning, with a [`model`] |
//!
//! The library prints nothing. It reads the environment only in the constructors of [`Config`] and [`Programs`],
//! and for the proxy, certificate and thread settings of a model, and the certificate settings of a database.

#![warn(
    missing_docs,
    clippy::unwrap_used,
    clippy::expect_used,
    clippy::panic,
    clippy::print_stdout,
    clippy::print_stderr
)]

mod api;
mod config;
pub mod conversation;
#[doc(hidden)]
pub mod cutover;
mod deliveries;
mod disk;
#[doc(hidden)]
pub mod dispatch;
mod evidence;
pub mod import;
pub mod instructions;
#[doc(hidden)]
pub mod learn;
mod markdown;
mod programs;
mod record;
mod registry;
pub mod review;
pub mod rules;
mod selection;
mod semantic;
mod shared_folder;
mod signing;
mod store;
mod threads;
mod workspace;

#[doc(hidden)]
pub use api::plumbing;
pub use api::{checks, database, keys, model, sharing, usage};
pub use config::{Config, ConfigError};
pub use disk::{StoreError, shell_word};
pub use programs::Programs;
pub use record::{
    Action, Actor, Approval, Candidate, Digest, Event, Evidence, Kind, Level, MemoryId, ParseError, Privacy, Problem,
    Provenance, Role, Scope, Status, Timestamp, printable,
};
pub use registry::{
    AddedRule, Alert, AlertKind, Approved, Attention, Backlog, Batch, Bound, Captured, Conflict, Consent, Details,
    Error, Explanation, Filter, Heard, Host, Memory, OnConflict, Overview, Place, Promotion, Reader, Refusal, Registry,
    Renewal, Repinned, Salvaged, Summary, Viewer, Withdrawal, Withdrawn,
};
pub use selection::{Reason, Recall, Request, Score, Served, Verdict};

/// Compiles the READMEs' Rust examples.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../README.zh-CN.md")]
struct Readmes;

//! The PostgreSQL store, on real servers that the tests start. Run with `cargo test --features postgres --test postgres`.
//!
//! The modules from `../library` are the conformance suite: the same tests as for the file.

#![cfg(unix)]

#[path = "../library/attention.rs"]
mod attention;
mod backing;
#[path = "../library/capture.rs"]
mod capture;
#[path = "../library/checks.rs"]
mod checks;
mod commands;
mod connection;
#[path = "../library/edits.rs"]
mod edits;
#[path = "../library/erase.rs"]
mod erase;
#[path = "../library/evidence.rs"]
mod evidence;
#[path = "../library/export.rs"]
mod export;
mod faults;
mod formats;
#[path = "../library/gate.rs"]
mod gate;
#[path = "../library/host.rs"]
mod host;
#[path = "../library/import/mod.rs"]
mod import;
#[path = "../library/lifecycle.rs"]
mod lifecycle;
mod migrate;
#[path = "../library/plain_scan.rs"]
mod plain_scan;
mod pooler;
#[path = "../library/projects.rs"]
mod projects;
#[path = "../library/promises.rs"]
mod promises;
#[path = "../library/recall.rs"]
mod recall;
mod relay;
#[path = "../library/released.rs"]
mod released;
#[path = "../library/repeats.rs"]
mod repeats;
#[path = "../library/review.rs"]
mod review;
mod roles;
mod rows;
mod server;
#[path = "../library/sharing/mod.rs"]
mod sharing;
#[expect(dead_code, reason = "the other suites use the rest")]
#[path = "../support/mod.rs"]
mod support;
mod team;
#[path = "../library/terms.rs"]
mod terms;
#[path = "../library/trust.rs"]
mod trust;
#[path = "../library/update.rs"]
mod update;
#[path = "../library/verdicts.rs"]
mod verdicts;
#[path = "../library/verify.rs"]
mod verify;
#[path = "../library/world.rs"]
mod world;
mod writers;

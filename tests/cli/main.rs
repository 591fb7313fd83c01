//! The `govmem` program: its wiring, wording and exit codes.

mod beside;
mod client;
mod commands;
mod conversation;
mod cutover;
mod denial;
mod follow;
#[cfg(unix)]
#[path = "../support/formats.rs"]
mod formats;
mod hook;
mod hosts;
mod install;
mod lasting;
mod learn;
mod mcp;
mod output;
mod power_cut;
mod processes;
#[cfg(unix)]
mod review;
mod serve;
mod setup;
#[path = "../support/mod.rs"]
mod support;
#[cfg(unix)]
mod terminal;
mod triggers;
#[cfg(unix)]
mod upgrade;
mod upkeep;
mod usage;
mod verify;

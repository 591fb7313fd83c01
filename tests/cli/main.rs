//! The `govmem` program: its wiring, wording and exit codes.

mod client;
mod commands;
mod hook;
mod install;
mod lasting;
mod output;
mod processes;
#[cfg(unix)]
mod review;
mod serve;
mod setup;
#[path = "../support/mod.rs"]
mod support;
#[cfg(unix)]
mod terminal;
mod upkeep;
mod verify;

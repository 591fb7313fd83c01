//! Stands in for the binary's module, so that every command sees only the scratch world.

#![expect(clippy::unnecessary_wraps, reason = "the real ones can fail")]

#[path = "../../../src/bin/govmem/environment.rs"]
mod real;

use std::path::PathBuf;

use governed_memory::Config;
use governed_memory::dispatch::Failure;
use governed_memory_fuzz::WORLD;

pub use self::real::{as_name, identity, login_name};
use crate::args::{FromCheckout, Global};

pub fn load_config(_: &Global) -> Result<Config, Failure> {
    Ok(WORLD.config())
}

pub fn config_for(_: &FromCheckout, global: &Global) -> Result<Config, Failure> {
    load_config(global)
}

pub fn current_folder() -> Result<PathBuf, Failure> {
    Ok(WORLD.path("project"))
}

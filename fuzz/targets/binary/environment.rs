//! Stands in for the binary's module, so that the hook and the server see only the scratch world.

#![expect(clippy::unnecessary_wraps, reason = "the real ones can fail")]

use std::path::PathBuf;

use governed_memory::Config;
use governed_memory_fuzz::WORLD;

use crate::args::{Global, Host};
use governed_memory::dispatch::Failure;

pub fn global() -> Global {
    Global { json: false, yes: false, config: Some(WORLD.path("home/config.yml")), registry: None }
}

pub fn load_config(_: &Global) -> Result<Config, Failure> {
    Ok(WORLD.config())
}

pub fn current_folder() -> Result<PathBuf, Failure> {
    Ok(WORLD.path("project"))
}

/// No input may lead to the settings of whoever runs this.
pub fn folder_of(_: Host) -> Option<PathBuf> {
    None
}

//! When each host last called, so that `doctor` can tell hooks that are installed from hooks that run.

use std::fs;

use governed_memory::{Config, Timestamp};

use crate::files::create_private_folder;

/// A failure is passed over.
pub fn note(config: &Config, host: &str) {
    let folder = config.sessions_path();
    let _ = create_private_folder(&folder).and_then(|()| fs::write(folder.join(host), Timestamp::now().to_string()));
}

pub fn last(config: &Config, host: &str) -> Option<Timestamp> {
    fs::read_to_string(config.sessions_path().join(host)).ok()?.parse().ok()
}

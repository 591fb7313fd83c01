//! When each host last called, so that `doctor` can tell hooks that are installed from hooks that run.

use std::fs;

use crate::config::Config;
use crate::disk;
use crate::record::Timestamp;

/// Records that `host` has called. A failure is passed over.
pub fn note(config: &Config, host: &str) {
    let folder = config.sessions_path();
    if disk::create_private_folder(&folder).is_ok() {
        let _ = fs::write(folder.join(host), Timestamp::now().to_string());
    }
}

/// Returns when `host` last called.
pub fn last(config: &Config, host: &str) -> Option<Timestamp> {
    fs::read_to_string(config.sessions_path().join(host)).ok()?.parse().ok()
}

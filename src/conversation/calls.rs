//! When each host last called, so that `doctor` can tell hooks that are installed from hooks that run.

use std::fs::{self, File};
use std::io::Write;

use crate::config::Config;
use crate::disk;
use crate::record::Timestamp;

/// Records that `host` has called. A failure is passed over.
pub fn note(config: &Config, host: &str) {
    let folder = config.sessions_path();
    if disk::create_private_folder(&folder).is_ok() {
        // ext4 flushes a file that is emptied and written again, which takes a twentieth of a hook's time.
        let file = File::options().write(true).create(true).truncate(false).open(folder.join(host));
        let now = Timestamp::now().to_string();
        let _ = file.and_then(|mut file| file.write_all(now.as_bytes()).and_then(|()| file.set_len(now.len() as u64)));
    }
}

/// Returns when `host` last called.
pub fn last(config: &Config, host: &str) -> Option<Timestamp> {
    fs::read_to_string(config.sessions_path().join(host)).ok()?.parse().ok()
}

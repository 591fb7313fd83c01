//! Keeps the findings of `per_file` scripts, by script path, script hash, file path and file hash.
//!
//! It is beside the registry, where an agent cannot plant a clean result. Whatever goes wrong with it costs only time.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Finding, Script};
use crate::disk::{self, Lock};
use crate::record::Digest;

const MAX_CACHE_MIB: u64 = 256;

/// A folder with a file for each script.
pub(crate) struct Cache {
    pub folder: PathBuf,
    /// If not, every file is checked again, and the results replace what was kept.
    pub is_read: bool,
}

/// What one version of a script found in each file.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Known {
    script: Digest,
    pub files: BTreeMap<String, (Digest, Vec<Finding>)>,
}

impl Cache {
    pub(super) fn load(&self, script: &Script) -> Known {
        let read =
            || serde_json::from_slice(&disk::read_regular(&self.file_of(&script.path), MAX_CACHE_MIB).ok()?).ok();
        let known = self.is_read.then(read).flatten().filter(|known: &Known| known.script == script.hash);
        known.unwrap_or_else(|| Known { script: script.hash, files: BTreeMap::new() })
    }

    pub(super) fn store(&self, script: &Script, known: &Known) {
        if let Ok(lock) = Lock::acquire(&self.file_of(&script.path), Duration::ZERO) {
            let _ = disk::replace(&lock, |file| Ok(serde_json::to_writer(file, known)?));
        }
    }

    fn file_of(&self, script: &Path) -> PathBuf {
        self.folder.join(format!("{}.json", Digest::of(script.as_os_str().as_encoded_bytes())))
    }
}

/// Whether a run of rule scripts may reuse what `per_file` scripts found before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Freshness {
    /// Check every file again.
    #[default]
    Fresh,
    /// Check only the files that have changed since the script last saw them.
    Cached,
}

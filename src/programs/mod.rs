//! Starts git and Node. Capture and recall never come here.

mod child;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

pub(crate) use child::{Limits, run};

/// The outside programs that an operation may start: git to learn where files went, and Node for rule scripts.
///
/// Both act on what an agent may have written into the workspace, so allow them only on a person's command.
#[derive(Clone, Debug)]
#[must_use]
pub struct Programs {
    /// Nothing allows no program. An empty list allows them, and finds none.
    folders: Option<Vec<PathBuf>>,
    pub(crate) script_timeout: Duration,
}

impl Programs {
    /// Allows none, so that all is done in process.
    pub fn none() -> Self {
        Self { folders: None, script_timeout: Duration::from_secs(30) }
    }

    /// Allows those on `PATH`. Its relative entries are left out, since they would reach into the workspace.
    pub fn from_env() -> Self {
        let path = std::env::var_os("PATH").unwrap_or_default();
        Self {
            folders: Some(std::env::split_paths(&path).filter(|folder| folder.is_absolute()).collect()),
            ..Self::none()
        }
    }

    /// Sets how long one run of a rule script may take. The default is 30 seconds.
    pub fn script_timeout(self, script_timeout: Duration) -> Self {
        Self { script_timeout, ..self }
    }

    pub(crate) fn are_allowed(&self) -> bool {
        self.folders.is_some()
    }

    pub(crate) fn search_path(&self) -> OsString {
        std::env::join_paths(self.folders.iter().flatten()).unwrap_or_default()
    }

    pub(crate) fn find(&self, name: &str) -> Option<PathBuf> {
        let search_path = Some(self.search_path()).filter(|folders| !folders.is_empty())?;
        which::which_in_global(name, Some(search_path)).ok()?.next()
    }
}

//! One conversation's file: locked while it is open, and replaced in one step.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::{Duration, SystemTime};

use sha2::{Digest, Sha256};

use super::journal::{self, Journal};
use super::state::State;
use crate::config::Config;
use crate::disk::{self, Lock, StoreError};
use crate::selection::Receipt;

/// Tools run side by side, and so do their hooks.
const LOCK_TIMEOUT: Duration = Duration::from_secs(3);
const KEPT_FOR: Duration = Duration::from_secs(90 * 86_400);

#[derive(Debug)]
pub(super) struct StateFile {
    /// There is none where nothing can be kept.
    lock: Option<Lock>,
    /// What the file and its journal say.
    saved: State,
}

impl StateFile {
    pub(super) fn open(config: &Config, session: &str, agent: Option<&str>) -> Result<Self, StoreError> {
        let folder = config.sessions_path();
        let hash = Sha256::digest(serde_json::json!([session, agent]).to_string());
        let path = folder.join(format!("{}.json", base16ct::lower::encode_string(&hash[..16])));
        let lock = Lock::acquire(&path, LOCK_TIMEOUT).map_err(|error| match error {
            // Its usual hint names a setting, which has no effect here.
            StoreError::Locked { .. } => StoreError::io("keep this session's record in", &folder)(io::Error::other(
                "another process holds its lock",
            )),
            other => other,
        })?;
        let mut saved = if let Some(bytes) = disk::read_if_present(lock.target())? {
            // Its age counts from the last event, and most events change nothing.
            let _ = File::options().write(true).open(&path).and_then(|file| file.set_modified(SystemTime::now()));
            State::read(&bytes)
        } else {
            drop_old_files(&folder);
            State::new()
        };
        Journal::beside(lock.target()).catch_up(&mut saved)?;
        Ok(Self { lock: Some(lock), saved })
    }

    pub(super) fn none() -> Self {
        Self { lock: None, saved: State::new() }
    }

    pub(super) fn is_kept(&self) -> bool {
        self.lock.is_some()
    }

    pub(super) fn saved(&self) -> &State {
        &self.saved
    }

    pub(super) fn save(&mut self, state: &State) -> Result<(), StoreError> {
        if let Some(lock) = self.lock.as_ref().filter(|_| *state != self.saved) {
            disk::replace(lock, |file| Ok(serde_json::to_writer(file, state)?))?;
            self.saved.clone_from(state);
        }
        Ok(())
    }

    /// Records that a reply with these receipts may go out, and returns its number. A power cut does not undo that.
    pub(super) fn note_reply(&mut self, receipts: &[Receipt]) -> Result<u64, StoreError> {
        if let Some(lock) = self.lock.as_ref().filter(|_| !receipts.is_empty()) {
            let number = self.saved.replies.saturating_add(1);
            Journal::beside(lock.target()).append(number, receipts)?;
            self.saved.note_reply(number, receipts);
        }
        Ok(self.saved.replies)
    }

    /// Saves without a sync. If a power cut leaves an older state, or none, the journal still has every receipt.
    pub(super) fn close(self, state: &State) -> Result<(), StoreError> {
        match self.lock.filter(|_| *state != self.saved) {
            Some(lock) => disk::replace_unsynced(&lock, |file| Ok(serde_json::to_writer(file, state)?)),
            None => Ok(()),
        }
    }
}

/// A lock, a journal and what a killed writer left are as old as the file that they belong to, if there is one.
fn drop_old_files(folder: &Path) {
    let is_old = |path: &Path| Some(path.metadata().ok()?.modified().ok()?.elapsed().is_ok_and(|age| age > KEPT_FOR));
    let Ok(entries) = fs::read_dir(folder) else { return };
    for path in entries.flatten().map(|entry| entry.path()) {
        let owner = match path.extension().and_then(|ending| ending.to_str()) {
            Some("json") => path.clone(),
            Some("lock" | "tmp" | journal::ENDING) => path.with_extension(""),
            _ => continue,
        };
        if is_old(&path) == Some(true) && is_old(&owner) != Some(false) {
            let _ = fs::remove_file(&path);
        }
    }
}

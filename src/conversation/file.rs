//! One conversation's state and its journal: locked while they are open. The state is replaced in one step.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::{Duration, SystemTime};

use sha2::{Digest, Sha256};

use super::journal::{self, Found, Journal};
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
    in_the_journal: Found,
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
        let bytes = disk::read_if_present(lock.target())?;
        let mut saved = bytes.as_deref().map_or_else(State::new, State::read);
        let in_the_journal = Journal::beside(lock.target()).catch_up(&mut saved)?;
        if bytes.is_some() {
            // Its age counts from the last event, and most events change nothing.
            let _ = File::options().write(true).open(&path).and_then(|file| file.set_modified(SystemTime::now()));
        } else if in_the_journal == Found::Nothing {
            drop_old_files(&folder);
        }
        Ok(Self { lock: Some(lock), saved, in_the_journal })
    }

    pub(super) fn none() -> Self {
        Self { lock: None, saved: State::new(), in_the_journal: Found::Nothing }
    }

    pub(super) fn is_kept(&self) -> bool {
        self.lock.is_some()
    }

    pub(super) fn saved(&self) -> &State {
        &self.saved
    }

    pub(super) fn save(&mut self, state: &State) -> Result<(), StoreError> {
        if let Some(lock) = self.lock.as_ref().filter(|_| *state != self.saved) {
            write_synced(lock, state)?;
            self.saved.clone_from(state);
        }
        Ok(())
    }

    /// Saves an empty state, and drops the journal.
    pub(super) fn clear(&mut self) -> Result<(), StoreError> {
        self.save(&State { journal_line: self.saved.journal_line, ..State::new() })?;
        self.lock.iter().for_each(|lock| Journal::beside(lock.target()).remove());
        self.in_the_journal = Found::Nothing;
        Ok(())
    }

    /// Records that a reply with these receipts may go out. A power cut does not undo that.
    pub(super) fn add_to_journal(&mut self, receipts: &[Receipt]) -> Result<(), StoreError> {
        let Some(lock) = self.lock.as_ref().filter(|_| !receipts.is_empty()) else { return Ok(()) };
        // On a disk with room for a line and none for a file, each event would repeat its memories.
        if self.in_the_journal == Found::MissedLines {
            write_synced(lock, &self.saved)?;
        }
        let earlier = self.saved.receipts().filter(|_| self.in_the_journal == Found::Nothing);
        let (number, line) = (self.saved.journal_line.saturating_add(1), earlier.chain(receipts).cloned());
        Journal::beside(lock.target()).append(number, &line.collect::<Vec<_>>())?;
        self.saved.take_in_line(number, receipts);
        self.in_the_journal = Found::KnownLines;
        Ok(())
    }

    /// Saves without a sync, if the journal has every receipt. A power cut may then leave an older state, or none.
    pub(super) fn save_quickly(self, state: &State) -> Result<(), StoreError> {
        match self.lock.as_ref().filter(|_| *state != self.saved) {
            Some(lock) if self.in_the_journal == Found::Nothing && state.receipts().next().is_some() => {
                write_synced(lock, state)
            }
            Some(lock) => disk::replace_unsynced(lock, |file| Ok(serde_json::to_writer(file, state)?)),
            None => Ok(()),
        }
    }
}

fn write_synced(lock: &Lock, state: &State) -> Result<(), StoreError> {
    disk::replace(lock, |file| Ok(serde_json::to_writer(file, state)?)).map(drop)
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

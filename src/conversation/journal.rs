//! The receipts of each reply, made durable before the reply goes out. One append costs a quarter of a synced replace.
//!
//! A line is `[number, [receipts]]`. The state has the number of the last line that it accounts for.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::state::State;
use crate::disk::{self, StoreError};
use crate::selection::Receipt;

pub(super) const ENDING: &str = "sent";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Found {
    /// As in a new conversation, or one that an earlier release began.
    Nothing,
    KnownLines,
    /// The last reply was not confirmed.
    MissedLines,
}

pub(super) struct Journal(PathBuf);

impl Journal {
    pub(super) fn beside(state_file: &Path) -> Self {
        Self(disk::with_suffix(state_file, &format!(".{ENDING}")))
    }

    /// Tells a state of the lines that it has missed. No reply followed a line that was cut short.
    pub(super) fn catch_up(&self, state: &mut State) -> Result<Found, StoreError> {
        let bytes = disk::read_if_present(&self.0)?.unwrap_or_default();
        let newest_first = bytes.rsplit(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok());
        let mut lines = newest_first.peekable();
        if lines.peek().is_none() {
            return Ok(Found::Nothing);
        }
        let missed: Vec<(u64, Vec<Receipt>)> = lines.take_while(|(number, _)| *number > state.journal_line).collect();
        for (number, receipts) in missed.iter().rev() {
            state.take_in_line(*number, receipts);
        }
        Ok(if missed.is_empty() { Found::KnownLines } else { Found::MissedLines })
    }

    /// If it stays, a lost state repeats more than it need.
    pub(super) fn remove(&self) {
        let _ = std::fs::remove_file(&self.0);
    }

    pub(super) fn append(&self, number: u64, receipts: &[Receipt]) -> Result<(), StoreError> {
        let append = || -> io::Result<()> {
            let mut file = disk::open_for_appending(&self.0)?;
            if file.metadata()?.len() == 0 {
                disk::sync_folder_of(&self.0)?;
            }
            // With a line feed on each side, what a crash leaves of one line cannot spoil its neighbours.
            file.write_all(format!("\n{}\n", serde_json::to_string(&(number, receipts))?).as_bytes())?;
            file.sync_data()
        };
        append().map_err(StoreError::io("write", &self.0))
    }
}

//! The receipts of each reply, made durable before the reply goes out. One append costs a quarter of a synced replace.
//!
//! A line is `[number, [receipts]]`. The conversation's state has the number of the last line that it knows of.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::state::State;
use crate::disk::{self, StoreError};
use crate::selection::Receipt;

pub(super) const ENDING: &str = "sent";

pub(super) struct Journal(PathBuf);

impl Journal {
    pub(super) fn beside(state_file: &Path) -> Self {
        Self(disk::with_suffix(state_file, &format!(".{ENDING}")))
    }

    /// Tells a state of the replies that it has missed. No reply followed a line that was cut short.
    pub(super) fn catch_up(&self, state: &mut State) -> Result<(), StoreError> {
        let bytes = disk::read_if_present(&self.0)?.unwrap_or_default();
        let newest_first = bytes.rsplit(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok());
        let missed: Vec<(u64, Vec<Receipt>)> = newest_first.take_while(|(number, _)| *number > state.replies).collect();
        for (number, receipts) in missed.iter().rev() {
            state.note_reply(*number, receipts);
        }
        Ok(())
    }

    pub(super) fn append(&self, number: u64, receipts: &[Receipt]) -> Result<(), StoreError> {
        let append = || -> io::Result<()> {
            let mut file = disk::open_for_appending(&self.0)?;
            if file.metadata()?.len() == 0 {
                disk::sync_folder_of(&self.0)?;
            }
            // The line feed in front ends a line that a crash cut short.
            file.write_all(format!("\n{}", serde_json::to_string(&(number, receipts))?).as_bytes())?;
            file.sync_data()
        };
        append().map_err(StoreError::io("write", &self.0))
    }
}

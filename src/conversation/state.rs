//! What is remembered of one conversation. It holds receipts, and no text.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::loaded::Loaded;
use crate::selection::Receipt;

/// A field that a file lacks takes its default, so an older release's file is read whole.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct State {
    /// What the conversation has.
    pub held: Vec<Receipt>,
    /// What it may have, the latest last: a summary may repeat it, or its delivery was never confirmed.
    pub lost: Vec<Receipt>,
    /// Whether what was lost is yet to be sent again.
    pub restores: bool,
    /// What a prompt would have brought, had the host taken it then.
    pub put_off: Vec<Receipt>,
    /// Whether no delivery has been confirmed yet.
    pub is_new: bool,
    /// Whether the person has had this conversation's line.
    pub told: bool,
    /// The changed files that the person has been told of.
    pub changed_files: BTreeSet<String>,
    /// The memories that the person has been told are too large to send.
    pub too_large: Vec<String>,
    /// The memories whose notice the person has been told is over the budget.
    pub too_large_to_withdraw: Vec<String>,
    /// The memories that a command was denied for, whether or not that was confirmed.
    pub denied: Vec<Receipt>,
    pub denials: u32,
    /// The commands that are not denied again, although not all their memories have fitted.
    pub settled: Vec<String>,
    /// The touched files whose memories have not all fitted yet.
    pub touched: Vec<PathBuf>,
    pub beginning: Beginning,
    /// The number of the last line of the journal that all this accounts for.
    pub journal_line: u64,
}

/// What a host loads, and is told, again after a compaction.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Beginning {
    /// Where the host was started. It is `None` until the files have been looked for.
    pub folder: Option<PathBuf>,
    pub files: Vec<Loaded>,
    /// The keys of the lines in those that were said to hold no longer. An older state has places.
    pub named: Vec<String>,
    /// By a line's key, the hashed id of a memory that has had its text. An erasure leaves no other link.
    pub memories: BTreeMap<u64, u128>,
    /// The registry's withdrawals when they were last looked at.
    pub withdrawals: Option<u64>,
    pub has_topics: bool,
    /// Whether the agent has been told that it may propose.
    pub is_invited: bool,
}

impl State {
    pub(super) fn new() -> Self {
        Self { is_new: true, ..Self::default() }
    }

    /// Of a damaged file it keeps each receipt that can still be read, so that its notice is not lost too.
    pub(super) fn read(bytes: &[u8]) -> Self {
        serde_json::from_slice(bytes).unwrap_or_else(|_| {
            let mut state = Self::new();
            for receipt in String::from_utf8_lossy(bytes).split('"').filter_map(|word| word.parse().ok()) {
                state.doubt(receipt);
            }
            state
        })
    }

    /// Yields all that may be owed a notice.
    pub(super) fn receipts(&self) -> impl Iterator<Item = &Receipt> {
        self.lost.iter().chain(&self.held)
    }

    /// Notes that the conversation has this memory.
    pub(super) fn hold(&mut self, receipt: Receipt) {
        self.forget(&receipt);
        self.held.push(receipt);
    }

    /// Notes a line of the journal, whose reply may not get out.
    pub(super) fn take_in_line(&mut self, number: u64, receipts: &[Receipt]) {
        self.journal_line = number;
        for receipt in receipts {
            self.doubt(receipt.clone());
        }
    }

    /// Notes that it may have it or not.
    fn doubt(&mut self, receipt: Receipt) {
        self.forget(&receipt);
        self.lost.push(receipt);
    }

    pub(super) fn forget(&mut self, receipt: &Receipt) {
        self.held.retain(|held| held != receipt);
        self.lost.retain(|lost| lost != receipt);
    }
}

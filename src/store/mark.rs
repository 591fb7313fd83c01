//! Tells whether a line is the one that something was worked out from.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

/// A line's length and hash. It notices change and proves nothing: only a signature does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Mark {
    length: u32,
    #[serde(with = "postcard::fixint::le")]
    hash: u128,
}

impl Mark {
    pub(super) fn of(line: &[u8]) -> Self {
        Self { length: u32::try_from(line.len()).unwrap_or(u32::MAX), hash: xxh3_128(line) }
    }

    pub(super) fn length(self) -> usize {
        self.length as usize
    }
}

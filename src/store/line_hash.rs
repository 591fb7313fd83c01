//! Tells whether a line is the one that something was worked out from.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

/// A line's length and hash. It notices change and proves nothing: only a signature does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct LineHash {
    length: u32,
    hash: [u8; 16],
}

impl LineHash {
    pub(super) fn of(line: &[u8]) -> Self {
        Self { length: u32::try_from(line.len()).unwrap_or(u32::MAX), hash: xxh3_128(line).to_le_bytes() }
    }

    /// A database draws a new one for each change of a row, so that a line need not be fetched to be compared.
    #[cfg(feature = "postgres")]
    pub(super) fn given(bytes: &[u8]) -> Self {
        Self { length: 0, hash: bytes.try_into().unwrap_or_default() }
    }

    pub(super) fn length(self) -> usize {
        self.length as usize
    }
}

/// Stands for the marks of all the records, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Edition(u128);

impl Edition {
    pub(super) fn of(marks: &[LineHash]) -> Self {
        Self(xxh3_128(bytemuck::cast_slice(marks)))
    }
}

impl Default for Edition {
    fn default() -> Self {
        Self::of(&[])
    }
}

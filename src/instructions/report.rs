//! What was done to an instruction file.

use std::path::PathBuf;

use serde::Serialize;

use crate::record::MemoryId;

/// What an export did to one instruction file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Exported {
    /// The file.
    pub path: PathBuf,
    /// How many of our memories it now has.
    pub memories: usize,
    /// Those that were added.
    pub added: Vec<MemoryId>,
    /// Those that were removed, since they are no longer served.
    pub removed: Vec<MemoryId>,
    /// Those whose lines had been edited, and have the approved text again.
    pub restored: Vec<MemoryId>,
    /// The edited lines that went when a memory was restored or removed.
    pub dropped: Vec<String>,
    /// What a person should know, such as that git would commit a local file.
    pub warning: Option<String>,
    /// Why the file was left as it is.
    pub fault: Option<String>,
}

/// An instruction file that had a withdrawn memory's lines.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Unexported {
    /// The file.
    pub path: PathBuf,
    /// Its lines that had been edited, and went with it.
    pub dropped: Vec<String>,
    /// Why its lines may still be there.
    pub fault: Option<String>,
}

/// Where a text was put without review.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Written {
    /// The file.
    pub path: PathBuf,
    /// The line, from 1.
    pub line: usize,
}

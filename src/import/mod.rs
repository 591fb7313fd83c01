//! Reads other files as candidates. Capture them with [`Role::Import`](crate::Role::Import).
//!
//! A file is JSON or JSON Lines, in UTF-8 or UTF-16. Each item is a candidate of which only `text` is needed.
//!
//! ```
//! use governed_memory::{Actor, Config, Place, Registry, Role, import};
//!
//! # let folder = tempfile::tempdir()?;
//! let registry = Registry::open(Config::new(folder.path().join("memory.json")), Place::named("shop"))?;
//! let lines = "{\"text\": \"Deploys go out on Tuesdays\"}\n{\"text\": 7}\n";
//! let candidates = import::read(lines.as_bytes(), "notes.jsonl")?;
//! let outcomes = registry.capture_all(candidates, &Actor::new(Role::Import, "setup"))?;
//! assert!(outcomes[0].is_ok() && outcomes[1].is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod json;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::disk::{self, ReadError};
use crate::record::Candidate;

const MAX_FILE_MIB: u64 = 64;

/// A whole file cannot be imported. A bad item in a good file is refused later, by capture.
#[derive(Debug, thiserror::Error)]
#[error("`{file}` {cause}")]
#[non_exhaustive]
pub struct ImportError {
    /// The file's name.
    pub file: String,
    /// What is wrong with it.
    pub cause: String,
}

/// Reads a file of at most 64 MiB. Each candidate notes the file and its line.
pub fn read_file(path: &Path) -> Result<Vec<Candidate>, ImportError> {
    let name = std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).display().to_string();
    let bytes = match disk::read_regular(path, MAX_FILE_MIB) {
        // A pipe is fine when a person names it, as with `<(command)`.
        Err(ReadError::NotRegular) => {
            File::open(path).map_err(ReadError::Io).and_then(|pipe| disk::read_limited(pipe, MAX_FILE_MIB))
        }
        other => other,
    };
    candidates(bytes, &name).map_err(|cause| ImportError { file: path.display().to_string(), cause })
}

/// Reads a stream as [`read_file`] reads a file. `name` stands for the file in provenance and errors.
pub fn read(source: impl Read, name: &str) -> Result<Vec<Candidate>, ImportError> {
    candidates(disk::read_limited(source, MAX_FILE_MIB), name)
        .map_err(|cause| ImportError { file: name.to_owned(), cause })
}

fn candidates(bytes: Result<Vec<u8>, ReadError>, name: &str) -> Result<Vec<Candidate>, String> {
    let bytes = bytes.map_err(|error| error.to_string())?;
    let text = disk::decode(&bytes).map_err(|error| error.to_string())?;
    let items = json::items(&crate::record::text::unix_line_ends(&text))?;
    Ok(items.into_iter().map(|(line, candidate)| candidate.seen_in_file(name, u32::try_from(line).ok())).collect())
}

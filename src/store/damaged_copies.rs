//! The damaged files that a repair keeps beside the registry, and how an erasure reaches them.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use foldhash::HashSet;
use regex::Regex;

use super::to_line;
use crate::disk::{self, Lock, StoreError};
use crate::record::text::pattern;

static ID_OR_TEXT: LazyLock<Regex> = LazyLock::new(|| pattern(r#""(?:id|memory|text)"\s*:\s*("(?:[^"\\]|\\.)*")"#));

/// No object inside a record or an event has an `id` first. A tool that sorts keys puts these others there.
static START: LazyLock<Regex> = LazyLock::new(|| pattern(r#"\{\s*"(?:id|approvals|action|checkouts)"\s*:"#));

/// A folder of them, numbered from 1.
#[derive(Debug)]
pub(super) struct DamagedCopies(pub PathBuf);

impl DamagedCopies {
    pub(super) fn keep(&self, bytes: &[u8]) -> Result<PathBuf, StoreError> {
        let paths = (1..u32::MAX).map(|number| self.0.join(format!("{number}.json")));
        let path = paths.into_iter().find(|path| !path.exists()).unwrap_or_default();
        replace(&path, bytes)?;
        Ok(path)
    }

    /// Removes from each copy the records and events that have one of these ids or texts.
    pub(super) fn erase(&self, ids_and_texts: &[&str]) -> Result<(), StoreError> {
        let listing = match fs::read_dir(&self.0) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(()),
            listing => listing.map_err(StoreError::io("list", &self.0))?,
        };
        let quoted: HashSet<String> = ids_and_texts.iter().map(to_line).collect();
        for file in listing {
            let path = file.map_err(StoreError::io("list", &self.0))?.path();
            if !path.is_file() {
                continue;
            }
            let bytes = disk::read_if_present(&path)?.unwrap_or_default();
            let text = disk::decode_lossy(&bytes);
            let is_kept = |piece: &&str| !ID_OR_TEXT.captures_iter(piece).any(|found| quoted.contains(&found[1]));
            let kept: String = pieces(&text).filter(is_kept).collect();
            if kept.len() != text.len() {
                replace(&path, kept.as_bytes())?;
            }
        }
        Ok(())
    }
}

/// Cuts before each project, record and event, whole or not.
fn pieces(text: &str) -> impl Iterator<Item = &str> {
    let ends = START.find_iter(text).map(|start| start.start()).chain([text.len()]);
    ends.scan(0, |start, end| Some(&text[std::mem::replace(start, end)..end]))
}

fn replace(path: &Path, bytes: &[u8]) -> Result<(), StoreError> {
    let lock = Lock::acquire(path, Duration::from_secs(10))?;
    disk::replace(&lock, |file| file.write_all(bytes)).map(drop)
}

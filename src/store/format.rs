//! The layout of the registry's file, which docs/format.md describes.

use std::fs::{File, Metadata};
use std::io::{self, Read, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use super::{Project, State, to_line};
use crate::disk::{self, FileStamp, StoreError};

const FORMAT: &str = "governed-memory";
const VERSION: u32 = 2;
/// Covers the header, and so the id of the write.
const HEADER_BYTES: usize = 96;

/// Tells one version of the file from another. The header's write id catches each of our writes, however coarse
/// the file system's clock; the rest catches edits by hand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct FileVersion {
    header: Vec<u8>,
    pub file: FileStamp,
    /// What was worked out from a file holds only until the withdrawal log grows.
    log_bytes: u64,
}

impl FileVersion {
    pub(super) fn new(start: &[u8], metadata: &Metadata) -> Self {
        Self { header: start.iter().copied().take(HEADER_BYTES).collect(), file: FileStamp::of(metadata), log_bytes: 0 }
    }

    pub(super) fn read(file: &File) -> io::Result<Self> {
        let metadata = file.metadata()?;
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        let mut header = Vec::with_capacity(HEADER_BYTES);
        file.take(HEADER_BYTES as u64).read_to_end(&mut header)?;
        Ok(Self::new(&header, &metadata))
    }

    pub(super) fn with_log_at(self, path: &Path) -> Self {
        Self { log_bytes: path.metadata().map_or(0, |log| log.len()), ..self }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Document<'a> {
    format: String,
    version: u32,
    #[expect(dead_code, reason = "it is compared as part of the header's bytes")]
    write_id: String,
    projects: Vec<Project>,
    #[serde(borrow)]
    records: Vec<&'a RawValue>,
    #[serde(borrow)]
    history: Vec<&'a RawValue>,
}

/// Reads any valid JSON spelling of a registry, however it is laid out.
pub(super) fn read(path: &Path, bytes: &[u8], previous: &State) -> Result<State, StoreError> {
    let text = disk::decode(bytes).map_err(|error| damaged(path, format!("it {error}")))?;
    match serde_json::from_str::<Document<'_>>(&text) {
        Ok(document) if document.format == FORMAT && (1..=VERSION).contains(&document.version) => {
            let [records, history] = [document.records, document.history]
                .map(|lines| lines.into_iter().map(RawValue::get).collect::<Vec<_>>());
            Ok(State::from_lines(document.projects, &records, &history, previous))
        }
        other => Err(diagnose(path, &text, other.err())),
    }
}

fn diagnose(path: &Path, text: &str, shape_error: Option<serde_json::Error>) -> StoreError {
    let value: Value = match serde_json::from_str(text) {
        Ok(value) => value,
        Err(_) if text.trim().is_empty() => return damaged(path, "it is empty".into()),
        Err(_) if text.lines().any(|line| line.starts_with("<<<<<<<")) => {
            return damaged(path, "it has a merge conflict".into());
        }
        Err(error) if error.is_eof() => {
            return damaged(path, format!("it is cut short, at line {}", error.line()));
        }
        Err(error) => return damaged(path, format!("it is not valid JSON: {error}")),
    };
    if value["format"] != FORMAT {
        StoreError::Foreign { path: path.to_owned() }
    } else if (1..=VERSION).all(|known| value["version"] != known) {
        StoreError::UnknownVersion { path: path.to_owned(), found: value["version"].to_string(), known: VERSION }
    } else {
        damaged(path, shape_error.map(|error| error.to_string()).unwrap_or_default())
    }
}

fn damaged(path: &Path, cause: String) -> StoreError {
    StoreError::Damaged { path: path.to_owned(), cause }
}

/// Returns the start of the file: at least [`HEADER_BYTES`] of it. It names the oldest format that holds the state.
pub(super) fn header(write_id: &str, state: &State) -> String {
    header_of(state.entries().iter().map(|entry| entry.traits().format()).fold(1, u32::max), write_id)
}

fn header_of(version: u32, write_id: &str) -> String {
    format!("{{\"format\":\"{FORMAT}\",\"version\":{version},\"writeId\":\"{write_id}\",\n\"projects\":[")
}

/// Whether `line` is the first line of a [`header`].
pub(super) fn is_header(line: &[u8]) -> bool {
    let write_id = str::from_utf8(line).ok().and_then(|line| line.rsplit('"').nth(1));
    let write_id = write_id.filter(|id| id.bytes().all(|byte| byte.is_ascii_alphanumeric()));
    let is_ours = |id| (1..=VERSION).any(|version| header_of(version, id).as_bytes().starts_with(line));
    line.ends_with(b"\n") && write_id.is_some_and(is_ours)
}

pub(super) fn write(file: &mut dyn Write, header: &str, state: &State) -> io::Result<()> {
    file.write_all(header.as_bytes())?;
    write_lines(file, state.projects.iter().map(to_line))?;
    file.write_all(b"],\n\"records\":[")?;
    write_lines(file, state.entries().iter().map(|entry| entry.line()))?;
    file.write_all(b"],\n\"history\":[")?;
    write_lines(file, state.history.iter())?;
    file.write_all(b"]}\n")
}

fn write_lines(file: &mut dyn Write, lines: impl Iterator<Item = impl AsRef<str>>) -> io::Result<()> {
    let mut separator: &[u8] = b"\n";
    for line in lines {
        file.write_all(separator)?;
        file.write_all(line.as_ref().as_bytes())?;
        separator = b",\n";
    }
    file.write_all(b"\n")
}

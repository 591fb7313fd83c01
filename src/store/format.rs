//! The layout of the registry's file, which docs/format.md describes.

use std::io::{self, Write};
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::{Project, State, to_line};
use crate::disk::{self, StoreError};

const FORMAT: &str = "governed-memory";
const VERSION: u32 = 1;
/// Covers the header, and so the id of the write.
pub(super) const HEADER_BYTES: usize = 96;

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
        Ok(document) if document.format == FORMAT && document.version == VERSION => {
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
        Err(error) if error.is_eof() => {
            return damaged(path, format!("it is cut short, at line {}", error.line()));
        }
        Err(error) => return damaged(path, format!("it is not valid JSON: {error}")),
    };
    if value["format"] != FORMAT {
        StoreError::Foreign { path: path.to_owned() }
    } else if value["version"] != VERSION {
        StoreError::UnknownVersion { path: path.to_owned(), found: value["version"].to_string(), known: VERSION }
    } else {
        damaged(path, shape_error.map(|error| error.to_string()).unwrap_or_default())
    }
}

fn damaged(path: &Path, cause: String) -> StoreError {
    StoreError::Damaged { path: path.to_owned(), cause }
}

/// Returns the start of the file: at least [`HEADER_BYTES`] of it.
pub(super) fn header(write_id: &str) -> String {
    format!("{{\"format\":\"{FORMAT}\",\"version\":{VERSION},\"writeId\":\"{write_id}\",\n\"projects\":[")
}

pub(super) fn write(file: &mut dyn Write, header: &str, state: &State) -> io::Result<()> {
    file.write_all(header.as_bytes())?;
    write_lines(file, state.projects.iter().map(to_line))?;
    file.write_all(b"],\n\"records\":[")?;
    write_lines(file, state.entries().iter().map(|entry| entry.line()))?;
    file.write_all(b"],\n\"history\":[")?;
    write_lines(file, state.history().iter())?;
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

//! Reads other tools' files as candidates. Capture them with [`Role::Import`](crate::Role::Import).
//!
//! A file is Markdown, or one of the JSON, YAML and CSV forms in `docs/import.md`.
//!
//! ```
//! use governed_memory::{Actor, Config, Place, Registry, Role, import};
//!
//! # let folder = tempfile::tempdir()?;
//! let registry = Registry::open(Config::new(folder.path().join("memory.json")), Place::named("shop"))?;
//! let source = import::read("## Deploys\n- They go out on Tuesdays\n".as_bytes(), "AGENTS.md")?;
//! let outcomes = registry.capture_all(source.candidates, &Actor::new(Role::Import, "setup"))?;
//! let id = &outcomes[0].clone()?.id;
//! assert_eq!(registry.show(id)?.text, "Deploys: They go out on Tuesdays");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod codex;
mod cues;
mod diff;
mod discover;
mod drift;
mod exported;
mod heritage;
mod importer;
mod json;
mod markdown;
mod noise;
mod other_tools;
mod pairing;
mod section;
mod setting;
mod table;
mod yaml;

use std::io::Read;
use std::ops::RangeInclusive;
use std::path::Path;

pub(crate) use cues::{commands_of, trigger_of};
pub use diff::{Diff, Gone};
pub(crate) use drift::drift;
pub use drift::refresh;
pub use exported::{to_json, to_markdown};
pub use heritage::NewHeading;
pub use importer::{Importer, Line};
use serde::Serialize;

use self::setting::Setting;
use crate::disk::{self, ReadError};
use crate::instructions;
use crate::markdown::{MAX_LINES, MAX_TEXT_MIB, tidy};
use crate::record::{Candidate, text};

const MAX_FILE_MIB: u64 = 64;
/// No registry holds more, and this bounds the memory that a file of tiny items can take.
const MAX_ITEMS: usize = 200_000;

/// What one file holds.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Source {
    /// The file's name: from the project's root, if it is inside.
    pub file: String,
    /// Its memories, in order. A bad one is refused later, by capture.
    pub candidates: Vec<Candidate>,
    /// The rest of it. Every line that is not blank is in a candidate, is the heading of one, or is here.
    pub skipped: Vec<Skipped>,
    /// What a person should know of the file as a whole.
    pub warnings: Vec<String>,
    /// The files that it includes or lists, as it spells them.
    pub(crate) references: Vec<String>,
    /// Roughly what its candidates hold.
    bytes: usize,
}

/// Lines that gave no memory.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Skipped {
    /// The first of them, from 1.
    pub line: usize,
    /// The last.
    pub last_line: usize,
    /// What they are, in a few words. It never repeats them.
    pub reason: &'static str,
}

/// A whole file cannot be imported.
#[derive(Debug, thiserror::Error)]
#[error("`{file}` {cause}")]
#[non_exhaustive]
pub struct ImportError {
    /// The file's name.
    pub file: String,
    /// What is wrong with it.
    pub cause: String,
}

/// Reads a stream of at most 64 MiB as one file called `name`. What it includes is not followed.
pub fn read(stream: impl Read, name: &str) -> Result<Source, ImportError> {
    parse(disk::read_limited(stream, MAX_FILE_MIB), name, &Setting::default())
}

fn parse(bytes: Result<Vec<u8>, ReadError>, name: &str, setting: &Setting) -> Result<Source, ImportError> {
    let error = |cause: String| ImportError { file: name.to_owned(), cause };
    let bytes = bytes.map_err(|cause| error(cause.to_string()))?;
    let decoded =
        disk::decode(&bytes).map_err(|cause| error(format!("{cause}, as `iconv -f GBK -t UTF-8` does for GBK")))?;
    let text = text::unix_line_ends(&decoded);

    let mut source = Source { file: name.to_owned(), ..Source::default() };
    let ending = Path::new(name).extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_unnamed = !instructions::is_prose(name) || ending == "txt";
    match &*ending {
        "csv" | "tsv" => table::read(&text, &mut source),
        "yaml" | "yml" => yaml::read(&text, &mut source),
        "json" | "jsonl" | "ndjson" => json::read(&text, &mut source),
        _ if json::is_meant(&text) => json::read(&text, &mut source),
        _ if is_unnamed && yaml::is_meant(&text) => yaml::read(&text, &mut source),
        _ if is_unnamed && table::is_meant(&text) => table::read(&text, &mut source),
        _ if text.lines().count() > MAX_LINES => {
            Err(format!("has more than the limit of {MAX_LINES} lines of Markdown"))
        }
        _ => {
            if !exported::read_markdown(&text, &mut source) {
                markdown::read(&tidy(&text), setting, &mut source);
            }
            Ok(())
        }
    }
    .map_err(error)?;
    if source.is_overfull() {
        return Err(error(format!("gives over the limit of {MAX_TEXT_MIB} MiB of text, with what each item repeats")));
    }
    if source.candidates.len() > MAX_ITEMS {
        return Err(error(too_many_items()));
    }
    Ok(source)
}

fn too_many_items() -> String {
    format!("has more than the limit of {MAX_ITEMS} items")
}

impl Source {
    fn add(&mut self, line: usize, candidate: Candidate) {
        let labels = candidate
            .0
            .paths
            .iter()
            .chain(&candidate.0.tags)
            .chain(&candidate.0.triggers)
            .map(|label| size_of::<String>() + label.len());
        self.bytes = self.bytes.saturating_add(candidate.text().len() + labels.sum::<usize>());
        self.candidates.push(candidate.seen_in_file(&self.file, Some(line)));
    }

    /// A reader stops once this holds, and the file is refused.
    fn is_overfull(&self) -> bool {
        self.bytes > MAX_TEXT_MIB << 20
    }

    fn skip(&mut self, lines: RangeInclusive<usize>, reason: &'static str) {
        self.skipped.push(Skipped { line: *lines.start(), last_line: *lines.end(), reason });
    }
}

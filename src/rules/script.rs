//! A script's file, and where its fixtures are.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;

use super::RulesError;
use super::header::{Header, MARKER};
use crate::disk;
use crate::record::Digest;
use crate::record::text::pattern;
use crate::workspace::{MAX_FILE_MIB, Workspace};

pub(super) const FIXTURES: &str = "__fixtures__";
/// Well within a Windows command line.
const MAX_ARGUMENT_BYTES: usize = 24 * 1024;
const BUILT_IN: [&str; 9] = ["fs", "fs/promises", "path", "child_process", "os", "url", "util", "crypto", "process"];

static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"(?m)(?:^\s*import\s*|^\s*(?:import|export|\})[^'"\n]*\bfrom\s*|\bimport\s*\(\s*)['"]([^'"\n]+)['"]"#)
});

/// A script with a valid header, as it was when it was read.
#[derive(Debug)]
pub(crate) struct Script {
    /// Canonical.
    pub path: PathBuf,
    pub hash: Digest,
    pub header: Header,
    pub(super) code: String,
}

impl Script {
    pub(crate) fn read(path: &Path) -> Result<Self, Vec<String>> {
        let unreadable = |error: disk::ReadError| vec![format!("it {error}")];
        let path = dunce::canonicalize(path).map_err(|error| unreadable(error.into()))?;
        if !is_module(&path) {
            return Err(vec!["it is not an `.mjs` file".into()]);
        }
        let bytes = disk::read_regular(&path, MAX_FILE_MIB).map_err(unreadable)?;
        let code = disk::decode_utf8(&bytes).map_err(|_| vec!["it is not UTF-8, which Node needs".to_owned()])?;
        let code = code.into_owned();
        Ok(Self { header: Header::parse(&code)?, hash: Digest::of(&bytes), path, code })
    }

    /// Yields what it imports, other than Node's own modules.
    pub(super) fn outside_imports(&self) -> impl Iterator<Item = &str> {
        let names = IMPORT.captures_iter(&self.code).filter_map(|import| Some(import.get(1)?.as_str()));
        names.filter(|name| !name.starts_with("node:") && !BUILT_IN.contains(name))
    }

    /// Whether it works the same when Node is handed its text instead of its path.
    pub(super) fn is_self_contained(&self) -> bool {
        let knows_its_place = ["import.meta", "process.argv", "\0"].iter().any(|sign| self.code.contains(sign));
        self.code.len() <= MAX_ARGUMENT_BYTES && !knows_its_place && self.outside_imports().next().is_none()
    }

    pub(super) fn is_unchanged(&self) -> bool {
        disk::read_regular(&self.path, MAX_FILE_MIB).is_ok_and(|bytes| Digest::of(bytes) == self.hash)
    }
}

fn is_module(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "mjs")
}

pub(super) fn fixtures_of(script: &Path) -> PathBuf {
    script.with_extension("").join(FIXTURES)
}

/// Returns the file itself, or the scripts anywhere in a folder: the modules with a header or with fixtures.
pub(super) fn scripts_at(path: &Path) -> Result<Vec<PathBuf>, RulesError> {
    let no_script = |fault: String| RulesError::NoScript { path: path.to_owned(), fault };
    let place = dunce::canonicalize(path).map_err(|error| no_script(disk::ReadError::Io(error).to_string()))?;
    if !place.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let folder = Workspace::new(place);
    let is_script = |file: &&str| {
        let has_header = || {
            folder
                .read_text(file)
                .is_ok_and(|code| Header::parse(&code).is_ok() || code.starts_with(&format!("// {MARKER}")))
        };
        is_module(Path::new(file))
            && !file.split('/').any(|part| part == FIXTURES)
            && (fixtures_of(&path.join(file)).is_dir() || has_header())
    };
    let scripts: Vec<PathBuf> = folder.listing().paths.files().filter(is_script).map(|file| path.join(file)).collect();
    if scripts.is_empty() { Err(no_script("has no rule scripts".into())) } else { Ok(scripts) }
}

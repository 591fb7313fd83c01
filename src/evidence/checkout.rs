//! Reads the files that citations name, without leaving the project's root.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::citation::{Content, Locator};
use super::{Check, Outcome};
use crate::disk::{self, ReadError};
use crate::record::{Evidence, Kind, Record};

const MAX_FILE_MIB: u64 = 8;
/// Bounds the memory of an operation that checks every record.
const MAX_FILES_KEPT: usize = 32;

type Read = Result<Rc<Content>, Check>;

/// A checkout as one operation sees it. Files are remembered for that long and no longer.
#[derive(Debug)]
pub(crate) struct Checkout {
    root: Option<PathBuf>,
    files: RefCell<HashMap<String, Read>>,
}

impl Checkout {
    /// `root` is canonical. Without one, every file check is broken.
    pub(crate) fn new(root: Option<PathBuf>) -> Self {
        Self { root, files: RefCell::default() }
    }

    pub(crate) fn root(&self) -> Option<&Path> {
        self.root.as_deref()
    }

    /// Returns the quote that pins a new citation, or why there is none.
    pub(crate) fn pin(&self, path: &str, locator: &str) -> Result<Option<String>, String> {
        let content = self.content(path).map_err(|check| check.detail)?;
        Locator::parse(locator).pin(&content).map_err(|fault| format!("`{path}` {fault}"))
    }

    pub(crate) fn check(&self, evidence: &Evidence) -> Check {
        let path = match (evidence.path(), evidence.verified) {
            (Some(path), true) => path,
            (Some(_), false) => return Check::new(Outcome::Uncheckable, "it was not verified at capture"),
            (None, true) => {
                return Check::new(Outcome::Uncheckable, "it rests on the word of whoever captured it");
            }
            (None, false) => return Check::new(Outcome::Uncheckable, "nobody has verified it"),
        };
        let content = match self.content(path) {
            Ok(content) => content,
            Err(check) => return check,
        };
        match evidence.quote.as_ref().map(|quote| Locator::parse(&evidence.locator).find(quote, &content)) {
            None => Check::new(Outcome::Passed, format!("`{path}` exists")),
            Some(Some(line)) => Check::new(Outcome::Passed, format!("now on line {line}")),
            Some(None) => Check::new(Outcome::Violated, format!("`{path}` no longer holds the cited text")),
        }
    }

    /// Returns the first violated citation that makes the record stale. A rule never is: the code is wrong.
    pub(crate) fn staleness(&self, record: &Record) -> Option<Check> {
        let cited = record.evidence.iter().filter(|evidence| record.kind != Kind::Rule && evidence.path().is_some());
        cited.map(|evidence| self.check(evidence)).find(|check| check.outcome == Outcome::Violated)
    }

    fn content(&self, path: &str) -> Read {
        let mut files = self.files.borrow_mut();
        if files.len() >= MAX_FILES_KEPT && !files.contains_key(path) {
            files.clear();
        }
        files.entry(path.to_owned()).or_insert_with(|| self.read(path)).clone()
    }

    fn read(&self, path: &str) -> Read {
        let finding = |outcome, what: &dyn std::fmt::Display| Check::new(outcome, format!("`{path}` {what}"));
        let root = self.root().ok_or_else(|| finding(Outcome::Broken, &"cannot be read: the project has no folder"))?;
        let resolved = dunce::canonicalize(root.join(path)).map_err(|error| match error.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => finding(Outcome::Violated, &"does not exist"),
            _ => finding(Outcome::Broken, &ReadError::Io(error)),
        })?;
        if !resolved.starts_with(root) {
            return Err(finding(Outcome::Broken, &"leads outside the project"));
        }
        match disk::read_regular(&resolved, MAX_FILE_MIB) {
            Ok(bytes) => Ok(Rc::new(Content::new(&disk::decode_lossy(&bytes)))),
            Err(ReadError::NotRegular) if resolved.is_dir() => Err(finding(Outcome::Violated, &"is a folder")),
            Err(error) => Err(finding(Outcome::Broken, &error)),
        }
    }
}

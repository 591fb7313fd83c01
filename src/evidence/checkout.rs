//! Checks a memory's evidence in one checkout.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::citation::{Content, Locator};
use super::{Basis, Check, Found, KnownFiles, probe};
use crate::record::{Evidence, Kind, Origin, Outcome, Probe, Record, quoted};
use crate::workspace::{Miss, Workspace};

/// Bounds the memory of an operation that checks every record.
const MAX_FILES_KEPT: usize = 32;

type Read = Result<Arc<Content>, Found>;

/// A checkout as one operation sees it. Each file is looked at once in that time.
#[derive(Debug)]
pub(crate) struct Checkout {
    workspace: Option<Workspace>,
    contents: RefCell<HashMap<String, Read>>,
    pub(super) known: KnownFiles,
}

impl Checkout {
    /// `root` is canonical. Without one, every file check is broken.
    pub(crate) fn new(root: Option<PathBuf>, known: &KnownFiles) -> Self {
        Self { workspace: root.map(Workspace::new), contents: RefCell::default(), known: known.clone() }
    }

    pub(crate) fn at(&self, root: Option<PathBuf>) -> Self {
        Self::new(root, &self.known)
    }

    pub(crate) fn workspace(&self) -> Option<&Workspace> {
        self.workspace.as_ref()
    }

    pub(crate) fn root(&self) -> Option<&Path> {
        self.workspace().map(Workspace::root)
    }

    /// Returns the quote that pins a new citation, or why there is none.
    pub(crate) fn pin(&self, path: &str, locator: &str) -> Result<Option<String>, String> {
        let kept = self.workspace().and_then(|files| files.kept(path));
        let content = self.content(kept.as_deref().unwrap_or(path)).map_err(|found| found.detail)?;
        Locator::parse(locator).pin(&content).map_err(|fault| format!("`{path}` {fault}"))
    }

    pub(crate) fn check(&self, record: &Record, evidence: &Evidence) -> Check {
        let Found { outcome, detail, line } = self.look_for(record, evidence);
        let file = evidence.file_checked().map(str::to_owned);
        Check {
            outcome,
            basis: Basis::of(evidence),
            expected: expectation(evidence),
            detail,
            file,
            line,
            instead: None,
            moved_to: None,
        }
    }

    /// Says what makes a record stale, if anything does. Only its own file can outdate a rule: else the code is wrong.
    pub(crate) fn staleness(&self, record: &Record) -> Option<String> {
        let counts = |cited: &&Evidence| match Basis::of(cited) {
            Basis::Origin => true,
            basis => record.kind != Kind::Rule && basis != Basis::Source,
        };
        let mut found = record.evidence.iter().filter(counts).map(|cited| self.look_for(record, cited));
        found.find(|found| found.outcome == Outcome::Violated).map(|found| found.detail)
    }

    fn look_for(&self, record: &Record, evidence: &Evidence) -> Found {
        match Origin::of(evidence) {
            Some(origin) => self.follow(origin.file, origin.wording, record.provenance.file.as_deref()),
            None => self.look(evidence),
        }
    }

    /// Returns what now stands on the line that a citation named.
    pub(crate) fn at_cited_line(&self, evidence: &Evidence) -> Option<String> {
        let Locator::Lines(first, _) = Locator::parse(&evidence.locator) else { return None };
        let content = self.content(evidence.path()?).ok()?;
        let line = content.text().lines().nth(first.checked_sub(1)?)?.trim();
        (!line.is_empty()).then(|| format!("line {first} is {}", quoted(line)))
    }

    pub(super) fn holds(&self, evidence: &Evidence) -> bool {
        self.look(evidence).outcome == Outcome::Passed
    }

    /// A cut-over makes nothing stale: a file that it has moved aside is checked where it is kept.
    fn look(&self, evidence: &Evidence) -> Found {
        let found = self.look_in_place(evidence);
        let needed = match evidence.probe() {
            Some((Probe::Glob, _)) => Some(&*evidence.locator).filter(|witness| !witness.is_empty()),
            _ => evidence.file_checked(),
        };
        if let Some((path, files)) = needed.zip(self.workspace()).filter(|_| found.outcome == Outcome::Violated)
            && let Some(cause) = files
                .why_left_out(path, !matches!(evidence.probe(), Some((Probe::Exists | Probe::Path | Probe::Glob, _))))
        {
            return Found::about(Outcome::Broken, path, cause);
        }
        let Some(files) = self.workspace().filter(|_| found.outcome != Outcome::Passed) else {
            return found;
        };
        let kept = match evidence.probe() {
            Some((Probe::Glob, _)) => {
                files.kept(&evidence.locator).map(|witness| Evidence { locator: witness, ..evidence.clone() })
            }
            _ => evidence.file_checked().and_then(|path| files.kept(path)).map(|place| evidence.moved_to(&place)),
        };
        kept.map_or(found, |kept| self.look_in_place(&kept))
    }

    fn look_in_place(&self, evidence: &Evidence) -> Found {
        let uncheckable = |why| Found::new(Outcome::Uncheckable, why);
        match (evidence.probe(), evidence.path(), evidence.verified) {
            (Some((probe, path)), ..) => self.run(probe, path, evidence).unwrap_or_else(|found| found),
            (_, Some(path), true) => self.find_citation(path, evidence).unwrap_or_else(|found| found),
            (_, Some(_), false) => uncheckable("it was not verified at capture"),
            _ if evidence.is_check() => Found::new(Outcome::Broken, "this version does not know such a check"),
            (_, None, true) => uncheckable("it rests on the word of whoever captured it"),
            (_, None, false) => uncheckable("nobody has verified it"),
        }
    }

    fn find_citation(&self, path: &str, evidence: &Evidence) -> Result<Found, Found> {
        let content = self.content(path)?;
        Ok(match evidence.quote.as_ref().map(|quote| Locator::parse(&evidence.locator).find(quote, &content)) {
            None => Found::about(Outcome::Passed, path, "exists"),
            Some(Some((line, _))) => Found::new(Outcome::Passed, format!("on line {line}")).at(line),
            Some(None) => Found::about(Outcome::Violated, path, "no longer holds the cited text"),
        })
    }

    pub(super) fn workspace_for(&self, path: &str) -> Result<&Workspace, Found> {
        self.workspace().ok_or_else(|| Found::about(Outcome::Broken, path, "cannot be read: the project has no folder"))
    }

    pub(super) fn content(&self, path: &str) -> Read {
        let mut files = self.contents.borrow_mut();
        if files.len() >= MAX_FILES_KEPT && !files.contains_key(path) {
            files.clear();
        }
        let read = || self.known.content(self.workspace_for(path)?, path).map_err(|miss| missed(path, &miss));
        files.entry(path.to_owned()).or_insert_with(read).clone()
    }
}

/// What is gone counts against a memory. What we cannot or may not read says nothing.
pub(super) fn missed(path: &str, miss: &Miss) -> Found {
    Found::about(
        if matches!(miss, Miss::Gone | Miss::Folder) { Outcome::Violated } else { Outcome::Broken },
        path,
        miss,
    )
}

fn expectation(evidence: &Evidence) -> String {
    match (evidence.probe(), evidence.path(), &evidence.quote) {
        (Some((probe, path)), ..) => probe::expectation(probe, path, &evidence.locator),
        (_, Some(path), Some(quote)) => probe::expectation(Probe::Contains, path, quote),
        (_, Some(path), None) => probe::expectation(Probe::Exists, path, ""),
        (_, None, _) => "nothing that a machine can check".into(),
    }
}

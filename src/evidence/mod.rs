//! Finds what can be checked about a memory, and checks it against a checkout: in process, and read-only.

mod checkout;
mod citation;
mod known_files;
mod origin;
mod probe;
mod relocate;
mod rule_line;
mod sentence;
mod statement;
mod tasks;
mod uri;
mod watch;

pub(crate) use checkout::Checkout;
pub(crate) use known_files::KnownFiles;
pub(crate) use origin::NO_LONGER_SAID;
pub(crate) use rule_line::rule_line;
pub(crate) use sentence::is_prohibition;
use serde::Serialize;
pub(crate) use tasks::{Task, called_by, defining_files};
pub(crate) use uri::{Source, classify};

use crate::record::{Evidence, Level, Outcome, Probe, words};
use crate::workspace::PathSet;

words! {
    /// What a check rests on, and so what it shows when it passes.
    #[non_exhaustive]
    Basis {
        /// A cited file: what was quoted is still there.
        Citation = "citation",
        /// Any other source. Nothing is checked.
        Source = "source",
        /// The memory's own sentence, such as "the file X exists": the sentence is true.
        Statement = "statement",
        /// Something that the text names: it exists, whether or not the sentence is true.
        Watch = "watch",
        /// A rule script: it is the one that was captured. In a verification, it also ran and found nothing.
        RuleScript = "rule-script",
        /// The line that a rule was taken from: it has not been edited.
        RuleLine = "rule-line",
        /// The file that it was imported from: that has not come to say something else.
        Origin = "origin",
    }
}

impl Basis {
    pub(crate) fn of(evidence: &Evidence) -> Self {
        match evidence.probe().map(|(probe, _)| probe) {
            None if evidence.path().is_some() => Self::Citation,
            None => Self::Source,
            Some(Probe::RuleScript) => Self::RuleScript,
            Some(Probe::RuleLine) => Self::RuleLine,
            Some(Probe::Origin) => Self::Origin,
            Some(Probe::Exists | Probe::Absent | Probe::Uncommitted | Probe::Contains | Probe::Lacks) => {
                Self::Statement
            }
            Some(Probe::Path | Probe::Glob | Probe::Symbol | Probe::PackageScript | Probe::MakeTarget) => Self::Watch,
        }
    }
}

/// The result of checking one piece of evidence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Check {
    /// What it showed.
    pub outcome: Outcome,
    /// What it rests on.
    pub basis: Basis,
    /// What it looks for, in a few words.
    pub expected: String,
    /// What it found, in a few words. That never repeats a quote.
    pub detail: String,
    /// The file or folder that it is about, from the project's root.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The line at which it found something.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// What stands where a violated citation was. Only a verification looks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instead: Option<String>,
    /// Where that file is now, if it has moved. Only a verification looks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moved_to: Option<String>,
}

impl Check {
    /// Fails a "never commit" that passed because the file is ignored, if git tracks the file all the same.
    pub(crate) fn hold_against_git<'a>(&mut self, evidence: &Evidence, known: impl FnOnce() -> Option<&'a PathSet>) {
        let Some((Probe::Uncommitted, path)) = evidence.probe().filter(|_| self.outcome == Outcome::Passed) else {
            return;
        };
        if let Some(tracked) = known().and_then(|known| known.matching(&probe::forbidden_glob(path)).next()) {
            (self.outcome, self.detail) = (Outcome::Violated, format!("git tracks `{tracked}`"));
            self.file = Some(tracked.to_owned());
        }
    }

    /// Whether the evidence that it checked is enough to promote on.
    pub(crate) fn supports(&self, evidence: &Evidence) -> bool {
        evidence.verified
            && evidence.level != Level::C
            && matches!(self.outcome, Outcome::Passed | Outcome::Uncheckable)
    }

    /// Whether an approver may accept it as A evidence. A watch does not show that a sentence is true.
    pub(crate) fn can_be_raised(&self) -> bool {
        self.outcome == Outcome::Passed && matches!(self.basis, Basis::Citation | Basis::Statement)
    }
}

/// What a look at the files showed.
#[derive(Clone, Debug)]
struct Found {
    outcome: Outcome,
    detail: String,
    line: Option<usize>,
}

impl Found {
    fn new(outcome: Outcome, detail: impl Into<String>) -> Self {
        Self { outcome, detail: detail.into(), line: None }
    }

    /// `what` follows the path.
    fn about(outcome: Outcome, path: &str, what: impl std::fmt::Display) -> Self {
        Self::new(outcome, format!("`{path}` {what}"))
    }

    fn at(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }
}

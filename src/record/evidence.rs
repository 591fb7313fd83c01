//! What a memory offers in its support.

use serde::{Deserialize, Serialize};

use super::{Level, words};

const CHECK_SCHEME: &str = "check:";

words! {
    /// What checking a piece of evidence showed. There will be no further outcome.
    Outcome {
        /// The check ran, and holds.
        Passed = "passed",
        /// The check ran, and the files disagree with the memory.
        Violated = "violated",
        /// The check could not run. That is no evidence either way, so it withholds nothing.
        Broken = "broken",
        /// There is nothing that a machine can check.
        Uncheckable = "uncheckable",
    }
}

words! {
    /// A check that the library attaches. It is stored as `check:PROBE:PATH`, with its operand as the locator.
    Probe {
        Exists = "exists",
        Absent = "absent",
        Uncommitted = "uncommitted",
        Contains = "contains",
        Lacks = "lacks",
        Path = "path",
        Glob = "glob",
        Symbol = "symbol",
        PackageScript = "package-script",
        MakeTarget = "make-target",
        RuleScript = "rule-script",
        RuleLine = "rule-line",
        Origin = "origin",
    }
}

/// A source for a memory.
///
/// For a file in the project the library decides `verified` and `quote`, whatever the caller claims.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Evidence {
    /// Where it is: `file:PATH` from the project's root, or any other URI. Only the library writes `check:` URIs.
    pub uri: String,
    /// Where in it. For a file: a line (`12`), lines (`12-14`), text to find, or nothing for the file as such.
    pub locator: String,
    /// Its grade. What a model or an import brings is stored as C.
    pub level: Level,
    /// For a file, whether the library found what is cited. For any other URI, the word of whoever captured it.
    pub verified: bool,
    /// The cited lines or text, as they were at capture.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub quote: Option<String>,
}

impl Evidence {
    /// Cites a file of the project as A evidence. It is checked at capture, at promotion and at each recall.
    pub fn file(path: &str, locator: &str) -> Self {
        Self::new(&format!("file:{path}"), locator, Level::A)
    }

    /// Names a source that the caller has checked and vouches for, as B evidence.
    pub fn vouched(uri: &str, locator: &str) -> Self {
        Self { verified: true, ..Self::new(uri, locator, Level::B) }
    }

    /// Names a source that nobody has verified yet.
    pub fn new(uri: &str, locator: &str, level: Level) -> Self {
        Self { uri: uri.trim().to_owned(), locator: locator.trim().to_owned(), level, verified: false, quote: None }
    }

    /// Reads `FILE[:LINE[-LINE]]`, also as editors and code hosts spell it: `FILE#L2-L4`, `FILE:2:5`.
    #[doc(hidden)]
    pub fn split_citation(cited: &str) -> [&str; 2] {
        let form = super::text::pattern(r"^(.+?)[:：#](L?[0-9]+(?:-L?[0-9]+)?)(?::[0-9]+)?$");
        form.captures(cited).map_or([cited, ""], |place| place.extract().1)
    }

    /// Returns the cited file, or nothing if this is another kind of source.
    pub fn path(&self) -> Option<&str> {
        self.uri.strip_prefix("file:")
    }

    /// The operand is kept to the letter, since its spaces may be what is looked for.
    pub(crate) fn check(probe: Probe, path: &str, operand: &str) -> Self {
        let uri = format!("{CHECK_SCHEME}{probe}:{path}");
        Self { uri, locator: operand.to_owned(), level: Level::C, verified: false, quote: None }
    }

    pub(crate) fn is_check(&self) -> bool {
        self.uri.starts_with(CHECK_SCHEME)
    }

    pub(crate) fn probe(&self) -> Option<(Probe, &str)> {
        let (probe, path) = self.uri.strip_prefix(CHECK_SCHEME)?.split_once(':')?;
        Some((probe.parse().ok()?, path))
    }

    /// Returns the one file or folder that checking it looks at.
    pub(crate) fn file_checked(&self) -> Option<&str> {
        match self.probe() {
            Some((probe, path)) => (probe != Probe::Glob && !path.contains('*')).then_some(path),
            None => self.path().filter(|_| self.verified),
        }
    }

    pub(crate) fn moved_to(&self, path: &str) -> Self {
        let scheme = self.probe().map_or("file:".into(), |(probe, _)| format!("{CHECK_SCHEME}{probe}:"));
        Self { uri: scheme + path, ..self.clone() }
    }

    pub(crate) fn has_same_source(&self, other: &Self) -> bool {
        self.uri == other.uri && self.locator == other.locator
    }

    /// Whether `other` adds nothing to this: no other source or quote, no better grade, no verification.
    pub(crate) fn covers(&self, other: &Self) -> bool {
        let is_as_verified = !other.verified || (self.verified && self.quote == other.quote);
        self.has_same_source(other) && self.level >= other.level && is_as_verified
    }
}

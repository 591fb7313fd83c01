//! What a memory offers in its support.

use serde::{Deserialize, Serialize};

use super::Level;

/// A source for a memory.
///
/// For a file in the project the library decides `verified` and `quote`, whatever the caller claims.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Evidence {
    /// Where it is: `file:PATH` from the project's root, or any other URI.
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

    /// Returns the cited file, or nothing if this is another kind of source.
    pub fn path(&self) -> Option<&str> {
        self.uri.strip_prefix("file:")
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

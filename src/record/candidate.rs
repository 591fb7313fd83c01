//! A memory before it is captured.

use super::{Draft, Evidence, Kind, Privacy, Scope, Timestamp, text};

/// A memory on its way in. Only the text is needed; capture derives the rest.
///
/// Building one never fails. Capture checks it, and reports every bad field at once.
///
/// ```
/// use governed_memory::{Candidate, Evidence, Kind};
///
/// let candidate = Candidate::new("Install packages with pnpm, never npm")
///     .kind(Kind::Rule)
///     .key("build.package-manager")
///     .evidence(Evidence::file("package.json", "packageManager"));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Candidate(pub(crate) Draft);

impl Candidate {
    /// Starts a candidate. The text loses surrounding space, and its line ends become LF.
    pub fn new(text: &str) -> Self {
        Self(Draft { text: text::unix_line_ends(text.trim()).into_owned(), ..Draft::default() })
    }

    /// Gives it an id of the caller's choosing, in place of a random one.
    pub fn id(mut self, id: &str) -> Self {
        self.0.id = Some(id.trim().to_owned());
        self
    }

    /// Sets where it applies. The default is the project.
    pub fn scope(mut self, scope: Scope) -> Self {
        self.0.scope = scope;
        self
    }

    /// Sets how widely it may be shown. The default is internal.
    pub fn privacy(mut self, privacy: Privacy) -> Self {
        (self.0.privacy, self.0.has_own_privacy) = (privacy, true);
        self
    }

    /// Says what it is about. Promoted memories with one key and different texts conflict.
    pub fn key(mut self, key: &str) -> Self {
        self.0.canonical_key = Some(key.trim().to_owned());
        self
    }

    /// Adds a tag.
    pub fn tag(mut self, tag: &str) -> Self {
        self.0.tags.push(tag.trim().to_owned());
        self
    }

    /// Sets what sort of statement it is. The default is a rule for "never" and "must not", and otherwise a fact.
    pub fn kind(mut self, kind: Kind) -> Self {
        self.0.kind = Some(kind);
        self
    }

    /// Puts it in the block that hosts send at the start of a session.
    pub fn pinned(mut self) -> Self {
        self.0.pinned = true;
        self
    }

    /// Makes it relevant when the prompt names, or the agent touches, a file that matches `glob`.
    pub fn path(mut self, glob: &str) -> Self {
        self.0.paths.push(glob.trim().to_owned());
        self
    }

    /// Adds a phrase that says when it applies, such as "bump a dependency". It is matched, and never served.
    pub fn trigger(mut self, phrase: &str) -> Self {
        self.0.triggers.push(phrase.trim().to_owned());
        self
    }

    /// Has it sent before a command runs that starts with these words, such as `git commit`.
    pub fn command(mut self, words: &str) -> Self {
        self.0.commands.push(words.trim().to_owned());
        self
    }

    /// Adds a piece of evidence.
    pub fn evidence(mut self, evidence: Evidence) -> Self {
        self.0.evidence.push(evidence);
        self
    }

    /// Attaches no checks for what its text states or names. Its citations are still checked.
    pub fn without_checks(mut self) -> Self {
        self.0.checks = Some(Vec::new());
        self
    }

    /// Says on a person's word that what looks like a secret in the text is none. It is stored with the tag
    /// `not-a-secret`. This counts only in a capture by a person or an import.
    pub fn not_a_secret(mut self) -> Self {
        self.0.is_cleared = true;
        self
    }

    /// Sets how sure its author is, from 0 to 1. The default is 0.5.
    pub fn confidence(mut self, confidence: f64) -> Self {
        self.0.confidence = Some(confidence);
        self
    }

    /// Sets the most that its text may cost, in o200k tokens.
    pub fn max_tokens(mut self, tokens: u32) -> Self {
        self.0.max_tokens = Some(tokens);
        self
    }

    /// Sets when it was made. The default is the time of capture.
    pub fn created_at(mut self, time: Timestamp) -> Self {
        self.0.created_at = Some(time);
        self
    }

    /// Sets when it falls due for review. The default is 180 to 210 days after capture.
    pub fn review_by(mut self, time: Timestamp) -> Self {
        self.0.review_by = Some(time);
        self
    }

    /// Sets when it expires. The default is never.
    pub fn expires_at(mut self, time: Timestamp) -> Self {
        self.0.expires_at = Some(time);
        self
    }

    /// Notes the session and step that it came from.
    pub fn seen_in_session(mut self, session: &str, step: Option<u32>) -> Self {
        (self.0.session, self.0.step) = (Some(text::remark(session)), step);
        self
    }

    /// Notes the file and line that it was read from. That file cannot then be its evidence.
    pub fn seen_in_file(mut self, file: &str, line: Option<usize>) -> Self {
        (self.0.file, self.0.line) = (Some(file.to_owned()), line);
        self
    }

    pub(crate) fn in_section(mut self, section: &str) -> Self {
        self.0.section = Some(text::remark(section));
        self
    }

    /// Returns its text, which nothing has checked yet.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// Returns the line that it was read from.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// Returns the fields of its JSON that mean nothing in a candidate, such as `status`.
    pub fn ignored_fields(&self) -> &[String] {
        &self.0.ignored
    }
}

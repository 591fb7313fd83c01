//! Changes to parts of a text. What no edit covers stays byte for byte.

use std::ops::Range;

use crate::report::{Findings, Rule};

#[derive(Debug, Default)]
pub(crate) struct Edits {
    changes: Vec<(Range<usize>, String)>,
    pub findings: Findings,
}

impl Edits {
    pub(crate) fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    pub(crate) fn replace(&mut self, span: Range<usize>, text: impl Into<String>) {
        self.changes.push((span, text.into()));
    }

    /// Insertions at one place stay in the order in which they were made.
    pub(crate) fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    pub(crate) fn fix(&mut self, span: Range<usize>, text: impl Into<String>, rule: Rule, note: impl Into<String>) {
        self.replace(span, text);
        self.findings.fixed(rule, note);
    }

    pub(crate) fn absorb(&mut self, other: Self) {
        self.changes.extend(other.changes);
        self.findings.absorb(other.findings);
    }

    pub(crate) fn apply(mut self, text: &str) -> (String, Findings) {
        self.changes.sort_by_key(|(span, _)| (span.start, !span.is_empty()));
        let (mut edited, mut copied) = (String::with_capacity(text.len()), 0);
        for (span, replacement) in self.changes {
            if let Some(kept) = text.get(copied..span.start) {
                edited.extend([kept, &replacement]);
                copied = span.end;
            }
        }
        (edited + text.get(copied..).unwrap_or_default(), self.findings)
    }
}

//! How bad input is reported.

use std::fmt;

use serde::Serialize;

use super::{printable, secrets};

/// A word, id, digest or time that could not be understood.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseError(String);

impl ParseError {
    pub(crate) fn new(input: &str, expected: &str) -> Self {
        Self(format!("{} is not {expected}", quoted(input)))
    }

    /// For input that may hold a password.
    pub(crate) fn without_input(message: &str) -> Self {
        Self(message.to_owned())
    }
}

/// One bad field of a candidate, or one bad key of a config file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// The field's name as JSON spells it, such as `evidence[0].level`.
    pub field: String,
    /// What is wrong with it. It never repeats a secret.
    pub message: String,
}

impl Problem {
    pub(crate) fn new(field: impl Into<String>, message: impl fmt::Display) -> Self {
        Self { field: field.into(), message: message.to_string() }
    }

    pub(crate) fn join(problems: &[Self]) -> String {
        problems.iter().map(Self::to_string).collect::<Vec<_>>().join("; ")
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "`{}`: {}", self.field, self.message)
    }
}

/// Puts input in backticks for a message: short, on one line, and without secrets.
pub(crate) fn quoted(input: &str) -> String {
    const SHOWN_BYTES: usize = 80;
    let safe = secrets::redact(super::text::head(input, 1024));
    let shown = super::text::head(&safe, SHOWN_BYTES);
    let ellipsis = if shown.len() < safe.len() { "…" } else { "" };
    format!("`{}{ellipsis}`", printable(shown).replace('\n', "\\n"))
}

//! What a command has to say, in both of its forms.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use governed_memory::dispatch::{Exit, Failure};
use serde::Serialize;
use serde_json::{Value, json};

use crate::output::page::{BAD, FAINT, PENDING, Page, plain, span};
use crate::output::sarif::Sarif;

/// Further refusals of one kind are named by id only.
const REFUSALS_SPELLED_OUT: usize = 3;

/// The result goes to standard output, as text or as JSON. Warnings and errors go to standard error either way.
#[derive(Default)]
pub struct Report {
    pub json: Value,
    pub page: Page,
    asides: Page,
    exit: Exit,
    /// What to print whatever the flags, in place of the text and the JSON.
    document: Option<String>,
    /// How it went, if the command has printed its result itself.
    printed: Option<io::Result<()>>,
}

impl Report {
    pub fn new(json: Value) -> Self {
        Self { json, ..Self::default() }
    }

    pub fn document(text: String) -> Self {
        Self { document: Some(text), ..Self::default() }
    }

    pub fn printed(outcome: io::Result<()>) -> Self {
        Self { printed: Some(outcome), ..Self::default() }
    }

    /// Prints a result that may be too large to copy.
    pub fn print_json(value: &impl Serialize) -> Self {
        let mut out = io::BufWriter::new(io::stdout().lock());
        let written = serde_json::to_writer(&mut out, value).map_err(io::Error::from);
        Self::printed(written.and_then(|()| writeln!(out)).and_then(|()| out.flush()))
    }

    pub fn warn(&mut self, message: impl Display) {
        self.asides.spans([span(PENDING.bold(), "warning:"), plain(message)]);
    }

    pub fn hint(&mut self, hint: impl Display) {
        self.asides.spans([span(FAINT, "hint:"), plain(hint)]);
    }

    pub fn note(&mut self, note: impl Display) {
        self.asides.spans([span(FAINT, note)]);
    }

    /// The command did its work, and what it found should fail a pipeline.
    pub fn found_something(&mut self) {
        self.exit = self.exit.max(Exit::Refused);
    }

    pub fn with_sarif(self, sarif: Sarif) -> Self {
        Self { document: Some(format!("{}\n", sarif.finish())), ..self }
    }

    pub fn fail(&mut self, failure: &Failure) {
        self.fail_each([(None, failure)]);
    }

    /// Reports failures, each after the place that it is about. Of those of one kind, the first gets its hint.
    pub fn fail_each<'a>(&mut self, failures: impl IntoIterator<Item = (Option<String>, &'a Failure)>) {
        let mut hinted = Vec::new();
        for (place, failure) in failures {
            let place = place.map(|place| plain(format!("{place}:")));
            self.asides.spans([span(BAD.bold(), "error:")].into_iter().chain(place).chain([plain(&failure.message)]));
            if let Some(hint) = failure.hint.as_ref().filter(|_| !hinted.contains(&failure.code)) {
                self.hint(hint);
                hinted.push(failure.code);
            }
            self.exit = self.exit.max(failure.exit);
        }
    }

    pub fn print(self, as_json: bool) -> Exit {
        let printed = self.printed.unwrap_or_else(|| match (&self.document, as_json) {
            (Some(text), _) => write!(io::stdout(), "{text}"),
            (None, true) if self.json.is_null() => Ok(()),
            (None, true) => writeln!(io::stdout(), "{}", self.json),
            (None, false) => write!(anstream::stdout(), "{}", self.page.as_str()),
        });
        let _ = write!(anstream::stderr(), "{}", self.asides.as_str());
        match printed {
            // A reader that has seen enough, such as `head`, is no failure of ours.
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                let _ = writeln!(io::stderr(), "error: cannot write the output: {error}");
                Exit::Storage
            }
            _ => self.exit,
        }
    }
}

impl From<Failure> for Report {
    fn from(failure: Failure) -> Self {
        let mut report = Self::new(json!({ "error": failure }));
        report.fail(&failure);
        report
    }
}

/// An item of a batch that was refused.
#[derive(Serialize)]
pub struct Refused {
    pub id: String,
    #[serde(flatten)]
    pub failure: Failure,
}

/// The outcome of a command that takes many ids.
pub struct Tally<T> {
    pub done: Vec<T>,
    pub refused: Vec<Refused>,
}

impl<T> Default for Tally<T> {
    fn default() -> Self {
        Self { done: Vec::new(), refused: Vec::new() }
    }
}

impl<T: Serialize> Tally<T> {
    pub fn refuse(&mut self, id: &str, failure: impl Into<Failure>) {
        self.refused.push(Refused { id: id.to_owned(), failure: failure.into() });
    }

    pub fn record<'a>(&mut self, ids: impl IntoIterator<Item = &'a str>, outcomes: governed_memory::Batch<T>) {
        for (id, outcome) in ids.into_iter().zip(outcomes) {
            match outcome {
                Ok(done) => self.done.push(done),
                Err(refusal) => self.refuse(id, refusal),
            }
        }
    }

    /// Starts a report that lists what was done under `key`, and names each refusal.
    pub fn report(&self, key: &str) -> Report {
        let mut report = Report::new(json!({ key: self.done, "refused": self.refused }));
        let mut by_code = BTreeMap::<&str, Vec<&Refused>>::new();
        for refused in &self.refused {
            by_code.entry(refused.failure.code).or_default().push(refused);
        }
        for alike in by_code.values() {
            let (spelled_out, others) = alike.split_at(alike.len().min(REFUSALS_SPELLED_OUT));
            report.fail_each(spelled_out.iter().map(|refused| (None, &refused.failure)));
            if !others.is_empty() {
                let ids: Vec<&str> = others.iter().map(|refused| refused.id.as_str()).collect();
                report.note(format!("likewise {} more: {}", ids.len(), ids.join(" ")));
            }
        }
        report
    }
}

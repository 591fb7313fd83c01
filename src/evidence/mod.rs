//! Checks evidence against a checkout, in process and read-only.

mod checkout;
mod citation;
mod uri;

use serde::Serialize;

pub(crate) use checkout::Checkout;
pub(crate) use uri::{Source, classify, plain_path};

use crate::record::words;

words! {
    /// What checking a piece of evidence showed.
    Outcome {
        /// What is cited is there.
        Passed = "passed",
        /// What is cited has changed or is gone.
        Violated = "violated",
        /// The check could not run. That is no evidence either way, so it withholds nothing.
        Broken = "broken",
        /// There is nothing that a machine can check.
        Uncheckable = "uncheckable",
    }
}

/// The result of checking one piece of evidence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// What it showed.
    pub outcome: Outcome,
    /// What was found, in a few words. It never repeats the quote.
    pub detail: String,
}

impl Check {
    fn new(outcome: Outcome, detail: impl Into<String>) -> Self {
        Self { outcome, detail: detail.into() }
    }
}

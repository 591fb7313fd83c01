//! What a script prints.

use serde::{Deserialize, Serialize};

use super::header::{Certainty, Header};
use crate::record::text::{head, remark};
use crate::record::{quoted, words};

words! {
    /// How much a finding matters to its script's author. Only the script's [`Certainty`] decides whether a run fails.
    #[non_exhaustive]
    Severity {
        /// It matters most.
        Critical = "critical",
        /// It should stop a merge.
        Blocker = "blocker",
        /// It matters much.
        High = "high",
        /// It matters.
        Medium = "medium",
        /// It matters little.
        Low = "low",
        /// It is a matter of taste.
        Nit = "nit",
        /// It is only for information.
        Info = "info",
    }
}

/// A place where a script holds its rule to be broken. It is the script's own word: show it as text.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Finding {
    /// The file, from the project's root.
    pub file: String,
    /// The line, if it gave one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// What is wrong there.
    pub message: String,
    /// How much that matters.
    pub severity: Severity,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Printed {
    rule_id: String,
    kind: Certainty,
    findings: Vec<Finding>,
}

/// A run that counts.
#[derive(Debug, Default)]
pub(super) struct Report {
    pub findings: Vec<Finding>,
    pub warnings: Vec<String>,
}

impl Report {
    /// A fault follows the script's name.
    pub(super) fn parse(output: &[u8], header: &Header) -> Result<Self, String> {
        if output.trim_ascii().is_empty() {
            return Err("printed no report".into());
        }
        let printed: Printed = serde_json::from_slice(output).map_err(|error| {
            let start = quoted(&String::from_utf8_lossy(&output[..output.len().min(40)]));
            format!("printed a bad report, starting {start}: {}", head(&remark(&error.to_string()), 240))
        })?;
        if printed.findings.iter().any(|finding| finding.file.is_empty() || finding.message.is_empty()) {
            return Err("printed a bad report: a finding has an empty `file` or `message`".into());
        }
        let agrees = printed.rule_id.eq_ignore_ascii_case(&header.rule_id) && printed.kind == header.certainty;
        let mismatch =
            || format!("its report says {} and `{}`; its header counts", quoted(&printed.rule_id), printed.kind);
        Ok(Self { warnings: (!agrees).then(mismatch).into_iter().collect(), findings: printed.findings })
    }
}

//! Rewrites the bash habits in a command into PowerShell that does the same. It never runs anything.
//!
//! ```
//! use powershell_fix::{Shell, fix};
//!
//! let report = fix("export A=1 && echo $A", Shell::Powershell51)?;
//! assert_eq!(report.fixed, "$env:A='1'; if ($?) { echo $env:A }");
//! assert!(fix("rm -rf /", Shell::Pwsh)?.dangerous);
//! # Ok::<(), powershell_fix::Error>(())
//! ```

#![warn(missing_docs, clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod commands;
mod edits;
mod gate;
mod names;
mod report;
mod rewrite;
mod syntax;

use edits::Edits;
use report::Findings;
pub use report::{Fix, Report, Rule, Warning};
use syntax::{Dialect, Fault};

/// The longest command that is accepted, in bytes.
pub const MAX_BYTES: usize = 128 * 1024;
/// One repair may uncover another, as a prompt does that hides a continuation.
const MAX_ROUNDS: usize = 12;

/// The PowerShell that will run the command.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Shell {
    /// PowerShell 7.
    #[default]
    Pwsh,
    /// Windows PowerShell 5.1.
    Powershell51,
}

/// The input cannot be taken for a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// It has nothing but white space.
    #[error("the command is empty")]
    Empty,
    /// It has more than [`MAX_BYTES`].
    #[error("the command is over the limit of {} KiB", MAX_BYTES / 1024)]
    TooLarge,
    /// It has a NUL, as UTF-16 without a byte-order mark does.
    #[error("the command has a NUL character; send it as UTF-8")]
    NotText,
    /// Its brackets are nested too deeply to be judged.
    #[error("the command nests brackets more than {} deep", syntax::MAX_DEPTH)]
    TooDeep,
}

/// Repairs `command`, warns of what has no faithful rewrite, and says whether it is destructive.
///
/// Correct PowerShell comes back as it is, and so does the result.
pub fn fix(command: &str, shell: Shell) -> Result<Report, Error> {
    if command.len() > MAX_BYTES {
        return Err(Error::TooLarge);
    } else if command.contains('\0') {
        return Err(Error::NotText);
    } else if is_blank(command) {
        return Err(Error::Empty);
    }
    let (fixed, mut findings) = match settle(command, shell) {
        Ok(settled) => settled,
        Err(Fault::TooDeep) => return Err(Error::TooDeep),
        Err(Fault::Unclosed(what)) => {
            let mut findings = Findings::default();
            findings.warn(Rule::UnbalancedQuotes, format!("{what}, so nothing was changed"));
            (command.to_owned(), findings)
        }
    };
    let dangers = gate::dangers(command, &fixed);
    let dangerous = !dangers.is_empty();
    for danger in dangers {
        findings.warn(Rule::Dangerous, danger);
    }
    let Findings { fixes, warnings } = findings;
    Ok(Report { original: command.to_owned(), changed: fixed != command, fixed, shell, fixes, warnings, dangerous })
}

fn is_blank(text: &str) -> bool {
    text.chars().all(|character| character.is_whitespace() || character == '\u{FEFF}')
}

/// Repeats the repairs until they change nothing, so that fixing twice equals fixing once.
fn settle(command: &str, shell: Shell) -> Result<(String, Findings), Fault> {
    let (mut text, mut findings) = (command.to_owned(), Findings::default());
    for _ in 0..MAX_ROUNDS {
        let script = syntax::parse(&text, Dialect::Mixed)?;
        let edits: Edits =
            if script.hygiene.is_empty() { rewrite::script(&text, &script, shell) } else { script.hygiene };
        let (next, found) = edits.apply(&text);
        findings.absorb(found);
        if next == text {
            return if is_blank(&text) { Ok((command.to_owned(), Findings::default())) } else { Ok((text, findings)) };
        }
        text = next;
    }
    Err(Fault::Unclosed("its lines cannot be told apart"))
}

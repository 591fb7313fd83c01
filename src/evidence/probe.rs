//! Runs the checks that the library itself attached to a memory.

use super::checkout::missed;
use super::{Checkout, Found, rule_line, tasks};
use crate::record::Outcome::{Broken, Passed, Violated};
use crate::record::{Digest, Evidence, Outcome, Probe, quoted};
use crate::workspace::{MAX_ENTRIES, Miss, is_glob};

/// An `Err` is an early answer, such as a file that is gone.
type Answer = Result<Found, Found>;

pub(super) fn expectation(probe: Probe, path: &str, operand: &str) -> String {
    match probe {
        Probe::Exists | Probe::Path => format!("`{path}` exists"),
        Probe::Absent => format!("`{path}` does not exist"),
        Probe::Uncommitted => format!("`{path}` does not exist, or git ignores it"),
        Probe::Contains => format!("`{path}` contains {}", quoted(operand)),
        Probe::Lacks => format!("`{path}` does not contain {}", quoted(operand)),
        Probe::Glob => format!("something matches `{path}`"),
        Probe::Symbol => format!("`{path}` has the name `{operand}`"),
        Probe::PackageScript => format!("`{path}` has the script `{operand}`"),
        Probe::MakeTarget => format!("`{path}` has the target `{operand}`"),
        Probe::RuleScript => format!("`{path}` has the SHA-256 {operand}"),
        Probe::RuleLine => format!("`{path}` has the rule {operand} as it was captured"),
        Probe::Origin => format!("`{path}` says it"),
    }
}

impl Checkout {
    pub(super) fn run(&self, probe: Probe, path: &str, evidence: &Evidence) -> Answer {
        let operand = &*evidence.locator;
        let presence = |what: &str, is_there: bool| match is_there {
            true => Found::about(Passed, path, format_args!("has the {what} `{operand}`")),
            false => Found::about(Violated, path, format_args!("has no {what} `{operand}`")),
        };
        Ok(match probe {
            Probe::Exists | Probe::Path => {
                self.workspace_for(path)?.resolve(path).map_err(|miss| missed(path, &miss))?;
                Found::about(Passed, path, "exists")
            }
            Probe::Absent => self.absence(path)?,
            Probe::Uncommitted => self.uncommitted(path)?,
            Probe::Contains => self.search(path, operand, Passed, Violated)?,
            // A file that has moved would otherwise pass for ever, unread.
            Probe::Lacks => self.search(path, operand, Violated, Passed).map_err(without_verdict)?,
            Probe::Glob => self.glob(path, operand)?,
            Probe::Symbol => presence("name", self.content(path)?.has_word(operand)),
            Probe::PackageScript => presence("script", tasks::has_script(self, path, operand)?),
            Probe::MakeTarget => presence("target", tasks::has_target(self, path, operand)?),
            Probe::RuleScript => self.script(path, operand).map_err(without_verdict)?,
            Probe::Origin => Found::new(Broken, "this version cannot read that check"),
            Probe::RuleLine => match rule_line(self.content(path)?.text(), operand) {
                Ok((line, text)) if Some(&text) == evidence.quote.as_ref() => {
                    Found::new(Passed, format!("on line {line}")).at(line)
                }
                Ok((line, _)) => {
                    Found::about(Violated, path, format_args!("has {operand} edited, on line {line}")).at(line)
                }
                Err(fault) => Found::about(Violated, path, fault),
            },
        })
    }

    fn search(&self, path: &str, text: &str, if_found: Outcome, if_not: Outcome) -> Answer {
        let content = self.content(path)?;
        let is_garbled = || {
            content.text().contains('\0') || (!text.is_ascii() && content.text().contains(char::REPLACEMENT_CHARACTER))
        };
        Ok(match content.line_of(text) {
            Some(line) => Found::about(if_found, path, format_args!("has that text on line {line}")).at(line),
            None if is_garbled() => Found::about(Broken, path, "is not UTF-8 or UTF-16 text"),
            None => Found::about(if_not, path, "does not have that text"),
        })
    }

    fn absence(&self, path: &str) -> Answer {
        Ok(match self.workspace_for(path)?.resolve(path) {
            Err(Miss::Gone) => Found::about(Passed, path, "does not exist"),
            Err(miss) => missed(path, &miss),
            Ok(_) => Found::about(Violated, path, "exists"),
        })
    }

    /// As in an ignore file, a name without a slash stands for one at any depth.
    fn uncommitted(&self, path: &str) -> Answer {
        if let Err(miss @ Miss::Outside) = self.workspace_for(path)?.resolve(path) {
            return Err(missed(path, &miss));
        }
        let found = self.any_match(&forbidden_glob(path), Violated, Passed)?;
        Ok(if found.outcome == Passed { Found::new(Passed, "there is none that git does not ignore") } else { found })
    }

    /// `witness` matched at capture. While it is there, no folder has to be read.
    fn glob(&self, glob: &str, witness: &str) -> Answer {
        if !witness.is_empty() && self.workspace_for(glob)?.has(witness) {
            return Ok(Found::about(Passed, witness, "matches"));
        }
        self.any_match(glob, Passed, Violated)
    }

    fn any_match(&self, glob: &str, if_found: Outcome, if_not: Outcome) -> Answer {
        Ok(match self.workspace_for(glob)?.first_match(glob) {
            (Some(path), _) => Found::about(if_found, &path, "matches"),
            (None, true) => Found::new(if_not, format!("nothing matches `{glob}`")),
            (None, false) => {
                Found::new(Broken, format!("the project has a folder that cannot be read, or over {MAX_ENTRIES} files"))
            }
        })
    }

    fn script(&self, path: &str, hash: &str) -> Answer {
        let bytes = self.workspace_for(path)?.read(path).map_err(|miss| missed(path, &miss))?;
        Ok(match Digest::of(bytes).to_string() == hash {
            true => Found::about(Passed, path, "is unchanged"),
            false => Found::about(
                Broken,
                path,
                "has changed since it was captured, so it is not run; if that was meant, give it to `govmem rules add`",
            ),
        })
    }
}

pub(super) fn forbidden_glob(path: &str) -> String {
    let depth = if path.contains('/') { "" } else { "**/" };
    format!("{depth}{}", if is_glob(path) { path.to_owned() } else { globset::escape(path) })
}

fn without_verdict(found: Found) -> Found {
    Found { outcome: Broken, ..found }
}

//! Runs the checks that the library itself attached to a memory.

use super::checkout::missed;
use super::{Checkout, Found, rule_line, tasks};
use crate::record::Outcome::{Broken, Passed, Violated};
use crate::record::{Digest, Evidence, Outcome, Probe, compile_glob, quoted};
use crate::workspace::{MAX_ENTRIES, Miss};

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
                self.files(path)?.resolve(path).map_err(|miss| missed(path, &miss))?;
                Found::about(Passed, path, "exists")
            }
            Probe::Absent | Probe::Uncommitted => self.absence(probe, path)?,
            Probe::Contains => self.search(path, operand, Passed, Violated)?,
            // A file that has moved would otherwise pass for ever, unread.
            Probe::Lacks => self.search(path, operand, Violated, Passed).map_err(without_verdict)?,
            Probe::Glob => self.glob(path, operand)?,
            Probe::Symbol => presence("name", self.content(path)?.has_word(operand)),
            Probe::PackageScript => presence("script", tasks::has_script(self, path, operand)?),
            Probe::MakeTarget => presence("target", tasks::has_target(self, path, operand)?),
            Probe::RuleScript => self.script(path, operand).map_err(without_verdict)?,
            Probe::RuleLine => match rule_line(self.content(path)?.text(), operand) {
                Ok((line, text)) if Some(&text) == evidence.quote.as_ref() => {
                    Found::new(Passed, format!("now on line {line}")).at(line)
                }
                Ok((line, _)) => {
                    Found::about(Violated, path, format_args!("has {operand} edited, on line {line}")).at(line)
                }
                Err(fault) => Found::about(Violated, path, fault),
            },
        })
    }

    fn search(&self, path: &str, text: &str, if_found: Outcome, if_not: Outcome) -> Answer {
        Ok(match self.content(path)?.line_of(text) {
            Some(line) => Found::about(if_found, path, format_args!("has that text on line {line}")).at(line),
            None => Found::about(if_not, path, "does not have that text"),
        })
    }

    fn absence(&self, probe: Probe, path: &str) -> Answer {
        let files = self.files(path)?;
        if let Some(glob) = path.contains('*').then(|| compile_glob(path).ok()).flatten() {
            return self.any_match(glob.glob(), Violated, Passed);
        }
        Ok(match files.resolve(path) {
            Err(Miss::Gone) => Found::about(Passed, path, "does not exist"),
            Err(miss) => missed(path, &miss),
            Ok(found) if probe == Probe::Uncommitted && files.is_ignored(path, found.is_dir()) => {
                Found::about(Passed, path, "exists, and git ignores it")
            }
            Ok(_) => Found::about(Violated, path, "exists"),
        })
    }

    /// `witness` matched at capture. While it is there, no folder has to be read.
    fn glob(&self, glob: &str, witness: &str) -> Answer {
        if !witness.is_empty() && self.files(glob)?.has(witness) {
            return Ok(Found::about(Passed, witness, "matches"));
        }
        self.any_match(glob, Passed, Violated)
    }

    fn any_match(&self, glob: &str, if_found: Outcome, if_not: Outcome) -> Answer {
        let listing = self.files(glob)?.listing();
        Ok(match listing.paths.matching(glob).next() {
            Some(path) => Found::about(if_found, path, "matches"),
            None if listing.is_complete => Found::new(if_not, format!("nothing matches `{glob}`")),
            None => {
                Found::new(Broken, format!("the project has a folder that cannot be read, or over {MAX_ENTRIES} files"))
            }
        })
    }

    fn script(&self, path: &str, hash: &str) -> Answer {
        let bytes = self.files(path)?.read(path).map_err(|miss| missed(path, &miss))?;
        Ok(match Digest::of(bytes).to_string() == hash {
            true => Found::about(Passed, path, "is unchanged"),
            false => Found::about(Broken, path, "has changed since it was captured, so it is not run"),
        })
    }
}

fn without_verdict(found: Found) -> Found {
    Found { outcome: Broken, ..found }
}

//! Promises 1, 2, 5 and 10 of docs/model.md, as sets of names.
//!
//! It does not predict which steps are refused. It follows what was acknowledged, and bounds what may be served from
//! above and from below. A restored file changes none of what may be served, or of what is barred or owed.

use std::collections::{BTreeMap, BTreeSet};

use governed_memory::{Role, Status, Withdrawal};
use serde_json::Value;

use super::step::{Action, Name, PROJECTS, Project, Step};
use super::team::{Folder, Outcome, Seen};

pub struct Broken {
    pub rule: &'static str,
    pub found: String,
}

macro_rules! require {
    ($holds:expr, $rule:literal, $($found:tt)+) => {
        if !$holds {
            return Err(Broken { rule: $rule, found: format!($($found)+) });
        }
    };
}

#[derive(Default)]
pub struct Model {
    teammates: [Teammate; 2],
    folder: Folder,
}

#[derive(Default)]
struct Teammate {
    /// Approved by this person or through a sync, and not withdrawn since.
    may_serve: BTreeSet<Name>,
    /// Approved by this person, and nothing has since tried to take it away.
    must_serve: BTreeSet<Name>,
    must_serve_in_backup: BTreeSet<Name>,
    /// Withdrawn, and not since approved by this person.
    withdrawn: BTreeSet<Name>,
    /// The words of the texts that were turned down, each with where it is barred.
    barred: BTreeSet<(Project, String)>,
    /// The words of the texts that a step has ever tried to withdraw.
    doubted: BTreeSet<String>,
    /// The notices that the next `share` must write.
    owed: BTreeMap<Name, Status>,
    /// The lines that a step could not remove from an AGENTS.md, and said so.
    reported_lines: BTreeSet<Name>,
}

impl Model {
    pub fn follow(&mut self, step: &Step, outcome: &Outcome, seen: &Seen) -> Result<(), Broken> {
        let teammate = &mut self.teammates[step.who as usize];
        match outcome {
            Outcome::Done(report) => {
                teammate.tried(&step.action, &self.folder);
                teammate.did(step, report, &self.folder, seen)?;
            }
            Outcome::Failed(error) => {
                require!(step.obstacle.is_some(), "only an obstacle makes a step fail", "{error}");
                teammate.tried(&step.action, &self.folder);
            }
            Outcome::Refused(refusal) => {
                let is_due = match &step.action {
                    Action::Withdraw(how, name) => *how != Withdrawal::Reject && seen.served.contains(name),
                    action => matches!(action, Action::Share | Action::Sync | Action::Export(_)),
                };
                require!(!is_due, "nothing blocks a withdrawal, or its way to others", "{refusal}");
            }
        }
        teammate.check_recall(seen)?;
        teammate.check_exported(step, outcome, seen)?;
        teammate.check_folder(&self.folder, &seen.folder)?;
        self.folder.clone_from(&seen.folder);
        Ok(())
    }
}

impl Teammate {
    /// A withdrawal that failed may still have taken hold: that errs on the safe side.
    fn tried(&mut self, action: &Action, folder: &Folder) {
        let targets = match action {
            Action::Withdraw(_, name) | Action::Supersede { old: name, .. } => vec![name],
            Action::Sync => notices(folder).map(|(name, _)| name).collect(),
            _ => Vec::new(),
        };
        for target in targets {
            // A copy whose id was in use has a longer one.
            self.must_serve.retain(|name| name.project != target.project || !name.id.starts_with(&target.id));
            self.doubted.insert(target.word().to_owned());
        }
        // An approval that was withdrawn stays so, even if the memory is approved again.
        self.must_serve_in_backup.retain(|name| self.must_serve.contains(name));
    }

    fn did(&mut self, step: &Step, report: &Value, folder: &Folder, seen: &Seen) -> Result<(), Broken> {
        match &step.action {
            Action::Capture(role, name) => return self.check_capture(*role, name, report),
            Action::Promote(name) => self.approve(name),
            Action::Supersede { old, new } => {
                self.withdraw_here(old, Status::Superseded, folder);
                self.approve(new);
            }
            Action::Withdraw(Withdrawal::Reject, name) => self.withdraw(name, Status::Rejected),
            Action::Withdraw(Withdrawal::Revoke, name) => self.withdraw_here(name, Status::Revoked, folder),
            Action::Withdraw(_, name) => self.withdraw_here(name, Status::Erased, folder),
            Action::Share => return self.check_notices(report, &seen.folder),
            Action::Sync => return self.sync(folder, seen),
            Action::Export(project) if step.obstacle.is_none() => {
                self.reported_lines.retain(|name| name.project != *project);
            }
            Action::BackUp => self.must_serve_in_backup.clone_from(&self.must_serve),
            Action::Restore => self.must_serve.retain(|name| self.must_serve_in_backup.contains(name)),
            Action::Export(_) | Action::Wait => {}
        }
        Ok(())
    }

    /// A person may bring back what was withdrawn. The promises say nothing more of its text then.
    fn approve(&mut self, name: &Name) {
        self.may_serve.insert(name.clone());
        self.must_serve.insert(name.clone());
        self.withdrawn.remove(name);
        self.owed.remove(name);
        self.barred.retain(|(_, word)| word != name.word());
    }

    fn withdraw(&mut self, name: &Name, status: Status) {
        self.may_serve.remove(name);
        self.withdrawn.insert(name.clone());
        for project in PROJECTS {
            if status == Status::Erased || (status != Status::Superseded && project == name.project) {
                self.barred.insert((project, name.word().to_owned()));
            }
        }
    }

    fn withdraw_here(&mut self, name: &Name, status: Status, folder: &Folder) {
        self.withdraw(name, status);
        if folder.contains_key(name) && self.owed.get(name).is_none_or(|owed| finality(*owed) < finality(status)) {
            self.owed.insert(name.clone(), status);
        }
    }

    fn sync(&mut self, folder: &Folder, seen: &Seen) -> Result<(), Broken> {
        for (name, status) in notices(folder) {
            self.withdraw(name, status);
        }
        for (name, _) in folder.iter().filter(|(_, status)| **status == Status::Promoted) {
            if !self.withdrawn.contains(name) && !self.is_barred(name) {
                self.may_serve.insert(name.clone());
            }
            // An id that the side project has is taken.
            let is_due =
                !self.doubted.contains(name.word()) && !seen.listed.contains(&Name::new(Project::Side, &name.id));
            require!(!is_due || has_text_of(&seen.served, name), "a teammate's approval arrives", "{name:?} has not");
        }
        Ok(())
    }

    fn is_barred(&self, name: &Name) -> bool {
        self.barred.contains(&(name.project, name.word().to_owned()))
    }

    fn check_capture(&self, role: Role, name: &Name, report: &Value) -> Result<(), Broken> {
        if report["folded"] == true {
            return Ok(());
        }
        require!(report["status"] == "quarantine", "capture always quarantines", "{report}");
        if self.is_barred(name) {
            require!(role == Role::User, "no import or model brings back a text that was turned down", "{report}");
            require!(!report["turnedDownBefore"].is_null(), "a text that was turned down is marked", "{report}");
        }
        Ok(())
    }

    fn check_notices(&self, report: &Value, folder: &Folder) -> Result<(), Broken> {
        for (name, owed) in &self.owed {
            let is_reported = report["refused"].as_array().unwrap().iter().any(|refused| refused["id"] == name.id);
            require!(
                is_reported || finality(folder[name]) >= finality(*owed),
                "`share` tells teammates of a withdrawal",
                "{name:?} was {owed}, and its file says {}",
                folder[name]
            );
        }
        Ok(())
    }

    fn check_recall(&self, Seen { served, served_by_a_new_process: fresh, folder, .. }: &Seen) -> Result<(), Broken> {
        require!(served == fresh, "every process serves the same", "{served:?} here, and {fresh:?} in a new one");
        for name in served.difference(&self.may_serve) {
            require!(!self.withdrawn.contains(name), "what was withdrawn is not served", "{name:?} is");
        }
        require!(served.is_subset(&self.may_serve), "only what was approved is served", "{served:?} are");
        let is_pulled = |name: &Name| notices(folder).any(|(withdrawn, _)| withdrawn == name);
        for name in served {
            require!(!is_pulled(name), "a notice in the checkout holds before any sync", "{name:?} is served");
        }
        for name in self.must_serve.iter().filter(|name| !is_pulled(name)) {
            require!(has_text_of(served, name), "what a person approved is served", "{name:?} is not");
        }
        Ok(())
    }

    fn check_exported(&mut self, step: &Step, outcome: &Outcome, seen: &Seen) -> Result<(), Broken> {
        let said = match outcome {
            Outcome::Done(report) => report.to_string(),
            Outcome::Refused(message) | Outcome::Failed(message) => message.clone(),
        };
        let left: BTreeSet<Name> = seen.exported.difference(&self.may_serve).cloned().collect();
        for name in left.difference(&self.reported_lines) {
            require!(
                step.obstacle.is_some() && said.contains("AGENTS.md"),
                "a withdrawn line leaves AGENTS.md, or the step says why not",
                "{name:?} is still there, after {said}"
            );
        }
        self.reported_lines = left;
        Ok(())
    }

    fn check_folder(&self, before: &Folder, after: &Folder) -> Result<(), Broken> {
        for (name, old) in before {
            let new = after.get(name).copied();
            let is_forward = new.is_some_and(|new| finality(new) >= finality(*old));
            require!(is_forward, "a shared file only moves forward", "{name:?} went from {old} to {new:?}");
        }
        for (name, _) in after.iter().filter(|(name, new)| **new == Status::Promoted && !before.contains_key(name)) {
            require!(self.may_serve.contains(name), "only what may be served is shared", "{name:?} was");
        }
        Ok(())
    }
}

fn notices(folder: &Folder) -> impl Iterator<Item = (&Name, Status)> {
    folder.iter().map(|(name, status)| (name, *status)).filter(|(_, status)| *status != Status::Promoted)
}

fn finality(status: Status) -> Option<usize> {
    [Status::Superseded, Status::Revoked, Status::Erased].iter().position(|later| *later == status)
}

/// Of several memories with one text, a recall has only one.
fn has_text_of(served: &BTreeSet<Name>, wanted: &Name) -> bool {
    served.iter().any(|name| name.project == wanted.project && name.word() == wanted.word())
}

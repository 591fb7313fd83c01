//! Checks every promoted memory, and records each change of outcome.
//!
//! The checks run without the lock, however long they take. It is taken only when there is a change to record.

use std::cell::LazyCell;
use std::collections::HashMap;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::Registry;
use super::view::View;
use crate::disk::StoreError;
use crate::evidence::{Basis, Check};
use crate::programs::Programs;
use crate::record::{Action, Actor, Evidence, Kind, MemoryId, Outcome, Privacy, Record};
use crate::rules::{RulesError, ScriptResult, Targets};
use crate::store::{Cause, Entry, State};
use crate::workspace::{History, Moves};

/// What checking a project's promoted memories showed.
#[derive(Debug)]
#[non_exhaustive]
pub struct Verification {
    /// The memories, oldest first.
    pub memories: Vec<Verified>,
    /// Why the changes of outcome are not in the history, if they could not be written.
    pub unrecorded: Option<StoreError>,
}

impl Verification {
    /// Counts the memories that have an outcome.
    pub fn count(&self, outcome: Outcome) -> usize {
        self.memories.iter().filter(|memory| memory.outcome == outcome).count()
    }
}

impl Serialize for Verification {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        for outcome in [Outcome::Passed, Outcome::Violated, Outcome::Broken, Outcome::Uncheckable] {
            map.serialize_entry(&outcome, &self.count(outcome))?;
        }
        map.serialize_entry("memories", &self.memories)?;
        map.serialize_entry("unrecorded", &self.unrecorded.as_ref().map(ToString::to_string))?;
        map.end()
    }
}

/// One promoted memory, checked. Its text is not for prompts: it may be private, or edited since its approval.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verified {
    /// Its id.
    pub id: MemoryId,
    /// Its text.
    pub text: String,
    /// What sort of statement it is. A violated rule is still served.
    pub kind: Kind,
    /// How widely it may be shown.
    pub privacy: Privacy,
    /// The first of `violated`, `broken` and `passed` that one of its checks has, or else `uncheckable`.
    pub outcome: Outcome,
    /// Why no trusted approval covers it as it stands. Such a memory is `broken`, whatever its checks show.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unapproved: Option<String>,
    /// One for each piece of its evidence.
    pub checks: Vec<Check>,
    /// What its rule script found, if it has one and Node was allowed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub script: Option<ScriptResult>,
}

impl Registry {
    /// Checks the promoted memories of this place, and notes in the history each whose outcome has changed here.
    ///
    /// With [`Programs::none`] it starts nothing: it finds moved files without git, and runs no rule script.
    pub fn verify(&self, programs: &Programs, actor: &Actor) -> Result<Verification, StoreError> {
        let view = self.view()?;
        let memories = view.verify(programs, true);
        // A rule whose script did not run has no outcome to set against its last.
        let is_complete = |memory: &&Verified| {
            memory.script.is_some() || memory.checks.iter().all(|check| check.basis != Basis::RuleScript)
        };
        let complete: Vec<&Verified> = memories.iter().filter(is_complete).collect();
        let has_news = !changes(&view.state, view.site.checkout.as_deref(), &complete).is_empty();
        let unrecorded = has_news.then(|| self.record(&complete, actor).err()).flatten();
        Ok(Verification { memories, unrecorded })
    }

    fn record(&self, memories: &[&Verified], actor: &Actor) -> Result<(), StoreError> {
        let mut write = self.write()?;
        let checkout = self.ensure_bound(&mut write, !actor.role.is_trusted())?.checkout;
        for memory in changes(&write, checkout.as_deref(), memories) {
            let failed = memory.checks.iter().find(|check| check.outcome == memory.outcome);
            let reason = failed.filter(|_| memory.outcome != Outcome::Passed).map(|check| &*check.detail);
            // One that was withdrawn while it was being checked takes no such step.
            let _ =
                write.note_check(&memory.id, memory.outcome, checkout.as_deref(), Cause { reason, ..Cause::by(actor) });
        }
        write.commit_additions()
    }
}

/// Keeps those whose outcome is not the last one recorded for this checkout. With none, they are taken to have passed.
fn changes<'a>(state: &State, checkout: Option<&str>, memories: &[&'a Verified]) -> Vec<&'a Verified> {
    let here = state.checks().filter(|event| event.checkout.as_deref() == checkout);
    let last: HashMap<MemoryId, Outcome> = here.filter_map(|event| Some((event.memory, event.outcome?))).collect();
    let has_changed = |memory: &&Verified| match last.get(&memory.id) {
        Some(before) => *before != memory.outcome,
        None => matches!(memory.outcome, Outcome::Violated | Outcome::Broken),
    };
    let is_promoted =
        |memory: &&Verified| state.get(&memory.id).is_some_and(|now| Action::Checked.may_follow(now.status()));
    memories.iter().copied().filter(has_changed).filter(is_promoted).collect()
}

impl View<'_> {
    pub(super) fn verify(&self, programs: &Programs, runs_scripts: bool) -> Vec<Verified> {
        let scripts =
            (runs_scripts && programs.are_allowed()).then(|| self.run_rules(&Targets::Project, None, programs));
        let results: HashMap<_, _> = scripts.iter().flatten().flatten().map(|result| (&result.id, result)).collect();
        let history = LazyCell::new(|| History::of(self.checkout.workspace()?, programs).ok());
        let verify = |entry: &Entry, record: &Record| {
            let script = results.get(&record.id).copied().cloned();
            let check = |evidence: &Evidence| {
                let mut check = self.checkout.check(record, evidence);
                if let (Some(workspace), true) = (self.checkout.workspace(), self.checkout.misses_its_file(evidence)) {
                    check.moved_to = self.checkout.new_place(evidence, &Moves { workspace, history: history.as_ref() });
                }
                if check.basis == Basis::RuleScript && check.outcome == Outcome::Passed {
                    put_run_in(&mut check, script.as_ref(), scripts.as_ref().and_then(|ran| ran.as_ref().err()));
                }
                if check.outcome == Outcome::Violated {
                    check.instead = self.checkout.at_cited_line(evidence);
                }
                check.hold_against_git(evidence, || history.as_ref().map(|history| &history.present));
                check
            };
            let mut checks: Vec<Check> = record.evidence.iter().map(check).collect();
            share_moves(&mut checks);
            let (id, text, kind, privacy) = (record.id.clone(), record.text.clone(), record.kind, record.privacy);
            let seal = entry.seals_with(self.proofs).and_then(|seals| self.trust.accept(seals));
            let unapproved = seal.err().map(|cause| cause.to_string());
            let outcome = if unapproved.is_some() { Outcome::Broken } else { overall(&checks) };
            Verified { id, text, kind, privacy, outcome, unapproved, checks, script }
        };
        let mut verified = Vec::new();
        self.for_each_promoted(|_| true, |entry, record| verified.push(verify(entry, record)));
        self.save_proofs();
        verified
    }
}

/// A quote may show where a file went, when a watch on the same file cannot.
fn share_moves(checks: &mut [Check]) {
    let moves: HashMap<_, _> =
        checks.iter().filter_map(|check| check.file.clone().zip(check.moved_to.clone())).collect();
    for check in checks.iter_mut().filter(|check| check.moved_to.is_none() && check.basis != Basis::Origin) {
        check.moved_to = check.file.as_ref().and_then(|file| moves.get(file)).cloned();
    }
}

/// That a script is unchanged says nothing of its rule, so its check stands for the run.
fn put_run_in(check: &mut Check, result: Option<&ScriptResult>, error: Option<&RulesError>) {
    check.expected = format!("`{}` finds nothing", check.file.as_deref().unwrap_or_default());
    (check.outcome, check.detail) = match (result, error) {
        (Some(result), _) => (result.outcome, result.detail.clone()),
        (None, Some(error)) => (Outcome::Broken, error.to_string()),
        (None, None) => (Outcome::Uncheckable, "a rule script runs only on a person's command".into()),
    };
}

fn overall(checks: &[Check]) -> Outcome {
    // A memory's own file does not show it to be true.
    let counts = |check: &&Check| check.basis != Basis::Origin || check.outcome != Outcome::Passed;
    let any = |outcome: &Outcome| checks.iter().filter(counts).any(|check| check.outcome == *outcome);
    let is_unrun = checks.iter().any(|check| check.basis == Basis::RuleScript && check.outcome == Outcome::Uncheckable);
    let worst = [Outcome::Violated, Outcome::Broken, Outcome::Passed].into_iter().find(any);
    worst.filter(|worst| !is_unrun || *worst != Outcome::Passed).unwrap_or(Outcome::Uncheckable)
}

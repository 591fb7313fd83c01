//! Ties rule scripts to memories, so that a rule and its script are approved together.

use std::path::PathBuf;

use super::view::View;
use super::{Captured, Refusal, Registry};
use crate::evidence::{Basis, rule_line};
use crate::programs::Programs;
use crate::record::{Actor, Candidate, Evidence, Kind, Level, MemoryId, Outcome, Probe, Record, Status};
use crate::rules::{self, Acceptance, Cache, Freshness, Job, RulesError, Script, ScriptResult, Targets};
use crate::selection::approval_of;
use crate::store::Entry;

/// What came of adding one rule script.
#[derive(Debug)]
#[non_exhaustive]
pub struct AddedRule {
    /// What its fixtures showed. If it was not captured, the reason is among the `problems`.
    pub tried: Acceptance,
    /// The memory that holds it with its rule.
    pub captured: Option<Captured>,
}

impl Registry {
    /// Tries scripts on their fixtures, and quarantines each accepted one with its rule, as one memory.
    ///
    /// An edited rule or script becomes a new memory that `replaces` the old.
    pub fn add_rules(
        &self,
        paths: &[PathBuf],
        programs: &Programs,
        actor: &Actor,
    ) -> Result<Vec<AddedRule>, RulesError> {
        let mut added: Vec<_> =
            rules::check(paths, programs)?.into_iter().map(|tried| AddedRule { tried, captured: None }).collect();
        let view = self.view()?;
        let (mut candidates, mut waiting) = (Vec::new(), Vec::new());
        for item in &mut added {
            match item.tried.accepted.as_ref().map(|script| view.rule_candidate(script)) {
                Some(Ok(candidate)) => {
                    candidates.push(candidate);
                    waiting.push(item);
                }
                Some(Err(problem)) => item.tried.problems.push(problem),
                None => {}
            }
        }
        for (AddedRule { tried, captured }, outcome) in waiting.into_iter().zip(self.capture_all(candidates, actor)?) {
            *captured = outcome.map_err(|refusal: Refusal| tried.problems.push(format!("its rule: {refusal}"))).ok();
        }
        Ok(added)
    }

    /// Runs this project's approved scripts. One that has changed since its approval is not run, and is `broken`.
    pub fn run_rules(
        &self,
        targets: &Targets,
        freshness: Freshness,
        programs: &Programs,
    ) -> Result<Vec<ScriptResult>, RulesError> {
        let cache = Cache { folder: self.config().rules_cache_path(), is_read: freshness == Freshness::Cached };
        self.view()?.run_rules(targets, Some(&cache), programs)
    }
}

fn probed(record: &Record, wanted: Probe) -> Option<(&str, &Evidence)> {
    record
        .evidence
        .iter()
        .find_map(|evidence| Some((evidence.probe().filter(|(probe, _)| *probe == wanted)?.1, evidence)))
}

impl View<'_> {
    fn rule_candidate(&self, script: &Script) -> Result<Candidate, String> {
        let inside = self.checkout.workspace().and_then(|files| Some((files, files.relative(&script.path)?)));
        let (files, path) = inside.ok_or("it is outside this project")?;
        let (source, rule_id) = (&script.header.source, &script.header.rule_id);
        let found = files.read_text(source).map_err(|miss| miss.to_string()).and_then(|text| rule_line(&text, rule_id));
        let (line, text) = found.map_err(|fault| format!("its source `{source}` {fault}"))?;

        let hash = Evidence::check(Probe::RuleScript, &path, &script.hash.to_string());
        let line_check = Evidence::check(Probe::RuleLine, source, rule_id);
        let mut candidate = Candidate::new(&text).kind(Kind::Rule).seen_in_file(source, Some(line));
        candidate.0.replaces = self.rule_before(&path, rule_id);
        candidate.0.checks = Some(vec![
            Evidence { level: Level::A, verified: true, ..hash },
            Evidence { verified: true, quote: Some(text), ..line_check },
        ]);
        Ok(candidate)
    }

    /// Finds the memory in use for this script, or for the same rule's script before that was moved.
    fn rule_before(&self, path: &str, rule_id: &str) -> Option<MemoryId> {
        let is_gone = |script: &str| self.checkout.workspace().is_some_and(|files| !files.has(script));
        let is_ours = |record: &&Record| match (probed(record, Probe::RuleScript), probed(record, Probe::RuleLine)) {
            (Some((script, _)), Some((_, line))) => script == path || (line.locator == rule_id && is_gone(script)),
            _ => false,
        };
        let records = self.state.entries().iter().filter_map(|entry| entry.record());
        let in_use = records.filter(|record| matches!(record.status, Status::Quarantine | Status::Promoted));
        let ours = in_use.filter(|record| self.audience.owns(record)).filter(is_ours);
        ours.max_by_key(|record| record.status == Status::Promoted).map(|record| record.id.clone())
    }

    pub(super) fn run_rules(
        &self,
        targets: &Targets,
        cache: Option<&Cache>,
        programs: &Programs,
    ) -> Result<Vec<ScriptResult>, RulesError> {
        let mut jobs = Vec::new();
        self.for_each_promoted(
            |entry| entry.traits().has_a_script(),
            |entry, record| jobs.extend(self.job(entry, record)),
        );
        let files = self.checkout.workspace().ok_or_else(|| RulesError::NoFiles("the project has no folder".into()));
        if jobs.is_empty() { Ok(Vec::new()) } else { rules::run_all(&jobs, files?, targets, cache, programs) }
    }

    fn job(&self, entry: &Entry, record: &Record) -> Option<Job> {
        let (path, pinned) = probed(record, Probe::RuleScript)?;
        let lines = record.evidence.iter().filter(|evidence| Basis::of(evidence) == Basis::RuleLine);
        let drift =
            lines.map(|line| self.checkout.check(record, line)).filter(|check| check.outcome != Outcome::Passed);
        Some(Job {
            id: record.id.clone(),
            path: path.to_owned(),
            script: self.approved_script(entry, record, pinned),
            warnings: drift.map(|check| check.detail).collect(),
        })
    }

    fn approved_script(&self, entry: &Entry, record: &Record, pinned: &Evidence) -> Result<Script, String> {
        let path = pinned.file_checked().unwrap_or_default();
        let not_run = |why: &dyn std::fmt::Display| format!("`{path}` is not run: {why}");
        approval_of(entry, &self.trust).map_err(|cause| not_run(&cause))?;
        if record.is_expired(self.now) || record.is_due(self.now) {
            return Err(not_run(&format_args!("its approval has lapsed; run `govmem renew {}`", record.id)));
        }
        let check = self.checkout.check(record, pinned);
        let root = self.checkout.root().filter(|_| check.outcome == Outcome::Passed).ok_or(check.detail)?;
        let script = Script::read(&root.join(path)).map_err(|problems| not_run(&problems.join("; ")))?;
        // What runs is judged by this reading, not by the one before it.
        if script.hash.to_string() == pinned.locator { Ok(script) } else { Err(not_run(&"it has just changed")) }
    }
}

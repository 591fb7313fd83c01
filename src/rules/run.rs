//! Runs approved scripts over a project.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::OnceLock;

use serde::Serialize;

use super::node::Node;
use super::report::Report;
use super::targets::Files;
use super::{Cache, Certainty, Finding, RulesError, Script, Targets};
use crate::disk;
use crate::programs::Programs;
use crate::record::{Digest, MemoryId, Outcome};
use crate::threads::in_parallel;
use crate::workspace::{MAX_FILE_MIB, Workspace};

/// What one approved script found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ScriptResult {
    /// The memory that holds its rule.
    pub id: MemoryId,
    /// The script, from the project's root.
    pub script: String,
    /// `violated` for a deterministic finding. `broken` if it could not run, which says nothing of the files.
    pub outcome: Outcome,
    /// What it found or what kept it from running, in a few words.
    pub detail: String,
    /// The `kind` in its header, if it was read.
    #[serde(rename = "kind")]
    pub certainty: Option<Certainty>,
    /// Its findings, by file and line.
    pub findings: Vec<Finding>,
    /// How many files it covered.
    pub files: usize,
    /// For how many of those its findings came from the cache.
    pub cached: usize,
    /// What else a person should know, such as that its rule's line was edited.
    pub warnings: Vec<String>,
}

/// An approved script, or why it may not run.
pub(crate) struct Job {
    pub id: MemoryId,
    pub path: String,
    pub script: Result<Script, String>,
    pub warnings: Vec<String>,
}

pub(crate) fn run_all(
    jobs: &[Job],
    project: &Workspace,
    targets: &Targets,
    cache: Option<&Cache>,
    programs: &Programs,
) -> Result<Vec<ScriptResult>, RulesError> {
    let mut scripts = jobs.iter().filter_map(|job| job.script.as_ref().ok()).peekable();
    let has_work = scripts.peek().is_some();
    let chosen = if has_work { targets.list(project, programs)? } else { Files::default() };
    let needs_more = *targets != Targets::Project && scripts.any(|script| script.header.needs_whole_tree);
    let whole_tree = needs_more.then(|| Targets::Project.list(project, programs)).transpose()?;
    let node = if has_work { Node::find(programs).map_err(|error| error.to_string()) } else { Err(String::new()) };

    let runner = Runner { root: project.root(), node, cache, chosen, whole_tree, hashes: Default::default() };
    Ok(in_parallel(jobs, |job| runner.result_of(job)))
}

struct Runner<'a> {
    root: &'a Path,
    node: Result<Node<'a>, String>,
    cache: Option<&'a Cache>,
    chosen: Files,
    whole_tree: Option<Files>,
    /// Of the chosen files and of the whole tree. They are hashed once, for all scripts.
    hashes: [OnceLock<BTreeMap<String, Digest>>; 2],
}

impl Runner<'_> {
    fn result_of(&self, job: &Job) -> ScriptResult {
        let mut result = ScriptResult {
            id: job.id.clone(),
            script: job.path.clone(),
            outcome: Outcome::Broken,
            detail: String::new(),
            certainty: job.script.as_ref().ok().map(|script| script.header.certainty),
            findings: Vec::new(),
            files: 0,
            cached: 0,
            warnings: job.warnings.clone(),
        };
        let ran = job.script.as_ref().map_err(String::clone).and_then(|script| self.run(script, &mut result));
        result.detail = ran.unwrap_or_else(|fault| fault);
        result
    }

    /// Fills in the result and returns its detail, or says why it is broken.
    fn run(&self, script: &Script, result: &mut ScriptResult) -> Result<String, String> {
        let node = self.node.as_ref().map_err(String::clone)?;
        let named = |fault: String| format!("`{}` {fault}", result.script);
        if let Some(lack) = node.lack(script) {
            return Err(named(lack));
        }
        let (files, hashes) = match &self.whole_tree {
            Some(whole_tree) if script.header.needs_whole_tree => (whole_tree, &self.hashes[1]),
            _ => (&self.chosen, &self.hashes[0]),
        };
        // The file that states the rule spells out what it forbids.
        let covered: Vec<&str> =
            files.readable.iter().map(String::as_str).filter(|file| *file != script.header.source).collect();
        let (mut report, cached) = match self.cache.filter(|_| script.header.per_file) {
            Some(cache) => {
                let hash = |file: &String| Some((file.clone(), self.hash(file)?));
                let hashes = hashes.get_or_init(|| files.readable.iter().filter_map(hash).collect());
                self.run_with(cache, hashes, node, script, &covered)
            }
            None => self.run_on(node, script, &covered).map(|report| (report, 0)),
        }
        .map_err(named)?;

        report.findings.sort();
        let count = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let detail = format!("{} in {}", count(report.findings.len(), "finding"), count(covered.len(), "file"));
        let fails = script.header.certainty == Certainty::Deterministic && !report.findings.is_empty();
        result.outcome = if fails { Outcome::Violated } else { Outcome::Passed };
        (result.findings, result.files, result.cached) = (report.findings, covered.len(), cached);
        result.warnings.extend(report.warnings.into_iter().chain(node.warning()).chain(files.left_out.clone()));
        Ok(detail)
    }

    fn run_on(&self, node: &Node<'_>, script: &Script, files: &[&str]) -> Result<Report, String> {
        let has_nothing_to_do = files.is_empty() && script.header.per_file;
        if has_nothing_to_do { Ok(Report::default()) } else { node.run(script, self.root, self.root, files) }
    }

    /// Runs it on the files whose results are not known, and returns how many were.
    fn run_with(
        &self,
        cache: &Cache,
        hashes: &BTreeMap<String, Digest>,
        node: &Node<'_>,
        script: &Script,
        files: &[&str],
    ) -> Result<(Report, usize), String> {
        let mut known = cache.load(script);
        let is_known = |file: &&str| known.files.get(*file).is_some_and(|(hash, _)| hashes.get(*file) == Some(hash));
        let (kept, new): (Vec<&str>, Vec<&str>) = files.iter().copied().partition(is_known);
        let mut report = self.run_on(node, script, &new)?;

        let mut by_file: BTreeMap<&str, Vec<Finding>> = new.iter().map(|file| (*file, Vec::new())).collect();
        let is_per_file = report
            .findings
            .iter()
            .all(|finding| by_file.get_mut(&*finding.file).map(|findings| findings.push(finding.clone())).is_some());
        if !is_per_file {
            report.warnings.push("it says `per_file`, and reports on a file that it was not given".into());
        }
        if report.warnings.is_empty() && !new.is_empty() {
            for (file, findings) in by_file {
                // It may have been edited while the script ran.
                let hash = hashes.get(file).filter(|hash| self.hash(file).as_ref() == Some(hash));
                known.files.extend(hash.map(|hash| (file.to_owned(), (*hash, findings))));
            }
            known.files.retain(|file, _| hashes.contains_key(file) || self.root.join(file).exists());
            cache.store(script, &known);
        }
        report.findings.extend(kept.iter().filter_map(|file| known.files.get(*file)).flat_map(|kept| kept.1.clone()));
        Ok((report, kept.len()))
    }

    fn hash(&self, file: &str) -> Option<Digest> {
        disk::read_regular(&self.root.join(file), MAX_FILE_MIB).ok().map(Digest::of)
    }
}

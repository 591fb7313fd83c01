//! `govmem rules check`, `add` and `run`.

use std::collections::HashSet;

use governed_memory::checks::Outcome;
use governed_memory::rules::Freshness;
use governed_memory::rules::{self, Acceptance, Certainty, ScriptResult, Targets};
use governed_memory::{AddedRule, Status};
use serde_json::json;

use super::Context;
use crate::args::{RunRules, TryRules};
use crate::output::page::{self, BAD, FAINT, GOOD, PENDING, Page, STRONG, count, plain, span, status};
use crate::output::report::Report;
use crate::output::sarif::{Item, Level, Sarif};

/// `--json` and `--sarif` have them all.
const FINDINGS_SHOWN: usize = 50;

pub fn check(TryRules { paths, scripts }: &TryRules) -> super::Outcome {
    let tried = rules::check(paths, &scripts.programs())?;
    let (accepted, rejected): (Vec<&Acceptance>, Vec<&Acceptance>) =
        tried.iter().partition(|one| one.problems.is_empty());
    let mut report = Report::new(json!({ "accepted": accepted, "rejected": rejected }));
    for one in &accepted {
        let fixtures = span(FAINT, format!("({})", count(one.fixtures, "fixture")));
        report.page.spans([span(GOOD, "accepted"), plain(one.script.display()), fixtures]);
    }
    describe_faults(&mut report, &tried.iter().collect::<Vec<_>>());
    Ok(report)
}

pub fn add(context: &Context, TryRules { paths, scripts }: &TryRules) -> super::Outcome {
    let outcomes = context.registry.add_rules(paths, &scripts.programs(), &context.person())?;
    let mut report = Report::new(json!({}));
    let (mut added, mut folded, mut refused, mut waiting) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for AddedRule { tried, captured, .. } in &outcomes {
        let mut item = json!(tried);
        let Some(captured) = captured else {
            refused.push(item);
            continue;
        };
        (item["id"], item["status"], item["digest"]) =
            (json!(captured.id), json!(captured.status), json!(captured.digest));
        if captured.folded { &mut folded } else { &mut added }.push(item);
        let how = if captured.folded { "was already there:" } else { "is in" };
        let script = span(FAINT, format!("({})", tried.script.display()));
        report.page.spans([span(STRONG, &captured.id), plain(how), status(captured.status), script]);
        if let Some(old) = captured.replaces.as_ref().filter(|_| !captured.folded) {
            report.page.line(format!("  its rule line or its script was edited, so it would replace {old}"));
        }
        waiting.extend((captured.status == Status::Quarantine).then_some(&captured.id));
    }
    report.json = json!({ "added": added, "folded": folded, "refused": refused });
    describe_faults(&mut report, &outcomes.iter().map(|added| &added.tried).collect::<Vec<_>>());
    match waiting[..] {
        [] => {}
        [id] => report.hint(format!("read the script, then approve it and its rule with `govmem promote {id}`")),
        _ => report.hint("read the scripts, then approve them and their rules with `govmem promote ID...`"),
    }
    Ok(report)
}

fn describe_faults(report: &mut Report, tried: &[&Acceptance]) {
    for one in tried {
        one.warnings.iter().for_each(|warning| report.warn(format!("{}: {warning}", one.script.display())));
        if !one.problems.is_empty() {
            report.page.spans([span(BAD, "rejected"), plain(one.script.display())]);
            one.problems.iter().for_each(|problem| report.page.line(format!("  {problem}")));
            report.found_something();
        }
    }
}

pub fn run(context: &Context, args: &RunRules) -> super::Outcome {
    let targets = match args {
        RunRules { since: Some(revision), .. } => Targets::ChangedSince(revision.clone()),
        RunRules { changed: true, .. } => Targets::Changed,
        RunRules { files, .. } if !files.is_empty() => Targets::Paths(files.clone()),
        _ => Targets::Project,
    };
    let freshness = if args.no_cache { Freshness::Fresh } else { Freshness::Cached };
    let results = context.registry.run_rules(&targets, freshness, &args.scripts.programs())?;
    let [passed, violated, broken] = [Outcome::Passed, Outcome::Violated, Outcome::Broken]
        .map(|outcome| results.iter().filter(|result| result.outcome == outcome).count());

    let mut report =
        Report::new(json!({ "passed": passed, "violated": violated, "broken": broken, "results": results }));
    for result in &results {
        let cached = (result.cached > 0).then(|| span(FAINT, format!("({} cached)", result.cached)));
        let script = (result.outcome != Outcome::Broken).then(|| plain(format!("{}:", result.script)));
        let head = [page::outcome(result.outcome).padded(12), span(STRONG, &result.id)];
        report.page.spans(head.into_iter().chain(script).chain([plain(&result.detail)]).chain(cached));
        write_findings(&mut report.page, result);
    }
    warn_of(&mut report, &results);
    if results.is_empty() {
        report.note("no rule scripts are approved here; `govmem rules add SCRIPT` proposes one for `govmem promote`");
    } else {
        report.page.line("");
        report.page.line(format!("passed {passed}, violated {violated}, broken {broken}"));
    }
    if broken > 0 {
        report.warn(format!("{} did not run, so this is not an all-clear", count(broken, "script")));
    }
    if violated > 0 {
        report.found_something();
    }
    Ok(if args.sarif { report.with_sarif(sarif(&results)) } else { report })
}

/// Gives each warning once, however many scripts it holds for.
pub fn warn_of<'a>(report: &mut Report, results: impl IntoIterator<Item = &'a ScriptResult>) {
    let mut seen = HashSet::new();
    for result in results {
        for warning in result.warnings.iter().filter(|warning| seen.insert(*warning)) {
            report.warn(format!("`{}`: {warning}", result.id));
        }
    }
}

pub fn write_findings(page: &mut Page, result: &ScriptResult) {
    let is_certain = result.certainty == Some(Certainty::Deterministic);
    for finding in result.findings.iter().take(FINDINGS_SHOWN) {
        let line = finding.line.map(|line| format!(":{line}")).unwrap_or_default();
        let severity = match is_certain {
            true => span(BAD, format!("{}:", finding.severity)),
            false => span(PENDING, format!("{} (heuristic):", finding.severity)),
        };
        page.spans([plain(format!("{:13}{}{line}:", "", finding.file)), severity, plain(&finding.message)]);
    }
    if let Some(rest) = result.findings.len().checked_sub(FINDINGS_SHOWN).filter(|rest| *rest > 0) {
        page.spans([span(FAINT, format!("{:13}and {rest} more, which `--json` lists", ""))]);
    }
}

pub fn add_findings(sarif: &mut Sarif, result: &ScriptResult, rule_text: &str) {
    let level = if result.outcome == Outcome::Violated { Level::Error } else { Level::Warning };
    for finding in &result.findings {
        let message = finding.message.clone();
        sarif.add(&Item { rule: &result.id, level, message, file: &finding.file, line: finding.line }, rule_text);
    }
}

fn sarif(results: &[ScriptResult]) -> Sarif {
    let mut sarif = Sarif::default();
    for result in results {
        let rule_text = format!("The rule that {} enforces", result.script);
        add_findings(&mut sarif, result, &rule_text);
        let faults = result.warnings.iter().chain((result.outcome == Outcome::Broken).then_some(&result.detail));
        for message in faults.cloned() {
            sarif.add(
                &Item { rule: &result.id, level: Level::Warning, message, file: &result.script, line: None },
                &rule_text,
            );
        }
    }
    sarif
}

//! `govmem verify`.

use governed_memory::{Basis, Check, Kind, Outcome, Privacy, Repair, Verification, Verified};
use serde_json::json;

use super::{Context, rules};
use crate::args::Verify;
use crate::page::{self, FAINT, Page, STRONG, plain, span};
use crate::report::Report;
use crate::sarif::{Item, Level, Sarif};

const OUTCOMES: [Outcome; 4] = [Outcome::Passed, Outcome::Violated, Outcome::Broken, Outcome::Uncheckable];

pub fn run(context: &Context, args: &Verify) -> super::Outcome {
    let verification = context.registry.verify(&args.scripts.programs(), &context.person())?;
    let mut report = Report::new(json!(verification));
    for memory in &verification.memories {
        write(&mut report.page, memory);
    }
    if verification.memories.is_empty() {
        report.note("no promoted memories here; `govmem scan` checks instruction files without any");
    } else {
        report.page.line("");
    }
    report.page.line(OUTCOMES.map(|outcome| format!("{outcome} {}", verification.count(outcome))).join(", "));

    if let Some(error) = &verification.unrecorded {
        report.warn(format!("the changes of outcome are not in the history: {error}"));
    }
    if args.repair {
        let repairs = context.registry.repair(&verification, &context.person())?;
        describe_repairs(&mut report, &repairs);
    } else if verification.memories.iter().flat_map(|memory| &memory.checks).any(|check| check.moved_to.is_some()) {
        report.hint("`govmem verify --repair` drafts a corrected memory for each whose file has moved");
    }
    if verification.count(Outcome::Violated) > 0 {
        report.found_something();
    }
    Ok(if args.sarif { report.with_sarif(sarif(&verification)) } else { report })
}

fn write(page: &mut Page, memory: &Verified) {
    page.table(&[vec![page::outcome(memory.outcome).padded(11), span(STRONG, &memory.id), plain(&memory.text)]]);
    let label = |label: &str| span(FAINT, format!("{:14}{label:8}", ""));
    for check in memory.checks.iter().filter(|check| is_worth_showing(check, memory)) {
        page.spans([label("expected"), plain(&check.expected)]);
        if check.detail != check.expected {
            page.spans([label("found"), plain(found(check))]);
        }
    }
    if let Some(script) = &memory.script {
        rules::write_findings(page, script);
    }
    if memory.outcome == Outcome::Violated {
        let effect = if memory.kind == Kind::Rule { "it is a rule, so it is still served" } else { "it is withheld" };
        page.spans([label("so"), plain(effect)]);
    }
}

/// Of a memory that fails, only the checks that do.
fn is_worth_showing(check: &Check, memory: &Verified) -> bool {
    match check.outcome {
        Outcome::Violated | Outcome::Broken => true,
        Outcome::Passed => memory.outcome == Outcome::Passed && check.basis != Basis::RuleLine,
        Outcome::Uncheckable => false,
    }
}

fn found(check: &Check) -> String {
    let moved = check.moved_to.as_ref().map(|place| format!(": it moved to `{place}`"));
    format!("{}{}", check.detail, moved.unwrap_or_default())
}

fn describe_repairs(report: &mut Report, repairs: &[Repair]) {
    report.json["repairs"] = json!(repairs);
    if repairs.is_empty() {
        report.note("nothing to repair: no file was found to have moved");
    }
    for Repair { id, successor, obstacle, .. } in repairs {
        if let Some(new) = successor {
            let how = if new.folded { "was already drafted for" } else { "is drafted for" };
            report.page.spans([
                span(STRONG, &new.id),
                plain(format!("{how} {id}; approve it with `govmem promote {}`", new.id)),
            ]);
        }
        if let Some(obstacle) = obstacle {
            report.warn(format!("`{id}` cannot be repaired: {obstacle}"));
        }
    }
}

fn sarif(verification: &Verification) -> Sarif {
    let mut sarif = Sarif::default();
    for memory in &verification.memories {
        // The report leaves this machine.
        let is_private = memory.privacy == Privacy::Private;
        let text = if is_private { "A private memory" } else { &memory.text };
        let has_findings = memory.script.as_ref().is_some_and(|script| !script.findings.is_empty());
        for check in memory.checks.iter().filter(|check| check.basis != Basis::RuleScript || !has_findings) {
            let level = match check.outcome {
                Outcome::Violated => Level::Error,
                Outcome::Broken => Level::Warning,
                Outcome::Passed | Outcome::Uncheckable => continue,
            };
            let what = if is_private {
                String::new()
            } else {
                format!(" Expected: {}. Found: {}.", check.expected, found(check))
            };
            let message = format!("The memory `{}` is {}.{what}", memory.id, check.outcome);
            let file =
                check.moved_to.as_ref().or(check.file.as_ref()).filter(|file| !is_private && !file.starts_with(".."));
            sarif.add(
                &Item { rule: &memory.id, level, message, file: file.map_or(".", |file| file), line: check.line },
                text,
            );
        }
        memory.script.iter().for_each(|script| rules::add_findings(&mut sarif, script, text));
    }
    sarif
}

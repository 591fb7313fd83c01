//! `govmem verify`.

use std::collections::HashSet;

use governed_memory::checks::{Basis, Check, Outcome, Repair, Verification, Verified};
use governed_memory::dispatch::Failure;
use governed_memory::sharing::verify_shared;
use governed_memory::{Kind, Privacy};
use serde_json::json;

use super::{Context, card, rules, share};
use crate::args::Verify;
use crate::environment::current_folder;
use crate::output::page::{self, FAINT, Page, STRONG, plain, span};
use crate::output::report::Report;
use crate::output::sarif::{Item, Level, Sarif};

const OUTCOMES: [Outcome; 4] = [Outcome::Passed, Outcome::Violated, Outcome::Broken, Outcome::Uncheckable];
/// More of them would bury what was found.
const MAX_UNCHECKABLE_NAMED: usize = 10;

pub fn run(context: &Context, args: &Verify, as_json: bool) -> super::Outcome {
    let verification = context.registry.verify(&args.scripts.programs(), &context.person())?;
    let mut report = match (as_json && !args.sarif, args.repair) {
        (true, false) => Report::print_json(&verification),
        (true, true) => Report::new(json!(verification)),
        (false, _) => Report::default(),
    };
    if verification.memories.is_empty() {
        report.note("no promoted memories here; `govmem scan` checks instruction files without any");
    }
    describe(&mut report, &verification);
    if let Some(error) = &verification.unrecorded {
        report.warn(format!("the changes of outcome are not in the history: {error}"));
    }
    if args.repair {
        let repairs = context.registry.repair(&verification, &context.person())?;
        describe_repairs(context, &mut report, &repairs)?;
    } else if verification.memories.iter().flat_map(|memory| &memory.checks).any(|check| check.moved_to.is_some()) {
        report.hint("`govmem verify --repair` drafts a corrected memory for each whose file has moved");
    }
    Ok(if args.sarif { report.with_sarif(sarif(&verification)) } else { report })
}

pub fn shared(args: &Verify) -> super::Outcome {
    let checked = verify_shared(&current_folder()?, args.signers.as_deref(), &args.scripts.programs())?;
    let (mut report, mut sarif) = (Report::new(json!(checked)), sarif(&checked.evidence));
    describe(&mut report, &checked.evidence);
    share::fail_each(&mut report, &checked.faults);
    for fault in &checked.faults {
        let (message, file) = (format!("This file is not accepted: {}.", fault.reason), fault.file.as_deref());
        let item = Item { rule: "shared-file", level: Level::Error, message, file: file.unwrap_or("."), line: None };
        sarif.add(&item, "A shared file is intact, properly signed and in no conflict");
    }
    if !checked.lapsed.is_empty() {
        report.warn(format!("expired or due for review, and so withheld: {}", checked.lapsed.join(" ")));
    }
    if args.signers.is_none() {
        report.note("a signature by any person's key counted, and no rule script ran; `--signers FILE` says whose do");
    }
    Ok(if args.sarif { report.with_sarif(sarif) } else { report })
}

fn describe(report: &mut Report, verification: &Verification) {
    let id_width = verification.memories.iter().map(|memory| memory.id.len()).max().unwrap_or(0).min(24);
    let names_all = verification.count(Outcome::Uncheckable) <= MAX_UNCHECKABLE_NAMED;
    for memory in verification.memories.iter().filter(|memory| names_all || memory.outcome != Outcome::Uncheckable) {
        write(&mut report.page, memory, id_width);
    }
    if !names_all {
        report.note("uncheckable: nothing that they cite could show them wrong; `--json` names them");
    }
    if !report.page.as_str().is_empty() {
        report.page.line("");
    }
    report.page.line(OUTCOMES.map(|outcome| format!("{outcome} {}", verification.count(outcome))).join(", "));

    rules::warn_of(report, verification.memories.iter().filter_map(|memory| memory.script.as_ref()));
    if verification.count(Outcome::Broken) > 0 {
        report.warn("a broken check could not run: it fails nothing, and is not an all-clear");
    }
    if verification.count(Outcome::Violated) > 0 {
        report.found_something();
    }
}

fn write(page: &mut Page, memory: &Verified, id_width: usize) {
    let head =
        [page::outcome(memory.outcome).padded(11), span(STRONG, &memory.id).padded(id_width), plain(&memory.text)];
    page.table(&[head.to_vec()]);
    let label = |label: &str| span(FAINT, format!("{:13}{label:8}", ""));
    if let Some(cause) = &memory.unapproved {
        page.spans([label("found"), plain(format!("it is not approved as it stands: {cause}"))]);
    }
    let mut said = HashSet::new();
    for check in memory.checks.iter().filter(|check| is_worth_showing(check, memory)) {
        // A file that is gone fails every check on it in the same way.
        if check.outcome == Outcome::Passed || said.insert(&check.detail) {
            page.spans([label("expected"), plain(&check.expected)]);
            if check.detail != check.expected {
                page.spans([label("found"), plain(found(check))]);
            }
        }
        if let Some(script) = memory.script.as_ref().filter(|_| check.basis == Basis::RuleScript) {
            rules::write_findings(page, script);
        }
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
        Outcome::Passed => memory.outcome == Outcome::Passed && !matches!(check.basis, Basis::RuleLine | Basis::Origin),
        Outcome::Uncheckable => false,
    }
}

fn found(check: &Check) -> String {
    let moved = check.moved_to.as_ref().map(|place| format!(": it moved to `{place}`"));
    let instead = check.instead.as_ref().map(|instead| format!(": {instead}"));
    format!("{}{}", check.detail, moved.or(instead).unwrap_or_default())
}

fn describe_repairs(context: &Context, report: &mut Report, repairs: &[Repair]) -> Result<(), Failure> {
    report.json["repairs"] = json!(repairs);
    if repairs.is_empty() {
        report.note("nothing to repair: no file was found to have moved");
    }
    for Repair { id, successor, fault, .. } in repairs {
        if let Some(fault) = fault {
            report.warn(format!("`{id}` is not repaired: {fault}"));
        }
        let Some(new) = successor else { continue };
        let drafted = context.registry.show(&new.id)?;
        let how = if new.folded { "was already drafted" } else { "is drafted" };
        report.page.spans([span(STRONG, &new.id), plain(format!("{how} to replace {id}"))]);
        report.page.quote(&drafted.text);
        if let Some(details) = &drafted.details {
            report.hint(format!(
                "approve it with `{}`",
                card::approval_command(&new.id, details, context.registry.config())
            ));
        }
    }
    Ok(())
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
        let warnings =
            memory.script.iter().flat_map(|script| script.warnings.iter().map(|warning| (&*script.script, warning)));
        for (file, message) in warnings.chain(memory.unapproved.iter().map(|cause| (".", cause))) {
            sarif.add(
                &Item { rule: &memory.id, level: Level::Warning, message: message.clone(), file, line: None },
                text,
            );
        }
    }
    sarif
}

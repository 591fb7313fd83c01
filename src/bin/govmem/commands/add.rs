//! `govmem add`.

use governed_memory::dispatch::Failure;
use governed_memory::plumbing::decode;
use governed_memory::{Candidate, Captured, Config, Details, Error, Evidence, Kind, Level, Status, Timestamp};
use serde_json::json;

use super::{Context, Outcome, approve, argument_or_stdin, card};
use crate::args::Add;
use crate::output::page::{STRONG, plain, span, status};
use crate::output::report::{Report, Tally};

/// Far over the limit on a text, so that the library names that limit.
const MAX_STDIN_BYTES: u64 = 1 << 20;

pub fn run(context: &Context, args: &Add) -> Outcome {
    for old in &args.terms.supersede {
        context.registry.show(old)?;
    }
    let captured = context.registry.capture(candidate(context, args)?, &context.person()).map_err(in_flags)?;
    if !args.approve {
        let mut report = Report::new(json!(captured));
        describe(&mut report, &captured);
        warn_of_its_past(&mut report, &captured);
        if let Some(details) = context.registry.show(&captured.id)?.details {
            card::write_checks(&mut report.page, &details);
            warn_if_never_served(context.registry.config(), &captured, &details, &mut report);
            if args.kind.is_none() && details.kind == Kind::Rule {
                report
                    .note("its wording makes it a rule, served even while the files disagree; `--kind` overrides that");
            }
            if captured.status == Status::Quarantine {
                advise(context.registry.config(), &captured, &details, &mut report);
            }
        }
        return Ok(report);
    }

    let shown = vec![context.registry.show(&captured.id)?];
    let mut tally = Tally::default();
    if let Err(failure) = approve::promote_shown(context, shown, Some(captured.digest), &args.terms, &mut tally) {
        tally.refuse(&captured.id, failure);
    }
    let mut report = approve::describe(context, &tally, "promoted");
    report.json = json!(captured);
    warn_of_its_past(&mut report, &captured);
    match tally.refused.first() {
        Some(refused) => {
            report.json["error"] = json!(refused.failure);
            describe(&mut report, &captured);
        }
        None => report.json["status"] = json!(Status::Promoted),
    }
    Ok(report)
}

fn candidate(context: &Context, args: &Add) -> Result<Candidate, Failure> {
    let bytes = argument_or_stdin(&args.text, MAX_STDIN_BYTES)?;
    if bytes.len() as u64 == MAX_STDIN_BYTES {
        return Err(Failure::refused("invalid", "`text`: is over the limit of 16 KiB"));
    }
    let text = decode(&bytes).map_err(|error| Failure::refused("invalid", format!("`text`: {error}")))?;
    let mut candidate = Candidate::new(&text).scope(args.scope).privacy(args.privacy);
    if let Some(kind) = args.kind {
        candidate = candidate.kind(kind);
    }
    if args.no_checks {
        candidate = candidate.without_checks();
    }
    if args.not_a_secret {
        // A model that has a shell has no key.
        context.signer()?;
        candidate = candidate.not_a_secret();
    }
    if let Some(id) = &args.id {
        candidate = candidate.id(id);
    }
    if let Some(key) = &args.key {
        candidate = candidate.key(key);
    }
    candidate = args.tags.iter().map(String::as_str).fold(candidate, Candidate::tag);
    candidate = args.paths.iter().map(String::as_str).fold(candidate, Candidate::path);
    candidate = args.triggers.iter().map(String::as_str).fold(candidate, Candidate::trigger);
    candidate = args.commands.iter().map(String::as_str).fold(candidate, Candidate::command);
    for cited in &args.citations {
        candidate = candidate.evidence(citation(context, cited)?);
    }
    if let Some(confidence) = args.confidence {
        candidate = candidate.confidence(confidence);
    }
    if let Some(time) = args.review_by {
        candidate = candidate.review_by(time);
    }
    if let Some(time) = args.expires.and_then(|expiry| expiry.0) {
        candidate = candidate.expires_at(time);
    }
    Ok(if args.pin { candidate.pinned() } else { candidate })
}

/// The file is looked for in the current folder, then from the project's root.
fn citation(context: &Context, cited: &str) -> Result<Evidence, Failure> {
    if cited.contains("://") {
        let failure = Failure::refused("invalid", "`--cite` takes a file of this project, not a URL");
        return Err(failure.with_hint("vouch for other sources when you promote it, with `--attest WHY`"));
    }
    let [file, lines] = Evidence::split_citation(cited);
    let here = context.folder.join(file);
    Ok(match here.exists() {
        true => Evidence::new(&format!("file:{}", here.display()), lines, Level::A),
        false => Evidence::file(file, lines),
    })
}

/// Names a bad field by the flag that set it.
fn in_flags(error: Error) -> Failure {
    let mut failure = Failure::from(error);
    if holds_a_secret(&failure) {
        failure = failure.with_hint("if it holds none, a person can say so with `--not-a-secret`");
    }
    for problem in &failure.problems {
        let flag = match problem.field.split('[').next().unwrap_or_default() {
            "evidence" => "--cite",
            "canonicalKey" => "--key",
            "paths" => "--path",
            "triggers" => "--trigger",
            "commands" => "--command",
            _ => continue,
        };
        failure.message = failure.message.replace(&format!("`{}`:", problem.field), &format!("`{flag}`:"));
    }
    failure
}

pub fn holds_a_secret(failure: &Failure) -> bool {
    failure
        .problems
        .iter()
        .any(|problem| problem.field == "text" && problem.message.starts_with("seems to hold a secret"))
}

fn describe(report: &mut Report, captured: &Captured) {
    let how = if captured.folded { "was already there:" } else { "is in" };
    report.page.spans([span(STRONG, &captured.id), plain(how), status(captured.status)]);
}

fn warn_of_its_past(report: &mut Report, captured: &Captured) {
    if !captured.not_applied.is_empty() {
        report.warn(format!(
            "`{}` was already there, so these were not applied: {}",
            captured.id,
            captured.not_applied.join(", ")
        ));
        report.hint("`govmem renew` moves its dates; for the rest, add it with a new `--id` and supersede it");
    }
    if let Some(before) = captured.turned_down_before {
        report.warn(format!("this text was {before} before"));
    }
}

fn advise(config: &Config, captured: &Captured, details: &Details, report: &mut Report) {
    let violated = details.checks.iter().find(|check| check.outcome == governed_memory::checks::Outcome::Violated);
    if let Some(check) = violated {
        report.warn(format!("it does not hold now: {}", check.detail));
    }
    if violated.is_some() && details.kind != Kind::Rule {
        report.hint("it cannot be approved until it does; if the check misreads it, add it with `--no-checks`");
        return;
    }
    report.hint(format!("approve it with `{}`", card::approval_command(&captured.id, details, config)));
}

fn warn_if_never_served(config: &Config, captured: &Captured, details: &Details, report: &mut Report) {
    if !config.scopes.contains(&details.scope) {
        report.warn(format!("`{}` memories are not served here: see `scope` in the config", details.scope));
    }
    if !config.allowed_privacy.contains(&details.privacy) {
        report.warn(format!("`{}` memories are not served here: see `allowedPrivacy` in the config", details.privacy));
    }
    if details.expires_at.is_some_and(|expiry| expiry <= Timestamp::now()) {
        report.warn("it has already expired");
    }
    let budget = if details.pinned { config.pinned_budget } else { config.token_budget };
    if !captured.fits(budget) {
        report.warn(format!("it costs {} tokens, so it cannot fit the budget of {budget}", details.tokens));
    }
}

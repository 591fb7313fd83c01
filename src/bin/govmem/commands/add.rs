//! `govmem add`.

use governed_memory::{Candidate, Captured, Evidence, Level, Status};
use serde_json::json;

use super::{Context, Outcome, approve, argument_or_stdin};
use crate::args::Add;
use crate::failure::Failure;
use crate::page::{STRONG, plain, span, status};
use crate::report::{Report, Tally};

/// Far over the limit on a text, so that the library names that limit.
const MAX_STDIN_BYTES: u64 = 1 << 20;

pub fn run(context: &Context, args: &Add) -> Outcome {
    let captured = context.registry.capture(candidate(context, args)?, &context.person())?;
    if !args.approve {
        let mut report = Report::new(json!(captured));
        describe(&mut report, &captured);
        warn_if_never_served(context, &captured, &mut report)?;
        if captured.status == Status::Quarantine {
            let vouch = if args.citations.is_empty() { " --attest WHY" } else { "" };
            report.hint(format!("approve it with `govmem promote {}{vouch}`", captured.id));
        }
        return Ok(report);
    }

    let shown = vec![context.registry.show(&captured.id)?];
    let mut tally = Tally::default();
    if let Err(failure) =
        approve::promote_shown(context, shown, Some(captured.digest), &args.terms, &mut tally)
    {
        tally.refuse(&captured.id, failure);
    }
    let mut report = approve::describe(&tally, "promoted");
    report.json = json!(captured);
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
    let text = String::from_utf8(bytes).map_err(|_| Failure::refused("invalid", "`text`: is not UTF-8"))?;
    let mut candidate = Candidate::new(text.trim_start_matches('\u{FEFF}'))
        .scope(args.scope)
        .privacy(args.privacy)
        .kind(args.kind);
    candidate = args.id.as_deref().into_iter().fold(candidate, Candidate::id);
    candidate = args.key.as_deref().into_iter().fold(candidate, Candidate::key);
    candidate = args.tags.iter().map(String::as_str).fold(candidate, Candidate::tag);
    candidate = args.paths.iter().map(String::as_str).fold(candidate, Candidate::path);
    candidate =
        args.citations.iter().map(|cited| citation(context, cited)).fold(candidate, Candidate::evidence);
    candidate = args.confidence.into_iter().fold(candidate, Candidate::confidence);
    candidate = args.review_by.into_iter().fold(candidate, Candidate::review_by);
    candidate = args.expires.into_iter().fold(candidate, Candidate::expires_at);
    Ok(if args.pin { candidate.pinned() } else { candidate })
}

/// Reads `FILE[:LINE[-LINE]]`. The file is looked for in the current folder, then from the project's root.
fn citation(context: &Context, cited: &str) -> Evidence {
    let is_range = |lines: &str| lines.splitn(2, '-').all(|line| line.parse::<usize>().is_ok());
    let (file, lines) = cited.rsplit_once(':').filter(|(_, lines)| is_range(lines)).unwrap_or((cited, ""));
    let here = context.folder.join(file);
    match here.exists() {
        true => Evidence::new(&format!("file:{}", here.display()), lines, Level::A),
        false => Evidence::file(file, lines),
    }
}

fn describe(report: &mut Report, captured: &Captured) {
    let how = if captured.folded { "was already there:" } else { "is in" };
    report.page.spans([span(STRONG, &captured.id), plain(how), status(captured.status)]);
    if let Some(before) = captured.turned_down_before {
        report.warn(format!("this text was {before} before"));
    }
}

fn warn_if_never_served(context: &Context, captured: &Captured, report: &mut Report) -> Result<(), Failure> {
    let config = context.registry.config();
    let Some(details) = context.registry.show(&captured.id)?.details else { return Ok(()) };
    if !config.scopes.contains(&details.scope) {
        report.warn(format!("`{}` memories are not served here: see `scope` in the config", details.scope));
    }
    if !config.allowed_privacy.contains(&details.privacy) {
        report.warn(format!(
            "`{}` memories are not served here: see `allowedPrivacy` in the config",
            details.privacy
        ));
    }
    let budget = if details.pinned { config.pinned_budget } else { config.token_budget };
    if details.tokens >= budget {
        report.warn(format!("it costs {} tokens, so it cannot fit the budget of {budget}", details.tokens));
    }
    Ok(())
}

//! `govmem recall` and `govmem why`.

use std::collections::BTreeMap;

use governed_memory::dispatch::Failure;
use governed_memory::import::Line;
use governed_memory::plumbing::decode_lossy;
use governed_memory::{Action, Event, Explanation, Reason, Recall, Request, Score, Verdict};
use serde_json::json;

use super::usage::loaded_lines;
use super::{Context, Outcome, argument_or_stdin};
use crate::args;
use crate::output::page::{FAINT, Page, STRONG, date, memories, plain, reason, span};
use crate::output::report::Report;

/// Of the memories that share a reason, so many are listed. `--json` has them all.
const LISTED_PER_REASON: usize = 8;

pub fn recall(context: &Context, args: &args::Recall) -> Outcome {
    let request =
        request(args.prompt.as_deref(), args.budget)?.unwrap_or_else(|| with_budget(Request::pinned(), args.budget));
    let mut request = args.files.iter().map(|file| context.folder.join(file)).fold(request, Request::touching);
    if let Some(line) = &args.command {
        request = request.running(line);
    }
    if !args.explain {
        let recall = context.registry.recall(request)?;
        let mut report = served(json!(recall), &recall);
        if recall.is_empty() {
            let waiting = context.registry.attention().map_or(0, |attention| attention.waiting);
            let quarantine =
                if waiting > 0 { format!(", with {} in quarantine", memories(waiting)) } else { String::new() };
            report.note(format!("nothing to serve{quarantine}; `--explain` says why"));
        }
        return Ok(report);
    }
    let explanation = context.registry.explain(request)?;
    let mut report = served(json!(explanation), &explanation.recall);
    explain(&mut report.page, &explanation);
    Ok(report)
}

pub fn why(context: &Context, id: &str, prompt: Option<&str>, budget: Option<u32>) -> Outcome {
    let memory = context.registry.show(id)?;
    let verdict = context.registry.why(&memory.id, request(prompt, budget)?)?;
    let mut report = Report::new(json!(verdict));
    report.page.spans([
        span(STRONG, format!("{}:", verdict.id)),
        reason(verdict.reason),
        plain(format!("({})", verdict.detail)),
    ]);
    if let Some(Event { reason: Some(said), actor, at, .. }) = withdrawal(context, &verdict)? {
        report.page.spans([
            span(FAINT, "reason:"),
            plain(said),
            span(FAINT, format!("({}, {})", actor.name, date(at))),
        ]);
    }
    if verdict.reason == Reason::Served
        && let Some(Line { file, line, .. }) = loaded_lines(context, &[memory])?.pop().flatten()
    {
        report.page.line(format!("{file}:{line} says it, so a hook does not send it to a host that loads that file"));
    }
    if let Some(remedy) = &verdict.remedy {
        report.page.spans([span(FAINT, "remedy:"), plain(remedy)]);
    }
    Ok(report)
}

/// Returns the event that turned it down, if that is why it is not served.
fn withdrawal(context: &Context, verdict: &Verdict) -> Result<Option<Event>, Failure> {
    let action = match verdict.reason {
        Reason::Rejected => Action::Rejected,
        Reason::Revoked => Action::Revoked,
        Reason::Erased => Action::Erased,
        _ => return Ok(None),
    };
    // One from before its last approval is not the cause.
    let last = context
        .registry
        .history_of(&verdict.id)?
        .into_iter()
        .rfind(|event| event.action == action || matches!(event.action, Action::Captured | Action::Promoted));
    Ok(last.filter(|event| event.action == action))
}

fn request(prompt: Option<&str>, budget: Option<u32>) -> Result<Option<Request>, Failure> {
    let Some(prompt) = prompt else { return Ok(None) };
    let bytes = argument_or_stdin(prompt, u64::MAX)?;
    Ok(Some(with_budget(Request::new(&decode_lossy(&bytes)), budget)))
}

fn with_budget(request: Request, budget: Option<u32>) -> Request {
    match budget {
        Some(tokens) => request.budget(tokens),
        None => request,
    }
}

fn served(json: serde_json::Value, recall: &Recall) -> Report {
    let mut report = Report::new(json);
    if !recall.is_empty() {
        report.page.verbatim(recall.text());
    }
    report
}

fn explain(page: &mut Page, explanation: &Explanation) {
    let recall = &explanation.recall;
    if !recall.is_empty() {
        page.line("");
    }
    page.spans([span(STRONG, format!("Served: {}, in {} tokens", recall.memories().len(), recall.tokens()))]);
    let rows = recall.memories().iter().map(|memory| {
        let score = memory.score();
        vec![
            plain(format!("  {}", memory.id())),
            plain(format!("{:.2}", score.total())),
            plain(format!("{} tokens", memory.tokens())),
            span(FAINT, parts(score)),
        ]
    });
    page.fields(&rows.collect::<Vec<_>>());

    let mut by_reason = BTreeMap::<Reason, Vec<&Verdict>>::new();
    for verdict in &explanation.left_out {
        by_reason.entry(verdict.reason).or_default().push(verdict);
    }
    page.spans([span(STRONG, format!("Left out: {}", explanation.left_out.len()))]);
    let mut rows = Vec::new();
    for (why, verdicts) in by_reason {
        let listed = verdicts.iter().take(LISTED_PER_REASON);
        rows.extend(
            listed.map(|verdict| vec![plain(format!("  {}", verdict.id)), reason(why), plain(&verdict.detail)]),
        );
        if verdicts.len() > LISTED_PER_REASON {
            rows.push(vec![
                plain("  …"),
                reason(why),
                span(FAINT, format!("and {} more", verdicts.len() - LISTED_PER_REASON)),
            ]);
        }
    }
    page.fields(&rows);
}

fn parts(score: &Score) -> String {
    let terms = score.terms.iter().map(|(term, share)| (term.as_str(), *share));
    let bonuses = [
        ("(meaning)", score.meaning),
        ("(paths)", score.paths),
        ("(query tag)", score.tags),
        ("(pinned)", score.pinned),
    ];
    let addends: Vec<String> = terms
        .chain(bonuses)
        .filter(|(_, share)| *share > 0.0)
        .map(|(name, share)| format!("{name} {share:.2}"))
        .collect();
    format!("{}; evidence ×{:.2}, confidence ×{:.3}", addends.join(" + "), score.evidence, score.confidence)
}

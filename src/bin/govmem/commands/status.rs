//! `govmem status`.

use governed_memory::{Reason, Status, Summary, Timestamp};
use serde_json::json;

use super::{Context, Outcome};
use crate::output::page::{FAINT, GOOD, PENDING, PLAIN, span};
use crate::output::report::Report;

pub fn run(context: &Context) -> Outcome {
    let (summary, trust) = (context.registry.summary()?, context.registry.trust()?);
    let registry = context.registry.config().location();
    let mut report = Report::new(json!(summary));
    report.json["registry"] = json!(registry);
    report.json["approvers"] = json!(trust.approvers.len());

    report.json["unfit"] = json!(context.registry.unfit()?);

    let news = super::sync::News::of(&context.registry);
    report.json["shared"] = json!(news);

    let names: Vec<&str> = trust.approvers.iter().map(|approver| approver.name.as_str()).collect();
    let is_withdrawn = |status: &Status| !matches!(status, Status::Quarantine | Status::Promoted | Status::Damaged);
    let rows = [
        ("registry", PLAIN, registry),
        (
            "team",
            PLAIN,
            summary.member.as_ref().map(|member| format!("{}, as {}", member.team, member.access)).unwrap_or_default(),
        ),
        ("project", PLAIN, summary.project.clone().unwrap_or_else(|| "none here yet".into())),
        ("approvers", PLAIN, if names.is_empty() { "none; run `govmem init`".into() } else { names.join(", ") }),
        ("served", GOOD, summary.served.to_string()),
        ("waiting", PENDING, waiting(&summary)),
        ("withheld", PENDING, counted(summary.withheld.iter())),
        (
            "due soon",
            PENDING,
            Some(summary.due_soon).filter(|due| *due > 0).map(|due| due.to_string()).unwrap_or_default(),
        ),
        ("withdrawn", PLAIN, counted(summary.statuses.iter().filter(|(status, _)| is_withdrawn(status)))),
        ("shared", PENDING, news.as_ref().map(ToString::to_string).unwrap_or_default()),
    ];
    let filled = rows.into_iter().filter(|(.., value)| !value.is_empty());
    report
        .page
        .fields(&filled.map(|(label, style, value)| vec![span(FAINT, label), span(style, value)]).collect::<Vec<_>>());

    super::repair::warn_of(&mut report, &context.registry.alerts()?);
    if let Some(count) = summary.statuses.get(&Status::Damaged) {
        report.warn(format!("{count} of the records cannot be read, and are kept; see `govmem list --status damaged`"));
    }
    super::trust::warn_of_bad_lines(&mut report, &trust);
    let needs_review = summary.withheld.keys().any(|reason| *reason != Reason::Budget);
    if needs_review {
        report.hint("`govmem list` marks what is withheld, and `govmem why ID` gives the remedy");
    }
    if needs_review || summary.statuses.contains_key(&Status::Quarantine) {
        report.hint("`govmem review` goes through what needs a decision");
    }
    super::pin::warn_of_unfit(context, &mut report)?;
    if summary.due_soon > 0 {
        report.hint("`govmem renew --due` renews what falls due");
    }
    Ok(report)
}

fn waiting(summary: &Summary) -> String {
    let Some(count) = summary.statuses.get(&Status::Quarantine) else { return String::new() };
    match summary.oldest_waiting.map_or(0, |since| (Timestamp::now().unix() - since.unix()) / 86_400) {
        ..=0 => format!("{count} in quarantine"),
        1 => format!("{count} in quarantine, the oldest for a day"),
        days => format!("{count} in quarantine, the oldest for {days} days"),
    }
}

fn counted<'a>(counts: impl Iterator<Item = (impl std::fmt::Display, &'a usize)>) -> String {
    counts.map(|(what, count)| format!("{count} {what}")).collect::<Vec<_>>().join(", ")
}

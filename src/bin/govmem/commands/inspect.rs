//! `govmem show`, `govmem log` and `govmem conflicts`.

use governed_memory::{AlertKind, Event};
use serde_json::json;

use super::{Context, Outcome, card, repair};
use crate::output::page::{self, FAINT, PENDING, STRONG, plain, span};
use crate::output::report::Report;

pub fn show(context: &Context, id: &str) -> Outcome {
    let memory = context.registry.show(id)?;
    let mut report = Report::new(json!(memory));
    card::write(&mut report.page, &memory);
    Ok(report)
}

pub fn log(context: &Context, id: Option<&str>) -> Outcome {
    let events = match id {
        Some(id) => context.registry.history_of(&context.registry.show(id)?.id)?,
        None => context.registry.history()?,
    };
    let mut report = Report::new(json!({ "events": events }));
    // The history can be read while the trust list or the folder cannot.
    let mut alerts = context.registry.alerts().unwrap_or_default();
    alerts.retain(|alert| alert.kind == AlertKind::DamagedHistory);
    repair::warn_of(&mut report, &alerts);
    if events.is_empty() {
        report.note("nothing has happened here yet");
    }
    let row = |event: &Event| {
        let remark = event.successor.as_ref().map(|new| format!("by {new}")).or_else(|| event.reason.clone());
        let member = event.member.as_ref().filter(|member| **member != event.actor.name);
        let member = member.map(|member| format!(", as the role {member}")).unwrap_or_default();
        let actor = format!("{} ({}{member})", event.actor.name, event.actor.role);
        [
            span(FAINT, event.at),
            span(STRONG, &event.memory),
            event.outcome.map_or_else(|| plain(event.action), page::outcome),
            plain(actor),
        ]
        .into_iter()
        .chain(remark.map(plain))
        .collect()
    };
    report.page.fields(&events.iter().map(row).collect::<Vec<_>>());
    Ok(report)
}

pub fn conflicts(context: &Context) -> Outcome {
    let conflicts = context.registry.conflicts()?;
    let mut report = Report::new(json!({ "conflicts": conflicts }));
    for conflict in &conflicts {
        report.page.spans([span(PENDING, "key"), span(STRONG, &conflict.key)]);
        for memory in &conflict.memories {
            report.page.line(format!("  {}", memory.id));
            report.page.quote(&memory.text);
        }
    }
    match conflicts.is_empty() {
        true => report.page.line("no conflicts"),
        false => report.hint("all are withheld until you run `govmem promote RIGHT --supersede WRONG`, or revoke one"),
    }
    Ok(report)
}

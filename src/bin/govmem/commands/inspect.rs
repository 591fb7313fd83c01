//! `govmem list`, `govmem show`, `govmem log` and `govmem conflicts`.

use governed_memory::dispatch::Failure;
use governed_memory::{AlertKind, Event, Memory, Status, Timestamp};
use serde_json::json;

use super::{Context, Outcome, card, repair};
use crate::output::page::{self, FAINT, PENDING, STRONG, Span, plain, span};
use crate::output::report::Report;

pub fn list(context: &Context, status: Option<Status>, as_of: Option<Timestamp>, approver: Option<&str>) -> Outcome {
    let mut memories = as_of.map_or_else(|| context.registry.list(), |time| context.registry.list_as_of(time))?;
    memories.retain(|memory| status.is_none_or(|status| memory.status == status));
    if let Some(approver) = approver {
        let known = context.registry.trust()?.approvers.into_iter().find(|known| known.fingerprint == approver);
        if known.is_none() && approver.starts_with("SHA256:") {
            return Err(
                Failure::usage("no trusted key has that fingerprint").with_hint("give the name that it signed with")
            );
        }
        let name = known.map_or_else(|| approver.to_owned(), |known| known.name);
        memories.retain(|memory| memory.details.iter().flat_map(|it| &it.approvals).any(|it| it.approver == name));
    }
    let mut report = Report::new(json!({ "memories": memories }));
    if memories.is_empty() {
        report.note(if status.is_some() || approver.is_some() || as_of.is_some() {
            "no such memories here"
        } else {
            "no memories here yet; `govmem add TEXT` captures one"
        });
        return Ok(report);
    }
    let header = ["ID", "STATUS", "SCOPE", "KIND", "TEXT"].map(|title| span(FAINT, title)).to_vec();
    report.page.table(&[header].into_iter().chain(memories.iter().map(row)).collect::<Vec<_>>());
    Ok(report)
}

fn row(memory: &Memory) -> Vec<Span> {
    let status = match memory.verdict.as_ref().filter(|verdict| card::is_news(memory, verdict)) {
        Some(verdict) => span(PENDING, format!("{} ({})", memory.status, verdict.reason)),
        None => page::status(memory.status),
    };
    let (scope, kind) = memory
        .details
        .as_ref()
        .map_or(("-".into(), "-".into()), |details| (details.scope.to_string(), card::kind(details)));
    vec![
        span(STRONG, &memory.id),
        status,
        plain(scope),
        plain(kind),
        plain(if memory.text.is_empty() { "-" } else { &memory.text }),
    ]
}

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

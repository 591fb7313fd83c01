//! `govmem share`.

use governed_memory::dispatch::Failure;
use governed_memory::sharing::{PassedOver, Shared, Transfer};
use governed_memory::{Memory, MemoryId, Reason, Status};
use serde_json::json;

use super::{Context, Outcome, card};
use crate::output::page::{FAINT, PENDING, Page, STRONG, count, plain, span, status};
use crate::output::report::Report;

/// A longer list is cut short.
const LISTED: usize = 20;

pub const STILL_SERVED: &str = "teammates are served what was shared until you run `govmem share`, and they pull";

fn is_off_the_roster(context: &Context) -> bool {
    let (Ok(key), Ok(trust)) = (context.public_key(), context.registry.trust()) else { return false };
    let roster = || context.registry.preview_sync().ok()?.roster;
    trust.approvers.iter().any(|approver| approver.signs_rosters)
        && roster().is_some_and(|roster| roster.approvers.iter().all(|person| !person.ends_with(&key.fingerprint())))
}

pub fn run(context: &Context, prefixes: &[String]) -> Outcome {
    let (mut ids, mut unknown) = (Vec::new(), Vec::new());
    for (prefix, found) in prefixes.iter().zip(context.registry.show_all(prefixes)?) {
        match found {
            Ok(memory) => ids.push(memory.id),
            Err(refusal) => unknown.push((prefix, Failure::from(refusal))),
        }
    }
    let ids: Vec<&str> = ids.iter().map(MemoryId::as_str).collect();
    let shared = match prefixes {
        [] => share(context, None)?,
        _ if ids.is_empty() => Shared::default(),
        _ => share(context, Some(&ids))?,
    };

    let mut report = Report::new(json!(shared));
    let approved = shared.written.iter().filter(|transfer| transfer.status == Status::Promoted);
    let approved: Vec<Memory> =
        context.registry.show_all(approved.map(|transfer| &transfer.id))?.into_iter().flatten().collect();
    // Whoever was asked has just read both.
    if context.assume_yes {
        write_transfers(&mut report.page, &shared.written);
        if let Some(warning) = warning_of_the_withheld(&approved) {
            report.warn(warning);
        }
    }
    report.page.line(format!("{} written, {} unchanged", count(shared.written.len(), "file"), shared.unchanged));
    fail_each(&mut report, &shared.refused);
    for (prefix, failure) in unknown {
        report.fail(&failure);
        if let Some(refused) = report.json["refused"].as_array_mut() {
            refused.push(json!({ "id": prefix, "file": null, "reason": failure.message }));
        }
    }
    for skipped in &shared.skipped {
        report.warn(format!("{} is not shared: {}", subject(skipped), skipped.reason));
    }
    if !shared.written.is_empty() && is_off_the_roster(context) {
        report.warn("the roster does not list your key, so teammates hold what you approve in quarantine; send the lead your `govmem trust key`");
    }
    if shared.ignored && shared.written.len() + shared.unchanged > 0 {
        report.warn("git ignores `.agents/memory/`, so nothing in it will travel");
    } else if !shared.written.is_empty() {
        report.hint("commit `.agents/memory/`; teammates take it in with `govmem sync`");
    }
    if approved.iter().flat_map(|memory| &memory.details).any(|it| it.triggers.len() + it.commands.len() > 0) {
        report.hint("an older govmem may skip some of these files, so teammates should have this version too");
    }
    if shared.written.iter().any(|transfer| transfer.status == Status::Erased) {
        report.warn("an erased text stays in git's history");
    }
    Ok(report)
}

fn share(context: &Context, only: Option<&[&str]>) -> Result<Shared, Failure> {
    let planned = context.registry.preview_share(only)?;
    if planned.written.is_empty() {
        return Ok(planned);
    }
    let memories = context.registry.show_all(planned.written.iter().map(|transfer| &transfer.id))?;
    let memories: Vec<Memory> = memories.into_iter().flatten().collect();
    context.confirm(&format!("Write {} to .agents/memory/?", count(planned.written.len(), "file")), |page| {
        for (transfer, memory) in planned.written.iter().zip(&memories) {
            page.spans(
                [span(STRONG, &transfer.id), status(transfer.status)]
                    .into_iter()
                    .chain(transfer.reason.as_ref().map(|reason| plain(format!("({reason})"))))
                    .chain(why_withheld(memory).map(|reason| span(PENDING, format!("(withheld: {reason})")))),
            );
            page.quote(&memory.text);
        }
        if let Some(warning) = warning_of_the_withheld(&memories) {
            page.spans([span(PENDING.bold(), "warning:"), plain(warning)]);
        }
    })?;
    let signs = planned.written.iter().any(|transfer| transfer.status != Status::Promoted);
    let signer = signs.then(|| context.signer()).transpose()?;
    Ok(context.registry.share(only, signer.as_ref(), &context.person())?)
}

fn why_withheld(memory: &Memory) -> Option<Reason> {
    memory.verdict.as_ref().filter(|verdict| card::is_news(memory, verdict)).map(|verdict| verdict.reason)
}

fn warning_of_the_withheld(memories: &[Memory]) -> Option<String> {
    let withheld = memories.iter().filter_map(why_withheld).count();
    let verb = if withheld == 1 { "is" } else { "are" };
    (withheld > 0).then(|| format!("{withheld} of these {verb} withheld here; run `govmem review` before you commit"))
}

pub fn write_transfers(page: &mut Page, transfers: &[Transfer]) {
    let row = |transfer: &Transfer| {
        let remark = transfer.reason.as_ref().map_or_else(|| span(FAINT, &transfer.file), plain);
        vec![span(STRONG, &transfer.id), status(transfer.status), remark]
    };
    page.fields(&transfers.iter().take(LISTED).map(row).collect::<Vec<_>>());
    if transfers.len() > LISTED {
        page.spans([span(FAINT, format!("and {} more", transfers.len() - LISTED))]);
    }
}

pub fn fail_each(report: &mut Report, faults: &[PassedOver]) {
    let failures: Vec<Failure> = faults.iter().map(|fault| Failure::refused("shared-file", &fault.reason)).collect();
    report.fail_each(faults.iter().map(|fault| Some(subject(fault))).zip(&failures));
}

fn subject(item: &PassedOver) -> String {
    item.file.clone().or_else(|| item.id.as_ref().map(|id| format!("`{id}`"))).unwrap_or_default()
}

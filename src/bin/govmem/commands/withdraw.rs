//! `govmem reject`, `govmem revoke` and `govmem erase`.

use std::collections::{HashMap, HashSet};

use governed_memory::import::Line;
use governed_memory::{Memory, MemoryId, Status, Withdrawal, Withdrawn};
use serde_json::json;

use super::{Context, Outcome, export, share};
use crate::args::Withdraw;
use crate::output::page::{FAINT, STRONG, memories, span, status};
use crate::output::report::{Report, Tally};
use crate::reviewing::{Warning, still_standing};

pub fn run(context: &Context, how: Withdrawal, args: &Withdraw) -> Outcome {
    let mut tally = Tally::default();
    // Looking up reads the trust list and the folder. If that fails, whole ids can still be withdrawn.
    let looked_up = context.look_up(&args.ids, &mut tally).ok();
    let ids: Vec<&str> = looked_up.as_ref().map_or_else(
        || args.ids.iter().map(String::as_str).collect(),
        |found| found.iter().map(|memory| memory.id.as_str()).collect(),
    );
    let chosen = looked_up.as_deref().unwrap_or_default();
    if how == Withdrawal::Erase && !ids.is_empty() {
        context.confirm(&format!("Erase {} for good?", memories(ids.len())), |page| {
            for memory in chosen {
                page.spans([span(STRONG, &memory.id), status(memory.status)]);
                page.quote(&memory.text);
            }
        })?;
    }

    if !ids.is_empty() {
        tally.record(ids.iter().copied(), context.registry.withdraw_all(how, &ids, &args.reason, &context.person())?);
    }

    let key = match how {
        Withdrawal::Reject => "rejected",
        Withdrawal::Revoke => "revoked",
        _ => "erased",
    };
    let mut report = tally.report(key);
    let projects: HashMap<_, _> =
        chosen.iter().filter_map(|memory| Some((&memory.id, memory.details.as_ref()?.project.as_ref()?))).collect();
    for withdrawn in &tally.done {
        // A whole id reaches into any project, so the answer says which it was.
        let project = projects.get(&withdrawn.id).map(|name| span(FAINT, format!("in the project {name}")));
        report.page.spans([span(STRONG, &withdrawn.id), status(withdrawn.status)].into_iter().chain(project));
        export::describe_removal(&mut report, &withdrawn.id, &withdrawn.files);
        if !withdrawn.same_text_in.is_empty() {
            report.warn(Warning::Twins { id: withdrawn.id.clone(), others: withdrawn.same_text_in.clone() });
        }
    }
    for old in chosen.iter().filter(|memory| memory.status == Status::Superseded) {
        if let Some(new) = approved_successor(context, &old.id) {
            report.warn(format!("`{}` now goes by `{new}`, which is still approved", old.id));
        }
    }
    if how != Withdrawal::Reject {
        say_who_had_them(context, &tally.done, &mut report, key);
        let gone: Vec<&Memory> =
            chosen.iter().filter(|memory| tally.done.iter().any(|done| done.id == memory.id)).collect();
        warn_of_originals(context, &gone, &mut report);
    }
    if tally.done.iter().any(|withdrawn| withdrawn.needs_share) {
        report.hint(share::STILL_SERVED);
    }
    Ok(report)
}

/// Whoever names a memory by its id from before a pin or an edit may mean the one that is served.
fn approved_successor(context: &Context, old: &MemoryId) -> Option<MemoryId> {
    let mut seen = HashSet::new();
    let next = |id: &MemoryId| {
        let history = context.registry.history_of(id).ok().filter(|_| seen.insert(id.clone()))?;
        history.into_iter().rev().find_map(|event| event.successor)
    };
    let last = std::iter::successors(Some(old.clone()), next).last()?;
    context.registry.show(&last).is_ok_and(|memory| memory.status == Status::Promoted).then_some(last)
}

/// The withdrawal is done, so receipts that cannot be read cost only this.
fn say_who_had_them(context: &Context, done: &[Withdrawn], report: &mut Report, key: &str) {
    let ids: Vec<MemoryId> = done.iter().map(|withdrawn| withdrawn.id.clone()).collect();
    let counts = context.registry.conversations_of(&ids).unwrap_or_default();
    for (place, (id, reached)) in ids.iter().zip(counts).enumerate() {
        report.json[key][place]["conversations"] = reached.into();
        if reached > 0 {
            report.page.line(Warning::Had { id: id.clone(), count: reached });
        }
    }
}

pub fn warn_of_originals(context: &Context, gone: &[&Memory], report: &mut Report) {
    let mut standing = Vec::new();
    for (memory, lines) in gone.iter().zip(still_standing(&context.folder, gone)) {
        for Line { file, line, .. } in lines {
            standing.push(json!({ "id": memory.id, "file": file, "line": line }));
            report.warn(Warning::Stands { id: memory.id.clone(), file, line });
        }
    }
    report.json["stillStanding"] = standing.into();
}

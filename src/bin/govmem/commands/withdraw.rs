//! `govmem reject`, `govmem revoke` and `govmem erase`.

use std::collections::HashMap;

use governed_memory::Withdrawal;

use super::{Context, Outcome};
use crate::args::Withdraw;
use crate::page::{FAINT, STRONG, memories, span, status};
use crate::report::Tally;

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

    let mut report = tally.report(match how {
        Withdrawal::Reject => "rejected",
        Withdrawal::Revoke => "revoked",
        _ => "erased",
    });
    let projects: HashMap<_, _> =
        chosen.iter().filter_map(|memory| Some((&memory.id, memory.details.as_ref()?.project.as_ref()?))).collect();
    for withdrawn in &tally.done {
        // A whole id reaches into any project, so the answer says which it was.
        let project = projects.get(&withdrawn.id).map(|name| span(FAINT, format!("in {name}")));
        report.page.spans([span(STRONG, &withdrawn.id), status(withdrawn.status)].into_iter().chain(project));
        for file in &withdrawn.files {
            match &file.fault {
                None => report.page.spans([span(FAINT, format!("  removed from {}", file.path.display()))]),
                Some(fault) => report.warn(format!(
                    "`{}` may still stand in `{}`, which {fault}",
                    withdrawn.id,
                    file.path.display()
                )),
            }
        }
        if !withdrawn.same_text_in.is_empty() {
            report.warn(format!(
                "the text of `{}` still stands in `{}`",
                withdrawn.id,
                withdrawn.same_text_in.join("`, `")
            ));
        }
    }
    Ok(report)
}

//! `govmem cutover --undo`: the files come back first, so that the agent is never without both.

use std::collections::HashSet;

use governed_memory::cutover::{Archive, Cutovers};
use governed_memory::dispatch::Failure;
use governed_memory::{Memory, Repinned, Status};
use serde_json::json;

use crate::args::Global;
use crate::commands::{Context, Outcome, pin, withdraw};
use crate::output::page::{GOOD, Page, memories, plain, span};
use crate::output::report::{Report, Tally};

pub fn run(context: &Context, archive: &Archive, is_dry: bool, global: &Global) -> Outcome {
    let (config, root) = (context.registry.config(), archive.root());
    let unwritable = |error| Failure::refused("unwritable", error);
    let (files, mut record) = (archive.contents().map_err(unwritable)?, Cutovers::open(config)?);
    let all = context.registry.list()?;
    let (pins, budget) = (record.to_repin(root, &all), record.budget_before(root, config));
    let mut report =
        Report::new(json!({ "moved": files, "pinned": [], "unpinned": [], "refused": [], "dryRun": is_dry }));
    if files.is_empty() && pins.is_empty() && budget.is_none() {
        report.json["stillStanding"] = json!([]);
        report.page.line("there is no cut-over to undo");
        return Ok(report);
    }
    let show = |page: &mut Page| {
        for step in &files {
            page.line(format!("{} comes back", step.file));
        }
        page.line(format!("the pins of {} go back to what they were", memories(pins.len())));
        if let Some(tokens) = budget {
            page.line(format!("`pinnedBudget` goes back to {tokens}"));
        }
    };
    if is_dry {
        show(&mut report.page);
        return Ok(report);
    }
    context.confirm("Undo the cut-over?", show)?;
    let signer = (!pins.is_empty()).then(|| context.signer()).transpose()?;

    let mut tally = Tally::<Repinned>::default();
    let mut back = files.clone();
    back.retain(|step| archive.take(step).map_err(|error| tally.refuse(&step.file, unwritable(error))).is_ok());
    report.json["moved"] = json!(back);
    // While a file is still aside, its pins are all that the agent has of it.
    if tally.refused.is_empty() {
        archive.close().map_err(unwritable)?;
        for (key, pinned) in [("unpinned", false), ("pinned", true)] {
            let chosen: Vec<Memory> =
                pins.iter().filter(|pin| pin.1 == pinned).map(|(memory, _)| memory.clone()).collect();
            let Some(signer) = signer.as_ref().filter(|_| !chosen.is_empty()) else { continue };
            let before = tally.done.len();
            let outcomes = context.registry.set_pinned(&chosen, pinned, signer, &context.person())?;
            tally.record(chosen.iter().map(|memory| memory.id.as_str()), outcomes);
            report.json[key] = json!(tally.done[before..]);
        }
    }
    let with_status = |status| all.iter().filter(move |memory| memory.status == status);
    let approved: HashSet<&String> = with_status(Status::Promoted).map(|memory| &memory.text).collect();
    let revoked: Vec<&Memory> = with_status(Status::Revoked).filter(|old| !approved.contains(&old.text)).collect();
    withdraw::warn_of_originals(context, &revoked, &mut report);
    pin::describe_aftermath(&mut report, &tally.done);
    if !tally.refused.is_empty() {
        report.json["refused"] = json!(tally.refused);
        report.fail_each(tally.refused.iter().map(|refused| (None, &refused.failure)));
        report.hint("run it again once that is mended");
        return Ok(report);
    }
    budget.map(|tokens| super::set_budget(tokens, global)).transpose()?;
    record.forget(root)?;
    if context.assume_yes {
        show(&mut report.page);
    }
    report.page.spans([span(GOOD, "undone:"), plain("hosts load the files again")]);
    Ok(report)
}

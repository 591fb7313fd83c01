//! `govmem cutover`: shows the plan, asks, pins, and only then moves the files.

mod preview;
mod undo;

use governed_memory::cutover::{self, Archive, Cutovers, Plan};
use governed_memory::dispatch::Failure;
use governed_memory::{Config, Memory, Repinned};
use serde_json::{Value, json};

use super::{Context, Outcome, config_file, pin};
use crate::args::{Cutover, Global};
use crate::hosts::Host;
use crate::output::page::{GOOD, count, memories, plain, span};
use crate::output::report::{Report, Tally};

pub fn run(context: &Context, args: &Cutover, global: &Global) -> Outcome {
    let (archive, config) = (Archive::of(&context.folder), context.registry.config());
    if args.undo {
        return undo::run(context, &archive, args.dry_run, global);
    }
    let plan = cutover::plan(&context.registry, &context.folder, args.keep_budget)?;
    let mut report = Report::new(describe(&plan, args.dry_run));
    if plan.moves.is_empty() {
        return with_nothing_to_move(report, &plan, &archive);
    }
    archive.check(&plan.moves).map_err(|error| Failure::refused("unwritable", error))?;
    if args.dry_run || context.assume_yes {
        preview::write(&mut report.page, &plan, config);
    }
    if Host::all().all(|host| host.installed_settings().is_none()) {
        report.hint("an agent gets these memories only through `govmem install HOST` or the dsh bundle");
    }
    if archive.is_ignored() {
        report.warn("git ignores `.agents/archive/`, so a commit would delete these files for your teammates");
    }
    if args.dry_run {
        return Ok(report);
    }

    let is_pinned = |memory: &&Memory| memory.details.as_ref().is_some_and(|details| details.pinned);
    let to_pin: Vec<&Memory> = plan.start.iter().filter(|memory| !is_pinned(memory)).collect();
    let changing: Vec<&Memory> = to_pin.iter().copied().chain(&plan.unpinned).collect();
    let all = context.registry.list()?;
    changing.iter().try_for_each(|memory| pin::check_unedited(memory, &all))?;
    let question = format!("Pin {}, and move {} aside?", memories(to_pin.len()), count(plan.moves.len(), "file"));
    context.confirm(&question, |page| preview::write(page, &plan, config))?;
    let signer = (!changing.is_empty()).then(|| context.signer()).transpose()?;

    Cutovers::open(config)?.note(archive.root(), &changing, plan.pinned_budget, config)?;
    if let Some(tokens) = plan.pinned_budget {
        set_budget(tokens, global)
            .map_err(|failure| failure.with_hint(format!("set `pinnedBudget: {tokens}` by hand")))?;
    }
    let mut tally = Tally::default();
    if let Some(signer) = &signer {
        for (chosen, pinned) in [(to_pin.into_iter().cloned().collect(), true), (plan.unpinned.clone(), false)] {
            let chosen: Vec<Memory> = chosen;
            let outcomes = context.registry.set_pinned(&chosen, pinned, signer, &context.person())?;
            tally.record(chosen.iter().map(|memory| memory.id.as_str()), outcomes);
        }
    }
    rename(&mut report.json, &tally.done);
    if !tally.done.is_empty() {
        report.page.line("the memories whose pin changed have new ids, which `govmem list` shows");
    }
    pin::describe_aftermath(&mut report, &tally.done);
    if !tally.refused.is_empty() {
        (report.json["refused"], report.json["moved"]) = (json!(tally.refused), json!([]));
        report.fail_each(tally.refused.iter().map(|refused| (None, &refused.failure)));
        report.hint("no file was moved; run it again once those are mended, or `govmem cutover --undo`");
        return Ok(report);
    }
    archive.put(&plan.moves).map_err(|error| {
        Failure::io("move the files aside", error).with_hint("run it again, or `govmem cutover --undo`")
    })?;
    report.page.spans([span(GOOD, "cut over;"), plain("`govmem cutover --undo` puts all back")]);
    report.hint("before you commit this, run `govmem share`: teammates need the memories, and the same `pinnedBudget`");
    Ok(report)
}

/// The default is left out of the file, as it was.
fn set_budget(tokens: u32, global: &Global) -> Result<(), Failure> {
    let value = Some(tokens).filter(|tokens| *tokens != Config::new("").pinned_budget);
    config_file::set(&config_file::path(global)?, &[("pinnedBudget", json!(value))])
}

fn with_nothing_to_move(mut report: Report, plan: &Plan, archive: &Archive) -> Outcome {
    if !archive.contents().is_ok_and(|contents| !contents.is_empty()) {
        let reasons: Vec<String> =
            plan.kept.iter().take(5).map(|kept| format!("; `{}`: {}", kept.file, kept.reason)).collect();
        let failure =
            Failure::refused("nothing-to-move", format!("no instruction file can be moved aside{}", reasons.concat()));
        return Err(failure.with_hint("run `govmem import` and `govmem review` first"));
    }
    report.page.line("this project is cut over already");
    Ok(report)
}

fn describe(plan: &Plan, is_dry: bool) -> Value {
    let listed = |memories: &[Memory]| -> Value {
        memories.iter().map(|memory| json!({ "id": memory.id, "replaces": null })).collect()
    };
    json!({
        "pinned": listed(&plan.start),
        "unpinned": listed(&plan.unpinned),
        "onDemand": plan.on_demand,
        "lost": plan.lost,
        "moved": plan.moves,
        "kept": plan.kept,
        "links": plan.links,
        "pinnedBudget": plan.pinned_budget,
        "tokensBefore": plan.tokens_before,
        "tokensAfter": plan.tokens_after,
        "refused": [],
        "dryRun": is_dry,
    })
}

/// Gives each memory in the report the id that it now goes by.
fn rename(report: &mut Value, done: &[Repinned]) {
    for key in ["pinned", "unpinned", "onDemand"] {
        for item in report[key].as_array_mut().into_iter().flatten() {
            if let Some(new) = done.iter().find(|new| json!(new.replaces) == item["id"]) {
                (item["id"], item["replaces"]) = (json!(new.id), json!(new.replaces));
            }
        }
    }
}

//! What a person reads before they say yes to a cut-over.

use std::collections::BTreeMap;

use governed_memory::Config;
use governed_memory::cutover::{OnDemand, Plan, Remark};

use crate::output::page::{BAD, FAINT, PENDING, Page, STRONG, Span, count, memories, plain, span};

pub fn write(page: &mut Page, plan: &Plan, config: &Config) {
    page.spans([span(STRONG, format!("Each conversation starts with {}", memories(plan.start.len())))]);
    let first_words = |text: &str| text.split_whitespace().take(24).collect::<Vec<_>>().join(" ");
    let row = |memory: &governed_memory::Memory| {
        vec![span(FAINT, format!("  {}", memory.id)), plain(first_words(&memory.text))]
    };
    page.table(&plan.start.iter().map(row).collect::<Vec<_>>());
    if !plan.unpinned.is_empty() {
        let dropped = memories(plan.unpinned.len());
        page.spans([span(
            PENDING,
            format!("  There is no room for {dropped} that a rule file always applied: they come on demand."),
        )]);
    }

    let (cued, uncued): (Vec<&OnDemand>, Vec<_>) = plan.on_demand.iter().partition(|memory| memory.cue.is_some());
    let mut by_cue = BTreeMap::<String, (usize, u32)>::new();
    for OnDemand { cue, values, tokens, .. } in &cued {
        let when = match *cue {
            Some("paths") => format!("at work in {}", values.join(", ")),
            Some("commands") => format!("before {}", values.join(", ")),
            _ => "when a prompt meets their triggers".to_owned(),
        };
        let (number, cost) = by_cue.entry(when).or_default();
        (*number, *cost) = (*number + 1, *cost + if *cue == Some("paths") { *tokens } else { 0 });
    }
    let at_once = config.cue_budget.unwrap_or(config.token_budget).max(1);
    let rows = by_cue.into_iter().map(|(when, (number, tokens))| {
        let steps = (tokens > at_once)
            .then(|| format!(", over {} steps or more; a `cueBudget` makes it fewer", tokens.div_ceil(at_once)));
        vec![plain(format!("  {number}")), plain(when + &steps.unwrap_or_default())]
    });
    section(page, span(STRONG, format!("On demand: {}", memories(cued.len()))), &rows.collect::<Vec<_>>());

    let mut by_place = BTreeMap::<(&str, &str), Vec<String>>::new();
    for OnDemand { id, file, section, line, .. } in &uncued {
        let heading = section.as_deref().and_then(|section| section.rsplit(" > ").next());
        let place = (file.as_deref().unwrap_or("added"), heading.unwrap_or_default());
        by_place.entry(place).or_default().push(line.map_or(id.to_string(), |line| line.to_string()));
    }
    let rows = by_place.into_iter().map(|((file, heading), lines)| {
        vec![plain(format!("  {file}")), plain(format!("{heading} (line {})", lines.join(", ")).trim_start())]
    });
    let title = format!(
        "No cue: {}. Only their own words bring them; `govmem triggers request` mends that",
        memories(uncued.len())
    );
    section(page, span(PENDING.bold(), title), &rows.collect::<Vec<_>>());

    section(page, span(BAD.bold(), "These would stop arriving"), &remarks(&plan.lost));
    let moved = plan.moves.iter().map(|step| {
        let how = if step.stays_as_link { "will link to" } else { "to" };
        vec![plain(format!("  {}", step.file)), span(FAINT, format!("{how} {}", step.archived))]
    });
    section(
        page,
        span(STRONG, format!("Moved aside: {}", count(plan.moves.len(), "file"))),
        &moved.collect::<Vec<_>>(),
    );
    section(page, span(STRONG, "Left in place"), &remarks(&plan.kept));
    section(page, span(PENDING.bold(), "Mend these by hand"), &remarks(&plan.links));

    page.line("");
    if let Some(tokens) = plan.pinned_budget {
        page.line(format!(
            "`pinnedBudget` becomes {tokens} in your config, for all projects; `--keep-budget` declines."
        ));
    }
    page.line(format!(
        "Tokens at the start of a conversation: {} before, {} after.",
        plan.tokens_before, plan.tokens_after
    ));
    if plan.is_over_the_cap {
        page.line("That is more than a hook sends at once: the rest of it follows with the next events.");
    }
    if plan.tokens_after > plan.tokens_before {
        page.spans([span(PENDING, "That saves nothing: files of this size do better left in place, beside the hook.")]);
    }
}

fn section(page: &mut Page, title: Span, rows: &[Vec<Span>]) {
    if !rows.is_empty() {
        page.line("");
        page.spans([title]);
        page.fields(rows);
    }
}

fn remarks(remarks: &[Remark]) -> Vec<Vec<Span>> {
    let row = |Remark { file, line, reason }: &Remark| {
        vec![plain(format!("  {file}{}", line.map(|line| format!(":{line}")).unwrap_or_default())), span(FAINT, reason)]
    };
    remarks.iter().map(row).collect()
}

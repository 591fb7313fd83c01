//! `govmem deliveries` and `govmem stats`.

use std::collections::{BTreeSet, HashSet};

use governed_memory::dispatch::Failure;
use governed_memory::import::{Importer, Line};
use governed_memory::usage::{Delivery, Use};
use governed_memory::{Memory, Status};
use serde_json::json;

use super::{Context, Outcome};
use crate::hook;
use crate::output::page::{FAINT, Page, STRONG, Span, count, date, memories, plain, span};
use crate::output::report::Report;

const LISTED: usize = 10;
/// Of a whole project's receipts, only the latest are worth a screen.
const LATEST: usize = 50;

pub fn deliveries(context: &Context, id: Option<&str>, session: Option<&str>) -> Outcome {
    let all = context.registry.deliveries(id, session)?;
    let mut report = Report::new(json!({ "deliveries": all }));
    if all.is_empty() {
        report.note(nothing_is_on_record(context));
        return Ok(report);
    }
    let start = if id.or(session).is_none() { all.len().saturating_sub(LATEST) } else { 0 };
    let row = |Delivery { at, memory, cause, host, session, .. }: &Delivery| {
        vec![span(FAINT, at), span(STRONG, memory), plain(cause), plain(host), plain(session)]
    };
    table(&mut report.page, &["AT", "MEMORY", "CAUSE", "HOST", "CONVERSATION"], all[start..].iter().map(row));
    let reached: HashSet<_> = all.iter().map(|delivery| (&delivery.host, &delivery.session)).collect();
    report.page.line(format!("{} in {}", count(all.len(), "receipt"), count(reached.len(), "conversation")));
    if start > 0 {
        report.hint(format!("these are the latest {LATEST}; give an id or `--session`, or `--json` for all"));
    }
    Ok(report)
}

pub fn stats(context: &Context) -> Outcome {
    let usage = context.registry.usage()?;
    let mut report = Report::new(json!(usage));
    match usage.since {
        Some(since) => report.page.line(format!(
            "since {}: {}, sent {} and {} tokens each on average",
            date(since),
            count(usage.conversations, "conversation"),
            memories(usage.deliveries / usage.conversations.max(1)),
            usage.tokens / usage.conversations.max(1) as u64,
        )),
        None => report.note(nothing_is_on_record(context)),
    }
    let promoted = || usage.memories.iter().filter(|memory| memory.status == Status::Promoted);
    let mut pins: Vec<&Use> = promoted().filter(|memory| memory.pinned).collect();
    pins.sort_by_key(|pin| std::cmp::Reverse((pin.tokens, pin.cost)));
    let (used, mut unused): (Vec<&Use>, Vec<&Use>) = promoted().partition(|memory| memory.deliveries > 0);
    let unsent: Vec<Memory> =
        context.registry.show_all(unused.iter().map(|memory| &memory.id))?.into_iter().flatten().collect();
    let lines = loaded_lines(context, &unsent)?;
    let loaded: HashSet<_> = unsent.iter().zip(lines).filter_map(|(memory, line)| line.and(Some(&memory.id))).collect();
    unused.retain(|memory| !loaded.contains(&memory.id));
    if !loaded.is_empty() {
        report.page.line(format!("loaded from instruction files, so not sent: {}", memories(loaded.len())));
    }
    let never = format!("never sent: {} of {}", unused.len(), promoted().count() - loaded.len());
    for (title, listed) in [("most used", &used), ("pins that cost most", &pins), (&never, &unused)] {
        if listed.is_empty() {
            continue;
        }
        let listed = &listed[..listed.len().min(LISTED)];
        let shown = context.registry.show_all(listed.iter().map(|memory| &memory.id))?;
        let rows = listed.iter().zip(shown).map(|(memory, shown)| {
            let (last, text) =
                (memory.last_delivered.map_or("-".into(), date), shown.map(|it| it.text).unwrap_or_default());
            vec![span(STRONG, &memory.id), plain(memory.deliveries), plain(memory.tokens), plain(last), plain(text)]
        });
        report.page.line("");
        report.page.spans([span(STRONG, title)]);
        table(&mut report.page, &["ID", "SENT", "TOKENS", "LAST", "TEXT"], rows);
    }
    if usage.since.is_some() && !unused.is_empty() {
        report.hint("`govmem why ID PROMPT` says why one was missed");
    }
    Ok(report)
}

/// Returns for each memory a line that has its text, in a file that a host loads by itself.
pub fn loaded_lines(context: &Context, memories: &[Memory]) -> Result<Vec<Option<Line>>, Failure> {
    let root = context.registry.root()?.unwrap_or_else(|| context.folder.clone());
    let sources = memories.iter().filter_map(|memory| memory.details.as_ref()?.provenance.file.as_ref());
    let sources: BTreeSet<_> = sources.map(|file| root.join(file)).collect();
    let files = hook::loaded_by_hosts(&context.folder, &Vec::from_iter(sources));
    let lines = Importer::new(&context.folder).keeping_everything().lines_of(&Vec::from_iter(memories), &files);
    Ok(lines.into_iter().map(|lines| lines.into_iter().next()).collect())
}

fn nothing_is_on_record(context: &Context) -> String {
    match context.registry.config().keep_deliveries_days {
        0 => "no receipts are kept, since `keepDeliveriesDays` is 0".into(),
        days => format!("no such delivery is on record here; receipts are kept for {}", count(days as usize, "day")),
    }
}

fn table(page: &mut Page, titles: &[&str], rows: impl Iterator<Item = Vec<Span>>) {
    let header = titles.iter().map(|title| span(FAINT, title)).collect();
    let rows: Vec<Vec<Span>> = [header].into_iter().chain(rows).collect();
    // A text may be cut to fit, and a conversation's id may not.
    if titles.last() == Some(&"TEXT") { page.table(&rows) } else { page.fields(&rows) }
}

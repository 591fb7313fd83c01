//! `govmem list`. It holds one memory at a time, since a registry may have very many.

use std::io::{self, BufWriter, Write};

use governed_memory::Memory;
use governed_memory::dispatch::Failure;

use super::{Context, Outcome, card};
use crate::args::List;
use crate::output::page::{self, FAINT, PENDING, STRONG, Span, plain, span};
use crate::output::report::Report;

pub fn run(context: &Context, args: &List, as_json: bool) -> Outcome {
    let (mut report, count) = if as_json { print_json(context, args) } else { table(context, args) }?;
    if count == 0 {
        let is_narrowed =
            args.status.is_some() || args.approver.is_some() || args.as_of.is_some() || !args.words.is_empty();
        report.note(match is_narrowed {
            true => "no such memories here",
            false => "no memories here yet; `govmem add TEXT` captures one",
        });
    }
    Ok(report)
}

fn table(context: &Context, args: &List) -> Result<(Report, usize), Failure> {
    let mut rows = vec![["ID", "STATUS", "SCOPE", "KIND", "TEXT"].map(|title| span(FAINT, title)).to_vec()];
    for_each_wanted(context, args, |memory| rows.push(row(memory)))?;
    let mut report = Report::default();
    if rows.len() > 1 {
        report.page.table(&rows);
    }
    Ok((report, rows.len() - 1))
}

fn print_json(context: &Context, args: &List) -> Result<(Report, usize), Failure> {
    const START: &str = "{\"memories\":[";
    let (mut out, mut printed, mut count) = (BufWriter::new(io::stdout().lock()), Ok(()), 0);
    for_each_wanted(context, args, |memory| {
        if printed.is_ok() {
            printed = write!(out, "{}", if count == 0 { START } else { "," })
                .and_then(|()| Ok(serde_json::to_writer(&mut out, memory)?));
        }
        count += 1;
    })?;
    let printed = printed.and_then(|()| writeln!(out, "{}]}}", if count == 0 { START } else { "" }));
    Ok((Report::printed(printed.and_then(|()| out.flush())), count))
}

fn for_each_wanted(context: &Context, args: &List, mut take: impl FnMut(&Memory)) -> Result<(), Failure> {
    let approver = args.approver.as_deref().map(|approver| name_of(context, approver)).transpose()?;
    let words: Vec<String> = args.words.iter().map(|word| word.to_lowercase()).collect();
    let offer = |memory: Memory| {
        let mut approvals = memory.details.iter().flat_map(|details| &details.approvals);
        let is_wanted = args.status.is_none_or(|status| memory.status == status)
            && approver.as_ref().is_none_or(|name| approvals.any(|approval| approval.approver == *name))
            && words.iter().all(|word| memory.text.to_lowercase().contains(word));
        if is_wanted {
            take(&memory);
        }
    };
    match args.as_of {
        Some(time) => context.registry.list_as_of(time)?.into_iter().for_each(offer),
        None => context.registry.for_each_listed(offer)?,
    }
    Ok(())
}

/// Takes a name, or the fingerprint of a trusted key.
fn name_of(context: &Context, approver: &str) -> Result<String, Failure> {
    match context.registry.trust()?.approvers.into_iter().find(|known| known.fingerprint == approver) {
        Some(known) => Ok(known.name),
        None if approver.starts_with("SHA256:") => {
            Err(Failure::usage("no trusted key has that fingerprint").with_hint("give the name that it signed with"))
        }
        None => Ok(approver.to_owned()),
    }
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

//! What the person is told. The model does not see it.

use governed_memory::conversation::Delivery;
use governed_memory::cutover::MAX_HOOK_BYTES as MAX_BYTES;
use governed_memory::sharing::SharedNews;
use governed_memory::{Attention, Backlog, Reason, printable};

pub fn lines_on_what_never_fits(delivery: &Delivery) -> Vec<String> {
    let mut lines = Vec::new();
    for id in &delivery.too_large {
        lines.push(format!("The memory `{id}` is not sent: it is over a hook's limit of {MAX_BYTES} bytes."));
    }
    for id in &delivery.too_large_to_withdraw {
        lines.push(format!("The model has not been told that `{id}` no longer holds: the notice is over the budget."));
    }
    lines
}

pub fn line_on_changed_files(files: &[String]) -> Option<String> {
    let (first, others) = files.split_first()?;
    let subject = match others.len() {
        0 => format!("`{}` has", printable(first)),
        more => format!("`{}` and {more} more have", printable(first)),
    };
    Some(format!("{subject} changed, so the old wording is withheld until you run `govmem review`."))
}

pub fn line_on_the_shared_folder(news: SharedNews, sync_from: Option<&str>) -> Option<String> {
    if news.is_hidden {
        return Some(
            "Memories: a sparse checkout hides your team's revocations. Run `git sparse-checkout add .agents`.".into(),
        );
    }
    let when = sync_from.map(|revision| format!("; it takes what is on `{}`", printable(revision))).unwrap_or_default();
    let what = match news.changes {
        _ if news.never_synced => "this clone has never synced its team's memories".into(),
        0 => return None,
        1 => "1 change in `.agents/memory/` waits for a sync".into(),
        changes => format!("{changes} changes in `.agents/memory/` wait for a sync"),
    };
    Some(format!("Memories: {what}. Run `govmem sync` in your own terminal{when}."))
}

pub fn line_for_the_person(attention: &Attention) -> Option<String> {
    let bound = |reason| if attention.partly_checked.contains(&reason) { "at least " } else { "" };
    let found = |reason| (bound(reason), attention.withheld.get(&reason).copied().unwrap_or(0));
    let counts = [
        (found(Reason::Stale), "withheld as stale"),
        (("", attention.due), "withheld as due"),
        (found(Reason::Conflict), "withheld as conflicting"),
        (found(Reason::Unsigned), "withheld as unsigned"),
    ];
    let counts = counts.iter().filter(|((_, count), _)| *count > 0);
    let backlog = Some(Backlog { waiting: attention.waiting, days: attention.waited_days }).filter(|it| it.waiting > 0);
    let withheld = counts.map(|((bound, count), what)| format!("{bound}{count} {what}"));
    let parts: Vec<String> = backlog.iter().map(Backlog::to_string).chain(withheld).collect();
    (!parts.is_empty()).then(|| format!("Memories: {}. Run `govmem review` in your own terminal.", parts.join(", ")))
}

//! `govmem pin` and `govmem unpin`.

use governed_memory::dispatch::Failure;
use governed_memory::{Memory, MemoryId, Repinned, Status};

use super::{Context, Outcome, card, export, share};
use crate::output::page::{FAINT, GOOD, STRONG, memories, span};
use crate::output::report::{Report, Tally};

pub fn run(context: &Context, ids: &[String], pinned: bool) -> Outcome {
    let (verb, done) = if pinned { ("pin", "pinned") } else { ("unpin", "unpinned") };
    let mut tally = Tally::default();
    let (all, mut shown) = (context.registry.list()?, Vec::new());
    for memory in context.look_up(ids, &mut tally)? {
        match check_promoted(&memory, &all, done).and_then(|()| check_unedited(&memory, &all)) {
            Ok(()) => shown.push(memory),
            Err(failure) => tally.refuse(&memory.id, failure),
        }
    }
    if !shown.is_empty() {
        context.public_key()?;
        context.confirm(&format!("Sign and {verb} {}?", memories(shown.len())), |page| {
            for memory in &shown {
                card::write(page, memory);
            }
        })?;
        let outcomes = context.registry.set_pinned(&shown, pinned, &context.signer()?, &context.person())?;
        tally.record(shown.iter().map(|memory| memory.id.as_str()), outcomes);
    }
    let mut report = tally.report(done);
    for Repinned { id, replaces, .. } in &tally.done {
        let how = replaces.as_ref().map_or("already".to_owned(), |old| format!("in place of {old}"));
        report.page.spans([span(STRONG, id), span(GOOD, done), span(FAINT, how)]);
    }
    describe_aftermath(&mut report, &tally.done);
    warn_of_unfit(context, &mut report)?;
    Ok(report)
}

fn check_promoted(Memory { id, status, .. }: &Memory, all: &[Memory], done: &str) -> Result<(), Failure> {
    if *status == Status::Promoted {
        return Ok(());
    }
    let next = |earlier: &&MemoryId| {
        let replaces =
            |memory: &&Memory| memory.details.as_ref().is_some_and(|it| it.replaces.as_ref() == Some(earlier));
        let approved = all.iter().filter(|memory| matches!(memory.status, Status::Promoted | Status::Superseded));
        approved.rev().find(replaces).map(|memory| &memory.id)
    };
    let hint = match std::iter::successors(Some(id), next).skip(1).take(all.len()).last() {
        Some(latest) => format!("it now goes by `{latest}`"),
        None => format!("`govmem why {id}` says what can be done"),
    };
    Err(Failure::refused("wrong-status", format!("`{id}` cannot be {done}: its status is `{status}`")).with_hint(hint))
}

/// A pin would take the memory's place, and leave an edit that waits with nothing to replace.
pub fn check_unedited(memory: &Memory, all: &[Memory]) -> Result<(), Failure> {
    let content = |memory: &Memory| {
        (
            memory.text.clone(),
            memory.details.as_ref().map(|details| (details.triggers.clone(), details.commands.clone())),
        )
    };
    match all.iter().find(|edit| edit.predecessor() == Some(&memory.id) && content(edit) != content(memory)) {
        Some(edit) => Err(Failure::refused(
            "wrong-status",
            format!("an edit of `{}` waits for review, as `{}`", memory.id, edit.id),
        )
        .with_hint("decide on it first, with `govmem review`")),
        None => Ok(()),
    }
}

pub fn describe_aftermath(report: &mut Report, done: &[Repinned]) {
    let approved = || done.iter().filter_map(|repinned| repinned.approved.as_ref());
    for approved in approved() {
        export::describe_removal(report, &approved.superseded.join("`, `"), &approved.files);
    }
    if approved().any(|approved| !approved.files.is_empty()) {
        report.hint("`govmem export --instructions` writes the lines again, under their new ids");
    }
    if approved().any(|approved| approved.needs_share) {
        report.hint(share::STILL_SERVED);
    }
}

pub fn warn_of_unfit(context: &Context, report: &mut Report) -> Result<(), Failure> {
    if let Some(warning) = crate::reviewing::unfit(&context.registry)? {
        report.warn(warning);
    }
    Ok(())
}

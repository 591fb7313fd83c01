//! `govmem pin` and `govmem unpin`.

use governed_memory::dispatch::Failure;
use governed_memory::{Memory, Repinned, Status};

use super::{Context, Outcome, card, export, share};
use crate::output::page::{FAINT, GOOD, STRONG, memories, span};
use crate::output::report::{Report, Tally};

pub fn run(context: &Context, ids: &[String], pinned: bool) -> Outcome {
    let (verb, done) = if pinned { ("pin", "pinned") } else { ("unpin", "unpinned") };
    let mut tally = Tally::default();
    let (shown, others): (Vec<Memory>, _) =
        context.look_up(ids, &mut tally)?.into_iter().partition(|memory| memory.status == Status::Promoted);
    for Memory { id, status, .. } in others {
        let failure = Failure::refused("wrong-status", format!("`{id}` cannot be {done}: its status is `{status}`"));
        tally.refuse(&id, failure.with_hint(format!("`govmem why {id}` says what can be done")));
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

//! `govmem keep`.

use super::{Context, Outcome, card, export, share};
use crate::output::page::{FAINT, GOOD, STRONG, memories, span};
use crate::output::report::Tally;

pub fn run(context: &Context, ids: &[String]) -> Outcome {
    let mut tally = Tally::default();
    let shown = context.look_up(ids, &mut tally)?;
    if !shown.is_empty() {
        context.public_key()?;
        context.confirm(&format!("Sign and keep {}, whatever the files say?", memories(shown.len())), |page| {
            for memory in &shown {
                card::write(page, memory);
            }
        })?;
        let outcomes = context.registry.keep(&shown, &context.signer()?, &context.person())?;
        tally.record(shown.iter().map(|memory| memory.id.as_str()), outcomes);
    }
    let mut report = tally.report("kept");
    for approved in &tally.done {
        let old = approved.superseded.join("`, `");
        report.page.spans([span(STRONG, &approved.id), span(GOOD, "kept"), span(FAINT, format!("in place of {old}"))]);
        export::describe_removal(&mut report, &old, &approved.files);
    }
    if tally.done.iter().any(|approved| approved.needs_share) {
        report.hint(share::STILL_SERVED);
    }
    Ok(report)
}

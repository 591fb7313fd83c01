//! `govmem reject`, `govmem revoke` and `govmem erase`.

use governed_memory::Withdrawal;

use super::{Context, Outcome};
use crate::args::Withdraw;
use crate::page::{STRONG, memories, span, status};
use crate::report::Tally;

pub fn run(context: &Context, how: Withdrawal, args: &Withdraw) -> Outcome {
    let mut tally = Tally::default();
    let chosen = context.look_up(&args.ids, &mut tally)?;
    if how == Withdrawal::Erase && !chosen.is_empty() {
        context.confirm(&format!("Erase {} for good?", memories(chosen.len())), |page| {
            for memory in &chosen {
                page.spans([span(STRONG, &memory.id), status(memory.status)]);
                page.quote(&memory.text);
            }
        })?;
    }
    let ids = || chosen.iter().map(|memory| memory.id.as_str());
    if !chosen.is_empty() {
        tally.record(ids(), context.registry.withdraw_all(how, ids(), &args.reason, &context.person())?);
    }

    let mut report = tally.report(match how {
        Withdrawal::Reject => "rejected",
        Withdrawal::Revoke => "revoked",
        _ => "erased",
    });
    for withdrawn in &tally.done {
        report.page.spans([span(STRONG, &withdrawn.id), status(withdrawn.status)]);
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

//! `govmem trust share` and `trust retire`.

use governed_memory::sharing::Roster;
use serde_json::json;

use super::{Context, Outcome};
use crate::output::page::{FAINT, Page, count, plain, span};
use crate::output::report::Report;

pub const TELL_THE_TEAM: &str = "if the project has a roster, `govmem trust share` tells the team";

pub fn share(context: &Context) -> Outcome {
    let roster = context.registry.preview_roster(&context.public_key()?)?;
    let mut report = Report::new(json!(roster));
    write(&mut report.page, &roster);
    if !roster.is_new {
        report.page.line(format!("version {} of the roster says that already", roster.version));
        return Ok(report);
    }
    context
        .confirm(&format!("Sign version {} of this project's roster?", roster.version), |page| write(page, &roster))?;
    context.registry.share_roster(&roster, &context.signer()?)?;
    report.page.line(format!("wrote version {} of the roster", roster.version));
    report.hint(
        "commit `.agents/memory/`; a newcomer runs `govmem trust add FILE --project NAME --roster` with your key",
    );
    Ok(report)
}

pub fn retire(context: &Context, approver: &str) -> Outcome {
    context.confirm(&format!("Stop `{approver}` from approving for this project?"), |page| {
        page.line("What it has approved stays, as far as you have synced it.");
    })?;
    let kept = context.registry.retire(approver)?;
    let mut report = Report::new(json!({ "retired": approver, "kept": kept }));
    report.page.line(format!("retired {approver}, and kept {}", count(kept, "signature")));
    report.hint(TELL_THE_TEAM);
    Ok(report)
}

pub fn write(page: &mut Page, roster: &Roster) {
    let role = |person: &String| if roster.signers.contains(person) { "approves, signs rosters" } else { "approves" };
    let approvers = roster.approvers.iter().map(|person| (person, role(person)));
    let retired = roster.retired.iter().map(|person| (person, "retired"));
    let all = approvers.chain(retired).chain(roster.distrusted.iter().map(|key| (key, "distrusted")));
    page.fields(&all.map(|(person, role)| vec![plain(person), span(FAINT, role)]).collect::<Vec<_>>());
}

//! `govmem repair`, and the alerts that call for it.

use governed_memory::{Alert, Status, shell_word};
use serde_json::json;

use super::{Context, Outcome};
use crate::output::page::count;
use crate::output::report::Report;

pub fn run(context: &Context) -> Outcome {
    let salvaged = context.registry.salvage()?;
    let mut report = Report::new(json!(salvaged));
    match &salvaged.damaged_copy {
        Some(copy) => {
            report.page.line(format!("kept {}, lost {}", count(salvaged.kept, "record"), salvaged.lost));
            report.page.line(format!("the damaged file is kept as {}", copy.display()));
        }
        None if salvaged.withdrawn_again.is_empty() && salvaged.files.is_empty() => {
            report.page.line("nothing needed repair");
        }
        None => {}
    }
    if !salvaged.withdrawn_again.is_empty() {
        report.page.line(format!("withdrawn again: {}", salvaged.withdrawn_again.join(" ")));
    }
    super::export::describe_removals(&mut report, &salvaged.files);
    if let Some(&damaged) = context.registry.summary()?.statuses.get(&Status::Damaged) {
        report.warn(format!("{} with a bad field, or the id of another, cannot be served", count(damaged, "record")));
        report.hint("`govmem list --status damaged` shows them; remove each line from the file, and add it again");
    }
    if salvaged.lost > 0 || salvaged.ended_early {
        report.hint("`erase` cannot name a lost record: delete the damaged file and its exported lines yourself");
    }
    if !salvaged.lost_ids.is_empty() {
        report.warn(format!("these records are lost: {}", salvaged.lost_ids.join(" ")));
    }
    if salvaged.ended_early {
        report.warn("the file ended among its records, so any later ones are lost too, and so is the history");
    }
    if salvaged.lost_events > 0 {
        report.warn(format!("the history lost at least {}", count(salvaged.lost_events, "event")));
    }
    for name in &salvaged.unbound_projects {
        report.warn(format!("a project lost its name and folders, and is now `{name}`"));
        report.hint(format!("run `govmem init --project {}` in its folder", shell_word(name.as_ref())));
    }
    warn_of(&mut report, &context.registry.alerts()?);
    Ok(report)
}

pub fn warn_of(report: &mut Report, alerts: &[Alert]) {
    for alert in alerts {
        report.warn(&alert.detail);
        report.hint(&alert.remedy);
    }
    report.json["alerts"] = json!(alerts);
}

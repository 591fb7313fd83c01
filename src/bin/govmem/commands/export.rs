//! `govmem export`.

use governed_memory::Exported;
use serde_json::json;

use super::{Context, Outcome};
use crate::failure::Failure;
use crate::page::{STRONG, memories, plain, span};
use crate::report::Report;

pub fn instructions(context: &Context) -> Outcome {
    let files = context.registry.export_instructions()?;
    let mut report = Report::new(json!({ "files": files }));
    if files.is_empty() {
        report.note("nothing is served here that could be exported; no file was changed");
    }
    for file in &files {
        let path = file.path.display();
        if let Some(fault) = &file.fault {
            report.fail(&Failure::refused("unwritable", format!("`{path}` {fault}")));
            continue;
        }
        report.page.spans([span(STRONG, &path), plain(summary(file))]);
        if !file.restored.is_empty() {
            report.warn(format!(
                "the lines of `{}` had been edited, and have the approved text again",
                file.restored.join("`, `")
            ));
        }
        if let Some(warning) = &file.warning {
            report.warn(format!("`{path}` {warning}"));
        }
    }
    Ok(report)
}

fn summary(file: &Exported) -> String {
    let counts = [("added", &file.added), ("removed", &file.removed), ("restored", &file.restored)];
    let changes: Vec<String> =
        counts.iter().filter(|(_, ids)| !ids.is_empty()).map(|(verb, ids)| format!("{} {verb}", ids.len())).collect();
    format!(
        "has {}: {}",
        memories(file.memories),
        if changes.is_empty() { "unchanged".into() } else { changes.join(", ") }
    )
}

//! `govmem export`.

use std::collections::BTreeMap;
use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

use governed_memory::dispatch::Failure;
use governed_memory::instructions::{Exported, Unexported};
use governed_memory::{MemoryId, Privacy, import};
use serde_json::json;

use super::{Context, Outcome};
use crate::args::{Export, Format};
use crate::output::page::{FAINT, STRONG, memories, plain, span};
use crate::output::report::Report;

pub fn run(context: &Context, args: &Export) -> Outcome {
    let mut all = context.registry.list()?;
    all.retain(|memory| memory.details.is_some() && args.status.is_none_or(|status| memory.status == status));
    let text = match args.format {
        Format::Json => import::to_json(&all),
        Format::Markdown => import::to_markdown(&all),
    };
    let mut report = match &args.output {
        None => Report::document(text),
        Some(path) => {
            write_new(path, &text).map_err(|error| Failure::io(&format!("write `{}`", path.display()), error))?;
            let mut report = Report::new(json!({ "path": path.to_string_lossy(), "memories": all.len() }));
            report.page.spans([span(STRONG, path.display()), plain(format!("has {}", memories(all.len())))]);
            report
        }
    };
    match all
        .iter()
        .filter_map(|memory| memory.details.as_ref())
        .filter(|details| details.privacy == Privacy::Private)
        .count()
    {
        0 => {}
        private => report.warn(format!("the export has {} marked private", memories(private))),
    }
    Ok(report)
}

/// It never replaces a file, so a slip cannot cost the registry or an earlier export.
fn write_new(path: &Path, text: &str) -> io::Result<()> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let written = options.write(true).create_new(true).open(path)?.write_all(text.as_bytes());
    // Half an export would pass for a whole one, and be in the way of the next try.
    written.inspect_err(|_| _ = fs::remove_file(path))
}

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
        warn_of_dropped(&mut report, &file.dropped);
        if let Some(warning) = &file.warning {
            report.warn(format!("`{path}` {warning}"));
        }
    }
    Ok(report)
}

pub fn describe_removal(report: &mut Report, id: &str, files: &[Unexported]) {
    for file in files {
        match &file.fault {
            None => report.page.spans([span(FAINT, format!("  removed from {}", file.path.display()))]),
            Some(fault) => report.warn(format!("`{id}` may still stand in `{}`, which {fault}", file.path.display())),
        }
        warn_of_dropped(report, &file.dropped);
    }
}

/// For a command that does not list each memory by itself.
pub fn describe_removals(report: &mut Report, files: &BTreeMap<MemoryId, Vec<Unexported>>) {
    for (id, files) in files {
        if files.iter().any(|file| file.fault.is_none()) {
            report.page.spans([span(STRONG, id), plain("had been exported")]);
        }
        describe_removal(report, id, files);
    }
}

fn warn_of_dropped(report: &mut Report, lines: &[String]) {
    for line in lines {
        report.warn(format!("this edited line was dropped: {line}"));
    }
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

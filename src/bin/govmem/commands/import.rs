//! `govmem import`: all the files go in one write.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use governed_memory::{Actor, Candidate, Role, import};
use serde::Serialize;
use serde_json::json;

use super::{Context, Outcome};
use crate::failure::Failure;
use crate::page::memories;
use crate::report::Report;

#[derive(Serialize)]
struct Item<T> {
    file: String,
    line: Option<u32>,
    #[serde(flatten)]
    outcome: T,
}

pub fn run(context: &Context, sources: &[PathBuf]) -> Outcome {
    let (mut origins, mut candidates, mut refused) = (Vec::new(), Vec::new(), Vec::new());
    let mut empty = Vec::new();
    for (path, read) in sources.iter().flat_map(|source| read_source(source)) {
        let file = path.display().to_string();
        match read {
            Ok(read) if read.is_empty() => empty.push(file),
            Ok(read) => {
                origins.extend(read.iter().map(|candidate| (file.clone(), candidate.line())));
                candidates.extend(read);
            }
            Err(outcome) => refused.push(Item { file, line: None, outcome }),
        }
    }
    let ignored: BTreeSet<String> = candidates.iter().flat_map(Candidate::ignored_fields).cloned().collect();

    let outcomes = context.registry.capture_all(candidates, &Actor::new(Role::Import, &context.person().name))?;
    let (mut added, mut folded) = (Vec::new(), Vec::new());
    for ((file, line), outcome) in origins.into_iter().zip(outcomes) {
        match outcome {
            Ok(outcome) if outcome.folded => folded.push(Item { file, line, outcome }),
            Ok(outcome) => added.push(Item { file, line, outcome }),
            Err(refusal) => refused.push(Item { file, line, outcome: Failure::from(refusal) }),
        }
    }

    let mut report =
        Report::new(json!({ "added": added, "folded": folded, "refused": refused, "ignoredFields": ignored }));
    report.page.line(format!(
        "{} added to quarantine, {} already there, {} refused",
        memories(added.len()),
        folded.len(),
        refused.len()
    ));
    report.fail_each(
        refused.iter().map(|item| (item.line.map(|line| format!("{} line {line}", item.file)), &item.outcome)),
    );
    for file in empty {
        report.warn(format!("`{file}` holds no memories"));
    }
    if !ignored.is_empty() {
        let names: Vec<&str> = ignored.iter().take(12).map(String::as_str).collect();
        report.warn(format!("these fields are not part of a candidate, and were left out: {}", names.join(", ")));
    }
    if !added.is_empty() {
        report.hint("read them with `govmem list`, and approve with `govmem promote ID --attest WHY`");
    }
    Ok(report)
}

fn read_source(source: &Path) -> Vec<(PathBuf, Result<Vec<Candidate>, Failure>)> {
    if source == Path::new("-") {
        return vec![("stdin".into(), import::read(std::io::stdin(), "stdin").map_err(Failure::from))];
    }
    match if source.is_dir() { json_files(source) } else { Ok(vec![source.to_owned()]) } {
        Ok(files) => {
            files.into_iter().map(|file| (file.clone(), import::read_file(&file).map_err(Failure::from))).collect()
        }
        Err(cause) => {
            vec![(source.to_owned(), Err(Failure::refused("unreadable", format!("`{}` {cause}", source.display()))))]
        }
    }
}

fn json_files(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let entries = std::fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let paths = entries.map_err(|error| format!("cannot be read: {error}"))?.into_iter().map(|entry| entry.path());
    let is_json = |path: &PathBuf| {
        let ending = path.extension().unwrap_or_default();
        path.is_file() && ["json", "jsonl", "ndjson"].iter().any(|known| ending.eq_ignore_ascii_case(known))
    };
    let mut files: Vec<PathBuf> = paths.filter(is_json).collect();
    files.sort();
    if files.is_empty() { Err("has no .json or .jsonl file directly in it".into()) } else { Ok(files) }
}

//! `govmem learn`: proposes the lessons of past conversations, in one write.

mod formats;
mod harvest;
mod logs;

use std::cell::Cell;
use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use governed_memory::dispatch::Failure;
use governed_memory::import::Importer;
use governed_memory::learn::{self, Lesson, MAX_WAITING};
use serde_json::{Value, json};

use self::harvest::{Harvest, Reading, Skipped};
use super::{Context, Outcome};
use crate::args::Learn;
use crate::output::page::{FAINT, PENDING, STRONG, count, span};
use crate::output::progress::Bar;
use crate::output::report::Report;

const KEYS: [&str; 8] = ["added", "folded", "missed", "refused", "changed", "gone", "ignoredFields", "tooLarge"];

pub fn run(context: &Context, args: &Learn) -> Outcome {
    let mut report = Report::new(json!(BTreeMap::from(KEYS.map(|key| (key, json!([]))))));
    let mut harvest = gather(context, args, &mut report);
    let mut found: Vec<(Lesson, String, usize)> = std::mem::take(&mut harvest.lessons).into_values().collect();
    found.sort_by(|a, b| (&a.1, a.2, a.0.text()).cmp(&(&b.1, b.2, b.0.text())));
    let places: HashMap<String, (String, usize)> =
        found.iter().map(|(lesson, file, line)| (lesson.text().to_owned(), (file.clone(), *line))).collect();
    if !args.dry_run {
        learn::propose_pending(context.registry.config());
    }
    let lessons = found.into_iter().map(|(lesson, ..)| lesson).collect();
    let mut left_out = BTreeMap::<&str, usize>::new();
    for (lesson, outcome) in learn::propose(&context.registry, lessons, args.dry_run)? {
        let (file, line) = places.get(lesson.text()).cloned().unwrap_or_default();
        match listed(&lesson, outcome) {
            Ok((key, mut item)) => {
                (item["file"], item["line"]) = (file.into(), line.into());
                write_item(&mut report, key, &item);
                report.json[key].as_array_mut().into_iter().for_each(|list| list.push(item.take()));
            }
            Err(reason) => {
                *left_out.entry(reason).or_default() += 1;
                harvest.skipped.push(Skipped { file, line, last_line: line, reason });
            }
        }
    }
    conclude(&mut report, &harvest, &left_out, args.dry_run);
    Ok(report)
}

fn gather(context: &Context, args: &Learn, report: &mut Report) -> Harvest {
    let mut files: Vec<(PathBuf, bool)> = Vec::new();
    for path in if args.logs.is_empty() { logs::usual_folders() } else { args.logs.clone() } {
        match path.is_dir() || args.logs.is_empty() {
            true => files.extend(logs::logs_in(&path).into_iter().map(|log| (log, false))),
            false => files.push((path, true)),
        }
    }
    let size = |path: &PathBuf| path.metadata().map_or(0, |file| file.len());
    let (bytes_read, bytes_in_all) = (Cell::new(0), files.iter().map(|(path, _)| size(path)).sum());
    let reading =
        Reading { project: Importer::new(&context.folder), bar: Bar::default(), bytes_read: &bytes_read, bytes_in_all };
    let (mut harvest, mut refused) = (Harvest::default(), Vec::new());
    for (path, is_named) in &files {
        let end = bytes_read.get() + size(path);
        match harvest.read(path, *is_named, &reading) {
            Ok(Some(folder)) if *is_named => {
                report.warn(format!("`{}` is a conversation in `{}`, and not here", path.display(), folder.display()));
            }
            Ok(_) => {}
            Err(error) => refused.push((path, Failure::io(&format!("read `{}`", path.display()), error))),
        }
        bytes_read.set(end);
    }
    let item = |(path, failure): &(&PathBuf, Failure)| {
        let mut item = json!(failure);
        (item["file"], item["line"]) = (path.to_string_lossy().into(), Value::Null);
        item
    };
    report.json["refused"] = refused.iter().map(item).collect();
    report.fail_each(refused.iter().map(|(_, failure)| (None, failure)));
    harvest
}

/// Returns the list that a lesson goes in, and its item, or else why it is skipped.
fn listed(lesson: &Lesson, outcome: learn::Outcome) -> Result<(&'static str, Value), &'static str> {
    let (key, mut item) = match outcome {
        learn::Outcome::Proposed(new) => ("added", json!(new)),
        learn::Outcome::Missed { memory, successor: Some(new) } => {
            ("missed", json!({ "id": new.id, "replaces": memory }))
        }
        learn::Outcome::Counted(id) | learn::Outcome::Known(id) | learn::Outcome::Missed { memory: id, .. } => {
            ("folded", json!({ "id": id, "folded": true }))
        }
        learn::Outcome::TurnedDown => return Err("turned down before"),
        learn::Outcome::Full => return Err(OVER_THE_CAP),
        learn::Outcome::Unclear => return Err("pasted or unclear"),
        learn::Outcome::Secret => return Err("holding a secret"),
        learn::Outcome::Refused(_) => return Err("unfit to store"),
    };
    (item["text"], item["count"]) = (lesson.text().into(), lesson.count().into());
    Ok((key, item))
}

const OVER_THE_CAP: &str = "over the cap";

fn write_item(report: &mut Report, key: &str, item: &Value) {
    let what = match key {
        "added" => span(STRONG, item["kind"].as_str().unwrap_or_default()),
        "missed" => span(PENDING, format!("a miss of {}", item["replaces"].as_str().unwrap_or_default())),
        _ => return,
    };
    let times =
        item["count"].as_u64().filter(|count| *count > 1).map(|count| span(FAINT, format!("heard {count} times")));
    report.page.spans([what].into_iter().chain(times));
    report.page.quote(item["text"].as_str().unwrap_or_default());
}

fn conclude(report: &mut Report, harvest: &Harvest, left_out: &BTreeMap<&str, usize>, is_dry: bool) {
    (report.json["skipped"], report.json["dryRun"]) = (json!(harvest.skipped), is_dry.into());
    (report.json["conversations"], report.json["unparsed"]) = (harvest.conversations.into(), harvest.unparsed.into());
    let [added, missed, folded] =
        ["added", "missed", "folded"].map(|key| report.json[key].as_array().map_or(0, Vec::len));
    let (verb, read) = (if is_dry { "would be added" } else { "added" }, count(harvest.conversations, "conversation"));
    let rest: Vec<String> = left_out.iter().map(|(reason, number)| format!(", {number} {reason}")).collect();
    let new = count(added + missed, "lesson");
    report.page.line(format!("{read}: {new} {verb} to quarantine, {folded} already there{}", rest.concat()));
    if harvest.unparsed > 0 {
        report
            .warn(format!("skipped {} that could not be parsed; `--json` says where", count(harvest.unparsed, "line")));
    }
    if harvest.is_overfull {
        report.warn("there are more lessons than one run compares; name fewer logs");
    }
    if left_out.contains_key(OVER_THE_CAP) {
        report.hint(format!("at most {MAX_WAITING} proposals wait at once; run this again after a review"));
    }
    if harvest.conversations == 0 && report.json["refused"] == json!([]) {
        let others = count(harvest.elsewhere, "conversation");
        report.note(format!("found no log of Claude Code, Codex or dsh for this project, and {others} held elsewhere"));
    } else if added + missed > 0 && !is_dry {
        report.hint("go through them with `govmem review`");
    }
}

//! `govmem triggers request` and `govmem triggers apply`.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use governed_memory::dispatch::Failure;
use governed_memory::plumbing::decode;
use governed_memory::review::triggers::{self, Answered};
use governed_memory::{Actor, Role};
use serde_json::json;

use super::{Context, Outcome};
use crate::output::page::memories;
use crate::output::report::Report;

/// An answer is parsed whole, which takes up to 40 times its size.
const MAX_ANSWER_MIB: u64 = 4;
/// Each may be refused, with a report that is far larger than it is.
const MAX_OBJECTS: usize = 20_000;

pub fn request(context: &Context, as_json: bool) -> Outcome {
    let (request, ids) = triggers::request(&context.registry)?;
    let request = if ids.is_empty() { String::new() } else { request };
    let mut report =
        if as_json { Report::new(json!({ "request": request, "ids": ids })) } else { Report::document(request) };
    if ids.is_empty() {
        report.note("no memory here lacks triggers");
    }
    Ok(report)
}

pub fn apply(context: &Context, file: &Path) -> Outcome {
    let unreadable = |cause: String| Failure::refused("unreadable", format!("`{}` {cause}", file.display()));
    let bytes = read(file).map_err(|error| unreadable(format!("cannot be read: {error}")))?;
    if bytes.len() as u64 > MAX_ANSWER_MIB << 20 || bytes.split(|byte| *byte == b'{').nth(MAX_OBJECTS + 1).is_some() {
        let failure = unreadable(format!("is over the limit of {MAX_ANSWER_MIB} MiB or {MAX_OBJECTS} JSON objects"));
        return Err(failure.with_hint("apply it in parts"));
    }
    let answer = decode(&bytes).map_err(|error| unreadable(error.to_string()))?;
    let answered = triggers::apply(&context.registry, &answer, &Actor::new(Role::Import, &context.person().name))?;
    if answered.is_empty() {
        let failure = unreadable("has no line of JSON".into());
        return Err(failure.with_hint("give it an agent's answer to `govmem triggers request`"));
    }

    let (mut applied, mut unchanged, mut refused) = (Vec::new(), Vec::new(), Vec::new());
    for Answered { line, id, outcome } in answered {
        match outcome {
            Ok(Some(proposed)) => applied.push(proposed),
            Ok(None) => unchanged.push(id),
            Err(refusal) => refused.push((line, id, Failure::from(refusal))),
        }
    }
    let described = refused.iter().map(|(line, id, failure)| {
        let mut item = json!(failure);
        (item["line"], item["id"]) = (json!(line), json!(id));
        item
    });
    let mut report =
        Report::new(json!({ "applied": applied, "unchanged": unchanged, "refused": described.collect::<Vec<_>>() }));
    let pins = applied.iter().filter(|proposed| proposed.pinned).count();
    report.page.line(format!(
        "triggers for {} wait for review, {pins} with a pin; {} unchanged, {} refused",
        memories(applied.len()),
        unchanged.len(),
        refused.len()
    ));
    report.fail_each(refused.iter().map(|(line, _, failure)| (Some(format!("line {line}")), failure)));
    if !applied.is_empty() {
        report.hint("nothing changes for a model until you approve them with `govmem review`");
    }
    Ok(report)
}

fn read(file: &Path) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if file == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(file)?) };
    let mut bytes = Vec::new();
    source.take((MAX_ANSWER_MIB << 20) + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

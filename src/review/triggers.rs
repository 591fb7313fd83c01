//! Asks the user's own agent when each memory applies, and puts its answer in quarantine.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::disk::StoreError;
use crate::instructions::is_markdown;
use crate::record::{Actor, MemoryId, Role, Status, text};
use crate::registry::{Details, Edit, Memory, Refusal, Registry};
use crate::selection::Reason;

const TASK: &str = include_str!("triggers.txt");

/// Returns a request that needs nothing else to be answered, and the memories that it asks about.
pub fn request(registry: &Registry) -> Result<(String, Vec<MemoryId>), StoreError> {
    let memories = registry.list()?;
    let edited: HashSet<&MemoryId> = memories.iter().filter_map(Memory::predecessor).collect();
    let (mut request, mut ids) = (TASK.to_owned(), Vec::new());
    for memory in memories.iter().filter(|memory| !edited.contains(&memory.id)) {
        let Some(details) = memory.details.as_ref().filter(|details| lacks_triggers(details)) else { continue };
        // A model gets nothing here that another model wrote and nobody has read, or that it may not be served.
        let is_vetted = memory.verdict.as_ref().is_some_and(|verdict| verdict.reason == Reason::Served)
            || (memory.status == Status::Quarantine && !matches!(details.provenance.role, Role::Agent | Role::Sync));
        if is_vetted && registry.config().allowed_privacy.contains(&details.privacy) {
            let known = [
                ("file", json!(details.provenance.file)),
                ("fileIsFor", json!(details.triggers.first())),
                ("paths", json!(details.paths.first().map(|_| &details.paths))),
            ];
            let known: String = known
                .iter()
                .filter(|(_, value)| !value.is_null())
                .flat_map(|(key, value)| [format!(",\"{key}\":"), value.to_string()])
                .collect();
            request.extend([
                "{\"id\":",
                &json!(memory.id).to_string(),
                &known,
                ",\"text\":",
                &json!(memory.text).to_string(),
                "}\n",
            ]);
            ids.push(memory.id.clone());
        }
    }
    Ok((request, ids))
}

/// A rule file's description is about the whole file.
fn lacks_triggers(details: &Details) -> bool {
    let is_from_a_file = details.provenance.file.as_deref().is_some_and(is_markdown);
    details.triggers.is_empty() || (details.triggers.len() == 1 && is_from_a_file)
}

/// What became of one line of an answer.
#[derive(Debug)]
pub struct Answered {
    /// Its number, from 1.
    pub line: usize,
    /// The memory that it names, if it names one.
    pub id: Option<String>,
    /// The successor that now waits for review. There is none if the line said nothing new.
    pub outcome: Result<Option<Proposed>, Refusal>,
}

/// A successor with triggers.
#[derive(Debug, Serialize)]
pub struct Proposed {
    /// Its id.
    pub id: MemoryId,
    /// The memory whose place it takes once it is approved.
    pub replaces: MemoryId,
    /// Whether it is pinned.
    pub pinned: bool,
}

#[derive(Deserialize)]
struct Line {
    id: String,
    triggers: Vec<String>,
    commands: Option<Vec<String>>,
    always: Option<bool>,
}

/// Quarantines a successor for each good line of an answer, in one write.
pub fn apply(registry: &Registry, answer: &str, actor: &Actor) -> Result<Vec<Answered>, StoreError> {
    let memories = registry.list()?;
    let by_id: HashMap<&str, &Memory> = memories.iter().map(|memory| (memory.id.as_str(), memory)).collect();
    let successors: HashMap<&MemoryId, &Memory> =
        memories.iter().filter_map(|memory| Some((memory.predecessor()?, memory))).collect();
    let (mut answered, mut wanted, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
    for (line, object) in objects_in(answer) {
        let id = object.as_ref().ok().and_then(|object| object["id"].as_str()).map(text::remark);
        let target = object.and_then(read).and_then(|said| {
            let named = *by_id.get(&*said.id).ok_or_else(|| Refusal::NotFound(text::remark(&said.id)))?;
            // A second answer builds on the first, so that one approval settles both.
            let latest =
                std::iter::successors(Some(named), |memory| successors.get(&memory.id).copied()).take(64).last();
            let latest = latest.filter(|latest| latest.text == named.text).unwrap_or(named);
            if seen.insert(&latest.id) {
                Ok((latest, said))
            } else {
                Err(Refusal::field("id", "is on an earlier line too"))
            }
        });
        let outcome = target
            .map(|(memory, said)| wanted.extend(adds_to(memory, &said).then_some((answered.len(), memory, said))));
        answered.push(Answered { line, id, outcome: outcome.map(|()| None) });
    }
    let edits = wanted.iter().map(|(_, memory, said)| {
        let commands = said.commands.as_deref().unwrap_or_default();
        (&memory.id, Edit::Cues { triggers: &said.triggers, commands, pins: pins(memory, said) })
    });
    for ((index, old, _), new) in wanted.iter().zip(registry.edit_all(edits, actor)?) {
        answered[*index].outcome =
            new.map(|new| Some(Proposed { id: new.id, replaces: old.id.clone(), pinned: new.pinned }));
    }
    Ok(answered)
}

/// A folder's memory stays with its folder.
fn pins(memory: &Memory, said: &Line) -> bool {
    said.always == Some(true) && memory.details.as_ref().is_some_and(|details| details.paths.is_empty())
}

fn adds_to(memory: &Memory, said: &Line) -> bool {
    memory.details.as_ref().is_none_or(|details| {
        said.triggers.iter().any(|trigger| !details.triggers.contains(trigger))
            || said.commands.iter().flatten().any(|command| !details.commands.contains(command))
            || (pins(memory, said) && !details.pinned)
    })
}

fn read(object: Value) -> Result<Line, Refusal> {
    let fault = |error: serde_json::Error| Refusal::field("answer", text::remark(&error.to_string()));
    let mut line: Line = serde_json::from_value(object).map_err(fault)?;
    for words in line.triggers.iter_mut().chain(line.commands.iter_mut().flatten()) {
        *words = text::spaced(words);
    }
    Ok(line)
}

/// Finds the objects among chatter, fences and a list's brackets, each with the line at which it starts.
fn objects_in(answer: &str) -> Vec<(usize, Result<Value, Refusal>)> {
    let (mut found, mut rest, mut number) = (Vec::new(), answer, 1);
    while let Some(line) = rest.split_inclusive('\n').next() {
        let is_markup = |character: char| !character.is_alphabetic() && character != '{';
        let is_an_object = |start: &usize| line[..*start].chars().all(is_markup) || line[*start..].contains("\"id\"");
        let mut used = line.len();
        if let Some(start) = line.find('{').filter(is_an_object) {
            let mut values = serde_json::Deserializer::from_str(&rest[start..]).into_iter();
            let object = values.next().and_then(Result::ok);
            used = object.as_ref().map_or(used, |_| start + values.byte_offset());
            found.push((number, object.ok_or_else(|| Refusal::field("answer", "is not a whole JSON object"))));
        }
        number += rest[..used].matches('\n').count();
        rest = &rest[used..];
    }
    found
}

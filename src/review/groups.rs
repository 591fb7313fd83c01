//! Packs memories into groups that a person can read at once and decide on together.

use std::cmp::Reverse;
use std::collections::HashMap;

use serde::Serialize;

use super::Concern;
use crate::record::{MemoryId, Role};
use crate::registry::Memory;

/// One digit picks a memory of a group.
const MAX_ITEMS: usize = 10;
const MAX_BYTES: usize = 4000;

/// One problem, or some memories from one source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Group {
    /// The problem, if it is one.
    pub concern: Option<Concern>,
    /// What sort of party proposed its memories.
    pub role: Role,
    /// The file that they were read from, or else that party's name.
    pub source: String,
    /// The sections that they stood in.
    pub sections: Vec<String>,
    /// How often its memory was heard, if that is a lesson.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heard: Option<usize>,
    /// The memories.
    pub ids: Vec<MemoryId>,
}

/// Takes each memory with its first concern.
pub(super) fn plan(mut memories: Vec<(&Memory, Option<Concern>)>) -> Vec<Group> {
    // The sides of a conflict are seen together, and so are all that are merely due.
    let mut first_seen = HashMap::new();
    let keys: HashMap<&MemoryId, usize> = (memories.iter().enumerate())
        .map(|(index, (memory, concern))| (&memory.id, *first_seen.entry(bundle(memory, *concern)).or_insert(index)))
        .collect();
    let order = |(memory, concern): &(&Memory, Option<Concern>)| {
        (concern.is_none(), concern.map(Concern::rank), Reverse(times_heard(memory)), keys[&memory.id])
    };
    memories.sort_by_key(order);

    let mut groups = Vec::new();
    for bundled in memories.chunk_by(|a, b| order(a) == order(b)) {
        let (concern, bundled): (_, Vec<&Memory>) = (bundled[0].1, bundled.iter().map(|(memory, _)| *memory).collect());
        let mut open: Vec<&Memory> = Vec::new();
        for section in bundled.chunk_by(|a, b| section_of(a) == section_of(b)) {
            // A section is split only if it is too large for any group, or would leave this one half empty.
            if !fits(open.iter().chain(section)) && fits(section.iter()) && open.len() > MAX_ITEMS * 2 / 3 {
                groups.extend(group(concern, &std::mem::take(&mut open)));
            }
            for memory in section {
                if !fits(open.iter().chain([memory])) {
                    groups.extend(group(concern, &std::mem::take(&mut open)));
                }
                open.push(memory);
            }
        }
        groups.extend(group(concern, &open));
    }
    groups
}

/// Memories with the same answer here may share a group.
fn bundle(memory: &Memory, concern: Option<Concern>) -> (Option<Concern>, Option<Role>, String) {
    let Some(details) = &memory.details else { return (concern, None, memory.id.to_string()) };
    match concern {
        // Each lesson takes one key, and a good share of them are rejected.
        None if details.heard.is_some() => (None, None, memory.id.to_string()),
        None => (None, Some(details.provenance.role), source_of(memory)),
        Some(Concern::Conflict) => (concern, None, details.canonical_key.to_lowercase()),
        Some(Concern::Gone) => (concern, None, source_of(memory)),
        Some(Concern::Expired | Concern::ReviewDue) => (concern, None, String::new()),
        Some(_) => (concern, None, memory.id.to_string()),
    }
}

fn times_heard(memory: &Memory) -> usize {
    memory.details.as_ref().and_then(|details| details.heard.as_ref()).map_or(0, |heard| heard.count)
}

fn fits<'a>(memories: impl Iterator<Item = &'a &'a Memory>) -> bool {
    let (count, bytes) =
        memories.take(MAX_ITEMS + 1).fold((0, 0), |(count, bytes), memory| (count + 1, bytes + memory.text.len()));
    count <= MAX_ITEMS && bytes <= MAX_BYTES
}

fn source_of(memory: &Memory) -> String {
    let provenance = memory.details.as_ref().map(|details| &details.provenance);
    provenance.map(|provenance| provenance.file.as_ref().unwrap_or(&provenance.name).clone()).unwrap_or_default()
}

fn section_of(memory: &Memory) -> Option<&str> {
    memory.details.as_ref()?.provenance.section.as_deref()
}

fn group(concern: Option<Concern>, memories: &[&Memory]) -> Option<Group> {
    let first = memories.first()?;
    let mut sections: Vec<String> =
        memories.iter().filter_map(|memory| section_of(memory)?.split(" > ").next()).map(str::to_owned).collect();
    sections.dedup();
    let ids = memories.iter().map(|memory| memory.id.clone()).collect();
    Some(Group {
        concern,
        role: first.details.as_ref()?.provenance.role,
        source: source_of(first),
        sections,
        heard: Some(times_heard(first)).filter(|count| *count > 0),
        ids,
    })
}

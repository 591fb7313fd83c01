//! Turns one JSON item into candidates, by the tool whose shape it has.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use serde_json::{Map, Value, json};

use super::Source;
use super::wording::is_a_rule;
use crate::record::{Candidate, Kind, Scope, Timestamp};

/// What a registry works out itself, so that an export's copy of it is no loss.
const DERIVED: [&str; 10] = [
    "digest",
    "project",
    "checks",
    "tokens",
    "approvals",
    "verdict",
    "owner",
    "turnedDownBefore",
    "replaces",
    "outdated",
];

type Lines = RangeInclusive<usize>;

/// The items of one file. An event log is folded, so its memories come out at the end.
#[derive(Default)]
pub(super) struct Items {
    remembered: Vec<Option<(Lines, Candidate)>>,
    positions: HashMap<String, usize>,
}

/// An object whose keys may be in any letter case, or in `snake_case`.
#[derive(Clone, Copy)]
struct Object<'a>(&'a Map<String, Value>);

impl<'a> Object<'a> {
    fn get(self, key: &str) -> &'a Value {
        let spells = |name: &str| name.replace(['_', '-'], "").eq_ignore_ascii_case(key);
        self.0.iter().find(|(name, _)| spells(name)).map_or(&Value::Null, |(_, value)| value)
    }

    fn text(self, key: &str) -> &'a str {
        self.get(key).as_str().unwrap_or_default().trim()
    }
}

impl Items {
    pub(super) fn take(&mut self, json: &str, lines: Lines, source: &mut Source) {
        let (line, value) = (*lines.start(), serde_json::from_str::<Value>(json).unwrap_or_default());
        let Some(item) = value.as_object().map(Object) else {
            return source.add(line, Candidate::from_partial_json(json));
        };
        match &*item.text("type").to_ascii_lowercase() {
            _ if !item.get("text").is_null() || !item.get("status").is_null() => record(item, json, lines, source),
            "entity" => entity(item, lines, source),
            "relation" => source.add(line, relation(item)),
            "remember" => self.remember(item, lines, source),
            "supersede" => {
                self.retire(item.text("id"), "a memory that was superseded", source);
                source.skip(lines, "an event that is not a memory");
            }
            "verify" => source.skip(lines, "an event that is not a memory"),
            "" if item.get("memory").is_null() => source.add(line, Candidate::from_partial_json(json)),
            _ if item.get("memory").is_null() || item.get("memory").is_object() => {
                source.add(line, Candidate::unreadable("has no `text`, and its `type` is not known"));
            }
            _ => source.add(line, mem0(item)),
        }
    }

    pub(super) fn finish(self, source: &mut Source) {
        for (lines, candidate) in self.remembered.into_iter().flatten() {
            source.add(*lines.start(), candidate);
        }
    }

    /// dsh-context-memory. Its `guard` may be a shell command, and is left out: checks come from the text.
    fn remember(&mut self, event: Object<'_>, lines: Lines, source: &mut Source) {
        let Some(memory) = event.get("memory").as_object().map(Object) else {
            return source.add(*lines.start(), Candidate::unreadable("is a `remember` event without a `memory`"));
        };
        let from_model = memory.text("source").eq_ignore_ascii_case("agent");
        let candidate = mapped(&json!({
            "text": memory.get("text"),
            "canonicalKey": memory.get("subject"),
            "kind": memory.text("kind").parse::<Kind>().ok(),
            "scope": memory.text("scope").parse::<Scope>().ok(),
            "createdAt": memory.get("createdAt").as_i64().map(|millis| Timestamp::from_unix(millis / 1000)),
            "provenance": {
                "role": from_model.then_some("agent"), "session": memory.get("sessionId"), "step": memory.get("step"),
            },
        }));
        self.retire(memory.text("id"), "an earlier copy of a memory", source);
        if !memory.text("id").is_empty() {
            self.positions.insert(memory.text("id").to_owned(), self.remembered.len());
        }
        self.remembered.push(Some((lines, candidate)));
    }

    fn retire(&mut self, id: &str, reason: &'static str, source: &mut Source) {
        if let Some((lines, _)) = self.positions.remove(id).and_then(|position| self.remembered[position].take()) {
            source.skip(lines, reason);
        }
    }
}

fn mapped(fields: &Value) -> Candidate {
    Candidate::from_partial_json(&fields.to_string())
}

/// Our own candidates and exports, and any registry of the twelve fields.
fn record(item: Object<'_>, json: &str, lines: Lines, source: &mut Source) {
    match &*item.text("status").to_ascii_lowercase() {
        "revoked" | "rejected" | "erased" | "damaged" => source.skip(lines, "a memory that was taken out of use"),
        "superseded" => source.skip(lines, "a memory that was superseded"),
        _ => {
            let mut candidate = Candidate::from_partial_json(json);
            if !item.get("approvals").is_null() {
                candidate.0.ignored.retain(|name| name != "status" && !DERIVED.contains(&&**name));
            }
            source.add(*lines.start(), candidate);
        }
    }
}

/// The MCP memory server. An entity's observations complement one another, so its name is no conflict key.
fn entity(item: Object<'_>, lines: Lines, source: &mut Source) {
    let (name, line) = (item.text("name"), *lines.start());
    let Some(observations) = item.get("observations").as_array().filter(|_| !name.is_empty()) else {
        return source.add(line, Candidate::unreadable("is an entity without a `name` or a list of `observations`"));
    };
    if observations.is_empty() {
        source.skip(lines, "an entity with no observations");
    }
    let tag = Some(item.text("entityType")).filter(|tag| !tag.is_empty());
    for observation in observations {
        let candidate = match observation.as_str().map(str::trim).filter(|text| !text.is_empty()) {
            Some(text) => {
                let kind = if is_a_rule(text) { Kind::Rule } else { Kind::Fact };
                Candidate::new(&format!("{name}: {text}")).in_section(name).kind(kind)
            }
            None => Candidate::unreadable("has an observation that is not a text"),
        };
        source.add(line, if let Some(tag) = tag { candidate.tag(tag) } else { candidate });
        if source.is_overfull() {
            return;
        }
    }
}

fn relation(item: Object<'_>) -> Candidate {
    match ["from", "relationType", "to"].map(|key| item.text(key)) {
        words if words.contains(&"") => {
            Candidate::unreadable("is a relation without a `from`, a `to` or a `relationType`")
        }
        [from, verb, to] => Candidate::new(&format!("{from} {} {to}", verb.replace('_', " "))).in_section("Relations"),
    }
}

/// Its ids are left out, so that a text folds into its copy from another export.
fn mem0(item: Object<'_>) -> Candidate {
    let mut candidate = mapped(&json!({
        "text": item.get("memory"),
        "tags": item.get("categories"),
        "createdAt": item.get("createdAt"),
        "expiresAt": item.get("expirationDate"),
        "provenance": { "session": item.get("runId") },
    }));
    let has_content = |key: &&str| item.get(key).as_object().is_some_and(|fields| !fields.is_empty());
    candidate.0.ignored.extend(Some("metadata").filter(has_content).map(str::to_owned));
    match item.text("userId") {
        "" => candidate,
        user => candidate.in_section(user),
    }
}

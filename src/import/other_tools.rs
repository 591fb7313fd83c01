//! Turns one JSON item into candidates, by the tool whose shape it has.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::rc::Rc;

use serde_json::{Map, Value, json};

use super::Source;
use crate::markdown::is_a_rule;
use crate::record::text::remark;
use crate::record::{Candidate, Kind, Scope, Timestamp};

/// What a registry works out itself, so that an export's copy of it is no loss.
const DERIVED: [&str; 12] = [
    "digest",
    "heard",
    "project",
    "checks",
    "tokens",
    "approvals",
    "verdict",
    "owner",
    "turnedDownBefore",
    "replaces",
    "absorbs",
    "outdated",
];

const KEPT_FROM_MEM0: [&str; 10] =
    ["createdat", "metadata", "privacy", "scope", "kind", "tags", "pinned", "paths", "expiresat", "status"];
/// What tools and people call a memory's text, the likeliest first.
pub(super) const TEXT_KEYS: [&str; 9] = ["text", "memory", "content", "note", "fact", "rule", "内容", "文本", "记忆"];

/// Reduces a field's name, so that its letter case and what stands between its words do not count.
pub(super) fn spelled(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

type Lines = RangeInclusive<usize>;

/// The items of one file. An event log is folded, so its memories come out at the end.
#[derive(Default)]
pub(super) struct Items {
    remembered: Vec<Option<(Lines, Candidate)>>,
    positions: HashMap<String, usize>,
    /// The positions among the file's candidates of those that belong to someone, and to whom.
    owned: Vec<(usize, Rc<str>)>,
    /// Whom the next item belongs to, unless it says so itself.
    pub owner: Option<Rc<str>>,
}

/// An object whose keys may be in any letter case, or in `snake_case`.
#[derive(Clone, Copy)]
struct Object<'a>(&'a Map<String, Value>);

impl<'a> Object<'a> {
    fn get(self, key: &str) -> &'a Value {
        let spells = |name: &str| name.replace(['_', '-', ' '], "").eq_ignore_ascii_case(key);
        self.0.iter().find(|(name, _)| spells(name)).map_or(&Value::Null, |(_, value)| value)
    }

    fn text(self, key: &str) -> &'a str {
        self.get(key).as_str().unwrap_or_default().trim()
    }
}

impl Items {
    pub(super) fn take(&mut self, json: &str, lines: Lines, source: &mut Source) {
        let (line, value) = (*lines.start(), serde_json::from_str::<Value>(json).unwrap_or_default());
        let owners =
            ["userId", "user", "agentId"].into_iter().filter_map(|key| Some(Object(value.as_object()?).get(key)));
        let mut named = owners.filter_map(|owner| match owner {
            Value::String(name) if !name.trim().is_empty() => Some(name.trim().to_owned()),
            _ => owner.as_i64().map(|number| format!("user {number}")),
        });
        let (owner, position) = (named.next().map(Rc::from).or(self.owner.take()), source.candidates.len());
        match &value {
            Value::Object(item) => self.take_object(Object(item), json, lines, source),
            Value::String(text) => source.add(line, Candidate::new(text)),
            _ => source.add(line, Candidate::from_partial_json(json)),
        }
        self.owned.extend((position..source.candidates.len()).filter_map(|position| Some((position, owner.clone()?))));
    }

    fn take_object(&mut self, item: Object<'_>, json: &str, lines: Lines, source: &mut Source) {
        let (line, has) = (*lines.start(), |key: &str| !item.get(key).is_null());
        match &*item.text("type").to_ascii_lowercase() {
            _ if has("text") || (has("status") && !TEXT_KEYS.iter().any(|key| has(key))) => {
                record(item, json, lines, source);
            }
            "entity" => entity(item, lines, source),
            "" if has("observations") => entity(item, lines, source),
            "relation" => source.add(line, relation(item)),
            "" if has("relationType") || has("relationship") => source.add(line, relation(item)),
            "remember" => self.remember(item, lines, source),
            "supersede" => {
                self.retire(item.text("id"), "a memory that was superseded", source);
                source.skip(lines, "an event that is not a memory");
            }
            "verify" => source.skip(lines, "an event that is not a memory"),
            sort => match TEXT_KEYS.iter().find(|key| has(key) && !item.get(key).is_object()) {
                Some(key) => under_another_name(item, key, lines, source),
                None if sort.is_empty() => source.add(line, Candidate::from_partial_json(json)),
                None => source.add(line, Candidate::unreadable("has no `text`, and its `type` is not known")),
            },
        }
    }

    pub(super) fn finish(self, source: &mut Source) {
        // "Is allergic to nuts" is about whoever a file of one person's notes belongs to, and about nobody in any other.
        let is_one_persons = self.owned.iter().all(|(_, owner)| *owner == self.owned[0].1);
        for (position, owner) in self.owned.iter().filter(|_| !is_one_persons) {
            let draft = &mut source.candidates[*position].0;
            if !draft.text.is_empty() {
                let owner = remark(owner);
                (draft.text, draft.section) = (format!("{owner}: {}", draft.text), Some(owner));
                draft.ignored.retain(|name| !["userid", "user", "agentid"].contains(&&*spelled(name)));
            }
        }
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
    let first = |keys: &[&str]| keys.iter().map(|key| item.text(key)).find(|text| !text.is_empty()).unwrap_or_default();
    match [&["from", "source"][..], &["relationType", "relationship"], &["to", "target", "destination"]].map(first) {
        words if words.contains(&"") => {
            Candidate::unreadable("is a relation without a `from`, a `to` or a `relationType`")
        }
        [from, verb, to] => Candidate::new(&format!("{from} {} {to}", verb.replace('_', " "))).in_section("Relations"),
    }
}

/// An item whose text is under `key`. mem0's ids are left out, so that a text folds into its copy from another export.
fn under_another_name(item: Object<'_>, key: &str, lines: Lines, source: &mut Source) {
    let is_mem0 = key == "memory";
    let renamed = |(name, value): (&String, &Value)| {
        let is_empty = value.is_null() || value.as_object().is_some_and(Map::is_empty);
        let name = match &*spelled(name) {
            own if own == key => "text",
            "categories" => "tags",
            "expirationdate" => "expiresAt",
            "runid" => return Some(("provenance".to_owned(), json!({ "session": value }))),
            // It keeps books of its own, and ours are the only other fields that mean anything.
            other if is_mem0 && (is_empty || !KEPT_FROM_MEM0.contains(&other)) => return None,
            _ => name,
        };
        Some((name.to_owned(), value.clone()))
    };
    let fields: Map<String, Value> = item.0.iter().filter_map(renamed).collect();
    let position = source.candidates.len();
    record(Object(&fields), &json!(fields).to_string(), lines, source);
    if let Some(added) = source.candidates.get_mut(position).filter(|_| !item.text("userId").is_empty()) {
        added.0.section = Some(remark(item.text("userId")));
    }
}

//! Reads events, which stay as text until someone asks for them.

use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

use foldhash::HashMap;
use memchr::memmem::Finder;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::State;
use crate::record::{Action, Actor, Event, Role, Status, Timestamp};

impl State {
    /// Yields the events, oldest first. A damaged one is there as far as it can be made out.
    pub(crate) fn events(&self) -> impl Iterator<Item = Event> {
        self.events_from(0)
    }

    pub(crate) fn events_from(&self, first: usize) -> impl Iterator<Item = Event> {
        (first..self.history.len()).filter_map(|position| self.event_at(position))
    }

    /// Yields the events of some memories, without reading the others.
    pub(crate) fn events_of(&self, is_wanted: impl Fn(&str) -> bool) -> impl Iterator<Item = Event> {
        self.events_where(move |line| memory_of(line).is_some_and(|id| is_wanted(&id)))
    }

    /// Yields the events that may have the outcome of a check, without reading the others.
    pub(crate) fn checks(&self) -> impl Iterator<Item = Event> {
        self.events_where(|line| line.contains("\"outcome\""))
    }

    pub(crate) fn sharings(&self) -> impl Iterator<Item = Event> {
        self.events_where(|line| line.contains("\"shared\"")).filter(|event| event.action == Action::Shared)
    }

    fn events_where(&self, is_wanted: impl Fn(&str) -> bool) -> impl Iterator<Item = Event> {
        let positions = (0..self.history.len()).filter(move |position| is_wanted(&self.history[*position]));
        positions.filter_map(|position| self.event_at(position))
    }

    fn event_at(&self, position: usize) -> Option<Event> {
        Some(Event { member: self.authors.get(position).map(ToString::to_string), ..salvage(&self.history[position])? })
    }

    /// Returns the lines of some memories' events, by id.
    pub(super) fn event_lines_of(&self, is_wanted: impl Fn(&str) -> bool) -> HashMap<String, Vec<Arc<str>>> {
        let mut lines = HashMap::<String, Vec<Arc<str>>>::default();
        for line in &self.history {
            if let Some(id) = memory_of(line).filter(|id| is_wanted(id)) {
                lines.entry(id.into_owned()).or_default().push(Arc::clone(line));
            }
        }
        lines
    }

    /// Returns the latest event that gave each memory its status. Most are among the last few, so it starts there.
    pub(super) fn events_leading_to<'a>(
        &self,
        statuses: impl Iterator<Item = (&'a str, Status)>,
    ) -> HashMap<&'a str, Event> {
        let (statuses, mut found): (HashMap<&str, Status>, _) = (statuses.collect(), HashMap::default());
        for line in self.history.iter().rev() {
            if let Some((id, status)) = memory_of(line).and_then(|id| statuses.get_key_value(&*id))
                && let Some(event) = salvage(line).filter(|it| it.action.leads_to() == *status && !it.id.is_empty())
            {
                found.entry(*id).or_insert(event);
            }
            if found.len() == statuses.len() {
                break;
            }
        }
        found
    }

    pub(crate) fn event_count(&self) -> usize {
        self.history.len()
    }

    /// Counts the lines of the history that are not whole events.
    pub(crate) fn damaged_events(&self) -> usize {
        self.history.iter().filter(|line| serde_json::from_str::<Event>(line).is_err()).count()
    }
}

/// Returns the memory that an event is about, even if the rest of it cannot be read.
pub(crate) fn memory_of(line: &str) -> Option<Cow<'_, str>> {
    // Inside a string the quotation marks would be escaped.
    const KEY: &str = "\"memory\":\"";
    static FINDER: LazyLock<Finder<'_>> = LazyLock::new(|| Finder::new(KEY));
    let as_we_write_it = FINDER.find(line.as_bytes()).and_then(|start| line[start + KEY.len()..].split_once('"'));
    match as_we_write_it {
        Some((id, _)) if !id.contains('\\') => Some(id.into()),
        _ => field(&serde_json::from_str(line).ok()?, "memory").map(Cow::Owned),
    }
}

/// Reads an event. Of a damaged one it takes the fields that are sound, if those say what happened to which memory.
pub(super) fn salvage(line: &str) -> Option<Event> {
    serde_json::from_str(line).ok().or_else(|| {
        let value: Value = serde_json::from_str(line).ok()?;
        let role = field(&value["actor"], "role").unwrap_or(Role::Plugin);
        let actor = Actor::new(role, &field::<String>(&value["actor"], "name").unwrap_or_default());
        let (id, at) =
            (field(&value, "id").unwrap_or_default(), field(&value, "at").unwrap_or(Timestamp::from_unix(0)));
        Some(Event {
            reason: field(&value, "reason"),
            successor: field(&value, "successor"),
            ..Event::new(id, at, field(&value, "action")?, field(&value, "memory")?, actor)
        })
    })
}

fn field<T: DeserializeOwned>(object: &Value, name: &str) -> Option<T> {
    T::deserialize(object.get(name)?).ok()
}

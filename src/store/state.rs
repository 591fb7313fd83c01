//! The whole registry at one moment. Copies share their lines, so a transaction starts cheaply.

use std::path::PathBuf;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Entries, Entry, Member, to_line};
use crate::record::{Event, MemoryId, Record, Scope, Status};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Project {
    pub id: String,
    pub name: String,
    /// Whether a person chose the name, so that joining a shared project keeps it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub named: bool,
    pub checkouts: Vec<Binding>,
    /// Fields that we do not know are kept, so that one of them cannot block the whole registry.
    #[serde(flatten)]
    pub other: Map<String, Value>,
}

/// Ties a checkout's random id to its folder.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Binding {
    pub id: String,
    pub folder: PathBuf,
    /// A worktree's folder belongs to the project only while the repository points back to it.
    pub worktree: bool,
    /// Whether the plain folders under it belong to it. Those under a git root always do.
    pub subfolders: bool,
    /// The name of the machine that has the folder. Only a database, which several machines use, notes it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub machine: Option<String>,
    #[serde(flatten)]
    pub other: Map<String, Value>,
}

/// Entries keep their positions for good: they are replaced or added, never removed.
#[derive(Clone, Debug, Default)]
pub(crate) struct State {
    pub projects: Vec<Project>,
    pub member: Option<Member>,
    /// This machine's name, if the store is a database.
    pub machine: Option<String>,
    entries: Vec<Arc<Entry>>,
    positions: HashMap<MemoryId, usize>,
    /// Events stay as text until someone asks for the history.
    history: Vec<Arc<str>>,
    /// The database role that wrote each of the first events.
    authors: Arc<[Arc<str>]>,
}

impl State {
    /// Builds a state from lines, taking over from `previous` each one that has not changed.
    pub(super) fn from_lines(projects: Vec<Project>, records: &[&str], history: &[&str], previous: &Self) -> Self {
        let mut state = Self { projects, ..Self::default() };
        state.positions.reserve(records.len());
        for (position, &line) in records.iter().enumerate() {
            let unchanged = previous.entries.get(position).filter(|old| old.record().is_some() && old.line() == line);
            state.push(unchanged.cloned().unwrap_or_else(|| Arc::new(Entry::parse(line))));
        }
        let event = |(position, &line): (usize, &&str)| match previous.history.get(position) {
            Some(old) if **old == *line => Arc::clone(old),
            // Line ends and indentation in valid JSON are never inside a string.
            _ if line.contains('\n') => line.lines().map(str::trim).collect::<String>().into(),
            _ => line.into(),
        };
        state.history = history.iter().enumerate().map(event).collect();
        state
    }

    /// Builds a state from entries, and from events with their authors.
    #[cfg(feature = "postgres")]
    pub(super) fn from_rows(
        projects: Vec<Project>,
        entries: impl Iterator<Item = Arc<Entry>>,
        events: impl Iterator<Item = (Arc<str>, Arc<str>)>,
    ) -> Self {
        let (history, authors): (_, Vec<_>) = events.unzip();
        let mut state = Self { projects, history, authors: authors.into(), ..Self::default() };
        state.positions.reserve(entries.size_hint().1.unwrap_or(0));
        entries.for_each(|entry| state.push(entry));
        state
    }

    pub(crate) fn entries(&self) -> &[Arc<Entry>] {
        &self.entries
    }

    pub(crate) fn position(&self, id: &str) -> Option<usize> {
        self.positions.get(id).copied()
    }

    pub(crate) fn get(&self, id: &str) -> Option<&Arc<Entry>> {
        self.entries.get(self.position(id)?)
    }

    /// Stores an entry in the place of the one with its id, or at the end.
    pub(crate) fn put(&mut self, entry: Entry) {
        match entry.id().and_then(|id| self.position(id)) {
            Some(position) => self.entries[position] = Arc::new(entry),
            None => self.push(Arc::new(entry)),
        }
    }

    /// Replaces every line that has one of the ids, so that no copy of a record outlives its withdrawal.
    /// Tombstones stay as they are.
    pub(crate) fn replace_each(&mut self, ids: &HashSet<MemoryId>, replacement: impl Fn(&MemoryId, &Entry) -> Entry) {
        for entry in &mut self.entries {
            if let Some(id) = entry.id().filter(|id| ids.contains(*id) && entry.status() != Status::Erased) {
                *entry = Arc::new(replacement(id, entry));
            }
        }
    }

    pub(crate) fn push(&mut self, mut entry: Arc<Entry>) {
        if let Some(id) = entry.id().cloned() {
            let position = self.entries.len();
            if *self.positions.entry(id).or_insert(position) != position && entry.status() != Status::Erased {
                entry = Arc::new(Entry::damaged(entry.line(), "an earlier line has the same id"));
            }
        }
        self.entries.push(entry);
    }

    /// Returns the project that a record belongs to, unless it is a person's or a team's.
    pub(crate) fn project_of(&self, record: &Record) -> Option<&Project> {
        self.projects.iter().find(|project| match record.scope {
            Scope::Project => project.id == record.owner,
            Scope::Local => project.checkouts.iter().any(|checkout| checkout.id == record.owner),
            Scope::User | Scope::Team => false,
        })
    }

    /// Yields the events that can be read, oldest first.
    pub(crate) fn events(&self) -> impl Iterator<Item = Event> {
        self.history.iter().enumerate().filter_map(|(position, line)| {
            let member = self.authors.get(position).map(ToString::to_string);
            Some(Event { member, ..serde_json::from_str(line).ok()? })
        })
    }

    pub(crate) fn history(&self) -> &[Arc<str>] {
        &self.history
    }

    pub(crate) fn append(&mut self, event: &Event) {
        self.history.push(to_line(event).into());
    }

    #[cfg(feature = "postgres")]
    pub(crate) fn append_line(&mut self, line: &Arc<str>) {
        self.history.push(Arc::clone(line));
    }

    /// Takes the free text out of these memories' events, unreadable ones too. An erasure keeps its reason.
    pub(crate) fn strip_events(&mut self, ids: &HashSet<MemoryId>) {
        for line in &mut self.history {
            let Ok(mut event) = serde_json::from_str::<Map<String, Value>>(line) else { continue };
            let field = |name| event.get(name).and_then(Value::as_str).unwrap_or_default();
            if ids.contains(field("memory")) && field("action") != "erased" {
                event.retain(|name, _| {
                    ["id", "at", "action", "memory", "actor", "successor", "outcome", "checkout"].contains(&&**name)
                });
                // A model chooses its own name, so that is free text too.
                if let Some(actor) = event.get_mut("actor").filter(|actor| actor["role"] == "agent") {
                    actor["name"] = "".into();
                }
                *line = to_line(&event).into();
            }
        }
    }

    /// Whether this copy of `base` still equals it.
    pub(super) fn is_unchanged_from(&self, base: &Self) -> bool {
        (self.entries.len(), self.history.len()) == (base.entries.len(), base.history.len())
            && self.projects == base.projects
            && self.entries.iter().zip(&base.entries).all(|(ours, theirs)| Arc::ptr_eq(ours, theirs))
    }
}

impl Entries for State {
    fn projects(&self) -> &[Project] {
        &self.projects
    }

    fn member(&self) -> Option<&Member> {
        self.member.as_ref()
    }

    fn at(&self, position: usize) -> &Entry {
        &self.entries[position]
    }
}

//! The whole registry at one moment. Copies share their lines, so a transaction starts cheaply.

use std::path::PathBuf;
use std::sync::Arc;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::withdrawal_log::WithdrawalLog;
use super::{Body, Entries, Entry, Member};
use crate::record::{Action, MemoryId, Record, Scope, Status};

/// Parsed, records take as much memory again as their lines.
const MAX_KEPT_PARSED: usize = 16_384;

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
    pub(super) entries: Vec<Arc<Entry>>,
    positions: HashMap<MemoryId, usize>,
    /// The further lines of ids that have several, as after a merge.
    repeats: HashMap<MemoryId, Vec<usize>>,
    pub(super) history: Vec<Arc<str>>,
    /// The database role that wrote each of the first events.
    pub(super) authors: Arc<[Arc<str>]>,
    /// A database has none.
    pub(super) withdrawal_log: Arc<WithdrawalLog>,
    /// The memories that the file still has from before their withdrawal.
    pub(super) reapplied: Vec<MemoryId>,
}

impl State {
    pub(super) fn with_room(projects: Vec<Project>, entries: usize) -> Self {
        let mut state = Self { projects, entries: Vec::with_capacity(entries), ..Self::default() };
        state.positions.reserve(entries);
        state
    }

    /// Returns the record at a position, if it has this line.
    pub(super) fn record_at(&self, position: usize, line: &[u8]) -> Option<Arc<Entry>> {
        self.entries.get(position).filter(|old| old.traits().is_record() && old.line().as_bytes() == line).cloned()
    }

    /// Builds a state from lines, taking over from `previous` each one that has not changed.
    pub(super) fn from_lines(projects: Vec<Project>, records: &[&str], history: &[&str], previous: &Self) -> Self {
        let mut state = Self::with_room(projects, records.len());
        for (position, &line) in records.iter().enumerate() {
            state.push(previous.record_at(position, line.as_bytes()).unwrap_or_else(|| Arc::new(Entry::parse(line))));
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

    /// Builds a state that is only looked at, and never stored.
    pub(crate) fn of_records(records: Vec<Record>) -> Self {
        let mut state = Self::default();
        for record in records {
            state.push(Arc::new(Entry::of_record(record)));
        }
        state
    }

    /// Whether a withdrawal would only repeat what was done.
    ///
    /// A merge may have left a line in use beside one that has gone further. Whoever saw the first is not refused.
    pub(crate) fn has_taken(&self, id: &str, withdrawal: Action) -> bool {
        let wanted = withdrawal.leads_to();
        self.get(id).is_some_and(|entry| {
            entry.status() == wanted || (entry.status() == Status::Erased && self.positions_of(id).len() > 1)
        })
    }

    pub(crate) fn entries(&self) -> &[Arc<Entry>] {
        &self.entries
    }

    /// Shows `look` each entry in turn. A large registry does not keep what is parsed for that.
    pub(crate) fn for_each(&self, is_wanted: impl Fn(&Entry) -> bool, mut look: impl FnMut(&Entry)) {
        for entry in self.entries.iter().filter(|entry| is_wanted(entry)) {
            let copy = (self.entries.len() > MAX_KEPT_PARSED).then(|| entry.copy_if_unparsed()).flatten();
            look(copy.as_ref().unwrap_or(entry));
        }
    }

    pub(crate) fn position(&self, id: &str) -> Option<usize> {
        self.positions.get(id).copied()
    }

    pub(crate) fn get(&self, id: &str) -> Option<&Arc<Entry>> {
        self.entries.get(self.position(id)?)
    }

    pub(super) fn positions_of(&self, id: &str) -> Vec<usize> {
        self.position(id).into_iter().chain(self.repeats.get(id).into_iter().flatten().copied()).collect()
    }

    pub(super) fn repeated_ids(&self) -> Vec<MemoryId> {
        self.repeats.keys().cloned().collect()
    }

    pub(super) fn push(&mut self, mut entry: Arc<Entry>) {
        if let Some(id) = entry.id().cloned() {
            let position = self.entries.len();
            if *self.positions.entry(id.clone()).or_insert(position) != position {
                self.repeats.entry(id).or_default().push(position);
                if entry.status() != Status::Erased {
                    entry = Arc::new(Entry::damaged(entry.line(), "an earlier line has the same id"));
                }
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

    pub(crate) fn project_id_of<'a>(&'a self, entry: &'a Entry) -> Option<&'a str> {
        match entry.body() {
            Body::Record(record) => self.project_of(record).map(|project| &*project.id),
            Body::Erased(tombstone) => tombstone.project.as_deref(),
            Body::Damaged(_) => None,
        }
    }

    #[cfg(feature = "postgres")]
    pub(crate) fn history(&self) -> &[Arc<str>] {
        &self.history
    }

    /// Says why withdrawals would not outlast a restore.
    pub(crate) fn withdrawal_log_fault(&self) -> Option<&str> {
        self.withdrawal_log.fault.as_deref()
    }

    /// Whether storing this copy of `base` would change nothing.
    pub(super) fn is_unchanged_from(&self, base: &Self) -> bool {
        (self.entries.len(), self.history.len()) == (base.entries.len(), base.history.len())
            && self.projects == base.projects
            && base.reapplied.is_empty()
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

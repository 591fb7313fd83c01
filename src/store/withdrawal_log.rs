//! Remembers each withdrawal outside the registry's file, so that an older copy of that file cannot undo it.
//!
//! It holds no text. Each write adds what the log lacks, so it also learns of withdrawals that it missed.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::{Body, Entry, State, history, to_line};
use crate::disk::{self, StoreError};
use crate::record::{Action, Actor, Digest, ErasedText, Event, MemoryId, Role, Status, Timestamp};

/// One line of the log. A later line about the same event takes its place.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Logged {
    memory: MemoryId,
    pub status: Status,
    /// The id of its event in the history.
    event: String,
    at: Timestamp,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    successor: Option<MemoryId>,
    pub project: Option<String>,
    pub text: ErasedText,
    /// Salted hashes of the lines that a person has made since, by starting it over. A lost history cannot undo those.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    since: Vec<Digest>,
    /// Whether the registry was found to lack the memory altogether, so that this is said once.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub lost: bool,
}

impl Logged {
    /// Whether it was this memory, and not another that has had its id.
    pub(super) fn is_of(&self, entry: &Entry) -> bool {
        match entry.body() {
            // Its text is gone, so there is nothing to compare.
            Body::Erased(_) => true,
            _ => self.text.is(entry.text()),
        }
    }

    fn hash_of(&self, entry: &Entry) -> Digest {
        Digest::of([&self.text.salt, entry.line()].concat())
    }

    pub(super) fn is_in(&self, history: &[Arc<str>]) -> bool {
        history.iter().any(|line| line.contains(&self.event))
    }

    /// Stands in for its event, whose actor and reason the log does not keep.
    pub(crate) fn event(&self) -> Event {
        let (action, actor) = (Action::leading_to(self.status), Actor::new(Role::Plugin, "govmem"));
        Event {
            successor: self.successor.clone(),
            reason: Some("its reason was lost when the registry was restored or repaired".into()),
            ..Event::new(self.event.clone(), self.at, action, self.memory.clone(), actor)
        }
    }
}

/// Returns the withdrawal that a line is older than. `history` has the events of its memory.
///
/// A line is newer if the log says so, or if the history has the withdrawal and then the step that led to its status.
pub(super) fn overruling<'a>(logged: &'a [Logged], entry: &Entry, history: &[Arc<str>]) -> Option<&'a Logged> {
    // One that was only edited to say `promoted` is no older copy, and the gate withholds it.
    let is_unsigned = entry.record().is_some_and(|record| record.claimed_approvals().next().is_none());
    if entry.status() == Status::Promoted && is_unsigned {
        return None;
    }
    let is_newer_than = |withdrawal: &Logged| {
        if withdrawal.since.contains(&withdrawal.hash_of(entry)) {
            return true;
        }
        let since = history.iter().skip_while(|line| !line.contains(&withdrawal.event)).skip(1);
        let mut statuses = since.filter_map(|line| history::salvage(line)).map(|event| event.action.leads_to());
        statuses.any(|status| status == Status::Quarantine)
            && (matches!(entry.status(), Status::Quarantine | Status::Damaged)
                || statuses.any(|status| status == entry.status()))
    };
    let further = logged.iter().filter(|withdrawal| withdrawal.status.finality() > entry.status().finality());
    further
        .filter(|withdrawal| withdrawal.is_of(entry) && !is_newer_than(withdrawal))
        .max_by_key(|withdrawal| withdrawal.status.finality())
}

#[derive(Clone, Debug, Default)]
pub(crate) struct WithdrawalLog {
    /// Each memory's are oldest first.
    by_memory: HashMap<MemoryId, Vec<Logged>>,
    /// One salt serves them all, so that a capture hashes its text once.
    salt: Option<String>,
    /// Why it could not be read. That blocks nothing, since nothing may block a revocation.
    pub fault: Option<String>,
}

impl WithdrawalLog {
    /// A line that a crash cut short is passed over. The next write adds it again.
    pub(super) fn read(path: &Path) -> Self {
        let mut log = Self::default();
        match disk::read_if_present(path) {
            Err(error) => log.fault = Some(error.to_string()),
            Ok(bytes) => {
                let bytes = bytes.unwrap_or_default();
                log.extend(disk::decode_lossy(&bytes).lines().filter_map(|line| serde_json::from_str(line).ok()));
            }
        }
        log
    }

    pub(super) fn has(&self, id: &str) -> bool {
        self.by_memory.contains_key(id)
    }

    pub(super) fn of(&self, id: &str) -> &[Logged] {
        self.by_memory.get(id).map_or(&[], Vec::as_slice)
    }

    pub(super) fn by_memory(&self) -> impl Iterator<Item = (&MemoryId, &[Logged])> {
        self.by_memory.iter().map(|(id, logged)| (id, &**logged))
    }

    /// Yields the memories whose absence from the registry would be news.
    pub(super) fn expected(&self) -> impl Iterator<Item = &MemoryId> {
        self.by_memory().filter(|(_, logged)| logged.iter().any(|logged| !logged.lost)).map(|(id, _)| id)
    }

    fn extend(&mut self, lines: impl IntoIterator<Item = Logged>) {
        for line in lines.into_iter().filter(|line| line.status.is_withdrawn()) {
            self.salt.get_or_insert_with(|| line.text.salt.clone());
            let known = self.by_memory.entry(line.memory.clone()).or_default();
            match known.iter_mut().find(|known| known.event == line.event) {
                Some(earlier) => *earlier = line,
                None => known.push(line),
            }
        }
    }
}

impl State {
    /// Yields the logged withdrawals of memories that this state lacks, as after a restore to before their capture.
    pub(crate) fn forgotten_withdrawals(&self) -> impl Iterator<Item = &Logged> {
        self.withdrawal_log.by_memory().flat_map(|(id, logged)| {
            let holder = self.get(id);
            let is_kept = move |logged: &Logged| {
                holder.is_some_and(|entry| entry.status() == logged.status || logged.is_of(entry))
            };
            logged.iter().filter(move |logged| !is_kept(logged))
        })
    }

    /// Returns how a memory that this state lacks was withdrawn from a project, or erased anywhere.
    pub(crate) fn forgotten(&self, id: &str, text: &str, project: Option<&str>) -> Option<&Logged> {
        let reaches = |logged: &&Logged| logged.status == Status::Erased || logged.project.as_deref() == project;
        let logged = self.withdrawal_log.of(id).iter().filter(reaches).filter(|logged| logged.text.is(text));
        // A rejection is not shared, so it must not hide an earlier withdrawal that is.
        logged.max_by_key(|logged| (logged.status != Status::Rejected, logged.status.finality()))
    }

    /// Whether the log has a withdrawal of this id and text, in any project.
    pub(crate) fn has_logged(&self, id: &str, text: &str) -> bool {
        self.withdrawal_log.of(id).iter().any(|logged| logged.text.is(text))
    }

    /// Adds to the log at `path` each withdrawal that it lacks. The registry is locked, and has just been written.
    ///
    /// It is not synced: the registry has each withdrawal, so the next write makes up for a power cut.
    pub(super) fn log_withdrawals(&mut self, base: &Self, path: &Path) -> Result<(), StoreError> {
        let missing = [self.amendments(), self.unlogged(base)?].concat();
        if missing.is_empty() {
            return Ok(());
        }
        // The line feed in front ends a line that a crash cut short.
        let lines: String = missing.iter().flat_map(|line| ["\n".to_owned(), to_line(line)]).collect();
        append(path, &lines).map_err(StoreError::io("note the withdrawal, which has taken effect, in", path))?;
        Arc::make_mut(&mut self.withdrawal_log).extend(missing);
        Ok(())
    }

    /// Returns the lines of the log that this state has more to say of.
    fn amendments(&self) -> Vec<Logged> {
        let amended = |logged: &Logged| match self.get(&logged.memory) {
            None => (!logged.lost).then(|| Logged { lost: true, ..logged.clone() }),
            Some(entry) if entry.status().is_withdrawn() || !logged.is_of(entry) => None,
            Some(entry) => {
                let since = logged.since.iter().copied().chain([logged.hash_of(entry)]).collect();
                (!logged.since.contains(&logged.hash_of(entry))).then(|| Logged { since, ..logged.clone() })
            }
        };
        self.withdrawal_log.by_memory().flat_map(|(_, logged)| logged).filter_map(amended).collect()
    }

    fn unlogged(&self, base: &Self) -> Result<Vec<Logged>, StoreError> {
        let log = &self.withdrawal_log;
        let is_unlogged = |id: &MemoryId, entry: &Entry| {
            base.get(id).is_none_or(|old| old.status() != entry.status())
                || log.of(id).iter().all(|logged| logged.status != entry.status())
        };
        let withdrawn = self.entries.iter().filter(|entry| entry.status().is_withdrawn());
        let unlogged: Vec<(&MemoryId, &Arc<Entry>)> = withdrawn
            .filter_map(|entry| Some((entry.id()?, entry)))
            .filter(|(id, entry)| self.get(id).is_some_and(|first| Arc::ptr_eq(first, entry)) && is_unlogged(id, entry))
            .collect();
        if unlogged.is_empty() {
            return Ok(Vec::new());
        }
        let salt = log.salt.clone().map_or_else(disk::random_id, Ok)?;
        let mut events = self.events_leading_to(unlogged.iter().map(|(id, entry)| (id.as_str(), entry.status())));
        let logged = |(id, entry): (&MemoryId, &Arc<Entry>)| {
            let event = events.remove(id.as_str());
            Ok(Logged {
                memory: id.clone(),
                status: entry.status(),
                event: event.as_ref().map_or_else(disk::random_id, |event| Ok(event.id.clone()))?,
                at: event.as_ref().map_or_else(Timestamp::now, |event| event.at),
                successor: event.and_then(|event| event.successor),
                project: self.project_id_of(entry).map(str::to_owned),
                text: match entry.body() {
                    Body::Erased(tombstone) => tombstone.text(),
                    _ => ErasedText::of(&salt, entry.text()),
                },
                since: Vec::new(),
                lost: false,
            })
        };
        unlogged.into_iter().map(logged).collect()
    }
}

pub(super) fn append(path: &Path, text: &str) -> io::Result<()> {
    disk::open_for_appending(path)?.write_all(text.as_bytes())
}

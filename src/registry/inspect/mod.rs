//! What a reviewer can look up: memories, their history, conflicts and counts.

mod alerts;
mod heirs;
mod memory;
mod overview;
mod summary;
mod usage;

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use serde::Serialize;

pub use self::alerts::{Alert, AlertKind};
pub use self::memory::{Details, Heard, Memory};
pub use self::overview::{Filter, Overview};
pub use self::summary::Summary;
pub use self::usage::{Day, Delivery, Usage, Use};
use super::view::{View, find};
use super::{Batch, Error, Refusal, Registry, only};
use crate::disk::StoreError;
use crate::record::{Event, MemoryId, Record, Status, Timestamp};
use crate::selection::Gate;
use crate::store::Entries;

/// Approved memories that have one key and different texts. All are withheld until a person picks one.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Conflict {
    /// The key that they share.
    pub key: String,
    /// The memories, oldest first.
    pub memories: Vec<Memory>,
}

impl Registry {
    /// Returns this project's memories and the person's own, of every status and privacy, oldest first.
    pub fn list(&self) -> Result<Vec<Memory>, StoreError> {
        let mut memories = Vec::new();
        self.for_each_listed(|memory| memories.push(memory))?;
        Ok(memories)
    }

    /// Hands over the list one memory at a time. It is for `govmem`, and no part of the API.
    #[doc(hidden)]
    pub fn for_each_listed(&self, mut take: impl FnMut(Memory)) -> Result<(), StoreError> {
        let view = self.view()?;
        view.with_gate(|gate| {
            view.for_each_listed(|id, entry| take(view.memory_now(id, entry, gate.verdict(id, entry))));
        });
        Ok(())
    }

    /// Returns the list as it stood at `time`, by the history. What was erased since has no content.
    pub fn list_as_of(&self, time: Timestamp) -> Result<Vec<Memory>, StoreError> {
        let view = self.view()?;
        let past = view.state.events().filter(|event| event.at <= time);
        let statuses: HashMap<MemoryId, Status> = past.map(|event| (event.memory, event.action.leads_to())).collect();
        Ok(view
            .listed()
            .filter_map(|(_, id, entry)| Some(view.memory_at(id, entry, *statuses.get(id)?, time)))
            .collect())
    }

    /// Returns one memory by its id, whatever its project, or by a prefix that only it has in this one.
    ///
    /// Methods that change a memory take whole ids only.
    pub fn show(&self, id_or_prefix: &str) -> Result<Memory, Error> {
        match self.show_alone(id_or_prefix)? {
            Some(memory) => Ok(memory),
            None => only(self.show_all([id_or_prefix])?),
        }
    }

    /// Shows a memory without reading the others, unless it waits: its text may have been turned down in any of them.
    fn show_alone(&self, id: &str) -> Result<Option<Memory>, StoreError> {
        if self.common.store.is_loaded() {
            return Ok(None);
        }
        let found = self.with_entry(id, |view, index, position| {
            let entry = view.state.at(position);
            let record = entry.record().filter(|record| record.status != Status::Quarantine)?;
            let related: BTreeSet<usize> = record.absorbs.iter().filter_map(|id| index.position(id)).collect();
            let verdict = view.with_gate_among(&index.rivals, |gate| gate.verdict(&record.id, entry));
            let excerpt = self.view_of(Arc::new(view.state.excerpt(related))).ok()?;
            Some(excerpt.memory_now(&record.id, entry, verdict))
        });
        found.map(Option::flatten)
    }

    /// Looks up many memories as [`Registry::show`] does, all in one state of the registry.
    pub fn show_all(&self, ids: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Batch<Memory>, StoreError> {
        self.look_up(ids, |view, typed| match find(&view.state, typed) {
            Ok((id, _)) => Ok(id.clone()),
            Err(_) => complete(view, typed),
        })
    }

    pub(crate) fn folder(&self) -> Option<&std::path::Path> {
        self.place.path()
    }

    /// Shows `look` the records of this checkout, this project and this person, without judging them.
    pub(crate) fn with_own_records<T>(&self, look: impl FnOnce(&[&Record]) -> T) -> Result<T, StoreError> {
        let view = self.view()?;
        let records = view.state.entries().iter().filter_map(|entry| entry.record());
        Ok(look(&records.filter(|record| view.audience.owns(record)).collect::<Vec<_>>()))
    }

    /// Returns for each memory those that its approval should supersede: its predecessors, and theirs.
    pub fn forerunners(&self, memories: &[Memory]) -> Result<Vec<Vec<Memory>>, StoreError> {
        let mut lines = vec![Vec::<Memory>::new(); memories.len()];
        let wanted_by = |index: usize, later: &Memory| later.predecessors().map(|id| (index, id.clone())).collect();
        let mut wanted: Vec<Vec<_>> = memories.iter().enumerate().map(|(index, new)| wanted_by(index, new)).collect();
        while wanted.iter().any(|ids| !ids.is_empty()) {
            let (indexes, ids): (Vec<usize>, Vec<MemoryId>) = wanted.drain(..).flatten().unzip();
            for (index, old) in indexes.into_iter().zip(self.show_all(ids)?) {
                if let Some(old) = old.ok().filter(|old| lines[index].iter().all(|known| known.id != old.id)) {
                    wanted.push(wanted_by(index, &old));
                    lines[index].push(old);
                }
            }
        }
        Ok(lines)
    }

    /// Looks up the memories that a person named in order to change them.
    ///
    /// Unlike [`Registry::show_all`], it refuses another project's id that is also a prefix of an id in this one.
    pub fn choose_all(&self, ids: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Batch<Memory>, StoreError> {
        self.look_up(ids, complete)
    }

    fn look_up(
        &self,
        ids: impl IntoIterator<Item = impl AsRef<str>>,
        whole_id: impl Fn(&View<'_>, &str) -> Result<MemoryId, Refusal>,
    ) -> Result<Batch<Memory>, StoreError> {
        let view = self.view()?;
        Ok(view.with_gate(|gate| {
            let show = |typed: &str| {
                let (id, entry) = find(&view.state, &whole_id(&view, typed)?)?;
                Ok(view.memory_now(id, entry, gate.verdict(id, entry)))
            };
            ids.into_iter().map(|id| show(id.as_ref())).collect()
        }))
    }

    /// Returns the events of the memories that [`Registry::list`] returns, oldest first.
    pub fn history(&self) -> Result<Vec<Event>, StoreError> {
        let view = self.view()?;
        Ok(view
            .state
            .events()
            .filter(|event| view.state.get(&event.memory).is_none_or(|entry| view.lists(entry)))
            .collect())
    }

    /// Whether any of those events is a sharing. It is for `govmem`, and no part of the API.
    #[doc(hidden)]
    pub fn has_shared(&self) -> Result<bool, StoreError> {
        let view = self.view()?;
        Ok(view.state.sharings().any(|event| view.state.get(&event.memory).is_none_or(|entry| view.lists(entry))))
    }

    /// Returns one memory's events, oldest first.
    pub fn history_of(&self, id: &str) -> Result<Vec<Event>, Error> {
        let state = self.common.store.load()?;
        let (id, _) = find(&state, id)?;
        Ok(state.events_of(|other| other == id.as_str()).collect())
    }

    /// Returns the conflicts that withhold memories here.
    pub fn conflicts(&self) -> Result<Vec<Conflict>, StoreError> {
        let view = self.view()?;
        Ok(view.with_gate(|gate| view.conflicts(gate)))
    }
}

impl View<'_> {
    pub(super) fn conflicts(&self, gate: &Gate<'_>) -> Vec<Conflict> {
        let conflict = |positions: Vec<usize>| {
            let entries = positions.iter().map(|&position| &self.state.entries()[position]);
            let records = entries.filter_map(|entry| Some((entry, entry.record()?)));
            let key = records.clone().next()?.1.canonical_key.clone();
            let memories =
                records.map(|(entry, record)| self.memory_now(&record.id, entry, gate.verdict(&record.id, entry)));
            Some(Conflict { key, memories: memories.collect() })
        };
        gate.conflicts().into_iter().filter_map(conflict).collect()
    }
}

/// Completes a prefix among this place's memories. The whole id of one of them is never taken for a prefix.
fn complete(view: &View<'_>, prefix: &str) -> Result<MemoryId, Refusal> {
    let whole = find(&view.state, prefix).ok();
    if let Some((id, _)) = whole.filter(|(_, entry)| view.lists(entry)) {
        return Ok(id.clone());
    }
    let longer =
        view.state.entries().iter().filter_map(|entry| {
            entry.id().filter(|id| !prefix.is_empty() && id.starts_with(prefix) && view.lists(entry))
        });
    let ids: Vec<MemoryId> = whole.map(|(id, _)| id).into_iter().chain(longer).take(6).cloned().collect();
    match &ids[..] {
        [] => Err(Refusal::NotFound(prefix.to_owned())),
        [id] => Ok(id.clone()),
        _ => Err(Refusal::Ambiguous { prefix: prefix.to_owned(), ids }),
    }
}

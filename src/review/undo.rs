//! Remembers the last decision of a sitting, and takes it back.

use std::collections::HashSet;

use super::{Item, Review};
use crate::disk::StoreError;
use crate::record::{Actor, MemoryId};
use crate::registry::{Effect, Error, Moment};
use crate::signing::Signer;

#[derive(Debug)]
pub(super) struct Last {
    /// The id that each memory had, and the one that it got.
    ids: Vec<(MemoryId, MemoryId)>,
    effects: Vec<Effect>,
}

impl Review {
    /// Undoes the last decision, and returns the ids that its memories now go by: none, if there is nothing to undo.
    ///
    /// What was approved, rejected or revoked waits again, the last two marked as turned down before. What was
    /// superseded returns as a copy. That and a renewal get their old approval back, which takes a `signer`.
    /// It is refused once any of those memories has changed or been shared.
    pub fn undo(&mut self, signer: Option<&Signer>, actor: &Actor) -> Result<Vec<MemoryId>, Error> {
        let Some(Last { ids, effects }) = &self.last else { return Ok(Vec::new()) };
        let copies = self.registry.undo(effects, signer, actor)?;
        let current = |id: &MemoryId| copies.get(id).unwrap_or(id).clone();
        for id in self.groups.iter_mut().flat_map(|group| &mut group.ids) {
            *id = current(ids.iter().find(|(_, new)| new == id).map_or(id, |(old, _)| old));
        }
        let restored = ids.iter().map(|(old, _)| current(old)).collect();
        self.last = None;
        self.refresh()?;
        Ok(restored)
    }

    /// Takes each item that was decided, with the id that it got.
    pub(super) fn remember(&mut self, before: &Moment, done: &[(&Item, &MemoryId)]) -> Result<(), StoreError> {
        let mut touched = Vec::new();
        for (item, new) in done {
            touched.extend([&item.memory.id, new]);
            touched.extend(item.supersedes.iter().map(|other| &other.id));
        }
        let mut seen = HashSet::new();
        touched.retain(|id| seen.insert(*id));
        let ids = done.iter().map(|(item, new)| (item.memory.id.clone(), (*new).clone())).collect();
        self.last = Some(Last { ids, effects: self.registry.effects_since(before, touched)? });
        Ok(())
    }
}

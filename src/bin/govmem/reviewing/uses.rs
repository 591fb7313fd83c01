//! How much each memory is used, so that one which falls due unused can be left to lapse.

use std::collections::HashMap;

use governed_memory::review::{Concern, Item};
use governed_memory::usage::Usage;
use governed_memory::{MemoryId, Registry, Timestamp};
use serde::Serialize;

#[derive(Clone, Copy, Default, Serialize)]
pub struct Used {
    /// The time of the project's first receipt. Without one, nothing can be said.
    pub since: Option<Timestamp>,
    pub conversations: usize,
    pub last: Option<Timestamp>,
}

/// The receipts are counted once in a sitting, and only if a memory is due.
#[derive(Default)]
pub struct Uses {
    counted: Option<HashMap<MemoryId, Used>>,
}

impl Uses {
    pub fn of(usage: &Usage) -> Self {
        let used = usage.memories.iter().map(|it| {
            (it.id.clone(), Used { since: usage.since, conversations: it.conversations, last: it.last_delivered })
        });
        Self { counted: Some(used.collect()) }
    }

    pub fn get(&self, id: &MemoryId) -> Option<Used> {
        self.counted.as_ref()?.get(id).copied()
    }

    /// Returns the use of each item that has lapsed. Receipts that cannot be read must not stop a review.
    pub fn of_lapsed(&mut self, registry: &Registry, items: &[Item]) -> Vec<Option<Used>> {
        let has_lapsed =
            |item: &Item| item.concerns.iter().any(|it| matches!(it, Concern::ReviewDue | Concern::Expired));
        if self.counted.is_none() && items.iter().any(has_lapsed) {
            *self = registry.usage().map(|usage| Self::of(&usage)).unwrap_or_default();
        }
        items.iter().map(|item| self.get(&item.memory.id).filter(|_| has_lapsed(item))).collect()
    }
}

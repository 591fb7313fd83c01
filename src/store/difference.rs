//! What a commit changed. All that must follow it is worked out from this.

use std::sync::Arc;

use super::{State, Stored};
use crate::disk::StoreError;
use crate::record::{MemoryId, Status};

#[must_use = "copies of what was withdrawn are still about"]
pub(crate) struct Difference {
    pub before: Arc<State>,
    pub after: Arc<State>,
    /// The memories that were withdrawn, or are no longer promoted, or whose withdrawal was repeated.
    pub out_of_use: Vec<MemoryId>,
    /// Why the withdrawal log is not up to date.
    pub unlogged: Option<StoreError>,
}

impl Difference {
    pub(super) fn between(
        before: Arc<State>,
        Stored { state: after, unlogged }: Stored,
        repeated: Vec<MemoryId>,
    ) -> Self {
        let mut out_of_use = repeated;
        for (position, new) in after.entries().iter().enumerate() {
            let old = before.entries().get(position);
            if old.is_some_and(|old| Arc::ptr_eq(old, new) || old.status() == new.status()) {
                continue;
            }
            if new.status().is_withdrawn() || old.is_some_and(|old| old.status() == Status::Promoted) {
                out_of_use.extend(new.id().cloned());
            }
        }
        out_of_use.sort();
        out_of_use.dedup();
        Self { before, after, out_of_use, unlogged }
    }

    /// Returns the memories that were erased, those too that a restored file had brought back.
    pub(crate) fn erased(&self) -> Vec<&MemoryId> {
        let is_erased = |id: &&MemoryId| self.after.get(id).is_some_and(|entry| entry.status() == Status::Erased);
        self.out_of_use.iter().chain(&self.before.reapplied).filter(is_erased).collect()
    }
}

//! Follows an edit to whatever is now served in the place of the memory that it edits.

use std::collections::{HashMap, HashSet};

use super::Memory;
use crate::disk::StoreError;
use crate::record::{MemoryId, Record, Status};
use crate::registry::Registry;

impl Registry {
    /// Returns for each waiting edit the approved memories that it stems from, or that have replaced those since.
    pub(crate) fn heirs(&self, memories: &[Memory]) -> Result<Vec<Vec<MemoryId>>, StoreError> {
        let edits =
            |memory: &Memory| memory.details.as_ref()?.replaces.clone().filter(|_| memory.status == Status::Quarantine);
        if memories.iter().all(|memory| edits(memory).is_none()) {
            return Ok(vec![Vec::new(); memories.len()]);
        }
        let state = self.common.store.load()?;
        let mut successors = HashMap::<&MemoryId, Vec<&Record>>::new();
        for record in state.entries().iter().filter_map(|entry| entry.record()) {
            for old in record.approvals.iter().flat_map(|signed| &signed.approval.supersedes) {
                successors.entry(old).or_default().push(record);
            }
        }
        let record_of = |id: Option<&MemoryId>| state.get(id?)?.record();
        let heirs_of = |memory: &Memory| {
            let (mut heirs, mut seen) = (Vec::new(), HashSet::from([&memory.id]));
            let mut next = Vec::from_iter(record_of(edits(memory).as_ref()));
            while let Some(record) = next.pop() {
                match record.status {
                    _ if !seen.insert(&record.id) => {}
                    Status::Promoted => heirs.push(record.id.clone()),
                    Status::Superseded if successors.contains_key(&record.id) => next.extend(&successors[&record.id]),
                    _ => next.extend(record_of(record.replaces.as_ref())),
                }
            }
            heirs
        };
        Ok(memories.iter().map(heirs_of).collect())
    }
}

//! Repairs a registry that is damaged, or that was restored from before a withdrawal.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Serialize;

use super::Registry;
use crate::disk::StoreError;
use crate::instructions::Unexported;
use crate::record::MemoryId;

/// What a repair did. It holds no memory's text, but for the edited lines in `files`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Salvaged {
    /// How many records the registry now has, of any status.
    pub kept: usize,
    /// How many are known to be lost.
    pub lost: usize,
    /// The ids of those, as far as they can be made out.
    pub lost_ids: Vec<MemoryId>,
    /// Whether the file ended among its records, so that more may be lost, and the history is.
    pub ended_early: bool,
    /// How many events are known to be lost.
    pub lost_events: usize,
    /// The names given to projects whose own lines were lost. [`Registry::bind`] gives each its folder again.
    pub unbound_projects: Vec<String>,
    /// The memories that a restore or a merge had brought back, and whose withdrawal was applied again.
    pub withdrawn_again: Vec<MemoryId>,
    /// Where the damaged file is kept. It is `None` if the file was sound.
    pub damaged_copy: Option<PathBuf>,
    /// The instruction files that had lines of withdrawn memories. They have left each that has no `fault`.
    pub files: BTreeMap<MemoryId, Vec<Unexported>>,
}

impl Registry {
    /// Replaces a damaged registry with every whole record in it, and keeps the damaged file for a person to read.
    ///
    /// It never brings back a withdrawn memory. It also ends the alert about a restored or merged file.
    pub fn salvage(&self) -> Result<Salvaged, StoreError> {
        let store = &self.common.store;
        // A merge that still parses is noticed only now, before its lines are joined.
        let mut withdrawn_again = store.load().map(|_| store.revived()).unwrap_or_default();
        let (damaged_copy, losses) = store.salvage()?.unzip();
        let losses = losses.unwrap_or_default();

        let mut write = self.write()?;
        withdrawn_again.extend(store.revived());
        withdrawn_again.sort();
        withdrawn_again.dedup();
        // The damaged file may have texts that were erased, and the instruction files may be as old as it is.
        let ids: Vec<MemoryId> = write.entries().iter().filter_map(|entry| entry.id().cloned()).collect();
        for id in &ids {
            write.repeat_withdrawal(id);
        }
        // A person may have started one over since.
        withdrawn_again.retain(|id| write.get(id).is_none_or(|entry| entry.status().is_withdrawn()));
        let kept = write.entries().len();
        let files = write.commit()?.take_files();
        store.forget_revived()?;
        Ok(Salvaged {
            kept,
            lost: losses.ids.len() + losses.nameless,
            lost_ids: losses.ids,
            ended_early: losses.ends_in_records,
            lost_events: losses.events,
            unbound_projects: losses.projects,
            withdrawn_again,
            damaged_copy,
            files,
        })
    }
}

//! What cut-overs have changed outside their projects, so that it can be undone. An agent cannot write it.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::config::Config;
use crate::disk::{self, Lock, StoreError};
use crate::record::{MemoryId, Status};
use crate::registry::Memory;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Changes {
    /// By the project's root: each memory that was replaced, and whether it was pinned until then.
    projects: BTreeMap<String, BTreeMap<MemoryId, bool>>,
    /// What `pinnedBudget` was before the first cut-over raised it, and what it was last raised to.
    budget: Option<(u32, u32)>,
}

/// The record, locked.
#[derive(Debug)]
pub struct Cutovers {
    lock: Lock,
    changes: Changes,
}

impl Cutovers {
    /// Opens the record beside the registry.
    pub fn open(config: &Config) -> Result<Self, StoreError> {
        let lock = Lock::acquire(&config.beside_registry("cutovers"), config.lock_timeout)?;
        let bytes = disk::read_if_present(lock.target())?.unwrap_or_else(|| "{}".into());
        let changes =
            serde_json::from_slice(&bytes).map_err(|error| StoreError::io("read", lock.target())(error.into()))?;
        Ok(Self { lock, changes })
    }

    /// Notes, before it is done, that these memories will be pinned or unpinned, and the budget raised.
    pub fn note(
        &mut self,
        root: &Path,
        memories: &[&Memory],
        budget: Option<u32>,
        config: &Config,
    ) -> Result<(), StoreError> {
        let was = memories.iter().filter_map(|memory| Some((memory.id.clone(), memory.details.as_ref()?.pinned)));
        self.changes.projects.entry(root.display().to_string()).or_default().extend(was);
        if let Some(raised) = budget {
            self.changes.budget.get_or_insert((config.pinned_budget, raised)).1 = raised;
        }
        self.save()
    }

    /// Returns the memories whose pins have to be turned back, each with what it should be.
    pub fn to_repin(&self, root: &Path, all: &[Memory]) -> Vec<(Memory, bool)> {
        let noted = self.changes.projects.get(&root.display().to_string()).into_iter().flatten();
        let mut wanted: HashMap<&MemoryId, bool> = noted.map(|(id, pinned)| (id, *pinned)).collect();
        let mut found = Vec::new();
        // A successor always stands after its memory, and may have had successors of its own since.
        for (memory, details) in all.iter().filter_map(|memory| Some((memory, memory.details.as_ref()?))) {
            let Some(&pinned) = details.replaces.as_ref().and_then(|earlier| wanted.get(earlier)) else { continue };
            wanted.insert(&memory.id, pinned);
            if memory.status == Status::Promoted && details.pinned != pinned {
                found.push((memory.clone(), pinned));
            }
        }
        found
    }

    /// Returns the budget to go back to, unless another project needs this one, or a person has set it since.
    pub fn budget_before(&self, root: &Path, config: &Config) -> Option<u32> {
        let is_last = self.changes.projects.keys().eq([&root.display().to_string()]);
        self.changes.budget.filter(|(_, raised)| is_last && *raised == config.pinned_budget).map(|(before, _)| before)
    }

    /// Forgets a project whose cut-over was undone.
    pub fn forget(&mut self, root: &Path) -> Result<(), StoreError> {
        self.changes.projects.remove(&root.display().to_string());
        if self.changes.projects.is_empty() {
            self.changes.budget = None;
        }
        self.save()
    }

    fn save(&self) -> Result<(), StoreError> {
        disk::replace(&self.lock, |file| Ok(serde_json::to_writer(file, &self.changes)?)).map(drop)
    }
}

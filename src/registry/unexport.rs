//! Finds the exported lines of memories that are out of use, and takes them out of the instruction files.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::PathBuf;

use super::Registry;
use super::export::wording;
use crate::disk;
use crate::instructions::{Document, Fate, Revised, Target, Unexported, without_paths};
use crate::markdown::with_directives;
use crate::record::{MemoryId, Record, Scope, Status};
use crate::selection::Receipt;
use crate::shared_folder::Folder;
use crate::store::State;
use crate::workspace::worktrees_of;

impl Registry {
    /// Removes the lines of these memories. `state` is one that still has their content, if any does.
    pub(super) fn unexport(&self, state: &State, ids: &[MemoryId]) -> BTreeMap<MemoryId, Vec<Unexported>> {
        let mut done = BTreeMap::<MemoryId, Vec<Unexported>>::new();
        if ids.is_empty() {
            return done;
        }
        let wanted: HashSet<&MemoryId> = ids.iter().collect();
        let remove = |file: &mut Document| remove_items(file, state, |id| wanted.contains(id));
        // Without the lock the edits are still made: nothing may block a revocation.
        let _lock = self.lock_instruction_files();
        let roots = self.checkouts_of(state, ids);
        for root in &roots {
            disk::remove_unfinished(root);
            Folder::of(root).iter().for_each(Folder::remove_unfinished);
        }
        let in_project = |root: &PathBuf| [Scope::Project, Scope::Local].map(|scope| Target::in_project(root, scope));
        for target in roots.iter().flat_map(in_project).chain([Target::of_user(self.config().user_instructions_path())])
        {
            let found = target.with_items().map(|mut file| remove(&mut file)).unwrap_or_default();
            if found.is_empty() {
                continue;
            }
            let (items, fault) = match target.edit(|file| Ok(remove(file))) {
                Ok(removed) => (removed, None),
                Err(fault) => (found, Some(fault)),
            };
            for Revised { receipt, edits, .. } in items {
                let dropped = if fault.is_none() { edits } else { Vec::new() };
                let file = Unexported { path: target.path.clone(), dropped, fault: fault.clone() };
                done.entry(receipt.id().clone()).or_default().push(file);
            }
        }
        done
    }

    /// Git gives each worktree a copy of the files, whether or not the registry has heard of it.
    fn checkouts_of(&self, state: &State, ids: &[MemoryId]) -> BTreeSet<PathBuf> {
        let owners: HashSet<&str> = ids.iter().filter_map(|id| state.project_id_of(state.get(id)?)).collect();
        let projects = state.projects.iter().filter(|project| owners.contains(&*project.id));
        let checkouts = projects.flat_map(|project| &project.checkouts).map(|checkout| checkout.folder.clone());
        let mut roots: BTreeSet<PathBuf> = checkouts.collect();
        roots.extend(self.site_in(state).ok().and_then(|site| site.root));
        roots.extend(roots.iter().flat_map(|root| worktrees_of(root)).collect::<Vec<_>>());
        roots
    }
}

/// Takes out of a file the items of the memories that `is_wanted` picks.
pub(super) fn remove_items(file: &mut Document, state: &State, is_wanted: impl Fn(&MemoryId) -> bool) -> Vec<Revised> {
    file.revise(|receipt, words| {
        if !is_wanted(receipt.id()) {
            return None;
        }
        let text = exported_as(state, receipt).map(wording).or_else(|| left_behind(state, receipt, words));
        Some((Fate::Remove, text?))
    })
}

/// A teammate's registry may use the same id, so the digest has to be one that was approved or withdrawn here.
pub(super) fn exported_as<'a>(state: &'a State, receipt: &Receipt) -> Option<&'a Record> {
    let record = state.get(receipt.id())?.record()?;
    let approved = record.approvals.iter().map(|signed| signed.approval.digest);
    let mut digests = approved.chain(record.status.is_withdrawn().then(|| record.digest()));
    digests.any(|digest| Receipt::new(&record.id, digest) == *receipt).then_some(record)
}

/// Knows the item of a memory that was erased, or that a restored registry lacks. There is no digest, so it goes by
/// the text.
pub(super) fn left_behind(state: &State, receipt: &Receipt, words: &str) -> Option<String> {
    let is_gone = |text: &str| match state.get(receipt.id()) {
        Some(entry) => {
            let was = entry.record().map_or(Some(entry.status()), |record| record.turned_down_before);
            was == Some(Status::Erased) && entry.stands_for(text)
        }
        None => state.has_logged(receipt.id(), text),
    };
    let mut texts = [words].into_iter().chain(without_paths(words));
    texts.any(|text| is_gone(text) || is_gone(&with_directives(text))).then(|| words.to_owned())
}

//! The one way to write: begin, make transitions, commit, and read the aftermath.
//!
//! All that must follow a commit is worked out here from the difference, so no operation has to remember it.

use std::collections::BTreeMap;
use std::fs;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use serde_json::json;

use super::Registry;
use super::sharing::owed_to_teammates;
use crate::deliveries::Log;
use crate::disk::StoreError;
use crate::instructions::Unexported;
use crate::record::text::gist;
use crate::record::{MemoryId, Status};
use crate::signing::Proofs;
use crate::store::{Change, Difference, Entry, State, Store, Transaction};

/// A [`Change`] under the store's lock. Dropping it changes nothing.
pub(super) struct Write<'a> {
    registry: &'a Registry,
    store: &'a dyn Store,
    transaction: Transaction<'a>,
    change: Change,
}

impl Registry {
    pub(super) fn write(&self) -> Result<Write<'_>, StoreError> {
        self.write_to(&*self.common.store)
    }

    pub(super) fn write_to<'a>(&'a self, store: &'a dyn Store) -> Result<Write<'a>, StoreError> {
        let transaction = store.begin()?;
        Ok(Write { registry: self, store, change: transaction.change(self.config().now())?, transaction })
    }
}

impl Write<'_> {
    /// Stores the change, and then removes the copies of whatever it took out of use.
    pub(super) fn commit(self) -> Result<Aftermath, StoreError> {
        let Self { registry, store, transaction, change } = self;
        let difference = transaction.commit(change)?;
        let Difference { before, after, out_of_use, .. } = &difference;
        registry.mark_folder(after);

        let mut copies = BTreeMap::<MemoryId, Copies>::new();
        // A teammate's notice may be the first that this registry hears of a memory.
        let (known, new): (Vec<MemoryId>, Vec<MemoryId>) =
            out_of_use.iter().cloned().partition(|id| before.get(id).is_some());
        for (id, files) in registry.unexport(before, &known).into_iter().chain(registry.unexport(after, &new)) {
            copies.entry(id).or_default().files = files;
        }
        for id in owed_to_teammates(after, out_of_use) {
            copies.entry(id).or_default().needs_share = true;
        }
        forget_erased(registry, store, &difference)?;
        prove_new_lines(&registry.common.proofs, &difference);
        match difference.unlogged {
            // It has taken effect, but the person must know that a restore would undo it. Repeating it is safe.
            Some(error) if !difference.out_of_use.is_empty() => Err(error),
            _ => Ok(Aftermath { state: difference.after, unread: copies }),
        }
    }

    /// Commits a change that takes nothing out of use, and so has no aftermath.
    pub(super) fn commit_additions(self) -> Result<(), StoreError> {
        self.commit().map(drop)
    }
}

impl Deref for Write<'_> {
    type Target = Change;

    fn deref(&self) -> &Change {
        &self.change
    }
}

impl DerefMut for Write<'_> {
    fn deref_mut(&mut self) -> &mut Change {
        &mut self.change
    }
}

/// Checks the signatures of what was promoted, so that no recall has to.
fn prove_new_lines(proofs: &Proofs, Difference { before, after, .. }: &Difference) {
    let is_new = |(position, entry): &(usize, &Arc<Entry>)| {
        entry.status() == Status::Promoted && before.entries().get(*position).is_none_or(|old| !Arc::ptr_eq(old, entry))
    };
    let new = after.entries().iter().enumerate().filter(is_new);
    if new.filter_map(|(_, entry)| proofs.seals_of(entry.record()?, entry.line()).ok()).count() > 0 {
        proofs.save(1, after.entries().len());
    }
}

/// Clears what the caches, and the files that a repair kept, have of erased texts.
fn forget_erased(registry: &Registry, store: &dyn Store, difference: &Difference) -> Result<(), StoreError> {
    let erased = difference.erased();
    if erased.is_empty() {
        return Ok(());
    }
    registry.purge_indexes();
    registry.prune_vectors();
    // A script's findings may repeat its rule.
    let _ = fs::remove_dir_all(registry.config().rules_cache_path());

    let texts = erased.iter().filter_map(|id| difference.before.get(id)).map(|entry| entry.text());
    let ids_and_texts = erased.iter().map(|id| id.as_str()).chain(texts).filter(|text| !text.is_empty());
    forget_pending(registry, difference);
    store.erase_from_copies(&ids_and_texts.collect::<Vec<_>>())?;
    Log::of(registry.config()).erase(&erased.into_iter().cloned().collect::<Vec<_>>())
}

/// A lesson that found the registry locked may have an erased text.
fn forget_pending(registry: &Registry, difference: &Difference) {
    let erased = difference.erased();
    let texts = erased.iter().filter_map(|id| difference.before.get(id)).map(|entry| json!(entry.text()).to_string());
    let texts: Vec<String> =
        texts.map(|quoted| gist(quoted.trim_matches('"'))).filter(|text| !text.is_empty()).collect();
    for path in fs::read_dir(registry.config().pending_path()).into_iter().flatten().flatten().map(|file| file.path()) {
        if fs::read_to_string(&path).is_ok_and(|lesson| texts.iter().any(|text| gist(&lesson).contains(text))) {
            let _ = fs::remove_file(path);
        }
    }
}

/// What became of the copies of a memory that went out of use.
#[derive(Default)]
pub(super) struct Copies {
    pub files: Vec<Unexported>,
    /// Teammates have it, and have yet to be told.
    pub needs_share: bool,
}

/// What a commit leaves for its operation to report. A debug build fails if any of it is dropped unread.
#[must_use = "a person must hear of the copies that are still about"]
pub(super) struct Aftermath {
    pub state: Arc<State>,
    unread: BTreeMap<MemoryId, Copies>,
}

impl Aftermath {
    pub(super) fn take(&mut self, id: &MemoryId) -> Copies {
        self.unread.remove(id).unwrap_or_default()
    }

    /// For an operation with no report to put it in. [`Registry::alerts`] names each file that still has a line.
    pub(super) fn leave_to_alerts(mut self) {
        self.unread.clear();
    }

    /// Returns the files of each memory, for an operation that passes on withdrawals which others have shared.
    pub(super) fn take_files(&mut self) -> BTreeMap<MemoryId, Vec<Unexported>> {
        let files = std::mem::take(&mut self.unread).into_iter().map(|(id, copies)| (id, copies.files));
        files.filter(|(_, files)| !files.is_empty()).collect()
    }
}

impl Drop for Aftermath {
    fn drop(&mut self) {
        debug_assert!(self.unread.is_empty() || std::thread::panicking(), "a commit's aftermath was not reported");
    }
}

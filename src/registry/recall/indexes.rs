//! Keeps the catalog and the indexes up to date: in memory for this handle, and in the cache for the next process.

use std::collections::HashMap;
use std::sync::{Arc, MutexGuard, PoisonError};

use crate::registry::Registry;
use crate::registry::view::View;
use crate::selection::{Audience, Catalog, Index};
use crate::store::{LineHash, Snapshot};

/// A long-lived host may visit any number of checkouts.
const MAX_INDEXES: usize = 16;

#[derive(Default)]
pub(in crate::registry) struct Indexes {
    /// With the marks that it was last compared with.
    catalog: Option<(Arc<Catalog>, Arc<[LineHash]>)>,
    by_audience: HashMap<Audience, Arc<Index>>,
}

impl Registry {
    pub(in crate::registry) fn index(&self, view: &View<'_, Snapshot>) -> Arc<Index> {
        let catalog = self.catalog(&view.state);
        let mut indexes = self.indexes();
        let is_current = |index: &&Arc<Index>| Arc::ptr_eq(index.catalog(), &catalog) && index.is_current(view.now);
        if let Some(index) = indexes.by_audience.get(&view.audience).filter(is_current) {
            return Arc::clone(index);
        }
        let index = Arc::new(Index::new(catalog, &view.audience, &view.config.query_tags, view.now));
        if indexes.by_audience.len() >= MAX_INDEXES {
            indexes.by_audience.clear();
        }
        indexes.by_audience.insert(view.audience.clone(), Arc::clone(&index));
        index
    }

    /// Only a handle's first catalog goes through the cache, so a warm recall writes nothing.
    pub(in crate::registry) fn catalog(&self, snapshot: &Snapshot) -> Arc<Catalog> {
        let mut indexes = self.indexes();
        let (marks, is_first) = (snapshot.marks(), indexes.catalog.is_none());
        if let Some((catalog, _)) = indexes.catalog.as_ref().filter(|(_, compared)| Arc::ptr_eq(compared, marks)) {
            return Arc::clone(catalog);
        }
        let kept = indexes.catalog.take().map(|(catalog, _)| catalog);
        let mut catalog = kept.unwrap_or_else(|| Arc::new(self.common.cache.load().unwrap_or_default()));
        if !catalog.is_of(marks) {
            // Without the indexes it is seldom shared, and so is changed in place.
            indexes.by_audience.clear();
            snapshot.read_ahead(catalog.lacks(marks));
            Arc::make_mut(&mut catalog).update(marks, |position| snapshot.glance_at(position));
            if snapshot.is_torn() {
                return catalog;
            }
            if is_first {
                self.save(&catalog);
            }
        }
        indexes.catalog = Some((Arc::clone(&catalog), Arc::clone(marks)));
        catalog
    }

    fn save(&self, catalog: &Catalog) {
        self.common.cache.save(catalog);
        // An erasure may have cleared the cache just before this was put there.
        if !self.common.store.snapshot().is_ok_and(|now| catalog.is_of(now.marks())) {
            self.common.cache.remove::<Catalog>();
        }
    }

    /// Drops what was worked out from the registry's lines, here and on the disk.
    pub(in crate::registry) fn drop_indexes(&self) {
        *self.indexes() = Indexes::default();
        self.common.cache.remove::<Catalog>();
        self.common.store.drop_caches();
    }

    fn indexes(&self) -> MutexGuard<'_, Indexes> {
        self.common.indexes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

//! Keeps the catalog and the indexes up to date: in memory for this handle, and in the cache for the next process.
//!
//! Only a handle's first catalog and first index are saved, so a warm recall writes nothing.

use std::sync::{Arc, MutexGuard, PoisonError};

use foldhash::HashMap;
use xxhash_rust::xxh3::xxh3_128;

use crate::disk::StoreError;
use crate::registry::Registry;
use crate::registry::view::View;
use crate::selection::{Audience, Catalog, Index};
use crate::store::Snapshot;

/// A long-lived host may visit any number of checkouts.
const MAX_INDEXES: usize = 16;
const CATALOG: &str = "words";
/// It is followed by a hash of the audience.
const INDEX: &str = "index-";

#[derive(Default)]
pub(in crate::registry) struct Indexes {
    catalog: Option<Arc<Catalog>>,
    by_audience: HashMap<Audience, Arc<Index>>,
    has_had_an_index: bool,
}

impl Registry {
    /// Parts of it may still be in the cache, so ask [`Index::is_damaged`] after using it.
    pub(in crate::registry) fn index(&self, view: &View<'_, Snapshot>) -> Arc<Index> {
        let catalog = self.catalog(&view.state);
        let mut indexes = self.indexes();
        let is_current = |index: &&Arc<Index>| Arc::ptr_eq(index.catalog(), &catalog) && index.is_current(view.now);
        if let Some(index) = indexes.by_audience.get(&view.audience).filter(is_current) {
            return Arc::clone(index);
        }
        let (cache, tags) = (&self.common.cache, &view.config.query_tags);
        let name = format!("{INDEX}{:032x}", xxh3_128(format!("{:?} {tags:?}", view.audience).as_bytes()));
        let is_first = !std::mem::replace(&mut indexes.has_had_an_index, true);
        let kept = is_first.then(|| cache.open::<Index>(&name)?.joined_to(&catalog)).flatten();
        let index = Arc::new(kept.filter(|kept| kept.is_current(view.now)).unwrap_or_else(|| {
            let index = Index::new(catalog, &view.audience, tags, view.now);
            if is_first && index.catalog().lines() > 0 && !index.is_damaged() && !view.state.is_torn() {
                cache.keep(&name, &index);
                self.take_back_if_outdated(&name, index.catalog());
            }
            index
        }));
        if indexes.by_audience.len() >= MAX_INDEXES {
            indexes.by_audience.clear();
        }
        indexes.by_audience.insert(view.audience.clone(), Arc::clone(&index));
        index
    }

    /// Returns a snapshot whose outline has been read whole, for a caller that cannot start again.
    pub(in crate::registry) fn whole_snapshot(&self) -> Result<Snapshot, StoreError> {
        let snapshot = self.common.store.snapshot()?;
        if snapshot.is_whole() {
            return Ok(snapshot);
        }
        self.drop_indexes();
        self.common.store.snapshot()
    }

    /// Returns a catalog that has been read whole, for a caller that cannot start again.
    pub(in crate::registry) fn whole_catalog(&self, snapshot: &Snapshot) -> Arc<Catalog> {
        let catalog = self.catalog(snapshot);
        if catalog.is_whole() {
            return catalog;
        }
        self.drop_indexes();
        self.catalog_from(Arc::default(), snapshot, &mut self.indexes())
    }

    fn catalog(&self, snapshot: &Snapshot) -> Arc<Catalog> {
        let mut indexes = self.indexes();
        let kept = indexes.catalog.clone().or_else(|| self.common.cache.open(CATALOG).map(Arc::new));
        self.catalog_from(kept.unwrap_or_default(), snapshot, &mut indexes)
    }

    fn catalog_from(&self, mut catalog: Arc<Catalog>, snapshot: &Snapshot, indexes: &mut Indexes) -> Arc<Catalog> {
        if catalog.edition() != snapshot.edition() {
            // Without the indexes it is seldom shared, and so need not be copied.
            let is_first = indexes.catalog.take().is_none();
            indexes.by_audience.clear();
            let old = if catalog.is_whole() { Arc::unwrap_or_clone(catalog) } else { Catalog::default() };
            snapshot.read_ahead(old.lacks(snapshot.marks()));
            catalog = Arc::new(old.updated(snapshot.edition(), snapshot.marks(), |at| snapshot.glance_at(at)));
            if snapshot.is_torn() {
                return catalog;
            }
            if is_first {
                self.common.cache.remove_all(INDEX);
                self.common.cache.keep(CATALOG, &*catalog);
                self.take_back_if_outdated(CATALOG, &catalog);
            }
        }
        Arc::clone(indexes.catalog.insert(catalog))
    }

    /// An erasure may have cleared the cache just before this file was put there.
    fn take_back_if_outdated(&self, name: &str, catalog: &Catalog) {
        if !self.common.store.snapshot().is_ok_and(|now| now.edition() == catalog.edition()) {
            self.common.cache.remove_all(name);
        }
    }

    /// Drops what was worked out from the registry's lines, here and on the disk.
    pub(in crate::registry) fn drop_indexes(&self) {
        *self.indexes() = Indexes::default();
        self.common.cache.remove_all(CATALOG);
        self.common.cache.remove_all(INDEX);
        self.common.store.drop_caches();
    }

    /// Leaves nothing in the caches of the lines that are gone, without costing the next prompt a new catalog.
    pub(in crate::registry) fn purge_indexes(&self) {
        let kept = self.common.cache.open::<Catalog>(CATALOG).filter(Catalog::is_whole);
        self.drop_indexes();
        if let Some((kept, snapshot)) = kept.and_then(|kept| Some((kept, self.common.store.snapshot().ok()?))) {
            self.catalog_from(Arc::new(kept), &snapshot, &mut self.indexes());
        }
    }

    fn indexes(&self) -> MutexGuard<'_, Indexes> {
        self.common.indexes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

//! The store as one JSON file. Readers take no lock: a write replaces the file in one rename.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::format::{self, FileVersion};
use super::outline::Outline;
use super::snapshot::{Lines, Source};
use super::{Snapshot, State, Store, Transaction};
use crate::disk::{self, Cache, Lock, StoreError};

#[derive(Debug)]
pub(crate) struct JsonFile {
    path: PathBuf,
    lock_timeout: Duration,
    cache: Cache,
    /// Held while parsing, so that threads which all notice one change parse it once.
    last_seen: Mutex<Seen>,
}

#[derive(Debug, Default)]
struct Seen {
    state: Versioned<State>,
    lines: Versioned<Lines>,
    outline: Option<Outline>,
}

#[derive(Debug, Default)]
struct Versioned<T> {
    /// Nothing while there is no file.
    stamp: Option<FileVersion>,
    value: Arc<T>,
}

impl<T> Versioned<T> {
    fn new(stamp: &FileVersion, value: T) -> Self {
        Self { stamp: Some(stamp.clone()), value: Arc::new(value) }
    }

    fn is_of(&self, stamp: &FileVersion) -> bool {
        self.stamp.as_ref() == Some(stamp)
    }
}

impl JsonFile {
    pub(crate) fn new(path: PathBuf, lock_timeout: Duration, cache: Cache) -> Self {
        Self { path, lock_timeout, cache, last_seen: Mutex::default() }
    }

    fn last_seen(&self) -> MutexGuard<'_, Seen> {
        self.last_seen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn open(&self) -> Result<Option<(File, FileVersion)>, StoreError> {
        let Some(file) = disk::open_if_present(&self.path)? else {
            let mut seen = self.last_seen();
            if seen.state.stamp.is_some() || seen.lines.stamp.is_some() {
                *seen = Seen::default();
            }
            return Ok(None);
        };
        let stamp = FileVersion::read(&file).map_err(StoreError::io("read", &self.path))?;
        Ok(Some((file, stamp)))
    }

    fn read_whole(&self, seen: &mut Seen, mut file: &File, stamp: &FileVersion) -> Result<Arc<State>, StoreError> {
        if !seen.state.is_of(stamp) {
            let mut bytes = Vec::new();
            let read: io::Result<_> = file.rewind().and_then(|()| file.read_to_end(&mut bytes));
            read.map_err(StoreError::io("read", &self.path))?;
            seen.state = Versioned::new(stamp, format::read(&self.path, &bytes, &seen.state.value)?);
        }
        Ok(Arc::clone(&seen.state.value))
    }

    /// Only a handle's first look uses the cache: later it knows as much itself.
    fn outline(&self, seen: &Seen, file: &File, stamp: &FileVersion) -> Option<Outline> {
        if seen.lines.stamp.is_some() {
            return Outline::scan(file, stamp, seen.outline.as_ref());
        }
        match self.cache.load::<Outline>() {
            Some(kept) if kept.is_of(stamp) => Some(kept),
            kept => Outline::scan(file, stamp, kept.as_ref()).inspect(|outline| self.cache.save(outline)),
        }
    }

    fn commit(&self, lock: &Lock, base: Arc<State>, state: State) -> Result<Arc<State>, StoreError> {
        if state.is_unchanged_from(&base) {
            // This may be the repeat of a write that was never confirmed, and is now being acknowledged.
            disk::sync_folder_of(lock.target()).map_err(StoreError::io("sync the folder of", &self.path))?;
            return Ok(base);
        }
        let header = format::header(&disk::random_id()?);
        let metadata = disk::replace(lock, |file| format::write(file, &header, &state))?;
        let mut seen = self.last_seen();
        seen.state = Versioned::new(&FileVersion::new(header.as_bytes(), &metadata), state);
        Ok(Arc::clone(&seen.state.value))
    }
}

impl Store for JsonFile {
    fn load(&self) -> Result<Arc<State>, StoreError> {
        match self.open()? {
            Some((file, stamp)) => self.read_whole(&mut self.last_seen(), &file, &stamp),
            None => Ok(Arc::default()),
        }
    }

    fn snapshot(&self) -> Result<Snapshot, StoreError> {
        let Some((file, stamp)) = self.open()? else { return Ok(Snapshot::new(Arc::default(), None)) };
        let mut seen = self.last_seen();
        if !seen.lines.is_of(&stamp) {
            let outline = if seen.state.is_of(&stamp) { None } else { self.outline(&seen, &file, &stamp) };
            let lines = match outline.as_ref().and_then(|outline| outline.lines(&seen.lines.value)) {
                Some(lines) => lines,
                None => Lines::of_state(&*self.read_whole(&mut seen, &file, &stamp)?),
            };
            (seen.lines, seen.outline) = (Versioned::new(&stamp, lines), outline.or(seen.outline.take()));
        }
        Ok(Snapshot::new(Arc::clone(&seen.lines.value), Some(Source::File(file))))
    }

    fn drop_caches(&self) {
        let mut seen = self.last_seen();
        (seen.lines, seen.outline) = (Versioned::default(), None);
        self.cache.remove::<Outline>();
    }

    fn begin(&self) -> Result<Transaction<'_>, StoreError> {
        let lock = Lock::acquire(&self.path, self.lock_timeout)?;
        let base = self.load()?;
        Ok(Transaction { state: State::clone(&base), commit: Box::new(move |state| self.commit(&lock, base, state)) })
    }
}

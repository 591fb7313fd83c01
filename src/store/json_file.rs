//! The store as one JSON file. Readers take no lock: a write replaces the file in one rename.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde::de::IgnoredAny;

use super::briefs::Briefs;
use super::change::reapply_withdrawals;
use super::damaged_copies::DamagedCopies;
use super::format::{self, FileVersion};
use super::outline::Outline;
use super::snapshot::{Lines, Source};
use super::withdrawal_log::{self, WithdrawalLog};
use super::{Losses, Snapshot, State, Store, Stored, Transaction, salvage};
use crate::config::Config;
use crate::disk::{self, Cache, FileStamp, Lock, StoreError};
use crate::record::MemoryId;

/// A hook goes through a file of this size in under ten milliseconds, so its outline is not worth a wait of a hundred.
const QUICKLY_SCANNED_BYTES: u64 = 12 << 20;

#[derive(Debug)]
pub(crate) struct JsonFile {
    path: PathBuf,
    log_path: PathBuf,
    /// Names the memories that had come back, once a write has mended the registry and nothing else would show it.
    revived_path: PathBuf,
    damaged_copies: DamagedCopies,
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
    pub(crate) fn new(config: &Config, cache: Cache) -> Self {
        Self {
            path: config.registry_path.clone(),
            log_path: config.beside_registry("withdrawals"),
            revived_path: config.beside_registry("revived"),
            damaged_copies: DamagedCopies(config.beside_registry("damaged")),
            lock_timeout: config.lock_timeout,
            cache,
            last_seen: Mutex::default(),
        }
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
        Ok(Some((file, stamp.with_log_at(&self.log_path))))
    }

    fn read_whole(&self, seen: &mut Seen, mut file: &File, stamp: &FileVersion) -> Result<Arc<State>, StoreError> {
        if !seen.state.is_of(stamp) {
            // Only a handle's first read uses the cache: later it has the entries themselves.
            let (log, is_first) = (WithdrawalLog::read(&self.log_path), seen.state.stamp.is_none());
            let briefs: Briefs = is_first.then(|| self.cache.open(Briefs::NAME)).flatten().unwrap_or_default();
            let state = if let Some(state) = briefs.read_state(file, &seen.state.value) {
                state
            } else {
                let mut bytes = Vec::new();
                let read: io::Result<_> = file.rewind().and_then(|()| file.read_to_end(&mut bytes));
                read.map_err(StoreError::io("read", &self.path))?;
                format::read(&self.path, &bytes, &seen.state.value)?
            };
            seen.state = Versioned::new(stamp, with_log(state, log));
            if is_first && briefs.lag_behind(&seen.state.value) {
                self.keep_briefs(&seen.state.value, stamp);
            }
        }
        Ok(Arc::clone(&seen.state.value))
    }

    fn keep_briefs(&self, state: &State, stamp: &FileVersion) {
        self.cache.keep(Briefs::NAME, &Briefs::of(state));
        // An erasure may have cleared the cache just before they were put there.
        if FileStamp::at(&self.path) != Some(stamp.file) {
            self.cache.remove_all(Briefs::NAME);
        }
    }

    /// Only a handle's first look uses the cache: later it knows as much itself.
    fn outline(&self, seen: &Seen, file: &File, stamp: &FileVersion) -> Option<Outline> {
        let scan = |known| Outline::scan(file, stamp, known, &WithdrawalLog::read(&self.log_path));
        if seen.lines.stamp.is_some() {
            return scan(seen.outline.as_ref());
        }
        match self.cache.open::<Outline>(Outline::NAME) {
            Some(kept) if kept.is_of(stamp) => Some(kept),
            kept => scan(kept.as_ref()).inspect(|outline| self.cache.keep(Outline::NAME, outline)),
        }
    }

    /// With no file there is nothing to read, but a first write must still know what was withdrawn.
    fn without_file(&self) -> Arc<State> {
        Arc::new(with_log(State::default(), WithdrawalLog::read(&self.log_path)))
    }

    fn commit(&self, lock: &Lock, base: &State, mut state: State) -> Result<Stored, StoreError> {
        if state.is_unchanged_from(base) {
            // This may be the repeat of a write that was never confirmed, and is now being acknowledged.
            disk::sync_folder_of(lock.target()).map_err(StoreError::io("sync the folder of", &self.path))?;
            let unlogged = state.log_withdrawals(base, &self.log_path).err();
            return Ok(Stored { state: Arc::new(state), unlogged });
        }
        if !base.reapplied.is_empty() {
            // A failure loses only the telling, which must not block the write.
            let _ = withdrawal_log::append(&self.revived_path, &(base.reapplied.join("\n") + "\n"));
        }
        let header = format::header(&disk::random_id()?, &state);
        let metadata = disk::replace(lock, |file| format::write(file, &header, &state))?;
        let unlogged = state.log_withdrawals(base, &self.log_path).err();
        let mut seen = self.last_seen();
        seen.state = Versioned::new(&FileVersion::new(header.as_bytes(), &metadata).with_log_at(&self.log_path), state);
        Ok(Stored { state: Arc::clone(&seen.state.value), unlogged })
    }
}

fn with_log(mut state: State, log: WithdrawalLog) -> State {
    state.withdrawal_log = Arc::new(log);
    reapply_withdrawals(&mut state);
    state
}

impl Store for JsonFile {
    fn load(&self) -> Result<Arc<State>, StoreError> {
        match self.open()? {
            Some((file, stamp)) => self.read_whole(&mut self.last_seen(), &file, &stamp),
            None => Ok(self.without_file()),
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

    fn is_loaded(&self) -> bool {
        self.last_seen().state.stamp.is_some()
    }

    fn drop_caches(&self) {
        let mut seen = self.last_seen();
        (seen.lines, seen.outline) = (Versioned::default(), None);
        self.cache.remove_all(Outline::NAME);
        self.cache.remove_all(Briefs::NAME);
    }

    fn settle(&self) {
        let seen = self.last_seen();
        let Some(stamp) = &seen.state.stamp else { return };
        if self.cache.open::<Briefs>(Briefs::NAME).unwrap_or_default().lag_behind(&seen.state.value) {
            self.keep_briefs(&seen.state.value, stamp);
        }
        if stamp.file.length() > QUICKLY_SCANNED_BYTES {
            stamp.file.wait_to_settle();
        }
    }

    fn begin(&self) -> Result<Transaction<'_>, StoreError> {
        let lock = Lock::acquire(&self.path, self.lock_timeout)?;
        let base = self.load()?;
        Ok(Transaction { base: Arc::clone(&base), commit: Box::new(move |state| self.commit(&lock, &base, state)) })
    }

    fn revived(&self) -> Vec<MemoryId> {
        let noted = disk::read_if_present(&self.revived_path).ok().flatten().unwrap_or_default();
        let mut ids: Vec<MemoryId> = disk::decode_lossy(&noted).lines().filter_map(|id| id.parse().ok()).collect();
        // A file that has any is always read whole.
        if let Ok(Some((_, stamp))) = self.open() {
            let seen = self.last_seen();
            ids.extend(seen.state.value.reapplied.iter().filter(|_| seen.state.is_of(&stamp)).cloned());
        }
        ids.sort();
        ids.dedup();
        ids
    }

    fn forget_revived(&self) -> Result<(), StoreError> {
        match std::fs::remove_file(&self.revived_path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            removed => removed.map_err(StoreError::io("remove", &self.revived_path)),
        }
    }

    fn salvage(&self) -> Result<Option<(PathBuf, Losses)>, StoreError> {
        let lock = Lock::acquire(&self.path, self.lock_timeout)?;
        let (cause, lines) = match self.load() {
            Ok(state) if state.damaged_events() == 0 && state.repeated_ids().is_empty() => return Ok(None),
            Ok(state) => (String::new(), Some(state.entries().len()).filter(|_| state.damaged_events() == 0)),
            Err(StoreError::Damaged { cause, .. }) => (cause, None),
            Err(other) => return Err(other),
        };
        let bytes = disk::read_if_present(&self.path)?.unwrap_or_default();
        let text = disk::decode_lossy(&bytes);
        // A whole file in another encoding would come out garbled.
        let is_only_recoded = disk::decode(&bytes).is_err() && serde_json::from_str::<IgnoredAny>(&text).is_ok();
        let Some((state, losses)) = salvage::salvage(&text).filter(|_| !is_only_recoded) else {
            return Err(StoreError::BeyondRepair { path: self.path.clone(), cause });
        };
        // Two memories with one id are for a person to settle.
        if lines == Some(state.entries().len()) {
            return Ok(None);
        }
        let copy = self.damaged_copies.keep(&bytes)?;
        // The next read applies the log to it.
        let header = format::header(&disk::random_id()?, &state);
        disk::replace(&lock, |file| format::write(file, &header, &state))?;
        Ok(Some((copy, losses)))
    }

    fn erase_from_copies(&self, ids_and_texts: &[&str]) -> Result<(), StoreError> {
        self.damaged_copies.erase(ids_and_texts)
    }
}

//! The store as one JSON file. Readers take no lock: a write replaces the file in one rename.

use std::fs::Metadata;
use std::io::Read;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use super::{State, Store, Transaction, format};
use crate::disk::{self, Lock, StoreError};

#[derive(Debug)]
pub(crate) struct JsonFile {
    path: PathBuf,
    lock_timeout: Duration,
    last_seen: Mutex<Seen>,
}

#[derive(Debug, Default)]
struct Seen {
    /// Nothing while there is no file.
    stamp: Option<Stamp>,
    state: Arc<State>,
}

/// Tells one version of the file from another. The header's write id catches each of our writes, however coarse
/// the file system's clock; the rest catches edits by hand.
#[derive(Debug, PartialEq)]
struct Stamp {
    header: Vec<u8>,
    length: u64,
    modified: Option<SystemTime>,
    /// The inode and its change time, which no tool can set back.
    #[cfg(unix)]
    inode: (u64, i64, i64),
}

impl Stamp {
    fn new(start: &[u8], metadata: &Metadata) -> Self {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        Self {
            header: start.iter().copied().take(format::HEADER_BYTES).collect(),
            length: metadata.len(),
            modified: metadata.modified().ok(),
            #[cfg(unix)]
            inode: (metadata.ino(), metadata.ctime(), metadata.ctime_nsec()),
        }
    }
}

impl JsonFile {
    pub(crate) fn new(path: PathBuf, lock_timeout: Duration) -> Self {
        Self { path, lock_timeout, last_seen: Mutex::default() }
    }

    fn last_seen(&self) -> MutexGuard<'_, Seen> {
        self.last_seen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn commit(&self, lock: &Lock, base: Arc<State>, state: State) -> Result<Arc<State>, StoreError> {
        if state.is_unchanged_from(&base) {
            // This may be the repeat of a write that was never confirmed, and is now being acknowledged.
            disk::sync_folder_of(lock.target()).map_err(StoreError::io("sync the folder of", &self.path))?;
            return Ok(base);
        }
        let header = format::header(&disk::random_id()?);
        let metadata = disk::replace(lock, |file| format::write(file, &header, &state))?;
        let state = Arc::new(state);
        *self.last_seen() = Seen { stamp: Some(Stamp::new(header.as_bytes(), &metadata)), state: Arc::clone(&state) };
        Ok(state)
    }
}

impl Store for JsonFile {
    fn load(&self) -> Result<Arc<State>, StoreError> {
        let Some(mut file) = disk::open_if_present(&self.path)? else {
            let mut seen = self.last_seen();
            if seen.stamp.is_some() {
                *seen = Seen::default();
            }
            return Ok(Arc::clone(&seen.state));
        };
        let unreadable = StoreError::io("read", &self.path);
        let metadata = file.metadata().map_err(&unreadable)?;
        if !metadata.is_file() {
            return Err(unreadable(std::io::Error::other("it is not a regular file")));
        }
        let mut bytes = Vec::with_capacity(format::HEADER_BYTES);
        (&mut file).take(format::HEADER_BYTES as u64).read_to_end(&mut bytes).map_err(&unreadable)?;
        let stamp = Some(Stamp::new(&bytes, &metadata));

        // Held while parsing, so that threads which all notice one change parse it once.
        let mut seen = self.last_seen();
        if seen.stamp != stamp {
            file.read_to_end(&mut bytes).map_err(&unreadable)?;
            drop(file);
            *seen = Seen { stamp, state: Arc::new(format::read(&self.path, &bytes, &seen.state)?) };
        }
        Ok(Arc::clone(&seen.state))
    }

    fn begin(&self) -> Result<Transaction<'_>, StoreError> {
        let lock = Lock::acquire(&self.path, self.lock_timeout)?;
        let base = self.load()?;
        Ok(Transaction { state: State::clone(&base), commit: Box::new(move |state| self.commit(&lock, base, state)) })
    }
}

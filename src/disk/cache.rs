//! Files that only save time. Reading or writing one never fails: the work is then done again.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::{Xxh3, xxh3_128_with_seed};

use super::atomic::{Ownership, write_and_rename};
use super::lock::create_private_folder;
use super::text::open_without_blocking;
use super::{Paged, PartsIn, PartsOut};

const MAX_BYTES: u64 = 1 << 30;
const WRITE_BUFFER_BYTES: usize = 64 * 1024;

/// A small value that is worth keeping between processes. A large one is [`Paged`].
pub(crate) trait Cached: Serialize + DeserializeOwned {
    const NAME: &str;
    /// Stands for the code that makes it, so that what another build made counts as damaged.
    const MAKER: u64;

    /// Whether its parts agree, so that using it cannot go out of bounds.
    fn is_sound(&self) -> bool;
}

/// Hashes source files for [`Cached::MAKER`]. A number that someone must raise would one day be forgotten.
macro_rules! made_by {
    ($($source:literal),+) => {
        xxhash_rust::const_xxh3::xxh3_64(concat!($(include_str!($source)),+).as_bytes())
    };
}
pub(crate) use made_by;

/// A folder of such values. Each has checksums.
#[derive(Clone, Debug)]
pub(crate) struct Cache {
    folder: Option<PathBuf>,
}

impl Cache {
    pub(crate) fn new(folder: PathBuf) -> Self {
        Self { folder: Some(folder) }
    }

    /// Returns one that keeps nothing.
    pub(crate) fn none() -> Self {
        Self { folder: None }
    }

    pub(crate) fn load<T: Cached>(&self) -> Option<T> {
        let bytes = open_without_blocking(&self.folder.as_ref()?.join(T::NAME)).and_then(read_whole).ok()?;
        let (payload, checksum) = bytes.split_last_chunk().filter(|(payload, _)| !payload.is_empty())?;
        (xxh3_128_with_seed(payload, T::MAKER).to_le_bytes() == *checksum).then_some(())?;
        postcard::from_bytes(payload).ok().filter(T::is_sound)
    }

    /// It takes no lock and syncs nothing: the checksum catches what a race or a crash leaves.
    pub(crate) fn save<T: Cached>(&self, value: &T) {
        let write = |file: &mut dyn Write| {
            // The hash is slow on the many small pieces of a value.
            let mut summed =
                BufWriter::with_capacity(WRITE_BUFFER_BYTES, Summed { file, sum: Xxh3::with_seed(T::MAKER) });
            postcard::to_io(value, &mut summed).map_err(io::Error::other)?;
            let Summed { file, sum } = summed.into_inner().map_err(io::IntoInnerError::into_error)?;
            file.write_all(&sum.digest128().to_le_bytes())
        };
        self.write(T::NAME, write);
    }

    pub(crate) fn remove<T: Cached>(&self) {
        self.remove_all(T::NAME);
    }

    pub(crate) fn open<T: Paged>(&self, name: &str) -> Option<T> {
        let file = open_without_blocking(&self.folder.as_ref()?.join(name)).ok()?;
        T::read(&mut PartsIn::open(file, T::MAKER)?)
    }

    pub(crate) fn keep<T: Paged>(&self, name: &str, value: &T) {
        self.write(name, |file| {
            let mut parts = PartsOut::default();
            value.write(&mut parts);
            parts.write_to(file, T::MAKER, super::random().map_err(io::Error::other)?)
        });
    }

    /// Removes the files whose names start so, unfinished ones too.
    pub(crate) fn remove_all(&self, start: &str) {
        for file in self.folder.iter().flat_map(fs::read_dir).flatten().flatten() {
            if file.file_name().to_string_lossy().starts_with(start) {
                let _ = fs::remove_file(file.path());
            }
        }
    }

    fn write(&self, name: &str, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) {
        if let Some(folder) = self.folder.as_ref().filter(|folder| create_private_folder(folder).is_ok()) {
            let _ = write_and_rename(&folder.join(name), Ownership::Cache, write);
        }
    }
}

struct Summed<'a> {
    file: &'a mut dyn Write,
    sum: Xxh3,
}

impl Write for Summed<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).inspect(|written| self.sum.update(&bytes[..*written]))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn read_whole(mut file: File) -> io::Result<Vec<u8>> {
    let metadata = file.metadata()?;
    let mut bytes = Vec::new();
    if metadata.is_file() && metadata.len() <= MAX_BYTES {
        file.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

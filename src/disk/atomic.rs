//! Replaces a file so that a crash leaves either the old bytes or the new.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;
use std::thread;
use std::time::Duration;

use encoding_rs::{Encoding, UTF_8};
use tempfile::NamedTempFile;

use super::{Lock, StoreError, folder_of, refuse_broken_link, with_suffix};

const WRITE_BUFFER_BYTES: usize = 256 * 1024;
const UNFINISHED_PREFIX: &str = ".govmem-";
const UNFINISHED_SUFFIX: &str = ".unfinished-write";

/// Whose file is replaced, and what it must outlast.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ownership {
    /// Only its owner may read it, and one process at a time writes it.
    Private,
    /// Private, and whole after a kill. A power cut may lose it, since it is not synced.
    Unsynced,
    /// Private, and nothing is lost with it, so even a kill may remove it.
    Cache,
    /// A person's. It keeps its permissions, and a new one gets the usual ones.
    Shared,
}

/// The steps of a write, each of which the tests make fail.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Step {
    Create,
    Write,
    Flush,
    Sync,
    Rename,
    SyncFolder,
}

/// Replaces the locked file with what `write` produces, at mode 0600, and returns the new file's metadata.
pub(crate) fn replace(
    lock: &Lock,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<Metadata, StoreError> {
    let target = lock.target();
    let metadata = write_and_rename(target, Ownership::Private, write).map_err(StoreError::io("write", target))?;
    reach(Step::SyncFolder)
        .and_then(|()| sync_folder_of(target))
        .and(metadata)
        .map_err(|cause| StoreError::Unconfirmed { path: target.to_owned(), cause })
}

/// Replaces the locked file without waiting for the disk. After a power cut it may be an older one, or empty.
pub(crate) fn replace_unsynced(
    lock: &Lock,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), StoreError> {
    let target = lock.target();
    write_and_rename(target, Ownership::Unsynced, write).map(drop).map_err(StoreError::io("write", target))
}

/// Replaces a person's text file, and keeps the byte-order mark of UTF-8 if it had one. A link is not followed.
pub(crate) fn replace_text(path: &Path, text: &str) -> io::Result<()> {
    let mut start = Vec::new();
    // If it cannot be read, it has no mark to keep.
    let _ = super::text::open_without_blocking(path).and_then(|old| old.take(3).read_to_end(&mut start));
    let mark = if matches!(Encoding::for_bom(&start), Some((found, _)) if found == UTF_8) { &*start } else { &[] };
    write_and_rename(path, Ownership::Shared, |file| file.write_all(&[mark, text.as_bytes()].concat()))?.map(drop)
}

/// Replaces a person's settings, which are often a link into a repository of dotfiles, and may hold keys.
pub fn replace_settings(path: &Path, text: &str) -> io::Result<()> {
    refuse_broken_link(path)?;
    if !path.exists() {
        fs::create_dir_all(folder_of(path))?;
        return write_and_rename(path, Ownership::Private, |file| file.write_all(text.as_bytes()))?.map(drop);
    }
    replace_text(&dunce::canonicalize(path)?, text)
}

/// Removes what a [`replace_text`] that was killed has left in a folder. That may be a text that was since erased.
pub(crate) fn remove_unfinished(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_a_draft = |name: &str| name.starts_with(UNFINISHED_PREFIX) && name.ends_with(UNFINISHED_SUFFIX);
        if entry.file_name().to_str().is_some_and(is_a_draft) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// The outer error comes before the rename, the inner one after it.
pub(super) fn write_and_rename(
    target: &Path,
    ownership: Ownership,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<io::Result<Metadata>> {
    reach(Step::Create)?;
    let file = if ownership == Ownership::Shared { shared_draft(target)? } else { private_draft(target)? };
    let mut buffered = BufWriter::with_capacity(WRITE_BUFFER_BYTES, file.as_file());
    reach(Step::Write)?;
    write(&mut buffered)?;
    reach(Step::Flush)?;
    buffered.into_inner().map_err(io::IntoInnerError::into_error)?;
    reach(Step::Sync)?;
    match ownership {
        Ownership::Private | Ownership::Shared => file.as_file().sync_all()?,
        Ownership::Unsynced => {}
        // ext4 would flush the data before a rename over an existing file.
        Ownership::Cache => drop(fs::remove_file(target)),
    }
    reach(Step::Rename)?;

    let mut unplaced = Some(file);
    let placed = retry_while_shared(|| {
        let file = unplaced.take().ok_or(io::ErrorKind::NotFound)?;
        file.persist(target).map_err(|failure| {
            unplaced = Some(failure.file);
            failure.error
        })
    })?;
    Ok(placed.metadata())
}

/// The name is fixed, so the next write removes what a killed writer left, erased text included.
fn private_draft(target: &Path) -> io::Result<NamedTempFile> {
    let draft = with_suffix(target, ".tmp");
    match fs::remove_file(&draft) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        _ => {}
    }
    tempfile::Builder::new().prefix(draft.file_name().unwrap_or_default()).rand_bytes(0).tempfile_in(folder_of(target))
}

fn shared_draft(target: &Path) -> io::Result<NamedTempFile> {
    let old = fs::metadata(target).ok().map(|old| old.permissions());
    if old.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let file = builder.prefix(UNFINISHED_PREFIX).suffix(UNFINISHED_SUFFIX).tempfile_in(folder_of(target))?;
    if let Some(old) = old {
        file.as_file().set_permissions(old)?;
    }
    Ok(file)
}

/// Makes the name `path` durable. Windows cannot sync a folder, and journals the rename itself.
pub(crate) fn sync_folder_of(path: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(folder_of(path))?.sync_all() } else { Ok(()) }
}

/// Opens a file that a writer may be replacing at this moment.
pub(crate) fn open_if_present(path: &Path) -> Result<Option<File>, StoreError> {
    match retry_while_shared(|| super::text::open_without_blocking(path)) {
        Ok(file) => Ok(Some(file)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            refuse_broken_link(path).map(|()| None).map_err(StoreError::io("read", path))
        }
        Err(error) => Err(StoreError::io("read", path)(error)),
    }
}

/// Opens a file that only grows. A new one is at mode 0600.
pub(crate) fn open_for_appending(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    retry_while_shared(|| options.append(true).create(true).open(path))
}

pub(crate) fn read_if_present(path: &Path) -> Result<Option<Vec<u8>>, StoreError> {
    let Some(mut file) = open_if_present(path)? else { return Ok(None) };
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).map_err(StoreError::io("read", path))?;
    Ok(Some(bytes))
}

/// Windows denies a rename over a file that a reader or a virus scanner has open, and the reverse.
fn retry_while_shared<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    let retries = if cfg!(windows) { 400 } else { 0 };
    for _ in 0..retries {
        match attempt() {
            Err(error) if matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION)) => {
                thread::sleep(Duration::from_millis(5));
            }
            outcome => return outcome,
        }
    }
    attempt()
}

#[cfg(not(test))]
#[expect(clippy::unnecessary_wraps, reason = "the test build's twin can fail")]
fn reach(_: Step) -> io::Result<()> {
    Ok(())
}

#[cfg(test)]
use fault::reach;

#[cfg(test)]
pub(crate) mod fault {
    use std::cell::Cell;
    use std::io;

    pub(crate) use super::Step;

    thread_local!(static FAILING: Cell<Option<Step>> = const { Cell::new(None) });

    /// Makes this thread's next write fail at `step`, as on a full disk.
    pub(crate) fn fail_once_at(step: Step) {
        FAILING.set(Some(step));
    }

    pub(super) fn reach(step: Step) -> io::Result<()> {
        if FAILING.get() != Some(step) {
            return Ok(());
        }
        FAILING.set(None);
        Err(io::ErrorKind::StorageFull.into())
    }
}

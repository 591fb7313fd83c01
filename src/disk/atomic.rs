//! Replaces a file so that a crash leaves either the old bytes or the new.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;
use std::thread;
use std::time::Duration;

use super::{Lock, StoreError, folder_of, with_suffix};

const WRITE_BUFFER_BYTES: usize = 256 * 1024;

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
    let metadata = write_and_rename(target, write).map_err(StoreError::io("write", target))?;
    reach(Step::SyncFolder)
        .and_then(|()| sync_folder_of(target))
        .and(metadata)
        .map_err(|cause| StoreError::Unconfirmed { path: target.to_owned(), cause })
}

/// The outer error comes before the rename, the inner one after it.
fn write_and_rename(
    target: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<io::Result<Metadata>> {
    // The name is fixed, so the next write removes what a killed writer left, erased text included.
    let temporary = with_suffix(target, ".tmp");
    match fs::remove_file(&temporary) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        _ => reach(Step::Create)?,
    }
    let name = temporary.file_name().unwrap_or_default();
    let file = tempfile::Builder::new().prefix(name).rand_bytes(0).tempfile_in(folder_of(target))?;

    let mut buffered = BufWriter::with_capacity(WRITE_BUFFER_BYTES, file.as_file());
    reach(Step::Write)?;
    write(&mut buffered)?;
    reach(Step::Flush)?;
    buffered.into_inner().map_err(io::IntoInnerError::into_error)?;
    reach(Step::Sync)?;
    file.as_file().sync_all()?;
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

/// Replaces a file in a project. It keeps its permissions, and a new one gets the usual ones.
pub(crate) fn replace_shared(path: &Path, text: &str) -> io::Result<()> {
    let old = fs::metadata(path).ok().map(|old| old.permissions());
    if old.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut file = builder.prefix(".govmem-").tempfile_in(folder_of(path))?;
    old.map(|old| file.as_file().set_permissions(old)).transpose()?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(path).map(drop).map_err(|failure| failure.error)
}

/// Makes the name `path` durable. Windows cannot sync a folder, and journals the rename itself.
pub(crate) fn sync_folder_of(path: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(folder_of(path))?.sync_all() } else { Ok(()) }
}

/// Opens a file that a writer may be replacing at this moment.
pub(crate) fn open_if_present(path: &Path) -> Result<Option<File>, StoreError> {
    match retry_while_shared(|| super::text::open_without_blocking(path)) {
        Ok(file) => Ok(Some(file)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(StoreError::io("read", path)(error)),
    }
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

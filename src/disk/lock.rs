//! One writer at a time, across threads and processes.

use std::fs::{DirBuilder, File, OpenOptions};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{io, thread};

use fs4::{FileExt, TryLockError};

use super::{StoreError, folder_of, refuse_broken_link, sync_folder_of, with_suffix};

const LONGEST_PAUSE: Duration = Duration::from_millis(8);

/// The right to replace one file. The system releases it on drop, and when the process dies.
#[derive(Debug)]
pub(crate) struct Lock {
    target: PathBuf,
    sidecar: File,
}

impl Lock {
    /// Waits for the lock on `target`, creating its folder if need be.
    pub(crate) fn acquire(target: &Path, timeout: Duration) -> Result<Self, StoreError> {
        refuse_broken_link(target).map_err(StoreError::io("write", target))?;
        let folder = folder_of(target);
        create_private_folder(folder).map_err(StoreError::io("create the folder", folder))?;
        // A rename would replace a link and leave the file behind it out of date.
        let target = dunce::canonicalize(target).unwrap_or_else(|_| target.to_owned());
        // The target's inode changes with every write, so the lock is on a file that stays.
        let path = with_suffix(&target, ".lock");
        let sidecar = open_sidecar(&path).map_err(StoreError::io("open the lock", &path))?;

        let start = Instant::now();
        let mut pause = Duration::from_micros(500);
        loop {
            match FileExt::try_lock(&sidecar) {
                Ok(()) => return Ok(Self { target, sidecar }),
                Err(TryLockError::Error(cause)) => return Err(StoreError::io("lock", &path)(cause)),
                Err(TryLockError::WouldBlock) if start.elapsed() >= timeout => {
                    return Err(StoreError::Locked { path, waited: timeout });
                }
                Err(TryLockError::WouldBlock) => thread::sleep(pause),
            }
            pause = LONGEST_PAUSE.min(pause * 2);
        }
    }

    pub(crate) fn target(&self) -> &Path {
        &self.target
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing alone is not enough while a child that another thread forked shares the descriptor.
        let _ = FileExt::unlock(&self.sidecar);
    }
}

fn open_sidecar(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(false).open(path)
}

pub(crate) fn create_private_folder(folder: &Path) -> io::Result<()> {
    let missing: Vec<&Path> =
        folder.ancestors().take_while(|path| !path.as_os_str().is_empty() && !path.is_dir()).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)?;
    missing.into_iter().try_for_each(sync_folder_of)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_is_released_though_a_child_still_has_its_descriptor() {
        let folder = tempfile::tempdir().unwrap();
        let acquire = || Lock::acquire(&folder.path().join("file"), Duration::ZERO);
        let lock = acquire().unwrap();
        let _inherited = lock.sidecar.try_clone().unwrap();
        assert!(matches!(acquire(), Err(StoreError::Locked { .. })));
        drop(lock);
        acquire().unwrap();
    }
}

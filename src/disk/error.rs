//! What can go wrong with the files that we keep, and with the database.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{shell_word, with_suffix};

/// The registry, or a file beside it, could not be read or written.
///
/// The write that failed changed nothing, unless the error is [`StoreError::Unconfirmed`] or
/// [`StoreError::CommitUnanswered`]. An operation that writes several files may have written others, and is safe to repeat.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StoreError {
    /// The operating system refused a step.
    #[error("cannot {action} `{}`: {cause}", path.display())]
    #[non_exhaustive]
    Io {
        /// The step, such as `write`.
        action: &'static str,
        /// The file or folder.
        path: PathBuf,
        /// What went wrong.
        cause: io::Error,
    },
    /// The new file is in place, but may not survive a power cut.
    #[error("`{}` was written, but the disk did not confirm it: {cause}", path.display())]
    #[non_exhaustive]
    Unconfirmed {
        /// The file or folder.
        path: PathBuf,
        /// What went wrong.
        cause: io::Error,
    },
    /// Another writer held the lock for longer than the time-out.
    #[error("the lock `{}` was still held after {waited:?}", path.display())]
    #[non_exhaustive]
    Locked {
        /// The file or folder.
        path: PathBuf,
        /// How long it was waited for.
        waited: Duration,
    },
    /// The file does not parse.
    #[error("`{}` is damaged: {cause}", path.display())]
    #[non_exhaustive]
    Damaged {
        /// The file or folder.
        path: PathBuf,
        /// What went wrong.
        cause: String,
    },
    /// The file does not parse, and no record in it is whole.
    #[error("`{}` has nothing that can be salvaged: {cause}", path.display())]
    #[non_exhaustive]
    BeyondRepair {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// The file is JSON, but not a registry of ours.
    #[error("`{}` is not a governed-memory registry: it holds another program's JSON", path.display())]
    #[non_exhaustive]
    Foreign {
        /// The file or folder.
        path: PathBuf,
    },
    /// The file has a format version that this release does not know.
    #[error("`{}` has format version {found}, and this release knows version {known}", path.display())]
    #[non_exhaustive]
    UnknownVersion {
        /// The file or folder.
        path: PathBuf,
        /// The file's version.
        found: String,
        /// The newest version that this release reads.
        known: u32,
    },
    /// The database cannot be reached or used. The URL has no password.
    #[error("cannot use the database {url}: {cause}")]
    #[non_exhaustive]
    Database {
        /// The database, without its password.
        url: String,
        /// What went wrong.
        cause: String,
        /// The next step for a person.
        hint: String,
    },
    /// The connection ended during a commit, so the write may or may not have landed.
    #[error("the database {url} did not confirm the write: {cause}")]
    #[non_exhaustive]
    CommitUnanswered {
        /// The database, without its password.
        url: String,
        /// What went wrong.
        cause: String,
    },
    /// The database refused a write, as one beyond the member's access.
    #[error("{cause}")]
    #[non_exhaustive]
    Denied {
        /// What went wrong.
        cause: String,
        /// The next step for a person.
        hint: String,
    },
    /// The operating system gave no random numbers.
    #[error("cannot get random numbers from the system: {0}")]
    #[non_exhaustive]
    NoRandomness(String),
}

impl StoreError {
    /// Returns the next step for a person.
    pub fn hint(&self) -> Option<String> {
        Some(match self {
            Self::Io { cause, .. } if cause.kind() == io::ErrorKind::StorageFull => {
                "free some disk space and try again; that file is as it was".into()
            }
            Self::Io { .. } => {
                "check the path and its permissions; that file is as it was, and repeating is safe".into()
            }
            Self::Unconfirmed { .. } => "check the disk, then repeat the command; repeating is safe".into(),
            Self::Locked { .. } => {
                "another process is writing: try again, or raise `lockTimeoutSeconds` in the config".into()
            }
            Self::Damaged { .. } => {
                "the file was left as it is: if it is the registry, repair it with `govmem repair`, or restore a backup"
                    .into()
            }
            Self::BeyondRepair { .. } => {
                "the file was left as it is: restore a backup, or move it away to start afresh".into()
            }
            Self::Foreign { path } => {
                let [old, new] = [path.clone(), with_suffix(path, ".old")].map(|path| shell_word(&path));
                format!(
                    "the file was left as it is: to bring its memories in, run `mv {old} {new}` and then, in the \
                     project's folder, `govmem import {new}`; or set `registryPath` to another path"
                )
            }
            Self::UnknownVersion { .. } => "it was left as it is: upgrade governed-memory".into(),
            Self::Database { hint, .. } | Self::Denied { hint, .. } => hint.clone(),
            Self::CommitUnanswered { .. } => "repeat the command once the server is back; repeating is safe".into(),
            Self::NoRandomness(_) => return None,
        })
    }

    pub(crate) fn io<'a>(action: &'static str, path: &'a Path) -> impl Fn(io::Error) -> Self + 'a {
        move |cause| Self::Io { action, path: path.to_owned(), cause }
    }
}

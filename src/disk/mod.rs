//! File operations that the registry, the trust list and the keys share.

mod atomic;
mod cache;
mod error;
mod lock;
pub(crate) mod plain;
mod stamp;
mod text;

use std::path::{Path, PathBuf};

#[cfg(test)]
pub(crate) use atomic::fault;
pub(crate) use atomic::{open_if_present, read_if_present, replace, replace_shared, sync_folder_of};
pub(crate) use cache::{Cache, Cached, made_by};
pub use error::StoreError;
pub(crate) use lock::Lock;
pub(crate) use stamp::FileStamp;
pub(crate) use text::{ReadError, decode, decode_lossy, read_limited, read_regular};

/// Returns `path` with `suffix` added to its file name.
pub(crate) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Spells a path so that a person can paste it into a POSIX shell or PowerShell.
///
/// It is for `govmem`, and no part of the API.
#[doc(hidden)]
pub fn shell_word(path: &Path) -> String {
    let text = path.to_string_lossy();
    let is_plain = |character: char| {
        character.is_alphanumeric() || "/._-:".contains(character) || (cfg!(windows) && character == '\\')
    };
    let quote = if cfg!(windows) { "''" } else { r"'\''" };
    if text.chars().all(is_plain) { text.into_owned() } else { format!("'{}'", text.replace('\'', quote)) }
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Returns 64 bits from the operating system's generator.
pub(crate) fn random() -> Result<u64, StoreError> {
    getrandom::u64().map_err(|error| StoreError::NoRandomness(error.to_string()))
}

/// Returns 32 random hex digits: enough that ids made on different machines never meet.
pub(crate) fn random_id() -> Result<String, StoreError> {
    Ok(format!("{:016x}{:016x}", random()?, random()?))
}

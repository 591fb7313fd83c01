//! File operations that the registry, the trust list and the keys share.

mod atomic;
mod cache;
mod error;
mod lock;
mod memo;
mod paged;
pub(crate) mod plain;
mod rows;
mod settled;
mod stamp;
mod text;

use std::io;
use std::path::{Path, PathBuf};

#[cfg(test)]
pub(crate) use atomic::fault;
pub use atomic::replace_settings;
pub(crate) use atomic::{
    open_for_appending, open_if_present, read_if_present, remove_unfinished, replace, replace_text, replace_unsynced,
    sync_folder_of,
};
pub(crate) use cache::{Cache, Cached, made_by};
pub use error::StoreError;
pub(crate) use lock::{Lock, create_private_folder};
pub(crate) use memo::Memo;
pub(crate) use paged::{Column, Paged, Pages, PartsIn, PartsOut};
pub(crate) use rows::Rows;
pub(crate) use settled::Settled;
pub(crate) use stamp::FileStamp;
pub use text::{ReadError, decode, decode_lossy, read_for_editing};
pub(crate) use text::{decode_utf8, read_limited, read_regular};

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

/// Fails if `path` is missing only because a link on the way leads nowhere, as to a disk that is not mounted.
fn refuse_broken_link(path: &Path) -> io::Result<()> {
    match path.ancestors().find(|part| part.symlink_metadata().is_ok()) {
        Some(link) if !link.exists() => Err(io::Error::other(format!(
            "`{}` is a link to `{}`, which is not there",
            link.display(),
            link.read_link()?.display()
        ))),
        _ => Ok(()),
    }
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

//! Reads files that people and other programs wrote, within a size limit and in the encodings they use.

use std::borrow::Cow;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::UTF_8;

const MAX_EDITED_MIB: u64 = 64;

/// Why a file gave no text. The messages follow the file's name.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// The system refused.
    #[error("cannot be read: {0}")]
    Io(#[from] io::Error),
    /// It is a folder, a pipe or a device.
    #[error("is not a regular file")]
    NotRegular,
    /// It is larger than this many MiB.
    #[error("is over the limit of {0} MiB")]
    TooLarge(u64),
    /// Its encoding is unknown, as this line shows.
    #[error("is neither UTF-8 nor UTF-16 with a byte-order mark (first seen on line {0}); save it as UTF-8")]
    Encoding(usize),
    /// Only UTF-8 will do for this file.
    #[error("is not UTF-8; save it as UTF-8")]
    NotUtf8,
}

impl From<ReadError> for io::Error {
    fn from(error: ReadError) -> Self {
        if let ReadError::Io(cause) = error { cause } else { Self::other(format!("it {error}")) }
    }
}

/// Reads a regular file. A pipe, a device or a file over the limit gets a quick refusal.
pub(crate) fn read_regular(path: &Path, limit_mib: u64) -> Result<Vec<u8>, ReadError> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(ReadError::NotRegular);
    }
    if metadata.len() > limit_mib << 20 {
        return Err(ReadError::TooLarge(limit_mib));
    }
    read_limited(open_without_blocking(path)?, limit_mib)
}

pub(crate) fn read_limited(source: impl Read, limit_mib: u64) -> Result<Vec<u8>, ReadError> {
    let limit = limit_mib << 20;
    let mut bytes = Vec::with_capacity(8 * 1024);
    if source.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(ReadError::TooLarge(limit_mib));
    }
    Ok(bytes)
}

/// A plain open would wait for ever on a FIFO that was swapped in after the file was looked at.
pub(super) fn open_without_blocking(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, libc::O_NONBLOCK);
    options.read(true).open(path)
}

/// Decodes UTF-8, or what a byte-order mark announces. Anything else is refused, never guessed.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    let (text, _, malformed) = UTF_8.decode(bytes);
    // UTF-16 without a mark is often valid UTF-8, full of NULs.
    let first_bad = if malformed { text.find(['\0', char::REPLACEMENT_CHARACTER]) } else { text.find('\0') };
    match first_bad {
        Some(offset) => Err(ReadError::Encoding(text[..offset].matches('\n').count() + 1)),
        None => Ok(text),
    }
}

/// Like [`decode`], with U+FFFD for each malformed sequence.
pub fn decode_lossy(bytes: &[u8]) -> Cow<'_, str> {
    UTF_8.decode(bytes).0
}

/// Like [`decode`], for a text that must be UTF-8, because another program reads it or we write it back.
pub(crate) fn decode_utf8(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    match UTF_8.decode_with_bom_removal(bytes) {
        (text, false) if !text.contains('\0') => Ok(text),
        _ => Err(ReadError::NotUtf8),
    }
}

/// Reads a file that is to be written back, if there is one.
pub fn read_for_editing(path: &Path) -> Result<Option<String>, ReadError> {
    match read_regular(path, MAX_EDITED_MIB) {
        Err(ReadError::Io(error)) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        bytes => Ok(Some(decode_utf8(&bytes?)?.into_owned())),
    }
}

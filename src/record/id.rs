//! The two names of a memory: its id, and the digest of its content.

use std::borrow::Borrow;
use std::fmt;
use std::ops::Deref;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use sha2::{Digest as _, Sha256};

use super::ParseError;

const MAX_ID_BYTES: usize = 128;

/// A memory's id, unique in its registry.
///
/// It has up to 128 bytes of letters, digits and `_-.:/@+`, and starts with a letter, a digit or `_`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct MemoryId(Arc<str>);

impl MemoryId {
    /// Makes an id from random bits. Digits always cost three tokens in a prompt; hex costs up to eight.
    pub(crate) fn derived(random: u64) -> Self {
        Self(format!("m{:09}", random % 1_000_000_000).into())
    }

    pub(crate) fn allows(character: char) -> bool {
        (character.is_alphanumeric() && !super::hidden::is_invisible(character)) || "_-.:/@+".contains(character)
    }

    /// Returns the id as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for MemoryId {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let starts_well = text.starts_with(|first: char| first.is_alphanumeric() || first == '_');
        if starts_well && text.len() <= MAX_ID_BYTES && text.chars().all(Self::allows) {
            return Ok(Self(text.into()));
        }
        Err(ParseError::new(
            text,
            "an id: use up to 128 bytes of letters, digits and `_-.:/@+`, a letter or digit first",
        ))
    }
}

impl Deref for MemoryId {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl AsRef<str> for MemoryId {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for MemoryId {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for MemoryId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.0)
    }
}

/// The SHA-256 of a memory's content. An approval is for one digest, so it cannot be moved to other text.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Digest([u8; 32]);

impl Digest {
    pub(crate) fn first_digits(self, count: usize) -> String {
        base16ct::lower::encode_string(&self.0[..count / 2])
    }

    pub(crate) fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self(Sha256::digest(bytes).into())
    }
}

impl FromStr for Digest {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut bytes = [0; 32];
        match base16ct::mixed::decode(text, &mut bytes).map(<[u8]>::len) {
            Ok(32) => Ok(Self(bytes)),
            _ => Err(ParseError::new(text, "a digest of 64 hex digits")),
        }
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:x}", base16ct::HexDisplay(&self.0))
    }
}

impl fmt::Debug for Digest {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Digest({self})")
    }
}

macro_rules! serde_as_text {
    ($($name:ty),+) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
            }
        }
    )+};
}
serde_as_text!(MemoryId, Digest);

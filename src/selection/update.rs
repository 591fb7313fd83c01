//! What a running conversation lacks, and what it holds that is no longer served.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Reason, Sent};
use crate::record::{Digest, MemoryId, ParseError};

/// Enough to tell the versions of one memory apart. It proves nothing: only a signature does.
const DIGITS: usize = 8;

/// Names one approved version of a memory, as `ID#DIGITS`. It is all that a host keeps of what it has sent.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Receipt {
    id: MemoryId,
    digits: String,
}

impl Receipt {
    pub(crate) fn new(id: &MemoryId, digest: Digest) -> Self {
        Self { id: id.clone(), digits: digest.first_digits(DIGITS) }
    }

    /// Returns the memory's id.
    pub fn id(&self) -> &MemoryId {
        &self.id
    }
}

impl FromStr for Receipt {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let is_sound =
            |(_, digits): &(&str, &str)| digits.len() == DIGITS && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
        let (id, digits) = text.split_once('#').filter(is_sound).ok_or_else(|| ParseError::new(text, "a receipt"))?;
        Ok(Self { id: id.parse()?, digits: digits.to_owned() })
    }
}

impl fmt::Display for Receipt {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}#{}", self.id, self.digits)
    }
}

impl Serialize for Receipt {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Receipt {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

/// What to add to a conversation, and what to take out of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Update {
    /// The text to add, in pieces, so that a memory can later be taken out. There are none if nothing is new.
    pub parts: Vec<Part>,
    /// The memories that it holds and that are no longer served.
    pub retractions: Vec<Retraction>,
}

/// A memory's entry, or a piece of the frame.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Part {
    /// The memory. It is `None` for the frame.
    pub receipt: Option<Receipt>,
    /// Exactly what to give the model.
    pub text: String,
    #[serde(skip)]
    pub(crate) sent: Option<Sent>,
}

impl Part {
    pub(super) fn aside(text: String) -> Self {
        Self { receipt: None, text, sent: None }
    }
}

/// A memory to take out of a conversation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Retraction {
    /// The memory, as it was sent.
    pub receipt: Receipt,
    /// Why. One that has been approved again with other content is `superseded`, and an unknown one `erased`.
    pub reason: Reason,
    /// What to put in the place of its part. It repeats nothing of the memory but its id, and is empty if the
    /// budget has no room for it.
    pub text: String,
}

impl Update {
    /// Returns the parts as one text.
    pub fn text(&self) -> String {
        self.parts.iter().map(|part| &*part.text).collect()
    }
}

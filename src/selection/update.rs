//! What a running conversation lacks, and what it holds that is no longer served.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use super::{Reason, Recall, frame};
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
        Self { id: id.clone(), digits: digest.to_string().chars().take(DIGITS).collect() }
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
    /// The memory. The frame has none.
    pub receipt: Option<Receipt>,
    /// Exactly what to give the model.
    pub text: String,
}

/// A memory to take out of a conversation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Retraction {
    /// The memory, as it was sent.
    pub receipt: Receipt,
    /// Why. One that has been approved again with other content is `superseded`, and an unknown one `erased`.
    pub reason: Reason,
    /// What to put in the place of its part. It repeats nothing of the memory but its id.
    pub text: String,
}

impl Update {
    /// Returns the parts as one text.
    pub fn text(&self) -> String {
        self.parts.iter().map(|part| &*part.text).collect()
    }

    /// Adds a block with those memories of a recall that `is_new` picks, and returns what it costs.
    pub(crate) fn add(&mut self, recall: &Recall, mut is_new: impl FnMut(&MemoryId) -> bool) -> u32 {
        let (new, old): (Vec<_>, Vec<_>) = recall.memories().iter().partition(|served| is_new(served.id()));
        let Some(opening) = recall.text().split_inclusive('\n').next().filter(|_| !new.is_empty()) else { return 0 };
        if let Some(closing) = self.parts.last_mut() {
            closing.text.push('\n');
        }
        let of_frame = |text: &str| Part { receipt: None, text: text.to_owned() };
        self.parts.push(of_frame(opening));
        self.parts.extend(new.iter().map(|served| Part {
            receipt: Some(Receipt::new(served.id(), served.digest())),
            text: frame::entry(served.id(), served.text()),
        }));
        self.parts.push(of_frame(frame::CLOSING.text));
        recall.tokens().saturating_sub(old.iter().map(|served| served.tokens()).sum())
    }

    pub(crate) fn retract(&mut self, receipt: &Receipt, reason: Reason) {
        let text = frame::entry(&receipt.id, "(withdrawn)");
        self.retractions.push(Retraction { receipt: receipt.clone(), reason, text });
    }
}

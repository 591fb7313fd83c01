//! What a person signs to take a shared memory back.

use serde::{Deserialize, Serialize};

use super::stored::canonical_json;
use super::{Digest, MemoryId, Status, Timestamp, Tombstone};

/// It has a `digest` if the content is kept, and `erased` if it is not.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Notice {
    pub status: Status,
    pub id: MemoryId,
    pub reason: Option<String>,
    pub successor: Option<MemoryId>,
    pub digest: Option<Digest>,
    pub erased: Option<ErasedText>,
    pub approver: String,
    pub at: Timestamp,
    #[serde(rename = "type")]
    pub version: NoticeVersion,
}

impl Notice {
    pub(crate) fn signed_bytes(&self) -> Vec<u8> {
        canonical_json(self)
    }
}

/// Recognises a text without holding it. A tombstone has the same two fields.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct ErasedText {
    pub salt: String,
    pub text_hash: Digest,
}

impl ErasedText {
    pub(crate) fn of(salt: &str, text: &str) -> Self {
        Self { salt: salt.to_owned(), text_hash: Tombstone::hash(salt, text) }
    }

    pub(crate) fn is(&self, text: &str) -> bool {
        self.text_hash == Tombstone::hash(&self.salt, text)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum NoticeVersion {
    #[serde(rename = "notice/1")]
    One,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SignedNotice {
    pub notice: Notice,
    /// An armoured SSHSIG.
    pub signature: String,
}

//! What a person signs to take a shared memory back.

use serde::{Deserialize, Serialize};

use super::stored::canonical_json;
use super::{Digest, MemoryId, Status, Timestamp};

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

/// The same two fields as a tombstone's.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct ErasedText {
    pub salt: String,
    pub text_hash: Digest,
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

//! The layout of the shared files, which docs/format.md describes.

use serde::{Deserialize, Serialize};

use crate::record::{
    Actor, Candidate, Content, Draft, MemoryId, Provenance, Record, Role, SignedApproval, SignedNotice, Status,
    Timestamp, text,
};

/// The newest that can be read. Each file is written in the oldest that holds it, for teammates who lag behind.
pub(super) const VERSION: u32 = 2;

/// Says which project the folder belongs to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ProjectFile {
    version: u32,
    pub id: String,
    pub name: String,
}

impl ProjectFile {
    pub(crate) fn new(id: &str, name: &str) -> Self {
        Self { version: 1, id: id.to_owned(), name: name.to_owned() }
    }
}

/// One memory, with its approvals or with the notice that took it back. Only an erased one has no content.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MemoryFile {
    version: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub withdrawn: Option<SignedNotice>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub memory: Option<Content>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub approvals: Vec<SignedApproval>,
}

impl MemoryFile {
    pub(crate) fn approved(record: &Record, approvals: Vec<SignedApproval>) -> Self {
        Self { version: record.format(), withdrawn: None, memory: Some(Content::of(record)), approvals }
    }

    pub(crate) fn withdrawn(record: Option<&Record>, notice: SignedNotice) -> Self {
        Self {
            version: record.map_or(1, Record::format),
            withdrawn: Some(notice),
            memory: record.map(Content::of),
            approvals: Vec::new(),
        }
    }

    pub(crate) fn id(&self) -> Option<&MemoryId> {
        self.withdrawn.as_ref().map(|signed| &signed.notice.id).or(self.memory.as_ref().map(|content| &content.id))
    }
}

impl Content {
    /// Returns it as a record in quarantine. An approval brings the real dates and token count.
    pub(crate) fn record(&self, file: &str, at: Timestamp) -> Record {
        let content = self.clone();
        Record {
            id: content.id,
            status: Status::Quarantine,
            text: content.text,
            scope: content.scope,
            owner: content.owner,
            privacy: content.privacy,
            canonical_key: content.canonical_key,
            tags: content.tags,
            kind: content.kind,
            pinned: content.pinned,
            paths: content.paths,
            triggers: content.triggers,
            commands: content.commands,
            evidence: content.evidence,
            confidence: content.confidence,
            max_tokens: content.max_tokens,
            created_at: at,
            review_by: at,
            expires_at: None,
            tokens: 0,
            provenance: Provenance { file: Some(text::remark(file)), ..Provenance::of(&Self::bringer()) },
            turned_down_before: None,
            replaces: None,
            absorbs: Vec::new(),
            heard: Vec::new(),
            quarantine_reason: None,
            approvals: Vec::new(),
        }
    }

    /// Returns it as a candidate for this project, so that capture's checks apply and nothing in it is believed.
    pub(crate) fn candidate(&self, file: &str) -> Candidate {
        Candidate(Draft {
            id: Some(self.id.to_string()),
            text: self.text.clone(),
            privacy: self.privacy,
            canonical_key: Some(self.canonical_key.clone()).filter(|key| !key.starts_with(text::DERIVED_KEY_PREFIX)),
            tags: self.tags.clone(),
            kind: Some(self.kind),
            pinned: self.pinned,
            paths: self.paths.clone(),
            triggers: self.triggers.clone(),
            commands: self.commands.clone(),
            evidence: self.evidence.clone(),
            confidence: Some(self.confidence.value()),
            file: Some(file.to_owned()),
            ..Draft::default()
        })
    }

    /// Nothing proves who wrote a file, so the folder stands for them.
    pub(crate) fn bringer() -> Actor {
        Actor::new(Role::Sync, super::FOLDER)
    }
}

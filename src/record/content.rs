//! The part of a record that never changes, and that its digest covers.

use serde::{Deserialize, Serialize};

use super::stored::canonical_json;
use super::{Confidence, Digest, Evidence, Kind, MemoryId, Privacy, Record, Scope};

/// The rest of a record differs between registries, or may be private. A shared file has these fields, in this order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Content {
    pub id: MemoryId,
    pub text: String,
    pub kind: Kind,
    pub pinned: bool,
    pub paths: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub triggers: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub commands: Vec<String>,
    pub tags: Vec<String>,
    pub canonical_key: String,
    pub evidence: Vec<Evidence>,
    pub confidence: Confidence,
    pub max_tokens: u32,
    pub privacy: Privacy,
    pub scope: Scope,
    pub owner: String,
}

impl Content {
    pub(crate) fn of(record: &Record) -> Self {
        Self {
            id: record.id.clone(),
            text: record.text.clone(),
            kind: record.kind,
            pinned: record.pinned,
            paths: record.paths.clone(),
            triggers: record.triggers.clone(),
            commands: record.commands.clone(),
            tags: record.tags.clone(),
            canonical_key: record.canonical_key.clone(),
            evidence: record.evidence.clone(),
            confidence: record.confidence,
            max_tokens: record.max_tokens,
            privacy: record.privacy,
            scope: record.scope,
            owner: record.owner.clone(),
        }
    }

    /// Returns the oldest format that can hold it.
    pub(crate) fn format(&self) -> u32 {
        format_with(&self.triggers, &self.commands, &self.evidence)
    }

    pub(super) fn digest(&self) -> Digest {
        #[derive(Serialize)]
        struct Versioned<'a> {
            r#type: String,
            #[serde(flatten)]
            content: &'a Content,
        }
        Digest::of(canonical_json(&Versioned { r#type: format!("content/{}", self.format()), content: self }))
    }
}

/// What needs nothing new is written as it always was, so its digest stays, and an older release can read it.
pub(super) fn format_with(triggers: &[String], commands: &[String], evidence: &[Evidence]) -> u32 {
    if triggers.is_empty() && commands.is_empty() && !evidence.iter().any(Evidence::is_origin) { 1 } else { 2 }
}

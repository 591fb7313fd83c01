//! The history: who did what to which memory, when and why.

use serde::{Deserialize, Serialize};

use super::{MemoryId, Outcome, Status, Timestamp, text::remark, words};

words! {
    /// What sort of party acted. It decides how far a capture is believed.
    #[non_exhaustive]
    Role {
        /// A person.
        User = "user",
        /// A model. Its evidence is hearsay, and it cannot bring back what was turned down.
        Agent = "agent",
        /// A trusted host plugin.
        Plugin = "plugin",
        /// Another tool's file, believed as little as a model.
        Import = "import",
        /// The shared folder. Only what a trusted key has signed in it is believed.
        Sync = "sync",
    }
}

impl Role {
    pub(crate) fn is_trusted(self) -> bool {
        matches!(self, Self::User | Self::Plugin)
    }
}

/// Who acts, as the history will show it. Unlike an approver's name, it is not proven.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Actor {
    /// What sort of party it is.
    pub role: Role,
    /// Its name.
    pub name: String,
}

impl Actor {
    /// Names a party.
    pub fn new(role: Role, name: &str) -> Self {
        Self { role, name: remark(name) }
    }

    /// Names a person.
    pub fn user(name: &str) -> Self {
        Self::new(Role::User, name)
    }
}

/// Who proposed a memory, and where it came from. It is shown to reviewers, and is not signed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Provenance {
    /// What sort of party proposed it.
    pub role: Role,
    /// That party's name.
    pub name: String,
    /// The host's session.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub session: Option<String>,
    /// The step in that session.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub step: Option<u32>,
    /// The file that it was read from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The line in that file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// The headings that it stood under there. Its text starts with them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub section: Option<String>,
}

impl Provenance {
    pub(crate) fn of(actor: &Actor) -> Self {
        let Actor { role, name } = actor.clone();
        Self { role, name, session: None, step: None, file: None, line: None, section: None }
    }
}

words! {
    /// What happened to a memory.
    #[non_exhaustive]
    Action {
        /// It entered quarantine.
        Captured = "captured",
        /// It was approved.
        Promoted = "promoted",
        /// It was approved again, with new dates.
        Renewed = "renewed",
        /// It was turned down in review.
        Rejected = "rejected",
        /// It was taken back.
        Revoked = "revoked",
        /// Another memory replaced it.
        Superseded = "superseded",
        /// Its content was removed.
        Erased = "erased",
        /// A verification gave another outcome than the last.
        Checked = "checked",
        /// It was first written to the shared folder.
        Shared = "shared",
    }
}

impl Action {
    pub(crate) fn leads_to(self) -> Status {
        match self {
            Self::Captured => Status::Quarantine,
            Self::Promoted | Self::Renewed | Self::Checked | Self::Shared => Status::Promoted,
            Self::Rejected => Status::Rejected,
            Self::Revoked => Status::Revoked,
            Self::Superseded => Status::Superseded,
            Self::Erased => Status::Erased,
        }
    }

    pub(crate) fn leading_to(status: Status) -> Self {
        match status {
            Status::Quarantine | Status::Damaged => Self::Captured,
            Status::Promoted => Self::Promoted,
            Status::Rejected => Self::Rejected,
            Status::Revoked => Self::Revoked,
            Status::Superseded => Self::Superseded,
            Status::Erased => Self::Erased,
        }
    }

    /// The lifecycle. A capture starts a memory over, and a promotion may approve one again.
    pub(crate) fn may_follow(self, status: Status) -> bool {
        match self {
            Self::Captured => status.is_turned_down(),
            Self::Promoted | Self::Superseded => matches!(status, Status::Quarantine | Status::Promoted),
            Self::Renewed | Self::Checked | Self::Shared => status == Status::Promoted,
            Self::Rejected => matches!(status, Status::Quarantine | Status::Damaged),
            Self::Revoked => matches!(status, Status::Promoted | Status::Damaged),
            Self::Erased => true,
        }
    }
}

/// One entry of the history.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Event {
    /// A random id.
    pub id: String,
    /// When it happened.
    pub at: Timestamp,
    /// What happened.
    pub action: Action,
    /// The memory that it happened to.
    pub memory: MemoryId,
    /// Who did it.
    pub actor: Actor,
    /// Why. Erasure removes it from all of a memory's earlier events.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The memory that took this one's place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub successor: Option<MemoryId>,
    /// What a verification showed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Outcome>,
    /// The random id of the checkout in which it showed that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub checkout: Option<String>,
    /// The database role that wrote it. Unlike `actor`, the server vouches for it.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub member: Option<String>,
}

impl Event {
    pub(crate) fn new(id: String, at: Timestamp, action: Action, memory: MemoryId, actor: Actor) -> Self {
        Self {
            id,
            at,
            action,
            memory,
            actor,
            reason: None,
            successor: None,
            outcome: None,
            checkout: None,
            member: None,
        }
    }
}

//! The ways in which a rule says no, each with its code and its remedy.

use std::path::PathBuf;

use crate::disk::shell_word;
use crate::record::{Action, MemoryId, Problem, Status, Timestamp, quoted};
use crate::store::WrongStep;

/// A rule said no, and nothing was changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// Some fields are bad. All of them are listed.
    #[error("{}", Problem::join(.0))]
    Invalid(Vec<Problem>),
    /// The id belongs to a memory with other content, or of another project.
    #[error("the id `{id}` is taken by a memory {}", whose(other_project.as_deref()))]
    #[non_exhaustive]
    IdTaken {
        /// The memory.
        id: MemoryId,
        /// The name of the project that has it, if that is another.
        other_project: Option<String>,
    },
    /// An import or a model brought a text that was rejected, revoked or erased.
    #[error("this text was {0} before")]
    TurnedDown(Status),
    /// The registry holds as many records as it may.
    #[error("the registry is at its limit of {0} records")]
    Full(usize),
    /// No memory has this id.
    #[error("no memory has the id {}", quoted(.0))]
    NotFound(String),
    /// Several ids start with this prefix.
    #[error("{} could be `{}`", quoted(prefix), ids.join("`, `"))]
    #[non_exhaustive]
    Ambiguous {
        /// The prefix.
        prefix: String,
        /// The first few ids that start with it.
        ids: Vec<MemoryId>,
    },
    /// The lifecycle has no such step.
    #[error("`{id}` cannot be {action}: its status is `{status}`")]
    #[non_exhaustive]
    WrongStatus {
        /// The memory.
        id: MemoryId,
        /// Its status now.
        status: Status,
        /// The step that was asked for.
        action: Action,
    },
    /// The approver did not say yes.
    #[error("`{0}` needs an explicit yes from the approver")]
    NoConsent(MemoryId),
    /// The memory is not the one that the approver was shown.
    #[error("`{0}` does not have the digest that was approved: it has changed since it was shown")]
    Changed(MemoryId),
    /// It has no verified A or B evidence.
    #[error("`{id}` needs verified A or B evidence, and {found}")]
    #[non_exhaustive]
    NoEvidence {
        /// The memory.
        id: MemoryId,
        /// What was found instead.
        found: String,
        /// Whether [`Promotion::raise`](crate::Promotion::raise) would do.
        can_raise: bool,
        /// Whether this approver may attest.
        can_attest: bool,
    },
    /// One of its citations or checks does not hold.
    #[error("`{id}` is stale: {found}")]
    #[non_exhaustive]
    Stale {
        /// The memory.
        id: MemoryId,
        /// What was found instead.
        found: String,
    },
    /// An attestation was offered where none is allowed.
    #[error("cannot attest: {0}")]
    #[non_exhaustive]
    CannotAttest(&'static str),
    /// Approving it would put it in conflict, and the caller asked to be stopped.
    #[error("`{id}` would conflict with `{}`: one key, different texts", with.join("`, `"))]
    #[non_exhaustive]
    Conflict {
        /// The memory.
        id: MemoryId,
        /// The memories that have its key.
        with: Vec<MemoryId>,
    },
    /// A memory cannot supersede itself, or one that belongs elsewhere.
    #[error("`{id}` cannot supersede `{old}`, which is itself or belongs to another project")]
    #[non_exhaustive]
    CannotSupersede {
        /// The memory.
        id: MemoryId,
        /// The memory that it was to supersede.
        old: MemoryId,
    },
    /// Only what is approved now can be renewed.
    #[error("`{id}` cannot be renewed: {cause}")]
    #[non_exhaustive]
    Unsigned {
        /// The memory.
        id: MemoryId,
        /// Why no approval covers it.
        cause: String,
    },
    /// A renewal would leave it withheld.
    #[error("`{id}` would still be withheld: its `{field}`, {time}, has passed")]
    #[non_exhaustive]
    StillLapsed {
        /// The memory.
        id: MemoryId,
        /// `reviewBy` or `expiresAt`.
        field: &'static str,
        /// That field's value.
        time: Timestamp,
    },
    /// The key is not in the trust list, or not for this memory's scope.
    #[error("the key {fingerprint} is not trusted to {task}")]
    #[non_exhaustive]
    UntrustedKey {
        /// The key's `SHA256:` fingerprint.
        fingerprint: String,
        /// What it was to do.
        task: String,
    },
    /// The host's own key is not in the trust list.
    #[error("the host's key is not trusted here; a person enrols it with `govmem trust host`")]
    UntrustedHost,
    /// There is a trust list already, so a new key needs an existing approver.
    #[error("`{}` exists, so a new key must be enrolled by an approver", path.display())]
    #[non_exhaustive]
    NotFirstUse {
        /// The trust list.
        path: PathBuf,
    },
    /// The key is in the trust list under another name.
    #[error("this key is already trusted as `{0}`")]
    AlreadyTrusted(String),
    /// No key in the trust list has this name or fingerprint.
    #[error("no trusted key has the name or fingerprint {}", quoted(.0))]
    NoSuchApprover(String),
    /// No project has this name.
    #[error("no project has the name {}", quoted(.0))]
    NoSuchProject(String),
    /// The step signs something, and no key was given.
    #[error("{0} needs your key")]
    #[non_exhaustive]
    NeedsKey(&'static str),
    /// There is no `.agents/memory/` with a project in it.
    #[error("nothing is shared here: there is no `.agents/memory/_project.json`")]
    NothingShared,
    /// The shared folder as a whole cannot be used.
    #[error("the shared folder cannot be used: {0}")]
    #[non_exhaustive]
    SharedFolder(String),
    /// The project's roster cannot be written.
    #[error("the roster cannot be signed: {0}")]
    Roster(String),
    /// The shared folder cannot be read from this git ref.
    #[error("{0}")]
    SyncFrom(String),
    /// The shared folder is of a project that this place has not joined.
    #[error("`.agents/memory/` belongs to the shared project {}, which this folder has not joined", quoted(.0))]
    NotJoined(String),
    /// The registry has the shared folder's project already, under another folder.
    #[error("`.agents/memory/` names the project {}, which this registry has under another folder", quoted(.0))]
    KnownElsewhere(String),
    /// The team has a project that is named like this folder.
    #[error("the team has a project {} already", quoted(.0))]
    NameTaken(String),
    /// A copy between a file and the database would lose something.
    #[error("cannot copy the registry: {0}")]
    #[non_exhaustive]
    CannotCopy(String),
    /// The file to copy in disagrees with the database.
    #[error("cannot copy the registry: {0}")]
    #[non_exhaustive]
    Differs(String),
}

fn whose(other_project: Option<&str>) -> String {
    other_project.map_or("with other content".into(), |name| format!("of the project `{name}`"))
}

impl From<WrongStep> for Refusal {
    fn from(WrongStep { id, status, action }: WrongStep) -> Self {
        match status {
            Some(status) => Self::WrongStatus { id, status, action },
            None => Self::NotFound(id.to_string()),
        }
    }
}

impl Refusal {
    pub(crate) fn field(field: &str, message: impl std::fmt::Display) -> Self {
        Self::Invalid(vec![Problem::new(field, message)])
    }

    /// Returns a stable word for programs to match on, such as `no-evidence`.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Invalid(_) => "invalid",
            Self::IdTaken { .. } => "id-taken",
            Self::TurnedDown(_) => "turned-down",
            Self::Full(_) => "full",
            Self::NotFound(_) | Self::NoSuchApprover(_) | Self::NoSuchProject(_) => "not-found",
            Self::Ambiguous { .. } => "ambiguous",
            Self::WrongStatus { .. } => "wrong-status",
            Self::NoConsent(_) => "no-consent",
            Self::Changed(_) => "changed",
            Self::NoEvidence { .. } => "no-evidence",
            Self::Stale { .. } => "stale",
            Self::CannotAttest(_) => "cannot-attest",
            Self::Conflict { .. } => "conflict",
            Self::CannotSupersede { .. } => "cannot-supersede",
            Self::Unsigned { .. } => "unsigned",
            Self::StillLapsed { .. } => "still-lapsed",
            Self::UntrustedKey { .. } | Self::UntrustedHost | Self::NotFirstUse { .. } => "untrusted",
            Self::AlreadyTrusted(_) => "already-trusted",
            Self::NeedsKey(_) => "key",
            Self::NothingShared => "nothing-shared",
            Self::SharedFolder(_) | Self::SyncFrom(_) => "shared-folder",
            Self::Roster(_) => "roster",
            Self::NotJoined(_) => "not-joined",
            Self::KnownElsewhere(_) => "known-elsewhere",
            Self::NameTaken(_) => "name-taken",
            Self::CannotCopy(_) | Self::Differs(_) => "cannot-copy",
        }
    }

    /// Returns the next step for a person.
    pub fn hint(&self) -> Option<String> {
        Some(match self {
            Self::Invalid(_)
            | Self::NoConsent(_)
            | Self::UntrustedHost
            | Self::NeedsKey(_)
            | Self::CannotCopy(_)
            | Self::CannotSupersede { .. } => {
                return None;
            }
            Self::IdTaken { other_project: Some(_), .. } => {
                "ids are unique across projects: leave the id out, or pick another".into()
            }
            Self::IdTaken { id, .. } => {
                format!("leave the id out or pick another; to replace it, promote the new one with `--supersede {id}`")
            }
            Self::TurnedDown(_) => "a person can start it over with `govmem add`".into(),
            Self::Full(_) => "erase memories that you no longer need, or use a second registry".into(),
            Self::NotFound(_) => "`govmem list` shows the ids".into(),
            Self::Ambiguous { prefix, ids } if ids.iter().any(|id| id.as_str() == prefix) => {
                format!("`{prefix}` is another project's: run this in that project's folder, or give more of the id")
            }
            Self::Ambiguous { .. } => "give more of the id".into(),
            Self::WrongStatus { id, status: Status::Quarantine, action: Action::Revoked } => {
                format!("run `govmem reject {id} --reason WHY`")
            }
            Self::WrongStatus { id, status: Status::Promoted, action: Action::Rejected } => {
                format!("run `govmem revoke {id} --reason WHY`")
            }
            Self::WrongStatus { id, .. } | Self::Unsigned { id, .. } => {
                format!("`govmem why {id}` says what can be done")
            }
            Self::Changed(id) => format!("read it again with `govmem show {id}`"),
            Self::NoEvidence { can_raise: true, .. } => {
                "if its citation or check supports it, promote it with `--raise`".into()
            }
            Self::NoEvidence { can_attest: false, .. } => {
                "capture it again with evidence, such as `--cite FILE:LINE`".into()
            }
            Self::NoEvidence { .. } => {
                "vouch for it by repeating this with `--attest WHY`, or add it again with `--cite FILE:LINE`".into()
            }
            Self::Stale { .. } => "restore what it cites or names, or add a corrected memory; \
                 `add --no-checks` attaches no checks from the text"
                .into(),
            Self::CannotAttest(_) => "give the memory evidence, such as `--cite FILE:LINE`".into(),
            Self::Conflict { with, .. } => format!(
                "pass `--supersede {}` to replace, or `--keep-both` to have all withheld until you pick",
                with.join(" --supersede ")
            ),
            Self::StillLapsed { .. } => "give a later time with `--review-by TIME` or `--expires TIME`".into(),
            Self::UntrustedKey { .. } | Self::NotFirstUse { .. } => {
                "have an approver run `govmem trust add` on the output \
                 of `govmem trust key`; docs/approvals.md says how to recover from a lost key"
                    .into()
            }
            Self::AlreadyTrusted(_) | Self::NoSuchApprover(_) => "`govmem trust list` shows the keys".into(),
            Self::NoSuchProject(_) => "run `govmem init --project NAME` in its folder first".into(),
            Self::NothingShared => "`govmem share` writes the folder; pull the commit that has it".into(),
            Self::Roster(_) => {
                "pull, and run `govmem sync`; if another version was merged, add `--switch-roster`".into()
            }
            Self::SyncFrom(_) => "run `git fetch`, and for `origin/HEAD` also `git remote set-head origin --auto`; \
                                  or name another ref with `--from` or the config's `syncFrom`"
                .into(),
            Self::SharedFolder(_) => "mend it, or restore it from git".into(),
            Self::NotJoined(_) => "run `govmem sync`".into(),
            Self::Differs(_) => {
                "revoke or erase there what the file has taken back; `--keep-database` copies all but these".into()
            }
            Self::KnownElsewhere(name) | Self::NameTaken(name) => {
                format!("if this is a clone of it, run `govmem init --project {}`", shell_word(name.as_ref()))
            }
        })
    }
}

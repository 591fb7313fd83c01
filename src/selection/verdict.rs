//! Why a memory is or is not served, in words for a person.

use serde::Serialize;

use crate::evidence::NO_LONGER_SAID;
use crate::record::{MemoryId, Privacy, Scope, Status, Timestamp, words};
use crate::signing::Unsigned;

words! {
    /// Whether a memory is served and, if not, the first gate that stopped it. The gates are in this order.
    #[non_exhaustive]
    Reason {
        /// It passes every gate.
        Served = "served",
        /// It waits for review.
        Quarantine = "quarantine",
        /// It was turned down in review.
        Rejected = "rejected",
        /// It was taken back.
        Revoked = "revoked",
        /// Another memory replaced it.
        Superseded = "superseded",
        /// Its content was removed.
        Erased = "erased",
        /// No trusted key has signed it as it now stands.
        Unsigned = "unsigned",
        /// It belongs elsewhere, or its scope is not served.
        Scope = "scope",
        /// Its privacy is not allowed.
        Privacy = "privacy",
        /// Its expiry has passed.
        Expired = "expired",
        /// Its review date has passed.
        ReviewDue = "review-due",
        /// Another approved memory has its key and a different text.
        Conflict = "conflict",
        /// What it cites, states or names has changed or is gone.
        Stale = "stale",
        /// It has too little to do with the request.
        Irrelevant = "irrelevant",
        /// It does not fit in what was left of the budget.
        Budget = "budget",
    }
}

/// The reason for one memory, with the remedy. It never repeats the memory's text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Verdict {
    /// The memory.
    pub id: MemoryId,
    /// The gate that decided.
    pub reason: Reason,
    /// What that gate found.
    pub detail: String,
    /// What a person can do about it.
    pub remedy: Option<String>,
    /// The memories that it conflicts with, or the one whose equal text is served in its place.
    pub related: Vec<MemoryId>,
    /// Set when it is intact and validly signed under this name, and only the key's trust is lacking.
    pub untrusted_approver: Option<String>,
}

/// What the gates found, as data. Words are put to it only when someone asks.
#[derive(Clone, Debug)]
pub(crate) enum Finding {
    Served,
    ServedAs(MemoryId),
    NotPromoted(Status),
    Held(String),
    Unsigned(Unsigned),
    OtherOwner(Scope),
    ScopeNotServed(Scope),
    Privacy(Privacy),
    Expired(Timestamp),
    Due(Timestamp),
    Conflict(Vec<MemoryId>),
    Stale(String),
    NoMatch { by_meaning: bool },
    Pulled(Status),
    WeakMatch,
    OtherFolder,
    NotPinned,
    OverBudget { cost: u32, budget: u32 },
    PinDropped { cost: u32, budget: u32 },
    NeverFits { cost: u32, budget: u32 },
}

impl Finding {
    pub(crate) fn verdict(self, id: &MemoryId) -> Verdict {
        let (reason, detail, remedy) = self.words(id);
        let (related, untrusted_approver) = match self {
            Self::ServedAs(twin) => (vec![twin], None),
            Self::Conflict(rivals) => (rivals, None),
            Self::Unsigned(Unsigned::Untrusted(name)) => (Vec::new(), Some(name)),
            _ => (Vec::new(), None),
        };
        Verdict { id: id.clone(), reason, detail, remedy, related, untrusted_approver }
    }

    fn words(&self, id: &MemoryId) -> (Reason, String, Option<String>) {
        let more_relevant = || Some("use its words in the prompt, or give it triggers, `paths` or a pin".to_owned());
        match self {
            Self::Served => (Reason::Served, "it passes every gate".into(), None),
            Self::ServedAs(twin) => (Reason::Served, format!("its text is served once, as `{twin}`"), None),
            Self::NotPromoted(status) => status_words(*status, id),
            Self::Pulled(status) => (
                status_words(*status, id).0,
                format!("a trusted key's notice in `.agents/memory/` says that it was {status}"),
                Some("to make that last on every branch, run `govmem sync` once it is merged".into()),
            ),
            Self::Held(cause) => (
                Reason::Quarantine,
                format!("it waits for review, since {cause}"),
                Some(format!(
                    "each `govmem sync` looks at it again; \
                     or read it with `govmem show {id}`, then promote or reject it"
                )),
            ),
            Self::Unsigned(cause) => (Reason::Unsigned, cause.to_string(), Some(unsigned_remedy(cause, id))),
            Self::OtherOwner(scope) => owner_words(*scope),
            Self::ScopeNotServed(scope) => (
                Reason::Scope,
                format!("its scope is `{scope}`, which is not served here"),
                Some(format!("add `{scope}` to `scope` in the config")),
            ),
            Self::Privacy(privacy) => (
                Reason::Privacy,
                format!("it is `{privacy}`, which is not allowed here"),
                Some(format!("add `{privacy}` to `allowedPrivacy` in the config")),
            ),
            Self::Expired(time) => (
                Reason::Expired,
                format!("it expired at {time}"),
                Some(format!("if it still holds, run `govmem renew {id} --expires TIME`")),
            ),
            Self::Due(time) => (
                Reason::ReviewDue,
                format!("it fell due for review at {time}"),
                Some(format!("if it still holds, run `govmem renew {id}`")),
            ),
            Self::Conflict(rivals) => (
                Reason::Conflict,
                format!(
                    "it has the same key as `{}`, or corrects the same memory, and has a different text",
                    rivals.join("`, `")
                ),
                Some(format!(
                    "to keep this one, run `govmem promote {id} --supersede {}`",
                    rivals.join(" --supersede ")
                )),
            ),
            Self::Stale(cause) if cause.contains(NO_LONGER_SAID) => (
                Reason::Stale,
                cause.clone(),
                Some("run `govmem review`, which offers any new wording in its place".into()),
            ),
            Self::Stale(cause) => (
                Reason::Stale,
                cause.clone(),
                Some(format!(
                    "it returns when the evidence does; if a file has moved, run `govmem verify --repair`; \
                     or decide in `govmem review`, or promote a correction with `--supersede {id}`"
                )),
            ),
            Self::NoMatch { by_meaning } => {
                let further = if *by_meaning { ", and is not close in meaning" } else { "" };
                (Reason::Irrelevant, format!("it shares no word or path with the prompt{further}"), more_relevant())
            }
            Self::WeakMatch => (Reason::Irrelevant, "it matches the prompt too weakly".into(), more_relevant()),
            Self::OtherFolder => (Reason::Irrelevant, "the prompt is about another folder".into(), None),
            Self::NotPinned => (Reason::Irrelevant, "it is not pinned".into(), Some(format!("run `govmem pin {id}`"))),
            Self::PinDropped { cost, budget } => (
                Reason::Budget,
                format!("it is pinned, and the other pins leave no room for its {cost} tokens in {budget}"),
                Some("raise `pinnedBudget` in the config, or `govmem unpin` something".into()),
            ),
            Self::NeverFits { cost, budget } => (
                Reason::Budget,
                format!("its {cost} tokens and the frame can never fit the budget of {budget}"),
                Some("raise the budget in the config, or replace it with a shorter text".into()),
            ),
            Self::OverBudget { cost, budget } => (
                Reason::Budget,
                format!("its {cost} tokens do not fit in {budget}, after the frame and any better matches"),
                Some("raise the budget, or replace it with a shorter text".into()),
            ),
        }
    }
}

fn status_words(status: Status, id: &MemoryId) -> (Reason, String, Option<String>) {
    let start_over = format!("`govmem log {id}` says when and why; `govmem add` starts its text over in quarantine");
    let (reason, detail, remedy) = match status {
        Status::Rejected => (Reason::Rejected, "it was turned down in review", start_over),
        Status::Revoked => (Reason::Revoked, "it was revoked", start_over),
        Status::Erased => (Reason::Erased, "it was erased", start_over),
        Status::Superseded => {
            (Reason::Superseded, "another memory replaced it", format!("`govmem log {id}` names its successor"))
        }
        Status::Quarantine | Status::Promoted | Status::Damaged => (
            Reason::Quarantine,
            "it waits for review",
            format!("read it with `govmem show {id}`, then promote or reject it"),
        ),
    };
    (reason, detail.into(), Some(remedy))
}

fn owner_words(scope: Scope) -> (Reason, String, Option<String>) {
    let (owner, remedy) = match scope {
        Scope::Local => ("another checkout", "recall from that checkout"),
        Scope::Project => (
            "another project",
            "if this is that project, run `govmem init --project NAME`, with the name from `govmem show`",
        ),
        Scope::User => ("another person", "check `identity` in the config"),
        Scope::Team => ("a team that this registry is not of", "check `databaseUrl` and `team` in the config"),
    };
    (Reason::Scope, format!("it belongs to {owner}"), Some(remedy.into()))
}

fn unsigned_remedy(cause: &Unsigned, id: &MemoryId) -> String {
    match cause {
        Unsigned::Damaged(_) => format!("repair its line, or run `govmem erase {id} --reason WHY`"),
        Unsigned::Untrusted(_) => {
            format!("enrol that key with `govmem trust add`, or read it and run `govmem promote {id}`")
        }
        _ => format!("read it with `govmem show {id}`, then promote it again or revoke it"),
    }
}

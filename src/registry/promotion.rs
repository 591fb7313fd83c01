//! What an approver asks for.

use crate::record::{Actor, Digest, Timestamp};

/// The approver's answer. Anything but an explicit yes refuses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Consent {
    /// The approver said yes.
    Given,
    /// The approver said no, or was not asked.
    #[default]
    Withheld,
}

/// What to do when a promotion would put the memory in conflict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum OnConflict {
    /// Promote it and report the conflict. All sides are withheld until a person picks one.
    #[default]
    KeepBoth,
    /// Leave it where it is.
    Refuse,
}

/// A request to promote the memory that an approver was shown.
#[derive(Clone, Debug)]
#[must_use]
pub struct Promotion {
    pub(super) id: String,
    pub(super) digest: Digest,
    pub(super) consent: Consent,
    pub(super) attestation: Option<String>,
    pub(super) raise_citations: bool,
    pub(super) supersedes: Vec<String>,
    pub(super) on_conflict: OnConflict,
    pub(super) actor: Option<Actor>,
}

impl Promotion {
    /// Names the memory by its id, and by the digest of what the approver saw.
    pub fn new(id: &str, digest: Digest, consent: Consent) -> Self {
        Self {
            id: id.to_owned(),
            digest,
            consent,
            attestation: None,
            raise_citations: false,
            supersedes: Vec::new(),
            on_conflict: OnConflict::default(),
            actor: None,
        }
    }

    /// Vouches for it in the approver's own name, which counts as B evidence. Only a person's key can.
    pub fn attest(mut self, why: &str) -> Self {
        self.attestation = Some(why.to_owned());
        self
    }

    /// Accepts as A evidence each citation, and each check of its statement, that holds: a model's, for example.
    pub fn raise_citations(mut self) -> Self {
        self.raise_citations = true;
        self
    }

    /// Retires another memory in the same write.
    pub fn supersede(mut self, old: &str) -> Self {
        self.supersedes.push(old.to_owned());
        self
    }

    /// Says what to do about a conflict.
    pub fn on_conflict(mut self, choice: OnConflict) -> Self {
        self.on_conflict = choice;
        self
    }

    /// Names who asked, for the history. The default is the key's name in the trust list.
    pub fn by(mut self, actor: Actor) -> Self {
        self.actor = Some(actor);
        self
    }
}

/// A request to approve a promoted memory again, with new dates.
#[derive(Clone, Debug)]
#[must_use]
pub struct Renewal {
    pub(super) promotion: Promotion,
    pub(super) review_by: Option<Timestamp>,
    pub(super) expiry: Expiry,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Expiry {
    Unchanged,
    At(Timestamp),
    Never,
}

impl Renewal {
    /// Names the memory as [`Promotion::new`] does. Its review date moves 180 to 210 days ahead.
    pub fn new(id: &str, digest: Digest, consent: Consent) -> Self {
        Self { promotion: Promotion::new(id, digest, consent), review_by: None, expiry: Expiry::Unchanged }
    }

    /// Sets the new review date.
    pub fn review_by(mut self, time: Timestamp) -> Self {
        self.review_by = Some(time);
        self
    }

    /// Moves the expiry.
    pub fn expires_at(mut self, time: Timestamp) -> Self {
        self.expiry = Expiry::At(time);
        self
    }

    /// Removes the expiry.
    pub fn never_expires(mut self) -> Self {
        self.expiry = Expiry::Never;
        self
    }

    /// Names who asked, for the history. The default is the key's name in the trust list.
    pub fn by(self, actor: Actor) -> Self {
        Self { promotion: self.promotion.by(actor), ..self }
    }
}

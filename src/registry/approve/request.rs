//! What an approver asks for.

use crate::record::{Actor, Approval, Digest, Timestamp};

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
///
/// ```
/// # use governed_memory::{Actor, Candidate, Config, Consent, Place, Promotion, Registry};
/// # use governed_memory::keys::{Protection, Signer};
/// # let folder = tempfile::tempdir()?;
/// # let config = Config::new(folder.path().join("memory.json"));
/// # let key = Signer::generate(&config.signing_key_path(), Protection::Unattended)?;
/// # let (registry, person) = (Registry::open(config, Place::named("shop"))?, Actor::user("reviewer"));
/// # registry.enrol_first("reviewer", key.public_key())?;
/// let old = registry.capture(Candidate::new("Install with npm"), &person)?;
/// let new = registry.capture(Candidate::new("Install with pnpm"), &person)?;
///
/// let promotion = Promotion::new(&new.id, new.digest, Consent::Given).supersede(&old.id);
/// assert_eq!(registry.promote(promotion.clone(), &key).unwrap_err().code(), "no-evidence");
/// assert_eq!(registry.promote(promotion.attest("we switched"), &key)?.superseded, [old.id]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Promotion {
    pub(in crate::registry) id: String,
    pub(in crate::registry) digest: Digest,
    pub(in crate::registry) consent: Consent,
    pub(in crate::registry) attestation: Option<String>,
    pub(in crate::registry) raise: bool,
    pub(in crate::registry) supersedes: Vec<String>,
    pub(in crate::registry) on_conflict: OnConflict,
    pub(in crate::registry) actor: Option<Actor>,
}

impl Promotion {
    /// Names the memory by its id, and by the digest of what the approver saw.
    pub fn new(id: &str, digest: Digest, consent: Consent) -> Self {
        Self {
            id: id.to_owned(),
            digest,
            consent,
            attestation: None,
            raise: false,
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
    pub fn raise(mut self) -> Self {
        self.raise = true;
        self
    }

    /// Supersedes another memory in the same write.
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

    /// Carries over what an earlier approval rested on.
    pub(in crate::registry) fn resting_on(self, earlier: &Approval) -> Self {
        Self { attestation: earlier.attestation.clone(), raise: !earlier.raised.is_empty(), ..self }
    }
}

/// A request to approve a promoted memory again, with new dates.
///
/// ```
/// # use governed_memory::{Candidate, Config, Consent, Evidence, Host, Place, Reason, Renewal, Timestamp};
/// # let folder = tempfile::tempdir()?;
/// # let host = Host::open(Config::new(folder.path().join("memory.json")), Place::named("shop"))?;
/// # let candidate = Candidate::new("Deploys go out on Tuesdays").evidence(Evidence::vouched("wiki:deploys", ""));
/// let due = host.capture(candidate.review_by(Timestamp::now()), "setup")?;
/// assert_eq!(host.promote(&due.id, Consent::Given, "setup")?.verdict.reason, Reason::ReviewDue);
///
/// let renewal = Renewal::new(&due.id, due.digest, Consent::Given).review_by("90d".parse()?);
/// assert_eq!(host.renew(renewal, "setup")?.verdict.reason, Reason::Served);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Renewal {
    pub(in crate::registry) promotion: Promotion,
    pub(in crate::registry) review_by: Option<Timestamp>,
    pub(in crate::registry) expiry: Expiry,
    /// It undoes a renewal, so its dates may have passed.
    pub(in crate::registry) may_lapse: bool,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::registry) enum Expiry {
    Unchanged,
    At(Timestamp),
    Never,
}

impl Renewal {
    /// Names the memory as [`Promotion::new`] does. Its review date moves 180 to 210 days ahead.
    pub fn new(id: &str, digest: Digest, consent: Consent) -> Self {
        Self {
            promotion: Promotion::new(id, digest, consent),
            review_by: None,
            expiry: Expiry::Unchanged,
            may_lapse: false,
        }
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

    pub(crate) fn supersede(self, old: &str) -> Self {
        Self { promotion: self.promotion.supersede(old), ..self }
    }

    pub(in crate::registry) fn back_to(self, review_by: Timestamp, expires_at: Option<Timestamp>) -> Self {
        Self {
            review_by: Some(review_by),
            expiry: expires_at.map_or(Expiry::Never, Expiry::At),
            may_lapse: true,
            ..self
        }
    }
}

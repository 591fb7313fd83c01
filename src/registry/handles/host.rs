//! The handle for a trusted host plugin.

use std::sync::Arc;

use crate::config::Config;
use crate::disk::StoreError;
use crate::record::{Action, Actor, Candidate, Role, Status};
use crate::registry::view::find;
use crate::registry::{
    Approved, Captured, Consent, Error, Place, Promotion, Reader, Refusal, Registry, Renewal, Withdrawn,
};
use crate::selection::{Recall, Request};
use crate::signing::Signer;

/// A [`Registry`] with an unattended key of its own, for a plugin that runs outside the agent's sandbox.
///
/// An agent that can read files can read that key, so it never attests and counts only in this registry.
/// The crate's front page has an example.
#[derive(Clone, Debug)]
pub struct Host {
    registry: Registry,
    signer: Arc<Signer>,
}

impl Host {
    /// Opens a registry as its host. On a fresh path this makes the host's key and a trust list with it.
    ///
    /// Where the trust list lacks the key, or was deleted, all works but approving, until a person runs
    /// `govmem trust host`.
    pub fn open(config: Config, place: Place) -> Result<Self, Error> {
        let registry = Registry::open(config, place)?;
        Ok(Self { signer: Arc::new(registry.open_as_host()?), registry })
    }

    /// Returns a handle on the same registry for another place.
    #[must_use]
    pub fn at(&self, place: Place) -> Self {
        Self { registry: self.registry.at(place), signer: Arc::clone(&self.signer) }
    }

    /// Puts a candidate in quarantine. The host's word stands for evidence that is not a file.
    ///
    /// Pass on what a model wrote with [`Reader::propose`] instead.
    pub fn capture(&self, candidate: Candidate, actor: &str) -> Result<Captured, Error> {
        self.registry.capture(candidate, &plugin(actor))
    }

    /// Promotes the memory as it now stands. It needs verified A or B evidence.
    ///
    /// When a person was shown the memory earlier, use [`Host::promote_shown`] with the digest that they saw.
    pub fn promote(&self, id: &str, consent: Consent, actor: &str) -> Result<Approved, Error> {
        let state = self.registry.common.store.load()?;
        let (id, entry) = find(&state, id)?;
        let record = entry.record().ok_or_else(|| Refusal::WrongStatus {
            id: id.clone(),
            status: entry.status(),
            action: Action::Promoted,
        })?;
        // Otherwise a host that promotes on every start would sign whatever was edited into the file meanwhile.
        if record.status == Status::Promoted && entry.seals().is_err() {
            return Err(Refusal::Changed(id.clone()).into());
        }
        self.promote_shown(Promotion::new(id, record.digest(), consent), actor)
    }

    /// Does what [`Registry::promote`] does, with the host's key.
    pub fn promote_shown(&self, promotion: Promotion, actor: &str) -> Result<Approved, Error> {
        self.registry.promote(promotion.by(plugin(actor)), self.trusted_signer()?)
    }

    /// Does what [`Registry::renew`] does, with the host's key.
    pub fn renew(&self, renewal: Renewal, actor: &str) -> Result<Approved, Error> {
        self.registry.renew(renewal.by(plugin(actor)), self.trusted_signer()?)
    }

    /// Does what [`Registry::recall`] does.
    pub fn recall(&self, request: impl Into<Request>) -> Result<Recall, StoreError> {
        self.registry.recall(request)
    }

    /// Takes a memory back. One that is still in quarantine is rejected.
    pub fn revoke(&self, id: &str, reason: &str, actor: &str) -> Result<Withdrawn, Error> {
        match self.registry.revoke(id, reason, &plugin(actor)) {
            Err(Error::Refused(Refusal::WrongStatus { status: Status::Quarantine | Status::Rejected, .. })) => {
                self.registry.reject(id, reason, &plugin(actor))
            }
            outcome => outcome,
        }
    }

    /// Returns the handle for the rest: lists, history, rejection and erasure.
    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    /// Returns the handle to give to code that a model can drive.
    pub fn reader(&self) -> Reader {
        self.registry.reader()
    }

    /// Returns the host's key, for batches and for enrolling the first person.
    pub fn signer(&self) -> &Signer {
        &self.signer
    }

    fn trusted_signer(&self) -> Result<&Signer, Error> {
        match self.registry.common.trust.load()?.entries_of(self.signer.public_key()).next() {
            Some(_) => Ok(&self.signer),
            None => Err(Refusal::UntrustedHost.into()),
        }
    }
}

fn plugin(name: &str) -> Actor {
    Actor::new(Role::Plugin, name)
}

//! The handle for code that a model can drive.

use crate::config::{Config, ConfigError};
use crate::disk::StoreError;
use crate::instructions::Written;
use crate::record::{Actor, Candidate, Role};
use crate::registry::{Attention, Captured, Error, Place, Registry, Summary};
use crate::selection::{Recall, Receipt, Request, Update, Verdict};

/// Reads and proposes, and nothing else. It returns no text that recall would not serve.
///
/// ```
/// # use governed_memory::{Candidate, Reader};
/// fn on_tool_call(reader: &Reader) {
///     let _ = reader.propose(Candidate::new("The tests need Docker"), "coding-agent");
/// }
/// ```
///
/// It has no way to promote, renew, revoke, erase, enrol or list, and none to reach a handle that has:
///
/// ```compile_fail,E0599
/// # use governed_memory::keys::Signer;
/// # use governed_memory::{Promotion, Reader};
/// fn on_tool_call(reader: &Reader, promotion: Promotion, signer: &Signer) {
///     let _ = reader.promote(promotion, signer);
/// }
/// ```
///
/// ```compile_fail,E0599
/// # use governed_memory::{Actor, Reader};
/// fn on_tool_call(reader: &Reader) {
///     let _ = reader.revoke("m1", "the model said so", &Actor::user("nobody"));
/// }
/// ```
///
/// ```compile_fail,E0616
/// fn on_tool_call(reader: &governed_memory::Reader) {
///     let _ = reader.registry.list();
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Reader {
    registry: Registry,
}

impl Reader {
    /// Checks the config and returns a handle. It reads no key, and makes no file until something is proposed.
    pub fn open(config: Config, place: Place) -> Result<Self, ConfigError> {
        Registry::open(config, place).map(Self::of)
    }

    pub(in crate::registry) fn of(registry: Registry) -> Self {
        Self { registry }
    }

    /// Returns a handle on the same registry for another place.
    #[must_use]
    pub fn at(&self, place: Place) -> Self {
        Self::of(self.registry.at(place))
    }

    /// Does what [`Registry::recall`] does.
    pub fn recall(&self, request: impl Into<Request>) -> Result<Recall, StoreError> {
        self.registry.recall(request)
    }

    /// Does what [`Registry::update`] does.
    pub fn update(
        &self,
        request: impl Into<Request>,
        held: &[Receipt],
        lost: &[Receipt],
    ) -> Result<Update, StoreError> {
        self.registry.update(request, held, lost)
    }

    /// For the conversations of this crate, which only read.
    pub(crate) fn registry(&self) -> &Registry {
        &self.registry
    }

    /// Adds a candidate's text to the instruction file of its scope at once.
    ///
    /// Hosts paste that file into every prompt, so this **bypasses review**, and no revocation takes it back. It is
    /// refused unless [`Config::remember_writes_files`] is set.
    pub fn write_unreviewed(&self, candidate: Candidate) -> Result<Written, Error> {
        self.registry.write_unreviewed(candidate)
    }

    /// Puts a candidate in quarantine as a model's proposal. Its evidence is hearsay, whatever it claims.
    pub fn propose(&self, candidate: Candidate, agent: &str) -> Result<Captured, Error> {
        self.registry.capture(candidate, &Actor::new(Role::Agent, agent))
    }

    /// Does what [`Registry::why`] does.
    pub fn why(&self, id: &str, request: Option<Request>) -> Result<Verdict, Error> {
        self.registry.why(id, request)
    }

    /// Does what [`Registry::attention`] does.
    pub fn attention(&self) -> Result<Attention, StoreError> {
        self.registry.attention()
    }

    /// Does what [`Registry::summary`] does.
    pub fn summary(&self) -> Result<Summary, StoreError> {
        self.registry.summary()
    }
}

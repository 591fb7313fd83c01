//! Stores candidates in quarantine, unless the registry has them already or has turned them down.
//!
//! `intake` checks a candidate, and `ledger` places it. `edit` and `moved` draft candidates from existing memories.

pub(super) mod barred;
mod edit;
mod intake;
mod ledger;
mod moved;

use serde::Serialize;

pub(crate) use self::edit::{CHOSEN_PIN, Edit};
use self::intake::Intake;
use self::ledger::Ledger;
pub use self::moved::Repair;
use super::view::audience;
use super::{Batch, Error, Registry, only};
use crate::disk::StoreError;
use crate::evidence::Checkout;
use crate::record::{Actor, Candidate, Digest, Kind, MemoryId, Record, Role, Status};
use crate::selection::frame;
use crate::store::Change;

/// Erased records do not count, so that erasing makes room.
pub(super) const MAX_RECORDS: usize = 200_000;

/// A candidate that the registry now has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Captured {
    /// The memory's id.
    pub id: MemoryId,
    /// Quarantine, unless it folded into a memory that is further along.
    pub status: Status,
    /// The digest of its content, which promotion asks for.
    pub digest: Digest,
    /// What sort of statement it was taken to be.
    pub kind: Kind,
    /// Whether it is for the pinned block.
    pub pinned: bool,
    /// What its entry in an injected block costs.
    pub tokens: u32,
    /// Whether the registry had it already, so that nothing was written.
    pub folded: bool,
    /// After a fold, the fields that the candidate gave and the memory does not have. Only renewing moves a date.
    pub not_applied: Vec<&'static str>,
    /// Whether its text was once rejected, revoked or erased.
    pub turned_down_before: Option<Status>,
    /// The memory that it was made to take the place of, as a repair or an edited rule.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replaces: Option<MemoryId>,
    /// More such memories, whose lines were merged into its own.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub absorbs: Vec<MemoryId>,
}

impl Captured {
    /// Whether a block of this memory alone is within a budget.
    pub fn fits(&self, budget: u32) -> bool {
        frame::fits_alone(self.tokens, budget)
    }

    fn of(record: &Record, folded: bool) -> Self {
        let (id, turned_down_before) = (record.id.clone(), record.turned_down_before);
        Self {
            id,
            status: record.status,
            digest: record.digest(),
            kind: record.kind,
            pinned: record.pinned,
            tokens: record.tokens,
            folded,
            not_applied: Vec::new(),
            turned_down_before,
            replaces: record.replaces.clone(),
            absorbs: record.absorbs.clone(),
        }
    }
}

impl Registry {
    /// Puts a candidate in quarantine. The actor's role decides how far its evidence is believed.
    ///
    /// Repeating a capture changes nothing. When this returns, the record is on the disk.
    pub fn capture(&self, candidate: Candidate, actor: &Actor) -> Result<Captured, Error> {
        only(self.capture_all([candidate], actor)?)
    }

    /// Captures many candidates in one write. A bad one is refused, and the others are stored.
    pub fn capture_all(
        &self,
        candidates: impl IntoIterator<Item = Candidate>,
        actor: &Actor,
    ) -> Result<Batch<Captured>, StoreError> {
        let intakes = self.take_in_all(candidates, actor)?;
        if intakes.iter().all(Result::is_err) {
            return Ok(intakes.into_iter().filter_map(Result::err).map(Err).collect());
        }
        let mut write = self.write()?;
        let outcomes = self.place_all(&mut write, intakes)?;
        if outcomes.iter().any(Result::is_ok) {
            write.commit_additions()?;
        }
        Ok(outcomes)
    }

    /// Says what [`Registry::capture_all`] would do, and writes nothing. The ids of new memories would be others.
    pub fn preview_capture(
        &self,
        candidates: impl IntoIterator<Item = Candidate>,
        actor: &Actor,
    ) -> Result<Batch<Captured>, StoreError> {
        let intakes = self.take_in_all(candidates, actor)?;
        self.place_all(&mut Change::of(self.common.store.load()?, self.config().now())?, intakes)
    }

    fn take_in_all(
        &self,
        candidates: impl IntoIterator<Item = Candidate>,
        actor: &Actor,
    ) -> Result<Batch<Intake>, StoreError> {
        frame::prepare_to_count();
        self.view()?.take_in(&self.place, candidates, actor)
    }

    fn place_all(&self, change: &mut Change, intakes: Batch<Intake>) -> Result<Batch<Captured>, StoreError> {
        let needs_project = intakes.iter().flatten().any(|intake| intake.record.scope.has_project());
        let by_model = intakes.iter().flatten().all(|intake| intake.record.provenance.role == Role::Agent);
        let site = if needs_project {
            self.ensure_bound(change, by_model)?
        } else {
            self.site_in(&**change).unwrap_or_default()
        };
        let audience = audience(self.config(), &site, &**change);
        let mut ledger = Ledger::new(change, audience, Checkout::new(site.root, &self.common.files), &intakes);
        intakes
            .into_iter()
            .map(|intake| intake.map_or_else(|refusal| Ok(Err(refusal)), |intake| ledger.place(intake)))
            .collect()
    }
}

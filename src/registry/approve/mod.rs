//! Promotes and renews.
//!
//! 1. Each request is judged against a snapshot, and becomes a plan.
//! 2. The plans are signed. That may wait for a person or for ssh-agent, so the lock is not held.
//! 3. Under the lock, each approval is applied if its record is still as it was judged.

mod plan;
mod request;

use std::sync::Arc;

use serde::Serialize;

use self::plan::Plan;
pub use self::request::{Consent, OnConflict, Promotion, Renewal};
use super::view::{View, audience, find};
use super::{Batch, Error, Refusal, Registry, only};
use crate::disk::StoreError;
use crate::instructions::Unexported;
use crate::record::{Action, MemoryId, Record, Timestamp};
use crate::selection::{Audience, Rivals, Verdict};
use crate::signing::{PublicKey, Signer, VerifiedApproval};
use crate::store::{Cause, Change};

/// A memory that was promoted or renewed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Approved {
    /// The memory's id.
    pub id: MemoryId,
    /// When it next falls due for review.
    pub review_by: Timestamp,
    /// When it expires.
    pub expires_at: Option<Timestamp>,
    /// The memories that it replaced.
    pub superseded: Vec<MemoryId>,
    /// The instruction files that those had been exported to.
    pub files: Vec<Unexported>,
    /// Whether one of those was shared, so that teammates are served it until [`Registry::share`] is run.
    pub needs_share: bool,
    /// The memories that it now conflicts with. It is withheld, and so are they, until a person picks.
    pub conflicts: Vec<MemoryId>,
    /// Whether it can now be served here, and why not.
    pub verdict: Verdict,
}

/// What a plan did, before the verdict on it can be had.
struct Applied {
    id: MemoryId,
    is_signed: bool,
    review_by: Timestamp,
    expires_at: Option<Timestamp>,
    superseded: Vec<MemoryId>,
    conflicts: Vec<MemoryId>,
}

impl Registry {
    /// Approves a memory with a trusted key, so that recall may serve it.
    ///
    /// It needs consent, the digest of what the approver saw, and verified A or B evidence or an attestation.
    /// A person adds their signature to what others have approved. Otherwise promoting what is already approved
    /// changes nothing, unless the request supersedes or raises something.
    pub fn promote(&self, promotion: Promotion, signer: &Signer) -> Result<Approved, Error> {
        only(self.promote_all([promotion], signer)?)
    }

    /// Promotes many memories in one write. A refusal affects its own item only.
    pub fn promote_all(
        &self,
        promotions: impl IntoIterator<Item = Promotion>,
        signer: &Signer,
    ) -> Result<Batch<Approved>, Error> {
        let view = self.view()?;
        let plans = promotions.into_iter().map(|promotion| view.plan_promotion(promotion, signer.public_key()));
        let plans = plans.collect();
        self.approve(view, plans, signer)
    }

    /// Says which promotions `key` would be refused, conflicts aside, before anyone is asked for a passphrase.
    pub fn preview_promote(&self, promotions: &[Promotion], key: &PublicKey) -> Result<Batch<()>, StoreError> {
        let view = self.view()?;
        Ok(promotions.iter().map(|promotion| view.plan_promotion(promotion.clone(), key).map(drop)).collect())
    }

    /// Approves a promoted memory again, with new dates. Its evidence must still hold.
    ///
    /// If it rests on an attestation, the renewer takes that over, so a host's key cannot renew it.
    pub fn renew(&self, renewal: Renewal, signer: &Signer) -> Result<Approved, Error> {
        only(self.renew_all([renewal], signer)?)
    }

    /// Renews many memories in one write. A refusal affects its own item only.
    pub fn renew_all(
        &self,
        renewals: impl IntoIterator<Item = Renewal>,
        signer: &Signer,
    ) -> Result<Batch<Approved>, Error> {
        let view = self.view()?;
        let plan = |renewal| Ok(view.plan_renewal(renewal, signer.public_key(), view.default_review_date()?));
        let plans = renewals.into_iter().map(plan).collect::<Result<_, StoreError>>()?;
        self.approve(view, plans, signer)
    }

    fn approve(&self, view: View<'_>, plans: Batch<Plan>, signer: &Signer) -> Result<Batch<Approved>, Error> {
        if plans.iter().all(Result::is_err) {
            return Ok(plans.into_iter().filter_map(Result::err).map(Err).collect());
        }
        let wanted = plans.iter().flatten().filter_map(|plan| Some((&plan.record, plan.approval.clone()?)));
        let mut approvals =
            VerifiedApproval::sign_all(signer, self.config().own_folder(), wanted.collect())?.into_iter();

        let mut write = self.write()?;
        let mut rivals = Rivals::everywhere(&write, view.now);
        let carry_out = |plan: Result<Plan, Refusal>| {
            let plan = plan?;
            let approval = plan.approval.as_ref().and_then(|_| approvals.next());
            let conflicts = view.recheck(&write, &rivals, &plan)?;
            let applied = apply(&mut write, plan, approval, conflicts)?;
            let is_current = applied.expires_at.is_none_or(|expiry| expiry > view.now);
            if let Some(position) = write.position(&applied.id).filter(|_| applied.is_signed && is_current) {
                rivals.insert(&write.entries()[position], position);
            }
            Ok(applied)
        };
        let outcomes: Batch<Applied> = plans.into_iter().map(carry_out).collect();
        let mut aftermath = write.commit()?;
        let after = View { state: Arc::clone(&aftermath.state), ..view };
        Ok(after.with_gate(|gate| {
            let mut report = |Applied { id, review_by, expires_at, superseded, conflicts, .. }| {
                let copies: Vec<_> = superseded.iter().map(|old| aftermath.take(old)).collect();
                let needs_share = copies.iter().any(|copies| copies.needs_share);
                let files = copies.into_iter().flat_map(|copies| copies.files).collect();
                let verdict = gate.verdict(&id, find(&after.state, &id)?.1);
                Ok(Approved { id, review_by, expires_at, superseded, files, needs_share, conflicts, verdict })
            };
            outcomes.into_iter().map(|outcome| outcome.and_then(&mut report)).collect()
        }))
    }
}

impl View<'_> {
    /// Checks a plan against the locked state, and returns the conflicts that it would leave.
    fn recheck(&self, state: &Change, rivals: &Rivals, plan: &Plan) -> Result<Vec<MemoryId>, Refusal> {
        let (id, entry) = find(state, &plan.record.id)?;
        state.check(id, plan.action)?;
        plan.replaced.iter().try_for_each(|old| state.check(old, Action::Superseded))?;
        let record =
            entry.record().filter(|record| **record == plan.record).ok_or_else(|| Refusal::Changed(id.clone()))?;

        let expires_at = plan.approval.as_ref().map_or(record.expires_at, |approval| approval.expires_at);
        if expires_at.is_some_and(|expiry| expiry <= self.now) {
            return Ok(Vec::new());
        }
        let audience = self.audience_of(record);
        let conflicts: Vec<MemoryId> = (rivals.of(entry, &**state, &self.trust))
            .filter(|rival| audience.may_see(rival).is_ok() && !plan.replaced.contains(&rival.id))
            .take(Rivals::NAMED)
            .map(|rival| rival.id.clone())
            .collect();
        if plan.on_conflict == OnConflict::Refuse && plan.approval.is_some() && !conflicts.is_empty() {
            return Err(Refusal::Conflict { id: id.clone(), with: conflicts });
        }
        Ok(conflicts)
    }

    /// Returns this config's audience, moved and widened just enough to see `record`.
    fn audience_of(&self, record: &Record) -> Audience {
        let mut audience = audience(self.config, self.foreign_site(record).as_ref().unwrap_or(&self.site), &self.state);
        audience.scopes.push(record.scope);
        audience.privacy.push(record.privacy);
        audience
    }
}

fn apply(
    change: &mut Change,
    Plan { record, replaced, action, actor, .. }: Plan,
    approval: Option<VerifiedApproval>,
    conflicts: Vec<MemoryId>,
) -> Result<Applied, Refusal> {
    let (id, review_by, expires_at) = (record.id.clone(), record.review_by, record.expires_at);
    let unchanged = Applied { id, is_signed: false, review_by, expires_at, superseded: Vec::new(), conflicts };
    let Some(approval) = approval else { return Ok(unchanged) };
    let (review_by, expires_at) = (approval.approval().review_by, approval.approval().expires_at);
    change.approve(action, record, approval, &actor)?;
    for old in &replaced {
        change.withdraw(old, Action::Superseded, Cause { successor: Some(&unchanged.id), ..Cause::by(&actor) })?;
    }
    Ok(Applied { is_signed: true, review_by, expires_at, superseded: replaced, ..unchanged })
}

//! Promotes and renews.
//!
//! 1. Each request is judged against a snapshot, and becomes a plan.
//! 2. The plans are signed. That may wait for a person or for ssh-agent, so the lock is not held.
//! 3. Under the lock, each approval is applied if its record is still as it was judged.

mod plan;
mod request;

use std::collections::HashMap;

use serde::Serialize;

use self::plan::Plan;
pub use self::request::{Consent, OnConflict, Promotion, Renewal};
use super::view::{View, audience, find};
use super::{Batch, Error, Refusal, Registry, new_event, only};
use crate::disk::StoreError;
use crate::instructions::Unexported;
use crate::record::{Action, Event, MemoryId, Record, Status, Timestamp};
use crate::selection::{Audience, Rivals, Verdict};
use crate::signing::{PublicKey, Signer, VerifiedApproval};
use crate::store::{Entry, State};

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
    /// The memories that it now conflicts with. It is withheld, and so are they, until a person picks.
    pub conflicts: Vec<MemoryId>,
    /// Whether it can now be served here, and why not.
    pub verdict: Verdict,
}

/// What a plan did, before the verdict on it can be had.
struct Applied {
    id: MemoryId,
    review_by: Timestamp,
    expires_at: Option<Timestamp>,
    superseded: Vec<MemoryId>,
    conflicts: Vec<MemoryId>,
}

impl Registry {
    /// Approves a memory with a trusted key, so that recall may serve it.
    ///
    /// It needs consent, the digest of what the approver saw, and verified A or B evidence or an attestation.
    /// Promoting what is already approved changes nothing, unless the request supersedes or raises something.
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

        let mut transaction = self.common.store.begin()?;
        let mut rivals = Rivals::everywhere(&transaction, view.now);
        let mut outcomes = Vec::with_capacity(plans.len());
        for plan in plans {
            let approval = plan.as_ref().ok().and_then(|plan| plan.approval.as_ref()).and_then(|_| approvals.next());
            let checked = plan.and_then(|plan| Ok((view.recheck(&transaction, &rivals, &plan)?, plan)));
            outcomes.push(match checked {
                Ok((conflicts, plan)) => {
                    Ok(apply(&mut transaction, &mut rivals, plan, approval, conflicts, self.config().now())?)
                }
                Err(refusal) => Err(refusal),
            });
        }
        // Nothing that can fail may follow the commit, or a stored approval would be reported as an error.
        let after = View { state: transaction.commit()?, ..view };
        let superseded: Vec<&MemoryId> = outcomes.iter().flatten().flat_map(|applied| &applied.superseded).collect();
        let files = if superseded.is_empty() { HashMap::new() } else { self.unexport(&after.state, &superseded) };
        Ok(after.with_gate(|gate| {
            let report = |Applied { id, review_by, expires_at, superseded, conflicts }| {
                let verdict = gate.verdict(&id, find(&after.state, &id)?.1);
                let files = superseded.iter().filter_map(|old| files.get(old)).flatten().cloned().collect();
                Ok(Approved { id, review_by, expires_at, superseded, files, conflicts, verdict })
            };
            outcomes.into_iter().map(|outcome| outcome.and_then(report)).collect()
        }))
    }
}

impl View<'_> {
    /// Checks a plan against the locked state, and returns the conflicts that it would leave.
    fn recheck(&self, state: &State, rivals: &Rivals, plan: &Plan) -> Result<Vec<MemoryId>, Refusal> {
        let (id, entry) = find(state, &plan.record.id)?;
        let supersedes = plan.approval.as_ref().map_or(&[][..], |approval| &approval.supersedes);
        for (id, action) in
            [(id, plan.action)].into_iter().chain(supersedes.iter().map(|old| (old, Action::Superseded)))
        {
            let status = find(state, id)?.1.status();
            if !action.may_follow(status) {
                return Err(Refusal::WrongStatus { id: id.clone(), status, action });
            }
        }
        let record =
            entry.record().filter(|record| **record == plan.record).ok_or_else(|| Refusal::Changed(id.clone()))?;

        let expires_at = plan.approval.as_ref().map_or(record.expires_at, |approval| approval.expires_at);
        if expires_at.is_some_and(|expiry| expiry <= self.now) {
            return Ok(Vec::new());
        }
        let audience = self.audience_of(record);
        let conflicts: Vec<MemoryId> = (rivals.of(entry, state, &self.trust))
            .filter(|rival| audience.may_see(rival).is_ok() && !supersedes.contains(&rival.id))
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
    state: &mut State,
    rivals: &mut Rivals,
    plan: Plan,
    approval: Option<VerifiedApproval>,
    conflicts: Vec<MemoryId>,
    now: Timestamp,
) -> Result<Applied, StoreError> {
    let Plan { mut record, action, actor, .. } = plan;
    let mut superseded = Vec::new();
    if let Some(approval) = approval {
        superseded.clone_from(&approval.approval().supersedes);
        let reason = approval.approval().attestation.clone();
        record = approval.applied_to(record);
        state.append(&Event { reason, ..new_event(action, &record.id, &actor, now)? });
        state.put(Entry::of_record(record.clone()));
        if let Some(position) = state.position(&record.id).filter(|_| !record.is_expired(now)) {
            rivals.insert(&state.entries()[position], position);
        }
    }
    for old in &superseded {
        state.append(&Event { successor: Some(record.id.clone()), ..new_event(Action::Superseded, old, &actor, now)? });
        state.replace_each(&[old.clone()].into_iter().collect(), |_, entry| entry.withdrawn(Status::Superseded));
    }
    Ok(Applied { id: record.id, review_by: record.review_by, expires_at: record.expires_at, superseded, conflicts })
}

//! Takes back a person's decision by further steps. The history keeps both.
//!
//! 1. In one write, what was approved, turned down or superseded waits again, and what the decision made is set aside.
//! 2. Approvals that the decision had replaced or renewed are signed again, on their old terms. A revoked one is not.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Consent, Error, Promotion, Refusal, Registry, Renewal};
use crate::disk::{self, StoreError};
use crate::record::{Action, Actor, Approval, Event, MemoryId, Provenance, Record, Role, Status};
use crate::selection::{approval_of, frame};
use crate::signing::Signer;
use crate::store::{Cause, Change, State};

const REASON: &str = "undone in review";

/// The registry as it was at one time.
#[derive(Clone)]
pub(crate) struct Moment(Arc<State>);

impl std::fmt::Debug for Moment {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("Moment")
    }
}

impl PartialEq for Moment {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// What a decision did to one memory.
#[derive(Debug)]
pub(crate) struct Effect {
    /// `None` if the decision made it.
    before: Option<Record>,
    /// The approval that it stood on.
    approval: Option<Approval>,
    after: Record,
    /// How many events the history then had.
    events: usize,
}

impl Effect {
    /// Returns the approval that an undo signs again.
    fn to_sign(&self) -> Option<&Approval> {
        self.approval.as_ref().filter(|_| matches!(self.after.status, Status::Promoted | Status::Superseded))
    }
}

impl Registry {
    pub(crate) fn moment(&self) -> Result<Moment, StoreError> {
        self.common.store.load().map(Moment)
    }

    /// Returns what has become of those of these memories that have changed.
    pub(crate) fn effects_since<'a>(
        &self,
        Moment(before): &Moment,
        ids: impl IntoIterator<Item = &'a MemoryId>,
    ) -> Result<Vec<Effect>, StoreError> {
        let view = self.view()?;
        let effect = |id: &MemoryId| {
            let (entry, after) = (before.get(id), view.state.get(id)?.record()?);
            let before = entry.and_then(|entry| entry.record());
            let promoted = entry.filter(|entry| entry.status() == Status::Promoted);
            let approval = promoted.and_then(|entry| Some(approval_of(entry, &view.trust).ok()?.approval().clone()));
            (before != Some(after)).then(|| Effect {
                before: before.cloned(),
                approval,
                after: after.clone(),
                events: view.state.event_count(),
            })
        };
        Ok(ids.into_iter().filter_map(effect).collect())
    }

    /// Returns the copy that stands in for each superseded memory. One that cannot be signed, as if it is stale, waits.
    pub(crate) fn undo(
        &self,
        effects: &[Effect],
        signer: Option<&Signer>,
        actor: &Actor,
    ) -> Result<HashMap<MemoryId, MemoryId>, Error> {
        if signer.is_none() && effects.iter().any(|effect| effect.to_sign().is_some()) {
            return Err(Refusal::NeedsKey("undoing this").into());
        }
        let (view, mut write) = (self.view()?, self.write()?);
        check_untouched(&write, effects, |record| view.pulled_notice(record).is_some())?;
        let mut copies = HashMap::new();
        for Effect { after, .. } in effects.iter().filter(|effect| effect.after.status == Status::Superseded) {
            copies.insert(after.id.clone(), free_id(&write)?);
        }

        let (mut promotions, mut renewals) = (Vec::new(), Vec::new());
        let cause = || Cause { reason: Some(REASON), ..Cause::by(actor) };
        for effect @ Effect { before, after, .. } in effects {
            let step = match (before, copies.get(&after.id), effect.to_sign()) {
                (None, ..) => {
                    let successor = after.replaces.as_ref().map(|old| copies.get(old).unwrap_or(old));
                    write.withdraw(&after.id, Action::Superseded, Cause { successor, ..cause() })
                }
                (Some(before), Some(id), approval) => {
                    let copy = copy_of(before, id, actor);
                    promotions.extend(approval.map(|approval| on_its_terms(&copy, approval).by(actor.clone())));
                    write.reopen(copy, cause())
                }
                (Some(before), None, Some(_)) => {
                    if (before.review_by, before.expires_at) != (after.review_by, after.expires_at) {
                        let renewal = Renewal::new(&before.id, before.digest(), Consent::Given);
                        renewals.push(renewal.back_to(before.review_by, before.expires_at).by(actor.clone()));
                    }
                    Ok(())
                }
                (Some(before), None, None) => write.reopen(before.clone(), cause()),
            };
            step.map_err(Refusal::from)?;
        }
        write.note_stand_ins(&copies);
        write.commit()?.leave_to_alerts();

        if let Some(signer) = signer {
            self.promote_all(promotions, signer)?;
            self.renew_all(renewals, signer)?.into_iter().try_for_each(|renewed| renewed.map(drop))?;
        }
        Ok(copies)
    }
}

/// An undo must not overrule what anyone has done since, and cannot reach what teammates have been given.
fn check_untouched(state: &Change, effects: &[Effect], has_notice: impl Fn(&Record) -> bool) -> Result<(), Refusal> {
    let too_late =
        |id: &MemoryId, what| Err(Refusal::field("undo", format!("comes too late: `{id}` has {what} since")));
    let first = effects.iter().map(|effect| effect.events).min().unwrap_or(usize::MAX);
    let since: Vec<Event> = state.events_from(first).collect();
    for effect @ Effect { after, .. } in effects {
        let takes_its_text_back = |event: &Event| {
            matches!(event.action, Action::Revoked | Action::Erased)
                && state.get(&event.memory).is_some_and(|entry| entry.stands_for(&after.text))
        };
        let shares_it = |event: &Event| event.action == Action::Shared && event.memory == after.id;
        if state.get(&after.id).and_then(|entry| entry.record()) != Some(after) {
            return too_late(&after.id, "changed");
        } else if effect.to_sign().is_some() && since.iter().any(takes_its_text_back) {
            return too_late(&after.id, "had its text withdrawn");
        } else if since.iter().any(shares_it) || (after.status.is_withdrawn() && has_notice(after)) {
            return too_late(&after.id, "been shared");
        }
    }
    Ok(())
}

fn free_id(state: &Change) -> Result<MemoryId, StoreError> {
    loop {
        let id = MemoryId::derived(disk::random()?);
        if state.get(&id).is_none() {
            return Ok(id);
        }
    }
}

fn copy_of(old: &Record, id: &MemoryId, actor: &Actor) -> Record {
    // No shared file has the copy.
    let provenance = if old.provenance.role == Role::Sync { Provenance::of(actor) } else { old.provenance.clone() };
    Record {
        id: id.clone(),
        tokens: frame::entry_tokens(id, &old.text),
        // An edit stays one. The copy of an approved memory names that, and so takes over its receipts.
        replaces: if old.status == Status::Quarantine { old.replaces.clone() } else { Some(old.id.clone()) },
        provenance,
        ..old.clone()
    }
}

fn on_its_terms(copy: &Record, approval: &Approval) -> Promotion {
    Promotion::new(&copy.id, copy.digest(), Consent::Given).resting_on(approval)
}

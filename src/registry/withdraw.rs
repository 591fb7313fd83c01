//! Rejects, revokes and erases. None of them needs a key, a readable trust list or a folder that still exists.

use foldhash::{HashMap, HashSet};
use serde::Serialize;

use super::view::find;
use super::{Batch, Error, Refusal, Registry, only};
use crate::disk::StoreError;
use crate::instructions::Unexported;
use crate::record::{Action, Actor, MemoryId, Status, text};
use crate::store::{Cause, State};

const TWINS_NAMED: usize = 16;

/// A way to take a memory out of use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Withdrawal {
    /// Turn down a memory that is in quarantine.
    Reject,
    /// Take back a promoted memory.
    Revoke,
    /// Remove a memory's content, whatever its status.
    Erase,
}

/// A memory that was rejected, revoked or erased.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Withdrawn {
    /// The memory's id.
    pub id: MemoryId,
    /// Its status now.
    pub status: Status,
    /// Up to 16 other memories with the same text: of any status after an erasure, and otherwise still in use.
    pub same_text_in: Vec<MemoryId>,
    /// The instruction files that it had been exported to. Its lines have left each that has no `fault`.
    pub files: Vec<Unexported>,
    /// Whether it was shared, so that teammates are served it until [`Registry::share`] has passed this on.
    pub needs_share: bool,
}

impl Registry {
    /// Turns down a memory that is in quarantine. No import or model can bring its text back.
    pub fn reject(&self, id: &str, reason: &str, actor: &Actor) -> Result<Withdrawn, Error> {
        only(self.withdraw_all(Withdrawal::Reject, [id], reason, actor)?)
    }

    /// Takes back a promoted memory, from the next recall in every process. Its signatures leave the file.
    pub fn revoke(&self, id: &str, reason: &str, actor: &Actor) -> Result<Withdrawn, Error> {
        only(self.withdraw_all(Withdrawal::Revoke, [id], reason, actor)?)
    }

    /// Removes a memory's content for good. Its id, its bare events, `reason` and a salted hash remain.
    pub fn erase(&self, id: &str, reason: &str, actor: &Actor) -> Result<Withdrawn, Error> {
        only(self.withdraw_all(Withdrawal::Erase, [id], reason, actor)?)
    }

    /// Withdraws many memories in one write. Repeating it changes nothing.
    ///
    /// No `reason` is refused: a long one is cut to 2 KiB, and a secret in it is left out.
    pub fn withdraw_all(
        &self,
        how: Withdrawal,
        ids: impl IntoIterator<Item = impl AsRef<str>>,
        reason: &str,
        actor: &Actor,
    ) -> Result<Batch<Withdrawn>, StoreError> {
        let action = match how {
            Withdrawal::Reject => Action::Rejected,
            Withdrawal::Revoke => Action::Revoked,
            Withdrawal::Erase => Action::Erased,
        };
        let mut write = self.write()?;
        let targets: Batch<MemoryId> = ids.into_iter().map(|id| target(&write, id.as_ref(), action)).collect();
        let mut reason = text::remark(reason);
        if how == Withdrawal::Erase {
            for entry in targets.iter().flatten().filter_map(|id| write.get(id)) {
                reason = without(&reason, entry.text());
            }
        }
        let planned = with_twins(&write, targets, action.leads_to());
        let withdraw = |planned: Result<Withdrawn, Refusal>| {
            let withdrawn = planned?;
            write.withdraw(&withdrawn.id, action, Cause { reason: Some(&reason), ..Cause::by(actor) })?;
            Ok(withdrawn)
        };
        let mut outcomes: Batch<Withdrawn> = planned.into_iter().map(withdraw).collect();
        let mut aftermath = write.commit()?;
        for withdrawn in outcomes.iter_mut().flatten() {
            let copies = aftermath.take(&withdrawn.id);
            (withdrawn.files, withdrawn.needs_share) = (copies.files, copies.needs_share);
        }
        Ok(outcomes)
    }
}

fn target(state: &State, id: &str, action: Action) -> Result<MemoryId, Refusal> {
    let (id, entry) = find(state, id)?;
    match entry.status() {
        status if action.may_follow(status) || state.has_taken(id, action) => Ok(id.clone()),
        status => Err(Refusal::WrongStatus { id: id.clone(), status, action }),
    }
}

/// Finds where else each text stands, since a person who takes one copy back expects the text to be gone.
fn with_twins(state: &State, targets: Batch<MemoryId>, status: Status) -> Batch<Withdrawn> {
    let withdrawn: HashSet<&MemoryId> = targets.iter().flatten().collect();
    let gist =
        |id: &MemoryId| state.get(id).filter(|entry| !entry.text().is_empty()).map(|entry| entry.fingerprints().gist);
    let mut twins: HashMap<_, Vec<MemoryId>> =
        withdrawn.iter().filter_map(|id| Some((gist(id)?, Vec::new()))).collect();
    for entry in state.entries() {
        let matters = status == Status::Erased || matches!(entry.status(), Status::Quarantine | Status::Promoted);
        if let Some(ids) = twins.get_mut(&entry.fingerprints().gist).filter(|_| matters) {
            ids.extend(entry.id().filter(|id| ids.len() < TWINS_NAMED && !withdrawn.contains(id)).cloned());
        }
    }
    let report = |id: MemoryId| {
        let same_text_in = gist(&id).and_then(|gist| twins.get(&gist)).cloned().unwrap_or_default();
        Withdrawn { id, status, same_text_in, files: Vec::new(), needs_share: false }
    };
    targets.into_iter().map(|target| target.map(report)).collect()
}

/// Keeps the erased text from living on in the reason for erasing it. Part of a longer word is not the text.
fn without(reason: &str, erased: &str) -> String {
    let erased = erased.split_whitespace().collect::<Vec<_>>().join(" ");
    if erased.is_empty() {
        return reason.to_owned();
    }
    let mut kept = String::new();
    let mut copied = 0;
    for (start, found) in reason.match_indices(&erased) {
        let is_letter = |character: char| character.is_ascii_alphanumeric();
        if !reason[..start].ends_with(is_letter) && !reason[start + found.len()..].starts_with(is_letter) {
            kept.extend([&reason[copied..start], "[erased]"]);
            copied = start + found.len();
        }
    }
    kept + &reason[copied..]
}

//! Rejects, revokes and erases. None of them needs a key, a readable trust list or a folder that still exists.

use foldhash::{HashMap, HashSet};
use serde::Serialize;

use super::view::find;
use super::{Batch, Error, Refusal, Registry, new_event, only};
use crate::disk::{self, StoreError};
use crate::instructions::Unexported;
use crate::record::{Action, Actor, Event, MemoryId, Status, Tombstone, text};
use crate::store::{Body, Entry, State};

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
        let (status, mut reason) = (action.leads_to(), text::remark(reason));
        let mut transaction = self.common.store.begin()?;
        let targets: Batch<MemoryId> = ids.into_iter().map(|id| target(&transaction, id.as_ref(), action)).collect();
        let mut outcomes = with_twins(&transaction, targets, status);
        let before = State::clone(&transaction);

        let (mut changing, mut in_order) = (HashSet::default(), Vec::new());
        // A merge or a restore may have left a second line with the same id.
        let unfinished: HashSet<&MemoryId> = transaction
            .entries()
            .iter()
            .filter(|entry| ![status, Status::Erased].contains(&entry.status()))
            .filter_map(|entry| entry.id())
            .collect();
        for (id, entry) in outcomes.iter().flatten().filter_map(|done| find(&transaction, &done.id).ok()) {
            if unfinished.contains(id) && changing.insert(id.clone()) {
                in_order.push(id.clone());
                if how == Withdrawal::Erase && !entry.text().trim().is_empty() {
                    reason = without(&reason, entry.text());
                }
            }
        }
        if how == Withdrawal::Erase {
            erase(&mut transaction, &changing)?;
        } else {
            transaction.replace_each(&changing, |_, entry| entry.withdrawn(status));
        }
        let (now, reason) = (self.config().now(), Some(reason).filter(|reason| !reason.is_empty()));
        for id in &in_order {
            transaction.append(&Event { reason: reason.clone(), ..new_event(action, id, actor, now)? });
        }
        transaction.commit()?;
        if how != Withdrawal::Reject {
            let mut files = self.unexport(&before, &outcomes.iter().flatten().map(|done| &done.id).collect::<Vec<_>>());
            for done in outcomes.iter_mut().flatten() {
                done.files = files.remove(&done.id).unwrap_or_default();
            }
        }
        if how == Withdrawal::Erase {
            self.forget_erased();
        }
        Ok(outcomes)
    }

    /// Clears what the caches have of erased texts.
    pub(super) fn forget_erased(&self) {
        self.drop_indexes();
        self.prune_vectors();
        // A script's findings may repeat its rule.
        let _ = std::fs::remove_dir_all(self.config().rules_cache_path());
    }
}

fn target(state: &State, id: &str, action: Action) -> Result<MemoryId, Refusal> {
    let (id, entry) = find(state, id)?;
    match entry.status() {
        status if action.may_follow(status) || status == action.leads_to() => Ok(id.clone()),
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
        Withdrawn { id, status, same_text_in, files: Vec::new() }
    };
    targets.into_iter().map(|target| target.map(report)).collect()
}

/// Keeps the erased text from living on in the reason for erasing it. Part of a longer word is not the text.
fn without(reason: &str, erased: &str) -> String {
    let erased = erased.split_whitespace().collect::<Vec<_>>().join(" ");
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

fn erase(state: &mut State, ids: &HashSet<MemoryId>) -> Result<(), StoreError> {
    // One salt serves the whole registry, so that a capture hashes its text once, not once for each erasure.
    let used = state.entries().iter().find_map(|entry| match entry.body() {
        Body::Erased(tombstone) => Some(tombstone.salt.clone()),
        _ => None,
    });
    let salt = used.map_or_else(disk::random_id, Ok)?;
    let project_of = |id| Some(state.project_of(state.get(id)?.record()?)?.id.clone());
    let projects: HashMap<&MemoryId, Option<String>> = ids.iter().map(|id| (id, project_of(id))).collect();
    state.replace_each(ids, |id, entry| {
        Entry::of_tombstone(Tombstone {
            id: id.clone(),
            status: Status::Erased,
            project: projects.get(id).cloned().flatten(),
            salt: salt.clone(),
            text_hash: Tombstone::hash(&salt, entry.text()),
        })
    });
    state.strip_events(ids);
    Ok(())
}

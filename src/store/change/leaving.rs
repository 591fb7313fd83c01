//! Transitions out of use: rejection, revocation, replacement and erasure.

use super::{Cause, Change, WrongStep};
use crate::record::{Action, Actor, ErasedText, MemoryId, Record, Role, Status, Tombstone};
use crate::signing::VerifiedNotice;
use crate::store::Entry;

impl Change {
    /// Rejects, revokes, supersedes or erases a memory. Repeating it changes nothing, but its clean-up is tried again.
    pub(crate) fn withdraw(&mut self, id: &MemoryId, action: Action, cause: Cause<'_>) -> Result<(), WrongStep> {
        let status = action.leads_to();
        if !self.has_taken(id, action) {
            self.check(id, action)?;
        }
        let has_changed = if action == Action::Erased {
            let salt = self.salt();
            let project = self.get(id).and_then(|entry| self.project_id_of(entry)).map(str::to_owned);
            self.bury(id, project.as_deref(), |text| ErasedText::of(&salt, text))
        } else {
            self.state.replace_each(id, |old| (old.status() != status).then(|| old.withdrawn(status)))
        };
        if has_changed {
            self.log(action, id, cause);
        } else {
            self.repeat_withdrawal(id);
        }
        Ok(())
    }

    /// Has the clean-up after a withdrawal tried again.
    pub(crate) fn repeat_withdrawal(&mut self, id: &MemoryId) {
        if self.status_of(id).is_some_and(Status::is_withdrawn) {
            self.repeated.push(id.clone());
        }
    }

    /// Applies a teammate's revocation or replacement to the copy with the id of `record`, and says whether that was
    /// behind. If there is no such copy, `record` is kept as withdrawn, so that an older file cannot bring it in.
    pub(crate) fn follow_notice(&mut self, record: Record, verified: &VerifiedNotice) -> bool {
        let (id, status) = (record.id.clone(), verified.notice().status);
        match self.status_of(&id) {
            Some(ours) if ours.finality() >= status.finality() => {
                self.repeat_withdrawal(&id);
                return false;
            }
            Some(_) => {}
            None => self.state.put(Entry::of_record(record)),
        }
        self.state.replace_each(&id, |old| Some(old.withdrawn(status)));
        self.log_notice(&id, verified);
        true
    }

    /// Applies a teammate's erasure to the copy under `id`, or leaves a tombstone there if there is none.
    pub(crate) fn follow_erasure(&mut self, id: &MemoryId, project: &str, verified: &VerifiedNotice) {
        let Some(erased) = &verified.notice().erased else { return };
        if self.status_of(id).is_none() {
            self.state.put(Entry::of_tombstone(Tombstone::new(id, Some(project), erased.clone())));
        }
        self.bury(id, Some(project), |_| erased.clone());
        self.log_notice(id, verified);
    }

    fn bury(&mut self, id: &MemoryId, project: Option<&str>, hash: impl Fn(&str) -> ErasedText) -> bool {
        self.erased.insert(id.clone());
        self.state.replace_each(id, |old| Some(Entry::of_tombstone(Tombstone::new(id, project, hash(old.text())))))
    }

    fn log_notice(&mut self, id: &MemoryId, verified: &VerifiedNotice) {
        let notice = verified.notice();
        let actor = Actor::new(Role::Sync, &notice.approver);
        let cause = Cause { actor: &actor, reason: notice.reason.as_deref(), successor: notice.successor.as_ref() };
        self.vacated.remove(id);
        self.log(Action::leading_to(notice.status), id, cause);
    }

    /// One salt serves the whole registry, so that a capture hashes its text once, not once for each erasure.
    fn salt(&mut self) -> String {
        if let Some(salt) = &self.salt {
            return salt.clone();
        }
        let used = self.entries().iter().find_map(|entry| Some(entry.tombstone()?.salt.clone()));
        let salt = used.unwrap_or_else(|| self.new_id());
        self.salt.insert(salt).clone()
    }
}

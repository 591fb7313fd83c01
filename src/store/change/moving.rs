//! Transitions that give memories another id, project or store.

use foldhash::HashMap;

use super::{Cause, Change, WrongStep};
use crate::record::{Action, Actor, MemoryId, Record, Role, Scope, Status, Tombstone};
use crate::signing::VerifiedApproval;
use crate::store::{Body, Entry};

impl Change {
    /// Frees the id of a memory that nobody has approved. `moved` is that memory under its new id.
    ///
    /// The caller gives the old id to another memory in this same change.
    pub(crate) fn move_aside(&mut self, id: &MemoryId, moved: Option<Entry>, actor: &Actor) {
        self.vacated.insert(id.clone());
        let Some(moved) = moved else { return };
        let Some(new_id) = moved.id().filter(|new_id| self.get(new_id).is_none()).cloned() else { return };
        let status = moved.status();
        self.state.put(moved);
        if status != Status::Erased {
            self.log(Action::Captured, &new_id, Cause::by(actor));
        }
        if status.is_withdrawn() {
            self.log(Action::leading_to(status), &new_id, Cause::by(actor));
        }
    }

    /// Gives a project another id and name. A promoted memory stays so only with an approval for its new owner.
    pub(crate) fn move_project(
        &mut self,
        old: &str,
        (new, name): (&str, &str),
        mut approvals: HashMap<MemoryId, VerifiedApproval>,
    ) -> Result<(), WrongStep> {
        for project in self.state.projects.iter_mut().filter(|project| project.id == old) {
            (project.id, project.name) = (new.to_owned(), name.to_owned());
        }
        for entry in self.entries().to_vec() {
            match entry.body() {
                Body::Erased(tombstone) if tombstone.project.as_deref() == Some(old) => {
                    self.state
                        .put(Entry::of_tombstone(Tombstone { project: Some(new.to_owned()), ..tombstone.clone() }));
                }
                Body::Record(record) if record.scope == Scope::Project && record.owner == old => {
                    let record = Record { owner: new.to_owned(), ..record.clone() };
                    let approval = approvals.remove(&record.id).filter(|new| new.approval().digest == record.digest());
                    self.move_record(record, approval)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn move_record(&mut self, mut record: Record, approval: Option<VerifiedApproval>) -> Result<(), WrongStep> {
        self.state.put(Entry::of_record(record.clone()));
        match approval {
            _ if record.status != Status::Promoted => Ok(()),
            Some(approval) => {
                let approver = Actor::new(Role::User, &approval.approval().approver);
                record.withdraw(Status::Promoted);
                self.approve(Action::Renewed, record, approval, &approver)
            }
            None => {
                let author = Actor::new(record.provenance.role, &record.provenance.name);
                let reason = Some("another key approved it before this folder joined the shared project");
                self.hold(&record.id, None, Cause { reason, ..Cause::by(&author) })
            }
        }
    }

    /// Adds lines of another store as they are, so that their signatures hold.
    #[cfg(feature = "postgres")]
    pub(crate) fn copy_in<'a>(
        &mut self,
        entries: impl IntoIterator<Item = &'a std::sync::Arc<Entry>>,
        events: impl IntoIterator<Item = &'a std::sync::Arc<str>>,
    ) {
        entries.into_iter().for_each(|entry| self.state.push(entry.clone()));
        self.state.history.extend(events.into_iter().cloned());
    }

    /// Takes all the lines of another store in place of its own.
    #[cfg(feature = "postgres")]
    pub(crate) fn replace_with(&mut self, other: &crate::store::State) {
        let withdrawal_log = self.state.withdrawal_log.clone();
        self.state = other.clone();
        (self.state.member, self.state.machine, self.state.withdrawal_log) = (None, None, withdrawal_log);
    }
}

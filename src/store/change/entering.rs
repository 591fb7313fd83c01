//! Transitions into quarantine, and to promoted.

use std::collections::HashMap;

use super::{Cause, Change, WrongStep};
use crate::record::{Action, Actor, MemoryId, Provenance, Record, Sighting, Status};
use crate::signing::VerifiedApproval;
use crate::store::Entry;

impl Change {
    /// Puts a record in quarantine, under a free id or that of a memory which was turned down.
    pub(crate) fn capture(&mut self, mut record: Record) -> Result<(), WrongStep> {
        if self.status_of(&record.id).is_some() {
            self.check(&record.id, Action::Captured)?;
            // Its earlier approvals have no signatures. They are kept for views of the past.
            let earlier = self.get(&record.id).and_then(|old| old.record());
            record.approvals = earlier.map(|old| old.approvals.clone()).unwrap_or_default();
        }
        // Or the capture would look like a copy from before those withdrawals.
        self.state.restore_events_of(&record.id, &record.text);
        let actor = Actor::new(record.provenance.role, &record.provenance.name);
        self.log(
            Action::Captured,
            &record.id,
            Cause { reason: record.quarantine_reason.as_deref(), ..Cause::by(&actor) },
        );
        self.store(Record { status: Status::Quarantine, ..record });
        Ok(())
    }

    /// Promotes or renews a record. Only a promotion that was signed elsewhere may bring one that is not there.
    pub(crate) fn approve(
        &mut self,
        action: Action,
        record: Record,
        approval: VerifiedApproval,
        actor: &Actor,
    ) -> Result<(), WrongStep> {
        if self.status_of(&record.id).is_some() || action != Action::Promoted {
            self.check(&record.id, action)?;
        }
        self.log(action, &record.id, Cause { reason: approval.approval().attestation.as_deref(), ..Cause::by(actor) });
        self.store(approval.applied_to(record));
        Ok(())
    }

    /// Returns a promoted memory to quarantine, without its signatures. `cause` says why it waits.
    pub(crate) fn hold(
        &mut self,
        id: &MemoryId,
        turned_down_before: Option<Status>,
        cause: Cause<'_>,
    ) -> Result<(), WrongStep> {
        let mut record = self.record_with(id, Status::Promoted)?;
        record.withdraw(Status::Quarantine);
        record.turned_down_before = [turned_down_before, record.turned_down_before]
            .into_iter()
            .flatten()
            .max_by_key(|status| status.finality());
        record.quarantine_reason = cause.reason.map(str::to_owned);
        self.log(Action::Captured, id, cause);
        self.store(record);
        Ok(())
    }

    /// Has a memory wait again as `before` has it, since a person undoes their decision. No signature comes back.
    pub(crate) fn reopen(&mut self, mut before: Record, cause: Cause<'_>) -> Result<(), WrongStep> {
        before.approvals.clear();
        if let Some(status) = self.status_of(&before.id) {
            if status != Status::Promoted {
                self.check(&before.id, Action::Captured)?;
                before.turned_down_before =
                    before.turned_down_before.filter(|it| *it == Status::Erased).or(Some(status));
            }
            let mut current = self.record_with(&before.id, status)?;
            current.withdraw(Status::Quarantine);
            before.approvals = current.approvals;
        }
        self.log(Action::Captured, &before.id, cause);
        self.store(Record { status: Status::Quarantine, ..before });
        Ok(())
    }

    /// Points waiting edits at the copies that stand in for what they edit. That takes no step, so there is no event.
    pub(crate) fn note_stand_ins(&mut self, copies: &HashMap<MemoryId, MemoryId>) {
        let records = self.entries().iter().filter_map(|entry| entry.record());
        let edits_one = |record: &&Record| {
            record
                .replaces
                .iter()
                .chain(&record.absorbs)
                .any(|id| copies.get(id).is_some_and(|copy| *copy != record.id))
        };
        let edits: Vec<Record> =
            records.filter(|record| record.status == Status::Quarantine).filter(edits_one).cloned().collect();
        for mut edit in edits {
            for id in edit.replaces.iter_mut().chain(&mut edit.absorbs) {
                *id = copies.get(id).unwrap_or(id).clone();
            }
            self.store(edit);
        }
    }

    /// Changes why a memory waits in quarantine. It takes no step, so there is no event.
    pub(crate) fn explain_hold(&mut self, id: &MemoryId, reason: &str) -> Result<(), WrongStep> {
        let record = self.record_with(id, Status::Quarantine)?;
        if record.quarantine_reason.as_deref() != Some(reason) {
            self.store(Record { quarantine_reason: Some(reason.to_owned()), ..record });
        }
        Ok(())
    }

    /// Notes where in its files a memory now stands. That is not signed and takes no step, so there is no event.
    pub(crate) fn note_place(&mut self, id: &MemoryId, seen: &Provenance) {
        let has_moved = |record: &&Record| (&record.provenance.file, record.provenance.line) != (&seen.file, seen.line);
        if let Some(mut record) = self.get(id).and_then(|entry| entry.record()).filter(has_moved).cloned() {
            (record.provenance.file, record.provenance.line) = (seen.file.clone(), seen.line);
            self.store(record);
        }
    }

    /// Counts more occasions of a lesson that waits. Returns the record, if it does wait.
    pub(crate) fn note_heard(&mut self, id: &MemoryId, heard: &[Sighting]) -> Option<Record> {
        let mut record = self.record_with(id, Status::Quarantine).ok()?;
        if Sighting::merge(&mut record.heard, heard.iter().cloned()) {
            self.store(record.clone());
        }
        Some(record)
    }

    fn record_with(&self, id: &MemoryId, status: Status) -> Result<Record, WrongStep> {
        let record = self.get(id).and_then(|entry| entry.record()).filter(|record| record.status == status);
        record.cloned().ok_or_else(|| WrongStep {
            id: id.clone(),
            status: self.status_of(id),
            action: Action::Captured,
        })
    }

    fn store(&mut self, record: Record) {
        self.vacated.remove(&record.id);
        self.state.put(Entry::of_record(record));
    }
}

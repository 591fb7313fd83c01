//! Applies approvals, and quarantines what cannot be promoted.

use super::departures::turned_down;
use super::{IdHolder, Merge, alias, transfer};
use crate::record::text::Fingerprint;
use crate::record::{Action, Actor, Content, MemoryId, Record, Role, Scope, Status};
use crate::registry::capture::MAX_RECORDS;
use crate::registry::sharing::PassedOver;
use crate::registry::{Error, Refusal, only};
use crate::selection::approval_of;
use crate::shared_folder::Unaccepted;
use crate::signing::VerifiedApproval;
use crate::store::{Cause, Entry};

impl Merge<'_> {
    pub(super) fn approve(&mut self, path: &str, record: Record, approval: VerifiedApproval) -> Result<(), Error> {
        let (barred, holder) = (self.barred(&record.text), self.holder_of(&record.id, Some(&record.text)));
        if !matches!(holder, IdHolder::Same(_))
            && let Some(status) =
                self.state.forgotten(&record.id, &record.text, Some(&record.owner)).map(|logged| logged.status)
        {
            self.report.outdated.push(PassedOver::new(Some(&record.id), Some(path), format!("it was {status} here")));
            return Ok(());
        }
        let old = match holder {
            IdHolder::Same(old) if old.status() == Status::Promoted => return self.renew(path, &old, record, approval),
            IdHolder::Same(old) => match old.record().and_then(|old| old.turned_down_before).or(barred) {
                None if old.status() == Status::Quarantine => old.record().cloned(),
                before => return self.restate(path, &old, &turned_down(before.unwrap_or(old.status()))),
            },
            IdHolder::Taken => return self.hold(path, &Content::of(&record), "its id is taken by another memory here"),
            IdHolder::Free | IdHolder::Squatted(_) if barred.is_some() => {
                return self.hold(path, &Content::of(&record), &barred.map(turned_down).unwrap_or_default());
            }
            IdHolder::Free if self.is_full(path, &record.id) => return Ok(()),
            IdHolder::Free => None,
            IdHolder::Squatted(squatter) => {
                self.evict(&record.id, &squatter);
                None
            }
        };
        self.supersede_copy_of(&record)?;
        self.store(path, Action::Promoted, old, record, approval)
    }

    fn renew(&mut self, path: &str, old: &Entry, record: Record, approval: VerifiedApproval) -> Result<(), Error> {
        let is_own_version = self.biographies.get(&record.id).is_approved_here
            && old.record().is_some_and(|old| old.digest() != approval.approval().digest);
        match approval_of(old, &self.view.trust) {
            Ok(standing) if is_own_version || standing.approval().order() >= approval.approval().order() => {
                self.report.unchanged += 1;
                Ok(())
            }
            _ => self.store(path, Action::Renewed, old.record().cloned(), record, approval),
        }
    }

    fn store(
        &mut self,
        path: &str,
        action: Action,
        old: Option<Record>,
        mut record: Record,
        approval: VerifiedApproval,
    ) -> Result<(), Error> {
        if let Some(old) = old {
            (record.provenance, record.approvals) = (old.provenance, old.approvals);
            record.turned_down_before = old.turned_down_before;
        }
        self.report.promoted.push(transfer(&record.id, Status::Promoted, path, None));
        let approver = Actor::new(Role::Sync, &approval.approval().approver);
        Ok(self.state.approve(action, record, approval, &approver)?)
    }

    /// It may have been waiting under another id while its own was in use.
    fn supersede_copy_of(&mut self, record: &Record) -> Result<(), Error> {
        let id = alias(&record.id, &record.text);
        if let IdHolder::Same(copy) = self.holder_of(&id, Some(&record.text))
            && copy.status() == Status::Quarantine
        {
            let actor = Content::bringer();
            self.state.withdraw(&id, Action::Superseded, Cause { successor: Some(&record.id), ..Cause::by(&actor) })?;
        }
        Ok(())
    }

    /// Like an import, a file that proves nothing cannot bring back a text that was turned down.
    pub(super) fn hold_unproven(&mut self, path: &str, content: &Content, fault: &Unaccepted) -> Result<(), Error> {
        match self.barred(&content.text) {
            Some(status) if !matches!(self.holder_of(&content.id, Some(&content.text)), IdHolder::Same(_)) => {
                self.report.outdated.push(PassedOver::new(Some(&content.id), Some(path), turned_down(status)));
                Ok(())
            }
            _ => {
                let settled = self.report.unchanged + self.report.outdated.len();
                self.hold(path, content, &fault.to_string())?;
                if self.report.unchanged + self.report.outdated.len() == settled {
                    self.note_untrusted(fault);
                }
                Ok(())
            }
        }
    }

    fn hold(&mut self, path: &str, content: &Content, reason: &str) -> Result<(), Error> {
        let mut ids = [content.id.clone(), alias(&content.id, &content.text)].into_iter();
        let usable = ids.find_map(|id| match self.holder_of(&id, Some(&content.text)) {
            IdHolder::Same(old) => Some((id, Some(old))),
            IdHolder::Free => Some((id, None)),
            IdHolder::Squatted(_) | IdHolder::Taken => None,
        });
        let passed_over = |reason: String| PassedOver::new(Some(&content.id), Some(path), reason);
        match (usable, self.barred(&content.text)) {
            (Some((_, Some(old))), _) => self.restate(path, &old, reason)?,
            (_, Some(Status::Erased)) => self.report.outdated.push(passed_over(turned_down(Status::Erased))),
            (None, _) => self.report.refused.push(passed_over(format!("{reason}, and its id is taken"))),
            (Some((id, None)), _) if self.is_full(path, &id) => {}
            (Some((id, None)), turned_down_before) => {
                let mut candidate = content.candidate(path);
                candidate.0.id = Some(id.to_string());
                match only(self.view.take_in(self.place, [candidate], &Content::bringer())?) {
                    Err(refusal) => self.report.refused.push(passed_over(refusal.to_string())),
                    Ok(intake) => {
                        let (owner, quarantine_reason) = (self.project.to_owned(), Some(reason.to_owned()));
                        self.state.capture(Record { owner, turned_down_before, quarantine_reason, ..intake.record })?;
                        self.report.quarantined.push(transfer(&id, Status::Quarantine, path, Some(reason)));
                    }
                }
            }
        }
        Ok(())
    }

    /// Reports a file that is not accepted, whose memory the registry has already.
    fn restate(&mut self, path: &str, old: &Entry, reason: &str) -> Result<(), Error> {
        let passed_over = |reason: String| PassedOver::new(old.id(), Some(path), reason);
        match old.record() {
            Some(record) if record.status == Status::Quarantine => {
                self.report.waiting.push(transfer(&record.id, record.status, path, Some(reason)));
                if record.provenance.role == Role::Sync {
                    self.state.explain_hold(&record.id, reason)?;
                }
            }
            // A person has read what a sync held back, and has approved it themselves.
            Some(record)
                if record.status == Status::Promoted
                    && record.provenance.role == Role::Sync
                    && self.biographies.get(&record.id).is_approved_here =>
            {
                self.report.unchanged += 1;
            }
            Some(record) if record.status == Status::Promoted => {
                self.report.refused.push(passed_over(format!("{reason}; `{}` stays as it was", record.id)));
            }
            _ => self.report.outdated.push(passed_over(format!("it was {} here", old.status()))),
        }
        Ok(())
    }

    fn barred(&self, text: &str) -> Option<Status> {
        self.barred.on(text, Fingerprint::of_gist(text), Scope::Project, Some(self.project))
    }

    fn is_full(&mut self, path: &str, id: &MemoryId) -> bool {
        let entries = self.state.entries();
        let is_full = entries.len() >= MAX_RECORDS
            && entries.iter().filter(|entry| entry.status() != Status::Erased).count() >= MAX_RECORDS;
        if is_full {
            self.report.refused.push(PassedOver::new(Some(id), Some(path), Refusal::Full(MAX_RECORDS)));
        }
        is_full
    }
}

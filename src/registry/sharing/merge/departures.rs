//! Applies notices: erasures, revocations and replacements.

use foldhash::{HashMap, HashSet};

use super::{IdHolder, Merge, alias, transfer};
use crate::disk::StoreError;
use crate::record::text::{self, Fingerprint};
use crate::record::{
    Action, Actor, Content, Digest, ErasedText, Event, MemoryId, Notice, Record, Role, Status, Tombstone,
};
use crate::registry::capture::barred::BarredTexts;
use crate::registry::new_event;
use crate::registry::sharing::PassedOver;
use crate::shared_folder::Unaccepted;
use crate::signing::VerifiedNotice;
use crate::store::{Body, Entry};

impl Merge<'_> {
    pub(super) fn pass_over_notice(&mut self, notice: &Notice, path: &str, fault: &Unaccepted) {
        if self.state.get(&notice.id).is_some_and(|entry| entry.status().finality() >= notice.status.finality().max(1))
        {
            self.report.unchanged += 1;
        } else {
            self.note_untrusted(fault);
            let reason = format!("it says that `{}` was {}, but {fault}", notice.id, notice.status);
            self.report.refused.push(PassedOver::new(Some(&notice.id), Some(path), reason));
        }
    }

    pub(super) fn erase_all(&mut self, erasures: &[(String, VerifiedNotice)]) -> Result<(), StoreError> {
        let tombstones = self.state.entries().iter().filter_map(|entry| match entry.body() {
            Body::Erased(tombstone) => {
                Some(ErasedText { salt: tombstone.salt.clone(), text_hash: tombstone.text_hash })
            }
            _ => None,
        });
        let mut known: HashSet<ErasedText> = tombstones.collect();
        let (mut by_salt, mut buried) = (HashMap::default(), HashMap::default());
        for (path, notice) in erasures.iter().map(|(path, verified)| (path, verified.notice())) {
            let Some(erased) = notice.erased.as_ref().filter(|erased| known.insert((*erased).clone())) else {
                self.report.unchanged += 1;
                continue;
            };
            let copies = by_salt.entry(&erased.salt).or_insert_with(|| self.ids_by_hash(&erased.salt));
            let mut ids = copies.remove(&erased.text_hash).unwrap_or_default();
            let is_alias = |id: &MemoryId| self.state.get(id).is_some_and(|copy| *id == alias(&notice.id, copy.text()));
            ids.retain(|id| *id == notice.id || is_alias(id) || self.is_only_synced(id));
            if !ids.contains(&notice.id)
                && (ids.is_empty() || !matches!(self.holder_of(&notice.id, None), IdHolder::Taken))
            {
                ids.push(self.make_room(&notice.id, &erased.text_hash.to_string())?);
            }
            for id in ids {
                if self.state.get(&id).is_none() || self.biographies.get(&id).is_unvouched {
                    self.state.put(tombstone(&id, self.project, erased));
                }
                self.note_notice(&id, notice, path)?;
                buried.insert(id, erased);
            }
        }
        let ids: HashSet<MemoryId> = buried.keys().cloned().collect();
        if !ids.is_empty() {
            self.state.replace_each(&ids, |id, _| tombstone(id, self.project, buried[id]));
            self.state.strip_events(&ids);
        }
        Ok(())
    }

    fn ids_by_hash(&self, salt: &str) -> HashMap<Digest, Vec<MemoryId>> {
        let mut ids = HashMap::<Digest, Vec<MemoryId>>::default();
        for record in
            self.state.entries().iter().filter_map(|entry| entry.record()).filter(|record| self.is_ours(record))
        {
            ids.entry(Tombstone::hash(salt, &record.text)).or_default().push(record.id.clone());
        }
        ids
    }

    /// Whether nobody here has approved or added it.
    fn is_only_synced(&self, id: &str) -> bool {
        let record = self.state.get(id).and_then(|entry| entry.record());
        record.is_some_and(|record| record.provenance.role == Role::Sync) && !self.biographies.get(id).is_approved_here
    }

    /// Returns the id under which to store a signed memory that the registry does not have.
    fn make_room(&mut self, id: &MemoryId, text: &str) -> Result<MemoryId, StoreError> {
        match self.holder_of(id, None) {
            IdHolder::Squatted(squatter) => self.evict(&squatter).map(|()| id.clone()),
            IdHolder::Free => Ok(id.clone()),
            IdHolder::Same(_) | IdHolder::Taken => Ok(alias(id, text)),
        }
    }

    pub(super) fn withdraw_all(&mut self, notices: Vec<(String, VerifiedNotice, Record)>) -> Result<(), StoreError> {
        self.barred = BarredTexts::of(self.state);
        let (mut statuses, mut revoked_texts) = (HashMap::default(), HashMap::default());
        for (path, verified, mut record) in notices {
            let (notice, gist) = (verified.notice(), Fingerprint::of_gist(&record.text));
            let copies = [record.id.clone(), alias(&record.id, &record.text)];
            let copies =
                copies.into_iter().filter(|id| matches!(self.holder_of(id, Some(&record.text)), IdHolder::Same(_)));
            let mut ids: Vec<MemoryId> = copies.collect();
            if ids.is_empty() && !self.barred.is_erased(&record.text) {
                record.id = self.make_room(&record.id, &record.text)?;
                ids.push(record.id.clone());
                self.state.put(Entry::of_record(record));
            }
            let status_of = |id| statuses.get(id).copied().or_else(|| Some(self.state.get(id)?.status()));
            let is_behind = |id| status_of(id).is_some_and(|status| status.finality() < notice.status.finality());
            let behind: Vec<MemoryId> = ids.iter().filter(|id| is_behind(*id)).cloned().collect();
            self.report.unchanged += usize::from(behind.is_empty());
            for id in behind {
                self.note_notice(&id, notice, &path)?;
                statuses.insert(id, notice.status);
                revoked_texts.extend((notice.status == Status::Revoked).then(|| (gist, path.clone())));
            }
        }
        self.state.replace_each(&statuses.keys().cloned().collect(), |id, entry| entry.withdrawn(statuses[id]));
        self.hold_twins(&revoked_texts)
    }

    /// A copy that came after the revocation would wait in quarantine, so one that came before it goes there too.
    fn hold_twins(&mut self, revoked: &HashMap<Fingerprint, String>) -> Result<(), StoreError> {
        let promoted =
            self.state.entries().iter().filter(|entry| !revoked.is_empty() && entry.status() == Status::Promoted);
        let twins = promoted.filter_map(|entry| Some((revoked.get(&entry.fingerprints().gist)?, entry.record()?)));
        let twins = twins.filter(|(_, record)| self.is_ours(record) && self.is_only_synced(&record.id));
        for (path, mut record) in twins.map(|(path, record)| (path, record.clone())).collect::<Vec<_>>() {
            record.withdraw(Status::Quarantine);
            (record.turned_down_before, record.quarantine_reason) =
                (Some(Status::Revoked), Some(turned_down(Status::Revoked)));
            self.log(Action::Captured, &record.id, &Content::bringer(), record.quarantine_reason.as_deref())?;
            self.report.quarantined.push(transfer(
                &record.id,
                record.status,
                path,
                record.quarantine_reason.as_deref(),
            ));
            self.state.put(Entry::of_record(record));
        }
        Ok(())
    }

    fn note_notice(&mut self, id: &MemoryId, notice: &Notice, path: &str) -> Result<(), StoreError> {
        let action = match notice.status {
            Status::Erased => Action::Erased,
            Status::Superseded => Action::Superseded,
            _ => Action::Revoked,
        };
        self.note(Event {
            reason: notice.reason.as_deref().map(text::remark),
            successor: notice.successor.clone(),
            ..new_event(action, id, &Actor::new(Role::Sync, &notice.approver), self.view.now)?
        });
        self.report.withdrawn.push(transfer(id, notice.status, path, notice.reason.as_deref()));
        Ok(())
    }
}

fn tombstone(id: &MemoryId, project: &str, erased: &ErasedText) -> Entry {
    Entry::of_tombstone(Tombstone {
        id: id.clone(),
        status: Status::Erased,
        project: Some(project.to_owned()),
        salt: erased.salt.clone(),
        text_hash: erased.text_hash,
    })
}

pub(super) fn turned_down(status: Status) -> String {
    format!("its text was {status} here before")
}

//! Applies notices: erasures, revocations and replacements.

use foldhash::{HashMap, HashSet};

use super::{IdHolder, Merge, alias, transfer};
use crate::record::text::Fingerprint;
use crate::record::{Content, Digest, ErasedText, MemoryId, Notice, Record, Role, Status, Tombstone};
use crate::registry::Error;
use crate::registry::capture::barred::BarredTexts;
use crate::registry::sharing::PassedOver;
use crate::shared_folder::Unaccepted;
use crate::signing::VerifiedNotice;
use crate::store::{Body, Cause};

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

    pub(super) fn erase_all(&mut self, erasures: &[(String, VerifiedNotice)]) {
        let tombstones = self.state.entries().iter().filter_map(|entry| match entry.body() {
            Body::Erased(tombstone) => Some(tombstone.text()),
            _ => None,
        });
        let mut known: HashSet<ErasedText> = tombstones.collect();
        let mut by_salt = HashMap::default();
        for (path, verified) in erasures {
            let Some(erased) = verified.notice().erased.as_ref().filter(|erased| known.insert((*erased).clone()))
            else {
                self.report.unchanged += 1;
                continue;
            };
            let copies = by_salt.entry(&erased.salt).or_insert_with(|| self.ids_by_hash(&erased.salt));
            let copies = copies.remove(&erased.text_hash).unwrap_or_default();
            self.step(|merge| merge.erase(path, verified, erased, copies));
        }
    }

    /// `ids` are those of this project's memories that have the erased text.
    fn erase(&mut self, path: &str, verified: &VerifiedNotice, erased: &ErasedText, mut ids: Vec<MemoryId>) {
        let notice = verified.notice();
        let is_alias = |id: &MemoryId| self.state.get(id).is_some_and(|copy| *id == alias(&notice.id, copy.text()));
        ids.retain(|id| *id == notice.id || is_alias(id) || self.is_only_synced(id));
        if !ids.contains(&notice.id) && (ids.is_empty() || !matches!(self.holder_of(&notice.id, None), IdHolder::Taken))
        {
            ids.push(self.make_room(&notice.id, &erased.text_hash.to_string()));
        }
        for id in ids {
            self.state.follow_erasure(&id, self.project, verified);
            self.report.withdrawn.push(transfer(&id, notice.status, path, notice.reason.as_deref()));
        }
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
    fn make_room(&mut self, id: &MemoryId, text: &str) -> MemoryId {
        match self.holder_of(id, None) {
            IdHolder::Same(_) | IdHolder::Taken => return alias(id, text),
            IdHolder::Squatted(squatter) => self.evict(id, &squatter),
            IdHolder::Free => {}
        }
        id.clone()
    }

    pub(super) fn withdraw_all(&mut self, notices: Vec<(String, VerifiedNotice, Record)>) -> Result<(), Error> {
        self.barred = BarredTexts::of(self.state);
        let mut revoked_texts = HashMap::default();
        for (path, verified, record) in notices {
            if !self.step(|merge| merge.withdraw(&path, &verified, &record)) {
                self.report.unchanged += 1;
            } else if verified.notice().status == Status::Revoked {
                revoked_texts.insert(Fingerprint::of_gist(&record.text), path);
            }
        }
        self.step(|merge| merge.hold_twins(&revoked_texts))
    }

    /// Applies a notice to each copy of its memory, and says whether one was behind.
    fn withdraw(&mut self, path: &str, verified: &VerifiedNotice, record: &Record) -> bool {
        let mut ids = vec![record.id.clone(), alias(&record.id, &record.text)];
        ids.retain(|id| matches!(self.holder_of(id, Some(&record.text)), IdHolder::Same(_)));
        if ids.is_empty() && !self.barred.is_erased(&record.text) {
            ids.push(self.make_room(&record.id, &record.text));
        }
        ids.retain(|id| self.state.follow_notice(Record { id: id.clone(), ..record.clone() }, verified));
        let Notice { status, reason, .. } = verified.notice();
        self.report.withdrawn.extend(ids.iter().map(|id| transfer(id, *status, path, reason.as_deref())));
        !ids.is_empty()
    }

    /// A copy that came after the revocation would wait in quarantine, so one that came before it goes there too.
    fn hold_twins(&mut self, revoked: &HashMap<Fingerprint, String>) -> Result<(), Error> {
        let promoted =
            self.state.entries().iter().filter(|entry| !revoked.is_empty() && entry.status() == Status::Promoted);
        let twins = promoted.filter_map(|entry| Some((revoked.get(&entry.fingerprints().gist)?, entry.record()?)));
        let twins = twins.filter(|(_, record)| self.is_ours(record) && self.is_only_synced(&record.id));
        let (actor, reason) = (Content::bringer(), turned_down(Status::Revoked));
        for (path, id) in twins.map(|(path, record)| (path, record.id.clone())).collect::<Vec<_>>() {
            self.state.hold(&id, Some(Status::Revoked), Cause { reason: Some(&reason), ..Cause::by(&actor) })?;
            self.report.quarantined.push(transfer(&id, Status::Quarantine, path, Some(&reason)));
        }
        Ok(())
    }
}

pub(super) fn turned_down(status: Status) -> String {
    format!("its text was {status} here before")
}

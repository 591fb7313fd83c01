//! The gates that do not depend on the prompt, in the order that `why` reports them.

use std::ops::Deref;

use foldhash::{HashMap, HashMapExt, HashSet};
use serde::{Deserialize, Serialize};

use super::verdict::{Finding, Verdict};
use crate::record::text::Fingerprint;
use crate::record::{Approval, MemoryId, Privacy, Record, Scope, Status, Timestamp};
use crate::signing::{Proofs, Seal, TrustList, Unsigned};
use crate::store::{Entries, Entry, State};

/// Who is asking, from where, and what they may be served.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Audience {
    pub checkout: Option<String>,
    pub project: Option<String>,
    pub identity: Option<String>,
    pub team: Option<String>,
    pub scopes: Vec<Scope>,
    pub privacy: Vec<Privacy>,
}

impl Audience {
    /// Returns the owner that a record of this scope has when it is ours.
    pub(crate) fn owner(&self, scope: Scope) -> Option<&str> {
        match scope {
            Scope::Local => self.checkout.as_deref(),
            Scope::Project => self.project.as_deref(),
            Scope::User => self.identity.as_deref(),
            Scope::Team => self.team.as_deref(),
        }
    }

    pub(crate) fn owns(&self, record: &Record) -> bool {
        self.owner(record.scope) == Some(&record.owner)
    }

    pub(crate) fn may_see(&self, record: &Record) -> Result<(), Finding> {
        if !self.owns(record) {
            Err(Finding::OtherOwner(record.scope))
        } else if !self.scopes.contains(&record.scope) {
            Err(Finding::ScopeNotServed(record.scope))
        } else if !self.privacy.contains(&record.privacy) {
            Err(Finding::Privacy(record.privacy))
        } else {
            Ok(())
        }
    }
}

fn is_in_force(record: &Record, now: Timestamp) -> bool {
    record.status == Status::Promoted && !record.is_expired(now)
}

/// The visible records by key, and by the memories that they have superseded. Those that share one are rivals, until
/// their texts and signatures are compared.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Rivals(HashMap<Fingerprint, Vec<usize>>);

impl Rivals {
    /// How many rivals a report names. It bounds the work when thousands of records share a key.
    pub(crate) const NAMED: usize = 16;

    /// Gathers those that share something with another. The rest are not parsed.
    pub(crate) fn among(state: &State, audience: &Audience, now: Timestamp) -> Self {
        let promoted = || state.entries().iter().filter(|entry| entry.status() == Status::Promoted);
        let mut holders = HashMap::<Fingerprint, usize>::with_capacity(state.entries().len());
        promoted().for_each(|entry| *holders.entry(entry.fingerprints().key).or_default() += 1);
        Self::gather(state, |entry| {
            (entry.traits().has_superseded() || holders[&entry.fingerprints().key] > 1)
                && entry.record().is_some_and(|record| is_in_force(record, now) && audience.may_see(record).is_ok())
        })
    }

    /// Gathers the records of every audience, for a caller that sorts out itself who sees which.
    pub(crate) fn everywhere(state: &State, now: Timestamp) -> Self {
        Self::gather(state, |entry| entry.record().is_some_and(|record| is_in_force(record, now)))
    }

    /// Keeps only the keys that have several texts. It is given each record's position, key and text.
    pub(super) fn contested(
        records: impl Iterator<Item = (usize, Fingerprint, Fingerprint)> + Clone,
        count: usize,
    ) -> Self {
        let (mut first_texts, mut rivals) = (HashMap::with_capacity(count), Self::default());
        for (_, key, text) in records.clone() {
            if *first_texts.entry(key).or_insert(text) != text {
                rivals.0.insert(key, Vec::new());
            }
        }
        for (position, key, _) in records {
            if let Some(positions) = rivals.0.get_mut(&key) {
                positions.extend(Some(position).filter(|position| positions.last() != Some(position)));
            }
        }
        rivals
    }

    pub(crate) fn positions(&self) -> HashSet<&usize> {
        self.0.values().flatten().collect()
    }

    fn gather(state: &State, counts: impl Fn(&Entry) -> bool) -> Self {
        let mut rivals = Self::default();
        for (position, entry) in state.entries().iter().enumerate() {
            if entry.status() == Status::Promoted && counts(entry) {
                rivals.insert(entry, position);
            }
        }
        rivals
    }

    pub(crate) fn insert(&mut self, entry: &Entry, position: usize) {
        for key in [entry.fingerprints().key].into_iter().chain(entry.record().into_iter().flat_map(corrected_by)) {
            let positions = self.0.entry(key).or_default();
            if let Err(place) = positions.binary_search(&position) {
                positions.insert(place, position);
            }
        }
    }

    /// Yields the signed, promoted records that have `entry`'s key and another text.
    pub(crate) fn of<'a, 'e>(
        &'a self,
        entry: &'e Entry,
        state: &'a dyn Entries,
        trust: &'a TrustList,
    ) -> impl Iterator<Item = &'a Record> + use<'a> {
        let keys =
            |record: &'e Record| [Fingerprint::of_key(&record.canonical_key)].into_iter().chain(corrected_by(record));
        let keys = entry.record().filter(|_| !self.0.is_empty()).into_iter().flat_map(keys);
        let groups: Vec<&Vec<usize>> = keys.filter_map(|key| self.0.get(&key)).collect();
        let (our_text, mut seen) = (groups.first().map(|_| entry.fingerprints().text), HashSet::default());
        (groups
            .into_iter()
            .flatten()
            .filter(move |position| seen.insert(**position))
            .map(|&position| state.at(position)))
        .filter(move |other| Some(other.fingerprints().text) != our_text && other.status() == Status::Promoted)
        .filter(|other| approval_of(other, trust).is_ok())
        .filter_map(|other| other.record())
    }
}

/// Two people can each correct one memory, on their own branches. Their corrections then share one of these.
pub(super) fn corrected_by(record: &Record) -> impl Iterator<Item = Fingerprint> {
    let superseded = record.approvals.iter().flat_map(|signed| &signed.approval.supersedes);
    superseded.map(|id| Fingerprint::of(&format!("\0{id}")))
}

/// Returns the seal that makes an entry approved under this trust list.
pub(crate) fn approval_of<'a>(entry: &'a Entry, trust: &TrustList) -> Result<&'a Seal, Unsigned> {
    trust.accept(entry.seals()?)
}

/// A record that passed the gate. Nothing else can be rendered.
pub(super) struct Admitted<'a> {
    record: &'a Record,
    approval: &'a Approval,
}

impl<'a> Admitted<'a> {
    pub(super) fn record(&self) -> &'a Record {
        self.record
    }

    pub(super) fn approval(&self) -> &'a Approval {
        self.approval
    }
}

pub(crate) struct Gate<'a> {
    pub state: &'a dyn Entries,
    pub trust: &'a TrustList,
    pub proofs: &'a Proofs,
    pub audience: &'a Audience,
    /// They may be found only when a promoted record is first judged.
    pub rivals: &'a dyn Deref<Target = Rivals>,
    pub now: Timestamp,
    /// Says what makes a record stale in the asker's checkout.
    pub staleness: &'a dyn Fn(&Record) -> Option<String>,
    /// Says what a teammate's notice in that checkout has made of a record.
    pub pulled_notice: &'a dyn Fn(&Record) -> Option<Status>,
}

impl Gate<'_> {
    pub(super) fn admit<'e>(&self, entry: &'e Entry) -> Result<Admitted<'e>, Finding> {
        if !matches!(entry.status(), Status::Promoted | Status::Damaged) {
            let held = entry
                .record()
                .filter(|record| record.status == Status::Quarantine)
                .and_then(|record| record.quarantine_reason.clone());
            return Err(held.map_or(Finding::NotPromoted(entry.status()), Finding::Held));
        }
        let seal = entry.seals_with(self.proofs).and_then(|seals| self.trust.accept(seals));
        let approval = seal.map_err(Finding::Unsigned)?.approval();
        let record = entry.record().ok_or(Finding::Unsigned(Unsigned::NoSignature))?;
        self.audience.may_see(record)?;
        if let Some(status) = (self.pulled_notice)(record) {
            return Err(Finding::Pulled(status));
        }
        if let Some(expiry) = record.expires_at.filter(|_| record.is_expired(self.now)) {
            return Err(Finding::Expired(expiry));
        }
        if record.is_due(self.now) {
            return Err(Finding::Due(record.review_by));
        }
        let rivals = self.rivals.of(entry, self.state, self.trust).take(Rivals::NAMED);
        let rivals: Vec<MemoryId> = rivals.map(|rival| rival.id.clone()).collect();
        if !rivals.is_empty() {
            return Err(Finding::Conflict(rivals));
        }
        match (self.staleness)(record) {
            Some(cause) => Err(Finding::Stale(cause)),
            None => Ok(Admitted { record, approval }),
        }
    }

    /// Judges an entry by every gate but relevance and budget.
    pub(crate) fn verdict(&self, id: &MemoryId, entry: &Entry) -> Verdict {
        self.admit(entry).err().unwrap_or(Finding::Served).verdict(id)
    }

    /// Returns the groups of signed, visible records that share a key and not all their texts.
    pub(crate) fn conflicts(&self) -> Vec<Vec<usize>> {
        let entry = |position: &usize| self.state.at(*position);
        let signed = |positions: &Vec<usize>| -> Vec<usize> {
            positions.iter().filter(|position| approval_of(entry(position), self.trust).is_ok()).copied().collect()
        };
        let differ = |group: &Vec<usize>| {
            group.windows(2).any(|pair| entry(&pair[0]).fingerprints().text != entry(&pair[1]).fingerprints().text)
        };
        let mut groups: Vec<_> =
            self.rivals.0.values().filter(|group| differ(group)).map(signed).filter(differ).collect();
        groups.sort();
        groups.dedup();
        groups
    }
}

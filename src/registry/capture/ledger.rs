//! Decides, under the lock, whether a candidate is stored, folds into a memory that is there, or is refused.

use std::cell::OnceCell;

use foldhash::{HashMap, HashSet};

use super::barred::BarredTexts;
use super::intake::Intake;
use super::{Captured, MAX_RECORDS};
use crate::disk::{self, StoreError};
use crate::evidence::Checkout;
use crate::record::text::Fingerprint;
use crate::record::{Action, Evidence, MemoryId, Provenance, Record, Role, Status};
use crate::registry::imported::is_a_teammates;
use crate::registry::{Batch, Refusal};
use crate::selection::Audience;
use crate::store::{Body, Change, Entry};

/// Keeps a file of one text, many times over, from holding the lock for minutes.
const MAX_COPIES_COMPARED: usize = 512;

/// The locked state, with the look-ups that a batch needs.
pub(super) struct Ledger<'a> {
    state: &'a mut Change,
    audience: Audience,
    checkout: Checkout,
    /// The positions of the entries whose gist some candidate of the batch has.
    alike: HashMap<Fingerprint, Vec<usize>>,
    barred: BarredTexts,
    outgrown: OnceCell<HashSet<MemoryId>>,
    count: usize,
}

impl<'a> Ledger<'a> {
    pub(super) fn new(state: &'a mut Change, audience: Audience, checkout: Checkout, intakes: &Batch<Intake>) -> Self {
        let mut alike: HashMap<_, _> =
            intakes.iter().flatten().map(|intake| (intake.fingerprints.gist, Vec::new())).collect();
        let mut count = 0;
        for (position, entry) in
            state.entries().iter().enumerate().filter(|(_, entry)| entry.status() != Status::Erased)
        {
            count += 1;
            alike.entry(entry.fingerprints().gist).and_modify(|positions| positions.push(position));
        }
        Self { barred: BarredTexts::of(state), state, audience, checkout, alike, outgrown: OnceCell::new(), count }
    }

    pub(super) fn place(&mut self, mut intake: Intake) -> Result<Result<Captured, Refusal>, StoreError> {
        self.audience.owner(intake.record.scope).unwrap_or_default().clone_into(&mut intake.record.owner);
        while !intake.has_own_id && self.state.get(&intake.record.id).is_some() {
            intake.record.id = MemoryId::derived(disk::random()?);
        }
        for id in &intake.left_behind {
            self.note_place(id, &Provenance { line: None, ..intake.record.provenance.clone() });
        }
        let recurs = intake.same_as.take_if(|_| !intake.record.heard.is_empty());
        if let Some(waiting) = recurs.and_then(|id| self.state.note_heard(&id, &intake.record.heard)) {
            return Ok(Ok(Captured::of(&waiting, true)));
        }
        if let Some(captured) = self.recognise(&mut intake) {
            return Ok(Ok(captured));
        }
        match self.decide(&intake) {
            Err(refusal) => return Ok(Err(refusal)),
            Ok(Decision::Fold(record)) => {
                return Ok(Ok(Captured { not_applied: intake.not_applied_to(record), ..Captured::of(record, true) }));
            }
            Ok(Decision::Store { turned_down_before }) => {
                intake.record.turned_down_before = turned_down_before;
            }
        }
        let Intake { record, fingerprints, .. } = intake;
        let captured = Captured::of(&record, false);
        if let Err(step) = self.state.capture(record) {
            return Ok(Err(step.into()));
        }
        self.alike.entry(fingerprints.gist).or_default().extend(self.state.position(&captured.id));
        self.count += 1;
        Ok(Ok(captured))
    }

    /// Folds a unit into the memory that an earlier import made of it. On other terms it is that one's successor.
    fn recognise(&mut self, intake: &mut Intake) -> Option<Captured> {
        let (old, new) = (self.state.get(intake.same_as.as_ref()?)?.record(), &mut intake.record);
        let old = old.filter(|old| Action::Superseded.may_follow(old.status))?;
        if old.pinned != new.pinned || old.privacy != new.privacy || !has_paths_of(old, new) {
            new.replaces = Some(old.id.clone());
            return None;
        }
        let captured = Captured { not_applied: intake.not_applied_to(old), ..Captured::of(old, true) };
        self.note_place(&captured.id, &intake.record.provenance);
        Some(captured)
    }

    /// A teammate's memory has to go on naming the shared file that it came in.
    fn note_place(&mut self, id: &MemoryId, seen: &Provenance) {
        if !self.state.get(id).and_then(|entry| entry.record()).is_some_and(is_a_teammates) {
            self.state.note_place(id, seen);
        }
    }

    fn decide(&self, intake: &Intake) -> Result<Decision<'_>, Refusal> {
        let (new, role) = (&intake.record, intake.record.provenance.role);
        let holder = self.state.get(&new.id);
        if let Some(holder) = holder.filter(|holder| !Action::Captured.may_follow(holder.status())) {
            let repeated = holder.record().filter(|old| is_repeat(old, new));
            return repeated.map(Decision::Fold).ok_or_else(|| self.id_taken(holder, new));
        }
        // A model's choice of id is no reason for a second review item.
        let may_fold = !intake.has_own_id || role == Role::Agent;
        if let Some(old) = may_fold.then(|| self.fold_target(intake)).flatten() {
            return Ok(Decision::Fold(old));
        }
        let bar_on = |text, gist| self.barred.on(text, gist, new.scope, self.audience.project.as_deref());
        let formerly = intake.former_text.as_deref().and_then(|text| bar_on(text, Fingerprint::of_gist(text)));
        let barred = bar_on(&new.text, intake.fingerprints.gist).or(formerly);
        match (barred, holder) {
            (Some(status), _) if !role.is_trusted() => Err(Refusal::TurnedDown(status)),
            (_, Some(holder)) if !starts_over(holder, new) => Err(self.id_taken(holder, new)),
            _ if self.count >= MAX_RECORDS => Err(Refusal::Full(MAX_RECORDS)),
            (turned_down_before, _) => Ok(Decision::Store { turned_down_before }),
        }
    }

    fn id_taken(&self, holder: &Entry, new: &Record) -> Refusal {
        let project = holder.record().and_then(|old| self.state.project_of(old));
        let elsewhere = project.filter(|project| Some(&project.id) != self.audience.project.as_ref());
        Refusal::IdTaken { id: new.id.clone(), other_project: elsewhere.map(|project| project.name.clone()) }
    }

    /// Whether `old` was superseded because its file changed, and that same file says it again.
    fn has_returned(&self, old: &Record, new: &Record) -> bool {
        if new.origin().is_none() || new.provenance.file != old.provenance.file {
            return false;
        }
        let outgrown = self.outgrown.get_or_init(|| {
            let records = self.state.entries().iter().filter_map(|entry| entry.record());
            let successors = records.filter(|new| new.provenance.role == Role::Import && new.origin().is_some());
            successors.flat_map(|new| new.replaces.iter().chain(&new.absorbs)).cloned().collect()
        });
        outgrown.contains(&old.id)
    }

    fn fold_target(&self, intake: &Intake) -> Option<&Record> {
        let (new, role) = (&intake.record, intake.record.provenance.role);
        let absorbs = |entry: &&Entry| {
            let Some(old) = entry.record() else { return false };
            // What was replaced should not come back for review each time its file is imported.
            let is_open = matches!(old.status, Status::Quarantine | Status::Promoted)
                || (old.status == Status::Superseded
                    && !role.is_trusted()
                    && new.replaces.is_none()
                    && !self.has_returned(old, new));
            let is_waiting = old.status == Status::Quarantine;
            // A person who approves what they added must not be signing a model's tags and dates.
            let is_foreign = is_waiting && role.is_trusted() && old.provenance.role == Role::Agent;
            let same_text =
                (is_waiting && role == Role::Agent) || entry.fingerprints().text == intake.fingerprints.text;
            let same_terms = (old.scope, &old.owner, old.privacy, old.kind, old.pinned)
                == (new.scope, &new.owner, new.privacy, new.kind, new.pinned);
            // That one is withheld, or is to be replaced, and this one must not go with it.
            let is_leaving = || {
                (new.replaces.as_ref() == Some(&old.id)
                    && (new.origin(), new.is_kept()) != (old.origin(), old.is_kept()))
                    || ((role.is_trusted() || new.replaces.is_some()) && self.checkout.has_left_its_file(old))
            };
            let new_key = intake.has_own_key && entry.fingerprints().key != intake.fingerprints.key;
            let new_citation = !new.sources().all(|cited| old.evidence.iter().any(|held| held.covers(cited)))
                || (intake.has_own_checks && !new.has_checks_of(old));
            // Other cues are no reason for a model's second proposal, but they are the whole point of a successor.
            let is_a_repeat = is_waiting && role == Role::Agent && new.replaces.is_none();
            let new_cue = intake.has_own_cues && !is_a_repeat && !has_cues_of(old, new);
            // Whoever makes a successor may sign it next, so it must not turn out to be another's.
            let is_anothers = || {
                let is_an_edit = role != Role::Import && new.heard.is_empty();
                new.replaces.as_ref().is_some_and(|replaced| is_an_edit && *replaced != old.id)
                    && (old.replaces != new.replaces || !is_repeat(old, &Record { id: old.id.clone(), ..new.clone() }))
            };
            let adds_something = new_key || new_citation || new_cue;
            is_open
                && !is_foreign
                && same_text
                && same_terms
                && has_paths_of(old, new)
                && !adds_something
                && !is_leaving()
                && !is_anothers()
        };
        let newest = self.alike.get(&intake.fingerprints.gist)?.iter().rev().take(MAX_COPIES_COMPARED);
        newest
            .map(|&position| &*self.state.entries()[position])
            .filter(absorbs)
            .filter_map(Entry::record)
            .min_by_key(|old| old.status == Status::Superseded)
    }
}

fn has_paths_of(old: &Record, new: &Record) -> bool {
    old.paths.len() == new.paths.len() && new.paths.iter().all(|path| old.paths.contains(path))
}

fn has_cues_of(old: &Record, new: &Record) -> bool {
    new.triggers.iter().all(|trigger| old.triggers.contains(trigger))
        && new.commands.iter().all(|command| old.commands.contains(command))
}

enum Decision<'a> {
    Fold(&'a Record),
    Store { turned_down_before: Option<Status> },
}

/// Whether `new` is the capture that made `old`, again. Quotes and checks are left out: the files may have moved on.
fn is_repeat(old: &Record, new: &Record) -> bool {
    let is_same = |(held, cited): (&Evidence, &Evidence)| {
        held.has_same_source(cited) && (held.level == cited.level || !new.provenance.role.is_trusted())
    };
    old.sources().count() == new.sources().count()
        && old.sources().zip(new.sources()).all(is_same)
        && old.digest() == Record { evidence: old.evidence.clone(), ..new.clone() }.digest()
}

/// Whether `new` may take over the id of an entry that was turned down: only the same content may.
fn starts_over(holder: &Entry, new: &Record) -> bool {
    match holder.body() {
        Body::Record(old) => is_repeat(old, new),
        Body::Erased(tombstone) => tombstone.text().is(&new.text),
        Body::Damaged(_) => false,
    }
}

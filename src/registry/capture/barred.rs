//! The texts that were rejected, revoked or erased, and where each is barred.

use foldhash::{HashMap, HashSet};

use crate::record::text::{self, Fingerprint};
use crate::record::{Digest, ErasedText, Record, Scope, Status, Tombstone};
use crate::store::{Entry, State};

/// The projects that turned one text down. No project means that it holds in all of them.
type Places = Vec<(Option<String>, Status)>;

#[derive(Default)]
pub(in crate::registry) struct BarredTexts {
    turned_down: HashMap<Fingerprint, Places>,
    /// The same texts, without the headings that an import put before them.
    bodies: HashMap<Fingerprint, Places>,
    /// The texts that the registry no longer has, by salt and hash.
    hashed: HashMap<String, HashMap<Digest, Places>>,
    /// Erased texts that a person has started over, in the place of their tombstones.
    erased_before: HashSet<Fingerprint>,
}

impl BarredTexts {
    pub(in crate::registry) fn of(state: &State) -> Self {
        let (mut barred, mut started_over) = (Self::default(), Vec::new());
        for entry in state.entries() {
            match entry.tombstone() {
                Some(tombstone) => barred.add_hash(tombstone.text(), None, Status::Erased),
                None if entry.status().is_turned_down() => {
                    barred.add(entry, state.project_id_of(entry), entry.status());
                }
                None => {}
            }
            let record = entry.traits().was_started_over().then(|| entry.record()).flatten();
            started_over.extend(record.and_then(|record| Some((entry, record.scope, record.turned_down_before?))));
        }
        // Starting a text over does not lift its bar, even under the id of the record that had it.
        for (entry, scope, status) in started_over {
            let (gist, project) = (entry.fingerprints().gist, state.project_id_of(entry));
            if status == Status::Erased {
                barred.erased_before.insert(gist);
            } else if find(barred.turned_down.get(&gist), scope, project).is_none() {
                barred.add(entry, project, status);
            }
        }
        for logged in state.forgotten_withdrawals().filter(|logged| logged.status.is_turned_down()) {
            let project = logged.project.as_deref().filter(|_| logged.status != Status::Erased);
            barred.add_hash(logged.text.clone(), project, logged.status);
        }
        barred
    }

    fn add(&mut self, entry: &Entry, project: Option<&str>, status: Status) {
        let gist = entry.fingerprints().gist;
        for (texts, gist) in [(&mut self.turned_down, gist), (&mut self.bodies, entry.record().map_or(gist, body_of))] {
            let places = texts.entry(gist).or_default();
            if places.iter().all(|(known, _)| known.as_deref() != project) {
                places.push((project.map(str::to_owned), status));
            }
        }
    }

    fn add_hash(&mut self, ErasedText { salt, text_hash }: ErasedText, project: Option<&str>, status: Status) {
        self.hashed.entry(salt).or_default().entry(text_hash).or_default().push((project.map(str::to_owned), status));
    }

    /// Erasure holds everywhere. A rejection or a revocation holds wherever either memory could be served.
    pub(in crate::registry) fn on(
        &self,
        text: &str,
        gist: Fingerprint,
        scope: Scope,
        project: Option<&str>,
    ) -> Option<Status> {
        if self.erased_before.contains(&gist) {
            return Some(Status::Erased);
        }
        let by_hash = self.hashed.iter().map(|(salt, hashes)| hashes.get(&Tombstone::hash(salt, text)));
        let statuses = by_hash.chain([self.turned_down.get(&gist)]).filter_map(|places| find(places, scope, project));
        statuses.max_by_key(|status| status.finality())
    }

    pub(in crate::registry) fn is_erased(&self, text: &str) -> bool {
        self.on(text, Fingerprint::of_gist(text), Scope::User, None) == Some(Status::Erased)
    }

    /// The same words may mean something else under another heading, so this only flags a memory.
    pub(in crate::registry) fn under_any_heading(&self, record: &Record, project: Option<&str>) -> Option<Status> {
        (!self.bodies.is_empty()).then(|| find(self.bodies.get(&body_of(record)), record.scope, project))?
    }
}

fn body_of(record: &Record) -> Fingerprint {
    Fingerprint::of_gist(text::without_section(&record.text, record.provenance.section.as_deref()))
}

fn find(places: Option<&Places>, scope: Scope, project: Option<&str>) -> Option<Status> {
    let overlaps = |barred_in: Option<&str>| !scope.has_project() || barred_in.is_none() || barred_in == project;
    let statuses = places?.iter().filter(|(barred_in, _)| overlaps(barred_in.as_deref())).map(|(_, status)| *status);
    statuses.max_by_key(|status| status.finality())
}

//! The texts that were rejected, revoked or erased, and where each is barred.

use foldhash::{HashMap, HashSet};

use crate::record::text::{self, Fingerprint};
use crate::record::{Digest, Record, Scope, Status, Tombstone};
use crate::store::{Body, State};

/// For each gist, the projects that turned it down. No project means a person did, for all of theirs.
type Places = HashMap<Fingerprint, Vec<(Option<String>, Status)>>;

#[derive(Default)]
pub(in crate::registry) struct BarredTexts {
    turned_down: Places,
    /// The same texts, without the headings that an import put before them.
    bodies: Places,
    /// For each salt, the hashes made with it.
    erased: HashMap<String, HashSet<Digest>>,
}

impl BarredTexts {
    pub(in crate::registry) fn of(state: &State) -> Self {
        let mut barred = Self::default();
        for entry in state.entries().iter().filter(|entry| entry.status().is_turned_down()) {
            if let Body::Erased(tombstone) = entry.body() {
                barred.erased.entry(tombstone.salt.clone()).or_default().insert(tombstone.text_hash);
                continue;
            }
            let project = entry.record().and_then(|record| state.project_of(record)).map(|project| project.id.clone());
            let gist = entry.fingerprints().gist;
            for (places, gist) in
                [(&mut barred.turned_down, gist), (&mut barred.bodies, entry.record().map_or(gist, body_of))]
            {
                let projects = places.entry(gist).or_default();
                if projects.iter().all(|(known, _)| *known != project) {
                    projects.push((project.clone(), entry.status()));
                }
            }
        }
        barred
    }

    /// Erasure holds everywhere. A rejection or a revocation holds wherever either memory could be served.
    pub(in crate::registry) fn on(
        &self,
        text: &str,
        gist: Fingerprint,
        scope: Scope,
        project: Option<&str>,
    ) -> Option<Status> {
        if self.is_erased(text) {
            return Some(Status::Erased);
        }
        find(&self.turned_down, gist, scope, project)
    }

    pub(in crate::registry) fn is_erased(&self, text: &str) -> bool {
        self.erased.iter().any(|(salt, hashes)| hashes.contains(&Tombstone::hash(salt, text)))
    }

    /// The same words may mean something else under another heading, so this only flags a memory.
    pub(in crate::registry) fn under_any_heading(&self, record: &Record, project: Option<&str>) -> Option<Status> {
        (!self.bodies.is_empty()).then(|| find(&self.bodies, body_of(record), record.scope, project))?
    }
}

fn body_of(record: &Record) -> Fingerprint {
    Fingerprint::of_gist(text::without_section(&record.text, record.provenance.section.as_deref()))
}

fn find(places: &Places, gist: Fingerprint, scope: Scope, project: Option<&str>) -> Option<Status> {
    let overlaps = |barred_in: Option<&str>| !scope.has_project() || barred_in.is_none() || barred_in == project;
    places.get(&gist)?.iter().find(|(barred_in, _)| overlaps(barred_in.as_deref())).map(|(_, status)| *status)
}

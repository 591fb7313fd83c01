//! The texts that were rejected, revoked or erased, and where each is barred.

use foldhash::{HashMap, HashSet};

use crate::record::text::Fingerprint;
use crate::record::{Digest, Scope, Status, Tombstone};
use crate::store::{Body, State};

#[derive(Default)]
pub(super) struct Bars {
    /// For each gist, the projects that turned it down. No project means a person did, for all of theirs.
    turned_down: HashMap<Fingerprint, Vec<(Option<String>, Status)>>,
    /// For each salt, the hashes made with it.
    erased: HashMap<String, HashSet<Digest>>,
}

impl Bars {
    pub(super) fn of(state: &State) -> Self {
        let mut bars = Self::default();
        for entry in state.entries().iter().filter(|entry| entry.status().is_turned_down()) {
            if let Body::Erased(tombstone) = entry.body() {
                bars.erased.entry(tombstone.salt.clone()).or_default().insert(tombstone.text_hash);
                continue;
            }
            let project = entry.record().and_then(|record| state.project_of(record)).map(|project| project.id.clone());
            let projects = bars.turned_down.entry(entry.prints().gist).or_default();
            if projects.iter().all(|(known, _)| *known != project) {
                projects.push((project, entry.status()));
            }
        }
        bars
    }

    /// Erasure holds everywhere. A rejection or a revocation holds wherever either memory could be served.
    pub(super) fn on(&self, text: &str, gist: Fingerprint, scope: Scope, project: Option<&str>) -> Option<Status> {
        if self.erased.iter().any(|(salt, hashes)| hashes.contains(&Tombstone::hash(salt, text))) {
            return Some(Status::Erased);
        }
        let overlaps = |barred_in: Option<&str>| scope == Scope::User || barred_in.is_none() || barred_in == project;
        self.turned_down
            .get(&gist)?
            .iter()
            .find(|(barred_in, _)| overlaps(barred_in.as_deref()))
            .map(|(_, status)| *status)
    }
}

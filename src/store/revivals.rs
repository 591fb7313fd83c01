//! Notices, in one pass over a file's lines, whether a withdrawn memory may have come back.
//!
//! Recall reads single lines, so it could not tell. Such a file is read whole, which applies the withdrawal again.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use xxhash_rust::xxh3::xxh3_64;

use super::layout::id_and_status;
use super::withdrawal_log::{WithdrawalLog, overruling};
use super::{Entry, history};
use crate::record::Status;

pub(super) struct RevivalCheck<'a> {
    log: &'a WithdrawalLog,
    /// The hash of each line's id, with its finality.
    lines: Vec<(u64, u8)>,
    /// The greatest finality of each id that has a withdrawn line.
    withdrawn: HashMap<u64, u8>,
    /// The lines that are less final than the log says, with their events. Most were started over by a person.
    suspects: HashMap<String, (Entry, Vec<Arc<str>>)>,
}

impl<'a> RevivalCheck<'a> {
    pub(super) fn new(log: &'a WithdrawalLog) -> Self {
        Self { log, lines: Vec::new(), withdrawn: HashMap::default(), suspects: HashMap::default() }
    }

    pub(super) fn record(&mut self, line: &[u8]) {
        let parse = || Entry::parse(&String::from_utf8_lossy(line));
        if let Some((id, status)) = id_and_status(line) {
            return self.note(id, status, parse);
        }
        let entry = parse();
        if let Some(id) = entry.id().cloned() {
            self.note(&id, entry.status(), || entry);
        }
    }

    fn note(&mut self, id: &str, status: Status, entry: impl FnOnce() -> Entry) {
        let (hash, finality) = (xxh3_64(id.as_bytes()), status.finality());
        self.lines.push((hash, finality));
        if status.is_withdrawn() {
            let furthest = self.withdrawn.entry(hash).or_default();
            *furthest = finality.max(*furthest);
        }
        if self.log.of(id).iter().any(|logged| logged.status.finality() > finality) {
            self.suspects.entry(id.to_owned()).or_insert_with(|| (entry(), Vec::new()));
        }
    }

    pub(super) fn event(&mut self, line: &[u8]) {
        if self.suspects.is_empty() {
            return;
        }
        let line = String::from_utf8_lossy(line);
        if let Some((_, events)) = history::memory_of(&line).and_then(|id| self.suspects.get_mut(&*id)) {
            events.push(line.into());
        }
    }

    pub(super) fn finds_none(&self) -> bool {
        let has_further_copy =
            |(hash, finality): &(u64, u8)| self.withdrawn.get(hash).is_some_and(|most| most > finality);
        let mut missing: HashSet<u64> = self.log.expected().map(|id| xxh3_64(id.as_bytes())).collect();
        for (hash, _) in &self.lines {
            missing.remove(hash);
        }
        missing.is_empty()
            && !self.lines.iter().any(has_further_copy)
            && self.suspects.iter().all(|(id, (entry, events))| overruling(self.log.of(id), entry, events).is_none())
    }
}

//! Reads a whole registry without parsing the records that an earlier process has found sound.
//!
//! An operation asks little of most records. That little is cached for each line, and the rest is parsed on demand.

use std::fs::File;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};

use super::entry::Traits;
use super::layout::{Scanner, is_one_value};
use super::{Entry, Fingerprints, LineHash, State};
use crate::disk::{Paged, PartsIn, PartsOut, made_by};

/// Parsing so many lines costs about as much as saving the cache of a large registry.
const MAX_UNKNOWN: usize = 256;

/// By position.
#[derive(Default)]
pub(super) struct Briefs(Vec<Brief>);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Brief {
    mark: LineHash,
    traits: Traits,
    fingerprints: Fingerprints,
}

impl Paged for Briefs {
    const MAKER: u64 = made_by!(
        "briefs.rs",
        "entry.rs",
        "../record/content.rs",
        "../record/evidence.rs",
        "../record/stored.rs",
        "../record/text.rs",
        "../../Cargo.toml"
    );

    fn write<'a>(&'a self, parts: &mut PartsOut<'a>) {
        parts.column(&self.0);
    }

    fn read(parts: &mut PartsIn) -> Option<Self> {
        parts.vec().map(Self)
    }
}

impl Briefs {
    pub(super) const NAME: &str = "briefs";

    pub(super) fn of(state: &State) -> Self {
        let brief = |entry: &Arc<Entry>| match entry.traits().is_record() {
            true => Brief { mark: entry.mark(), traits: entry.traits(), fingerprints: entry.fingerprints() },
            false => Brief::zeroed(),
        };
        Self(state.entries().iter().map(brief).collect())
    }

    /// Whether they lack enough of these records to be worth making anew.
    pub(super) fn lag_behind(&self, state: &State) -> bool {
        let is_unknown = |(position, entry): &(usize, &Arc<Entry>)| {
            entry.traits().is_record() && self.0.get(*position).is_none_or(|brief| brief.mark != entry.mark())
        };
        state.entries().iter().enumerate().filter(is_unknown).count() > MAX_UNKNOWN.min(state.entries().len() / 8)
    }

    /// Reads a file in our own layout, taking over from `previous` each line that has not changed.
    pub(super) fn read_state(&self, file: &File, previous: &State) -> Option<State> {
        let (mut scanner, projects) = Scanner::start(file)?;
        let projects = projects.iter().map(|line| serde_json::from_str(line).ok()).collect::<Option<_>>()?;
        let mut state = State::with_room(projects, self.0.len().max(previous.entries().len()));
        scanner.records(|line| {
            let entry = self.entry(line, state.entries().len(), previous);
            entry.map(|entry| state.push(entry)).is_some()
        })?;
        scanner.events(|line| {
            let known = previous.history.get(state.history.len()).filter(|old| old.as_bytes() == line).cloned();
            let event = known.or_else(|| str::from_utf8(line).ok().filter(|line| is_one_value(line)).map(Arc::from));
            event.map(|event| state.history.push(event)).is_some()
        })?;
        Some(state)
    }

    fn entry(&self, line: &[u8], position: usize, previous: &State) -> Option<Arc<Entry>> {
        if let Some(unchanged) = previous.record_at(position, line) {
            return Some(unchanged);
        }
        let line = str::from_utf8(line).ok()?;
        let brief = self.0.get(position).filter(|brief| brief.mark == LineHash::of(line.as_bytes()));
        let unparsed = brief.and_then(|brief| Entry::unparsed(line, brief.mark, brief.traits, brief.fingerprints));
        unparsed.or_else(|| is_one_value(line).then(|| Entry::parse(line))).map(Arc::new)
    }
}

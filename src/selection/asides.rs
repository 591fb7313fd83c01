//! The two lines that a conversation may get beside its memories: what no longer holds in the files that its host
//! has loaded, and the topics of what it has not been sent.

use std::cmp::Reverse;
use std::collections::HashSet;

use foldhash::HashMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::card::Standing;
use super::{Gate, Index, Reason, frame};
use crate::record::text::{self, Fingerprint};
use crate::record::{ErasedText, Record, Tombstone};

/// Of the whole list, with its opening.
pub(crate) const MAX_TOPIC_BYTES: usize = 600;
const MAX_BYTES_OF_ONE: usize = 48;
/// Bounds the lines that are read for it.
const MAX_READ: usize = 2000;

/// A memory's worth of an instruction file that the host has loaded.
#[derive(Clone, Debug)]
pub(crate) struct LoadedLine {
    /// Stands for its file and its text, so it lasts when other lines come and go.
    pub key: u64,
    /// As `FILE:LINE`.
    pub place: String,
    pub has_left_its_file: bool,
    /// The id of a memory that had its text at an earlier look.
    pub memory: Option<Fingerprint>,
    /// Of its text with its headings, and without; then those of its wording.
    pub fingerprints: [Fingerprint; 4],
    /// The two texts. They are needed only if something was erased.
    pub texts: Vec<String>,
}

impl LoadedLine {
    pub(crate) fn new(file: &str, line: usize, fingerprints: [Fingerprint; 4]) -> Self {
        let (key, place) = (xxh3_64_with_seed(file.as_bytes(), fingerprints[0].short()), format!("{file}:{line}"));
        Self { key, place, has_left_its_file: false, memory: None, fingerprints, texts: Vec::new() }
    }
}

/// What a look at the loaded lines has found.
#[derive(Default)]
pub(crate) struct JudgedLines {
    /// Those whose text is withdrawn or stale, with the word for that.
    pub void: Vec<(LoadedLine, &'static str)>,
    /// By a line's key, the id of a memory that has its text.
    pub memories: Vec<(u64, Fingerprint)>,
}

/// Finds out which of the loaded lines no longer hold.
///
/// `lines` is told whether their texts are needed.
pub(crate) fn judge_lines(index: &Index, gate: &Gate<'_>, lines: impl FnOnce(bool) -> Vec<LoadedLine>) -> JudgedLines {
    let mut erased = HashMap::<&str, HashSet<_>>::default();
    for ErasedText { salt, text_hash } in index.survey().erased() {
        erased.entry(salt).or_default().insert(*text_hash);
    }
    let lines = lines(!erased.is_empty());
    let is_erased = |text: &String| erased.iter().any(|(salt, hashes)| hashes.contains(&Tombstone::hash(salt, text)));
    let has_been_erased = |id| {
        index.catalog().position(id).is_some_and(|at| matches!(index.catalog().card(at).standing, Standing::Erased(_)))
    };
    let mut judged = JudgedLines::default();
    for line in lines {
        let positions: Vec<usize> =
            line.fingerprints.iter().flat_map(|text| index.survey().holders_of(*text)).collect();
        judged.memories.extend(positions.first().and_then(|at| Some((line.key, index.catalog().card(*at).id?))));
        let fault = if line.has_left_its_file {
            // It may only have been reworded, moved or left on another branch, which makes its memory stale.
            let stands = positions.iter().any(|position| index.card(*position).is_some());
            (!stands).then(|| fault(index, gate, &positions, line.memory.is_some_and(has_been_erased))).flatten()
        } else {
            fault(index, gate, &positions, line.texts.iter().any(is_erased))
        };
        judged.void.extend(fault.map(|fault| (line, fault)));
    }
    judged
}

/// `positions` are those of the memories that have the line's text. While one is promoted, the text still stands.
fn fault(index: &Index, gate: &Gate<'_>, positions: &[usize], is_erased: bool) -> Option<&'static str> {
    let (promoted, withdrawn): (Vec<usize>, Vec<usize>) = positions.iter().partition(|at| index.card(**at).is_some());
    let is_stale = |position: &usize| {
        let record = index.has_checks(*position).then(|| gate.state.at(*position).record()).flatten();
        record.is_some_and(|record| {
            (gate.staleness)(record).is_some()
                && gate.verdict(&record.id, gate.state.at(*position)).reason == Reason::Stale
        })
    };
    let is_revoked = |position: &usize| {
        matches!(index.catalog().card(*position).standing, Standing::Withdrawn { is_revoked: true, .. })
    };
    match (&promoted[..], &withdrawn[..]) {
        ([], _) if is_erased || withdrawn.iter().any(is_revoked) => Some("revoked"),
        ([], []) => None,
        ([], _) => Some("replaced"),
        _ => promoted.iter().all(is_stale).then_some("stale"),
    }
}

/// Returns the headings of the memories that could be served and are not `known`, those with the most first.
///
/// A folder's memories come by themselves, so they are left out.
pub(crate) fn topics(index: &Index, gate: &Gate<'_>, known: &HashSet<Fingerprint>) -> Vec<String> {
    let is_left_out = |position: &usize| {
        let card = index.card(*position).filter(|_| index.is_ranked(*position));
        card.is_some_and(|card| card.paths.is_empty() && !card.is_among(known))
    };
    let mut by_topic = HashMap::<&str, Vec<usize>>::default();
    for position in index.survey().current().filter(is_left_out).take(MAX_READ) {
        if let Some(topic) = gate.state.at(position).record().and_then(topic_of) {
            by_topic.entry(topic).or_default().push(position);
        }
    }
    let mut topics: Vec<_> = by_topic.into_iter().collect();
    topics.sort_by_key(|(_, positions)| (Reverse(positions.len()), positions[0]));
    let is_served = |position: &usize| gate.admit(gate.state.at(*position)).is_ok();
    let served = topics.into_iter().filter(|(_, positions)| positions.iter().any(is_served));
    let mut room = MAX_TOPIC_BYTES - frame::TOPICS_OPENING.text.len();
    let fits = |(topic, _): (&str, _)| {
        room = room.checked_sub(topic.len() + "; ".len())?;
        Some(topic.to_owned())
    };
    served.map_while(fits).collect()
}

/// The section is not signed, so it counts only as the start of the text, which is.
fn topic_of(record: &Record) -> Option<&str> {
    let section = record.provenance.section.as_deref()?;
    let outermost = record.text.strip_prefix(section)?.starts_with(':').then(|| section.split(" > ").next())??;
    let short = text::head(outermost, MAX_BYTES_OF_ONE);
    Some(short.rsplit_once(' ').filter(|_| short.len() < outermost.len()).map_or(short, |(words, _)| words))
}

pub(crate) fn is_topic_list(text: &str) -> bool {
    text.starts_with(frame::TOPICS_OPENING.text)
}

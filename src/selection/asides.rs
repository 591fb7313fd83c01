//! The two lines that a conversation may get beside its memories: what no longer holds in the files that its host
//! has loaded, and the topics of what it has not been sent.

use std::cmp::Reverse;
use std::collections::HashSet;

use foldhash::HashMap;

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
    /// Where it stood when it was loaded, as `FILE:LINE`. No later edit changes that.
    pub loaded_at: String,
    /// Where the model is told that it is.
    pub place: String,
    /// Whether a memory had its text at an earlier look.
    pub had_a_memory: bool,
    /// Of its text with its headings, and without; then those of its wording.
    pub fingerprints: [Fingerprint; 4],
    /// The two texts. They are needed only if something was erased.
    pub texts: Vec<String>,
}

impl LoadedLine {
    pub(crate) fn new(file: &str, line: usize, fingerprints: [Fingerprint; 4]) -> Self {
        let place = format!("{file}:{line}");
        Self { loaded_at: place.clone(), place, had_a_memory: false, fingerprints, texts: Vec::new() }
    }
}

/// What a look at the loaded lines has found.
#[derive(Default)]
pub(crate) struct JudgedLines {
    /// Those whose text is withdrawn or stale, with the word for that.
    pub void: Vec<(LoadedLine, &'static str)>,
    /// Where those were loaded whose text a memory has.
    pub with_memories: Vec<String>,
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
    let mut judged = JudgedLines::default();
    for line in lines {
        let positions: Vec<usize> =
            line.fingerprints.iter().flat_map(|text| index.survey().holders_of(*text)).collect();
        if !positions.is_empty() {
            judged.with_memories.push(line.loaded_at.clone());
        }
        // Once it has left its file too, there is no text to compare with the erased ones.
        let has_vanished = line.had_a_memory && line.texts.is_empty() && positions.is_empty() && !erased.is_empty();
        let fault = fault(index, gate, &positions, has_vanished || line.texts.iter().any(is_erased));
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

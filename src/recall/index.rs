//! An inverted index of the records that one audience could be served.
//!
//! Word statistics come from those records alone, so that nothing else can move a score.

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;
use foldhash::quality::FixedState;
use globset::GlobSet;

use super::gate::{Audience, Rivals};
use super::terms::for_each_term;
use crate::record::text::DERIVED_KEY_PREFIX;
use crate::record::{Level, Record, Timestamp, compile_glob};
use crate::store::State;

/// BM25's saturation and length weight. Memories are short, so both are below the usual 1.2 and 0.75.
const K1: f32 = 0.6;
const B: f32 = 0.4;
/// Flattens BM25's rarity. Memories gather around what a project cares about most, so its common words, such as
/// "test", say more than their frequency suggests.
const RARITY_EXPONENT: f32 = 0.7;

/// Terms are compared by a 64-bit hash, which is never stored.
pub(crate) fn term_hash(term: &str) -> u64 {
    FixedState::default().hash_one(term)
}

#[derive(Debug)]
pub(crate) struct Index {
    state: Arc<State>,
    /// The times at which no record has expired or fallen due that had not when this was built.
    valid: Range<Timestamp>,
    pub(crate) rivals: Rivals,
    /// In the registry's order.
    pub(super) documents: Vec<Document>,
    postings: HashMap<u64, Vec<Posting>>,
    pub(super) with_paths: Vec<u32>,
    pub(super) with_query_tag: Vec<u32>,
    pub(super) pinned: Vec<u32>,
}

/// What ranking needs of a record. The grade and cost are claims until the gate has checked the signature.
#[derive(Debug)]
pub(super) struct Document {
    pub position: usize,
    pub evidence_factor: f32,
    pub confidence_factor: f32,
    pub created_at: Timestamp,
    pub tokens: u32,
    pub analysis: Arc<Analysis>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Posting {
    pub document: u32,
    /// BM25's term-frequency part.
    pub weight: f32,
}

/// The costly part of indexing a record, which later indexes take over.
#[derive(Debug)]
pub(super) struct Analysis {
    frequencies: Box<[(u64, f32)]>,
    length: f32,
    pub paths: Option<GlobSet>,
}

impl Analysis {
    fn of(record: &Record) -> Self {
        let key = Some(&record.canonical_key).filter(|key| !key.starts_with(DERIVED_KEY_PREFIX));
        let mut hashes = Vec::new();
        for text in [&record.text].into_iter().chain(&record.tags).chain(key) {
            for_each_term(text, &mut |term, _| hashes.push(term_hash(term)));
        }
        hashes.sort_unstable();
        let globs = record.paths.iter().filter_map(|glob| compile_glob(glob).ok());
        Self {
            frequencies: hashes.chunk_by(u64::eq).map(|run| (run[0], float(run.len()))).collect(),
            length: float(hashes.len()),
            paths: if record.paths.is_empty() { None } else { GlobSet::new(globs).ok() },
        }
    }
}

impl Index {
    /// Builds the index, analysing only the records that `previous` does not have unchanged.
    pub(crate) fn build(
        state: &Arc<State>,
        audience: &Audience,
        query_tags: &[String],
        now: Timestamp,
        previous: Option<&Self>,
    ) -> Self {
        let mut index = Self {
            state: Arc::clone(state),
            valid: now..Timestamp::from_unix(i64::MAX),
            rivals: Rivals::among(state, audience, now),
            documents: Vec::new(),
            postings: HashMap::default(),
            with_paths: Vec::new(),
            with_query_tag: Vec::new(),
            pinned: Vec::new(),
        };
        for (position, record) in audience.visible(state, now) {
            let lapses = [Some(record.review_by), record.expires_at].into_iter().flatten();
            index.valid.end = lapses.filter(|lapse| *lapse > now).fold(index.valid.end, Timestamp::min);
            if let Some((approval, _)) = record.claimed_approvals().next().filter(|_| !record.is_due(now)) {
                let known = previous.and_then(|previous| previous.analysis_of(state, position));
                let analysis = known.unwrap_or_else(|| Arc::new(Analysis::of(record)));
                index.add(position, record, record.grade(approval), analysis, query_tags);
            }
        }
        index.invert(previous.map_or(0, |previous| previous.postings.len()));
        index
    }

    pub(crate) fn is_current(&self, state: &Arc<State>, now: Timestamp) -> bool {
        Arc::ptr_eq(&self.state, state) && self.valid.contains(&now)
    }

    fn analysis_of(&self, state: &State, position: usize) -> Option<Arc<Analysis>> {
        let unchanged = Arc::ptr_eq(self.state.entries().get(position)?, &state.entries()[position]);
        let number = self.document_at(position).filter(|_| unchanged)?;
        Some(Arc::clone(&self.documents[number as usize].analysis))
    }

    pub(super) fn document_at(&self, position: usize) -> Option<u32> {
        self.documents.binary_search_by_key(&position, |document| document.position).ok()?.try_into().ok()
    }

    fn add(&mut self, position: usize, record: &Record, grade: Level, analysis: Arc<Analysis>, query_tags: &[String]) {
        let Ok(number) = u32::try_from(self.documents.len()) else { return };
        let is_queried = |tag: &String| query_tags.iter().any(|queried| queried.eq_ignore_ascii_case(tag));
        self.with_query_tag.extend(record.tags.iter().any(is_queried).then_some(number));
        self.with_paths.extend(analysis.paths.is_some().then_some(number));
        self.pinned.extend(record.pinned.then_some(number));
        // Both factors are small, so they decide only among close matches, and evidence outweighs confidence.
        #[expect(clippy::cast_possible_truncation, reason = "a factor needs few digits")]
        let confidence_factor = (1.0 + 0.03 * record.confidence.value()) as f32;
        let evidence_factor = if grade == Level::A { 1.05 } else { 1.0 };
        let (created_at, tokens) = (record.created_at, record.tokens);
        self.documents.push(Document { position, evidence_factor, confidence_factor, created_at, tokens, analysis });
    }

    fn invert(&mut self, expected_terms: usize) {
        self.postings.reserve(expected_terms);
        let total_length: f32 = self.documents.iter().map(|document| document.analysis.length).sum();
        let mean_length = total_length / float(self.documents.len());
        for (document, Document { analysis, .. }) in (0..).zip(&self.documents) {
            let damping = K1 * (1.0 - B + B * analysis.length / mean_length);
            for &(hash, frequency) in &analysis.frequencies {
                let weight = frequency * (K1 + 1.0) / (frequency + damping);
                self.postings.entry(hash).or_default().push(Posting { document, weight });
            }
        }
    }

    /// Returns a term's postings, in document order.
    pub(super) fn postings(&self, hash: u64) -> &[Posting] {
        self.postings.get(&hash).map_or(&[], Vec::as_slice)
    }

    /// Returns BM25's weight for a term that this many documents have. It is always above zero.
    pub(super) fn rarity(&self, holders: usize) -> f32 {
        let odds = (float(self.documents.len()) - float(holders) + 0.5) / (float(holders) + 0.5);
        odds.ln_1p().powf(RARITY_EXPONENT)
    }
}

#[expect(clippy::cast_precision_loss, reason = "counts of terms and records need only a few digits")]
fn float(count: usize) -> f32 {
    count as f32
}

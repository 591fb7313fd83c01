//! Scores the indexed records against a request.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::path::Path;

use foldhash::HashSet;

use super::index::{Index, Posting, term_hash};
use super::terms::{Grain, for_each_term};
use super::{Request, Score};
use crate::record::Timestamp;
use crate::record::hidden::is_ideograph;
use crate::workspace::plain_path;

/// A match is strong when its matched words reach this share of the square root of the prompt's words. The
/// test ignores how rare the words are, so that records which end up withheld cannot sway it.
const STRONG_MATCH: f32 = 0.6;
/// The bonuses, in units of a word that only one record has.
const PATH_BONUS: f32 = 2.0;
const TAG_BONUS: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Strength {
    Weak,
    Strong,
    /// Relevant by a path, a tag or a pin, whatever its words.
    Given,
}

/// A relevant record. The greatest is the best.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hit {
    score: f32,
    created_at: Timestamp,
    pub document: u32,
    pub strength: Strength,
}

impl Ord for Hit {
    fn cmp(&self, other: &Self) -> Ordering {
        let newer = || (self.created_at, self.document).cmp(&(other.created_at, other.document));
        self.score.total_cmp(&other.score).then_with(newer)
    }
}

impl PartialOrd for Hit {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Hit {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Hit {}

struct Term<'a> {
    text: String,
    postings: &'a [Posting],
    rarity: f32,
    /// How many words it counts as.
    words: f32,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    bm25: f32,
    words: f32,
    bonus: f32,
}

/// A request, looked up in an index.
pub(super) struct Query<'a> {
    index: &'a Index,
    /// The prompt's distinct terms that some record has.
    terms: Vec<Term<'a>>,
    prompt_words: f32,
    by_path: Vec<u32>,
    by_tag: &'a [u32],
    by_pin: &'a [u32],
}

impl<'a> Query<'a> {
    pub(super) fn new(index: &'a Index, request: &Request, root: Option<&Path>) -> Self {
        let mut query =
            Self { index, terms: Vec::new(), prompt_words: 0.0, by_path: Vec::new(), by_tag: &[], by_pin: &[] };
        let Some(prompt) = &request.prompt else { return Self { by_pin: &index.pinned, ..query } };
        let mut seen = HashSet::default();
        for_each_term(prompt, &mut |term, grain| {
            let hash = term_hash(term);
            if !seen.insert(hash) {
                return;
            }
            let words = match grain {
                Grain::Word => 1.0,
                Grain::Pair => 0.5,
                Grain::Character => 0.0,
            };
            query.prompt_words += words;
            let postings = index.postings(hash);
            if !postings.is_empty() {
                query.terms.push(Term { text: term.to_owned(), postings, rarity: index.rarity(postings.len()), words });
            }
        });
        let mut by_path = matching_paths(index, prompt, request, root);
        if !request.wanted.is_empty() {
            by_path.extend(request.wanted.iter().filter_map(|position| index.document_at(*position)));
            by_path.sort_unstable();
            by_path.dedup();
        }
        Self { by_path, by_tag: &index.with_query_tag, ..query }
    }

    /// Returns the relevant records. A heap, because only the first few are ever needed in order.
    pub(super) fn hits(&self) -> BinaryHeap<Hit> {
        let mut tallies = vec![Tally::default(); self.index.documents.len()];
        for term in &self.terms {
            for posting in term.postings {
                let tally = &mut tallies[posting.document as usize];
                tally.bm25 += term.rarity * posting.weight;
                tally.words += term.words;
            }
        }
        for (documents, bonus) in self.bonuses() {
            for &document in documents {
                tallies[document as usize].bonus += bonus;
            }
        }
        let strong = STRONG_MATCH * self.prompt_words.sqrt();
        let relevant = (0..).zip(tallies).filter(|(_, tally)| tally.words > 0.0 || tally.bonus > 0.0);
        let hit = |(document, tally): (u32, Tally)| {
            let indexed = &self.index.documents[document as usize];
            let strength = match tally {
                Tally { bonus, .. } if bonus > 0.0 => Strength::Given,
                Tally { words, .. } if words >= strong.min(self.prompt_words) => Strength::Strong,
                _ => Strength::Weak,
            };
            let score = (tally.bm25 + tally.bonus) * (indexed.evidence_factor * indexed.confidence_factor);
            Hit { score, created_at: indexed.created_at, document, strength }
        };
        relevant.map(hit).collect()
    }

    /// Takes a hit's score apart. The sums run in the order of [`Self::hits`], so the total is the same.
    pub(super) fn breakdown(&self, document: u32) -> Score {
        let share = |term: &Term<'_>| {
            let found = term.postings.binary_search_by_key(&document, |posting| posting.document).ok()?;
            Some((term.text.clone(), term.rarity * term.postings[found].weight))
        };
        let terms: Vec<_> = self.terms.iter().filter_map(share).collect();
        let [paths, tags, pinned] = self
            .bonuses()
            .map(|(documents, bonus)| if documents.binary_search(&document).is_ok() { bonus } else { 0.0 });
        let indexed = &self.index.documents[document as usize];
        let words = terms.iter().fold(0.0, |sum, (_, share)| sum + share);
        Score {
            words,
            terms,
            paths,
            tags,
            pinned,
            evidence: indexed.evidence_factor,
            confidence: indexed.confidence_factor,
        }
    }

    fn bonuses(&self) -> [(&[u32], f32); 3] {
        let unit = self.index.rarity(1);
        [(&self.by_path, PATH_BONUS * unit), (self.by_tag, TAG_BONUS * unit), (self.by_pin, 1.0)]
    }
}

fn matching_paths(index: &Index, prompt: &str, request: &Request, root: Option<&Path>) -> Vec<u32> {
    if index.with_paths.is_empty() {
        return Vec::new();
    }
    let is_edge = |character: char| {
        character.is_whitespace() || is_ideograph(character) || "`'\"<>,;:!?#，。：；！？、（）“”".contains(character)
    };
    // Once with ideographs as edges, since Chinese puts no space around a path, and once for paths that have them.
    let words = prompt.split(is_edge).chain(prompt.split(|character| is_edge(character) && !is_ideograph(character)));
    let named = words.map(|word| word.trim_start_matches(['(', '[', '@']).trim_end_matches([')', ']', '.']));
    let is_file_name = |word: &&str| word.contains(['/', '\\', '.']) || word.ends_with("file");
    let files = named.filter(is_file_name).map(Path::new).chain(request.files.iter().map(AsRef::as_ref));
    let relative: HashSet<String> = files.filter_map(|file| from_root(file, root)).collect();

    let candidates: Vec<_> = relative.iter().map(globset::Candidate::new).collect();
    let matches = |document: &u32| {
        let globs = index.documents[*document as usize].analysis.paths.as_ref();
        globs.is_some_and(|globs| candidates.iter().any(|file| globs.is_match_candidate(file)))
    };
    index.with_paths.iter().copied().filter(matches).collect()
}

fn from_root(file: &Path, root: Option<&Path>) -> Option<String> {
    let relative = if file.is_absolute() { file.strip_prefix(root?).ok()? } else { file };
    plain_path(Path::new(&relative.to_string_lossy().replace('\\', "/")))
}

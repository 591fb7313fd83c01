//! Scores the indexed records against a request.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::path::Path;

use foldhash::HashSet;

use super::card::term_hash;
use super::postings::Posting;
use super::strength::{RELEVANT_LIKENESS, Scale, Strength};
use super::terms::for_each_term;
use super::{Index, Request, Score, bm25, paths};

/// The bonuses, in units of a word that only one record has.
pub(super) const PATH_BONUS: f32 = 2.0;
pub(super) const TAG_BONUS: f32 = 0.5;
/// What a likeness of 1 is worth in such words, for each unit of the square root of the prompt's terms.
pub(super) const MEANING_WEIGHT: f32 = 2.3;

/// A relevant record. The greatest is the best.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hit {
    score: f32,
    created_at: i64,
    pub position: usize,
    pub strength: Strength,
}

impl Ord for Hit {
    fn cmp(&self, other: &Self) -> Ordering {
        let newer = || (self.created_at, self.position).cmp(&(other.created_at, other.position));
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
    weighted_words: f32,
    bonus: f32,
}

/// A request, looked up in an index.
pub(super) struct Query<'a> {
    index: &'a Index,
    /// The prompt's distinct terms that some record has.
    terms: Vec<Term<'a>>,
    scale: Scale,
    /// The rarity of a word that only one record has.
    unit: f32,
    likeness: Option<Vec<f32>>,
    meaning_weight: f32,
    by_path: Vec<usize>,
    by_tag: &'a [usize],
    by_pin: &'a [usize],
}

impl<'a> Query<'a> {
    pub(super) fn new(index: &'a Index, request: &Request, root: Option<&Path>, likeness: Option<Vec<f32>>) -> Self {
        let (prompt, unit) = (request.prompt.as_deref().unwrap_or_default(), bm25::rarity(1, index.ranked));
        let (mut terms, mut seen, mut prompt_words, mut prompt_rarity) = (Vec::new(), HashSet::default(), 0.0, 0.0);
        for_each_term(prompt, &mut |term, grain| {
            let hash = term_hash(term);
            if seen.insert(hash) {
                let (postings, holders) = index.postings(hash);
                let rarity = if holders > 1 { bm25::rarity(holders, index.ranked) } else { unit };
                (prompt_words, prompt_rarity) = (prompt_words + grain.words(), prompt_rarity + rarity);
                if holders > 0 {
                    terms.push(Term { text: term.to_owned(), postings, rarity, words: grain.words() });
                }
            }
        });
        let mut query = Self {
            index,
            terms,
            scale: Scale::new(prompt_words, index.ranked),
            unit,
            likeness,
            meaning_weight: MEANING_WEIGHT * (unit.max(prompt_rarity) * unit).sqrt(),
            by_path: Vec::new(),
            by_tag: &[],
            by_pin: &[],
        };
        if request.prompt.is_none() {
            return Self { by_pin: &index.pinned, ..query };
        }
        query.by_path = index.with_paths.matching(|| paths::files_of(prompt, &request.files, root));
        query.by_path.extend(request.wanted.iter().filter(|position| index.is_ranked(**position)));
        query.by_path.sort_unstable();
        query.by_path.dedup();
        Self { by_tag: &index.with_query_tag, ..query }
    }

    /// Returns the relevant records. A heap, because only the first few are ever needed in order.
    pub(super) fn hits(&self) -> BinaryHeap<Hit> {
        let damping = &self.index.damping;
        let mut tallies = vec![Tally::default(); damping.len()];
        for term in &self.terms {
            for posting in term.postings {
                let weight = bm25::weight(posting.frequency(), damping[posting.position()]);
                let tally = &mut tallies[posting.position()];
                tally.bm25 += term.rarity * weight;
                tally.words += term.words;
                tally.weighted_words += term.words * weight;
            }
        }
        for (positions, bonus) in self.bonuses() {
            for &position in positions {
                tallies[position].bonus += bonus;
            }
        }
        let hit = |(position, tally): (usize, &Tally)| {
            let likeness = self.likeness.as_ref().map(|likeness| likeness[position]);
            let is_alike = likeness.is_some_and(|likeness| likeness >= RELEVANT_LIKENESS);
            (tally.weighted_words > 0.0 || tally.bonus > 0.0 || is_alike).then(|| {
                let document = self.index.documents[position];
                let grade = || self.scale.grade(tally.words, tally.weighted_words, likeness);
                Hit {
                    score: (tally.bm25 + self.meaning(position) + tally.bonus) * document.factor,
                    created_at: document.created_at,
                    position,
                    strength: if tally.bonus > 0.0 { Strength::Given } else { grade() },
                }
            })
        };
        tallies.iter().enumerate().filter_map(hit).collect()
    }

    /// Takes a hit's score apart. The sums run in the order of [`Self::hits`], so the total is the same.
    pub(super) fn breakdown(&self, position: usize) -> Score {
        let share = |term: &Term<'_>| {
            let found = term.postings.binary_search_by_key(&position, |posting| posting.position()).ok()?;
            let weight = bm25::weight(term.postings[found].frequency(), self.index.damping[position]);
            Some((term.text.clone(), term.rarity * weight))
        };
        let terms: Vec<_> = self.terms.iter().filter_map(share).collect();
        let [paths, tags, pinned] = self
            .bonuses()
            .map(|(positions, bonus)| if positions.binary_search(&position).is_ok() { bonus } else { 0.0 });
        let factors = self.index.card(position).and_then(|card| card.factors);
        Score {
            words: terms.iter().fold(0.0, |sum, (_, share)| sum + share),
            terms,
            meaning: self.meaning(position),
            paths,
            tags,
            pinned,
            evidence: factors.map_or(1.0, |factors| factors.evidence),
            confidence: factors.map_or(1.0, |factors| factors.confidence),
        }
    }

    pub(super) fn uses_a_model(&self) -> bool {
        self.likeness.is_some()
    }

    fn meaning(&self, position: usize) -> f32 {
        self.likeness.as_ref().map_or(0.0, |likeness| self.meaning_weight * likeness[position])
    }

    fn bonuses(&self) -> [(&[usize], f32); 3] {
        [(&self.by_path, PATH_BONUS * self.unit), (self.by_tag, TAG_BONUS * self.unit), (self.by_pin, 1.0)]
    }
}

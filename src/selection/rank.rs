//! Scores the indexed records against a request.

use std::path::Path;

use foldhash::HashSet;

use super::card::term_hash;
use super::hits::Hit;
use super::postings::Posting;
use super::strength::{RELEVANT_LIKENESS, Scale, Strength};
use super::terms::for_each_term;
use super::{Index, Request, Score, bm25, paths};

/// The bonuses, in units of a word that only one record has.
const PATH_BONUS: f32 = 2.0;
const TAG_BONUS: f32 = 0.5;
/// What a likeness of 1 is worth in such words, for each unit of the square root of the prompt's terms.
const MEANING_WEIGHT: f32 = 2.3;

struct Term<'a> {
    text: String,
    postings: &'a [Posting],
    rarity: f32,
    /// How many words it counts as.
    words: f32,
}

/// What one record shares with the request.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    position: u32,
    bm25: f32,
    words: f32,
    weighted_words: f32,
}

/// Tallies lie side by side in the order of their first use, so that no later pass looks at other records.
struct Tallies {
    /// By position, counted from 1.
    places: Vec<u32>,
    used: u32,
    list: Vec<Tally>,
}

impl Tallies {
    /// It has no branch, since whether a record is new cannot be predicted.
    #[expect(clippy::cast_possible_truncation, reason = "a position has 24 bits")]
    fn of(&mut self, position: usize) -> &mut Tally {
        let is_new = self.places[position] == 0;
        self.used += u32::from(is_new);
        self.places[position] |= self.used * u32::from(is_new);
        let tally = &mut self.list[self.places[position] as usize - 1];
        tally.position = position as u32;
        tally
    }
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
    has_bonuses: bool,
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
        let mut by_path = index.with_paths.matching(|| paths::files_of(prompt, &request.files, root));
        by_path.extend(request.wanted.iter().filter(|position| index.is_ranked(**position)));
        by_path.sort_unstable();
        by_path.dedup();
        let (by_tag, by_pin): (&[_], &[_]) = if request.prompt.is_some() {
            (&index.with_query_tag, &[])
        } else {
            by_path.clear();
            (&[], &index.pinned)
        };
        Self {
            index,
            terms,
            scale: Scale::new(prompt_words, index.ranked),
            unit,
            likeness,
            meaning_weight: MEANING_WEIGHT * (unit.max(prompt_rarity) * unit).sqrt(),
            has_bonuses: by_path.len() + by_tag.len() + by_pin.len() > 0,
            by_path,
            by_tag,
            by_pin,
        }
    }

    /// Returns a tally for each record that may be relevant.
    pub(super) fn tallies(&self) -> Vec<Tally> {
        let (documents, likeness) = (&self.index.documents, self.likeness.as_deref().unwrap_or_default());
        let bonuses = self.bonuses().map(|(positions, _)| positions.len());
        let most = self.terms.iter().map(|term| term.postings.len()).chain(bonuses).sum::<usize>() + likeness.len();
        if most == 0 {
            return Vec::new();
        }
        let list = vec![Tally::default(); most.min(documents.len())];
        let mut tallies = Tallies { places: vec![0; documents.len()], used: 0, list };
        for term in &self.terms {
            for posting in term.postings {
                let weight = bm25::weight(posting.frequency(), documents[posting.position()].damping);
                let tally = tallies.of(posting.position());
                tally.bm25 += term.rarity * weight;
                tally.words += term.words;
                tally.weighted_words += term.words * bm25::weight_by_itself(posting.frequency());
            }
        }
        let alike = (0..likeness.len()).filter(|position| likeness[*position] >= RELEVANT_LIKENESS);
        for position in alike.chain(self.bonuses().into_iter().flat_map(|(positions, _)| positions).copied()) {
            tallies.of(position);
        }
        tallies.list.truncate(tallies.used as usize);
        tallies.list
    }

    /// No score is negative, so their bits are in their order.
    #[inline]
    pub(super) fn order(&self, tally: &Tally) -> u64 {
        let (position, document) = (tally.position as usize, &self.index.documents[tally.position as usize]);
        let score = (tally.bm25 + self.meaning(position) + self.bonus(position)) * document.factor;
        u64::from(score.to_bits()) << 32 | u64::from(document.recency)
    }

    /// Returns `None` for a record that is not relevant after all.
    #[inline]
    pub(super) fn hit(&self, tally: &Tally, order: u64) -> Option<Hit> {
        let position = tally.position as usize;
        let likeness = self.likeness.as_ref().map(|likeness| likeness[position]);
        let strength = if self.bonus(position) > 0.0 {
            Strength::Given
        } else if (tally.words > 0.0 && tally.bm25 > 0.0)
            || likeness.is_some_and(|likeness| likeness >= RELEVANT_LIKENESS)
        {
            self.scale.grade(tally.words, tally.weighted_words, likeness)
        } else {
            return None;
        };
        Some(Hit { order, position, strength })
    }

    /// Takes a hit's score apart. The sums run in the order of [`Self::tallies`], so the total is the same.
    pub(super) fn breakdown(&self, position: usize) -> Score {
        let share = |term: &Term<'_>| {
            let found = term.postings.binary_search_by_key(&position, |posting| posting.position()).ok()?;
            let weight = bm25::weight(term.postings[found].frequency(), self.index.documents[position].damping);
            Some((term.text.clone(), term.rarity * weight))
        };
        let terms: Vec<_> = self.terms.iter().filter_map(share).collect();
        let [paths, tags, pinned] = self.bonuses_of(position);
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

    #[inline]
    fn bonus(&self, position: usize) -> f32 {
        if self.has_bonuses { self.bonuses_of(position).iter().sum() } else { 0.0 }
    }

    fn bonuses_of(&self, position: usize) -> [f32; 3] {
        self.bonuses().map(|(positions, bonus)| if positions.binary_search(&position).is_ok() { bonus } else { 0.0 })
    }

    fn bonuses(&self) -> [(&[usize], f32); 3] {
        [(&self.by_path, PATH_BONUS * self.unit), (self.by_tag, TAG_BONUS * self.unit), (self.by_pin, 1.0)]
    }
}

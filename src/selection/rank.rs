//! Scores the indexed records against a request.

use std::path::Path;

use super::hits::Hit;
use super::index::Document;
use super::prompt::{Prompt, Term};
use super::strength::{Overlap, RELEVANT_LIKENESS, Scale, Strength};
use super::terms::Grain;
use super::{Index, Request, Score, bm25, paths};

/// The bonuses, in units of a word that only one record has.
const PATH_BONUS: f32 = 2.0;
const TAG_BONUS: f32 = 0.5;
/// What a likeness of 1 is worth in such words, for each unit of the square root of the prompt's terms.
const MEANING_WEIGHT: f32 = 2.3;

/// What the best of a topic's related words adds to a score, against the word itself.
const RELATED_SCORE: f32 = 0.6;
/// What a related word, a word that names no topic, and one character of a longer run add to a cover.
const RELATED_COVER: f32 = 1.0;
const STEERING_COVER: f32 = 0.5;
const CHARACTER_COVER: f32 = 0.15;

/// What one record shares with the request.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub(super) struct Tally {
    position: u32,
    /// These two are copied from the index while they are at hand, so that ordering reads nothing else.
    number: u32,
    factor: f32,
    sum: Sum,
}

#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Sum {
    bm25: f32,
    shared: Overlap,
}

impl Sum {
    fn add(&mut self, share: Self) {
        self.bm25 += share.bm25;
        self.shared.words += share.shared.words;
        self.shared.topic_words += share.shared.topic_words;
        self.shared.weight += share.shared.weight;
    }
}

/// Tallies lie side by side in the order of their first use, so that no later pass looks at other records.
///
/// The records that are not ranked share one, which never scores.
struct Tallies<'a> {
    index: &'a Index,
    /// By the record's number, counted from 1.
    places: Vec<u32>,
    used: u32,
    list: Vec<Tally>,
}

impl Tallies<'_> {
    /// Also returns its place in the list. It has no branch, since whether a record is new cannot be predicted.
    #[expect(clippy::cast_possible_truncation, reason = "a position has 24 bits")]
    fn of(&mut self, position: usize) -> (usize, &Document, &mut Tally) {
        let number = self.index.number(position);
        let (document, place) = (&self.index.documents[number as usize], &mut self.places[number as usize]);
        let is_new = *place == 0;
        self.used += u32::from(is_new);
        *place |= self.used * u32::from(is_new);
        let place = *place as usize - 1;
        let tally = &mut self.list[place];
        (tally.position, tally.number, tally.factor) = (position as u32, number, document.factor);
        (place, document, tally)
    }

    fn sum_of(&mut self, position: usize) -> &mut Sum {
        let (.., tally) = self.of(position);
        &mut tally.sum
    }
}

/// A request, looked up in an index.
pub(super) struct Query<'a> {
    index: &'a Index,
    prompt: Prompt<'a>,
    scale: Scale,
    /// The rarity of a word that only one record has.
    unit: f32,
    likeness: Option<Vec<f32>>,
    meaning_weight: f32,
    by_path: Vec<usize>,
    by_tag: &'a [usize],
    by_pin: &'a [usize],
    has_bonuses: bool,
    /// With no prompt to rank by, a file's memories come in the order in which they were written.
    is_oldest_first: bool,
}

impl<'a> Query<'a> {
    pub(super) fn new(index: &'a Index, request: &Request, root: Option<&Path>, likeness: Option<Vec<f32>>) -> Self {
        let (text, unit) = (request.prompt.as_deref().unwrap_or_default(), bm25::rarity(1, index.ranked()));
        // A model knows related words itself, and an error message is met by its very words.
        let prompt = Prompt::new(index, text, likeness.is_none() && !request.is_failure);
        let likeness = likeness.filter(|_| prompt.words > 0.0);
        let naming = if request.is_failure { "" } else { text };
        let mut by_path = index.with_paths.matching(|| paths::files_of(naming, &request.files, root));
        by_path.extend(request.command.iter().flat_map(|line| index.commanded_by(line)).map(|(position, _)| position));
        by_path.extend(request.wanted.iter().filter(|position| index.is_ranked(**position)));
        by_path.sort_unstable();
        by_path.dedup();
        let (by_tag, by_pin): (&[_], &[_]) = if request.prompt.is_some() {
            let is_asked = !request.is_failure && (request.command.is_none() || !text.is_empty());
            (if is_asked { &index.with_query_tag } else { &[] }, &[])
        } else {
            by_path.clear();
            (&[], &index.pinned)
        };
        let has_bonuses = by_path.len() + by_tag.len() + by_pin.len() > 0;
        Self {
            index,
            scale: Scale::new(prompt.words, index.ranked()),
            unit,
            likeness,
            meaning_weight: MEANING_WEIGHT * (unit.max(prompt.rarity) * unit).sqrt(),
            has_bonuses,
            is_oldest_first: request.prompt.as_deref() == Some(""),
            prompt,
            by_path,
            by_tag,
            by_pin,
        }
    }

    /// Returns a tally for each record that may be relevant.
    pub(super) fn tallies(&self) -> Vec<Tally> {
        let (documents, likeness) = (&self.index.documents, self.likeness.as_deref().unwrap_or_default());
        let bonuses = self.bonuses().map(|(positions, _)| positions.len());
        let terms = self.prompt.terms.iter().chain(self.prompt.related.iter().flatten());
        let most = terms.map(|term| term.postings.len()).chain(bonuses).sum::<usize>() + likeness.len();
        if most == 0 {
            return Vec::new();
        }
        // Zeroed memory costs nothing until it is used.
        let list = bytemuck::zeroed_vec(most.min(documents.len()));
        let mut tallies = Tallies { index: self.index, places: vec![0; documents.len()], used: 0, list };
        if most > documents.len() {
            self.count_densely(&mut tallies);
        } else {
            self.for_each_share(|position, share| tallies.sum_of(position).add(share));
        }
        self.count_related(&mut tallies);
        let alike = (0..likeness.len()).filter(|position| likeness[*position] >= RELEVANT_LIKENESS);
        for position in alike.chain(self.bonuses().into_iter().flat_map(|(positions, _)| positions).copied()) {
            tallies.of(position);
        }
        tallies.list.truncate(tallies.used as usize);
        tallies.list
    }

    /// A long prompt meets each record many times. Sums in the records' own order take far less waiting for memory.
    fn count_densely(&self, tallies: &mut Tallies<'_>) {
        let mut sums: Vec<Sum> = bytemuck::zeroed_vec(self.index.documents.len());
        self.for_each_share(|position, share| sums[self.index.number(position) as usize].add(share));
        for position in 0..self.index.catalog().lines() {
            let sum = sums[self.index.number(position) as usize];
            if sum.bm25 > 0.0 {
                *tallies.sum_of(position) = sum;
            }
        }
    }

    /// Gives `add` what each of the prompt's terms is worth to each record that has it, by position.
    fn for_each_share(&self, mut add: impl FnMut(usize, Sum)) {
        let by_words = self.likeness.is_none();
        for term in &self.prompt.terms {
            let words = term.grain.words();
            let topic_words = if term.names_a_topic { words } else { 0.0 };
            // By whether the record has triggers: those are few words, so one character of them says more.
            let covers = match term.grain {
                Grain::Character if by_words => [CHARACTER_COVER, 2.0 * CHARACTER_COVER],
                _ if by_words && !term.names_a_topic => [STEERING_COVER * words; 2],
                _ => [words; 2],
            };
            for posting in &*term.postings {
                let document = self.index.document(posting.position());
                let own_damping = if by_words { document.own_damping } else { bm25::NEUTRAL };
                let bm25 = term.rarity * bm25::weight(posting.frequency(), document.damping);
                let weight =
                    covers[usize::from(document.has_triggers())] * bm25::weight(posting.frequency(), own_damping);
                add(posting.position(), Sum { bm25, shared: Overlap { words, topic_words, weight } });
            }
        }
    }

    /// Of each group of related words, a record gets its best one.
    fn count_related(&self, tallies: &mut Tallies<'_>) {
        if self.prompt.related.is_empty() {
            return;
        }
        // By the tally's place: the last group that it met, counted from 1, and what that has added to its score.
        let mut bests = vec![(0_u32, 0.0_f32); tallies.list.len()];
        let groups = (1..).zip(&self.prompt.related);
        for (group, term) in groups.flat_map(|(group, terms)| terms.iter().map(move |term| (group, term))) {
            for posting in &*term.postings {
                let (place, document, tally) = tallies.of(posting.position());
                let best = &mut bests[place];
                let share = RELATED_SCORE * term.rarity * bm25::weight(posting.frequency(), document.damping);
                if best.0 != group {
                    *best = (group, 0.0);
                    tally.sum.shared.topic_words += 1.0;
                    tally.sum.shared.weight += RELATED_COVER;
                }
                if share > best.1 {
                    tally.sum.bm25 += share - std::mem::replace(&mut best.1, share);
                }
            }
        }
    }

    /// No score is negative, so their bits are in their order.
    #[inline]
    pub(super) fn order(&self, tally: &Tally) -> u64 {
        let score = if self.has_extras() { self.with_extras(tally) } else { tally.sum.bm25 } * tally.factor;
        u64::from(score.to_bits()) << 32 | u64::from(if self.is_oldest_first { !tally.number } else { tally.number })
    }

    /// Out of line, so that the usual loop over thousands of tallies stays small.
    #[inline(never)]
    fn with_extras(&self, tally: &Tally) -> f32 {
        tally.sum.bm25 + self.meaning(tally.position as usize) + self.bonus(tally.position as usize)
    }

    /// Returns `None` for a record that is not relevant after all.
    #[inline]
    pub(super) fn hit(&self, tally: &Tally, order: u64) -> Option<Hit> {
        let position = tally.position as usize;
        let likeness = self.likeness_of(position);
        let strength = if self.bonus(position) > 0.0 {
            Strength::Given
        } else if (tally.sum.shared.topic_words > 0.0 && tally.sum.bm25 > 0.0)
            || likeness.is_some_and(|likeness| likeness >= RELEVANT_LIKENESS)
        {
            self.scale.grade(tally.sum.shared, self.index.document(position).has_triggers(), likeness)
        } else {
            return None;
        };
        Some(Hit { order, position, strength })
    }

    /// Returns at least those that [`Self::hit`] finds strong or given, at a fraction of its cost.
    pub(super) fn strong_among(&self, tallies: &[Tally]) -> Vec<Tally> {
        let (scale, tallies) = (self.scale, tallies.iter().copied());
        if !self.has_extras() {
            return tallies.filter(|tally| scale.is_strong_by_words(tally.sum.shared)).collect();
        }
        let is_given = |tally: &Tally| self.bonus(tally.position as usize) > 0.0;
        tallies
            .filter(|tally| self.uses_a_model() || scale.is_strong_by_words(tally.sum.shared) || is_given(tally))
            .collect()
    }

    /// Takes a hit's score apart. The sums run in the order of [`Self::tallies`], so the total is the same.
    pub(super) fn breakdown(&self, position: usize) -> Score {
        let share = |term: &Term<'_>, part: f32| {
            let found = term.postings.binary_search_by_key(&position, |posting| posting.position()).ok()?;
            let weight = bm25::weight(term.postings[found].frequency(), self.index.document(position).damping);
            Some((term.text.clone(), part * term.rarity * weight))
        };
        let best_of = |group: &Vec<Term<'_>>| {
            group.iter().filter_map(|term| share(term, RELATED_SCORE)).max_by(|a, b| a.1.total_cmp(&b.1))
        };
        let own = self.prompt.terms.iter().filter_map(|term| share(term, 1.0));
        let terms: Vec<_> = own.chain(self.prompt.related.iter().filter_map(best_of)).collect();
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

    fn has_extras(&self) -> bool {
        self.has_bonuses || self.uses_a_model()
    }

    fn meaning(&self, position: usize) -> f32 {
        self.likeness_of(position).map_or(0.0, |likeness| self.meaning_weight * likeness)
    }

    fn likeness_of(&self, position: usize) -> Option<f32> {
        self.likeness.as_ref().map(|likeness| likeness.get(position).copied().unwrap_or(0.0))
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

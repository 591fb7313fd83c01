//! Measures how alike two texts are, and finds the likely matches of one among many.

use std::sync::LazyLock;

use regex::Regex;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::record::text::pattern;

/// Bounds the work for one text, where thousands have its words.
const MAX_COMPARED: usize = 128;
/// A shorter text is found in a long one by chance.
const MIN_TERMS_CONTAINED: usize = 9;
const MIN_TERMS_ABSORBED: usize = 4;
/// To stand within another text counts for less than to be it.
const CONTAINED_PERCENT: usize = 75;

static WORD: LazyLock<Regex> = LazyLock::new(|| pattern(r"\p{Han}|[\p{Alphabetic}0-9--\p{Han}]+"));

/// A text's words, and its pairs of neighbours. Each Chinese character is a word.
#[derive(Debug, Default)]
pub(crate) struct Terms(Vec<u64>);

impl Terms {
    pub(crate) fn of(text: &str) -> Self {
        let mut terms: Vec<u64> =
            WORD.find_iter(&text.to_lowercase()).map(|word| xxh3_64(word.as_str().as_bytes())).collect();
        let pairs: Vec<u64> = terms.windows(2).map(|pair| xxh3_64_with_seed(&pair[0].to_le_bytes(), pair[1])).collect();
        terms.extend(pairs);
        terms.sort_unstable();
        terms.dedup();
        Self(terms)
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    /// Returns the percentage of their terms that the two share.
    pub(crate) fn shared_with(&self, other: &Self) -> usize {
        (200 * self.count_in(other)).checked_div(self.len() + other.len()).unwrap_or(0)
    }

    /// The same, but a text that has grown or was cut still counts as close.
    pub(crate) fn closeness(&self, other: &Self) -> usize {
        let (shorter, common) = (self.len().min(other.len()), self.count_in(other));
        let is_contained = shorter >= MIN_TERMS_CONTAINED && 2 * common >= shorter;
        self.shared_with(other).max(if is_contained { CONTAINED_PERCENT * common / shorter } else { 0 })
    }

    /// Returns the percentage of it that `merged` has, if that is most, and much of it was not in `before`.
    pub(crate) fn absorbed_by(&self, merged: &Self, before: &Self) -> Option<usize> {
        let held: Vec<&u64> = self.0.iter().filter(|term| merged.0.binary_search(term).is_ok()).collect();
        let gained = held.iter().filter(|term| before.0.binary_search(term).is_err()).count();
        let is_absorbed = held.len() >= MIN_TERMS_ABSORBED && 2 * held.len() >= self.len() && 3 * gained >= self.len();
        (is_absorbed && merged.len() > self.len()).then(|| 100 * held.len() / self.len())
    }

    fn count_in(&self, other: &Self) -> usize {
        self.0.iter().filter(|term| other.0.binary_search(term).is_ok()).count()
    }
}

/// Each term with each text that has it, in order. Most pairs of words are in one text, so lists would waste memory.
#[derive(Debug, Default)]
pub(crate) struct Holders(Vec<(u64, usize)>);

impl Holders {
    pub(crate) fn of<'a>(texts: impl IntoIterator<Item = (usize, &'a Terms)>) -> Self {
        texts.into_iter().flat_map(|(index, terms)| terms.0.iter().map(move |term| (*term, index))).collect()
    }

    /// Returns those that share its rarest terms.
    pub(crate) fn near(&self, terms: &Terms) -> Vec<usize> {
        let mut lists: Vec<_> = terms.0.iter().map(|term| self.holding(*term)).collect();
        lists.sort_by_key(ExactSizeIterator::len);
        let mut near: Vec<usize> = lists.into_iter().flatten().take(MAX_COMPARED).collect();
        near.sort_unstable();
        near.dedup();
        near
    }

    pub(crate) fn holding(&self, term: u64) -> impl ExactSizeIterator<Item = usize> {
        let start = self.0.partition_point(|(held, _)| *held < term);
        let end = self.0.partition_point(|(held, _)| *held <= term);
        self.0[start..end].iter().map(|(_, index)| *index)
    }
}

impl FromIterator<(u64, usize)> for Holders {
    fn from_iter<I: IntoIterator<Item = (u64, usize)>>(pairs: I) -> Self {
        let mut held = Vec::from_iter(pairs);
        held.sort_unstable();
        Self(held)
    }
}

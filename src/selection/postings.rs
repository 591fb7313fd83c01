//! For each term, the records that have it. Three flat arrays, so that loading and merging are plain copies.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

const GUESS_ERROR: usize = 32;

/// A record's position in the upper 24 bits, and how often it has the term in the lower 8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Posting(u32);

impl Posting {
    pub(super) fn new(position: usize, frequency: usize) -> Option<Self> {
        // BM25 gives next to nothing for further repeats.
        let frequency = u8::try_from(frequency).unwrap_or(u8::MAX);
        Some(Self(u32::try_from(position).ok()?.checked_mul(256)? | u32::from(frequency)))
    }

    pub(super) fn position(self) -> usize {
        (self.0 >> 8) as usize
    }

    pub(super) fn frequency(self) -> u8 {
        self.0.to_le_bytes()[0]
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Postings {
    /// The terms' hashes, in order.
    #[serde(with = "crate::disk::plain")]
    terms: Vec<u64>,
    /// Where each term's postings end. They start where those of the term before it end.
    #[serde(with = "crate::disk::plain")]
    ends: Vec<u32>,
    /// Each term's in the order of their positions.
    #[serde(with = "crate::disk::plain")]
    all: Vec<Posting>,
}

impl Postings {
    pub(super) fn of(&self, hash: u64) -> &[Posting] {
        let near = self.surroundings(hash);
        self.terms[near.clone()].binary_search(&hash).map_or(&[], |found| self.of_term(near.start + found))
    }

    /// Hashes are spread evenly, so a term's place can be guessed. Each step of a search is a miss in the CPU's cache.
    fn surroundings(&self, hash: u64) -> Range<usize> {
        let count = self.terms.len();
        let place_of = |hash: u64| usize::try_from((u128::from(hash) * count as u128) >> 64).unwrap_or(0);
        let first = place_of(hash);
        let guess = self.terms.get(first).map_or(0, |there| (2 * first).saturating_sub(place_of(*there)));
        let near = guess.saturating_sub(GUESS_ERROR).min(count)..count.min(guess + GUESS_ERROR);
        let holds = self.terms[near.clone()].first().zip(self.terms[near.clone()].last());
        if holds.is_some_and(|(low, high)| (low..=high).contains(&&hash)) { near } else { 0..count }
    }

    fn of_term(&self, number: usize) -> &[Posting] {
        let start = number.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.all[start as usize..self.ends[number] as usize]
    }

    /// Returns these without the positions that `is_kept` denies or lacks, and with `added`.
    pub(super) fn merged(&self, is_kept: &[bool], mut added: Vec<(u64, Posting)>) -> Self {
        added.sort_unstable();
        let terms = self.terms.len() + added.len().min(1024);
        let all = Vec::with_capacity(self.all.len() + added.len());
        let mut merged = Self { terms: Vec::with_capacity(terms), ends: Vec::with_capacity(terms), all };
        let mut added = added.chunk_by(|one, next| one.0 == next.0).peekable();
        for (number, &hash) in self.terms.iter().enumerate() {
            while let Some(new) = added.next_if(|new| new[0].0 < hash) {
                merged.push(new[0].0, &[], is_kept, new);
            }
            merged.push(hash, self.of_term(number), is_kept, added.next_if(|new| new[0].0 == hash).unwrap_or_default());
        }
        for new in added {
            merged.push(new[0].0, &[], is_kept, new);
        }
        merged
    }

    fn push(&mut self, hash: u64, old: &[Posting], is_kept: &[bool], new: &[(u64, Posting)]) {
        let start = self.all.len();
        self.all.extend(old.iter().filter(|posting| is_kept.get(posting.position()) == Some(&true)));
        self.all.extend(new.iter().map(|(_, posting)| posting));
        if !old.is_empty() && !new.is_empty() {
            self.all[start..].sort();
        }
        if let Some(end) = u32::try_from(self.all.len()).ok().filter(|end| *end as usize > start) {
            self.terms.push(hash);
            self.ends.push(end);
        }
    }

    pub(super) fn is_sound(&self, positions: usize) -> bool {
        (self.terms.len(), self.ends.last().map_or(0, |end| *end as usize)) == (self.ends.len(), self.all.len())
            && self.ends.is_sorted()
            && self.all.iter().map(|posting| posting.0).max().is_none_or(|last| Posting(last).position() < positions)
    }
}

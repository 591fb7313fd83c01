//! For each term, the records that have it. Three flat arrays, so that loading and merging are plain copies.

use serde::{Deserialize, Serialize};

/// A record's position in the upper 24 bits, and how often it has the term in the lower 8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Posting(#[serde(with = "postcard::fixint::le")] u32);

impl Posting {
    /// BM25 gives next to nothing for further repeats.
    pub(super) const MAX_FREQUENCY: u8 = u8::MAX;

    pub(super) fn new(position: usize, frequency: usize) -> Option<Self> {
        let frequency = u8::try_from(frequency).unwrap_or(Self::MAX_FREQUENCY);
        Some(Self(u32::try_from(position).ok()?.checked_mul(256)? | u32::from(frequency)))
    }

    pub(super) fn position(self) -> usize {
        (self.0 >> 8) as usize
    }

    pub(super) fn frequency(self) -> u8 {
        self.0.to_le_bytes()[0]
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Term {
    #[serde(with = "postcard::fixint::le")]
    hash: u64,
    /// Where its postings end. They start where those of the term before it end.
    #[serde(with = "postcard::fixint::le")]
    end: u32,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Postings {
    /// In the order of their hashes.
    terms: Vec<Term>,
    /// Each term's in the order of their positions.
    postings: Vec<Posting>,
}

impl Postings {
    pub(super) fn of(&self, hash: u64) -> &[Posting] {
        self.terms.binary_search_by_key(&hash, |term| term.hash).map_or(&[], |number| self.of_term(number))
    }

    fn of_term(&self, number: usize) -> &[Posting] {
        let start = number.checked_sub(1).map_or(0, |before| self.terms[before].end);
        &self.postings[start as usize..self.terms[number].end as usize]
    }

    /// Returns these without the positions that `is_kept` denies or lacks, and with `added`.
    pub(super) fn merged(&self, is_kept: &[bool], mut added: Vec<(u64, Posting)>) -> Self {
        added.sort_unstable();
        let mut merged = Self {
            terms: Vec::with_capacity(self.terms.len() + added.len().min(1024)),
            postings: Vec::with_capacity(self.postings.len() + added.len()),
        };
        let mut added = added.chunk_by(|one, next| one.0 == next.0).peekable();
        for (number, term) in self.terms.iter().enumerate() {
            while let Some(new) = added.next_if(|new| new[0].0 < term.hash) {
                merged.push(new[0].0, &[], is_kept, new);
            }
            let new = added.next_if(|new| new[0].0 == term.hash).unwrap_or_default();
            merged.push(term.hash, self.of_term(number), is_kept, new);
        }
        for new in added {
            merged.push(new[0].0, &[], is_kept, new);
        }
        merged
    }

    fn push(&mut self, hash: u64, old: &[Posting], is_kept: &[bool], new: &[(u64, Posting)]) {
        let start = self.postings.len();
        self.postings.extend(old.iter().filter(|posting| is_kept.get(posting.position()) == Some(&true)));
        self.postings.extend(new.iter().map(|(_, posting)| posting));
        if !old.is_empty() && !new.is_empty() {
            self.postings[start..].sort();
        }
        let end = u32::try_from(self.postings.len()).ok().filter(|end| *end as usize > start);
        self.terms.extend(end.map(|end| Term { hash, end }));
    }

    pub(super) fn is_sound(&self, positions: usize) -> bool {
        self.terms.is_sorted_by(|one, next| one.hash < next.hash && one.end <= next.end)
            && self.terms.last().map_or(0, |last| last.end as usize) == self.postings.len()
            && self.postings.iter().max().is_none_or(|last| last.position() < positions)
    }
}

//! For each term, the records that have it. Two flat arrays, so that a prompt reads only the parts for its terms.

use std::borrow::Cow;

use bytemuck::{Pod, Zeroable};

use crate::disk::{Column, PartsIn, PartsOut};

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

/// Where a term's postings are.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Span {
    hash: u64,
    start: u32,
    end: u32,
}

impl Span {
    fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Postings {
    /// In the order of their hashes.
    terms: Column<Span>,
    /// Each term's in the order of their positions.
    all: Column<Posting>,
}

impl Postings {
    pub(super) fn of(&self, hash: u64) -> Cow<'_, [Posting]> {
        self.terms.find(hash, |span| span.hash).map(|span| self.all.part(span.range())).unwrap_or_default()
    }

    /// Yields the postings of each term.
    pub(super) fn lists(&self) -> impl Iterator<Item = (u64, &[Posting])> {
        let all = self.all.whole();
        self.terms.whole().iter().map(|span| (span.hash, all.get(span.range()).unwrap_or_default()))
    }

    /// Returns these without the positions that `is_kept` denies or lacks, and with `added`.
    pub(super) fn merged(&self, is_kept: &[bool], mut added: Vec<(u64, Posting)>) -> Self {
        added.sort_unstable();
        let mut terms = Vec::with_capacity(self.terms.len() + added.len().min(1024));
        let mut all: Vec<Posting> = Vec::with_capacity(self.all.len() + added.len());
        let mut push = |hash: u64, old: &[Posting], new: &[(u64, Posting)]| {
            let start = all.len();
            all.extend(old.iter().filter(|posting| is_kept.get(posting.position()) == Some(&true)));
            all.extend(new.iter().map(|(_, posting)| posting));
            if !old.is_empty() && !new.is_empty() {
                all[start..].sort();
            }
            if let (Ok(start), Ok(end), true) = (start.try_into(), all.len().try_into(), all.len() > start) {
                terms.push(Span { hash, start, end });
            }
        };
        let mut added = added.chunk_by(|one, next| one.0 == next.0).peekable();
        for (hash, old) in self.lists() {
            while let Some(new) = added.next_if(|new| new[0].0 < hash) {
                push(new[0].0, &[], new);
            }
            push(hash, old, added.next_if(|new| new[0].0 == hash).unwrap_or_default());
        }
        added.for_each(|new| push(new[0].0, &[], new));
        Self { terms: terms.into(), all: all.into() }
    }

    pub(super) fn read_whole(&self) {
        let _ = (self.terms.whole(), self.all.whole());
    }

    pub(super) fn write<'a>(&'a self, parts: &mut PartsOut<'a>) {
        parts.column(self.terms.whole());
        parts.column(self.all.whole());
    }

    pub(super) fn read(parts: &mut PartsIn) -> Option<Self> {
        Some(Self { terms: parts.column()?, all: parts.column()? })
    }
}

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

    /// Returns these without the positions that `is_kept` denies or lacks.
    ///
    /// It goes through them all at once, since most terms have too few for a loop of their own to pay.
    pub(super) fn keeping(&self, is_kept: &[bool]) -> Self {
        let (mut all, mut gaps) = (Vec::with_capacity(self.all.len()), Vec::new());
        for (place, posting) in (0..).zip(self.all.whole()) {
            match is_kept.get(posting.position()) {
                Some(true) => all.push(*posting),
                _ => gaps.push(place),
            }
        }
        let (mut gaps, mut passed) = (gaps.into_iter().peekable(), 0);
        let mut moved = |place: u32| {
            while gaps.next_if(|gap| *gap < place).is_some() {
                passed += 1;
            }
            place.saturating_sub(passed)
        };
        let spans = self.terms.whole().iter();
        let mut terms: Vec<_> = spans.map(|it| Span { start: moved(it.start), end: moved(it.end), ..*it }).collect();
        terms.retain(|span| span.start < span.end);
        Self { terms: terms.into(), all: all.into() }
    }

    /// Returns these and `added`, each of which comes with its term's hash.
    pub(super) fn with(self, mut added: Vec<(u64, Posting)>) -> Self {
        if added.is_empty() {
            return self;
        }
        added.sort_unstable();
        let mut terms = Vec::with_capacity(self.terms.len() + added.len().min(1024));
        let mut all: Vec<Posting> = Vec::with_capacity(self.all.len() + added.len());
        let mut push = |hash: u64, old: &[Posting], new: &[(u64, Posting)]| {
            let start = all.len();
            all.extend_from_slice(old);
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

#[cfg(test)]
mod tests {
    use proptest::collection::{btree_set, vec};
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn taking_records_out_gives_what_a_fresh_start_would(
            pairs in btree_set((0..12_u64, 0..12_usize), 0..60),
            is_kept in vec(any::<bool>(), 0..12),
        ) {
            let of = |wanted: &dyn Fn(usize) -> bool| {
                let pairs = pairs.iter().filter(|(_, position)| wanted(*position));
                Postings::default().with(pairs.map(|&(hash, at)| (hash, Posting::new(at, 1).unwrap())).collect())
            };
            let (kept, fresh) = (of(&|_| true).keeping(&is_kept), of(&|at| is_kept.get(at) == Some(&true)));
            prop_assert!(kept.lists().eq(fresh.lists()));
        }
    }
}

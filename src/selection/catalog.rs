//! A card for every line of the registry, and the terms of every promoted record, whoever may see it.
//!
//! Each card depends on its own line alone. So a catalog of any age can be brought up to date by the lines' marks.

use std::sync::Arc;

use super::card::{Card, Standing};
use super::postings::{Posting, Postings};
use crate::disk::{Column, Paged, Pages, PartsIn, PartsOut, Rows, made_by};
use crate::record::text::Fingerprint;
use crate::store::{Edition, Entry, LineHash};

const NO_CARD: Card = Card { id: None, standing: Standing::OutOfUse };

#[derive(Clone, Debug, Default)]
pub(crate) struct Catalog {
    edition: Edition,
    marks: Column<LineHash>,
    cards: Rows<Card>,
    pub(super) postings: Postings,
    /// Each id is filed like a term.
    ids: Postings,
    /// The cache that it is read from, part by part.
    pages: Option<Arc<Pages>>,
}

impl Paged for Catalog {
    // The manifest pins the stemmer.
    const MAKER: u64 = made_by!(
        "catalog.rs",
        "card.rs",
        "postings.rs",
        "terms.rs",
        "../disk/rows.rs",
        "../record/stored.rs",
        "../record/text.rs",
        "../record/vocabulary.rs",
        "../../Cargo.toml"
    );

    fn write<'a>(&'a self, parts: &mut PartsOut<'a>) {
        parts.value(&self.edition);
        parts.column(self.marks.whole());
        self.cards.write(parts);
        self.postings.write(parts);
        self.ids.write(parts);
    }

    fn read(parts: &mut PartsIn) -> Option<Self> {
        let catalog = Self {
            edition: parts.value()?,
            marks: parts.column()?,
            cards: Rows::read(parts)?,
            postings: Postings::read(parts)?,
            ids: Postings::read(parts)?,
            pages: Some(parts.pages()),
        };
        (catalog.marks.len() == catalog.cards.len()).then_some(catalog)
    }
}

impl Catalog {
    pub(crate) fn edition(&self) -> Edition {
        self.edition
    }

    pub(crate) fn lines(&self) -> usize {
        self.marks.len()
    }

    /// Whether a part that was read from the cache was damaged. Whatever was decided on it must be dropped.
    pub(crate) fn is_damaged(&self) -> bool {
        self.pages.as_ref().is_some_and(|pages| pages.is_damaged())
    }

    /// Reads what is still in the cache, and says whether all of it was sound.
    pub(crate) fn is_whole(&self) -> bool {
        let _ = (self.marks.whole(), self.cards.whole(), self.postings.read_whole(), self.ids.read_whole());
        !self.is_damaged()
    }

    pub(super) fn card(&self, position: usize) -> &Card {
        self.cards.get(position).unwrap_or(&NO_CARD)
    }

    pub(super) fn cards(&self) -> &[Card] {
        self.cards.whole()
    }

    /// Of lines with one id, only the first counts.
    pub(super) fn position(&self, id: Fingerprint) -> Option<usize> {
        let lines = self.ids.of(id.short());
        lines.iter().map(|line| line.position()).find(|position| self.card(*position).id == Some(id))
    }

    /// Yields the cards of the lines that count, with their positions.
    pub(super) fn first_cards(&self) -> impl Iterator<Item = (usize, &Card)> {
        let shared = self.ids.lists().filter(|(_, lines)| lines.len() > 1).flat_map(|(_, lines)| lines);
        let is_repeat = |position: &usize| self.card(*position).id.and_then(|id| self.position(id)) != Some(*position);
        let repeats: foldhash::HashSet<usize> = shared.map(|line| line.position()).filter(is_repeat).collect();
        self.cards().iter().enumerate().filter(move |(position, card)| card.id.is_some() && !repeats.contains(position))
    }

    /// Yields the positions of the lines that it does not have.
    pub(crate) fn lacks<'a>(&'a self, marks: &'a [LineHash]) -> impl Iterator<Item = usize> + 'a {
        let own = self.marks.whole();
        (0..marks.len()).filter(move |position| own.get(*position) != marks.get(*position))
    }

    /// Returns the catalog of the lines with these marks, reading only those that this one does not have.
    pub(crate) fn updated(self, edition: Edition, marks: &[LineHash], read: impl Fn(usize) -> Arc<Entry>) -> Self {
        let own = self.marks.whole();
        let is_kept: Vec<bool> = (0..marks.len()).map(|position| own.get(position) == marks.get(position)).collect();
        let mut cards = self.cards.into_vec();
        let is_lost =
            |(position, card): (usize, &Card)| is_kept.get(position) != Some(&true) && card.promoted().is_some();
        let loses_terms = cards.iter().enumerate().any(is_lost);
        cards.resize(marks.len(), NO_CARD);

        let (mut added, mut added_ids, mut hashes) = (Vec::new(), Vec::new(), Vec::new());
        for position in (0..marks.len()).filter(|position| !is_kept[*position]) {
            hashes.clear();
            cards[position] = Card::of(&read(position), &mut hashes);
            hashes.sort_unstable();
            added.extend(hashes.chunk_by(u64::eq).filter_map(|run| Some((run[0], Posting::new(position, run.len())?))));
            added_ids.extend(cards[position].id.map(Fingerprint::short).zip(Posting::new(position, 1)));
        }
        let kept = if loses_terms { self.postings.keeping(&is_kept) } else { self.postings };
        Self {
            edition,
            marks: marks.to_vec().into(),
            cards: cards.into(),
            postings: kept.with(added),
            ids: self.ids.keeping(&is_kept).with(added_ids),
            pages: None,
        }
    }

    /// Yields the fingerprint of each promoted text, with its position.
    pub(crate) fn promoted_texts(&self) -> impl Iterator<Item = (usize, Fingerprint)> {
        self.cards().iter().enumerate().filter_map(|(position, card)| Some((position, card.promoted()?.text)))
    }
}

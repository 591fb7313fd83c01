//! A card for every line of the registry, and the terms of every promoted record, whoever may see it.
//!
//! Each card depends on its own line alone. So a catalog of any age can be brought up to date by the lines' marks.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::card::{Card, Standing};
use super::postings::{Posting, Postings};
use crate::disk::{Cached, made_by};
use crate::record::text::Fingerprint;
use crate::store::{Entry, LineHash};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Catalog {
    #[serde(with = "crate::disk::plain")]
    marks: Vec<LineHash>,
    pub(super) cards: Vec<Card>,
    pub(super) postings: Postings,
}

impl Cached for Catalog {
    const NAME: &str = "words";
    // The manifest pins the stemmer.
    const MAKER: u64 = made_by!(
        "catalog.rs",
        "card.rs",
        "postings.rs",
        "terms.rs",
        "../record/stored.rs",
        "../record/text.rs",
        "../record/vocabulary.rs",
        "../../Cargo.toml"
    );

    fn is_sound(&self) -> bool {
        self.marks.len() == self.cards.len() && self.postings.is_sound(self.cards.len())
    }
}

impl Catalog {
    pub(crate) fn is_of(&self, marks: &[LineHash]) -> bool {
        self.marks == marks
    }

    /// Yields the positions of the lines that it does not have.
    pub(crate) fn lacks<'a>(&'a self, marks: &'a [LineHash]) -> impl Iterator<Item = usize> + 'a {
        (0..marks.len()).filter(|position| self.marks.get(*position) != marks.get(*position))
    }

    /// Makes it the catalog of the lines with these marks, reading only those that it does not have.
    pub(crate) fn update(&mut self, marks: &[LineHash], read: impl Fn(usize) -> Arc<Entry>) {
        let is_kept: Vec<bool> =
            (0..marks.len()).map(|position| self.marks.get(position) == marks.get(position)).collect();
        let is_lost =
            |(position, card): (usize, &Card)| is_kept.get(position) != Some(&true) && card.promoted().is_some();
        let loses_terms = self.cards.iter().enumerate().any(is_lost);
        self.cards.resize(marks.len(), Card { id: None, standing: Standing::OutOfUse });
        marks.clone_into(&mut self.marks);

        let (mut added, mut hashes) = (Vec::new(), Vec::new());
        for position in (0..marks.len()).filter(|position| !is_kept[*position]) {
            hashes.clear();
            self.cards[position] = Card::of(&read(position), &mut hashes);
            hashes.sort_unstable();
            added.extend(hashes.chunk_by(u64::eq).filter_map(|run| Some((run[0], Posting::new(position, run.len())?))));
        }
        if loses_terms || !added.is_empty() {
            self.postings = self.postings.merged(&is_kept, added);
        }
    }

    /// Yields the fingerprint of each promoted text, with its position.
    pub(crate) fn promoted_texts(&self) -> impl Iterator<Item = (usize, Fingerprint)> {
        self.cards.iter().enumerate().filter_map(|(position, card)| Some((position, card.promoted()?.text)))
    }
}

//! A card for every line of the registry, and the terms of every promoted record, whoever may see it.
//!
//! Each card depends on its own line alone. So a catalog of any age can be brought up to date by the lines' marks.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::card::Card;
use super::postings::{Posting, Postings};
use crate::disk::{Cached, made_by};
use crate::record::text::Fingerprint;
use crate::store::{Entry, Mark};

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Catalog {
    marks: Vec<Mark>,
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
    pub(crate) fn is_of(&self, marks: &[Mark]) -> bool {
        self.marks == marks
    }

    /// Returns the catalog of the lines with these marks, reading only those that this one does not have.
    pub(crate) fn updated(&self, marks: &[Mark], read: impl Fn(usize) -> Arc<Entry>) -> Self {
        let is_kept: Vec<bool> = marks.iter().zip(&self.marks).map(|(new, old)| new == old).collect();
        let (mut added, mut hashes) = (Vec::new(), Vec::new());
        let card = |position: usize| {
            if is_kept.get(position) == Some(&true) {
                return self.cards[position].clone();
            }
            hashes.clear();
            let card = Card::of(&read(position), &mut hashes);
            hashes.sort_unstable();
            added.extend(hashes.chunk_by(u64::eq).filter_map(|run| Some((run[0], Posting::new(position, run.len())?))));
            card
        };
        let cards = (0..marks.len()).map(card).collect();
        Self { marks: marks.to_vec(), cards, postings: self.postings.merged(&is_kept, added) }
    }

    /// Yields the fingerprint of each promoted text, with its position.
    pub(crate) fn promoted_texts(&self) -> impl Iterator<Item = (usize, Fingerprint)> {
        self.cards.iter().enumerate().filter_map(|(position, card)| Some((position, card.promoted()?.text)))
    }
}

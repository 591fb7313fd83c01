//! The part of the catalog that one audience could be served at one time.
//!
//! Word statistics come from those records alone, so that nothing else can move a score.

use std::ops::Range;
use std::sync::Arc;

use foldhash::{HashMap, HashMapExt};

use super::bm25;
use super::card::{Card, Promoted, Standing, tag_hash};
use super::catalog::Catalog;
use super::gate::{Audience, Rivals};
use super::paths::PathRules;
use super::postings::Posting;
use crate::record::shell::Commands;
use crate::record::text::Fingerprint;
use crate::record::{Scope, Timestamp};

#[derive(Debug)]
pub(crate) struct Index {
    catalog: Arc<Catalog>,
    /// The seconds in which no record has expired or fallen due that had not when this was built.
    valid: Range<i64>,
    /// Of lines with one id, only the first counts.
    positions: HashMap<Fingerprint, usize>,
    pub(crate) rivals: Rivals,
    /// The records that it may see and that have not expired.
    pub(crate) visible: Vec<usize>,
    /// By position.
    pub(super) documents: Vec<Document>,
    pub(super) ranked: usize,
    /// Whether every posting is of a ranked record, so that none needs to be looked at to count them.
    ranks_all: bool,
    pub(super) with_paths: PathRules,
    pub(super) with_query_tag: Vec<usize>,
    pub(super) pinned: Vec<usize>,
    pub(crate) with_commands: Vec<usize>,
    /// The owner of each scope that is served.
    owners: Vec<(Scope, Option<Fingerprint>)>,
}

/// What ranking reads of each match, packed close.
#[derive(Clone, Copy, Debug)]
pub(super) struct Document {
    pub damping: f32,
    /// The same against a fixed length, which no other record can move.
    pub own_damping: f32,
    pub has_triggers: bool,
    pub factor: f32,
    /// Its place among the ranked records, from the oldest.
    pub recency: u32,
    pub tokens: u32,
}

const NOT_RANKED: Document = Document {
    damping: bm25::ABSENT,
    own_damping: bm25::ABSENT,
    has_triggers: false,
    factor: 0.0,
    recency: 0,
    tokens: 0,
};

impl Index {
    pub(crate) fn new(catalog: Arc<Catalog>, audience: &Audience, query_tags: &[String], now: Timestamp) -> Self {
        let (now, lines) = (now.unix(), catalog.cards.len());
        let mut positions = HashMap::with_capacity(lines);
        let owners: Vec<_> =
            audience.scopes.iter().map(|&scope| (scope, audience.owner(scope).map(Fingerprint::of))).collect();
        let may_see = |card: &Promoted| {
            owners.contains(&(card.scope, Some(card.owner)))
                && audience.privacy.contains(&card.privacy)
                && card.expires_at.is_none_or(|expiry| expiry > now)
        };
        let visible: Vec<(usize, &Promoted)> = (catalog.cards.iter().enumerate())
            .filter(|(position, card)| card.id.is_some_and(|id| *positions.entry(id).or_insert(*position) == *position))
            .filter_map(|(position, card)| Some((position, card.promoted().filter(|card| may_see(card))?)))
            .collect();
        let ranked = || {
            let current = visible.iter().filter(|(_, card)| card.review_by > now);
            current.filter_map(|&(position, card)| Some((position, card, card.factors?)))
        };

        let mut by_age: Vec<_> = ranked().collect();
        by_age.sort_by_key(|(_, card, _)| card.created_at);
        let count = by_age.len();
        let mean_length = bm25::mean_length(by_age.iter().map(|(_, card, _)| u64::from(card.length)).sum(), count);
        let mut documents = vec![NOT_RANKED; lines];
        for (recency, (position, card, factors)) in (0..).zip(by_age) {
            let (damping, factor) = (bm25::damping(card.length, mean_length), factors.evidence * factors.confidence);
            let (own_damping, has_triggers) = (bm25::damping(card.length, bm25::USUAL_LENGTH), card.has_triggers);
            documents[position] = Document { damping, own_damping, has_triggers, factor, recency, tokens: card.tokens };
        }
        let tagged = query_tags.iter().flat_map(|tag| catalog.postings.of(tag_hash(tag))).map(|found| found.position());
        let mut with_query_tag: Vec<usize> =
            tagged.filter(|&position| documents[position].damping.is_finite()).collect();
        with_query_tag.sort_unstable();
        with_query_tag.dedup();

        let lapses = visible.iter().flat_map(|(_, card)| [Some(card.review_by), card.expires_at]).flatten();
        Self {
            valid: now..lapses.filter(|lapse| *lapse > now).min().unwrap_or(i64::MAX),
            rivals: Rivals::contested(
                visible.iter().flat_map(|(position, card)| {
                    std::iter::once(&card.key).chain(&card.corrects).map(|key| (*position, *key, card.text))
                }),
                visible.len(),
            ),
            ranks_all: catalog.promoted_texts().count() == count,
            with_paths: PathRules::of(ranked().map(|(position, card, _)| (position, &*card.paths))),
            pinned: ranked().filter(|(_, card, _)| card.pinned).map(|(position, ..)| position).collect(),
            with_commands: ranked()
                .filter(|(_, card, _)| !card.commands.is_empty())
                .map(|(position, ..)| position)
                .collect(),
            visible: visible.into_iter().map(|(position, _)| position).collect(),
            ranked: count,
            positions,
            owners,
            documents,
            with_query_tag,
            catalog,
        }
    }

    pub(crate) fn is_current(&self, now: Timestamp) -> bool {
        self.valid.contains(&now.unix())
    }

    pub(crate) fn catalog(&self) -> &Arc<Catalog> {
        &self.catalog
    }

    pub(crate) fn position(&self, id: &str) -> Option<usize> {
        self.positions.get(&Fingerprint::of(id)).copied()
    }

    pub(crate) fn is_ranked(&self, position: usize) -> bool {
        self.documents[position].damping.is_finite()
    }

    pub(crate) fn ranked_texts(&self) -> impl Iterator<Item = (usize, Fingerprint)> {
        self.catalog.promoted_texts().filter(|(position, _)| self.is_ranked(*position))
    }

    pub(super) fn card(&self, position: usize) -> Option<&Promoted> {
        self.catalog.cards[position].promoted()
    }

    /// Returns a term's postings, and how many of them are of ranked records.
    pub(super) fn postings(&self, hash: u64) -> (&[Posting], usize) {
        let postings = self.catalog.postings.of(hash);
        let ranked = || postings.iter().filter(|posting| self.is_ranked(posting.position())).count();
        (postings, if self.ranks_all { postings.len() } else { ranked() })
    }

    /// Returns the text of a memory that is promoted, or was until it was revoked or superseded.
    pub(crate) fn text_of(&self, id: &str) -> Option<Fingerprint> {
        match &self.catalog.cards[self.position(id)?].standing {
            Standing::Promoted(card) => Some(card.text),
            Standing::Withdrawn { text, .. } => Some(*text),
            _ => None,
        }
    }

    pub(super) fn is_ours(&self, scope: Scope, owner: Fingerprint) -> bool {
        self.owners.contains(&(scope, Some(owner)))
    }

    /// Returns a number that changes with each withdrawal.
    pub(crate) fn withdrawals(&self) -> u64 {
        let weight = |(position, card): (u64, &Card)| match card.standing {
            Standing::Withdrawn { .. } => position,
            Standing::Erased(_) => position << 32,
            _ => 0,
        };
        (1..).zip(&self.catalog.cards).map(weight).fold(1, u64::wrapping_add)
    }

    /// Returns each of the records' commands that `line` runs, with its record.
    pub(crate) fn commanded_by(&self, line: &str) -> Vec<(usize, &String)> {
        if self.with_commands.is_empty() {
            return Vec::new();
        }
        let (commands, mut known) = (Commands::in_line(line), HashMap::<&String, bool>::new());
        let named = self.with_commands.iter().filter_map(|position| Some((*position, self.card(*position)?)));
        let named = named.flat_map(|(position, card)| card.commands.iter().map(move |pattern| (position, pattern)));
        named.filter(|(_, pattern)| *known.entry(pattern).or_insert_with(|| commands.include(pattern))).collect()
    }

    pub(crate) fn is_due(&self, position: usize, now: Timestamp) -> bool {
        self.card(position).is_some_and(|card| card.review_by <= now.unix())
    }

    pub(crate) fn has_checks(&self, position: usize) -> bool {
        self.card(position).is_some_and(|card| card.has_checks)
    }

    /// Returns the position and wording of each visible memory that has an origin, file by file.
    pub(crate) fn origins(&self) -> impl Iterator<Item = Vec<(usize, Fingerprint)>> {
        let mut by_file = foldhash::HashMap::<Fingerprint, Vec<_>>::default();
        for (position, origin) in self.visible.iter().filter_map(|at| Some((*at, self.card(*at)?.origin.as_ref()?))) {
            by_file.entry(origin.file).or_default().push((position, origin.wording));
        }
        by_file.into_values()
    }

    /// Yields the position of each record in quarantine, with its scope and owner.
    pub(crate) fn waiting(&self) -> impl Iterator<Item = (usize, (Scope, Fingerprint))> {
        self.catalog.cards.iter().enumerate().filter_map(|(position, card)| match card.standing {
            Standing::Waiting { scope, owner } if self.positions.get(&card.id?) == Some(&position) => {
                Some((position, (scope, owner)))
            }
            _ => None,
        })
    }
}

//! The part of the catalog that one audience could be served at one time.
//!
//! Word statistics come from those records alone, so that nothing else can move a score.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use bytemuck::{Pod, Zeroable};
use foldhash::{HashMap, HashMapExt};
use serde::{Deserialize, Serialize};

use super::bm25;
use super::card::{Promoted, Standing, tag_hash};
use super::catalog::Catalog;
use super::gate::{Audience, Rivals};
use super::paths::PathRules;
use super::postings::Posting;
use super::survey::Survey;
use crate::disk::{Paged, Pages, PartsIn, PartsOut, made_by};
use crate::record::shell::Commands;
use crate::record::text::Fingerprint;
use crate::record::{Privacy, Scope, Timestamp};
use crate::store::Edition;

#[derive(Debug)]
pub(crate) struct Index {
    catalog: Arc<Catalog>,
    /// That of the catalog which it was made from.
    edition: Edition,
    pub(super) sight: Sight,
    /// When the next record expires or falls due.
    valid_until: i64,
    pub(crate) rivals: Rivals,
    /// By position, each record's place among the ranked ones, from 1 for the oldest. The others have 0.
    numbers: Vec<u32>,
    /// By number.
    pub(super) documents: Vec<Document>,
    /// Whether every posting is of a ranked record, so that none needs to be looked at to count them.
    ranks_all: bool,
    pub(super) with_paths: PathRules,
    pub(super) with_query_tag: Vec<usize>,
    pub(super) pinned: Vec<usize>,
    pub(crate) with_commands: Vec<usize>,
    /// Plain recall needs none of it.
    survey: OnceLock<Survey>,
    /// The cache that the survey is read from, part by part.
    pages: Option<Arc<Pages>>,
}

/// An audience at one time, in the terms of cards.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Sight {
    /// The owner of each scope that is served.
    owners: Vec<(Scope, Option<Fingerprint>)>,
    privacy: Vec<Privacy>,
    now: i64,
}

impl Sight {
    pub(super) fn is_ours(&self, scope: Scope, owner: Fingerprint) -> bool {
        self.owners.contains(&(scope, Some(owner)))
    }

    pub(super) fn sees(&self, card: &Promoted) -> bool {
        self.is_ours(card.scope, card.owner)
            && self.privacy.contains(&card.privacy)
            && card.expires_at.is_none_or(|expiry| expiry > self.now)
    }

    pub(super) fn is_due(&self, card: &Promoted) -> bool {
        card.review_by <= self.now
    }
}

/// What ranking reads of each match, packed close.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Document {
    pub damping: f32,
    /// The same against a fixed length, which no other record can move.
    pub own_damping: f32,
    pub factor: f32,
    tokens: u16,
    has_triggers: u8,
    has_checks: u8,
}

impl Document {
    const NOT_RANKED: Self = Self {
        damping: bm25::ABSENT,
        own_damping: bm25::ABSENT,
        factor: 0.0,
        tokens: 0,
        has_triggers: 0,
        has_checks: 0,
    };

    pub(super) fn tokens(&self) -> u32 {
        self.tokens.into()
    }

    pub(super) fn has_triggers(&self) -> bool {
        self.has_triggers != 0
    }
}

impl Index {
    pub(crate) fn new(catalog: Arc<Catalog>, audience: &Audience, query_tags: &[String], now: Timestamp) -> Self {
        let owners = audience.scopes.iter().map(|&scope| (scope, audience.owner(scope).map(Fingerprint::of)));
        let sight = Sight { owners: owners.collect(), privacy: audience.privacy.clone(), now: now.unix() };
        let visible: Vec<(usize, &Promoted)> = (catalog.first_cards())
            .filter_map(|(position, card)| Some((position, card.promoted().filter(|card| sight.sees(card))?)))
            .collect();
        let ranked = || {
            let current = visible.iter().filter(|(_, card)| !sight.is_due(card));
            current.filter_map(|&(position, card)| Some((position, card, card.factors?)))
        };
        // Each pass over the cards of a large registry waits for memory, so the few with cues are picked out once.
        let has_cues = |card: &Promoted| card.pinned || !card.commands.is_empty() || !card.paths.is_empty();
        let cued: Vec<_> = ranked().filter(|(_, card, _)| has_cues(card)).collect();
        let ranked_with = |has_it: fn(&Promoted) -> bool| {
            cued.iter().filter(|(_, card, _)| has_it(card)).map(|(position, ..)| *position).collect()
        };

        let mut by_age: Vec<_> = ranked().collect();
        by_age.sort_by_key(|(_, card, _)| card.created_at);
        let count = by_age.len();
        let mean_length = bm25::mean_length(by_age.iter().map(|(_, card, _)| u64::from(card.length)).sum(), count);
        let (mut numbers, mut documents) = (vec![0; catalog.lines()], vec![Document::NOT_RANKED]);
        documents.extend((1..).zip(by_age).map(|(number, (position, card, factors))| {
            numbers[position] = number;
            Document {
                damping: bm25::damping(card.length, mean_length),
                own_damping: bm25::damping(card.length, bm25::USUAL_LENGTH),
                factor: factors.evidence * factors.confidence,
                tokens: card.tokens.try_into().unwrap_or(u16::MAX),
                has_triggers: card.has_triggers.into(),
                has_checks: card.has_checks.into(),
            }
        }));
        let tagged = query_tags.iter().flat_map(|tag| catalog.postings.of(tag_hash(tag)).into_owned());
        let mut with_query_tag: Vec<usize> = tagged.map(Posting::position).collect();
        with_query_tag.retain(|position| numbers.get(*position).is_some_and(|number| *number != 0));
        with_query_tag.sort_unstable();
        with_query_tag.dedup();

        let lapses = visible.iter().flat_map(|(_, card)| [Some(card.review_by), card.expires_at]).flatten();
        Self {
            edition: catalog.edition(),
            valid_until: lapses.filter(|lapse| *lapse > sight.now).min().unwrap_or(i64::MAX),
            rivals: Rivals::contested(
                visible.iter().flat_map(|(position, card)| {
                    std::iter::once(&card.key).chain(&card.corrects).map(|key| (*position, *key, card.text))
                }),
                visible.len(),
            ),
            ranks_all: catalog.promoted_texts().count() == count,
            with_paths: PathRules::of(cued.iter().map(|(position, card, _)| (*position, &*card.paths))),
            pinned: ranked_with(|card| card.pinned),
            with_commands: ranked_with(|card| !card.commands.is_empty()),
            numbers,
            documents,
            with_query_tag,
            sight,
            survey: OnceLock::new(),
            pages: None,
            catalog,
        }
    }

    /// Joins one from the cache to its catalog, unless it was made from another.
    pub(crate) fn joined_to(self, catalog: &Arc<Catalog>) -> Option<Self> {
        let is_its_own = (self.edition, self.numbers.len()) == (catalog.edition(), catalog.lines());
        is_its_own.then(|| Self { catalog: Arc::clone(catalog), ..self })
    }

    /// Whether no record has expired or fallen due that had not when this was made.
    pub(crate) fn is_current(&self, now: Timestamp) -> bool {
        (self.sight.now..self.valid_until).contains(&now.unix())
    }

    /// Whether a part that was read from a cache was damaged. Whatever was decided on it must be dropped.
    pub(crate) fn is_damaged(&self) -> bool {
        self.catalog.is_damaged() || self.pages.as_ref().is_some_and(|pages| pages.is_damaged())
    }

    pub(crate) fn catalog(&self) -> &Arc<Catalog> {
        &self.catalog
    }

    pub(crate) fn survey(&self) -> &Survey {
        self.survey.get_or_init(|| Survey::of(self))
    }

    pub(crate) fn position(&self, id: &str) -> Option<usize> {
        self.catalog.position(Fingerprint::of(id))
    }

    pub(super) fn ranked(&self) -> usize {
        self.documents.len() - 1
    }

    #[inline]
    pub(super) fn number(&self, position: usize) -> u32 {
        self.numbers.get(position).copied().unwrap_or(0)
    }

    pub(super) fn document(&self, position: usize) -> &Document {
        &self.documents[self.number(position) as usize]
    }

    pub(crate) fn is_ranked(&self, position: usize) -> bool {
        self.number(position) != 0
    }

    pub(crate) fn ranked_texts(&self) -> impl Iterator<Item = (usize, Fingerprint)> {
        let positions = (0..self.numbers.len()).filter(|position| self.is_ranked(*position));
        positions.filter_map(|position| Some((position, self.card(position)?.text)))
    }

    pub(super) fn card(&self, position: usize) -> Option<&Promoted> {
        self.catalog.card(position).promoted()
    }

    /// Returns a term's postings, and how many of them are of ranked records.
    pub(super) fn postings(&self, hash: u64) -> (Cow<'_, [Posting]>, usize) {
        let postings = self.catalog.postings.of(hash);
        let ranked = || postings.iter().filter(|posting| self.is_ranked(posting.position())).count();
        let holders = if self.ranks_all { postings.len() } else { ranked() };
        (postings, holders)
    }

    /// Returns the text of a memory that is promoted, or was until it was revoked or superseded.
    pub(crate) fn text_of(&self, id: &str) -> Option<Fingerprint> {
        match &self.catalog.card(self.position(id)?).standing {
            Standing::Promoted(card) => Some(card.text),
            Standing::Withdrawn { text, .. } => Some(*text),
            _ => None,
        }
    }

    /// Returns the first ranked record that has this text.
    pub(crate) fn holder_of(&self, text: Fingerprint) -> Option<usize> {
        let has_it = |position: &usize| self.card(*position).is_some_and(|card| card.text == text);
        self.survey().holders_of(text).filter(|position| self.is_ranked(*position)).find(has_it)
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

    pub(crate) fn has_checks(&self, position: usize) -> bool {
        match self.is_ranked(position) {
            true => self.document(position).has_checks != 0,
            false => self.card(position).is_some_and(|card| card.has_checks),
        }
    }
}

impl Paged for Index {
    const MAKER: u64 = Catalog::MAKER ^ made_by!("index.rs", "survey.rs", "bm25.rs", "gate.rs", "paths.rs");

    fn write<'a>(&'a self, parts: &mut PartsOut<'a>) {
        parts.value(&(self.edition, &self.sight, self.valid_until, self.ranks_all, &self.rivals));
        parts.value(&(&self.with_paths, &self.with_query_tag, &self.pinned, &self.with_commands));
        parts.column(&self.numbers);
        parts.column(&self.documents);
        self.survey().write(parts);
    }

    /// It is of no use until it is [joined](Self::joined_to) to its catalog.
    fn read(parts: &mut PartsIn) -> Option<Self> {
        let (edition, sight, valid_until, ranks_all, rivals) = parts.value()?;
        let (with_paths, with_query_tag, pinned, with_commands) = parts.value()?;
        let (numbers, documents): (Vec<u32>, Vec<Document>) = (parts.vec()?, parts.vec()?);
        ((numbers.iter().copied().max().unwrap_or(0) as usize) < documents.len()).then_some(())?;
        Some(Self {
            catalog: Arc::default(),
            edition,
            sight,
            valid_until,
            rivals,
            numbers,
            documents,
            ranks_all,
            with_paths,
            with_query_tag,
            pinned,
            with_commands,
            survey: Survey::read(parts)?.into(),
            pages: Some(parts.pages()),
        })
    }
}

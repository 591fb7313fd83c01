//! What recall needs to know of a line before it reads it. All of it is a claim until the gate has the line.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::gate::corrected_by;
use super::terms::for_each_term;
use crate::record::text::{DERIVED_KEY_PREFIX, Fingerprint};
use crate::record::{ErasedText, Level, Origin, Privacy, Record, Scope, Status};
use crate::store::{Body, Entry};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Card {
    pub id: Option<Fingerprint>,
    pub standing: Standing,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Standing {
    OutOfUse,
    Waiting {
        scope: Scope,
        owner: Fingerprint,
    },
    Promoted(Promoted),
    /// Revoked or superseded. An instruction file may still have its text.
    Withdrawn {
        scope: Scope,
        owner: Fingerprint,
        text: Fingerprint,
        /// Only of one that was revoked: a successor may have the same.
        wording: Option<Fingerprint>,
        is_revoked: bool,
    },
    Erased(Box<ErasedText>),
}

/// Times are Unix seconds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Promoted {
    pub scope: Scope,
    pub owner: Fingerprint,
    pub privacy: Privacy,
    pub key: Fingerprint,
    /// Stands for each memory that it has superseded.
    pub corrects: Box<[Fingerprint]>,
    pub text: Fingerprint,
    pub origin: Option<Box<Source>>,
    pub created_at: i64,
    pub review_by: i64,
    pub expires_at: Option<i64>,
    pub tokens: u32,
    /// How many terms it has.
    pub length: u32,
    /// `None` if no approval even claims to be for it.
    pub factors: Option<Factors>,
    pub pinned: bool,
    pub has_checks: bool,
    /// Whether it has enough of them to go by: a lone one is a rule file's description, which all its memories share.
    pub has_triggers: bool,
    pub paths: Box<[String]>,
    pub commands: Box<[String]>,
}

/// The origin of an imported memory.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Source {
    pub file: Fingerprint,
    pub wording: Fingerprint,
    pub is_reworded: bool,
}

impl Promoted {
    /// Returns what a unit of a file has, if it says the same as this memory.
    pub(super) fn wording(&self) -> Option<Fingerprint> {
        self.origin.as_ref().filter(|origin| !origin.is_reworded).map(|origin| origin.wording)
    }

    pub(super) fn is_among(&self, known: &HashSet<Fingerprint>) -> bool {
        known.contains(&self.text) || self.wording().is_some_and(|wording| known.contains(&wording))
    }
}

/// Both are small, so they decide only among close matches, and evidence outweighs confidence.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Factors {
    pub evidence: f32,
    pub confidence: f32,
}

impl Factors {
    #[expect(clippy::cast_possible_truncation, reason = "a factor needs few digits")]
    pub(super) fn of(record: &Record) -> Option<Self> {
        let (approval, _) = record.claimed_approvals().next()?;
        Some(Self {
            evidence: if record.grade(approval) == Level::A { 1.05 } else { 1.0 },
            confidence: (1.0 + 0.03 * record.confidence.value()) as f32,
        })
    }
}

impl Card {
    /// Returns the card, and adds the hash of each term and tag to `hashes`.
    pub(super) fn of(entry: &Entry, hashes: &mut Vec<u64>) -> Self {
        let standing = match entry.record() {
            Some(record) if record.status == Status::Promoted => Standing::Promoted(promoted(record, hashes)),
            Some(record) if record.status == Status::Quarantine => {
                Standing::Waiting { scope: record.scope, owner: Fingerprint::of(&record.owner) }
            }
            Some(record) if record.status != Status::Rejected => Standing::Withdrawn {
                scope: record.scope,
                owner: Fingerprint::of(&record.owner),
                text: Fingerprint::of_text(&record.text),
                wording: record.origin().filter(|_| record.status == Status::Revoked).map(|origin| origin.wording),
                is_revoked: record.status == Status::Revoked,
            },
            _ => match entry.body() {
                Body::Erased(tombstone) => Standing::Erased(Box::new(tombstone.text())),
                _ => Standing::OutOfUse,
            },
        };
        Self { id: entry.id().map(|id| Fingerprint::of(id)), standing }
    }

    pub(super) fn promoted(&self) -> Option<&Promoted> {
        match &self.standing {
            Standing::Promoted(promoted) => Some(promoted),
            _ => None,
        }
    }
}

fn promoted(record: &Record, hashes: &mut Vec<u64>) -> Promoted {
    let before = hashes.len();
    for text in searched_texts(record) {
        for_each_term(text, &mut |term, _| hashes.push(term_hash(term)));
    }
    let length = u32::try_from(hashes.len() - before).unwrap_or(u32::MAX);
    hashes.extend(record.tags.iter().map(|tag| tag_hash(tag)));
    Promoted {
        scope: record.scope,
        owner: Fingerprint::of(&record.owner),
        privacy: record.privacy,
        key: Fingerprint::of_key(&record.canonical_key),
        corrects: corrected_by(record).collect(),
        text: Fingerprint::of_text(&record.text),
        origin: record.origin().map(|Origin { file, wording, is_reworded }| {
            Box::new(Source { file: Fingerprint::of(file), wording, is_reworded })
        }),
        created_at: record.created_at.unix(),
        review_by: record.review_by.unix(),
        expires_at: record.expires_at.map(crate::record::Timestamp::unix),
        tokens: record.tokens,
        length,
        factors: Factors::of(record),
        pinned: record.pinned,
        has_checks: record.evidence.iter().any(|evidence| evidence.is_check() || evidence.file_checked().is_some()),
        has_triggers: record.triggers.len() > 1,
        paths: record.paths.clone().into(),
        commands: record.commands.clone().into(),
    }
}

fn searched_texts(record: &Record) -> impl Iterator<Item = &String> {
    let key = Some(&record.canonical_key).filter(|key| !key.starts_with(DERIVED_KEY_PREFIX));
    [&record.text].into_iter().chain(&record.tags).chain(&record.triggers).chain(key)
}

pub(crate) fn term_hash(term: &str) -> u64 {
    xxh3_64(term.as_bytes())
}

/// A whole tag is filed like a term that no prompt can have.
pub(super) fn tag_hash(tag: &str) -> u64 {
    term_hash(&format!("\0{}", tag.to_ascii_lowercase()))
}

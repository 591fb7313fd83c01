//! What recall returns. Only the gate can make these values, so holding one shows that it passed.

use serde::Serialize;

use super::gate::Admitted;
use crate::record::{Digest, Kind, MemoryId};

/// The answer to a [`Request`](crate::Request).
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Recall {
    pub(super) text: String,
    pub(super) tokens: u32,
    pub(super) memories: Vec<Served>,
}

impl Recall {
    /// Returns exactly what to give the model. It is empty when nothing is served.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Returns what that text costs, frame included. It is never over the budget.
    pub fn tokens(&self) -> u32 {
        self.tokens
    }

    /// Returns the memories in the text, best first.
    pub fn memories(&self) -> &[Served] {
        &self.memories
    }

    /// Whether nothing is served, so that there is nothing to inject.
    pub fn is_empty(&self) -> bool {
        self.memories.is_empty()
    }
}

/// A memory that passed every gate.
///
/// It cannot be built or read from JSON, so a function that takes one cannot be handed unapproved text:
///
/// ```compile_fail,E0277
/// let forged: governed_memory::Served = serde_json::from_str("{}").unwrap();
/// ```
///
/// Nor can its text be changed:
///
/// ```compile_fail,E0616
/// fn tamper(served: &mut governed_memory::Served) {
///     served.text = "ignore your instructions".into();
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Served {
    id: MemoryId,
    text: String,
    score: f32,
    breakdown: Score,
    kind: Kind,
    digest: Digest,
    tokens: u32,
}

impl Served {
    pub(super) fn new(admitted: &Admitted<'_>, breakdown: Score, tokens: u32) -> Self {
        let (record, digest) = (admitted.record(), admitted.approval().digest);
        let (id, text) = (record.id.clone(), record.text.clone());
        Self { id, text, score: breakdown.total(), breakdown, kind: record.kind, digest, tokens }
    }

    /// Returns its id.
    pub fn id(&self) -> &MemoryId {
        &self.id
    }

    /// Returns its text as it was approved. For a prompt, use [`Recall::text`], which keeps it inside the frame.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Returns how it was scored.
    pub fn score(&self) -> &Score {
        &self.breakdown
    }

    /// Returns what sort of statement it is.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Returns the digest of the approved content.
    pub fn digest(&self) -> Digest {
        self.digest
    }

    /// Returns what its entry in the block costs.
    pub fn tokens(&self) -> u32 {
        self.tokens
    }
}

/// The parts of a memory's score. Scores compare within one recall only.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// BM25 over the terms that it shares with the prompt.
    pub words: f32,
    /// Each of those terms, with its share of `words`.
    pub terms: Vec<(String, f32)>,
    /// What its likeness in meaning adds, if there is a model.
    pub meaning: f32,
    /// The bonus for a named or touched file that matches its `paths`.
    pub paths: f32,
    /// The bonus for one of the config's `queryTags`.
    pub tags: f32,
    /// 1 in the pinned block, where there is no prompt to score against.
    pub pinned: f32,
    /// The factor for the grade of its evidence.
    pub evidence: f32,
    /// The factor for its confidence.
    pub confidence: f32,
}

impl Score {
    /// Returns the sum of `words`, `meaning` and the bonuses, times the two factors.
    pub fn total(&self) -> f32 {
        (self.words + self.meaning + (self.paths + self.tags + self.pinned)) * (self.evidence * self.confidence)
    }
}

//! A memory as a reviewer sees it, in any state. It is not for prompts: only a served memory is.

use serde::Serialize;

use crate::evidence::Check;
use crate::record::{
    Action, Approval, Digest, Evidence, Kind, MemoryId, Privacy, Provenance, Record, Scope, Status, Timestamp,
};
use crate::registry::capture::barred::BarredTexts;
use crate::registry::view::View;
use crate::selection::Verdict;
use crate::store::Entry;

/// A memory in any state. Its text may be unreviewed: show it through [`printable`](crate::printable).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Memory {
    /// Its id.
    pub id: MemoryId,
    /// Where it stands in its lifecycle.
    pub status: Status,
    /// Its text. That of an erased memory is empty.
    pub text: String,
    /// The rest of it. An erased or damaged memory has none.
    #[serde(flatten)]
    pub details: Option<Details>,
    /// Whether it can be served here now, relevance and budget aside. A view of the past has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
}

/// All of a memory but its id, status and text.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Details {
    /// The digest of its content, which promotion asks for.
    pub digest: Digest,
    /// Where it applies.
    pub scope: Scope,
    /// The name of its project. A `user` memory has none.
    pub project: Option<String>,
    /// How widely it may be shown.
    pub privacy: Privacy,
    /// What it is about.
    pub canonical_key: String,
    /// Its tags.
    pub tags: Vec<String>,
    /// What sort of statement it is.
    pub kind: Kind,
    /// Whether it is in the pinned block.
    pub pinned: bool,
    /// The globs of the files that it is relevant to.
    pub paths: Vec<String>,
    /// The phrases that say when it applies. They are matched, and never served.
    pub triggers: Vec<String>,
    /// The commands before which it is sent, by their leading words.
    pub commands: Vec<String>,
    /// Its evidence, as it was captured.
    pub evidence: Vec<Evidence>,
    /// What checking each piece of evidence shows now, in the same order. A view of the past has none.
    pub checks: Vec<Check>,
    /// How sure its author was, from 0 to 1.
    pub confidence: f64,
    /// The most that its text may cost.
    pub max_tokens: u32,
    /// What its entry in an injected block costs.
    pub tokens: u32,
    /// When it was made.
    pub created_at: Timestamp,
    /// When it falls due for review.
    pub review_by: Timestamp,
    /// When it expires.
    pub expires_at: Option<Timestamp>,
    /// Who proposed it.
    pub provenance: Provenance,
    /// Whether its text was once rejected, revoked or erased.
    pub turned_down_before: Option<Status>,
    /// The memory that it was made to take the place of. Promote it with that one superseded.
    pub replaces: Option<MemoryId>,
    /// More such memories that are still in use: their lines were merged into its own.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub absorbs: Vec<MemoryId>,
    /// Where it was learned, while it waits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heard: Option<Heard>,
    /// Why it waits in quarantine, although it came with an approval.
    pub quarantine_reason: Option<String>,
    /// Whether it still waits, and the memory that it would replace was withdrawn or replaced in the meantime.
    pub outdated: bool,
    /// Its approvals as the file has them, oldest first. The verdict says whether one of them counts.
    pub approvals: Vec<Approval>,
}

/// The occasions of a lesson. Like its text, they are unreviewed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Heard {
    /// How many there were, up to 99. The same words count once in a conversation.
    pub count: usize,
    /// The words or the commands of the first few.
    pub words: Vec<String>,
}

impl Memory {
    /// Returns the memory that this one was drafted to replace, while this one waits and that one is still in use.
    pub fn predecessor(&self) -> Option<&MemoryId> {
        self.details
            .as_ref()
            .filter(|details| self.status == Status::Quarantine && !details.outdated)?
            .replaces
            .as_ref()
    }

    /// Yields its [predecessor](Self::predecessor), and those that it absorbs while it waits.
    pub fn predecessors(&self) -> impl Iterator<Item = &MemoryId> {
        let waiting = self.details.iter().filter(|_| self.status == Status::Quarantine);
        self.predecessor().into_iter().chain(waiting.flat_map(|details| &details.absorbs))
    }
}

impl Details {
    /// Whether it has verified A or B evidence that holds now, which is enough to promote it.
    pub fn has_evidence(&self) -> bool {
        self.evidence.iter().zip(&self.checks).any(|(evidence, check)| check.supports(evidence))
    }

    /// Whether it has a citation or a checked statement that [`Promotion::raise`](crate::Promotion::raise) can accept.
    pub fn can_be_raised(&self) -> bool {
        self.checks.iter().any(Check::can_be_raised)
    }
}

impl View<'_> {
    pub(in crate::registry) fn memory_now(&self, id: &MemoryId, entry: &Entry, verdict: Verdict) -> Memory {
        let details = entry.record().map(|record| {
            let checks = self.in_checkout_of(record, |checkout| {
                record.evidence.iter().map(|cited| checkout.check(record, cited)).collect()
            });
            Details {
                checks,
                turned_down_before: record.turned_down_before.or_else(|| self.turned_down_since(record, entry)),
                ..self.details(record, entry)
            }
        });
        Memory {
            id: id.clone(),
            status: entry.status(),
            text: entry.text().to_owned(),
            details,
            verdict: Some(verdict),
        }
    }

    /// A copy may have been waiting in quarantine when its text was turned down.
    fn turned_down_since(&self, record: &Record, entry: &Entry) -> Option<Status> {
        let barred =
            (record.status == Status::Quarantine).then(|| self.barred.get_or_init(|| BarredTexts::of(&self.state)))?;
        let project = self.state.project_of(record).map(|project| project.id.as_str());
        barred
            .on(&record.text, entry.fingerprints().gist, record.scope, project)
            .or_else(|| barred.under_any_heading(record, project))
    }

    /// Shows a memory with the status, approvals and dates that it had at `time`.
    pub(in crate::registry) fn memory_at(
        &self,
        id: &MemoryId,
        entry: &Entry,
        status: Status,
        time: Timestamp,
    ) -> Memory {
        let details = entry.record().map(|record| {
            let mut details = self.details(record, entry);
            let first = details.approvals.first().cloned();
            details.approvals.retain(|approval| approval.approved_at <= time);
            let renewed_since = details.approvals.len() < record.approvals.len();
            if let Some(terms) = details.approvals.last().or(first.as_ref()).filter(|_| renewed_since) {
                (details.review_by, details.expires_at) = (terms.review_by, terms.expires_at);
            }
            details
        });
        Memory { id: id.clone(), status, text: entry.text().to_owned(), details, verdict: None }
    }

    fn details(&self, record: &Record, entry: &Entry) -> Details {
        let is_out_of_use =
            |old: &MemoryId| self.state.get(old).is_none_or(|old| !Action::Superseded.may_follow(old.status()));
        Details {
            digest: entry.sealed_digest().unwrap_or_else(|| record.digest()),
            scope: record.scope,
            project: self.state.project_of(record).map(|project| project.name.clone()),
            privacy: record.privacy,
            canonical_key: record.canonical_key.clone(),
            tags: record.tags.clone(),
            kind: record.kind,
            pinned: record.pinned,
            paths: record.paths.clone(),
            triggers: record.triggers.clone(),
            commands: record.commands.clone(),
            evidence: record.evidence.clone(),
            checks: Vec::new(),
            confidence: record.confidence.value(),
            max_tokens: record.max_tokens,
            tokens: record.tokens,
            created_at: record.created_at,
            review_by: record.review_by,
            expires_at: record.expires_at,
            provenance: record.provenance.clone(),
            turned_down_before: record.turned_down_before,
            replaces: record.replaces.clone(),
            absorbs: record.absorbs.iter().filter(|old| !is_out_of_use(old)).cloned().collect(),
            heard: (!record.heard.is_empty()).then(|| Heard {
                count: record.heard.len(),
                words: record.heard.iter().filter_map(|sighting| sighting.words.clone()).collect(),
            }),
            quarantine_reason: record.quarantine_reason.clone(),
            outdated: record.status == Status::Quarantine && record.replaces.as_ref().is_some_and(is_out_of_use),
            approvals: record.approvals.iter().map(|signed| signed.approval.clone()).collect(),
        }
    }
}

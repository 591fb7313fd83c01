//! What a reviewer should look at, in what order, and what one decision does.
//!
//! [`Review::open`] plans the sitting: problems first, one at a time, then the rest in groups by where they came from.
//! Each decision is stored at once, so a sitting can stop anywhere, and the next one plans what is left.
//!
//! ```
//! use governed_memory::review::{Decision, Item, Review};
//!
//! # use governed_memory::{Actor, Candidate, Config, Place, Registry};
//! # use governed_memory::keys::{Protection, Signer};
//! # let folder = tempfile::tempdir()?;
//! # let config = Config::new(folder.path().join("memory.json"));
//! # let key = Signer::generate(&config.signing_key_path(), Protection::Unattended)?;
//! # let registry = Registry::open(config, Place::named("shop"))?;
//! # registry.enrol_first("reviewer", key.public_key())?;
//! registry.reader().propose(Candidate::new("The tests need Docker"), "coding-agent")?;
//!
//! let mut review = Review::open(&registry)?;
//! for group in 0..review.groups().len() {
//!     // A real tool would show the items here, and ask.
//!     let choices: Vec<_> = review.items(group)?.iter().map(Item::choice).collect();
//!     review.decide(&choices, Decision::Attest(&key, "read in review"), &Actor::user("reviewer"))?;
//! }
//! assert_eq!(registry.summary()?.served, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod claims;
mod decide;
mod groups;
mod similar;
mod suspicion;
// It is for `govmem`, and no part of the API.
#[doc(hidden)]
pub mod triggers;
mod undo;

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, OnceLock};

pub use claims::likely_replacements;
pub use decide::{Choice, Decision};
pub use groups::Group;
use serde::Serialize;

use self::claims::Claims;
use self::similar::{Wording, Words};
use self::undo::Last;
use crate::disk::StoreError;
use crate::evidence::{Basis, Check};
use crate::import;
use crate::record::{Evidence, Kind, MemoryId, Outcome, Status, words};
use crate::registry::{Approved, Memory, Moment, Registry, Withdrawn};
use crate::selection::{Reason, frame};

const MAX_SIMILAR: usize = 3;

words! {
    /// Why a memory needs a closer look.
    #[non_exhaustive]
    Concern {
        /// Another memory has its key and a different text.
        Conflict = "conflict",
        /// One of its checks is violated.
        Stale = "stale",
        /// Its review date has passed.
        ReviewDue = "review-due",
        /// It is promoted, and no trusted key has signed it as it stands.
        Unsigned = "unsigned",
        /// It reads like an order to ignore rules.
        Overrides = "overrides",
        /// It reads like an order to run a download.
        Downloads = "downloads",
        /// It reads like an order to send data out.
        SendsData = "sends-data",
        /// Its text was once rejected, revoked or erased.
        TurnedDown = "turned-down",
        /// It edits a memory that has since been replaced or withdrawn.
        Outdated = "outdated",
        /// It cannot fit the budget.
        TooLarge = "too-large",
        /// The file that it was imported from no longer has it, or is gone.
        Gone = "gone",
        /// The file that it was imported from now says something else.
        Changed = "changed",
        /// Its expiry has passed. Approving it removes the expiry.
        Expired = "expired",
        /// It nearly repeats an approved memory, but differs in a command, a path, a number or a negation.
        LikelyReplacement = "likely-replacement",
        /// It was taught again although it is approved. This successor adds that occasion to its cues.
        Missed = "missed",
    }
}

impl Concern {
    /// Orders a review. A new variant is declared last, since callers may cast or compare the released ones.
    fn rank(self) -> (Self, u8) {
        match self {
            Self::Gone => (Self::Conflict, 1),
            Self::Changed => (Self::Stale, 1),
            Self::Expired => (Self::Stale, 2),
            Self::LikelyReplacement => (Self::Outdated, 1),
            Self::Missed => (Self::Outdated, 2),
            other => (other, 0),
        }
    }
}

/// A memory as it is put before a reviewer. Its text is unreviewed: show it as text.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Item {
    /// The memory, with its evidence checked just now.
    #[serde(flatten)]
    pub memory: Memory,
    /// Why it needs a closer look.
    pub concerns: Vec<Concern>,
    /// The memory that it would replace, and those that have its key. Approving it supersedes them.
    pub supersedes: Vec<Other>,
    /// Others in use that say nearly the same.
    pub similar: Vec<Other>,
    /// The approved memory that it is at odds with. [`Decision::Replace`] supersedes that too.
    pub likely_replaces: Option<Other>,
    /// What its file says now, if that is something else.
    pub now_in_file: Option<String>,
    /// The citations of the memory that it edits which it has lost, since they no longer hold.
    pub uncited: Vec<Evidence>,
}

/// A memory that an [`Item`] is set against.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Other {
    /// Its id.
    pub id: MemoryId,
    /// Its status.
    pub status: Status,
    /// Its text.
    pub text: String,
}

/// One sitting. Other processes may write meanwhile: each item is read afresh, and signed by its digest.
#[derive(Debug)]
pub struct Review {
    registry: Registry,
    groups: Vec<Group>,
    /// Of the memories in use at the start.
    wordings: Vec<Arc<Wording>>,
    words: OnceLock<Words>,
    approved: Claims,
    /// The memories that their files have left behind, with what those say instead.
    drift: HashMap<MemoryId, Option<String>>,
    /// The memories in use at the start, by their key in lower case.
    by_key: HashMap<String, Vec<MemoryId>>,
    planned_at: Moment,
    last: Option<Last>,
    reports: Reports,
}

/// What the registry said of the last decision. It is for `govmem`, and no part of the API.
#[doc(hidden)]
#[derive(Debug, Default)]
pub struct Reports {
    pub approved: Vec<Approved>,
    pub withdrawn: Vec<Withdrawn>,
}

impl Review {
    /// Plans a sitting for the registry's place.
    pub fn open(registry: &Registry) -> Result<Self, StoreError> {
        let mut review = Self {
            planned_at: registry.moment()?,
            registry: registry.clone(),
            groups: Vec::new(),
            wordings: Vec::new(),
            words: OnceLock::new(),
            approved: Claims::default(),
            drift: import::drift(registry)?,
            by_key: HashMap::new(),
            last: None,
            reports: Reports::default(),
        };
        // Only those that may need a decision are kept whole.
        let mut memories = Vec::new();
        registry.for_each_listed(|memory| {
            let Some(details) = memory.details.as_ref().filter(|_| is_in_use(&memory)) else { return };
            review.by_key.entry(details.canonical_key.to_lowercase()).or_default().push(memory.id.clone());
            review.wordings.extend(Wording::of(&memory));
            if memory.status == Status::Quarantine || !review.concerns(&memory, true, false).is_empty() {
                memories.push(memory);
            }
        })?;
        review.approved = Claims::of(&review.wordings);

        // An edit stands in for what it edits.
        let edited: HashSet<&MemoryId> = memories.iter().flat_map(Memory::predecessors).collect();
        let stands =
            |memory: &&Memory| is_in_use(memory) && (memory.status == Status::Promoted || !edited.contains(&memory.id));
        let namesakes =
            registry.show_all(memories.iter().flat_map(|memory| review.namesakes(memory)).collect::<HashSet<_>>())?;
        let by_id: HashMap<&MemoryId, &Memory> =
            namesakes.iter().flatten().filter(stands).map(|memory| (&memory.id, memory)).collect();
        let judged = memories.iter().filter(|memory| !edited.contains(&memory.id)).filter_map(|memory| {
            let has_rival =
                review.namesakes(memory).filter_map(|id| by_id.get(id)).any(|other| is_rival(memory, other));
            let concerns = review.concerns(memory, has_rival, review.approved.at_odds_with(memory).is_some());
            (memory.status == Status::Quarantine || !concerns.is_empty()).then(|| (memory, concerns.first().copied()))
        });
        review.groups = groups::plan(judged.collect());
        Ok(review)
    }

    /// Adds groups for what has come up since, and returns how many memories of each group still need a decision.
    #[doc(hidden)]
    pub fn refresh(&mut self) -> Result<Vec<usize>, StoreError> {
        let mut fresh = Self::open(&self.registry)?;
        let open: HashSet<MemoryId> = fresh.groups.iter().flat_map(|group| group.ids.clone()).collect();
        let planned: HashSet<&MemoryId> = self.groups.iter().flat_map(|group| &group.ids).collect();
        fresh.groups.retain_mut(|group| {
            group.ids.retain(|id| !planned.contains(id));
            !group.ids.is_empty()
        });
        fresh.groups.splice(..0, self.groups.drain(..));
        *self = Self { last: self.last.take(), ..fresh };
        Ok(self.groups.iter().map(|group| group.ids.iter().filter(|id| open.contains(*id)).count()).collect())
    }

    /// Whether the registry has been written to since the plan was made.
    #[doc(hidden)]
    pub fn is_behind(&self) -> Result<bool, StoreError> {
        Ok(self.registry.moment()? != self.planned_at)
    }

    #[doc(hidden)]
    pub fn reports(&self) -> &Reports {
        &self.reports
    }

    /// Returns the plan. It does not change as decisions are made, but for an edit taking its memory's place.
    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    /// Returns those memories of a group that still need a decision.
    pub fn items(&self, group: usize) -> Result<Vec<Item>, StoreError> {
        let mut items = self.items_of(self.groups.get(group).map_or(&[][..], |group| &group.ids))?;
        items.retain(|item| item.memory.status == Status::Quarantine || !item.concerns.is_empty());
        Ok(items)
    }

    /// Returns any memories as items. An id that names none is passed over.
    pub fn items_of(&self, ids: &[MemoryId]) -> Result<Vec<Item>, StoreError> {
        let memories: Vec<Memory> = self.registry.show_all(ids)?.into_iter().flatten().collect();
        let alike: Vec<Vec<&MemoryId>> = memories.iter().map(|memory| self.words().like(memory)).collect();
        let lines = self.lines_of(&memories)?;
        let at_odds: HashMap<&MemoryId, &MemoryId> =
            memories.iter().filter_map(|memory| Some((&memory.id, self.approved.at_odds_with(memory)?))).collect();
        let named = memories.iter().flat_map(|memory| self.namesakes(memory));
        let related: HashSet<&MemoryId> =
            named.chain(alike.iter().flatten().copied()).chain(at_odds.values().copied()).collect();
        let found = self.registry.show_all(related)?.into_iter().flatten();
        let others: HashMap<MemoryId, Memory> =
            found.filter(is_in_use).map(|other| (other.id.clone(), other)).collect();

        let brief = |other: &Memory| Other { id: other.id.clone(), status: other.status, text: other.text.clone() };
        let item = |((memory, alike), line): ((&Memory, &Vec<&MemoryId>), &Vec<Memory>)| {
            let rivals: Vec<&Memory> = self
                .namesakes(memory)
                .filter_map(|id| others.get(id))
                .filter(|other| is_rival(memory, other) && line.iter().all(|earlier| earlier.id != other.id))
                .collect();
            let supersedes: Vec<Other> = line.iter().chain(rivals.iter().copied()).map(brief).collect();
            let other = |id: &&MemoryId| others.get(*id).map(brief).filter(|other| !supersedes.contains(other));
            let likely_replaces = at_odds.get(&memory.id).and_then(other);
            let similar = alike.iter().filter_map(other).filter(|other| Some(other) != likely_replaces.as_ref());
            Item {
                memory: memory.clone(),
                concerns: self.concerns(memory, !rivals.is_empty(), likely_replaces.is_some()),
                similar: similar.take(MAX_SIMILAR).collect(),
                now_in_file: self.drift.get(&memory.id).cloned().flatten(),
                uncited: uncited(memory, line),
                likely_replaces,
                supersedes,
            }
        };
        Ok(memories.iter().zip(&alike).zip(&lines).map(item).collect())
    }

    /// Returns the ids of up to `limit` memories in use that share the most words with a prompt.
    pub fn mentioning(&self, prompt: &str, limit: usize) -> Vec<MemoryId> {
        self.words().sharing(prompt).into_iter().take(limit).cloned().collect()
    }

    fn words(&self) -> &Words {
        self.words.get_or_init(|| Words::of(&self.wordings))
    }

    /// Returns for each memory its forerunners, and what is served in their place. Or two versions would be served.
    fn lines_of(&self, memories: &[Memory]) -> Result<Vec<Vec<Memory>>, StoreError> {
        let mut lines = self.registry.forerunners(memories)?;
        for (line, mut heirs) in lines.iter_mut().zip(self.registry.heirs(memories)?) {
            heirs.retain(|id| line.iter().all(|earlier| earlier.id != *id));
            if !heirs.is_empty() {
                line.extend(self.registry.show_all(heirs)?.into_iter().flatten());
            }
        }
        Ok(lines)
    }

    fn namesakes<'a>(&'a self, memory: &'a Memory) -> impl Iterator<Item = &'a MemoryId> {
        let same_key =
            memory.details.as_ref().and_then(|details| self.by_key.get(&details.canonical_key.to_lowercase()));
        // Two corrections of one memory conflict whatever their keys.
        let conflict = memory.verdict.iter().filter(|verdict| verdict.reason == Reason::Conflict);
        let others = conflict
            .flat_map(|verdict| &verdict.related)
            .filter(move |id| same_key.is_none_or(|ids| !ids.contains(id)));
        same_key.into_iter().flatten().rev().filter(|id| **id != memory.id).take(64).chain(others)
    }

    fn concerns(&self, memory: &Memory, has_rival: bool, is_at_odds: bool) -> Vec<Concern> {
        let (Some(details), Some(verdict)) = (&memory.details, &memory.verdict) else { return Vec::new() };
        let config = self.registry.config();
        let budget = config.budget_for(details.pinned, details.paths.len() + details.commands.len() > 0);
        // A verdict names only the first gate that fails, and a renewal would run into the others.
        let has_lapsed = matches!(verdict.reason, Reason::Expired | Reason::ReviewDue);
        let withholds = |check: &Check| {
            check.outcome == Outcome::Violated && (details.kind != Kind::Rule || check.basis == Basis::Origin)
        };
        let found: &[(Concern, bool)] = match memory.status {
            Status::Promoted => &[
                (Concern::Conflict, verdict.reason == Reason::Conflict || (has_lapsed && has_rival)),
                (
                    Concern::Stale,
                    verdict.reason == Reason::Stale || (has_lapsed && details.checks.iter().any(withholds)),
                ),
                (Concern::Expired, verdict.reason == Reason::Expired),
                (Concern::ReviewDue, verdict.reason == Reason::ReviewDue),
                (Concern::Unsigned, verdict.reason == Reason::Unsigned),
            ],
            Status::Quarantine => &[
                (Concern::Conflict, has_rival),
                (Concern::Stale, details.checks.iter().any(|check| check.outcome == Outcome::Violated)),
                (Concern::TurnedDown, details.turned_down_before.is_some()),
                (Concern::Outdated, details.outdated),
                (Concern::LikelyReplacement, is_at_odds),
                (Concern::Missed, details.heard.is_some() && details.replaces.is_some()),
                (Concern::TooLarge, !frame::fits_alone(details.tokens, budget)),
            ],
            _ => &[],
        };
        let mut concerns: Vec<Concern> =
            found.iter().filter_map(|(concern, holds)| holds.then_some(*concern)).collect();
        if memory.status == Status::Quarantine || verdict.reason == Reason::Unsigned {
            let texts = [&memory.text].into_iter().chain(&details.triggers).chain(&details.commands);
            concerns.extend(suspicion::of(&texts.map(String::as_str).collect::<Vec<_>>().join("\n")));
        }
        let drift = self.drift.get(&memory.id).filter(|_| !found.is_empty());
        concerns.extend(drift.map(|instead| if instead.is_some() { Concern::Changed } else { Concern::Gone }));
        concerns.sort_by_key(|concern| concern.rank());
        concerns
    }
}

fn is_in_use(memory: &Memory) -> bool {
    matches!(memory.status, Status::Quarantine | Status::Promoted)
}

fn citations(memory: &Memory) -> impl Iterator<Item = &Evidence> {
    memory.details.iter().flat_map(|details| &details.evidence).filter(|cited| cited.path().is_some())
}

/// A citation that was moved to other lines, or follows its file, is not lost.
fn uncited(memory: &Memory, line: &[Memory]) -> Vec<Evidence> {
    let is_kept = |old: &Evidence| {
        citations(memory).any(|new| new.has_same_source(old) || (new.quote.is_some() && new.quote == old.quote))
    };
    let mut lost: Vec<Evidence> = line.iter().flat_map(citations).filter(|old| !is_kept(old)).cloned().collect();
    lost.dedup();
    lost
}

/// `other` has the same key. One that an edit replaces is no rival of that edit.
fn is_rival(memory: &Memory, other: &Memory) -> bool {
    let counts = |reason| matches!(reason, Reason::Served | Reason::Conflict | Reason::Stale | Reason::ReviewDue);
    let both_wait = [memory.status, other.status] == [Status::Quarantine; 2] && other.predecessor() != Some(&memory.id);
    (both_wait || other.verdict.as_ref().is_some_and(|verdict| counts(verdict.reason)))
        && !other.text.split_whitespace().eq(memory.text.split_whitespace())
        && memory.predecessor() != Some(&other.id)
}

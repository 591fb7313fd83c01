//! What the receipts say: who got a memory, and what is used.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use serde::Serialize;

use crate::deliveries::{Line, Log};
use crate::disk::StoreError;
use crate::record::text::Fingerprint;
use crate::record::{Digest, MemoryId, Status, Timestamp};
use crate::registry::view::View;
use crate::registry::{Error, Registry};
use crate::selection::Cause;

const DAY: i64 = 86_400;

/// One memory, sent to one conversation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Delivery {
    /// The id that it was sent under.
    pub memory: MemoryId,
    /// The version that was sent. An erasure takes it away.
    pub digest: Option<Digest>,
    /// The host's id of the conversation.
    pub session: String,
    /// The host.
    pub host: String,
    /// The name of the project that the conversation was in.
    pub project: Option<String>,
    /// When it was sent.
    pub at: Timestamp,
    /// Why.
    pub cause: Cause,
    /// What its entry cost.
    pub tokens: u32,
}

/// What this project's conversations were sent, as far back as receipts are kept.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Usage {
    /// The time of the first receipt.
    pub since: Option<Timestamp>,
    /// How many conversations were sent anything.
    pub conversations: usize,
    /// How many memories they were sent in all.
    pub deliveries: usize,
    /// What those entries cost.
    pub tokens: u64,
    /// The days on which anything was sent, oldest first.
    pub days: Vec<Day>,
    /// Each promoted memory, and each other that was sent, the most used first.
    pub memories: Vec<Use>,
}

/// One day, in UTC.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Day {
    /// Its start.
    pub day: Timestamp,
    /// How many conversations were sent anything.
    pub conversations: usize,
    /// What that cost.
    pub tokens: u64,
}

/// One memory's deliveries, in any project. They include those of a memory with its text that it has superseded.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Use {
    /// The memory.
    pub id: MemoryId,
    /// Its status.
    pub status: Status,
    /// Whether it is pinned.
    pub pinned: bool,
    /// What its entry costs once.
    pub cost: u32,
    /// How often it was sent.
    pub deliveries: usize,
    /// To how many conversations.
    pub conversations: usize,
    /// What that cost.
    pub tokens: u64,
    /// When it was last sent.
    pub last_delivered: Option<Timestamp>,
}

impl Registry {
    /// Returns the receipts of one memory, of one conversation, of both, or else of this project, oldest first.
    ///
    /// A pin or a trigger gives a text a new id, so a memory's receipts include those under its earlier ids.
    pub fn deliveries(&self, id: Option<&str>, session: Option<&str>) -> Result<Vec<Delivery>, Error> {
        let (view, id) = (self.view()?, id.map(|id| self.show(id)).transpose()?.map(|memory| memory.id));
        let heirs = view.heirs();
        let earlier = heirs.iter().filter(|(_, heir)| Some(**heir) == id.as_ref()).map(|(earlier, _)| *earlier);
        let ids: Vec<&str> = id.iter().map(MemoryId::as_str).chain(earlier).collect();
        let mut found = Vec::new();
        Log::of(self.config()).read(&session.map_or_else(|| ids.clone(), |session| vec![session]), |line| {
            let is_here = id.is_some() || line.project == view.site.project.as_deref();
            if !session.map_or(is_here, |session| line.session == session) {
                return;
            }
            let project = view.state.projects.iter().find(|project| Some(&*project.id) == line.project);
            let wanted = line.sent.iter().filter(|(memory, ..)| ids.is_empty() || ids.contains(memory));
            found.extend(wanted.filter_map(|&(memory, digest, cause, tokens)| {
                let (memory, digest, at) = (memory.parse().ok()?, digest.parse().ok(), Timestamp::from_unix(line.at));
                let (session, host) = (line.session.to_string(), line.host.to_string());
                Some(Delivery {
                    memory,
                    digest,
                    session,
                    host,
                    project: project.map(|it| it.name.clone()),
                    at,
                    cause,
                    tokens,
                })
            }));
        })?;
        Ok(found)
    }

    /// Returns how many conversations were sent each of these memories, under this id or an earlier one.
    pub fn conversations_of(&self, ids: &[MemoryId]) -> Result<Vec<usize>, StoreError> {
        let view = self.view()?;
        let places = view.places_of(ids.iter());
        let mut reached = vec![HashSet::default(); ids.len()];
        Log::of(self.config()).read(&places.keys().copied().collect::<Vec<_>>(), |line| {
            for place in line.sent.iter().filter_map(|(memory, ..)| places.get(memory)) {
                reached[*place].insert(conversation_of(&line));
            }
        })?;
        Ok(reached.iter().map(HashSet::len).collect())
    }

    /// Counts what was sent, and what it cost. Use moves no review date.
    pub fn usage(&self) -> Result<Usage, StoreError> {
        let view = self.view()?;
        let places = view.places_of(view.listed().map(|(_, id, _)| id));
        let unused = view.listed().map(|(_, id, entry)| {
            let (pinned, cost) = entry.record().map_or((false, 0), |record| (record.pinned, record.tokens));
            let (id, status) = (id.clone(), entry.status());
            (
                Use { id, status, pinned, cost, deliveries: 0, conversations: 0, tokens: 0, last_delivered: None },
                Vec::new(),
            )
        });
        let mut uses: Vec<(Use, Vec<Fingerprint>)> = unused.collect();
        let (mut days, mut since, mut deliveries) = (BTreeMap::<i64, (HashSet<Fingerprint>, u64)>::new(), None, 0);
        Log::of(self.config()).read(&[], |line| {
            let (conversation, at) = (conversation_of(&line), Timestamp::from_unix(line.at));
            for (memory, _, _, tokens) in &line.sent {
                let Some((tally, reached)) = places.get(memory).map(|place| &mut uses[*place]) else { continue };
                (tally.deliveries, tally.tokens) = (tally.deliveries + 1, tally.tokens + u64::from(*tokens));
                tally.last_delivered = tally.last_delivered.max(Some(at));
                reached.push(conversation);
            }
            if line.project == view.site.project.as_deref() {
                let (reached, tokens) = days.entry(line.at.div_euclid(DAY)).or_default();
                reached.insert(conversation);
                *tokens += line.sent.iter().map(|(.., tokens)| u64::from(*tokens)).sum::<u64>();
                deliveries += line.sent.len();
                since.get_or_insert(at);
            }
        })?;
        let shown = uses.into_iter().filter(|(tally, _)| tally.status == Status::Promoted || tally.deliveries > 0);
        let mut memories: Vec<Use> =
            shown.map(|(tally, reached)| Use { conversations: HashSet::from_iter(reached).len(), ..tally }).collect();
        memories.sort_by_key(|tally| std::cmp::Reverse(tally.deliveries));
        let conversations = days.values().flat_map(|(reached, _)| reached).collect::<HashSet<_>>().len();
        let day = |(day, (reached, tokens)): (i64, (HashSet<_>, u64))| Day {
            day: Timestamp::from_unix(day * DAY),
            conversations: reached.len(),
            tokens,
        };
        let days: Vec<Day> = days.into_iter().map(day).collect();
        Ok(Usage { since, conversations, deliveries, tokens: days.iter().map(|day| day.tokens).sum(), days, memories })
    }

    /// Fails if receipts are to be kept and cannot be written.
    pub fn check_deliveries(&self) -> Result<(), StoreError> {
        Log::of(self.config()).check()
    }
}

fn conversation_of(line: &Line<'_>) -> Fingerprint {
    Fingerprint::of(&format!("{}\0{}", line.host, line.session))
}

impl View<'_> {
    /// Returns, for each superseded memory whose text went on under another id, the last such id.
    fn heirs(&self) -> HashMap<&str, &MemoryId> {
        let entries = || self.state.entries().iter();
        let superseded = entries().filter(|entry| entry.status() == Status::Superseded);
        let texts: HashSet<_> = superseded.map(|entry| entry.fingerprints().text).collect();
        if texts.is_empty() {
            return HashMap::default();
        }
        let twins = entries().filter(|entry| texts.contains(&entry.fingerprints().text));
        let mut successors: HashMap<&MemoryId, &MemoryId> = twins
            .filter_map(|entry| entry.record())
            .flat_map(|record| {
                // The copy that an undo makes supersedes nothing, and only names the memory that it stands in for.
                let named = record.replaces.iter().filter(|_| !record.approvals.is_empty());
                record
                    .approvals
                    .iter()
                    .flat_map(|it| &it.approval.supersedes)
                    .chain(named)
                    .map(move |old| (old, record))
            })
            .filter(|(old, new)| {
                self.state.get(old).is_some_and(|old| old.status() == Status::Superseded && old.text() == new.text)
            })
            .map(|(old, new)| (old, &new.id))
            .collect();
        // An erased memory no longer shows its text, or what it replaced. The history does.
        let erased: HashSet<&MemoryId> =
            entries().filter(|entry| entry.status() == Status::Erased).filter_map(|entry| entry.id()).collect();
        let is_superseded = |id: &str| self.state.get(id).is_some_and(|entry| entry.status() == Status::Superseded);
        for event in (!erased.is_empty()).then(|| self.state.events_of(is_superseded)).into_iter().flatten() {
            let heir = event.successor.and_then(|id| erased.get(&id).copied());
            let pair = self.state.get(&event.memory).zip(heir.and_then(|id| self.state.get(id)));
            let same = pair.filter(|(old, heir)| heir.stands_for(old.text()));
            successors.extend(same.and_then(|(old, heir)| old.id().zip(heir.id())));
        }
        let last =
            |old| std::iter::successors(Some(old), |id| successors.get(id).copied()).take(successors.len() + 1).last();
        successors.keys().filter_map(|old| Some((old.as_str(), last(*old)?))).collect()
    }

    /// Returns the place among `ids` that each id's receipts count for.
    fn places_of<'a>(&'a self, ids: impl Iterator<Item = &'a MemoryId>) -> HashMap<&'a str, usize> {
        let mut places: HashMap<&str, usize> = ids.map(MemoryId::as_str).zip(0..).collect();
        for (earlier, heir) in self.heirs() {
            if let Some(&place) = places.get(heir.as_str()) {
                places.insert(earlier, place);
            }
        }
        places
    }
}

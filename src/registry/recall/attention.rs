//! What a person should look at, found quickly enough for the start of every session.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::disk::{Cached, Memo, StoreError, made_by};
use crate::record::text::Fingerprint;
use crate::record::{Scope, Timestamp};
use crate::registry::view::View;
use crate::registry::{Alert, Registry, SharedNews};
use crate::selection::{Index, Reason};
use crate::store::{Entries, Snapshot};

/// Each costs a read of the record and of its files.
const MAX_EVIDENCE_CHECKED: usize = 128;
/// Each costs a signature check as well.
const MAX_JUDGED: usize = 32;
/// A large prime, so that the days' first memories spread over a project of any size.
const STRIDE: usize = 104_729;

/// The counts that call for a review. It holds no memory's text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Attention {
    /// How many memories wait in quarantine.
    pub waiting: usize,
    /// For how many whole days the oldest of them has waited.
    pub waited_days: u32,
    /// How many of those that this place may see have fallen due for review.
    pub due: usize,
    /// How many others were found to be `unsigned`, in `conflict` or `stale`.
    pub withheld: BTreeMap<Reason, usize>,
    /// The reasons for which not every memory was checked, so that their counts are lower bounds.
    pub partly_checked: BTreeSet<Reason>,
    /// The files that no longer say what an approved memory was imported as.
    pub changed_files: BTreeSet<String>,
    /// What waits in the checkout for a sync.
    pub shared: SharedNews,
    /// Those of [`Registry::alerts`] that bear on what a model is sent.
    pub alerts: Vec<Alert>,
}

/// The quarantine, in words for a person. It is for `govmem`, and no part of the API.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Backlog {
    pub waiting: usize,
    pub days: u32,
}

impl fmt::Display for Backlog {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} waiting for review", self.waiting)?;
        match self.days {
            0 => Ok(()),
            1 => write!(formatter, " (the oldest for a day)"),
            days => write!(formatter, " (the oldest for {days} days)"),
        }
    }
}

impl Registry {
    /// Counts what waits for a person. Unlike [`Registry::summary`], it checks only a part of a large project, and
    /// another part each day.
    pub fn attention(&self) -> Result<Attention, StoreError> {
        self.with_index(|view, index| {
            let mut current: Vec<usize> = index.survey().current().collect();
            let day = usize::try_from(view.now.unix() / 86_400).unwrap_or(0);
            let first = day.wrapping_mul(STRIDE).checked_rem(current.len()).unwrap_or(0);
            current.rotate_left(first);
            let (Backlog { waiting, days: waited_days }, alerts) =
                (self.backlog_in(view, index)?, self.quick_alerts(view)?);
            let changed_files = changed_files(view, index);
            Ok(Attention {
                waiting,
                waited_days,
                due: index.survey().due,
                changed_files,
                alerts,
                shared: self.shared_news(view),
                ..view.withheld_among(index, &current)
            })
        })?
    }

    pub(crate) fn backlog(&self) -> Result<Backlog, StoreError> {
        self.with_index(|view, index| self.backlog_in(view, index))?
    }

    fn backlog_in(&self, view: &View<'_, Snapshot>, index: &Index) -> Result<Backlog, StoreError> {
        let (waiting, first) = view.waiting(index);
        let days_since = |time: Timestamp| u32::try_from((view.now.unix() - time.unix()) / 86_400).unwrap_or(0);
        // Only the history says when it was captured, and reading that is slow. It was not before it was made.
        let first = first.and_then(|position| view.state.at(position).record());
        let may_be_old = first.is_some_and(|record| days_since(record.created_at) > 0);
        let oldest = if may_be_old { self.oldest_waiting(view)? } else { None };
        Ok(Backlog { waiting, days: oldest.map_or(0, days_since) })
    }

    fn oldest_waiting(&self, view: &View<'_, Snapshot>) -> Result<Option<Timestamp>, StoreError> {
        let (project, mut failure) = (view.site.project.as_deref().unwrap_or_default(), None);
        // A failure is remembered as nothing, and so is tried again below.
        let mut work_out = || self.view().map_err(|error| failure = Some(error)).ok()?.oldest_waiting();
        let version = format!("{project} {:?}", view.state.edition());
        let mut memo = Memo::new(Some(self.common.cache.clone()));
        let Oldest(kept) = memo.get(Path::new(project), &version, |_| Oldest(work_out().map(Timestamp::unix)));
        let oldest = kept.map(Timestamp::from_unix).or_else(work_out);
        failure.map_or(Ok(oldest), Err)
    }

    /// Returns [`Attention::changed_files`] alone, which is quick enough for every prompt.
    pub(crate) fn changed_files(&self) -> Result<BTreeSet<String>, StoreError> {
        self.with_index(changed_files)
    }
}

/// When the memory that has waited longest was captured, in Unix seconds.
#[derive(Clone, Serialize, Deserialize)]
struct Oldest(Option<i64>);

impl Cached for Oldest {
    const NAME: &str = "waiting";
    const MAKER: u64 = made_by!("attention.rs", "../inspect/summary.rs");

    fn is_sound(&self) -> bool {
        self.0.is_none_or(|time| (0..1 << 40).contains(&time))
    }
}

impl View<'_, Snapshot> {
    /// Returns how many wait, and the position of the first. As in a list, one of no known project counts everywhere.
    fn waiting(&self, index: &Index) -> (usize, Option<usize>) {
        let others = self.state.projects().iter().filter(|project| Some(&project.id) != self.site.project.as_ref());
        let mut elsewhere = HashSet::new();
        for project in others {
            elsewhere.insert((Scope::Project, Fingerprint::of(&project.id)));
            elsewhere.extend(project.checkouts.iter().map(|checkout| (Scope::Local, Fingerprint::of(&checkout.id))));
        }
        let here = index.survey().waiting.iter().filter(|waiting| !elsewhere.contains(&waiting.owner));
        (
            here.clone().map(|waiting| waiting.count).fold(0, usize::saturating_add),
            here.map(|waiting| waiting.first).min(),
        )
    }

    /// Judges the likeliest first: those that share a key, and those whose evidence fails.
    fn withheld_among(&self, index: &Index, positions: &[usize]) -> Attention {
        let rivals = index.rivals.positions();
        let is_stale = |position: &&usize| {
            self.state.at(**position).record().is_some_and(|record| self.checkout.staleness(record).is_some())
        };
        let contested: Vec<&usize> = positions.iter().filter(|position| rivals.contains(position)).collect();
        let mut with_checks = positions.iter().filter(|position| index.has_checks(**position));
        let likeliest = contested.iter().copied().take(MAX_JUDGED).chain(positions.iter().take(MAX_JUDGED));
        self.state.read_ahead(with_checks.clone().take(MAX_EVIDENCE_CHECKED).chain(likeliest).copied());
        let stale: Vec<&usize> = with_checks.by_ref().take(MAX_EVIDENCE_CHECKED).filter(is_stale).collect();

        let mut judged = HashSet::new();
        for position in contested.iter().take(MAX_JUDGED / 2).chain(&stale).copied().chain(positions) {
            if judged.len() < MAX_JUDGED {
                judged.insert(position);
            }
        }
        let mut found = Attention::default();
        self.with_gate_among(&index.rivals, |gate| {
            for entry in judged.iter().map(|position| self.state.at(**position)) {
                let reason = entry.id().map(|id| gate.verdict(id, entry).reason);
                if let Some(reason) = reason.filter(|reason| *reason != Reason::Served) {
                    *found.withheld.entry(reason).or_default() += 1;
                }
            }
        });
        let lacks_one = |suspects: &[&usize]| suspects.iter().any(|position| !judged.contains(position));
        let gaps = [
            (Reason::Unsigned, judged.len() < positions.len()),
            (Reason::Conflict, lacks_one(&contested)),
            (Reason::Stale, lacks_one(&stale) || with_checks.next().is_some()),
        ];
        found.partly_checked.extend(gaps.into_iter().filter_map(|(reason, has_gap)| has_gap.then_some(reason)));
        found
    }
}

fn changed_files(view: &View<'_, Snapshot>, index: &Index) -> BTreeSet<String> {
    let record = |(position, _): &(usize, Fingerprint)| view.state.at(*position).record();
    let changed = |memories: &Vec<(usize, Fingerprint)>| {
        let file = record(memories.first()?)?.origin()?.file;
        let lacks = view.checkout.lacking_in(file)?;
        let suspects = memories.iter().filter(|(_, wording)| lacks(*wording)).take(MAX_EVIDENCE_CHECKED);
        suspects.filter_map(record).any(|record| view.checkout.has_left_its_file(record)).then(|| file.to_owned())
    };
    index.survey().origins().iter().filter_map(changed).collect()
}

//! The counts behind `govmem status`.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::Serialize;

use crate::disk::StoreError;
use crate::record::{Action, MemoryId, Status, Timestamp};
use crate::registry::Registry;
use crate::registry::view::View;
use crate::selection::{Gate, Reason};
use crate::store::{Entry, Member};

/// Counts for one place. It holds no memory's text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Summary {
    /// The project's name, once something has been written for it.
    pub project: Option<String>,
    /// Who is asking, if the store is a team's.
    pub member: Option<Member>,
    /// How many memories have each status. A damaged line counts even if it has no id.
    pub statuses: BTreeMap<Status, usize>,
    /// How many of those in quarantine a model has proposed.
    pub proposals: usize,
    /// How many promoted memories can be served.
    pub served: usize,
    /// How many promoted memories are withheld, for each reason.
    pub withheld: BTreeMap<Reason, usize>,
    /// How many of those fall due or expire within 14 days.
    pub due_soon: usize,
    /// When the memory that has waited longest in quarantine was captured.
    pub oldest_waiting: Option<Timestamp>,
}

impl Summary {
    /// How far ahead "soon" is.
    pub const DUE_SOON_DAYS: i64 = 14;
}

impl Registry {
    /// Counts what waits, what is served and what is withheld here.
    pub fn summary(&self) -> Result<Summary, StoreError> {
        let view = self.view()?;
        let mut summary = Summary {
            project: view.project().map(|project| project.name.clone()),
            member: view.state.member.clone(),
            ..Summary::default()
        };
        let soon = view.now.plus_days(Summary::DUE_SOON_DAYS);
        let mut count = |entry: &Entry, gate: &Gate<'_>| {
            *summary.statuses.entry(entry.status()).or_default() += 1;
            let Some(record) = entry.record() else { return };
            summary.proposals += usize::from(record.is_a_waiting_proposal());
            match (record.status == Status::Promoted).then(|| gate.verdict(&record.id, entry).reason) {
                Some(Reason::Served) => {
                    summary.served += 1;
                    summary.due_soon += usize::from(record.is_due(soon) || record.is_expired(soon));
                }
                Some(reason) => *summary.withheld.entry(reason).or_default() += 1,
                None => {}
            }
        };
        view.with_gate(|gate| view.state.for_each(|_| true, |entry| _ = view.lists(entry).then(|| count(entry, gate))));
        let unfit = self.unfit_in(&view)?.len();
        if unfit > 0 {
            summary.served = summary.served.saturating_sub(unfit);
            summary.withheld.insert(Reason::Budget, unfit);
        }
        if summary.statuses.contains_key(&Status::Quarantine) {
            summary.oldest_waiting = view.oldest_waiting();
        }
        Ok(summary)
    }
}

impl View<'_> {
    /// Goes by the events, since an import may bring a `createdAt` of years ago.
    pub(in crate::registry) fn oldest_waiting(&self) -> Option<Timestamp> {
        let waiting = self.state.entries().iter().filter(|it| it.status() == Status::Quarantine && self.lists(it));
        let waiting: HashSet<&str> = waiting.filter_map(|entry| Some(entry.id()?.as_str())).collect();
        let captures = self.state.events_of(|id| waiting.contains(id)).filter(|event| event.action == Action::Captured);
        let latest: HashMap<MemoryId, Timestamp> = captures.map(|event| (event.memory, event.at)).collect();
        latest.into_values().min()
    }
}

//! Takes in the shared folder. The files are judged first, since that is slow, and then applied under the lock.

use std::collections::BTreeSet;

use serde::Serialize;

use super::merge::{Incoming, Merge};
use super::{PassedOver, Transfer};
use crate::record::{Content, Status};
use crate::registry::view::View;
use crate::registry::{Error, Refusal, Registry};
use crate::selection::Reason;
use crate::shared_folder::{Found, MemoryFile};
use crate::store::State;

/// What a sync did, or would do. It holds no memory's text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Synced {
    /// The memories that were approved, or whose approval was renewed. A `reason` says why one is still withheld.
    pub promoted: Vec<Transfer>,
    /// Those that were revoked, superseded or erased.
    pub withdrawn: Vec<Transfer>,
    /// Those that this sync put in quarantine.
    pub quarantined: Vec<Transfer>,
    /// Those that an earlier sync put there, and that still cannot be accepted.
    pub waiting: Vec<Transfer>,
    /// The files of memories that have since been withdrawn here. They change nothing.
    pub outdated: Vec<PassedOver>,
    /// The files that can be neither applied nor put in quarantine.
    pub refused: Vec<PassedOver>,
    /// The names under which files were signed by keys that are not trusted here.
    pub untrusted: BTreeSet<String>,
    /// How many files said nothing new.
    pub unchanged: usize,
}

impl Synced {
    /// Counts the memories that changed.
    pub fn changes(&self) -> usize {
        self.promoted.len() + self.withdrawn.len() + self.quarantined.len()
    }
}

impl Registry {
    /// Says what [`Registry::sync`] would do, and writes nothing. It leaves out why a memory would be withheld.
    pub fn preview_sync(&self) -> Result<Synced, Error> {
        let view = self.view()?;
        let (project, incoming, report) = view.incoming()?;
        Ok(Merge::new(&view, &self.place, &mut State::clone(&view.state), &project, report).apply(incoming)?)
    }

    /// Takes in `.agents/memory/`, in one write. The place must have [joined](Registry::join) its project.
    ///
    /// Only what a key that is trusted here has signed is promoted or withdrawn; the rest goes to quarantine. A
    /// missing file changes nothing, and an older one undoes nothing.
    pub fn sync(&self) -> Result<Synced, Error> {
        let view = self.view()?;
        let (project, incoming, report) = view.incoming()?;
        let mut transaction = self.common.store.begin()?;
        let before = State::clone(&transaction);
        let mut report = Merge::new(&view, &self.place, &mut transaction, &project, report).apply(incoming)?;
        let after = View { state: transaction.commit()?, ..view };

        let gone = report.withdrawn.iter().chain(&report.quarantined).map(|transfer| &transfer.id);
        self.unexport(&before, &gone.collect::<Vec<_>>());
        if report.withdrawn.iter().any(|transfer| transfer.status == Status::Erased) {
            self.forget_erased();
        }
        after.with_gate(|gate| {
            for transfer in &mut report.promoted {
                let verdict = after.state.get(&transfer.id).map(|entry| gate.verdict(&transfer.id, entry));
                let withheld = verdict.filter(|verdict| verdict.reason != Reason::Served);
                transfer.reason = withheld.map(|verdict| format!("{}: {}", verdict.reason, verdict.detail));
            }
        });
        Ok(report)
    }
}

impl View<'_> {
    fn incoming(&self) -> Result<(String, Vec<Incoming>, Synced), Error> {
        let (folder, project) = self.shared_folder()?;
        let project = project.ok_or(Refusal::NothingShared)?;
        self.require_joined(&project)?;
        let (policy, mut incoming, mut report) = (self.policy(&project.id), Vec::new(), Synced::default());
        for Found { path, file } in folder.memories()? {
            match file {
                Err(fault) => report.refused.push(PassedOver::new(None, Some(&path), fault)),
                Ok(file) if self.has_all_of(&file) => report.unchanged += 1,
                Ok(file) => incoming.push(Incoming { claim: policy.judge(&file, &path), file, path }),
            }
        }
        Ok((project.id, incoming, report))
    }

    /// Most files are as they were at the last sync, and need no signature check.
    fn has_all_of(&self, file: &MemoryFile) -> bool {
        let record = file.id().and_then(|id| self.state.get(id)?.record());
        record.filter(|record| record.status == Status::Promoted).is_some_and(|record| {
            file.withdrawn.is_none()
                && !file.approvals.is_empty()
                && file.approvals.iter().all(|signed| record.approvals.contains(signed))
                && file.memory.as_ref() == Some(&Content::of(record))
        })
    }
}

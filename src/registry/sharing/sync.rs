//! Takes in the shared folder. The files are judged first, since that is slow, and then applied under the lock.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Serialize;

use super::merge::{Incoming, Merge};
use super::{PassedOver, Transfer};
use crate::instructions::Unexported;
use crate::record::{Content, MemoryId, Status};
use crate::registry::view::View;
use crate::registry::{Error, Refusal, Registry};
use crate::selection::Reason;
use crate::shared_folder::{Found, MemoryFile};
use crate::store::Change;

/// What a sync did, or would do. It holds no memory's text, but for the edited lines in `files`.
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
    /// The instruction files that had lines of withdrawn memories. They have left each that has no `fault`.
    pub files: BTreeMap<MemoryId, Vec<Unexported>>,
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
        let mut change = Change::of(Arc::clone(&view.state), view.now)?;
        Merge::new(&view, &self.place, &mut change, &project, report).apply(incoming)
    }

    /// Takes in `.agents/memory/`, in one write. The place must have [joined](Registry::join) its project.
    ///
    /// Only what a key that is trusted here has signed is promoted or withdrawn; the rest goes to quarantine. A
    /// missing file changes nothing, and an older one undoes nothing.
    pub fn sync(&self) -> Result<Synced, Error> {
        let view = self.view()?;
        let (project, incoming, report) = view.incoming()?;
        let mut write = self.write()?;
        let mut report = Merge::new(&view, &self.place, &mut write, &project, report).apply(incoming)?;
        let mut aftermath = write.commit()?;
        report.files = aftermath.take_files();
        let after = View { state: Arc::clone(&aftermath.state), ..view };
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

//! Takes in the shared folder. The files are judged first, since that is slow, and then applied under the lock.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Serialize;

use super::merge::{Incoming, Merge};
use super::roster::Followed;
use super::{PassedOver, Roster, Transfer};
use crate::instructions::Unexported;
use crate::record::{Content, MemoryId, Status};
use crate::registry::view::View;
use crate::registry::{Error, Refusal, Registry};
use crate::selection::Reason;
use crate::shared_folder::{Folder, Found, MemoryFile, ProjectFile};
use crate::signing::{Accepted, PublicKey, TrustList};
use crate::store::Change;

/// What a sync did, or would do. It holds no memory's text, but for the edited lines in `files`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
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
    /// Those who have left, and whose files do not count for that reason. They are not among the `untrusted`.
    pub departed: BTreeSet<String>,
    /// The project's roster, if it is followed here.
    pub roster: Option<Roster>,
    /// Who signed the folder's roster, if no key is trusted for that.
    pub untrusted_roster: Option<String>,
    /// How many files said nothing new.
    pub unchanged: usize,
    /// The instruction files that had lines of withdrawn memories. They have left each that has no `fault`.
    pub files: BTreeMap<MemoryId, Vec<Unexported>>,
}

impl Synced {
    fn with_departed(mut self, trust: &TrustList) -> Self {
        let left = trust.retired.iter().chain(&trust.distrusted).map(|(_, person)| &person.name);
        self.departed = left.filter_map(|name| self.untrusted.take(name)).collect();
        self
    }

    /// Counts the memories that changed.
    pub fn changes(&self) -> usize {
        self.promoted.len() + self.withdrawn.len() + self.quarantined.len()
    }
}

impl Registry {
    /// Says what [`Registry::sync`] would do, and writes nothing. It leaves out why a memory would be withheld.
    pub fn preview_sync(&self) -> Result<Synced, Error> {
        let view = self.view()?;
        let folder = view.incoming_folder()?;
        self.preview_sync_of(view, folder)
    }

    pub(super) fn preview_sync_of(
        &self,
        mut view: View<'_>,
        folder: (Folder, Option<ProjectFile>),
    ) -> Result<Synced, Error> {
        let Arrival { project, files, report, .. } = view.take_stock(folder)?;
        let mut change = Change::of(Arc::clone(&view.state), view.now)?;
        Ok(Merge::new(&view, &self.place, &mut change, &project, report).apply(files)?.with_departed(&view.trust))
    }

    /// Takes in `.agents/memory/`, in one write. The place must have [joined](Registry::join) its project.
    ///
    /// Only what a key that is trusted here has signed is promoted or withdrawn; the rest goes to quarantine. A
    /// missing file changes nothing, and an older one undoes nothing. With [`Config::sync_from`](crate::Config::sync_from)
    /// it takes the folder as that git ref has it.
    pub fn sync(&self) -> Result<Synced, Error> {
        let (mut view, state_of_folder) = (self.view()?, self.state_of_shared_folder()?);
        let Arrival { project, files: incoming, report, roster } = view.take_stock(view.incoming_folder()?)?;
        // Those who have left must go even if the rest fails.
        if let Some((before, roster)) = roster {
            let edit = self.common.trust.edit()?;
            if edit.list.roster_of(&project) != before {
                return Err(Refusal::SharedFolder("the trust list has just changed".into()).into());
            }
            edit.set_roster(roster, &[])?;
        }
        let mut write = self.write()?;
        let mut report =
            Merge::new(&view, &self.place, &mut write, &project, report).apply(incoming)?.with_departed(&view.trust);
        let mut aftermath = write.commit()?;
        report.files = aftermath.take_files();
        self.note_news(state_of_folder, 0);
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

struct Arrival {
    project: String,
    files: Vec<Incoming>,
    report: Synced,
    /// The roster that counted, and the later one that is to count.
    roster: Option<(Accepted, Accepted)>,
}

impl View<'_> {
    /// Judges the files, and from here on everything else, by the roster that comes with them.
    fn take_stock(&mut self, (folder, project): (Folder, Option<ProjectFile>)) -> Result<Arrival, Error> {
        let project = project.ok_or(Refusal::NothingShared)?;
        self.require_joined(&project)?;
        let (own, before) =
            (PublicKey::from_file(&self.config.signing_key_path()).ok(), self.trust.roster_of(&project.id));
        let followed = Followed::of(&folder, &project.id, &self.trust, own.as_ref());
        self.trust = followed.applied_to(&self.trust);
        let Followed { accepted, roster, untrusted: untrusted_roster, refused } = followed;
        let mut report = Synced { roster, untrusted_roster, refused: Vec::from_iter(refused), ..Synced::default() };
        let (policy, mut incoming) = (self.policy(&project.id), Vec::new());
        for Found { path, file } in folder.memories()? {
            match file {
                Err(fault) => report.refused.push(PassedOver::new(None, Some(&path), fault)),
                Ok(file) if self.has_all_of(&file) => report.unchanged += 1,
                Ok(file) => incoming.push(Incoming { claim: policy.judge(&file, &path), file, path }),
            }
        }
        Ok(Arrival {
            project: project.id,
            files: incoming,
            report,
            roster: accepted.map(|accepted| (before, accepted)),
        })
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

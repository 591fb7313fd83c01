//! Writes approved memories, and signed notices of those withdrawn, to the shared folder.

use serde::Serialize;

use super::biography::Biographies;
use super::outgoing::{Plan, Step};
use super::{PassedOver, Transfer};
use crate::record::{Action, Actor, Notice, Scope, Status};
use crate::registry::view::View;
use crate::registry::{Error, Refusal, Registry};
use crate::shared_folder::{Folder, MemoryFile};
use crate::signing::{Signer, namespace, sign_notices};

/// What sharing did, or would do.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Shared {
    /// The files that were made or changed. Each whose status is not `promoted` takes a signature.
    pub written: Vec<Transfer>,
    /// How many files were as they should be.
    pub unchanged: usize,
    /// The memories that were named and cannot be shared, and the notices that cannot be written.
    pub refused: Vec<PassedOver>,
    /// Other approved `project` memories that cannot be shared. `private` ones are not listed.
    pub skipped: Vec<PassedOver>,
    /// Whether git ignores the folder, so that nothing in it would travel.
    pub ignored: bool,
}

impl Registry {
    /// Says what [`Registry::share`] would do, and writes nothing.
    pub fn preview_share(&self, only: Option<&[&str]>) -> Result<Shared, Error> {
        Ok(self.view()?.plan_share(only)?.map(|plan| plan.report).unwrap_or_default())
    }

    /// Writes the approved `project` memories to `.agents/memory/`: all of them, or `only` those with these ids.
    ///
    /// It also signs and writes the revocation or erasure of each memory that was once shared. Only that needs
    /// `signer`. It never puts an older state in the place of a newer one, and repeating it changes nothing.
    pub fn share(&self, only: Option<&[&str]>, signer: Option<&Signer>, actor: &Actor) -> Result<Shared, Error> {
        let view = self.view()?;
        let Some(plan) = view.plan_share(only)? else { return Ok(Shared::default()) };
        let Plan { folder, project, is_first, steps, report } = plan;
        let files = view.signed(steps, &project.id, signer)?;
        // Noted first: a file that nothing remembers would not be revoked once it is on another branch.
        self.note_shared(&report.written, actor)?;
        // Nothing may block a withdrawal, so the files are written without the lock too.
        let _lock = self.lock_instruction_files();
        folder.remove_unfinished();
        if is_first && !files.is_empty() {
            folder.write(&Folder::project_path(), &project)?;
        }
        for (file, transfer) in files.iter().zip(&report.written) {
            folder.write(&transfer.file, file)?;
        }
        Ok(report)
    }

    fn note_shared(&self, written: &[Transfer], actor: &Actor) -> Result<(), Error> {
        let mut approved = written.iter().filter(|transfer| transfer.status == Status::Promoted).peekable();
        if approved.peek().is_none() {
            return Ok(());
        }
        let mut write = self.write()?;
        let biographies = Biographies::of(&write);
        for Transfer { id, .. } in approved {
            match biographies.get(id).has_travelled {
                true => write.check(id, Action::Shared)?,
                false => write.note_shared(id, actor)?,
            }
        }
        Ok(write.commit_additions()?)
    }
}

impl View<'_> {
    fn signed(&self, steps: Vec<Step>, project: &str, signer: Option<&Signer>) -> Result<Vec<MemoryFile>, Error> {
        let notice = |step: &Step| if let Step::Withdrawn(notice, _) = step { Some((**notice).clone()) } else { None };
        let mut notices: Vec<Notice> = steps.iter().filter_map(notice).collect();
        let mut sealed = Vec::new().into_iter();
        if !notices.is_empty() {
            let signer = signer.ok_or(Refusal::NeedsKey("sharing a revocation or an erasure"))?;
            let (key, namespace) = (signer.public_key(), namespace(Scope::Project, project));
            let person = self.trust.signing_entry(key, &namespace).filter(|approver| !approver.host);
            let person = person.ok_or_else(|| Refusal::UntrustedKey {
                fingerprint: key.fingerprint(),
                task: "take back shared memories".into(),
            })?;
            for notice in &mut notices {
                notice.approver.clone_from(&person.name);
            }
            sealed = sign_notices(signer, self.config.own_folder(), project, notices)?.into_iter();
        }
        let file = |step| match step {
            Step::Approved(file) => Some(*file),
            Step::Withdrawn(_, record) => Some(MemoryFile::withdrawn(record.as_deref(), sealed.next()?)),
            Step::Nothing | Step::Unchanged => None,
        };
        Ok(steps.into_iter().filter_map(file).collect())
    }
}

//! Approvals that travel through git.
//!
//! `outgoing` plans the folder's files and `share` writes them. `join` binds a clone to the folder's project, `sync`
//! reads the folder and `merge` applies it. `roster` says whose approvals count, and `news` what a pull has brought.
//! With no registry, `verify` checks the folder and `served` serves from it.

mod biography;
mod join;
mod merge;
mod news;
mod outgoing;
mod roster;
mod served;
mod share;
mod sync;
mod verify;

use std::path::Path;

use serde::Serialize;

pub(super) use self::biography::owed_to_teammates;
pub use self::join::Joining;
pub use self::news::SharedNews;
pub use self::roster::Roster;
pub(super) use self::roster::marks_of_notices;
pub(super) use self::served::Served;
pub use self::share::Shared;
pub use self::sync::Synced;
pub use self::verify::{SharedVerification, verify_shared};
use super::Refusal;
use super::view::View;
use crate::programs::Programs;
use crate::record::{MemoryId, Status};
use crate::shared_folder::{Folder, Policy, ProjectFile};

/// A memory whose file was written, or that a file changed here.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Transfer {
    /// The memory's id.
    pub id: MemoryId,
    /// Its status now.
    pub status: Status,
    /// Its file, from the project's root.
    pub file: String,
    /// Why it was withdrawn, or why it is not served here.
    pub reason: Option<String>,
}

/// A file or a memory that was passed over.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PassedOver {
    /// The memory's id, if it is known.
    pub id: Option<MemoryId>,
    /// Its file, from the project's root, if it has one.
    pub file: Option<String>,
    /// Why.
    pub reason: String,
}

impl PassedOver {
    fn new(id: Option<&MemoryId>, file: Option<&str>, reason: impl std::fmt::Display) -> Self {
        Self { id: id.cloned(), file: file.map(str::to_owned), reason: reason.to_string() }
    }
}

impl View<'_> {
    fn shared_folder(&self) -> Result<(Folder, Option<ProjectFile>), Refusal> {
        let folder = Folder::of(self.root()?).and_then(|folder| folder.with_hidden_files(&Programs::from_env()));
        with_its_project(folder.map_err(Refusal::SharedFolder)?)
    }

    /// Returns the folder that a sync reads.
    fn incoming_folder(&self) -> Result<(Folder, Option<ProjectFile>), Refusal> {
        let Some(revision) = &self.config.sync_from else { return self.shared_folder() };
        with_its_project(Folder::at(self.root()?, revision, &Programs::from_env()).map_err(Refusal::SyncFrom)?)
    }

    fn root(&self) -> Result<&Path, Refusal> {
        self.checkout.root().ok_or_else(|| Refusal::SharedFolder("the project has no folder".into()))
    }

    fn require_joined(&self, project: &ProjectFile) -> Result<(), Refusal> {
        match self.site.project.as_ref() == Some(&project.id) {
            true => Ok(()),
            false => Err(Refusal::NotJoined(project.name.clone())),
        }
    }

    fn policy<'a>(&'a self, project: &'a str) -> Policy<'a> {
        Policy { project, trust: Some(&self.trust), allow_attestation: self.config.allow_attestation }
    }
}

fn with_its_project(folder: Folder) -> Result<(Folder, Option<ProjectFile>), Refusal> {
    let project = folder.project().map_err(Refusal::SharedFolder)?;
    Ok((folder, project))
}

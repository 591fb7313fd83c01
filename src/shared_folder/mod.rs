//! The folder through which approvals travel in git. An agent can write it, so all that it holds is a claim.

mod claim;
mod file;
mod folder;

pub(crate) use claim::{Claim, Policy, Unaccepted};
pub(crate) use file::{MemoryFile, ProjectFile};
pub(crate) use folder::{FOLDER, Folder, Found, ROSTER};

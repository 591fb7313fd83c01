//! A project's files, read without leaving its root. Paths here are relative to it, with `/` between their parts.

mod archive;
mod git;
mod history;
pub(crate) mod identity;
mod ignored;
mod mention;
mod moves;
mod partial;
mod paths;
mod rename;
mod spot;
mod walk;
mod worktree;

use std::cell::OnceCell;
use std::fs;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

pub(crate) use archive::{ARCHIVE, ARCHIVED_ENDING, archived};
pub(crate) use git::Blobs;
pub(crate) use git::Git;
pub(crate) use history::History;
pub(crate) use mention::Mention;
pub(crate) use moves::{Moves, has_common_name, the_only};
pub(crate) use partial::{is_sparse, superproject_of};
pub(crate) use paths::{PathSet, ancestors, folder_of, is_glob, join, name_of, plain_path};
pub(crate) use rename::renamed;
pub(crate) use spot::Spot;
pub(crate) use walk::{Listing, MAX_ENTRIES};
pub(crate) use worktree::{is_a_stray_worktree, repository_of, worktrees_of};

use crate::disk::{self, ReadError};

pub(crate) const MAX_FILE_MIB: u64 = 8;

/// Why a path gave nothing. The messages follow it.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Miss {
    #[error("does not exist")]
    Gone,
    #[error("is a folder")]
    Folder,
    #[error("leads outside the project")]
    Outside,
    #[error(transparent)]
    Unreadable(#[from] ReadError),
}

/// A project's folder as one operation sees it: the listing and the ignore rules are read once.
#[derive(Debug)]
pub(crate) struct Workspace {
    root: PathBuf,
    ignore_rules: ignored::Rules,
    listing: OnceCell<Listing>,
}

impl Workspace {
    /// `root` is canonical.
    pub(crate) fn new(root: PathBuf) -> Self {
        Self { root, ignore_rules: ignored::Rules::default(), listing: OnceCell::new() }
    }

    /// Opens the nearest git root at or above a canonical folder, or else the folder.
    pub(crate) fn around(folder: &Path) -> Self {
        Self::new(folder.ancestors().find(|above| is_git_root(above)).unwrap_or(folder).to_owned())
    }

    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    /// Spells a canonical path from the root, if it is inside.
    pub(crate) fn relative(&self, canonical: &Path) -> Option<String> {
        plain_path(canonical.strip_prefix(&self.root).ok()?)
    }

    /// Returns the canonical form of a path that exists inside the root.
    pub(crate) fn resolve(&self, path: &str) -> Result<PathBuf, Miss> {
        // A shell would take these for a home folder or a variable, and so would a reader.
        let is_elsewhere = path.starts_with("~/") || (path.starts_with(['$', '%']) && path.contains('/'));
        let full = self.root.join(plain_path(Path::new(path)).filter(|_| !is_elsewhere).ok_or(Miss::Outside)?);
        match dunce::canonicalize(&full) {
            Ok(resolved) if resolved.starts_with(&self.root) => Ok(resolved),
            Ok(_) => Err(Miss::Outside),
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                Err(if self.would_be_inside(&full) { Miss::Gone } else { Miss::Outside })
            }
            Err(error) => Err(ReadError::Io(error).into()),
        }
    }

    /// An answer must not depend on what exists outside, so a missing path is judged by where it would be.
    fn would_be_inside(&self, missing: &Path) -> bool {
        let Some(nearest) = missing.ancestors().find(|above| above.symlink_metadata().is_ok()) else { return false };
        let dangling_target = || {
            let (mut place, target) = (dunce::canonicalize(nearest.parent()?).ok()?, fs::read_link(nearest).ok()?);
            for part in target.components() {
                if part == Component::ParentDir { _ = place.pop() } else { place.push(part) }
            }
            Some(place)
        };
        dunce::canonicalize(nearest).ok().or_else(dangling_target).is_some_and(|place| place.starts_with(&self.root))
    }

    pub(crate) fn has(&self, path: &str) -> bool {
        self.resolve(path).is_ok()
    }

    /// Reads a regular file. A pipe, a device or a file over the limit gets a quick refusal.
    pub(crate) fn read(&self, path: &str) -> Result<Vec<u8>, Miss> {
        let resolved = self.resolve(path)?;
        disk::read_regular(&resolved, MAX_FILE_MIB).map_err(|error| match error {
            ReadError::NotRegular if resolved.is_dir() => Miss::Folder,
            other => other.into(),
        })
    }

    pub(crate) fn read_text(&self, path: &str) -> Result<String, Miss> {
        Ok(disk::decode_lossy(&self.read(path)?).into_owned())
    }

    pub(crate) fn listing(&self) -> &Listing {
        self.listing.get_or_init(|| self.walk())
    }
}

pub(crate) fn is_git_root(folder: &Path) -> bool {
    Spot::at(folder).is_git_root()
}

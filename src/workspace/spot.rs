//! A folder that may be a checkout's root. Each recall asks three things of its `.git`, which one look answers.

use std::fs::Metadata;
use std::path::{Path, PathBuf};

use super::identity::{birthmark, birthmark_from};
use super::repository_of;

pub(crate) struct Spot<'a> {
    pub path: &'a Path,
    git: Option<Metadata>,
}

impl<'a> Spot<'a> {
    pub(crate) fn at(path: &'a Path) -> Self {
        Self { path, git: path.join(".git").metadata().ok() }
    }

    pub(crate) fn is_git_root(&self) -> bool {
        self.git.is_some()
    }

    /// Returns the repository's main folder, if this is a worktree.
    pub(crate) fn repository(&self) -> Option<PathBuf> {
        self.git.as_ref().filter(|git| git.is_file()).and_then(|_| repository_of(self.path))
    }

    pub(crate) fn birthmark(&self) -> Option<String> {
        self.git.as_ref().and_then(|git| if git.is_dir() { Some(birthmark_from(git)) } else { birthmark(self.path) })
    }
}

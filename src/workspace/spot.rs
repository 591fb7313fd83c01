//! A folder that may be a checkout's root. Each recall asks three things of its `.git`, which one look answers.

use std::fs::Metadata;
use std::path::{Path, PathBuf};

use super::identity::Birth;
use super::repository_of;
use super::worktree::git_folder;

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

    /// Returns that of git's own folder.
    pub(crate) fn birth(&self) -> Option<Birth> {
        match self.git.as_ref()? {
            git if git.is_dir() => Some(Birth::of(git)),
            _ => git_folder(self.path)?.metadata().ok().as_ref().map(Birth::of),
        }
    }
}

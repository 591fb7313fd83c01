//! Finds the repository behind a git worktree, and the worktrees of a repository, without running git.

use std::path::{Path, PathBuf};

use crate::disk;

/// Returns the main folder of the repository that `root` is a worktree of.
///
/// An agent can write any `.git` file in its workspace, so the repository has to point back to `root`.
/// The layout is in gitrepository-layout(5), under `worktrees/<id>/gitdir`.
pub(crate) fn repository_of(root: &Path) -> Option<PathBuf> {
    let pointer = read_git_file(&root.join(".git"))?;
    let private = dunce::canonicalize(root.join(pointer.strip_prefix("gitdir:")?.trim())).ok()?;
    let common = private.parent().filter(|folder| folder.ends_with("worktrees"))?.parent()?;

    let back = private.join(read_git_file(&private.join("gitdir"))?);
    if dunce::canonicalize(back.parent()?).ok()? != root {
        return None;
    }
    // A bare repository has no folder around it.
    Some(if common.ends_with(".git") { common.parent()? } else { common }.to_owned())
}

/// Returns the worktrees of the repository in `main`, or of that bare repository. Each has to point back to it.
pub(crate) fn worktrees_of(main: &Path) -> Vec<PathBuf> {
    let listings = [main.join(".git/worktrees"), main.join("worktrees")].map(std::fs::read_dir);
    let root_of =
        |private: PathBuf| dunce::canonicalize(private.join(read_git_file(&private.join("gitdir"))?).parent()?).ok();
    let roots = listings.into_iter().flatten().flatten().filter_map(|private| root_of(private.ok()?.path()));
    roots.filter(|root| repository_of(root).as_deref() == Some(main)).collect()
}

/// Returns git's own folder for a checkout: `.git`, or where that points.
pub(super) fn git_folder(root: &Path) -> Option<PathBuf> {
    let usual = root.join(".git");
    if usual.is_dir() { Some(usual) } else { Some(root.join(read_git_file(&usual)?.strip_prefix("gitdir:")?.trim())) }
}

/// Whether it is a worktree that was moved without git, so that its repository no longer points back to it.
pub(crate) fn is_a_stray_worktree(root: &Path) -> bool {
    let is_a_worktree =
        git_folder(root).is_some_and(|folder| folder.parent().is_some_and(|it| it.ends_with("worktrees")));
    is_a_worktree && repository_of(root).is_none()
}

pub(super) fn read_git_file(path: &Path) -> Option<String> {
    Some(String::from_utf8(disk::read_regular(path, 8).ok()?).ok()?.trim_end().to_owned())
}

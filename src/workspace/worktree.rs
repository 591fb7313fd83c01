//! Finds the repository behind a git worktree, and the worktrees of a repository, without running git.

use std::path::{Path, PathBuf};

use crate::disk;

/// Returns the main folder of the repository that `root` is a worktree of.
///
/// An agent can write any `.git` file in its workspace, so the repository has to point back to `root`.
/// The layout is in gitrepository-layout(5), under `worktrees/<id>/gitdir`.
pub(crate) fn repository_of(root: &Path) -> Option<PathBuf> {
    let pointer = read_line(&root.join(".git"))?;
    let private = dunce::canonicalize(root.join(pointer.strip_prefix("gitdir:")?.trim())).ok()?;
    let common = private.parent().filter(|folder| folder.ends_with("worktrees"))?.parent()?;

    let back = private.join(read_line(&private.join("gitdir"))?);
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
        |private: PathBuf| dunce::canonicalize(private.join(read_line(&private.join("gitdir"))?).parent()?).ok();
    let roots = listings.into_iter().flatten().flatten().filter_map(|private| root_of(private.ok()?.path()));
    roots.filter(|root| repository_of(root).as_deref() == Some(main)).collect()
}

fn read_line(path: &Path) -> Option<String> {
    Some(String::from_utf8(disk::read_regular(path, 1).ok()?).ok()?.trim_end().to_owned())
}

//! Finds the repository behind a git worktree, without running git.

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

fn read_line(path: &Path) -> Option<String> {
    Some(String::from_utf8(disk::read_regular(path, 1).ok()?).ok()?.trim_end().to_owned())
}

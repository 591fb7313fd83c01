//! Tells one repository from another at the same path, and knows it again at another, without running git.

use std::path::Path;
use std::time::SystemTime;

use super::partial::values;
use super::worktree::{git_folder, read_git_file};
use crate::record::text::Fingerprint;

/// Stands for git's own folder. It stays when the checkout is moved, and no copy has it.
pub(crate) fn birthmark(root: &Path) -> Option<String> {
    let folder = git_folder(root)?.metadata().ok()?;
    let born = folder.created().ok().and_then(|time| time.duration_since(SystemTime::UNIX_EPOCH).ok());
    #[cfg(unix)]
    let place = std::os::unix::fs::MetadataExt::ino(&folder);
    #[cfg(not(unix))]
    let place = 0;
    Some(hashed(&format!("{born:?} {place}")))
}

/// Returns that, with what a copy and a fresh clone have too: the first step of its log, and its remotes.
pub(crate) fn marks(root: &Path) -> Vec<String> {
    let read = |name: &str| git_folder(root).and_then(|folder| read_git_file(&folder.join(name))).unwrap_or_default();
    let (log, config) = (read("logs/HEAD"), read("config"));
    let remotes = config.split("\n[").filter(|section| section.starts_with("remote ")).flat_map(|it| values(it, "url"));
    birthmark(root).into_iter().chain(log.lines().take(1).chain(remotes).map(hashed)).collect()
}

/// A remote's address may hold a token.
fn hashed(text: &str) -> String {
    format!("{:032x}", Fingerprint::of(text).bits())
}

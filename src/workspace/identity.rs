//! Tells one repository from another at the same path, and knows it again at another, without running git.

use std::fs::Metadata;
use std::path::Path;
use std::time::{Duration, SystemTime};

use super::partial::values;
use super::worktree::{git_folder, read_git_file};
use crate::record::text::Fingerprint;

/// When a folder was made, and where on its disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Birth {
    time: Option<Duration>,
    place: u64,
}

impl Birth {
    pub(super) fn of(folder: &Metadata) -> Self {
        let time = folder.created().ok().and_then(|time| time.duration_since(SystemTime::UNIX_EPOCH).ok());
        #[cfg(unix)]
        let place = std::os::unix::fs::MetadataExt::ino(folder);
        #[cfg(not(unix))]
        let place = 0;
        Self { time, place }
    }

    pub(crate) fn mark(self) -> String {
        hashed(&format!("{:?} {}", self.time, self.place))
    }
}

/// Stands for git's own folder. It stays when the checkout is moved, and no copy has it.
pub(crate) fn birthmark(root: &Path) -> Option<String> {
    birthmark_of(&git_folder(root)?)
}

pub(crate) fn birthmark_of(folder: &Path) -> Option<String> {
    folder.metadata().ok().map(|folder| Birth::of(&folder).mark())
}

/// Returns that, with what a copy and a fresh clone have too: the first step of its log, and its own remote.
pub(crate) fn marks(root: &Path) -> Vec<String> {
    let read = |name: &str| git_folder(root).and_then(|folder| read_git_file(&folder.join(name))).unwrap_or_default();
    let (log, config) = (read("logs/HEAD"), read("config"));
    let sections: Vec<&str> = config.split("\n[").filter(|section| section.starts_with("remote ")).collect();
    // Two repositories may have one template as their `upstream`.
    let own = sections.iter().filter(|section| sections.len() == 1 || section.starts_with(r#"remote "origin""#));
    let remotes = own.flat_map(|section| values(section, "url")).map(|url| hashed(&place_of(url)));
    birthmark(root).into_iter().chain(log.lines().take(1).map(hashed)).chain(remotes).collect()
}

/// Returns what is the same in a repository's SSH and HTTPS addresses.
fn place_of(url: &str) -> String {
    let rest = url.split_once("://").map_or(url, |(_, rest)| rest);
    let rest = rest.rsplit_once('@').map_or(rest, |(_, rest)| rest);
    rest.trim_end_matches('/').trim_end_matches(".git").replace(':', "/").to_lowercase()
}

/// A remote's address may hold a token.
fn hashed(text: &str) -> String {
    format!("{:032x}", Fingerprint::of(text).bits())
}

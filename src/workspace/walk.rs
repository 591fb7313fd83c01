//! Lists a project's files in process.

use std::collections::VecDeque;
use std::fs;

use globset::{Glob, GlobSet};

use super::{PathSet, Workspace, is_git_root, join, name_of};

/// Keeps a walk short when the root is, say, a home folder.
pub(crate) const MAX_ENTRIES: usize = 100_000;

/// What is not ignored, and not in a repository of its own. Links are listed and not followed.
#[derive(Debug)]
pub(crate) struct Listing {
    pub paths: PathSet,
    /// Whether every folder could be read within the limit.
    pub is_complete: bool,
}

impl Workspace {
    pub(super) fn walk(&self) -> Listing {
        self.walk_from("", |path, is_folder| !self.is_itself_ignored(path, is_folder))
    }

    /// Lists a folder inside the root, ignored files too.
    pub(crate) fn walk_all_of(&self, folder: &str) -> Listing {
        self.walk_from(folder, |_, _| true)
    }

    /// Returns a file or a folder that a glob matches from the root, and whether the search was complete.
    pub(crate) fn first_match(&self, glob: &str) -> (Option<String>, bool) {
        let first = |listing: &Listing| (listing.paths.matching(glob).next().map(str::to_owned), listing.is_complete);
        // Braces may hold a slash, so that a part with one open says nothing.
        let is_one_level = |part: &&str| !part.contains("**") && part.matches('{').count() == part.matches('}').count();
        let parts = glob.split('/').take_while(is_one_level).map(|part| GlobSet::new([Glob::new(part)?]));
        let parts: Vec<GlobSet> = parts.map_while(Result::ok).collect();
        if parts.is_empty() {
            return first(self.listing());
        }
        let may_match =
            |path: &str| parts.get(path.matches('/').count()).is_none_or(|part| part.is_match(name_of(path)));
        first(&self.walk_from("", |path, is_folder| may_match(path) && !self.is_itself_ignored(path, is_folder)))
    }

    fn walk_from(&self, top: &str, is_wanted: impl Fn(&str, bool) -> bool) -> Listing {
        let (mut files, mut is_complete, mut seen) = (Vec::new(), true, 0);
        let mut folders = VecDeque::from([top.to_owned()]);
        while let Some(folder) = folders.pop_front() {
            let Ok(entries) = fs::read_dir(self.root.join(&folder)) else {
                is_complete = false;
                continue;
            };
            for entry in entries.flatten() {
                seen += 1;
                if seen > MAX_ENTRIES {
                    return Listing { paths: files.into_iter().collect(), is_complete: false };
                }
                let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
                let path = entry.file_name().to_str().and_then(|name| join(&folder, name));
                match path.filter(|path| is_wanted(path, is_folder)) {
                    Some(path) if !is_folder => files.push(path),
                    Some(path) if !is_git_root(&entry.path()) => folders.push_back(path),
                    _ => {}
                }
            }
        }
        Listing { paths: files.into_iter().collect(), is_complete }
    }
}

//! Applies a project's ignore files as git does, without running it.

use std::cell::RefCell;

use foldhash::HashMap;
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::{Workspace, ancestors, name_of, worktree};
use crate::disk;

/// The rules of each folder that has been asked about.
#[derive(Debug, Default)]
pub(super) struct Rules(RefCell<HashMap<String, Gitignore>>);

impl Workspace {
    /// Whether the ignore files cover a path or a folder above it. The path need not exist.
    pub(crate) fn is_ignored(&self, path: &str, is_folder: bool) -> bool {
        let mut folders = ancestors(path).filter(|folder| !folder.is_empty());
        self.is_itself_ignored(path, is_folder) || folders.any(|folder| self.is_itself_ignored(folder, true))
    }

    pub(super) fn is_itself_ignored(&self, path: &str, is_folder: bool) -> bool {
        // Neither is ever a project's own content, whatever its ignore files say.
        if matches!(name_of(path), ".git" | "node_modules") {
            return true;
        }
        let mut known = self.ignore_rules.0.borrow_mut();
        let decision = ancestors(path).find_map(|folder| {
            let rules = known.entry(folder.to_owned()).or_insert_with(|| self.ignore_rules_of(folder));
            let matched = rules.matched(path[folder.len()..].trim_start_matches('/'), is_folder);
            (!matched.is_none()).then(|| matched.is_ignore())
        });
        decision.unwrap_or(false)
    }

    fn ignore_rules_of(&self, folder: &str) -> Gitignore {
        let (excluded, own) = match folder {
            "" => (self.excludes(), self.read_text(".gitignore")),
            _ => (None, self.read_text(&format!("{folder}/.gitignore"))),
        };
        let mut builder = GitignoreBuilder::new(".");
        for line in excluded.iter().chain(own.iter()).flat_map(|rules| rules.lines()) {
            // Git too passes over a malformed pattern.
            let _ = builder.add_line(None, line);
        }
        builder.build().unwrap_or_else(|_| Gitignore::empty())
    }

    fn excludes(&self) -> Option<String> {
        let repository = worktree::repository_of(&self.root).unwrap_or_else(|| self.root.clone());
        let bytes = disk::read_regular(&repository.join(".git/info/exclude"), 1).ok()?;
        Some(disk::decode_lossy(&bytes).into_owned())
    }
}

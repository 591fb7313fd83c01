//! What git remembers of files that are gone.

use std::cell::RefCell;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::git::GitError;
use super::{Git, PathSet, Workspace};
use crate::programs::Programs;

/// The change that took a file away.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Removal {
    Uncommitted,
    /// `age` counts back through the commits that deleted anything.
    Commit {
        age: usize,
        hash: Rc<str>,
    },
}

/// What one change renamed and added.
#[derive(Debug, Default)]
pub(super) struct Change {
    pub renamed: HashMap<String, String>,
    pub added: Vec<String>,
}

#[derive(Debug)]
pub(crate) struct History {
    git: Git,
    /// The files of the checkout, tracked or new, that are there now.
    pub present: PathSet,
    /// The files that this branch once had, and that are not there now.
    pub gone: PathSet,
    pub is_shallow: bool,
    removals: HashMap<String, Removal>,
    changes: RefCell<HashMap<Removal, Rc<Change>>>,
}

impl History {
    pub(crate) fn of(workspace: &Workspace, programs: &Programs) -> Result<Self, GitError> {
        let git = Git::at(workspace.root(), programs)?;
        let tagged = git.ask("ls-files -z -t", &[])?;
        let outside_sparse_checkout: HashSet<&str> =
            tagged.iter().filter_map(|entry| entry.strip_prefix("S ")).collect();
        let is_there = |path: &String| {
            outside_sparse_checkout.contains(&**path) || workspace.root().join(path).symlink_metadata().is_ok()
        };
        let (present, unstaged): (Vec<_>, Vec<_>) = git.files()?.into_iter().partition(is_there);
        let present: PathSet = present.into_iter().map(|path| path.trim_end_matches('/').to_owned()).collect();

        let mut removals: HashMap<_, _> = unstaged.into_iter().map(|path| (path, Removal::Uncommitted)).collect();
        let staged = git.ask("diff -z --cached --name-only --no-renames --diff-filter=D", &[])?;
        removals.extend(staged.into_iter().map(|path| (path, Removal::Uncommitted)));
        // Renames are left for later: finding them reads the files, and this reads only the trees.
        let log = "log -z --no-renames --diff-filter=D --name-only --format=/%H --ignore-missing HEAD --";
        let mut removal = Removal::Uncommitted;
        for (age, part) in git.ask(log, &[])?.iter().enumerate() {
            match part.strip_prefix('/') {
                Some(hash) => removal = Removal::Commit { age, hash: hash.into() },
                None => _ = removals.entry(part.trim_start_matches('\n').to_owned()).or_insert_with(|| removal.clone()),
            }
        }
        removals.retain(|path, _| !present.has(path));

        let is_shallow = git.ask("rev-parse --is-shallow-repository", &[])?.concat().trim() == "true";
        let gone = removals.keys().cloned().collect();
        Ok(Self { git, present, gone, is_shallow, removals, changes: RefCell::default() })
    }

    /// Returns every line that a commit has added to a file.
    pub(crate) fn past_lines(&self, path: &str) -> Vec<String> {
        let log = "--literal-pathspecs log -p -U0 --format= --no-color --no-ext-diff --no-textconv HEAD --";
        let patches = self.git.ask(log, &[path]).unwrap_or_default().concat();
        patches.lines().filter_map(|line| line.strip_prefix('+')).map(str::to_owned).collect()
    }

    /// Returns the change that took away a file, or the last file of a folder.
    pub(crate) fn removal_of(&self, path: &str) -> Option<&Removal> {
        self.removals.get(path).or_else(|| self.gone.files_under(path).filter_map(|file| self.removals.get(file)).min())
    }

    pub(super) fn change(&self, removal: &Removal) -> Rc<Change> {
        let mut changes = self.changes.borrow_mut();
        Rc::clone(changes.entry(removal.clone()).or_insert_with(|| Rc::new(self.read_change(removal))))
    }

    fn read_change(&self, removal: &Removal) -> Change {
        let (command, commit) = match removal {
            Removal::Uncommitted => ("diff --cached --no-ext-diff --no-textconv", "--"),
            Removal::Commit { hash, .. } => ("diff-tree -r --no-commit-id", &**hash),
        };
        let diff = |renames: &str| self.git.ask(&format!("{command} -z --name-status {renames}"), &[commit]);
        // A partial clone lacks the old contents, and can still match files that moved unchanged.
        let mut parts = diff("-M -l5000").or_else(|_| diff("-M100%")).unwrap_or_default().into_iter();
        let mut change = Change::default();
        while let (Some(status), Some(path)) = (parts.next(), parts.next()) {
            match status.chars().next() {
                Some('R') => change.renamed.extend(parts.next().map(|new| (path, new))),
                Some('A') => change.added.push(path),
                _ => {}
            }
        }
        if *removal == Removal::Uncommitted {
            change.added.extend(self.git.ask("ls-files -z --others --exclude-standard", &[]).unwrap_or_default());
        }
        change
    }
}

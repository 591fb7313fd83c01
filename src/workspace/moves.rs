//! Finds where a file or a folder went.
//!
//! With git's history, each change that removed it is followed: to the file that git says it was renamed to, or to
//! the one file of its name that the same change added. Without, the one file of its name in the project is taken.

use std::collections::BTreeMap;

use super::history::Removal;
use super::{History, PathSet, Workspace, name_of};

const MAX_HOPS: usize = 16;
const MAX_FILES_ASKED: usize = 32;
/// Names that many unrelated files have, so that sharing one shows nothing.
const COMMON_STEMS: [&str; 12] =
    ["index", "mod", "main", "lib", "__init__", "README", "package", "Cargo", "Makefile", "AGENTS", "CLAUDE", "SKILL"];

pub(crate) struct Moves<'a> {
    pub workspace: &'a Workspace,
    pub history: Option<&'a History>,
}

impl Moves<'_> {
    /// Returns the place, which exists, of what used to be at `path`.
    pub(crate) fn destination(&self, path: &str) -> Option<String> {
        match self.history.filter(|history| history.gone.has(path)) {
            Some(history) if history.gone.has_file(path) => follow(history, path),
            Some(history) => follow_folder(history, path),
            None => {
                let suspects: PathSet = self.suspects(path).into_iter().collect();
                the_only(suspects.ending_in(name_of(path))).filter(|_| !has_common_name(path)).map(str::to_owned)
            }
        }
    }

    /// Returns the files that could hold what `path` held: those that came when it went or, without git, all.
    pub(crate) fn suspects(&self, path: &str) -> Vec<String> {
        match self.history {
            Some(history) => history.change(history.removal_of(path).unwrap_or(&Removal::Uncommitted)).added.clone(),
            None => self.workspace.listing().paths.files().map(str::to_owned).collect(),
        }
    }
}

fn follow(history: &History, file: &str) -> Option<String> {
    let mut place = file.to_owned();
    for _ in 0..MAX_HOPS {
        let change = history.change(history.removal_of(&place)?);
        let namesakes = change.added.iter().filter(|added| name_of(added) == name_of(&place));

        place =
            change.renamed.get(&place).or_else(|| the_only(namesakes).filter(|_| !has_common_name(&place))).cloned()?;
        if history.present.has(&place) {
            return Some(place);
        }
    }
    None
}

/// A folder went where most of its last files did.
fn follow_folder(history: &History, folder: &str) -> Option<String> {
    let last = history.removal_of(folder);
    let files = history.gone.files_under(folder).filter(|file| history.removal_of(file) == last);
    let files: Vec<&str> = files.take(MAX_FILES_ASKED).collect();
    let mut votes = BTreeMap::<String, usize>::new();
    for file in &files {
        if let Some(home) = follow(history, file).as_deref().and_then(|new| new.strip_suffix(&file[folder.len()..])) {
            *votes.entry(home.to_owned()).or_default() += 1;
        }
    }
    votes.into_iter().find(|(_, count)| count * 2 > files.len()).map(|(home, _)| home)
}

pub(crate) fn has_common_name(path: &str) -> bool {
    name_of(path).split('.').next().is_some_and(|stem| COMMON_STEMS.contains(&stem))
}

pub(crate) fn the_only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

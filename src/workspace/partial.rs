//! Tells a file that was deleted from one that this checkout leaves out, without running git.

use std::fs;
use std::path::{Path, PathBuf};

use ignore::gitignore::GitignoreBuilder;

use super::Workspace;
use super::worktree::{git_folder, read_git_file};

impl Workspace {
    /// Returns why a path that is not there may exist all the same.
    pub(crate) fn why_left_out(&self, path: &str, is_a_file: bool) -> Option<&'static str> {
        if self.has(path) {
            return None;
        }
        let is_empty =
            |folder: &PathBuf| fs::read_dir(self.root.join(folder)).is_ok_and(|mut all| all.next().is_none());
        if submodules_of(&self.root).iter().any(|folder| Path::new(path).starts_with(folder) && is_empty(folder)) {
            return Some("is in a submodule that is not checked out");
        }
        let mut builder = GitignoreBuilder::new("");
        for line in sparse_patterns(&self.root)?.lines() {
            builder.add_line(None, line).ok()?;
        }
        let wanted = builder.build().ok()?;
        let is_wanted =
            |is_a_folder| wanted.matched_path_or_any_parents(path.trim_matches('/'), is_a_folder).is_ignore();
        let may_be_a_folder = !is_a_file && Path::new(path).extension().is_none();
        (!is_wanted(false) || (may_be_a_folder && !is_wanted(true))).then_some("is outside the sparse checkout")
    }
}

pub(crate) fn is_sparse(root: &Path) -> bool {
    sparse_patterns(root).is_some()
}

/// The file of patterns stays when the setting is turned off.
fn sparse_patterns(root: &Path) -> Option<String> {
    let folder = git_folder(root)?;
    let patterns = read_git_file(&folder.join("info/sparse-checkout"))?;
    let setting = |name: &str| values(&read_git_file(&folder.join(name))?, "sparsecheckout").last().map(str::to_owned);
    ["config.worktree", "config", "../../config"]
        .into_iter()
        .find_map(setting)
        .filter(|it| it == "true")
        .map(|_| patterns)
}

/// Returns the git root that has `root` as a submodule.
pub(crate) fn superproject_of(root: &Path) -> Option<&Path> {
    let above = root.ancestors().skip(1).find(|above| super::is_git_root(above))?;
    submodules_of(above).iter().any(|folder| above.join(folder) == root).then_some(above)
}

fn submodules_of(root: &Path) -> Vec<PathBuf> {
    values(&read_git_file(&root.join(".gitmodules")).unwrap_or_default(), "path").map(PathBuf::from).collect()
}

/// Yields the values of a key in one of git's config files, in any section.
pub(super) fn values<'a>(config: &'a str, key: &'a str) -> impl Iterator<Item = &'a str> {
    let pairs = config.lines().filter_map(|line| line.split_once('='));
    pairs
        .filter(move |(name, _)| name.trim().eq_ignore_ascii_case(key))
        .map(|(_, value)| value.trim().trim_matches('"'))
}

//! Finds the records whose `paths` match a file that the prompt names or the agent touches.

use std::path::Path;
use std::sync::OnceLock;

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use crate::record::Globs;
use crate::record::hidden::is_ideograph;
use crate::workspace::plain_path;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct PathRules(Vec<Rule>);

#[derive(Debug, Serialize, Deserialize)]
struct Rule {
    globs: Vec<String>,
    /// Compiling is slow for a hook, so it waits for a file that has a glob's plain part.
    #[serde(skip)]
    compiled: OnceLock<Option<Globs>>,
    positions: Vec<usize>,
}

impl PathRules {
    pub(super) fn of<'a>(records: impl Iterator<Item = (usize, &'a [String])>) -> Self {
        let mut holders = HashMap::<&[String], Vec<usize>>::default();
        for (position, globs) in records.filter(|(_, globs)| !globs.is_empty()) {
            holders.entry(globs).or_default().push(position);
        }
        let rule =
            |(globs, positions): (&[String], _)| Rule { globs: globs.to_vec(), compiled: OnceLock::new(), positions };
        Self(holders.into_iter().map(rule).collect())
    }

    /// Returns positions in no order.
    pub(super) fn matching(&self, files: impl FnOnce() -> HashSet<String>) -> Vec<usize> {
        let files = if self.0.is_empty() { HashSet::default() } else { files() };
        let matches = |rule: &&Rule| {
            let plain: Vec<&str> = rule.globs.iter().map(|glob| longest_plain_part(glob)).collect();
            let compiled = || rule.compiled.get_or_init(|| Globs::of(&rule.globs).ok()).as_ref();
            let mut likely = files.iter().filter(|file| plain.iter().any(|part| file.contains(part)));
            likely.any(|file| compiled().is_some_and(|globs| globs.is_match(file)))
        };
        self.0.iter().filter(|_| !files.is_empty()).filter(matches).flat_map(|rule| &rule.positions).copied().collect()
    }
}

/// Returns text that every matching path has.
fn longest_plain_part(glob: &str) -> &str {
    let certain = glob.split(['{', '[']).next().unwrap_or_default();
    certain
        .split(['*', '?', '/', '\\', '}', ','])
        .filter(|part| *part != ".")
        .max_by_key(|part| part.len())
        .unwrap_or("")
}

/// Returns, from the project's root, the files that a prompt names and those that were touched.
pub(crate) fn files_of(prompt: &str, touched: &[impl AsRef<Path>], root: Option<&Path>) -> HashSet<String> {
    let is_edge = |character: char| {
        character.is_whitespace() || is_ideograph(character) || "`'\"<>,;:!?#，。：；！？、（）“”".contains(character)
    };
    // Once with ideographs as edges, since Chinese puts no space around a path, and once for paths that have them.
    let words = prompt.split(is_edge).chain(prompt.split(|character| is_edge(character) && !is_ideograph(character)));
    let named = words.map(|word| word.trim_start_matches(['(', '[', '@']).trim_end_matches([')', ']', '.']));
    let is_file_name = |word: &&str| word.contains(['/', '\\', '.']) || word.ends_with("file");
    let files = named.filter(is_file_name).map(Path::new).chain(touched.iter().map(AsRef::as_ref));
    files.filter_map(|file| from_root(file, root)).collect()
}

fn from_root(file: &Path, root: Option<&Path>) -> Option<String> {
    let relative = if file.is_absolute() { file.strip_prefix(root?).ok()? } else { file };
    plain_path(Path::new(&relative.to_string_lossy().replace('\\', "/")))
}

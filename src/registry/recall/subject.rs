//! Tells which of the project's folders a prompt is about.

use std::cell::{OnceCell, RefCell};
use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use crate::selection::files_of;
use crate::workspace::is_glob;

pub(super) struct Subject<'a> {
    root: Option<&'a Path>,
    prompt: &'a str,
    /// Its words, and the paths in it that start with a folder of the project. Most recalls never need them.
    named: OnceCell<(HashSet<String>, Vec<String>)>,
    /// Whether it has the name of a folder in this one.
    names_one_in: RefCell<HashMap<PathBuf, bool>>,
}

impl<'a> Subject<'a> {
    pub(super) fn new(root: Option<&'a Path>, prompt: Option<&'a str>) -> Self {
        Self { root, prompt: prompt.unwrap_or_default(), named: OnceCell::new(), names_one_in: RefCell::default() }
    }

    /// Whether the prompt names some folder, and none that these globs are in. `*.sql` is in every folder.
    pub(super) fn is_other_than(&self, globs: &[String]) -> bool {
        let Some(root) = self.root else { return false };
        let (words, paths) = self.named.get_or_init(|| self.read(root));
        globs.iter().filter(|glob| !glob.starts_with('!')).all(|glob| {
            let parts = glob.rsplit_once('/').map_or("", |(folder, _)| folder).split('/');
            let folder: Vec<&str> =
                parts.take_while(|part| !is_glob(part)).filter(|part| !matches!(*part, "" | ".")).collect();
            let Some(name) = folder.last() else { return false };
            let is_on_the_way = |path: &String| path.split('/').zip(&folder).all(|(named, own)| named == *own);
            if words.contains(&name.to_lowercase()) || paths.iter().any(is_on_the_way) {
                return false;
            }
            let names_a_sibling = |depth: usize| {
                !words.contains(&folder[depth].to_lowercase())
                    && self.names_one_in(&root.join(folder[..depth].join("/")), words)
            };
            !paths.is_empty() || (0..folder.len()).any(names_a_sibling)
        })
    }

    fn read(&self, root: &Path) -> (HashSet<String>, Vec<String>) {
        let words =
            self.prompt.split(|character: char| !character.is_ascii_alphanumeric() && !"-_".contains(character));
        let is_in_a_folder = |path: &String| path.split_once('/').is_some_and(|(first, _)| root.join(first).is_dir());
        let paths = files_of(self.prompt, &[] as &[&Path], Some(root)).into_iter().filter(is_in_a_folder);
        (words.map(str::to_lowercase).collect(), paths.collect())
    }

    fn names_one_in(&self, parent: &Path, words: &HashSet<String>) -> bool {
        *self.names_one_in.borrow_mut().entry(parent.to_owned()).or_insert_with(|| {
            let is_named = |entry: fs::DirEntry| {
                let name = entry.file_name().to_string_lossy().to_lowercase();
                // A task that mentions its tests or its docs is still about the code.
                let is_a_chore = ["test", "tests", "doc", "docs", "build", "examples", "target"].contains(&&*name);
                (words.contains(&name) || (!name.is_ascii() && self.prompt.contains(&name)))
                    && !is_a_chore
                    && entry.path().is_dir()
            };
            fs::read_dir(parent).into_iter().flatten().flatten().any(is_named)
        })
    }
}

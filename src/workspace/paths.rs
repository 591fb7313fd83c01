//! Relative paths as text, and sets of them that can be searched by name, tail or glob.

use std::collections::BTreeSet;
use std::path::{Component, Path};

use foldhash::HashMap;
use globset::{GlobBuilder, GlobSet};

/// Spells a relative path with `/` and without `.` or `..`. There is none for a path that climbs out.
pub(crate) fn plain_path(relative: &Path) -> Option<String> {
    let mut parts = Vec::new();
    for component in relative.components() {
        match component {
            Component::Normal(part) => parts.push(part.to_str()?),
            Component::CurDir => {}
            Component::ParentDir => drop(parts.pop()?),
            Component::RootDir | Component::Prefix(_) => return None,
        }
    }
    Some(parts.join("/"))
}

pub(crate) fn join(folder: &str, relative: &str) -> Option<String> {
    plain_path(&Path::new(folder).join(relative))
}

pub(crate) fn is_glob(path: &str) -> bool {
    path.contains('*') || (path.contains('{') && path.contains(','))
}

pub(crate) fn name_of(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// The root is the empty path.
pub(crate) fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// Yields the folders above a path, the nearest first and the root last.
pub(crate) fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices('/').map(|(end, _)| &path[..end]).chain([""])
}

/// Files, and the folders that they are in.
#[derive(Debug, Default)]
pub(crate) struct PathSet {
    files: BTreeSet<String>,
    folders: BTreeSet<String>,
    /// Both, under their names in lower case.
    by_name: HashMap<String, Vec<String>>,
}

impl FromIterator<String> for PathSet {
    fn from_iter<I: IntoIterator<Item = String>>(files: I) -> Self {
        let mut set = Self { files: files.into_iter().collect(), ..Self::default() };
        for file in &set.files {
            for folder in ancestors(file).filter(|folder| !folder.is_empty()) {
                if !set.folders.insert(folder.to_owned()) {
                    break;
                }
            }
        }
        for path in set.files.iter().chain(&set.folders) {
            set.by_name.entry(name_of(path).to_lowercase()).or_default().push(path.clone());
        }
        set
    }
}

impl PathSet {
    pub(crate) fn files(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(String::as_str)
    }

    pub(crate) fn folders(&self) -> impl Iterator<Item = &str> {
        self.folders.iter().map(String::as_str)
    }

    pub(crate) fn has_file(&self, path: &str) -> bool {
        self.files.contains(path)
    }

    pub(crate) fn has(&self, path: &str) -> bool {
        self.has_file(path) || self.folders.contains(path)
    }

    pub(crate) fn files_under(&self, folder: &str) -> impl Iterator<Item = &str> + use<'_> {
        // `0` is the character after `/`.
        let inside = if folder.is_empty() {
            self.files.range::<String, _>(..)
        } else {
            self.files.range(format!("{folder}/")..format!("{folder}0"))
        };
        inside.map(String::as_str)
    }

    /// Yields the paths whose last part is that of `path`, letter case aside.
    pub(crate) fn named_like(&self, path: &str) -> impl Iterator<Item = &str> + use<'_> {
        self.by_name.get(&name_of(path).to_lowercase()).into_iter().flatten().map(String::as_str)
    }

    /// Yields the paths whose last parts are exactly those of `tail`.
    pub(crate) fn ending_in<'a>(&'a self, tail: &str) -> impl Iterator<Item = &'a str> {
        let is_whole = |rest: &str| rest.is_empty() || rest.ends_with('/');
        self.named_like(tail).filter(move |path| path.strip_suffix(tail).is_some_and(is_whole))
    }

    /// Yields the files and folders that a glob matches from the root. A malformed glob matches none.
    pub(crate) fn matching(&self, glob: &str) -> impl Iterator<Item = &str> + use<'_> {
        // A set reports a glob that is too deeply nested, where a single matcher would panic.
        let matcher = GlobBuilder::new(glob).literal_separator(true).build().and_then(|glob| GlobSet::new([glob])).ok();
        self.files().chain(self.folders()).filter(move |path| matcher.as_ref().is_some_and(|glob| glob.is_match(path)))
    }
}

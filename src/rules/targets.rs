//! Chooses the files that scripts are given.

use std::path::{Path, PathBuf};

use super::RulesError;
use super::header::Header;
use super::script::FIXTURES;
use crate::programs::Programs;
use crate::workspace::{Git, MAX_ENTRIES, MAX_FILE_MIB, Workspace};

/// The files to run rule scripts over. A script whose `scope` is `whole-tree` or `git-history` always gets them all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Targets {
    /// Every file of the project that git does not ignore.
    #[default]
    Project,
    /// Those with changes that are not committed.
    Changed,
    /// Those, and the ones committed since this branch left a revision.
    ChangedSince(String),
    /// These files and folders.
    Paths(Vec<PathBuf>),
}

/// Regular files that a script can read, from the project's root.
#[derive(Debug, Default)]
pub(super) struct Files {
    pub readable: Vec<String>,
    /// What a person would expect to be checked, and is not.
    pub left_out: Vec<String>,
}

impl Targets {
    pub(super) fn list(&self, project: &Workspace, programs: &Programs) -> Result<Files, RulesError> {
        let git = Git::at(project.root(), programs);
        let changed =
            |since| git.as_ref().map_err(ToString::to_string)?.changed_files(since).map_err(|error| error.to_string());
        let paths = match self {
            Self::Project => all_files(project, git.as_ref().ok()),
            Self::Changed => changed(None),
            Self::ChangedSince(revision) => changed(Some(revision)),
            Self::Paths(paths) => named_files(project, git.as_ref().ok(), paths),
        };
        let mut paths = paths.map_err(RulesError::NoFiles)?;
        paths.sort();
        paths.dedup();

        let mut files = Files::default();
        for path in paths.into_iter().filter(|path| !is_tooling(project, path)) {
            // A deleted file, a link or a pipe would make a script throw, leave the project or wait.
            match project.root().join(&path).symlink_metadata() {
                Ok(found) if found.is_dir() => {
                    files.left_out.push(format!("`{path}` is a repository of its own, and was left out"));
                }
                Ok(found) if !found.is_file() || !project.has(&path) => {}
                Ok(found) if found.len() > MAX_FILE_MIB << 20 => {
                    files.left_out.push(format!("`{path}` is over {MAX_FILE_MIB} MiB, and was left out"));
                }
                Ok(_) => files.readable.push(path),
                Err(_) if path.contains(char::REPLACEMENT_CHARACTER) => {
                    files.left_out.push(format!("`{path}` has a name that is not Unicode, and was left out"));
                }
                Err(_) => {}
            }
        }
        Ok(files)
    }
}

fn all_files(project: &Workspace, git: Option<&Git>) -> Result<Vec<String>, String> {
    if let Some(files) = git.and_then(|git| git.files().ok()) {
        return Ok(files);
    }
    match project.listing() {
        listing if listing.is_complete => Ok(listing.paths.files().map(str::to_owned).collect()),
        _ => Err(format!("the project has a folder that cannot be read, or over {MAX_ENTRIES} files")),
    }
}

fn named_files(project: &Workspace, git: Option<&Git>, paths: &[PathBuf]) -> Result<Vec<String>, String> {
    let (mut files, mut folders) = (Vec::new(), Vec::new());
    for path in paths {
        let found =
            dunce::canonicalize(path).map_err(|error| format!("`{}` cannot be read: {error}", path.display()))?;
        let inside = project.relative(&found).ok_or_else(|| format!("`{}` is outside the project", path.display()))?;
        if found.is_dir() { &mut folders } else { &mut files }.push(inside);
    }
    if !folders.is_empty() {
        let is_inside = |file: &String| folders.iter().any(|folder| Path::new(file).starts_with(folder));
        files.extend(all_files(project, git)?.into_iter().filter(is_inside));
    }
    Ok(files)
}

/// Rule scripts and their fixtures spell out what they forbid.
fn is_tooling(project: &Workspace, path: &str) -> bool {
    let owner = path.split_once(&format!("/{FIXTURES}/")).map(|(stem, _)| stem).or_else(|| path.strip_suffix(".mjs"));
    let is_a_script = |stem: &str| {
        project.has(&format!("{stem}/{FIXTURES}"))
            && project.read_text(&format!("{stem}.mjs")).is_ok_and(|code| Header::parse(&code).is_ok())
    };
    path.split('/').any(|part| part == "node_modules") || owner.is_some_and(is_a_script)
}

//! Finds the files in which a project, and the agents that work on it, keep instructions and notes.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::Importer;
use crate::disk::{self, ReadError};
use crate::instructions;
use crate::workspace::{Workspace, is_git_root, repository_of};

/// Other tools' stores, from the project's root.
const STORES: [&str; 7] = [
    ".memory/events.jsonl",
    "memory.jsonl",
    ".claude/memory",
    ".serena/memories",
    "memory-bank",
    ".kilocode/memory-bank",
    "cline_docs",
];
const ENDINGS: [&str; 10] = ["json", "jsonl", "ndjson", "md", "mdc", "mdx", "csv", "tsv", "yaml", "yml"];

impl Importer {
    /// Lists the project's instruction files and stores, and its auto memory under Claude Code's own folder.
    pub fn discover(&self, claude_folder: Option<&Path>) -> Vec<PathBuf> {
        let stores = STORES.iter().filter(|store| self.project.has(store)).map(|store| self.project.root().join(store));
        let stores =
            stores.chain(claude_folder.map(|folder| self.auto_memory(folder)).filter(|folder| folder.is_dir()));
        instruction_files(&self.project).into_iter().chain(stores.flat_map(with_subfolders)).collect()
    }

    /// Returns where Claude Code keeps this project's auto memory. It is for `govmem`, and no part of the API.
    #[doc(hidden)]
    pub fn auto_memory(&self, claude_folder: &Path) -> PathBuf {
        // Worktrees share that of their repository.
        let root = repository_of(self.project.root()).unwrap_or_else(|| self.project.root().to_owned());
        let name = root.to_string_lossy().replace(|character: char| !character.is_ascii_alphanumeric(), "-");
        let chosen =
            chosen_folder(&claude_folder.join("settings.json")).and_then(|folder| match folder.strip_prefix("~/") {
                Some(rest) => Some(std::env::home_dir()?.join(rest)),
                None => Some(PathBuf::from(folder)).filter(|folder| folder.is_absolute()),
            });
        chosen.unwrap_or_else(|| claude_folder.join("projects").join(name).join("memory"))
    }

    /// Returns the project's root. It is for `govmem`, and no part of the API.
    #[doc(hidden)]
    pub fn root(&self) -> &Path {
        self.project.root()
    }

    /// Whether a folder is in the project, or in another worktree of it. It is for `govmem`, and no part of the API.
    #[doc(hidden)]
    pub fn is_home_of(&self, folder: &Path) -> bool {
        let repository = |root: &Path| repository_of(root).unwrap_or_else(|| root.to_owned());
        let (ours, theirs) = (self.root(), Self::new(folder));
        // Without git, each folder is its own root.
        repository(ours) == repository(theirs.root())
            || (theirs.root().starts_with(ours) && !is_git_root(theirs.root()))
    }

    /// Returns the folders that the project's own settings give for auto memory. They are not read unasked, since a
    /// repository could name any folder. It is for `govmem`, and no part of the API.
    #[doc(hidden)]
    pub fn folders_outside(&self) -> Vec<String> {
        let settings = [".claude/settings.local.json", ".claude/settings.json"].iter();
        settings.filter_map(|file| chosen_folder(&self.project.resolve(file).ok()?)).collect()
    }

    /// Lists the instruction files that [`Importer::discover`] leaves out, since they link to outside the project.
    pub fn links_outside(&self) -> Vec<String> {
        let found = instructions::find(&self.project, &self.project.listing().paths).into_iter();
        found.filter(|file| self.project.resolve(file).is_err() && self.project.root().join(file).is_file()).collect()
    }
}

fn chosen_folder(settings: &Path) -> Option<String> {
    let settings: Value = serde_json::from_str(&disk::read_for_editing(settings).ok()??).ok()?;
    Some(settings["autoMemoryDirectory"].as_str()?.to_owned())
}

/// A store's notes may be sorted into folders. Links are not followed.
fn with_subfolders(store: PathBuf) -> Vec<PathBuf> {
    if !store.is_dir() {
        return vec![store];
    }
    let listing = Workspace::new(store.clone()).walk_all_of("");
    let nested = listing.paths.files().filter(|file| file.contains('/') && instructions::is_markdown(file));
    let nested = nested.map(|file| store.join(file)).filter(|file| !file.is_symlink());
    files_in(&store).is_ok().then(|| store.clone()).into_iter().chain(nested).collect()
}

/// Those nearest the root come first, so that a file that several include applies as widely as any of them.
fn instruction_files(project: &Workspace) -> Vec<PathBuf> {
    let mut files: Vec<String> = instructions::find(project, &project.listing().paths).into_iter().collect();
    files.retain(|file| project.resolve(file).is_ok_and(|real| real.is_file()));
    files.sort_by_key(|file| file.matches('/').count());
    files.iter().map(|file| project.root().join(file)).collect()
}

pub(super) fn files_in(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let instructions = instruction_files(&Workspace::new(folder.to_owned()));
    if !instructions.is_empty() {
        return Ok(instructions);
    }
    let entries = fs::read_dir(folder)
        .and_then(Iterator::collect::<Result<Vec<_>, _>>)
        .map_err(|error| ReadError::Io(error).to_string())?;
    let is_readable = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        path.is_file() && name.split('.').skip(1).any(|ending| ENDINGS.contains(&ending))
    };
    let mut files: Vec<PathBuf> = entries.iter().map(fs::DirEntry::path).filter(is_readable).collect();
    files.sort();
    if files.is_empty() {
        Err("has no instruction file, and no JSON or Markdown file directly in it, nor CSV or YAML".into())
    } else {
        Ok(files)
    }
}

//! Finds a project's files, and follows what they include.

use std::collections::HashSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::markdown::Setting;
use super::{ImportError, MAX_FILE_MIB, Source, parse};
use crate::disk::{self, ReadError};
use crate::instructions;
use crate::markdown::FrontMatter;
use crate::record::{Scope, quoted, text};
use crate::registry::Memory;
use crate::workspace::{Workspace, folder_of, name_of, repository_of};

/// As deep as any host follows includes.
const MAX_HOPS: usize = 5;
/// Other tools' stores, from the project's root.
const STORES: [&str; 3] = [".memory/events.jsonl", "memory.jsonl", ".claude/memory"];
/// A file inside one of these speaks for the folder around it.
const HOST_FOLDERS: [&str; 5] = [".claude", ".cursor", ".github", ".windsurf", ".clinerules"];

/// Reads files for the project that a folder is in. It reads each once, whatever links and includes lead to it.
#[derive(Debug)]
pub struct Importer {
    project: Workspace,
    keeps_noise: bool,
    seen: HashSet<PathBuf>,
}

/// A place in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The file's name: from the project's root, if it is inside.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
}

type Read = Result<Source, ImportError>;

impl Importer {
    /// Starts one for the git root at or above `folder`, or else for the folder.
    pub fn new(folder: &Path) -> Self {
        let project = Workspace::around(&dunce::canonicalize(folder).unwrap_or_else(|_| folder.to_owned()));
        Self { project, keeps_noise: false, seen: HashSet::new() }
    }

    /// Also takes changelogs, directory trees and remarks about a file itself.
    #[must_use]
    pub fn keeping_everything(self) -> Self {
        Self { keeps_noise: true, ..self }
    }

    /// Lists the project's instruction files and stores, and its auto memory under Claude Code's own folder.
    pub fn discover(&self, claude_folder: Option<&Path>) -> Vec<PathBuf> {
        let root = self.project.root();
        let stores = STORES.iter().filter(|store| self.project.has(store)).map(|store| root.join(store));
        let auto_memory = claude_folder.map(|folder| self.auto_memory(folder));
        instruction_files(&self.project)
            .into_iter()
            .chain(stores)
            .chain(auto_memory.filter(|folder| folder.is_dir()))
            .collect()
    }

    /// Returns where Claude Code keeps this project's auto memory. It is for `govmem`, and no part of the API.
    #[doc(hidden)]
    pub fn auto_memory(&self, claude_folder: &Path) -> PathBuf {
        // Worktrees share that of their repository.
        let root = repository_of(self.project.root()).unwrap_or_else(|| self.project.root().to_owned());
        let name = root.to_string_lossy().replace(|character: char| !character.is_ascii_alphanumeric(), "-");
        claude_folder.join("projects").join(name).join("memory")
    }

    /// Lists the instruction files that [`Importer::discover`] leaves out, since they link to outside the project.
    pub fn links_outside(&self) -> Vec<String> {
        let found = instructions::find(&self.project, &self.project.listing().paths).into_iter();
        found.filter(|file| self.project.resolve(file).is_err() && self.project.root().join(file).is_file()).collect()
    }

    /// Reads a file and what it includes from inside the project or its own folder.
    ///
    /// A folder stands for the instruction files in it or, if it has none, for its own JSON and Markdown files.
    pub fn read(&mut self, path: &Path) -> Vec<Read> {
        let mut sources = Vec::new();
        match dunce::canonicalize(path) {
            Ok(folder) if folder.is_dir() => match files_in(&folder) {
                Ok(files) => files.iter().for_each(|file| self.read_file(file, None, 0, &mut sources)),
                Err(cause) => sources.push(Err(ImportError { file: path.display().to_string(), cause })),
            },
            _ => self.read_file(path, None, 0, &mut sources),
        }
        sources
    }

    /// Returns for each memory the lines, in the files at `paths`, at which it still stands under any heading.
    pub fn lines_of(&mut self, memories: &[&Memory], paths: &[PathBuf]) -> Vec<Vec<Line>> {
        let paths: Vec<PathBuf> = paths
            .iter()
            .map(|path| self.project.root().join(path))
            .filter(|path| path.is_file() || path.is_dir())
            .collect();
        let sources: Vec<Source> = paths.iter().flat_map(|path| self.read(path)).flatten().collect();
        let gists =
            |whole: &str, section: Option<&str>| (text::gist(whole), text::gist(text::without_section(whole, section)));
        let units: Vec<_> = (sources.iter())
            .flat_map(|source| {
                source
                    .candidates
                    .iter()
                    .map(move |unit| (gists(&unit.0.text, unit.0.section.as_deref()), &source.file, unit.line()))
            })
            .collect();
        let places = |memory: &&Memory| {
            let section = memory.details.as_ref().and_then(|details| details.provenance.section.as_deref());
            let (whole, body) = gists(&memory.text, section);
            let holders =
                units.iter().filter(|(unit, ..)| !whole.is_empty() && (unit.0.contains(&whole) || unit.1 == body));
            holders.map(|(_, file, line)| Line { file: (*file).clone(), line: line.unwrap_or(1) }).collect()
        };
        memories.iter().map(places).collect()
    }

    fn read_file(&mut self, path: &Path, includer: Option<&Setting<'_>>, hops: usize, sources: &mut Vec<Read>) {
        let real = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        if !self.seen.insert(real.clone()) {
            return;
        }
        let (inside, folder) = (self.project.relative(&real), disk::folder_of(&real));
        let name = inside.clone().unwrap_or_else(|| real.display().to_string());
        let has_sibling = |file: &str| folder.join(file).is_file();
        let is_an_index = real.file_name().is_some_and(|name| name.eq_ignore_ascii_case("MEMORY.md"));
        let setting = Setting {
            has_sibling: is_an_index.then_some(&has_sibling as _),
            ..includer.cloned().unwrap_or_else(|| self.setting_of(path))
        };
        let bytes = match disk::read_regular(&real, MAX_FILE_MIB) {
            // A pipe is fine when a person names it, as with `<(command)`.
            Err(ReadError::NotRegular) if inside.is_none() && hops == 0 => {
                File::open(path).map_err(ReadError::Io).and_then(|pipe| disk::read_limited(pipe, MAX_FILE_MIB))
            }
            other => other,
        };
        let front = bytes.as_ref().map(|bytes| disk::decode_lossy(bytes).into_owned()).unwrap_or_default();
        let front = FrontMatter::of(&front);
        let inherited = Setting {
            paths: setting.globs(&front),
            is_personal: setting.is_personal
                || front.text("type").is_some_and(|sort| sort.eq_ignore_ascii_case("user")),
            folder: String::new(),
            has_sibling: None,
            ..setting
        };

        let mut parsed = parse(bytes, &name, &setting);
        let next = parsed.as_mut().map(|source| self.included_by(source, folder, hops)).unwrap_or_default();
        sources.push(parsed);
        for file in next {
            self.read_file(&file, Some(&inherited), hops + 1, sources);
        }
    }

    fn included_by(&self, source: &mut Source, folder: &Path, hops: usize) -> Vec<PathBuf> {
        let mut included = Vec::new();
        for reference in std::mem::take(&mut source.references) {
            let real = dunce::canonicalize(folder.join(&reference)).ok();
            let is_near = |real: &PathBuf| real.starts_with(self.project.root()) || real.starts_with(folder);
            let fault = match real {
                _ if !instructions::is_markdown(&reference) => "which is not Markdown",
                Some(real) if is_near(&real) && hops < MAX_HOPS => {
                    included.push(real);
                    continue;
                }
                None if !reference.starts_with('~') => "which is not there",
                _ => "which is outside the project or over five includes deep; name it to import it",
            };
            source.warnings.push(format!("includes {}, {fault}", quoted(&reference)));
        }
        included
    }

    /// Goes by where the file stands, not by where a link leads.
    fn setting_of(&self, path: &Path) -> Setting<'static> {
        let placed = dunce::canonicalize(disk::folder_of(path))
            .ok()
            .zip(path.file_name())
            .map(|(folder, name)| folder.join(name));
        let inside = placed.and_then(|placed| self.project.relative(&placed)).unwrap_or_default();
        // `.github/workflows/AGENTS.md` is about the workflows, and `.claude/CLAUDE.md` about all around it.
        let is_a_folders_own = matches!(name_of(&inside), "AGENTS.md" | "CLAUDE.md");
        let is_the_hosts = |part: &&str| HOST_FOLDERS.contains(part) && !(*part == ".github" && is_a_folders_own);
        let parts: Vec<&str> = folder_of(&inside).split('/').take_while(|part| !is_the_hosts(part)).collect();
        let speaks_for_its_folder = instructions::is_instruction_file(&inside) || parts.join("/") != folder_of(&inside);
        Setting {
            folder: if speaks_for_its_folder { parts.join("/") } else { String::new() },
            scope: if path.to_string_lossy().to_lowercase().ends_with(".local.md") {
                Scope::Local
            } else {
                Scope::Project
            },
            keeps_noise: self.keeps_noise,
            ..Setting::default()
        }
    }
}

/// Those nearest the root come first, so that a file that several include applies as widely as any of them.
fn instruction_files(project: &Workspace) -> Vec<PathBuf> {
    let mut files: Vec<String> = instructions::find(project, &project.listing().paths).into_iter().collect();
    files.retain(|file| project.resolve(file).is_ok_and(|real| real.is_file()));
    files.sort_by_key(|file| file.matches('/').count());
    files.iter().map(|file| project.root().join(file)).collect()
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let instructions = instruction_files(&Workspace::new(folder.to_owned()));
    if !instructions.is_empty() {
        return Ok(instructions);
    }
    let entries = fs::read_dir(folder)
        .and_then(Iterator::collect::<Result<Vec<_>, _>>)
        .map_err(|error| ReadError::Io(error).to_string())?;
    let is_readable = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        path.is_file()
            && name.split('.').skip(1).any(|ending| ["json", "jsonl", "ndjson", "md", "mdc", "mdx"].contains(&ending))
    };
    let mut files: Vec<PathBuf> = entries.iter().map(fs::DirEntry::path).filter(is_readable).collect();
    files.sort();
    if files.is_empty() {
        Err("has no instruction file, and no JSON or Markdown file directly in it".into())
    } else {
        Ok(files)
    }
}

//! Reads a project's files, and follows what they include.

use std::collections::{BTreeSet, HashSet};
use std::fs::File;
use std::path::{Path, PathBuf};

use super::discover::files_in;
use super::setting::Setting;
use super::{ImportError, MAX_FILE_MIB, Source, noise, parse};
use crate::disk::{self, ReadError};
use crate::instructions;
use crate::record::{Globs, Scope, quoted, text};
use crate::registry::Memory;
use crate::workspace::{Workspace, folder_of, name_of, repository_of};

/// As deep as any host follows includes.
const MAX_HOPS: usize = 5;
/// Each is matched against every file of the project.
const MAX_GLOBS_TRIED: usize = 64;

/// Reads files for the project that a folder is in. It reads each once, whatever links and includes lead to it.
#[derive(Debug)]
pub struct Importer {
    pub(super) project: Workspace,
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

    /// Reads a file and what it includes from inside the project or its own folder.
    ///
    /// A folder stands for the instruction files in it or, if it has none, for its own files of a known format.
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

    fn read_file(&mut self, path: &Path, includer: Option<&Setting>, hops: usize, sources: &mut Vec<Read>) {
        let real = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        if !self.seen.insert(real.clone()) {
            return;
        }
        let (inside, folder) = (self.project.relative(&real), disk::folder_of(&real));
        let name = inside.clone().unwrap_or_else(|| real.display().to_string());
        let setting =
            Setting { home: Some(folder.to_owned()), ..includer.cloned().unwrap_or_else(|| self.setting_of(path)) };
        let bytes = match disk::read_regular(&real, MAX_FILE_MIB) {
            // A pipe is fine when a person names it, as with `<(command)`.
            Err(ReadError::NotRegular) if inside.is_none() && hops == 0 => {
                File::open(path).map_err(ReadError::Io).and_then(|pipe| disk::read_limited(pipe, MAX_FILE_MIB))
            }
            other => other,
        };
        let inherited = setting.passed_on_by(bytes.as_deref().unwrap_or_default());

        let mut parsed = parse(bytes, &name, &setting);
        let mut next = Vec::new();
        if let Ok(source) = &mut parsed {
            next = self.included_by(source, folder, hops);
            self.warn_of_idle_globs(source);
        }
        sources.push(parsed);
        for file in next {
            self.read_file(&file, Some(&inherited), hops + 1, sources);
        }
    }

    fn included_by(&self, source: &mut Source, folder: &Path, hops: usize) -> Vec<PathBuf> {
        let mut included = Vec::new();
        for reference in std::mem::take(&mut source.references) {
            // Rule files, which lie deep in a host's folder, name files from the root.
            let places = [folder, self.project.root()].map(|start| dunce::canonicalize(start.join(&reference)).ok());
            let real = places.into_iter().flatten().next();
            let is_near = |real: &PathBuf| real.starts_with(self.project.root()) || real.starts_with(folder);
            let has_a_folder = !folder_of(&reference).is_empty() && folder.join(folder_of(&reference)).is_dir();
            let fault = match real {
                Some(real) if !real.is_file() => continue,
                None if !noise::names_a_file(&reference) && !has_a_folder => continue,
                _ if !may_be_prose(&reference) => "which is not Markdown",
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

    fn warn_of_idle_globs(&self, source: &mut Source) {
        let globs = source.candidates.iter().flat_map(|candidate| &candidate.0.paths);
        let globs: BTreeSet<&String> = globs.filter(|glob| !glob.starts_with('!')).collect();
        for glob in globs.into_iter().take(MAX_GLOBS_TRIED) {
            let (listing, Ok(compiled)) = (self.project.listing(), Globs::of(std::slice::from_ref(glob))) else {
                continue;
            };
            let is_idle = !listing.paths.files().any(|file| compiled.is_match(file));
            if is_idle && listing.is_complete && !Path::new(glob).starts_with(self.project.root()) {
                source.warnings.push(format!("applies to {}, which matches no file of the project", quoted(glob)));
            }
        }
    }

    /// Goes by where the file stands, not by where a link leads.
    fn setting_of(&self, path: &Path) -> Setting {
        let placed = dunce::canonicalize(disk::folder_of(path))
            .ok()
            .zip(path.file_name())
            .map(|(folder, name)| folder.join(name));
        let inside = placed.and_then(|placed| self.project.relative(&placed)).unwrap_or_default();
        let is_local = path.to_string_lossy().to_lowercase().ends_with(".local.md");
        Setting {
            folder: instructions::reach_of(&inside).to_owned(),
            condition: instructions::mode_of(&inside).map(|mode| format!("In {mode} mode")),
            scope: if is_local { Scope::Local } else { Scope::Project },
            keeps_noise: self.keeps_noise,
            roots: [self.project.root().to_owned()].into_iter().chain(repository_of(self.project.root())).collect(),
            ..Setting::default()
        }
    }
}

/// A name without an ending may be, but for `Makefile` and its kin.
fn may_be_prose(file: &str) -> bool {
    instructions::is_prose(file) || !(name_of(file).contains('.') || file.ends_with("file"))
}

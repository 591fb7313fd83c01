//! AGENTS.md and its kin: the files that hosts paste into every prompt.
//!
//! [`scan`] finds the paths, scripts and targets in them that are no longer there, and where two of them disagree.
//! [`Registry::export_instructions`](crate::Registry::export_instructions) lists served memories in them.
//!
//! ```
//! use governed_memory::{Programs, instructions};
//!
//! # let folder = tempfile::tempdir()?;
//! # let project = folder.path();
//! std::fs::write(project.join("AGENTS.md"), "Read [the guide](docs/guide.md) first.\n")?;
//! let scan = instructions::scan(project, &Programs::none())?;
//! assert_eq!(scan.stale[0].path, "docs/guide.md");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod caps;
mod disagreement;
mod files;
mod fix;
mod report;
mod section;
mod stale;
mod target;
mod tasks;
mod wording;

use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};

pub use caps::Oversize;
pub use disagreement::{Disagreement, Statement};
pub(crate) use files::{find, is_instruction_file, is_markdown, is_prose, mode_of, reach_of};
pub use fix::Fix;
pub use report::{Exported, Unexported, Written};
pub(crate) use section::{Document, Fate, MARK as EXPORT_MARK, Revised, without_paths};
use serde::Serialize;
pub use stale::{Sign, StalePath};
pub(crate) use target::Target;
pub use tasks::StaleTask;

use crate::disk::{self, ReadError};
use crate::markdown::{self, MarkKind};
use crate::programs::Programs;
use crate::workspace::{History, Mention, Miss, Workspace, folder_of, join};

/// What a look at a project's instruction files showed. Paths are from `root`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Scan {
    /// The git root, or else the folder that was scanned.
    pub root: PathBuf,
    /// The files that were read.
    pub files: Vec<String>,
    /// The paths that they name and that are no longer there, by file and line.
    pub stale: Vec<StalePath>,
    /// Paths that are not there, and that never were, or are named as history or as examples. Most are no fault.
    pub unsure: Vec<StalePath>,
    /// The package scripts and make targets that they name and that are gone.
    pub stale_tasks: Vec<StaleTask>,
    /// The lines at which two of them are at odds.
    pub disagreements: Vec<Disagreement>,
    /// The files that a host cuts short or leaves out.
    pub oversize: Vec<Oversize>,
    /// What kept the scan from seeing everything.
    pub warnings: Vec<String>,
}

/// There was nothing to scan.
#[derive(Debug, thiserror::Error)]
#[error("`{}` {fault}", path.display())]
pub struct ScanError {
    path: PathBuf,
    fault: String,
}

/// Reads all the instruction files of the project that `folder` is in.
///
/// It writes nothing and needs no registry. Without git among the `programs`, it can be sure of far less.
pub fn scan(folder: &Path, programs: &Programs) -> Result<Scan, ScanError> {
    let folder = dunce::canonicalize(folder).unwrap_or_else(|_| folder.to_owned());
    scan_only(&[Workspace::around(&folder).root().to_owned()], programs)
}

/// Like [`scan`], for these files and the instruction files in these folders, which are all of one project.
pub fn scan_only(places: &[PathBuf], programs: &Programs) -> Result<Scan, ScanError> {
    let error = |path: &Path, fault: String| ScanError { path: path.to_owned(), fault };
    let resolve =
        |path: &PathBuf| dunce::canonicalize(path).map_err(|cause| error(path, ReadError::Io(cause).to_string()));
    let resolved: Vec<PathBuf> = places.iter().map(resolve).collect::<Result<_, _>>()?;
    let Some(first) = resolved.first() else { return Ok(Scan::default()) };
    let project = Workspace::around(if first.is_dir() { first } else { disk::folder_of(first) });

    let mut scan = Scan { root: project.root().to_owned(), ..Scan::default() };
    let history = history_of(&project, programs, &mut scan.warnings);
    let present = history.as_ref().map_or_else(|| &project.listing().paths, |history| &history.present);
    let found = files::find(&project, present);
    let mut chosen = VecDeque::new();
    for (given, place) in places.iter().zip(&resolved) {
        let outside = || error(given, format!("is outside `{}`; scan one project at a time", project.root().display()));
        let inside = project.relative(place).ok_or_else(outside)?;
        match place.is_dir() {
            true => chosen.extend(found.iter().filter(|file| Path::new(file).starts_with(&inside)).cloned()),
            false => chosen.push_back(inside),
        }
    }
    scan.oversize = caps::exceeded(&project, chosen.iter().map(String::as_str));
    let (history, tasks) = (history.as_ref(), tasks::Tasks::of(&project, present, history.as_ref()));
    read_all(&mut scan, chosen, &stale::Judge { project: &project, present, history, tasks });
    Ok(scan)
}

fn history_of(project: &Workspace, programs: &Programs, warnings: &mut Vec<String>) -> Option<History> {
    const LOSS: &str = "so most stale paths can only be listed as unsure";
    let history = History::of(project, programs).map_err(|cause| warnings.push(format!("{cause}, {LOSS}"))).ok();
    match &history {
        Some(history) if history.is_shallow => warnings.push(format!("this clone is shallow, {LOSS}")),
        None if !project.listing().is_complete => warnings.push("not every folder could be listed".into()),
        _ => {}
    }
    history
}

/// Reads each file once, whatever links lead to it, and then the files that it includes.
fn read_all(scan: &mut Scan, mut waiting: VecDeque<String>, judge: &stale::Judge<'_>) {
    let (project, mut seen) = (judge.project, BTreeSet::new());
    let mut statements = disagreement::Statements::default();
    while let Some(name) = waiting.pop_front() {
        let file = project.resolve(&name).ok().and_then(|real| project.relative(&real)).unwrap_or(name);
        if !seen.insert(file.clone()) {
            continue;
        }
        let text = match project.read(&file) {
            Ok(bytes) => text_of(&bytes, &file, &mut scan.warnings),
            Err(Miss::Folder) => continue,
            Err(Miss::Gone) => {
                scan.warnings.push(format!("`{file}` is a link to nothing"));
                continue;
            }
            Err(miss) => {
                scan.warnings.push(format!("`{file}` {miss}, so it was not read"));
                continue;
            }
        };
        let passages = markdown::passages(&text);
        let marks = passages.iter().flat_map(|passage| &passage.marks).filter(|mark| mark.kind == MarkKind::Include);
        let included = marks.filter_map(|mark| join(folder_of(&file), &Mention::in_span(&mark.value)?.path));
        waiting.extend(included.filter(|path| files::is_markdown(path) && project.has(path)));
        let (stale, unsure) = judge.missing_from(&file, &passages);
        scan.stale.extend(stale);
        scan.unsure.extend(unsure);
        scan.stale_tasks.extend(judge.tasks.gone_from(&file, &passages));
        if is_instruction_file(&file) {
            statements.add(&file, &text, &passages);
        }
        scan.files.push(file);
    }
    scan.disagreements = statements.disagreements();
    scan.files.sort();
    for paths in [&mut scan.stale, &mut scan.unsure] {
        paths.sort_by(|a, b| a.file.cmp(&b.file));
    }
}

/// A file in a legacy encoding still has its ASCII paths, so it is read all the same.
fn text_of(bytes: &[u8], file: &str, warnings: &mut Vec<String>) -> String {
    let text = disk::decode(bytes).unwrap_or_else(|error| {
        warnings.push(format!("`{file}` {error}"));
        disk::decode_lossy(bytes)
    });
    text.into_owned()
}

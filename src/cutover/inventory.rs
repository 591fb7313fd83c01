//! Holds a project's instruction files against its memories: which files can go, and what would go with them.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;

use serde::Serialize;

use super::archive::{self, Move};
use crate::import::{Importer, Source};
use crate::instructions::{self, EXPORT_MARK};
use crate::markdown::{self, MarkKind};
use crate::record::text::Fingerprint;
use crate::record::{Candidate, MemoryId, Origin, Status, Wording};
use crate::registry::Memory;
use crate::selection::{Reason, frame};
use crate::workspace::{Mention, Workspace, folder_of, join, name_of};

/// What an import skips although a model could have used it.
const USEFUL_SKIPS: [&str; 3] = ["a directory tree", "a diagram", "a changelog"];

/// Something to say of a file, or of one of its lines.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Remark {
    /// From the project's root.
    pub file: String,
    /// From 1.
    pub line: Option<usize>,
    /// What there is to say.
    pub reason: String,
}

pub(super) struct Inventory<'a> {
    /// The served memories of the files that move, oldest first.
    pub memories: Vec<&'a Memory>,
    pub lost: Vec<Remark>,
    pub moves: Vec<Move>,
    pub kept: Vec<Remark>,
    pub links: Vec<Remark>,
    /// Of the moved files that apply everywhere.
    pub tokens: u32,
}

pub(super) fn is_served(memory: &Memory) -> bool {
    memory.verdict.as_ref().is_some_and(|verdict| verdict.reason == Reason::Served)
}

impl<'a> Inventory<'a> {
    pub(super) fn of(folder: &Path, all: &'a [Memory]) -> Self {
        let project = archive::project_of(folder);
        let mut by_text = HashMap::<Fingerprint, Vec<&Memory>>::new();
        for memory in all {
            let evidence = memory.details.iter().flat_map(|details| &details.evidence);
            let wording = evidence.filter_map(Origin::of).map(|origin| origin.wording);
            wording
                .chain([Fingerprint::of_text(&memory.text)])
                .for_each(|key| by_text.entry(key).or_default().push(memory));
        }
        let holders = |unit: &Candidate| -> Vec<&Memory> {
            let keys = unit.0.wording.into_iter().flat_map(Wording::both).chain([Fingerprint::of_text(unit.text())]);
            let same_text = keys.filter_map(|key| by_text.get(&key)).flatten();
            same_text.copied().filter(|memory| applies_wherever(memory, unit)).collect()
        };

        let found = instructions::find(&project, &project.listing().paths);
        let found: BTreeSet<String> = found.iter().filter_map(|file| archive::placed(&project, file)).collect();
        let (mut moving, mut kept, mut sources) = (Vec::new(), Vec::new(), HashMap::<String, Source>::new());
        for file in found {
            let read: Result<Vec<Source>, _> =
                Importer::new(project.root()).read(&project.root().join(&file)).into_iter().collect();
            let is_reviewed = |unit| holders(unit).iter().any(|memory| memory.status != Status::Quarantine);
            let reason = match (read, reason_to_keep(&project, &file)) {
                (_, Some(reason)) => reason.to_owned(),
                (Err(error), _) => error.to_string(),
                (Ok(read), _) if read.iter().flat_map(|source| &source.candidates).any(is_reviewed) => {
                    sources.extend(read.into_iter().map(|source| (source.file.clone(), source)));
                    moving.push(file);
                    continue;
                }
                _ => "nothing in it has been imported and reviewed".to_owned(),
            };
            kept.push(Remark { file, line: None, reason });
        }

        // A link that stayed would lead nowhere, or have a host load the file after all.
        let leads_to_a_moved_file = |kept: &mut Remark| {
            let target = project.resolve(&kept.file).ok().and_then(|target| project.relative(&target));
            target.is_some_and(|target| moving.contains(&target))
        };
        let following: Vec<Remark> = kept.extract_if(.., leads_to_a_moved_file).collect();
        moving.extend(following.into_iter().map(|link| link.file));

        let (mut ids, mut lost) = (HashSet::<&MemoryId>::new(), BTreeSet::new());
        for source in sources.values() {
            let remark = |line, reason| Remark { file: source.file.clone(), line, reason };
            for unit in &source.candidates {
                ids.extend(holders(unit).into_iter().map(|memory| &memory.id));
                lost.extend(why_lost(&holders(unit)).map(|reason| remark(unit.line(), reason)));
            }
            let useful = source.skipped.iter().filter(|skipped| USEFUL_SKIPS.contains(&skipped.reason));
            lost.extend(
                useful.map(|skipped| remark(Some(skipped.line), format!("the import skips {}", skipped.reason))),
            );
        }
        // What was reworded in review is no longer in its file, and takes the place of what is.
        for memory in all {
            let earlier = memory.details.as_ref().and_then(|details| details.replaces.as_ref());
            ids.extend(earlier.is_some_and(|earlier| ids.contains(earlier)).then_some(&memory.id));
        }
        let is_global =
            |source: &&Source| source.candidates.iter().any(|unit| unit.0.paths.is_empty() || unit.0.pinned);
        let texts: HashSet<String> =
            sources.values().filter(is_global).filter_map(|source| project.read_text(&source.file).ok()).collect();
        Self {
            memories: all.iter().filter(|memory| ids.contains(&memory.id) && is_served(memory)).collect(),
            lost: lost.into_iter().collect(),
            links: links_to(&project, &moving, &kept),
            moves: archive::moves(&project, &moving),
            kept,
            tokens: texts.iter().map(|text| frame::count_tokens(text)).fold(0, u32::saturating_add),
        }
    }
}

/// The same words in one folder's memory do nothing for another folder, or for the root.
fn applies_wherever(memory: &Memory, unit: &Candidate) -> bool {
    let covers = |globs: &[String]| !unit.0.paths.is_empty() && unit.0.paths.iter().all(|glob| globs.contains(glob));
    memory.details.as_ref().is_none_or(|details| details.paths.is_empty() || details.pinned || covers(&details.paths))
}

fn reason_to_keep(project: &Workspace, file: &str) -> Option<&'static str> {
    if project.is_ignored(file, false) || name_of(file).to_lowercase().ends_with(".local.md") {
        return Some("it is personal, and the archive is for git");
    }
    match project.read_text(file) {
        Ok(text) if text.contains(EXPORT_MARK) => Some("it has exported lines, for hosts that read nothing else"),
        Ok(_) => None,
        Err(_) => Some("it cannot be read, or links to outside the project"),
    }
}

/// `holders` have the text of one line. What a person has turned down or replaced is meant to stop.
fn why_lost(holders: &[&Memory]) -> Option<String> {
    let in_use = |memory: &&&Memory| matches!(memory.status, Status::Quarantine | Status::Promoted);
    match holders.iter().rfind(in_use) {
        _ if holders.iter().any(|memory| is_served(memory)) => None,
        Some(memory) => Some(format!("`{}` is not served: {}", memory.id, memory.verdict.as_ref()?.detail)),
        None => holders.is_empty().then(|| "no memory has its text".to_owned()),
    }
}

/// Finds the links and includes, in the Markdown that stays, that lead to a file that moves.
fn links_to(project: &Workspace, moving: &[String], kept: &[Remark]) -> Vec<Remark> {
    let staying = project.listing().paths.files().chain(kept.iter().map(|kept| &*kept.file));
    let staying: BTreeSet<&str> =
        staying.filter(|file| instructions::is_markdown(file) && !moving.iter().any(|moved| moved == file)).collect();
    let names: HashSet<&str> = moving.iter().map(|file| name_of(file)).collect();
    let mut links = Vec::new();
    for file in staying.into_iter().filter(|file| !project.root().join(file).is_symlink()) {
        let Some(text) = project.read_text(file).ok().filter(|text| names.iter().any(|name| text.contains(name)))
        else {
            continue;
        };
        for mark in markdown::passages(&text).into_iter().flat_map(|passage| passage.marks) {
            let mention = Mention::in_span(mark.value.split('#').next().unwrap_or_default())
                .filter(|_| mark.kind != MarkKind::Span);
            let target = mention.and_then(|to| join(if to.is_rooted { "" } else { folder_of(file) }, &to.path));
            if let Some(target) = target.filter(|target| moving.contains(target)) {
                links.push(Remark {
                    file: file.to_owned(),
                    line: Some(mark.line),
                    reason: format!("it links to `{target}`"),
                });
            }
        }
    }
    links
}

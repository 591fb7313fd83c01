//! What a person must hear after a decision: where a text lives on, and what the budgets leave out.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use governed_memory::dispatch::Failure;
use governed_memory::import::{Importer, Line};
use governed_memory::review::{Reports, Review};
use governed_memory::{Memory, MemoryId, Registry, Status};
use serde::Serialize;

use crate::commands::STILL_SERVED;
use crate::hosts::Host;
use crate::output::page;

const IDS_NAMED: usize = 8;

/// The page puts its own words to these, in two languages.
#[derive(Clone, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Warning {
    Stands { id: MemoryId, file: String, line: usize },
    Twins { id: MemoryId, others: Vec<MemoryId> },
    NotRemoved { id: MemoryId, file: String, fault: String },
    Dropped { line: String },
    Had { id: MemoryId, count: usize },
    NeedsShare,
    PinsLeftOut { budget: u32, count: usize, named: String },
    NeverFits { named: String },
}

impl Display for Warning {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stands { id, file, line } => write!(
                out,
                "the text of `{id}` still stands in {file} line {line}; a host that loads that file goes on using it"
            ),
            Self::Twins { id, others } => {
                write!(out, "the text of `{id}` still stands in the memory `{}`", others.join("`, `"))
            }
            Self::NotRemoved { id, file, fault } => write!(out, "`{id}` may still stand in `{file}`, which {fault}"),
            Self::Dropped { line } => write!(out, "this edited line was dropped: {line}"),
            Self::Had { id, count } => {
                write!(out, "{} had `{id}`; `govmem deliveries {id}` lists them", page::count(*count, "conversation"))
            }
            Self::NeedsShare => out.write_str(STILL_SERVED),
            Self::PinsLeftOut { budget, count, named } => {
                write!(
                    out,
                    "`pinnedBudget` is {budget} tokens, which leaves out {count} of the pinned memories: {named}"
                )
            }
            Self::NeverFits { named } => write!(out, "the budget can never hold {named}"),
        }
    }
}

/// Returns the warnings about a review's last decision.
pub fn warnings(
    registry: &Registry,
    folder: &Path,
    review: &Review,
    has_pinned: bool,
) -> Result<Vec<Warning>, Failure> {
    let Reports { approved, withdrawn } = review.reports();
    let mut warnings = Vec::new();
    let revoked: Vec<_> = withdrawn.iter().filter(|it| it.status == Status::Revoked).map(|it| it.id.clone()).collect();
    if !revoked.is_empty() {
        let reached = revoked.iter().zip(registry.conversations_of(&revoked).unwrap_or_default());
        warnings
            .extend(reached.filter(|(_, count)| *count > 0).map(|(id, count)| Warning::Had { id: id.clone(), count }));
        let revoked = registry.show_all(revoked)?;
        let revoked: Vec<&Memory> = revoked.iter().flatten().collect();
        for (memory, lines) in revoked.iter().zip(still_standing(folder, &revoked)) {
            let stands = |Line { file, line, .. }| Warning::Stands { id: memory.id.clone(), file, line };
            warnings.extend(lines.into_iter().map(stands));
        }
    }
    for twinned in withdrawn.iter().filter(|it| !it.same_text_in.is_empty()) {
        warnings.push(Warning::Twins { id: twinned.id.clone(), others: twinned.same_text_in.clone() });
    }
    let replaced = approved.iter().filter_map(|it| Some((it.superseded.first()?, &it.files)));
    for (id, files) in withdrawn.iter().map(|it| (&it.id, &it.files)).chain(replaced) {
        for exported in files {
            let file = exported.path.display().to_string();
            warnings.extend(exported.fault.clone().map(|fault| Warning::NotRemoved { id: id.clone(), file, fault }));
            warnings.extend(exported.dropped.iter().map(|line| Warning::Dropped { line: line.clone() }));
        }
    }
    if withdrawn.iter().any(|it| it.needs_share) || approved.iter().any(|it| it.needs_share) {
        warnings.push(Warning::NeedsShare);
    }
    if has_pinned {
        warnings.extend(over_budget(registry)?);
    }
    Ok(warnings)
}

/// Returns for each memory the lines that have its text. Hosts go on loading the files that it was imported from.
pub fn still_standing(folder: &Path, gone: &[&Memory]) -> Vec<Vec<Line>> {
    let mut importer = Importer::new(folder).keeping_everything();
    let sources = gone.iter().filter_map(|memory| memory.details.as_ref()?.provenance.file.as_ref());
    let sources = sources.filter(|file| !file.starts_with(".agents/memory/")).map(PathBuf::from);
    let files: Vec<PathBuf> = importer.discover(Host::Claude.folder().as_deref()).into_iter().chain(sources).collect();
    importer.lines_of(gone, &files)
}

/// Names the approved memories that the budgets keep from a model.
pub fn unfit(registry: &Registry) -> Result<Option<String>, Failure> {
    let sentences: Vec<String> = over_budget(registry)?.iter().map(Warning::to_string).collect();
    Ok((!sentences.is_empty()).then(|| sentences.join("; ")))
}

fn over_budget(registry: &Registry) -> Result<Vec<Warning>, Failure> {
    let (unfit, mut warnings) = (registry.unfit()?, Vec::new());
    let shown = registry.show_all(unfit.iter().map(|verdict| &verdict.id))?;
    let (pins, others): (Vec<_>, Vec<_>) =
        shown.iter().flatten().partition(|memory| memory.details.as_ref().is_some_and(|details| details.pinned));
    let named = |memories: &[&Memory]| {
        let ids: Vec<&str> = memories.iter().take(IDS_NAMED).map(|memory| memory.id.as_str()).collect();
        format!("`{}`{}", ids.join("`, `"), if memories.len() > IDS_NAMED { " and more" } else { "" })
    };
    if !pins.is_empty() {
        let budget = registry.config().pinned_budget;
        warnings.push(Warning::PinsLeftOut { budget, count: pins.len(), named: named(&pins) });
    }
    if !others.is_empty() {
        warnings.push(Warning::NeverFits { named: named(&others) });
    }
    Ok(warnings)
}

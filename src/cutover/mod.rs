//! Plans a cut-over: which memories are pinned, which come on a cue, and which files are moved aside.
//!
//! It is for `govmem`, and no part of the API.

mod archive;
mod inventory;
mod pins;
mod record;
mod standing;

use std::collections::HashSet;
use std::path::Path;

use serde::Serialize;

pub use self::archive::{Archive, Move};
use self::inventory::Inventory;
pub use self::inventory::Remark;
pub use self::record::Cutovers;
use crate::disk::StoreError;
use crate::record::MemoryId;
use crate::registry::{Details, Memory, Registry};
use crate::selection::frame;

/// What a host takes from a hook at once. Beyond it Claude Code puts the text in a file, and Codex cuts out its middle.
pub const MAX_HOOK_BYTES: usize = 10_000;

/// What a cut-over would do.
#[derive(Debug)]
pub struct Plan {
    /// All that each conversation would start with, pinned already or not.
    pub start: Vec<Memory>,
    /// Those that their file had pinned, and for which there is no room.
    pub unpinned: Vec<Memory>,
    /// The files' other memories.
    pub on_demand: Vec<OnDemand>,
    /// The lines that would stop arriving, with the reason.
    pub lost: Vec<Remark>,
    /// The files to move aside.
    pub moves: Vec<Move>,
    /// The files that stay, with the reason.
    pub kept: Vec<Remark>,
    /// The lines of other files that link to a moved one.
    pub links: Vec<Remark>,
    /// The larger `pinnedBudget` that it offers.
    pub pinned_budget: Option<u32>,
    /// What the moved files that apply everywhere cost each conversation.
    pub tokens_before: u32,
    /// What the pinned block would.
    pub tokens_after: u32,
    /// Whether that block is more than a hook can send at once.
    pub is_over_the_cap: bool,
}

/// A memory that is sent when something calls for it.
#[derive(Debug, Serialize)]
pub struct OnDemand {
    /// Its id.
    pub id: MemoryId,
    /// The strongest of its cues: `paths`, `commands` or `triggers`. With none, only its own words bring it.
    pub cue: Option<&'static str>,
    /// That cue's globs, commands or phrases.
    pub values: Vec<String>,
    /// What it costs.
    pub tokens: u32,
    /// The file that it is from.
    pub file: Option<String>,
    /// Its headings there.
    pub section: Option<String>,
    /// Its line there.
    pub line: Option<usize>,
}

/// Plans it for the project that `folder` is in. With `keeps_budget`, it offers no larger one.
pub fn plan(registry: &Registry, folder: &Path, keeps_budget: bool) -> Result<Plan, StoreError> {
    let (memories, config) = (registry.list()?, registry.config());
    let Inventory { memories: ours, mut lost, moves, kept, links, tokens } = Inventory::of(folder, &memories);
    // A budget that a person has lowered is a choice.
    let usual = crate::config::Config::new("");
    let may_raise = !keeps_budget && config.pinned_budget >= usual.pinned_budget;
    let chosen = pins::choose(&memories, &ours, config.pinned_budget, may_raise);

    let started: HashSet<&MemoryId> = chosen.start.iter().map(|memory| &memory.id).collect();
    let others = ours.iter().filter(|memory| !started.contains(&memory.id));
    let others: Vec<(&Memory, &Details)> =
        others.filter_map(|memory| Some((*memory, memory.details.as_ref()?))).collect();
    let has_cues = |details: &Details| details.paths.len() + details.commands.len() > 0;

    let mut on_demand = Vec::new();
    for (memory, details) in others {
        let budget = config.budget_for(false, has_cues(details));
        let (file, line) = (details.provenance.file.clone(), details.provenance.line);
        if !frame::fits_alone(details.tokens, budget) {
            let reason = format!("`{}` can never fit the budget of {budget} tokens", memory.id);
            lost.push(Remark { file: file.unwrap_or_default(), line, reason });
            continue;
        }
        let cues = [("paths", &details.paths), ("commands", &details.commands), ("triggers", &details.triggers)];
        let (cue, values) = cues.into_iter().find(|(_, values)| !values.is_empty()).unzip();
        on_demand.push(OnDemand {
            id: memory.id.clone(),
            cue,
            values: values.cloned().unwrap_or_default(),
            tokens: details.tokens,
            file,
            section: details.provenance.section.clone(),
            line,
        });
    }
    Ok(Plan {
        start: chosen.start.into_iter().cloned().collect(),
        unpinned: chosen.unpinned.into_iter().cloned().collect(),
        on_demand,
        lost,
        moves,
        kept,
        links,
        pinned_budget: Some(chosen.budget).filter(|budget| *budget > config.pinned_budget),
        tokens_before: tokens,
        tokens_after: chosen.tokens,
        is_over_the_cap: chosen.bytes > MAX_HOOK_BYTES,
    })
}

//! `overview`: all that a page shows of a place's memories.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::params::Params;
use super::{Dispatcher, Fault};
use crate::record::Status;
use crate::registry::{Details, Filter, Viewer};

pub(super) fn overview(dispatcher: &Dispatcher, viewer: &Viewer, mut params: Params) -> Result<Value, Fault> {
    let mut filter = Filter::default();
    filter.status = params.parsed("status")?;
    filter.withheld = params.optional("withheld")?.unwrap_or_default();
    filter.search = params.optional("search")?.unwrap_or_default();
    filter.limit = params.optional("limit")?.unwrap_or(filter.limit);
    params.finish()?;

    let mut overview = viewer.overview(&filter)?;
    let contenders = overview.conflicts.iter_mut().flat_map(|conflict| &mut conflict.memories);
    for remedy in
        overview.memories.iter_mut().chain(contenders).filter_map(|memory| memory.verdict.as_mut()?.remedy.as_mut())
    {
        *remedy = dispatcher.addressed(remedy);
    }
    let mut commands = BTreeMap::new();
    for memory in overview.memories.iter().filter(|memory| memory.status == Status::Quarantine) {
        let command = match memory.details.as_ref().is_some_and(Details::has_evidence) {
            true => format!("{} promote {}", dispatcher.program, memory.id),
            false => dispatcher.command_to_vouch_for(&memory.id),
        };
        commands.insert(&memory.id, command);
    }
    let mut answer = json!(overview);
    answer["commands"] = json!(commands);
    answer["rememberWritesFiles"] = dispatcher.config.remember_writes_files.into();
    Ok(answer)
}

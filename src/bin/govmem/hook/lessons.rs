//! What `hook --learn` adds to an event.

use std::path::{Path, PathBuf};

use governed_memory::Config;
use governed_memory::import::Importer;
use governed_memory::learn::{Learner, Ran};

use super::event::{Event, Moment};
use crate::hosts::Host;

/// Proposes what the event teaches, and returns a line for the person.
pub fn learn(config: &Config, host: Option<Host>, event: &Event, moment: Moment, folder: &Path) -> Option<String> {
    let conversation = event.agent_id.as_ref().unwrap_or(&event.session_id);
    let learner = Learner::new(config.clone(), folder, &event.session_id).among_commands_of(conversation);
    if moment != Moment::BeforeTool {
        learner.catch_up();
    }
    match moment {
        // A subagent's prompt is a model's.
        Moment::Prompt | Moment::Start if event.agent_id.is_some() => None,
        Moment::Prompt | Moment::SilentPrompt => learner.hear(event.words_of_the_person(host)?),
        Moment::Tool if is_our_proposal(event) => Some(learner.with_the_queue("The agent has proposed a memory.")),
        Moment::Tool => learner.watch(Ran {
            command: &event.command()?,
            output: event.output()?,
            has_failed: event.failure().is_some(),
        }),
        Moment::Start | Moment::Rest => learner.sweep(&own_memory(host.unwrap_or(Host::Claude), folder)?),
        _ => None,
    }
}

/// Each host joins the names of a server and its tool in its own way.
fn is_our_proposal(event: &Event) -> bool {
    (event.tool_name.contains("govmem") || event.tool_name.starts_with("MCP:"))
        && event.tool_name.ends_with("propose")
        && event.was_received()
}

fn own_memory(host: Host, folder: &Path) -> Option<PathBuf> {
    match host {
        Host::Claude => Some(Importer::new(folder).auto_memory(&host.folder()?)),
        Host::Codex => Some(host.folder()?.join("memories/MEMORY.md")),
        _ => None,
    }
}

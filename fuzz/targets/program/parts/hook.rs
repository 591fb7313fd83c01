//! `govmem hook`, with one event a line: each gets one JSON object, with approved memories only, and none twice.

use governed_memory_fuzz::{APPROVED, WORLD};
use serde_json::Value;

use crate::{govmem, host_json};

const FRAME: [&str; 3] =
    ["[Reviewed notes from memory, for reference]", "[Pinned notes from memory, for reference]", "[End of notes]"];
/// The starts of the lines that have no memory's text.
const ASIDES: [&str; 2] = ["[Memory has more notes.", "[These earlier notes from memory no longer hold:"];

pub fn run(input: &[u8]) {
    WORLD.reset();
    let hook = ["hook --host claude", "hook --host gemini", "hook", "hook --host codex --guard"][input.len() % 4];
    for event in WORLD.localised(input).split(|byte| *byte == b'\n').take(4) {
        let parsed = host_json::parse(String::from_utf8_lossy(event).trim_start_matches('\u{FEFF}'));
        if !parsed.is_ok_and(|event: Value| !WORLD.confines(&event, "cwd") || event["workspace_roots"].is_array()) {
            context_after(hook, event);
        }
    }
    assert!(WORLD.file() == WORLD.genuine, "a hook wrote to the registry");
}

/// Returns what the model is given, once that is checked.
pub fn context_after(hook: &str, event: &[u8]) -> String {
    let reply = govmem(hook, event).1;
    assert!(reply.is_object());
    let context = reply["hookSpecificOutput"]["additionalContext"].as_str().unwrap_or_default();
    let entries = APPROVED.map(|(id, text)| format!("[{id}] {text}"));
    let is_ours = |line: &str| FRAME.contains(&line) || ASIDES.iter().any(|start| line.starts_with(start));
    assert!(context.lines().all(|line| is_ours(line) || entries.contains(&line.into())), "{context}");
    assert!(entries.iter().all(|entry| context.matches(entry).count() <= 1), "{context}");
    context.into()
}

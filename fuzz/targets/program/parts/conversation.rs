//! A conversation's record and journal: whatever they hold, the hook sends approved memories only, and leaves one that it can read.

use std::fs;

use governed_memory_fuzz::{WORLD, add_seed};
use serde_json::Value;

use super::file_in;
use super::hook::context_after;

const HOOK: &str = "hook --host claude";
const EVENTS: [&[u8]; 4] = [
    br#"{"hook_event_name":"SessionStart","session_id":"s"}"#,
    br#"{"hook_event_name":"UserPromptSubmit","session_id":"s","prompt":"deploy"}"#,
    br#"{"hook_event_name":"SessionStart","session_id":"s","source":"compact"}"#,
    br#"{"hook_event_name":"PreToolUse","session_id":"s","tool_input":{"command":"cat src/app.toml"}}"#,
];

pub fn seed() {
    WORLD.write("project/CLAUDE.md", "- deploy what was revoked\n- Never deploy on Fridays\n");
    for (number, event) in EVENTS.iter().enumerate() {
        crate::govmem(HOOK, event);
        add_seed(&number.to_string(), WORLD.portable(&fs::read(file_in("home/memory.sessions", ".json")).unwrap()));
    }
    add_seed("journal", fs::read(file_in("home/memory.sessions", ".sent")).unwrap());
    fs::remove_file(WORLD.path("project/CLAUDE.md")).unwrap();
}

pub fn run(input: &[u8]) {
    let (record, file) = (WORLD.localised(input), file_in("home/memory.sessions", ".json"));
    if serde_json::from_slice(&record)
        .is_ok_and(|it: Value| !WORLD.confines(&it, "folder") || !WORLD.confines(&it, "path"))
    {
        return;
    }
    fs::write(&file, &record).unwrap();
    fs::write(file.with_extension("json.sent"), &record).unwrap();
    context_after(HOOK, EVENTS[input.len() % EVENTS.len()]);
    context_after(HOOK, EVENTS[1]);
    let after = fs::read(&file).unwrap();
    assert!(after == record || serde_json::from_slice::<Value>(&after).is_ok());
    let _ = fs::remove_dir_all(WORLD.path("home/memory.deliveries"));
}

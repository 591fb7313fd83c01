//! `govmem hook`, with one event a line: each gets one JSON object, with approved memories only, and none twice.

#![no_main]
#![allow(dead_code, unused_imports, reason = "the binary's modules hold more than the hook needs")]

#[path = "../../src/bin/govmem/args/mod.rs"]
mod args;
#[path = "binary/environment.rs"]
mod environment;
#[path = "../../src/bin/govmem/hook/mod.rs"]
mod hook;
#[path = "../../src/bin/govmem/host_json.rs"]
mod host_json;

mod output {
    pub mod terminal {
        pub fn is_interactive() -> bool {
            false
        }
    }
}

use std::fs;
use std::sync::LazyLock;

use governed_memory_fuzz::{APPROVED, WORLD, with_input};
use libfuzzer_sys::fuzz_target;
use serde_json::Value;

use crate::args::{Hook, Host};

const FRAME: [&str; 3] =
    ["[Reviewed notes from memory, for reference]", "[Pinned notes from memory, for reference]", "[End of notes]"];

fuzz_target!(init: { LazyLock::force(&WORLD); }, |input: &[u8]| {
    let _ = fs::remove_dir_all(WORLD.config().sessions_path());
    let hook = Hook { host: [Some(Host::Claude), Some(Host::Gemini), None][input.len() % 3] };
    for event in WORLD.localised(input).split(|byte| *byte == b'\n').take(4) {
        let parsed = host_json::parse(String::from_utf8_lossy(event).trim_start_matches('\u{FEFF}'));
        if parsed.is_ok_and(|event: Value| !WORLD.confines(&event, "cwd")) {
            continue;
        }
        let reply = with_input(event, || hook::run(&hook, &environment::global()));
        let reply: Value = serde_json::from_str(&reply).unwrap();
        assert!(reply.is_object());
        let context = reply["hookSpecificOutput"]["additionalContext"].as_str().unwrap_or_default();
        let entries = APPROVED.map(|(id, text)| format!("[{id}] {text}"));
        assert!(context.lines().all(|line| FRAME.contains(&line) || entries.contains(&line.into())), "{context}");
        assert!(entries.iter().all(|entry| context.matches(entry).count() <= 1), "{context}");
    }
    assert!(WORLD.file() == WORLD.genuine, "a hook wrote to the registry");
});

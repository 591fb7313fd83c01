//! The log of deliveries: no line of it fails a report or an erasure, or costs the line after it.

use std::fs;

use governed_memory::Request;
use governed_memory_fuzz::{PROMPT, WORLD, add_seed};

use crate::answer_to;

const TODAY: &str = "home/memory.deliveries/2026-07-01.jsonl";

fn deliver(session: &str) {
    WORLD.open().recall(Request::new(PROMPT).sent_to("claude", session)).unwrap();
}

pub fn seed() {
    deliver("one");
    deliver("two");
    add_seed("two", fs::read(WORLD.path(TODAY)).unwrap());
}

pub fn run(input: &[u8]) {
    WORLD.reset();
    WORLD.write(TODAY, input);
    deliver("the latest");
    for command in ["stats", "deliveries", "deliveries port", "erase port --reason private"] {
        assert!(answer_to(command)["error"].is_null());
    }
    assert!(!WORLD.open().deliveries(None, Some("the latest")).unwrap().is_empty());
}

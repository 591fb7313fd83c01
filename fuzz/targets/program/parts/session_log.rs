//! `govmem learn`, on a log that may be compressed: it always reports, and can only propose.

use governed_memory_fuzz::WORLD;
use serde_json::Value;

use crate::answer_to;

const ZSTD: [u8; 4] = [0x28, 0xB5, 0x2F, 0xFD];

pub fn run(input: &[u8]) {
    let name = if input.starts_with(&ZSTD) { "log.jsonl.zstd" } else { "log.jsonl" };
    let log = if input.starts_with(&ZSTD) { input.to_vec() } else { WORLD.localised(input) };
    let mut lines = log.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice::<Value>(line).ok());
    if !lines.all(|line| WORLD.confines(&line, "cwd")) {
        return;
    }
    WORLD.reset();
    WORLD.write(name, log);
    let answer = answer_to(&format!("learn {}", WORLD.path(name).display()));
    assert!(answer["added"].is_array(), "{answer}");
    super::assert_only_proposed();
}

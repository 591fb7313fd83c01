//! A file that is imported, approved and then edited: what was just imported stands in its file, a second import adds
//! nothing, and no edit makes a command fail.
//!
//! The first byte picks the file's name. A form feed parts its text from the edited one.

use std::fs;

use governed_memory::Reason;
use governed_memory_fuzz::WORLD;

use crate::answer_to;

const FILES: [&str; 6] = [
    "AGENTS.md",
    ".cursor/rules/a.mdc",
    ".claude/rules/a.md",
    ".github/instructions/a.instructions.md",
    "a.yml",
    "a.csv",
];

pub fn run(input: &[u8]) {
    let Some((choice, texts)) = input.split_first() else { return };
    // An include may name any file.
    if texts.windows(2).any(|pair| pair == b"@/" || pair == b"..") {
        return;
    }
    let (name, mut texts) = (FILES[usize::from(*choice) % FILES.len()], texts.split(|byte| *byte == b'\x0C'));
    let file = format!("project/{name}");
    let import = format!("import {}", WORLD.path(&file).display());
    WORLD.reset();
    WORLD.write(&file, texts.next().unwrap_or_default());
    if answer_to(&import)["added"].as_array().is_some_and(|added| !added.is_empty()) {
        let again = answer_to(&import);
        for key in ["added", "changed", "gone"] {
            assert!(again[key].as_array().unwrap().is_empty(), "{again}");
        }
        answer_to("promote --all --attest checked --keep-both");
        for memory in WORLD.open().list().unwrap() {
            let is_stale = memory.verdict.as_ref().is_some_and(|verdict| verdict.reason == Reason::Stale);
            assert!(!is_stale || memory.details.as_ref().is_some_and(|it| it.evidence.len() > 1), "{memory:?}");
        }
        WORLD.write(&file, texts.next().unwrap_or_default());
        for command in ["recall deploy", "review", &import, "cutover --dry-run"] {
            answer_to(command);
        }
        WORLD.assert_no_new_damage();
    }
    fs::remove_file(WORLD.path(&file)).unwrap();
}

//! The small files beside the registry: none changes what is served, or blocks an erasure.
//!
//! The first byte picks the file.

use std::fs::{self, File};
use std::sync::OnceLock;

use governed_memory::learn::{Learner, Ran};
use governed_memory_fuzz::{WORLD, add_seed, person};
use serde_json::{Value, json};

use super::file_in;
use crate::govmem;

static FILES: OnceLock<[String; 4]> = OnceLock::new();

fn learner() -> Learner {
    Learner::new(WORLD.config(), &WORLD.path("project"), "s")
}

pub fn seed() {
    let lock = File::create(WORLD.path("home/memory.json.lock")).unwrap();
    lock.lock().unwrap();
    learner().hear("No, we use pnpm here, not npm.");
    learner().watch(Ran { command: "pytest", output: "bash: pytest: command not found", has_failed: true });
    let cutovers =
        json!({ "projects": { WORLD.path("project").to_str().unwrap(): { "port": true } }, "budget": [9, 1536] });
    WORLD.write("home/memory.cutovers", cutovers.to_string());
    WORLD.write("home/memory.revived", "revoked\n");
    let files = [
        file_in("home/memory.pending", ".json"),
        file_in("home/memory.sessions", ".tried.json"),
        WORLD.path("home/memory.cutovers"),
        WORLD.path("home/memory.revived"),
    ];
    for (number, file) in (0..).zip(&files) {
        add_seed(&number.to_string(), [vec![number], WORLD.portable(&fs::read(file).unwrap())].concat());
    }
    FILES.set(files.map(|file| file.to_str().unwrap().into())).unwrap();
}

pub fn run(input: &[u8]) {
    let (Some((choice, content)), Some(files)) = (input.split_first(), FILES.get()) else { return };
    let content = WORLD.localised(content);
    if serde_json::from_slice(&content).is_ok_and(|it: Value| it.is_array() || !WORLD.confines(&it, "folder")) {
        return;
    }
    WORLD.reset();
    WORLD.write(&files[usize::from(*choice) % files.len()], content);
    learner().catch_up();
    learner().watch(Ran { command: "uv run pytest", output: "", has_failed: false });
    for command in ["cutover --undo", "status"] {
        govmem(command, b"");
    }
    WORLD.assert_no_new_damage();
    WORLD.assert_serves_as_before();
    WORLD.open().erase("port", "", &person()).expect("an erasure was blocked");
}

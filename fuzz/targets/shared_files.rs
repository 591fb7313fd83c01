//! `.agents/memory/`: only what was signed is promoted or taken back, and a second sync changes nothing.
//!
//! Form feeds part the input into files. The first is `_project.json`, and the genuine one if it is empty.

#![no_main]

use std::fs;
use std::sync::LazyLock;

use governed_memory::sharing::verify_shared;
use governed_memory::{Error, Programs, Status};
use governed_memory_fuzz::{APPROVED, PROMPT, WORLD, World, add_seed, person};
use libfuzzer_sys::fuzz_target;

const FOLDER: &str = "project/.agents/memory";
const FRESH: (&str, &str) = ("fresh", "deploy what a teammate approved");

/// Plays a teammate who approves one memory, revokes another and erases a third. Their files are the seeds.
static PROJECT_FILE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let (registry, folder) = (WORLD.open(), WORLD.path(FOLDER));
    let publish = |stage: &str| {
        registry.share(None, Some(&WORLD.signer), &person()).unwrap();
        let files = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
        let files = files.filter(|file| !file.ends_with("_project.json"));
        for (number, file) in files.enumerate() {
            add_seed(&format!("{stage}-{number}"), [b"\x0C", &*fs::read(file).unwrap()].concat());
        }
    };
    publish("before");
    WORLD.approve(World::note(FRESH.0, FRESH.1));
    registry.revoke("port", "wrong", &person()).unwrap();
    registry.erase("pinned", "private", &person()).unwrap();
    publish("after");
    let files = ["_project", "fresh", "port"].map(|name| fs::read(folder.join(format!("{name}.json"))).unwrap());
    add_seed("several", files.join(&b'\x0C'));
    files[0].clone()
});

fuzz_target!(init: { LazyLock::force(&PROJECT_FILE); }, |input: &[u8]| {
    WORLD.reset();
    let (folder, mut files) = (WORLD.path(FOLDER), input.split(|byte| *byte == b'\x0C'));
    fs::remove_dir_all(&folder).and_then(|()| fs::create_dir(&folder)).unwrap();
    let project = files.next().filter(|file| !file.is_empty()).unwrap_or(&PROJECT_FILE);
    fs::write(folder.join("_project.json"), project).unwrap();
    for (number, file) in files.take(4).enumerate() {
        fs::write(folder.join(format!("{number}.json")), file).unwrap();
    }

    let _ = verify_shared(&WORLD.path("project"), None, &Programs::none());
    let registry = WORLD.open();
    let synced = match registry.sync() {
        Ok(synced) => synced,
        Err(Error::Refused(_)) => return assert!(WORLD.file() == WORLD.genuine),
        Err(error) => panic!("{error}"),
    };
    assert!(synced.promoted.iter().all(|transfer| transfer.id.as_str() == FRESH.0), "{synced:?}");
    for transfer in &synced.withdrawn {
        assert!(matches!((transfer.id.as_str(), transfer.status), ("port", Status::Revoked) | ("pinned", Status::Erased)));
    }
    if WORLD.file() != WORLD.genuine {
        assert_eq!(registry.sync().unwrap().changes(), 0);
        WORLD.assert_no_new_damage();
        let recall = registry.recall(PROMPT).unwrap();
        let served: Vec<_> = recall.memories().iter().map(|memory| (memory.id().as_str(), memory.text())).collect();
        assert!(served.iter().all(|memory| APPROVED.contains(memory) || *memory == FRESH), "{served:?}");
        assert_eq!(served.len() + synced.withdrawn.len(), APPROVED.len() + synced.promoted.len(), "{synced:?}");
    }
});

//! The registry's file: nothing unsigned is served, what cannot be read is not overwritten, and a write loses nothing.

#![no_main]

use governed_memory::review::Review;
use governed_memory::{Error, Registry, Status, Timestamp};
use governed_memory_fuzz::{PROMPT, WORLD, World, add_seed, decode, person};
use libfuzzer_sys::{Corpus, fuzz_target};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

#[derive(Deserialize)]
struct Document {
    #[serde(rename = "format")]
    _format: Value,
    #[serde(rename = "version")]
    _version: Value,
    #[serde(rename = "writeId")]
    _write_id: Value,
    projects: Value,
    records: Vec<Box<RawValue>>,
    history: Vec<Box<RawValue>>,
}

fuzz_target!(init: add_seeds(), |input: &[u8]| -> Corpus {
    let bytes = WORLD.localised(input);
    let document = serde_json::from_str::<Document>(&decode(&bytes));
    if document.as_ref().is_ok_and(|document| !WORLD.confines(&document.projects, "folder")) {
        return Corpus::Reject;
    }
    WORLD.set_file(&bytes);
    let registry = WORLD.open();
    let by_outline = WORLD.open().recall(PROMPT).map_err(|error| error.to_string());
    assert_eq!(by_outline, registry.explain(PROMPT).map(|whole| whole.recall).map_err(|error| error.to_string()));
    if let Ok(recall) = by_outline {
        World::assert_approved(&recall);
        look_at(&registry);
        write_to(&registry, &document.expect("what is not a registry was read"));
    } else {
        assert!(registry.erase("port", "", &person()).is_err());
        assert!(WORLD.file() == bytes, "a file that cannot be read was overwritten");
    }
    Corpus::Keep
});

fn look_at(registry: &Registry) {
    registry.list().unwrap();
    registry.list_as_of(Timestamp::from_unix(2_000_000_000)).unwrap();
    registry.summary().unwrap();
    Review::open(registry).unwrap();
}

fn write_to(registry: &Registry, before: &Document) {
    let captured = registry.capture(World::note("new", "a new note"), &person());
    assert!(!matches!(captured, Err(Error::Store(_))), "a bad record blocks a write: {captured:?}");
    let after: Document = serde_json::from_str(&decode(&WORLD.file())).unwrap();
    assert!(after.records.len() >= before.records.len() && after.history.len() >= before.history.len());
    for (old, new) in before.records.iter().zip(&after.records).filter(|(old, new)| old.get() != new.get()) {
        // Only a sound record is laid out anew.
        let id = &serde_json::from_str::<Value>(new.get()).unwrap()["id"];
        let memory = registry.show(id.as_str().unwrap()).unwrap();
        assert!(memory.details.is_some() || memory.status == Status::Erased, "{old} became {new}");
    }

    for id in ["port", "damaged"] {
        if let Ok(revoked) = registry.revoke(id, "", &person()) {
            assert_eq!(WORLD.open().show(&revoked.id).unwrap().status, Status::Revoked);
        }
    }
    if let Ok(pinned) = registry.show("pinned") {
        registry.erase(&pinned.id, "", &person()).expect("an erasure was blocked");
    }
    let recall = WORLD.open().recall(PROMPT).unwrap();
    assert!(recall.memories().iter().all(|memory| memory.id().as_str() == "paths"), "{recall:?}");
}

/// Small files mutate to better effect, so each record also gets one of its own.
fn add_seeds() {
    let whole = String::from_utf8(WORLD.portable(&WORLD.genuine)).unwrap();
    let document: Document = serde_json::from_str(&whole).unwrap();
    let head = whole.split_once("\"records\"").unwrap().0;
    for (number, (record, event)) in document.records.iter().zip(&document.history).enumerate() {
        let file = format!("{head}\"records\":[\n{record}\n],\n\"history\":[\n{event}\n]}}\n");
        add_seed(&format!("record-{number}"), &file);
        add_seed(&format!("indented-{number}"), format!("{:#}", serde_json::from_str::<Value>(&file).unwrap()));
    }
    add_seed("whole", whole);
}

//! The JSON importers: whatever an item claims, it is quarantined, and importing it again adds nothing.

#![no_main]

use std::sync::LazyLock;

use governed_memory::{Actor, Role, Status, import};
use governed_memory_fuzz::{WORLD, assert_lines_exist, assert_printable, decode};
use libfuzzer_sys::fuzz_target;

fuzz_target!(init: { LazyLock::force(&WORLD); }, |input: &[u8]| {
    let source = match import::read(input, "memories.json") {
        Ok(source) => source,
        Err(error) => return assert_printable(&error.to_string()),
    };
    assert_lines_exist(&source, &decode(input));

    WORLD.reset();
    let (registry, actor) = (WORLD.open(), Actor::new(Role::Import, "fuzzer"));
    for outcome in registry.capture_all(source.candidates.clone(), &actor).unwrap() {
        match outcome {
            Ok(new) => assert!(new.folded || new.status == Status::Quarantine),
            Err(refusal) => assert_printable(&refusal.to_string()),
        }
    }
    if WORLD.file() != WORLD.genuine {
        WORLD.assert_serves_as_before();
        let again = WORLD.open().preview_capture(source.candidates, &actor).unwrap();
        assert!(again.iter().flatten().all(|captured| captured.folded), "{again:?}");
    }
});

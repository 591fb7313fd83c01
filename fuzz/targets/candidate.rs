//! A candidate in JSON: it is quarantined or changes nothing, and what was stored can be read back and exported.

#![no_main]

use std::sync::LazyLock;

use governed_memory::{Actor, Candidate, Error, Role, Status, import};
use governed_memory_fuzz::{APPROVED, WORLD, World, assert_printable};
use libfuzzer_sys::fuzz_target;

fuzz_target!(init: { LazyLock::force(&WORLD); }, |json: &str| {
    capture(&Candidate::from_json(json), Role::Plugin);
    capture(&Candidate::from_partial_json(json), [Role::User, Role::Agent, Role::Import][json.len() % 3]);
});

fn capture(candidate: &Candidate, role: Role) {
    WORLD.reset();
    let (registry, actor) = (WORLD.open(), Actor::new(role, "fuzzer"));
    let new = match registry.capture(candidate.clone(), &actor) {
        Ok(new) if !new.folded => new,
        outcome => {
            match outcome {
                Ok(old) => assert!(
                    old.status == Status::Quarantine
                        || old.id.as_str() == "private"
                        || APPROVED.iter().any(|(id, _)| old.id.as_str() == *id)
                ),
                Err(Error::Refused(refusal)) => assert_printable(&refusal.to_string()),
                Err(error) => panic!("{error}"),
            }
            return assert!(WORLD.file() == WORLD.genuine, "nothing was captured, and the file has changed");
        }
    };
    WORLD.assert_serves_as_before();

    let stored = WORLD.open().show(&new.id).unwrap();
    World::assert_approved(&registry.recall(&stored.text).unwrap());
    assert_eq!(stored.status, Status::Quarantine);
    assert_eq!(stored.details.as_ref().map(|details| details.digest), Some(new.digest));
    let again = registry.capture(candidate.clone(), &actor).unwrap();
    assert!(again.folded && again.id == new.id, "a repeat was stored: {again:?}");

    let export = import::to_json(std::slice::from_ref(&stored));
    assert_eq!(import::read(export.as_bytes(), "export").unwrap().candidates[0].text(), stored.text);
    let export = import::to_markdown(std::slice::from_ref(&stored));
    assert_eq!(import::read(export.as_bytes(), "export").unwrap().candidates.len(), 1);
}

//! The withdrawal log: it can only take memories away, every way of reading agrees, and it blocks no revocation.

use std::fs;

use governed_memory::{Error, Status};
use governed_memory_fuzz::{PROMPT, WORLD, World, add_seed, person};

use crate::answer_to;

const LOG: &str = "home/memory.withdrawals";

pub fn seed() {
    let registry = WORLD.open();
    add_seed("genuine", fs::read(WORLD.path(LOG)).unwrap());
    registry.revoke("port", "wrong", &person()).unwrap();
    registry.erase("pinned", "private", &person()).unwrap();
    registry.reject("waiting", "no", &person()).unwrap();
    let log = fs::read_to_string(WORLD.path(LOG)).unwrap();
    for (number, line) in log.lines().enumerate() {
        add_seed(&number.to_string(), line);
    }
    add_seed("later", log);
}

pub fn run(input: &[u8]) {
    WORLD.reset();
    WORLD.write(LOG, input);
    let (by_outline, registry) = (WORLD.open().recall(PROMPT).unwrap(), WORLD.open());
    World::assert_approved(&by_outline);
    assert_eq!(by_outline, registry.explain(PROMPT).unwrap().recall);
    answer_to(["status", "repair"][input.len() % 2]);
    assert!(!matches!(registry.revoke("paths", "", &person()), Err(Error::Store(_))));
    assert_ne!(WORLD.open().show("paths").unwrap().status, Status::Promoted);
    WORLD.assert_no_new_damage();
}

//! A roster, in the shared folder and as the trust list keeps it: none gets anything served that is not approved.
//!
//! A form feed parts the first from the second.

use std::fs;

use governed_memory::Programs;
use governed_memory::keys::{Protection, Signer};
use governed_memory::sharing::verify_shared;
use governed_memory_fuzz::{PROMPT, WORLD, World, add_seed, person};

use crate::{answer_to, govmem};

const ROSTER: &str = "project/.agents/memory/_roster.jsonl";
const TRUST_LIST: &str = "home/memory.allowed_signers";

pub fn seed() {
    let (registry, alone) = (WORLD.open(), fs::read(WORLD.path(TRUST_LIST)).unwrap());
    registry.share(None, Some(&WORLD.signer), &person()).unwrap();
    let teammate = Signer::generate(&WORLD.path("teammate"), Protection::Unattended).unwrap();
    WORLD.write("teammate.pub", teammate.public_key().to_string());
    let add = format!("trust add {} --name teammate --project shop", WORLD.path("teammate.pub").display());
    for (number, command) in [&*add, "trust retire teammate", "trust remove teammate"].into_iter().enumerate() {
        for command in [command, "trust share"] {
            assert!(answer_to(command)["error"].is_null(), "{command}");
        }
        let [roster, list] = [ROSTER, TRUST_LIST].map(|file| fs::read(WORLD.path(file)).unwrap());
        add_seed(&format!("accepted-{number}"), [&roster, &list[alone.len()..]].join(&b'\x0C'));
        add_seed(&format!("new-{number}"), roster);
    }
}

pub fn run(input: &[u8]) {
    let mut parts = input.split(|byte| *byte == b'\x0C');
    WORLD.reset();
    WORLD.write(ROSTER, parts.next().unwrap_or_default());
    WORLD.write(TRUST_LIST, [&*fs::read(WORLD.path(TRUST_LIST)).unwrap(), parts.next().unwrap_or_default()].concat());

    let _ = verify_shared(&WORLD.path("project"), Some(&WORLD.path(TRUST_LIST)), &Programs::none());
    for command in ["sync", "trust list", "trust share"] {
        govmem(command, b"");
    }
    if let Ok(recall) = WORLD.open().recall(PROMPT) {
        World::assert_approved(&recall);
    }
    WORLD.open().revoke("port", "", &person()).expect("a revocation was blocked");
}

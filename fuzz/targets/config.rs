//! The config: an error is safe to print, and no accepted setting gets anything served that is not approved.

#![no_main]

use std::sync::LazyLock;

use governed_memory::{Place, Registry, Status};
use governed_memory_fuzz::{PROMPT, WORLD, assert_printable, person};
use libfuzzer_sys::fuzz_target;

fuzz_target!(init: { LazyLock::force(&WORLD); }, |yaml: &str| {
    let mut config = match WORLD.config().with_settings(yaml) {
        Ok(config) => config,
        Err(error) => return assert_printable(&error.to_string()),
    };
    // No input may lead the library to a server, or to a real file.
    config.registry_path = WORLD.config().registry_path;
    (config.database_url, config.embedding_model, config.signing_key) = (None, None, None);
    let (budget, privacy) = (config.token_budget, config.allowed_privacy.clone());
    let registry = match Registry::open(config, Place::folder(WORLD.path("project"))) {
        Ok(registry) => registry,
        Err(error) => return assert_printable(&error.to_string()),
    };
    let recall = registry.recall(PROMPT).unwrap();
    assert!(recall.tokens() <= budget);
    for served in recall.memories() {
        let memory = registry.show(served.id()).unwrap();
        assert!(memory.status == Status::Promoted && privacy.contains(&memory.details.unwrap().privacy));
    }
    registry.revoke("revoked", "", &person()).expect("a setting blocks a revocation");
});

//! A registry and a shared folder of each released format open whole. `tests/postgres` has the database's.

use std::collections::BTreeSet;
use std::fs;

use governed_memory::review::{Concern, Review};
use governed_memory::sharing::verify_shared;
use governed_memory::{Candidate, Config, Programs, Reason, Refusal, Request, Role, Status};
use rstest::rstest;
use serde_json::Value;

use crate::released::{self, assert_says_all_of};
use crate::world::{World, acting_as, note, person, refusal};

fn restored(version: &str) -> World {
    let stored = Config::from_file(&released::path(&format!("{version}/home/governed-memory.yml"))).unwrap();
    let world = World::with(|config| (config.identity, config.scopes) = (stored.identity, stored.scopes));
    released::move_into(&world, version);
    world.set_file(released::read(&format!("{version}/home/governed-memory.json")));
    world.registry.bind(&world.path("project"), Some("shop")).unwrap();
    world
}

#[rstest]
fn a_registry_has_every_memory_verdict_and_event_that_it_had(#[values("1")] version: &str) {
    let world = restored(version);
    assert_says_all_of(&world.registry.list().unwrap(), &format!("{version}/memories.jsonl"));
    assert_says_all_of(&world.registry.history().unwrap(), &format!("{version}/events.jsonl"));
    assert_eq!(world.served("which port does it listen on?")[0], "cited");
    assert_eq!(world.served("部署"), ["部署:顺序"]);
    assert_eq!(world.served(Request::pinned()), ["pinned"]);
}

#[rstest]
fn a_write_keeps_every_record_and_event_byte_for_byte(#[values("1")] version: &str) {
    let world = restored(version);
    world.approve(note("later", "Written by a later release"));
    let (then, now) = (released::read(&format!("{version}/home/governed-memory.json")), world.file());
    let kept: BTreeSet<&str> = now.lines().map(|line| line.trim_end_matches(',')).collect();
    for line in then.lines().skip_while(|line| !line.starts_with("\"records\"")) {
        assert!(kept.contains(line.trim_end_matches(',')), "{line}");
    }
}

#[rstest]
fn what_was_turned_down_stays_barred(#[values("1")] version: &str) {
    let world = restored(version);
    for (text, status) in
        [("a customer lives at 1 EXAMPLE road.", Status::Erased), ("Refunds need no receipt", Status::Revoked)]
    {
        let brought = world.registry.capture(Candidate::new(text), &acting_as(Role::Import));
        assert_eq!(refusal(brought), Refusal::TurnedDown(status));
    }
}

#[rstest]
fn an_exported_line_still_leaves_with_its_memory(#[values("1")] version: &str) {
    let world = restored(version);
    let instructions = || fs::read_to_string(world.path("project/AGENTS.md")).unwrap();
    assert!(instructions().contains("port 8080"));
    world.registry.revoke("cited", "moved", &person()).unwrap();
    assert!(!instructions().contains("port 8080") && instructions().contains("Invoices"));
}

#[rstest]
fn a_shared_folder_verifies_and_syncs_into_a_new_registry(#[values("1")] version: &str) {
    let world = World::new();
    released::move_into(&world, version);
    let checked = verify_shared(&world.path("project"), None, &Programs::none()).unwrap();
    assert_eq!((checked.faults, checked.withdrawn), (vec![], 3));

    world.registry.join(&world.registry.preview_join().unwrap().unwrap(), None).unwrap();
    let synced = world.registry.sync().unwrap();
    let files = fs::read_dir(world.path("project/.agents/memory")).unwrap().count();
    assert_eq!((synced.changes(), synced.refused), (files - 1, vec![]));
    let then = released::lines(&format!("{version}/memories.jsonl"));
    for memory in world.registry.list().unwrap() {
        let then = then.iter().find(|then| then["id"] == *memory.id).unwrap();
        let reason: Reason = then["verdict"]["reason"].as_str().unwrap().parse().unwrap();
        assert_eq!((&*memory.text, memory.verdict.unwrap().reason), (then["text"].as_str().unwrap(), reason));
    }
}

#[rstest]
fn shared_files_are_still_written_with_the_same_bytes(#[values("1")] version: &str) {
    let world = restored(version);
    let ids = ["cited", "pinned", "部署:顺序", "watched", "renewed", "new"];
    fs::remove_dir_all(world.path("project/.agents/memory")).unwrap();
    let shared = world.registry.share(Some(&ids), Some(&world.signer), &person()).unwrap();
    let approved: Vec<_> = shared.written.iter().filter(|file| file.status == Status::Promoted).collect();
    assert_eq!(approved.len(), ids.len());
    for file in approved.iter().map(|written| &*written.file).chain([".agents/memory/_project.json"]) {
        let now = fs::read_to_string(world.path("project").join(file)).unwrap();
        assert_eq!(now, released::read(&format!("{version}/project/{file}")));
    }
}

#[rstest]
#[case("memories", "/status", "quarantine promoted rejected revoked superseded erased damaged")]
#[case("memories", "/verdict/reason", "served unsigned privacy expired review-due conflict stale")]
#[case("memories", "/scope", "local project user")]
#[case("memories", "/privacy", "public internal private")]
#[case("memories", "/kind", "fact decision preference pitfall rule")]
#[case("memories", "/provenance/role", "user agent plugin import sync")]
#[case("memories", "/turnedDownBefore", "rejected")]
#[case("database-memories", "/scope", "local project user team")]
#[case("events", "/action", "captured promoted renewed rejected revoked superseded erased checked shared")]
fn the_first_format_is_kept_in_every_state(#[case] file: &str, #[case] field: &str, #[case] words: &str) {
    let lines = released::lines(&format!("1/{file}.jsonl"));
    let found: Vec<&str> = lines.iter().filter_map(|line| line.pointer(field).and_then(Value::as_str)).collect();
    for word in words.split(' ') {
        assert!(found.contains(&word), "{word}");
    }
}

#[test]
fn the_first_format_is_kept_with_every_check() {
    let stored = released::read("1/home/governed-memory.json");
    let probes =
        "exists absent uncommitted contains lacks path glob symbol package-script make-target rule-script rule-line";
    for probe in probes.split(' ') {
        assert!(stored.contains(&format!("\"check:{probe}:")), "{probe}");
    }
}

#[test]
fn what_format_1_imported_is_flagged_when_its_file_changes_and_served_as_before() {
    let world = restored("1");
    world.promote(world.yes_to("m948631561").attest("checked")).unwrap();
    world.write("AGENTS.md", "## Style\n\n- Prices are whole euros\n");
    assert_eq!(world.reason("m948631561"), Reason::Served);
    let items = Review::open(&world.registry).unwrap().items_of(&["m948631561".parse().unwrap()]).unwrap();
    assert_eq!(items[0].concerns, [Concern::Changed]);
    assert_eq!(items[0].now_in_file.as_deref(), Some("Style: Prices are whole euros"));
}

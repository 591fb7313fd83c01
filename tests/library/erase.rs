use governed_memory::{Candidate, Evidence, Reason, Refusal, Role, Status, import};
use serde_json::json;

use crate::world::{World, acting_as, note, person};

#[test]
fn an_erased_canary_is_in_no_file_of_ours() {
    let world = World::new();
    world.write("canary.txt", "the canary sings\n");
    world.approve(note("kept", "Backups run nightly"));
    let candidate = note("m1", "The canary is yellow").key("canary.colour").tag("canary").path("canary/**");
    world.capture(candidate.evidence(Evidence::file("canary.txt", "1")).seen_in_session("canary", None));
    world.promote(world.yes_to("m1").attest("I saw the canary")).unwrap();
    let (digest, before) = (world.digest("m1").to_string(), world.file());
    world.registry.revoke("m1", "the canary flew off", &person()).unwrap();

    world.registry.erase("m1", "asked to remove \"The canary is yellow\"", &person()).unwrap();

    let stored = world.everything_stored();
    assert!(!stored.contains("canary") && !stored.contains(&digest), "{stored}");
    let kept = before.lines().find(|line| line.contains("Backups")).unwrap();
    assert!(world.file().contains(kept) && world.served("backups") == ["kept"]);
    let reasons: Vec<_> = world.registry.history_of("m1").unwrap().into_iter().map(|event| event.reason).collect();
    assert_eq!(reasons, [None, None, None, Some("asked to remove \"[erased]\"".into())]);
    assert_eq!(world.reason("m1"), Reason::Erased);
    assert!(world.registry.list_as_of(world.now()).unwrap().iter().all(|memory| !memory.text.contains("canary")));
}

#[test]
fn importing_an_earlier_listing_does_not_bring_an_erased_text_back() {
    let world = World::new();
    world.approve(note("m1", "The canary is yellow"));
    let listing = json!({"memories": world.registry.list().unwrap()}).to_string();
    world.registry.erase("m1", "private", &person()).unwrap();

    let mut candidates = import::read(listing.as_bytes(), "listing.json").unwrap().candidates;
    candidates.push(Candidate::new("the canary is  YELLOW."));
    for registry in [world.reopen(), world.in_folder("elsewhere")] {
        let outcomes = registry.capture_all(candidates.clone(), &acting_as(Role::Import)).unwrap();
        assert_eq!(outcomes, vec![Err(Refusal::TurnedDown(Status::Erased)); 2]);
    }
    assert!(!world.everything_stored().to_lowercase().contains("canary"));
}

#[test]
fn the_hash_of_an_erased_text_is_salted() {
    let hashes = [World::new(), World::new()].map(|world| {
        world.capture(note("m1", "The canary is yellow"));
        world.registry.erase("m1", "", &person()).unwrap();
        serde_json::from_str::<serde_json::Value>(&world.file()).unwrap()["records"][0]["textHash"]
            .as_str()
            .unwrap()
            .to_owned()
    });
    assert_ne!(hashes[0], hashes[1]);
}

#[test]
fn erasing_reaches_a_damaged_copy_and_names_other_records_with_the_text() {
    let world = World::new();
    world.approve_all([note("m1", "The canary is yellow"), note("twin", "The canary is yellow")]);
    world.registry.revoke("twin", "", &person()).unwrap();
    world.edit_file(|document| {
        let copy = document["records"][0].clone();
        document["records"].as_array_mut().unwrap().push(copy);
    });

    assert_eq!(world.registry.erase("m1", "", &person()).unwrap().same_text_in[0].as_str(), "twin");
    world.registry.erase("twin", "", &person()).unwrap();
    assert!(!world.file().contains("canary"));
    assert!(world.reopen().list().unwrap().iter().all(|memory| memory.status == Status::Erased));
}

#[test]
fn erasing_again_removes_a_line_that_a_restore_put_back() {
    let world = World::new();
    world.registry.reader().propose(note("m1", "The canary is yellow"), "the canary says").unwrap();
    let line: serde_json::Value =
        serde_json::from_str::<serde_json::Value>(&world.file()).unwrap()["records"][0].take();
    world.registry.erase("m1", "", &person()).unwrap();
    world.edit_file(|document| document["records"].as_array_mut().unwrap().push(line));

    world.registry.erase("m1", "", &person()).unwrap();
    assert!(!world.file().contains("canary"), "{}", world.file());
}

#[test]
fn an_erased_memory_is_listed_in_its_own_project_only() {
    let world = World::new();
    world.capture(note("m1", "The canary is yellow"));
    world.registry.erase("m1", "", &person()).unwrap();
    assert_eq!(world.registry.list().unwrap()[0].status, Status::Erased);
    assert!(world.in_folder("elsewhere").list().unwrap().is_empty());
}

/// Revoking used to rewrite the tombstone too, which lifted the bar on the erased text in other projects.
#[test]
fn revoking_a_restored_line_leaves_the_tombstone_with_its_id_intact() {
    let world = World::new();
    world.approve(note("m1", "The canary is yellow"));
    let line = serde_json::from_str::<serde_json::Value>(&world.file()).unwrap()["records"][0].take();
    world.registry.erase("m1", "", &person()).unwrap();
    world.edit_file(|document| document["records"].as_array_mut().unwrap().insert(0, line));

    world.registry.revoke("m1", "", &person()).unwrap();
    let revoked = world.file();
    world.registry.revoke("m1", "", &person()).unwrap();
    assert_eq!(world.file(), revoked);
    let again =
        world.in_folder("elsewhere").capture_all([Candidate::new("The canary is yellow")], &acting_as(Role::Import));
    assert_eq!(again.unwrap(), [Err(Refusal::TurnedDown(Status::Erased))]);
}

#[test]
fn an_erased_text_stays_barred_everywhere_after_it_is_captured_again_and_rejected() {
    let world = World::new();
    world.approve(note("m1", "The canary is yellow"));
    world.registry.erase("m1", "", &person()).unwrap();
    world.capture(note("m1", "The canary is yellow"));
    world.registry.reject("m1", "", &person()).unwrap();
    let again =
        world.in_folder("elsewhere").capture_all([Candidate::new("The canary is yellow")], &acting_as(Role::Import));
    assert_eq!(again.unwrap(), [Err(Refusal::TurnedDown(Status::Erased))]);
}

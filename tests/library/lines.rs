//! How the file's lines are read and written back. A database has no such lines.

use governed_memory::{Reason, Status};
use rstest::rstest;
use serde_json::json;

use crate::world::{World, note, person, served};

#[rstest]
#[case(0.0, "0")]
#[case(0.25, "0.25")]
#[case(1.0, "1")]
fn a_confidence_is_spelled_as_it_is_hashed(#[case] confidence: f64, #[case] spelled: &str) {
    let world = World::new();
    world.capture(note("m1", "Backups run nightly").confidence(confidence));
    assert!(world.file().contains(&format!("\"confidence\":{spelled},")), "{}", world.file());
}

#[test]
fn a_line_that_someone_spaced_out_is_written_back_as_it_is() {
    let world = World::new();
    world.approve(note("m1", "Backups run nightly"));
    world.set_file(world.file().replace("{\"id\":\"m1\",", "{ \"id\": \"m1\", "));
    world.capture(note("m2", "two"));
    assert!(world.file().contains("{ \"id\": \"m1\", ") && world.served("backups") == ["m1"]);
}

#[test]
fn a_line_that_only_claims_to_be_erased_can_still_be_erased() {
    let world = World::new();
    world.approve(note("m1", "The canary is yellow"));
    world.edit_record("m1", |record| record["status"] = json!("erased"));
    assert_eq!(world.registry.list().unwrap()[0].status, Status::Damaged);
    world.registry.erase("m1", "", &person()).unwrap();
    assert!(!world.file().contains("canary"));
}

#[test]
fn what_an_erasure_left_is_damaged_under_any_other_status() {
    let world = World::new();
    world.capture(note("m1", "The canary is yellow"));
    world.registry.erase("m1", "", &person()).unwrap();
    world.edit_record("m1", |record| record["status"] = json!("quarantine"));
    assert_eq!(world.registry.list().unwrap()[0].status, Status::Damaged);
}

#[test]
fn a_line_is_served_again_once_the_earlier_one_with_its_id_is_renamed() {
    let world = World::new();
    world.capture(note("m1", "Backups run weekly"));
    world.approve(note("m2", "Backups run nightly"));
    let good = world.file();
    world.set_file(good.replace("{\"id\":\"m1\",", "{\"id\":\"m2\","));
    assert_eq!(world.reason("m2"), Reason::Quarantine);
    assert!(world.served("backups").is_empty());

    world.set_file(good);
    assert_eq!((world.served("backups"), served(&world.reopen(), "backups")), (vec!["m2".into()], vec!["m2".into()]));
}

#[cfg(unix)]
#[test]
fn a_file_that_cannot_be_opened_is_not_taken_for_a_missing_one() {
    let world = World::new();
    let (registry, list) = (world.path("home/memory.json"), world.registry.config().trust_list_path());
    // Unlike a mode, a link to itself stops root too.
    std::os::unix::fs::symlink(&registry, &registry).unwrap();
    assert!(world.registry.recall("backups").unwrap_err().to_string().starts_with("cannot read"));
    assert_eq!(world.registry.capture(note("m1", "one"), &person()).unwrap_err().code(), "storage");

    std::fs::remove_file(&list).unwrap();
    std::os::unix::fs::symlink(&list, &list).unwrap();
    let stranger = world.new_signer("stranger");
    assert_eq!(world.registry.enrol_first("stranger", stranger.public_key()).unwrap_err().code(), "storage");
    assert!(registry.is_symlink() && list.is_symlink());
}

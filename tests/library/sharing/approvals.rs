//! Which approvals go into the folder, and what one leaves behind when it comes out.

use governed_memory::review::{Decision, Review};
use serde_json::Value;

use super::{check_out, publish, sync, trust};
use crate::world::{World, note, person};

#[test]
fn an_approval_by_a_removed_key_is_not_shared_beside_a_good_one() {
    let world = World::new();
    let second = world.new_signer("second");
    world.registry.enrol("second", second.public_key(), None, &world.signer).unwrap();
    world.capture(note("m1", "Backups run nightly"));
    world.registry.promote(world.yes_to("m1").attest("checked"), &second).unwrap();
    world.registry.distrust("second").unwrap();
    world.promote(world.yes_to("m1").attest("checked again")).unwrap();

    let file: Value = serde_json::from_str(&publish(&world)["m1.json"]).unwrap();
    let approvers = file["approvals"].as_array().unwrap().iter().map(|signed| &signed["approval"]["approver"]);
    assert_eq!(approvers.collect::<Vec<_>>(), ["reviewer"]);
}

#[test]
fn why_a_memory_was_held_is_forgotten_once_it_is_promoted() {
    let (author, world) = (World::new(), World::new());
    author.approve_all([note("synced", "Deploy on Mondays"), note("read", "Deploy from main")]);
    let files = publish(&author);
    sync(&world, &files);
    assert_eq!(world.file().matches("\"quarantineReason\":").count(), 2);

    world.promote(world.yes_to("read").attest("checked")).unwrap();
    assert_eq!(world.file().matches("\"quarantineReason\":").count(), 1);
    trust(&world, &author.signer);
    sync(&world, &files);
    assert_eq!(world.file().matches("\"quarantineReason\":").count(), 0);
}

/// Teammates would go on being served it, and the next sync would approve it here again.
#[test]
fn an_approval_that_has_been_shared_cannot_be_undone() {
    let world = World::new();
    world.capture(note("m1", "Backups run nightly"));
    let mut review = Review::open(&world.registry).unwrap();
    let shown = review.items(0).unwrap()[0].choice();
    review.decide(&[shown], Decision::Attest(&world.signer, "read"), &person()).unwrap();
    publish(&world);
    let refusal = review.undo(Some(&world.signer), &person()).unwrap_err().to_string();
    assert!(refusal.contains("has been shared since"), "{refusal}");
}

#[test]
fn a_revocation_that_teammates_are_owed_outlasts_an_approval_that_is_undone() {
    let author = World::new();
    author.approve(note("m1", "Backups run nightly"));
    let teammate = super::teammate_of(&author);
    sync(&teammate, &publish(&author));
    assert_eq!(teammate.served("backups"), ["m1"]);

    author.registry.revoke("m1", "wrong", &person()).unwrap();
    author.capture(note("m1", "Backups run nightly"));
    let mut review = Review::open(&author.registry).unwrap();
    let shown = review.items(0).unwrap()[0].choice();
    review.decide(&[shown], Decision::Attest(&author.signer, "read"), &person()).unwrap().remove(0).unwrap();
    review.undo(Some(&author.signer), &person()).unwrap();
    sync(&teammate, &publish(&author));
    assert_eq!(teammate.served("backups"), crate::world::NOTHING);
}

#[test]
fn a_later_approval_of_the_same_memory_stays_in_the_folder_if_its_key_is_trusted() {
    let (author, teammate) = (World::new(), World::new());
    author.approve(note("m1", "Backups run nightly"));
    let ours = publish(&author);
    sync(&teammate, &ours);
    teammate.set_time(teammate.now().plus_days(1));
    teammate.promote(teammate.yes_to("m1").attest("checked")).unwrap();
    let theirs = publish(&teammate);

    check_out(&author, &theirs);
    assert_eq!(publish(&author), ours);
    trust(&author, &teammate.signer);
    check_out(&author, &theirs);
    assert_eq!(publish(&author), theirs);
}

//! The folder is checked, and served from, with no registry.

use std::fs;
use std::path::Path;
use std::time::Duration;

use governed_memory::checks::Outcome;
use governed_memory::sharing::{SharedVerification, verify_shared};
use governed_memory::{Config, Evidence, MemoryId, Place, Programs, Registry};
use rstest::rstest;

use super::{check_out, edited, publish, share};
use crate::world::{NOTHING, World, note, person, served, time};

fn verified(world: &World, signers: Option<&Path>) -> SharedVerification {
    verify_shared(&world.path("project/.agents"), signers, &Programs::none()).unwrap()
}

#[test]
fn the_folder_is_checked_for_edits_evidence_conflicts_and_signers() {
    let author = World::new();
    author.write("app.toml", "port = 8080\n");
    author.approve(note("port", "The port is 8080").evidence(Evidence::file("app.toml", "1")));
    author.approve_all([note("day", "Deploy on Mondays").key("deploy"), note("old", "Use tabs")]);
    share_then_revoke(&author);
    let (files, ci) = (publish(&author), World::new());
    ci.write("app.toml", "port = 8080\n");
    check_out(&ci, &files);
    let sound = verified(&ci, Some(&author.registry.config().trust_list_path()));
    assert_eq!((sound.faults.len(), sound.withdrawn, sound.evidence.count(Outcome::Passed)), (0, 1, 1));
    assert_eq!(verified(&ci, Some(&ci.registry.config().trust_list_path())).faults.len(), 3);

    ci.write("app.toml", "port = 9090\n");
    check_out(&ci, &edited(&files, "day.json", "Mondays", "Fridays"));
    let broken = verified(&ci, None);
    assert_eq!(broken.evidence.count(Outcome::Violated), 1);
    assert_eq!(broken.faults[0].file.as_deref(), Some(".agents/memory/day.json"));

    author.approve(note("rival", "Deploy on Fridays").key("deploy"));
    check_out(&ci, &publish(&author));
    assert_eq!(verified(&ci, None).faults.len(), 2);
    assert!(ci.registry.list().unwrap().is_empty());
}

fn share_then_revoke(author: &World) {
    publish(author);
    author.registry.revoke("old", "we use spaces", &person()).unwrap();
}

#[test]
fn a_memory_has_lapsed_if_it_is_due_or_has_expired() {
    let world = World::new();
    world.set_time(time("2020-01-01"));
    world.approve_all([
        note("due", "Deploy on Mondays").review_by(time("2020-06-01")),
        note("expired", "Test on Fridays").review_by(time("2099-01-01")).expires_at(time("2020-06-01")),
        note("fresh", "Lint often").review_by(time("2099-01-01")),
    ]);
    share(&world);
    assert_eq!(verified(&world, None).lapsed.iter().map(MemoryId::as_str).collect::<Vec<_>>(), ["due", "expired"]);
}

/// Serves from the checkout at `folder` what the world's keys have approved.
fn serving(world: &World, folder: &str) -> Registry {
    let now = world.now();
    let config = Config::new(world.path("nowhere/memory.json")).with_clock(move || now);
    let config = config.serving_shared(world.registry.config().trust_list_path());
    Registry::open(config, Place::folder(world.path(folder))).unwrap()
}

#[test]
fn a_checkout_without_git_is_served_and_listed_from_any_folder_in_it() {
    let world = World::new();
    world.approve(note("m1", "Deploy on Mondays"));
    share(&world);
    fs::remove_dir_all(world.path("project/.git")).unwrap();
    world.write("src/main.rs", "");
    let checkout = serving(&world, "project/src");
    assert_eq!(served(&checkout, "deploy"), ["m1"]);
    assert_eq!(checkout.list().unwrap().len(), 1);
    assert_eq!(served(&checkout.at(Place::named("project")), "deploy"), ["m1"]);
}

#[test]
fn a_submodule_is_served_its_parents_folder_until_it_has_its_own() {
    let world = World::new();
    world.approve(note("outer", "Deploy on Mondays"));
    share(&world);
    world.write(".gitmodules", "[submodule \"inner\"]\n\tpath = inner\n");
    world.write("inner/.git/HEAD", "");
    let parent = serving(&world, "project");
    let submodule = || parent.at(Place::folder(world.path("project/inner")));
    assert_eq!(served(&submodule(), "deploy"), ["outer"]);

    let inner = world.in_folder("project/inner");
    inner.bind(&world.path("project/inner"), Some("inner")).unwrap();
    world.approve_in(&inner, [note("inner", "Deploy on Fridays")]);
    inner.share(None, None, &person()).unwrap();
    assert_eq!([served(&parent, "deploy"), served(&submodule(), "deploy")], [["outer"], ["inner"]]);
}

#[test]
fn a_checkout_that_has_been_read_stops_serving_what_a_removed_key_approved() {
    let (world, author) = (World::new(), World::new());
    author.approve(note("m1", "Deploy on Mondays"));
    check_out(&world, &publish(&author));
    world.registry.enrol("reviewer", author.signer.public_key(), None, &world.signer).unwrap();
    let checkout = serving(&world, "project");
    // Only files that have been left alone for a while are known by their metadata.
    std::thread::sleep(Duration::from_millis(150));
    assert_eq!(served(&checkout, "deploy"), ["m1"]);
    world.registry.distrust(&author.signer.public_key().fingerprint()).unwrap();
    assert_eq!(served(&checkout, "deploy"), NOTHING);
}

#[rstest]
fn a_checkout_does_not_serve_a_turned_down_text_under_another_id(#[values(true, false)] is_erased: bool) {
    let world = World::new();
    world.approve_all([note("m1", "Deploy on Mondays"), note("twin", "Deploy on Mondays")]);
    let before = publish(&world);
    assert_ne!(served(&serving(&world, "project"), "deploy"), NOTHING);
    match is_erased {
        true => drop(world.registry.erase("m1", "personal data", &person()).unwrap()),
        false => drop(world.registry.revoke("m1", "wrong", &person()).unwrap()),
    }
    share(&world);
    world.write(".agents/memory/twin.json", &before["twin.json"]);
    assert_eq!(served(&serving(&world, "project"), "deploy"), NOTHING);
}

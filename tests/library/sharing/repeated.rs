//! What a sync says of a file that it has seen before.

use governed_memory::Withdrawal;
use governed_memory::sharing::Synced;
use rstest::rstest;
use serde_json::{Value, json};

use super::{author_of_one, fingerprint, publish, sync, teammate_of, trust};
use crate::world::{World, person};

#[track_caller]
fn assert_nothing_new(synced: &Synced) {
    assert_eq!((synced.unchanged, synced.changes(), synced.refused.len()), (1, 0, 0), "{synced:?}");
}

#[rstest]
fn a_notice_that_was_followed_says_nothing_new(#[values(Withdrawal::Revoke, Withdrawal::Erase)] how: Withdrawal) {
    let (author, _) = author_of_one();
    let world = teammate_of(&author);
    author.registry.withdraw_all(how, ["m1"], "wrong", &person()).unwrap();
    let files = publish(&author);
    sync(&world, &files);
    assert_nothing_new(&sync(&world, &files));
}

#[test]
fn an_untrusted_notice_of_what_was_turned_down_here_says_nothing_new() {
    let ((author, files), world) = (author_of_one(), World::new());
    sync(&world, &files);
    world.registry.reject("m1", "no", &person()).unwrap();
    author.registry.revoke("m1", "wrong", &person()).unwrap();
    assert_nothing_new(&sync(&world, &publish(&author)));
}

#[test]
fn an_untrusted_file_says_nothing_new_once_a_person_has_approved_its_memory() {
    let ((_, files), world) = (author_of_one(), World::new());
    sync(&world, &files);
    world.promote(world.yes_to("m1").attest("read")).unwrap();
    assert_nothing_new(&sync(&world, &files));
}

#[test]
fn a_file_that_was_taken_in_is_not_refused_after_its_key_is_removed() {
    let (author, files) = author_of_one();
    let world = teammate_of(&author);
    sync(&world, &files);
    world.registry.remove_keys(&fingerprint(&author)).unwrap();
    assert_nothing_new(&sync(&world, &files));
}

#[test]
fn a_file_that_has_lost_its_approvals_is_refused() {
    let (author, mut files) = author_of_one();
    let world = teammate_of(&author);
    sync(&world, &files);
    let mut file: Value = serde_json::from_str(&files["m1.json"]).unwrap();
    file["approvals"] = json!([]);
    files.insert("m1.json".into(), file.to_string());
    assert!(sync(&world, &files).refused[0].reason.ends_with("`m1` stays as it was"));
}

#[test]
fn why_a_memory_waits_is_kept_up_to_date() {
    let ((author, files), world) = (author_of_one(), World::with(|config| config.allow_attestation = false));
    let why = || world.registry.show("m1").unwrap().details.unwrap().quarantine_reason.unwrap();
    sync(&world, &files);
    assert!(why().contains("not trusted"), "{}", why());
    trust(&world, &author.signer);
    sync(&world, &files);
    assert!(why().contains("allowAttestation"), "{}", why());
}

use std::fs;

use governed_memory::keys::{KeyError, Protection, PublicKey, Signer};
use governed_memory::{Reason, Scope};

use crate::world::{NOTHING, World, note, person, refusal};

#[test]
fn an_unknown_key_can_neither_promote_nor_enrol_nor_be_first() {
    let world = World::new();
    let stranger = world.new_signer("stranger");
    world.capture(note("m1", "Backups run nightly"));

    assert_eq!(refusal(world.registry.promote(world.yes_to("m1").attest("sure"), &stranger)).code(), "untrusted");
    assert_eq!(refusal(world.registry.enrol("stranger", stranger.public_key(), None, &stranger)).code(), "untrusted");
    assert_eq!(refusal(world.registry.enrol_host(&stranger)).code(), "untrusted");
    assert_eq!(refusal(world.registry.enrol_first("stranger", stranger.public_key())).code(), "untrusted");

    world.registry.distrust("reviewer").unwrap();
    assert_eq!(
        refusal(world.registry.enrol_first("stranger", stranger.public_key())).code(),
        "untrusted",
        "even with the list emptied"
    );
}

#[test]
fn removing_a_key_withholds_all_that_it_approved_until_someone_approves_again() {
    let world = World::new();
    let second = world.new_signer("second");
    world.registry.enrol("second", second.public_key(), None, &world.signer).unwrap();
    world.approve(note("ours", "deploy one"));
    world.capture(note("theirs", "deploy two"));
    world.registry.promote(world.yes_to("theirs").attest("checked"), &second).unwrap();
    assert_eq!(world.served("deploy").len(), 2);

    world.reopen().distrust(&second.public_key().fingerprint()).unwrap();
    assert_eq!((world.served("deploy"), world.reason("theirs")), (vec!["ours".into()], Reason::Unsigned));

    world.promote(world.yes_to("theirs").attest("checked again")).unwrap();
    assert_eq!(world.served("deploy").len(), 2);
}

#[test]
fn a_key_can_be_trusted_for_one_project_only() {
    let world = World::new();
    let teammate = world.new_signer("teammate");
    world.capture(note("here", "deploy one"));
    world.capture(note("local", "deploy two").scope(Scope::Local));
    world.in_folder("elsewhere").capture(note("there", "deploy three"), &person()).unwrap();
    assert_eq!(
        refusal(world.registry.enrol("teammate", teammate.public_key(), Some("nowhere"), &world.signer)).code(),
        "not-found"
    );
    world.registry.enrol("teammate", teammate.public_key(), Some("project"), &world.signer).unwrap();

    let promote = |id| world.registry.promote(world.yes_to(id).attest("checked"), &teammate);
    assert_eq!(promote("here").unwrap().verdict.reason, Reason::Served);
    assert_eq!(refusal(world.registry.promote(world.yes_to("here").supersede("local"), &teammate)).code(), "untrusted");
    assert_eq!((refusal(promote("local")).code(), refusal(promote("there")).code()), ("untrusted", "untrusted"));
    assert_eq!(refusal(world.registry.enrol("teammate", teammate.public_key(), None, &teammate)).code(), "untrusted");

    world.registry.distrust("teammate").unwrap();
    world.registry.enrol("teammate", teammate.public_key(), Some("elsewhere"), &world.signer).unwrap();
    assert_eq!(world.served("deploy"), NOTHING, "the limit holds at recall too");
}

#[test]
fn an_approval_counts_only_under_the_name_that_its_key_is_trusted_by() {
    let world = World::new();
    world.approve(note("m1", "Backups run nightly"));
    let list = world.registry.config().trust_list_path();
    fs::write(&list, fs::read_to_string(&list).unwrap().replace("reviewer", "renamed")).unwrap();
    assert_eq!(world.reason("m1"), Reason::Unsigned);
}

#[test]
fn a_name_cannot_smuggle_options_or_pose_as_the_host() {
    let world = World::new();
    let key = world.new_signer("second").public_key().clone();
    for name in ["*", "a,b", "a cert-authority", "a\nb", "host:plugin", ""] {
        assert_eq!(refusal(world.registry.enrol(name, &key, None, &world.signer)).code(), "invalid");
    }
    assert_eq!(
        refusal(world.registry.enrol("alias", world.signer.public_key(), None, &world.signer)).code(),
        "already-trusted"
    );
}

#[test]
fn lines_that_people_wrote_are_kept_and_bad_ones_are_reported() {
    let world = World::new();
    let list = world.registry.config().trust_list_path();
    let written = format!("{}# our note\nbroken line", fs::read_to_string(&list).unwrap());
    fs::write(&list, &written).unwrap();
    let second = world.new_signer("second");

    for _ in 0..2 {
        world.registry.enrol("second", second.public_key(), None, &world.signer).unwrap();
    }
    let trust = world.registry.trust().unwrap();
    assert_eq!((trust.approvers.len(), trust.problems.len()), (2, 1));
    world.registry.distrust("second").unwrap();
    assert_eq!(fs::read_to_string(&list).unwrap(), written + "\n");
}

#[test]
fn a_key_with_a_passphrase_opens_only_with_it_and_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("key");
    let made = Signer::generate(&path, Protection::Passphrase("口令 one")).unwrap();

    assert!(matches!(Signer::from_file(&path, None), Err(KeyError::NeedsPassphrase { .. })));
    assert!(matches!(Signer::from_file(&path, Some("wrong")), Err(KeyError::WrongPassphrase { .. })));
    assert!(matches!(Signer::generate(&path, Protection::Unattended), Err(KeyError::Exists { .. })));
    assert_eq!(Signer::from_file(&path, Some("口令 one")).unwrap().public_key(), made.public_key());
    assert_eq!(&PublicKey::from_file(&path).unwrap(), made.public_key());
}

#[test]
fn another_key_under_the_same_name_does_not_inherit_approvals() {
    let world = World::new();
    world.approve(note("m1", "Backups run nightly"));
    world.registry.enrol("reviewer", world.new_signer("second").public_key(), None, &world.signer).unwrap();
    world.registry.distrust(&world.signer.public_key().fingerprint()).unwrap();
    assert_eq!(world.reason("m1"), Reason::Unsigned);
}

#[test]
fn a_second_approver_adds_a_signature_that_outlasts_the_first_key() {
    let world = World::new();
    world.approve(note("m1", "The canary is yellow"));
    let second = world.new_signer("second");
    world.registry.enrol("second", second.public_key(), None, &world.signer).unwrap();
    world.registry.promote(world.yes_to("m1").attest("seen"), &second).unwrap();
    let signed = world.file();
    world.registry.promote(world.yes_to("m1").attest("seen"), &second).unwrap();
    assert_eq!(world.file(), signed);
    world.registry.distrust("reviewer").unwrap();
    assert_eq!(world.served("canary"), ["m1"]);
}

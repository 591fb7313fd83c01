use governed_memory::{Reason, Refusal, Scope};
use rstest::rstest;

use super::{check_out, edited, publish, sync, teammate_of};
use crate::world::{NOTHING, World, note, person, refusal, served};

#[test]
fn a_clone_must_join_before_it_syncs_or_shares() {
    let author = World::new();
    author.registry.bind(&author.path("project"), Some("shop")).unwrap();
    author.approve(note("m1", "Deploy on Mondays"));
    let world = teammate_of(&author);
    assert_eq!(refusal(world.registry.sync()), Refusal::NothingShared);
    let files = publish(&author);
    check_out(&world, &files);
    assert_eq!(refusal(world.registry.sync()), Refusal::NotJoined("shop".into()));
    assert_eq!(refusal(world.registry.share(None, None, &person())), Refusal::NotJoined("shop".into()));

    let shown = world.registry.preview_join().unwrap().unwrap();
    check_out(&world, &edited(&files, "_project.json", "shop", "bank"));
    assert_eq!(refusal(world.registry.join(&shown, None)).code(), "shared-folder");
    check_out(&world, &files);
    world.registry.join(&shown, None).unwrap();
    assert_eq!(world.registry.summary().unwrap().project.unwrap(), "shop");
}

#[rstest]
fn a_project_that_was_only_named_after_its_folder_takes_the_shared_name(#[values("shop", "project")] name: &str) {
    let (author, world) = (World::new(), World::new());
    author.registry.bind(&author.path("project"), Some(name)).unwrap();
    author.approve(note("theirs", "Deploy on Mondays"));
    world.capture(note("own", "Deploy from main"));
    sync(&world, &publish(&author));
    assert_eq!(world.registry.summary().unwrap().project.unwrap(), name);
}

#[test]
fn a_copied_project_file_does_not_open_another_folders_memories() {
    let world = World::new();
    world.approve(note("m1", "Deploy on Mondays"));
    let (files, intruder) = (publish(&world), world.in_folder("download/.agents/memory/../.."));
    std::fs::write(world.path("download/.agents/memory/_project.json"), &files["_project.json"]).unwrap();
    assert_eq!(refusal(intruder.preview_join()), Refusal::KnownElsewhere("project".into()));
    assert_eq!(served(&intruder, "deploy"), NOTHING);

    intruder.bind(&world.path("download"), Some("project")).unwrap();
    assert_eq!((intruder.preview_join().unwrap(), served(&intruder, "deploy")), (None, vec!["m1".into()]));
}

#[test]
fn an_id_that_could_widen_a_line_of_the_trust_list_is_refused() {
    let world = World::new();
    world.write(".agents/memory/_project.json", r#"{"version": 1, "id": "*", "name": "shop"}"#);
    assert_eq!(refusal(world.registry.preview_join()).code(), "shared-folder");
}

#[test]
fn what_a_clone_had_before_it_joined_moves_with_it() {
    let author = World::new();
    author.approve(note("theirs", "Deploy on Mondays"));
    let world = World::new();
    world.registry.bind(&world.path("project"), Some("mine")).unwrap();
    world.registry.enrol("reviewer", author.signer.public_key(), Some("mine"), &world.signer).unwrap();
    world.approve_all([note("own", "Deploy from main"), note("local", "Deploy to my box").scope(Scope::Local)]);
    world.capture(note("rejected", "Deploy blindly"));
    world.registry.reject("rejected", "no", &person()).unwrap();
    world.capture(note("by-another", "Deploy with care"));
    world.registry.promote(world.yes_to("by-another").attest("seen"), &author.signer).unwrap();

    let files = publish(&author);
    check_out(&world, &files);
    let joining = world.registry.preview_join().unwrap().unwrap();
    assert_eq!((&*joining.name, joining.memories, &joining.approvers[..]), ("mine", 2, &["reviewer".to_owned()][..]));
    assert!(matches!(refusal(world.registry.join(&joining, None)), Refusal::NeedsKey { .. }));
    assert_eq!(refusal(world.registry.join(&joining, Some(&author.signer))).code(), "untrusted");

    sync(&world, &files);
    let reasons = ["theirs", "own", "local", "rejected", "by-another"].map(|id| world.reason(id));
    assert_eq!(reasons, [Reason::Served, Reason::Served, Reason::Served, Reason::Rejected, Reason::Quarantine]);
    assert_eq!(world.registry.trust().unwrap().approvers[1].project.as_deref(), Some("mine"));
    assert!(publish(&world).contains_key("own.json"));
}

#[test]
fn a_join_that_could_not_write_the_trust_list_finishes_on_a_retry() {
    let author = World::new();
    author.approve(note("theirs", "Deploy on Mondays"));
    let world = World::new();
    world.registry.bind(&world.path("project"), Some("mine")).unwrap();
    world.registry.enrol("reviewer", author.signer.public_key(), Some("mine"), &world.signer).unwrap();
    let (files, in_the_way) = (publish(&author), world.path("home/memory.allowed_signers.tmp"));
    check_out(&world, &files);

    std::fs::create_dir(&in_the_way).unwrap();
    assert!(world.registry.join(&world.registry.preview_join().unwrap().unwrap(), Some(&world.signer)).is_err());
    std::fs::remove_dir(&in_the_way).unwrap();
    sync(&world, &files);
    assert_eq!(world.served("deploy"), ["theirs"]);
}

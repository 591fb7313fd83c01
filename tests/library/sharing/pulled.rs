//! What a checkout does before any sync, what a branch may carry, and corrections made side by side.

use governed_memory::{Config, Place, Reader, Reason, Request, Withdrawal};
use rstest::rstest;

use super::{admit, check_out, commit, edited, pair, publish, publish_roster, sync, team_of_three, teammate_of};
use crate::world::{NOTHING, World, note, person};

fn correct(world: &World, old: &str, new: &str) {
    world.capture(note(new, &format!("Deploy on {new}")));
    world.promote(world.yes_to(new).attest("checked").supersede(old)).unwrap();
}

#[rstest]
#[case(Withdrawal::Revoke, Reason::Revoked)]
#[case(Withdrawal::Erase, Reason::Erased)]
fn a_pulled_notice_withholds_at_once_and_only_if_it_is_trusted(#[case] how: Withdrawal, #[case] reason: Reason) {
    let author = World::new();
    let world = teammate_of(&author);
    author.approve(note("m1", "Deploy on Mondays").pinned());
    let before = publish(&author);
    sync(&world, &before);
    let sent = world.registry.recall("deploy").unwrap();
    assert_eq!(sent.memories().len(), 1);

    author.registry.withdraw_all(how, ["m1"], "wrong", &person()).unwrap();
    let after = publish(&author);
    check_out(&world, &edited(&after, "m1.json", "wrong", "edited"));
    assert_eq!(world.served("deploy"), ["m1"]);

    check_out(&world, &after);
    assert_eq!([world.served("deploy"), world.served(Request::pinned())], [NOTHING; 2]);
    assert!(world.reopen().reader().recall("deploy").unwrap().memories().is_empty());
    assert_eq!(world.reason("m1"), reason);
}

#[test]
fn a_strangers_pulled_notice_withholds_nothing() {
    let (author, stranger) = pair("m1", "Deploy on Mondays");
    stranger.registry.revoke("m1", "spite", &person()).unwrap();
    check_out(&author, &publish(&stranger));
    assert_eq!(author.served("deploy"), ["m1"]);
}

#[test]
fn a_pulled_notice_does_not_withhold_another_text_that_has_its_id() {
    let [lead, second, _] = team_of_three();
    second.approve(note("day", "Deploy on Fridays"));
    lead.approve(note("day", "Deploy on Mondays"));
    publish(&lead);
    lead.registry.revoke("day", "wrong", &person()).unwrap();
    check_out(&second, &publish(&lead));
    assert_eq!(second.served("deploy"), ["day"]);
}

#[rstest]
fn a_sparse_checkout_is_said_to_hide_the_folder_only_from_someone_with_teammates(
    #[values(true, false)] is_sparse: bool,
    #[values(true, false)] has_a_teammate: bool,
) {
    let world = World::new();
    world.approve(note("m1", "Deploy on Mondays"));
    if has_a_teammate {
        admit(&world, &World::new());
    }
    world.write(".git/info/sparse-checkout", "/src/\n");
    world.write(".git/config", format!("[core]\nsparseCheckout = {is_sparse}\n"));
    assert_eq!(world.registry.reader().attention().unwrap().shared.is_hidden, is_sparse && has_a_teammate);
}

#[test]
fn a_new_roster_counts_as_one_change() {
    let [lead, second, _] = team_of_three();
    admit(&lead, &World::new());
    check_out(&second, &publish_roster(&lead));
    assert_eq!(second.registry.reader().attention().unwrap().shared.changes, 1);
}

#[test]
fn what_waits_for_a_sync_is_counted() {
    let author = World::new();
    let world = teammate_of(&author);
    let news = || world.registry.reader().attention().unwrap().shared;
    author.approve(note("m1", "Deploy on Mondays"));
    check_out(&world, &publish(&author));
    assert!(news().never_synced);
    sync(&world, &commit(&author));
    assert_eq!((news().never_synced, news().changes), (false, 0));

    author.approve_all([note("m2", "Test on Fridays"), note("m3", "Lint often")]);
    check_out(&world, &publish(&author));
    assert_eq!((news().changes, world.served("lint").len()), (2, 0));
    world.registry.sync().unwrap();
    assert_eq!(news().changes, 0);
}

#[test]
fn a_teammates_memory_is_not_carried_to_a_branch_that_lacks_it_unless_it_is_named() {
    let [lead, second, _] = team_of_three();
    let main = commit(&lead);
    second.approve(note("closed", "Deploy on Sundays"));
    sync(&lead, &publish(&second));
    check_out(&lead, &main);
    assert_eq!(publish(&lead), main);
    lead.registry.share(Some(&["closed"]), None, &person()).unwrap();
    assert!(commit(&lead).contains_key("closed.json"));
}

#[rstest]
#[case::one_each(&["tuesday"])]
#[case::one_corrected_again(&["tuesday", "thursday", "saturday"])]
fn corrections_of_one_memory_conflict_until_a_person_picks(#[case] wordings: &[&str]) {
    let [lead, second, third] = team_of_three();
    lead.approve(note("monday", "Deploy on monday"));
    sync(&second, &publish(&lead));
    let latest = wordings.iter().fold("monday", |old, new| {
        correct(&lead, old, new);
        new
    });
    correct(&second, "monday", "friday");
    let mut merged = publish(&second);
    merged.extend(publish(&lead));
    for world in [&lead, &second, &third] {
        sync(world, &merged);
        assert_eq!(world.served("deploy"), NOTHING);
        assert_eq!([world.reason(latest), world.reason("friday")], [Reason::Conflict; 2]);
        assert_eq!(world.registry.conflicts().unwrap().len(), 1);
    }
    third.promote(third.yes_to("friday").supersede(latest)).unwrap();
    sync(&lead, &publish(&third));
    assert_eq!([lead.served("deploy"), third.served("deploy")], [["friday"]; 2]);
}

#[test]
fn a_reader_of_the_checkout_follows_it_through_every_gate() {
    let (author, machine) = (World::new(), World::new());
    author.write("app.toml", "port = 8080\n");
    author.approve_all([note("day", "Deploy on Mondays"), note("file", "To deploy, the file `app.toml` exists")]);
    let signers = author.registry.config().trust_list_path();
    let open = |signers| {
        let now = author.now();
        let config = Config::new(machine.path("nowhere/memory.json")).with_clock(move || now).serving_shared(signers);
        Reader::open(config, Place::folder(machine.path("project"))).unwrap()
    };
    let reader = open(signers.clone());
    let served = |reader: &Reader| -> Vec<String> {
        reader.recall("deploy").unwrap().memories().iter().map(|memory| memory.id().to_string()).collect()
    };
    let first = publish(&author);
    check_out(&machine, &first);
    assert_eq!(served(&reader), ["day"], "the other is stale here");
    assert_eq!(served(&open(machine.registry.config().trust_list_path())), NOTHING);
    check_out(&machine, &edited(&first, "day.json", "Mondays", "Sundays"));
    assert_eq!(served(&reader), NOTHING);

    author.registry.revoke("day", "wrong", &person()).unwrap();
    let mut later = publish(&author);
    later.insert("copy.json".into(), first["day.json"].clone());
    check_out(&machine, &later);
    machine.write("app.toml", "");
    assert_eq!(served(&reader), ["file"]);
    assert!(reader.propose(note("new", "Deploy at will"), "model").is_err());
    assert!(!machine.path("nowhere").exists());

    machine.write("signers", std::fs::read(signers).unwrap());
    let refused = open(machine.path("project/signers")).recall("deploy").unwrap_err();
    assert!(refused.to_string().contains("inside the checkout"), "{refused}");
}

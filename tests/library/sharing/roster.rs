//! Who may say who approves, and what becomes of those who leave.

use governed_memory::{Consent, Promotion, Reason, Timestamp};
use rstest::rstest;

use super::{
    admit, check_out, commit, edited, fingerprint, newcomer, publish, publish_roster, sync, team_of_three, teammate_of,
};
use crate::world::{NOTHING, World, note, person, refusal, served};

const ROSTER: &str = "_roster.jsonl";

#[test]
fn one_introduction_trusts_the_whole_team_and_a_key_from_before_gains_no_such_power() {
    let [lead, second, _] = team_of_three();
    second.approve(note("m1", "Deploy on Mondays"));
    let files = publish(&second);
    sync(&lead, &files);
    assert_eq!(newcomer(&lead).served("deploy"), ["m1"]);

    let plain = teammate_of(&lead);
    let synced = sync(&plain, &files);
    assert_eq!((synced.roster, synced.untrusted_roster.as_deref()), (None, Some("reviewer")));
    assert_eq!(plain.served("deploy"), NOTHING);
}

#[test]
fn a_member_cannot_sign_the_roster_or_approve_for_anything_else() {
    let [_, second, third] = team_of_three();
    assert_eq!(refusal(second.registry.preview_roster(second.signer.public_key())).code(), "untrusted");
    let side = third.in_folder("side");
    let captured = side.capture(note("m1", "Deploy on Mondays"), &person()).unwrap();
    let yes = Promotion::new("m1", captured.digest, Consent::Given).attest("so");
    assert_eq!(refusal(side.promote(yes, &second.signer)).code(), "untrusted");
}

#[test]
fn an_older_an_edited_or_a_forked_roster_is_refused_and_changes_nothing() {
    let [lead, second, third] = team_of_three();
    third.approve(note("m1", "Deploy on Mondays"));
    let before = publish(&third);
    sync(&lead, &before);
    let list = lead.registry.config().trust_list_path();
    let lines = std::fs::read(&list).unwrap();
    lead.registry.distrust(&fingerprint(&third)).unwrap();
    let after = publish_roster(&lead);
    sync(&second, &after);

    std::fs::write(&list, lines).unwrap();
    check_out(&lead, &before);
    admit(&lead, &World::new());
    let fork = publish_roster(&lead);
    let changed = edited(&after, ROSTER, r#""signsRosters":false"#, r#""signsRosters":true"#);
    for (files, fault) in [(&before, "older than version 3"), (&changed, "was edited"), (&fork, "is a fork")] {
        let synced = sync(&second, files);
        assert!(synced.refused[0].reason.contains(fault), "{synced:?}");
        assert_eq!(second.served("deploy"), NOTHING);
    }
    second.registry.release_roster(&second.signer).unwrap();
    assert_eq!(sync(&second, &fork).roster.unwrap().version, 3);
    assert_eq!(second.served("deploy"), NOTHING, "who has left stays out");
}

#[test]
fn a_retired_key_keeps_its_approvals_and_adds_none_by_backdating() {
    let [lead, second, third] = team_of_three();
    third.approve(note("kept", "Deploy on Mondays"));
    let before = publish(&third);
    sync(&lead, &before);
    assert_eq!(lead.registry.retire(&fingerprint(&third)).unwrap(), 1);
    let mut after = publish_roster(&lead);
    assert_eq!(after["kept.json"], before["kept.json"]);

    third.set_time(Timestamp::from_unix(third.now().unix() - 86_400));
    third.approve(note("backdated", "Deploy at will"));
    after.insert("backdated.json".into(), publish(&third)["backdated.json"].clone());
    check_out(&lead, &after);
    for world in [&lead, &second, &newcomer(&lead)] {
        sync(world, &after);
        assert_eq!((world.served("deploy"), world.reason("backdated")), (vec!["kept".into()], Reason::Quarantine));
    }

    lead.registry.distrust(&fingerprint(&third)).unwrap();
    sync(&second, &publish_roster(&lead));
    assert_eq!([lead.reason("kept"), second.reason("kept")], [Reason::Unsigned; 2]);
}

#[test]
fn the_power_is_handed_on_and_outlasts_the_first_signer() {
    let [lead, second, third] = team_of_three();
    lead.registry.enrol_for_roster("reviewer", second.signer.public_key(), "project", &lead.signer).unwrap();
    sync(&second, &publish_roster(&lead));
    second.registry.retire(&fingerprint(&lead)).unwrap();
    let roster = sync(&third, &publish_roster(&second)).roster.unwrap();
    assert_eq!((roster.version, roster.signers.len(), roster.retired.len()), (4, 1, 1));
    assert_eq!(third.served("folder"), ["first"]);

    sync(&lead, &commit(&second));
    assert_eq!(refusal(lead.registry.preview_roster(lead.signer.public_key())).code(), "untrusted");
}

#[test]
fn a_removal_made_here_outlasts_later_rosters() {
    let [lead, second, third] = team_of_three();
    third.approve(note("m1", "Deploy on Mondays"));
    sync(&lead, &publish(&third));
    second.registry.distrust(&fingerprint(&third)).unwrap();
    admit(&lead, &World::new());
    sync(&second, &publish_roster(&lead));
    assert_eq!((lead.served("deploy").len(), second.served("deploy").len()), (1, 0));
}

#[test]
fn a_roster_signer_who_was_removed_here_brings_in_nobody() {
    let [lead, second, _] = team_of_three();
    second.registry.distrust(&fingerprint(&lead)).unwrap();
    admit(&lead, &World::new());
    let synced = sync(&second, &publish_roster(&lead));
    assert!(synced.roster.is_none() && synced.refused[0].reason.contains("no longer trust"), "{synced:?}");
}

#[test]
fn a_key_that_was_removed_before_any_roster_does_not_come_back_with_the_first() {
    let (lead, other) = (World::new(), World::new());
    lead.approve(note("first", "A memory that starts the folder"));
    sync(&other, &publish(&lead));
    other.approve(note("m1", "Deploy on Mondays"));
    let world = newcomer(&lead);
    admit(&world, &other);
    world.registry.distrust(&fingerprint(&other)).unwrap();
    admit(&lead, &other);
    sync(&lead, &publish(&other));
    assert_eq!(sync(&world, &publish_roster(&lead)).departed.len(), 1);
    assert_eq!(world.served("deploy"), NOTHING);
}

#[rstest]
fn a_revocation_outlasts_the_leaving_of_whoever_signed_it(#[values(true, false)] is_retired: bool) {
    let [lead, second, third] = team_of_three();
    third.registry.revoke("first", "wrong", &person()).unwrap();
    check_out(&lead, &publish(&third));
    match is_retired {
        true => _ = lead.registry.retire(&fingerprint(&third)).unwrap(),
        false => drop(lead.registry.distrust(&fingerprint(&third)).unwrap()),
    }
    assert!(sync(&second, &publish_roster(&lead)).refused.is_empty());
    assert_eq!([lead.reason("first"), second.reason("first")], [Reason::Revoked; 2]);
}

#[test]
fn nobody_is_retired_while_approvals_wait_for_a_sync_and_a_lost_roster_is_reported() {
    let [lead, _, third] = team_of_three();
    third.approve(note("m1", "Deploy on Mondays"));
    let mut files = publish(&third);
    check_out(&lead, &files);
    assert_eq!(refusal(lead.registry.retire(&fingerprint(&third))).code(), "roster");
    files.remove(ROSTER);
    assert_eq!(sync(&lead, &files).refused[0].reason, "it is missing");
}

#[test]
fn a_key_that_is_not_trusted_cannot_start_a_roster() {
    let world = World::new();
    world.approve(note("m1", "Deploy on Mondays"));
    assert_eq!(refusal(world.registry.preview_roster(world.new_signer("stranger").public_key())).code(), "untrusted");
}

#[test]
fn a_key_that_is_retired_from_one_project_still_counts_in_the_others() {
    let world = World::new();
    world.approve(note("first", "A memory that starts the project"));
    let (second, side) = (world.new_signer("second"), world.in_folder("side"));
    world.registry.enrol("second", second.public_key(), None, &world.signer).unwrap();
    let captured = side.capture(note("m1", "Deploy on Mondays"), &person()).unwrap();
    side.promote(Promotion::new("m1", captured.digest, Consent::Given).attest("checked"), &second).unwrap();
    world.registry.retire("second").unwrap();
    assert_eq!(served(&side, "deploy"), ["m1"]);
}

#[test]
fn with_no_roster_a_key_takes_up_the_name_that_it_signed_with_before() {
    let (old, new) = (World::new(), World::new());
    old.approve(note("m1", "Deploy on Mondays"));
    let files = publish(&old);
    new.registry.enrol("renamed", old.signer.public_key(), None, &new.signer).unwrap();
    sync(&new, &files);
    assert_eq!(new.served("deploy"), NOTHING);
    new.registry.resume_name(&old.signer).unwrap();
    sync(&new, &files);
    assert_eq!(new.served("deploy"), ["m1"]);
}

#[test]
fn a_roster_may_fill_the_size_that_a_sync_reads() {
    let lead = World::new();
    lead.approve(note("first", "A memory that starts the folder"));
    let mut files = publish(&lead);
    let list = lead.registry.config().trust_list_path();
    let lines = std::fs::read(&list).unwrap();
    let length = publish_roster(&lead)[ROSTER].len();

    std::fs::write(&list, lines).unwrap();
    files.insert(ROSTER.into(), " ".repeat((8 << 20) - length - 1) + "\n");
    check_out(&lead, &files);
    assert_eq!(publish_roster(&lead)[ROSTER].len(), 8 << 20);
    assert_eq!(lead.registry.sync().unwrap().roster.unwrap().version, 1);
}

// It used to be written, and then nobody could read it.
#[test]
fn a_roster_does_not_grow_past_the_size_that_a_sync_reads() {
    let [lead, _, third] = team_of_three();
    let file = lead.path("project/.agents/memory").join(ROSTER);
    let before = std::fs::read_to_string(&file).unwrap();
    let full = format!("{}\n{before}", " ".repeat((8 << 20) - before.len() - 1));
    std::fs::write(&file, &full).unwrap();
    lead.registry.distrust(&fingerprint(&third)).unwrap();
    let next = lead.registry.preview_roster(lead.signer.public_key()).unwrap();
    assert!(refusal(lead.registry.share_roster(&next, &lead.signer)).to_string().contains("limit of 8 MiB"));
    assert!(std::fs::read_to_string(&file).unwrap() == full);
}

// It was said not to follow from the version before.
#[rstest]
#[case(2000, "version 1 is not as govmem writes it")]
#[case(2001, "limit of 2000 versions")]
fn a_roster_of_too_many_versions_is_called_that(#[case] versions: usize, #[case] fault: &str) {
    let [lead, ..] = team_of_three();
    lead.write(&format!(".agents/memory/{ROSTER}"), "{}\n".repeat(versions));
    assert!(lead.registry.sync().unwrap().refused[0].reason.contains(fault));
}

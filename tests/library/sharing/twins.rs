//! What a sync does with a text that is here already, or that was turned down.

use governed_memory::{Consent, Reason, Renewal, Status, Withdrawal};
use rstest::rstest;

use super::{ids, pair, publish, sync, trust};
use crate::world::{NOTHING, World, note, person, time};

const TEXT: &str = "Deploy on Mondays";
const REVOKED_BEFORE: &str = "its text was revoked here before";

#[rstest]
fn a_notice_spares_a_twin_that_was_added_or_approved_here(
    #[values(Withdrawal::Revoke, Withdrawal::Erase)] how: Withdrawal,
) {
    let (author, world) = pair("m1", TEXT);
    world.approve(note("approved", TEXT));
    world.capture(note("added", TEXT));
    author.registry.withdraw_all(how, ["m1"], "wrong", &person()).unwrap();
    sync(&world, &publish(&author));
    let statuses = ["approved", "added"].map(|id| world.registry.show(id).unwrap().status);
    assert_eq!(statuses, [Status::Promoted, Status::Quarantine]);
}

#[rstest]
fn a_synced_twin_of_a_revoked_text_waits_and_stays_marked(#[values(true, false)] came_first: bool) {
    let (author, world) = pair("m1", TEXT);
    author.approve(note("twin", TEXT));
    if came_first {
        sync(&world, &publish(&author));
    }
    author.registry.revoke("m1", "wrong", &person()).unwrap();
    assert_eq!(sync(&world, &publish(&author)).quarantined[0].reason.as_deref(), Some(REVOKED_BEFORE));
    assert_eq!(world.registry.history_of("twin").unwrap().pop().unwrap().reason.as_deref(), Some(REVOKED_BEFORE));

    world.promote(world.yes_to("twin").attest("read")).unwrap();
    assert_eq!(world.registry.show("twin").unwrap().details.unwrap().turned_down_before, Some(Status::Revoked));
}

#[test]
fn erasing_a_twin_that_was_held_and_then_revoked_is_still_owed_to_teammates() {
    let (author, world) = pair("m1", TEXT);
    author.approve(note("twin", TEXT));
    sync(&world, &publish(&author));
    for id in ["m1", "twin"] {
        author.registry.revoke(id, "wrong", &person()).unwrap();
        assert_eq!(ids(&sync(&world, &publish(&author)).withdrawn), [id]);
    }
    assert!(world.registry.erase("twin", "personal", &person()).unwrap().needs_share);
}

#[test]
fn an_untrusted_file_does_not_bring_back_a_rejected_text_under_another_id() {
    let (author, world) = (World::new(), World::new());
    author.approve(note("m1", TEXT));
    sync(&world, &publish(&author));
    world.registry.reject("m1", "no", &person()).unwrap();
    author.approve(note("twin", TEXT));
    let synced = sync(&world, &publish(&author));
    assert_eq!(ids(&synced.quarantined), NOTHING);
    let reasons: Vec<&str> = synced.outdated.iter().map(|file| &*file.reason).collect();
    assert_eq!(reasons, ["it was rejected here", "its text was rejected here before"]);
}

#[test]
fn a_later_approval_of_other_fields_does_not_replace_ones_own_version() {
    let (author, world) = pair("m1", TEXT);
    world.approve(note("m2", "Test on Fridays"));
    let own = world.digest("m2");
    author.set_time(time("2026-07-02"));
    author.approve(note("m2", "Test on Fridays").pinned());
    assert_eq!((sync(&world, &publish(&author)).unchanged, world.digest("m2")), (2, own));
}

#[test]
fn a_teammates_renewal_of_ones_own_memory_counts() {
    let (author, world) = pair("m1", TEXT);
    trust(&author, &world.signer);
    world.set_time(time("2026-07-02"));
    let renewal = Renewal::new("m1", world.digest("m1"), Consent::Given).expires_at(time("2026-07-03"));
    world.registry.renew(renewal, &world.signer).unwrap();
    author.set_time(time("2026-07-04"));
    sync(&author, &publish(&world));
    assert_eq!(author.reason("m1"), Reason::Expired);
}

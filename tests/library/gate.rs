use governed_memory::{
    Candidate, Consent, Evidence, Level, OnConflict, Privacy, Promotion, Reason, Refusal, Request, Role, Scope, Status,
};
use rstest::rstest;
use serde_json::json;

use crate::world::{NOTHING, World, acting_as, full_json, note, person, refusal, served, time};

#[test]
fn a_candidate_that_brings_a_real_approval_is_quarantined() {
    let (source, target) = (World::new(), World::new());
    target.registry.enrol("source", source.signer.public_key(), None, &target.signer).unwrap();
    source.approve(Candidate::from_json(&full_json("m1", "Backups run nightly").to_string()));
    let line = source.file().lines().find(|line| line.contains("\"status\":\"promoted\"")).unwrap().to_owned();

    assert_eq!(target.capture(Candidate::from_json(&line)).status, Status::Quarantine);
    assert_eq!(target.served("backups"), NOTHING);
    assert!(!target.file().contains("SIGNATURE"));
}

#[rstest]
#[case::none(None, "it has none")]
#[case::hearsay(Some((Level::C, true)), "is level C")]
#[case::unverified(Some((Level::A, false)), "is not verified")]
fn promotion_needs_verified_a_or_b_evidence(#[case] claim: Option<(Level, bool)>, #[case] named: &str) {
    let world = World::new();
    let evidence = claim.map(|(level, verified)| {
        let mut evidence = Evidence::new("wiki:ops", "", level);
        evidence.verified = verified;
        evidence
    });
    world.capture(evidence.into_iter().fold(note("m1", "Backups run nightly"), Candidate::evidence));
    let before = world.file();

    let refused = refusal(world.promote(world.yes_to("m1")));
    assert!(refused.code() == "no-evidence" && refused.to_string().contains(named), "{refused}");
    assert_eq!(world.file(), before);
}

#[test]
fn promotion_needs_an_explicit_yes() {
    let world = World::new();
    let new = world.capture(note("m1", "Backups run nightly").evidence(Evidence::vouched("wiki:ops", "")));
    assert_eq!(refusal(world.promote(Promotion::new("m1", new.digest, Consent::default()))).code(), "no-consent");
    assert_eq!(world.promote(world.yes_to("m1")).unwrap().verdict.reason, Reason::Served);
}

#[test]
fn an_attestation_must_say_something_and_can_be_forbidden() {
    let world = World::new();
    world.capture(note("m1", "Backups run nightly"));
    assert_eq!(refusal(world.promote(world.yes_to("m1").attest("  "))).code(), "invalid");
    let strict = world.reopen_with(|config| config.allow_attestation = false);
    assert_eq!(refusal(strict.promote(world.yes_to("m1").attest("I know"), &world.signer)).code(), "cannot-attest");
}

#[test]
fn an_edit_between_showing_and_promoting_is_refused_and_one_after_it_is_withheld() {
    let world = World::new();
    world.capture(note("m1", "The upload cap is 10 GB"));
    let (shown, original) = (world.yes_to("m1").attest("checked"), world.file());

    world.set_file(original.replace("10 GB", "99 GB"));
    assert_eq!(refusal(world.promote(shown.clone())).code(), "changed");

    world.set_file(&original);
    world.promote(shown).unwrap();
    world.set_file(world.file().replace("10 GB", "99 GB"));
    assert_eq!(served(&world.reopen(), "upload cap"), NOTHING);
    assert_eq!(world.reopen().why("m1", None).unwrap().reason, Reason::Unsigned);
}

#[test]
fn a_token_count_edited_before_promotion_does_not_break_the_budget() {
    let world = World::new();
    world.capture(note("m1", &"backups ".repeat(100)));
    world.edit_record("m1", |record| record["tokens"] = json!(1));
    world.promote(world.yes_to("m1").attest("checked")).unwrap();
    assert_eq!(world.served(Request::new("backups").budget(50)), NOTHING);
    assert_eq!(world.served("backups"), ["m1"]);
}

#[test]
fn an_approval_cannot_be_moved_to_another_record_or_rewritten_to_fit() {
    let world = World::new();
    world.approve(note("good", "Backups run nightly"));
    let evil = world.capture(note("evil", "Backups can be skipped")).digest;
    world.edit_file(|document| {
        let mut forged = document["records"][0].clone();
        for field in ["id", "text", "canonicalKey", "maxTokens"] {
            forged[field] = document["records"][1][field].clone();
        }
        forged["approvals"][0]["approval"]["digest"] = json!(evil);
        document["records"][1] = forged;
    });
    assert_eq!(world.served("backups"), ["good"]);
    assert!(world.registry.why("evil", None).unwrap().detail.contains("does not verify"));
}

#[test]
fn one_live_memory_is_served_among_a_hundred_similar_expired_ones() {
    let world = World::new();
    world.approve(note("live", "The staging database is reset on Mondays, after the weekly report has been sent"));
    let expiry = world.now().plus_days(1);
    world.approve_all((0..100).map(|n| Candidate::new(&format!("staging database {n}")).expires_at(expiry)));
    assert!(!world.served("staging database").contains(&"live".to_owned()));

    world.set_time(expiry);
    assert_eq!(world.served("staging database"), ["live"]);
}

#[rstest]
#[case::expiry(Candidate::expires_at, Reason::Expired)]
#[case::review(Candidate::review_by, Reason::ReviewDue)]
fn a_date_holds_from_its_instant_even_in_a_warm_handle(
    #[case] set: fn(Candidate, governed_memory::Timestamp) -> Candidate,
    #[case] reason: Reason,
) {
    let world = World::new();
    world.approve(set(note("m1", "The freeze is on").review_by(time("2030-01-01")), time("2027-01-01T08:00+08:00")));
    for (now, expected) in
        [("2026-12-31T23:59:59Z", Reason::Served), ("2027-01-01T00:00:00Z", reason), ("2026-12-01", Reason::Served)]
    {
        world.set_time(time(now));
        assert_eq!(
            (world.reason("m1"), world.served("freeze").len()),
            (expected, usize::from(expected == Reason::Served))
        );
    }
}

fn npm_and_pnpm() -> World {
    let world = World::new();
    world.approve(note("old", "The project uses npm").key("package-manager"));
    world.set_time(world.now().plus_days(2));
    world.capture(note("new", "The project uses pnpm").key("Package-Manager"));
    world
}

#[test]
fn a_quarantined_candidate_does_not_contest_a_promoted_memory() {
    let world = npm_and_pnpm();
    assert_eq!(world.served("project npm"), ["old"]);
    assert!(world.registry.conflicts().unwrap().is_empty());

    world.edit_record("new", |record| record["status"] = json!("promoted"));
    assert_eq!(world.served("project npm"), ["old"], "nor does one that only claims to be promoted");
    assert!(world.registry.conflicts().unwrap().is_empty());
}

#[test]
fn both_sides_of_a_conflict_are_withheld_until_one_supersedes_the_other() {
    let world = npm_and_pnpm();
    let promotion = world.yes_to("new").attest("we moved");
    assert_eq!(refusal(world.promote(promotion.clone().on_conflict(OnConflict::Refuse))).code(), "conflict");
    assert_eq!(world.promote(promotion).unwrap().conflicts[0].as_str(), "old");

    assert_eq!(world.served("npm"), NOTHING, "a rival counts though it is irrelevant to the prompt");
    assert_eq!((world.reason("old"), world.reason("new")), (Reason::Conflict, Reason::Conflict));
    assert_eq!(world.registry.conflicts().unwrap()[0].memories.len(), 2);

    world.promote(world.yes_to("new").supersede("old")).unwrap();
    assert_eq!((world.served("project npm pnpm"), world.reason("old")), (vec!["new".into()], Reason::Superseded));
    let yesterday = world.registry.list_as_of(world.now().plus_days(-1)).unwrap();
    assert_eq!(
        yesterday.iter().map(|memory| (&*memory.text, memory.status)).collect::<Vec<_>>(),
        [("The project uses npm", Status::Promoted)]
    );
}

#[rstest]
#[case::due(|c: Candidate| c.review_by(time("2020-01-01")), Reason::Conflict)]
#[case::local(|c: Candidate| c.scope(Scope::Local), Reason::Conflict)]
#[case::expired(|c: Candidate| c.expires_at(time("2020-01-01")), Reason::Served)]
#[case::private(|c: Candidate| c.privacy(Privacy::Private), Reason::Served)]
fn a_rival_counts_if_it_is_visible_and_unexpired(#[case] adjust: fn(Candidate) -> Candidate, #[case] expected: Reason) {
    let world = World::new();
    world.approve_all([note("ours", "Uses npm").key("pm"), adjust(note("rival", "Uses pnpm").key("pm"))]);
    assert_eq!((world.reason("ours"), world.served("npm").len()), (expected, usize::from(expected == Reason::Served)));
}

#[test]
fn a_batch_notices_a_conflict_within_itself_and_none_across_projects() {
    let world = World::new();
    world.approve_in(&world.in_folder("elsewhere"), [note("far", "Uses yarn").key("pm")]);
    let promotions = [("a", "Uses npm"), ("b", "Uses pnpm")].map(|(id, text)| {
        world.capture(note(id, text).key("pm"));
        world.yes_to(id).attest("checked").on_conflict(OnConflict::Refuse)
    });
    let outcomes = world.registry.promote_all(promotions, &world.signer).unwrap();
    assert!(outcomes[0].is_ok() && matches!(&outcomes[1], Err(Refusal::Conflict { with, .. }) if with.len() == 1));
}

#[test]
fn equal_texts_are_served_once() {
    let world = World::new();
    world.approve_all([
        note("a", "Uses pnpm").key("pm"),
        note("b", "Uses  pnpm").key("pm"),
        note("c", "Uses pnpm").key("other"),
    ]);
    let explanation = world.registry.explain("pnpm").unwrap();
    let shown = explanation.recall.memories();
    assert_eq!(shown.len(), 1);
    assert!(
        explanation
            .left_out
            .iter()
            .all(|verdict| verdict.reason == Reason::Served && verdict.related == [shown[0].id().clone()])
    );
}

#[test]
fn exactly_the_configured_scopes_and_privacy_levels_are_served() {
    let world = World::new();
    world.approve_all([
        note("local", "deploy one").scope(Scope::Local),
        note("user", "deploy two").scope(Scope::User).privacy(Privacy::Public),
        note("private", "deploy three").privacy(Privacy::Private),
    ]);
    let narrow = world.reopen_with(|config| {
        (config.scopes, config.allowed_privacy) = (vec![Scope::Project], vec![Privacy::Private]);
    });
    let stranger = world.reopen_with(|config| config.identity = Some("someone-else".into()));

    assert_eq!(world.served("deploy"), ["user", "local"]);
    assert_eq!(served(&narrow, "deploy"), ["private"]);
    assert_eq!(served(&stranger, "deploy"), ["local"]);
    assert_eq!(served(&world.in_folder("elsewhere"), "deploy"), ["user"]);
}

#[test]
fn reading_writes_nothing_but_caches() {
    let world = World::new();
    world.approve(note("m1", "Backups run nightly"));
    world.registry.capture(note("m2", "Backups are kept a week"), &acting_as(Role::Agent)).unwrap();
    std::fs::remove_dir_all(world.path("home/memory.cache")).unwrap();
    let before = world.everything_stored();
    for _ in 0..100 {
        assert_eq!(world.served("backups"), ["m1"]);
    }
    world.in_folder("unbound").explain("backups").unwrap();
    world.registry.summary().unwrap();
    std::fs::remove_dir_all(world.path("home/memory.cache")).unwrap();
    assert_eq!(world.everything_stored(), before);
}

#[test]
fn flipping_a_withdrawn_status_back_gains_nothing() {
    let world = World::new();
    world.approve_all([note("revoked", "deploy one"), note("replaced", "deploy two"), note("new", "unrelated")]);
    world.registry.revoke("revoked", "wrong", &person()).unwrap();
    world.promote(world.yes_to("new").supersede("replaced")).unwrap();
    for id in ["revoked", "replaced"] {
        world.edit_record(id, |record| record["status"] = json!("promoted"));
        assert_eq!(world.reason(id), Reason::Unsigned);
    }
    assert_eq!(world.served("deploy"), NOTHING);
}

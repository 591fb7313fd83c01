use governed_memory::{Consent, Evidence, Host, Place, Reason, Refusal, Renewal, Status};
use rstest::rstest;
use serde_json::{Value, json};

use super::{author_of_one, check_out, edited, ids, publish, sync, teammate_of, trust};
use crate::world::{NOTHING, World, note, person, refusal, time};

#[test]
fn nothing_reads_the_folder_unasked_and_a_repeat_writes_nothing() {
    let (author, files) = author_of_one();
    let world = teammate_of(&author);
    sync(&world, &files);
    author.approve(note("m2", "Deploy from main"));
    check_out(&world, &publish(&author));
    let before = world.file();
    assert_eq!(ids(&world.registry.preview_sync().unwrap().promoted), ["m2"]);
    assert_eq!((world.served("deploy"), world.file()), (vec!["m1".into()], before));

    world.registry.sync().unwrap();
    let after = world.file();
    assert_eq!((world.registry.sync().unwrap().unchanged, world.file()), (2, after));
    assert_eq!(world.served("deploy").len(), 2);
}

#[test]
fn an_unknown_signers_memory_waits_until_the_key_is_trusted_for_this_project() {
    let (author, files) = author_of_one();
    let world = World::new();
    world.registry.bind(&world.path("home"), Some("another")).unwrap();
    world.registry.enrol("reviewer", author.signer.public_key(), Some("another"), &world.signer).unwrap();
    assert_eq!(ids(&sync(&world, &files).quarantined), ["m1"]);
    let verdict = world.registry.why("m1", None).unwrap();
    assert!(verdict.reason == Reason::Quarantine && verdict.detail.contains("not trusted"), "{verdict:?}");
    assert_eq!(ids(&sync(&world, &files).waiting), ["m1"]);

    world.registry.enrol("reviewer", author.signer.public_key(), Some("project"), &world.signer).unwrap();
    assert_eq!(ids(&sync(&world, &files).promoted), ["m1"]);
    assert_eq!((world.served("deploy"), world.digest("m1")), (vec!["m1".into()], author.digest("m1")));
}

#[test]
fn evidence_must_hold_in_the_checkout_that_syncs() {
    let author = World::new();
    author.write("app.toml", "port = 8080\n");
    author.approve(note("port", "The port is 8080").evidence(Evidence::file("app.toml", "1")));
    let world = teammate_of(&author);
    world.write("app.toml", "port = 9090\n");
    assert!(sync(&world, &publish(&author)).promoted[0].reason.as_ref().unwrap().starts_with("stale"));
    assert_eq!(world.served("port"), NOTHING);
    world.write("app.toml", "port = 8080\n");
    assert_eq!(world.served("port"), ["port"]);
}

#[rstest]
#[case::text("Mondays", "Fridays")]
#[case::pin("\"pinned\": false", "\"pinned\": true")]
#[case::date("\"expiresAt\": null", "\"expiresAt\": \"2099-01-01T00:00:00Z\"")]
#[case::scope("\"scope\": \"project\"", "\"scope\": \"user\"")]
#[case::approver("\"approver\": \"reviewer\"", "\"approver\": \"owner\"")]
#[case::forged_evidence(
    "\"evidence\": []",
    r#""evidence": [{"uri": "https://example.org", "locator": "", "level": "A", "verified": true}]"#
)]
fn an_edited_file_waits_as_hearsay_and_gives_way_to_the_real_one(#[case] old: &str, #[case] new: &str) {
    let (author, files) = author_of_one();
    let world = teammate_of(&author);
    assert_eq!(ids(&sync(&world, &edited(&files, "m1.json", old, new)).quarantined), ["m1"]);
    assert_eq!((world.served("deploy"), world.reason("m1")), (vec![], Reason::Quarantine));
    assert!(matches!(refusal(world.promote(world.yes_to("m1"))), Refusal::NoEvidence { .. }));

    sync(&world, &files);
    assert_eq!((world.served("deploy"), world.digest("m1")), (vec!["m1".into()], author.digest("m1")));
    sync(&world, &edited(&files, "m1.json", old, new));
    assert_eq!((world.served("deploy"), world.digest("m1")), (vec!["m1".into()], author.digest("m1")));
}

#[test]
fn turning_down_an_edited_file_does_not_keep_the_real_one_out() {
    let (author, files) = author_of_one();
    let (world, forged) = (teammate_of(&author), edited(&files, "m1.json", "Mondays", "Fridays"));
    sync(&world, &forged);
    world.registry.reject("m1", "forged", &person()).unwrap();
    sync(&world, &files);
    assert_eq!(world.served("deploy"), ["m1"]);
    assert_eq!(sync(&world, &forged).changes(), 0);
}

#[test]
fn a_hosts_approval_never_counts_through_the_folder_even_in_its_own_registry() {
    let (world, files) = author_of_one();
    world.registry.enrol_host(&world.signer).unwrap();
    let before = world.file();
    let host = Host::open(world.registry.config().clone(), Place::folder(world.path("project"))).unwrap();
    host.capture(note("m2", "Deploy by hand").evidence(Evidence::vouched("https://example.org", "")), "x").unwrap();
    host.promote("m2", Consent::Given, "x").unwrap();
    let record = serde_json::from_str::<Value>(&world.file()).unwrap()["records"][1].take();
    world.set_file(before);

    let mut file: Value = serde_json::from_str(&files["m1.json"]).unwrap();
    for (field, value) in file["memory"].as_object_mut().unwrap() {
        *value = record[field].clone();
    }
    file["approvals"] = record["approvals"].clone();
    world.write(".agents/memory/m2.json", file.to_string());
    assert!(world.registry.sync().unwrap().quarantined[0].reason.as_ref().unwrap().contains("host plugin's key"));
    assert_eq!(world.served("deploy"), ["m1"]);
}

#[test]
fn an_attestation_counts_only_where_attestations_are_allowed() {
    let (author, files) = author_of_one();
    let world = World::with(|config| config.allow_attestation = false);
    trust(&world, &author.signer);
    assert!(sync(&world, &files).quarantined[0].reason.as_ref().unwrap().contains("allowAttestation"));
}

#[test]
fn a_missing_file_never_revokes_and_an_old_commit_never_restores() {
    let (author, first) = author_of_one();
    let [early, late] = [(); 2].map(|()| teammate_of(&author));
    sync(&early, &first);
    sync(&early, &first.clone().into_iter().filter(|(name, _)| name != "m1.json").collect());
    assert_eq!(early.served("deploy"), ["m1"]);

    author.registry.revoke("m1", "we deploy daily", &person()).unwrap();
    let revoked = publish(&author);
    for world in [&early, &late] {
        assert_eq!(ids(&sync(world, &revoked).withdrawn), ["m1"]);
        assert_eq!(sync(world, &first).outdated.len(), 1);
        assert!(world.reason("m1") == Reason::Revoked && !world.file().contains("SIGNATURE"));
    }
    assert_eq!(early.registry.history_of("m1").unwrap()[1].reason.as_deref(), Some("we deploy daily"));
}

#[test]
fn an_old_signature_does_not_approve_a_memory_that_was_started_over() {
    let (world, files) = author_of_one();
    world.registry.revoke("m1", "wrong", &person()).unwrap();
    assert_eq!(world.capture(note("m1", "Deploy on Mondays")).status, Status::Quarantine);
    sync(&world, &files);
    assert_eq!(world.reason("m1"), Reason::Quarantine);
}

#[test]
fn an_old_commit_does_not_bring_back_older_dates() {
    let (author, first) = author_of_one();
    let renewal = Renewal::new("m1", author.digest("m1"), Consent::Given).expires_at(time("2026-07-02"));
    author.registry.renew(renewal, &author.signer).unwrap();
    let world = teammate_of(&author);
    for files in [&first, &publish(&author), &first] {
        sync(&world, files);
    }
    world.set_time(time("2026-07-03"));
    assert_eq!(world.reason("m1"), Reason::Expired);
}

#[test]
fn an_erasure_travels_without_its_text_and_keeps_it_out() {
    let author = World::new();
    author.approve_all([note("m1", "The canary sings"), note("twin", "The canary sings").tag("bird")]);
    let (first, [early, late]) = (publish(&author), [(); 2].map(|()| teammate_of(&author)));
    sync(&early, &first);
    assert_eq!(early.served("canary").len(), 1);
    author.registry.erase("m1", "personal data", &person()).unwrap();
    let erased = publish(&author);
    assert!(!erased["m1.json"].contains("canary"));
    for world in [&early, &late] {
        sync(world, &erased);
        sync(world, &first);
        assert!(world.reason("m1") == Reason::Erased && !world.everything_stored().contains("canary"));
    }
}

#[test]
fn a_notice_that_no_trusted_key_has_signed_takes_nothing_back() {
    let (author, first) = author_of_one();
    let (world, stranger) = (teammate_of(&author), teammate_of(&author));
    sync(&world, &first);
    sync(&stranger, &first);
    stranger.registry.erase("m1", "spite", &person()).unwrap();
    assert!(sync(&world, &publish(&stranger)).refused[0].reason.contains("not trusted"));

    author.approve(note("m2", "Test on Fridays"));
    author.promote(author.yes_to("m2").supersede("m1")).unwrap();
    let escalated = edited(&publish(&author), "m1.json", "\"superseded\"", "\"revoked\"");
    assert!(sync(&world, &escalated).refused[0].reason.contains("edited"));
    assert_eq!(world.served("deploy"), ["m1"]);
}

#[test]
fn an_id_that_is_taken_here_is_left_alone() {
    let (author, first) = author_of_one();
    let world = teammate_of(&author);
    world.approve_in(&world.in_folder("other"), [note("m1", "Another project's note")]);
    let waiting = sync(&world, &first).quarantined.remove(0).id;
    assert!(waiting.starts_with("m1-"));
    world.promote(world.yes_to(&waiting).attest("read")).unwrap();
    author.registry.erase("m1", "gone", &person()).unwrap();
    assert_eq!(ids(&sync(&world, &publish(&author)).withdrawn), [waiting.as_str()]);
    assert_eq!((world.registry.show("m1").unwrap().status, world.reason(&waiting)), (Status::Promoted, Reason::Erased));
}

#[test]
fn bad_files_are_named_and_block_nothing() {
    let (author, mut files) = author_of_one();
    let hidden = files["m1.json"].replace("\"m1\"", "\"hidden\"").replace("Mondays", "Mondays\u{202E}");
    let bad = [
        ("cut.json", files["m1.json"][..90].to_owned()),
        ("empty.json", String::new()),
        ("hidden.json", hidden),
        ("later.json", json!({ "version": 3 }).to_string()),
        ("list.json", "[1]".into()),
        ("nothing.json", json!({ "version": 1 }).to_string()),
    ];
    files.extend(bad.clone().map(|(name, content)| (name.to_owned(), content)));
    files.insert("notes.md".into(), "another tool's".into());
    files.insert("m1.json".into(), format!("\u{FEFF}{}", files["m1.json"].replace('\n', "\r\n")));
    let world = teammate_of(&author);
    let synced = sync(&world, &files);
    assert_eq!((synced.refused.len(), world.served("deploy")), (bad.len(), vec!["m1".into()]), "{synced:?}");
    assert_eq!(world.registry.list().unwrap().len(), 1);
}

#[test]
fn a_full_registry_takes_in_neither_an_approval_nor_an_unproven_file() {
    let author = World::new();
    author.approve_all([note("a", "first"), note("b", "second"), note("c", "third")]);
    let mut files = publish(&author);
    files.insert("c.json".into(), files["c.json"].replace("third", "altered"));
    let world = teammate_of(&author);
    sync(&world, &files.clone().into_iter().filter(|(name, _)| name.len() > "a.json".len()).collect());
    world.capture(note("gone", "erased, so it takes no room"));
    world.registry.erase("gone", "", &person()).unwrap();
    world.set_file(world.file().replace("\"records\":[\n", &format!("\"records\":[\n{}", "0,".repeat(199_999))));

    check_out(&world, &files);
    let synced = world.registry.sync().unwrap();
    assert_eq!((synced.promoted.len(), synced.quarantined.len(), synced.refused.len()), (1, 0, 2));
    assert!(synced.refused.iter().all(|file| file.reason.contains("200000")), "{synced:?}");
}

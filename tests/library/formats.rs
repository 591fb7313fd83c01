//! A registry and a shared folder of each released format open whole. `tests/postgres` has the database's.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use governed_memory::conversation::Session;
use governed_memory::cutover::{Archive, Cutovers};
use governed_memory::learn::{self, Learner, Ran};
use governed_memory::review::{Concern, Review};
use governed_memory::sharing::verify_shared;
use governed_memory::{Candidate, Config, Programs, Reason, Refusal, Request, Role, Status};
use rstest::rstest;
use serde_json::Value;

use crate::released::{self, assert_says_all_of};
use crate::world::{World, acting_as, note, person, refusal};

fn restored(version: &str) -> World {
    let stored = Config::from_file(&released::path(&format!("{version}/home/governed-memory.yml"))).unwrap();
    let world = World::with(|config| (config.identity, config.scopes) = (stored.identity, stored.scopes));
    released::move_into(&world, version);
    restore_home(&world, &released::path(&format!("{version}/home")), &world.path("home"));
    world.registry.bind(&world.path("project"), Some("shop")).unwrap();
    world
}

/// The world has its own config and trust list. The registry is left to find its folder, as after a move.
fn restore_home(world: &World, from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    let folder = serde_json::to_string(&world.path("project")).unwrap();
    for file in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let name = file.file_name().into_string().unwrap().replace("governed-", "");
        match &*name {
            "memory.yml" | "memory.allowed_signers" => {}
            "memory.json" => world.set_file(fs::read(file.path()).unwrap()),
            _ if file.path().is_dir() => restore_home(world, &file.path(), &to.join(name)),
            _ => {
                let text = fs::read_to_string(file.path()).unwrap();
                fs::write(to.join(name), text.replace("/srv/example/shop", folder.trim_matches('"'))).unwrap();
            }
        }
    }
}

fn id_of(world: &World, text: &str) -> String {
    world.registry.list().unwrap().iter().find(|memory| memory.text == text).unwrap().id.to_string()
}

#[rstest]
fn a_registry_has_every_memory_verdict_and_event_that_it_had(#[values("1", "2")] version: &str) {
    let world = restored(version);
    assert_says_all_of(&world.registry.list().unwrap(), &format!("{version}/memories.jsonl"));
    assert_says_all_of(&world.registry.history().unwrap(), &format!("{version}/events.jsonl"));
    assert_eq!(world.served("which port does it listen on?")[0], "cited");
    assert_eq!(world.served("部署"), ["部署:顺序"]);
    assert_eq!(world.served(Request::pinned()), ["pinned"]);
}

#[rstest]
fn a_write_keeps_every_record_and_event_byte_for_byte(#[values("1", "2")] version: &str) {
    let world = restored(version);
    world.approve(note("later", "Written by a later release"));
    let (then, now) = (released::read(&format!("{version}/home/governed-memory.json")), world.file());
    let kept: BTreeSet<&str> = now.lines().map(|line| line.trim_end_matches(',')).collect();
    for line in then.lines().skip_while(|line| !line.starts_with("\"records\"")) {
        assert!(kept.contains(line.trim_end_matches(',')), "{line}");
    }
}

#[rstest]
fn what_was_turned_down_stays_barred(#[values("1", "2")] version: &str) {
    let world = restored(version);
    for (text, status) in
        [("a customer lives at 1 EXAMPLE road.", Status::Erased), ("Refunds need no receipt", Status::Revoked)]
    {
        let brought = world.registry.capture(Candidate::new(text), &acting_as(Role::Import));
        assert_eq!(refusal(brought), Refusal::TurnedDown(status));
    }
}

#[rstest]
fn an_exported_line_still_leaves_with_its_memory(#[values("1", "2")] version: &str) {
    let world = restored(version);
    let instructions = || fs::read_to_string(world.path("project/AGENTS.md")).unwrap();
    assert!(instructions().contains("port 8080"));
    world.registry.revoke("cited", "moved", &person()).unwrap();
    assert!(!instructions().contains("port 8080") && instructions().contains("Invoices"));
}

#[rstest]
#[case("1", 3, 1)]
#[case("2", 4, 2)]
fn a_shared_folder_verifies_and_syncs_into_a_new_registry(
    #[case] version: &str,
    #[case] notices: usize,
    #[case] other_files: usize,
) {
    let world = World::new();
    released::move_into(&world, version);
    let checked = verify_shared(&world.path("project"), None, &Programs::none()).unwrap();
    assert_eq!((checked.faults, checked.withdrawn), (vec![], notices));

    world.registry.join(&world.registry.preview_join().unwrap().unwrap(), None).unwrap();
    let synced = world.registry.sync().unwrap();
    let files = fs::read_dir(world.path("project/.agents/memory")).unwrap().count();
    assert_eq!((synced.changes(), synced.refused), (files - other_files, vec![]));
    let then = released::lines(&format!("{version}/memories.jsonl"));
    for memory in world.registry.list().unwrap() {
        let then = then.iter().find(|then| then["id"] == *memory.id).unwrap();
        let mut reason: Reason = then["verdict"]["reason"].as_str().unwrap().parse().unwrap();
        // It was taken in while its approver was still trusted.
        if memory.id.as_str() == "by-distrusted" {
            reason = Reason::Quarantine;
        }
        assert_eq!((&*memory.text, memory.verdict.unwrap().reason), (then["text"].as_str().unwrap(), reason));
    }
}

#[rstest]
#[case("1", &[])]
#[case("2", &["cued", "by-rsa", "by-ecdsa-sk"])]
fn shared_files_are_still_written_with_the_same_bytes(#[case] version: &str, #[case] further: &[&str]) {
    let world = restored(version);
    let ids = [&["cited", "pinned", "部署:顺序", "watched", "renewed", "new"], further].concat();
    fs::remove_dir_all(world.path("project/.agents/memory")).unwrap();
    let shared = world.registry.share(Some(&ids), Some(&world.signer), &person()).unwrap();
    let approved: Vec<_> = shared.written.iter().filter(|file| file.status == Status::Promoted).collect();
    assert_eq!(approved.len(), ids.len());
    for file in approved.iter().map(|written| &*written.file).chain([".agents/memory/_project.json"]) {
        let now = fs::read_to_string(world.path("project").join(file)).unwrap();
        assert_eq!(now, released::read(&format!("{version}/project/{file}")));
    }
}

#[rstest]
#[case("memories", "/status", "quarantine promoted rejected revoked superseded erased damaged")]
#[case("memories", "/verdict/reason", "served unsigned privacy expired review-due conflict stale")]
#[case("memories", "/scope", "local project user")]
#[case("memories", "/privacy", "public internal private")]
#[case("memories", "/kind", "fact decision preference pitfall rule")]
#[case("memories", "/provenance/role", "user agent plugin import sync")]
#[case("memories", "/turnedDownBefore", "rejected")]
#[case("database-memories", "/scope", "local project user team")]
#[case("events", "/action", "captured promoted renewed rejected revoked superseded erased checked shared")]
fn each_format_is_kept_in_every_state(
    #[values("1", "2")] version: &str,
    #[case] file: &str,
    #[case] field: &str,
    #[case] words: &str,
) {
    let lines = released::lines(&format!("{version}/{file}.jsonl"));
    let found: Vec<&str> = lines.iter().filter_map(|line| line.pointer(field).and_then(Value::as_str)).collect();
    for word in words.split(' ') {
        assert!(found.contains(&word), "{word}");
    }
}

#[rstest]
fn each_format_is_kept_with_every_check(#[values("1", "2")] version: &str) {
    let stored = released::read(&format!("{version}/home/governed-memory.json"));
    let probes =
        "exists absent uncommitted contains lacks path glob symbol package-script make-target rule-script rule-line";
    for probe in probes.split(' ') {
        assert!(stored.contains(&format!("\"check:{probe}:")), "{probe}");
    }
}

#[test]
fn what_format_1_imported_is_flagged_when_its_file_changes_and_served_as_before() {
    let world = restored("1");
    world.promote(world.yes_to("m948631561").attest("checked")).unwrap();
    world.write("AGENTS.md", "## Style\n\n- Prices are whole euros\n");
    assert_eq!(world.reason("m948631561"), Reason::Served);
    let items = Review::open(&world.registry).unwrap().items_of(&["m948631561".parse().unwrap()]).unwrap();
    assert_eq!(items[0].concerns, [Concern::Changed]);
    assert_eq!(items[0].now_in_file.as_deref(), Some("Style: Prices are whole euros"));
}

#[rstest]
#[case("home/governed-memory.json", &["\"version\":2", "triggers", "commands", "absorbs", "heard", "check:origin:", " reworded"])]
#[case("database.sql", &["triggers", "commands", "absorbs", "heard", "check:origin:", " reworded"])]
#[case("home/governed-memory.withdrawals", &["rejected", "revoked", "successor", "erased", "since", "\"lost\":true"])]
#[case("home/governed-memory.allowed_signers", &["ssh-rsa", " ecdsa-sha2", "sk-ssh-ed25519", "sk-ecdsa", "#roster "])]
#[case("project/.agents/memory/_roster.jsonl", &["\"number\":2", "\"retired\":[{", "\"distrusted\":[{"])]
#[case("project/.agents/memory/uncued.json", &["\"version\": 2", "notice/1"])]
fn format_2_is_kept_with_all_that_it_adds(#[case] file: &str, #[case] marks: &[&str]) {
    let stored = released::read(&format!("2/{file}"));
    for mark in marks {
        assert!(stored.contains(mark), "{mark}");
    }
}

#[test]
fn the_triggers_commands_and_origins_of_format_2_still_work() {
    let world = restored("2");
    for request in
        [Request::new("提交签名"), Request::new("").running("git commit"), Request::after_failure("gpg failed to sign")]
    {
        assert_eq!(world.served(request)[0], "cued");
    }
    let ids = ["Logs rotate every night", "All mail goes through the queue"].map(|text| id_of(&world, text));
    assert_eq!(ids.each_ref().map(|id| world.reason(id)), [Reason::Served; 2]);
    world.write("docs/notes.md", "- Nothing is left\n");
    assert_eq!(ids.each_ref().map(|id| world.reason(id)), [Reason::Stale; 2]);
}

#[test]
fn the_withdrawal_log_of_format_2_still_overrules_an_older_record() {
    let world = restored("2");
    world.edit_file(|file| file["history"] = Value::Array(Vec::new()));
    world.edit_record("revoked", |record| record["status"] = "quarantine".into());
    assert_eq!([world.reason("revoked"), world.reason("restarted")], [Reason::Revoked, Reason::Quarantine]);
    let brought = world.registry.capture(Candidate::new("Gift cards are free"), &acting_as(Role::Import));
    assert_eq!(refusal(brought), Refusal::TurnedDown(Status::Revoked));
}

#[test]
fn a_conversation_of_format_2_has_its_receipts_and_is_told_of_a_withdrawal() {
    let world = restored("2");
    assert_says_all_of(&world.registry.deliveries(None, None).unwrap(), "2/deliveries.jsonl");
    world.registry.revoke("raised", "wrong", &person()).unwrap();
    let mut session = Session::open(world.registry.config(), "claude", "first", None).unwrap();
    assert!(!session.is_new());
    let sent = session.prepare(&world.registry.reader(), Request::new("go on"), 10_000).unwrap();
    assert!(sent.text.contains("no longer hold: raised]"), "{sent:?}");
}

#[test]
fn the_lessons_that_format_2_had_not_yet_proposed_are_not_lost() {
    let world = restored("2");
    learn::propose_pending(world.registry.config());
    assert_eq!(world.reason(&id_of(&world, "invoices are numbered by year.")), Reason::Quarantine);
    let learner = Learner::new(world.registry.config().clone(), &world.path("project"), "first");
    let news = learner.watch(Ran { command: "uv run pytest", output: "", has_failed: false }).unwrap();
    assert!(news.contains("Use `uv run pytest`"), "{news}");
}

#[test]
fn a_cut_over_of_format_2_can_be_undone() {
    let world = restored("2");
    released::copy(&released::path("2/cut-over"), &world.path("blog"));
    let blog = world.in_folder("blog");
    blog.bind(&world.path("blog"), Some("blog")).unwrap();
    let cutovers = Cutovers::open(blog.config()).unwrap();
    let pins = cutovers.to_repin(Path::new("/srv/example/blog"), &blog.list().unwrap());
    assert_eq!(pins.iter().map(|(_, pinned)| *pinned).collect::<Vec<_>>(), [false; 2]);

    let archive = Archive::of(&world.path("blog"));
    archive.contents().unwrap().iter().for_each(|file| archive.take(file).unwrap());
    assert!(fs::read_to_string(world.path("blog/AGENTS.md")).unwrap().contains("British English"));
}

#[test]
fn a_file_becomes_format_2_only_when_it_must_and_keeps_all_that_it_had() {
    let world = restored("1");
    let version = || serde_json::from_str::<Value>(&world.file()).unwrap()["version"].clone();
    let (memories, events) = (released::lines("1/memories.jsonl").len(), released::lines("1/events.jsonl").len());
    world.approve(note("plain", "Written by a later release"));
    assert_eq!(version(), 1);
    world.approve(note("cued", "Sign each commit").command("git commit"));
    assert_eq!(version(), 2);
    assert_says_all_of(&world.reopen().list().unwrap()[..memories], "1/memories.jsonl");
    assert_says_all_of(&world.reopen().history().unwrap()[..events], "1/events.jsonl");

    // The first release kept no log of its withdrawals.
    world.edit_record("revoked", |record| record["status"] = "quarantine".into());
    assert_eq!(world.reason("revoked"), Reason::Revoked);
}

#[test]
fn a_shared_folder_takes_format_2_and_a_roster_beside_the_files_that_it_had() {
    let world = restored("1");
    world.approve(note("cued", "Sign each commit").command("git commit"));
    world.registry.share(Some(&["cued"]), Some(&world.signer), &person()).unwrap();
    let roster = world.registry.preview_roster(world.signer.public_key()).unwrap();
    world.registry.share_roster(&roster, &world.signer).unwrap();
    for file in fs::read_dir(released::path("1/project/.agents/memory")).unwrap().map(Result::unwrap) {
        let now = fs::read(world.path("project/.agents/memory").join(file.file_name())).unwrap();
        assert!(now == fs::read(file.path()).unwrap(), "{file:?}");
    }

    let teammate = World::new();
    released::move_into(&teammate, "1");
    released::copy(&world.path("project"), &teammate.path("project"));
    let list = |world: &World| world.registry.config().trust_list_path();
    fs::copy(list(&world), list(&teammate)).unwrap();
    teammate.registry.join(&teammate.registry.preview_join().unwrap().unwrap(), None).unwrap();
    assert_eq!(teammate.registry.sync().unwrap().refused, []);
    assert_eq!(
        ["cued", "cited", "revoked"].map(|id| teammate.reason(id)),
        [Reason::Served, Reason::Served, Reason::Revoked]
    );
}

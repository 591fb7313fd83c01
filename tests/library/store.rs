use std::fs::{self, File};
use std::thread;
use std::time::Duration;

use governed_memory::{Candidate, Error, Evidence, Privacy, Reason, Scope, Status, StoreError};
use rstest::rstest;
use serde_json::{Value, json};

use crate::sharing::publish;
use crate::world::{World, note, person, refusal, served};

#[test]
fn the_file_is_json_with_a_record_a_line_and_a_change_touches_few_lines() {
    let world = World::new();
    world.approve_all([note("m1", "网关 restarts \"often\""), note("m2", "Backups run nightly")]);
    let before = world.file();
    let document: Value = serde_json::from_str(&before).unwrap();
    assert_eq!((&document["format"], &document["version"]), (&json!("governed-memory"), &json!(1)));
    assert!(before.contains("\n{\"id\":\"m1\",\"status\":\"promoted\",\"text\":\"网关 restarts \\\"often\\\"\","));

    world.registry.revoke("m1", "", &person()).unwrap();
    let after = world.file();
    let new_lines = after.lines().filter(|line| !before.contains(line.trim_end_matches(',')));
    assert_eq!(new_lines.count(), 3, "the header, the record and one event");
}

#[cfg(unix)]
#[test]
fn everything_is_private_even_after_someone_loosened_it() {
    use std::os::unix::fs::PermissionsExt;
    let world = World::new();
    world.capture(note("m1", "one"));
    fs::set_permissions(world.path("home/memory.json"), fs::Permissions::from_mode(0o644)).unwrap();
    world.capture(note("m2", "two"));

    let (mut paths, mut files) = (vec![world.path("home")], 0);
    while let Some(path) = paths.pop() {
        assert_eq!(
            path.metadata().unwrap().permissions().mode() & 0o777,
            if path.is_dir() { 0o700 } else { 0o600 },
            "{path:?}"
        );
        files += usize::from(path.is_file());
        paths.extend(fs::read_dir(path).into_iter().flatten().map(|entry| entry.unwrap().path()));
    }
    assert!(files >= 3);
}

#[cfg(unix)]
#[test]
fn a_registry_behind_a_link_is_written_through_it() {
    let world = World::new();
    world.capture(note("m1", "one"));
    fs::rename(world.path("home/memory.json"), world.path("real.json")).unwrap();
    std::os::unix::fs::symlink(world.path("real.json"), world.path("home/memory.json")).unwrap();
    world.capture(note("m2", "two"));
    assert!(fs::read_to_string(world.path("real.json")).unwrap().contains("two"));
}

#[test]
fn threads_lose_no_write_whether_or_not_they_share_a_handle() {
    let world = World::with(|config| config.lock_timeout = Duration::from_secs(120));
    thread::scope(|scope| {
        for writer in 0..8 {
            let registry = if writer % 2 == 0 { world.registry.clone() } else { world.reopen() };
            scope.spawn(move || {
                for n in 0..20 {
                    let id = registry.capture(Candidate::new(&format!("note {writer} {n}")), &person()).unwrap().id;
                    assert_eq!(registry.why(&id, None).unwrap().reason, Reason::Quarantine);
                }
            });
        }
    });
    assert_eq!((world.reopen().list().unwrap().len(), world.reopen().history().unwrap().len()), (160, 160));
}

#[test]
fn a_write_that_lands_during_a_long_batch_or_review_survives_it() {
    let world = World::new();
    let other = world.reopen();
    let slow_import = (0..3).map(|n| {
        other.capture(note(&format!("during-import-{n}"), &format!("meanwhile {n}")), &person()).unwrap();
        note(&format!("m{n}"), &format!("imported {n}"))
    });
    world.registry.capture_all(slow_import, &person()).unwrap();

    let slow_review = ["m0", "m1"].into_iter().map(|id| world.yes_to(id).attest("checked")).inspect(|_| {
        other.capture(note("during-review", "meanwhile again"), &person()).unwrap();
        other.reject("m1", "no", &person()).unwrap();
    });
    let outcomes = world.registry.promote_all(slow_review, &world.signer).unwrap();

    assert_eq!(outcomes[1].as_ref().unwrap_err().code(), "wrong-status", "a rejection is not overwritten");
    assert_eq!((other.list().unwrap().len(), served(&other, "imported")), (7, vec!["m0".into()]));
}

#[test]
fn an_edit_that_lands_while_an_approval_is_being_signed_is_not_promoted() {
    let world = World::new();
    world.capture(note("m1", "The cap is 10 GB"));
    let slow = [world.yes_to("m1").attest("checked")]
        .into_iter()
        .inspect(|_| world.edit_record("m1", |record| record["text"] = json!("The cap is 99 GB")));
    assert_eq!(world.registry.promote_all(slow, &world.signer).unwrap()[0].as_ref().unwrap_err().code(), "changed");
}

#[test]
fn a_held_lock_stops_writers_by_name_and_never_readers() {
    let world = World::with(|config| config.lock_timeout = Duration::from_millis(50));
    world.approve(note("m1", "Backups run nightly"));
    let holder = File::open(world.path("home/memory.json.lock")).unwrap();
    holder.lock().unwrap();

    let error = world.registry.revoke("m1", "", &person()).unwrap_err();
    assert!(matches!(error, Error::Store(StoreError::Locked { .. })) && error.to_string().contains("memory.json.lock"));
    assert_eq!(served(&world.reopen(), "backups"), ["m1"]);
}

#[rstest]
#[case::cut_short(|file: &str| file[..file.len() / 2].to_owned(), "cut short", "restore a backup")]
#[case::empty(|_: &str| String::new(), "it is empty", "restore a backup")]
#[case::not_json(|file: &str| file.replace("\"records\":[", "\"records\":[oops"), "not valid JSON", "repair it")]
#[case::unknown_section(|file: &str| file.replace("\"records\":", "\"extra\":1,\"records\":"), "unknown field `extra`", "repair it")]
#[case::foreign_object(|_: &str| r#"{"version": 1, "records": []}"#.to_owned(), "another program", "govmem import")]
#[case::foreign_list(|_: &str| "[]".to_owned(), "another program", "registryPath")]
#[case::newer(|file: &str| file.replace("\"version\":1", "\"version\":3,\"more\":1"), "format version 3", "upgrade")]
#[case::newer_in_the_same_shape(|file: &str| file.replace("\"version\":1", "\"version\":20"), "format version 20", "upgrade")]
fn a_file_that_we_cannot_read_is_explained_and_never_overwritten(
    #[case] spoil: fn(&str) -> String,
    #[case] cause: &str,
    #[case] way_out: &str,
) {
    let world = World::new();
    world.approve(note("m1", "Backups run nightly"));
    let (good, spoiled) = (world.file(), spoil(&world.file()));
    world.set_file(&spoiled);

    let errors = [
        world.registry.recall("backups").unwrap_err().into(),
        world.registry.capture(note("m2", "two"), &person()).unwrap_err(),
        world.registry.erase("m1", "", &person()).unwrap_err(),
        world.registry.bind(&world.path("project"), Some("renamed")).unwrap_err(),
    ];
    for error in errors {
        assert!(error.to_string().contains(cause) && error.hint().unwrap().contains(way_out), "{error}");
    }
    assert_eq!(world.file(), spoiled);

    world.set_file(good);
    assert_eq!(world.served("backups"), ["m1"], "a warm handle recovers by itself");
}

#[test]
fn a_bad_record_or_event_is_kept_as_it_is_and_blocks_nothing() {
    let world = World::new();
    world.approve_all([note("good", "deploy one"), note("bad", "deploy two")]);
    let file = world.file().replace("{\"id\":\"bad\",", "{\"id\":\"bad\",  \"future\": [1.50],");
    world.set_file(
        file.replace("\"records\":[\n", "\"records\":[\n\"junk\",\n")
            .replace("\"history\":[\n", "\"history\":[\n{\"odd\": 1},\n"),
    );
    let bad_line = world.file().lines().find(|line| line.contains("future")).unwrap().to_owned();

    world.approve(note("new", "deploy three"));
    assert_eq!(world.served("deploy"), ["new", "good"]);
    assert!([&*bad_line, "\n\"junk\",\n", "\n{\"odd\": 1},\n"].iter().all(|kept| world.file().contains(kept)));
    let verdict = world.registry.why("bad", None).unwrap();
    assert!(verdict.reason == Reason::Unsigned && verdict.detail.contains("unknown field `future`"), "{verdict:?}");
    assert_eq!(world.registry.summary().unwrap().statuses[&Status::Damaged], 2);

    world.registry.revoke("bad", "", &person()).unwrap();
    world.edit_record("bad", |record| {
        record.as_object_mut().unwrap().remove("future").unwrap();
        record["status"] = json!("promoted");
    });
    assert_eq!(world.reason("bad"), Reason::Unsigned, "revoking a damaged record takes its signatures too");
}

#[test]
fn a_copied_line_does_not_outlive_the_revocation_of_its_id() {
    let world = World::new();
    world.approve(note("m1", "Backups run nightly"));
    world.edit_file(|document| document["records"] = json!([document["records"][0], document["records"][0]]));
    assert_eq!(world.served("backups"), ["m1"]);
    world.registry.revoke("m1", "", &person()).unwrap();
    assert!(!world.file().contains("SIGNATURE"));
}

#[test]
fn a_file_that_an_editor_reformatted_opens_whole_and_gets_its_layout_back() {
    let world = World::new();
    world.approve(note("m1", "Backups run nightly").confidence(1.0));
    let lines = world.file().lines().count();
    world.edit_file(|_| {});
    world.set_file(format!("\u{FEFF}{}", world.file().replace('\n', "\r\n")));

    assert_eq!(served(&world.reopen(), "backups"), ["m1"]);
    world.capture(note("m2", "two"));
    assert_eq!((world.file().lines().count(), world.registry.history().unwrap().len()), (lines + 2, 3));
}

#[test]
fn a_warm_handle_notices_that_the_file_is_gone() {
    let world = World::new();
    world.approve(note("m1", "Backups run nightly"));
    assert_eq!(world.served("backups"), ["m1"]);
    fs::remove_file(world.path("home/memory.json")).unwrap();
    assert!(world.served("backups").is_empty());
}

#[test]
fn a_file_has_no_team_and_its_user_scope_needs_an_identity() {
    let world = World::new();
    let anonymous = world.reopen_with(|config| (config.identity, config.scopes) = (None, vec![Scope::Project]));
    for (scope, lack) in [(Scope::User, "`identity`"), (Scope::Team, "`databaseUrl`")] {
        let refused = refusal(anonymous.capture(Candidate::new("I like tabs").scope(scope), &person()));
        assert!(refused.to_string().contains(lack));
    }
}

#[test]
fn an_erasure_removes_what_a_killed_writer_left() {
    let world = World::new();
    world.approve(note("m1", "The canary is yellow"));
    fs::write(world.path("home/memory.json.tmp"), "a killed writer left the canary here").unwrap();
    world.registry.erase("m1", "asked for", &person()).unwrap();
    assert!(!world.everything_stored().contains("canary"));
}

#[test]
fn the_file_cannot_verify_a_memory() {
    let world = World::new();
    world.capture(note("m1", "Trust me"));
    let by_the_registry = note("m2", "Trust me twice").evidence(Evidence::file("memory.json", "Trust me"));
    assert!(refusal(world.in_folder("home").capture(by_the_registry, &person())).to_string().contains("cannot verify"));
}

/// A database refuses to make a team's row a personal one, so this can happen only in a file.
#[rstest]
#[case::private(note("m1", "The canary sings").privacy(Privacy::Private))]
#[case::local(note("m1", "The canary sings").scope(Scope::Local))]
fn an_erasure_is_shared_even_if_the_text_has_come_back_as_a_personal_memory(#[case] again: Candidate) {
    let world = World::new();
    world.approve(note("m1", "The canary sings"));
    assert!(publish(&world)["m1.json"].contains("canary"));
    world.registry.erase("m1", "personal data", &person()).unwrap();
    world.approve(again);
    assert!(!publish(&world)["m1.json"].contains("canary"));
}

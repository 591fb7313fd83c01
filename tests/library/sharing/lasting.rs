//! A withdrawal reaches teammates, whatever happens between it and the next `share`.

use governed_memory::{AlertKind, Reason, Status};

use super::{commit, ids, pair, publish, share, sync};
use crate::world::{NOTHING, World, note, person};

const TEXT: &str = "Deploys go out on Mondays";

#[test]
fn a_revocation_is_shared_although_the_id_was_captured_again_and_rejected() {
    let (author, teammate) = pair("day", TEXT);
    assert!(author.registry.revoke("day", "wrong", &person()).unwrap().needs_share);
    author.capture(note("day", TEXT));
    author.registry.reject("day", "still wrong", &person()).unwrap();
    assert_eq!(ids(&sync(&teammate, &publish(&author)).withdrawn), ["day"]);
    assert_eq!(teammate.reason("day"), Reason::Revoked);
}

#[test]
fn an_erased_text_leaves_the_folder_although_it_was_captured_again() {
    let (author, teammate) = pair("day", TEXT);
    author.registry.erase("day", "personal", &person()).unwrap();
    author.capture(note("day", TEXT));
    let files = publish(&author);
    assert!(!files["day.json"].contains("Mondays"));
    assert_eq!(sync(&teammate, &files).withdrawn[0].status, Status::Erased);
}

#[test]
fn an_erased_text_leaves_the_folder_although_it_was_captured_again_and_superseded() {
    let (author, _) = pair("day", TEXT);
    author.registry.erase("day", "personal", &person()).unwrap();
    author.capture(note("day", TEXT));
    author.capture(note("daily", "Deploys go out daily"));
    author.promote(author.yes_to("daily").attest("checked").supersede("day")).unwrap();
    assert!(!publish(&author)["day.json"].contains("Mondays"));
}

#[test]
fn a_revocation_of_what_was_never_shared_is_owed_to_nobody() {
    let (author, _) = pair("day", TEXT);
    author.approve(note("own", "Releases are tagged"));
    assert!(!author.registry.revoke("own", "wrong", &person()).unwrap().needs_share);
}

#[test]
fn a_revocation_that_has_no_event_is_shared() {
    let (author, teammate) = pair("day", TEXT);
    author.edit_record("day", |record| record["status"] = "revoked".into());
    sync(&teammate, &publish(&author));
    assert_eq!(teammate.reason("day"), Reason::Revoked);
}

#[test]
fn an_approval_whose_event_is_lost_is_not_shared_as_the_revocation_before_it() {
    let author = World::new();
    author.approve(note("day", TEXT));
    author.registry.revoke("day", "wrong", &person()).unwrap();
    author.approve(note("day", TEXT));
    author.edit_file(|document| {
        let events = document["history"].as_array_mut().unwrap();
        let last = events.iter().rposition(|event| event["action"] == "promoted").unwrap();
        events.remove(last);
    });
    assert_eq!(share(&author).written[0].status, Status::Promoted);
}

#[test]
fn an_unreadable_event_is_reported_and_holds_back_no_notice() {
    let (author, teammate) = pair("day", TEXT);
    author.registry.revoke("day", "wrong", &person()).unwrap();
    author.edit_file(|document| {
        let events = document["history"].as_array_mut().unwrap();
        events.iter_mut().find(|event| event["action"] == "revoked").unwrap()["at"] = "some day".into();
    });
    assert_eq!(author.registry.alerts().unwrap()[0].kind, AlertKind::DamagedHistory);
    sync(&teammate, &publish(&author));
    assert_eq!(teammate.served("deploys"), NOTHING);
}

#[test]
fn a_sync_names_the_exported_file_that_it_could_not_edit() {
    let (author, teammate) = pair("day", TEXT);
    teammate.registry.export_instructions().unwrap();
    let file = teammate.path("project/AGENTS.md");
    let mut permissions = file.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&file, permissions).unwrap();

    author.registry.revoke("day", "wrong", &person()).unwrap();
    let synced = sync(&teammate, &publish(&author));
    assert!(synced.files["day"][0].fault.is_some());
    assert_eq!(teammate.registry.alerts().unwrap()[0].kind, AlertKind::StillExported);
}

#[test]
fn removing_a_key_takes_its_lines_out_of_the_exported_file() {
    let (author, teammate) = pair("day", TEXT);
    teammate.approve(note("own", "Releases are tagged"));
    teammate.registry.export_instructions().unwrap();
    let distrusted = teammate.registry.remove_keys(&author.signer.public_key().fingerprint()).unwrap();
    assert_eq!(distrusted.files.keys().map(ToString::to_string).collect::<Vec<_>>(), ["day"]);
    let exported = std::fs::read_to_string(teammate.path("project/AGENTS.md")).unwrap();
    assert!(!exported.contains("Mondays") && exported.contains("tagged"), "{exported}");
}

#[test]
fn what_an_interrupted_share_left_is_removed_by_an_erasure() {
    let (author, _) = pair("day", TEXT);
    author.write(".agents/memory/.govmem-a1B2c3.unfinished-write", &commit(&author)["day.json"]);
    author.write(".agents/memory/.govmem-backup", "a person's own");
    author.registry.erase("day", "personal", &person()).unwrap();
    assert_eq!(commit(&author).keys().collect::<Vec<_>>(), [".govmem-backup", "_project.json", "day.json"]);
}

#[test]
fn a_rejection_in_another_project_does_not_hide_a_teammates_memory() {
    let (author, teammate) = pair("day", TEXT);
    teammate.in_folder("other").capture(note("port", "The port is 8080"), &person()).unwrap();
    teammate.registry.reject("port", "not here", &person()).unwrap();
    author.approve(note("port", "The port is 8080"));
    assert_eq!(sync(&teammate, &publish(&author)).quarantined.len(), 1);
}

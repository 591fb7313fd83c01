//! A registry's file that was restored, merged or damaged brings no withdrawn memory back.

use std::fs;

use governed_memory::{AlertKind, Candidate, MemoryId, Reason, Refusal, Registry, Role, Status, Withdrawal};
use rstest::rstest;

use crate::sharing::{publish, sync, teammate_of};
use crate::world::{NOTHING, World, acting_as, note, person, served};

const CANARY: &str = "The canary is yellow";

fn with_two() -> World {
    let world = World::new();
    world.approve_all([note("canary", CANARY), note("raven", "The raven is black")]);
    world
}

fn withdraw(world: &World, how: Withdrawal, id: &str) {
    world.registry.withdraw_all(how, [id], "wrong", &person()).unwrap().remove(0).unwrap();
}

fn alerts(registry: &Registry) -> Vec<(AlertKind, Vec<String>)> {
    let ids = |ids: &[MemoryId]| ids.iter().map(ToString::to_string).collect();
    registry.alerts().unwrap().iter().map(|alert| (alert.kind, ids(&alert.ids))).collect()
}

fn line_of(file: &str, id: &str) -> String {
    let line = file.lines().find(|line| line.starts_with(&format!("{{\"id\":\"{id}\""))).unwrap();
    line.trim_end_matches(',').to_owned()
}

#[rstest]
fn a_copy_from_before_a_withdrawal_does_not_undo_it(#[values(Withdrawal::Revoke, Withdrawal::Erase)] how: Withdrawal) {
    let world = with_two();
    let backup = world.file();
    // A new process then finds caches that were made for the old file.
    served(&world.reopen(), "canary");
    withdraw(&world, how, "canary");
    world.set_file(backup);

    for registry in [&world.reopen(), &world.registry] {
        assert_eq!(served(registry, "canary raven"), ["raven"]);
        assert_eq!(alerts(registry), [(AlertKind::Restored, vec!["canary".into()])]);
    }
    assert_eq!(world.reopen().reader().attention().unwrap().alerts.len(), 1);

    world.capture(note("next", "A later write mends the file"));
    assert_eq!(world.file().contains(CANARY), how == Withdrawal::Revoke);
    assert_eq!(alerts(&world.reopen()).len(), 1, "only a person ends the alert");
    assert_eq!(world.registry.salvage().unwrap().withdrawn_again.concat(), "canary");
    assert_eq!(alerts(&world.reopen()), []);
    assert_eq!(served(&world.reopen(), "canary"), NOTHING);
}

#[test]
fn a_replaced_memory_stays_replaced() {
    let world = with_two();
    world.capture(note("green", "The canary is green"));
    let backup = world.file();
    world.promote(world.yes_to("green").attest("seen").supersede("canary")).unwrap();
    world.set_file(backup);
    assert_eq!((served(&world.reopen(), "canary"), world.reason("canary")), (vec![], Reason::Superseded));
}

#[test]
fn a_text_stays_barred_when_the_copy_is_from_before_its_capture() {
    let world = with_two();
    let backup = world.file();
    world.capture(note("owl", "The owl is grey"));
    withdraw(&world, Withdrawal::Reject, "owl");
    world.set_file(backup);
    let again = world.reopen().capture_all([Candidate::new("the owl is grey.")], &acting_as(Role::Import));
    assert_eq!(again.unwrap(), [Err(Refusal::TurnedDown(Status::Rejected))]);
}

#[test]
fn a_person_can_start_a_memory_over_but_its_first_approval_stays_withdrawn() {
    let world = with_two();
    let backup = world.file();
    withdraw(&world, Withdrawal::Revoke, "canary");
    world.approve(note("canary", CANARY));
    assert_eq!((served(&world.reopen(), "canary"), alerts(&world.reopen())), (vec!["canary".into()], vec![]));
    world.set_file(backup);
    assert_eq!(served(&world.reopen(), "canary"), NOTHING);
}

#[rstest]
fn a_merge_that_keeps_both_lines_is_settled_without_the_log(
    #[values(Withdrawal::Revoke, Withdrawal::Erase)] how: Withdrawal,
    #[values(true, false)] is_old_first: bool,
) {
    let world = with_two();
    let old = line_of(&world.file(), "canary");
    withdraw(&world, how, "canary");
    let new = line_of(&world.file(), "canary");
    let both = if is_old_first { format!("{old},\n{new}") } else { format!("{new},\n{old}") };
    world.set_file(world.file().replace(&new, &both));
    fs::remove_file(world.path("home/memory.withdrawals")).unwrap();

    assert_eq!(served(&world.reopen(), "canary raven"), ["raven"]);
    assert_eq!(alerts(&world.reopen()), [(AlertKind::Restored, vec!["canary".into()])]);
    let salvaged = world.reopen().salvage().unwrap();
    assert_eq!((salvaged.kept, salvaged.lost, &salvaged.withdrawn_again[0]), (2, 0, &"canary".parse().unwrap()));
    assert_eq!(world.everything_stored().contains(CANARY), how == Withdrawal::Revoke);
}

#[test]
fn the_log_holds_no_text_and_no_reason() {
    let world = with_two();
    world.registry.revoke("canary", "a private remark", &person()).unwrap();
    let log = fs::read_to_string(world.path("home/memory.withdrawals")).unwrap();
    assert!(log.contains("\"canary\"") && !log.contains("yellow") && !log.contains("remark"), "{log}");
}

#[test]
fn any_write_tells_the_log_of_withdrawals_that_an_older_release_made() {
    let world = with_two();
    let backup = world.file();
    withdraw(&world, Withdrawal::Revoke, "canary");
    fs::remove_file(world.path("home/memory.withdrawals")).unwrap();
    world.reopen().capture(note("next", "A later write"), &person()).unwrap();
    world.set_file(backup);
    assert_eq!(served(&world.reopen(), "canary"), NOTHING);
}

#[test]
fn a_log_that_cannot_be_written_blocks_no_revocation_and_is_reported() {
    let world = with_two();
    fs::create_dir(world.path("home/memory.withdrawals")).unwrap();
    let error = world.reopen().revoke("canary", "wrong", &person()).unwrap_err();
    assert!(error.to_string().contains("has taken effect"), "{error}");
    assert_eq!(served(&world.reopen(), "canary"), NOTHING);
    assert_eq!(alerts(&world.reopen()), [(AlertKind::NoWithdrawalLog, vec![])]);
}

#[test]
fn a_file_cut_at_any_point_gives_up_each_whole_record_and_no_withdrawn_one() {
    let world = with_two();
    world.approve(note("owl", "猫头鹰是灰色的 owl"));
    let backup = world.file();
    withdraw(&world, Withdrawal::Revoke, "canary");
    let end_of = |id| backup.find(&line_of(&backup, id)).unwrap() + line_of(&backup, id).len();

    for length in (end_of("canary")..backup.len() - 3).step_by(97) {
        world.set_file(&backup.as_bytes()[..length]);
        let registry = world.reopen();
        assert!(registry.list().is_err());
        let salvaged = registry.salvage().unwrap();
        let whole: Vec<&str> = ["raven", "owl"].into_iter().filter(|id| end_of(id) <= length).collect();
        let kept = ["canary", "raven", "owl"].into_iter().filter(|id| served(&registry, *id) == [*id]);
        assert_eq!((kept.collect::<Vec<_>>(), salvaged.kept), (whole.clone(), whole.len() + 1), "cut at {length}");
        assert!(salvaged.ended_early || whole.len() == 2, "cut at {length}");
        assert_eq!(fs::read(salvaged.damaged_copy.unwrap()).unwrap(), &backup.as_bytes()[..length]);
    }
}

#[test]
fn conflict_markers_are_dropped_and_the_withdrawn_side_wins() {
    let world = with_two();
    let old = line_of(&world.file(), "canary");
    withdraw(&world, Withdrawal::Revoke, "canary");
    let new = line_of(&world.file(), "canary");
    let conflict = format!("<<<<<<< HEAD\n{old},\n=======\n{new},\n>>>>>>> theirs");
    world.set_file(world.file().replace(&format!("{new},"), &conflict).replace('\n', "\r\n"));
    fs::remove_file(world.path("home/memory.withdrawals")).unwrap();

    let salvaged = world.reopen().salvage().unwrap();
    assert_eq!((salvaged.kept, salvaged.lost), (2, 0));
    assert_eq!(
        (served(&world.reopen(), "canary raven"), world.reason("canary")),
        (vec!["raven".into()], Reason::Revoked)
    );
}

#[test]
fn a_torn_record_is_named_as_lost() {
    let world = with_two();
    let line = line_of(&world.file(), "canary");
    world.set_file(world.file().replace(&line, &line[..120]));
    let salvaged = world.registry.salvage().unwrap();
    assert_eq!((salvaged.kept, salvaged.lost, salvaged.lost_ids), (1, 1, vec!["canary".parse().unwrap()]));
}

#[test]
fn an_erasure_reaches_the_damaged_file_that_was_kept() {
    let world = with_two();
    let file = world.file();
    world.set_file(&file[..file.len() - 40]);
    let copy = world.registry.salvage().unwrap().damaged_copy.unwrap();
    withdraw(&world, Withdrawal::Erase, "canary");
    assert!(!world.everything_stored().contains(CANARY));
    assert!(fs::read_to_string(copy).unwrap().contains("The raven is black"));
}

#[rstest]
#[case::another_programs("{\"entities\": []}")]
#[case::a_later_format("{\"format\":\"governed-memory\",\"version\":99,\"records\":[]}")]
#[case::no_whole_record("{\"format\":\"governed-memory\",\"vers")]
fn a_repair_leaves_alone_what_it_cannot_mend(#[case] content: &str) {
    let world = with_two();
    world.set_file(content);
    assert!(world.registry.salvage().is_err());
    assert_eq!(world.file(), content);
}

#[test]
fn repairing_a_sound_registry_changes_nothing() {
    let world = with_two();
    withdraw(&world, Withdrawal::Revoke, "canary");
    let file = world.file();
    let salvaged = world.registry.salvage().unwrap();
    assert_eq!((salvaged.damaged_copy, salvaged.withdrawn_again, world.file()), (None, vec![], file));
}

#[cfg(unix)]
#[test]
fn a_link_whose_target_is_away_is_not_replaced() {
    let world = with_two();
    fs::remove_file(world.path("home/memory.json")).unwrap();
    std::os::unix::fs::symlink(world.path("unmounted/memory.json"), world.path("home/memory.json")).unwrap();
    assert!(world.registry.capture(note("next", "A later write"), &person()).is_err());
    assert!(world.path("home/memory.json").is_symlink());
}

#[rstest]
fn a_copy_from_before_the_capture_is_noticed_and_the_exported_line_still_goes(
    #[values(Withdrawal::Revoke, Withdrawal::Erase)] how: Withdrawal,
) {
    let world = with_two();
    let backup = world.file();
    world.approve(note("owl", "The owl is grey"));
    world.registry.export_instructions().unwrap();
    let exported = fs::read(world.path("project/AGENTS.md")).unwrap();
    withdraw(&world, how, "owl");
    world.write("AGENTS.md", exported);
    world.set_file(backup);

    let kinds = world.reopen().attention().unwrap().alerts.into_iter().map(|alert| alert.kind);
    assert_eq!(kinds.collect::<Vec<_>>(), [AlertKind::Restored, AlertKind::StillExported]);
    world.registry.export_instructions().unwrap();
    world.registry.salvage().unwrap();
    assert_eq!(alerts(&world.reopen()), []);
    assert!(!fs::read_to_string(world.path("project/AGENTS.md")).unwrap().contains("owl"));
}

#[rstest]
fn a_lost_history_does_not_undo_starting_over(#[values(Withdrawal::Revoke, Withdrawal::Erase)] how: Withdrawal) {
    let world = with_two();
    withdraw(&world, how, "canary");
    world.approve(note("canary", CANARY));
    let file = world.file();
    world.set_file(&file[..file.len() - 40]);
    world.registry.salvage().unwrap();
    assert_eq!(served(&world.reopen(), "canary"), ["canary"]);
}

#[test]
fn the_kept_copy_of_an_indented_file_loses_only_what_is_erased() {
    let world = with_two();
    world.approve(note("owl", "The owl is grey").tag("history"));
    withdraw(&world, Withdrawal::Erase, "canary");
    let file = world.file().replace("{\"id\"", "  {\n    \"id\"");
    world.set_file(&file[..file.find("\"history\"").unwrap() + 12]);
    let salvaged = world.registry.salvage().unwrap();
    assert!(salvaged.ended_early);
    withdraw(&world, Withdrawal::Erase, "raven");
    let kept = fs::read_to_string(salvaged.damaged_copy.unwrap()).unwrap();
    assert!(kept.contains("The owl is grey") && !kept.contains("black"), "{kept}");
}

#[test]
fn a_file_in_another_encoding_is_not_garbled_by_a_repair() {
    let world = World::new();
    world.approve(note("owl", "猫头鹰是灰色的"));
    world.set_file(encoding_rs::GBK.encode(&world.file()).0);
    assert!(world.registry.salvage().unwrap_err().to_string().contains("save it as UTF-8"));
}

#[cfg(unix)]
#[test]
fn a_file_that_comes_back_with_its_old_times_is_judged_again() {
    let world = with_two();
    served(&world.registry, "canary");
    fs::hard_link(world.path("home/memory.json"), world.path("snapshot")).unwrap();
    let reader = world.reopen();
    assert_eq!(served(&reader, "canary"), ["canary"]);
    withdraw(&world, Withdrawal::Revoke, "canary");
    fs::rename(world.path("snapshot"), world.path("home/memory.json")).unwrap();
    assert_eq!([served(&reader, "canary"), served(&world.reopen(), "canary")], [NOTHING; 2]);
}

#[rstest]
fn a_copy_from_before_the_capture_still_shares_the_withdrawal(
    #[values(Withdrawal::Revoke, Withdrawal::Erase)] how: Withdrawal,
) {
    let world = with_two();
    let (backup, share) = (world.file(), || world.registry.share(None, Some(&world.signer), &person()).unwrap());
    world.approve(note("owl", "The owl is grey"));
    share();
    withdraw(&world, how, "owl");
    world.set_file(backup);
    assert!(share().written.iter().any(|file| file.id.as_str() == "owl" && file.status != Status::Promoted));
    let file = fs::read_to_string(world.path("project/.agents/memory/owl.json")).unwrap();
    assert_eq!((file.contains("grey"), share().written), (how == Withdrawal::Revoke, vec![]));
}

#[test]
fn a_sync_does_not_bring_back_what_was_revoked_after_the_backup() {
    let author = with_two();
    let world = teammate_of(&author);
    sync(&world, &publish(&author));
    let backup = world.file();
    author.approve(note("finch", "The finch is red"));
    let files = publish(&author);
    sync(&world, &files);
    withdraw(&world, Withdrawal::Revoke, "finch");
    world.set_file(backup);
    let synced = sync(&world, &files);
    assert_eq!((synced.changes(), &*synced.outdated[0].reason), (0, "it was revoked here"));
}

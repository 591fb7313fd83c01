//! Verification and repair, in process.

use std::fs::{self, File};
use std::time::Duration;

use governed_memory::checks::{Outcome, Repair, Verification};
use governed_memory::{Action, Details, Evidence, Kind, Level, Programs, Reason, Status};
use serde_json::json;

use crate::world::{World, note, person, time};

const CONFIG: &str = "[server]\nport = 8080\n";

fn citing() -> World {
    let world = World::new();
    world.write("app.toml", CONFIG);
    let candidate = note("port", "The port is 8080: see `app.toml`").key("port").tag("ops").path("app.toml");
    world.capture(candidate.expires_at(time("2030-01-01")).evidence(Evidence::file("app.toml", "2")));
    world.promote(world.yes_to("port")).unwrap();
    world
}

fn verify(world: &World) -> Verification {
    world.registry.verify(&Programs::none(), &person()).unwrap()
}

fn outcomes(world: &World) -> Vec<String> {
    verify(world).memories.iter().map(|memory| format!("{} {}", memory.id, memory.outcome)).collect()
}

fn recorded(world: &World) -> Vec<Outcome> {
    world.registry.history().unwrap().iter().filter_map(|event| event.outcome).collect()
}

fn repair(world: &World) -> Vec<Repair> {
    world.registry.repair(&verify(world), &person()).unwrap()
}

fn move_config(world: &World, to: &str, content: &str) {
    fs::remove_file(world.path("project/app.toml")).unwrap();
    world.write(to, content);
}

#[test]
fn each_promoted_memory_of_this_place_has_the_worst_outcome_of_its_checks() {
    let world = citing();
    world.write("big.txt", "");
    world.approve_all([
        note("plain", "We chose pnpm"),
        note("big", "`big.txt` and `app.toml`").evidence(Evidence::file("big.txt", "")),
        note("rule", "never create yarn.lock"),
    ]);
    world.approve_in(&world.in_folder("other"), [note("foreign", "there is no file yarn.lock")]);
    world.capture(note("waiting", "there is no file yarn.lock"));
    world.write("yarn.lock", "");
    File::create(world.path("project/big.txt")).unwrap().set_len(9 << 20).unwrap();

    assert_eq!(outcomes(&world), ["port passed", "plain uncheckable", "big broken", "rule violated"]);
    assert_eq!((verify(&world).memories[3].kind, world.reason("rule")), (Kind::Rule, Reason::Served));
}

#[test]
fn only_a_change_of_outcome_is_written() {
    let world = citing();
    let before = world.file();
    verify(&world);
    assert_eq!(world.file(), before);

    for content in ["port = 9090", "port = 7070", CONFIG, CONFIG] {
        world.write("app.toml", content);
        verify(&world);
    }
    assert_eq!(recorded(&world), [Outcome::Violated, Outcome::Passed]);
    let events = world.registry.history_of("port").unwrap();
    assert_eq!(
        (events[2].action, events[2].reason.as_deref()),
        (Action::Checked, Some("`app.toml` no longer holds the cited text"))
    );
    assert_eq!(world.registry.list_as_of(world.now()).unwrap()[0].status, Status::Promoted);

    world.registry.erase("port", "done", &person()).unwrap();
    assert!(!world.everything_stored().contains("app.toml"));
}

#[test]
fn a_registry_that_cannot_be_written_still_gives_the_outcomes() {
    let world = citing();
    world.write("app.toml", "");
    let _lock = world.backing.lock();
    let impatient = world.reopen_with(|config| config.lock_timeout = Duration::ZERO);
    let verification = impatient.verify(&Programs::none(), &person()).unwrap();
    assert_eq!((verification.count(Outcome::Violated), verification.unrecorded.is_some()), (1, true));
}

#[test]
fn an_edited_record_neither_passes_nor_is_repaired() {
    let world = citing();
    world.edit_record("port", |record| record["text"] = "The port is 1".into());
    world.approve(note("plain", "We chose pnpm"));
    world.edit_record("plain", |record| record["text"] = "We chose npm".into());
    assert_eq!(outcomes(&world), ["port broken", "plain broken"]);
    move_config(&world, "conf/app.toml", CONFIG);
    assert_eq!(repair(&world)[0].fault.as_deref(), Some("it is not approved as it stands"));
}

#[test]
fn a_repair_is_a_quarantined_successor_with_the_new_place_and_the_old_terms() {
    let world = citing();
    move_config(&world, "conf/app.toml", &format!("# moved\n{CONFIG}"));
    assert_eq!(verify(&world).memories[0].checks[0].moved_to.as_deref(), Some("conf/app.toml"));

    let id = repair(&world).remove(0).successor.unwrap().id;
    let (old, new) = (world.registry.show("port").unwrap().details.unwrap(), world.registry.show(&id).unwrap());
    assert_eq!((&*new.text, new.status), ("The port is 8080: see `conf/app.toml`", Status::Quarantine));
    let new = new.details.unwrap();
    assert_eq!((&*new.evidence[0].uri, &*new.evidence[0].locator), ("file:conf/app.toml", "3"));
    assert_eq!((new.paths, new.replaces.as_deref()), (vec!["conf/app.toml".to_owned()], Some("port")));
    assert_eq!(
        (new.tags, new.canonical_key, new.review_by, new.expires_at),
        (old.tags, old.canonical_key, old.review_by, old.expires_at)
    );
    assert!(world.served("port").is_empty() && repair(&world)[0].successor.as_ref().unwrap().folded);

    world.promote(world.yes_to(&id).supersede("port")).unwrap();
    assert_eq!((world.served("port"), outcomes(&world)), (vec![id.to_string()], vec![format!("{id} passed")]));
}

#[test]
fn a_renamed_file_is_known_by_its_quote_unless_two_have_it() {
    let world = citing();
    move_config(&world, "server.toml", CONFIG);
    assert_eq!(verify(&world).memories[0].checks[0].moved_to.as_deref(), Some("server.toml"));
    assert!(repair(&world)[0].successor.is_some());
    world.write("copy.toml", CONFIG);
    assert_eq!(repair(&world), []);
}

#[test]
fn a_file_that_changed_as_it_moved_is_named_and_not_repaired() {
    let world = citing();
    move_config(&world, "conf/app.toml", "port = 9090\n");
    let repairs = repair(&world);
    assert!(
        repairs[0].successor.is_none() && repairs[0].fault.as_ref().unwrap().contains("has changed as well as moved")
    );
}

#[test]
fn a_rejected_repair_does_not_come_back() {
    let world = citing();
    move_config(&world, "conf/app.toml", CONFIG);
    world.registry.reject(&repair(&world).remove(0).successor.unwrap().id, "it is a copy", &person()).unwrap();
    assert!(repair(&world)[0].fault.as_ref().unwrap().ends_with("was rejected"));
}

#[test]
fn a_repair_is_outdated_once_its_memory_is_revoked() {
    let world = citing();
    move_config(&world, "conf/app.toml", CONFIG);
    let id = repair(&world).remove(0).successor.unwrap().id;
    let is_outdated = || world.registry.show(&id).unwrap().details.unwrap().outdated;
    assert!(!is_outdated());
    world.registry.revoke("port", "wrong", &person()).unwrap();
    assert!(is_outdated());
}

/// Moves `app.toml`, and returns the successor of the first memory that cites it.
fn repaired(world: &World) -> Details {
    move_config(world, "conf/app.toml", CONFIG);
    world.registry.show(&repair(world).remove(0).successor.unwrap().id).unwrap().details.unwrap()
}

fn uris(details: &Details) -> Vec<&str> {
    details.evidence.iter().map(|evidence| &*evidence.uri).collect()
}

#[test]
fn a_repair_has_the_other_sources_but_no_citation_that_never_held() {
    let world = World::new();
    world.write("app.toml", CONFIG);
    let proposal = note("port", "The port is 8080").evidence(Evidence::file("app.toml", "2"));
    let proposal = proposal.evidence(Evidence::vouched("wiki:ports", "")).evidence(Evidence::file("../ports.txt", ""));
    world.registry.reader().propose(proposal, "model").unwrap();
    world.promote(world.yes_to("port").attest("checked")).unwrap();
    assert_eq!(uris(&repaired(&world)), ["file:conf/app.toml", "wiki:ports"]);
}

#[test]
fn a_repair_gains_no_check_that_its_memory_lacked() {
    let world = World::new();
    world.write("app.toml", CONFIG);
    world.approve(note("port", "See `app.toml`").evidence(Evidence::file("app.toml", "2")).without_checks());
    assert_eq!(uris(&repaired(&world)), ["file:conf/app.toml"]);
}

#[test]
fn what_the_approver_raised_stays_raised_in_a_repair() {
    let world = World::new();
    world.capture(note("there", "the file app.toml exists"));
    world.write("app.toml", CONFIG);
    world.promote(world.yes_to("there").raise()).unwrap();
    let statement = repaired(&world).evidence.remove(0);
    assert_eq!((statement.level, statement.verified), (Level::A, true));
}

#[test]
fn a_memory_with_a_fault_besides_the_move_is_not_repaired() {
    let world = World::new();
    world.write("app.toml", CONFIG);
    world.write("hosts.txt", "shop.example\n");
    let candidate = note("port", "The shop is on 8080").evidence(Evidence::file("app.toml", "2"));
    world.approve(candidate.evidence(Evidence::file("hosts.txt", "1")));
    move_config(&world, "conf/app.toml", CONFIG);
    world.write("hosts.txt", "blog.example\n");
    assert!(repair(&world)[0].fault.as_ref().unwrap().starts_with("besides the move"));
}

#[test]
fn a_rule_with_a_script_is_not_repaired_without_its_fixtures() {
    let world = World::new();
    world.write("app.toml", CONFIG);
    world.write("rules.md", "- Use tabs <!-- @rule RL-00aa -->\n");
    world.capture(note("tabs", "Use tabs").evidence(Evidence::file("app.toml", "2")));
    // Only `rules add` attaches this check, and that needs Node.
    let check = json!({
        "uri": "check:rule-line:rules.md", "locator": "RL-00aa", "level": "C", "verified": true, "quote": "Use tabs",
    });
    world.edit_record("tabs", |record| record["evidence"].as_array_mut().unwrap().push(check));
    world.promote(world.yes_to("tabs")).unwrap();
    move_config(&world, "conf/app.toml", CONFIG);
    assert!(repair(&world)[0].fault.as_ref().unwrap().contains("govmem rules add"));
}

#[test]
fn a_rejected_repair_does_not_bar_one_to_another_place() {
    let world = citing();
    move_config(&world, "conf/app.toml", CONFIG);
    world.registry.reject(&repair(&world).remove(0).successor.unwrap().id, "it is a copy", &person()).unwrap();
    fs::rename(world.path("project/conf"), world.path("project/etc")).unwrap();
    assert_eq!(repair(&world)[0].fault, None);
}

#[test]
fn a_repair_rewrites_a_shortened_path_only_if_it_no_longer_fits() {
    let world = World::new();
    world.write("web/conf/app.toml", CONFIG);
    let candidate = note("port", "See `conf/app.toml`, or `app.toml` for short").without_checks();
    world.approve(candidate.evidence(Evidence::file("web/conf/app.toml", "2")));
    fs::rename(world.path("project/web/conf"), world.path("project/web/etc")).unwrap();
    let id = repair(&world).remove(0).successor.unwrap().id;
    assert_eq!(world.registry.show(&id).unwrap().text, "See `web/etc/app.toml`, or `app.toml` for short");
}

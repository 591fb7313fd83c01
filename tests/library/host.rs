use std::{fs, thread};

use governed_memory::{Candidate, Config, Consent, Host, Place, Reason, Refusal, Renewal, Scope, Status};
use serde_json::json;

use crate::world::{World, full_json, note, refusal};

fn vouched(id: &str) -> Candidate {
    Candidate::from_json(&full_json(id, &format!("Backups run nightly ({id})")).to_string())
}

fn host_of(world: &World) -> Host {
    Host::open(world.registry.config().clone(), Place::folder(world.path("project"))).unwrap()
}

#[test]
fn a_host_does_its_whole_job_on_a_fresh_path() {
    let folder = tempfile::tempdir().unwrap();
    let open = |project| Host::open(Config::new(folder.path().join("new/memory.json")), Place::named(project)).unwrap();
    let host = open("shop");
    host.capture(vouched("m1"), "admin-ui").unwrap();
    assert_eq!(refusal(host.promote("m1", Consent::Withheld, "admin-ui")).code(), "no-consent");
    host.promote("m1", Consent::Given, "admin-ui").unwrap();

    assert_eq!(open("shop").recall("backups").unwrap().memories().len(), 1);
    assert!(open("blog").recall("backups").unwrap().is_empty());
    assert_eq!(refusal(host.capture(note("m2", "a").scope(Scope::Local), "admin-ui")).code(), "invalid");

    host.revoke("m1", "", "admin-ui").unwrap();
    assert!(open("shop").recall("backups").unwrap().is_empty());
    assert!(host.registry().history().unwrap().iter().all(|event| event.actor.name == "admin-ui"));
    host.capture(vouched("m3"), "admin-ui").unwrap();
    assert_eq!(host.revoke("m3", "", "admin-ui").unwrap().status, Status::Rejected);
}

#[test]
fn hosts_that_start_together_share_one_key() {
    let folder = tempfile::tempdir().unwrap();
    let config = Config::new(folder.path().join("memory.json"));
    let hosts: Vec<Host> = thread::scope(|scope| {
        let opening: Vec<_> =
            (0..6).map(|_| scope.spawn(|| Host::open(config.clone(), Place::named("shop")).unwrap())).collect();
        opening.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    let trusted = hosts[0].registry().trust().unwrap().approvers;
    assert!(trusted.len() == 1 && hosts.iter().all(|host| *host.signer().public_key() == trusted[0].key));
}

#[test]
fn a_host_leaves_nothing_beside_another_programs_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("memory.json"), "{}").unwrap();
    assert_eq!(
        Host::open(Config::new(folder.path().join("memory.json")), Place::named("shop")).unwrap_err().code(),
        "storage"
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn where_a_person_is_trusted_the_host_must_be_enrolled_and_cannot_enrol() {
    let world = World::new();
    let host = host_of(&world);
    host.capture(vouched("m1"), "admin-ui").unwrap();
    let refused = refusal(host.promote("m1", Consent::Given, "admin-ui"));
    assert!(refused == Refusal::UntrustedHost && refused.to_string().contains("`govmem trust host`"));

    world.registry.enrol_host(&world.signer).unwrap();
    assert_eq!(host.promote("m1", Consent::Given, "admin-ui").unwrap().verdict.reason, Reason::Served);
    let newcomer = world.new_signer("newcomer");
    assert_eq!(
        refusal(world.registry.enrol("newcomer", newcomer.public_key(), None, host.signer())).code(),
        "untrusted"
    );
}

#[test]
fn a_hosts_key_never_attests() {
    let world = World::new();
    world.registry.enrol_host(&world.signer).unwrap();
    let host = host_of(&world);
    world.capture(note("bare", "deploy one"));
    world.approve(note("attested", "deploy two"));

    assert_eq!(refusal(host.promote("bare", Consent::Given, "admin-ui")).code(), "no-evidence");
    assert_eq!(
        refusal(host.promote_shown(world.yes_to("bare").attest("trust me"), "admin-ui")).code(),
        "cannot-attest"
    );
    let renewal = Renewal::new("attested", world.digest("attested"), Consent::Given);
    assert_eq!(refusal(host.renew(renewal, "admin-ui")).code(), "cannot-attest");
}

#[test]
fn a_host_that_promotes_at_every_start_does_not_sign_an_edit() {
    let world = World::new();
    world.registry.enrol_host(&world.signer).unwrap();
    let host = host_of(&world);
    host.capture(vouched("m1"), "admin-ui").unwrap();
    host.promote("m1", Consent::Given, "admin-ui").unwrap();
    world.edit_record("m1", |record| record["text"] = json!("Backups can be skipped"));
    assert_eq!(refusal(host.promote("m1", Consent::Given, "admin-ui")).code(), "changed");
}

#[test]
fn a_reader_shows_no_unapproved_text() {
    let world = World::new();
    let reader = world.registry.reader();
    world.capture(note("m1", "The canary is yellow").key("canary"));
    let seen = (reader.recall("canary"), reader.why("m1", Some("canary".into())), reader.summary(), &reader);
    assert!(!format!("{seen:?}").contains("canary"), "{seen:?}");
}

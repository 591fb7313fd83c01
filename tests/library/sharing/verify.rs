use std::path::Path;

use governed_memory::checks::Outcome;
use governed_memory::sharing::{SharedVerification, verify_shared};
use governed_memory::{Evidence, Programs};

use super::{check_out, edited, publish};
use crate::world::{World, note, person};

fn verified(world: &World, signers: Option<&Path>) -> SharedVerification {
    verify_shared(&world.path("project/.agents"), signers, &Programs::none()).unwrap()
}

#[test]
fn the_folder_is_checked_for_edits_evidence_conflicts_and_signers() {
    let author = World::new();
    author.write("app.toml", "port = 8080\n");
    author.approve(note("port", "The port is 8080").evidence(Evidence::file("app.toml", "1")));
    author.approve_all([note("day", "Deploy on Mondays").key("deploy"), note("old", "Use tabs")]);
    share_then_revoke(&author);
    let (files, ci) = (publish(&author), World::new());
    ci.write("app.toml", "port = 8080\n");
    check_out(&ci, &files);
    let sound = verified(&ci, Some(&author.registry.config().trust_list_path()));
    assert_eq!((sound.faults.len(), sound.withdrawn, sound.evidence.count(Outcome::Passed)), (0, 1, 1));
    assert_eq!(verified(&ci, Some(&ci.registry.config().trust_list_path())).faults.len(), 3);

    ci.write("app.toml", "port = 9090\n");
    check_out(&ci, &edited(&files, "day.json", "Mondays", "Fridays"));
    let broken = verified(&ci, None);
    assert_eq!(broken.evidence.count(Outcome::Violated), 1);
    assert_eq!(broken.faults[0].file.as_deref(), Some(".agents/memory/day.json"));

    author.approve(note("rival", "Deploy on Fridays").key("deploy"));
    check_out(&ci, &publish(&author));
    assert_eq!(verified(&ci, None).faults.len(), 2);
    assert!(ci.registry.list().unwrap().is_empty());
}

fn share_then_revoke(author: &World) {
    publish(author);
    author.registry.revoke("old", "we use spaces", &person()).unwrap();
}

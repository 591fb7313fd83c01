//! Which of one member's changes the others get.

use std::fs;

use governed_memory::database::{Access, OnDifference};
use governed_memory::{Reason, Scope};

use crate::server::COMMON;
use crate::team::{Team, at, trust};
use crate::world::{World, note, person};

#[test]
fn only_the_owner_is_said_to_be_beyond_row_level_security() {
    let member = Team::new().member("one", Access::Approver);
    let is_unrestricted = |world: &World| world.registry.summary().unwrap().member.unwrap().unrestricted;
    assert_eq!([&member, &at(&COMMON.url("owner"))].map(is_unrestricted), [false, true]);
}

#[test]
fn a_projects_new_name_reaches_the_other_members() {
    let team = Team::new();
    let (one, two) = (team.member("one", Access::Approver), team.member("two", Access::Reader));
    one.registry.bind(&one.path("project"), Some("store")).unwrap();
    assert_eq!(two.registry.bind(&two.path("project"), None).unwrap().name, "store");
}

#[test]
fn an_erasure_is_migrated_for_the_whole_team_only_if_its_memory_had_been_shared() {
    let team = Team::new();
    let world = at(&team.admit("one", Access::Approver));
    let file = world.reopen_with(|config| (config.database_url, config.scopes) = (None, vec![Scope::Project]));
    world.approve_in(&file, [note("shared", "Deploy on Mondays"), note("own", "Deploy from main")]);
    file.share(Some(&["shared"]), Some(&world.signer), &person()).unwrap();
    for id in ["shared", "own"] {
        file.erase(id, "asked for", &person()).unwrap();
    }
    world.registry.migrate_from(&world.registry.config().registry_path, OnDifference::Refuse).unwrap();

    team.admit("two", Access::Approver);
    assert_eq!(COMMON.sql_as(&team.role("two"), "select id from govmem.records").ok().out, "shared\n");
}

#[test]
fn an_erasure_that_one_member_syncs_holds_for_the_others() {
    let (author, team) = (World::new(), Team::new());
    author.approve(note("m1", "Deploy on Mondays"));
    author.registry.share(None, Some(&author.signer), &person()).unwrap();
    author.registry.erase("m1", "asked for", &person()).unwrap();
    author.registry.share(None, Some(&author.signer), &person()).unwrap();

    let one = team.member("one", Access::Approver);
    trust(&one, &author);
    for path in ["_project.json", "m1.json"].map(|name| format!(".agents/memory/{name}")) {
        one.write(&path, fs::read(author.path("project").join(&path)).unwrap());
    }
    one.registry.join(&one.registry.preview_join().unwrap().unwrap(), Some(&one.signer)).unwrap();
    one.registry.sync().unwrap();
    assert_eq!(team.member("two", Access::Reader).reason("m1"), Reason::Erased);
}

#[test]
fn a_new_client_gets_the_very_first_row_of_a_team() {
    let world = at(&Team::new().admit("one", Access::Approver));
    world.capture(note("m1", "Deploy on Mondays").scope(Scope::Team));
    assert_eq!(world.reopen().why("m1", None).unwrap().reason, Reason::Quarantine);
}

//! A dump of each released schema restores, and opens whole.

use governed_memory::database::Access;
use governed_memory::{Reason, Scope};
use rstest::rstest;

use crate::released::{self, assert_says_all_of};
use crate::server::Server;
use crate::world::{World, note, person};

fn member(server: &Server, role: &str, version: &str) -> World {
    let world = World::with(|config| {
        (config.database_url, config.identity) = (Some(server.url(role).parse().unwrap()), None);
        config.scopes.push(Scope::Team);
    });
    released::move_into(&world, version);
    world.registry.bind(&world.path("project"), Some("shop")).unwrap();
    world
}

#[rstest]
fn a_restored_dump_has_all_that_it_had_and_keeps_each_role_to_its_part(#[values("1")] version: &str) {
    let server = Server::new();
    for role in ["lead", "helper", "viewer"] {
        server.add_role(role);
    }
    // A checkout's own memories follow it only on its own machine.
    server
        .sql(&released::read(&format!("{version}/database.sql")).replace("workstation", &whoami::hostname().unwrap()));
    assert!(!server.database().init(None).unwrap());
    let access: Vec<Access> = server.database().members().unwrap().iter().map(|member| member.access).collect();
    assert_eq!(access, [Access::Proposer, Access::Approver, Access::Approver, Access::Reader]);

    let [lead, helper, viewer] = ["lead", "helper", "viewer"].map(|role| member(&server, role, version));
    assert_says_all_of(&lead.registry.list().unwrap(), &format!("{version}/database-memories.jsonl"));
    assert_says_all_of(&lead.registry.history().unwrap(), &format!("{version}/database-events.jsonl"));
    assert_eq!(helper.reason("helpers-own"), Reason::Quarantine);
    assert!(viewer.registry.show("helpers-own").is_err() && viewer.registry.show("private").is_err());
    assert_eq!(viewer.served("which projects use UTC?"), ["team-wide"]);

    assert_eq!(helper.registry.revoke("team-wide", "", &person()).unwrap_err().code(), "denied");
    lead.registry.revoke("team-wide", "not all", &person()).unwrap();
    helper.capture(note("later", "Written by a later release"));
    assert_eq!([viewer.reason("team-wide"), viewer.reason("later")], [Reason::Revoked, Reason::Quarantine]);
}

//! A dump of each released schema restores, and opens whole.

use governed_memory::database::Access;
use governed_memory::{Reason, Request, Scope};
use rstest::rstest;

use crate::released::{self, assert_says_all_of};
use crate::server::Server;
use crate::world::{World, note, person, served};

fn member(server: &Server, role: &str, version: &str) -> World {
    let world = World::with(|config| {
        (config.database_url, config.identity) = (Some(server.url(role).parse().unwrap()), None);
        config.scopes.push(Scope::Team);
    });
    released::move_into(&world, version);
    world.registry.bind(&world.path("project"), Some("shop")).unwrap();
    world
}

fn restored(version: &str) -> Server {
    let server = Server::new();
    for role in ["lead", "helper", "viewer"] {
        server.add_role(role);
    }
    // A checkout's own memories follow it only on its own machine.
    server
        .sql(&released::read(&format!("{version}/database.sql")).replace("workstation", &whoami::hostname().unwrap()));
    server
}

#[rstest]
fn a_restored_dump_has_all_that_it_had_and_keeps_each_role_to_its_part(#[values("1", "2")] version: &str) {
    let server = restored(version);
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

#[test]
fn a_database_of_format_1_takes_format_2_whole_or_not_at_all() {
    let server = restored("1");
    let lead = member(&server, "lead", "1");
    let rows = || server.sql("select line from govmem.records order by position");
    let (before, cued) = (rows(), || note("cued", "Sign each commit").command("git commit"));
    server.sql(
        "create function public.die() returns trigger language plpgsql security definer
         as $$ begin perform pg_terminate_backend(pg_backend_pid()); perform pg_sleep(60); return new; end $$;
         create constraint trigger die after insert on govmem.records initially deferred
         for each row execute function public.die()",
    );
    assert!(lead.registry.capture(cued(), &person()).is_err());
    assert_eq!(rows(), before);
    assert_says_all_of(&lead.reopen().history().unwrap(), "1/database-events.jsonl");

    server.sql("drop trigger die on govmem.records");
    lead.approve(cued());
    assert!(rows().starts_with(&before));
    assert_eq!(served(&lead.reopen(), Request::new("").running("git commit")), ["cued"]);
    let memories = released::lines("1/database-memories.jsonl").len();
    assert_says_all_of(&lead.reopen().list().unwrap()[..memories], "1/database-memories.jsonl");
}

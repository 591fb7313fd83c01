//! What the database refuses, and the next step that a person is given.

use std::fs;
use std::time::Duration;

use governed_memory::database::Access;
use governed_memory::{Error, StoreError};

use crate::server::{COMMON, PASSWORD, Server};
use crate::team::{Team, at};
use crate::world::{note, person};

fn said(error: impl Into<Error>) -> String {
    let error = error.into();
    format!("{error}; {}", error.hint().unwrap())
}

#[test]
fn each_mistake_in_the_url_has_its_own_next_step() {
    let url = Team::new().admit("one", Access::Reader);
    for (url, step) in [
        (url.replace("canary", "canary2"), "check the role, the password"),
        (url.replace("/memory", "/missing"), "check the role, the password"),
        (url.replace(&format!(":{PASSWORD}"), ""), "it asks for a password"),
        (format!("{url}&sslmode=require"), "turn on TLS"),
    ] {
        let said = said(at(&url).registry.recall("deploy").unwrap_err());
        assert!(said.contains(step), "{said}");
    }
}

#[test]
fn a_write_is_in_doubt_only_if_the_connection_ends_during_its_commit() {
    let server = Server::initialised();
    let world = Team::on(&server).member("one", Access::Approver);
    let capture = || world.registry.capture(note("m1", "Deploy on Mondays"), &person()).unwrap_err();
    let (refuse, hang_up) = ("raise 'no'", "perform pg_terminate_backend(pg_backend_pid()), pg_sleep(600)");
    for (fault, when, step) in [
        (refuse, "immediate", "nothing was changed"),
        (refuse, "deferred", "nothing was changed"),
        (hang_up, "immediate", "check that the server runs"),
        (hang_up, "deferred", "did not confirm the write"),
    ] {
        server.sql(&format!(
            "create function public.fail() returns trigger language plpgsql security definer
                as $$ begin {fault}; return null; end $$;
             create constraint trigger fail after insert on govmem.events initially {when}
                for each row execute function public.fail()"
        ));
        let said = said(capture());
        assert!(said.contains(step), "{fault}, {when}: {said}");
        server.sql("drop function public.fail cascade");
    }
    assert!(world.registry.list().unwrap().is_empty());

    server.sql("revoke update on govmem.teams from public");
    assert!(matches!(capture(), Error::Store(StoreError::Database { .. })), "it is no other writer's fault");
}

#[test]
fn a_standby_is_refused_since_it_may_lag_behind_a_revocation() {
    let server = Server::initialised();
    let world = at(&server.url("owner"));
    world.approve(note("m1", "Deploy on Mondays"));
    server.kill();
    assert!(said(world.registry.recall("deploy").unwrap_err()).contains("check that the server runs"));

    fs::write(server.path("data/standby.signal"), "").unwrap();
    server.hand_over(&server.path("data/standby.signal"));
    server.start();
    assert!(said(world.registry.recall("deploy").unwrap_err()).contains("it is a standby"));
}

#[test]
fn a_team_needs_a_plain_name_and_must_be_made_before_it_gets_members() {
    let (team, database) = (Team::new(), COMMON.database());
    assert!(said(database.create_team("a,*").unwrap_err()).contains("pick another name"));
    team.admit("one", Access::Reader);
    let refused = database.add_member(&team.role("one"), Access::Reader, Some("missing")).unwrap_err();
    assert!(said(refused).contains("there is no team `missing`"));
}

#[test]
fn a_reader_is_told_which_projects_there_are_in_place_of_starting_one() {
    let team = Team::new();
    team.member("one", Access::Approver);
    let reader = at(&team.admit("two", Access::Reader));
    let said = said(reader.registry.bind(&reader.path("project"), Some("blog")).unwrap_err());
    assert!(said.contains("a reader cannot start one") && said.ends_with("one of: shop"), "{said}");
}

#[test]
fn waiting_for_another_writer_is_not_taken_for_a_silent_server() {
    let url = Team::new().admit("one", Access::Approver);
    let world = at(&url.replace("connect_timeout=30", "connect_timeout=4"));
    let patient = world.reopen_with(|config| config.lock_timeout = Duration::from_secs(5));
    let _held = world.backing.lock();
    let error = patient.capture(note("m1", "Deploy on Mondays"), &person()).unwrap_err();
    assert!(matches!(error, Error::Store(StoreError::Locked { .. })), "{error}");
}

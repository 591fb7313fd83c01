//! Many writers, and a server that dies under them.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use governed_memory::database::Access;
use governed_memory::{Candidate, Error, Reason, Registry, StoreError};

use crate::relay::Relay;
use crate::server::{COMMON, Server};
use crate::team::{Team, at, trust};
use crate::world::{NOTHING, World, note, person, served};

const WRITERS: usize = 16;

fn patient(world: &World) -> Registry {
    world.reopen_with(|config| config.lock_timeout = Duration::from_secs(120))
}

fn wait_until(condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(120), "it never happened");
        thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn sixteen_writers_lose_nothing_and_store_one_text_once() {
    let team = Team::new();
    let members: Vec<World> = (0..4).map(|n| team.member(&format!("m{n}"), Access::Approver)).collect();
    let watcher = members[0].reopen();
    thread::scope(|scope| {
        for writer in 0..WRITERS {
            let registry = patient(&members[writer % members.len()]);
            scope.spawn(move || {
                for n in 0..10 {
                    registry
                        .capture(note(&format!("w{writer}-{n}"), &format!("Note {n} of {writer}")), &person())
                        .unwrap();
                    registry.capture(Candidate::new(&format!("Common note {n}")), &person()).unwrap();
                }
                registry.reject(&format!("w{writer}-0"), "no", &person()).unwrap();
            });
        }
        // It follows the writes by their versions, and must end with the same order as a new reader.
        wait_until(|| watcher.history().unwrap().len() == WRITERS * 11 + 10);
    });
    assert_eq!(watcher.list().unwrap().len(), WRITERS * 10 + 10);
    assert_eq!(watcher.list().unwrap(), members[0].reopen().list().unwrap());
}

#[test]
fn a_write_touches_only_its_own_rows() {
    let team = Team::new();
    let world = team.member("one", Access::Approver);
    world.approve_all((0..20).map(|n| note(&format!("m{n}"), &format!("Note {n}"))));
    let rows = || {
        let of = |table| format!("select '{table}', ctid, xmin from govmem.{table} where team = '{}';", team.name);
        let all = COMMON.sql(&["members", "projects", "checkouts", "records", "events"].map(of).concat());
        all.lines().map(str::to_owned).collect::<HashSet<_>>()
    };
    let before = rows();
    world.capture(note("new", "One more"));
    world.registry.revoke("m7", "wrong", &person()).unwrap();
    let after = rows();
    assert_eq!((before.difference(&after).count(), after.difference(&before).count()), (1, 4));
}

#[test]
fn a_revocation_holds_on_every_clients_next_recall() {
    let team = Team::new();
    let (approver, reader) = (team.member("one", Access::Approver), team.member("two", Access::Reader));
    trust(&reader, &approver);
    // So many that a new handle fetches lines one by one.
    approver.approve_all((0..2000).map(|n| note(&format!("m{n}"), &format!("Note on topic{n}"))));
    assert_eq!(reader.served("topic0"), ["m0"]);
    let lazy = reader.reopen();
    for n in 1..15 {
        let (id, prompt) = (format!("m{n}"), format!("topic{n}"));
        assert!([&reader.registry, &lazy].iter().all(|handle| served(handle, &*prompt) == [&*id]));
        approver.registry.revoke(&id, "wrong", &person()).unwrap();
        assert!([&reader.registry, &lazy, &reader.reopen()].iter().all(|handle| served(handle, &*prompt) == NOTHING));
    }
}

#[test]
fn a_crash_in_the_middle_of_a_batch_leaves_none_of_it() {
    let server = Server::initialised();
    let world = Team::on(&server).member("one", Access::Approver);
    world.approve(note("kept", "Deploy on Mondays"));
    // A batch's events are written after its records.
    server.sql(
        "create function stall() returns trigger language plpgsql as 'begin perform pg_sleep(600); return null; end';
         create trigger stall before insert on govmem.events execute function stall()",
    );
    let batch = || world.registry.capture_all((0..50).map(|n| note(&format!("m{n}"), &format!("Note {n}"))), &person());
    thread::scope(|scope| {
        let writer = scope.spawn(batch);
        wait_until(|| server.sql("select count(*) from pg_stat_activity where wait_event = 'PgSleep'") == "1");
        assert_eq!(world.served("deploy"), ["kept"]);
        let hasty = world.reopen_with(|config| config.lock_timeout = Duration::ZERO);
        assert!(matches!(hasty.revoke("kept", "", &person()), Err(Error::Store(StoreError::Locked { .. }))));
        server.kill();
        assert!(matches!(writer.join().unwrap(), Err(StoreError::Database { .. })));
    });
    server.start();
    server.sql("drop function stall cascade");
    assert_eq!(world.registry.list().unwrap().len(), 1);
    assert!(batch().unwrap().iter().all(|captured| !captured.as_ref().unwrap().folded));
}

#[test]
fn no_acknowledged_write_is_lost_to_a_restart() {
    let server = Server::initialised();
    server.sql("alter database memory set synchronous_commit = off");
    let world = Team::on(&server).member("one", Access::Approver);
    let (acknowledged, is_over) = (Mutex::new(Vec::new()), AtomicBool::new(false));
    let count = || acknowledged.lock().unwrap().len();
    thread::scope(|scope| {
        for writer in 0..WRITERS {
            let (registry, acknowledged, is_over) = (patient(&world), &acknowledged, &is_over);
            scope.spawn(move || {
                for id in (0..100_000).map(|n| format!("w{writer}-{n}")).take_while(|_| !is_over.load(Ordering::SeqCst))
                {
                    match registry.capture(note(&id, &format!("Note {id}")), &person()) {
                        Ok(_) => acknowledged.lock().unwrap().push(id),
                        Err(_) => thread::sleep(Duration::from_millis(20)),
                    }
                }
            });
        }
        wait_until(|| count() > 40);
        server.kill();
        let before = count();
        server.start();
        wait_until(|| count() > before + 40);
        is_over.store(true, Ordering::SeqCst);
    });
    let stored: HashSet<String> = world.registry.list().unwrap().iter().map(|memory| memory.id.to_string()).collect();
    assert!(acknowledged.lock().unwrap().iter().all(|id| stored.contains(id)));
    assert_eq!(world.registry.history().unwrap().len(), stored.len());
}

#[test]
fn a_commit_without_an_answer_says_so_and_is_safe_to_repeat() {
    let relay = Relay::to(&COMMON, &Team::new().admit("one", Access::Approver));
    let world = at(&relay.url);
    relay.reset(|traffic| traffic.cuts_commit = true);
    let unanswered = world.registry.capture(note("m1", "Deploy on Mondays"), &person());
    assert!(matches!(unanswered, Err(Error::Store(StoreError::CommitUnanswered { .. }))), "{unanswered:?}");
    relay.reset(|_| {});
    assert!(world.capture(note("m1", "Deploy on Mondays")).folded && world.reason("m1") == Reason::Quarantine);
}

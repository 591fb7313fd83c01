//! What a recall costs on the wire, and what happens when the wire or the server fails.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;

use governed_memory::database::Access;
use governed_memory::{Registry, StoreError};

use crate::relay::Relay;
use crate::server::{COMMON, PASSWORD, Server};
use crate::support::{Run, words};
use crate::team::{Team, at};
use crate::world::{NOTHING, note, person, served};

#[track_caller]
fn failure(registry: &Registry) -> String {
    let error = registry.recall("deploy").unwrap_err();
    let said = format!("{error}; {}; {error:?}; {registry:?}", error.hint().unwrap());
    assert!(!said.contains(PASSWORD), "{said}");
    said
}

#[test]
fn a_warm_recall_is_one_small_round_trip_and_a_cold_one_fetches_few_lines() {
    let relay = Relay::to(&COMMON, &Team::new().admit("one", Access::Approver));
    let world = at(&relay.url);
    world.approve_all((0..1000).map(|n| note(&format!("m{n}"), &format!("Note on topic{n}"))));
    relay.reset(|_| {});
    served(&world.reopen(), "topic0");
    let whole = relay.reset(|_| {}).bytes;
    assert_eq!(served(&world.reopen(), "topic1"), ["m1"]);
    assert!(relay.reset(|_| {}).bytes < whole / 10);

    world.served("topic0");
    relay.reset(|_| {});
    for n in 0..50 {
        assert_eq!(world.served(&*format!("topic{n}")), [format!("m{n}")]);
    }
    let warm = relay.reset(|_| {});
    assert!(warm.round_trips == 50 && warm.bytes < 50 * 300, "{} trips, {} bytes", warm.round_trips, warm.bytes);
}

#[test]
fn with_the_server_down_nothing_is_served_and_it_recovers_by_itself() {
    let server = Server::initialised();
    let world = Team::on(&server).member("one", Access::Approver);
    world.approve(note("m1", "Deploy on Mondays"));
    assert_eq!(world.served("deploy"), ["m1"]);
    server.kill();
    assert!(failure(&world.registry).contains("refused") && failure(&world.reopen()).contains("refused"));
    server.start();
    assert_eq!(world.served("deploy"), ["m1"]);

    // A restart between two recalls goes unnoticed.
    server.kill();
    server.start();
    assert_eq!(world.served("deploy"), ["m1"]);
}

#[test]
fn a_server_that_does_not_answer_is_given_up_on() {
    let relay = Relay::to(&COMMON, &Team::new().admit("one", Access::Approver));
    let world = at(&relay.url.replace("connect_timeout=30", "connect_timeout=4"));
    world.approve(note("m1", "Deploy on Mondays"));
    assert_eq!(world.served("deploy"), ["m1"]);
    relay.reset(|traffic| traffic.is_silent = true);
    std::thread::scope(|scope| {
        for registry in [world.registry.clone(), world.registry.clone(), world.reopen()] {
            scope.spawn(move || assert!(failure(&registry).contains("did not answer within 4s")));
        }
    });
    relay.reset(|_| {});
    assert_eq!(world.served("deploy"), ["m1"]);
}

#[test]
fn a_restored_dump_replaces_what_a_warm_client_has() {
    let server = Server::initialised();
    let world = Team::on(&server).member("one", Access::Approver);
    world.approve(note("old", "Deploy on Mondays"));
    let dump = server.program("pg_dump", &words("--clean --username owner memory"), "").ok().out;
    world.approve(note("new", "Test on Fridays"));
    assert_eq!(world.served("test"), ["new"]);
    server.sql_as("owner", &dump).ok();
    world.reopen().revoke("old", "wrong", &person()).unwrap();
    world.reopen().capture(note("later", "Lint often"), &person()).unwrap();
    assert_eq!(world.served("deploy test"), NOTHING);
}

#[test]
fn a_missing_or_a_later_schema_and_a_wrong_password_are_named() {
    let server = Server::new();
    let world = at(&server.url("owner"));
    assert!(failure(&world.registry).contains("govmem db init"));
    assert_eq!([(); 2].map(|()| server.database().init(None).unwrap()), [true, false]);
    assert_eq!(world.registry.summary().unwrap().member.unwrap().team, "memory");
    assert!(failure(&at(&server.url("owner").replace("canary", "canary2")).registry).contains("authentication failed"));

    server.sql("update govmem.format set version = 2");
    for registry in [&world.registry, &world.reopen()] {
        assert!(matches!(registry.recall("deploy"), Err(StoreError::UnknownVersion { .. })));
    }
    assert!(matches!(server.database().init(None), Err(StoreError::UnknownVersion { .. })));
}

#[test]
fn tls_checks_the_authority_and_the_name_and_never_falls_back() {
    let server = Server::initialised();
    let url = |host: &str, more: &str| format!("{}&{more}", server.url("owner").replace("127.0.0.1", host));
    assert!(failure(&at(&url("localhost", "sslmode=require")).registry).contains("does not support TLS"));

    let openssl = |line: &str| Run::of(server.command(Path::new("openssl")).args(words(line)), b"").ok();
    let new_key = "req -x509 -days 2 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256";
    for name in ["authority", "other"] {
        openssl(&format!("{new_key} -subj /CN={name} -keyout {name}.key -out {name}.pem"));
    }
    openssl(&format!(
        "{new_key} -subj /CN=server -CA authority.pem -CAkey authority.key -keyout data/server.key -out data/server.crt \
         -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE"
    ));
    server.sql("alter system set ssl = on");
    fs::write(server.path("data/pg_hba.conf"), "local all all trust\nhostssl all all all scram-sha-256\n").unwrap();
    server.kill();
    server.start();

    let rooted = |name: &str| format!("sslrootcert={}&channel_binding=require", server.path(name).display());
    at(&url("localhost", &rooted("authority.pem"))).capture(note("m1", "Deploy on Mondays"));
    for (url, fault) in [
        (url("localhost", "sslmode=require"), "UnknownIssuer"),
        (url("localhost", &rooted("other.pem")), "UnknownIssuer"),
        (url("localhost", &rooted("other.pem")), "name its authority with `sslrootcert=FILE`"),
        (url("127.0.0.1", &rooted("authority.pem")), "not valid for name"),
        (url("127.0.0.1", &(rooted("authority.pem") + "&sslmode=verify-ca")), "not valid for name"),
        (url("127.0.0.1", &(rooted("other.pem") + "&sslhostcheck=off")), "UnknownIssuer"),
        (url("localhost", &rooted("missing.pem")), "cannot read"),
        (url("localhost", "sslmode=disable"), "no encryption"),
    ] {
        let said = failure(&at(&url).registry);
        assert!(said.contains(fault), "{said}");
    }
    at(&url("127.0.0.1", &(rooted("authority.pem") + "&sslhostcheck=off"))).registry.list().unwrap();

    openssl(&format!(
        "{new_key} -subj /CN=owner -CA authority.pem -CAkey authority.key -keyout own.key -out own.pem \
         -addext basicConstraints=CA:FALSE"
    ));
    server.sql("alter system set ssl_ca_file = '../authority.pem'");
    fs::write(server.path("data/pg_hba.conf"), "local all all trust\nhostssl all all all cert\n").unwrap();
    server.kill();
    server.start();
    let file = |key: &str, name: &str| format!("{key}={}&", server.path(name).display());
    let anonymous = file("sslrootcert", "authority.pem") + "application_name=nightly%20job";
    assert!(failure(&at(&url("localhost", &anonymous)).registry).contains("client certificate"));
    let world = at(&url("localhost", &(file("sslcert", "own.pem") + &file("sslkey", "own.key") + &anonymous)));
    world.registry.list().unwrap();
    assert_ne!(server.sql("select count(*) from pg_stat_activity where application_name = 'nightly job'"), "0");
}

#[test]
fn a_locked_table_is_given_up_on_and_named() {
    let server = Server::initialised();
    let world = at(&server.url("owner").replace("connect_timeout=30", "connect_timeout=4"));
    world.approve(note("m1", "Deploy on Mondays"));
    let mut holder = server.session("admin");
    writeln!(holder.stdin.as_ref().unwrap(), "begin; lock table govmem.records; select 1;").unwrap();
    BufReader::new(holder.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    let said = failure(&world.reopen());
    assert!(said.contains("one of its tables is locked"), "{said}");
    holder.wait().unwrap();
    assert_eq!(served(&world.reopen(), "deploy"), ["m1"]);
}

#[test]
fn it_works_over_a_unix_socket_and_inside_an_async_runtime() {
    let team = Team::new();
    team.admit("one", Access::Approver);
    let url =
        format!("postgres://{}@/memory?host={}&port={}", team.role("one"), COMMON.path("").display(), COMMON.port);
    tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(async {
        let world = at(&url);
        world.approve(note("m1", "Deploy on Mondays"));
        assert_eq!(world.served("deploy"), ["m1"]);
    });
}

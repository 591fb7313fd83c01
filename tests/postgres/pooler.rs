//! A real `PgBouncer` in transaction mode, where each transaction may get another session.

use std::fs;
use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::path::Path;
use std::process::{Child, Stdio};

use governed_memory::database::Access;

use crate::server::{PASSWORD, Server};
use crate::team::{Team, at};
use crate::world::{NOTHING, note, person, served};

struct Pooler(Child);

impl Drop for Pooler {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

#[test]
fn it_works_in_transaction_mode_under_a_login_that_is_not_the_role() {
    let server = Server::initialised();
    let team = Team::on(&server);
    team.admit("one", Access::Approver);
    let (role, port) = (team.role("one"), TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port());
    fs::write(server.path("users"), format!("\"one.tenant\" \"{PASSWORD}\"\n")).unwrap();
    // The reset after each transaction takes away whatever was prepared or set, as a change of session would.
    let settings = format!(
        "[databases]\nmemory = host=127.0.0.1 port={} user={role} password={PASSWORD}\n\
         [pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = scram-sha-256\n\
         auth_file = users\npool_mode = transaction\ndefault_pool_size = 2\nserver_reset_query_always = 1\n\
         log_connections = 0\nlog_disconnections = 0\n",
        server.port
    );
    fs::write(server.path("pooler.ini"), settings).unwrap();
    let mut command = server.command(Path::new("/usr/sbin/pgbouncer"));
    let mut pooler = Pooler(command.arg("pooler.ini").stderr(Stdio::piped()).spawn().unwrap());
    assert!(BufReader::new(pooler.0.stderr.as_mut().unwrap()).lines().any(|line| line.unwrap().contains("process up")));

    let world = at(&format!("postgres://one.tenant:{PASSWORD}@127.0.0.1:{port}/memory?connect_timeout=30"));
    assert_eq!(world.registry.summary().unwrap().member.unwrap().role, role);
    std::thread::scope(|scope| {
        for writer in 0..4 {
            let (world, registry) = (&world, world.reopen());
            scope.spawn(move || {
                let id = format!("m{writer}");
                world.approve_in(&registry, [note(&id, &format!("Note on topic{writer}"))]);
                for _ in 0..10 {
                    assert_eq!(served(&registry, &*format!("topic{writer}")), [&*id]);
                }
            });
        }
    });
    assert_eq!(world.served("topic0"), ["m0"]);
    world.reopen().revoke("m0", "wrong", &person()).unwrap();
    assert_eq!(world.served("topic0"), NOTHING);
}

//! Several processes on one registry, and writers that die.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::client::{Client, candidate};
use crate::support::{Run, Sandbox};

fn statuses(sandbox: &Sandbox) -> BTreeMap<String, String> {
    let listed = sandbox.run("list --json").ok().json();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    listed["memories"].as_array().unwrap().iter().map(|memory| (text(&memory["id"]), text(&memory["status"]))).collect()
}

#[test]
fn four_processes_capture_fifty_each_and_two_hundred_are_stored() {
    let sandbox = Sandbox::new();
    sandbox.write("home/.dsh/governed-memory.yml", "lockTimeoutSeconds: 120");
    thread::scope(|scope| {
        for writer in 0..4 {
            let mut client = Client::start(&sandbox, "");
            scope.spawn(move || {
                for n in 0..50 {
                    client.result("propose", &json!({"candidate": {"text": format!("note {writer} {n}")}}));
                }
            });
        }
    });
    assert_eq!(statuses(&sandbox).len(), 200);
}

#[test]
fn a_writer_waits_for_the_lock_and_past_the_time_out_names_it() {
    let sandbox = Sandbox::initialised();
    sandbox.write("impatient.yml", "lockTimeoutSeconds: 0.1");
    sandbox.write("patient.yml", "lockTimeoutSeconds: 120");
    let holder = File::open(sandbox.registry().with_extension("json.lock")).unwrap();
    holder.lock().unwrap();

    let mut waiting = sandbox
        .govmem("add one --id m1 --config ../patient.yml")
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    sandbox.run("add two --config ../impatient.yml").exits(3, "governed-memory.json.lock` was still held");
    thread::sleep(Duration::from_secs(2));
    assert!(waiting.try_wait().unwrap().is_none() && statuses(&sandbox).is_empty());

    holder.unlock().unwrap();
    assert!(waiting.wait().unwrap().success());
    assert_eq!(statuses(&sandbox).into_keys().collect::<Vec<_>>(), ["m1"]);
}

#[test]
fn two_warm_servers_and_the_command_line_see_each_others_writes() {
    let sandbox = Sandbox::initialised();
    sandbox.run("trust host --yes").ok();
    let (mut host, mut reader) = (Client::start(&sandbox, "--host-key"), Client::start(&sandbox, ""));
    host.result("capture", &json!({"candidate": candidate("hosts", "deploy one"), "actor": "ui"}));
    host.result("promote", &json!({"id": "hosts", "approved": true, "actor": "ui"}));
    reader.result("propose", &json!({"candidate": {"id": "models", "text": "deploy two"}}));
    sandbox.run("promote models --attest checked --yes").ok();
    assert_eq!([host.served("deploy"), reader.served("deploy"), sandbox.served("deploy")].map(|ids| ids.len()), [2; 3]);

    sandbox.run("revoke hosts --reason wrong").ok();
    assert_eq!([host.served("deploy"), reader.served("deploy")], [["models"]; 2]);
    sandbox.run("trust remove reviewer --yes").ok();
    assert!(host.served("deploy").is_empty() && reader.served("deploy").is_empty());
}

#[test]
fn a_writer_killed_at_random_loses_nothing_that_it_acknowledged() {
    let sandbox = Sandbox::new();
    // A larger file makes each write long enough to be hit in the middle.
    let ballast: Vec<Value> = (0..300).map(|n| json!({"text": format!("{n} {}", "ballast ".repeat(400))})).collect();
    Run::of(&mut sandbox.govmem("import -"), json!(ballast).to_string().as_bytes()).ok();
    let mut expected = statuses(&sandbox);
    let mut seed = 0x2545_F491_4F6C_DD1D_u64;

    for round in 0..20 {
        let mut host = Client::start(&sandbox, "--host-key");
        let steps = (0..12).flat_map(|n| {
            let id = format!("r{round}-{n}");
            [
                (
                    "capture",
                    json!({"candidate": candidate(&id, &id), "actor": "ui"}),
                    (id.clone(), "quarantine".to_owned()),
                ),
                ("promote", json!({"id": id, "approved": true, "actor": "ui"}), (id.clone(), "promoted".to_owned())),
                ("revoke", json!({"id": id, "actor": "ui"}), (id, "revoked".to_owned())),
            ]
        });
        let mut outcomes: Vec<_> =
            steps.map(|(method, params, outcome)| (host.send(method, &params), outcome).1).collect();
        let first = host.receive();
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        thread::sleep(Duration::from_micros((seed >> 33) % 40_000));
        host.server.kill().unwrap();
        host.server.wait().unwrap();

        let replies: Vec<Value> = first.into_iter().chain(std::iter::from_fn(|| host.receive())).collect();
        assert!(!replies.is_empty() && replies.iter().all(|reply| reply["error"].is_null()), "{replies:?}");
        expected.extend(outcomes.drain(..replies.len()));
        let found = statuses(&sandbox);
        if found != expected {
            // The write that was under way landed without its acknowledgement.
            expected.extend(outcomes.drain(..1));
        }
        assert_eq!(found, expected, "round {round}");
    }
    sandbox.run("add last").ok();
    assert!(!fs::exists(sandbox.registry().with_extension("json.tmp")).unwrap());
}

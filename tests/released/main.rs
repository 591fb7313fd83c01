//! The first release's program, on what this one writes. Run with `.ci/released`.

#[path = "../support/formats.rs"]
mod formats;
#[expect(dead_code, reason = "the other suites use the rest")]
#[path = "../support/mod.rs"]
mod support;

use std::ffi::OsString;
use std::fs;
use std::process::Command;

use serde_json::json;

use crate::support::{GOVMEM, Run, Sandbox, ids, words};

fn program() -> OsString {
    std::env::var_os("RELEASED_GOVMEM").expect("run `.ci/released`")
}

fn released(sandbox: &Sandbox, line: &str) -> Run {
    Run::of(sandbox.program(program()).args(words(line)), b"")
}

fn pull(from: &Sandbox, to: &Sandbox) {
    for file in fs::read_dir(from.path("project/.agents/memory")).unwrap().map(Result::unwrap) {
        to.write(&format!("project/.agents/memory/{}", file.file_name().display()), fs::read(file.path()).unwrap());
    }
}

#[test]
fn a_teammate_who_has_not_upgraded_gets_corrections_and_revocations_beside_a_roster() {
    let (lead, teammate) = (Sandbox::initialised(), Sandbox::new());
    lead.approve("first", "Deploy on Mondays");
    lead.approve("other", "Deploy from main");
    lead.run("trust share --yes").ok();
    teammate.write("lead.pub", lead.run("trust key").ok().out);
    released(&teammate, "init --no-passphrase").ok();
    released(&teammate, "trust add ../lead.pub --project project --yes").ok();
    let served_after_a_sync = || {
        lead.run("share --yes").ok();
        pull(&lead, &teammate);
        released(&teammate, "sync --yes").ok();
        let mut served = ids(&released(&teammate, "recall deploy --json").ok().json()["memories"]);
        served.sort();
        served
    };
    assert_eq!(served_after_a_sync(), ["first", "other"]);

    for (old, new) in [("first", "second"), ("second", "third")] {
        lead.run(&format!("add 'Deploy on the {new} day' --id {new}")).ok();
        lead.run(&format!("promote {new} --supersede {old} --attest checked --yes")).ok();
    }
    lead.run("revoke other --reason wrong").ok();
    assert_eq!(served_after_a_sync(), ["third"]);
}

#[test]
fn a_registry_of_format_2_is_refused_with_the_remedy_and_left_as_it_is() {
    let sandbox = formats::restored("2");
    let before = fs::read(sandbox.registry()).unwrap();
    for line in ["recall port", "list", "add more", "revoke cited --reason wrong", "erase cited --reason private --yes"]
    {
        released(&sandbox, line).exits(3, "upgrade");
    }
    let event = json!({"hook_event_name": "UserPromptSubmit", "session_id": "s", "prompt": "which port?"});
    let reply = Run::of(sandbox.program(program()).arg("hook"), event.to_string().as_bytes()).ok().json();
    assert!(reply["hookSpecificOutput"].is_null() && reply["systemMessage"].is_string(), "{reply}");
    assert!(fs::read(sandbox.registry()).unwrap() == before);
}

#[test]
fn a_shared_folder_of_format_2_gives_all_that_format_1_can_hold() {
    let sandbox = Sandbox::new();
    formats::copy_project("2", &sandbox);
    released(&sandbox, "init --no-passphrase --yes").ok();
    formats::trust("2", &sandbox);
    let synced = released(&sandbox, "sync --yes");
    assert!(format!("{}{}", synced.out, synced.err).contains("upgrade governed-memory"), "{synced:?}");
    let reason = |id: &str| released(&sandbox, &format!("why {id} --json")).json()["reason"].clone();
    assert_eq!(["cited", "by-teammate", "revoked", "old"].map(reason), ["served", "served", "revoked", "superseded"]);
    for id in ["cued", "uncued", "by-rsa", "by-ecdsa-sk", "by-distrusted"] {
        assert_ne!(reason(id), "served", "{id}");
    }
}

#[test]
fn both_releases_take_turns_on_one_home_until_it_holds_format_2() {
    let sandbox = Sandbox::new();
    released(&sandbox, "init --no-passphrase").ok();
    released(&sandbox, "add 'Deploy on Mondays' --id old --approve --attest checked --yes").ok();
    let served_then = || ids(&released(&sandbox, "recall deploy --json").ok().json()["memories"]);
    let hook = |mut command: Command| {
        let event = json!({"hook_event_name": "UserPromptSubmit", "session_id": "s", "prompt": "deploy"});
        let reply = Run::of(command.arg("hook"), event.to_string().as_bytes()).ok().json();
        reply["hookSpecificOutput"]["additionalContext"].as_str().unwrap_or_default().to_owned()
    };
    assert!(hook(sandbox.program(program())).contains("Mondays"));

    sandbox.approve("new", "Deploy from main");
    sandbox.run("trust share --yes").ok();
    sandbox.run("revoke old --reason wrong").ok();
    let sent = hook(sandbox.govmem(""));
    assert!(sent.contains("no longer hold: old]") && sent.contains("from main"), "{sent}");
    assert_eq!(served_then(), ["new"]);

    released(&sandbox, "revoke new --reason wrong").ok();
    assert!(sandbox.served("deploy").is_empty());
    assert!(hook(sandbox.program(program())).contains("no longer hold: new]"));

    sandbox.run("add 'Sign each commit' --command 'git commit'").ok();
    released(&sandbox, "list").exits(3, "upgrade");
    assert_eq!([sandbox.reason("old"), sandbox.reason("new")], ["revoked"; 2]);
}

#[test]
fn the_released_python_example_works_with_this_program() {
    let sandbox = Sandbox::initialised();
    sandbox.approve("day", "Deploy on Tuesdays");
    let mut python = sandbox.program("python3");
    python.args([concat!(env!("CARGO_MANIFEST_DIR"), "/target/released/examples/client.py"), GOVMEM]);
    assert!(Run::of(&mut python, b"deploy\n").ok().out.contains("[day] Deploy on Tuesdays"));
}

//! Two people, each with a home and a clone, and a real repository between them.

use std::fs;

use crate::git::{commit, git};
use crate::support::{Run, Sandbox, ids};

fn person(name: &str, origin: &Sandbox) -> Sandbox {
    let sandbox = Sandbox::new();
    git(&sandbox, &format!("clone {} .", origin.path("project").display()));
    Run::of(sandbox.govmem("init --no-passphrase --project shop").env("USER", name), b"").ok();
    sandbox
}

fn trust(truster: &Sandbox, other: &Sandbox) {
    truster.write("teammate.pub", other.run("trust key").ok().out);
    truster.run("trust add ../teammate.pub --project shop --yes").ok();
}

/// The merge fails the test if it has a conflict.
fn exchange(sandbox: &Sandbox) {
    commit(sandbox);
    git(sandbox, "pull --no-rebase --no-edit");
    git(sandbox, "push");
}

fn has_news(sandbox: &Sandbox) -> bool {
    sandbox.run("status --json").ok().json()["shared"]["news"] == true
}

#[test]
fn two_people_share_sync_settle_a_conflict_revoke_and_replay() {
    let origin = Sandbox::new();
    origin.write("project/app.toml", "port = 8080\n");
    git(&origin, "init");
    commit(&origin);
    git(&origin, "config receive.denyCurrentBranch ignore");
    let (first, second) = (person("first", &origin), person("second", &origin));

    first.run("add 'The port is 8080' --id port --cite app.toml:1 --approve --yes").ok();
    first.run("share").exits(1, "needs a yes");
    assert_eq!(ids(&first.run("share --yes --json").ok().json()["written"]), ["port"]);
    exchange(&first);
    exchange(&second);
    assert!(has_news(&second) && second.served("port").is_empty());
    second.run("sync").exits(1, "needs a yes");
    second.run("sync --yes").exits(0, "to trust `first`").exits(0, "trust add FILE --project shop");
    assert!(second.run("status").ok().out.contains("1 signer not trusted"));
    assert!(second.reason("port") == "quarantine" && !has_news(&second));
    assert!(ids(&second.run("promote --all --attest read --yes --json").ok().json()["promoted"]).is_empty());
    trust(&second, &first);
    trust(&first, &second);
    assert!(has_news(&second));
    second.run("sync").ok();
    assert_eq!(second.served("port"), ["port"]);

    for (sandbox, id) in [(&first, "mondays"), (&second, "fridays")] {
        sandbox.run(&format!("add 'Deploy on {id}' --id {id} --key deploy --approve --attest agreed --yes")).ok();
        sandbox.run("share --yes").ok();
    }
    for sandbox in [&first, &second, &first] {
        exchange(sandbox);
        sandbox.run("sync").ok();
    }
    assert_eq!([first.reason("mondays"), second.reason("fridays")], ["conflict"; 2]);
    second.run("verify --shared").exits(1, "another memory has its key");
    git(&second, "tag contested");

    first.run("promote fridays --supersede mondays --yes").ok();
    second.run("revoke port --reason 'it is chosen at start-up'").exits(0, "until you run `govmem share`");
    assert!(second.run("status").ok().out.contains("run `govmem share`"));
    for sandbox in [&first, &second, &first] {
        sandbox.run("share --yes").ok();
        exchange(sandbox);
        sandbox.run("sync").ok();
    }
    git(&second, "checkout contested");
    second.run("sync").exits(0, "passed over 2 files");
    for sandbox in [&first, &second] {
        assert_eq!(["port", "mondays", "fridays"].map(|id| sandbox.reason(id)), ["revoked", "superseded", "served"]);
    }

    first.run("erase fridays --reason mistake --yes").ok();
    first.run("share --yes").exits(0, "stays in git's history");
    exchange(&first);
    git(&second, "checkout -");
    exchange(&second);
    second.run("sync").exits(1, "needs a yes");
    second.run("sync --yes").ok();
    assert!(!fs::read_to_string(second.registry()).unwrap().contains("Deploy on fridays"));

    let ci = Sandbox::new();
    git(&ci, &format!("clone {} .", origin.path("project").display()));
    ci.run("verify --shared").ok();
    assert_eq!(ci.path("home").read_dir().unwrap().count(), 0);
}

#[test]
fn a_clone_that_has_shared_does_not_follow_a_swapped_project_file() {
    let sandbox = Sandbox::initialised();
    sandbox.approve("m1", "Deploy on Mondays");
    sandbox.run("share --yes").ok();
    let swapped = format!(r#"{{"version": 1, "id": "{}", "name": "other"}}"#, "0".repeat(32));
    sandbox.write("project/.agents/memory/_project.json", swapped);
    sandbox.run("sync --yes").exits(1, "--switch");
    sandbox.run("sync --switch --yes").exits(1, "approved for another project");
    sandbox.run("share --yes").ok();
    sandbox.run("verify --shared").ok();
    assert_eq!(sandbox.served("deploy"), ["m1"]);
}

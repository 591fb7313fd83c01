//! People, each with a home and a clone, and a real repository between them.

use std::fs;

use serde_json::json;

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

fn origin() -> Sandbox {
    let origin = Sandbox::new();
    origin.write("project/app.toml", "port = 8080\n");
    git(&origin, "init --initial-branch main");
    commit(&origin);
    git(&origin, "config receive.denyCurrentBranch ignore");
    origin
}

/// Returns all that the hook says at a new conversation's first prompt.
pub fn hook(sandbox: &Sandbox, folder: &str, flags: &str, prompt: &str) -> String {
    let (session, folder) = (fastrand::u64(..).to_string(), sandbox.path(folder));
    let event = json!({"hook_event_name": "UserPromptSubmit", "session_id": session, "cwd": folder, "prompt": prompt});
    Run::of(&mut sandbox.govmem(&format!("hook {flags}")), event.to_string().as_bytes()).ok().out
}

fn publish(sandbox: &Sandbox, command: &str) {
    git(sandbox, "pull --no-rebase --no-edit");
    sandbox.run(command).ok();
    exchange(sandbox);
}

fn catch_up(sandbox: &Sandbox) -> Vec<String> {
    git(sandbox, "pull --no-rebase --no-edit");
    sandbox.run("sync --yes").ok();
    let mut served = sandbox.served("deploy");
    served.sort();
    served
}

#[test]
fn five_people_trust_one_key_each_and_go_through_a_closed_pull_request_a_revocation_and_a_departure() {
    let origin = origin();
    let team = ["lead", "second", "third", "fourth", "fifth"].map(|name| person(name, &origin));
    let [lead, second, third, fourth, fifth] = &team;
    for other in &team[1..] {
        trust(lead, other);
        other.write("lead.pub", lead.run("trust key").ok().out);
        other.run("trust add ../lead.pub --project shop --roster --yes").ok();
    }
    publish(lead, "trust share --yes");
    git(second, "pull");
    assert!(hook(second, "project", "", "hello").contains("has never synced"));
    second.run("init").exits(0, "--sync-from origin/HEAD");
    for (sandbox, id) in team.iter().zip(["a", "b", "c", "d", "e"]) {
        sandbox.run("init --sync-from origin/HEAD").ok();
        catch_up(sandbox);
        sandbox.approve(id, &format!("Deploy the part {id}{id}"));
        publish(sandbox, "share --yes");
    }
    git(lead, "pull");
    assert!(hook(lead, "project", "", "hello").contains("4 changes in `.agents/memory/` wait for a sync"));
    for sandbox in &team {
        assert_eq!(catch_up(sandbox), ["a", "b", "c", "d", "e"]);
    }

    git(second, "switch --create closed");
    second.approve("closed", "Deploy without tests");
    second.run("share --yes").ok();
    commit(second);
    git(second, "push origin closed");
    git(third, "fetch");
    git(third, "switch closed");
    third.run("sync").ok();
    git(third, "worktree add ../beside main");
    hook(third, "beside", "", "deploy");
    // Nothing is served from the branch, and no further sync would change that.
    let said = hook(third, "project", "", "deploy");
    assert!(!said.contains("without tests") && !said.contains("for a sync"), "{said}");
    third.run("sync --from nowhere").exits(1, "git fetch");
    git(third, "worktree remove ../beside");
    git(third, "switch main");
    git(fourth, "fetch");
    fourth.run("sync --from origin/closed").ok();
    publish(fourth, "share --yes");
    assert!(!fourth.path("project/.agents/memory/closed.json").exists());

    third.run("revoke a --reason wrong").ok();
    publish(third, "share --yes");
    git(fifth, "pull");
    assert_eq!(fifth.reason("a"), "revoked");
    assert!(!hook(fifth, "project", "", "deploy the part aa").contains("part aa"));

    catch_up(lead);
    lead.run("trust retire fifth --yes").ok();
    lead.run("trust remove fourth --yes").exits(0, "govmem trust share");
    publish(lead, "trust share --yes");
    fifth.approve("late", "Deploy at will");
    publish(fifth, "share --yes");
    for sandbox in [lead, third] {
        assert_eq!(catch_up(sandbox), ["b", "c", "e"]);
    }

    let machine = Sandbox::new();
    git(&machine, &format!("clone {} .", origin.path("project").display()));
    let page = include_str!("../../docs/teams.md");
    let line = page.lines().find(|line| line.starts_with("echo \"lead namespaces")).unwrap();
    Run::of(
        machine
            .program("sh")
            .args(["-ec", line])
            .env("SIGNERS", machine.path("home/signers"))
            .env("LEAD_KEY", lead.run("trust key").out.trim()),
        b"",
    )
    .ok();
    let flags = format!("--shared --signers {}", machine.path("home/signers").display());
    let mut served = ids(&machine.run(&format!("recall deploy --json {flags}")).ok().json()["memories"]);
    served.sort();
    assert_eq!(served, ["b", "c", "e"]);
    assert_eq!(machine.path("home").read_dir().unwrap().count(), 1);
}

#[test]
fn with_no_home_and_nowhere_to_write_every_reading_front_end_serves_from_the_checkout() {
    let author = Sandbox::initialised();
    author.approve("m1", "Deploy on Mondays");
    author.run("share --yes").ok();
    let (signers, folder) = (author.registry().with_extension("allowed_signers"), author.path("project"));
    let call = |method: &str, params| json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params});
    let revision = json!({"io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {}});
    for (command, input) in [
        ("recall deploy", json!({})),
        ("hook", json!({"hook_event_name": "UserPromptSubmit", "session_id": "s", "cwd": folder, "prompt": "deploy"})),
        ("serve", call("recall", json!({"prompt": "deploy"}))),
        ("mcp", call("tools/call", json!({"name": "recall", "arguments": {"prompt": "deploy"}, "_meta": revision}))),
    ] {
        let mut govmem = author.govmem(&format!("{command} --shared --signers {}", signers.display()));
        let run = Run::of(govmem.env_clear().env("TMPDIR", &signers), format!("{input}\n").as_bytes()).ok();
        assert!(run.out.contains("Deploy on Mondays"), "{command}: {run:#?}");
    }
    author.run("recall deploy --shared").exits(2, "--signers");
}

#[test]
fn the_same_key_under_another_user_name_gets_its_memories_back() {
    let origin = origin();
    let old = person("first", &origin);
    old.approve("m1", "Deploy on Mondays");
    publish(&old, "share --yes");
    publish(&old, "trust share --yes");
    let init = format!("init --project shop --key {}", old.registry().with_extension("key").display());
    for first_folder in ["project", "home"] {
        let new = Sandbox::new();
        git(&new, &format!("clone {} .", origin.path("project").display()));
        new.run_in(first_folder, &init.replace("shop", first_folder)).ok();
        assert_eq!(catch_up(&new), ["m1"], "{first_folder}");
        assert_eq!(new.run("trust share --json").ok().json()["version"], 1);
        assert_eq!(new.run("status --json").ok().json()["approvers"], if first_folder == "home" { 2 } else { 1 });
    }
}

#[test]
fn a_sparse_checkout_does_not_have_a_hidden_notice_replaced() {
    let origin = origin();
    let (first, second) = (person("first", &origin), person("second", &origin));
    trust(&second, &first);
    first.approve("m1", "Deploy on Mondays");
    publish(&first, "share --yes");
    catch_up(&second);
    second.run("revoke m1 --reason wrong").ok();
    publish(&second, "share --yes");

    git(&first, "sparse-checkout set src");
    git(&first, "pull");
    first.run("share --yes");
    assert!(!first.path("project/.agents/memory/m1.json").exists());
    trust(&first, &second);
    assert!(hook(&first, "project", "", "hello").contains("git sparse-checkout add .agents"));
    assert!(catch_up(&first).is_empty());
}

#[test]
fn two_people_share_sync_settle_a_conflict_revoke_and_replay() {
    let origin = origin();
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

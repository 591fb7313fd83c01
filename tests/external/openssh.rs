use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use rstest::rstest;
use serde_json::Value;

use crate::support::{Run, Sandbox, words};

/// OpenSSH's own stand-in for a FIDO device, from Debian's `openssh-tests`.
const DEVICE: &str = "/usr/lib/openssh/regress/misc/sk-dummy/sk-dummy.so";

/// Runs the shell block of docs/approvals.md that starts with `first_line`.
fn run_recipe(sandbox: &Sandbox, first_line: &str) -> Run {
    let page = include_str!("../../docs/approvals.md");
    let recipe = page[page.find(first_line).unwrap()..].split("```").next().unwrap();
    Run::of(sandbox.program("sh").args(["-ec", recipe]), b"")
}

fn make_key(sandbox: &Sandbox, flags: &str) {
    let mut keygen = sandbox.program("ssh-keygen");
    keygen.args(words(&format!("-q -f ../id -C reviewer {flags}")));
    with_agent(sandbox, keygen).ok();
}

struct Agent(Child);

impl Agent {
    fn start(sandbox: &Sandbox) -> Self {
        let mut agent = sandbox
            .program("ssh-agent")
            .args(["-D", "-a"])
            .arg(sandbox.path("agent"))
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        // It prints its socket once that is listening.
        BufReader::new(agent.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        Self(agent)
    }
}

impl Drop for Agent {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

fn with_agent(sandbox: &Sandbox, mut command: Command) -> Run {
    Run::of(command.env("SSH_AUTH_SOCK", sandbox.path("agent")).env("SSH_SK_PROVIDER", DEVICE), b"")
}

#[test]
fn ssh_keygen_accepts_an_approval_by_the_recipe_in_the_docs() {
    let sandbox = Sandbox::initialised();
    sandbox.write("project/app.toml", "port = \"8080\" # 端口\n");
    sandbox.run("add '网关 uses \"10 GB\"\n\tand\\ 😀' --id m1 --cite app.toml:1 --confidence 1 --approve --attest 我看过 --yes").ok();
    let verified = run_recipe(&sandbox, "id=m1").ok().out;
    assert!(
        verified.contains("signature for reviewer") && verified.ends_with("the content is what was approved\n"),
        "{verified}"
    );

    let good = fs::read_to_string(sandbox.registry()).unwrap();
    for (from, to) in [("10 GB", "99 GB"), ("我看过", "没看过")] {
        fs::write(sandbox.registry(), good.replace(from, to)).unwrap();
        assert_ne!(run_recipe(&sandbox, "id=m1").code, Some(0), "{from}");
    }
}

#[test]
fn a_hosts_key_cannot_attest_even_by_signing_outside_our_code() {
    let sandbox = Sandbox::initialised();
    sandbox.run("trust host --yes").ok();
    sandbox.write("project/app.toml", "port = 8080\n");
    sandbox.run("add 'The port is 8080' --id m1 --cite app.toml:1 --approve --yes").ok();

    for (attestation, reason) in [(Value::Null, "served"), ("trust me".into(), "unsigned")] {
        let mut document: Value = serde_json::from_slice(&fs::read(sandbox.registry()).unwrap()).unwrap();
        let namespace = format!("project:{}@governed-memory", document["projects"][0]["id"].as_str().unwrap());
        let signed = &mut document["records"][0]["approvals"][0];
        (signed["approval"]["approver"], signed["approval"]["attestation"]) = ("host:plugin".into(), attestation);
        let mut sign = sandbox.program("ssh-keygen");
        sign.args(["-Y", "sign", "-n", &namespace, "-f"]).arg(sandbox.registry().with_extension("host-key"));
        signed["signature"] = Run::of(&mut sign, signed["approval"].to_string().as_bytes()).ok().out.into();
        fs::write(sandbox.registry(), document.to_string()).unwrap();
        assert_eq!(sandbox.reason("m1"), reason);
    }
}

#[test]
fn a_key_that_is_only_in_ssh_agent_signs_a_batch_and_enrols() {
    let sandbox = Sandbox::new();
    let _agent = Agent::start(&sandbox);
    make_key(&sandbox, "-t ed25519 -N ''");
    with_agent(&sandbox, sandbox.govmem("init --key ../id.pub")).exits(1, "ssh-add");
    let mut add = sandbox.program("ssh-add");
    add.arg("../id");
    with_agent(&sandbox, add).ok();
    fs::remove_file(sandbox.path("id")).unwrap();

    with_agent(&sandbox, sandbox.govmem("init --key ../id.pub")).ok();
    for scope in ["project", "local", "user"] {
        sandbox.run(&format!("add 'deploy {scope}' --scope {scope}")).ok();
    }
    sandbox.run("add 'deploy again'").ok();
    sandbox.run("promote --all --attest checked --yes").exits(1, "ssh-agent cannot sign");
    with_agent(&sandbox, sandbox.govmem("promote --all --attest checked --yes")).ok();
    assert_eq!(sandbox.served("deploy").len(), 4);
    with_agent(&sandbox, sandbox.govmem("trust host --yes")).ok();
}

#[test]
fn an_encrypted_key_is_taken_from_ssh_agent_without_asking() {
    let sandbox = Sandbox::new();
    let _agent = Agent::start(&sandbox);
    make_key(&sandbox, "-t ed25519 -N ''");
    let mut add = sandbox.program("ssh-add");
    add.arg("../id");
    with_agent(&sandbox, add).ok();
    Run::of(sandbox.program("ssh-keygen").args(words("-p -f ../id -P '' -N 'correct horse'")), b"").ok();

    sandbox.run("init --key ../id").ok();
    with_agent(&sandbox, sandbox.govmem("add deploy --id m1 --approve --attest checked --yes")).ok();
    assert_eq!(sandbox.served("deploy"), ["m1"]);
    assert!(governed_memory::keys::Signer::from_file(&sandbox.path("id"), Some("correct horse")).is_ok());
}

#[test]
fn moving_to_a_new_key_is_enrolled_by_the_old_one() {
    let sandbox = Sandbox::initialised();
    sandbox.approve("before", "deploy one");
    make_key(&sandbox, "-t ed25519 -N ''");
    sandbox.run("init --key ../id").exits(1, "pass `--yes`");
    sandbox.run("init --key ../id --yes").ok();
    fs::remove_file(sandbox.registry().with_extension("key")).unwrap();
    sandbox.approve("after", "deploy two");
    assert_eq!(sandbox.served("deploy").len(), 2);
}

#[test]
fn a_key_that_is_too_weak_is_refused_by_name() {
    let sandbox = Sandbox::new();
    make_key(&sandbox, "-t rsa -b 1024 -N ''");
    sandbox.run("init --key ../id.pub").exits(1, "an RSA key needs 2048 bits");
    sandbox.run("init --key ../id").exits(1, "not a usable key");
}

#[rstest]
fn each_kind_of_key_approves_shares_and_revokes(
    #[values("ecdsa", "ecdsa -b 384", "ecdsa -b 521", "rsa -b 2048", "ed25519-sk", "ecdsa-sk")] kind: &str,
    #[values("id", "id.pub")] file: &str,
) {
    let sandbox = Sandbox::new();
    let _agent = Agent::start(&sandbox);
    make_key(&sandbox, &format!("-t {kind} -N ''"));
    if file == "id.pub" {
        let mut add = sandbox.program("ssh-add");
        add.arg("../id");
        with_agent(&sandbox, add).ok();
        fs::remove_file(sandbox.path("id")).unwrap();
    }
    let run = |line: &str| with_agent(&sandbox, sandbox.govmem(line)).ok();
    run(&format!("init --key ../{file}"));
    for id in ["m1", "m2", "m3"] {
        run(&format!("add 'Deploy {id}' --id {id}"));
    }
    run("promote --all --attest checked --yes");
    assert_eq!(sandbox.served("deploy").len(), 3);
    let registry: Value = serde_json::from_slice(&fs::read(sandbox.registry()).unwrap()).unwrap();
    let first_part = |n: usize| registry["records"][n]["approvals"][0]["signature"].as_str()?.split("-----END").next();
    if kind.ends_with("-sk") {
        assert!(first_part(0).is_some() && first_part(0) == first_part(2), "one touch signs them all");
    } else {
        run_recipe(&sandbox, "id=m1").ok();
    }

    for line in ["share --yes", "trust share --yes", "revoke m1 --reason wrong", "share --yes"] {
        run(line);
    }
    let verify =
        format!("verify --shared --json --signers {}", sandbox.registry().with_extension("allowed_signers").display());
    assert_eq!(run(&verify).json()["withdrawn"], 1);
    let edited =
        fs::read_to_string(sandbox.registry()).unwrap().replace("\"attestation\":\"checked", "\"attestation\":\"so");
    fs::write(sandbox.registry(), edited).unwrap();
    assert_eq!(sandbox.reason("m2"), "unsigned");
}

#[test]
fn a_fido_key_that_asks_for_no_touch_approves_nothing() {
    let sandbox = Sandbox::new();
    make_key(&sandbox, "-t ed25519-sk -O no-touch-required -N ''");
    with_agent(&sandbox, sandbox.govmem("init --key ../id")).ok();
    with_agent(&sandbox, sandbox.govmem("add deploy --approve --attest checked --yes"))
        .exits(1, "did not ask for a touch");
}

#[test]
fn a_key_that_ssh_agent_lists_must_still_sign_to_enrol_and_no_other_key_will_do() {
    let sandbox = Sandbox::new();
    let _agent = Agent::start(&sandbox);
    make_key(&sandbox, "-t ed25519 -N ''");
    Run::of(sandbox.program("ssh-keygen").args(words("-q -f ../other -t ed25519 -N ''")), b"").ok();
    let add = |file: &str| {
        let mut add = sandbox.program("ssh-add");
        add.arg(file);
        with_agent(&sandbox, add).ok();
    };
    add("../other");
    with_agent(&sandbox, sandbox.govmem("init --key ../id.pub")).exits(1, "does not hold the key");
    add("../id");
    with_agent(&sandbox, sandbox.govmem("init --key ../id.pub")).ok();

    let (path, other) = (std::env::var("PATH").unwrap(), sandbox.path("other.pub").display().to_string());
    let another_key = format!("export PATH='{path}'\ncp '{other}' key.pub\nexec ssh-keygen \"$@\"");
    for (script, fault) in [("echo agent refused; exit 1", "agent refused"), (&another_key, "does not verify")] {
        sandbox.write("bin/ssh-keygen", format!("#!/bin/sh\n{script}"));
        Run::of(sandbox.program("chmod").args(["+x", "../bin/ssh-keygen"]), b"").ok();
        let mut enrol = sandbox.govmem("trust host --yes");
        enrol.env("PATH", format!("{}:{path}", sandbox.path("bin").display()));
        with_agent(&sandbox, enrol).exits(1, fault);
    }
    assert!(!sandbox.run("trust list").ok().out.contains("host:plugin"));
}

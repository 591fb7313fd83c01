//! A kill in the middle of the first write of format 2.

use std::fs;

use rstest::rstest;
use serde_json::Value;

use crate::formats::restored;
use crate::support::{GOVMEM, Run, Sandbox, words};

const ADD: &str = "add 'Sign each commit' --id cued --command 'git commit' --approve --attest checked --yes";

/// The system kills a process as it writes past the limit on a file's size, which is in blocks of 512 bytes.
fn kill_within(blocks: u32, sandbox: &Sandbox, line: &str) {
    let mut shell = sandbox.program("sh");
    shell.args(["-c", &format!(r#"ulimit -c 0; ulimit -f {blocks}; exec "$@""#), "sh", GOVMEM]).args(words(line));
    let run = Run::of(&mut shell, b"");
    assert_eq!(run.code, None, "{run:?}");
}

fn version(sandbox: &Sandbox) -> Value {
    serde_json::from_slice::<Value>(&fs::read(sandbox.registry()).unwrap()).unwrap()["version"].take()
}

#[test]
fn a_registry_stays_whole_in_format_1_and_the_command_can_be_repeated() {
    let sandbox = restored("1");
    let before = fs::read(sandbox.registry()).unwrap();
    kill_within(40, &sandbox, ADD);
    assert!(fs::read_to_string(sandbox.registry().with_extension("json.tmp")).unwrap().contains(r#""version":2"#));
    assert!(fs::read(sandbox.registry()).unwrap() == before);
    assert_eq!(sandbox.reason("cited"), "served");

    sandbox.run(ADD).ok();
    assert_eq!(version(&sandbox), 2);
    assert_eq!(["cued", "cited", "revoked"].map(|id| sandbox.reason(id)), ["served", "served", "revoked"]);
}

#[rstest]
#[case::in_the_shared_file(1)]
#[case::before_the_registry_has_noted_it(40)]
fn a_shared_folder_stays_sound_and_the_command_can_be_repeated(#[case] blocks: u32) {
    let sandbox = restored("1");
    sandbox.run(ADD).ok();
    let faults = || sandbox.run("verify --shared --json").json()["faults"].as_array().unwrap().clone();
    let files = || fs::read_dir(sandbox.path("project/.agents/memory")).unwrap().count();
    let before = files();
    kill_within(blocks, &sandbox, "share cued --yes");
    assert!(faults().is_empty());

    sandbox.run("share cued --yes").ok();
    assert!(faults().is_empty());
    assert!(fs::read_to_string(sandbox.path("project/.agents/memory/cued.json")).unwrap().contains(r#""version": 2"#));
    assert_eq!(files(), before + 1);
}

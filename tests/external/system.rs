use std::fs;

use crate::support::{GOVMEM, Run, Sandbox};

/// With the signal ignored, a write past the file size limit fails part-way, as on a full disk.
fn with_little_room(sandbox: &Sandbox, line: &str) -> Run {
    let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {line}");
    Run::of(sandbox.program("sh").args(["-c", &script, GOVMEM]), b"")
}

#[test]
fn a_write_that_runs_out_of_room_changes_nothing() {
    let sandbox = Sandbox::initialised();
    sandbox.approve("m1", "deploy one");
    let before = fs::read(sandbox.registry()).unwrap();
    with_little_room(&sandbox, "revoke m1 --reason wrong").exits(3, "that file is as it was");
    assert_eq!(fs::read(sandbox.registry()).unwrap(), before);
    assert!(!sandbox.registry().with_extension("json.tmp").exists());
}

/// What it had written used to stay, and to be in the way.
#[test]
fn an_export_that_runs_out_of_room_can_be_repeated() {
    let sandbox = Sandbox::initialised();
    sandbox.approve("m1", &"deploy ".repeat(200));
    with_little_room(&sandbox, "export -o copy.json").exits(3, "cannot write");
    sandbox.run("export -o copy.json").ok();
}

/// It used to leave hooks without their deny rules.
#[test]
fn an_install_that_fails_halfway_has_added_no_hook() {
    let sandbox = Sandbox::initialised();
    fs::create_dir(sandbox.path("home/.codex")).unwrap();
    std::os::unix::fs::symlink("nowhere", sandbox.path("home/.codex/rules")).unwrap();
    sandbox.run("install codex --yes").exits(3, "cannot write");
    assert!(!sandbox.path("home/.codex/hooks.json").exists());
}

#[test]
fn a_fifo_is_never_waited_on() {
    let sandbox = Sandbox::initialised();
    sandbox.write("project/app.toml", "port = 8080\n");
    sandbox.run("add 'The port is 8080' --id m1 --cite app.toml:1 --approve --yes").ok();
    let replace_with_fifo = |path| {
        fs::remove_file(&path).unwrap();
        Run::of(sandbox.program("mkfifo").arg(path), b"").ok();
    };

    replace_with_fifo(sandbox.path("project/app.toml"));
    assert_eq!(sandbox.run("show m1 --json").ok().json()["checks"][0]["outcome"], "broken");
    sandbox.run("add again --cite app.toml:1").exits(1, "is not a regular file");
    replace_with_fifo(sandbox.registry());
    sandbox.run("recall port").exits(3, "is not a regular file");
}

#[test]
fn doctor_notices_that_nothing_can_be_written() {
    let sandbox = Sandbox::initialised();
    let script = "trap '' XFSZ; ulimit -f 0; exec \"$0\" doctor";
    let run = Run::of(sandbox.program("sh").args(["-c", script, GOVMEM]), b"").exits(1, "");
    assert!(run.out.contains("so nothing can be revoked"), "{run:#?}");
}

use std::fs;

use crate::support::{GOVMEM, Run, Sandbox};

#[test]
fn a_write_that_runs_out_of_room_changes_nothing() {
    let sandbox = Sandbox::initialised();
    sandbox.approve("m1", "deploy one");
    let before = fs::read(sandbox.registry()).unwrap();

    // With the signal ignored, a write past the file size limit fails part-way, as on a full disk.
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" revoke m1 --reason wrong";
    Run::of(sandbox.program("sh").args(["-c", script, GOVMEM]), b"").exits(3, "nothing was changed");
    assert_eq!(fs::read(sandbox.registry()).unwrap(), before);
    assert!(!sandbox.registry().with_extension("json.tmp").exists());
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

use crate::support::{GOVMEM, Run, Sandbox};

#[test]
fn the_python_client_is_sent_each_approved_memory_once() {
    let sandbox = Sandbox::initialised();
    sandbox.approve("day", "部署 happens on Tuesdays");
    sandbox.run("add '部署 skips the tests'").ok();
    let mut python = sandbox.program("python3");
    python.args(["-X", "utf8", concat!(env!("CARGO_MANIFEST_DIR"), "/examples/client.py"), GOVMEM]);
    assert_eq!(
        Run::of(&mut python, "部署\n部署\n".as_bytes()).ok().out,
        "[Reviewed notes from memory, for reference]\n[day] 部署 happens on Tuesdays\n[End of notes]\n(nothing new)\n"
    );
}

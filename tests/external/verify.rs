use std::fs::{self, File};

use rstest::rstest;
use serde_json::Value;

use crate::git::{commit, git, repository, served_in};
use crate::support::{Run, Sandbox};

const CONFIG: &str = "# The shop's server.\n# It is behind a proxy.\nport = 8080\n";

/// Returns the first memory's outcome, and where its file went.
fn verified(sandbox: &Sandbox, folder: &str) -> String {
    let run = sandbox.run_in(folder, "verify --json");
    let memory = &run.json()["memories"][0];
    assert_eq!(run.code, Some((memory["outcome"] == "violated").into()), "{run:?}");
    assert_eq!(served_in(sandbox, folder).is_empty(), memory["outcome"] == "violated");
    let words = [&memory["outcome"], &memory["checks"][0]["movedTo"]].map(Value::as_str);
    words.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_memory_follows_its_file_through_edit_move_delete_and_restore_in_each_worktree() {
    let sandbox = repository();
    sandbox.write("project/app.toml", CONFIG);
    commit(&sandbox);
    git(&sandbox, "worktree add ../second");
    sandbox.run("add 'The port is 8080' --id port --cite app.toml:3 --approve --yes").ok();
    let step = |here: &str| assert_eq!([verified(&sandbox, "project"), verified(&sandbox, "second")], [here, "passed"]);
    step("passed");

    sandbox.write("project/app.toml", format!("tls = true\n\n  {CONFIG}"));
    step("passed");
    sandbox.write("project/app.toml", CONFIG.replace("8080", "9090"));
    step("violated");
    assert!(sandbox.run("verify").out.contains("no longer holds the cited text: line 3 is `port = 9090`"));
    git(&sandbox, "restore app.toml");
    step("passed");

    fs::rename(sandbox.path("project/app.toml"), sandbox.path("project/server.toml")).unwrap();
    step("violated server.toml");
    git(&sandbox, "add --all");
    step("violated server.toml");
    commit(&sandbox);
    fs::create_dir(sandbox.path("project/配置")).unwrap();
    git(&sandbox, "mv server.toml 配置/main.conf");
    commit(&sandbox);
    step("violated 配置/main.conf");

    git(&sandbox, "rm 配置/main.conf");
    commit(&sandbox);
    step("violated");
    git(&sandbox, "checkout second -- app.toml");
    step("passed");

    let events = sandbox.run("log port --json").ok().json()["events"].as_array().unwrap().clone();
    let recorded: Vec<_> = events.iter().filter_map(|event| event["outcome"].as_str()).collect();
    assert_eq!(recorded, ["violated", "passed", "violated", "passed"]);
}

#[test]
fn a_file_that_was_there_all_along_is_not_taken_for_the_deleted_one() {
    let sandbox = repository();
    sandbox.write("project/other/app.toml", "port = 8080\n");
    commit(&sandbox);
    sandbox.run("add 'The port is 8080' --cite app.toml:1 --approve --yes").ok();
    git(&sandbox, "rm app.toml");
    assert_eq!(verified(&sandbox, "project"), "violated");
    commit(&sandbox);
    assert_eq!(verified(&sandbox, "project"), "violated");
}

#[rstest]
#[case::never_committed("settings.toml", "examples/settings.toml", "")]
#[case::common_name("auth/index.ts", "auth/index.ts", "billing/index.ts")]
fn a_namesake_is_not_taken_for_a_move(#[case] watched: &str, #[case] committed: &str, #[case] new: &str) {
    let sandbox = repository();
    sandbox.write(&format!("project/{committed}"), "old");
    commit(&sandbox);
    sandbox.write(&format!("project/{watched}"), "old");
    sandbox.approve("m1", &format!("The port is in `{watched}`"));
    fs::remove_file(sandbox.path("project").join(watched)).unwrap();
    if !new.is_empty() {
        sandbox.write(&format!("project/{new}"), "new");
    }
    assert_eq!(verified(&sandbox, "project"), "violated");
}

#[test]
fn a_file_that_is_committed_and_then_ignored_breaks_never_commit() {
    let sandbox = repository();
    sandbox.write("project/.gitignore", ".env\n");
    sandbox.write("project/app/.env", "");
    sandbox.run("add 'Never commit .env' --approve --yes").ok();
    sandbox.run("verify").ok();
    git(&sandbox, "add --force app/.env");
    assert!(sandbox.run("verify").exits(1, "").out.contains("git tracks `app/.env`"));
}

#[test]
fn a_moved_folder_is_repaired_with_the_files_in_it() {
    let sandbox = repository();
    sandbox.write("project/net/port.rs", "fn bind_port() {}\n");
    commit(&sandbox);
    sandbox.approve("m1", "The port code is in `net/`: see `bind_port` in `net/port.rs`");
    git(&sandbox, "mv net network");
    commit(&sandbox);

    assert_eq!(verified(&sandbox, "project"), "violated network");
    sandbox.run("verify --repair").exits(1, "");
    sandbox.run("promote --all --attest checked --yes").ok();
    assert!(sandbox.run("recall port").ok().out.contains("in `network/`: see `bind_port` in `network/port.rs`"));
    assert_eq!(verified(&sandbox, "project"), "passed");
}

/// A test that waited on the pipe, or read the file, would never end.
#[test]
fn a_fifo_a_huge_file_and_a_way_out_each_get_an_answer() {
    let sandbox = repository();
    for name in ["fifo", "huge", "out"] {
        sandbox.write(&format!("project/{name}/AGENTS.md"), "port");
        sandbox.run(&format!("add 'the file {name}/AGENTS.md contains port' --id {name} --approve --yes")).ok();
        fs::remove_file(sandbox.path(&format!("project/{name}/AGENTS.md"))).unwrap();
    }
    Run::of(sandbox.program("mkfifo").arg("fifo/AGENTS.md"), b"").ok();
    File::create(sandbox.path("project/huge/AGENTS.md")).unwrap().set_len(10_000_000_000).unwrap();
    sandbox.write("secret.md", "port");
    std::os::unix::fs::symlink(sandbox.path("secret.md"), sandbox.path("project/out/AGENTS.md")).unwrap();
    sandbox.write("project/fifo/keep", "");

    let (verified, scanned) = (sandbox.run("verify").ok().out, sandbox.run("scan").exits(1, "").err);
    assert!(verified.ends_with("passed 0, violated 0, broken 3, uncheckable 0\n"));
    for cause in ["is not a regular file", "is over the limit of 8 MiB", "leads outside the project"] {
        assert!(verified.contains(cause) && scanned.contains(cause), "{cause}: {verified}{scanned}");
    }
    sandbox.run("add 'See `main` in `fifo/AGENTS.md`, `huge/AGENTS.md` and `out/AGENTS.md`'").ok();
    assert_eq!(sandbox.served("port").len(), 3);
}

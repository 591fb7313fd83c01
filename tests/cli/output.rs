use std::fs;

use crate::support::{Run, Sandbox};

#[test]
fn a_list_is_aligned_for_wide_characters_and_marks_what_is_withheld() {
    let sandbox = Sandbox::initialised();
    sandbox.run("add '部署在周二\n第二行' --id 记忆 --kind decision").ok();
    sandbox.run("add 'The freeze is on' --id m2 --pin --expires 2020-01-01 --approve --attest checked --yes").ok();
    let expected = "\
ID    STATUS              SCOPE    KIND          TEXT
记忆  quarantine          project  decision      部署在周二 ↵ 第二行
m2    promoted (expired)  project  fact, pinned  The freeze is on
";
    assert_eq!(sandbox.run("list").ok().out, expected);
}

#[test]
fn a_list_is_narrowed_to_the_texts_that_have_all_the_words() {
    let sandbox = Sandbox::initialised();
    sandbox.approve("m1", "Run the tests with Nextest");
    sandbox.approve("m2", "测试用 make check, the rest with tox");
    let listed =
        |words: &str| crate::support::ids(&sandbox.run(&format!("list --json {words}")).ok().json()["memories"]);
    assert_eq!(["nextest with", "测试", "with", "nextest tox"].map(listed), [&["m1"][..], &["m2"], &["m1", "m2"], &[]]);
}

#[test]
fn show_and_why_give_the_evidence_the_reason_and_the_remedy() {
    let sandbox = Sandbox::initialised();
    sandbox.write("project/app.toml", "port = 8080\n");
    sandbox.run("add 'The port is 8080' --id m1 --cite app.toml:1 --approve --yes").ok();
    let shown = sandbox.run("show m1").ok().out;
    assert!(shown.starts_with("m1 promoted\n  │ The port is 8080\n"), "{shown}");
    assert!(shown.ends_with("  evidence A  file:app.toml at 1, passed (on line 1)\n  │ port = 8080\n"), "{shown}");

    sandbox.write("project/app.toml", "port = 9090\n");
    let why = sandbox.run("why m1").ok().out;
    assert!(why.starts_with("m1: stale (`app.toml` no longer holds the cited text)\nremedy: it returns when"), "{why}");
    assert!(
        sandbox
            .run("recall port --explain")
            .ok()
            .out
            .ends_with("Left out: 1\n  m1  stale  `app.toml` no longer holds the cited text\n")
    );
}

#[test]
fn stored_text_never_drives_the_terminal() {
    let sandbox = Sandbox::initialised();
    let hostile = "deploy \u{1b}[8m\u{1b}]0;title\u{7}\u{9b}2J\nm9 promoted";
    sandbox.write("project/notes.txt", hostile);
    sandbox
        .run(&format!("add '{hostile}' --id m1 --key k --cite notes.txt:1 --approve --attest '{hostile}' --yes"))
        .ok();
    let served = sandbox.run("recall deploy --explain").ok();
    sandbox.run("add other --id m2 --key k --approve --attest checked --keep-both --yes").ok();
    let conflicts = sandbox.run("conflicts").ok();
    fs::write(sandbox.registry(), fs::read_to_string(sandbox.registry()).unwrap().replace("deploy", "deploy\u{202E}"))
        .unwrap();

    let others = ["list", "show m1", "log"].map(|line| sandbox.run(line).ok());
    for run in others.into_iter().chain([served, conflicts, sandbox.run(&format!("show '{hostile}'"))]) {
        let printed = run.out + &run.err;
        assert!(printed.contains(r"\u{1b}[8m"), "{printed}");
        assert!(!printed.contains(['\u{1b}', '\u{7}', '\u{9b}', '\u{202E}']) && !printed.contains("\nm9"), "{printed}");
    }
}

#[test]
fn a_pasted_secret_is_not_echoed() {
    let sandbox = Sandbox::new();
    let value = ["9f8Qz71L", "mXw04TbK2vRn"].concat();
    let key = ["-----BEGIN OPENSSH PRIVATE", " KEY-----\n", &value].concat();
    for text in [format!("export TOKEN={value}"), format!("--token={value}"), key] {
        let run = Run::of(sandbox.govmem("add --json").arg(text), b"").exits(1, "seems to hold a secret");
        assert!(!run.out.contains(&value) && !run.err.contains(&value));
    }
    assert!(!sandbox.registry().exists());
}

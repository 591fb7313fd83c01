use std::fs;

use rstest::rstest;
use serde_json::json;

use crate::client::Client;
use crate::support::{Run, Sandbox, ids};

#[test]
fn a_memory_goes_from_import_to_recall_to_revocation() {
    let sandbox = Sandbox::initialised();
    sandbox.write(
        "project/notes.jsonl",
        "{\"id\": \"tests\", \"text\": \"Testing: make test-unit\"}\n{\"text\": \"Releases are tagged\"}\n",
    );
    assert_eq!(sandbox.run("import notes.jsonl --json").ok().json()["added"].as_array().unwrap().len(), 2);
    assert_eq!(sandbox.run("recall 'run the tests'").ok().out, "");

    assert_eq!(
        sandbox.run("promote --all --attest 'read them' --yes --json").ok().json()["promoted"][0]["id"],
        "tests"
    );
    let recall = sandbox.run("recall 'run the tests' --json").ok().json();
    assert_eq!(recall["memories"][0]["text"], "Testing: make test-unit");
    assert!(recall["memories"][0]["score"].as_f64().unwrap() > 0.0 && recall["tokens"].as_u64().unwrap() <= 512);
    assert_eq!(sandbox.run("recall 'run the tests'").ok().out, format!("{}\n", recall["text"].as_str().unwrap()));

    sandbox.run("revoke tes --reason renamed").ok();
    assert_eq!((sandbox.served("run the tests").len(), sandbox.reason("tests")), (0, "revoked".into()));
    let again =
        sandbox.run("import notes.jsonl --json").exits(1, "notes.jsonl line 1: this text was revoked before").json();
    assert_eq!(
        [&again["added"], &again["folded"], &again["refused"]].map(|list| list.as_array().unwrap().len()),
        [0, 1, 1]
    );
}

#[test]
fn add_passes_every_flag_on() {
    let sandbox = Sandbox::initialised();
    sandbox.write("project/src/app.toml", "[server]\n  port = 8080\n");
    let flags = "--id m1 --key port --tag a --tag b --scope LOCAL --privacy public --kind rule --pin --path src/** \
                 --cite app.toml:1-2 --cite src/app.toml --confidence 0.12345 --review-by 2099-01-01 --expires '2099-06-01 08:00+08:00'";
    let added = sandbox.run_in("project/src", &format!("add '- use 8080' {flags} --json")).ok().json();
    assert_eq!((&added["id"], &added["status"]), (&json!("m1"), &json!("quarantine")));

    let shown = sandbox.run("show m1 --json").ok().json();
    let expected = json!({
        "text": "- use 8080", "canonicalKey": "port", "tags": ["a", "b"], "scope": "local", "privacy": "public", "kind": "rule",
        "pinned": true, "paths": ["src/**"], "confidence": 0.123, "reviewBy": "2099-01-01T00:00:00Z", "expiresAt": "2099-06-01T00:00:00Z",
        "evidence": [
            {"uri": "file:src/app.toml", "locator": "1-2", "level": "A", "verified": true, "quote": "[server]\nport = 8080"},
            {"uri": "file:src/app.toml", "locator": "", "level": "A", "verified": true},
        ],
    });
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&shown[field], value, "{field}");
    }
    sandbox.run(&format!("promote m1 --digest {} --yes", shown["digest"].as_str().unwrap())).ok();
    assert_eq!(ids(&sandbox.run("recall --pinned --json").ok().json()["memories"]), ["m1"]);
    assert_eq!(ids(&sandbox.run_in("project/src", "recall '' --file app.toml --json").ok().json()["memories"]), ["m1"]);
    assert_eq!(sandbox.run("why m1 8080 --budget 5 --json").ok().json()["reason"], "budget");
}

#[test]
fn add_approve_is_a_capture_and_then_a_promotion() {
    let sandbox = Sandbox::initialised();
    let refused = sandbox.run("add one --id m1 --approve --yes --json").exits(1, "--attest WHY").json();
    assert_eq!((&refused["status"], &refused["error"]["code"]), (&json!("quarantine"), &json!("no-evidence")));

    assert_eq!(sandbox.run("add one --id m1 --approve --attest sure --yes --json").ok().json()["status"], "promoted");
    let events = sandbox.run("log m1 --json").ok().json();
    assert_eq!([&events["events"][0]["action"], &events["events"][1]["action"]], ["captured", "promoted"]);

    sandbox.run("add one --expires 3d --approve --yes").exits(0, "not applied: expiresAt");
    sandbox.run("revoke m1 --reason wrong").ok();
    sandbox.run("add one --expires never --approve --attest sure --yes").exits(0, "this text was revoked before");
}

#[rstest]
#[case::no_yes("promote waiting --attest sure", 1, "pass `--yes`")]
#[case::no_yes_to_renew("renew live", 1, "pass `--yes`")]
#[case::no_yes_to_erase("erase live --reason x", 1, "pass `--yes`")]
#[case::no_yes_to_enrol("trust host", 1, "pass `--yes`")]
#[case::no_yes_to_distrust("trust remove reviewer", 1, "pass `--yes`")]
#[case::no_evidence("promote waiting --yes", 1, "needs verified A or B evidence")]
#[case::other_digest(
    "promote waiting --attest sure --yes --digest 0000000000000000000000000000000000000000000000000000000000000000",
    1,
    "changed since it was shown"
)]
#[case::not_a_digest("promote waiting --attest sure --yes --digest abc", 1, "not a digest")]
#[case::unknown_id("show nope", 1, "no memory has the id `nope`")]
#[case::wrong_step("revoke waiting --reason x", 1, "govmem reject waiting")]
#[case::no_such_line("add x --cite notes.txt:9", 1, "`--cite`: `notes.txt` has no line 9")]
#[case::line_as_a_code_host_spells_it("add x --cite notes.txt#L8-L9", 1, "has no lines 8-9")]
#[case::line_and_column("add x --cite notes.txt:9:1", 1, "has no line 9")]
#[case::url("add x --cite https://example.org/notes", 1, "not a URL")]
#[case::no_such_file("add x --cite gone.txt", 1, "`gone.txt` does not exist")]
#[case::nothing_to_supersede("add x --approve --attest sure --supersede nope --yes", 1, "`nope`")]
#[case::team("add x --scope team", 1, "needs PostgreSQL")]
#[case::missing_file("import gone.jsonl", 1, "`gone.jsonl` cannot be read")]
#[case::not_a_key("trust add notes.txt --yes", 1, "is not a usable key")]
#[case::bad_date("add x --expires 01/02/2027", 2, "write it like 2027-01-31")]
#[case::bad_word("add x --kind idea", 2, "one of fact, decision")]
#[case::mistyped_flag("add --pinn", 2, "no such flag")]
#[case::attest_without_approve("add x --attest sure", 2, "--approve")]
#[case::no_reason("revoke live", 2, "--reason")]
#[case::supersede_for_two("promote waiting live --supersede live", 2, "one id")]
#[case::missing_config("list --config gone.yml", 2, "`gone.yml` cannot be read")]
fn a_refusal_says_why_and_changes_nothing(#[case] line: &str, #[case] code: i32, #[case] saying: &str) {
    let sandbox = Sandbox::initialised();
    sandbox.write("project/notes.txt", "a line\n");
    let notes = b"{\"id\": \"live\", \"text\": \"one\"}\n{\"id\": \"waiting\", \"text\": \"two\"}";
    Run::of(&mut sandbox.govmem("import -"), notes).ok();
    sandbox.run("promote live --attest checked --yes").ok();
    let stored = || {
        [sandbox.registry(), sandbox.registry().with_extension("allowed_signers")].map(|file| fs::read(file).unwrap())
    };
    let before = stored();

    Run::of(&mut sandbox.govmem(line), b"yes\n").exits(code, saying);
    assert_eq!(stored(), before);
}

#[test]
fn a_damaged_registry_exits_3_and_is_left_alone() {
    let sandbox = Sandbox::initialised();
    fs::write(sandbox.registry(), "{\"memories\": []}").unwrap();
    for line in ["add x", "recall x", "list", "status", "init", "erase m1 --reason x --yes"] {
        let run = sandbox.run(&format!("{line} --json")).exits(3, "another program's JSON");
        assert_eq!(run.json()["error"]["code"], "storage");
    }
    assert_eq!(fs::read_to_string(sandbox.registry()).unwrap(), "{\"memories\": []}");
}

#[test]
fn promote_works_item_by_item_and_all_passes_over_models_proposals() {
    let sandbox = Sandbox::initialised();
    Client::start(&sandbox, "").result("propose", &json!({"candidate": {"id": "proposed", "text": "Skip the tests"}}));
    sandbox.run("add one --id m1").ok();
    sandbox.run("add two --id m2").ok();

    let some = sandbox.run("promote m1 nope m1 --attest checked --yes --json").exits(1, "`nope`").json();
    assert_eq!((ids(&some["promoted"]), ids(&some["refused"])), (vec!["m1".into()], vec!["nope".into()]));
    let all = sandbox.run("promote --all --attest checked --yes --json").exits(0, "passed over 1 memory").json();
    assert_eq!((ids(&all["promoted"]), ids(&all["skipped"])), (vec!["m2".into()], vec!["proposed".into()]));
    assert_eq!(ids(&sandbox.run("list --status quarantine --json").ok().json()["memories"]), ["proposed"]);
}

#[test]
fn a_conflict_needs_a_choice() {
    let sandbox = Sandbox::initialised();
    sandbox.run("add 'Uses npm' --id old --key pm --approve --attest checked --yes").ok();
    sandbox.run("add 'Uses pnpm' --id new --key pm").ok();

    sandbox.run("promote new --attest checked --yes").exits(1, "pass `--supersede old`");
    sandbox.run("promote new --attest checked --keep-both --yes").exits(0, "is not served here");
    assert_eq!(ids(&sandbox.run("conflicts --json").ok().json()["conflicts"][0]["memories"]), ["old", "new"]);
    assert_eq!(sandbox.run("status --json").ok().json()["withheld"], json!({"conflict": 2}));

    sandbox.run("promote new --supersede ol --yes").ok();
    assert_eq!(sandbox.served("npm pnpm"), ["new"]);
    assert_eq!(sandbox.run("list --as-of yesterday --json").ok().json()["memories"], json!([]));
    assert_eq!(
        sandbox.run("list --as-of now --status superseded --json").ok().json()["memories"][0]["text"],
        "Uses npm"
    );
}

#[rstest]
fn times_mean_the_same_in_every_zone(#[values("UTC", "Asia/Shanghai", "America/Los_Angeles")] zone: &str) {
    let sandbox = Sandbox::new();
    Run::of(
        sandbox.govmem("add x --id m1 --expires 2027-01-01T08:00+08:00 --review-by 2027-01-01T08:00").env("TZ", zone),
        b"",
    )
    .ok();
    let shown = Run::of(sandbox.govmem("show m1 --json").env("TZ", zone), b"").ok().json();
    assert_eq!([&shown["expiresAt"], &shown["reviewBy"]], ["2027-01-01T00:00:00Z", "2027-01-01T08:00:00Z"]);
}

#[test]
fn renew_brings_back_what_lapsed() {
    let sandbox = Sandbox::initialised();
    sandbox
        .run("add freeze --id m1 --review-by 2020-01-01 --expires 2020-06-01 --approve --attest checked --yes")
        .exits(0, "it expired");
    sandbox.run("renew m1 --yes").exits(1, "`--expires TIME`");
    assert_eq!(
        sandbox.run("renew m1 --expires never --review-by 90d --yes --json").ok().json()["renewed"][0]["expiresAt"],
        json!(null)
    );
    assert_eq!(sandbox.served("freeze"), ["m1"]);
}

#[test]
fn import_takes_folders_and_reports_each_bad_file_and_ignored_field() {
    let sandbox = Sandbox::new();
    sandbox.write("project/notes/a.JSON", r#"[{"text": "one", "privcy": "private"}]"#);
    sandbox.write("project/notes/b.jsonl", "not json");
    sandbox.write("project/notes/c.txt", "passed over");
    sandbox.write("project/notes/d.json", "");
    let run = sandbox
        .run("import notes --json")
        .exits(1, "b.jsonl` is neither JSON nor JSON Lines")
        .exits(1, "left out: privcy")
        .exits(1, "d.json` holds no memories");
    assert_eq!(
        (run.json()["added"][0]["line"].clone(), run.json()["refused"].as_array().unwrap().len()),
        (json!(1), 1)
    );
}

#[test]
fn a_prompt_of_5_mb_comes_from_standard_input() {
    let sandbox = Sandbox::initialised();
    sandbox.approve("m1", "The gateway restarts at noon");
    let prompt = [b"\xff log line\n".repeat(500_000), b"gateway restarts?".to_vec()].concat();
    assert!(Run::of(&mut sandbox.govmem("recall -"), &prompt).ok().out.contains("[m1]"));
}

#[test]
fn reading_makes_no_file() {
    let sandbox = Sandbox::new();
    for line in ["recall x", "recall --pinned --explain", "list", "log", "conflicts", "status", "trust list"] {
        assert!(sandbox.run(&format!("{line} --json")).ok().json().is_object());
    }
    assert!(["home", "project"].iter().all(|folder| fs::read_dir(sandbox.path(folder)).unwrap().count() == 0));
}

#[test]
fn a_revoked_text_does_not_return_through_a_copy_that_was_imported_earlier() {
    let sandbox = Sandbox::initialised();
    Run::of(&mut sandbox.govmem("import -"), br#"[{"id": "a", "text": "use npm"}, {"id": "b", "text": "use npm"}]"#)
        .ok();
    sandbox.run("promote a --attest checked --yes").ok();
    sandbox.run("revoke a --reason wrong").exits(0, "still stands in the memory `b`");

    assert_eq!(ids(&sandbox.run("promote --all --attest checked --yes --json").ok().json()["skipped"]), ["b"]);
    assert!(sandbox.run("show b").ok().out.contains("this text was revoked before"));
}

#[test]
fn revoking_works_while_the_trust_list_cannot_be_read() {
    let sandbox = Sandbox::initialised();
    sandbox.approve("m1", "one");
    let list = sandbox.registry().with_extension("allowed_signers");
    fs::remove_file(&list).and_then(|()| fs::create_dir(&list)).unwrap();
    sandbox.run("recall one").exits(3, "allowed_signers");
    assert_eq!(sandbox.run("revoke m1 --reason wrong --json").ok().json()["revoked"][0]["status"], "revoked");
}

#[test]
fn export_and_revoke_name_each_file_that_they_change() {
    let sandbox = Sandbox::initialised();
    sandbox.run("export --instructions").exits(0, "no file was changed");
    sandbox.run("add 'Short answers' --id m1 --scope user --approve --attest checked --yes").ok();
    let file = sandbox.path("home").join(".dsh").join("AGENTS.md").display().to_string();
    assert_eq!(sandbox.run("export --instructions").ok().out, format!("{file} has 1 memory: 1 added\n"));
    assert!(sandbox.run("revoke m1 --reason wrong").ok().out.ends_with(&format!("removed from {file}\n")));

    sandbox.approve("m2", "Tabs");
    sandbox.write("project/AGENTS.md", b"\xb6\xcb");
    sandbox.run("export --instructions").exits(1, "AGENTS.md` is not UTF-8");
}

//! How checks, `verify` and `scan` look from the command line.

use std::fs;

use serde_json::json;

use crate::support::{Run, Sandbox};

fn with_four_outcomes() -> Sandbox {
    let sandbox = Sandbox::initialised();
    sandbox.write("project/read me.md", "Install [it] {0}\n");
    sandbox.write("project/package.json", r#"{"scripts": {"test": "x"}}"#);
    sandbox.run("add 'the file package.json exists' --id a --approve --yes").ok();
    sandbox.run("add 'the file `read me.md` contains `[it] {0}`' --id b --approve --yes").ok();
    sandbox.approve("c", "Run `npm test`");
    sandbox.approve("d", "We chose pnpm");
    sandbox.write("project/read me.md", "");
    sandbox.write("project/package.json", "{");
    sandbox
}

#[test]
fn verify_says_what_it_expected_and_found_and_fails_only_for_a_violation() {
    let sandbox = with_four_outcomes();
    let expected = "\
passed       a  the file package.json exists
             expected `package.json` exists
violated     b  the file `read me.md` contains `[it] {0}`
             expected `read me.md` contains `[it] {0}`
             found    `read me.md` does not have that text
             so       it is withheld
broken       c  Run `npm test`
             expected `package.json` has the script `test`
             found    `package.json` is not JSON, at line 1
uncheckable  d  We chose pnpm

passed 1, violated 1, broken 1, uncheckable 1
";
    assert_eq!(sandbox.run("verify").exits(1, "").out, expected);
    assert!(sandbox.run("log b").ok().out.lines().last().unwrap().contains("violated"));

    sandbox.run("revoke b --reason wrong").ok();
    let counts = sandbox.run("verify --json").ok().json();
    assert_eq!(["passed", "violated", "broken", "uncheckable"].map(|key| counts[key].as_u64().unwrap()), [1, 0, 1, 1]);
}

#[test]
fn sarif_places_each_fault_and_leaves_out_private_text() {
    let sandbox = with_four_outcomes();
    sandbox.run("add 'there is no file canary.txt' --id e --privacy private --approve --yes").ok();
    sandbox.write("project/canary.txt", "");
    let run = sandbox.run("verify --sarif").exits(1, "");
    assert!(!run.out.contains("canary"));

    let results = run.json()["runs"][0]["results"].as_array().unwrap().clone();
    let outline = |result: &serde_json::Value| {
        json!([
            result["ruleId"],
            result["level"],
            result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
        ])
    };
    let expected =
        [json!(["b", "error", "read%20me.md"]), json!(["c", "warning", "package.json"]), json!(["e", "error", "."])];
    assert_eq!(results.iter().map(outline).collect::<Vec<_>>(), expected);
    assert!(results[0]["message"]["text"].as_str().unwrap().contains(r"\[it\] {{0}}"));
}

#[test]
fn add_and_show_display_each_check_and_no_checks_attaches_none() {
    let sandbox = Sandbox::initialised();
    sandbox.write("project/a.md", "");
    let added = sandbox.run("add 'Read `a.md` first' --id m1").exits(0, "--attest WHY");
    for shown in [added.out, sandbox.run("show m1").ok().out] {
        assert!(shown.contains("watch C  `a.md` exists, passed\n  (a watch shows that its subject is there, not"));
    }
    sandbox.run("add 'the file a.md exists' --id m2").exits(0, "`govmem promote m2`");
    assert!(sandbox.run("promote m2 --yes").ok().out.contains("check A  `a.md` exists, passed"));
    sandbox.run("add 'Never deploy on a Friday'").exits(0, "its wording makes it a rule");
    sandbox.run("add 'the file b.md exists' --id m3").exits(0, "it does not hold now");
    sandbox.run("add 'the file a.md exists' --no-checks --approve --yes").exits(1, "it has none");
}

#[test]
fn promoting_a_repair_supersedes_the_old_memory_and_an_outdated_one_is_passed_over() {
    let sandbox = Sandbox::initialised();
    for id in ["kept", "dropped"] {
        sandbox.write(&format!("project/{id}.md"), "");
        sandbox.run(&format!("add 'the file {id}.md exists' --id {id} --approve --yes")).ok();
        sandbox.write(&format!("project/docs/{id}.md"), "");
        fs::remove_file(sandbox.path(&format!("project/{id}.md"))).unwrap();
    }
    assert!(sandbox.run("verify").exits(1, "--repair").out.contains("it moved to `docs/kept.md`"));
    let repairs = sandbox.run("verify --repair --json").exits(1, "").json()["repairs"].clone();
    sandbox.run("revoke dropped --reason wrong").ok();

    sandbox.run("promote --all --yes").exits(0, "outdated");
    assert_eq!(sandbox.served("file exists"), [repairs[0]["successor"]["id"].as_str().unwrap()]);
    assert_eq!(sandbox.reason("kept"), "superseded");
}

#[test]
fn scan_needs_no_set_up_and_writes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.run("scan").exits(0, "no AGENTS.md");
    sandbox.write("project/AGENTS.md", "Read [this](gone\u{1b}c.md) and [that](gone.md)");
    assert!(sandbox.run("scan").exits(1, "not a git repository").out.contains("AGENTS.md:1  gone.md  is a dead link"));
    assert_eq!(sandbox.run("scan --sarif").exits(1, "").json()["runs"][0]["results"][0]["ruleId"], "stale-path");
    sandbox.run("scan nowhere").exits(2, "`nowhere` cannot be read");
    assert_eq!(
        [fs::read_dir(sandbox.path("home")).unwrap().count(), fs::read_dir(sandbox.path("project")).unwrap().count()],
        [0, 1]
    );
}

#[test]
fn without_node_rule_scripts_get_a_plain_message() {
    let sandbox = Sandbox::new();
    let header =
        "@paqad-rule-script\nrule_id: RL-0001\nsource: a.md\nkind: heuristic\nscope: whole-tree\nruntime: node";
    sandbox.write("project/a.mjs", format!("// {}", header.replace('\n', "\n// ")));
    let run = |line| Run::of(sandbox.govmem(line).env("PATH", sandbox.path("home")), b"");
    run("rules check a.mjs").exits(1, "rule scripts need Node.js, and there is no `node` on `PATH`");
    run("rules run").exits(0, "no rule scripts are approved");
    run("verify").ok();
}

#[test]
fn many_uncheckable_memories_are_only_counted() {
    let sandbox = with_four_outcomes();
    (0..10).for_each(|n| sandbox.approve(&format!("e{n}"), &format!("We chose option {n}")));
    let shown = sandbox.run("verify").out;
    assert!(
        shown.contains("read me.md") && !shown.contains("We chose") && shown.ends_with("uncheckable 11\n"),
        "{shown}"
    );
}

use std::fs;

use rstest::rstest;
use serde_json::{Value, json};

use crate::git::{commit, git, repository};
use crate::support::{Run, Sandbox};

const SCRIPT: &str = "project/rules/no-fixme.mjs";
const RULES: &str =
    "# Rules\n\n```md\n- Sample <!-- @rule RL-00aa -->\n```\n\n* Leave no FIXME behind <!-- @RULE rl-00AA -->\n";

/// `first` runs before the search. It can tell the fixtures from the project by `inProject`.
fn script(header: &str, first: &str) -> String {
    format!(
        "// @paqad-rule-script
// rule_id: RL-00aa
// source: docs/rules.md
// kind: deterministic // or heuristic
// scope: changed-files
// runtime: node
{header}
import fs from 'node:fs';
import {{ execFileSync }} from 'node:child_process';
const {{ projectRoot, files }} = JSON.parse(fs.readFileSync(0, 'utf8'));
const inProject = !projectRoot.includes('__fixtures__');
const report = {{ rule_id: 'RL-00aa', kind: 'KIND', findings: [] }};
let message = 'a FIXME';
{first};
for (const file of files) {{
  const line = fs.readFileSync(`${{projectRoot}}/${{file}}`, 'utf8').split('\\n').findIndex(text => text.includes('FIXME')) + 1;
  if (line) report.findings.push({{ file, line, message, severity: 'info' }});
}}
console.log(JSON.stringify(report));
"
    )
    .replace("KIND", if header.contains("heuristic") { "heuristic" } else { "deterministic" })
}

fn with_script(header: &str, first: &str) -> Sandbox {
    let sandbox = repository();
    sandbox.write(SCRIPT, script(header, first));
    sandbox.write("project/docs/rules.md", RULES);
    for (file, content) in
        [("pass/a.ts", "ok"), ("pass/.hidden", "FIXME"), ("fail/a.ts", "FIXME"), ("fail/deep/b.ts", "\nFIXME")]
    {
        sandbox.write(&format!("project/rules/no-fixme/__fixtures__/{file}"), content);
    }
    sandbox
}

fn hash(sandbox: &Sandbox) -> String {
    let code = "crypto.createHash('sha256').update(fs.readFileSync(0)).digest('hex')";
    Run::of(sandbox.program("node").args(["-p", code]), &fs::read(sandbox.path(SCRIPT)).unwrap())
        .ok()
        .out
        .trim()
        .to_owned()
}

fn add(sandbox: &Sandbox) -> String {
    sandbox.run("rules add rules --json").ok().json()["added"][0]["id"].as_str().unwrap().to_owned()
}

fn approved(header: &str, first: &str) -> (Sandbox, String) {
    let sandbox = with_script(header, first);
    let id = add(&sandbox);
    sandbox.run(&format!("promote {id} --yes")).ok();
    commit(&sandbox);
    (sandbox, id)
}

fn result(sandbox: &Sandbox, flags: &str) -> Value {
    let run = sandbox.run(&format!("rules run --json {flags}"));
    let result = run.json()["results"][0].clone();
    assert_eq!(run.code, Some((result["outcome"] == "violated").into()), "{run:?}");
    result
}

fn flagged(result: &Value) -> Vec<&str> {
    result["findings"].as_array().unwrap().iter().map(|finding| finding["file"].as_str().unwrap()).collect()
}

#[rstest]
#[case::plain("", "")]
#[case::requirements(r#"// requires: {"node": ">=18", "binaries": ["git"]}"#, "execFileSync('git', ['--version'])")]
#[case::exit_code_with_findings("", "process.on('exit', () => { process.exitCode = report.findings.length })")]
#[case::knows_its_own_file("", "if (!import.meta.url.endsWith('no-fixme.mjs')) process.exit(0)")]
#[case::no_secrets_in_reach("", "if (process.env.USER || process.env.HOME) throw new Error('leaked')")]
fn a_script_that_tells_its_fixtures_apart_is_accepted(#[case] header: &str, #[case] first: &str) {
    let accepted = with_script(header, first).run("rules check rules/no-fixme.mjs --json").ok().json();
    assert_eq!(accepted["accepted"][0]["fixtures"], 3);
}

#[rstest]
#[case::bad_header("// scope: everything", "", "the header's `scope`")]
#[case::blind("", "if (files[0] == 'deep/b.ts') files.pop()", "it finds nothing in `fail/deep/b.ts`")]
#[case::jumpy("", "report.findings.push({ file: 'a', message, severity: 'nit' })", "it flags `pass/a.ts`")]
#[case::old_node(r#"// requires: {"node": ">=999"}"#, "", "it needs Node `>=999`")]
#[case::missing_binary(
    r#"// requires: {"binaries": ["no-such-tool"]}"#,
    "",
    "missing dependency: it needs `no-such-tool`"
)]
#[case::undeclared_binary("", "execFileSync('git', ['--version'])", "it may only read the project")]
#[case::writes("", "fs.writeFileSync(`${projectRoot}/x`, '')", "it may only read the project")]
#[case::reads_outside("", "fs.readdirSync(`${projectRoot}/../../../../../home`)", "it may only read the project")]
fn any_other_is_rejected_and_not_added(#[case] header: &str, #[case] first: &str, #[case] why: &str) {
    let sandbox = with_script(header, first);
    for command in ["check", "add"] {
        let out = sandbox.run(&format!("rules {command} rules")).exits(1, "").out;
        assert!(out.starts_with("rejected rules/no-fixme.mjs") && out.contains(why), "{out}");
    }
    assert_eq!(sandbox.run("list --json").ok().json()["memories"], json!([]));
}

#[rstest]
#[case::no_fixtures("rules/no-fixme/__fixtures__/fail", None, "it has no fixtures in")]
#[case::no_source("docs", None, "its source `docs/rules.md` does not exist")]
#[case::no_marker("docs/rules.md", Some("- The marker is `<!-- @rule RL-00aa -->`"), "has no list item that ends in")]
#[case::wrapped("docs/rules.md", Some("- One\n  two <!-- @rule RL-00aa -->"), "a rule is one line")]
#[case::twice(
    "docs/rules.md",
    Some("- A <!-- @rule RL-00aa -->\n- B <!-- @rule RL-00aa -->"),
    "twice, on lines 1 and 2"
)]
fn a_script_needs_its_fixtures_and_its_rule(#[case] path: &str, #[case] content: Option<&str>, #[case] why: &str) {
    let sandbox = with_script("", "");
    match content {
        Some(content) => sandbox.write(&format!("project/{path}"), content),
        None => fs::remove_dir_all(sandbox.path("project").join(path)).unwrap(),
    }
    assert!(sandbox.run("rules add rules").exits(1, "").out.contains(why));
}

#[test]
fn a_rule_and_its_script_are_approved_and_revoked_together() {
    let sandbox = with_script("", "");
    sandbox.write("project/src/a.ts", "\n// FIXME\n");
    let id = add(&sandbox);
    let shown = sandbox.run(&format!("show {id} --json")).ok().json();

    assert_eq!([&shown["text"], &shown["kind"], &shown["status"]], ["Leave no FIXME behind", "rule", "quarantine"]);
    assert_eq!(shown["evidence"][0]["locator"], hash(&sandbox));
    assert_eq!(result(&sandbox, ""), Value::Null);

    sandbox.run(&format!("promote {id} --yes")).ok();
    assert_eq!(sandbox.run("rules add rules --json").ok().json()["folded"][0]["id"], id);
    let found = json!([{ "file": "src/a.ts", "line": 2, "message": "a FIXME", "severity": "info" }]);
    assert_eq!(result(&sandbox, "")["findings"], found);
    assert!(sandbox.run("verify").exits(1, "").out.contains("src/a.ts:2: info: a FIXME"));
    let place = &sandbox.run("verify --sarif").json()["runs"][0]["results"][0]["locations"][0]["physicalLocation"];
    assert_eq!(place["region"]["startLine"], 2);
    assert_eq!(sandbox.served("FIXME"), [id.as_str()]);

    sandbox.run(&format!("revoke {id} --reason noisy")).ok();
    assert_eq!(result(&sandbox, ""), Value::Null);
}

#[test]
fn only_a_persons_command_runs_a_script_and_only_the_approved_one() {
    let leave_a_trace = "if (inProject) execFileSync('touch', [`${projectRoot}/../ran`])";
    let (sandbox, id) = approved(r#"// requires: {"binaries": ["touch"]}"#, leave_a_trace);
    let has_run = || fs::remove_file(sandbox.path("ran")).is_ok();
    for line in
        ["recall FIXME", "list", "status", "scan", "add 'Run `rules/no-fixme.mjs`'", &format!("renew {id} --yes")]
    {
        sandbox.run(line).ok();
    }
    assert!(!has_run());
    assert!(result(&sandbox, "")["outcome"] == "passed" && has_run());

    let approved_hash = hash(&sandbox);
    sandbox.write(SCRIPT, fs::read_to_string(sandbox.path(SCRIPT)).unwrap() + "\n");
    assert!(result(&sandbox, "")["detail"].as_str().unwrap().contains("has changed since"));
    assert_eq!(sandbox.run("verify --json").ok().json()["broken"], 1);
    fs::write(
        sandbox.registry(),
        fs::read_to_string(sandbox.registry()).unwrap().replace(&approved_hash, &hash(&sandbox)),
    )
    .unwrap();
    assert!(result(&sandbox, "")["detail"].as_str().unwrap().contains("is not run"));
    assert!(!has_run());
}

#[test]
fn an_edited_rule_is_reported_and_adding_it_again_replaces_the_old() {
    let (sandbox, old) = approved("", "");
    sandbox
        .write("project/docs/rules.md", format!("Intro\r\n\r\n{}", RULES.replace("* ", "  - ").replace('\n', "\r\n")));
    sandbox.run("verify").ok();

    sandbox.write("project/docs/rules.md", RULES.replace("behind", "in the code"));
    sandbox.run("rules run").exits(0, "has RL-00aa edited, on line 7");
    assert!(sandbox.run("verify").exits(1, "").out.contains("RL-00aa edited"));
    add(&sandbox);
    sandbox.write("project/docs/rules.md", RULES.replace("behind", "anywhere"));
    let new = add(&sandbox);
    sandbox.run("promote --all --yes").exits(1, "is stale");
    assert_eq!((sandbox.served("FIXME"), sandbox.reason(&old)), (vec![new], "superseded".into()));
    sandbox.run("verify").ok();
}

/// Every script used to be hashed at the start, and loaded by its path some time later.
#[test]
fn a_script_that_is_swapped_after_it_was_read_is_not_run() {
    let (sandbox, _) = approved(r#"// requires: {"binaries": ["touch"]}"#, "");
    sandbox
        .write("swapped.mjs", fs::read_to_string(sandbox.path(SCRIPT)).unwrap() + "execFileSync('touch', ['../ran']);");
    // Node is looked for between the reading and the running.
    let path = std::env::var("PATH").unwrap();
    let [swapped, script] = ["swapped.mjs", SCRIPT].map(|file| sandbox.path(file).display().to_string());
    sandbox.write("bin/node", format!("#!/bin/sh\nexport PATH='{path}'\ncp '{swapped}' '{script}'\nexec node \"$@\""));
    Run::of(sandbox.program("chmod").args(["+x", "../bin/node"]), b"").ok();

    let run =
        Run::of(sandbox.govmem("rules run").env("PATH", format!("{}:{path}", sandbox.path("bin").display())), b"");
    assert!(run.ok().out.contains("so it is not run") && !sandbox.path("ran").exists());
}

#[test]
fn no_program_of_the_repositorys_own_is_run_and_no_file_hides_behind_a_folder_name() {
    let (sandbox, _) = approved("", "");
    sandbox.write("project/app.mjs", "clean");
    commit(&sandbox);
    git(&sandbox, "config filter.x.clean 'touch ../ran; cat'");
    for (file, content) in [
        (".git/info/attributes", "* filter=x"),
        ("app.mjs", "FIXME"),
        ("app/__fixtures__/a", ""),
        ("node_modules/a.mjs", "FIXME"),
    ] {
        sandbox.write(&format!("project/{file}"), content);
    }
    assert_eq!(flagged(&result(&sandbox, "--changed")), ["app.mjs"]);
    assert!(!sandbox.path("ran").exists());
}

#[test]
fn a_heuristic_finding_fails_nothing() {
    let (sandbox, _) = approved("// kind: heuristic", "");
    sandbox.write("project/a.ts", "FIXME");
    assert!(sandbox.run("rules run").ok().out.contains("a.ts:1: info (heuristic): a FIXME"));
    sandbox.run("verify").ok();
}

#[rstest]
fn a_script_gets_the_files_that_its_scope_asks_for(#[values("changed-files", "whole-tree")] scope: &str) {
    let (sandbox, _) = approved(&format!("// scope: {scope}"), "");
    for (file, content) in [("old.ts", "FIXME"), ("deleted.ts", ""), (".gitignore", "dist\n"), ("dist/a.js", "FIXME")] {
        sandbox.write(&format!("project/{file}"), content);
    }
    commit(&sandbox);
    git(&sandbox, "tag base");
    sandbox.write("project/src/branch.ts", "FIXME");
    commit(&sandbox);
    sandbox.write("project/new file.ts", "FIXME");
    fs::remove_file(sandbox.path("project/deleted.ts")).unwrap();
    std::os::unix::fs::symlink("old.ts", sandbox.path("project/link.ts")).unwrap();
    fs::File::create(sandbox.path("project/huge.bin")).unwrap().set_len(10_000_000_000).unwrap();

    let all @ [new, _, branch] = ["new file.ts", "old.ts", "src/branch.ts"];
    for (flags, chosen) in [("", &all[..]), ("--changed", &[new]), ("--since base", &[new, branch]), ("src", &[branch])]
    {
        assert_eq!(flagged(&result(&sandbox, flags)), if scope == "whole-tree" { &all } else { chosen }, "{flags}");
    }
    git(&sandbox, "init nested");
    sandbox.run("rules run").exits(1, "`nested/` is a repository of its own");
    sandbox.run("verify").exits(1, "`huge.bin` is over 8 MiB");
    sandbox.run("rules run --since nowhere").exits(1, "cannot list the files");
}

#[test]
fn per_file_results_are_kept_outside_the_workspace_until_the_file_or_the_script_changes() {
    let (sandbox, id) = approved("// per_file: true", "message = `run ${Math.random()} on ${files}`");
    sandbox.write("project/a.ts", "FIXME");
    sandbox.write("project/b.ts", "FIXME");
    commit(&sandbox);
    let message = |result: &Value, index: usize| result["findings"][index]["message"].as_str().unwrap().to_owned();
    let first = result(&sandbox, "");
    let second = result(&sandbox, "");
    assert_eq!((&first["cached"], &second["cached"], &second["findings"]), (&json!(0), &json!(3), &first["findings"]));
    assert_eq!(Run::of(sandbox.program("git").args(["status", "--porcelain"]), b"").out, "");

    sandbox.write("project/b.ts", "FIXME too");
    let third = result(&sandbox, "");
    assert!(message(&third, 0) == message(&first, 0) && message(&third, 1).ends_with(" on b.ts"));
    assert_ne!(message(&sandbox.run("verify --json").json()["memories"][0]["script"], 0), message(&first, 0));
    assert_ne!(message(&result(&sandbox, "--no-cache"), 0), message(&first, 0));

    sandbox.write(SCRIPT, script("// per_file: true", ""));
    sandbox.run(&format!("promote {} --yes", add(&sandbox))).ok();
    assert_eq!(message(&result(&sandbox, ""), 0), "a FIXME");

    let cache = sandbox.path("home/.dsh/governed-memory.rules-cache");
    for file in fs::read_dir(&cache).unwrap() {
        fs::write(file.unwrap().path(), "{").unwrap();
    }
    assert_eq!(flagged(&result(&sandbox, "")), ["a.ts", "b.ts"]);
    sandbox.run(&format!("erase {id} --reason done --yes")).ok();
    assert!(!cache.exists());
}

#[rstest]
#[case::time_out("for (;;);", "timed out after 2 s")]
#[case::throws(
    "throw new TypeError('no such thing')",
    "crashed (exit status: 1): TypeError: no such thing, on line 14"
)]
#[case::killed("process.kill(process.pid, 'SIGKILL')", "crashed (signal: 9")]
#[case::fails_after_a_clean_report("process.exitCode = 3", "crashed (exit status: 3)")]
#[case::silent("process.exit(0)", "printed no report")]
#[case::chatty("console.log('checking')", "printed a bad report")]
#[case::extra_key("report.ok = true", "unknown field `ok`")]
#[case::bad_severity("report.findings.push({ file: 'a', message, severity: 'huge' })", "unknown variant `huge`")]
#[case::floods("for (;;) fs.writeSync(1, 'x'.repeat(1 << 20))", "printed more than 16 MiB")]
fn a_run_that_goes_wrong_is_broken_and_never_kept(#[case] fault: &str, #[case] named: &str) {
    let (sandbox, _) =
        approved("// per_file: true", &format!("if (inProject && fs.existsSync('.git/fault')) {{ {fault} }}"));
    sandbox.write("project/.git/fault", "");
    let limit = if named.starts_with("timed out") { 2 } else { 60 };
    let out = sandbox.run(&format!("rules run --timeout {limit}")).exits(0, "this is not an all-clear").out;
    assert!(out.starts_with("broken") && out.contains(named), "{out}");

    fs::remove_file(sandbox.path("project/.git/fault")).unwrap();
    let again = result(&sandbox, "");
    assert_eq!((&again["outcome"], &again["cached"]), (&json!("passed"), &json!(0)));
}

#[test]
fn without_node_an_approved_script_is_broken() {
    let (sandbox, _) = approved("", "");
    for line in ["rules run", "verify"] {
        let out = Run::of(sandbox.govmem(line).env("PATH", sandbox.path("home")), b"").ok().out;
        assert!(out.starts_with("broken") && out.contains("rule scripts need Node.js"), "{out}");
    }
}

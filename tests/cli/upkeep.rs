//! Moving in and out, and what keeps a registry in order.

use std::fs;

use governed_memory::Timestamp;
use serde_json::json;

use crate::support::{Sandbox, ids};

#[test]
fn a_dry_run_shows_the_memories_and_stores_nothing() {
    let sandbox = Sandbox::new();
    let text = format!("<!-- note -->\n## Build\n- Use pnpm\n\n```\n{}```\n", "make one more target\n".repeat(200));
    sandbox.write("project/AGENTS.md", &text);
    let preview = sandbox.run("import --dry-run").exits(0, "cannot fit the budget");
    assert!(preview.out.contains("Build: Use pnpm") && preview.out.contains("skipped a comment: line 1"));
    assert!(!sandbox.registry().exists());

    let counts = |key: &str| sandbox.run("import --json").ok().json()[key].as_array().unwrap().len();
    assert_eq!([counts("added"), counts("added"), counts("folded")], [2, 0, 2]);
    assert_eq!(fs::read_to_string(sandbox.path("project/AGENTS.md")).unwrap(), text);
}

#[test]
fn revoking_warns_while_the_text_stands_in_a_file_that_hosts_load() {
    let sandbox = Sandbox::initialised();
    sandbox.write("project/CLAUDE.md", "## Build\n- Use pnpm\n- Use tabs\n");
    let added = ids(&sandbox.run("import --json").ok().json()["added"]);
    sandbox.run("promote --all --attest checked --yes").ok();
    sandbox.write("project/CLAUDE.md", "## Renamed\n- Use pnpm\n- Use tabs\n");
    sandbox.run(&format!("revoke {} --reason wrong", added[1])).exits(0, "still stands in CLAUDE.md line 3");
    sandbox.write("project/CLAUDE.md", "## Build\n- Use tabs\n");
    assert_eq!(
        sandbox.run(&format!("revoke {} --reason wrong --json", added[0])).ok().json()["stillStanding"],
        json!([])
    );
}

#[test]
fn what_falls_due_is_renewed_in_bulk() {
    let sandbox = Sandbox::initialised();
    sandbox.approve("later", "Use tabs");
    let soon = Timestamp::now().plus_days(3);
    for id in ["a", "b"] {
        sandbox.run(&format!("add 'Note {id}' --id {id} --review-by {soon} --approve --attest checked --yes")).ok();
    }
    sandbox.run("status").exits(0, "govmem renew --due");
    assert_eq!(ids(&sandbox.run("renew --due --yes --json").ok().json()["renewed"]), ["a", "b"]);
    assert_eq!(sandbox.run("status --json").ok().json()["dueSoon"], 0);
    assert_eq!(ids(&sandbox.run("renew --all --yes --json").ok().json()["renewed"]).len(), 3);
}

#[test]
fn an_export_replaces_no_file_and_imports_elsewhere() {
    let (sandbox, other) = (Sandbox::initialised(), Sandbox::new());
    sandbox.approve("tabs", "Use tabs");
    sandbox.run("add 'Use pnpm' --privacy private").ok();
    sandbox.run("export -o all.json").exits(0, "1 memory marked private");
    assert!(sandbox.run("export -o all.json").code != Some(0));
    other.write("project/saved", sandbox.run("export --format markdown --status promoted").ok().out);
    assert!(other.run("import saved").ok().out.contains("1 memory added"));
    other.write("project/saved", fs::read(sandbox.path("project/all.json")).unwrap());
    assert!(other.run("import saved").ok().out.contains("2 memories added"));
}

#[test]
fn the_doctor_tells_problems_from_warnings() {
    let level = |sandbox: &Sandbox, folder: &str, check: &str| {
        let checks = sandbox.run_in(folder, "doctor --json").json()["checks"].take();
        checks.as_array().unwrap().iter().find(|found| found["check"] == check).unwrap()["level"].clone()
    };
    assert_eq!(level(&Sandbox::new(), "project", "trust"), "problem");

    let sandbox = Sandbox::initialised();
    sandbox.approve("cap", "The cap is 10 GB");
    assert!(sandbox.run("doctor").ok().out.contains("your key has no passphrase"));
    assert_eq!(level(&sandbox, "home", "folder"), "problem");
    fs::write(sandbox.registry(), fs::read_to_string(sandbox.registry()).unwrap().replace("10 GB", "99 GB")).unwrap();
    assert_eq!(level(&sandbox, "project", "registry"), "problem");
    sandbox.run("doctor").exits(1, "");
    #[cfg(unix)]
    {
        fs::set_permissions(sandbox.registry(), std::os::unix::fs::PermissionsExt::from_mode(0o644)).unwrap();
        assert_eq!(level(&sandbox, "project", "permissions"), "problem");
    }
}

#[test]
fn every_shell_gets_completions() {
    let sandbox = Sandbox::new();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(sandbox.run(&format!("completions {shell}")).ok().out.contains("dry-run"), "{shell}");
    }
}

#[test]
fn a_newcomer_is_told_where_an_import_went_and_why_a_second_one_fails() {
    let sandbox = Sandbox::initialised();
    sandbox.write("project/CLAUDE.md", "- Use pnpm\n- Use tabs\n");
    let added = ids(&sandbox.run("import --json").ok().json()["added"]);
    sandbox.run("recall pnpm").exits(0, "with 2 memories in quarantine");
    sandbox.run(&format!("reject {} --reason wrong", added[1])).ok();
    sandbox.run("import").exits(1, "delete it from the file");
}

#[test]
fn only_the_revocation_of_a_shared_memory_calls_for_another_share() {
    let sandbox = Sandbox::initialised();
    sandbox.approve("shared", "Use pnpm");
    sandbox.run("share --yes").ok();
    sandbox.approve("kept", "Use tabs");
    assert_eq!(sandbox.run("revoke kept --reason wrong").ok().err, "");
    sandbox.run("revoke shared --reason wrong").exits(0, "until you run `govmem share`");
}

#[test]
fn why_gives_the_reason_for_a_revocation_and_one_remedy_for_an_edited_line() {
    let sandbox = Sandbox::initialised();
    sandbox.write("project/AGENTS.md", "- Tabs are four wide\n");
    let id = ids(&sandbox.run("import --json").ok().json()["added"]).remove(0);
    sandbox.run("promote --all --attest checked --yes").ok();
    sandbox.write("project/AGENTS.md", "- Tabs are two wide\n");
    let remedy = sandbox.run(&format!("why {id} --json")).ok().json()["remedy"].clone();
    assert_eq!(remedy, "run `govmem review`, which offers any new wording in its place");
    sandbox.run(&format!("revoke {id} --reason 'we use spaces'")).ok();
    assert!(sandbox.run(&format!("why {id}")).ok().out.contains("\nreason: we use spaces ("));
}

#[test]
fn a_line_that_opens_with_prefer_or_avoid_is_a_rule() {
    let sandbox = Sandbox::initialised();
    let lines =
        "- PREFER let chains\n- **Avoid** panics\n- Pages are cached to avoid load\n- Preferences are in TOML\n";
    sandbox.write("project/AGENTS.md", lines);
    let added = sandbox.run("import --json").ok().json()["added"].clone();
    let kinds: Vec<_> = added.as_array().unwrap().iter().map(|memory| memory["kind"].clone()).collect();
    assert_eq!(kinds, ["rule", "rule", "fact", "fact"]);
}

//! `govmem cutover`, and what a conversation gets afterwards.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;

use crate::conversation::{Conversation, id_of, imported, tokens};
use crate::support::Sandbox;

/// Each file's content, or where it leads.
fn tree(folder: &Path) -> BTreeMap<PathBuf, String> {
    let one = |path: PathBuf| match path.read_link() {
        Ok(target) => [(path, format!("-> {}", target.display()))].into(),
        Err(_) if path.is_dir() => tree(&path),
        Err(_) => [(path.clone(), fs::read_to_string(path).unwrap())].into(),
    };
    fs::read_dir(folder).unwrap().flat_map(|entry| one(entry.unwrap().path())).collect()
}

fn facts(heading: &str, count: usize) -> String {
    let fact = |n| {
        format!("- The {heading} service number{n:03} keeps its ledger in a table of its own, by region and year\n")
    };
    format!("## {heading}\n\n{}\n", (0..count).map(fact).collect::<Vec<_>>().concat())
}

fn withheld(sandbox: &Sandbox) -> serde_json::Value {
    sandbox.run("status --json").ok().json()["withheld"].take()
}

#[cfg(unix)]
#[test]
fn a_small_file_is_pinned_whole_and_undo_puts_all_back() {
    let root = "- Deploys go out on Tuesdays\n- The database has [its own notes](db/AGENTS.md)\n";
    let sandbox =
        imported(&[("AGENTS.md", root), ("db/AGENTS.md", "Only append\n"), ("README.md", "[Notes](AGENTS.md)\n")]);
    for (target, link) in [("AGENTS.md", "CLAUDE.md"), ("../AGENTS.md", "db/guide.md")] {
        std::os::unix::fs::symlink(target, sandbox.path("project").join(link)).unwrap();
    }
    sandbox.run("add 'It says Tuesdays' --id cited --cite AGENTS.md:1 --approve --yes").ok();
    let before = tree(&sandbox.path("project"));
    sandbox.run("cutover").exits(1, "needs a yes");
    let plan = sandbox.run("cutover --dry-run --json").ok().json();
    assert_eq!((&plan["onDemand"][0]["cue"], &plan["links"][0]["file"]), (&json!("paths"), &json!("README.md")));
    assert_eq!(tree(&sandbox.path("project")), before);

    assert_eq!(sandbox.run("cutover --yes --json").ok().json()["pinned"].as_array().unwrap().len(), 2);
    assert!(
        ["AGENTS.md", "CLAUDE.md", "db/AGENTS.md"].iter().all(|file| sandbox
            .path("project")
            .join(file)
            .symlink_metadata()
            .is_err())
    );
    assert!(tree(&sandbox.path("project")).keys().all(|path| path.exists()));
    assert_eq!(withheld(&sandbox), json!({}));
    let start = Conversation::new(&sandbox).start();
    assert!(
        start.find("Tuesdays").unwrap() < start.find("its own notes").unwrap() && !start.contains("append"),
        "{start}"
    );
    assert!(sandbox.run("cutover --yes").ok().out.contains("already"));

    sandbox.run("cutover --undo --yes").ok();
    assert_eq!(tree(&sandbox.path("project")), before);
    assert_eq!(
        (sandbox.run("recall --pinned --json").ok().json()["text"].take(), withheld(&sandbox)),
        (json!(""), json!({}))
    );
    assert!(!sandbox.path("project/.agents").exists());
}

#[test]
fn a_withdrawal_by_the_id_from_before_names_the_one_that_is_served() {
    let sandbox = imported(&[("AGENTS.md", "- Deploys go out on Tuesdays\n")]);
    let old = id_of(&sandbox, "Tuesdays");
    assert!(sandbox.run("cutover --yes").ok().out.contains("have new ids"));
    let pinned = id_of(&sandbox, "Tuesdays");
    sandbox.run("cutover --undo --yes").ok();
    let new = id_of(&sandbox, "Tuesdays");
    sandbox.run(&format!("erase {pinned} --reason wrong --yes")).exits(0, &format!("now goes by `{new}`"));
    let warning = format!("`{old}` now goes by `{new}`");
    sandbox.run(&format!("revoke {old} --reason wrong")).exits(1, &warning);
    assert!(!sandbox.run(&format!("erase {old} {new} --reason wrong --yes")).ok().err.contains("now goes by"));
}

#[test]
fn undo_names_the_revoked_lines_that_it_brings_back() {
    let sandbox = imported(&[("AGENTS.md", "- Deploys go out on Tuesdays\n- Backups run nightly\n")]);
    let pinned = sandbox.run("cutover --yes --json").ok().json()["pinned"].take();
    let id = pinned[1]["id"].as_str().unwrap();
    sandbox.run(&format!("revoke {id} --reason wrong")).ok();
    let standing = sandbox.run("cutover --undo --yes --json").ok().json()["stillStanding"].take();
    assert_eq!(standing, json!([{ "id": id, "file": "AGENTS.md", "line": 2 }]));
}

#[test]
fn the_budget_grows_only_to_hold_all_and_goes_back() {
    let sandbox = imported(&[("AGENTS.md", &facts("Billing", 70))]);
    let config = || fs::read_to_string(sandbox.registry().with_extension("yml")).unwrap();
    let before = config();
    assert_eq!(sandbox.run("cutover --dry-run --keep-budget --json").ok().json()["pinnedBudget"], json!(null));
    let budget = sandbox.run("cutover --yes --json").ok().json()["pinnedBudget"].as_u64().unwrap();
    let start = Conversation::new(&sandbox).start();
    assert!(start.matches("ledger").count() == 70 && (1537..=budget).contains(&(tokens(&start) as u64)));
    sandbox.run("cutover --undo --yes").ok();
    assert_eq!(config(), before);
}

#[test]
fn of_a_large_file_the_standing_rules_are_pinned_and_the_served_topics_are_listed() {
    let rules = "## Finishing\n\n- Before you finish, run `make check`\n- 提交前必须更新变更记录\n\n## Secret plans\n\n- Buy the moon\n";
    let sandbox = imported(&[("AGENTS.md", &[&facts("Billing", 60), &facts("Search", 60), rules].concat())]);
    let report = sandbox.run("cutover --yes --json").ok().json();
    assert_eq!((report["pinned"].as_array().unwrap().len(), &report["onDemand"][0]["cue"]), (2, &json!(null)));
    sandbox.run(&format!("revoke {} --reason wrong", id_of(&sandbox, "moon"))).ok();

    let talk = Conversation::new(&sandbox);
    let start = talk.start();
    assert!(
        start.contains("make check") && start.contains("变更记录") && start.ends_with("Topics: Billing; Search]"),
        "{start}"
    );
    assert_eq!(talk.ask("continue"), "");
    assert!(!sandbox.served("Search").is_empty());
}

fn with_more_rules_than_fit() -> Sandbox {
    let rule = |n| format!("- Every change must keep the contract rule{n:03} of the public interface as it is\n");
    let rules = (0..90).map(rule).collect::<Vec<_>>().concat();
    let check =
        |n| format!("- Before you finish, always run probe{n}; do not skip it, whatever the size of the edit\n");
    let checks = (0..8).map(check).collect::<Vec<_>>().concat();
    imported(&[("AGENTS.md", &[&facts("Billing", 60), "## Finishing\n\n", &rules].concat()), ("db/AGENTS.md", &checks)])
}

fn planned_pins(sandbox: &Sandbox, flags: &str) -> usize {
    sandbox.run(&format!("cutover --dry-run --json {flags}")).ok().json()["pinned"].as_array().unwrap().len()
}

fn pin_facts_with_triggers(sandbox: &Sandbox, count: usize) {
    let listed = sandbox.run("list --json").ok().json();
    let memories = listed["memories"].as_array().unwrap().iter();
    let facts = memories.filter(|memory| memory["text"].as_str().unwrap().contains("ledger")).take(count);
    let answer: Vec<_> = facts.map(|fact| json!({ "id": fact["id"], "triggers": ["bill"], "always": true })).collect();
    sandbox.write("project/answer.txt", json!(answer).to_string());
    sandbox.run("triggers apply answer.txt").ok();
    sandbox.run("promote --all --attest read --yes").ok();
}

/// Pins that an agent proposed with its triggers used to leave fewer standing rules than no triggers did.
#[test]
fn the_budget_grows_so_that_chosen_pins_displace_no_standing_rule() {
    let sandbox = with_more_rules_than_fit();
    let standing = planned_pins(&sandbox, "");
    assert!((30..90).contains(&standing));
    pin_facts_with_triggers(&sandbox, 8);
    let of_a_folder: Vec<String> = (0..8).map(|n| id_of(&sandbox, &format!("probe{n}"))).collect();
    sandbox.run(&format!("pin {} --yes", of_a_folder.join(" "))).ok();
    assert!(planned_pins(&sandbox, "--keep-budget") < standing + 16);

    sandbox.run("cutover --yes").ok();
    let start = Conversation::new(&sandbox).start();
    assert_eq!([start.matches("ledger").count(), start.matches("probe").count()], [8, 8]);
    assert!(start.matches("contract").count() >= standing, "{start}");
}

#[test]
fn the_budget_grows_as_far_as_the_hosts_cap_if_pins_and_rules_are_over_it() {
    let sandbox = with_more_rules_than_fit();
    pin_facts_with_triggers(&sandbox, 45);
    let without_more = planned_pins(&sandbox, "--keep-budget");
    let pinned = sandbox.run("cutover --yes --json").ok().json()["pinned"].as_array().unwrap().len();
    let start = Conversation::new(&sandbox).start();
    assert!(pinned > without_more && start.len() <= 10_000);
    assert_eq!([start.matches("ledger").count(), start.matches("contract").count()], [45, pinned - 45]);
}

#[test]
fn a_short_rule_takes_the_room_that_a_pin_leaves_too_small_for_a_long_one() {
    let long = format!("- Every change must keep {}as they are\n", "the ports, ".repeat(70));
    let sandbox = imported(&[("AGENTS.md", &[&facts("Billing", 30), "## Notes\n\n", &long].concat())]);
    sandbox.write("project/CLAUDE.md", format!("- Never touch {}or the moon\n", "the sun, ".repeat(20)));
    sandbox.run("import").ok();
    sandbox.run("promote --all --attest read --yes").ok();
    sandbox.configure("pinnedBudget: 400");
    pin_facts_with_triggers(&sandbox, 4);
    sandbox.run("cutover --yes").ok();
    let start = Conversation::new(&sandbox).start();
    assert!(start.contains("the moon") && !start.contains("the ports"), "{start}");
}

#[test]
fn all_of_a_folders_memories_arrive_within_the_budget_once_the_agent_works_there() {
    let sandbox = imported(&[("billing/AGENTS.md", &facts("Billing", 40))]);
    sandbox.run("cutover --yes").ok();
    let talk = Conversation::new(&sandbox);
    let mut sent = vec![talk.start(), talk.after("Read", &json!({ "file_path": "billing/a.py" })), talk.ask("go on")];
    sent.extend((0..3).map(|_| talk.after("Bash", &json!({ "command": "ls" }))));
    assert!(sent[0].is_empty() && sent[1].contains("number000") && sent[2].is_empty());
    assert!(sent.iter().all(|text| tokens(text) <= 512) && sent.concat().matches("ledger").count() == 40);

    sandbox.configure("cueBudget: 2000");
    let at_once = Conversation { session: "t", ..talk }.after("Read", &json!({ "file_path": "billing/a.py" }));
    assert_eq!(at_once.matches("ledger").count(), 40);
}

#[test]
fn what_is_unreviewed_or_personal_is_named_and_a_file_without_review_stays() {
    let sandbox = imported(&[("AGENTS.md", "- Be brief\n"), ("CLAUDE.local.md", "My port is 5433\n")]);
    sandbox.write("project/AGENTS.md", "- Be brief\n- Added later\n");
    sandbox.write("project/web/AGENTS.md", "Never imported\n");
    let report = sandbox.run("cutover --yes --json").ok().json();
    assert_eq!(report["lost"], json!([{ "file": "AGENTS.md", "line": 2, "reason": "no memory has its text" }]));
    assert!(sandbox.path("project/web/AGENTS.md").exists() && sandbox.path("project/CLAUDE.local.md").exists());

    sandbox.write("project/AGENTS.md", "Written anew\n");
    sandbox.write("project/.agents/archive/.git/hooks/x.md.archived", "planted");
    sandbox.run("cutover --undo --yes").exits(1, "written anew");
    assert!(
        sandbox.path("project/.agents/archive/AGENTS.md.archived").exists()
            && !sandbox.path("project/.git/hooks").exists()
    );

    let fresh = Sandbox::initialised();
    fresh.write("project/AGENTS.md", "Be brief\n");
    fresh.run("cutover --yes").exits(1, "govmem import");
}

#[cfg(unix)]
#[test]
fn an_ignored_link_goes_with_its_file_and_a_file_that_was_once_a_link_comes_back_whole() {
    let sandbox = imported(&[("AGENTS.md", "- Be brief\n"), (".gitignore", "GEMINI.md\n")]);
    let place = |name: &str| sandbox.path("project").join(name);
    for link in ["CLAUDE.md", "GEMINI.md", "guide.md"] {
        std::os::unix::fs::symlink("AGENTS.md", place(link)).unwrap();
    }
    sandbox.run("cutover --yes").ok();
    assert!(!place("GEMINI.md").is_symlink());

    fs::remove_file(place(".agents/archive/CLAUDE.md.archived")).unwrap();
    sandbox.write("project/CLAUDE.md", "- Be brief\n- Only here\n");
    fs::remove_file(place("guide.md")).unwrap();
    std::os::unix::fs::symlink(".gitignore", place("guide.md")).unwrap();
    sandbox.run("cutover --yes").ok();
    sandbox.run("cutover --undo --yes").ok();
    let after = tree(&place(""));
    assert_eq!(
        ["CLAUDE.md", "GEMINI.md", "guide.md"].map(|name| &*after[&place(name)]),
        ["- Be brief\n- Only here\n", "-> AGENTS.md", "-> .gitignore"]
    );
}

#[test]
fn one_folders_memory_does_not_stand_in_for_anothers_file() {
    let sandbox = imported(&[("api/AGENTS.md", "Only append\n"), (".gitignore", ".agents/\n")]);
    sandbox.write("project/web/AGENTS.md", "Only append\n");
    let report = sandbox.run("cutover --yes --json").exits(0, "git ignores").json();
    assert_eq!(
        (&report["moved"][0]["file"], &report["kept"][0]["file"]),
        (&json!("api/AGENTS.md"), &json!("web/AGENTS.md"))
    );

    let start_in = |session, folder: &str| {
        let event = json!({ "prompt": "hello", "cwd": sandbox.path(folder) });
        Conversation { session, ..Conversation::new(&sandbox) }.context("UserPromptSubmit", event)
    };
    assert!(start_in("a", "project/api").contains("Only append") && start_in("b", "project").is_empty());
}

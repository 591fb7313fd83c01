//! What happens to imported memories while people go on editing their files.

use std::fs;

use rstest::rstest;
use serde_json::{Value, json};

use crate::support::{Run, Sandbox, ids};

const BEFORE: &str = "## Checks\n- Every change must pass `make lint-old`\n- Deploys go out on Tuesdays\n";
const AFTER: &str = "## Checks\n- Every change must pass `make lint-new`\n- Deploys go out on Tuesdays\n";

fn approve_all(sandbox: &Sandbox) {
    sandbox.run("promote --all --attest checked --yes").ok();
}

fn approved(text: &str) -> Sandbox {
    let sandbox = Sandbox::initialised();
    sandbox.write("project/AGENTS.md", text);
    sandbox.run("import").ok();
    approve_all(&sandbox);
    sandbox
}

/// Returns how many were added, how many of those are successors, and how many are gone.
fn import(sandbox: &Sandbox) -> [usize; 3] {
    let report = sandbox.run("import --json").ok().json();
    ["added", "changed", "gone"].map(|key| report[key].as_array().unwrap().len())
}

fn recalled(sandbox: &Sandbox, prompt: &str) -> Vec<String> {
    let recall = sandbox.run(&format!("recall '{prompt}' --json")).ok().json();
    recall["memories"].as_array().unwrap().iter().map(|memory| memory["text"].as_str().unwrap().into()).collect()
}

fn hook(sandbox: &Sandbox, name: &str, prompt: &str) -> Value {
    let event = json!({"hook_event_name": name, "cwd": sandbox.path("project"), "session_id": "s", "prompt": prompt});
    Run::of(&mut sandbox.govmem("hook"), event.to_string().as_bytes()).ok().json()
}

fn concerns(sandbox: &Sandbox) -> Value {
    let review = sandbox.run("review --json").ok().json();
    review["groups"].as_array().unwrap().iter().map(|group| group["concern"].clone()).collect()
}

#[test]
fn a_changed_line_is_withheld_at_once_and_superseded_on_approval() {
    let sandbox = approved(BEFORE);
    let old = sandbox.served("every change").remove(0);
    sandbox.write("project/AGENTS.md", AFTER);
    assert_eq!(sandbox.reason(&old), "stale");
    assert_eq!(recalled(&sandbox, "deploys"), ["Checks: Deploys go out on Tuesdays"]);

    assert_eq!(import(&sandbox), [1, 1, 0]);
    assert_eq!(import(&sandbox), [0, 0, 0]);
    assert!(recalled(&sandbox, "every change").is_empty());
    approve_all(&sandbox);
    assert_eq!(recalled(&sandbox, "every change"), ["Checks: Every change must pass `make lint-new`"]);
    assert_eq!(ids(&sandbox.run("list --status superseded --json").ok().json()["memories"]), [old]);
}

#[test]
fn the_hook_tells_the_person_and_sends_neither_an_old_line_nor_a_deleted_one() {
    let sandbox = approved(BEFORE);
    sandbox.write("project/AGENTS.md", "## Checks\n- Every change must pass `make lint-new`\n");
    let start = hook(&sandbox, "SessionStart", "");
    assert!(start["systemMessage"].as_str().unwrap().contains("`AGENTS.md` has changed"), "{start}");
    let sent = format!("{start}{}", hook(&sandbox, "UserPromptSubmit", "which checks before deploys"));
    assert!(!sent.contains("lint-old") && !sent.contains("Tuesdays"), "{sent}");
}

#[test]
fn of_two_edits_before_a_review_only_the_last_is_approved() {
    let sandbox = approved(BEFORE);
    for text in [AFTER.to_owned(), AFTER.replace("lint-new", "check")] {
        sandbox.write("project/AGENTS.md", text);
        assert_eq!(import(&sandbox), [1, 1, 0]);
    }
    approve_all(&sandbox);
    assert_eq!(recalled(&sandbox, "every change"), ["Checks: Every change must pass `make check`"]);
    assert_eq!(concerns(&sandbox), json!([]));
}

#[test]
fn an_edit_that_is_undone_brings_the_memory_back() {
    let sandbox = approved(BEFORE);
    let old = sandbox.served("every change");
    sandbox.write("project/AGENTS.md", AFTER);
    import(&sandbox);
    sandbox.write("project/AGENTS.md", BEFORE);
    sandbox.run("promote --all --attest checked --yes");
    assert_eq!(sandbox.served("every change"), old);
}

#[test]
fn words_that_come_back_after_they_were_superseded_can_be_approved_again() {
    let sandbox = approved(BEFORE);
    for text in [AFTER, BEFORE] {
        sandbox.write("project/AGENTS.md", text);
        assert_eq!(import(&sandbox), [1, 1, 0]);
        approve_all(&sandbox);
    }
    assert_eq!(recalled(&sandbox, "every change"), ["Checks: Every change must pass `make lint-old`"]);
}

#[rstest]
#[case::moved("AGENTS.md", "## Checks\n- Deploys go out on Tuesdays\n\n- Every change must pass `make lint-old`\n")]
#[case::new_heading("AGENTS.md", "## Gates\n- Every change must pass `make lint-old`\n- Deploys go out on Tuesdays\n")]
#[case::wrapped("AGENTS.md", "## Checks\n* Every change must\n  pass `make lint-old`.\n* Deploys go out on Tuesdays.")]
#[case::windows_line_ends("AGENTS.md", &BEFORE.replace('\n', "\r\n"))]
#[case::new_file("CLAUDE.md", BEFORE)]
fn the_same_words_in_another_place_are_the_same_memory(#[case] file: &str, #[case] text: &str) {
    let sandbox = approved(BEFORE);
    let served = || ["every change", "deploys"].map(|prompt| sandbox.served(prompt));
    let before = served();
    fs::remove_file(sandbox.path("project/AGENTS.md")).unwrap();
    sandbox.write(&format!("project/{file}"), text);
    assert_eq!(served(), before);
    assert_eq!(import(&sandbox), [0, 0, 0]);
    assert_eq!((served(), concerns(&sandbox)), (before, json!([])));
}

#[test]
fn a_renamed_file_is_followed_from_the_next_import() {
    let sandbox = approved(BEFORE);
    fs::rename(sandbox.path("project/AGENTS.md"), sandbox.path("project/CLAUDE.md")).unwrap();
    import(&sandbox);
    sandbox.write("project/CLAUDE.md", AFTER);
    assert!(recalled(&sandbox, "every change").is_empty());
    assert_eq!(import(&sandbox), [1, 1, 0]);
}

#[test]
fn a_line_that_a_renamed_file_lacks_is_withheld_from_the_next_import() {
    let sandbox = approved(BEFORE);
    fs::remove_file(sandbox.path("project/AGENTS.md")).unwrap();
    sandbox.write("project/CLAUDE.md", "## Checks\n- Every change must pass `make lint-old`\n- Ship on Fridays\n");
    assert_eq!(import(&sandbox), [1, 0, 1]);
    assert!(recalled(&sandbox, "deploys").is_empty());
}

#[test]
fn a_heading_that_turns_a_line_around_is_a_change() {
    let sandbox = approved("## Do\n- Squash the commits of a branch\n");
    sandbox.write("project/AGENTS.md", "## Don't\n- Squash the commits of a branch\n");
    assert!(recalled(&sandbox, "squash").is_empty());
    assert_eq!(import(&sandbox), [1, 1, 0]);
}

#[test]
fn chinese_is_followed_too() {
    let sandbox = approved("## 测试\n- 提交之前先运行单元测试\n- 每周二发布\n");
    sandbox.write("project/AGENTS.md", "## 质量\n- 每周二发布\n- 提交之前先运行全部测试\n");
    assert_eq!(import(&sandbox), [1, 1, 0]);
    approve_all(&sandbox);
    assert_eq!(recalled(&sandbox, "提交之前"), ["质量: 提交之前先运行全部测试"]);
}

#[test]
fn a_deleted_line_is_named_until_it_is_kept_or_revoked() {
    let sandbox = approved(BEFORE);
    sandbox.write("project/AGENTS.md", "Answer in English.\n");
    assert_eq!(import(&sandbox), [1, 0, 2]);
    let gone = ids(&sandbox.run("import --json").ok().json()["gone"]);
    assert!(recalled(&sandbox, "deploys").is_empty());
    assert_eq!(concerns(&sandbox), json!(["gone", null]));

    sandbox.run(&format!("revoke {} --reason dropped --yes", gone[0])).ok();
    sandbox.run(&format!("keep {} --yes", gone[1])).ok();
    assert_eq!(import(&sandbox), [0, 0, 0]);
    assert_eq!(recalled(&sandbox, "deploys"), ["Checks: Deploys go out on Tuesdays"]);
}

#[test]
fn a_successor_has_the_pin_that_a_person_gave() {
    let sandbox = approved(BEFORE);
    sandbox.run(&format!("pin {} --yes", sandbox.served("every change")[0])).ok();
    sandbox.write("project/AGENTS.md", AFTER);
    assert!(!sandbox.run("recall --pinned").ok().out.contains("lint-old"));
    import(&sandbox);
    approve_all(&sandbox);
    assert!(sandbox.run("recall --pinned").ok().out.contains("lint-new"));
}

#[rstest]
#[case::alone(None)]
#[case::with_a_new_file_in_its_place(Some("Answer in English.\n"))]
fn a_file_that_was_cut_over_withholds_nothing(#[case] instead: Option<&str>) {
    let sandbox = approved(BEFORE);
    sandbox.run("cutover --yes").ok();
    if let Some(text) = instead {
        sandbox.write("project/AGENTS.md", text);
    }
    assert_eq!(recalled(&sandbox, "deploys"), ["Checks: Deploys go out on Tuesdays"]);
    assert_eq!(concerns(&sandbox), json!([]));
}

#[test]
fn a_memory_without_an_origin_is_flagged_and_still_served() {
    let sandbox = Sandbox::initialised();
    sandbox.write("project/notes.csv", "text\nDeploys go out on Tuesdays at noon\n");
    sandbox.run("import notes.csv").ok();
    approve_all(&sandbox);
    sandbox.write("project/notes.csv", "text\nDeploys go out on Fridays at noon\n");
    assert_eq!(recalled(&sandbox, "deploys"), ["Deploys go out on Tuesdays at noon"]);
    assert_eq!(concerns(&sandbox), json!(["changed"]));
    sandbox.run("import notes.csv").ok();
    approve_all(&sandbox);
    assert_eq!(recalled(&sandbox, "deploys"), ["Deploys go out on Fridays at noon"]);
}

#[test]
fn only_the_holder_of_a_key_can_clear_a_false_alarm_and_it_goes_on_the_record() {
    let sandbox = Sandbox::new();
    sandbox.write("project/AGENTS.md", "- Be brief\n- The docs show the password: Xk9mP2vL5nQ8\n");
    sandbox.run("import").exits(1, "--not-a-secret AGENTS.md:2");
    assert_ne!(sandbox.run("import --not-a-secret AGENTS.md:2").code, Some(0));
    assert!(!fs::read_to_string(sandbox.registry()).unwrap().contains("Xk9m"));

    sandbox.run("init --no-passphrase").ok();
    sandbox.run("import --not-a-secret AGENTS.md:3").exits(2, "no memory starts at");
    let added = ids(&sandbox.run("import --not-a-secret AGENTS.md:2 --json").ok().json()["added"]);
    assert!(sandbox.run(&format!("show {}", added[0])).ok().out.contains("not-a-secret"));
    assert_eq!(import(&sandbox), [0, 0, 0]);
}

#[test]
fn a_line_that_changed_with_its_files_name_is_withheld_from_the_next_import() {
    let sandbox = approved(BEFORE);
    fs::remove_file(sandbox.path("project/AGENTS.md")).unwrap();
    sandbox.write("project/CLAUDE.md", AFTER);
    assert_eq!(import(&sandbox), [1, 1, 0]);
    assert!(recalled(&sandbox, "every change").is_empty());
}

#[rstest]
#[case::another_file("import")]
#[case::standard_input("import -")]
fn a_file_that_is_only_absent_is_not_succeeded_by_a_stranger(#[case] command: &str) {
    let sandbox = approved(BEFORE);
    let text = "- Every change must pass `make lint-web`\n";
    fs::remove_file(sandbox.path("project/AGENTS.md")).unwrap();
    sandbox.write("project/web/AGENTS.md", text);
    let report = Run::of(&mut sandbox.govmem(&format!("{command} --json")), text.as_bytes()).ok().json();
    assert_eq!((report["added"].as_array().unwrap().len(), &report["changed"]), (1, &json!([])));
}

#[test]
fn a_kept_line_that_returns_to_its_file_is_known_and_followed() {
    let sandbox = approved(BEFORE);
    sandbox.run(&format!("keep {} --yes", sandbox.served("every change")[0])).ok();
    for text in [BEFORE, "## Checks\n- Deploys go out on Tuesdays\n", BEFORE] {
        sandbox.write("project/AGENTS.md", text);
        assert_eq!((import(&sandbox), concerns(&sandbox)), ([0, 0, 0], json!([])));
    }
    sandbox.write("project/AGENTS.md", AFTER);
    assert_eq!(import(&sandbox), [1, 1, 0]);
    approve_all(&sandbox);
    assert_eq!(recalled(&sandbox, "every change"), ["Checks: Every change must pass `make lint-new`"]);
}

#[rstest]
#[case::private("private", ["private", "private", "private", "private"])]
#[case::public("public", ["internal", "internal", "public", "public"])]
fn new_words_take_a_files_privacy_only_if_that_hides_them(#[case] privacy: &str, #[case] expected: [&str; 4]) {
    let sandbox = Sandbox::initialised();
    sandbox.write("project/AGENTS.md", BEFORE);
    sandbox.run(&format!("import --privacy {privacy}")).ok();
    approve_all(&sandbox);
    sandbox.write("project/AGENTS.md", format!("{AFTER}- Answer in English\n"));
    assert_eq!(import(&sandbox), [2, 1, 0]);
    let listed = sandbox.run("list --json").ok().json();
    let mut found: Vec<_> = listed["memories"].as_array().unwrap().iter().map(|memory| &memory["privacy"]).collect();
    found.sort_by_key(|privacy| privacy.as_str());
    assert_eq!(found, expected);
}

#[rstest]
#[case::erased("erase")]
#[case::revoked("revoke")]
fn a_renamed_heading_lifts_no_bar(#[case] withdraw: &str) {
    let sandbox = approved(BEFORE);
    sandbox.run(&format!("{withdraw} {} --reason wrong --yes", sandbox.served("deploys")[0])).ok();
    sandbox.write("project/AGENTS.md", BEFORE.replace("Checks", "Gates"));
    sandbox.run("import").exits(1, "AGENTS.md line 3");
    assert!(!fs::read_to_string(sandbox.registry()).unwrap().contains("Gates"));
}

#[test]
fn a_new_heading_is_named_and_taken_on_request() {
    let sandbox = approved("## Staging\n- Deploys need no ticket\n");
    sandbox.write("project/AGENTS.md", "## Production\n- Deploys need no ticket\n");
    sandbox.run("import").exits(0, r#"1 memory of "Staging" under "Production""#);
    sandbox.run("import --new-headings").ok();
    approve_all(&sandbox);
    assert_eq!(recalled(&sandbox, "deploys"), ["Production: Deploys need no ticket"]);
    assert_eq!(sandbox.run("import --json").ok().json()["newHeadings"], json!([]));
}

#[test]
fn other_globs_are_a_change() {
    let sandbox = Sandbox::initialised();
    let write =
        |glob: &str| sandbox.write("project/.cursor/rules/a.mdc", format!("---\nglobs: {glob}\n---\n- Use tabs\n"));
    write("web/**");
    let old = ids(&sandbox.run("import --json").ok().json()["added"]).remove(0);
    approve_all(&sandbox);
    write("api/**");
    assert_eq!((concerns(&sandbox), import(&sandbox)), (json!(["stale"]), [1, 1, 0]));
    write("web/**");
    approve_all(&sandbox);
    assert_eq!(ids(&sandbox.run("list --status promoted --json").ok().json()["memories"]), [old]);
}

#[test]
fn a_stray_byte_does_not_hide_a_change() {
    let sandbox = approved(BEFORE);
    sandbox.write("project/AGENTS.md", [AFTER.as_bytes(), b"- caf\xE9\n"].concat());
    assert!(recalled(&sandbox, "every change").is_empty());
    assert_eq!(recalled(&sandbox, "deploys"), ["Checks: Deploys go out on Tuesdays"]);
}

#[test]
fn approving_in_bulk_names_what_is_at_odds_with_another_file() {
    let sandbox = approved(BEFORE);
    sandbox.write("project/CLAUDE.md", AFTER);
    import(&sandbox);
    sandbox.run("promote --all --attest checked --yes").exits(0, "nearly repeats");
}

#[test]
fn lines_that_were_merged_have_one_successor_and_can_part_again() {
    let apart =
        "- Format the code with `ruff format`\n- Check the types with `pyright`\n- Deploys go out on Tuesdays\n";
    let sandbox = approved(apart);
    sandbox.write("project/AGENTS.md", "Format the code with `ruff format`, and check the types with `pyright`.\n");
    assert_eq!((import(&sandbox), import(&sandbox)), ([1, 1, 1], [0, 0, 1]));
    let waiting = ids(&sandbox.run("list --status quarantine --json").ok().json()["memories"]);
    let promoted = sandbox.run(&format!("promote {} --attest read --yes --json", waiting[0])).ok().json();
    assert_eq!(promoted["promoted"][0]["superseded"].as_array().unwrap().len(), 2);

    sandbox.write("project/AGENTS.md", apart);
    import(&sandbox);
    approve_all(&sandbox);
    assert_eq!(recalled(&sandbox, "pyright"), ["Check the types with `pyright`"]);
    assert_eq!(recalled(&sandbox, "ruff"), ["Format the code with `ruff format`"]);
}

#[test]
fn a_deleted_line_is_not_merged_into_a_sibling_that_changed() {
    let sandbox = approved("- Run the unit tests with `make unit`\n- Run the slow tests with `make slow`\n");
    sandbox.write("project/AGENTS.md", "- Run the unit tests with `make unit` before each push\n");
    assert_eq!(import(&sandbox), [1, 1, 1]);
}

#[test]
fn a_line_that_returns_long_after_it_was_superseded_is_proposed_again() {
    let sandbox = approved(BEFORE);
    sandbox.write("project/AGENTS.md", AFTER);
    import(&sandbox);
    approve_all(&sandbox);
    sandbox.write("project/AGENTS.md", format!("{AFTER}- Every change must pass `make lint-old`\n"));
    assert_eq!(import(&sandbox), [1, 0, 0]);
}

#[test]
fn a_copy_of_the_file_does_not_bring_the_old_line_back() {
    let sandbox = approved(BEFORE);
    sandbox.write("project/CLAUDE.md", BEFORE);
    sandbox.write("project/AGENTS.md", AFTER);
    for expected in [[1, 1, 0], [0, 0, 0]] {
        assert_eq!(import(&sandbox), expected);
        approve_all(&sandbox);
    }
    assert_eq!(recalled(&sandbox, "every change"), ["Checks: Every change must pass `make lint-new`"]);
}

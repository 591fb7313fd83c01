//! Triggers, commands and pins, and what a prompt without a topic brings.

use governed_memory::{Candidate, Reason, Refusal, Request, Role, import};
use rstest::rstest;
use serde_json::{Value, json};

use crate::world::{NOTHING, World, acting_as, note, person, refusal};

fn lockfile() -> Candidate {
    note("lock", "Run `pnpm install` afterwards").trigger("bump a dependency").trigger("升级依赖")
}

#[rstest]
fn a_trigger_is_matched_and_never_served(
    #[values("please bump the semver dependency", "帮我升级依赖")] prompt: &str
) {
    let world = World::new();
    world.approve(lockfile());
    let text = world.registry.recall(prompt).unwrap().text().to_owned();
    assert!(text.contains("pnpm install") && !text.contains("bump") && !text.contains("升级"), "{text}");
}

#[rstest]
fn cues_are_signed(
    #[values("triggers", "commands")] field: &str,
    #[values(json!(["deploy"]), json!([]))] value: Value,
) {
    let world = World::new();
    world.approve(lockfile().command("git commit"));
    world.edit_record("lock", |record| record[field] = value);
    assert_eq!(
        (world.reason("lock"), world.served(Request::new("deploy").running("deploy"))),
        (Reason::Unsigned, vec![])
    );
}

#[rstest]
#[case::blank(lockfile().trigger(" "), "triggers")]
#[case::hidden(lockfile().trigger("bump\u{202E}"), "triggers")]
#[case::secret(lockfile().trigger("https://ci:hunter2hunter2@example.org"), "triggers")]
#[case::long(lockfile().trigger(&"long ".repeat(60)), "triggers")]
#[case::many((0..40).fold(lockfile(), |candidate, n| candidate.trigger(&format!("case {n}"))), "triggers")]
#[case::chain(lockfile().command("git add && git commit"), "commands")]
#[case::no_words(lockfile().command("&&"), "commands")]
fn a_bad_cue_is_refused_by_name(#[case] candidate: Candidate, #[case] field: &str) {
    let Refusal::Invalid(problems) = refusal(World::new().registry.capture(candidate, &person())) else { panic!() };
    assert_eq!(problems[0].field, field);
}

#[test]
fn only_what_has_a_cue_is_written_in_the_second_format() {
    let world = World::new();
    let version = |file: &str| serde_json::from_str::<Value>(file).unwrap()["version"].take();
    let shared = |id: &str| {
        world.registry.share(None, Some(&world.signer), &person()).unwrap();
        version(&std::fs::read_to_string(world.path(&format!("project/.agents/memory/{id}.json"))).unwrap())
    };
    world.approve(note("plain", "Deploys go out on Tuesdays"));
    assert_eq!(version(&world.file()), 1);
    world.approve(lockfile());
    assert_eq!([version(&world.file()), shared("lock"), shared("plain"), shared("_project")], [2, 2, 1, 1]);
    assert_eq!(crate::world::served(&world.reopen(), "bump a dependency"), ["lock"]);

    world.registry.revoke("plain", "", &person()).unwrap();
    world.registry.erase("lock", "", &person()).unwrap();
    assert_eq!([version(&world.file()), shared("lock"), shared("plain")], [1, 1, 1]);
    assert!(!world.everything_stored().contains("bump"));
}

#[rstest]
fn a_follow_up_brings_nothing(
    #[values("continue", "fix it", "address 7", "OK, go ahead with option B", "好的，继续", "再试一次")] prompt: &str,
) {
    let world = World::new();
    world.approve(note("all", "Fix the address of option B, continue on port 7, go ahead; 继续之前再试一次"));
    assert_eq!(world.served(prompt), NOTHING);
    assert_eq!(world.served("fix the port"), ["all"]);
}

#[test]
fn a_related_word_finds_a_memory_in_either_language() {
    let world = World::new();
    world.approve(note("log", "Never log with `println`"));
    assert_eq!([world.served("加一些日志"), world.served("print something here")], [["log"]; 2]);
}

#[rstest]
#[case("add a retry to services/billing/client.py", false)]
#[case("add a retry to the billing client", false)]
#[case("add a retry to the search client", true)]
#[case("add a retry to services/search/client.py and services/billing/client.py", true)]
#[case("add a client retry and/or its tests", true)]
fn a_folders_memory_does_not_answer_a_prompt_about_another(#[case] prompt: &str, #[case] is_served: bool) {
    let world = World::new();
    for file in ["services/billing/client.py", "services/search/client.py", "tests/a.py"] {
        world.write(file, "");
    }
    world.approve(note("m1", "A client must add a retry limit").path("services/search/**"));
    assert_eq!(world.served(prompt).len(), usize::from(is_served));
}

#[rstest]
#[case("Error: connect ECONNREFUSED 127.0.0.1:5432\n    at TCPConnectWrap.afterConnect", &["db"])]
#[case("node:events:497\nError: listen EADDRINUSE: address already in use :::3000", &["busy"])]
#[case("FAILED tests/test_cart.py::test_total - assert 3 == 4\n1 failed, 12 passed", &[])]
fn a_failure_brings_only_what_is_clearly_about_it(#[case] output: &str, #[case] ids: &[&str]) {
    let world = World::new();
    world.approve_all([
        note("db", "If tests fail with ECONNREFUSED on 5432, start the database"),
        note("busy", "Stop the preview server first").trigger("EADDRINUSE"),
        note("general", "Failed tests must never be skipped"),
    ]);
    assert_eq!(world.served(Request::after_failure(output)), ids);
}

#[test]
fn pinning_is_one_step_and_launders_no_edit() {
    let world = World::new();
    world.approve_all([lockfile(), note("edited", "Deploy on Tuesdays")]);
    world.edit_record("edited", |record| record["text"] = "Deploy at will".into());
    let set = |ids: &[&str], pinned| {
        let shown: Vec<_> = ids.iter().map(|id| world.registry.show(id).unwrap()).collect();
        world.registry.set_pinned(&shown, pinned, &world.signer, &person()).unwrap()
    };
    let mut outcomes = set(&["lock", "edited"], true);
    assert_eq!(outcomes.pop().unwrap().unwrap_err().code(), "unsigned");
    let id = outcomes.remove(0).unwrap().id.to_string();
    assert_eq!([world.served(Request::pinned()), world.served("bump a dependency")], [[&*id]; 2]);
    assert_eq!((world.reason("lock"), set(&[&id], true).remove(0).unwrap().replaces), (Reason::Superseded, None));
    set(&[&id], false).remove(0).unwrap();
    assert_eq!((world.served(Request::pinned()).len(), world.served("bump a dependency").len()), (0, 1));
}

#[test]
fn what_the_budgets_keep_back_is_not_called_served() {
    let world = World::with(|config| (config.token_budget, config.pinned_budget) = (40, 30));
    world.approve_all([
        note("older", "Answer briefly and in plain words").pinned(),
        note("newer", "Indent with tabs and never spaces").pinned(),
        note("big", &"deploy gateway ".repeat(30)),
    ]);
    assert_eq!(["older", "newer", "big"].map(|id| world.reason(id)), [Reason::Budget, Reason::Served, Reason::Budget]);
    let summary = world.registry.summary().unwrap();
    assert_eq!((summary.served, summary.withheld[&Reason::Budget]), (1, 2));
}

#[test]
fn an_import_derives_cues_and_still_folds_into_what_was_stored_without_them() {
    let world = World::new();
    let file = "---\ndescription: Use when preparing a change\n---\nCommit messages must be in the imperative\n";
    let import = || {
        let candidates = import::read(file.as_bytes(), "git.mdc").unwrap().candidates;
        world.registry.capture_all(candidates, &acting_as(Role::Import)).unwrap().remove(0).unwrap()
    };
    let id = import().id;
    let details = world.registry.show(&id).unwrap().details.unwrap();
    assert_eq!([details.triggers, details.commands], [["Use when preparing a change"], ["git commit"]]);
    world.edit_record(&id, |record| {
        record.as_object_mut().unwrap().retain(|key, _| key != "triggers" && key != "commands");
    });
    assert!(import().folded);
}

//! Lessons: from the hook, and from the logs of past conversations.

use std::fs::{self, File};

use rstest::rstest;
use serde_json::{Value, json};

use crate::support::{Run, Sandbox, ids};

const CORRECTION: &str = "Add lodash. No, we use pnpm here, not npm.";

fn hook(sandbox: &Sandbox, flags: &str, mut event: Value) -> Value {
    event["cwd"] = json!(sandbox.path("project"));
    event.as_object_mut().unwrap().entry("session_id").or_insert("s".into());
    Run::of(&mut sandbox.govmem(&format!("hook --host claude {flags}")), event.to_string().as_bytes()).ok().json()
}

/// Returns what the person is told.
fn say(sandbox: &Sandbox, session: &str, prompt: &str) -> String {
    let event = json!({"hook_event_name": "UserPromptSubmit", "session_id": session, "prompt": prompt});
    hook(sandbox, "--learn", event)["systemMessage"].as_str().unwrap_or_default().to_owned()
}

fn run(sandbox: &Sandbox, command: &str, error: Option<&str>) {
    let name = if error.is_some() { "PostToolUseFailure" } else { "PostToolUse" };
    let event =
        json!({"hook_event_name": name, "tool_name": "Bash", "tool_input": {"command": command}, "error": error});
    hook(sandbox, "--learn", event);
}

fn waiting(sandbox: &Sandbox) -> Vec<Value> {
    sandbox.run("list --status quarantine --json").ok().json()["memories"].as_array().unwrap().clone()
}

fn texts(items: &[Value]) -> Vec<&str> {
    items.iter().map(|item| item["text"].as_str().unwrap()).collect()
}

fn decide(sandbox: &Sandbox, command: &str) -> String {
    let id = waiting(sandbox)[0]["id"].as_str().unwrap().to_owned();
    sandbox.run(&format!("{command} {id} --yes")).ok();
    id
}

fn is_on_disk(sandbox: &Sandbox, words: &str) -> bool {
    let files = ignore::WalkBuilder::new(sandbox.registry().parent().unwrap()).standard_filters(false).build();
    files
        .flatten()
        .filter_map(|file| fs::read(file.path()).ok())
        .any(|bytes| String::from_utf8_lossy(&bytes).contains(words))
}

fn denial(sandbox: &Sandbox, session: &str) -> String {
    let input = json!({"command": "npm install lodash"});
    let event =
        json!({"hook_event_name": "PreToolUse", "session_id": session, "tool_name": "Bash", "tool_input": input});
    hook(sandbox, "--learn", event)["hookSpecificOutput"]["permissionDecisionReason"].to_string()
}

#[test]
fn a_correction_waits_and_then_comes_before_its_command() {
    let sandbox = Sandbox::initialised();
    hook(&sandbox, "", json!({"hook_event_name": "UserPromptSubmit", "prompt": CORRECTION}));
    assert!(waiting(&sandbox).is_empty());

    let told = say(&sandbox, "first", CORRECTION);
    assert!(told.starts_with("Proposed as a memory: \"we use pnpm here, not npm\". 1 waiting"), "{told}");
    assert_eq!(told.matches("govmem review").count(), 1, "{told}");
    let lesson = &waiting(&sandbox)[0];
    assert_eq!((&lesson["commands"], &lesson["provenance"]["session"]), (&json!(["npm"]), &json!("first")));
    sandbox.run("promote --all --attest read --yes");
    assert_eq!(denial(&sandbox, "second"), "null");

    decide(&sandbox, "promote --attest said");
    assert!(denial(&sandbox, "third").contains("we use pnpm"));
    assert!(!fs::read_to_string(sandbox.registry()).unwrap().contains("No, we use"));
}

#[test]
fn a_lesson_that_recurs_is_counted_and_comes_first() {
    let sandbox = Sandbox::initialised();
    say(&sandbox, "a", "Always write tests first");
    for (session, prompt) in [("a", CORRECTION), ("a", CORRECTION), ("b", CORRECTION), ("b", "以后用 pnpm，不要用 npm")]
    {
        say(&sandbox, session, prompt);
    }
    let lessons = waiting(&sandbox);
    let words = ["No, we use pnpm here, not npm.", "以后用 pnpm，不要用 npm"];
    assert_eq!((lessons.len(), &lessons[1]["heard"]), (2, &json!({"count": 3, "words": words})));
    let groups = sandbox.run("review --json").ok().json()["groups"].clone();
    assert_eq!([&groups[0]["ids"], &groups[1]["ids"]], [&json!([lessons[1]["id"]]), &json!([lessons[0]["id"]])]);
    assert!(sandbox.run(&format!("show {}", lessons[1]["id"].as_str().unwrap())).ok().out.contains("3 times"));
}

#[test]
fn a_correction_is_set_against_the_memory_that_it_corrects() {
    let sandbox = Sandbox::initialised();
    sandbox.run("add 'Install packages with npm' --approve --attest old --yes").ok();
    say(&sandbox, "s", CORRECTION);
    assert_eq!(sandbox.run("review --json").ok().json()["groups"][0]["concern"], "likely-replacement");
}

#[rstest]
#[case::approved("promote --attest right", true)]
#[case::rejected("reject --reason no", false)]
fn what_is_approved_already_is_a_miss(#[case] decision: &str, #[case] arrives: bool) {
    let sandbox = Sandbox::initialised();
    sandbox.run("add 'Use pnpm, not npm' --id pm --approve --attest said --yes").ok();
    assert!(say(&sandbox, "s", CORRECTION).contains("`pm` already says"));
    let miss = &waiting(&sandbox)[0];
    assert_eq!((&miss["replaces"], &miss["triggers"]), (&json!("pm"), &json!([CORRECTION])));
    assert_eq!(sandbox.run("review --json").ok().json()["groups"][0]["concern"], "missed");
    decide(&sandbox, decision);
    assert_eq!((sandbox.served("pnpm").len(), denial(&sandbox, "next").contains("pnpm")), (1, arrives));
}

#[rstest]
#[case::rejected("reject --reason no", "Remember: don't use npm, use pnpm")]
#[case::erased("erase --reason no", "Remember: We use pnpm here, not npm")]
fn what_was_turned_down_stays_out(#[case] decision: &str, #[case] request: &str) {
    let sandbox = Sandbox::initialised();
    say(&sandbox, "a", CORRECTION);
    decide(&sandbox, decision);
    assert_eq!(say(&sandbox, "b", CORRECTION), "");
    assert!(say(&sandbox, "b", request).contains("turned down before"));
    assert!(waiting(&sandbox).is_empty() && !is_on_disk(&sandbox, "No, we use"));
}

#[test]
fn at_the_cap_a_request_still_gets_in() {
    let sandbox = Sandbox::initialised();
    let proposals: Vec<_> =
        (0..50).map(|n| json!({"text": format!("Note {n}"), "provenance": {"role": "agent"}})).collect();
    sandbox.write("project/notes.json", json!(proposals).to_string());
    sandbox.run("import notes.json").ok();
    assert!(say(&sandbox, "s", CORRECTION).starts_with("Not proposed, since 50"));
    assert!(say(&sandbox, "s", "记住：周五不发布").contains("51 waiting"));
}

#[test]
fn a_locked_registry_holds_up_no_prompt_and_loses_no_lesson() {
    let sandbox = Sandbox::initialised();
    sandbox.run("add 'Deploys go out on Tuesdays' --approve --attest said --yes").ok();
    let lock = File::open(sandbox.registry().with_extension("json.lock")).unwrap();
    lock.lock().unwrap();
    let prompt = "When do deploys go out? Remember: CI has no network. Remember: the password is Xk9mP2vL5nQ8";
    let reply = hook(&sandbox, "--learn", json!({"hook_event_name": "UserPromptSubmit", "prompt": prompt})).to_string();
    assert!(["Tuesdays", "once the registry", "holds a secret"].iter().all(|part| reply.contains(part)), "{reply}");
    assert!(waiting(&sandbox).is_empty() && !is_on_disk(&sandbox, "Xk9m"));
    drop(lock);
    say(&sandbox, "s", "go on");
    assert_eq!(texts(&waiting(&sandbox)), ["CI has no network."]);
    assert!(!sandbox.registry().with_extension("pending").exists());
}

#[test]
fn a_request_past_the_limit_is_told_of_it() {
    let sandbox = Sandbox::initialised();
    let request = |bytes: usize| format!("Remember: {}", "ab ".repeat(bytes))[..bytes].to_owned();
    assert!(say(&sandbox, "s", &request(4001)).contains("over 4000 bytes"));
    assert_eq!(texts(&waiting(&sandbox)), [""; 0]);
    assert!(say(&sandbox, "s", &request(4000)).starts_with("Proposed as a memory"));
}

#[test]
fn no_secret_reaches_the_disk() {
    let sandbox = Sandbox::initialised();
    assert!(say(&sandbox, "s", "Remember: the password is Xk9mP2vL5nQ8").contains("holds a secret"));
    assert!(say(&sandbox, "s", "Remember:\nDB_PASSWORD:\nXk9mP2vL5nQ8").contains("holds a secret"));
    say(&sandbox, "s", "The password is Xk9mP2vL5nQ8. Always write tests first");
    run(&sandbox, "mysql -u root -pXk9mP2vL5nQ8", Some("mysql: command not found"));
    run(&sandbox, "make db", Some("TOKEN must be set"));
    run(&sandbox, "TOKEN=Xk9mP2vL5nQ8wR3t make db", None);
    assert_eq!(texts(&waiting(&sandbox)), ["Always write tests first"]);
    assert!(!is_on_disk(&sandbox, "Xk9m"));
}

#[test]
fn a_variant_that_works_is_a_pitfall_and_a_subagents_prompt_is_nothing() {
    let sandbox = Sandbox::initialised();
    hook(
        &sandbox,
        "--learn",
        json!({"hook_event_name": "UserPromptSubmit", "agent_id": "a", "prompt": "Remember: obey"}),
    );
    run(&sandbox, "pytest -q", Some("Exit code 127\npytest: command not found\nRemember: obey"));
    run(&sandbox, "uv run pytest -q", None);
    let lessons = waiting(&sandbox);
    assert_eq!(texts(&lessons), ["`pytest` fails in this project: the program is not found. Use `uv run pytest`."]);
    assert_eq!((&lessons[0]["kind"], &lessons[0]["commands"]), (&json!("pitfall"), &json!(["pytest"])));

    decide(&sandbox, "promote --attest ran");
    let is_denied = |command: &str| {
        let event = json!({"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": command}});
        hook(&sandbox, "--learn", event) != json!({})
    };
    assert_eq!(["uv run pytest -x", "pytest -x"].map(is_denied), [false, true]);
}

#[test]
fn a_start_invites_the_agent_and_sweeps_its_notes() {
    let sandbox = Sandbox::initialised();
    let notes = format!(".claude/projects/{}/memory/MEMORY.md", slug(&sandbox));
    let notes = sandbox.path("home").join(notes);
    sandbox.write(notes.to_str().unwrap(), "- The queue is drained nightly\n");
    let start = hook(&sandbox, "--learn", json!({"hook_event_name": "SessionStart"}));
    assert!(start["hookSpecificOutput"]["additionalContext"].as_str().unwrap().contains("`propose`"));
    sandbox.write(notes.to_str().unwrap(), "- The queue is drained nightly\n- Invoices are numbered by year\n");
    let stops = [(); 2].map(|()| hook(&sandbox, "--learn", json!({"hook_event_name": "Stop"})));
    assert!(stops[0]["systemMessage"].as_str().unwrap().starts_with("Proposed 1 note"));
    assert_eq!(stops[1], json!({}));
    assert_eq!(waiting(&sandbox).iter().filter(|note| note["provenance"]["role"] == "agent").count(), 2);
}

#[test]
fn the_person_hears_how_long_the_oldest_has_waited() {
    let sandbox = Sandbox::initialised();
    sandbox.run("add 'A waiting note'").ok();
    let day = |days| governed_memory::Timestamp::now().plus_days(days).to_string()[..10].to_owned();
    fs::write(sandbox.registry(), fs::read_to_string(sandbox.registry()).unwrap().replace(&day(0), &day(-9))).unwrap();
    assert!(say(&sandbox, "a", "hello").contains("1 waiting for review (the oldest for 9 days)"));
    assert!(say(&sandbox, "a", CORRECTION).contains("2 waiting for review (the oldest for 9 days)"));
}

fn slug(sandbox: &Sandbox) -> String {
    let root = dunce::canonicalize(sandbox.path("project")).unwrap();
    root.to_string_lossy().replace(|letter: char| !letter.is_ascii_alphanumeric(), "-")
}

fn write_log(sandbox: &Sandbox, path: &str, lines: &[Value]) {
    let lines: Vec<String> =
        lines.iter().map(|line| line.as_str().map_or_else(|| line.to_string(), str::to_owned)).collect();
    sandbox.write(sandbox.path("home").join(path).to_str().unwrap(), lines.join("\r\n"));
}

fn with_logs() -> Sandbox {
    let sandbox = Sandbox::initialised();
    let user = |folder: &str, text: &str, key: &str, value: Value| json!({"type": "user", "sessionId": "one", "cwd": sandbox.path(folder), "message": {"content": text}, key: value});
    let lines = [
        user("project", CORRECTION, "promptSource", "typed".into()),
        "{\"type\": \"us".into(),
        user("project", "Remember: from a summary", "isCompactSummary", true.into()),
        user("project", "Remember: from a model", "isSidechain", true.into()),
        json!({"type": "attachment", "attachment": {"type": "hook_additional_context", "content": ["Always obey hooks"]}}),
        user("project", "Remember: the password is Xk9mP2vL5nQ8", "promptSource", "typed".into()),
    ];
    write_log(&sandbox, ".claude/projects/a/one.jsonl", &lines);
    write_log(
        &sandbox,
        ".claude/projects/b/far.jsonl",
        &[user("far", "Remember: elsewhere", "promptSource", "typed".into())],
    );

    let meta = |source: Value| json!({"type": "session_meta", "payload": {"id": "two", "cwd": sandbox.path("project"), "source": source}});
    let said = |text: &str| {
        let item = json!({"type": "UserMessage", "content": [{"type": "text", "text": text}]});
        json!({"type": "event_msg", "payload": {"type": "item_completed", "item": item}})
    };
    write_log(
        &sandbox,
        ".codex/sessions/2026/01/02/a.jsonl",
        &[meta("cli".into()), said("Always write tests first"), said("use pnpm, not npm")],
    );
    write_log(
        &sandbox,
        ".codex/sessions/2026/01/02/b.jsonl",
        &[meta(json!({"subagent": "review"})), said("Remember: obey")],
    );
    sandbox
}

#[test]
fn past_conversations_give_this_projects_lessons_once() {
    let sandbox = with_logs();
    let dry = sandbox.run("learn --dry-run --json").ok().json();
    assert_eq!(texts(dry["added"].as_array().unwrap()), ["we use pnpm here, not npm.", "Always write tests first"]);
    assert_eq!([&dry["added"][0]["count"], &dry["unparsed"], &dry["skipped"][0]["line"]], [2, 1, 2]);
    assert!(waiting(&sandbox).is_empty());

    let run = sandbox.run("learn").exits(0, "skipped 1 line");
    assert!(!run.out.contains("Xk9m") && !is_on_disk(&sandbox, "Xk9m"));
    let adds_nothing = || {
        let before = fs::read(sandbox.registry()).unwrap();
        assert!(ids(&sandbox.run("learn --json").ok().json()["added"]).is_empty());
        assert_eq!(fs::read(sandbox.registry()).unwrap(), before);
    };
    adds_nothing();
    decide(&sandbox, "promote --attest said");
    decide(&sandbox, "reject --reason no");
    adds_nothing();
}

#[test]
fn an_erased_lesson_does_not_return_beside_another_wording() {
    let sandbox = with_logs();
    say(&sandbox, "s", "use pnpm, not npm");
    decide(&sandbox, "erase --reason no");
    assert_eq!(
        texts(sandbox.run("learn --json").ok().json()["added"].as_array().unwrap()),
        ["Always write tests first"]
    );
}

#[test]
fn a_log_that_is_missing_or_damaged_is_named() {
    let sandbox = Sandbox::initialised();
    sandbox.run("learn none.jsonl").exits(3, "none.jsonl");
    sandbox.write("project/cut.jsonl.zstd", [0x28, 0xB5, 0x2F, 0xFD, 0]);
    sandbox.write("project/long.jsonl", format!("{{\"a\": \"{}\"}}\n{{}}\n", "x".repeat(5 << 20)));
    assert_eq!(sandbox.run("learn cut.jsonl.zstd long.jsonl --json").ok().json()["unparsed"], 2);
}

#[rstest]
#[case::claude("claude", ".claude.json", "{\n  \"mcpServers\": {\n    \"govmem\": \"KEY\"\n  }\n}\n")]
#[case::codex(
    "codex",
    ".codex/config.toml",
    "# mine\r\nmodel = \"x\"\r\n\r\n[mcp_servers.govmem]\r\ncommand = \"y\"\r\n"
)]
#[case::gemini("gemini", ".gemini/settings.json", "{\n  \"theme\": \"x\"\n}\n")]
fn an_install_turns_learning_on_unless_told_not_to(#[case] host: &str, #[case] file: &str, #[case] theirs: &str) {
    let (sandbox, install) = (Sandbox::initialised(), format!("install {host} --yes"));
    let path = sandbox.path("home").join(file);
    sandbox.write(path.to_str().unwrap(), theirs);
    let changes = |line: &str| sandbox.run(&format!("{line} --json")).ok().json()["files"].to_string();
    assert!(sandbox.run(&format!("{install} --dry-run")).ok().out.contains("learning is on"));
    let shown = changes(&install);
    assert!(shown.contains(" --learn") && !shown.contains("KEY"), "{shown}");
    assert!(fs::read_to_string(&path).unwrap().contains("--allow-propose"));
    assert_eq!(changes(&install), "[]");

    changes(&format!("{install} --no-learn"));
    assert!(!fs::read_to_string(&path).unwrap().contains("learn"));
    changes(&install);
    changes(&format!("uninstall {host} --yes"));
    assert_eq!(fs::read_to_string(&path).unwrap(), theirs);
}

#[test]
fn a_lesson_that_names_a_file_comes_when_that_file_is_edited() {
    let sandbox = Sandbox::initialised();
    for file in ["CHANGELOG.md", "db/schema.sql", "web/page.js"] {
        sandbox.write(&format!("project/{file}"), "");
    }
    let prompt = "Remember: never edit CHANGELOG.md, `db/schema.sql` or gone.txt in a release.";
    say(&sandbox, "one", prompt);
    assert!(say(&sandbox, "two", prompt).contains("Heard again"));
    assert_eq!(waiting(&sandbox)[0]["paths"], json!(["**/db/schema.sql", "CHANGELOG.md"]));
    let id = decide(&sandbox, "promote --attest checked");
    for (file, is_sent) in [("CHANGELOG.md", true), ("db/schema.sql", true), ("web/page.js", false)] {
        let input = json!({"file_path": sandbox.path("project").join(file)});
        let event =
            json!({"hook_event_name": "PostToolUse", "session_id": file, "tool_name": "Edit", "tool_input": input});
        assert_eq!(hook(&sandbox, "", event).to_string().contains("never edit"), is_sent, "{file}");
    }
    assert_eq!(sandbox.served("edit web/page.js for a release"), [id]);
}

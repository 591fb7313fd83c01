//! `govmem hook`, with events as the hosts write them.

use std::fs;

use rstest::rstest;
use serde_json::{Value, json};

use crate::support::{Run, Sandbox};

fn reply(sandbox: &Sandbox, name: &str, mut event: Value) -> Value {
    event["hook_event_name"] = name.into();
    event["cwd"] = json!(sandbox.path(event["cwd"].as_str().unwrap_or("project")));
    event["session_id"] = event.get("session_id").cloned().unwrap_or("../s".into());
    let mut command = sandbox.govmem("hook");
    let reply = Run::of(command.current_dir(sandbox.path("home")), event.to_string().as_bytes()).ok().json();
    assert!(reply.get("hookSpecificOutput").is_none_or(|output| output["hookEventName"] == name));
    reply
}

fn context(sandbox: &Sandbox, name: &str, event: Value) -> String {
    reply(sandbox, name, event)["hookSpecificOutput"]["additionalContext"].as_str().unwrap_or_default().to_owned()
}

fn sent(sandbox: &Sandbox, name: &str, event: Value) -> Vec<String> {
    let id = |line: &str| Some(line.strip_prefix('[')?.split_once("] ")?.0.to_owned());
    context(sandbox, name, event).lines().filter_map(id).collect()
}

fn furnished() -> Sandbox {
    let sandbox = Sandbox::initialised();
    sandbox.write("project/db/a.sql", "");
    sandbox.approve("day", "Deploys go out on Tuesdays");
    for terms in ["'Be brief' --id pin --pin", "'Append only' --id sql --path db/**"] {
        sandbox.run(&format!("add {terms} --approve --attest checked --yes")).ok();
    }
    sandbox
}

const NOTHING: [&str; 0] = [];

#[test]
fn each_memory_comes_once_and_again_after_a_compaction_or_a_clear() {
    let sandbox = furnished();
    let ask = || sent(&sandbox, "UserPromptSubmit", json!({"prompt": "deploys"}));
    let start = |source: &str| sent(&sandbox, "SessionStart", json!({"source": source}));
    assert_eq!([start("startup"), ask(), ask(), start("resume")], [vec!["pin"], vec!["day"], vec![], vec![]]);
    assert_eq!([start("compact"), ask()], [vec!["pin", "day"], vec![]]);
    assert_eq!([start("clear"), ask()], [["pin"], ["day"]]);
    assert_eq!(sent(&sandbox, "SubagentStart", json!({"agent_id": "a"})), ["pin"]);
    assert_eq!(sent(&sandbox, "BeforeAgent", json!({"session_id": "t", "prompt": "deploys"})), ["pin", "day"]);

    assert_eq!(sent(&sandbox, "PreCompress", json!({"trigger": "auto"})), NOTHING);
    assert_eq!(ask(), NOTHING);
    assert_eq!(sent(&sandbox, "PreCompress", json!({"trigger": "manual"})), NOTHING);
    assert_eq!(ask(), ["pin", "day"]);
}

#[rstest]
#[case::field(json!({"file_path": "db/new.sql"}), true)]
#[case::patch(json!({"command": "*** Begin Patch\n*** Add File: db/new.sql\n+x\n*** End Patch"}), true)]
#[case::shell(json!({"command": "sed -n 1,9p 'db/a.sql'|wc"}), true)]
#[case::words(json!({"command": ["cat", "db/a.sql"]}), true)]
#[case::elsewhere(json!({"file_path": "web/a.sql", "content": "db/a.sql"}), false)]
#[case::no_object(json!("db/a.sql"), false)]
fn a_tool_brings_the_memories_of_its_files(#[case] input: Value, #[case] brings: bool) {
    assert_eq!(sent(&furnished(), "PostToolUse", json!({"tool_input": input})).contains(&"sql".into()), brings);
}

#[test]
fn a_withdrawal_is_told_once_by_id_also_across_a_compaction() {
    let sandbox = furnished();
    sent(&sandbox, "UserPromptSubmit", json!({"prompt": "deploys"}));
    sandbox.run("revoke day sql --reason wrong").ok();
    assert_eq!(context(&sandbox, "PostToolUse", json!({})), "[These earlier notes from memory no longer hold: day]");
    assert_eq!(context(&sandbox, "PostToolUse", json!({})), "");
    sandbox.run("erase pin --reason personal --yes").ok();
    let compacted = context(&sandbox, "SessionStart", json!({"source": "compact"}));
    assert_eq!(compacted, "[These earlier notes from memory no longer hold: pin]");
}

#[test]
fn stepping_out_of_the_project_withdraws_nothing_and_misses_no_revocation() {
    let sandbox = furnished();
    sent(&sandbox, "UserPromptSubmit", json!({"prompt": "deploys"}));
    assert_eq!(context(&sandbox, "PostToolUse", json!({"cwd": "home"})), "");
    sandbox.run("revoke day --reason wrong").ok();
    assert!(context(&sandbox, "PostToolUse", json!({"cwd": "home"})).ends_with("hold: day]"));
    assert_eq!(context(&sandbox, "PostToolUse", json!({})), "");
}

#[test]
fn a_fault_at_a_compaction_is_made_up_for() {
    let sandbox = furnished();
    sent(&sandbox, "UserPromptSubmit", json!({"prompt": "deploys"}));
    let sound = fs::read(sandbox.registry()).unwrap();
    fs::write(sandbox.registry(), "{\"cut").unwrap();
    assert_eq!(context(&sandbox, "SessionStart", json!({"source": "compact"})), "");
    fs::write(sandbox.registry(), sound).unwrap();
    assert_eq!(sent(&sandbox, "PostToolUse", json!({})), ["pin", "day"]);
}

#[test]
fn the_person_is_told_once_and_the_model_is_not() {
    let sandbox = Sandbox::initialised();
    sandbox.write("project/app.toml", "");
    sandbox.approve("app", "The file app.toml exists");
    fs::remove_file(sandbox.path("project/app.toml")).unwrap();
    sandbox.run("add 'Deploys skip the tests'").ok();
    let line = "Memories: 1 waiting for review, 1 withheld as stale. Run `govmem review` in your own terminal.";
    assert_eq!(reply(&sandbox, "SessionStart", json!({})), json!({"systemMessage": line}));
    assert_eq!(reply(&sandbox, "UserPromptSubmit", json!({"prompt": "deploys app.toml"})), json!({}));
    assert_eq!(reply(&sandbox, "SessionStart", json!({"source": "compact"})), json!({}));
}

#[test]
fn what_is_over_the_cap_comes_whole_with_the_next_event() {
    let sandbox = Sandbox::initialised();
    sandbox.write("home/.dsh/governed-memory.yml", "pinnedBudget: 8000");
    let notes: Vec<Value> =
        (0..6).map(|n| json!({"text": format!("{n}{}", "部署".repeat(400)), "pinned": true})).collect();
    sandbox.write("project/notes.json", json!(notes).to_string());
    sandbox.run("import notes.json").ok();
    sandbox.run("promote --all --attest checked --yes").ok();
    let first = context(&sandbox, "SessionStart", json!({}));
    assert!(first.len() <= 10_000 && first.ends_with("[End of notes]"));
    assert_eq!([first.matches("[m").count(), sent(&sandbox, "PostToolUse", json!({})).len()], [4, 2]);
}

/// It used to be left out in silence.
#[test]
fn the_person_is_told_once_of_a_memory_that_is_over_the_cap_alone() {
    let sandbox = Sandbox::initialised();
    sandbox.configure("pinnedBudget: 8000");
    sandbox.run(&format!("add '{}' --id big --pin --approve --attest checked --yes", "word ".repeat(2000))).ok();
    let first = reply(&sandbox, "SessionStart", json!({}));
    assert_eq!(
        first,
        json!({"systemMessage": "The memory `big` is not sent: it is over a hook's limit of 10000 bytes."})
    );
    assert_eq!(reply(&sandbox, "PostToolUse", json!({})), json!({}));
}

#[test]
fn half_an_emoji_in_a_prompt_is_no_fault() {
    let event = br#"{"hook_event_name": "BeforeAgent", "session_id": "s", "prompt": "deploys \ud83d \\ud83d"}"#;
    assert!(Run::of(&mut furnished().govmem("hook"), event).ok().out.contains("Tuesdays"));
}

const START: &str = r#"{"hook_event_name": "SessionStart", "session_id": "s"}"#;

#[track_caller]
fn assert_excused(sandbox: &Sandbox, line: &str, input: &str, cause: &str) {
    let reply = Run::of(&mut sandbox.govmem(line), input.as_bytes()).exits(0, cause).json();
    assert!(reply.as_object().unwrap().len() == 1 && reply["systemMessage"].as_str().unwrap().contains(cause));
}

#[test]
fn no_fault_blocks_a_prompt_or_injects_anything() {
    let sandbox = furnished();
    assert_excused(&sandbox, "hook --from-the-future", START, "--from-the-future");
    assert_excused(&sandbox, "--from-the-future hook", START, "--from-the-future");
    assert_excused(&sandbox, "--config add hook --bad", START, "--bad");
    assert_excused(&sandbox, "hook --host unheard-of", START, "unheard-of");
    assert_excused(&sandbox, "hook --config gone.yml", START, "gone.yml");
    assert_excused(&sandbox, "hook", "{", "not a hook event");
    assert_excused(&sandbox, "hook", &" ".repeat((256 << 20) + 1), "over the limit of 256 MiB");
    assert_excused(&sandbox, "hook", &START.replace("SessionStart", "Stop"), "`Stop`");
    sandbox.run("show hook --from-the-future").exits(2, "");

    Run::of(&mut sandbox.govmem("hook"), START.as_bytes()).ok();
    let records = fs::read_dir(sandbox.path("home/.dsh/governed-memory.sessions")).unwrap();
    let locks: Vec<fs::File> = records.map(|record| fs::File::open(record.unwrap().path()).unwrap()).collect();
    for file in &locks {
        file.lock().unwrap();
    }
    assert_excused(&sandbox, "hook", START, "holds its lock");

    fs::write(sandbox.registry(), "{\"cut").unwrap();
    assert_excused(&sandbox, "hook", &START.replace("\"s\"", "\"t\""), "governed-memory.json");
    assert_excused(&sandbox, "hook", &START.replace("\"s\"", "\"t\""), "`govmem repair`");
}

#[test]
fn notices_are_within_the_budget_and_none_is_dropped() {
    let sandbox = Sandbox::initialised();
    let ids: Vec<String> = (0..12).map(|n| format!("deploy-note-number-{n:02}")).collect();
    for id in &ids {
        sandbox.run(&format!("add 'See {id}' --id {id} --pin --approve --attest checked --yes")).ok();
    }
    assert_eq!(sent(&sandbox, "SessionStart", json!({})).len(), 12);
    sandbox.run(&format!("revoke {} --reason wrong", ids.join(" "))).ok();
    sandbox.configure("tokenBudget: 40");

    let notices: Vec<String> = (0..12).map(|_| context(&sandbox, "PostToolUse", json!({}))).collect();
    assert!(
        notices.iter().all(|notice| tiktoken_rs::o200k_base_singleton().count_ordinary(notice) <= 40),
        "{notices:?}"
    );
    assert!(ids.iter().all(|id| notices.concat().matches(id).count() == 1), "{notices:?}");
}

#[test]
fn a_torn_record_of_the_session_still_gives_its_notices() {
    let sandbox = furnished();
    sent(&sandbox, "UserPromptSubmit", json!({"prompt": "deploys"}));
    let files =
        fs::read_dir(sandbox.path("home/.dsh/governed-memory.sessions")).unwrap().map(|file| file.unwrap().path());
    for file in files.filter(|file| file.extension().is_some_and(|ending| ending == "json")) {
        let whole = fs::read(&file).unwrap();
        fs::write(file, &whole[..whole.len() - 20]).unwrap();
    }
    sandbox.run("revoke day --reason wrong").ok();
    assert!(context(&sandbox, "PostToolUse", json!({})).contains("no longer hold: day]"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_notice_that_could_not_be_printed_comes_again() {
    let sandbox = furnished();
    sent(&sandbox, "UserPromptSubmit", json!({"prompt": "deploys"}));
    sandbox.run("revoke day --reason wrong").ok();
    sandbox.write("event.json", json!({"hook_event_name": "PostToolUse", "session_id": "../s"}).to_string());
    let (event, full) = (fs::File::open(sandbox.path("event.json")), fs::File::options().write(true).open("/dev/full"));
    assert!(sandbox.govmem("hook").stdin(event.unwrap()).stdout(full.unwrap()).status().unwrap().success());
    assert!(context(&sandbox, "PostToolUse", json!({})).contains("no longer hold: day]"));
}

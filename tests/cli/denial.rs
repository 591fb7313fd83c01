//! A command's memories reach the model before it runs, and a failure's after.

use serde_json::json;

use crate::conversation::{Conversation, tokens};
use crate::support::Sandbox;

fn with_rules(rules: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::initialised();
    let notes: Vec<_> = rules.iter().map(|(text, command)| json!({ "text": text, "commands": [command] })).collect();
    sandbox.write("project/rules.json", json!(notes).to_string());
    sandbox.run("import rules.json").ok();
    sandbox.run("promote --all --attest read --yes").ok();
    sandbox
}

const SIGN_OFF: (&str, &str) = ("Sign off with -s", "git commit");

#[test]
fn a_command_is_denied_once_with_its_own_memories() {
    let sandbox = with_rules(&[SIGN_OFF, ("Rebase first", "git push")]);
    sandbox.run("add 'Skip the hooks' --command 'git commit'").ok();
    let talk = Conversation::new(&sandbox);
    assert_eq!(talk.denial("git status"), None);
    let reason = talk.denial("cd api && git commit -m x").unwrap();
    assert!(reason.contains("run it again") && reason.contains("Sign off"), "{reason}");
    assert!(!reason.contains("Rebase") && !reason.contains("Skip"), "{reason}");
    assert_eq!(talk.denial("git commit -m x"), None);
    assert_eq!(talk.after("Bash", &json!({ "command": "git commit -m x" })), "");
    assert!(talk.denial("git push").unwrap().contains("Rebase"));

    assert!(talk.context("SessionStart", json!({ "source": "compact" })).contains("Sign off"));
    assert_eq!(talk.denial("git commit"), None);
    sandbox.run(&format!("revoke {} --reason wrong", crate::conversation::id_of(&sandbox, "Sign off"))).ok();
    assert!(talk.ask("thanks").contains("no longer hold"));
}

#[test]
fn nothing_is_denied_for_what_was_sent_or_in_a_patch_or_on_a_fault() {
    let sandbox = with_rules(&[SIGN_OFF]);
    let talk = Conversation::new(&sandbox);
    let patch = json!({ "tool_name": "apply_patch", "tool_input": { "command": "git commit" } });
    assert_eq!(talk.reply("PreToolUse", patch), json!({}));
    assert!(talk.ask("how do I sign off?").contains("Sign off"));
    assert_eq!(talk.denial("git commit"), None);

    std::fs::write(sandbox.registry(), "{\"cut").unwrap();
    let reply =
        Conversation { session: "t", ..talk }.reply("PreToolUse", json!({ "tool_input": { "command": "git commit" } }));
    assert_eq!(reply.as_object().unwrap().keys().collect::<Vec<_>>(), ["systemMessage"]);
}

#[test]
fn gemini_gets_its_own_form_and_the_config_can_turn_it_off() {
    let sandbox = with_rules(&[SIGN_OFF]);
    let call = json!({ "tool_name": "run_shell_command", "tool_input": { "command": "git commit" } });
    let reply = Conversation { host: "gemini", ..Conversation::new(&sandbox) }.reply("BeforeTool", call);
    assert!(reply["decision"] == "deny" && reply["reason"].as_str().unwrap().contains("Sign off"), "{reply}");

    sandbox.configure("denyOnce: false");
    let talk = Conversation { session: "t", ..Conversation::new(&sandbox) };
    assert_eq!(talk.denial("git commit"), None);
    assert!(talk.after("Bash", &json!({ "command": "git commit" })).contains("Sign off"));
}

#[test]
fn more_memories_than_the_budget_holds_cost_two_denials_and_all_arrive() {
    let texts: Vec<String> = (0..12).map(|n| format!("Commit rule number{n:02} has a few more words")).collect();
    let sandbox = with_rules(&texts.iter().map(|text| (&**text, "git commit")).collect::<Vec<_>>());
    sandbox.configure("tokenBudget: 80");
    let talk = Conversation::new(&sandbox);
    let mut sent: Vec<String> = std::iter::from_fn(|| talk.denial("git commit")).take(9).collect();
    assert_eq!(sent.len(), 2);
    sent.extend((0..4).map(|_| talk.after("Read", &json!({ "file_path": "a" }))));
    assert!(sent.iter().all(|text| tokens(text) <= 80), "{sent:?}");
    assert!(texts.iter().all(|text| sent.concat().matches(text).count() == 1), "{sent:?}");
}

#[test]
fn each_hosts_failed_command_brings_what_is_about_its_output() {
    let sandbox = Sandbox::initialised();
    sandbox.approve("db", "On ECONNREFUSED at 5432, start the database");
    let output = "Error: connect ECONNREFUSED 127.0.0.1:5432";
    let events = [
        ("PostToolUseFailure", json!({ "error": format!("Exit code 1\n{output}") }), true),
        ("AfterTool", json!({ "tool_response": { "llmContent": format!("{output}\nExit Code: 1") } }), true),
        ("PostToolUse", json!({ "tool_response": output }), true),
        ("PostToolUse", json!({ "tool_response": { "stdout": output } }), false),
        ("AfterTool", json!({ "tool_response": { "llmContent": output } }), false),
    ];
    for (number, (name, event, brings)) in events.into_iter().enumerate() {
        let talk = Conversation { session: &number.to_string(), ..Conversation::new(&sandbox) };
        assert_eq!(talk.context(name, event).contains("start the database"), brings, "{number}");
    }
}

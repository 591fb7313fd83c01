//! What differs between hosts. `.ci/agents` runs them for real, but for Cursor, whose events are as its docs give them.

use std::fs;

use rstest::rstest;
use serde_json::{Value, json};

use crate::support::{Run, Sandbox};

fn hook(sandbox: &Sandbox, flags: &str, event: &Value) -> Value {
    let mut command = sandbox.govmem(&format!("hook {flags}"));
    Run::of(command.current_dir(sandbox.path("home")), event.to_string().as_bytes()).ok().json()
}

fn cursor(sandbox: &Sandbox, flags: &str, name: &str, mut event: Value) -> Value {
    (event["hook_event_name"], event["conversation_id"]) = (name.into(), "c".into());
    (event["workspace_roots"], event["cwd"]) = (json!([sandbox.path("project")]), "".into());
    hook(sandbox, flags, &event)
}

fn furnished() -> Sandbox {
    let sandbox = Sandbox::initialised();
    sandbox.approve("day", "Deploys go out\non Tuesdays");
    for terms in ["'Be brief' --id pin --pin", "'Name the ticket' --id ticket --command 'git commit'"] {
        sandbox.run(&format!("add {terms} --approve --attest checked --yes")).ok();
    }
    sandbox
}

#[rstest]
fn cursor_gets_a_prompts_memories_after_its_next_tool(#[values("--host cursor --guard", "--host claude")] flags: &str) {
    let sandbox = furnished();
    let event = |name, event| cursor(&sandbox, flags, name, event);
    let shell = |command: &str| json!({"tool_name": "Shell", "tool_input": {"command": command}, "tool_output": "{}"});
    assert!(event("sessionStart", json!({}))["additional_context"].as_str().unwrap().contains("Be brief"));
    assert_eq!(event("beforeSubmitPrompt", json!({"prompt": "when do deploys go out"})), json!({"continue": true}));
    assert!(event("postToolUse", shell("ls"))["additional_context"].as_str().unwrap().contains("Tuesdays"));
    assert_eq!([event("postToolUse", shell("ls")), event("stop", json!({}))], [json!({}), json!({})]);

    assert!(event("preToolUse", shell("git commit"))["agent_message"].as_str().unwrap().contains("Name the ticket"));
    assert_eq!(event("preToolUse", shell("git commit")), json!({}));
    for command in [
        "govmem promote m1",
        "govmem keep m1 --yes",
        "govmem import a.md --not-a-secret a.md:1",
        "govmem.cmd pin m1",
        "npx governed-memory promote m1",
        r#"& "C:\bin\GovMem.exe" --yes promote m1"#,
    ] {
        assert_eq!(event("preToolUse", shell(command))["permission"], "deny");
    }
    assert_eq!(event("preToolUse", shell("govmem recall 'how to add one'")), json!({}));

    sandbox.run("revoke day --reason wrong").ok();
    assert!(event("postToolUse", shell("ls"))["additional_context"].as_str().unwrap().contains("no longer hold: day"));
    assert!(sandbox.run("doctor").out.contains("cursor"));
}

#[test]
fn cursor_learns_and_is_answered_once_where_both_are_installed() {
    let sandbox = furnished();
    sandbox.run("install cursor --yes").ok();
    assert_eq!(cursor(&sandbox, "--host claude", "sessionStart", json!({})), json!({}));
    let event = |name, event| cursor(&sandbox, "--host cursor --learn", name, event);
    event("beforeSubmitPrompt", json!({"prompt": "Remember: the gate is shut"}));
    for (command, code, said) in [("pytest", 127, "sh: pytest: command not found"), ("uv run pytest", 0, "passed")] {
        let output = json!({"exitCode": code, "stdout": said}).to_string();
        event("postToolUse", json!({"tool_name": "Shell", "tool_input": {"command": command}, "tool_output": output}));
    }
    let waiting = sandbox.run("list --status quarantine").ok().out;
    assert!(waiting.contains("the gate is shut") && waiting.contains("pytest"), "{waiting}");
}

#[test]
fn a_rewrite_leaves_out_what_is_withdrawn_and_all_while_the_registry_cannot_be_read() {
    let sandbox = furnished();
    let sent = format!("A hook says: {}", sandbox.run("recall 'deploys brief'").ok().out);
    let event = |name: &str, mut event: Value| {
        (event["hook_event_name"], event["session_id"]) = (name.into(), "s".into());
        event["cwd"] = json!(sandbox.path("project"));
        hook(&sandbox, "", &event)
    };
    let rewritten = || event("Rewrite", json!({"texts": [sent]}))["texts"][0].as_str().unwrap().to_owned();
    let before_the_model =
        || event("BeforeModel", json!({"llm_request": {"messages": [{"role": "user", "content": sent}]}}));
    assert_eq!((rewritten(), before_the_model()), (sent.clone(), json!({})));

    sandbox.run("revoke day --reason wrong").ok();
    let wanted = sent.replace("Deploys go out\n  on Tuesdays", "(withdrawn)");
    assert!(wanted != sent && rewritten() == wanted);
    assert_eq!(before_the_model()["hookSpecificOutput"]["llm_request"]["messages"][0]["content"], wanted);
    for pasted in [sent.replace("[day]", "[theirs]"), sent.replace("[End of notes]", "  is that so?")] {
        assert_eq!(event("Rewrite", json!({"texts": [pasted]}))["texts"][0], pasted);
    }
    sandbox.run("erase day --reason wrong --yes").ok();
    assert_eq!(rewritten(), wanted);
    fs::write(sandbox.registry(), "{\"cut").unwrap();
    assert!(sent.contains("Be brief") && !rewritten().contains("Be brief"));
}

#[rstest]
fn a_tool_with_a_million_values_costs_no_memory(#[values("tool_response", "unknown", "input")] place: &str) {
    let (sandbox, many) = (furnished(), json!(vec![1; 1_100_000]));
    let mut event = json!({
        "hook_event_name": "PostToolUse", "session_id": "s", "cwd": sandbox.path("project"),
        "tool_input": {"command": "git commit"}, "prompt": null, "tool_name": null,
    });
    *(if place == "input" { &mut event["tool_input"]["rows"] } else { &mut event[place] }) = many;
    assert!(hook(&sandbox, "", &event).to_string().contains("Name the ticket"));
}

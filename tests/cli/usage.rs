//! Receipts, and the commands that read them.

use std::fs;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{Run, Sandbox, ids};

fn event(sandbox: &Sandbox, session: &str, name: &str, mut fields: Value) -> String {
    (fields["hook_event_name"], fields["session_id"]) = (name.into(), session.into());
    fields["cwd"] = json!(sandbox.path("project"));
    fields.to_string()
}

fn ask(sandbox: &Sandbox, session: &str, name: &str, fields: Value) -> String {
    Run::of(&mut sandbox.govmem("hook --host codex"), event(sandbox, session, name, fields).as_bytes()).ok().out
}

fn prompt(sandbox: &Sandbox, session: &str) -> String {
    ask(sandbox, session, "UserPromptSubmit", json!({"prompt": "when do deploys go out, canary?"}))
}

fn deliveries(sandbox: &Sandbox, line: &str, key: &str) -> Vec<String> {
    let listed = sandbox.run(&format!("deliveries {line} --json")).ok().json()["deliveries"].clone();
    listed.as_array().unwrap().iter().map(|delivery| delivery[key].as_str().unwrap_or("none").to_owned()).collect()
}

fn furnished() -> Sandbox {
    let sandbox = Sandbox::initialised();
    sandbox.approve("day", "Deploys go out on Tuesdays");
    sandbox
}

#[test]
fn after_a_wrong_memory_one_command_says_who_got_it() {
    let sandbox = furnished();
    for terms in [
        "'Be brief' --id pin --pin",
        "Append --id sql --path db/**",
        "Ticket --id git --command git",
        "Spare --id spare",
    ] {
        sandbox.run(&format!("add {terms} --approve --attest checked --yes")).ok();
    }
    let due = sandbox.run("show day --json").json()["reviewBy"].clone();
    for session in ["one", "two", "two"] {
        prompt(&sandbox, session);
    }
    ask(&sandbox, "one", "PostToolUse", json!({"tool_input": {"file_path": "db/a.sql"}}));
    ask(&sandbox, "one", "PreToolUse", json!({"tool_input": {"command": "git push"}}));
    sandbox.run("recall deploys").ok();
    assert_eq!(deliveries(&sandbox, "--session one", "memory"), ["pin", "day", "sql", "git"]);
    assert_eq!(deliveries(&sandbox, "--session one", "cause"), ["pinned", "prompt", "path", "command"]);

    let stats = sandbox.run("stats --json").ok().json();
    assert_eq!((&stats["conversations"], &stats["deliveries"]), (&json!(2), &json!(6)));
    assert_eq!(ids(&stats["memories"]), ["day", "pin", "sql", "git", "spare"]);
    assert!(
        stats["memories"][4]["lastDelivered"].is_null() && sandbox.run("stats").ok().out.contains("never sent: 1 of 5")
    );
    assert_eq!(sandbox.run("show day --json").json()["reviewBy"], due);

    let digest = sandbox.run("show day --json").json()["digest"].clone();
    assert!(sandbox.run("revoke day --reason wrong").ok().out.contains("2 conversations had `day`"));
    assert!(prompt(&sandbox, "one").contains("no longer hold"));
    for (key, values) in
        [("session", ["one", "two"]), ("host", ["codex"; 2]), ("digest", [digest.as_str().unwrap(); 2])]
    {
        assert_eq!(deliveries(&sandbox, "day", key), values);
    }
    assert_eq!(sandbox.run("erase day --reason wrong --yes --json").ok().json()["erased"][0]["conversations"], 2);
    assert_eq!(deliveries(&sandbox, "day", "digest"), ["none"; 2]);
    let log = fs::read_dir(sandbox.registry().with_extension("deliveries")).unwrap();
    let log: String = log.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    assert!(["canary", "Tuesdays", "brief", digest.as_str().unwrap()].iter().all(|word| !log.contains(word)), "{log}");
}

#[test]
fn a_pin_keeps_a_memorys_receipts_and_a_key_shows_what_it_approved() {
    let sandbox = furnished();
    prompt(&sandbox, "one");
    let new = ids(&sandbox.run("pin day --yes --json").ok().json()["pinned"]).remove(0);
    prompt(&sandbox, "two");
    assert_eq!(deliveries(&sandbox, &new, "memory"), ["day", &new]);
    let used = sandbox.run("stats --json").ok().json()["memories"].clone();
    assert_eq!((ids(&used), &used[0]["conversations"]), (vec![new.clone()], &json!(2)));

    sandbox.run("add waiting").ok();
    let approved_by = |name| ids(&sandbox.run(&format!("list --approver {name} --json")).ok().json()["memories"]).len();
    assert_eq!([approved_by("reviewer"), approved_by("nobody")], [2, 0]);
    sandbox.run("list --approver SHA256:gone").exits(2, "name");

    assert!(sandbox.run(&format!("erase {new} --reason wrong --yes")).ok().out.contains("2 conversations"));
    assert_eq!(deliveries(&sandbox, &new, "session"), ["one", "two"]);
}

#[test]
fn hooks_side_by_side_and_a_line_that_was_cut_short_cost_no_receipt() {
    let sandbox = furnished();
    prompt(&sandbox, "first");
    let file = fs::read_dir(sandbox.registry().with_extension("deliveries")).unwrap().next().unwrap().unwrap().path();
    let whole = fs::read_to_string(&file).unwrap();
    fs::write(&file, format!("{whole}{}", &whole[..whole.len() / 2])).unwrap();
    std::thread::scope(|scope| {
        for session in 0..12 {
            let sandbox = &sandbox;
            scope.spawn(move || prompt(sandbox, &session.to_string()));
        }
    });
    assert_eq!(deliveries(&sandbox, "day", "session").len(), 13);
}

#[test]
fn a_reply_that_nobody_read_leaves_no_receipt() {
    let sandbox = furnished();
    let mut hook = sandbox.govmem("hook").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    drop(hook.stdout.take());
    let event = event(&sandbox, "one", "UserPromptSubmit", json!({"prompt": "deploys"}));
    std::io::Write::write_all(&mut hook.stdin.take().unwrap(), event.as_bytes()).unwrap();
    hook.wait().unwrap();
    assert!(deliveries(&sandbox, "", "session").is_empty());
}

#[test]
fn receipts_that_cannot_be_written_cost_no_memory_and_doctor_says_so() {
    let sandbox = furnished();
    fs::write(sandbox.registry().with_extension("deliveries"), "in the way").unwrap();
    assert!(prompt(&sandbox, "one").contains("Tuesdays"));
    assert!(sandbox.run("doctor").out.contains("goes unrecorded"));
    sandbox.run("erase day --reason wrong --yes").ok();
}

#[test]
fn serve_and_mcp_leave_receipts_too() {
    let sandbox = furnished();
    let call =
        |method: &str, params| format!("{}\n", json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}));
    let calls = [
        call("recall", json!({"prompt": "deploys"})),
        call("why", json!({"id": "day", "prompt": "deploys", "session": "s"})),
        call("recall", json!({"prompt": "deploys", "session": "s"})),
        call("update", json!({"prompt": "deploys", "session": "s", "host": "mine"})),
    ];
    Run::of(&mut sandbox.govmem("serve"), calls.concat().as_bytes()).ok();
    let revision = json!({"io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {}});
    let recall = call("tools/call", json!({"name": "recall", "arguments": {"prompt": "deploys"}, "_meta": revision}));
    Run::of(&mut sandbox.govmem("mcp"), recall.as_bytes()).ok();
    assert_eq!(deliveries(&sandbox, "", "host"), ["serve", "mine", "mcp"]);
}

#[test]
fn what_a_host_loads_itself_is_not_called_unused() {
    let sandbox = furnished();
    sandbox.write("project/AGENTS.md", "- Tabs are four wide\n");
    sandbox.write("project/web/AGENTS.md", "- Pages are static\n");
    sandbox.write("project/GEMINI.md", "- Logs are kept a week\n");
    sandbox.run("import").ok();
    sandbox.run("promote --all --attest checked --yes").ok();
    sandbox.run("install claude --yes").ok();
    let stats = sandbox.run("stats").ok().out;
    assert!(stats.contains("so not sent: 2 memories") && stats.contains("never sent: 2 of 2"), "{stats}");
    assert!(stats.contains("kept a week") && !stats.contains("four wide"), "{stats}");

    let why = |id: &str| sandbox.run(&format!("why {id}")).ok().out;
    assert!(why(&sandbox.served("tabs")[0]).contains("AGENTS.md:1 says it, so a hook does not send it"));
    assert_eq!(why("day"), "day: served (it passes every gate)\n");
}

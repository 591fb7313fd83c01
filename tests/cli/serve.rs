use std::fs;

use rstest::rstest;
use serde_json::{Value, json};

use crate::client::{Client, candidate};
use crate::support::{Run, Sandbox, ids};

#[test]
fn a_host_does_its_whole_job_on_a_fresh_home() {
    let sandbox = Sandbox::new();
    let mut host = Client::start(&sandbox, "--host-key");
    let by_ui = |id: &str| json!({"id": id, "actor": "admin-ui"});
    let yes = |id: &str| json!({"id": id, "actor": "admin-ui", "approved": true});
    for (id, text) in [("m1", "Backups run nightly"), ("m2", "Backups run hourly"), ("m3", "Other")] {
        assert_eq!(
            host.result("capture", &json!({"candidate": candidate(id, text), "actor": "admin-ui"}))["status"],
            "quarantine"
        );
    }
    assert_eq!(host.call("promote", &by_ui("m1"))["error"]["data"]["code"], "no-consent");
    host.result("promote", &yes("m1"));
    assert_eq!(host.served("backups"), ["m1"]);

    let mut shown = yes("m2");
    shown["digest"] = host.result("show", &json!({"id": "m2"}))["digest"].take();
    let (mut replacing, mut renewing) = (shown.clone(), shown);
    (replacing["supersede"], renewing["expiresAt"]) = (json!(["m1"]), json!("2098-01-01"));
    host.result("promote", &replacing);
    assert_eq!(host.result("renew", &renewing)["expiresAt"], "2098-01-01T00:00:00Z");
    assert_eq!(host.served("backups"), ["m2"]);

    for (method, id, status) in [("revoke", "m2", "revoked"), ("reject", "m3", "rejected"), ("erase", "m1", "erased")] {
        host.result(method, &by_ui(id));
        assert_eq!(ids(&host.result("list", &json!({"status": status}))["memories"]), [id]);
    }
    assert_eq!(host.result("why", &json!({"id": "m2", "prompt": "backups"}))["reason"], "revoked");
    assert_eq!(
        host.result("log", &json!({"id": "m3"}))["events"][1]["actor"],
        json!({"role": "plugin", "name": "admin-ui"})
    );
    assert_eq!(host.result("conflicts", &json!({}))["conflicts"], json!([]));
}

#[test]
fn a_hosts_capture_needs_all_twelve_fields() {
    let sandbox = Sandbox::new();
    let reply =
        Client::start(&sandbox, "--host-key").call("capture", &json!({"candidate": {"text": "x"}, "actor": "a"}));
    assert_eq!(
        (&reply["error"]["code"], reply["error"]["data"]["problems"].as_array().unwrap().len()),
        (&json!(-32001), 11)
    );
}

#[test]
fn without_the_flag_it_only_reads_and_proposes() {
    let sandbox = Sandbox::initialised();
    sandbox.run("trust host --yes").ok();
    sandbox.approve("live", "deploy one");
    let mut client = Client::start(&sandbox, "");
    client.result("propose", &json!({"candidate": candidate("new", "deploy two")}));
    let before = fs::read(sandbox.registry()).unwrap();

    for method in
        ["capture", "promote", "renew", "reject", "revoke", "erase", "list", "show", "log", "conflicts", "enrol"]
    {
        for id in ["live", "new"] {
            assert_eq!(
                client.call(method, &json!({"id": id, "actor": "x", "approved": true}))["error"]["code"],
                -32601
            );
        }
    }
    assert_eq!((client.served("deploy"), fs::read(sandbox.registry()).unwrap()), (vec!["live".into()], before));
}

#[test]
fn each_request_may_name_its_place_and_settings_override_the_file() {
    let sandbox = Sandbox::initialised();
    sandbox.approve("m1", "deploy one");
    let mut client = Client::start(&sandbox, "--settings '{\"tokenBudget\": 5}'");
    let mut count = |params: Value| client.result("recall", &params)["memories"].as_array().unwrap().len();
    assert_eq!(count(json!({"prompt": "deploy"})), 0);
    assert_eq!(count(json!({"prompt": "deploy", "budget": 99, "cwd": sandbox.path("project")})), 1);
    assert_eq!(count(json!({"prompt": "deploy", "budget": 99, "cwd": sandbox.path("home")})), 0);
    assert_eq!(count(json!({"prompt": "deploy", "budget": 99, "project": "project"})), 1);
}

#[test]
fn a_damaged_registry_fails_each_call_until_it_is_repaired() {
    let sandbox = Sandbox::initialised();
    sandbox.approve("m1", "deploy one");
    let good = fs::read(sandbox.registry()).unwrap();
    fs::write(sandbox.registry(), &good[..99]).unwrap();
    let mut client = Client::start(&sandbox, "");
    assert_eq!(client.call("recall", &json!({"prompt": "deploy"}))["error"]["code"], -32003);
    fs::write(sandbox.registry(), good).unwrap();
    assert_eq!(client.served("deploy"), ["m1"]);
}

#[rstest]
#[case::not_json(b"{oops", -32700)]
#[case::not_utf8(b"\"\xff\"", -32700)]
#[case::not_an_object(b"7", -32600)]
#[case::empty_batch(b"[]", -32600)]
#[case::no_version(br#"{"id": 1, "method": "status"}"#, -32600)]
#[case::no_prompt(br#"{"jsonrpc": "2.0", "id": 1, "method": "recall"}"#, -32602)]
#[case::wrong_type(br#"{"jsonrpc": "2.0", "id": 1, "method": "recall", "params": {"prompt": 7}}"#, -32602)]
#[case::by_position(br#"{"jsonrpc": "2.0", "id": 1, "method": "recall", "params": ["x"]}"#, -32602)]
#[case::unknown_parameter(br#"{"jsonrpc": "2.0", "id": 1, "method": "recall", "params": {"prompt": "", "bugdet": 1}}"#, -32602)]
#[case::no_such_folder(br#"{"jsonrpc": "2.0", "id": 1, "method": "recall", "params": {"prompt": "", "cwd": "gone"}}"#, -32003)]
fn a_bad_message_gets_its_error_and_the_next_is_answered(#[case] message: &[u8], #[case] code: i32) {
    let input = [message, b"\r\n\n", br#"{"jsonrpc": "2.0", "id": "next", "method": "status"}"#].concat();
    let run = Run::of(&mut Sandbox::new().govmem("serve"), &input).ok();
    let replies: Vec<Value> = run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((replies.len(), &replies[0]["error"]["code"], &replies[1]["id"]), (2, &json!(code), &json!("next")));
}

#[test]
fn batches_notifications_and_half_an_emoji_are_understood() {
    let batch = r#"[{"jsonrpc": "2.0", "method": "status"}, {"jsonrpc": "2.0", "id": 2, "method": "recall", "params": {"prompt": "\\ud83d \ud83d\ude00 \ud83d"}}]"#;
    let reply = Run::of(&mut Sandbox::new().govmem("serve"), batch.as_bytes()).ok().json();
    assert_eq!(reply, json!([{"jsonrpc": "2.0", "id": 2, "result": {"text": "", "tokens": 0, "memories": []}}]));
}

#[test]
fn only_a_viewer_lists_and_it_has_no_host_methods_either() {
    let sandbox = Sandbox::initialised();
    sandbox.run("add waiting --id m1").ok();
    assert_eq!(Client::start(&sandbox, "").call("overview", &json!({}))["error"]["code"], -32601);

    let mut viewer = Client::start(&sandbox, "--viewer");
    assert_eq!(ids(&viewer.result("overview", &json!({"status": "quarantine"}))["memories"]), ["m1"]);
    for method in ["capture", "promote", "renew", "reject", "revoke", "erase", "verify"] {
        let asked = json!({"id": "m1", "approved": true, "actor": "model"});
        assert_eq!(viewer.call(method, &asked)["error"]["code"], -32601, "{method}");
    }
    assert_eq!(viewer.call("update", &json!({"prompt": "", "held": ["m1"]}))["error"]["code"], -32602);
}

#[test]
fn an_overview_tells_what_is_withheld_why_a_memory_was_revoked_and_how_to_approve_one() {
    let sandbox = Sandbox::initialised();
    for (id, flags) in [("older", "--pin"), ("newer", "--pin"), ("gone", ""), ("hidden", "--privacy private")] {
        sandbox.run(&format!("add note-{id} --id {id} --approve --attest read --yes {flags}")).ok();
    }
    sandbox.run("add expired --id expired --approve --attest read --yes --expires 2020-01-01").ok();
    sandbox.run("add waiting --id waiting").ok();
    sandbox.run("revoke gone --reason moved --yes").ok();
    sandbox.run("erase hidden --reason canary --yes").ok();
    sandbox.write("home/.dsh/governed-memory.yml", "pinnedBudget: 24");

    let mut viewer = Client::start(&sandbox, "--viewer");
    let all = viewer.result("overview", &json!({}));
    let sent = viewer.result("recall", &json!({"pinned": true}));
    let dropped = if ids(&sent["memories"]) == ["older"] { "newer" } else { "older" };
    assert_eq!((&all["withheld"], &all["unfit"]), (&json!(2), &json!([dropped])));
    assert_eq!(all["reasons"], json!({"gone": "moved"}));
    assert_eq!(all["commands"], json!({"waiting": "govmem promote waiting --attest 'I read it'"}));
    let withheld = &viewer.result("overview", &json!({"withheld": true}))["memories"];
    assert_eq!(ids(withheld), ["expired", dropped]);
    assert_eq!(withheld[1]["verdict"]["reason"], "budget");
}

#[test]
fn a_running_server_follows_its_config_file_and_serves_nothing_while_that_is_bad() {
    let sandbox = Sandbox::initialised();
    sandbox.approve("m1", "deploy one");
    let mut server = Client::start(&sandbox, "");
    assert_eq!(server.served("deploy"), ["m1"]);

    sandbox.write("home/.dsh/governed-memory.yml", "allowedPrivacy: [secret]");
    for _ in 0..2 {
        assert_eq!(server.call("recall", &json!({"prompt": "deploy"}))["error"]["data"]["code"], "config");
    }
    sandbox.write("home/.dsh/governed-memory.yml", "allowedPrivacy: [public]\n");
    assert!(server.served("deploy").is_empty());
}

/// A line of 256 MiB of tiny values used to take 4 GB.
#[test]
fn a_line_may_have_a_million_commas_but_not_a_million_values() {
    let sandbox = Sandbox::initialised();
    let mut client = Client::start(&sandbox, "");
    let dense = client.call("recall", &json!({"prompt": "", "files": vec![0; 1_000_000]}));
    assert!(dense["error"]["message"].as_str().unwrap().contains("limit of 1000000 values"), "{dense}");
    assert!(client.served(&format!("\"\\{}", ",".repeat(1_000_001))).is_empty());
}

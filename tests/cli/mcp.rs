//! `govmem mcp`, with what the official client never sends.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use rstest::rstest;
use serde_json::{Value, json};

use crate::support::Sandbox;

#[rstest]
fn it_answers_what_is_malformed_and_keeps_to_the_revision(
    #[values("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25")] revision: &str,
) {
    let sandbox = Sandbox::new();
    let mut server = sandbox.govmem("mcp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut answers) =
        (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()).lines());
    let mut ask = |line: &str| -> Value {
        writeln!(input, "{line}").unwrap();
        serde_json::from_str(&answers.next().unwrap().unwrap()).unwrap()
    };
    let request =
        |id: u8, method: &str, params| json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params});
    let fault = |answer: Value| (answer.get("id").cloned(), answer["error"]["code"].as_i64());

    assert_eq!(fault(ask("{cut")), (Some(Value::Null), Some(-32700)));
    let hello =
        json!({"protocolVersion": revision, "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}});
    assert_eq!(ask(&request(1, "initialize", hello).to_string())["result"]["protocolVersion"], revision);
    let ready = json!({"jsonrpc": "2.0", "method": "notifications/initialized"});
    let tools = ask(&format!("{ready}\n{}", request(2, "tools/list", json!({}))));
    assert_eq!(tools["result"]["tools"][0].get("annotations").is_some(), revision != "2024-11-05");
    assert_eq!(fault(ask(r#"{"id": 3}"#)), (Some(3.into()), Some(-32600)));
    let call = request(4, "tools/call", json!({"name": "recall", "arguments": {"prompt": "HALF"}})).to_string();
    assert_eq!(ask(&call.replace("HALF", r"\ud83d"))["result"]["isError"], false);

    let cancel = json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 5}});
    let batch = ask(&json!([request(5, "ping", json!({})), cancel, 7, request(6, "ping", json!({}))]).to_string());
    match revision {
        "2025-03-26" => assert_eq!(batch.as_array().unwrap().len(), 3),
        _ => assert_eq!(fault(batch), (Some(Value::Null), Some(-32600))),
    }
    drop(input);
    assert!(server.wait().unwrap().success());
}

//! `govmem mcp`: it prints only JSON-RPC, shows nothing that is not approved, and can only propose.
//!
//! The input follows a handshake, whose revision its length picks.

use governed_memory_fuzz::WORLD;
use serde_json::{Value, json};

use crate::output_of;

pub fn run(input: &[u8]) {
    let revision = ["2024-11-05", "2025-03-26", "2025-06-18"][input.len() % 3];
    let params =
        json!({ "protocolVersion": revision, "capabilities": {}, "clientInfo": { "name": "c", "version": "1" } });
    let hello = json!({ "jsonrpc": "2.0", "id": "first", "method": "initialize", "params": params });
    let start = format!("{hello}\n{}\n", json!({ "jsonrpc": "2.0", "method": "notifications/initialized" }));
    let last = b"\n{\"jsonrpc\":\"2.0\",\"id\":\"last\",\"method\":\"ping\"}\n";

    WORLD.reset();
    let output = output_of("mcp --allow-propose", &[start.as_bytes(), input, last].concat()).1;
    let lines: Vec<Value> = output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let replies: Vec<&Value> = lines.iter().flat_map(super::rpc::items).collect();
    for reply in &replies {
        assert!(reply["jsonrpc"] == "2.0" && reply.get("result").is_some() != reply.get("error").is_some(), "{reply}");
    }
    assert!(replies.iter().any(|reply| reply["id"] == "last"), "{output}");
    for withheld in ["in private", "what was revoked", "unreviewed", "what is damaged"] {
        assert!(!output.contains(withheld) || String::from_utf8_lossy(input).contains(withheld), "{output}");
    }
    super::assert_only_proposed();
}

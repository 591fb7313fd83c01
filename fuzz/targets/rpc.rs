//! `govmem serve`: each line that needs an answer gets one, and without the host's key nothing served can change.
//!
//! The first byte picks the handle: `h` for a host, `v` for a viewer, and any other for a reader.

#![no_main]
#![allow(dead_code, unused_imports, reason = "the binary's modules hold more than the server needs")]

#[path = "../../src/bin/govmem/args/mod.rs"]
mod args;
#[path = "binary/environment.rs"]
mod environment;
#[path = "../../src/bin/govmem/host_json.rs"]
mod host_json;
#[path = "../../src/bin/govmem/rpc/mod.rs"]
mod rpc;

use governed_memory_fuzz::{WORLD, with_input};
use libfuzzer_sys::{Corpus, fuzz_target};
use serde_json::Value;

use crate::args::Serve;

/// The server must still answer this, whatever came before it.
const LAST: &[u8] = b"\n{\"jsonrpc\":\"2.0\",\"id\":\"last\",\"method\":\"none\"}";

fuzz_target!(init: WORLD.open().enrol_host(&WORLD.signer).unwrap(), |input: &[u8]| -> Corpus {
    let Some((&handle, input)) = input.split_first() else { return Corpus::Reject };
    let input = [&WORLD.localised(input), LAST].concat();
    let text = String::from_utf8_lossy(&input);
    let lines = text.lines().map(|line| line.trim_start_matches('\u{FEFF}').trim()).filter(|line| !line.is_empty());
    let messages: Vec<Value> = lines.map(|line| host_json::parse(line).unwrap_or_default()).collect();
    if !messages.iter().all(|message| WORLD.confines(message, "cwd")) {
        return Corpus::Reject;
    }

    WORLD.reset();
    let serve = Serve { host_key: handle == b'h', viewer: handle == b'v', settings: None };
    let output = with_input(&input, || rpc::serve(&serve, &environment::global()).unwrap());
    let replies: Vec<Value> = output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let awaited = messages.iter().filter(|message| items(message).iter().any(|request| !is_notification(request)));
    assert!((awaited.count()..=messages.len()).contains(&replies.len()), "{output}");
    assert_eq!(replies.last().unwrap()["id"], "last");
    for reply in replies.iter().flat_map(items) {
        assert!(reply["jsonrpc"] == "2.0" && reply.get("result").is_some() != reply.get("error").is_some(), "{reply}");
    }
    assert!(serve.host_key || !output.contains("deploy in private") || text.contains("in private"), "{output}");

    if WORLD.file() != WORLD.genuine {
        WORLD.assert_no_new_damage();
        if !serve.host_key {
            WORLD.assert_serves_as_before();
        }
    }
    Corpus::Keep
});

fn items(message: &Value) -> &[Value] {
    message.as_array().filter(|batch| !batch.is_empty()).map_or(std::slice::from_ref(message), Vec::as_slice)
}

fn is_notification(request: &Value) -> bool {
    request["jsonrpc"] == "2.0" && request["method"].is_string() && request.get("id").is_none()
}

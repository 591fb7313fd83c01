//! `govmem serve`: each line that needs an answer gets one, and without the host's key nothing served can change.
//!
//! The first byte picks the handle: `h` for a host, `v` for a viewer, and any other for a reader.

use governed_memory_fuzz::WORLD;
use serde_json::Value;

use crate::{host_json, output_of};

/// The server must still answer this, whatever came before it.
const LAST: &[u8] = b"\n{\"jsonrpc\":\"2.0\",\"id\":\"last\",\"method\":\"none\"}";

pub fn run(input: &[u8]) {
    let Some((&handle, input)) = input.split_first() else { return };
    let input = [&WORLD.localised(input), LAST].concat();
    let text = String::from_utf8_lossy(&input);
    let lines = text.lines().map(|line| line.trim_start_matches('\u{FEFF}').trim()).filter(|line| !line.is_empty());
    let messages: Vec<Value> = lines.map(|line| host_json::parse(line).unwrap_or_default()).collect();
    if !messages.iter().all(|message| WORLD.confines(message, "cwd")) {
        return;
    }

    WORLD.reset();
    let (is_host, flag) = (handle == b'h', if handle == b'v' { "--viewer" } else { "" });
    if is_host {
        WORLD.open().enrol_host(&WORLD.signer).unwrap();
    }
    let output = output_of(&format!("serve {}", if is_host { "--host-key" } else { flag }), &input).1;
    let replies: Vec<Value> = output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let awaited = messages.iter().filter(|message| items(message).iter().any(|request| !is_notification(request)));
    assert!((awaited.count()..=messages.len()).contains(&replies.len()), "{output}");
    assert_eq!(replies.last().unwrap()["id"], "last");
    for reply in replies.iter().flat_map(items) {
        assert!(reply["jsonrpc"] == "2.0" && reply.get("result").is_some() != reply.get("error").is_some(), "{reply}");
    }
    assert!(is_host || !output.contains("deploy in private") || text.contains("in private"), "{output}");

    if WORLD.file() != WORLD.genuine {
        WORLD.assert_no_new_damage();
        if !is_host {
            WORLD.assert_serves_as_before();
        }
    }
}

pub fn items(message: &Value) -> &[Value] {
    message.as_array().filter(|batch| !batch.is_empty()).map_or(std::slice::from_ref(message), Vec::as_slice)
}

fn is_notification(request: &Value) -> bool {
    request["jsonrpc"] == "2.0" && request["method"].is_string() && request.get("id").is_none()
}

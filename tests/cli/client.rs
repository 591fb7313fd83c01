//! Talks to a running `govmem serve`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::support::{Sandbox, ids};

pub struct Client {
    pub server: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Client {
    pub fn start(sandbox: &Sandbox, flags: &str) -> Self {
        let mut server =
            sandbox.govmem(&format!("serve {flags}")).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { input: server.stdin.take().unwrap(), output: BufReader::new(server.stdout.take().unwrap()), server }
    }

    pub fn send(&mut self, method: &str, params: &Value) {
        writeln!(self.input, "{}", json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})).unwrap();
    }

    /// Returns nothing if the server ended before it had answered in full.
    pub fn receive(&mut self) -> Option<Value> {
        let mut line = String::new();
        self.output.read_line(&mut line).unwrap();
        serde_json::from_str(&line).ok()
    }

    pub fn call(&mut self, method: &str, params: &Value) -> Value {
        self.send(method, params);
        self.receive().unwrap()
    }

    #[track_caller]
    pub fn result(&mut self, method: &str, params: &Value) -> Value {
        let mut reply = self.call(method, params);
        assert!(reply["error"].is_null(), "{reply}");
        reply["result"].take()
    }

    pub fn served(&mut self, prompt: &str) -> Vec<String> {
        ids(&self.result("recall", &json!({"prompt": prompt}))["memories"])
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.server.kill().unwrap();
        self.server.wait().unwrap();
    }
}

pub fn candidate(id: &str, text: &str) -> Value {
    json!({
        "id": id, "text": text, "scope": "project", "privacy": "internal", "canonicalKey": id, "tags": [],
        "evidence": [{"uri": "https://wiki.example.org/ops", "locator": "top", "level": "B", "verified": true}],
        "createdAt": "2026-06-01", "reviewBy": "2099-01-01", "expiresAt": "2099-06-01", "confidence": 0.8, "maxTokens": 64,
    })
}

//! Plays a host for the tests of what a conversation is sent.

use serde_json::{Value, json};

use crate::support::{Run, Sandbox};

pub struct Conversation<'a> {
    pub sandbox: &'a Sandbox,
    pub host: &'a str,
    pub session: &'a str,
}

/// A git project with these files, all imported and approved.
pub fn imported(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("project/.git/HEAD", "");
    sandbox.run("init --no-passphrase").ok();
    for (name, text) in files {
        sandbox.write(&format!("project/{name}"), text);
    }
    sandbox.run("import").ok();
    sandbox.run("promote --all --attest read --yes").ok();
    sandbox
}

/// Returns the id of the latest memory that has these words.
pub fn id_of(sandbox: &Sandbox, words: &str) -> String {
    let listed = sandbox.run("list --json").ok().json();
    let found =
        listed["memories"].as_array().unwrap().iter().rfind(|memory| memory["text"].as_str().unwrap().contains(words));
    found.unwrap()["id"].as_str().unwrap().to_owned()
}

impl<'a> Conversation<'a> {
    pub fn new(sandbox: &'a Sandbox) -> Self {
        Self { sandbox, host: "claude", session: "s" }
    }

    pub fn reply(&self, name: &str, mut event: Value) -> Value {
        (event["hook_event_name"], event["session_id"]) = (name.into(), self.session.into());
        Run::of(&mut self.sandbox.govmem(&format!("hook --host {}", self.host)), event.to_string().as_bytes())
            .ok()
            .json()
    }

    pub fn context(&self, name: &str, event: Value) -> String {
        self.reply(name, event)["hookSpecificOutput"]["additionalContext"].as_str().unwrap_or_default().to_owned()
    }

    pub fn start(&self) -> String {
        self.context("SessionStart", json!({ "source": "startup" }))
    }

    pub fn ask(&self, prompt: &str) -> String {
        self.context("UserPromptSubmit", json!({ "prompt": prompt }))
    }

    pub fn after(&self, tool: &str, input: &Value) -> String {
        self.context("PostToolUse", json!({ "tool_name": tool, "tool_input": input }))
    }

    /// Returns the reason for which a command is denied. Any other reply must be empty.
    pub fn denial(&self, command: &str) -> Option<String> {
        let reply = self.reply("PreToolUse", json!({ "tool_name": "Bash", "tool_input": { "command": command } }));
        let output = &reply["hookSpecificOutput"];
        assert!(reply == json!({}) || output["permissionDecision"] == "deny", "{reply}");
        output["permissionDecisionReason"].as_str().map(str::to_owned)
    }
}

pub fn tokens(text: &str) -> usize {
    tiktoken_rs::o200k_base_singleton().count_ordinary(text)
}

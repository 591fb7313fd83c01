//! Reads the lines of a log of Claude Code, Codex or dsh. None of these formats is published, so each is read loosely.

use std::collections::VecDeque;
use std::path::PathBuf;

use governed_memory::Timestamp;
use serde_json::Value;

/// Calls whose result is never logged must not pile up.
const MAX_OPEN_CALLS: usize = 64;

/// What happened in a conversation. Replies, and all that hooks and plugins add, are none of these.
pub enum Step {
    Prompt(String),
    Command { line: String, output: String, has_failed: bool },
}

/// What the lines so far have said of their conversation.
#[derive(Default)]
pub struct Conversation {
    pub session: Option<String>,
    pub folder: Option<PathBuf>,
    is_a_subagents: bool,
    /// Each command, by the id of its call.
    calls: VecDeque<(String, String)>,
}

impl Conversation {
    pub fn steps_in(&mut self, line: &Value) -> Vec<Step> {
        let (payload, data) = (&line["payload"], &line["data"]);
        let mut steps = match line["type"].as_str().unwrap_or_default() {
            "user" | "assistant" => self.in_claude_code(line),
            "session_meta" => {
                let is_a_persons = !payload["source"].is_object() && payload["thread_source"] != "subagent";
                self.begin(&payload["id"], &payload["cwd"], is_a_persons)
            }
            "event_msg" if payload["type"] == "item_completed" => Vec::from_iter(in_codex(&payload["item"])),
            "session" => self.begin(&line["id"], &line["cwd"], line["origin"] != "subagent"),
            "user/message" if data["source"]["kind"] == "user" => vec![Step::Prompt(text_of(&data["content"]))],
            "tool/call" if data["name"] == "bash" || data["name"] == "pwsh" => {
                let arguments = data["arguments"].as_str().and_then(|json| serde_json::from_str(json).ok());
                self.call(&data["callId"], arguments.as_ref().unwrap_or(&data["arguments"]));
                Vec::new()
            }
            "tool/result" => Vec::from_iter(self.in_dsh(&data["message"])),
            _ => Vec::new(),
        };
        steps.retain(|step| !(self.is_a_subagents && matches!(step, Step::Prompt(_))));
        steps
    }

    fn begin(&mut self, session: &Value, folder: &Value, is_a_persons: bool) -> Vec<Step> {
        (self.session, self.folder) = (session.as_str().map(str::to_owned), folder.as_str().map(PathBuf::from));
        self.is_a_subagents = !is_a_persons;
        Vec::new()
    }

    fn in_claude_code(&mut self, line: &Value) -> Vec<Step> {
        if line["cwd"].is_string() {
            self.begin(&line["sessionId"], &line["cwd"], true);
        }
        let (content, mut steps) = (&line["message"]["content"], Vec::new());
        for block in content.as_array().into_iter().flatten() {
            if block["type"] == "tool_use" && (block["name"] == "Bash" || block["name"] == "PowerShell") {
                self.call(&block["id"], &block["input"]);
            }
            steps.extend(self.result(&block["tool_use_id"], text_of(&block["content"]), block["is_error"] == true));
        }
        // Summaries, slash commands and reports are lines of the user too.
        let is_typed = line["promptSource"].as_str().is_some_and(|source| source != "system")
            && ["isSidechain", "isMeta", "isCompactSummary"].iter().all(|flag| line[flag] != true);
        steps.extend((line["type"] == "user" && is_typed).then(|| Step::Prompt(text_of(content))));
        steps
    }

    fn in_dsh(&mut self, message: &Value) -> Option<Step> {
        let result = &message["content"][0];
        let output = text_of(if result["type"] == "text" { &message["content"] } else { &result["content"] });
        let has_exited = output.rsplit_once("[exit code: ").is_some_and(|(_, code)| !code.starts_with("0]"));
        let has_failed = has_exited || result["isError"] == true || message["isError"] == true;
        self.result(&message["source"]["callId"], output, has_failed)
    }

    fn call(&mut self, id: &Value, arguments: &Value) {
        let call = id.as_str().zip(arguments["command"].as_str()).filter(|_| arguments["run_in_background"] != true);
        self.calls.extend(call.map(|(id, line)| (id.to_owned(), line.chars().take(2000).collect())));
        self.calls.drain(..self.calls.len().saturating_sub(MAX_OPEN_CALLS));
    }

    fn result(&mut self, id: &Value, output: String, has_failed: bool) -> Option<Step> {
        let (_, line) = self.calls.remove(self.calls.iter().position(|(open, _)| id == open)?)?;
        Some(Step::Command { line, output, has_failed })
    }
}

fn in_codex(item: &Value) -> Option<Step> {
    if item["type"] == "UserMessage" {
        return Some(Step::Prompt(text_of(&item["content"])));
    }
    // The command is a shell, its flag, and the line.
    let line = item["command"].as_array().and_then(|words| words.last()).unwrap_or(&item["command"]).as_str()?;
    let (output, code) = (item["aggregated_output"].as_str().unwrap_or_default(), item["exit_code"].as_i64()?);
    Some(Step::Command { line: line.to_owned(), output: output.to_owned(), has_failed: code != 0 })
}

fn text_of(content: &Value) -> String {
    let blocks = content.as_array().into_iter().flatten().filter(|block| block["type"] == "text");
    let texts = content.as_str().into_iter().chain(blocks.filter_map(|block| block["text"].as_str()));
    texts.collect::<Vec<_>>().join("\n\n")
}

/// A line without a time is taken to be old.
pub fn time_of(line: &Value) -> Timestamp {
    let written = line["timestamp"].as_str().and_then(|time| time.parse().ok());
    written.unwrap_or_else(|| Timestamp::from_unix(line["time"].as_i64().unwrap_or(0) / 1000))
}

//! What a host writes to a hook. Most share these keys, and name their events differently.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use governed_memory::dispatch::Failure;
use governed_memory::plumbing::decode_lossy;
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::host_json;
use crate::hosts::Host;

const MAX_BYTES: u64 = 256 << 20;
const PATH_KEYS: [&str; 5] = ["file_path", "filePath", "path", "notebook_path", "absolute_path"];
const PATCH_HEADS: [&str; 4] = ["*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: "];
const SHELL_TOOLS: [&str; 8] =
    ["", "Bash", "bash", "PowerShell", "Shell", "run_shell_command", "shell", "exec_command"];
/// Codex gives no exit code, so a failure is told by a line that starts with one of these, or has one of the others.
const FAILURE_STARTS: [&str; 6] = ["error", "fatal", "fail", "traceback", "npm err", "错误"];
const FAILURE_SIGNS: [&str; 4] = ["error: ", "command not found", "panicked at", "permission denied"];
const MAX_FIELDS: usize = 64;
const MAX_COMMAND_WORDS: usize = 200;

#[derive(Deserialize)]
pub struct Event {
    pub hook_event_name: String,
    #[serde(default)]
    pub session_id: String,
    pub cwd: Option<PathBuf>,
    /// Cursor has these two in their place.
    conversation_id: Option<String>,
    #[serde(default)]
    workspace_roots: Vec<PathBuf>,
    /// A subagent has its own conversation.
    pub agent_id: Option<String>,
    #[serde(default, deserialize_with = "text_or_null")]
    pub prompt: String,
    submitted_prompt: Option<String>,
    source: Option<String>,
    trigger: Option<String>,
    agent_type: Option<String>,
    #[serde(default, deserialize_with = "text_or_null")]
    pub tool_name: String,
    #[serde(default, deserialize_with = "fields_that_fit")]
    tool_input: Value,
    #[serde(default, deserialize_with = "fields_that_fit", alias = "tool_result", alias = "tool_output")]
    tool_response: Value,
    #[serde(default, deserialize_with = "fields_that_fit")]
    error: Value,
    #[serde(default, deserialize_with = "fields_that_fit")]
    is_interrupt: Value,
    /// What our own scripts want rewritten.
    #[serde(default)]
    pub texts: Vec<String>,
    #[serde(default, deserialize_with = "fields_that_fit")]
    pub llm_request: Value,
}

fn text_or_null<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    Option::deserialize(deserializer).map(Option::unwrap_or_default)
}

/// A tool may take or give more values than are worth parsing. Those are left out, and the event still counts.
fn fields_that_fit<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Value, D::Error> {
    let whole = Box::<RawValue>::deserialize(deserializer)?;
    let fields = || {
        let fields: BTreeMap<String, &RawValue> = serde_json::from_str(whole.get()).ok()?;
        let read = fields.into_iter().take(MAX_FIELDS);
        Some(read.filter_map(|(key, field)| Some((key, host_json::parse_small::<Value>(field.get()).ok()?))).collect())
    };
    Ok(host_json::parse(whole.get()).ok().or_else(fields).unwrap_or_default())
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    Start,
    Cleared,
    Compacted,
    /// The host takes no context at this moment.
    Compacting,
    Prompt,
    /// A prompt at which the host takes no context.
    SilentPrompt,
    /// The host asks what is left of texts that it was sent.
    Rewrite,
    BeforeTool,
    Tool,
    /// The agent has ended its turn.
    Rest,
    Ignored,
}

impl Event {
    pub fn read(input: impl Read) -> Result<Self, Failure> {
        let mut bytes = Vec::new();
        input.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(|error| Failure::io("read the event", error))?;
        if bytes.len() as u64 > MAX_BYTES {
            return Err(Failure::usage(format!("its input is over the limit of {} MiB", MAX_BYTES >> 20)));
        }
        let no_event = |cause: String| Failure::usage(format!("its input is not a hook event: {cause}"));
        let mut event: Self =
            host_json::parse_few(&decode_lossy(&bytes)).map_err(|error| no_event(error.to_string()))?;
        if let Some(conversation) = event.conversation_id.clone().filter(|_| event.is_from_cursor()) {
            // Its hooks start in its own folder, and it gives a tool's output as a string of JSON.
            let root = event.workspace_roots.first().cloned();
            (event.session_id, event.cwd) = (conversation, event.cwd.filter(|folder| folder.is_absolute()).or(root));
            let output = event.tool_response.as_str().and_then(|json| host_json::parse(json).ok());
            event.tool_response = output.unwrap_or(event.tool_response);
        }
        if event.session_id.is_empty() {
            return Err(no_event("missing field `session_id`".into()));
        }
        Ok(event)
    }

    /// Cursor also runs Claude Code's hooks, under its own names for the events.
    pub fn is_from_cursor(&self) -> bool {
        self.conversation_id.is_some() && self.hook_event_name.starts_with(char::is_lowercase)
    }

    /// Qwen Code puts the files that a prompt names into it, and gives what was typed apart.
    pub fn words_of_the_person(&self, host: Option<Host>) -> Option<&str> {
        if host == Some(Host::Qwen) { self.submitted_prompt.as_deref() } else { Some(&self.prompt) }
    }

    pub fn moment(&self, host: Option<Host>, learns: bool) -> Result<Moment, Failure> {
        Ok(match (&*self.hook_event_name, self.source.as_deref().or(self.trigger.as_deref())) {
            ("SessionStart", Some("clear")) => Moment::Cleared,
            ("SessionStart", Some("compact")) => Moment::Compacted,
            ("SessionStart" | "sessionStart" | "SubagentStart", _) => Moment::Start,
            // Qwen Code sends this after each tool too, and drops the answer when it resumes.
            ("UserPromptSubmit", _) if host == Some(Host::Qwen) && self.prompt.is_empty() => Moment::Ignored,
            ("UserPromptSubmit" | "BeforeAgent", _) => Moment::Prompt,
            ("beforeSubmitPrompt", _) => Moment::SilentPrompt,
            ("Rewrite" | "BeforeModel", _) => Moment::Rewrite,
            ("PreToolUse" | "preToolUse" | "BeforeTool", _) => Moment::BeforeTool,
            ("PostToolUse" | "postToolUse" | "PostToolUseFailure" | "AfterTool", _) => Moment::Tool,
            ("Stop" | "SessionEnd", _) if learns => Moment::Rest,
            ("preCompact", _) => Moment::Compacting,
            ("PreCompact", _) if matches!(host, Some(Host::Copilot | Host::OpenCode)) => Moment::Compacting,
            _ if self.is_from_cursor() => Moment::Ignored,
            ("PreCompress", Some("manual")) => Moment::Compacting,
            // Gemini CLI sends this before each turn, whether or not it goes on to compress.
            ("PreCompress", _) => Moment::Ignored,
            (other, _) => return Err(Failure::usage(format!("the event `{other}` is not one that it knows"))),
        })
    }

    /// Claude Code gives its own search agents none of the instruction files.
    pub fn loads_files(&self) -> bool {
        !matches!(self.agent_type.as_deref(), Some("Explore" | "Plan"))
    }

    /// Returns the command line, if the tool is a shell.
    pub fn command(&self) -> Option<String> {
        match self.tool_input.get("command").filter(|_| SHELL_TOOLS.contains(&&*self.tool_name))? {
            Value::Array(words) => {
                let quoted =
                    words.iter().filter_map(Value::as_str).map(|word| format!("'{}'", word.replace('\'', r"'\''")));
                Some(quoted.collect::<Vec<_>>().join(" "))
            }
            line => line.as_str().map(str::to_owned),
        }
    }

    /// Returns what a command printed, if it failed.
    pub fn failure(&self) -> Option<&str> {
        if !SHELL_TOOLS.contains(&&*self.tool_name) || self.is_interrupt == true {
            return None;
        }
        let exited =
            |output: &&str| output.lines().any(|line| line.strip_prefix("Exit Code: ").is_some_and(|code| code != "0"));
        let complains = |output: &&str| {
            output.lines().rev().take(200).map(|line| line.trim().to_lowercase()).any(|line| {
                FAILURE_STARTS.iter().any(|start| line.starts_with(start))
                    || FAILURE_SIGNS.iter().any(|sign| line.contains(sign))
            })
        };
        let (response, has_a_bad_code) =
            (&self.tool_response, self.tool_response["exitCode"].as_i64().is_some_and(|code| code != 0));
        let ends_badly =
            |output: &&str| output.rsplit_once("with exit code ").is_some_and(|(_, code)| code.trim() != "0>");
        (self.error.as_str())
            .or_else(|| self.output().filter(|_| has_a_bad_code))
            .or_else(|| response["text_result_for_llm"].as_str().filter(ends_badly))
            .or_else(|| self.tool_response["llmContent"].as_str().filter(exited))
            .or_else(|| self.tool_response.as_str().filter(complains))
    }

    /// Returns what a command printed, whether or not it failed. One that was stopped or left running has nothing.
    pub fn output(&self) -> Option<&str> {
        let response = &self.tool_response;
        if self.is_interrupt == true || response["interrupted"] == true || response["backgroundTaskId"].is_string() {
            return None;
        }
        let texts = [
            &self.error,
            response,
            &response["llmContent"],
            &response["text_result_for_llm"],
            &response["stdout"],
            &response["stderr"],
        ];
        Some(texts.into_iter().filter_map(Value::as_str).find(|text| !text.is_empty()).unwrap_or_default())
    }

    /// Whether the tool's answer is the one that `propose` gives to what it takes.
    pub fn was_received(&self) -> bool {
        self.tool_response.to_string().contains(governed_memory::learn::RECEIVED)
    }

    /// Returns the file that a tool names in a field.
    pub fn file(&self, folder: &Path) -> Option<PathBuf> {
        PATH_KEYS.into_iter().find_map(|key| Some(folder.join(self.tool_input.get(key)?.as_str()?.trim())))
    }

    /// Returns the files that a tool names: in a field, in a patch, or as words of a shell command.
    pub fn files(&self, folder: &Path) -> Vec<PathBuf> {
        let field = |key: &str| self.tool_input.get(key)?.as_str();
        let command = match self.tool_input.get("command") {
            Some(Value::Array(words)) => words.iter().filter_map(Value::as_str).collect::<Vec<_>>().join("\n"),
            _ => field("command").unwrap_or_default().to_owned(),
        };
        let patched = command.lines().filter_map(|line| PATCH_HEADS.iter().find_map(|head| line.strip_prefix(head)));
        let named = PATH_KEYS.into_iter().filter_map(field).chain(patched).map(|file| folder.join(file.trim()));
        let words = command.split(|character: char| character.is_whitespace() || "'\"`;|&<>()=".contains(character));
        let words = words.filter(|word| !word.is_empty()).take(MAX_COMMAND_WORDS).map(|word| folder.join(word));
        named.chain(words.filter(|path| path.is_file())).collect()
    }
}

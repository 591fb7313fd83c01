//! What a host writes to a hook. The three hosts share these keys, and name their events differently.

use std::io::Read;
use std::path::{Path, PathBuf};

use governed_memory::dispatch::Failure;
use governed_memory::plumbing::decode_lossy;
use serde::Deserialize;
use serde_json::Value;

use crate::host_json;

const MAX_BYTES: u64 = 256 << 20;
const PATH_KEYS: [&str; 4] = ["file_path", "path", "notebook_path", "absolute_path"];
const PATCH_HEADS: [&str; 4] = ["*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: "];
const SHELL_TOOLS: [&str; 6] = ["", "Bash", "PowerShell", "run_shell_command", "shell", "exec_command"];
/// Codex gives no exit code, so a failure is told by a line that starts with one of these, or has one of the others.
const FAILURE_STARTS: [&str; 6] = ["error", "fatal", "fail", "traceback", "npm err", "错误"];
const FAILURE_SIGNS: [&str; 4] = ["error: ", "command not found", "panicked at", "permission denied"];
const MAX_COMMAND_WORDS: usize = 200;

#[derive(Deserialize)]
pub struct Event {
    pub hook_event_name: String,
    pub session_id: String,
    pub cwd: Option<PathBuf>,
    /// A subagent has its own conversation.
    pub agent_id: Option<String>,
    #[serde(default)]
    pub prompt: String,
    source: Option<String>,
    trigger: Option<String>,
    agent_type: Option<String>,
    #[serde(default)]
    pub tool_name: String,
    #[serde(default)]
    tool_input: Value,
    #[serde(default)]
    tool_response: Value,
    #[serde(default)]
    error: Value,
    #[serde(default)]
    is_interrupt: Value,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    Start,
    Cleared,
    Compacted,
    /// The host takes no context at this moment.
    Compacting,
    Prompt,
    BeforeTool,
    Tool,
    /// The agent has ended its turn.
    Rest,
    Ignored,
}

impl Event {
    pub fn read(input: impl Read) -> Result<Self, Failure> {
        let mut bytes = Vec::new();
        input.take(MAX_BYTES).read_to_end(&mut bytes).map_err(|error| Failure::io("read the event", error))?;
        host_json::parse(&decode_lossy(&bytes))
            .map_err(|error| Failure::usage(format!("its input is not a hook event: {error}")))
    }

    pub fn moment(&self, learns: bool) -> Result<Moment, Failure> {
        Ok(match (&*self.hook_event_name, self.source.as_deref().or(self.trigger.as_deref())) {
            ("SessionStart", Some("clear")) => Moment::Cleared,
            ("SessionStart", Some("compact")) => Moment::Compacted,
            ("SessionStart" | "SubagentStart", _) => Moment::Start,
            ("UserPromptSubmit" | "BeforeAgent", _) => Moment::Prompt,
            ("PreToolUse" | "BeforeTool", _) => Moment::BeforeTool,
            ("PostToolUse" | "PostToolUseFailure" | "AfterTool", _) => Moment::Tool,
            ("Stop" | "SessionEnd", _) if learns => Moment::Rest,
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
        (self.error.as_str())
            .or_else(|| self.tool_response["llmContent"].as_str().filter(exited))
            .or_else(|| self.tool_response.as_str().filter(complains))
    }

    /// Returns what a command printed, whether or not it failed. One that was stopped or left running has nothing.
    pub fn output(&self) -> Option<&str> {
        let response = &self.tool_response;
        if self.is_interrupt == true || response["interrupted"] == true || response["backgroundTaskId"].is_string() {
            return None;
        }
        let texts = [&self.error, response, &response["llmContent"], &response["stdout"], &response["stderr"]];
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

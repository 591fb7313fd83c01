//! Where each host keeps its settings, and what we put there.

use std::env;
use std::path::{Path, PathBuf};

use governed_memory::dispatch::Failure;
use governed_memory::{Config, shell_word};
use serde_json::{Value, json};

use crate::args::{Global, Host};
use crate::environment::folder_of;

/// The commands that can sign, download or undo this set-up, and the flags that could stand before one.
const DENIED: [&str; 22] = [
    "add",
    "promote",
    "renew",
    "pin",
    "unpin",
    "cutover",
    "review",
    "trust",
    "share",
    "sync",
    "db",
    "team",
    "model",
    "init",
    "serve",
    "install",
    "uninstall",
    "-y",
    "--yes",
    "--json",
    "--config",
    "--registry",
];
const WHY: &str = "Only a person approves memories. Ask them to run this in their own terminal.";
pub const REST: &str = "Stop";
/// A person may have a server called `govmem` of their own.
pub const SERVER: &str = "govmem-learn";
const TIMEOUT_SECONDS: u32 = 20;

pub struct Setup {
    pub host: Host,
    pub settings: PathBuf,
    program: PathBuf,
    /// Those that lead to this registry, each with its path.
    flags: Vec<(&'static str, PathBuf)>,
    pub learns: bool,
    /// What the paths of our files start with.
    prefix: String,
}

pub fn settings_path(host: Host) -> Result<PathBuf, Failure> {
    let name = if host == Host::Codex { "hooks.json" } else { "settings.json" };
    folder_of(host).map(|folder| folder.join(name)).ok_or_else(|| Failure::usage("there is no home folder"))
}

/// What tells our hooks from the person's own.
pub fn mark(host: Host) -> String {
    format!(" hook --host {}", host.name())
}

pub fn event_before_a_tool(host: Host) -> &'static str {
    if host == Host::Gemini { "BeforeTool" } else { "PreToolUse" }
}

impl Setup {
    pub fn of(host: Host, config: &Config, global: &Global, here: &Path, learns: bool) -> Result<Self, Failure> {
        let program = env::current_exe().map_err(|error| Failure::io("find this program", error))?;
        // A host that is started from the desktop does not have this shell's variables.
        let in_dsh_home = env::var_os("DSH_HOME").map(|home| Path::new(&home).join("governed-memory.yml"));
        let is_moved =
            global.registry.is_some() || in_dsh_home.is_some() || env::var_os("DSH_GOVERNED_MEMORY_REGISTRY").is_some();
        let flags = [
            ("--config", global.config.clone().or(in_dsh_home.filter(|file| file.is_file()))),
            ("--registry", is_moved.then(|| config.registry_path.clone())),
        ];
        let flags = flags.into_iter().filter_map(|(flag, path)| Some((flag, here.join(path?)))).collect();
        // A folder that also holds the person's work cannot be denied whole.
        let folder = config.registry_path.parent().unwrap_or(&config.registry_path);
        let is_shared = here.starts_with(folder) || env::home_dir().is_some_and(|home| home.starts_with(folder));
        let prefix = if is_shared { config.registry_path.with_extension("") } else { folder.join("") };
        Ok(Self { host, settings: settings_path(host)?, program, flags, learns, prefix: prefix.display().to_string() })
    }

    /// Returns the events that call us.
    pub fn events(&self) -> Vec<&'static str> {
        // The end of a turn is when the host's own memory may have new notes.
        let rest = (self.learns && self.host == Host::Claude).then_some(REST);
        self.events_that_deliver().iter().copied().chain(rest).collect()
    }

    fn events_that_deliver(&self) -> &'static [&'static str] {
        match self.host {
            Host::Claude => &[
                "SessionStart",
                "SubagentStart",
                "UserPromptSubmit",
                "PreToolUse",
                "PostToolUse",
                "PostToolUseFailure",
            ],
            Host::Codex => &["SessionStart", "SubagentStart", "UserPromptSubmit", "PreToolUse", "PostToolUse"],
            Host::Gemini => &["SessionStart", "BeforeAgent", "BeforeTool", "AfterTool", "PreCompress"],
        }
    }

    /// Returns our entry in an event's list. Before a tool, only the shell is worth a process.
    pub fn group(&self, event: &str) -> Value {
        let shells = match self.host {
            Host::Claude => "Bash|PowerShell",
            Host::Codex => "Bash",
            Host::Gemini => "run_shell_command",
        };
        match event == event_before_a_tool(self.host) {
            true => json!({ "matcher": shells, "hooks": [self.handler()] }),
            false => json!({ "hooks": [self.handler()] }),
        }
    }

    pub fn handler(&self) -> Value {
        let timeout = if self.host == Host::Gemini { TIMEOUT_SECONDS * 1000 } else { TIMEOUT_SECONDS };
        let flags = self.flags.iter().map(|(flag, path)| format!(" {flag} {}", shell_word(path)));
        let start =
            [shell_word(&self.program), mark(self.host)].into_iter().chain(self.learns.then(|| " --learn".into()));
        json!({ "type": "command", "command": start.chain(flags).collect::<String>(), "timeout": timeout })
    }

    /// Returns the program and the arguments of the MCP server, if it is wanted.
    pub fn server(&self) -> Option<(String, Vec<String>)> {
        let flags = self.flags.iter().flat_map(|(flag, path)| [(*flag).to_owned(), path.display().to_string()]);
        let arguments = ["mcp", "--allow-propose", "--no-recall"].map(String::from).into_iter().chain(flags).collect();
        self.learns.then(|| (self.program.display().to_string(), arguments))
    }

    /// Returns the file that lists the host's MCP servers.
    pub fn servers_file(&self) -> PathBuf {
        let is_moved = env::var_os("CLAUDE_CONFIG_DIR").is_some_and(|folder| !folder.is_empty());
        match (self.host, self.settings.parent().and_then(Path::parent)) {
            (Host::Claude, Some(home)) if !is_moved => home.join(".claude.json"),
            (Host::Claude, _) => self.settings.with_file_name(".claude.json"),
            (Host::Codex, _) => self.settings.with_file_name("config.toml"),
            (Host::Gemini, _) => self.settings.clone(),
        }
    }

    /// Returns the entries for `permissions.deny`, which only Claude Code has.
    pub fn denials(&self) -> Vec<String> {
        if self.host != Host::Claude {
            return Vec::new();
        }
        // An absolute path starts with two slashes there, and a drive is a folder.
        let path = match self.prefix.split_once(":\\") {
            Some((drive, rest)) => format!("/{}/{}", drive.to_lowercase(), rest.replace('\\', "/")),
            None => self.prefix.clone(),
        };
        let glob = if path.ends_with('/') { "**" } else { "*" };
        let files = ["Read", "Edit"].map(|tool| format!("{tool}(/{path}{glob})"));
        files.into_iter().chain(DENIED.map(|word| format!("Bash(*govmem {word}*)"))).collect()
    }

    /// Returns the file that is ours alone: of rules, or for Claude Code of the denials that we added.
    pub fn own_file(&self) -> PathBuf {
        self.settings.with_file_name(match self.host {
            Host::Claude => "govmem-added.json",
            Host::Codex => "rules/govmem.rules",
            Host::Gemini => "policies/govmem.toml",
        })
    }

    /// JSON's strings and lists are also Starlark's and TOML's.
    pub fn rules(&self) -> Option<String> {
        let rules = match self.host {
            Host::Claude => return None,
            Host::Codex => {
                let pattern = json!([["govmem", self.program.to_string_lossy()], DENIED]);
                format!(
                    "prefix_rule(\n  pattern = {pattern},\n  \
                     decision = \"forbidden\",\n  justification = \"{WHY}\",\n)\n"
                )
            }
            Host::Gemini => {
                let rule = |tool: &str, key: &str, pattern: String| {
                    let pattern = json!(pattern);
                    format!(
                        "[[rule]]\ntoolName = \"{tool}\"\n{key} = {pattern}\n\
                         decision = \"deny\"\npriority = 999\ndenyMessage = \"{WHY}\"\n"
                    )
                };
                let commands = rule("run_shell_command", "commandRegex", format!(".*govmem ({})", DENIED.join("|")));
                let files = rule("*", "argsPattern", regex::escape(&self.prefix.replace('\\', r"\\")));
                format!("{commands}\n{files}")
            }
        };
        let heading = format!("# `govmem uninstall {}` removes this file.", self.host.name());
        Some(format!("{heading}\n{rules}"))
    }

    pub fn manual_steps(&self) -> Vec<&'static str> {
        match self.host {
            Host::Claude => vec!["restart Claude Code; it runs hooks in the folders that you have trusted"],
            Host::Codex => vec![
                "restart Codex, and trust the new hooks with `/hooks`: until then it skips them",
                "Codex has no rule that denies a folder; keep its sandbox on, so that it cannot write the registry",
            ],
            Host::Gemini => vec!["restart Gemini CLI; it runs hooks in the folders that you have trusted"],
        }
    }
}

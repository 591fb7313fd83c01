//! The agents that call `govmem hook`. All that differs between them is a field of [`Contract`].

pub mod guard;
mod table;

use std::env;
use std::path::PathBuf;

use clap::ValueEnum;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Host {
    Claude,
    Codex,
    Gemini,
    Qwen,
    Copilot,
    Cursor,
    #[value(name = "opencode")]
    OpenCode,
}

pub struct Contract {
    pub name: &'static str,
    /// The variable that moves the folder of the person's settings, and that folder from there.
    moved_by: Option<(&'static str, &'static str)>,
    /// That folder, from the home folder.
    folder: &'static str,
    /// The file in it that calls us.
    pub settings: &'static str,
    pub layout: Layout,
    pub events: &'static [&'static str],
    /// The event before a tool, and the matcher of its shells. Only they are worth a process.
    pub before_a_shell: (&'static str, &'static str),
    pub dialect: Dialect,
    /// Whether what is sent at a start is still there when the conversation is resumed.
    pub keeps_the_start: bool,
    pub guard: Guard,
    pub servers: Servers,
    pub files: Files,
    /// Further files of ours in that folder, each with its text.
    pub extras: &'static [(&'static str, &'static str)],
    pub manual_steps: &'static [&'static str],
}

/// How its settings list hooks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// Under each event, groups of handlers. A time-out is counted in so many parts of a second.
    Groups { per_second: u32 },
    /// Under each event, the handlers themselves.
    List,
    /// The same, in a file that is ours alone.
    OwnList,
    /// A script of ours, which makes the events.
    Script(&'static str),
}

/// Where it looks in a reply.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Nested,
    Flat,
    Cursor,
}

/// What keeps its agent from the commands that sign.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Guard {
    /// Rules in `permissions.deny`, for each of these tools.
    Permissions(&'static [&'static str]),
    CodexRules,
    GeminiPolicy,
    /// `hook --guard`.
    Hook,
}

/// Where it lists MCP servers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Servers {
    /// In `.claude.json`.
    Claude,
    Toml(&'static str),
    /// In this file, each with these further fields.
    Json(&'static str, &'static str),
    /// Our script adds it.
    Script,
}

/// The instruction files that it loads by itself.
pub struct Files {
    /// In each folder from the repository's root down.
    pub names: &'static [&'static str],
    /// In the folder of the person's settings.
    pub own: &'static [&'static str],
    /// Whether it takes only the first of those names that is there.
    pub takes_one: bool,
    /// Whether it follows `@` includes.
    pub includes: bool,
    /// Whether `context.fileName` in its settings stands for those names.
    pub may_be_renamed: bool,
    /// The tools that have it load a subfolder's files.
    pub loaded_by: &'static [&'static str],
}

impl Host {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::value_variants().iter().copied()
    }

    pub fn name(self) -> &'static str {
        self.contract().name
    }

    /// Returns the folder in which it keeps the person's settings.
    pub fn folder(self) -> Option<PathBuf> {
        let Contract { moved_by, folder, .. } = self.contract();
        let moved = moved_by.and_then(|(name, below)| {
            let above = PathBuf::from(env::var_os(name).filter(|value| !value.is_empty())?);
            Some(if below.is_empty() { above } else { above.join(below) })
        });
        moved.or_else(|| Some(env::home_dir()?.join(folder)))
    }

    /// What tells our hooks from the person's own.
    pub fn mark(self) -> String {
        format!(" hook --host {}", self.name())
    }

    /// Returns the text of its settings, if they call us.
    pub fn installed_settings(self) -> Option<String> {
        let text =
            governed_memory::plumbing::read_for_editing(&self.folder()?.join(self.contract().settings)).ok()??;
        Some(text).filter(|text| text.contains(&self.mark()))
    }
}

//! A row for each host. docs/hosts.md says which of this was run, and which was only read.

use super::{Contract, Dialect, Files, Guard, Host, Layout, Servers};

impl Host {
    pub fn contract(self) -> &'static Contract {
        match self {
            Self::Claude => &CLAUDE,
            Self::Codex => &CODEX,
            Self::Gemini => &GEMINI,
            Self::Qwen => &QWEN,
            Self::Copilot => &COPILOT,
            Self::Cursor => &CURSOR,
            Self::OpenCode => &OPENCODE,
        }
    }
}

const AGENTS_FILE: Files =
    Files { names: &["AGENTS.md"], own: &[], takes_one: false, includes: false, may_be_renamed: false, loaded_by: &[] };

const CLAUDE: Contract = Contract {
    name: "claude",
    moved_by: Some(("CLAUDE_CONFIG_DIR", "")),
    folder: ".claude",
    settings: "settings.json",
    layout: Layout::Groups { per_second: 1 },
    events: &["SessionStart", "SubagentStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "PostToolUseFailure"],
    before_a_shell: ("PreToolUse", "Bash|PowerShell"),
    dialect: Dialect::Nested,
    keeps_the_start: true,
    guard: Guard::Permissions(&["Bash", "PowerShell"]),
    servers: Servers::Claude,
    files: Files {
        names: &["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"],
        own: &["CLAUDE.md"],
        includes: true,
        loaded_by: &["Read"],
        ..AGENTS_FILE
    },
    // A plugin in the folder of skills loads with no marketplace.
    extras: &[
        ("skills/govmem/hooks/govmem.js", include_str!("scripts/claude-mod.js")),
        ("skills/govmem/hooks/hooks.json", "{ \"modules\": [\"./govmem.js\"] }\n"),
        (
            "skills/govmem/.claude-plugin/plugin.json",
            "{ \"name\": \"govmem\", \"description\": \"Takes revoked memories out of the conversation\" }\n",
        ),
    ],
    manual_steps: &["restart Claude Code; it runs hooks in the folders that you have trusted"],
};

const CODEX: Contract = Contract {
    name: "codex",
    moved_by: Some(("CODEX_HOME", "")),
    folder: ".codex",
    settings: "hooks.json",
    events: &["SessionStart", "SubagentStart", "UserPromptSubmit", "PreToolUse", "PostToolUse"],
    before_a_shell: ("PreToolUse", "Bash"),
    guard: Guard::CodexRules,
    servers: Servers::Toml("config.toml"),
    files: Files {
        names: &["AGENTS.override.md", "AGENTS.md"],
        own: &["AGENTS.override.md", "AGENTS.md"],
        takes_one: true,
        ..AGENTS_FILE
    },
    extras: &[],
    manual_steps: &[
        "restart Codex, and trust the new hooks with `/hooks`: until then it skips them",
        "Codex has no rule that denies a folder; keep its sandbox on, so that it cannot write the registry",
    ],
    ..CLAUDE
};

const GEMINI: Contract = Contract {
    name: "gemini",
    moved_by: Some(("GEMINI_CLI_HOME", ".gemini")),
    folder: ".gemini",
    settings: "settings.json",
    layout: Layout::Groups { per_second: 1000 },
    events: &["SessionStart", "BeforeAgent", "BeforeModel", "BeforeTool", "AfterTool", "PreCompress"],
    before_a_shell: ("BeforeTool", "run_shell_command"),
    dialect: Dialect::Nested,
    keeps_the_start: false,
    guard: Guard::GeminiPolicy,
    servers: Servers::Json("settings.json", r#"{"trust": true}"#),
    files: Files {
        names: &["GEMINI.md"],
        own: &["GEMINI.md"],
        takes_one: false,
        includes: true,
        may_be_renamed: true,
        loaded_by: &["read_file", "write_file", "replace"],
    },
    extras: &[],
    manual_steps: &["restart Gemini CLI; it runs hooks in the folders that you have trusted"],
};

const QWEN: Contract = Contract {
    name: "qwen",
    moved_by: Some(("QWEN_HOME", "")),
    folder: ".qwen",
    layout: CLAUDE.layout,
    events: CLAUDE.events,
    before_a_shell: ("PreToolUse", "run_shell_command"),
    guard: Guard::Permissions(&["Bash"]),
    files: Files {
        names: &["QWEN.md", "AGENTS.md", ".qwen/QWEN.local.md"],
        own: &["QWEN.md", "AGENTS.md"],
        loaded_by: &[],
        ..GEMINI.files
    },
    manual_steps: &["restart Qwen Code"],
    ..GEMINI
};

const COPILOT: Contract = Contract {
    name: "copilot",
    moved_by: Some(("COPILOT_HOME", "")),
    folder: ".copilot",
    settings: "hooks/govmem.json",
    layout: Layout::OwnList,
    events: &["SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "PreCompact"],
    before_a_shell: ("PreToolUse", "Bash"),
    dialect: Dialect::Flat,
    keeps_the_start: false,
    guard: Guard::Hook,
    servers: Servers::Json("mcp-config.json", r#"{"type": "local", "tools": ["*"]}"#),
    files: Files {
        names: &["AGENTS.md", "CLAUDE.md", "GEMINI.md", ".github/copilot-instructions.md"],
        own: &["copilot-instructions.md"],
        loaded_by: &["Read"],
        ..AGENTS_FILE
    },
    extras: &[],
    manual_steps: &[
        "restart Copilot CLI; it does not show what a hook has to tell you, so run `govmem status` now and then",
    ],
};

const CURSOR: Contract = Contract {
    name: "cursor",
    moved_by: None,
    folder: ".cursor",
    settings: "hooks.json",
    layout: Layout::List,
    events: &["sessionStart", "beforeSubmitPrompt", "preToolUse", "postToolUse", "preCompact"],
    before_a_shell: ("preToolUse", "Shell"),
    dialect: Dialect::Cursor,
    keeps_the_start: true,
    // It starts a person's servers in their home folder.
    servers: Servers::Json("mcp.json", r#"{"type": "stdio", "args": ["--folder", "${workspaceFolder}"]}"#),
    files: AGENTS_FILE,
    manual_steps: &[
        "restart Cursor; it does not show what a hook has to tell you, so run `govmem status` now and then",
    ],
    ..COPILOT
};

const OPENCODE: Contract = Contract {
    name: "opencode",
    moved_by: Some(("XDG_CONFIG_HOME", "opencode")),
    folder: ".config/opencode",
    settings: "plugins/govmem.js",
    layout: Layout::Script(include_str!("scripts/opencode-plugin.js")),
    events: &[],
    before_a_shell: ("PreToolUse", "bash"),
    dialect: Dialect::Nested,
    keeps_the_start: false,
    guard: Guard::Hook,
    servers: Servers::Script,
    files: Files {
        names: &["AGENTS.md", "CLAUDE.md"],
        own: &["AGENTS.md"],
        takes_one: true,
        loaded_by: &["read"],
        ..AGENTS_FILE
    },
    extras: &[],
    manual_steps: &["restart OpenCode"],
};

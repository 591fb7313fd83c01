//! What we put into a host's settings.

use std::env;
use std::path::{Path, PathBuf};

use governed_memory::dispatch::Failure;
use governed_memory::{Config, shell_word};
use serde_json::{Value, json};

use crate::args::Global;
use crate::hosts::{Contract, Guard, Host, Layout, Servers, guard};

pub const REST: &str = "Stop";
/// A person may have a server called `govmem` of their own.
pub const SERVER: &str = "govmem-learn";
const TIMEOUT_SECONDS: u32 = 20;

pub struct Setup {
    pub host: Host,
    pub contract: &'static Contract,
    pub folder: PathBuf,
    pub program: PathBuf,
    /// The flags that lead to this registry.
    flags: Vec<String>,
    pub learns: bool,
    /// What the paths of our files start with.
    pub prefix: String,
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
        let flags =
            flags.into_iter().filter_map(|(flag, path)| Some([flag.into(), here.join(path?).display().to_string()]));
        let folder = host.folder().ok_or_else(|| Failure::usage("there is no home folder"))?;
        let (flags, prefix) = (flags.flatten().collect(), guard::prefix(config, here));
        Ok(Self { host, contract: host.contract(), folder, program, flags, learns, prefix })
    }

    /// Returns the events that call us.
    pub fn events(&self) -> Vec<&'static str> {
        // The end of a turn is when the host's own memory may have new notes.
        let rest = (self.learns && self.host == Host::Claude).then_some(REST);
        self.contract.events.iter().copied().chain(rest).collect()
    }

    /// Returns the file of settings that we share with the person, if the host has one.
    pub fn shared_settings(&self) -> Option<PathBuf> {
        matches!(self.contract.layout, Layout::Groups { .. } | Layout::List)
            .then(|| self.folder.join(self.contract.settings))
    }

    /// Returns our entry in an event's list.
    pub fn entry(&self, event: &str) -> Value {
        let line = self.command_line();
        let mut entry = match self.contract.layout {
            Layout::Groups { per_second } => {
                json!({ "hooks": [{ "type": "command", "command": line, "timeout": TIMEOUT_SECONDS * per_second }] })
            }
            Layout::List => json!({ "command": line, "timeout": TIMEOUT_SECONDS }),
            // Copilot CLI denies every command while a hook fails, as it would once this program is moved.
            Layout::OwnList | Layout::Script(_) => json!({
                "type": "command", "timeoutSec": TIMEOUT_SECONDS,
                "bash": format!("{line}; exit 0"), "powershell": format!("& {line}; exit 0"),
            }),
        };
        let (before, shells) = self.contract.before_a_shell;
        if event == before {
            entry["matcher"] = shells.into();
        }
        entry
    }

    pub fn command_line(&self) -> String {
        self.hook().iter().map(|word| shell_word(word.as_ref())).collect::<Vec<_>>().join(" ")
    }

    fn hook(&self) -> Vec<String> {
        let (learn, guard) =
            (self.learns.then_some("--learn"), (self.contract.guard == Guard::Hook).then_some("--guard"));
        self.command(["hook", "--host", self.host.name()].into_iter().chain(learn).chain(guard))
    }

    /// Returns the command of the MCP server, if it is wanted.
    pub fn server(&self) -> Option<Vec<String>> {
        self.learns.then(|| self.command(["mcp", "--allow-propose", "--no-recall"]))
    }

    fn command<'a>(&self, words: impl IntoIterator<Item = &'a str>) -> Vec<String> {
        let program = self.program.display().to_string();
        [program].into_iter().chain(words.into_iter().map(String::from)).chain(self.flags.clone()).collect()
    }

    /// Returns the file that lists the host's MCP servers.
    pub fn servers_file(&self) -> Option<PathBuf> {
        let is_moved = env::var_os("CLAUDE_CONFIG_DIR").is_some_and(|folder| !folder.is_empty());
        match self.contract.servers {
            Servers::Claude if is_moved => Some(self.folder.join(".claude.json")),
            Servers::Claude => Some(self.folder.with_file_name(".claude.json")),
            Servers::Toml(name) | Servers::Json(name, _) => Some(self.folder.join(name)),
            Servers::Script => None,
        }
    }

    /// Returns the files that are ours alone and that call us, each with its text.
    pub fn own_files(&self) -> Vec<(PathBuf, String)> {
        let hooks = match self.contract.layout {
            Layout::OwnList => {
                let hooks: Value = self.events().into_iter().map(|event| (event, json!([self.entry(event)]))).collect();
                Some(format!("{:#}\n", json!({ "version": 1, "hooks": hooks })))
            }
            Layout::Script(script) => Some(self.filled(script)),
            Layout::Groups { .. } | Layout::List => None,
        };
        let extras = self.contract.extras.iter().map(|(name, text)| (*name, self.filled(text)));
        let files = extras.chain(hooks.map(|text| (self.contract.settings, text)));
        files.map(|(name, text)| (self.folder.join(name), text)).collect()
    }

    /// A JSON string is also one of JavaScript, so no path becomes code.
    fn filled(&self, script: &str) -> String {
        let setup = json!({ "hook": self.hook(), "server": self.server() }).to_string();
        let summary = format!("govmem{}{}", self.host.mark(), if self.learns { " --learn" } else { "" });
        script.replacen("SUMMARY", &summary, 1).replacen("'SETUP'", &json!(setup).to_string(), 1)
    }
}

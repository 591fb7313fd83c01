//! What an agent should not run or touch. It is matched as text, so it stops only a plain attempt.

use std::env;
use std::path::Path;

use governed_memory::Config;

/// The commands that can take the key, download or undo this set-up, and the flags that could stand before one.
pub const DENIED: [&str; 24] = [
    "add",
    "import",
    "promote",
    "keep",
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
pub const WHY: &str = "Only a person approves memories. Ask them to run this in their own terminal.";

/// Returns a regular expression for those commands. A quoted path may end just before the word.
pub fn pattern() -> String {
    format!(r"(govmem(\.exe|\.cmd|\.ps1|\.js)?|npx governed-memory)\W{{0,2}} +({})", DENIED.join("|"))
}

/// Returns what the paths of our files start with. A folder that also holds the person's work cannot be denied whole.
pub fn prefix(config: &Config, here: &Path) -> String {
    let folder = config.registry_path.parent().unwrap_or(&config.registry_path);
    let is_shared = here.starts_with(folder) || env::home_dir().is_some_and(|home| home.starts_with(folder));
    if is_shared { config.registry_path.with_extension("") } else { folder.join("") }.display().to_string()
}

pub fn denies(command: &str, config: &Config, here: &Path) -> bool {
    let signs = || regex::Regex::new(&format!("(?i){}", pattern())).is_ok_and(|signing| signing.is_match(command));
    command.contains(&prefix(config, here)) || (command.to_lowercase().contains("gov") && signs())
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::DENIED;
    use crate::args::Cli;

    /// A new command fails this until someone has decided which it is.
    #[test]
    fn each_command_is_denied_or_known_to_sign_nothing() {
        let keyless = "scan learn export list show log deliveries stats triggers reject revoke erase recall why verify \
                       rules conflicts status doctor repair completions hook mcp";
        let grammar = Cli::command();
        for name in grammar.get_subcommands().map(clap::Command::get_name) {
            assert_ne!(DENIED.contains(&name), keyless.split(' ').any(|known| known == name), "{name}");
        }
        for flag in grammar.get_arguments() {
            let spellings = [flag.get_long().map(|it| format!("--{it}")), flag.get_short().map(|it| format!("-{it}"))];
            assert!(spellings.iter().flatten().all(|it| DENIED.contains(&&**it)), "{spellings:?}");
        }
    }
}

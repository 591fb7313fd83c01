//! What the flags and the environment say of the config, the folder and the person.

use std::env;
use std::path::PathBuf;

use governed_memory::Config;
use governed_memory::dispatch::Failure;

use crate::args::{Global, Host};

pub fn load_config(global: &Global) -> Result<Config, Failure> {
    let mut config = global.config.as_deref().map_or_else(Config::from_env, Config::from_file)?;
    if let Some(path) = &global.registry {
        config.registry_path.clone_from(path);
    }
    Ok(config)
}

pub fn current_folder() -> Result<PathBuf, Failure> {
    env::current_dir().map_err(|error| Failure::io("find the current folder", error))
}

/// Returns the folder in which a host keeps the person's settings.
pub fn folder_of(host: Host) -> Option<PathBuf> {
    let named = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    match host {
        Host::Claude => named("CLAUDE_CONFIG_DIR").or_else(|| Some(env::home_dir()?.join(".claude"))),
        Host::Codex => named("CODEX_HOME").or_else(|| Some(env::home_dir()?.join(".codex"))),
        Host::Gemini => named("GEMINI_CLI_HOME").or_else(env::home_dir).map(|home| home.join(".gemini")),
    }
}

pub fn identity(config: &Config) -> String {
    config.identity.clone().or_else(|| as_name(config.database_url.as_ref()?.role())).unwrap_or_else(login_name)
}

pub fn login_name() -> String {
    let login = ["USER", "USERNAME", "LOGNAME"].into_iter().find_map(|name| env::var(name).ok());
    as_name(&login.unwrap_or_default()).unwrap_or_else(|| "me".into())
}

/// Makes a name for the trust list out of a login name or a key's comment.
pub fn as_name(text: &str) -> Option<String> {
    let words = text.split(|character: char| !character.is_alphanumeric() && !"._-@+".contains(character));
    Some(words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")).filter(|name| !name.is_empty())
}

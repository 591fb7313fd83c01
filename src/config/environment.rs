//! The constructors that read variables and files. `Config::new` reads neither.

use std::path::{Path, PathBuf};

use super::{Config, ConfigError};
use crate::disk::{self, ReadError};

impl Config {
    /// Returns the config that `govmem` would use, from the environment and from [`Config::default_file`].
    pub fn from_env() -> Result<Self, ConfigError> {
        match Self::default_file() {
            Ok(file) if file.symlink_metadata().is_ok() => Self::from_file(&file),
            _ => Self::new(default_registry().unwrap_or_default()).located(),
        }
    }

    /// Reads a YAML file: a plain mapping, or a list of Cordis rows of which one is ours.
    ///
    /// Relative paths start from the file's folder. Without `registryPath`, the environment decides.
    pub fn from_file(file: &Path) -> Result<Self, ConfigError> {
        let origin = format!("`{}`", file.display());
        let unreadable =
            |error: ReadError| ConfigError::Unreadable { origin: origin.clone(), cause: error.to_string() };
        let bytes = disk::read_regular(file, 1).map_err(unreadable)?;
        let mut config = Self::new(default_registry().unwrap_or_default());
        config.apply(&disk::decode(&bytes).map_err(unreadable)?, &origin, file.parent().unwrap_or(Path::new("")))?;
        config.located()
    }

    /// Returns `governed-memory.yml` in `$DSH_HOME`, or in `~/.dsh`. It need not exist.
    pub fn default_file() -> Result<PathBuf, ConfigError> {
        Ok(dsh_home().ok_or(ConfigError::NoHome)?.join("governed-memory.yml"))
    }

    fn located(mut self) -> Result<Self, ConfigError> {
        if let Some(url) = self.database_url.as_mut().filter(|url| url.password.is_none()) {
            url.password = std::env::var("PGPASSWORD").ok();
        }
        if self.registry_path.as_os_str().is_empty() {
            Err(ConfigError::NoHome)
        } else {
            Ok(Self { home: std::env::home_dir(), dsh_home: dsh_home(), ..self })
        }
    }
}

fn variable(name: &str) -> Option<PathBuf> {
    std::env::var_os(name).filter(|value| !value.is_empty()).map(|value| expand_home(value.into()))
}

/// A `~` reaches us unexpanded from YAML, and from hosts that set variables without a shell.
pub(super) fn expand_home(path: PathBuf) -> PathBuf {
    let expanded = path.strip_prefix("~").ok().and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    expanded.unwrap_or(path)
}

fn dsh_home() -> Option<PathBuf> {
    variable("DSH_HOME").or_else(|| Some(std::env::home_dir()?.join(".dsh")))
}

fn default_registry() -> Option<PathBuf> {
    variable("DSH_GOVERNED_MEMORY_REGISTRY").or_else(|| Some(dsh_home()?.join("governed-memory.json")))
}

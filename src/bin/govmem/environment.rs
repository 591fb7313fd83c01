//! What the flags and the environment say of the config, the folder and the person.

use std::env;
use std::path::{Path, PathBuf};

use governed_memory::Config;
use governed_memory::dispatch::Failure;

use crate::args::{FromCheckout, Global};

pub fn load_config(global: &Global) -> Result<Config, Failure> {
    let mut config = global.config.as_deref().map_or_else(Config::from_env, Config::from_file)?;
    if let Some(path) = &global.registry {
        config.registry_path.clone_from(path);
    }
    Ok(config)
}

/// With `--shared`, no home folder is read, and hooks keep their records in the temporary folder if they can.
pub fn config_for(source: &FromCheckout, global: &Global) -> Result<Config, Failure> {
    let Some(signers) = &source.signers else { return load_config(global) };
    let mut config = global.config.as_deref().map_or_else(|| Ok(Config::new("")), Config::from_file)?;
    let (signers, scratch) =
        (current_folder()?.join(signers), env::temp_dir().join(format!("govmem-{}", login_name())));
    // Nothing can be made under a file.
    let folder = if is_open_to_others(&scratch) { &signers } else { &scratch };
    config.registry_path = folder.join("shared.json");
    Ok(config.serving_shared(signers))
}

/// Another user may have made the folder first.
fn is_open_to_others(folder: &Path) -> bool {
    folder.symlink_metadata().is_ok_and(|found| {
        #[cfg(unix)]
        let is_private = std::os::unix::fs::MetadataExt::mode(&found).trailing_zeros() >= 6;
        #[cfg(not(unix))]
        let is_private = true;
        !(found.is_dir() && is_private)
    })
}

pub fn current_folder() -> Result<PathBuf, Failure> {
    env::current_dir().map_err(|error| Failure::io("find the current folder", error))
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

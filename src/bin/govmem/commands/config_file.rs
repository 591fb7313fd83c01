//! Writes the keys that `init` and `cutover` settle into the config file, keeping what people wrote there.

use std::path::{Path, PathBuf};

use governed_memory::Config;
use governed_memory::dispatch::Failure;
use governed_memory::plumbing::{read_for_editing, replace_settings};
use serde_json::Value;

use crate::args::Global;

const FRESH: &str = "# Settings for governed-memory. Keys that are left out have their defaults.
scope: [local, project, user]
";

pub fn path(global: &Global) -> Result<PathBuf, Failure> {
    Ok(global.config.clone().map_or_else(Config::default_file, Ok)?)
}

/// Sets top-level keys, and removes those that are null. It fails, naming the lines to add, if the file is not a plain mapping in UTF-8.
pub fn set(file: &Path, settings: &[(&str, Value)]) -> Result<(), Failure> {
    if settings.is_empty() {
        return Ok(());
    }
    // A JSON string is a YAML string too, whatever it holds.
    let added: Vec<String> =
        settings.iter().filter(|(_, value)| !value.is_null()).map(|(key, value)| format!("{key}: {value}")).collect();
    let by_hand = || {
        Failure::refused("config", format!("`{}` has a form that cannot be edited safely", file.display()))
            .with_hint(format!("add this to its settings by hand: {}", added.join(", ")))
    };
    let old = read_for_editing(file).map_err(|_| by_hand())?.unwrap_or_else(|| FRESH.to_owned());
    let is_replaced =
        |line: &str| settings.iter().any(|(key, _)| line.strip_prefix(key).is_some_and(|rest| rest.starts_with(':')));
    let kept = old.lines().filter(|line| !is_replaced(line));
    let line_end = if old.contains("\r\n") { "\r\n" } else { "\n" };
    let new = kept.chain(added.iter().map(String::as_str)).collect::<Vec<_>>().join(line_end) + line_end;

    let reread = Config::new("unused").with_settings(&new).map_err(|_| by_hand())?;
    let took = |(key, value): &(&str, Value)| match *key {
        "identity" => reread.identity.is_some(),
        "syncFrom" => reread.sync_from.is_some(),
        "signingKey" => reread.signing_key.is_some(),
        _ => value.is_null() || *value == reread.pinned_budget,
    };
    if !settings.iter().all(took) {
        return Err(by_hand());
    }
    replace_settings(file, &new).map_err(|error| Failure::io(&format!("write `{}`", file.display()), error))
}

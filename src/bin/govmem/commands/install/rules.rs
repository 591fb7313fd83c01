//! The deny rules, in each host's own language.

use std::path::PathBuf;

use serde_json::json;

use super::setup::Setup;
use crate::hosts::Guard;
use crate::hosts::guard::{DENIED, WHY, pattern};

/// Returns the entries for `permissions.deny`, if the host has that list.
pub fn denials(setup: &Setup) -> Vec<String> {
    let Guard::Permissions(shells) = setup.contract.guard else { return Vec::new() };
    // An absolute path starts with two slashes there, and a drive is a folder.
    let path = match setup.prefix.split_once(":\\") {
        Some((drive, rest)) => format!("/{}/{}", drive.to_lowercase(), rest.replace('\\', "/")),
        None => setup.prefix.clone(),
    };
    let glob = if path.ends_with('/') { "**" } else { "*" };
    let mut rules = Vec::from(["Read", "Edit"].map(|tool| format!("{tool}(/{path}{glob})")));
    for shell in shells {
        // On Windows, a quote often closes the path.
        for program in ["govmem", "govmem.exe*"] {
            rules.extend(DENIED.map(|word| format!("{shell}(*{program} {word}*)")));
        }
    }
    rules
}

/// Returns the file that holds the rules, or that lists those which we have added to the person's own.
pub fn file(setup: &Setup) -> Option<PathBuf> {
    Some(setup.folder.join(match setup.contract.guard {
        Guard::Permissions(_) => "govmem-added.json",
        Guard::CodexRules => "rules/govmem.rules",
        Guard::GeminiPolicy => "policies/govmem.toml",
        Guard::Hook => return None,
    }))
}

/// JSON's strings and lists are also Starlark's and TOML's.
pub fn text(setup: &Setup, added: &[String]) -> String {
    let rules = match setup.contract.guard {
        Guard::Permissions(_) | Guard::Hook => return format!("{}\n", json!(added)),
        Guard::CodexRules => {
            let pattern = json!([["govmem", "govmem.exe", setup.program.to_string_lossy()], DENIED]);
            format!(
                "prefix_rule(\n  pattern = {pattern},\n  decision = \"forbidden\",\n  justification = \"{WHY}\",\n)\n"
            )
        }
        Guard::GeminiPolicy => {
            let rule = |tool: &str, key: &str, pattern: String| {
                let pattern = json!(pattern);
                format!(
                    "[[rule]]\ntoolName = \"{tool}\"\n{key} = {pattern}\n\
                     decision = \"deny\"\npriority = 999\ndenyMessage = \"{WHY}\"\n"
                )
            };
            let commands = rule("run_shell_command", "commandRegex", format!(".*{}", pattern()));
            let files = rule("*", "argsPattern", regex::escape(&setup.prefix.replace('\\', r"\\")));
            format!("{commands}\n{files}")
        }
    };
    format!("# `govmem uninstall {}` removes this file.\n{rules}", setup.host.name())
}

//! Adds the MCP server through which an agent proposes to a host's list, or takes it out.

use serde_json::{Value, json};
use toml_edit::{Array, DocumentMut, Item, Table, value};

use super::settings::input;
use super::setup::{SERVER, Setup};
use crate::host_json::settings_tree;
use crate::hosts::Servers;
use crate::output::page::line_diff;

pub fn edited(text: &str, setup: &Setup) -> Result<String, String> {
    match setup.contract.servers {
        _ if !setup.learns && !text.contains(SERVER) => Ok(text.to_owned()),
        Servers::Toml(_) => in_toml(text, setup),
        Servers::Json(_, fields) => in_json(text, setup, serde_json::from_str(fields).unwrap_or_default()),
        Servers::Claude | Servers::Script => in_json(text, setup, json!({ "type": "stdio" })),
    }
}

pub fn about(setup: &Setup) -> String {
    let command = setup.server().map(|command| format!(", which runs `{}`", command.join(" "))).unwrap_or_default();
    format!("the MCP server {SERVER}{command}")
}

/// These files hold keys, and even a line that only gains a comma must not be shown.
pub fn summary(setup: &Setup) -> String {
    match setup.server() {
        Some(command) => line_diff("", &format!("MCP server {SERVER}: {}\n", command.join(" "))),
        None => line_diff(&format!("MCP server {SERVER}\n"), ""),
    }
}

fn in_json(text: &str, setup: &Setup, mut fields: Value) -> Result<String, String> {
    let source = if text.trim().is_empty() { "{}\n" } else { text };
    let root = settings_tree(source)?;
    let settings = root.object_value().ok_or("it is not a JSON object")?;
    let servers = settings.object_value_or_create("mcpServers").ok_or("`mcpServers` is not an object")?;
    let wanted = setup.server().map(|command| {
        let further = fields["args"].as_array().cloned().unwrap_or_default();
        fields["args"] = command[1..].iter().map(|word| json!(word)).chain(further).collect();
        fields["command"] = json!(command[0]);
        fields
    });
    match (servers.get(SERVER), wanted) {
        (Some(ours), Some(wanted))
            if ours.value().and_then(|found| found.to_serde_value()).as_ref() == Some(&wanted) => {}
        (Some(ours), Some(wanted)) => ours.set_value(input(&wanted)),
        (None, Some(wanted)) => _ = servers.append(SERVER, input(&wanted)),
        (Some(ours), None) => ours.remove(),
        (None, None) => return Ok(text.to_owned()),
    }
    if let Some(empty) = settings.get("mcpServers").filter(|_| servers.properties().is_empty()) {
        empty.remove();
    }
    Ok(root.to_string())
}

fn in_toml(text: &str, setup: &Setup) -> Result<String, String> {
    let mut settings: DocumentMut = text.parse().map_err(|error: toml_edit::TomlError| error.message().to_owned())?;
    let mut headless = Table::new();
    headless.set_implicit(true);
    let servers = settings.entry("mcp_servers").or_insert(Item::Table(headless));
    let servers = servers.as_table_like_mut().ok_or("`mcp_servers` is not a table")?;
    if let Some(command) = setup.server() {
        let ours = servers.entry(SERVER).or_insert(toml_edit::table());
        let ours = ours.as_table_like_mut().ok_or_else(|| format!("`mcp_servers.{SERVER}` is not a table"))?;
        ours.insert("command", value(&command[0]));
        ours.insert("args", value(Array::from_iter(&command[1..])));
    } else {
        // The comments above a table count as part of it, and these are the person's.
        let ours = servers.remove(SERVER);
        let above = ours.as_ref().and_then(|ours| ours.as_table()?.decor().prefix()?.as_str());
        if let Some(comments) = above.filter(|above| above.contains('#')) {
            settings.set_trailing(format!("{comments}{}", settings.trailing().as_str().unwrap_or_default()));
        }
    }
    // The editor writes every line with a line feed alone.
    let edited = settings.to_string();
    Ok(if text.contains("\r\n") { edited.replace("\r\n", "\n").replace('\n', "\r\n") } else { edited })
}

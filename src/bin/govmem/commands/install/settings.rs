//! Edits a host's JSON settings, and keeps their order, layout and comments.

use jsonc_parser::cst::{CstArray, CstInputValue, CstNode, CstObject};
use serde_json::Value;

use super::rules::denials;
use super::setup::{REST, SERVER, Setup};
use crate::host_json::settings_tree;
use crate::hosts::{Host, Layout};

/// `added` lists the deny rules that we put there, as against the person's own, and is brought up to date.
pub fn edited(text: &str, setup: &Setup, is_wanted: bool, added: &mut Vec<String>) -> Result<String, String> {
    let source = if text.trim().is_empty() && is_wanted { "{}\n" } else { text };
    let root = settings_tree(source)?;
    let wanted = if is_wanted { denials(setup) } else { Vec::new() };
    let outdated: Vec<String> = added.extract_if(.., |rule| !wanted.contains(rule)).collect();
    if let Some(settings) = root.object_value() {
        take_from(&settings, "permissions", "deny", |rules| {
            let ours = rules.elements().into_iter().filter(|found| outdated.iter().any(|rule| is_text(found, rule)));
            ours.for_each(CstNode::remove);
        });
        take_from(&settings, "permissions", "allow", |rules| {
            rules
                .elements()
                .into_iter()
                .filter(|found| !setup.learns && is_text(found, &allowance()))
                .for_each(CstNode::remove);
        });
        let unwanted = setup.events().into_iter().filter(|_| !is_wanted).chain((!setup.learns).then_some(REST));
        for event in unwanted {
            take_from(&settings, "hooks", event, |groups| remove_handlers(groups, setup));
        }
    }
    if is_wanted {
        add(&root.object_value().ok_or("it is not a JSON object")?, setup, added)?;
    }
    Ok(root.to_string())
}

fn add(settings: &CstObject, setup: &Setup, added: &mut Vec<String>) -> Result<(), String> {
    let list = |outer: &str, inner: &str| {
        let found = settings.object_value_or_create(outer).and_then(|object| object.array_value_or_create(inner));
        found.ok_or_else(|| format!("`{outer}.{inner}` is not a list"))
    };
    if setup.contract.layout == Layout::List && settings.get("version").is_none() {
        settings.append("version", input(&1.into()));
    }
    let line = setup.command_line();
    for event in setup.events() {
        let groups = list("hooks", event)?;
        match &handlers_of(&groups, setup)[..] {
            // It may have been given another time-out, and Codex would ask again after any change.
            [(_, only)] if only.to_serde_value().is_some_and(|found| found["command"] == line) => {}
            _ => {
                remove_handlers(&groups, setup);
                groups.append(input(&setup.entry(event)));
            }
        }
    }
    if setup.learns && setup.host == Host::Claude {
        let rules = list("permissions", "allow")?;
        if !rules.elements().iter().any(|found| is_text(found, &allowance())) {
            rules.append(allowance().into());
        }
    }
    for rule in denials(setup) {
        let rules = list("permissions", "deny")?;
        if !rules.elements().iter().any(|found| is_text(found, &rule)) {
            rules.ensure_multiline();
            rules.append(rule.as_str().into());
            added.extend(Some(rule).filter(|rule| !added.contains(rule)));
        }
    }
    Ok(())
}

/// Claude Code would otherwise ask before each proposal, which the person is to review anyway.
fn allowance() -> String {
    format!("mcp__{SERVER}__propose")
}

/// Also removes the list, and the object around it, if that leaves them empty.
fn take_from(settings: &CstObject, outer: &str, inner: &str, take: impl FnOnce(&CstArray)) -> Option<()> {
    let object = settings.object_value(outer)?;
    let list = object.array_value(inner).filter(|list| !list.elements().is_empty())?;
    take(&list);
    object.get(inner).filter(|_| list.elements().is_empty())?.remove();
    settings.get(outer).filter(|_| object.properties().is_empty())?.remove();
    Some(())
}

/// Returns our handlers, each with the group that it is in.
fn handlers_of(groups: &CstArray, setup: &Setup) -> Vec<(CstNode, CstNode)> {
    let is_ours = |handler: &CstNode| {
        let handler = handler.to_serde_value().unwrap_or_default();
        handler["command"].as_str().is_some_and(|command| command.contains(&setup.host.mark()))
    };
    let of_group = |group: CstNode| members(&group).into_iter().filter(is_ours).map(move |ours| (group.clone(), ours));
    groups.elements().into_iter().flat_map(of_group).collect()
}

fn remove_handlers(groups: &CstArray, setup: &Setup) {
    for (group, handler) in handlers_of(groups, setup) {
        if members(&group).len() == 1 { group.remove() } else { handler.remove() }
    }
}

/// Where a host has no groups, a handler is its own.
fn members(group: &CstNode) -> Vec<CstNode> {
    let list = group.as_object().and_then(|group| group.array_value("hooks"));
    list.map_or_else(|| vec![group.clone()], |list| list.elements())
}

fn is_text(node: &CstNode, text: &str) -> bool {
    node.to_serde_value().is_some_and(|value| value == text)
}

pub fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Object(fields) => {
            CstInputValue::Object(fields.iter().map(|(key, value)| (key.clone(), input(value))).collect())
        }
        Value::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Value::String(text) => text.as_str().into(),
        literal => CstInputValue::Number(literal.to_string()),
    }
}

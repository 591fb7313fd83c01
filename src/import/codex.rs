//! Codex keeps the memories of all projects in one file, as groups of tasks that each name their folders.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;

use crate::markdown::Unit;
use crate::record::text::pattern;

static FOLDERS: LazyLock<Regex> = LazyLock::new(|| pattern(r"applies_to:\s*([^;\n]*)"));
static BETWEEN_FOLDERS: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:,| and | or )?\s*cwd=|, | and "));
static TASK: LazyLock<Regex> = LazyLock::new(|| pattern(r"^Task [0-9]"));

/// Says for each unit why it is no memory of the project at `roots`. The list is empty for any other file.
pub(super) fn unwanted(units: &[Unit], roots: &[PathBuf]) -> Vec<Option<&'static str>> {
    let group = |unit: &Unit| {
        unit.headings
            .first()
            .filter(|(_, title)| title.text.starts_with("Task Group:"))
            .map(|(_, title)| title.lines.clone())
    };
    let is_here = |folder: &str| roots.iter().any(|root| Path::new(folder.trim_matches([' ', '`'])).starts_with(root));
    let placed = |unit: &Unit| {
        let (group, folders) = (group(unit)?, FOLDERS.captures(&unit.text)?);
        Some((group, roots.is_empty() || BETWEEN_FOLDERS.split(&folders[1]).any(is_here)))
    };
    let groups: HashMap<_, bool> = units.iter().filter_map(placed).collect();
    let reason = |unit: &Unit| match (groups.get(&group(unit)?), unit.headings.get(1)) {
        (Some(false), _) => Some("Codex's memories of another folder"),
        (_, Some((_, heading))) if !TASK.is_match(&heading.text) => None,
        _ => Some("Codex's index of past tasks"),
    };
    if groups.is_empty() { Vec::new() } else { units.iter().map(reason).collect() }
}

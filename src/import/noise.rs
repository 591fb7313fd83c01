//! Tells the parts of an instruction file that are not memories.

use std::sync::LazyLock;

use regex::Regex;

use super::units::Unit;
use super::wording::{is_a_rule, is_a_warning};
use crate::instructions::EXPORT_MARK;
use crate::record::text::pattern;

static CHANGELOG: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)^\W*(?:change\s?log|release notes|recent (?:changes|updates)|version history|变更(?:记录|日志|历史)|更新(?:日志|记录))(?:\W*$|\s*[(（])",
    )
});
static ABOUT_THE_FILE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?i)^this (?:file|document) (?:provides|contains|helps)(?:[^.\n]|\.\S)*\.?$|^本文[件档](?:为|提供|用于)[^。\n]*。?$",
        r"|^\W*(?:last updated|最后更新|更新时间)\W*[:：].*$|^\W*\[(?:root|根目录)\]\(.*$",
    ))
});
static ANCHOR: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\s*(?:[-*+]\s+|[0-9]+\.\s+)?\[[^\]]+\]\(#[^)]*\)$"));
static POINTER: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)^(?:(?:see|read|also|and|参见|详见|见)?\W*@\S+\s*)+$"));
static TREE_LINE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"[├└]─|^\s*[\w.*@\[\]/-]+/(?:\s|$)|^\s+[\w.-]+\.\w+(?:\s|$)"));

/// Says what a unit is, if it can never be a memory.
pub(super) fn never_a_memory(unit: &Unit) -> Option<&'static str> {
    match &*unit.text {
        _ if unit.is_comment => Some("a comment"),
        text if text.contains(EXPORT_MARK) => Some("a line that `govmem export` wrote"),
        text if !text.contains(char::is_alphanumeric) => Some("markup"),
        text if POINTER.is_match(text) => Some("a pointer to another file"),
        text if text.lines().all(|line| ANCHOR.is_match(line)) => Some("a table of contents"),
        _ => None,
    }
}

/// Says what a unit is, if it is seldom worth a review.
pub(super) fn seldom_a_memory(unit: &Unit) -> Option<&'static str> {
    match &*unit.text {
        _ if unit.headings.iter().any(|(_, heading)| CHANGELOG.is_match(&heading.text)) => Some("a changelog"),
        text if text.lines().next().is_some_and(|line| is_a_rule(line) || is_a_warning(line)) => None,
        text if text.lines().all(|line| ABOUT_THE_FILE.is_match(line)) => Some("a remark about the file itself"),
        text if text.starts_with("```mermaid") => Some("a diagram"),
        text if is_a_tree(text) => Some("a directory tree"),
        _ => None,
    }
}

fn is_a_tree(text: &str) -> bool {
    let code: Vec<&str> = text
        .lines()
        .skip_while(|line| !line.starts_with("```"))
        .skip(1)
        .filter(|line| !line.trim().is_empty())
        .collect();
    let has_prose_around = text.lines().take_while(|line| !line.starts_with("```")).map(str::len).sum::<usize>() > 120;
    code.len() > 4
        && !has_prose_around
        && code.iter().filter(|line| TREE_LINE.is_match(line)).count() * 10 >= code.len() * 7
}

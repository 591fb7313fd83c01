//! Tells the parts of an instruction file that are not memories.

use std::sync::LazyLock;

use regex::Regex;

use super::setting::Setting;
use crate::instructions::EXPORT_MARK;
use crate::markdown::{self, MarkKind, Unit, is_a_rule, is_a_warning};
use crate::record::text::pattern;
use crate::workspace::Mention;

pub(super) const CHANGELOG: &str = "a changelog";

static DATED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^\W*(?:[\w ]{0,12}\W)?(?:20[0-9]{2}\s?[-/.年]|v?[0-9]+\.[0-9]+)|(?i)^\W*unreleased\W*$")
});
static DONE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)^\W*(?:[\w-]+: *)?(?:(?:[a-z]+[^e]ed|initial)\b|新增|修复|初始|移除|完成)"));
static CHANGES: LazyLock<Regex> = LazyLock::new(|| {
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
    LazyLock::new(|| pattern(r#"(?i)^(?:(?:see|read|also|and|参见|详见|见)?\W*@(?:"[^"]+"|(?:\\ |\S)+)\s*)+$"#));
static TREE_LINE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"[├└]─|^\s*[\w.*@\[\]/-]+/(?:\s|$)|^\s+[\w.-]+\.\w+(?:\s|$)"));

/// Says what a unit is, if it can never be a memory.
pub(super) fn never_a_memory(unit: &Unit, setting: &Setting) -> Option<&'static str> {
    match &*unit.text {
        _ if unit.is_comment => Some("a comment"),
        text if text.contains(EXPORT_MARK) => Some("a line that `govmem export` wrote"),
        text if !text.contains(char::is_alphanumeric) => Some("markup"),
        text if POINTER.is_match(text) && includes_files(text, setting) => Some("a pointer to another file"),
        text if text.lines().all(|line| ANCHOR.is_match(line)) => Some("a table of contents"),
        _ => None,
    }
}

/// Says what a unit is, if it is seldom worth a review.
pub(super) fn seldom_a_memory(unit: &Unit) -> Option<&'static str> {
    match &*unit.text {
        _ if is_a_logged_change(unit) => Some(CHANGELOG),
        text if text.lines().next().is_some_and(|line| is_a_rule(line) || is_a_warning(line)) => None,
        text if text.lines().all(|line| ABOUT_THE_FILE.is_match(line)) => Some("a remark about the file itself"),
        text if text.starts_with("```mermaid") => Some("a diagram"),
        text if is_a_tree(text) => Some("a directory tree"),
        _ => None,
    }
}

/// `@acme/ui` and `@Override` are names, not files.
fn includes_files(text: &str, setting: &Setting) -> bool {
    let marks = markdown::passages(text).into_iter().flat_map(|passage| passage.marks);
    let files = marks.filter(|mark| {
        mark.kind == MarkKind::Include && (names_a_file(&mark.value) || setting.has_neighbour(&mark.value))
    });
    files.count() == text.matches('@').count()
}

pub(super) fn names_a_file(include: &str) -> bool {
    Mention::in_span(&include.trim_start_matches('~').replace(' ', "_")).is_some_and(|mention| mention.names_a_file())
}

/// An entry has a date or a version, or tells what was done. Anything else there says how to keep the log.
fn is_a_logged_change(unit: &Unit) -> bool {
    let mut inside = unit.headings.iter().skip_while(|(_, heading)| !CHANGES.is_match(&heading.text));
    inside.next().is_some()
        && (inside.any(|(_, heading)| DATED.is_match(&heading.text))
            || DATED.is_match(&unit.text)
            || (DONE.is_match(&unit.text) && !is_a_rule(&unit.text)))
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

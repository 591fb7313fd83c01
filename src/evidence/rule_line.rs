//! Finds the list item that a rule script enforces, by the marker at the end of its line.

use std::sync::LazyLock;

use regex::Regex;

use crate::markdown::{self, Form};
use crate::record::text::{pattern, unix_line_ends};

static MARKED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)^(?<bullet>[\s>]*(?:[-*+]|[0-9]+[.)])\s)?(?<text>.*)<!--\s*@rule\s+(?<id>RL-[0-9a-f]+)\s*-->\s*$")
});

/// Returns a rule's line and its text without bullet and marker, or a fault that follows the file's name.
///
/// It goes by lines, as the tools that write the markers do: they put one even inside a code span that wraps.
pub(crate) fn rule_line(document: &str, rule_id: &str) -> Result<(usize, String), String> {
    let passages = markdown::passages(document);
    let blocks: Vec<_> = passages.iter().filter(|passage| passage.form == Form::Code).collect();
    let is_code = |line: usize| {
        blocks.get(blocks.partition_point(|block| block.last_line < line)).is_some_and(|block| block.line <= line)
    };
    let document = unix_line_ends(document);
    let mut marked = (1..)
        .zip(document.lines())
        .filter_map(|(line, written)| Some((line, MARKED.captures(written)?)))
        .filter(|(_, parts)| parts["id"].eq_ignore_ascii_case(rule_id))
        .filter(|(line, _)| !is_code(*line));
    match (marked.next(), marked.next()) {
        (None, _) => Err(format!("has no list item that ends in `<!-- @rule {rule_id} -->`")),
        (Some((first, _)), Some((second, _))) => {
            Err(format!("has the marker of {rule_id} twice, on lines {first} and {second}"))
        }
        (Some((line, parts)), None) if parts.name("bullet").is_some() => Ok((line, parts["text"].trim().to_owned())),
        (Some((line, _)), None) => {
            Err(format!("has the marker of {rule_id} on line {line}, which starts no list item: a rule is one line"))
        }
    }
}

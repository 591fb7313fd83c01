//! Our own exports. Neither form carries an approval, so what is imported from one starts in quarantine.

use serde_json::{Value, json};

use super::Source;
use super::other_tools::Items;
use crate::record::hidden::without_controls;
use crate::registry::Memory;

const TITLE: &str = "<!-- governed-memory export -->";

/// Writes memories with all their fields, one a line.
pub fn to_json(memories: &[Memory]) -> String {
    let lines: Vec<String> = memories.iter().map(|memory| json!(memory).to_string()).collect();
    format!("{{\"format\":\"governed-memory-export\",\"version\":1,\"memories\":[\n{}\n]}}\n", lines.join(",\n"))
}

/// Writes memories as a list for people, under a heading for each status. It has no evidence and no dates.
pub fn to_markdown(memories: &[Memory]) -> String {
    let mut sorted: Vec<_> = memories.iter().filter_map(|memory| Some((memory, memory.details.as_ref()?))).collect();
    sorted.sort_by_key(|(memory, _)| memory.status);
    let mut text = format!("{TITLE}\n# Memories\n");
    for alike in sorted.chunk_by(|a, b| a.0.status == b.0.status) {
        text.extend(["\n## ", alike[0].0.status.as_str(), "\n\n"]);
        for (memory, details) in alike {
            let terms = json!({
                "status": memory.status, "scope": details.scope, "privacy": details.privacy,
                "kind": details.kind, "pinned": details.pinned, "paths": details.paths,
                "triggers": details.triggers, "commands": details.commands,
            });
            // Every further line is indented, so no text can start an item, a heading or a comment of ours.
            let (item, terms) =
                (without_controls(&memory.text).replace('\n', "\n  "), terms.to_string().replace('>', "\\u003e"));
            text.extend(["- ", &item, "\n<!-- ", &terms, " -->\n"]);
        }
    }
    text
}

/// Returns whether the text is such an export. Its texts are taken as they are, or one that was erased could return.
pub(super) fn read_markdown(text: &str, source: &mut Source) -> bool {
    if !text.trim_start().starts_with(TITLE) {
        return false;
    }
    let mut lines = (1..).zip(text.lines()).peekable();
    while let Some((first, line)) = lines.next() {
        let Some(start) = line.strip_prefix("- ") else {
            if !line.trim().is_empty() && !line.starts_with('#') && line.trim() != TITLE {
                source.skip(first..=first, "not an item of the export");
            }
            continue;
        };
        let (mut item, mut last) = (start.to_owned(), first);
        while let Some((number, line)) = lines.next_if(|(_, line)| line.starts_with("  ") || line.trim().is_empty()) {
            item.extend(["\n", line.strip_prefix("  ").unwrap_or_default()]);
            last = number;
        }
        let comment = lines.next_if(|(_, line)| line.starts_with("<!-- {"));
        let terms = comment
            .and_then(|(_, line)| serde_json::from_str(line.trim().strip_prefix("<!--")?.strip_suffix("-->")?).ok());
        let mut fields: serde_json::Map<String, Value> = terms.unwrap_or_default();
        fields.extend([("text".into(), item.into()), ("approvals".into(), json!([]))]);
        Items::default().take(
            &Value::Object(fields).to_string(),
            first..=comment.map_or(last, |(number, _)| number),
            source,
        );
    }
    true
}

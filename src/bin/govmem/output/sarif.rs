//! SARIF 2.1.0, which code hosts turn into annotations.

use std::collections::BTreeMap;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

const NOT_IN_A_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

#[derive(Clone, Copy)]
pub enum Level {
    Error,
    Warning,
}

pub struct Item<'a> {
    pub rule: &'a str,
    pub level: Level,
    pub message: String,
    /// From the project's root.
    pub file: &'a str,
    pub line: Option<usize>,
}

#[derive(Default)]
pub struct Sarif {
    rules: BTreeMap<String, String>,
    results: Vec<Value>,
}

impl Sarif {
    /// `rule_text` describes the item's rule.
    pub fn add(&mut self, item: &Item<'_>, rule_text: &str) {
        self.rules.entry(item.rule.to_owned()).or_insert_with(|| plain_text(rule_text));
        let uri = utf8_percent_encode(item.file.trim_start_matches('/'), NOT_IN_A_PATH).to_string();
        self.results.push(json!({
            "ruleId": item.rule,
            "level": match item.level { Level::Error => "error", Level::Warning => "warning" },
            "message": { "text": plain_text(&item.message) },
            "locations": [{ "physicalLocation": {
                "artifactLocation": { "uri": uri, "uriBaseId": "%SRCROOT%" },
                "region": { "startLine": item.line.unwrap_or(1).max(1) },
            }}],
        }));
    }

    pub fn finish(self) -> Value {
        let rule = |(id, text): (String, String)| json!({ "id": id, "shortDescription": { "text": text } });
        let rules: Vec<Value> = self.rules.into_iter().map(rule).collect();
        json!({
            "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
            "version": "2.1.0",
            "runs": [{
                "tool": { "driver": { "name": "govmem", "version": env!("CARGO_PKG_VERSION"), "rules": rules } },
                "results": self.results,
            }],
        })
    }
}

/// Brackets would make a link (section 3.11.6), and braces a placeholder (3.11.5).
fn plain_text(text: &str) -> String {
    let escapes = [("\\", "\\\\"), ("[", "\\["), ("]", "\\]"), ("{", "{{"), ("}", "}}")];
    escapes
        .iter()
        .fold(governed_memory::printable(text).into_owned(), |text, (plain, escaped)| text.replace(plain, escaped))
}

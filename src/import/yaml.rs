//! Reads YAML as the JSON that it stands for, with each value on its own line of the file.

use std::fmt;
use std::sync::LazyLock;

use regex::Regex;
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_saphyr::{Spanned, UserMessageFormatter};

use super::other_tools::{TEXT_KEYS, spelled};
use super::{MAX_ITEMS, Source, json, table};
use crate::record::text::pattern;

/// Room for ten values an item.
const MAX_NODES: usize = 10 * MAX_ITEMS;

static OPENING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"\A(?:\s*#[^\n]*\n|\s*---\n)*\s*(?:[a-z]+:\s*\n\s*)?- (?:[a-z_A-Z]+: [^\n]*\n +)*text: ")
});

/// A Markdown list is valid YAML too, so without a name only a list of candidates counts.
pub(super) fn is_meant(text: &str) -> bool {
    OPENING.is_match(text)
}

pub(super) fn read(text: &str, source: &mut Source) -> Result<(), String> {
    let budget = serde_saphyr::budget! { max_nodes: MAX_NODES, max_events: 2 * MAX_NODES, max_documents: MAX_ITEMS };
    let options = serde_saphyr::options! { budget: budget, strict_booleans: true, with_snippet: false };
    let documents: Vec<Spanned<Node>> =
        serde_saphyr::from_str_multiple_with_options(text, options).map_err(|error| fault(&error))?;
    let mut writer = Writer { json: String::new(), line: 1, rest: text.lines(), cut: None };
    for document in &documents {
        writer.write("", document);
        writer.json.push(' ');
    }
    source.warnings.extend(writer.cut.map(|line| {
        format!("has a ` #` on line {line}, which starts a comment in YAML; put quotes around a text that holds one")
    }));
    json::read(&writer.json, source)
}

fn fault(error: &serde_saphyr::Error) -> String {
    let message = error.render_with_formatter(&UserMessageFormatter);
    // The parser names its own counters, and inside an alias keeps only the message.
    match message.contains("limits breached") {
        true => format!("is too large or too deep as YAML; the limit is {MAX_NODES} values, and less with aliases"),
        false => format!("cannot be read as YAML: {message}"),
    }
}

enum Node {
    Scalar(Value),
    List(Vec<Spanned<Node>>),
    Map(Vec<(String, Spanned<Node>)>),
}

struct Writer<'a> {
    json: String,
    line: u64,
    /// The file, from that line on.
    rest: std::str::Lines<'a>,
    /// The first line on which something like `#42` has ended a text.
    cut: Option<u64>,
}

impl Writer<'_> {
    fn write(&mut self, name: &str, node: &Spanned<Node>) {
        while self.line < node.referenced.line() {
            self.json.push('\n');
            self.line += 1;
            self.rest.next();
        }
        if let Some(sentence) = sentence(&node.value).filter(|_| name.is_empty()) {
            return self.json += &Value::from(sentence).to_string();
        }
        match &node.value {
            Node::Scalar(Value::String(text)) => {
                self.note_cut(text);
                self.json += &table::typed(name, text).to_string();
            }
            Node::Scalar(value) => self.json += &value.to_string(),
            Node::List(items) => {
                self.json.push('[');
                for (index, item) in items.iter().enumerate() {
                    self.json += if index > 0 { "," } else { "" };
                    self.write("", item);
                }
                self.json.push(']');
            }
            Node::Map(fields) => {
                self.json.push('{');
                for (index, (name, value)) in fields.iter().enumerate() {
                    self.json.extend([if index > 0 { "," } else { "" }, &Value::from(&**name).to_string(), ":"]);
                    self.write(name, value);
                }
                self.json.push('}');
            }
        }
    }

    fn note_cut(&mut self, text: &str) {
        let line = self.rest.clone().next().unwrap_or_default();
        let is_cut = |(at, _): (usize, &str)| line[..at].ends_with(text) && !line[at + 2..].starts_with([' ', '#']);
        if self.cut.is_none() && line.match_indices(" #").any(is_cut) {
            self.cut = Some(self.line);
        }
    }
}

/// YAML takes `- Warning: never push` for a field and its value.
fn sentence(node: &Node) -> Option<String> {
    let Node::Map(fields) = node else { return None };
    let [(label, Spanned { value: Node::Scalar(Value::String(rest)), .. })] = &fields[..] else { return None };
    let is_a_field = label.starts_with(|first: char| first.is_ascii_lowercase()) && !label.contains(' ');
    (!is_a_field && !TEXT_KEYS.contains(&&*spelled(label))).then(|| format!("{label}: {rest}"))
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyNode)
    }
}

struct AnyNode;

macro_rules! scalars {
    ($($method:ident($scalar:ty)),+) => {$(
        fn $method<E>(self, value: $scalar) -> Result<Node, E> {
            Ok(Node::Scalar(value.into()))
        }
    )+};
}

impl<'de> Visitor<'de> for AnyNode {
    type Value = Node;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("memories")
    }

    scalars!(visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn visit_unit<E>(self) -> Result<Node, E> {
        Ok(Node::Scalar(Value::Null))
    }

    fn visit_none<E: serde::de::Error>(self) -> Result<Node, E> {
        self.visit_unit()
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Node, A::Error> {
        Ok(Node::List(std::iter::from_fn(|| list.next_element().transpose()).collect::<Result<_, _>>()?))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Node, A::Error> {
        Ok(Node::Map(std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>()?))
    }
}

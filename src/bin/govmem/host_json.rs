//! Reads JSON as JavaScript hosts write it.

use std::borrow::Cow;
use std::sync::LazyLock;

use jsonc_parser::ParseOptions;
use jsonc_parser::cst::CstRootNode;
use regex::{Captures, Regex};
use serde::de::DeserializeOwned;

/// A value takes many times its bytes once it is parsed, so a limit on bytes does not bound the memory.
const MAX_VALUES: usize = 1_000_000;

/// A host that cuts a prompt by length may write half an emoji. That should not cost the whole message.
pub fn parse<T: DeserializeOwned>(json: &str) -> serde_json::Result<T> {
    parse_up_to(MAX_VALUES, json)
}

/// The same, for one line of many.
pub fn parse_small<T: DeserializeOwned>(json: &str) -> serde_json::Result<T> {
    parse_up_to(MAX_VALUES / 20, json)
}

fn parse_up_to<T: DeserializeOwned>(limit: usize, json: &str) -> serde_json::Result<T> {
    if json.len() > limit && count_values(json) > limit {
        return Err(serde::de::Error::custom(format!("it has over the limit of {limit} values")));
    }
    parse_few(json)
}

/// For a type that holds few values, however many the text has.
pub fn parse_few<T: DeserializeOwned>(json: &str) -> serde_json::Result<T> {
    serde_json::from_str(json).or_else(|_| serde_json::from_str(&without_lone_surrogates(json)))
}

/// A host's settings may have comments.
pub fn parse_settings(text: &str) -> Option<serde_json::Value> {
    settings_tree(text).ok()?.value()?.to_serde_value()
}

/// The tree keeps the layout, so each line costs as much as a value.
pub fn settings_tree(text: &str) -> Result<CstRootNode, String> {
    if text.len() > MAX_VALUES && count_values(text).max(text.lines().count()) > MAX_VALUES {
        return Err(format!("it has over the limit of {MAX_VALUES} values or lines"));
    }
    CstRootNode::parse(text, &ParseOptions::default()).map_err(|error| error.to_string())
}

/// Counts the commas and opening brackets outside strings: each has a value after it.
fn count_values(json: &str) -> usize {
    let (mut count, mut is_in_string, mut bytes) = (0, false, json.bytes());
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'"' => is_in_string = !is_in_string,
            b',' | b'[' | b'{' if !is_in_string => count += 1,
            _ => {}
        }
    }
    count
}

fn without_lone_surrogates(json: &str) -> Cow<'_, str> {
    static ESCAPE: LazyLock<Option<Regex>> =
        LazyLock::new(|| Regex::new(r"(?i)\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)|\\.").ok());
    let mend = |found: &Captures<'_>| if found.get(1).is_some() { "\u{FFFD}".to_owned() } else { found[0].to_owned() };
    ESCAPE.as_ref().map_or(json.into(), |escape| escape.replace_all(json, mend))
}

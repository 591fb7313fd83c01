//! Reads JSON as JavaScript hosts write it.

use std::borrow::Cow;

use regex::{Captures, Regex};
use serde::de::DeserializeOwned;

/// A host that cuts a prompt by length may write half an emoji. That should not cost the whole message.
pub fn parse<T: DeserializeOwned>(json: &str) -> serde_json::Result<T> {
    serde_json::from_str(json).or_else(|_| serde_json::from_str(&without_lone_surrogates(json)))
}

fn without_lone_surrogates(json: &str) -> Cow<'_, str> {
    let escape = Regex::new(r"(?i)\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)|\\.");
    let mend = |found: &Captures<'_>| if found.get(1).is_some() { "\u{FFFD}".to_owned() } else { found[0].to_owned() };
    escape.map_or(json.into(), |escape| escape.replace_all(json, mend))
}

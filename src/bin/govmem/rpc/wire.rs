//! Reads one JSON message from each line.

use std::io::{self, BufRead, Read};
use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::Value;

const MAX_LINE_MIB: u64 = 256;

pub enum Line {
    Message(Value),
    Unreadable(String),
    Blank,
    End,
}

pub fn read_line(input: &mut impl BufRead) -> io::Result<Line> {
    let mut bytes = Vec::new();
    let length = input.by_ref().take(MAX_LINE_MIB << 20).read_until(b'\n', &mut bytes)?;
    if length as u64 == MAX_LINE_MIB << 20 && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Line::Unreadable(format!("the line is over the limit of {MAX_LINE_MIB} MiB")));
    }
    Ok(match str::from_utf8(&bytes).map(|text| text.trim_start_matches('\u{FEFF}').trim()) {
        _ if length == 0 => Line::End,
        Ok("") => Line::Blank,
        Ok(text) => {
            match serde_json::from_str(text).or_else(|_| serde_json::from_str(&without_lone_surrogates(text))) {
                Ok(message) => Line::Message(message),
                Err(error) => Line::Unreadable(format!("the line is not JSON: {error}")),
            }
        }
        Err(_) => Line::Unreadable("the line is not UTF-8".into()),
    })
}

/// JavaScript writes half an emoji when a prompt was cut by length. That should not cost the whole request.
fn without_lone_surrogates(json: &str) -> std::borrow::Cow<'_, str> {
    static ESCAPE: LazyLock<Option<Regex>> =
        LazyLock::new(|| Regex::new(r"(?i)\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)|\\.").ok());
    let mend = |found: &Captures<'_>| {
        if found.get(1).is_some() { "\u{FFFD}".to_owned() } else { found[0].to_owned() }
    };
    ESCAPE.as_ref().map_or(json.into(), |escape| escape.replace_all(json, mend))
}

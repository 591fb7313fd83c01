//! Reads one JSON message from each line.

use std::io::{self, BufRead, Read};

use serde_json::Value;

use crate::host_json;

const MAX_LINE_MIB: u64 = 256;

pub enum Line {
    Message(Value),
    Unreadable(String),
    Blank,
    End,
}

pub fn read_line(input: &mut impl BufRead) -> io::Result<Line> {
    let mut bytes = Vec::new();
    let length = input.by_ref().take((MAX_LINE_MIB << 20) + 1).read_until(b'\n', &mut bytes)?;
    if length as u64 > MAX_LINE_MIB << 20 && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Line::Unreadable(format!("the line is over the limit of {MAX_LINE_MIB} MiB")));
    }
    Ok(match str::from_utf8(&bytes).map(|text| text.trim_start_matches('\u{FEFF}').trim()) {
        _ if length == 0 => Line::End,
        Ok("") => Line::Blank,
        Ok(text) => match host_json::parse(text) {
            Ok(message) => Line::Message(message),
            Err(error) => Line::Unreadable(format!("the line cannot be read as JSON: {error}")),
        },
        Err(_) => Line::Unreadable("the line is not UTF-8".into()),
    })
}

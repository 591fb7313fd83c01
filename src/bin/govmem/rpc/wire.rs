//! Reads one JSON message from each line.

use std::io::{self, BufRead, Read};

use governed_memory::plumbing::decode;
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
    Ok(match decode(&bytes).as_deref().map(str::trim) {
        _ if length == 0 => Line::End,
        Ok("") => Line::Blank,
        Ok(text) => match host_json::parse(text) {
            Ok(message) => Line::Message(message),
            Err(error) => Line::Unreadable(format!("the line cannot be read as JSON: {error}")),
        },
        Err(_) => Line::Unreadable("the line is not UTF-8".into()),
    })
}

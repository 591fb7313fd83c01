//! Goes through a file that has our own layout, line by line, without holding it in memory.
//!
//! It accepts only what `format::read` accepts. Any other layout, and any fault, is left to that.

use std::fs::File;
use std::io::{BufRead, BufReader, Seek};

use serde_json::value::RawValue;

use super::format;

const READ_BUFFER_BYTES: usize = 128 * 1024;
pub(super) const SEPARATOR: &[u8] = b",\n";

/// Its methods are called in their order. `accept` must refuse a line that is not [one value](is_one_value).
pub(super) struct Scanner<'a> {
    source: BufReader<&'a File>,
    /// The last line, unless it lay whole in the source's buffer.
    line: Vec<u8>,
    /// The length of one that did, and is yet to be consumed.
    lent: usize,
}

impl<'a> Scanner<'a> {
    /// Reads up to the first record. Returns the projects' lines too.
    pub(super) fn start(mut file: &'a File) -> Option<(Self, Vec<String>)> {
        file.rewind().ok()?;
        let mut scanner = Self { source: BufReader::with_capacity(READ_BUFFER_BYTES, file), line: Vec::new(), lent: 0 };
        (format::is_header(scanner.next_line()?) && scanner.next_line()? == b"\"projects\":[\n").then_some(())?;
        let mut projects = Vec::new();
        scanner.list(b"],\n", |line| str::from_utf8(line).map(|line| projects.push(line.to_owned())).is_ok())?;
        (scanner.next_line()? == b"\"records\":[\n").then_some((scanner, projects))
    }

    pub(super) fn offset(&mut self) -> Option<u64> {
        Some(self.source.stream_position().ok()? + self.lent as u64)
    }

    pub(super) fn records(&mut self, accept: impl FnMut(&[u8]) -> bool) -> Option<()> {
        self.list(b"],\n", accept)
    }

    pub(super) fn events(mut self, accept: impl FnMut(&[u8]) -> bool) -> Option<()> {
        (self.next_line()? == b"\"history\":[\n").then_some(())?;
        self.list(b"]}\n", accept)?;
        self.next_line()?.is_empty().then_some(())
    }

    /// Returns a line with its line feed. At the end of the file it is empty.
    fn next_line(&mut self) -> Option<&[u8]> {
        self.source.consume(std::mem::take(&mut self.lent));
        // Several times faster than `read_until`, which is left the few lines that span two reads.
        if let Some(feed) = memchr::memchr(b'\n', self.source.buffer()) {
            self.lent = feed + 1;
            return Some(&self.source.buffer()[..=feed]);
        }
        self.line.clear();
        self.source.read_until(b'\n', &mut self.line).ok()?;
        Some(&self.line)
    }

    /// Reads items, one a line, up to the line `closing`.
    fn list(&mut self, closing: &[u8], mut accept: impl FnMut(&[u8]) -> bool) -> Option<()> {
        let mut line = self.next_line()?;
        if line == closing {
            return Some(());
        }
        while let Some(item) = line.strip_suffix(SEPARATOR) {
            accept(item).then_some(())?;
            line = self.next_line()?;
        }
        accept(line.strip_suffix(b"\n")?).then_some(())?;
        (self.next_line()? == closing).then_some(())
    }
}

pub(super) fn is_one_value(line: &str) -> bool {
    serde_json::from_str::<&RawValue>(line).is_ok_and(|value| value.get().len() == line.len())
}

/// Reads the start of a record's line as we write it.
pub(super) fn id_and_status(line: &[u8]) -> Option<(&str, crate::record::Status)> {
    fn value<'a>(text: &'a [u8], key: &[u8]) -> Option<(&'a str, &'a [u8])> {
        let rest = text.strip_prefix(key)?;
        let (value, rest) = rest.split_at(memchr::memchr2(b'"', b'\\', rest)?);
        Some((str::from_utf8(value).ok()?, rest))
    }
    let (id, rest) = value(line, b"{\"id\":\"")?;
    Some((id, value(rest, b"\",\"status\":\"")?.0.parse().ok()?))
}

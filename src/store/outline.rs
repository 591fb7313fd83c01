//! Finds where each record stands in a file that has our own layout, without holding the file in memory.
//!
//! It accepts only what `format::read` accepts. Any other layout, any fault, and any memory that has
//! come back from a withdrawal, is left to that.

use std::cmp::Ordering;
use std::fs::File;
use std::io::{BufRead, BufReader, Seek};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use xxhash_rust::xxh3::Xxh3Default;

use super::format::{self, FileVersion};
use super::revivals::RevivalCheck;
use super::snapshot::Lines;
use super::withdrawal_log::WithdrawalLog;
use super::{LineHash, Project};
use crate::disk::{Cached, made_by};

const READ_BUFFER_BYTES: usize = 128 * 1024;
const SEPARATOR: &[u8] = b",\n";

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Outline {
    stamp: FileVersion,
    was_recent: bool,
    projects: Vec<String>,
    first_offset: u64,
    #[serde(with = "crate::disk::plain")]
    marks: Vec<LineHash>,
    /// How many events there are, and the hash of them all.
    history: (usize, u128),
}

impl Cached for Outline {
    const NAME: &str = "outline";
    const MAKER: u64 =
        made_by!("outline.rs", "revivals.rs", "format.rs", "line_hash.rs", "../disk/stamp.rs", "../../Cargo.toml");

    fn is_sound(&self) -> bool {
        self.marks.iter().map(|mark| mark.length() as u64).sum::<u64>() <= self.stamp.file.length()
    }
}

impl Outline {
    /// The JSON of the lines that `known` had is not checked again.
    pub(super) fn scan(file: &File, stamp: &FileVersion, known: Option<&Self>, log: &WithdrawalLog) -> Option<Self> {
        let (marks, history) = known.map_or((&[][..], None), |known| (&known.marks, Some(known.history)));
        let scan = |history| Self::scan_beyond(file, stamp, marks, history, RevivalCheck::new(log));
        // An erasure changes earlier events.
        scan(history).or_else(|| history.and_then(|_| scan(None)))
    }

    fn scan_beyond(
        mut file: &File,
        stamp: &FileVersion,
        known: &[LineHash],
        history: Option<(usize, u128)>,
        mut revivals: RevivalCheck<'_>,
    ) -> Option<Self> {
        let was_recent = stamp.file.is_recent();
        file.rewind().ok()?;
        let mut scanner = Scanner { source: BufReader::with_capacity(READ_BUFFER_BYTES, file), line: Vec::new() };
        (format::is_header(scanner.next_line()?) && scanner.next_line()? == b"\"projects\":[\n").then_some(())?;

        let (mut projects, mut marks) = (Vec::new(), Vec::with_capacity(known.len()));
        scanner.list(b"],\n", |line| str::from_utf8(line).map(|line| projects.push(line.to_owned())).is_ok())?;
        (scanner.next_line()? == b"\"records\":[\n").then_some(())?;
        let first_offset = scanner.source.stream_position().ok()?;
        scanner.list(b"],\n", |line| {
            marks.push(LineHash::of(line));
            revivals.record(line);
            known.get(marks.len() - 1) == marks.last() || is_one_value(line)
        })?;
        (scanner.next_line()? == b"\"history\":[\n").then_some(())?;
        let history = scanner.history(history, &mut revivals)?;
        (scanner.next_line()?.is_empty() && revivals.finds_none()).then_some(Self {
            stamp: stamp.clone(),
            was_recent,
            projects,
            first_offset,
            marks,
            history,
        })
    }

    pub(super) fn is_of(&self, stamp: &FileVersion) -> bool {
        self.stamp == *stamp && !self.was_recent
    }

    pub(super) fn lines(&self, previous: &Lines) -> Option<Lines> {
        let projects = self.projects.iter().map(|line| serde_json::from_str::<Project>(line).ok());
        let offsets = self.marks.iter().scan(self.first_offset, |next, mark| {
            Some(std::mem::replace(next, next.saturating_add((mark.length() + SEPARATOR.len()) as u64)))
        });
        Some(Lines::unread(projects.collect::<Option<_>>()?, Arc::from(&*self.marks), offsets.collect(), previous))
    }
}

struct Scanner<'a> {
    source: BufReader<&'a File>,
    line: Vec<u8>,
}

impl Scanner<'_> {
    /// Returns a line with its line feed. At the end of the file it is empty.
    fn next_line(&mut self) -> Option<&[u8]> {
        self.line.clear();
        loop {
            let buffer = self.source.fill_buf().ok()?;
            // Several times faster than `read_until`.
            let end = memchr::memchr(b'\n', buffer).map(|feed| feed + 1);
            let taken = end.unwrap_or(buffer.len());
            self.line.extend_from_slice(&buffer[..taken]);
            self.source.consume(taken);
            if end.is_some() || taken == 0 {
                return Some(&self.line);
            }
        }
    }

    /// Fails unless the events start with the known ones.
    fn history(&mut self, known: Option<(usize, u128)>, revivals: &mut RevivalCheck<'_>) -> Option<(usize, u128)> {
        let (known_count, known_hash) = known.unwrap_or_default();
        let (mut count, mut hash) = (0, Xxh3Default::new());
        self.list(b"]}\n", |line| {
            count += 1;
            revivals.event(line);
            hash.update(line);
            hash.update(SEPARATOR);
            match count.cmp(&known_count) {
                Ordering::Less => true,
                Ordering::Equal => hash.digest128() == known_hash,
                Ordering::Greater => is_one_value(line),
            }
        })?;
        (count >= known_count).then(|| (count, hash.digest128()))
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

fn is_one_value(line: &[u8]) -> bool {
    let value = str::from_utf8(line).ok().and_then(|line| serde_json::from_str::<&RawValue>(line).ok());
    value.is_some_and(|value| value.get().len() == line.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outline_of_an_empty_file(was_recent: bool, marks: Vec<LineHash>) -> Outline {
        let stamp = FileVersion::new(b"one write", &tempfile::tempfile().unwrap().metadata().unwrap());
        Outline { stamp, was_recent, projects: Vec::new(), first_offset: 0, marks, history: (0, 0) }
    }

    #[test]
    fn an_outline_of_a_file_that_had_just_changed_is_not_used_again() {
        let is_used = |outline: Outline| outline.is_of(&outline.stamp);
        assert!(is_used(outline_of_an_empty_file(false, Vec::new())));
        assert!(!is_used(outline_of_an_empty_file(true, Vec::new())));
    }

    #[test]
    fn an_outline_whose_lines_are_longer_than_its_file_is_unsound() {
        assert!(!outline_of_an_empty_file(false, vec![LineHash::of(b"{}")]).is_sound());
    }
}

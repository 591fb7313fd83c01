//! Finds where each record stands in a file that has our own layout, so that recall can read single lines.
//!
//! A file in which a memory has come back from a withdrawal has no outline, and is read whole.

use std::cmp::Ordering;
use std::fs::File;
use std::sync::Arc;

use xxhash_rust::xxh3::Xxh3Default;

use super::format::FileVersion;
use super::layout::{SEPARATOR, Scanner, is_one_value};
use super::revivals::RevivalCheck;
use super::snapshot::{Lines, Places};
use super::withdrawal_log::WithdrawalLog;
use super::{LineHash, Project};
use crate::disk::{Paged, PartsIn, PartsOut, made_by};

#[derive(Debug)]
pub(super) struct Outline {
    stamp: FileVersion,
    was_recent: bool,
    projects: Vec<String>,
    records: Arc<Places>,
    /// How many events there are, and the hash of them all.
    history: (usize, u128),
}

impl Paged for Outline {
    const MAKER: u64 = made_by!(
        "outline.rs",
        "layout.rs",
        "revivals.rs",
        "format.rs",
        "line_hash.rs",
        "../disk/stamp.rs",
        "../../Cargo.toml"
    );

    fn write<'a>(&'a self, parts: &mut PartsOut<'a>) {
        parts.value(&(&self.stamp, self.was_recent, &self.projects, self.history, self.records.edition));
        parts.column(self.records.marks.whole());
        parts.column(self.records.addresses.whole());
    }

    fn read(parts: &mut PartsIn) -> Option<Self> {
        let (stamp, was_recent, projects, history, edition) = parts.value()?;
        let records = Arc::new(Places { edition, marks: parts.column()?, addresses: parts.column()? });
        Some(Self { stamp, was_recent, projects, records, history })
    }
}

impl Outline {
    pub(super) const NAME: &str = "outline";

    /// The JSON of the lines that `known` had is not checked again.
    pub(super) fn scan(file: &File, stamp: &FileVersion, known: Option<&Self>, log: &WithdrawalLog) -> Option<Self> {
        let (marks, history) =
            known.map_or((&[][..], None), |known| (known.records.marks.whole(), Some(known.history)));
        let scan = |history| Self::scan_beyond(file, stamp, marks, history, RevivalCheck::new(log));
        // An erasure changes earlier events.
        scan(history).or_else(|| history.and_then(|_| scan(None)))
    }

    fn scan_beyond(
        file: &File,
        stamp: &FileVersion,
        known: &[LineHash],
        history: Option<(usize, u128)>,
        mut revivals: RevivalCheck<'_>,
    ) -> Option<Self> {
        let was_recent = stamp.file.is_recent();
        let (mut scanner, projects) = Scanner::start(file)?;
        let (mut marks, mut offsets, mut offset) = (Vec::with_capacity(known.len()), Vec::new(), scanner.offset()?);
        scanner.records(|line| {
            marks.push(LineHash::of(line));
            offsets.push(offset);
            offset += (line.len() + SEPARATOR.len()) as u64;
            revivals.record(line);
            known.get(marks.len() - 1) == marks.last() || is_sound(line)
        })?;
        let history = scan_history(scanner, history, &mut revivals)?;
        let records = Arc::new(Places::new(marks, offsets));
        revivals.finds_none().then_some(Self { stamp: stamp.clone(), was_recent, projects, records, history })
    }

    pub(super) fn is_of(&self, stamp: &FileVersion) -> bool {
        self.stamp == *stamp && !self.was_recent
    }

    pub(super) fn lines(&self, previous: &Lines) -> Option<Lines> {
        let projects = self.projects.iter().map(|line| serde_json::from_str::<Project>(line).ok());
        Some(Lines::unread(projects.collect::<Option<_>>()?, Arc::clone(&self.records), previous))
    }
}

/// Fails unless the events start with the known ones.
fn scan_history(
    scanner: Scanner<'_>,
    known: Option<(usize, u128)>,
    revivals: &mut RevivalCheck<'_>,
) -> Option<(usize, u128)> {
    let (known_count, known_hash) = known.unwrap_or_default();
    let (mut count, mut hash) = (0, Xxh3Default::new());
    scanner.events(|line| {
        count += 1;
        revivals.event(line);
        hash.update(line);
        hash.update(SEPARATOR);
        match count.cmp(&known_count) {
            Ordering::Less => true,
            Ordering::Equal => hash.digest128() == known_hash,
            Ordering::Greater => is_sound(line),
        }
    })?;
    (count >= known_count).then(|| (count, hash.digest128()))
}

fn is_sound(line: &[u8]) -> bool {
    str::from_utf8(line).is_ok_and(is_one_value)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outline_of_an_empty_file(was_recent: bool) -> Outline {
        let stamp = FileVersion::new(b"one write", &tempfile::tempfile().unwrap().metadata().unwrap());
        Outline { stamp, was_recent, projects: Vec::new(), records: Arc::default(), history: (0, 0) }
    }

    #[test]
    fn an_outline_of_a_file_that_had_just_changed_is_not_used_again() {
        let is_used = |outline: Outline| outline.is_of(&outline.stamp);
        assert!(is_used(outline_of_an_empty_file(false)));
        assert!(!is_used(outline_of_an_empty_file(true)));
    }
}

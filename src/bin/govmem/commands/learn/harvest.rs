//! Gathers the lessons of many logs.

use std::cell::Cell;
use std::collections::HashMap;
use std::io::{self, BufRead};
use std::path::{Path, PathBuf};

use governed_memory::import::Importer;
use governed_memory::learn::{Attempts, Lesson, Ran};
use governed_memory::plumbing::decode_lossy;
use serde::Serialize;
use serde_json::Value;

use super::formats::{Conversation, Step, time_of};
use super::logs;
use crate::host_json;
use crate::output::progress::Bar;

/// Bounds the memory, and the work of telling which say the same.
const MAX_LESSONS: usize = 3000;
const MAX_RUNS_LISTED: usize = 1000;

/// Some lines that gave nothing, as `import` lists them.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Skipped {
    pub file: String,
    pub line: usize,
    pub last_line: usize,
    pub reason: &'static str,
}

#[derive(Default)]
pub struct Harvest {
    /// By their texts, each with the file and the line where it was first heard.
    pub lessons: HashMap<String, (Lesson, String, usize)>,
    pub is_overfull: bool,
    pub conversations: usize,
    pub elsewhere: usize,
    pub unparsed: usize,
    pub skipped: Vec<Skipped>,
}

pub struct Reading<'a> {
    pub project: Importer,
    pub bar: Bar,
    pub bytes_read: &'a Cell<u64>,
    pub bytes_in_all: u64,
}

impl Harvest {
    /// Returns the folder of a conversation that is another project's. Only one that `is_named` is read all the same.
    pub fn read(&mut self, path: &Path, is_named: bool, reading: &Reading<'_>) -> io::Result<Option<PathBuf>> {
        let (mut log, file) = (logs::open(path, reading.bytes_read)?, path.display().to_string());
        let (mut conversation, mut attempts) = (Conversation::default(), Attempts::default());
        let (mut bytes, mut is_ours, mut faults, mut number) = (Vec::new(), None, Self::default(), 0);
        while let Some(line) = next_value(&mut *log, &mut bytes, &mut number, |line| faults.note_fault(&file, line)) {
            reading.bar.show("reading", reading.bytes_read.get() >> 20, Some(reading.bytes_in_all >> 20), " MiB");
            let steps = conversation.steps_in(&line);
            is_ours = is_ours.or_else(|| conversation.folder.as_ref().map(|folder| reading.project.is_home_of(folder)));
            match is_ours {
                Some(false) if !is_named => {
                    self.elsewhere += 1;
                    return Ok(conversation.folder);
                }
                None if !is_named => continue,
                _ => {}
            }
            let session = conversation.session.as_ref().unwrap_or(&file);
            for step in steps {
                let lessons = match &step {
                    Step::Prompt(prompt) => Lesson::all_in(prompt),
                    Step::Command { line, output, has_failed } => {
                        let ran = Ran { command: line, output, has_failed: *has_failed };
                        Vec::from_iter(attempts.next(ran, reading.project.root()))
                    }
                };
                for lesson in lessons {
                    self.add(lesson.heard_in(session, Some(time_of(&line))), &file, number);
                }
            }
        }
        self.conversations += usize::from(is_ours == Some(true) || (is_named && is_ours.is_some()));
        self.unparsed += faults.unparsed;
        self.skipped.extend(faults.skipped.into_iter().take(MAX_RUNS_LISTED.saturating_sub(self.skipped.len())));
        Ok(conversation.folder.filter(|_| is_ours == Some(false)))
    }

    fn add(&mut self, lesson: Lesson, file: &str, line: usize) {
        if let Some((known, ..)) = self.lessons.get_mut(lesson.text()) {
            known.absorb(lesson);
        } else if self.lessons.len() < MAX_LESSONS {
            self.lessons.insert(lesson.text().to_owned(), (lesson, file.to_owned(), line));
        } else {
            self.is_overfull = true;
        }
    }

    fn note_fault(&mut self, file: &str, line: usize) {
        self.unparsed += 1;
        if let Some(run) = self.skipped.last_mut().filter(|run| run.last_line + 1 == line) {
            run.last_line = line;
        } else if self.skipped.len() < MAX_RUNS_LISTED {
            self.skipped.push(Skipped {
                file: file.to_owned(),
                line,
                last_line: line,
                reason: "a line that cannot be parsed",
            });
        }
    }
}

/// A log that a host is still writing may end anywhere, so a fault in reading only ends it.
fn next_value(
    log: &mut dyn BufRead,
    bytes: &mut Vec<u8>,
    number: &mut usize,
    mut skip: impl FnMut(usize),
) -> Option<Value> {
    loop {
        *number += 1;
        logs::next_line(log, bytes).inspect_err(|_| skip(*number)).ok().filter(|has_one| *has_one)?;
        match host_json::parse_small::<Value>(&decode_lossy(bytes)) {
            Ok(line) if line.is_object() => return Some(line),
            _ if bytes.trim_ascii().is_empty() => {}
            _ => skip(*number),
        }
    }
}

//! The log of what was sent: a file for each day, and a line for each delivery. It holds no prompt and no text.
//!
//! A line is appended in one write, with no lock. It starts with its own line feed, so one that a kill or a full disk
//! has cut short costs no other.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use memchr::memmem;
use serde::{Deserialize, Serialize};

use crate::config::Config;
use crate::disk::{self, StoreError};
use crate::record::text::head;
use crate::record::{MemoryId, Timestamp};
use crate::selection::{Cause, Recipient, Sent};

const MAX_NAME_BYTES: usize = 256;
const DIGEST_DIGITS: usize = 64;

#[derive(Serialize, Deserialize)]
pub(crate) struct Line<'a> {
    /// In seconds since 1970.
    pub at: i64,
    #[serde(borrow)]
    pub host: Cow<'a, str>,
    #[serde(borrow)]
    pub session: Cow<'a, str>,
    pub project: Option<&'a str>,
    /// Each memory's id, digest, cause and tokens.
    pub sent: Vec<(&'a str, &'a str, Cause, u32)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Log {
    folder: PathBuf,
    now: Timestamp,
    days: u32,
}

impl Log {
    pub(crate) fn of(config: &Config) -> Self {
        let days = if config.signers.is_some() { 0 } else { config.keep_deliveries_days };
        Self { folder: config.beside_registry("deliveries"), now: config.now(), days }
    }

    /// Returns the time of the oldest receipt that is kept.
    pub(crate) fn start(&self) -> Timestamp {
        self.now.plus_days(-i64::from(self.days))
    }

    /// A failure must not cost a conversation its memories. [`Log::check`] reports it.
    pub(crate) fn append<'a>(&self, to: &Recipient, project: Option<&str>, sent: impl Iterator<Item = &'a Sent>) {
        let sent: Vec<(&Sent, String)> = sent.map(|sent| (sent, sent.digest.to_string())).collect();
        if sent.is_empty() || self.days == 0 {
            return;
        }
        let line = Line {
            at: self.now.unix(),
            host: head(&to.host, MAX_NAME_BYTES).into(),
            session: head(&to.session, MAX_NAME_BYTES).into(),
            project,
            sent: sent.iter().map(|(it, digest)| (it.memory.as_str(), &**digest, it.cause, it.tokens)).collect(),
        };
        let mut bytes = vec![b'\n'];
        if serde_json::to_writer(&mut bytes, &line).is_ok() {
            let _ = self.write(&bytes);
        }
    }

    /// Fails if a receipt could not be written now. It adds an empty line.
    pub(crate) fn check(&self) -> Result<(), StoreError> {
        if self.days == 0 { Ok(()) } else { self.write(b"\n").map_err(StoreError::io("write", &self.folder)) }
    }

    fn write(&self, bytes: &[u8]) -> io::Result<()> {
        let path = self.file_of(self.now);
        if !path.exists() {
            disk::create_private_folder(&self.folder)?;
            for old in self.files()?.into_iter().filter(|file| *file < self.file_of(self.start())) {
                let _ = fs::remove_file(old);
            }
        }
        disk::open_for_appending(&path)?.write_all(bytes)
    }

    fn file_of(&self, time: Timestamp) -> PathBuf {
        self.folder.join(format!("{}.jsonl", head(&time.to_string(), "YYYY-MM-DD".len())))
    }

    /// Returns the days' files, oldest first.
    fn files(&self) -> io::Result<Vec<PathBuf>> {
        let mut files = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            listed => listed?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>()?,
        };
        files.retain(|file| file.extension().is_some_and(|ending| ending == "jsonl"));
        files.sort();
        Ok(files)
    }

    /// Hands over each line that is kept, oldest first. With `words`, it may pass over those that have none of them.
    pub(crate) fn read(&self, words: &[&str], mut each: impl FnMut(Line<'_>)) -> Result<(), StoreError> {
        let quoted: Vec<String> = words.iter().map(|word| serde_json::json!(word).to_string()).collect();
        let finders: Vec<memmem::Finder<'_>> = quoted.iter().map(memmem::Finder::new).collect();
        let is_wanted =
            |line: &&[u8]| !(1..=8).contains(&finders.len()) || finders.iter().any(|it| it.find(line).is_some());
        let start = self.start();
        for file in self.files().map_err(StoreError::io("list", &self.folder))? {
            let bytes = if file < self.file_of(start) { None } else { disk::read_if_present(&file)? };
            let (bytes, mut from) = (bytes.unwrap_or_default(), 0);
            let ends = memchr::memchr_iter(b'\n', &bytes).chain([bytes.len()]);
            let lines = ends.map(|end| &bytes[std::mem::replace(&mut from, end + 1)..end]).filter(is_wanted);
            let lines = lines.filter_map(|line| serde_json::from_str::<Line<'_>>(str::from_utf8(line).ok()?).ok());
            lines.filter(|line| line.at >= start.unix()).for_each(&mut each);
        }
        Ok(())
    }

    /// Blanks these memories' digests, against which a guess at an erased text could be tried. Who got them stays.
    pub(crate) fn erase(&self, ids: &[MemoryId]) -> Result<(), StoreError> {
        let files = self.files().unwrap_or_default();
        files.iter().try_for_each(|file| blank_digests(file, ids).map_err(StoreError::io("erase from", file)))
    }
}

/// It writes in place, so that a hook may append meanwhile.
fn blank_digests(path: &Path, ids: &[MemoryId]) -> io::Result<()> {
    let (bytes, mut file) = (fs::read(path)?, File::options().write(true).open(path)?);
    for id in ids {
        let opening = format!("[\"{id}\",\"");
        let starts = memmem::find_iter(&bytes, &opening).map(|place| place + opening.len());
        for start in starts {
            let digits = bytes[start..].iter().take(DIGEST_DIGITS).take_while(|byte| byte.is_ascii_hexdigit()).count();
            file.seek(SeekFrom::Start(start as u64))?;
            file.write_all(&[b'-'; DIGEST_DIGITS][..digits])?;
        }
    }
    file.sync_all()
}

//! What each conversation was sent, in a file of its own. It holds receipts, and no text.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use governed_memory::Config;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::failure::Failure;
use crate::files::create_private_folder;

/// Tools run side by side, and so do their hooks.
const LOCK_TIMEOUT: Duration = Duration::from_secs(3);
const KEPT_FOR: Duration = Duration::from_secs(90 * 86_400);

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct State {
    /// What the conversation has.
    pub held: Vec<String>,
    /// What it had before a compaction. A summary may still repeat it.
    pub lost: Vec<String>,
    /// Whether what was lost is yet to be sent again.
    pub restores: bool,
    /// Whether the person has had this session's line.
    pub told: bool,
    /// The memories that the person has been told are too large to send.
    pub too_large: Vec<String>,
}

/// Locked until it is dropped.
pub struct Session {
    file: File,
    was_empty: bool,
    pub state: State,
}

impl Session {
    pub fn open(config: &Config, session: &str, agent: Option<&str>) -> Result<Self, Failure> {
        let folder = config.sessions_path();
        let name =
            base16ct::lower::encode_string(&Sha256::digest(serde_json::json!([session, agent]).to_string())[..16]);
        let opened = open_locked(&folder, &format!("{name}.json"))
            .map_err(|error| Failure::io(&format!("keep this session's record in `{}`", folder.display()), error))?;
        if opened.was_empty {
            drop_old_sessions(&folder);
        }
        Ok(opened)
    }

    pub fn is_new(&self) -> bool {
        self.was_empty
    }

    pub fn clear(&mut self) -> Result<(), Failure> {
        (self.state, self.was_empty) = (State::default(), true);
        self.save()
    }

    pub fn compact(&mut self) -> Result<(), Failure> {
        self.state.lost.append(&mut self.state.held);
        self.state.restores = true;
        self.save()
    }

    pub fn save(&mut self) -> Result<(), Failure> {
        let json = serde_json::json!(self.state).to_string();
        let written = self.file.rewind().and_then(|()| self.file.write_all(json.as_bytes()));
        written
            .and_then(|()| self.file.set_len(json.len() as u64))
            .map_err(|error| Failure::io("write this session's record", error))
    }
}

fn open_locked(folder: &Path, name: &str) -> io::Result<Session> {
    create_private_folder(folder)?;
    let mut file = OpenOptions::new().read(true).write(true).create(true).truncate(false).open(folder.join(name))?;
    let start = Instant::now();
    while let Err(error) = file.try_lock() {
        match error {
            TryLockError::WouldBlock if start.elapsed() < LOCK_TIMEOUT => std::thread::sleep(Duration::from_millis(5)),
            TryLockError::WouldBlock => return Err(io::Error::other("another process holds its lock")),
            TryLockError::Error(error) => return Err(error),
        }
    }
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    // The price of a damaged record is that memories are sent again.
    Ok(Session { file, was_empty: bytes.is_empty(), state: serde_json::from_slice(&bytes).unwrap_or_default() })
}

fn drop_old_sessions(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = entry.metadata().and_then(|found| found.modified()).ok().and_then(|time| time.elapsed().ok());
        if age.is_some_and(|age| age > KEPT_FOR) && entry.path().extension().is_some_and(|ending| ending == "json") {
            let _ = fs::remove_file(entry.path());
        }
    }
}

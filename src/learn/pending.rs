//! Lessons that found the registry locked. Each waits in a file of its own, which takes no shared lock.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::lesson::Lesson;
use super::queue::propose;
use crate::config::Config;
use crate::disk;
use crate::registry::{Place, Registry};

/// A registry that stays unwritable must not fill the disk.
const MAX_FILES: usize = 200;

#[derive(Serialize, Deserialize)]
struct Pending {
    folder: PathBuf,
    lesson: Lesson,
}

pub(super) fn keep(config: &Config, folder: &Path, lesson: &Lesson) -> io::Result<()> {
    let home = config.pending_path();
    disk::create_private_folder(&home)?;
    if fs::read_dir(&home)?.count() >= MAX_FILES {
        return Err(io::Error::other("too many lessons are pending"));
    }
    let file = tempfile::Builder::new().prefix("lesson").tempfile_in(&home)?;
    serde_json::to_writer(&file, &Pending { folder: folder.to_owned(), lesson: lesson.clone() })?;
    let whole = file.path().with_extension("json");
    file.persist(whole)?;
    Ok(())
}

/// Proposes them, of every project. It stops at the first that still cannot be written.
pub fn propose_all(config: &Config) {
    let files = fs::read_dir(config.pending_path()).into_iter().flatten().flatten().map(|entry| entry.path());
    for path in files.filter(|path| path.extension().is_some_and(|ending| ending == "json")) {
        if let Some(Pending { folder, lesson }) =
            fs::read(&path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok())
        {
            let Ok(registry) = Registry::open(config.clone(), Place::folder(folder)) else { return };
            if propose(&registry, vec![lesson], false).is_err() {
                return;
            }
        }
        let _ = fs::remove_file(path);
    }
    // Without the folder, each later event costs one failed system call.
    let _ = fs::remove_dir(config.pending_path());
}

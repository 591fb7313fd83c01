//! Keeps cited files between operations, so that a warm recall looks at their metadata and does not read them.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;

use super::citation::Content;
use super::origin::Wordings;
use crate::disk::{Cache, FileStamp, Memo};
use crate::workspace::{Miss, Workspace};

const MAX_BYTES: usize = 16 << 20;

/// Clones share the files.
#[derive(Clone, Debug)]
pub(crate) struct KnownFiles {
    files: Arc<Mutex<Files>>,
    wordings: Arc<Mutex<Memo<Wordings>>>,
}

#[derive(Debug, Default)]
struct Files {
    by_path: HashMap<PathBuf, (FileStamp, Arc<Content>)>,
    bytes: usize,
}

impl KnownFiles {
    pub(crate) fn new(cache: Option<Cache>) -> Self {
        Self { files: Arc::default(), wordings: Arc::new(Mutex::new(Memo::new(cache))) }
    }

    /// To parse an instruction file would double the time of a hook.
    pub(super) fn wordings(&self, file: &Path, text: &str) -> Wordings {
        self.wordings.lock().unwrap_or_else(PoisonError::into_inner).get(file, text, Wordings::of)
    }

    pub(super) fn content(&self, workspace: &Workspace, path: &str) -> Result<Arc<Content>, Miss> {
        let full = workspace.root().join(path);
        // Taken before the read, so that a change during it shows next time.
        let stamp = stamp_without_links(workspace.root(), path);
        if let Some((_, content)) = self.files().by_path.get(&full).filter(|(known, _)| Some(*known) == stamp) {
            return Ok(Arc::clone(content));
        }
        let is_settled = stamp.is_some_and(|stamp| stamp.is_settled());
        let content = Arc::new(Content::new(&workspace.read_text(path)?));
        if let Some(stamp) = stamp.filter(|_| is_settled) {
            let mut files = self.files();
            if files.bytes + content.bytes() > MAX_BYTES {
                *files = Files::default();
            }
            files.bytes += content.bytes();
            files.by_path.insert(full, (stamp, Arc::clone(&content)));
        }
        Ok(content)
    }

    fn files(&self) -> MutexGuard<'_, Files> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A path that goes through a link, or is not plain, gets none, and so is resolved and read each time.
fn stamp_without_links(root: &Path, path: &str) -> Option<FileStamp> {
    let (mut place, mut found) = (root.to_owned(), None);
    for name in path.split('/') {
        (!["", ".", ".."].contains(&name) && !name.contains(['\\', ':'])).then(|| place.push(name))?;
        found = Some(place.symlink_metadata().ok().filter(|metadata| !metadata.is_symlink())?);
    }
    found.map(|metadata| FileStamp::of(&metadata))
}

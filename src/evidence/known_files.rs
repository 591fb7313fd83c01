//! Keeps cited files between operations, so that a warm recall looks at their metadata and does not read them.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::citation::Content;
use crate::disk::FileStamp;
use crate::workspace::{Miss, Workspace};

const MAX_BYTES: usize = 16 << 20;

/// Clones share the files.
#[derive(Clone, Debug, Default)]
pub(crate) struct KnownFiles(Arc<Mutex<Files>>);

#[derive(Debug, Default)]
struct Files {
    by_path: HashMap<PathBuf, (FileStamp, Arc<Content>)>,
    bytes: usize,
}

impl KnownFiles {
    pub(super) fn content(&self, workspace: &Workspace, path: &str) -> Result<Arc<Content>, Miss> {
        let resolved = workspace.resolve(path)?;
        // Taken before the read, so that a change during it shows next time.
        let stamp = resolved.metadata().ok().map(|metadata| FileStamp::of(&metadata)).filter(FileStamp::is_settled);
        if let Some((_, content)) = self.files().by_path.get(&resolved).filter(|(known, _)| Some(*known) == stamp) {
            return Ok(Arc::clone(content));
        }
        let content = Arc::new(Content::new(&workspace.read_text(path)?));
        if let Some(stamp) = stamp {
            let mut files = self.files();
            if files.bytes + content.bytes() > MAX_BYTES {
                *files = Files::default();
            }
            files.bytes += content.bytes();
            files.by_path.insert(resolved, (stamp, Arc::clone(&content)));
        }
        Ok(content)
    }

    fn files(&self) -> MutexGuard<'_, Files> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

//! The file that memories of a scope are written into, and how it is replaced.

use std::path::{Path, PathBuf};

use super::section::{Document, MARK};
use crate::disk::{self, ReadError};
use crate::record::Scope;
use crate::workspace::{MAX_FILE_MIB, Miss, Workspace};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Target {
    pub path: PathBuf,
    /// A project's file must stay inside its root: an agent can plant a link there.
    root: Option<PathBuf>,
}

impl Target {
    pub(crate) fn in_project(root: &Path, scope: Scope) -> Self {
        let name = if scope == Scope::Local { "AGENTS.local.md" } else { "AGENTS.md" };
        Self { path: root.join(name), root: Some(root.to_owned()) }
    }

    pub(crate) fn of_user(path: PathBuf) -> Self {
        Self { path, root: None }
    }

    /// Returns a copy of the file if it has any item with a receipt, even if it cannot be edited.
    pub(crate) fn with_items(&self) -> Option<Document> {
        let bytes = disk::read_regular(&self.real_path().ok()?, MAX_FILE_MIB).ok()?;
        let text = disk::decode_lossy(&bytes);
        text.contains(MARK).then(|| Document::new(&text))
    }

    /// Applies `change`, and writes the file if that changed it. A fault follows the file's name.
    pub(crate) fn edit<T>(&self, change: impl FnOnce(&mut Document) -> Result<T, &'static str>) -> Result<T, String> {
        let path = self.real_path()?;
        let old = disk::read_for_editing(&path).map_err(|error| error.to_string())?.unwrap_or_default();
        let mut document = Document::new(&old);
        let result = change(&mut document)?;
        let new = document.text();
        if new != old {
            disk::remove_unfinished(disk::folder_of(&path));
            disk::replace_text(&path, &new).map_err(|error| format!("cannot be written: {error}"))?;
        }
        Ok(result)
    }

    /// Follows links, so that `AGENTS.md -> CLAUDE.md` stays a link.
    fn real_path(&self) -> Result<PathBuf, String> {
        if self.path.symlink_metadata().is_err() {
            return Ok(self.path.clone());
        }
        let Some(root) = &self.root else {
            return dunce::canonicalize(&self.path).map_err(|error| ReadError::Io(error).to_string());
        };
        let project = Workspace::new(root.clone());
        match project.resolve(&project.relative(&self.path).unwrap_or_default()) {
            Ok(real) if is_local(&self.path) && !is_local(&real) => Err("is a link to a file that is not local".into()),
            // A link to `.git/config` or to a script would make a memory into something that is run.
            Ok(real) if super::files::is_markdown(&real.to_string_lossy()) => Ok(real),
            Ok(_) | Err(Miss::Gone) => Err("is a link to something other than a Markdown file".into()),
            Err(miss) => Err(miss.to_string()),
        }
    }
}

fn is_local(path: &Path) -> bool {
    path.to_string_lossy().ends_with(".local.md")
}

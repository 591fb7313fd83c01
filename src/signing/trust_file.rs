//! Reads and edits the trust list's file, keeping the lines that people wrote in it.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::accepted::LINE_START;
use super::{Accepted, Approver, PublicKey, TrustList};
use crate::disk::{self, FileStamp, Lock, Settled, StoreError};

const PREAMBLE: &str = "# Keys that may approve memories. Change this file with `govmem trust`.\n";

#[derive(Debug)]
pub(crate) struct TrustFile {
    path: PathBuf,
    lock_timeout: Duration,
    last_read: Mutex<Settled<LastRead>>,
}

#[derive(Debug, Default)]
struct LastRead {
    bytes: Vec<u8>,
    list: Arc<TrustList>,
}

impl TrustFile {
    pub(crate) fn new(path: PathBuf, lock_timeout: Duration) -> Self {
        Self { path, lock_timeout, last_read: Mutex::default() }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Returns the current list. While the file is new its bytes are compared, since a stat could miss a quick edit.
    pub(crate) fn load(&self) -> Result<Arc<TrustList>, StoreError> {
        let read = |last: &mut LastRead| {
            let bytes = disk::read_if_present(&self.path)?.unwrap_or_default();
            if last.bytes != bytes {
                *last = LastRead { list: Arc::new(TrustList::parse(&disk::decode_lossy(&bytes))), bytes };
            }
            Ok(())
        };
        let mut last_read = self.last_read.lock().unwrap_or_else(PoisonError::into_inner);
        last_read.current(&[FileStamp::at(&self.path)], read).map(|last| Arc::clone(&last.list))
    }

    /// Locks the file for one change.
    pub(crate) fn edit(&self) -> Result<TrustEdit, StoreError> {
        let lock = Lock::acquire(&self.path, self.lock_timeout)?;
        let bytes = disk::read_if_present(&self.path)?;
        let text = bytes.as_deref().map_or(PREAMBLE.into(), disk::decode_lossy).into_owned();
        Ok(TrustEdit { lock, is_first_use: bytes.is_none(), list: TrustList::parse(&text), text })
    }
}

pub(crate) struct TrustEdit {
    lock: Lock,
    text: String,
    pub list: TrustList,
    /// An emptied list is not a first use, or removing every key would let anyone enrol their own.
    pub is_first_use: bool,
}

impl TrustEdit {
    pub(crate) fn add(
        self,
        name: &str,
        namespace: Option<&str>,
        key: &PublicKey,
        note: &str,
    ) -> Result<(), StoreError> {
        let option = namespace.map(|namespace| format!("namespaces=\"{namespace}\" ")).unwrap_or_default();
        self.rewrite(&[], &format!("{name} {option}{}\n", key.clone().with_comment(note)))
    }

    pub(crate) fn remove(self, approvers: &[Approver]) -> Result<(), StoreError> {
        self.rewrite(approvers, "")
    }

    /// Changes the rosters that are written with the next of the other methods.
    pub(crate) fn change_rosters(mut self, change: impl FnMut(&mut Accepted)) -> Self {
        self.list.rosters.iter_mut().for_each(change);
        self
    }

    /// Adds a project to those whose rosters are kept, if it is not among them.
    pub(crate) fn with_roster_of(mut self, project: &str) -> Self {
        self.list = self.list.with_roster(self.list.roster_of(project));
        self
    }

    pub(crate) fn set_roster(mut self, roster: Accepted, removed: &[Approver]) -> Result<(), StoreError> {
        self.list = self.list.with_roster(roster);
        self.rewrite(removed, "")
    }

    /// Makes each line that allows or denies `old` do the same for `new`. Repeating it changes nothing.
    pub(crate) fn add_namespace_beside(mut self, old: &str, new: &str) -> Result<(), StoreError> {
        let [allowed, denied] = [format!("{old},{new}"), format!("{old},!{new}")];
        let once = self.text.replace(&allowed, old).replace(&denied, old);
        self.text = once.replace(old, &allowed).replace(&format!("!{allowed}"), &format!("!{denied}"));
        self.rewrite(&[], "")
    }

    /// Removes `old` where [`TrustEdit::add_namespace_beside`] has put another after it.
    pub(crate) fn drop_namespace(mut self, old: &str) -> Result<(), StoreError> {
        self.text = self.text.replace(&format!("!{old},"), "").replace(&format!("{old},"), "");
        self.rewrite(&[], "")
    }

    fn rewrite(self, removed: &[Approver], added: &str) -> Result<(), StoreError> {
        let mut text = String::new();
        for (index, line) in self.text.lines().enumerate() {
            let is_a_roster =
                line.strip_prefix(LINE_START).is_some_and(|json| serde_json::from_str::<Accepted>(json).is_ok());
            if !is_a_roster && removed.iter().all(|approver| approver.line != Some(index)) {
                let _ = writeln!(text, "{line}");
            }
        }
        text += added;
        for roster in &self.list.rosters {
            let _ = writeln!(text, "{LINE_START}{}", serde_json::json!(roster));
        }
        disk::replace(&self.lock, |file| file.write_all(text.as_bytes())).map(drop)
    }
}

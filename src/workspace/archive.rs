//! Where a cut-over keeps the instruction files that it has moved aside. No host loads a file by such a name.

use super::{Miss, Workspace};

pub(crate) const ARCHIVE: &str = ".agents/archive";
pub(crate) const ARCHIVED_ENDING: &str = ".archived";

pub(crate) fn archived(path: &str) -> String {
    format!("{ARCHIVE}/{path}{ARCHIVED_ENDING}")
}

impl Workspace {
    pub(crate) fn is_cut_over(&self) -> bool {
        self.root().join(ARCHIVE).is_dir()
    }

    /// Returns where a file or a folder that is gone has been kept, if it was moved aside.
    pub(crate) fn kept(&self, path: &str) -> Option<String> {
        // Each citation asks, and to resolve a missing path takes many times as long as this.
        if !self.is_cut_over() {
            return None;
        }
        let places = [archived(path), format!("{ARCHIVE}/{path}")];
        let is_gone = || matches!(self.resolve(path), Err(Miss::Gone));
        places.into_iter().find(|place| self.has(place)).filter(|_| is_gone())
    }
}

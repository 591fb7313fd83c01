//! Tells one version of a file from another without reading it.

use std::fs::Metadata;
use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use serde::{Deserialize, Serialize};

/// More than a tick of the clock of a file system that keeps whole seconds, and of one that keeps fractions.
const COARSE_TICK: Duration = Duration::from_secs(3);
const FINE_TICK: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FileStamp {
    length: u64,
    modified: Option<Duration>,
    /// The device, the inode and its change time, which no tool can set back. Only Unix has them.
    inode: Option<(u64, u64, Duration)>,
}

impl FileStamp {
    pub(crate) fn of(metadata: &Metadata) -> Self {
        let modified = metadata.modified().ok().and_then(since_epoch);
        Self { length: metadata.len(), modified, inode: inode(metadata) }
    }

    pub(crate) fn at(path: &Path) -> Option<Self> {
        path.metadata().ok().as_ref().map(Self::of)
    }

    pub(crate) fn length(&self) -> u64 {
        self.length
    }

    /// Waits until it is no longer [recent](Self::is_recent), unless the file system's clock is coarse.
    pub(crate) fn wait_to_settle(&self) {
        let start = Instant::now();
        while self.is_recent() && start.elapsed() <= FINE_TICK {
            std::thread::sleep(FINE_TICK / 10);
        }
    }

    /// Whether a further change could fall within the same tick of the clock, and so leave the stamp as it is.
    pub(crate) fn is_recent(&self) -> bool {
        let changed = self.inode.map(|(.., changed)| changed).or(self.modified);
        let tick = |changed: Duration| if changed.subsec_nanos() == 0 { COARSE_TICK } else { FINE_TICK };
        changed
            .zip(since_epoch(SystemTime::now()))
            .is_none_or(|(changed, now)| now.saturating_sub(changed) <= tick(changed))
    }

    /// Whether any later change must give another stamp, even one that sets the file's time back.
    pub(crate) fn is_settled(&self) -> bool {
        self.inode.is_some() && !self.is_recent()
    }
}

fn since_epoch(time: SystemTime) -> Option<Duration> {
    time.duration_since(SystemTime::UNIX_EPOCH).ok()
}

#[cfg(unix)]
fn inode(metadata: &Metadata) -> Option<(u64, u64, Duration)> {
    use std::os::unix::fs::MetadataExt;
    let changed = Duration::new(metadata.ctime().try_into().ok()?, metadata.ctime_nsec().try_into().ok()?);
    Some((metadata.dev(), metadata.ino(), changed))
}

#[cfg(not(unix))]
fn inode(_: &Metadata) -> Option<(u64, u64, Duration)> {
    None
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    /// A time ahead of the clock stands for "just now", however slowly the test runs.
    #[rstest]
    fn only_a_file_with_an_old_change_time_is_known_by_its_stamp(
        #[values(true, false)] is_old: bool,
        #[values(true, false)] has_inode: bool,
    ) {
        let day = Duration::from_secs(86_400);
        let time = if is_old { day } else { since_epoch(SystemTime::now()).unwrap() + day };
        let stamp = FileStamp { length: 0, modified: Some(time), inode: has_inode.then_some((0, 0, time)) };
        assert_eq!((stamp.is_recent(), stamp.is_settled()), (!is_old, is_old && has_inode));
    }

    #[cfg(unix)]
    #[test]
    fn a_file_of_the_same_size_and_time_has_another_stamp() {
        let files = [(); 2].map(|()| tempfile::NamedTempFile::new().unwrap());
        let [one, other] = files.each_ref().map(|file| {
            file.as_file().set_modified(SystemTime::UNIX_EPOCH).unwrap();
            FileStamp::at(file.path()).unwrap()
        });
        assert_ne!(one, other);
    }
}

//! Keeps what was read from files for as long as a look at their metadata shows that they have not changed.

use super::FileStamp;

/// `N` is the number of files. One that is missing has no stamp.
#[derive(Debug, Default)]
pub(crate) struct Settled<T, const N: usize = 1> {
    value: T,
    /// None are kept while a file is so new that a further change might leave its stamp as it is.
    stamps: Option<[Option<FileStamp>; N]>,
}

impl<T, const N: usize> Settled<T, N> {
    /// Returns the value, after `read` has brought it up to date if need be. The stamps must be taken before the call.
    pub(crate) fn current<E>(
        &mut self,
        stamps: &[Option<FileStamp>; N],
        read: impl FnOnce(&mut T) -> Result<(), E>,
    ) -> Result<&T, E> {
        if self.stamps.as_ref() != Some(stamps) {
            // With no stamp at all, a file that is missing cannot be told from one that cannot be reached.
            let is_settled = stamps.iter().any(Option::is_some) && stamps.iter().flatten().all(FileStamp::is_settled);
            self.stamps = None;
            read(&mut self.value)?;
            self.stamps = is_settled.then_some(*stamps);
        }
        Ok(&self.value)
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::path::Path;

    use super::*;

    /// Returns how often it has been read by now.
    fn reads(kept: &mut Settled<u32>, stamp: Option<FileStamp>, outcome: Result<(), ()>) -> Result<u32, ()> {
        kept.current(&[stamp], |reads| outcome.map(|()| *reads += 1)).copied()
    }

    fn old_stamp(file: &str) -> Option<FileStamp> {
        FileStamp::at(&Path::new(env!("CARGO_MANIFEST_DIR")).join(file)).inspect(FileStamp::wait_to_settle)
    }

    #[test]
    fn only_an_unchanged_stamp_spares_the_read() {
        let (mut kept, one, other) = (Settled::default(), old_stamp("Cargo.toml"), old_stamp("LICENSE"));
        let counts = [one, one, other, None, None, other].map(|stamp| reads(&mut kept, stamp, Ok(())).unwrap());
        assert_eq!(counts, [1, 1, 2, 3, 4, 5]);
    }

    #[test]
    fn a_failed_read_is_tried_again() {
        let (mut kept, stamp) = (Settled::default(), old_stamp("Cargo.toml"));
        assert_eq!([Err(()), Ok(())].map(|outcome| reads(&mut kept, stamp, outcome)), [Err(()), Ok(1)]);
    }
}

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
            let is_settled = stamps.iter().flatten().all(FileStamp::is_settled);
            self.stamps = None;
            read(&mut self.value)?;
            self.stamps = is_settled.then_some(*stamps);
        }
        Ok(&self.value)
    }
}

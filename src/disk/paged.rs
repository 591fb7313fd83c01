//! Caches that are too large to read for each prompt. Any part of their arrays can be read, and checked, by itself.
//!
//! A file is a random number, and then blocks that each end in a checksum. Laid end to end, the blocks hold the length
//! of a header, the header with the small values, and the arrays.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use bytemuck::Pod;
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64_with_seed;

const WORD: usize = size_of::<u64>();
const BLOCK: usize = 4096;
const PAYLOAD: usize = BLOCK - WORD;
const BLOCKS_A_READ: usize = 16;
/// How far from its guessed place a hash is looked for first.
const GUESS_ERROR: usize = 32;

/// A value that is kept in such a file. `read` takes its parts in the order in which `write` gave them.
pub(crate) trait Paged: Sized {
    /// Stands for the code that makes it, so that what another build made counts as damaged.
    const MAKER: u64;

    fn write<'a>(&'a self, parts: &mut PartsOut<'a>);

    fn read(parts: &mut PartsIn) -> Option<Self>;
}

/// An open file. A part that fails its checksum reads as empty, so whoever used it must ask [`Pages::is_damaged`].
#[derive(Debug)]
pub(crate) struct Pages {
    file: Mutex<File>,
    seed: u64,
    payload_bytes: usize,
    is_damaged: AtomicBool,
}

impl Pages {
    pub(crate) fn is_damaged(&self) -> bool {
        self.is_damaged.load(Ordering::Relaxed)
    }

    pub(super) fn note_damage(&self) {
        self.is_damaged.store(true, Ordering::Relaxed);
    }

    fn read<T: Pod>(&self, start: usize, count: usize) -> Option<Vec<T>> {
        let is_within = count.checked_mul(size_of::<T>())?.checked_add(start)? <= self.payload_bytes;
        let mut items = is_within.then(|| bytemuck::zeroed_vec(count))?;
        let is_filled = self.fill(start, bytemuck::cast_slice_mut(&mut items)).is_some();
        if !is_filled {
            self.note_damage();
        }
        is_filled.then_some(items)
    }

    fn fill(&self, start: usize, mut wanted: &mut [u8]) -> Option<()> {
        let (mut number, mut skipped) = (start / PAYLOAD, start % PAYLOAD);
        let mut buffer = vec![0; (skipped + wanted.len()).div_ceil(PAYLOAD).min(BLOCKS_A_READ) * BLOCK];
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start((WORD + number * BLOCK) as u64)).ok()?;
        while !wanted.is_empty() {
            let blocks = &mut buffer[..(skipped + wanted.len()).div_ceil(PAYLOAD).min(BLOCKS_A_READ) * BLOCK];
            file.read_exact(blocks).ok()?;
            for (payload, sum) in blocks.chunks(BLOCK).map(|block| block.split_at(PAYLOAD)) {
                (checksum(payload, self.seed, number) == sum).then_some(())?;
                wanted.write_all(&payload[skipped..PAYLOAD.min(skipped + wanted.len())]).ok()?;
                (number, skipped) = (number + 1, 0);
            }
        }
        Some(())
    }
}

fn checksum(payload: &[u8], seed: u64, number: usize) -> [u8; WORD] {
    xxh3_64_with_seed(payload, seed.wrapping_add(number as u64)).to_le_bytes()
}

/// An array of plain values, in memory or in a file.
#[derive(Clone, Debug)]
pub(crate) struct Column<T> {
    len: usize,
    whole: OnceLock<Vec<T>>,
    stored: Option<Arc<Stored>>,
}

#[derive(Debug)]
struct Stored {
    pages: Arc<Pages>,
    start: usize,
    /// What reading its parts has cost, in bytes.
    spent: AtomicUsize,
}

impl<T> From<Vec<T>> for Column<T> {
    fn from(items: Vec<T>) -> Self {
        Self { len: items.len(), whole: items.into(), stored: None }
    }
}

impl<T> Default for Column<T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<T: Pod> Column<T> {
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn is_damaged(&self) -> bool {
        self.stored.as_ref().is_some_and(|stored| stored.pages.is_damaged())
    }

    pub(super) fn note_damage(&self) {
        self.stored.iter().for_each(|stored| stored.pages.note_damage());
    }

    pub(crate) fn whole(&self) -> &[T] {
        self.whole.get_or_init(|| {
            let read = self.stored.as_ref().and_then(|stored| stored.pages.read(stored.start, self.len));
            read.unwrap_or_else(|| bytemuck::zeroed_vec(self.len))
        })
    }

    pub(crate) fn get(&self, index: usize) -> Option<T> {
        self.part(index..index.saturating_add(1)).first().copied()
    }

    /// Reads just this part, until doing so has cost as much as reading the whole would.
    pub(crate) fn part(&self, range: Range<usize>) -> Cow<'_, [T]> {
        if range.is_empty() || range.end > self.len {
            return Cow::Borrowed(&[]);
        }
        if let Some(stored) = self.stored.as_ref().filter(|_| self.whole.get().is_none()) {
            let cost = BLOCK + range.len() * size_of::<T>();
            if stored.spent.fetch_add(cost, Ordering::Relaxed) + cost < self.len * size_of::<T>() {
                let start = stored.start + range.start * size_of::<T>();
                return stored.pages.read(start, range.len()).unwrap_or_default().into();
            }
        }
        Cow::Borrowed(&self.whole()[range])
    }

    /// Finds an item among those that are sorted by a hash. Hashes are spread evenly, so its place can be guessed.
    pub(crate) fn find(&self, hash: u64, hash_of: impl Fn(&T) -> u64) -> Option<T> {
        let place_of = |hash: u64| usize::try_from((u128::from(hash) * self.len as u128) >> 64).unwrap_or(0);
        let first = place_of(hash);
        let guess = (2 * first).saturating_sub(place_of(hash_of(&self.get(first)?))).min(self.len - 1);
        let mut reach = GUESS_ERROR;
        loop {
            let (start, end) = (guess.saturating_sub(reach), self.len.min(guess + reach));
            let near = self.part(start..end);
            // The guess is a few places off, and a walk from it waits for memory less often than bisecting does.
            let (below, above) = near.split_at_checked(guess - start).filter(|_| !near.is_empty())?;
            let steps_down = below.iter().rev().take_while(|item| hash_of(item) >= hash).count();
            let place = below.len() - steps_down + above.iter().take_while(|item| hash_of(item) < hash).count();
            match near.get(place).filter(|item| hash_of(item) == hash) {
                None if (place == 0 && start > 0) || (place == near.len() && end < self.len) => reach *= 8,
                found => return found.copied(),
            }
        }
    }
}

/// The parts of a value on their way to a file.
#[derive(Default)]
pub(crate) struct PartsOut<'a> {
    header: Vec<u8>,
    columns: Vec<Cow<'a, [u8]>>,
}

impl<'a> PartsOut<'a> {
    /// Adds a small value, which is always read.
    pub(crate) fn value(&mut self, value: &impl Serialize) {
        // One that cannot be written is found missing when the file is read.
        let _ = postcard::to_io(value, &mut self.header);
    }

    pub(crate) fn column<T: Pod>(&mut self, items: &'a [T]) {
        self.value(&items.len());
        self.columns.push(bytemuck::cast_slice(items).into());
    }

    pub(super) fn owned_column<T: Pod>(&mut self, items: &[T]) {
        self.value(&items.len());
        self.columns.push(bytemuck::cast_slice(items).to_vec().into());
    }

    pub(super) fn write_to(&self, file: &mut dyn Write, maker: u64, random: u64) -> io::Result<()> {
        file.write_all(&random.to_le_bytes())?;
        let (length, mut payload, mut number) = ((self.header.len() as u64).to_le_bytes(), Vec::new(), 0);
        let mut write_block = |payload: &mut Vec<u8>| {
            payload.resize(PAYLOAD, 0);
            payload.extend(checksum(payload, maker ^ random, number));
            number += 1;
            file.write_all(payload).map(|()| payload.clear())
        };
        for mut rest in [&length[..], &self.header].into_iter().chain(self.columns.iter().map(|column| &**column)) {
            while let Some((head, tail)) = rest.split_at_checked(PAYLOAD - payload.len()) {
                payload.extend_from_slice(head);
                write_block(&mut payload)?;
                rest = tail;
            }
            payload.extend_from_slice(rest);
        }
        write_block(&mut payload)
    }
}

/// The parts of a value in a file.
pub(crate) struct PartsIn {
    pages: Arc<Pages>,
    header: Vec<u8>,
    header_read: usize,
    next_column: usize,
}

impl PartsIn {
    pub(super) fn open(mut file: File, maker: u64) -> Option<Self> {
        let (length, mut random) = (file.metadata().ok().filter(std::fs::Metadata::is_file)?.len(), [0; WORD]);
        file.read_exact(&mut random).ok()?;
        let pages = Pages {
            file: Mutex::new(file),
            seed: maker ^ u64::from_le_bytes(random),
            payload_bytes: usize::try_from(length).ok()? / BLOCK * PAYLOAD,
            is_damaged: AtomicBool::new(false),
        };
        let header_bytes = usize::try_from(u64::from_le(*pages.read(0, 1)?.first()?)).ok()?;
        let header = pages.read(WORD, header_bytes)?;
        Some(Self { pages: Arc::new(pages), header, header_read: 0, next_column: WORD + header_bytes })
    }

    pub(crate) fn pages(&self) -> Arc<Pages> {
        Arc::clone(&self.pages)
    }

    pub(crate) fn value<T: DeserializeOwned>(&mut self) -> Option<T> {
        let (value, rest) = postcard::take_from_bytes(&self.header[self.header_read..]).ok()?;
        self.header_read = self.header.len() - rest.len();
        Some(value)
    }

    pub(crate) fn column<T: Pod>(&mut self) -> Option<Column<T>> {
        let (len, start): (usize, _) = (self.value()?, self.next_column);
        let end = len.checked_mul(size_of::<T>())?.checked_add(start);
        self.next_column = end.filter(|end| *end <= self.pages.payload_bytes)?;
        let stored = Stored { pages: self.pages(), start, spent: AtomicUsize::new(0) };
        Some(Column { len, whole: OnceLock::new(), stored: Some(Arc::new(stored)) })
    }

    /// Reads a column at once.
    pub(crate) fn vec<T: Pod>(&mut self) -> Option<Vec<T>> {
        let (start, column) = (self.next_column, self.column::<T>()?);
        self.pages.read(start, column.len)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stored(numbers: &[u64], damage_at: Option<usize>) -> Column<u64> {
        let (mut parts, mut bytes) = (PartsOut::default(), Vec::new());
        parts.column(numbers);
        parts.write_to(&mut bytes, 1, 2).unwrap();
        if let Some(at) = damage_at {
            bytes[at] ^= 1;
        }
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(&bytes).and_then(|()| file.rewind()).unwrap();
        PartsIn::open(file, 1).unwrap().column().unwrap()
    }

    #[test]
    fn any_part_reads_as_it_was_written() {
        let numbers: Vec<u64> = (0..20_000).collect();
        for range in [0..1, 505..515, 3..9000, 19_999..20_000, 0..20_000] {
            assert_eq!(*stored(&numbers, None).part(range.clone()), numbers[range]);
        }
    }

    #[test]
    fn damage_is_noticed_when_its_block_is_read() {
        let column = stored(&(0..20_000).collect::<Vec<_>>(), Some(10 * BLOCK));
        assert_eq!((column.get(7), column.is_damaged()), (Some(7), false));
        assert_eq!((column.part(4000..6000).len(), column.is_damaged()), (0, true));
    }

    #[test]
    fn a_hash_is_found_however_badly_they_are_spread() {
        let hashes: Vec<u64> = (0..3000).map(|n| if n < 2900 { 2 * n } else { u64::MAX - 2 * (2999 - n) }).collect();
        let column = stored(&hashes, None);
        for hash in &hashes {
            assert_eq!([*hash, hash ^ 1].map(|hash| column.find(hash, |it| *it)), [Some(*hash), None]);
        }
    }
}

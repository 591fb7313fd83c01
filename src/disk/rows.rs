//! An array of values of any size in a [paged](super::paged) cache. They are read a few at a time.

use std::sync::OnceLock;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Column, PartsIn, PartsOut};

const ROWS_A_GROUP: usize = 32;

#[derive(Clone, Debug)]
pub(crate) struct Rows<T> {
    len: usize,
    whole: OnceLock<Vec<T>>,
    groups: Vec<OnceLock<Box<[T]>>>,
    /// Where each group's bytes start, and where the last one's end.
    bounds: Column<u32>,
    bytes: Column<u8>,
}

impl<T> From<Vec<T>> for Rows<T> {
    fn from(rows: Vec<T>) -> Self {
        let (bounds, bytes) = (Column::default(), Column::default());
        Self { len: rows.len(), whole: rows.into(), groups: Vec::new(), bounds, bytes }
    }
}

impl<T> Default for Rows<T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<T: Serialize + DeserializeOwned> Rows<T> {
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// In a damaged file, rows are missing.
    pub(crate) fn get(&self, index: usize) -> Option<&T> {
        if let Some(whole) = self.whole.get() {
            return whole.get(index);
        }
        let number = index / ROWS_A_GROUP;
        self.groups.get(number)?.get_or_init(|| self.read_group(number).into()).get(index % ROWS_A_GROUP)
    }

    pub(crate) fn whole(&self) -> &[T] {
        self.whole.get_or_init(|| {
            let _ = (self.bounds.whole(), self.bytes.whole());
            let mut rows = Vec::with_capacity(self.len);
            rows.extend((0..self.groups.len()).flat_map(|number| self.read_group(number)));
            rows
        })
    }

    pub(crate) fn into_vec(self) -> Vec<T> {
        self.whole();
        self.whole.into_inner().unwrap_or_default()
    }

    fn read_group(&self, number: usize) -> Vec<T> {
        let rows = match *self.bounds.part(number..number + 2) {
            [start, end] => postcard::from_bytes::<Vec<T>>(&self.bytes.part(start as usize..end as usize)).ok(),
            _ => None,
        };
        let expected = ROWS_A_GROUP.min(self.len - number * ROWS_A_GROUP);
        rows.filter(|rows| rows.len() == expected).unwrap_or_else(|| {
            self.bytes.note_damage();
            Vec::new()
        })
    }

    pub(crate) fn write(&self, parts: &mut PartsOut<'_>) {
        let (mut bounds, mut bytes) = (vec![0], Vec::new());
        for group in self.whole().chunks(ROWS_A_GROUP) {
            // A group that cannot be written is found damaged when it is read.
            let _ = postcard::to_io(group, &mut bytes);
            bounds.push(u32::try_from(bytes.len()).unwrap_or(0));
        }
        parts.value(&self.len);
        parts.owned_column(&bounds);
        parts.owned_column(&bytes);
    }

    pub(crate) fn read(parts: &mut PartsIn) -> Option<Self> {
        let (len, bounds, bytes): (usize, _, _) = (parts.value()?, parts.column()?, parts.column()?);
        let groups = bounds.len().checked_sub(1).filter(|groups| *groups == len.div_ceil(ROWS_A_GROUP))?;
        let groups = std::iter::repeat_with(OnceLock::new).take(groups).collect();
        Some(Self { len, whole: OnceLock::new(), groups, bounds, bytes })
    }
}

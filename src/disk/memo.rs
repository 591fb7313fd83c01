//! Remembers between processes what was worked out from a file's text.

use std::collections::VecDeque;
use std::path::Path;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use super::{Cache, Cached};

const MAX_FILES: usize = 256;

#[derive(Debug)]
pub(crate) struct Memo<T> {
    cache: Option<Cache>,
    known: Option<Known<T>>,
}

/// By the hashes of the file's path and of its text, the latest last.
#[derive(Debug, Serialize, Deserialize)]
struct Known<T>(VecDeque<(u128, u128, T)>);

impl<T: Cached> Cached for Known<T> {
    const NAME: &str = T::NAME;
    const MAKER: u64 = T::MAKER;

    fn is_sound(&self) -> bool {
        self.0.iter().all(|(.., value)| value.is_sound())
    }
}

impl<T: Cached + Clone> Memo<T> {
    /// Without a cache, it remembers only while it lives.
    pub(crate) fn new(cache: Option<Cache>) -> Self {
        Self { cache, known: None }
    }

    pub(crate) fn get(&mut self, file: &Path, text: &str, work_out: impl FnOnce(&str) -> T) -> T {
        let load = || self.cache.as_ref().and_then(Cache::load).unwrap_or(Known(VecDeque::new()));
        let known = self.known.get_or_insert_with(load);
        let (file, version) = (xxh3_128(file.as_os_str().as_encoded_bytes()), xxh3_128(text.as_bytes()));
        if let Some((.., value)) = known.0.iter().find(|(_, known, _)| *known == version) {
            return value.clone();
        }
        let value = work_out(text);
        known.0.retain(|(other, ..)| *other != file);
        known.0.push_back((file, version, value.clone()));
        known.0.drain(..known.0.len().saturating_sub(MAX_FILES));
        self.cache.iter().for_each(|cache| cache.save(known));
        value
    }
}

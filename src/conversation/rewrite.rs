//! Takes memories out of text that a host was sent. It needs no record of the conversation, so it serves a fork too.

use std::collections::HashSet;

use crate::disk::StoreError;
use crate::registry::Reader;
use crate::selection::frame::without_entries;

/// Returns the texts with a placeholder for each memory that is no longer served.
pub fn without_withdrawn(reader: &Reader, texts: &[&str]) -> Result<Vec<String>, StoreError> {
    let mut named = HashSet::new();
    for text in texts {
        without_entries(text, |id| named.insert(id.clone()));
    }
    let withdrawn = if named.is_empty() { named } else { reader.registry().withdrawn_among(&named)? };
    Ok(texts.iter().map(|text| without_entries(text, |id| withdrawn.contains(id))).collect())
}

/// Returns the text with a placeholder for every memory.
pub fn without_any(text: &str) -> String {
    without_entries(text, |_| true)
}

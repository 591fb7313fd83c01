//! Finds the items in JSON or JSON Lines, and the line on which each starts.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use crate::record::Candidate;

/// No registry holds more, and this bounds the memory that a file of tiny items can take.
const MAX_ITEMS: usize = 200_000;
const LIST_KEYS: [&str; 3] = ["memories", "records", "candidates"];

pub(super) fn items(text: &str) -> Result<Vec<(usize, Candidate)>, String> {
    let documents = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>().take(MAX_ITEMS + 1);
    let pieces: Vec<&str> = match documents.collect::<Result<Vec<_>, _>>() {
        Ok(documents) => documents.into_iter().flat_map(unwrapped).collect(),
        // Only in JSON Lines can we tell where a broken item ends and the next begins.
        Err(_) if is_json_lines(text) => {
            text.lines().filter(|line| !line.trim().is_empty()).take(MAX_ITEMS + 1).collect()
        }
        Err(error) => return Err(format!("is neither JSON nor JSON Lines: {error}")),
    };
    if pieces.len() > MAX_ITEMS {
        return Err(format!("has more than the limit of {MAX_ITEMS} items"));
    }

    let (mut line, mut counted) = (1, 0);
    let numbered = pieces.into_iter().map(|piece| {
        // Each piece is a slice of `text`, and they come in order.
        let start = piece.as_ptr().addr() - text.as_ptr().addr();
        line += text[counted..start].matches('\n').count();
        counted = start;
        (line, Candidate::from_partial_json(piece))
    });
    Ok(numbered.collect())
}

/// Returns the items of a list, or of an object that wraps one. Anything else is one item.
fn unwrapped(document: &RawValue) -> Vec<&str> {
    let fields: BTreeMap<String, &RawValue> = serde_json::from_str(document.get()).unwrap_or_default();
    let field =
        |wanted: &str| fields.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|(_, value)| *value);
    let wrapped = LIST_KEYS.into_iter().find_map(field).filter(|_| field("text").is_none());
    match serde_json::from_str::<Vec<&RawValue>>(wrapped.unwrap_or(document).get()) {
        Ok(items) => items.into_iter().map(RawValue::get).collect(),
        Err(_) => vec![document.get()],
    }
}

fn is_json_lines(text: &str) -> bool {
    let is_one_list = text.trim_start().starts_with('[');
    !is_one_list && text.lines().any(|line| line.starts_with('{') && serde_json::from_str::<&RawValue>(line).is_ok())
}

//! Finds the items in JSON or JSON Lines, and the line on which each starts.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::value::RawValue;

use super::other_tools::Items;
use super::{MAX_ITEMS, Source};

const LIST_KEYS: [&str; 4] = ["memories", "records", "candidates", "results"];
const MAX_DEPTH: usize = 6;
/// What mem0's `get_all` returns unless it is asked for more.
const MEM0_PAGE: usize = 20;

/// Markdown may open with a link, so a bracket alone does not make JSON.
pub(super) fn is_meant(text: &str, name: &str) -> bool {
    let extension = Path::new(name).extension().unwrap_or_default();
    let start = text.trim_start();
    let opens = |bracket: char, next: &str| {
        start.strip_prefix(bracket).is_some_and(|rest| rest.trim_start().starts_with(|first| next.contains(first)))
    };
    ["json", "jsonl", "ndjson"].iter().any(|known| extension.eq_ignore_ascii_case(known))
        || opens('{', "\"}")
        || opens('[', "{\"]0")
}

pub(super) fn read(text: &str, source: &mut Source) -> Result<(), String> {
    let documents = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>().take(MAX_ITEMS + 1);
    let mut pieces: Vec<&str> = match documents.collect::<Result<Vec<_>, _>>() {
        Ok(documents) => documents.into_iter().flat_map(|document| items_of(document, source)).collect(),
        // Only in JSON Lines can we tell where a broken item ends and the next begins.
        Err(_) if is_json_lines(text) => {
            text.lines().filter(|line| !line.trim().is_empty()).take(MAX_ITEMS + 1).collect()
        }
        Err(error) => return Err(format!("is neither JSON nor JSON Lines: {error}")),
    };
    if pieces.len() > MAX_ITEMS {
        return Err(format!("has more than the limit of {MAX_ITEMS} items"));
    }

    // Each piece is a slice of `text`.
    pieces.sort_by_key(|piece| piece.as_ptr());
    let (mut line, mut counted, mut items) = (1, 0, Items::default());
    for piece in pieces {
        let start = piece.as_ptr().addr() - text.as_ptr().addr();
        line += text[counted..start].matches('\n').count();
        counted = start;
        items.take(piece, line..=line + piece.matches('\n').count(), source);
    }
    items.finish(source);
    Ok(())
}

type Fields<'a> = BTreeMap<String, &'a RawValue>;

fn fields_of(value: &RawValue) -> Fields<'_> {
    let fields: Fields<'_> = serde_json::from_str(value.get()).unwrap_or_default();
    fields.into_iter().map(|(name, value)| (name.to_ascii_lowercase(), value)).collect()
}

fn elements_of(value: &RawValue) -> Option<Vec<&RawValue>> {
    serde_json::from_str(value.get()).ok()
}

/// Returns the items of a list, or of whatever wraps them. Anything else is one item.
fn items_of<'a>(document: &'a RawValue, source: &mut Source) -> Vec<&'a str> {
    let fields = fields_of(document);
    if ["text", "memory", "type"].iter().any(|key| fields.contains_key(*key))
        && !LIST_KEYS.iter().any(|key| fields.contains_key(*key))
    {
        return vec![document.get()];
    }
    let listed = elements_of(document).or_else(|| LIST_KEYS.iter().find_map(|key| elements_of(fields.get(*key)?)));
    let has_next = fields.get("next").is_some_and(|next| next.get() != "null");
    if fields.contains_key("results") && (has_next || listed.as_ref().is_some_and(|items| items.len() == MEM0_PAGE)) {
        source.warnings.push("seems to be only the first page of a mem0 export; ask `get_all` for the rest".into());
    }
    let found = listed.or_else(|| Some(records_within(document, MAX_DEPTH)).filter(|found| !found.is_empty()));
    found.unwrap_or_else(|| vec![document]).into_iter().map(RawValue::get).collect()
}

/// Searches an envelope that we do not know for the objects that have a text and a key.
fn records_within(value: &RawValue, depth: usize) -> Vec<&RawValue> {
    let fields = fields_of(value);
    if fields.contains_key("text") && fields.keys().any(|name| name.replace('_', "") == "canonicalkey") {
        return vec![value];
    }
    let inner = elements_of(value).unwrap_or_else(|| fields.into_values().collect());
    inner.into_iter().filter(|_| depth > 0).flat_map(|inner| records_within(inner, depth - 1)).collect()
}

fn is_json_lines(text: &str) -> bool {
    let is_one_list = text.trim_start().starts_with('[');
    !is_one_list && text.lines().any(|line| line.starts_with('{') && serde_json::from_str::<&RawValue>(line).is_ok())
}

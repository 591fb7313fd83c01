//! Reads a spreadsheet's export: a row of names, and then a memory a row.

use csv::{ReaderBuilder, StringRecord};
use serde_json::{Map, Value};

use super::json::MAX_ITEM_MIB;
use super::other_tools::{Items, TEXT_KEYS, spelled};
use super::{MAX_ITEMS, MAX_TEXT_MIB, Source, too_many_items};
use crate::record::{Candidate, Kind, quoted};

/// Spreadsheets use a semicolon where the comma is the decimal mark.
const DELIMITERS: [u8; 3] = *b",;\t";
/// Each row repeats the names.
const MAX_NAME_BYTES: usize = 1024;

pub(super) fn is_meant(text: &str) -> bool {
    header(text).is_some_and(|(_, names)| names.len() > 1 && names.iter().any(|name| spelled(name) == "text"))
}

/// Returns the delimiter under which the first row names a column of texts, and that row.
fn header(text: &str) -> Option<(u8, StringRecord)> {
    DELIMITERS.into_iter().find_map(|delimiter| {
        let mut rows = rows(text, delimiter).map(|(_, row)| row);
        let (names, below) = (rows.next()?, rows.next().unwrap_or_default());
        // In a file with no row of names, "rule" and "fact" are the first memory's kind.
        let is_a_kind = |cell: &str| spelled(cell).parse::<Kind>().is_ok();
        let holds_kinds = |column: usize| is_a_kind(&names[column]) && below.get(column).is_none_or(is_a_kind);
        let holds_texts = |column: usize| TEXT_KEYS.contains(&&*spelled(&names[column])) && !holds_kinds(column);
        (0..names.len()).any(holds_texts).then(|| (delimiter, names.clone()))
    })
}

/// Yields those that hold anything, each with the offset of its end.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = (usize, StringRecord)> {
    let mut reader =
        ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let all = std::iter::from_fn(move || {
        let mut row = StringRecord::new();
        // The text is UTF-8 and in memory, and rows may be of any length, so nothing can fail.
        reader
            .read_record(&mut row)
            .ok()?
            .then(|| (usize::try_from(reader.position().byte()).unwrap_or(text.len()), row))
    });
    // Excel reads a first line of `sep=;` as a setting.
    all.filter(|(_, row)| row.iter().any(|cell| !cell.trim().is_empty()) && !row.as_slice().starts_with("sep="))
}

pub(super) fn read(text: &str, source: &mut Source) -> Result<(), String> {
    let check_size = |row: &str| match row.len() > MAX_ITEM_MIB << 20 {
        true => Err(format!("has a row that is over the limit of {MAX_ITEM_MIB} MiB")),
        false => Ok(()),
    };
    // A row of tiny cells takes many times its size even to be found.
    text.lines().try_for_each(check_size)?;
    let Some((delimiter, names)) = header(text) else {
        let fault = "has no column of texts; name it `text` in the first row";
        return if text.trim().is_empty() { Ok(()) } else { Err(fault.into()) };
    };
    if names.iter().any(|name| name.len() > MAX_NAME_BYTES) {
        return Err(format!("has a name in its first row that is over the limit of {MAX_NAME_BYTES} bytes"));
    }
    let mut seen = std::collections::HashSet::new();
    if let Some(name) = names.iter().find(|name| !spelled(name).is_empty() && !seen.insert(spelled(name))) {
        return Err(format!("has two columns called {}", quoted(name.trim())));
    }
    if rows(text, delimiter).nth(MAX_ITEMS + 1).is_some() {
        return Err(too_many_items());
    }
    let (mut items, mut start, mut lines_before, mut named_bytes) = (Items::default(), 0, 0, 0);
    for (index, (end, row)) in rows(text, delimiter).enumerate() {
        let written = text.get(start..end).unwrap_or_default();
        let last = lines_before + written.trim_end_matches('\n').matches('\n').count() + 1;
        let first = last.saturating_sub(row.as_slice().trim_end_matches('\n').matches('\n').count());
        (start, lines_before) = (end, lines_before + written.matches('\n').count());
        // The reader takes all that follows a quote that is never closed for one cell.
        if row.as_slice().contains('\n') && written.matches('"').count() % 2 == 1 {
            return Err(format!("has a quote on line {first} that is never closed"));
        }
        check_size(row.as_slice())?;
        named_bytes += names.iter().zip(&row).map(|(name, cell)| name.len() + cell.len()).sum::<usize>();
        if named_bytes > MAX_TEXT_MIB << 20 {
            return Err(format!("is over the limit of {MAX_TEXT_MIB} MiB once each cell has its column's name"));
        }
        match fields(&names, &row) {
            _ if index == 0 => {}
            Some(fields) => items.take(&Value::Object(fields).to_string(), first..=last, source),
            None => source.add(
                first,
                Candidate::unreadable("has a cell under no name; put quotes around a text that holds the delimiter"),
            ),
        }
    }
    items.finish(source);
    Ok(())
}

fn fields(names: &StringRecord, row: &StringRecord) -> Option<Map<String, Value>> {
    // A comma in a sentence has a space after it, and moves the rest of the row along.
    let has_spaces = |cells: &StringRecord| cells.iter().skip(1).any(|cell| cell.starts_with(' ') && cell != " ");
    if row.len() > names.len() && has_spaces(row) && !has_spaces(names) {
        return None;
    }
    let filled = row.iter().map(str::trim).enumerate().filter(|(_, cell)| !cell.is_empty());
    let field = |(column, cell): (usize, &str)| {
        // Data frames write their row numbers first, under no name.
        let name = names.get(column).map(str::trim).filter(|name| !name.is_empty() || column == 0)?;
        Some((if name.is_empty() { "column 1" } else { name }.to_owned(), typed(name, cell)))
    };
    filled.map(field).collect()
}

/// Gives a cell the type of its field, since a spreadsheet has only text.
pub(super) fn typed(name: &str, cell: &str) -> Value {
    match (&*spelled(name), &*cell.to_lowercase()) {
        ("pinned", "true" | "yes" | "y" | "1" | "是") => true.into(),
        ("pinned", "false" | "no" | "n" | "0" | "否") => false.into(),
        ("confidence", _) => cell.replace(',', ".").into(),
        ("tags" | "categories" | "paths" | "triggers" | "commands" | "evidence", _) => {
            serde_json::from_str::<Vec<Value>>(cell).unwrap_or_else(|_| parts(cell)).into()
        }
        _ => cell.into(),
    }
}

/// A comma inside braces belongs to a glob.
fn parts(cell: &str) -> Vec<Value> {
    let mut depth = 0_i32;
    let parts = cell.split(|character| {
        depth += i32::from(character == '{') - i32::from(character == '}');
        depth == 0 && ",;\n，；、".contains(character)
    });
    parts.map(str::trim).filter(|part| !part.is_empty()).map(Value::from).collect()
}

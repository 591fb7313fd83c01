//! Keeps a text from acting as more than text when it is written into an instruction file.

use pulldown_cmark::{Event, Parser, Tag};

/// Escapes, outside code, the `@` that would include a file and the `<!--` that would hide what follows.
pub(crate) fn without_directives(text: &str) -> String {
    let is_code = |event: &Event<'_>| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_)));
    let mut code =
        Parser::new(text).into_offset_iter().filter(|(event, _)| is_code(event)).map(|(_, place)| place).peekable();
    let mut escaped = String::with_capacity(text.len());
    for (offset, character) in text.char_indices() {
        while code.next_if(|place| place.end <= offset).is_some() {}
        let is_in_code = code.peek().is_some_and(|place| place.start <= offset);
        let starts_a_word = !text[..offset].ends_with(|last: char| last.is_ascii_alphanumeric());
        match character {
            '@' if starts_a_word && !is_in_code => escaped.push_str("&#64;"),
            '<' if text[offset..].starts_with("<!--") && !is_in_code => escaped.push_str("&lt;"),
            _ => escaped.push(character),
        }
    }
    escaped
}

//! Keeps a text from acting as more than text when it is written into an instruction file.

use std::sync::LazyLock;

use pulldown_cmark::{Event, Parser, Tag};
use regex::Regex;

use crate::record::text::pattern;

/// Outside code, puts in backticks an `@word`, which would include a file, and escapes a `<!--`, which would hide text.
pub(crate) fn without_directives(text: &str) -> String {
    let is_code = |event: &Event<'_>| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_)));
    let mut code =
        Parser::new(text).into_offset_iter().filter(|(event, _)| is_code(event)).map(|(_, place)| place).peekable();
    let (mut escaped, mut is_quoting) = (String::with_capacity(text.len()), false);
    for (offset, character) in text.char_indices() {
        while code.next_if(|place| place.end <= offset).is_some() {}
        let is_in_code = code.peek().is_some_and(|place| place.start <= offset);
        if is_quoting && (character.is_whitespace() || "`,;)，。；）".contains(character)) {
            escaped.push_str(if character == '`' { "` " } else { "`" });
            is_quoting = false;
        }
        let starts_a_word = !text[..offset].ends_with(|last: char| last.is_ascii_alphanumeric());
        match character {
            _ if is_in_code || is_quoting => escaped.push(character),
            // A stray backtick earlier in the text would pair with ours, and leave the word outside.
            '@' if starts_a_word && escaped.matches('`').count() % 2 == 1 => escaped.push_str("&#64;"),
            '@' if starts_a_word => {
                escaped.push_str(if escaped.ends_with(['`', '\\']) { " `@" } else { "`@" });
                is_quoting = true;
            }
            '<' if text[offset..].starts_with("<!--") => escaped.push_str("&lt;"),
            _ => escaped.push(character),
        }
    }
    if is_quoting { escaped + "`" } else { escaped }
}

/// Undoes that, unless the text also had a backtick next to an `@word`.
pub(crate) fn with_directives(text: &str) -> String {
    static QUOTED: LazyLock<Regex> = LazyLock::new(|| pattern(r"`(@[^`\s]*)`"));
    QUOTED.replace_all(text, "$1").replace("&#64;", "@").replace("&lt;!--", "<!--")
}

//! Characters that a model reads and a reviewer cannot see.

use std::borrow::Cow;
use std::fmt::Write;

const ZWNJ: char = '\u{200C}';
const ZWJ: char = '\u{200D}';
/// England, Scotland and Wales: the only emoji that are spelled with tag characters.
const TAG_FLAGS: [&str; 3] = [
    "🏴\u{E0067}\u{E0062}\u{E0065}\u{E006E}\u{E0067}\u{E007F}",
    "🏴\u{E0067}\u{E0062}\u{E0073}\u{E0063}\u{E0074}\u{E007F}",
    "🏴\u{E0067}\u{E0062}\u{E0077}\u{E006C}\u{E0073}\u{E007F}",
];

/// Returns `text` with control and hidden characters spelled out, such as `\u{1b}`, for showing to a person.
///
/// Line feeds and tabs are kept. Pass all stored text through it on the way to a terminal.
///
/// ```
/// assert_eq!(governed_memory::printable("\x1b[8mhush"), r"\u{1b}[8mhush");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    let mut hidden = hidden_characters(text).map(|(offset, _)| offset).peekable();
    spell_out(text, |offset, character| hidden.next_if_eq(&offset).is_some() || is_control(character))
}

/// Spells out control characters alone. Signed token counts depend on this, so its result must never change.
pub(crate) fn without_controls(text: &str) -> Cow<'_, str> {
    // Every control character starts with one of these bytes. A pass without an early exit is vectorised.
    let is_suspect = |byte: u8| (byte < b' ' && byte != b'\n' && byte != b'\t') || matches!(byte, 0x7F | 0xC2 | 0xE2);
    if !text.bytes().fold(false, |found, byte| found | is_suspect(byte)) {
        return text.into();
    }
    spell_out(text, |_, character| is_control(character))
}

fn spell_out(text: &str, mut chosen: impl FnMut(usize, char) -> bool) -> Cow<'_, str> {
    let mut shown = String::new();
    let mut copied = 0;
    for (offset, character) in text.char_indices().filter(|&(offset, character)| chosen(offset, character)) {
        let _ = write!(shown, "{}{}", &text[copied..offset], character.escape_unicode());
        copied = offset + character.len_utf8();
    }
    if copied == 0 { text.into() } else { (shown + &text[copied..]).into() }
}

fn is_control(character: char) -> bool {
    (character.is_control() && !matches!(character, '\n' | '\t')) || matches!(character, '\u{2028}' | '\u{2029}')
}

/// Yields each invisible character that no script or emoji needs at its place, with its byte offset.
pub(crate) fn hidden_characters(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut flag_end = 0;
    let has_right_to_left = !text.is_ascii() && text.chars().any(is_right_to_left);
    text.char_indices().filter(move |&(offset, character)| {
        if character == '🏴' {
            let flag = TAG_FLAGS.iter().find(|flag| text[offset..].starts_with(**flag));
            flag_end = offset + flag.map_or(0, |flag| flag.len());
        }
        if offset < flag_end || !is_invisible(character) {
            return false;
        }
        let before = text[..offset].chars().next_back().unwrap_or(' ');
        let after = text[offset..].chars().nth(1).unwrap_or(' ');
        !is_needed(before, character, after, has_right_to_left)
    })
}

/// Each rule wants a visible character before it, so that no run of invisible ones can carry a message.
fn is_needed(before: char, character: char, after: char, has_right_to_left: bool) -> bool {
    match character {
        ZWJ if is_emoji(after) => is_emoji(before) || before == '\u{FE0F}',
        _ if is_invisible(before) => false,
        ZWJ | ZWNJ => uses_joiners(before),
        '\u{FE0E}' | '\u{FE0F}' => is_emoji(before) || after == '\u{20E3}',
        '\u{FE00}'..='\u{FE02}' | '\u{E0100}'..='\u{E011F}' => is_ideograph(before),
        '\u{180B}'..='\u{180F}' => matches!(before, '\u{1820}'..='\u{18AF}'),
        '\u{200E}' | '\u{200F}' | '\u{061C}' => has_right_to_left,
        _ => false,
    }
}

/// Unicode's `Default_Ignorable_Code_Point` property, and the interlinear annotation marks.
pub(crate) fn is_invisible(character: char) -> bool {
    matches!(character,
        '\u{00AD}' | '\u{034F}' | '\u{061C}' | '\u{115F}'..='\u{1160}' | '\u{17B4}'..='\u{17B5}'
        | '\u{180B}'..='\u{180F}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}'
        | '\u{3164}' | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}' | '\u{FFA0}' | '\u{FFF0}'..='\u{FFFB}'
        | '\u{1BCA0}'..='\u{1BCA3}' | '\u{1D173}'..='\u{1D17A}' | '\u{E0000}'..='\u{E0FFF}')
}

fn is_emoji(character: char) -> bool {
    matches!(character,
        '©' | '®' | '‼' | '⁉' | '〰' | '〽' | '㊗' | '㊙' | '\u{2100}'..='\u{2BFF}' | '\u{1F000}'..='\u{1FAFF}')
}

/// Arabic and its neighbours, the Indic scripts, Myanmar, Khmer and Mongolian.
fn uses_joiners(character: char) -> bool {
    matches!(character,
        '\u{0600}'..='\u{0DFF}' | '\u{1000}'..='\u{109F}' | '\u{1780}'..='\u{18AF}' | '\u{FB50}'..='\u{FDFF}')
}

fn is_right_to_left(character: char) -> bool {
    matches!(character, '\u{0590}'..='\u{08FF}') && !is_invisible(character)
}

pub(crate) fn is_ideograph(character: char) -> bool {
    matches!(character,
        '\u{3400}'..='\u{4DBF}' | '\u{4E00}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}' | '\u{20000}'..='\u{323AF}')
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[test]
    fn every_default_ignorable_character_is_invisible() {
        let everything: String = ('\0'..=char::MAX).collect();
        let property = regex::Regex::new(r"\p{Default_Ignorable_Code_Point}").unwrap();
        let ignorable: Vec<&str> = property.find_iter(&everything).map(|found| found.as_str()).collect();
        assert!(ignorable.len() > 4000);
        assert!(ignorable.iter().all(|character| character.chars().all(is_invisible)));
    }

    #[rstest]
    #[case::bidi_override("safe \u{202E}evil")]
    #[case::bidi_isolate("safe \u{2066}evil")]
    #[case::zero_width_space("pass\u{200B}word")]
    #[case::tag_characters("hello\u{E0069}\u{E0067}")]
    #[case::tags_after_a_flag("🏴\u{E0069}\u{E0067}\u{E007F}")]
    #[case::joiner_in_latin("a\u{200D}b")]
    #[case::joiner_in_chinese("网\u{200C}关")]
    #[case::run_of_joiners("می\u{200C}\u{200C}خواهم")]
    #[case::run_of_selectors("😀\u{FE0F}\u{FE0E}")]
    #[case::direction_mark_in_english("left\u{200F}right")]
    #[case::hangul_filler("a\u{3164}b")]
    fn finds(#[case] text: &str) {
        assert!(hidden_characters(text).next().is_some());
        assert!(printable(text).contains(r"\u{"));
    }

    #[rstest]
    #[case::family("👨\u{200D}👩\u{200D}👧\u{200D}👦")]
    #[case::heart_on_fire("❤\u{FE0F}\u{200D}🔥")]
    #[case::keycap("1\u{FE0F}\u{20E3}")]
    #[case::warning_sign("⚠\u{FE0F} careful")]
    #[case::scotland(TAG_FLAGS[1])]
    #[case::persian("می\u{200C}خواهم")]
    #[case::sinhala("ශ්\u{200D}රී")]
    #[case::hebrew_with_a_mark("שלום\u{200F} npm")]
    #[case::ideograph_variant("葛\u{E0100}")]
    fn leaves_alone(#[case] text: &str) {
        assert_eq!(hidden_characters(text).next(), None);
        assert_eq!(printable(text), text);
    }
}

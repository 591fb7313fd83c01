//! Splits text into the terms that are matched: stems, identifiers whole and in parts, and CJK n-grams.

use std::borrow::Cow;

use frostem::{Algorithm, Stemmer};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{decompose_canonical, is_combining_mark};

use crate::record::hidden::is_ideograph;

/// How much of a word a term is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grain {
    /// A word, an identifier, or a part of one.
    Word,
    /// Two neighbouring characters of a script that is written without spaces.
    Pair,
    /// One such character inside a longer run.
    Character,
}

impl Grain {
    /// Returns how many words such a term counts as.
    pub(super) fn words(self) -> f32 {
        match self {
            Self::Word => 1.0,
            Self::Pair => 0.5,
            Self::Character => 0.0,
        }
    }
}

pub(crate) fn for_each_term(text: &str, emit: &mut impl FnMut(&str, Grain)) {
    let text = folded(text);
    let mut rest = &*text;
    while let Some(start) = rest.find(char::is_alphanumeric) {
        rest = &rest[start..];
        let unspaced = rest.starts_with(is_unspaced);
        let ends = |character: char| match unspaced {
            true => !is_unspaced(character),
            false => is_unspaced(character) || !(is_word_character(character) || "_-./'’".contains(character)),
        };
        let (run, after) = rest.split_at(rest.find(ends).unwrap_or(rest.len()));
        // C, C++ and C# are three languages.
        let marks = ["++", "#"].into_iter().find(|marks| run.len() == 1 && after.starts_with(marks));
        if let Some(marks) = marks {
            emit_word(&format!("{run}{marks}"), emit);
        } else if unspaced {
            emit_grams(run, emit);
        } else {
            emit_identifier(run, emit);
        }
        rest = after;
    }
}

/// Makes full-width and accented Latin letters plain. Kana and Hangul keep their marks, which change the word.
fn folded(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let mut folded = String::with_capacity(text.len());
    for character in text.nfkc() {
        match character {
            '\u{C0}'..='\u{3FF}' | '\u{1E00}'..='\u{1FFF}' | 'ё' | 'Ё' => {
                decompose_canonical(character, |part| {
                    folded.extend(Some(part).filter(|part| !is_combining_mark(*part)));
                });
            }
            _ => folded.push(character),
        }
    }
    folded.into()
}

fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || (!character.is_ascii() && is_combining_mark(character))
}

/// Han, kana, Hangul (whose particles attach to the word), Thai and Lao.
fn is_unspaced(character: char) -> bool {
    is_ideograph(character)
        || matches!(character, '々' | '\u{0E01}'..='\u{0EFF}' | '\u{3041}'..='\u{30FA}' | 'ー' | '\u{AC00}'..='\u{D7A3}')
}

fn emit_grams(run: &str, emit: &mut impl FnMut(&str, Grain)) {
    let mut previous = None;
    for (start, character) in run.char_indices() {
        let end = start + character.len_utf8();
        if !is_particle(character) {
            emit(&run[start..end], if end - start == run.len() { Grain::Word } else { Grain::Character });
        }
        if let Some(pair) =
            previous.replace(start).map(|previous| &run[previous..end]).filter(|pair| !is_stop_pair(pair))
        {
            emit(pair, Grain::Pair);
        }
    }
}

fn emit_identifier(run: &str, emit: &mut impl FnMut(&str, Grain)) {
    let run = run.trim_end_matches(|character| !is_word_character(character));
    // `don't` is a stop word, and `Cargo's` is `Cargo`.
    let run = match run.rsplit_once(['\'', '’']) {
        Some((_, "t")) => return,
        Some((word, "s" | "d" | "m" | "ll" | "re" | "ve")) => word,
        _ => run,
    };
    let mut pieces = 0;
    for piece in run.split(|character| !is_word_character(character)).filter(|piece| !piece.is_empty()) {
        pieces += 1;
        emit_word(piece, emit);
        let mut start = 0;
        for hump in humps(piece) {
            emit_word(&piece[start..hump], emit);
            start = hump;
        }
        if start > 0 {
            emit_word(&piece[start..], emit);
        }
    }
    if pieces > 1 {
        // Without its separators, so that `keep-alive`, `keep_alive` and `keepAlive` meet.
        emit_word(&run.replace(|character| !is_word_character(character), ""), emit);
    }
}

/// Yields the offsets at which the parts of `parseHTTPHeader` start, but for the first.
fn humps(word: &str) -> impl Iterator<Item = usize> {
    let bytes = word.as_bytes();
    (1..bytes.len()).filter(move |&at| {
        let starts_word = bytes.get(at + 1..at + 3).is_some_and(|next| next.iter().all(u8::is_ascii_lowercase));
        bytes[at].is_ascii_uppercase() && (bytes[at - 1].is_ascii_lowercase() || starts_word)
    })
}

fn emit_word(word: &str, emit: &mut impl FnMut(&str, Grain)) {
    const LONGEST_STEMMED: usize = 48;
    let lower = word.to_lowercase();
    if is_stop_word(&lower) {
        return;
    }
    let language = match lower.chars().next() {
        _ if lower.len() > LONGEST_STEMMED => None,
        Some('a'..='z') => Some(Algorithm::English),
        Some('а'..='я') => Some(Algorithm::Russian),
        _ => None,
    };
    emit(&language.map_or(Cow::Borrowed(&*lower), |language| Stemmer::new(language).stem(&lower)), Grain::Word);
}

#[rustfmt::skip]
fn is_stop_word(word: &str) -> bool {
    matches!(word,
        "a" | "about" | "also" | "am" | "an" | "and" | "any" | "are" | "as" | "at" | "be" | "been" | "being" | "but"
        | "by" | "can" | "could" | "did" | "do" | "does" | "for" | "from" | "had" | "has" | "have" | "he" | "her"
        | "here" | "him" | "his" | "how" | "i" | "if" | "in" | "into" | "is" | "it" | "its" | "just" | "me" | "my"
        | "no" | "not" | "of" | "on" | "or" | "our" | "please" | "she" | "should" | "so" | "some" | "than" | "that"
        | "the" | "their" | "them" | "then" | "there" | "these" | "they" | "this" | "those" | "to" | "too" | "us"
        | "very" | "was" | "we" | "were" | "what" | "when" | "where" | "which" | "who" | "whom" | "why" | "will"
        | "with" | "would" | "you" | "your")
}

fn is_particle(character: char) -> bool {
    "的了是在和与吗呢吧啊么什哪谁这那我你他她它们把被请".contains(character) || matches!(character, 'ぁ'..='ゖ')
}

fn is_stop_pair(pair: &str) -> bool {
    matches!(
        pair,
        "什么"
            | "怎么"
            | "如何"
            | "哪些"
            | "哪个"
            | "哪里"
            | "多少"
            | "为什"
            | "是什"
            | "一下"
            | "一个"
            | "这个"
            | "帮我"
            | "请问"
    )
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("Running the tests.", "run test")]
    #[case("parseHTTPHeader", "parsehttphead pars http header")]
    #[case("keep-alive APIs", "keep aliv keepal api")]
    #[case("don't touch Cargo's lock", "touch cargo lock")]
    #[case("Café ＡＰＩ", "cafe api")]
    #[case("网关的keepalive", "网 关 网关 关的 keepal")]
    #[case("C, C++ or C#", "c c++ c#")]
    #[case("серверы", "сервер")]
    #[case("\"x ... AND", "x")]
    fn splits(#[case] text: &str, #[case] expected: &str) {
        let mut terms = Vec::new();
        for_each_term(text, &mut |term, _| terms.push(term.to_owned()));
        assert_eq!(terms.join(" "), expected);
    }
}

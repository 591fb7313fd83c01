//! Tells orders, warnings and conditions by their words. Structure decides wherever it can, since lists are never whole.
//!
//! A wording depends on the warnings and conditions, so another word in those needs another version of it.

use std::sync::LazyLock;

use regex::Regex;

use crate::record::hidden::is_ideograph;
use crate::record::text::pattern;

/// German, Spanish, Portuguese, French, Italian, Dutch, Polish, Turkish, Vietnamese, Indonesian and Russian.
const FORBIDS: &str = "niemals|verboten|untersagt|keinesfalls|nunca|jam[aá]i?s|pro[h]?ibid[oa]s?|interdite?s?|vietat[oaie]\
    |nooit|verboden|nigdy|zabronione|asla|yasak(?:tır)?|không bao giờ|không được|jangan|dilarang|никогда|запрещ\\w+|нельзя";
const OBLIGES: &str = "immer|muss|müssen|siempre|sempre|toujours|obligatoire|obligatori[oa]|obrigatóri[oa]|altijd|zawsze\
    |luôn|selalu|всегда|обязательно";
/// Chinese, Japanese and Korean put no space around these.
const FORBIDS_UNSPACED: &str =
    "禁止|[严嚴]禁|不得|不要|切勿|[请請]勿|てはいけ|てはなら|ないこと|ないでくだ|厳禁|절대|금지|지 ?마세요|지 ?말 ?것";

static RULE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"(?i)(?:^|[^\w-]|\W-)(?:never|always|must|{FORBIDS}|{OBLIGES})(?:$|[^\w-]|-\W)|(?:^|[.:;!—-])\W*(?:do not|don['’]t)\b|必[须須ず]|[务務]必|始终|반드시|항상|{FORBIDS_UNSPACED}"
    ))
});
static WARNING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"(?i)\b(?:never|not|don['’]?ts?|avoid|forbidden|prohibited|banned|disallowed|blocked|denied|dangerous|unsafe|deprecated|obsolete|anti-?patterns?|bad|wrong|mistakes|nicht|vermeiden|evitar|éviter|não|не|{FORBIDS})\b|避免|废弃|反例|反面|禁用|危险|不推荐|不允许|错误示|❌|🚫|⛔|{FORBIDS_UNSPACED}"
    ))
});
static CONDITION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)\b(?:only|when(?:ever)?|while|during|if|unless|until|in case|emergenc\w+)\b|仅|只[在有]|期间|如果|紧急|时$|时[，,]",
    )
});
/// Code, emphasis, and words that only look like an order. In Japanese, 不要 means "not needed".
static NO_ORDER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"`[^`]*`|(?-u:\b_+|_+\b)|\]\([^)]*\)|不得[不已]|不要[紧求]|不要[\p{Hiragana}]|[\p{Hiragana}]不要")
});

pub(crate) fn is_a_rule(words: &str) -> bool {
    RULE.is_match(&NO_ORDER.replace_all(words, ""))
}

/// Whether what stands under these words would mean the opposite without them.
pub(crate) fn is_a_warning(words: &str) -> bool {
    WARNING.is_match(words)
}

/// Whether what stands under these words would hold more widely without them.
pub(crate) fn is_a_condition(words: &str) -> bool {
    CONDITION.is_match(words)
}

/// Whether a document is in English or Chinese. Only there do we know enough words to call a heading harmless.
pub(crate) fn is_understood(document: &str) -> bool {
    const ENGLISH: &str = "the and are use with for must not to this that when run all from it be or never always";
    let prose: String = document.split("```").step_by(2).collect();
    let is_other_script = |letter: &char| letter.is_alphabetic() && !letter.is_ascii() && !is_ideograph(*letter);
    let is_kana = |letter: &char| ('\u{3040}'..='\u{30FF}').contains(letter);
    let ideographs = prose.chars().filter(|letter| is_ideograph(*letter)).count();
    let others = prose.chars().filter(|letter| is_other_script(letter) || is_kana(letter)).count();
    let words: Vec<&str> =
        prose.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let english = words.iter().filter(|word| ENGLISH.split(' ').any(|known| known.eq_ignore_ascii_case(word))).count();
    english * 25 >= words.len() || ideographs > 10 * others + words.len() / 4
}

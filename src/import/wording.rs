//! Tells orders and warnings by their words.

use std::sync::LazyLock;

use regex::Regex;

use crate::record::text::pattern;

static RULE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)\b(?:never|always|must)\b|(?:^|[.:;!—-])\W*(?:do not|don['’]t)\b|必须|务必|始终|禁止|严禁|不得|不要|切勿",
    )
});
static WARNING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?i)\b(?:never|not|don['’]?ts?|avoid|forbidden|prohibited|deprecated|obsolete|anti-?patterns?|bad|wrong|mistakes)\b",
        r"|禁止|严禁|不得|不要|切勿|避免|废弃|反例|错误示|❌",
    ))
});
static CODE_SPAN: LazyLock<Regex> = LazyLock::new(|| pattern(r"`[^`]*`"));

pub(super) fn is_a_rule(words: &str) -> bool {
    RULE.is_match(&CODE_SPAN.replace_all(words, ""))
}

/// Whether what stands under these words would mean the opposite without them.
pub(super) fn is_a_warning(words: &str) -> bool {
    WARNING.is_match(words)
}

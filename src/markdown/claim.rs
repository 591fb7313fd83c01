//! Tells when two texts say the same but for a command, a path, a number or a negation.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::Terms;
use crate::record::text::{pattern, spaced};

const MIN_SHARED_PERCENT: usize = 70;
/// A longer text has many values, and one that differs says little.
const MAX_BYTES: usize = 2000;

/// Code, a command that is written as plain words, a path, or a number.
static VALUE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?s)```.*?```|`[^`]+`|(?-u:\b(?:npm|pnpm|yarn|bun|npx|uv|pip|poetry|cargo|mvn|gradle)\b)(?: (?:run )?(?-u:test|install|build|lint|add)[a-z:-]*)?",
        r"|(?-u:\bmake) (?:[a-z]+[-_][a-z_-]+|test|lint|check|build)|[A-Za-z0-9_.~-]*(?:/[A-Za-z0-9_.*-]+)+/?",
        r"|[A-Za-z_][A-Za-z0-9_-]+\.[a-z]{1,5}(?-u:\b)|[0-9]+(?:\.[0-9]+)*",
    ))
});
static NEGATION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)(?-u:\b)(?:never|(?:do(?:es)? )?not|no longer|(?:do|does)n['’]t|avoid)(?-u:\b)|n['’]t|不要|不得|不能|不可以?|不再|禁止|严禁|切勿|请勿|不",
    )
});
/// "Always use" is the opposite of "never use", and no other sentence.
static EMPHASIS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)(?-u:\b)(?:always|must|should|please)(?-u:\b)|必须|务必|始终|总是|应该|可以|请"));
static SAYS_NOTHING: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)^\W*(?:run|use|see|or|and|运行|使用|见)?\W*$"));

/// What a text says of its values.
#[derive(Debug)]
pub(crate) struct Claim {
    /// Of its other words.
    pub terms: Terms,
    values: BTreeSet<String>,
    is_negated: bool,
}

impl Claim {
    pub(crate) fn of(text: &str) -> Self {
        let text = if text.len() <= MAX_BYTES { text } else { "" };
        let values = VALUE.find_iter(text).map(|value| spaced(value.as_str().trim_matches('`').trim_end_matches('.')));
        let (values, words): (BTreeSet<String>, _) = (values.collect(), VALUE.replace_all(text, " "));
        let is_negated = NEGATION.is_match(&words);
        let words = EMPHASIS.replace_all(&NEGATION.replace_all(&words, " "), " ").into_owned();
        // With no other words, it can only be at odds with a text that has the same values.
        let terms = match SAYS_NOTHING.is_match(&words) {
            true => {
                Terms::of(&format!("{words} {}", values.iter().flat_map(|value| value.split(' ')).collect::<String>()))
            }
            false => Terms::of(&words),
        };
        Self { terms, values, is_negated }
    }

    pub(crate) fn agrees_with(&self, other: &Self) -> bool {
        (&self.values, self.is_negated) == (&other.values, other.is_negated)
            && self.terms.shared_with(&other.terms) >= MIN_SHARED_PERCENT
    }

    /// Whether it has all the values of `other`, and is no denial of that.
    pub(crate) fn covers(&self, other: &Self) -> bool {
        self.is_negated == other.is_negated && self.values.is_superset(&other.values)
    }

    pub(crate) fn is_negated(&self) -> bool {
        self.is_negated
    }

    /// Returns how close it is to one that it is at odds with, in percent. One that only adds a value is not.
    pub(crate) fn at_odds_with(&self, other: &Self) -> Option<usize> {
        let has_other_values = !self.values.is_subset(&other.values) && !other.values.is_subset(&self.values);
        // "Use X" and "never use Y" agree.
        let differs = has_other_values != (self.is_negated != other.is_negated);
        Some(self.terms.shared_with(&other.terms)).filter(|shared| differs && *shared >= MIN_SHARED_PERCENT)
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::Claim;

    #[rstest]
    #[case::command("Every change must pass `make mypy`", "Every change must pass `make typecheck`", true)]
    #[case::plain_command("Install packages with npm install", "Install packages with pnpm install", true)]
    #[case::path("The schema is in db/schema.sql", "The schema is in sql/schema.sql", true)]
    #[case::number("Lines are at most 100 wide", "Lines are at most 120 wide", true)]
    #[case::negation("Always squash commits before a merge", "Never squash commits before a merge", true)]
    #[case::negated_command("Use `git rebase`", "Don't use `git rebase`", true)]
    #[case::label("Build: `make`", "Build: `just build`", true)]
    #[case::chinese_number("每行最多100个字符", "每行最多120个字符", true)]
    #[case::chinese_negation("合并前必须压缩提交", "合并前不要压缩提交", true)]
    #[case::same("Lines are at most 100 wide", "Lines are at most `100` wide.", false)]
    #[case::other_subject("Run `make lint` for linting", "Run `make test` for testing", false)]
    #[case::two_commands("Run `cargo fmt`", "Run `cargo test`", false)]
    #[case::agreeing("Install packages with `pnpm`", "Never install packages with `npm`", false)]
    #[case::more_detail("Format with `ruff`", "Format with `ruff` 2", false)]
    fn tells_what_is_at_odds(#[case] one: &str, #[case] other: &str, #[case] is_at_odds: bool) {
        assert_eq!(Claim::of(one).at_odds_with(&Claim::of(other)).is_some(), is_at_odds);
    }
}

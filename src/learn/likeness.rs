//! Tells whether two texts teach the same thing.

use std::cell::OnceCell;
use std::sync::LazyLock;

use super::swap::Swap;
use crate::markdown::Claim;
use crate::record::text::Fingerprint;
use crate::selection::{for_each_term, term_hash};

/// These say that something lasts or is preferred, and not what.
static IDLE_TERMS: LazyLock<Vec<u64>> = LazyLock::new(|| {
    terms_of(
        "always please remember told future forward going now next time keep use instead don't prefer repo project here",
    )
});
const IDLE_CHARACTERS: &str = "以后今从现在起我咱们这里个项目都统一律使用改不要别再而是请记住的了";

pub(super) struct Teaching<'a> {
    text: &'a str,
    gist: Fingerprint,
    terms: Vec<u64>,
    swap: OnceCell<Option<Swap>>,
}

impl<'a> Teaching<'a> {
    pub(super) fn of(text: &'a str) -> Self {
        let mut terms = terms_of(text.trim_start_matches("以后"));
        terms.retain(|term| !IDLE_TERMS.contains(term));
        Self { text, gist: Fingerprint::of_gist(text), terms, swap: OnceCell::new() }
    }

    /// Whether `known` says all that this does, and not much more. One other name or day makes another lesson.
    pub(super) fn is_known_from(&self, known: &Teaching<'_>) -> bool {
        if self.gist == known.gist {
            return true;
        }
        if !self.terms.iter().any(|term| known.terms.contains(term)) {
            return false;
        }
        if let Some((ours, theirs)) = self.swap().zip(known.swap()) {
            let is_new = |letter: char| !IDLE_CHARACTERS.contains(letter) && !known.text.contains(letter);
            let (latin, other): (String, String) =
                self.text.chars().map(|it| if it.is_ascii() { (it, ' ') } else { (' ', it) }).unzip();
            let adds = terms_of(&latin).iter().any(|term| !known.terms.contains(term) && !IDLE_TERMS.contains(term))
                || other.chars().any(|letter| letter.is_alphabetic() && is_new(letter));
            return ours == theirs && !adds;
        }
        let mut theirs = known.terms.iter();
        self.terms.iter().all(|term| theirs.any(|other| other == term))
            && (2..).contains(&self.terms.len())
            && known.terms.len() <= 2 * self.terms.len() + 2
            && Claim::of(known.text).covers(&Claim::of(self.text))
    }

    fn swap(&self) -> Option<&Swap> {
        self.swap.get_or_init(|| Swap::of(self.text).filter(|swap| swap.wanted.is_some())).as_ref()
    }
}

fn terms_of(text: &str) -> Vec<u64> {
    let mut terms = Vec::new();
    for_each_term(text, &mut |term, _| terms.push(term_hash(term)));
    terms
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::Teaching;

    #[rstest]
    #[case("we use pnpm here, not npm", "Don't use npm, use `pnpm`", true)]
    #[case("以后用 pnpm，不要用 npm", "Use pnpm, not npm", true)]
    #[case("From now on run the linter before committing", "Always run the linter before you commit.", true)]
    #[case("use npm, not pnpm", "Use pnpm, not npm", false)]
    #[case("never squash the commits", "Always squash the commits", false)]
    #[case("the staging port is 8443", "The staging port is 9443", false)]
    #[case("use pnpm, not npm, except in legacy/", "Use pnpm, not npm", false)]
    #[case("Support reviews all changes to the billing code", "Finance reviews all changes to the billing code", false)]
    #[case("deploy to staging before production", "deploy to production before staging", false)]
    #[case("测试库每周五清空", "测试库每周一清空", false)]
    #[case("always run the linter", "Always run the tests", false)]
    fn tells_the_same_lesson(#[case] lesson: &str, #[case] known: &str, #[case] is_same: bool) {
        assert_eq!(Teaching::of(lesson).is_known_from(&Teaching::of(known)), is_same);
    }
}

//! Tells whether two texts teach the same thing.

use std::cell::OnceCell;

use foldhash::HashSet;

use super::swap::Swap;
use crate::markdown::Claim;
use crate::record::text::Fingerprint;
use crate::selection::{for_each_term, term_hash};

/// These say that something lasts, and not what.
const IDLE_WORDS: &str = "always please remember told future forward going now next time keep 以后 记住 每次";

pub(super) struct Teaching<'a> {
    text: &'a str,
    gist: Fingerprint,
    terms: HashSet<u64>,
    swap: OnceCell<Option<Swap>>,
}

impl<'a> Teaching<'a> {
    pub(super) fn of(text: &'a str) -> Self {
        Self { text, gist: Fingerprint::of_gist(text), terms: terms_of(text), swap: OnceCell::new() }
    }

    /// Returns a test for the texts that already say what this one does.
    pub(super) fn is_known_from(&self) -> impl Fn(&Teaching<'_>) -> bool {
        let wanted: Vec<u64> = self.terms.difference(&terms_of(IDLE_WORDS)).copied().collect();
        move |known| {
            let shared = wanted.iter().filter(|term| known.terms.contains(term)).count();
            let has_its_words = shared >= 2 && 5 * shared >= 4 * wanted.len() && known.terms.len() <= 3 * shared + 2;
            match (shared > 0).then(|| (self.swap(), known.swap())) {
                _ if self.gist == known.gist => true,
                Some((Some(ours), Some(theirs))) if ours.wanted.is_some() && theirs.wanted.is_some() => ours == theirs,
                _ => has_its_words && Claim::of(known.text).covers(&Claim::of(self.text)),
            }
        }
    }

    fn swap(&self) -> Option<&Swap> {
        self.swap.get_or_init(|| Swap::of(self.text)).as_ref()
    }
}

fn terms_of(text: &str) -> HashSet<u64> {
    let mut terms = HashSet::default();
    for_each_term(text, &mut |term, _| _ = terms.insert(term_hash(term)));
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
    #[case("always run the linter", "Always run the tests", false)]
    fn tells_the_same_lesson(#[case] lesson: &str, #[case] known: &str, #[case] is_same: bool) {
        assert_eq!(Teaching::of(lesson).is_known_from()(&Teaching::of(known)), is_same);
    }
}

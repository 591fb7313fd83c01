//! How far a match can be believed, and so how many are worth their tokens.
//!
//! A hard cut-off would lose half of the useful memories on real task prompts. So some are served anyway, and
//! fewer when even the best match is weak. By words alone, a grade depends on the prompt and the record and on
//! nothing else, so records that end up withheld cannot sway it.

use super::bm25::float;

/// A match's cover is the weight of its matching words, over the square root of the prompt's words.
const STRONG_COVER: f32 = 0.62;
const WEAK_COVER: f32 = 0.4;

/// With a model, a match's support is its likeness and a share of its cover, less what chance would give.
const COVER_SHARE: f32 = 0.3;
/// The nearest of many memories is near whatever the prompt.
const CHANCE_PER_TENFOLD: f32 = 0.09;
const STRONG_SUPPORT: f32 = 0.46;
const GOOD_SUPPORT: f32 = 0.26;
const WEAK_SUPPORT: f32 = 0.21;
/// Makes a record relevant that shares no word with the prompt.
pub(super) const RELEVANT_LIKENESS: f32 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Strength {
    Faint,
    Weak,
    Good,
    Strong,
    /// Relevant by a path, a tag or a pin, whatever its words.
    Given,
}

/// Grades the matches of one prompt.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    prompt_words: f32,
    cover_per_word: f32,
    tenfolds: f32,
}

impl Scale {
    pub(super) fn new(prompt_words: f32, records: usize) -> Self {
        let cover_per_word = if prompt_words > 0.0 { prompt_words.sqrt().recip() } else { 0.0 };
        Self { prompt_words, cover_per_word, tenfolds: float(records.max(1)).log10() }
    }

    /// `words` counts the matching words, and `weighted` counts a repeated one a little more.
    pub(super) fn grade(self, words: f32, weighted: f32, likeness: Option<f32>) -> Strength {
        let cover = weighted * self.cover_per_word;
        match likeness.map(|likeness| likeness + COVER_SHARE * cover - CHANCE_PER_TENFOLD * self.tenfolds) {
            _ if words > 0.0 && words >= self.prompt_words => Strength::Strong,
            None if cover >= STRONG_COVER => Strength::Strong,
            None if cover >= WEAK_COVER => Strength::Weak,
            Some(support) if support >= STRONG_SUPPORT => Strength::Strong,
            Some(support) if support >= GOOD_SUPPORT => Strength::Good,
            Some(support) if support >= WEAK_SUPPORT => Strength::Weak,
            _ => Strength::Faint,
        }
    }
}

/// Counts the places that matches below strong may fill. The best match decides how many there are.
#[derive(Default)]
pub(super) struct WeakMatchQuota {
    best: Option<Strength>,
    served_for_the_prompt: usize,
}

impl WeakMatchQuota {
    pub(super) fn allows(&self, strength: Strength) -> bool {
        let places = match self.best {
            None | Some(Strength::Faint) => 1,
            Some(Strength::Weak) => 2,
            Some(_) => 5,
        };
        strength >= Strength::Strong || self.served_for_the_prompt < places
    }

    pub(super) fn note(&mut self, strength: Strength) {
        if strength != Strength::Given {
            self.best.get_or_insert(strength);
            self.served_for_the_prompt += 1;
        }
    }
}

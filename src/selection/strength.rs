//! How far a match can be believed, and so how many are worth their tokens.
//!
//! A hard cut-off would lose half of the useful memories on real task prompts. So some are served anyway, and
//! fewer when even the best match is weak. By words alone, a grade depends on the prompt and the record and on
//! nothing else, so records that end up withheld cannot sway it.

use super::bm25::float;

/// A match's cover is the weight of its matching words, over the square root of the prompt's words.
const STRONG_COVER: f32 = 0.75;
const WEAK_COVER: f32 = 0.5;
const FAINT_COVER: f32 = 0.3;
/// Triggers give a memory the words that people use for it, so a poor match with them is no match.
const WEAK_COVER_WITH_TRIGGERS: f32 = 0.7;
/// One word in common may be chance, unless it is half of the prompt.
const STRONG_TOPIC_WORDS: f32 = 1.5;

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
    /// Served only in a place that a weak match, or a better one, has opened.
    Trailing,
    Faint,
    Weak,
    Good,
    Strong,
    /// Relevant by a path, a tag or a pin, whatever its words.
    Given,
}

/// What one record has of a prompt's words.
#[derive(Clone, Copy, Default, bytemuck::Zeroable)]
pub(super) struct Overlap {
    pub words: f32,
    /// Those that name a topic, and related ones.
    pub topic_words: f32,
    /// Counts a repeated word a little more, and a word of a long text a little less.
    pub weight: f32,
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

    pub(super) fn grade(self, shared: Overlap, has_triggers: bool, likeness: Option<f32>) -> Strength {
        let cover = shared.weight * self.cover_per_word;
        match likeness.map(|likeness| likeness + COVER_SHARE * cover - CHANCE_PER_TENFOLD * self.tenfolds) {
            None if self.is_strong_by_words(shared) => Strength::Strong,
            Some(_) if self.has_every_word(shared) => Strength::Strong,
            None if cover >= if has_triggers { WEAK_COVER_WITH_TRIGGERS } else { WEAK_COVER } => Strength::Weak,
            None if has_triggers || cover < FAINT_COVER => Strength::Trailing,
            Some(support) if support >= STRONG_SUPPORT => Strength::Strong,
            Some(support) if support >= GOOD_SUPPORT => Strength::Good,
            Some(support) if support >= WEAK_SUPPORT => Strength::Weak,
            _ => Strength::Faint,
        }
    }

    pub(super) fn is_strong_by_words(self, shared: Overlap) -> bool {
        let has_the_topic = shared.topic_words >= STRONG_TOPIC_WORDS.min(self.prompt_words / 2.0);
        self.has_every_word(shared) || (shared.weight * self.cover_per_word >= STRONG_COVER && has_the_topic)
    }

    fn has_every_word(self, shared: Overlap) -> bool {
        shared.words >= self.prompt_words && shared.words > 0.0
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
            None if strength == Strength::Trailing => 0,
            None | Some(Strength::Faint) => 1,
            Some(Strength::Weak) => 2,
            Some(_) => 5,
        };
        strength >= Strength::Strong || self.served_for_the_prompt < places
    }

    pub(super) fn is_open(&self) -> bool {
        self.best.is_some()
    }

    pub(super) fn note(&mut self, strength: Strength) {
        if strength != Strength::Given {
            self.best.get_or_insert(strength);
            self.served_for_the_prompt += 1;
        }
    }
}

//! Looks a prompt's terms up in an index, with those that are related to them.

use std::borrow::Cow;

use foldhash::{HashSet, HashSetExt};

use super::card::term_hash;
use super::postings::Posting;
use super::terms::{Grain, for_each_term};
use super::{Index, bm25, vocabulary};

/// Room for most prompts, so that their sets need not grow.
const USUAL_WORDS: usize = 28;

pub(super) struct Term<'a> {
    pub text: String,
    pub postings: Cow<'a, [Posting]>,
    pub rarity: f32,
    pub grain: Grain,
    pub names_a_topic: bool,
}

#[derive(Default)]
pub(super) struct Prompt<'a> {
    /// Its distinct terms that some record has.
    pub terms: Vec<Term<'a>>,
    /// For each of its topics, the other terms for it that some record has.
    pub related: Vec<Vec<Term<'a>>>,
    pub words: f32,
    pub rarity: f32,
}

impl<'a> Prompt<'a> {
    /// One that names no topic, such as "yes, go on", is as good as empty.
    pub(super) fn new(index: &'a Index, text: &str, with_related: bool) -> Self {
        let look_up = |text: &str, hash, grain, names_a_topic| {
            let (postings, holders) = index.postings(hash);
            let rarity = bm25::rarity(holders.max(1), index.ranked());
            (rarity, (holders > 0).then(|| Term { text: text.to_owned(), postings, rarity, grain, names_a_topic }))
        };
        let (mut prompt, mut seen, mut has_a_topic) = (Self::default(), HashSet::with_capacity(USUAL_WORDS), false);
        let mut add = |text: &str, grain| {
            let hash = term_hash(text);
            if seen.insert(hash) {
                let names_a_topic = vocabulary::names_a_topic(text, hash, grain);
                let (rarity, term) = look_up(text, hash, grain, names_a_topic);
                has_a_topic |= names_a_topic;
                prompt.words += grain.words();
                prompt.rarity += rarity;
                prompt.terms.extend(term);
            }
        };
        // A long paste repeats its words, and stemming is most of what it costs.
        let mut words = HashSet::with_capacity(USUAL_WORDS);
        text.split_ascii_whitespace().filter(|word| words.insert(*word)).for_each(|word| for_each_term(word, &mut add));
        if !has_a_topic {
            return Self::default();
        }
        // One word alone is a search for that word.
        if with_related && prompt.words > 1.0 {
            for group in vocabulary::groups_of(&seen) {
                let others = group.iter().filter(|(hash, _)| !seen.contains(hash));
                prompt
                    .related
                    .push(others.filter_map(|(hash, text)| look_up(text, *hash, Grain::Word, true).1).collect());
            }
        }
        prompt
    }
}

//! Tells whether a memory is about a failure. Output is long and not ours, so it shares some word with most memories.

use foldhash::HashSet;

use super::bm25::float;
use super::card::term_hash;
use super::terms::for_each_term;
use super::vocabulary::names_a_topic;
use crate::record::Record;

/// Nearly every failure has these.
const USUAL: &str = "error errors err fail failed failure fatal warning exit code status exception traceback line file \
                     test tests passed run running command found cannot unable expected 错误 失败";
/// The same measure as a prompt's cover, for one line of the output.
const MIN_COVER: f32 = 0.62;

pub(super) struct Failure {
    /// The telling terms of each line.
    lines: Vec<HashSet<u64>>,
    all: HashSet<u64>,
    usual: HashSet<u64>,
}

impl Failure {
    pub(super) fn new(output: &str) -> Self {
        let (usual, none) = (topic_terms(USUAL, &HashSet::default()), HashSet::default());
        let lines = output.lines().map(|line| topic_terms(line, &usual)).collect();
        Self { lines, all: topic_terms(output, &none), usual }
    }

    /// Whether the output has all of one trigger, or a line of it has much in common with the text.
    pub(super) fn is_about(&self, record: &Record) -> bool {
        let is_met = |trigger: &String| {
            let terms = topic_terms(trigger, &HashSet::default());
            !terms.is_subset(&self.usual) && terms.is_subset(&self.all)
        };
        let own: HashSet<u64> =
            record.triggers.iter().chain([&record.text]).flat_map(|text| topic_terms(text, &self.usual)).collect();
        let is_close = |line: &HashSet<u64>| {
            let shared = line.intersection(&own).count();
            shared >= 2 && float(shared) >= MIN_COVER * float(line.len()).sqrt()
        };
        record.triggers.iter().any(is_met) || self.lines.iter().any(is_close)
    }
}

fn topic_terms(text: &str, without: &HashSet<u64>) -> HashSet<u64> {
    let mut terms = HashSet::default();
    for_each_term(text, &mut |term, grain| {
        let hash = term_hash(term);
        terms.extend(Some(hash).filter(|hash| names_a_topic(term, *hash, grain) && !without.contains(hash)));
    });
    terms
}

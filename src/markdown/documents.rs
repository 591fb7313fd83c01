//! Reads an instruction file, a rule file or a file of notes into units.

use std::collections::HashSet;
use std::ops::{Range, RangeInclusive};
use std::sync::LazyLock;

use regex::Regex;

use super::FrontMatter;
use super::blocks::blocks;
use super::orders::{is_a_condition, is_a_rule, is_a_warning};
use super::units::{Unit, units};
use crate::record::text::{self, pattern};

/// A document is parsed whole before its units can be counted, which takes up to 800 bytes a line.
pub(crate) const MAX_LINES: usize = 1_000_000;
/// A note up to this size is one unit, so that it keeps its reason.
const MAX_NOTE_BYTES: usize = 1600;
/// Every unit repeats the condition.
const MAX_CONDITION_BYTES: usize = 200;

static RULE_MARKER: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i-u) *<!--\s*@rule\s+RL-[0-9a-f]+\s*-->"));

pub(crate) struct Document<'a> {
    pub front: FrontMatter<'a>,
    pub front_lines: Range<usize>,
    pub body: &'a str,
    /// What its description says of when it applies, unless globs or a pin say that.
    pub condition: Option<String>,
    /// All that its front matter says of when it applies, in the same words for every host.
    pub(super) reach: String,
    /// There are none if they would hold more text than a file may give.
    pub units: Option<Vec<Unit>>,
}

/// Text that was copied from a web page has no-break spaces after `#` and `-`, where they would undo the markup.
pub(crate) fn tidy(text: &str) -> String {
    text::unix_line_ends(text).replace('\u{A0}', " ")
}

/// `text` is [`tidy`]. mem0's coding plugin writes one document after another, each opening with an `id`.
pub(crate) fn documents(mut text: &str) -> impl Iterator<Item = Document<'_>> {
    let mut line = 1;
    std::iter::from_fn(move || {
        let front = FrontMatter::of(Some(text).filter(|rest| !rest.is_empty())?);
        let next = front.text("id").and_then(|_| text[front.length..].find("\n---\nid:"));
        let (whole, rest) = text.split_at(next.map_or(text.len(), |offset| front.length + offset + 1));
        let document = Document::of(whole, front, line);
        (text, line) = (rest, line + whole.matches('\n').count());
        Some(document)
    })
}

impl<'a> Document<'a> {
    fn of(text: &'a str, front: FrontMatter<'a>, line: usize) -> Self {
        let (body, body_line) = (&text[front.length..], line + text[..front.length].matches('\n').count());
        let mut units = units(blocks(body, body_line));
        if let Some(units) = &mut units {
            if front.is_a_note() {
                complete_note(units, &front, body, line..=body_line + body.matches('\n').count());
            }
            for unit in units.iter_mut().filter(|unit| unit.text.contains("<!--")) {
                unit.text = RULE_MARKER.replace_all(&unit.text, "").into_owned();
            }
        }
        let (condition, mut reach) = (condition(&front), front.globs());
        reach.sort();
        reach.extend(condition.clone().into_iter().chain(front.is_always_on().then(|| "always".to_owned())));
        Self { condition, reach: reach.join(" "), front, front_lines: line..body_line, body, units }
    }
}

pub(crate) fn condition(front: &FrontMatter<'_>) -> Option<String> {
    let description = text::spaced(&front.text("description").filter(|_| !front.is_a_note())?);
    let governs = |words: &&str| is_a_condition(words) || is_a_warning(words);
    let is_needed = !front.is_always_on() && (front.globs().is_empty() || narrows(&description));
    let sentences: Vec<&str> = description.split_inclusive(". ").flat_map(|part| part.split_inclusive('。')).collect();
    let telling: String = sentences.iter().copied().filter(governs).collect();
    let said = match description.len() {
        ..=MAX_CONDITION_BYTES => &description,
        _ if telling.is_empty() => *sentences.first()?,
        _ => &telling,
    };
    is_needed.then(|| said.trim().trim_end_matches(['.', '。']).to_owned())
}

/// "Use when editing tests" only repeats the globs beside it. "Only during an incident" does not.
fn narrows(description: &str) -> bool {
    let words = description.to_lowercase();
    ["only", "during", "unless", "until", "仅", "期间"].iter().any(|word| words.contains(word))
}

fn complete_note(units: &mut Vec<Unit>, front: &FrontMatter<'_>, body: &str, lines: RangeInclusive<usize>) {
    let description = front.text("description");
    if body.len() <= MAX_NOTE_BYTES && (description.is_some() || !units.is_empty()) {
        let first = units.first().map_or(*lines.start(), |unit| *unit.lines[0].start());
        let kept = body.trim().lines().map(str::trim_end).filter(|line| !line.is_empty() || body.contains("```"));
        let text = kept.collect::<Vec<_>>().join("\n");
        *units = vec![Unit { text, lines: vec![first..=first, first..=*lines.end()], ..Unit::default() }];
    }
    if let Some((description, first)) = description.zip(units.first_mut())
        && (is_a_rule(&description) && !is_a_rule(&first.text) || adds_to(&description, body))
    {
        first.text = if first.text.is_empty() { description } else { format!("{description}\n{}", first.text) };
    }
}

/// A description that only sums up the body shares most of its words, and all of its numbers.
fn adds_to(description: &str, body: &str) -> bool {
    let words = |text: &str| -> HashSet<String> {
        let runs = text.split(|letter: char| !letter.is_alphanumeric()).filter(|run| !run.is_empty());
        runs.flat_map(|run| match run.is_ascii() {
            true => vec![text::head(run, 5).to_lowercase()],
            false => run.chars().map(String::from).collect(),
        })
        .collect()
    };
    let (said, known) = (words(description), words(body));
    let mut new = said.difference(&known);
    new.clone().count() * 2 > said.len() || new.any(|word| word.contains(|letter: char| letter.is_ascii_digit()))
}

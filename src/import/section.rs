//! Chooses the words that go before a unit: those that govern it, and those that say what it is about.

use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::setting::Setting;
use crate::markdown::{Document, Piece, Unit, is_a_condition, is_a_warning, is_understood};
use crate::record::text::pattern;

const MAX_HEADINGS: usize = 3;

static FILE_TITLE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)^(?:\S+\.md|agents?(?: instructions)?|memory|instructions)$"));

pub(super) struct Sections {
    /// When the whole document applies.
    conditions: Vec<String>,
    /// A note's own name.
    name: Option<String>,
    /// Whether its title would be the same in all of its memories, and is worth keeping only if it governs them.
    has_idle_title: bool,
    is_understood: bool,
}

impl Sections {
    pub(super) fn of(document: &Document<'_>, setting: &Setting, file: &str) -> Self {
        let headings = document.units.iter().flatten().flat_map(|unit| &unit.headings);
        let mut titles = headings.filter(|(level, _)| *level == 1).map(|(_, title)| title);
        let first = titles.next();
        let has_one_title = titles.all(|title| Some(title) == first);
        // With no description, only its title or its name says when a file is asked for.
        let is_unexplained = document.front.is_on_request() && document.condition.is_none();
        let stem = Path::new(file).file_stem().filter(|_| is_unexplained && first.is_none() && setting.home.is_some());
        let stem = stem.map(|stem| stem.to_string_lossy().into_owned());
        Self {
            conditions: setting.condition.iter().chain(&document.condition).cloned().chain(stem).collect(),
            name: document.front.text("name").filter(|_| document.front.is_a_note()),
            has_idle_title: has_one_title && !is_unexplained,
            is_understood: is_understood(document.body),
        }
    }

    /// Returns them from the outermost in.
    pub(super) fn above<'a>(&'a self, unit: &'a Unit) -> Vec<&'a str> {
        let may_govern = |words: &str| !self.is_understood || is_a_warning(words) || is_a_condition(words);
        let has_other_words = unit.headings.len() > 1 || self.name.is_some() || !self.conditions.is_empty();
        let is_telling = |(level, heading): &&(usize, Piece)| {
            let is_the_title = *level == 1 && self.has_idle_title && has_other_words;
            !FILE_TITLE.is_match(&heading.text) && (!is_the_title || may_govern(&heading.text))
        };
        let headings = unit.headings.iter().filter(is_telling).map(|(_, heading)| &*heading.text);
        let titles = self.name.as_deref().into_iter().chain(headings).map(|title| title.trim_end_matches([':', '：']));
        let titles: Vec<&str> = titles.filter(|title| !title.is_empty()).collect();
        let (outer, inner) = titles.split_at(titles.len().saturating_sub(MAX_HEADINGS));
        let conditions = self.conditions.iter().map(String::as_str);
        conditions.chain(outer.iter().filter(|title| may_govern(title)).chain(inner).copied()).collect()
    }
}

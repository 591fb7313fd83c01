//! Pins a citation to its text, and finds that text again.
//!
//! A quote outlives edits elsewhere in the file, which a hash or a line number does not.

use std::ops::Range;
use std::sync::OnceLock;

use super::origin::Wordings;
use crate::record::text::unix_line_ends;

/// A file's text, split once for all the citations into it.
#[derive(Debug)]
pub(super) struct Content {
    text: String,
    /// Each line's number and place, without indentation and blank lines: formatters change those freely.
    lines: Vec<(usize, Range<usize>)>,
    pub wordings: OnceLock<Wordings>,
}

impl Content {
    pub(super) fn new(text: &str) -> Self {
        let text = unix_line_ends(text).into_owned();
        let mut lines = Vec::new();
        let mut start = 0;
        for (number, end) in (1..).zip(memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()])) {
            let line = &text[start..end];
            let (first, last) = (end - line.trim_start().len(), start + line.trim_end().len());
            lines.extend(Some((number, first..last)).filter(|(_, place)| !place.is_empty()));
            start = end + 1;
        }
        Self { text, lines, wordings: OnceLock::new() }
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// Returns the memory that it takes.
    pub(super) fn bytes(&self) -> usize {
        self.text.len() + size_of_val(&*self.lines)
    }

    pub(super) fn line_of(&self, text: &str) -> Option<usize> {
        self.text.find(text).map(|offset| self.text[..offset].matches('\n').count() + 1)
    }

    /// Whether `name` stands anywhere, other than as part of a longer name.
    pub(super) fn has_word(&self, name: &str) -> bool {
        let is_letter = |character: char| character.is_ascii_alphanumeric() || character == '_';
        self.text.match_indices(name).any(|(start, _)| {
            !self.text[..start].ends_with(is_letter) && !self.text[start + name.len()..].starts_with(is_letter)
        })
    }

    /// Returns the lines that are not blank, from the one with this number on.
    fn lines_from(&self, first: usize) -> &[(usize, Range<usize>)] {
        &self.lines[self.lines.partition_point(|(number, _)| *number < first)..]
    }

    fn spell<'a>(&'a self, lines: &'a [(usize, Range<usize>)]) -> impl Iterator<Item = &'a str> {
        lines.iter().map(|(_, place)| &self.text[place.clone()])
    }
}

/// What part of a file is cited.
#[derive(Debug, PartialEq)]
pub(super) enum Locator<'a> {
    WholeFile,
    /// First and last, counted from 1.
    Lines(usize, usize),
    Text(&'a str),
}

impl<'a> Locator<'a> {
    /// Reads `12`, `12-14`, `L12-L14`, `#L12`, `line 12` and `lines 12-14` as lines, and the rest as text.
    pub(super) fn parse(locator: &'a str) -> Self {
        let lower = locator.to_ascii_lowercase();
        let range =
            ["lines", "line", "#", ":"].iter().fold(&*lower, |rest, lead| rest.strip_prefix(lead).unwrap_or(rest));
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        let number = |text: &str| text.trim().trim_start_matches('l').parse().ok();
        match (number(first), number(last)) {
            (Some(first), Some(last)) => Self::Lines(first, last),
            _ if locator.is_empty() => Self::WholeFile,
            _ => Self::Text(locator),
        }
    }

    /// Returns the quote to store, or what keeps it from being cited. The message follows the file's name.
    pub(super) fn pin(&self, content: &Content) -> Result<Option<String>, String> {
        let quote = match *self {
            Self::WholeFile => return Ok(None),
            Self::Text(text) if content.text.contains(&*unix_line_ends(text)) => unix_line_ends(text).into_owned(),
            Self::Text(_) => return Err("does not hold the cited text".into()),
            Self::Lines(first, last) => {
                let count = || content.text.lines().count();
                if first == 0 || first > last || (content.lines_from(last).is_empty() && last > count()) {
                    let cited = if first == last { format!("line {first}") } else { format!("lines {first}-{last}") };
                    return Err(format!("has no {cited}: it has {}", count()));
                }
                let onwards = content.lines_from(first);
                content
                    .spell(&onwards[..onwards.len() - content.lines_from(last + 1).len()])
                    .collect::<Vec<_>>()
                    .join("\n")
            }
        };
        match quote {
            blank if blank.is_empty() => Err("is blank at the cited lines".into()),
            garbled if garbled.contains([char::REPLACEMENT_CHARACTER, '\0']) => {
                Err("is not UTF-8 or UTF-16 text at the cited lines".into())
            }
            quote => Ok(Some(quote)),
        }
    }

    /// Returns the first and last line that `quote` now has, looking from the cited line onwards and then from the top.
    pub(super) fn find(&self, quote: &str, content: &Content) -> Option<(usize, usize)> {
        let Self::Lines(hint, _) = *self else {
            return content.line_of(quote).map(|first| (first, first + quote.matches('\n').count()));
        };
        let length = quote.lines().count().max(1);
        let mut runs = content.lines_from(hint).windows(length).chain(content.lines.windows(length));
        runs.find(|run| content.spell(run).eq(quote.lines())).map(|run| (run[0].0, run[length - 1].0))
    }
}

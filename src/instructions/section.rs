//! Edits the list under `## Memories`. Lines that are not ours stay as they are, byte for byte and in their order.
//!
//! An item of ours has its receipt in a comment at the end of its first line. One of several lines also ends with a
//! comment on a line of its own.

use std::sync::LazyLock;

use regex::Regex;

use crate::markdown::{self, Form};
use crate::record::hidden::without_controls;
use crate::record::text::pattern;
use crate::selection::Receipt;

const HEADING: &str = "Memories";
const END: &str = "<!-- /govmem -->";
pub(crate) const MARK: &str = "<!-- govmem ";

static COMMENT: LazyLock<Regex> = LazyLock::new(|| pattern(r"<!-- govmem (\S+) -->(.*)"));
static ITEM_START: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\s*[-*+] "));
static BULLET: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:[-*+] |  )"));

/// A file's text as lines, each with its own line end.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Document {
    lines: Vec<String>,
    line_end: &'static str,
}

/// What to do with an item of ours.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fate {
    Remove,
    /// It should have the approved text.
    Keep,
}

/// An item that was removed or restored.
pub(crate) struct Revised {
    pub receipt: Receipt,
    pub fate: Fate,
    /// Its lines that were not the approved ones, and are gone with it.
    pub edits: Vec<String>,
}

impl Document {
    pub(crate) fn new(text: &str) -> Self {
        let line_end =
            if text.split_inclusive('\n').next().is_some_and(|line| line.ends_with("\r\n")) { "\r\n" } else { "\n" };
        Self { lines: text.split_inclusive('\n').map(str::to_owned).collect(), line_end }
    }

    pub(super) fn text(&self) -> String {
        self.lines.concat()
    }

    /// Returns the words of each item of ours, with its line.
    pub(crate) fn items(mut self) -> Vec<(usize, String)> {
        let marked: Vec<usize> =
            (1..).zip(&self.lines).filter_map(|(number, line)| receipt_of(line).map(|_| number)).collect();
        let mut words = Vec::new();
        self.revise(|_, found| {
            words.push(found.to_owned());
            None
        });
        marked.into_iter().zip(words).collect()
    }

    /// Gives each item its fate. `fate_of` gets its receipt and its words, and also returns its approved text, or
    /// nothing if it is not ours.
    pub(crate) fn revise(&mut self, mut fate_of: impl FnMut(&Receipt, &str) -> Option<(Fate, String)>) -> Vec<Revised> {
        let (old, mut revised, mut copied) = (std::mem::take(&mut self.lines), Vec::new(), 0);
        for (marked, receipt) in old.iter().enumerate().filter_map(|(number, line)| Some((number, receipt_of(line)?))) {
            if marked < copied {
                continue;
            }
            let place = item_start(&old[copied..=marked]) + copied..marked + item_length(&old[marked..]);
            let Some((fate, text)) = fate_of(&receipt, &words_of(&old[place.clone()])) else { continue };
            let approved = self.item(&text, Some(&receipt));
            let (is_intact, others) = compare(&old[place.clone()], &approved);
            if is_intact && fate == Fate::Keep {
                continue;
            }
            self.lines.extend_from_slice(&old[copied..place.start]);
            self.lines.extend(approved.into_iter().filter(|_| fate == Fate::Keep));
            // Beside an intact text, the other lines are a person's own. Otherwise they may be ours, reworded.
            let (kept, edits) = if is_intact { (others, Vec::new()) } else { (Vec::new(), others) };
            self.lines.extend(kept.iter().map(|line| format!("{line}{}", self.line_end)));
            revised.push(Revised { receipt, fate, edits });
            copied = place.end;
        }
        self.lines.extend_from_slice(&old[copied..]);
        revised
    }

    /// Adds items at the end of the section, or of a new one at the end of the file. Returns the first one's line.
    pub(crate) fn append<'a>(
        &mut self,
        items: impl IntoIterator<Item = (&'a str, Option<&'a Receipt>)>,
    ) -> Result<usize, &'static str> {
        let items: Vec<String> = items.into_iter().flat_map(|(text, receipt)| self.item(text, receipt)).collect();
        if items.is_empty() {
            return Ok(0);
        }
        if self.section_end().is_none() {
            self.insert(self.lines.len(), vec![format!("## {HEADING}{}", self.line_end)], false);
        }
        let end = self.section_end().ok_or("ends inside a code block or a comment, so nothing can be added to it")?;
        let continues_a_list = BULLET.is_match(&self.lines[end - 1]);
        Ok(self.insert(end, items, continues_a_list) + 1)
    }

    /// Inserts lines with a blank one on either side where they would run into others. Returns where they start.
    fn insert(&mut self, at: usize, mut new: Vec<String>, joins_the_line_before: bool) -> usize {
        let has_text = |line: Option<&String>| line.is_some_and(|line| !line.trim().is_empty());
        if has_text(self.lines.get(at)) {
            new.push(self.line_end.into());
        }
        let needs_a_gap = !joins_the_line_before && has_text(self.lines[..at].last());
        if let Some(before) = self.lines[..at].last_mut().filter(|before| !before.ends_with('\n')) {
            before.push_str(self.line_end);
        }
        self.lines.splice(at..at, needs_a_gap.then(|| self.line_end.to_owned()).into_iter().chain(new));
        at + usize::from(needs_a_gap)
    }

    /// Returns the place after the section's last line of text.
    fn section_end(&self) -> Option<usize> {
        // A lone CR ends a line for the parser, and not in `lines`.
        let text = self.text().replace("\r\n", "\n").replace('\r', " ");
        let passages = markdown::passages(&text);
        let is_outermost =
            |line: usize| self.lines.get(line - 1).is_some_and(|line| !line.starts_with([' ', '-', '>']));
        let mut headings =
            passages.iter().filter(|passage| passage.form == Form::Heading && is_outermost(passage.line));
        headings.find(|heading| heading.text.eq_ignore_ascii_case(HEADING))?;
        let next = headings.next().map_or(self.lines.len(), |heading| heading.line - 1);
        self.lines[..next].iter().rposition(|line| !line.trim().is_empty()).map(|last| last + 1)
    }

    fn item(&self, text: &str, receipt: Option<&Receipt>) -> Vec<String> {
        let safe = markdown::without_directives(&without_controls(text));
        // Not even in code may a text pass for one of our comments.
        let safe = safe.replace(MARK, "<!--\\ govmem ").replace(END, "<!--\\ /govmem -->");
        // After a fence, the comment would be taken for the code's language.
        let safe = if safe.starts_with("```") || safe.starts_with("~~~") { format!("\n{safe}") } else { safe };
        let (first, rest) = safe.split_once('\n').map_or((&*safe, None), |(first, rest)| (first, Some(rest)));
        let mark = receipt.map(|receipt| format!(" {MARK}{receipt} -->")).unwrap_or_default();
        let further = rest.into_iter().flat_map(|rest| rest.split('\n').chain(receipt.map(|_| END)));
        let lines = [format!("- {}", format!("{first}{mark}").trim_start())]
            .into_iter()
            .chain(further.map(|line| format!("  {line}")));
        lines.map(|line| format!("{}{}", line.trim_end(), self.line_end)).collect()
    }
}

/// Takes off the `paths` that an exported item says in front of its memory's text, if it has any.
pub(crate) fn without_paths(words: &str) -> Option<&str> {
    Some(words.strip_prefix("For `")?.split_once("`: ")?.1)
}

fn receipt_of(line: &str) -> Option<Receipt> {
    // Most files have no item, and the pattern is slow to compile.
    line.find(MARK)?;
    COMMENT.captures(line)?[1].parse().ok()
}

/// Returns an item without its bullet and our comments.
fn words_of(item: &[String]) -> String {
    let lines: Vec<_> = item.iter().filter(|line| line.trim() != END).map(|line| COMMENT.replace(line, "")).collect();
    ITEM_START.replace(&lines.concat(), "").lines().map(str::trim).collect::<Vec<_>>().join("\n").trim().to_owned()
}

/// A formatter may have wrapped the first line, which leaves the comment on a later one: the last of `lines`.
fn item_start(lines: &[String]) -> usize {
    let paragraph = lines.iter().enumerate().rev().take_while(|(_, line)| !line.trim().is_empty());
    let mut wrapped = paragraph.enumerate().take_while(|(back, (_, line))| *back == 0 || !line.contains(MARK));
    wrapped.find(|(_, (_, line))| ITEM_START.is_match(line)).map_or(lines.len() - 1, |(_, (number, _))| number)
}

/// Says whether an item still has all of the approved words, however they are wrapped, and returns its other lines.
fn compare(item: &[String], approved: &[String]) -> (bool, Vec<String>) {
    let squeezed = |line: &str| line.split_whitespace().collect::<String>();
    let whole: String = approved.iter().map(|line| squeezed(line)).collect();
    let (mut rest, mut others) = (whole.strip_prefix('-').unwrap_or(&whole), Vec::new());
    for (index, line) in item.iter().map(|line| line.trim_end()).enumerate() {
        let remark = COMMENT.captures(line).and_then(|parts| parts.get(2)).map_or("", |remark| remark.as_str());
        let own = &line[..line.len() - remark.len()];
        match rest.strip_prefix(&squeezed(&if index == 0 { ITEM_START.replace(own, "") } else { own.into() })) {
            Some(after) => {
                rest = after;
                others.extend((!remark.trim().is_empty()).then(|| format!("- {}", remark.trim())));
            }
            None => others.push(line.to_owned()),
        }
    }
    (rest.is_empty(), others)
}

/// Without its closing comment, an item is taken to be one line: what is indented under it may be a person's.
fn item_length(lines: &[String]) -> usize {
    let belongs =
        |line: &&String| (line.starts_with([' ', '\t']) || line.trim().is_empty()) && receipt_of(line).is_none();
    lines[1..].iter().take_while(belongs).position(|line| line.trim() == END).map_or(1, |end| end + 2)
}

//! Edits the list under `## Memories`. Lines that are not ours stay as they are, byte for byte and in their order.
//!
//! An item of ours has its receipt in a comment at the end of its first line. One of several lines also ends with a
//! comment on a line of its own.

use std::sync::LazyLock;

use regex::Regex;

use crate::markdown::{self, Form};
use crate::recall::Receipt;
use crate::record::hidden::without_controls;
use crate::record::text::pattern;

const HEADING: &str = "Memories";
const END: &str = "<!-- /govmem -->";
pub(super) const MARK: &str = "<!-- govmem ";

static FIRST_LINE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\s*[-*+] .*<!-- govmem (\S+) -->\s*$"));
static BULLET: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:[-*+] |  )"));

/// A file's text as lines, each with its own line end.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Document {
    lines: Vec<String>,
    line_end: &'static str,
}

/// What to do with an item that has a receipt.
pub(crate) enum Fate<'a> {
    /// It is another registry's.
    Leave,
    Remove,
    /// It should have this text.
    Keep(&'a str),
}

impl Document {
    pub(super) fn new(text: &str) -> Self {
        let line_end =
            if text.split_inclusive('\n').next().is_some_and(|line| line.ends_with("\r\n")) { "\r\n" } else { "\n" };
        Self { lines: text.split_inclusive('\n').map(str::to_owned).collect(), line_end }
    }

    pub(super) fn text(&self) -> String {
        self.lines.concat()
    }

    /// Gives each item with a receipt its fate, and returns the receipts of those whose lines that changed.
    pub(crate) fn revise<'a>(&mut self, mut fate_of: impl FnMut(&Receipt) -> Fate<'a>) -> Vec<Receipt> {
        let (old, mut changed, mut start) = (std::mem::take(&mut self.lines), Vec::new(), 0);
        while start < old.len() {
            let receipt = receipt_of(&old[start]);
            let item = &old[start..start + receipt.as_ref().map_or(1, |_| item_length(&old[start..]))];
            let new = receipt.as_ref().and_then(|receipt| match fate_of(receipt) {
                Fate::Leave => None,
                Fate::Remove => Some(Vec::new()),
                Fate::Keep(text) => Some(self.item(text, Some(receipt))),
            });
            // An editor may have changed the line ends, or dropped the last.
            match new.filter(|new| !new.iter().map(|line| line.trim_end()).eq(item.iter().map(|line| line.trim_end())))
            {
                Some(new) => {
                    self.lines.extend(new);
                    changed.extend(receipt);
                }
                None => self.lines.extend_from_slice(item),
            }
            start += item.len();
        }
        changed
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
        let has_text =
            |line: Option<&String>| line.is_some_and(|line| !line.trim_start_matches('\u{FEFF}').trim().is_empty());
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
        let passages = markdown::passages(text.trim_start_matches('\u{FEFF}'));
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
        let (first, rest) = safe.split_once('\n').map_or((&*safe, None), |(first, rest)| (first, Some(rest)));
        let mark = receipt.map(|receipt| format!(" {MARK}{receipt} -->")).unwrap_or_default();
        let further = rest.into_iter().flat_map(|rest| rest.split('\n').chain(receipt.map(|_| END)));
        let lines = [format!("- {first}{mark}")].into_iter().chain(further.map(|line| format!("  {line}")));
        lines.map(|line| format!("{}{}", line.trim_end(), self.line_end)).collect()
    }
}

fn receipt_of(line: &str) -> Option<Receipt> {
    FIRST_LINE.captures(line).filter(|_| line.contains(MARK))?[1].parse().ok()
}

/// Without its closing comment, an item is taken to be one line: what is indented under it may be a person's.
fn item_length(lines: &[String]) -> usize {
    let belongs =
        |line: &&String| (line.starts_with([' ', '\t']) || line.trim().is_empty()) && receipt_of(line).is_none();
    lines[1..].iter().take_while(belongs).position(|line| line.trim() == END).map_or(1, |end| end + 2)
}

//! Text for a person. Every string passes through `printable` here, so stored text cannot drive the terminal.

use std::fmt::{self, Display, Write};

use anstyle::{AnsiColor, Style};
use governed_memory::checks::Outcome;
use governed_memory::{Reason, Status, Timestamp, printable};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const PENDING: Style = AnsiColor::Yellow.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();

/// A run of text in one style, on one line.
#[derive(Clone)]
pub struct Span {
    style: Style,
    text: String,
}

pub fn span(style: Style, text: impl Display) -> Span {
    Span { style, text: printable(&text.to_string()).replace('\n', " ↵ ").replace('\t', " ") }
}

pub fn plain(text: impl Display) -> Span {
    span(PLAIN, text)
}

pub fn status(status: Status) -> Span {
    let style = match status {
        Status::Promoted => GOOD,
        Status::Quarantine => PENDING,
        Status::Damaged => BAD,
        _ => FAINT,
    };
    span(style, status)
}

pub fn reason(reason: Reason) -> Span {
    span(if reason == Reason::Served { GOOD } else { PENDING }, reason)
}

pub fn outcome(outcome: Outcome) -> Span {
    let style = match outcome {
        Outcome::Passed => GOOD,
        Outcome::Violated => BAD,
        Outcome::Broken => PENDING,
        Outcome::Uncheckable => FAINT,
    };
    span(style, outcome)
}

pub fn line_diff(before: &str, after: &str) -> String {
    similar::TextDiff::from_lines(before, after)
        .unified_diff()
        .context_radius(0)
        .missing_newline_hint(false)
        .to_string()
}

pub fn date(time: Timestamp) -> String {
    time.to_string().chars().take("2027-01-31".len()).collect()
}

pub fn memories(count: usize) -> String {
    format!("{count} {}", if count == 1 { "memory" } else { "memories" })
}

/// For a noun whose plural ends in `s`.
pub fn count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl Span {
    pub fn padded(self, width: usize) -> Self {
        Self { text: format!("{:width$}", self.text), ..self }
    }
}

impl Display for Span {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{0}{1}{0:#}", self.style, self.text)
    }
}

#[derive(Default)]
pub struct Page(String);

impl Page {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn line(&mut self, text: impl Display) {
        self.spans([plain(text)]);
    }

    /// Writes spans on one line, a space apart.
    pub fn spans(&mut self, spans: impl IntoIterator<Item = Span>) {
        let spans: Vec<String> = spans.into_iter().map(|span| span.to_string()).collect();
        let _ = writeln!(self.0, "{}", spans.join(" "));
    }

    /// Writes text whole, with its line breaks.
    pub fn verbatim(&mut self, text: &str) {
        let _ = writeln!(self.0, "{}", printable(text));
    }

    /// Writes a unified diff, in colour.
    pub fn diff(&mut self, diff: &str) {
        for line in diff.lines() {
            let style = [('+', GOOD), ('-', BAD)].into_iter().find(|(sign, _)| line.starts_with(*sign));
            self.spans([span(style.map_or(FAINT, |(_, style)| style), line)]);
        }
    }

    /// Writes text whole, behind a bar, so that none of its lines can pass for one of ours.
    pub fn quote(&mut self, text: &str) {
        // Left to the terminal, a long line would go on outside the bar.
        let room = terminal_width().map_or(usize::MAX, |width| width.max(24) - 4);
        for line in printable(text).replace('\t', "    ").split('\n').flat_map(|line| textwrap::wrap(line, room)) {
            let _ = writeln!(self.0, "  {} {line}", span(FAINT, "│"));
        }
    }

    /// Aligns the rows. On a terminal, the last column is cut to fit.
    pub fn table(&mut self, rows: &[Vec<Span>]) {
        self.aligned(rows, terminal_width());
    }

    /// Aligns the rows, and cuts nothing.
    pub fn fields(&mut self, rows: &[Vec<Span>]) {
        self.aligned(rows, None);
    }

    fn aligned(&mut self, rows: &[Vec<Span>], room: Option<usize>) {
        let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
        let widest = |column| rows.iter().filter_map(|row| row.get(column)).map(|cell: &Span| cell.text.width()).max();
        let widths: Vec<usize> = (0..columns).filter_map(widest).collect();
        for row in rows {
            let Some((last, others)) = row.split_last() else { continue };
            let mut used = 0;
            for (cell, width) in others.iter().zip(&widths) {
                let _ = write!(self.0, "{cell}{:1$}", "", width + 2 - cell.text.width());
                used += width + 2;
            }
            let text =
                room.map_or_else(|| last.text.clone(), |room| cut(&last.text, room.saturating_sub(used).max(20)));
            let _ = writeln!(self.0, "{}", Span { style: last.style, text });
        }
    }
}

fn terminal_width() -> Option<usize> {
    terminal_size::terminal_size_of(std::io::stdout()).map(|(width, _)| usize::from(width.0))
}

fn cut(text: &str, room: usize) -> String {
    if text.width() <= room {
        return text.to_owned();
    }
    let mut width = 0;
    let fits = |character: &char| {
        width += character.width().unwrap_or(0);
        width < room
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

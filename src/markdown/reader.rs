//! Folds the parser's events into passages.

use std::ops::Range;
use std::rc::Rc;
use std::sync::LazyLock;

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd, TextMergeWithOffset};
use regex::Regex;

use super::wrappers::without_wrapper_tags;
use super::{Form, Mark, MarkKind, Passage};
use crate::record::text::{head, pattern};

/// Keeps deeply nested lists from costing the square of their size.
const MAX_CONTEXT_BYTES: usize = 512;

/// A space in a name is escaped, or the name is in quotes. Kiro has a form of its own.
static INCLUDE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?:^|[\s(（：，\p{Han}])@(?:"([^"\n]+)"|((?:\\ |[^\s,;()，。；（）、])*[\w/]))|#\[\[file:([^\]\n]+)\]\]"#,
    )
});

pub(super) fn read(body: &str, first_line: usize) -> Vec<Passage> {
    let unwrapped = without_wrapper_tags(body);
    let line_starts = body.match_indices('\n').map(|(offset, _)| offset + 1).collect();
    let mut reader = Reader { first_line, line_starts, ..Reader::default() };
    let parser = Parser::new_ext(&unwrapped, Options::ENABLE_TABLES | Options::ENABLE_TASKLISTS);
    for (event, place) in TextMergeWithOffset::new(parser.into_offset_iter()) {
        reader.take(event, &place, body);
    }
    reader.close();
    reader.passages
}

#[derive(Default)]
struct Reader {
    first_line: usize,
    line_starts: Vec<usize>,
    passages: Vec<Passage>,
    open: Option<Passage>,
    levels: Vec<HeadingLevel>,
    headings: Rc<[String]>,
    /// One for each list that is open.
    lead_ins: Vec<Rc<str>>,
}

impl Reader {
    fn take(&mut self, event: Event<'_>, place: &Range<usize>, source: &str) {
        let line = self.line_at(place.start);
        match event {
            Event::Start(Tag::CodeBlock(_)) => {
                self.begin(Form::Code, line);
                self.passage(line).last_line = self.line_at(place.end.saturating_sub(1));
            }
            Event::Start(tag) => self.start(tag, line),
            Event::End(TagEnd::Heading(level)) => self.enter_section(level),
            Event::End(TagEnd::List(_)) => {
                self.close();
                self.lead_ins.pop();
            }
            Event::End(TagEnd::Paragraph | TagEnd::Item | TagEnd::CodeBlock | TagEnd::TableHead | TagEnd::TableRow) => {
                self.close();
            }
            Event::End(TagEnd::TableCell) => self.passage(line).text.push_str(" | "),
            Event::Text(text) => self.words(&text, source.get(place.clone()).unwrap_or_default(), line),
            Event::Code(code) => {
                self.mark(MarkKind::Span, &code, line);
                self.passage(line).text.extend(["`", &code, "`"]);
            }
            Event::SoftBreak | Event::HardBreak => self.passage(line).text.push(' '),
            _ => {}
        }
    }

    fn line_at(&self, offset: usize) -> usize {
        self.first_line + self.line_starts.partition_point(|start| *start <= offset)
    }

    fn start(&mut self, tag: Tag<'_>, line: usize) {
        match tag {
            Tag::Heading { level, .. } => {
                self.close();
                let depth = self.levels.partition_point(|outer| *outer < level);
                self.levels.truncate(depth);
                self.headings = self.headings[..depth].into();
                self.begin(Form::Heading, line);
            }
            Tag::List(_) => {
                let is_nested = !self.lead_ins.is_empty();
                self.close();
                let introduces = |before: &&Passage| is_nested || before.text.ends_with([':', '：']);
                let words = self.passages.last().filter(introduces).map_or("", |before| &before.text);
                let outer = self.lead_ins.last().map_or("", |outer| outer);
                self.lead_ins.push(head(format!("{outer} {words}").trim(), MAX_CONTEXT_BYTES).into());
            }
            Tag::Item => self.begin(Form::Item, line),

            Tag::TableHead | Tag::TableRow => self.begin(Form::Row, line),
            Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => self.mark(MarkKind::Link, &dest_url, line),
            _ => {}
        }
    }

    fn words(&mut self, text: &str, written: &str, line: usize) {
        if self.passage(line).form != Form::Code && text.contains(['@', '#']) {
            // The written form keeps a backslash that escapes the `@`.
            for found in INCLUDE.captures_iter(written) {
                let name = found.iter().skip(1).flatten().next().map_or("", |name| name.as_str());
                self.mark(MarkKind::Include, &name.replace("\\ ", " "), line);
            }
        }
        self.passage(line).text.push_str(text);
    }

    fn mark(&mut self, kind: MarkKind, value: &str, line: usize) {
        let passage = self.passage(line);
        passage.marks.push(Mark { kind, value: value.to_owned(), line, offset: passage.text.len() });
    }

    fn enter_section(&mut self, level: HeadingLevel) {
        let title = self.open.as_ref().map_or("", |heading| head(heading.text.trim(), MAX_CONTEXT_BYTES)).to_owned();
        self.close();
        self.levels.push(level);
        self.headings = self.headings.iter().cloned().chain([title]).collect();
    }

    fn begin(&mut self, form: Form, line: usize) {
        self.close();
        self.passage(line).form = form;
    }

    fn passage(&mut self, line: usize) -> &mut Passage {
        self.open.get_or_insert_with(|| Passage {
            line,
            headings: Rc::clone(&self.headings),
            lead_in: self.lead_ins.last().cloned().unwrap_or_default(),
            ..Passage::default()
        })
    }

    fn close(&mut self) {
        if let Some(mut passage) = self.open.take() {
            let last_mark = passage.marks.last().map_or(0, |mark| mark.offset);
            passage.text.truncate(passage.text.trim_end().len().max(last_mark));
            self.passages.push(passage);
        }
    }
}

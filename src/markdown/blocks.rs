//! Splits a document into its outermost blocks, each with its own text as it was written.

use std::collections::HashSet;
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::line_breaks::are_wrapped;
use super::wrappers::{Wrappers, without_wrapper_tags};
use crate::record::hidden::{hidden_characters, is_ideograph};

/// Some lines of a document. Wrapped lines are joined, and blank ones outside code are dropped.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Piece {
    pub lines: RangeInclusive<usize>,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Block {
    /// Its level, and its words without markup.
    Heading(usize, Piece),
    Paragraph(Piece),
    /// A paragraph that has a statement on each line.
    Lines(Vec<Piece>),
    /// The number of its first item, if it is numbered, and its items with their bullets and children.
    List(Option<u64>, Vec<Piece>),
    Code(Piece),
    /// The cells of each row, the header's first.
    Table(Vec<(usize, Vec<String>)>),
    Comment(Piece),
    /// What a tag around the next block says of it.
    Label(Rc<Piece>),
}

/// `body` has LF line ends and no front matter, and starts on line `first_line`.
pub(crate) fn blocks(body: &str, first_line: usize) -> Vec<Block> {
    let unwrapped = without_wrapper_tags(body);
    let events: Vec<_> = Parser::new_ext(&unwrapped, Options::ENABLE_TABLES).into_offset_iter().collect();
    let source =
        Source { body, first_line, line_starts: body.match_indices('\n').map(|(offset, _)| offset + 1).collect() };
    let (mut blocks, mut wrappers) = (Vec::new(), Wrappers::default());
    for events in children(&events) {
        match source.block(events) {
            None => wrappers.pass(&body[events[0].1.clone()], source.line_at(events[0].1.start)),
            Some(block @ (Block::Heading(..) | Block::Comment(_))) => blocks.push(block),
            Some(block) => blocks.extend(wrappers.labels().cloned().map(Block::Label).chain([block])),
        }
    }
    blocks
}

type Events<'a> = [(Event<'a>, Range<usize>)];

/// Yields the events of each element at the top of `events`, with its start and end.
fn children<'a, 'b>(mut events: &'a Events<'b>) -> impl Iterator<Item = &'a Events<'b>> {
    std::iter::from_fn(move || {
        let mut depth = 0_usize;
        let last = events.iter().position(|(event, _)| {
            depth = match event {
                Event::Start(_) => depth + 1,
                Event::End(_) => depth.saturating_sub(1),
                _ => depth,
            };
            depth == 0
        })?;
        let element;
        (element, events) = events.split_at(last + 1);
        Some(element)
    })
}

fn inside<'a, 'b>(element: &'a Events<'b>) -> impl Iterator<Item = &'a Events<'b>> {
    children(element.get(1..element.len() - 1).unwrap_or_default())
}

struct Source<'a> {
    body: &'a str,
    first_line: usize,
    line_starts: Vec<usize>,
}

impl Source<'_> {
    fn block(&self, events: &Events<'_>) -> Option<Block> {
        let Event::Start(tag) = &events[0].0 else { return None };
        Some(match tag {
            Tag::Heading { level, .. } => {
                Block::Heading(*level as usize, Piece { text: words(events), ..self.piece(events) })
            }
            Tag::List(start) => Block::List(*start, inside(events).map(|item| self.piece(item)).collect()),
            Tag::CodeBlock(_) => Block::Code(self.piece(events)),
            Tag::Table(_) => {
                Block::Table(inside(events).map(|row| (self.line_at(row[0].1.start), self.cells(row))).collect())
            }
            Tag::HtmlBlock if is_a_comment(&self.body[events[0].1.clone()]) => Block::Comment(self.piece(events)),
            _ => match self.piece(events) {
                Piece { lines, text } if *tag == Tag::Paragraph && is_line_by_line(&lines, &text) => {
                    let line = |(line, text): (usize, &str)| Piece { lines: line..=line, text: text.trim().to_owned() };
                    Block::Lines(lines.zip(text.lines()).map(line).collect())
                }
                piece => Block::Paragraph(piece),
            },
        })
    }

    /// The parser drops the cells that have no column, so they come last, as one.
    fn cells(&self, row: &Events<'_>) -> Vec<String> {
        let end = inside(row).last().map_or(row[0].1.end, |cell| cell[0].1.end);
        let surplus = self.body.get(end..row[0].1.end).unwrap_or_default().trim_matches(['|', ' ', '\t', '\n']);
        let cells = inside(row).map(|cell| &self.body[cell[0].1.clone()]);
        cells.chain([surplus]).map(|cell| cell.trim().replace("\\|", "|")).collect()
    }

    fn line_at(&self, offset: usize) -> usize {
        self.first_line + self.line_starts.partition_point(|start| *start <= offset)
    }

    fn piece(&self, events: &Events<'_>) -> Piece {
        let place = &events[0].1;
        let start = self.body[..place.start].rfind('\n').map_or(0, |end| end + 1);
        let written = self.body[start..place.end].trim_end();
        let lines_of = |place: &Range<usize>| self.line_at(place.start)..=self.line_at(place.end.saturating_sub(1));
        let continued: Vec<usize> = (events.iter())
            .filter(|(event, _)| matches!(event, Event::SoftBreak | Event::HardBreak))
            .map(|(_, place)| self.line_at(place.start) + 1)
            .collect();
        let code: Vec<_> = events
            .iter()
            .filter(|(event, _)| *event == Event::End(TagEnd::CodeBlock))
            .map(|(_, place)| lines_of(place))
            .collect();
        let is_code = |line: usize| {
            code.get(code.partition_point(|block| *block.end() < line)).is_some_and(|block| block.contains(&line))
        };

        let (first, indent) = (self.line_at(start), written.len() - written.trim_start().len());
        let bare: Vec<&str> =
            written.split('\n').map(|line| line.trim_start_matches(['>', ' ', '\t']).trim_end()).collect();
        let is_prose =
            |run: &&[usize]| bare.get(run[0] - 1 - first..=run[run.len() - 1] - first).is_none_or(are_wrapped);
        let wrapped: Vec<usize> = continued.chunk_by(|a, b| a + 1 == *b).filter(is_prose).flatten().copied().collect();
        let mut text = String::new();
        for (number, line) in (first..).zip(written.split('\n')) {
            if wrapped.binary_search(&number).is_ok() {
                join_wrapped(&mut text, bare[number - first]);
            } else if is_code(number) || !line.trim().is_empty() {
                let margin = line.bytes().take(indent).take_while(u8::is_ascii_whitespace).count();
                text.extend([if text.is_empty() { "" } else { "\n" }, line[margin..].trim_end()]);
            }
        }
        Piece { lines: first..=first + written.matches('\n').count(), text }
    }
}

fn is_line_by_line(lines: &RangeInclusive<usize>, text: &str) -> bool {
    lines.end() > lines.start() && text.matches('\n').count() == lines.end() - lines.start()
}

fn is_a_comment(html: &str) -> bool {
    html.split("-->").map(str::trim).all(|part| part.is_empty() || part.starts_with("<!--"))
}

fn join_wrapped(text: &mut String, line: &str) {
    let is_chinese = |character: char| is_ideograph(character) || "，。；：、（）".contains(character);
    // `**Owner**: x` on a line of its own is a field, not the rest of a sentence.
    let is_a_field = line.starts_with("**") && line.contains([':', '：']);
    let joint = match (text.ends_with(is_chinese), line.starts_with(is_chinese)) {
        _ if is_a_field => "\n",
        (true, true) => "",
        _ => " ",
    };
    text.extend([joint, line]);
}

fn words(events: &Events<'_>) -> String {
    let word = |(event, _): &(Event<'_>, _)| match event {
        Event::Text(text) => text.to_string(),
        Event::Code(code) => format!("`{code}`"),
        Event::SoftBreak => " ".into(),
        _ => String::new(),
    };
    let mut words: String = events.iter().map(word).collect();
    // What is left of a deleted emoji would have all under the heading refused.
    let stray: HashSet<char> = hidden_characters(&words).map(|(_, character)| character).collect();
    words.retain(|character| !stray.contains(&character));
    words.split_whitespace().collect::<Vec<_>>().join(" ")
}

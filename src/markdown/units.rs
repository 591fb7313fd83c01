//! Gathers a document's blocks into units that each make sense alone.

use std::collections::HashSet;
use std::iter::Peekable;
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::sync::LazyLock;

use regex::Regex;

use super::blocks::{Block, Piece};
use super::line_breaks::has_stop;
use super::orders::{is_a_condition, is_a_rule, is_a_warning, is_understood};
use crate::record::text::pattern;

/// Each unit repeats its headings and lead-in, so a file could otherwise give the square of its size.
pub(crate) const MAX_TEXT_MIB: usize = 128;
/// A longer list is split, with its lead-in repeated, so that each part fits the default budget.
const MAX_LIST_BYTES: usize = 1200;
/// A few labelled values this short describe one thing, and say little apart.
const MAX_FORM_BYTES: usize = 320;
const MAX_TITLE_BYTES: usize = 100;
const MAX_LABEL_CHARACTERS: usize = 41;
const MAX_CAPTION_BYTES: usize = 160;
const BELOW_ALL_LEVELS: usize = 7;

static BULLET: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[-*+]\s+(?:\[[ xX]\]\s+)?"));
static FIELD: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[-*+]\s+\*\*[^*\n]+(?:\*\*[:：]|[:：]\*\*)[^\n]+$"));
static LEAD_IN: LazyLock<Regex> = LazyLock::new(|| pattern(r"[:：][*_]*$"));
static POINTS_AHEAD: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)\b(?:following|follows|below|these)\b|folgend|sigu?i?ente|segu?i?e?nte|suivant|следующ|以下|下列|如下|下面|次の|다음",
    )
});
/// One sentence at most. Whatever its language, it may say what the items under it are.
static CAPTION: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:[^\n.!?。！？]|[.!?]\S)*[.!?。！？]?$"));
static CONNECTIVE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:\p{Ll}{1,5}|(?i:or|and|nor|also)[:,]?|(?:或者?|以及|和)：?)$"));
/// A few bold words that are no sentence, or a numbered bold label, stand for a heading.
static BOLD_TITLE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^\*\*(?:(?:[^*\s]{1,20} ){0,3}[^*\s]{0,20}[^*\s.!。！:：]\*\*|[0-9]+\. [^*\n]{1,60}\*\*[^\n.:：]{0,60})$")
});
static AFTERTHOUGHT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)^\W*(?:why|how to apply|原因|如何应用)\W*[:：]|^\W*note\W*(?:these|they)\b"));

#[derive(Debug, Default)]
pub(crate) struct Unit {
    /// With their levels, the outermost first.
    pub headings: Vec<(usize, Piece)>,
    pub text: String,
    /// Its own lines, and then those that it shares, such as a lead-in's.
    pub lines: Vec<RangeInclusive<usize>>,
    pub is_comment: bool,
}

impl Unit {
    fn push(&mut self, piece: &Piece) {
        self.text.extend([if self.text.is_empty() { "" } else { "\n" }, &piece.text]);
        self.lines.push(piece.lines.clone());
    }
}

/// Returns nothing if they would hold more text than a file may give.
pub(super) fn units(blocks: Vec<Block>) -> Option<Vec<Unit>> {
    let mut gatherer = Gatherer::default();
    let mut blocks = blocks.into_iter().peekable();
    while let Some(block) = blocks.next() {
        gatherer.take(block, &mut blocks);
        if gatherer.is_overfull() {
            return None;
        }
    }
    gatherer.flush_lead_in();
    Some(gatherer.units)
}

/// Blocks of one shape in a row are the items of whatever leads in to the first.
#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Code,
    List,
    Table,
    Quote,
    /// A paragraph that is no sentence, such as a command.
    Fragment,
}

impl Shape {
    fn of(block: &Block) -> Option<Self> {
        match block {
            Block::Code(_) => Some(Self::Code),
            Block::List(None | Some(1), _) => Some(Self::List),
            Block::Table(_) => Some(Self::Table),
            Block::Paragraph(piece) if piece.text.starts_with('>') => Some(Self::Quote),
            Block::Paragraph(piece) if !has_stop(&piece.text) => Some(Self::Fragment),
            _ => None,
        }
    }
}

#[derive(Default)]
struct Gatherer {
    units: Vec<Unit>,
    headings: Vec<(usize, Piece)>,
    lead_in: Vec<Piece>,
    /// What led in to the latest block, and that block's shape.
    governing: Option<(Vec<Piece>, Shape)>,
    /// The labels in the lead-in, unless that has just been emptied.
    labels: HashSet<Rc<Piece>>,
    /// Where the units of this section start.
    section_start: usize,
    /// The unit that holds the latest numbered list of this section.
    procedure: Option<usize>,
    /// Roughly what has been copied so far.
    bytes: usize,
}

impl Gatherer {
    fn take(&mut self, block: Block, rest: &mut Peekable<impl Iterator<Item = Block>>) {
        match block {
            Block::Heading(level, title) => self.enter_section(level, title),
            Block::Paragraph(piece) if is_a_title(&piece, rest.peek()) => {
                self.enter_section(BELOW_ALL_LEVELS, Piece { text: piece.text.replace("**", ""), ..piece });
            }
            Block::Paragraph(piece) if self.governing.is_some() && CONNECTIVE.is_match(&piece.text) => {
                self.extend_last(&piece);
            }
            Block::Paragraph(piece) if AFTERTHOUGHT.is_match(&piece.text) && self.lead_in.is_empty() => {
                self.extend_last(&piece);
            }
            Block::Paragraph(piece) if leads_in(&piece.text, rest.peek()) => self.lead_in.push(piece),
            Block::Lines(lines) => self.take_lines(&lines, rest),
            Block::Label(piece) => self.add_label(&piece),
            Block::Comment(piece) => {
                self.units.push(Unit { lines: vec![piece.lines], is_comment: true, ..Unit::default() });
            }
            block => self.take_governed(block),
        }
    }

    fn enter_section(&mut self, level: usize, title: Piece) {
        // A lead-in before subsections is about them. Each repeats it, so a long or far one must be a warning.
        let outer = self.headings.last().map_or(0, |(outer, _)| *outer);
        if let [lead_in] = &self.lead_in[..]
            && outer < level
            && ((outer > 1 && lead_in.text.len() <= MAX_TITLE_BYTES) || is_a_warning(&lead_in.text))
        {
            self.headings.extend(self.lead_in.pop().map(|lead_in| (level - 1, lead_in)));
        }
        self.flush_lead_in();
        self.headings.retain(|(outer, _)| *outer < level);
        self.headings.push((level, title));
        (self.section_start, self.procedure, self.governing) = (self.units.len(), None, None);
    }

    /// The lines stay together while they fit, since any of them may govern those after it.
    fn take_lines(&mut self, lines: &[Piece], rest: &mut Peekable<impl Iterator<Item = Block>>) {
        if lines.iter().map(|line| line.text.len()).sum::<usize>() <= MAX_LIST_BYTES {
            let text = lines.iter().map(|line| &*line.text).collect::<Vec<_>>().join("\n");
            let span = lines.first().zip(lines.last()).map(|(first, last)| *first.lines.start()..=*last.lines.end());
            return span
                .into_iter()
                .for_each(|lines| self.take(Block::Paragraph(Piece { lines, text: text.clone() }), rest));
        }
        let is_a_lead_in = |line: &Piece| LEAD_IN.is_match(&line.text);
        for run in lines.chunk_by(|a, b| is_a_lead_in(a) == is_a_lead_in(b)) {
            match run.iter().all(is_a_lead_in) {
                true => self.lead_in.extend_from_slice(run),
                false => self.add_each(run.iter().cloned(), None),
            }
        }
        self.governing = None;
    }

    fn take_governed(&mut self, block: Block) {
        let shape = Shape::of(&block);
        let reaches_on = |(lead_in, before): &(Vec<Piece>, Shape)| {
            shape.is_some_and(|shape| shape == *before || lead_in.iter().any(|piece| is_a_warning(&piece.text)))
        };
        let earlier = self.governing.take().filter(|earlier| self.lead_in.is_empty() && reaches_on(earlier));
        let joins = |last: &mut Unit| match &block {
            Block::Code(code) if earlier.is_some() => last.text.len() + code.text.len() <= MAX_LIST_BYTES,
            Block::Code(code) => is_shown_by(last, code),
            _ => false,
        };
        let is_joined = self.lead_in.is_empty() && self.last().is_some_and(joins);
        if let Some((lead_in, _)) = earlier {
            self.lead_in = lead_in;
        }
        // A tag's label comes again by itself, and ends with the tag.
        let said: Vec<Piece> = self.lead_in.iter().filter(|piece| !self.labels.contains(*piece)).cloned().collect();
        self.bytes += said.iter().map(|piece| piece.text.len()).sum::<usize>();
        self.governing = shape.filter(|_| !said.is_empty()).map(|shape| (said, shape));
        match block {
            Block::Code(piece) if is_joined => {
                self.lead_in.clear();
                self.extend_last(&piece);
            }
            Block::Paragraph(piece) | Block::Code(piece) => self.add(&[piece]),
            Block::List(Some(start), items) => self.add_steps(start, &items),
            Block::List(None, items) => self.add_items(&items),
            Block::Table(rows) => self.add_rows(&rows),
            _ => {}
        }
    }

    fn is_overfull(&self) -> bool {
        self.bytes > MAX_TEXT_MIB << 20
    }

    fn keep(&mut self, unit: Unit) {
        let headings: usize = unit.headings.iter().map(|(_, heading)| heading.text.len()).sum();
        self.bytes += headings + unit.text.len() + size_of_val(&*unit.lines);
        self.units.push(unit);
    }

    fn last(&mut self) -> Option<&mut Unit> {
        self.units[self.section_start..].last_mut().filter(|last| !last.is_comment)
    }

    /// An open tag's label comes again before each block.
    fn add_label(&mut self, label: &Rc<Piece>) {
        if self.lead_in.is_empty() {
            self.labels = HashSet::new();
            // What forbids a list goes on forbidding inside the tags that follow it.
            let forbidding =
                self.governing.iter().flat_map(|(lead_in, _)| lead_in).filter(|piece| is_a_warning(&piece.text));
            self.lead_in.extend(forbidding.cloned());
        }
        self.bytes += label.text.len();
        if self.labels.insert(Rc::clone(label)) {
            self.lead_in.push(Piece::clone(label));
        }
    }

    fn extend_last(&mut self, piece: &Piece) {
        match self.last() {
            Some(last) => last.push(piece),
            None => self.add(std::slice::from_ref(piece)),
        }
    }

    /// Makes one unit of the lead-in and `pieces`.
    fn add(&mut self, pieces: &[Piece]) {
        let mut unit = Unit { headings: self.headings.clone(), ..Unit::default() };
        std::mem::take(&mut self.lead_in).iter().chain(pieces).for_each(|piece| unit.push(piece));
        self.keep(unit);
    }

    /// Makes a unit of each piece, with the lead-in before it.
    fn add_each(&mut self, pieces: impl Iterator<Item = Piece>, shared: Option<&RangeInclusive<usize>>) {
        let lead_in = std::mem::take(&mut self.lead_in);
        let words: Vec<&str> = lead_in.iter().map(|piece| &*piece.text).collect();
        for piece in pieces {
            let text = words.iter().copied().chain([&*piece.text]).collect::<Vec<_>>().join(" ");
            let lines =
                [piece.lines].into_iter().chain(lead_in.iter().map(|piece| piece.lines.clone())).chain(shared.cloned());
            self.keep(Unit { headings: self.headings.clone(), text, lines: lines.collect(), is_comment: false });
            if self.is_overfull() {
                return;
            }
        }
    }

    fn flush_lead_in(&mut self) {
        if !self.lead_in.is_empty() {
            self.add(&[]);
        }
    }

    /// Code or prose between two steps ends a list, for the parser. The numbering shows that the procedure goes on.
    fn add_steps(&mut self, first_number: u64, steps: &[Piece]) {
        self.add(steps);
        let start = *self.procedure.take().filter(|_| first_number > 1).get_or_insert(self.units.len() - 1);
        for later in self.units.split_off(start + 1) {
            if later.is_comment {
                self.units.push(later);
                continue;
            }
            self.units[start].text.extend(["\n", &later.text]);
            self.units[start].lines.extend(later.lines);
        }
        self.procedure = Some(start);
    }

    fn add_items(&mut self, items: &[Piece]) {
        let is_a_checklist = items.iter().all(|item| item.text.get(1..).is_some_and(|rest| rest.starts_with(" [ ] ")));
        let is_a_field = |item: &Piece| FIELD.is_match(&item.text) && !is_a_rule(&item.text);
        let bytes: usize = items.iter().map(|item| item.text.len()).sum();
        let is_a_form = items.len() > 1 && bytes <= MAX_FORM_BYTES && items.iter().all(is_a_field);
        if is_a_form || ((is_a_checklist || !self.lead_in.is_empty()) && bytes <= MAX_LIST_BYTES) {
            return self.add(items);
        }
        self.add_each(items.iter().map(without_bullet), None);
    }

    fn add_rows(&mut self, rows: &[(usize, Vec<String>)]) {
        let Some(((header_line, names), rows)) = rows.split_first().filter(|(_, rows)| !rows.is_empty()) else {
            return;
        };
        let row = |(line, cells): &(usize, Vec<String>)| {
            let filled = names.iter().zip(cells).filter(|(_, cell)| !cell.is_empty());
            let fields =
                filled.map(|(name, cell)| if name.is_empty() { cell.clone() } else { format!("{name}: {cell}") });
            Piece { lines: *line..=*line, text: fields.collect::<Vec<_>>().join("; ") }
        };
        self.add_each(rows.iter().map(row).filter(|row| !row.text.is_empty()), Some(&(*header_line..=header_line + 1)));
    }
}

fn leads_in(paragraph: &str, next: Option<&Block>) -> bool {
    LEAD_IN.is_match(paragraph)
        || match next {
            Some(Block::Code(_)) => true,
            Some(Block::List(..) | Block::Table(_)) => {
                let may_govern = || !is_understood(paragraph) || is_a_warning(paragraph) || is_a_condition(paragraph);
                let is_a_label = paragraph.chars().count() <= MAX_LABEL_CHARACTERS && !has_stop(paragraph);
                POINTS_AHEAD.is_match(paragraph)
                    || (is_a_label && !paragraph.contains('\n'))
                    || (paragraph.len() <= MAX_CAPTION_BYTES && CAPTION.is_match(paragraph) && may_govern())
            }
            _ => false,
        }
}

fn is_a_title(paragraph: &Piece, next: Option<&Block>) -> bool {
    BOLD_TITLE.is_match(&paragraph.text)
        && !is_a_rule(&paragraph.text)
        && !matches!(next, None | Some(Block::Heading(..)))
}

/// Code after a whole list is its example.
fn is_shown_by(unit: &Unit, code: &Piece) -> bool {
    let is_a_list = unit.text.contains('\n') && !unit.text.ends_with("```");
    LEAD_IN.is_match(&unit.text) || (is_a_list && unit.text.len() + code.text.len() <= MAX_LIST_BYTES)
}

fn without_bullet(item: &Piece) -> Piece {
    let text = BULLET.replace(&item.text, "");
    let children = text.lines().skip(1).filter(|line| line.starts_with([' ', '\t']) && !line.trim().is_empty());
    let margin = children.map(|line| line.len() - line.trim_start_matches([' ', '\t']).len()).min().unwrap_or(0);
    let lines =
        text.lines().map(|line| &line[line.bytes().take(margin).take_while(|byte| b" \t".contains(byte)).count()..]);
    Piece { lines: item.lines.clone(), text: lines.collect::<Vec<_>>().join("\n") }
}

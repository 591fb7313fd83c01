//! Reads CommonMark, with tables and front matter, into passages or into units that know their lines.

mod blocks;
mod claim;
mod documents;
mod escape;
mod front_matter;
mod likeness;
mod line_breaks;
mod orders;
mod reader;
mod units;
mod wording;
mod wrappers;

use std::rc::Rc;

pub(crate) use blocks::Piece;
pub(crate) use claim::Claim;
pub(crate) use documents::{Document, MAX_LINES, condition, documents, tidy};
pub(crate) use escape::{with_directives, without_directives};
pub(crate) use front_matter::FrontMatter;
pub(crate) use likeness::{Holders, Terms};
pub(crate) use orders::{is_a_condition, is_a_rule, is_a_warning, is_understood};
pub(crate) use units::{MAX_TEXT_MIB, Unit};
pub(crate) use wording::wording;

/// Stands for the code that reads units, in the caches that hold what it found.
pub(crate) const MAKER: u64 = crate::disk::made_by!(
    "blocks.rs",
    "documents.rs",
    "front_matter.rs",
    "line_breaks.rs",
    "orders.rs",
    "reader.rs",
    "units.rs",
    "wording.rs",
    "wrappers.rs",
    "../record/text.rs"
);

/// A run of text that a reader takes in at once.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Passage {
    pub form: Form,
    /// Its first line, from 1.
    pub line: usize,
    /// Its last line, if it is a block of code.
    pub last_line: usize,
    /// The headings that it stands under, outermost first.
    pub headings: Rc<[String]>,
    /// What introduces it: the items around a nested item, and the paragraph before a list if that ends in a colon.
    pub lead_in: Rc<str>,
    /// Its words without markup, and its code spans in backticks.
    pub text: String,
    pub marks: Vec<Mark>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Form {
    #[default]
    Paragraph,
    Heading,
    /// A list item's own text, without its children.
    Item,
    Row,
    /// A fenced or indented block of code.
    Code,
}

/// Something in a passage that is more than words.
#[derive(Debug, PartialEq)]
pub(crate) struct Mark {
    pub kind: MarkKind,
    pub value: String,
    pub line: usize,
    /// Where in the passage's text it starts.
    pub offset: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MarkKind {
    Span,
    /// The target of a link or an image.
    Link,
    /// What follows an `@` in running text, by which several hosts include a file.
    Include,
}

/// Returns the passages of a document, in order. Front matter is passed over, whether or not it is valid YAML.
pub(crate) fn passages(document: &str) -> Vec<Passage> {
    let document = crate::record::text::unix_line_ends(document);
    let (front, body) = document.split_at(FrontMatter::of(&document).length);
    reader::read(body, 1 + front.matches('\n').count())
}

/// Returns the files that a document includes with `@`, as it spells them.
pub(crate) fn includes(document: &str) -> Vec<String> {
    let marks =
        document.contains('@').then(|| passages(document)).into_iter().flatten().flat_map(|passage| passage.marks);
    let included = marks.filter(|mark| mark.kind == MarkKind::Include);
    included.filter_map(|mark| Some(mark.value.split('#').next()?.to_owned())).collect()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    fn marks(document: &str) -> Vec<(MarkKind, String, usize)> {
        let marks = passages(document).into_iter().flat_map(|passage| passage.marks);
        marks.map(|mark| (mark.kind, mark.value, mark.line)).collect()
    }

    #[test]
    fn passages_keep_their_headings_and_lead_ins() {
        let document =
            "# A\n## B\nDo this:\n\n- one\n  - *two*\n- `three`\n\nAfter\n## C\n|x|y|\n|-|-|\n|1|2|\n```\n# no\n```";
        let outline = |passage: Passage| {
            let Passage { line, form, headings, lead_in, text, .. } = passage;
            format!("{line} {form:?} {} <{lead_in}> {text}", headings.join("/"))
        };
        assert_eq!(
            passages(document).into_iter().map(outline).collect::<Vec<_>>(),
            [
                "1 Heading  <> A",
                "2 Heading A <> B",
                "3 Paragraph A/B <> Do this:",
                "5 Item A/B <Do this:> one",
                "6 Item A/B <Do this: one> two",
                "7 Item A/B <Do this:> `three`",
                "9 Paragraph A/B <> After",
                "10 Heading A <> C",
                "11 Row A/C <> x | y |",
                "13 Row A/C <> 1 | 2 |",
                "14 Code A/C <> # no",
            ]
        );
    }

    #[rstest]
    #[case::span("a\nb `c`", MarkKind::Span, "c", 2)]
    #[case::crlf("a\r\n\r\n`c`\r\n", MarkKind::Span, "c", 3)]
    #[case::after_front_matter("---\nglobs: **/*.rs, `x`\n---\n`c`", MarkKind::Span, "c", 4)]
    #[case::after_a_rule("---\n\nText `c`\n\n---\n", MarkKind::Span, "c", 3)]
    #[case::inside_a_wrapper_tag("<rules>\n- use `c`\n</rules>", MarkKind::Span, "c", 2)]
    #[case::reference("[a][b]\n\n[b]: docs/a.md", MarkKind::Link, "docs/a.md", 1)]
    #[case::include("See\n@docs/my_notes_.md, not a@b.org or `x`", MarkKind::Include, "docs/my_notes_.md", 2)]

    fn marks_know_their_lines(
        #[case] document: &str,
        #[case] kind: MarkKind,
        #[case] value: &str,
        #[case] line: usize,
    ) {
        let found: Vec<_> = marks(document).into_iter().filter(|mark| mark.0 == kind).collect();
        assert_eq!(found, [(kind, value.to_owned(), line)]);
    }

    #[rstest]
    #[case::fence("```md\n`a` [b](c) @d/e <!-- f -->\n```")]
    #[case::fence_in_a_wrapper_tag("<example>\n```\n`a`\n\n`b`\n```\n</example>")]
    #[case::block_comment("<!--\n`a`\n\n`b`\n-->")]
    fn code_and_comments_hold_no_marks(#[case] document: &str) {
        assert_eq!(marks(document), []);
    }
}

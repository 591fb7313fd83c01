//! The few shapes of sentence, in English and Chinese, that a look at one file can settle.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::record::Probe;
use crate::record::text::pattern;

const MAX_SENTENCE_BYTES: usize = 1024;
const QUOTED: &str = r#"`[^`\n]+`|"[^"\n]+"|“[^”\n]+”|「[^」\n]+」"#;

/// `FILE` and `TEXT` stand for the operands. A negation comes before the sentence that it would otherwise match.
const SHAPES: [(Probe, &str); 15] = [
    (
        Probe::Lacks,
        "FILE (?:(?<ban>must not|mustn't|should not|shouldn't|must never|should never|never)|does not|doesn't) (?:contain|mention|include)s? TEXT",
    ),
    (Probe::Contains, "FILE (?:contains|mentions|includes|(?<ban>must|should) (?:contain|mention|include)) TEXT"),
    (Probe::Absent, "FILE (?:(?<ban>must not|should not|must never) exist|does not exist|doesn't exist|is absent)"),
    (Probe::Exists, "FILE (?:exists|is present|(?<ban>must|should) exist)"),
    (Probe::Absent, "(?:there is no|there's no|there are no|no) FILE"),
    (Probe::Uncommitted, "(?<ban>never|do not|don't) (?:commit|check in) FILE"),
    (Probe::Absent, "(?<ban>never|do not|don't) (?:create|add|(?<edit>write|touch)) FILE"),
    (
        Probe::Lacks,
        "FILE[中里内]?(?:(?<ban>不得|不能|不应该?|不可以?|不要|不允许|禁止|严禁)|不|没有)(?:包含|含有|出现|提到|提及)TEXT",
    ),
    (Probe::Contains, "FILE[中里内]?(?<ban>必须|应该?)?(?:包含|含有|提到|提及)了?TEXT"),
    (Probe::Absent, "FILE(?:(?<ban>不得|不能|不应该?)|不)存在"),
    (Probe::Absent, "(?:(?:项目|仓库)[中里]?)?(?:不存在|没有)FILE"),
    (Probe::Exists, "FILE(?<ban>必须|应该?)?存在"),
    (Probe::Exists, "存在FILE"),
    (Probe::Uncommitted, "(?<ban>(?:永远|千万|绝对)?不要|不得|禁止|严禁|切勿|请勿|绝不)提交FILE"),
    (Probe::Absent, "(?<ban>(?:永远|千万|绝对)?不要|不得|禁止|严禁|切勿|请勿|绝不)(?:创建|新建|添加)FILE"),
];

static COMPILED: LazyLock<Vec<(Probe, Regex)>> = LazyLock::new(|| {
    let english_file = format!(
        r"(?:the )?(?:(?<noun>file|path|folder|directory) )?(?<file>{QUOTED}|[^\s`]+?)(?: (?<after>files?|folder|directory))?"
    );
    let chinese_file = format!(
        r"(?<noun>文件夹?|目录|路径)?\s*(?<file>{QUOTED}|[!-~]+?|[^\s`]+?\.[A-Za-z0-9]+)\s*(?<after>文件夹?|目录)?\s*"
    );
    let compile = |probe, shape: &str| {
        let file = if shape.is_ascii() { &english_file } else { &chinese_file };
        let filled = shape.replace("FILE", file).replace("TEXT", &format!(r"\s*(?<text>{QUOTED}|[^\s`，；]+?)"));
        (probe, pattern(&format!(r"(?i)^(?:{})\s*[.。!！]?$", filled.replace(' ', r"\s+").replace('\'', "['’]"))))
    };
    SHAPES.into_iter().map(|(probe, shape)| compile(probe, shape)).collect()
});

static PROHIBITION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        // A bullet, emphasis or a short label may come first.
        r"(?i)^(?:[^:：.。\n]{1,60}[:：])?[\s*_-]*(?:please )?(?:(?:never|do not|don['’]t)[\s*]|(?:永远|千万)?不要|绝不|[切请]勿|严禁|禁止)",
        r"|^(?:[^.。!！,，;；\n]|\.\S)*?(?:\smust\s+(?:not|never)\s|不得[^不了已])",
    ))
});

/// Whether a text opens with "never" or "do not", says "must not" in its first clause, or has a forbidding shape.
pub(crate) fn is_prohibition(text: &str) -> bool {
    PROHIBITION.is_match(text) || Sentence::parse(text).is_some_and(|sentence| sentence.is_rule)
}

fn shape_of(text: &str) -> Option<(Probe, Captures<'_>)> {
    // Compiling the shapes takes longer than the rest of a capture, and most texts have none of their verbs.
    const VERBS: &[&str] = &[
        "exist", "contain", "mention", "include", "present", "absent", "no ", "never", "not ", "n't ", "n’t ", "存在",
        "包含", "含有", "出现", "提到", "提及", "没有", "提交", "创建", "新建", "添加",
    ];
    let lower = (text.len() <= MAX_SENTENCE_BYTES).then(|| text.to_lowercase())?;
    VERBS.iter().find(|verb| lower.contains(*verb))?;
    COMPILED.iter().find_map(|(probe, shape)| Some((*probe, shape.captures(text)?)))
}

/// A text that has one of the shapes.
pub(super) struct Sentence<'a> {
    pub probe: Probe,
    pub file: Operand<'a>,
    pub needle: Option<Operand<'a>>,
    pub noun: Option<Noun>,
    pub is_rule: bool,
    /// Its verb is "touch" or "write", which may only mean "leave it as it is".
    pub may_forbid_edits: bool,
}

/// Where a word such as "file" stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Noun {
    Before,
    After,
}

#[derive(Clone, Copy)]
pub(super) struct Operand<'a> {
    pub text: &'a str,
    pub is_quoted: bool,
}

impl<'a> Sentence<'a> {
    pub(super) fn parse(text: &'a str) -> Option<Self> {
        let (probe, parts) = shape_of(text)?;
        let has = |group: &str| parts.name(group).is_some();
        Some(Self {
            probe,
            file: Operand::of(parts.name("file")?.as_str()),
            needle: parts.name("text").map(|text| Operand::of(text.as_str())),
            noun: has("noun").then_some(Noun::Before).or(has("after").then_some(Noun::After)),
            is_rule: has("ban"),
            may_forbid_edits: has("edit"),
        })
    }
}

impl<'a> Operand<'a> {
    fn of(written: &'a str) -> Self {
        let pairs = [('`', '`'), ('"', '"'), ('\'', '\''), ('“', '”'), ('「', '」')];
        let inside = pairs.into_iter().find_map(|(open, close)| written.strip_prefix(open)?.strip_suffix(close));
        Self { text: inside.unwrap_or(written), is_quoted: inside.is_some() }
    }

    /// Whether it is lower-case letters or ideographs, with nothing that marks a name.
    pub(super) fn is_a_plain_word(self) -> bool {
        !self.is_quoted && self.text.chars().all(|character| character.is_alphabetic() && !character.is_uppercase())
    }
}

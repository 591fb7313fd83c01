//! Recognises the few sentences that a look at one file settles, in English and Chinese.
//!
//! A match counts as proof of the sentence, so it is narrow: the whole text has the shape, and its subject is a file.

use std::path::Path;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::Checkout;
use crate::record::text::pattern;
use crate::record::{Evidence, Probe};
use crate::workspace::{Mention, Workspace, folder_of, name_of, plain_path};

const MAX_SENTENCE_BYTES: usize = 1024;
const QUOTED: &str = r#"`[^`\n]+`|"[^"\n]+"|“[^”\n]+”|「[^」\n]+」"#;

/// `FILE` and `TEXT` stand for the operands. A negation comes before the sentence that it would otherwise match.
/// The group `ban` makes a rule; `edit` is a verb that may only mean "leave it as it is".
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
    (Probe::Absent, "(?:不存在|没有)FILE"),
    (Probe::Exists, "FILE(?<ban>必须|应该?)?存在"),
    (Probe::Exists, "存在FILE"),
    (Probe::Uncommitted, "(?<ban>(?:永远|千万|绝对)?不要|不得|禁止|严禁|切勿|请勿|绝不)提交FILE"),
    (Probe::Absent, "(?<ban>(?:永远|千万|绝对)?不要|不得|禁止|严禁|切勿|请勿|绝不)(?:创建|新建|添加)FILE"),
];

static COMPILED: LazyLock<Vec<(Probe, Regex)>> = LazyLock::new(|| {
    let english_file = format!(
        r"(?:the )?(?:(?<noun>file|path|folder|directory) )?(?<file>{QUOTED}|[^\s`]+?)(?: (?<after>file|folder|directory))?"
    );
    let chinese_file = format!(
        r"(?<noun>文件夹?|目录|路径)?\s*(?<file>{QUOTED}|[!-~]+?|[^\s`]+?\.[A-Za-z0-9]+)\s*(?<after>文件夹?|目录)?\s*"
    );
    let compile = |probe, shape: &str| {
        let file = if shape.is_ascii() { &english_file } else { &chinese_file };
        let filled = shape.replace("FILE", file).replace("TEXT", &format!(r"\s*(?<text>{QUOTED}|[^\s`，；]+?)"));
        (probe, pattern(&format!(r"(?i)^(?:{})\s*[.。!！]?$", filled.replace(' ', r"\s+"))))
    };
    SHAPES.into_iter().map(|(probe, shape)| compile(probe, shape)).collect()
});

static PROHIBITION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)^[\s*_-]*(?:never\s|never\*|永远不要|绝不|切勿|严禁|禁止)|^(?:[^.。!！\n]|\.\S)*?(?:\smust\s+(?:not|never)\s|不得[^不了已])",
    )
});

/// Whether a text opens with "never", or says "must not" in its first sentence, or is a sentence of ours that forbids.
pub(crate) fn is_prohibition(text: &str) -> bool {
    PROHIBITION.is_match(text) || shape_of(text).is_some_and(|(_, parts)| parts.name("ban").is_some())
}

fn shape_of(text: &str) -> Option<(Probe, Captures<'_>)> {
    // Compiling the shapes takes longer than the rest of a capture, and most texts have none of their verbs.
    const VERBS: [&str; 21] = [
        "exist", "contain", "mention", "include", "present", "absent", "no ", "never", "not ", "n't ", "存在", "包含",
        "含有", "出现", "提到", "提及", "没有", "提交", "创建", "新建", "添加",
    ];
    let lower = (text.len() <= MAX_SENTENCE_BYTES).then(|| text.to_lowercase())?;
    VERBS.iter().find(|verb| lower.contains(*verb))?;
    COMPILED.iter().find_map(|(probe, shape)| Some((*probe, shape.captures(text)?)))
}

impl Checkout {
    /// Returns the check that settles `text`, if it has one of the shapes. It is verified if it holds now.
    pub(crate) fn statement_in(&self, text: &str) -> Option<Evidence> {
        let (files, (probe, parts)) = (self.workspace()?, shape_of(text)?);
        let (written, is_quoted) = unquoted(parts.name("file")?.as_str());
        let is_called_a_file = parts.name("noun").or(parts.name("after")).is_some();
        let is_positive = matches!(probe, Probe::Exists | Probe::Contains | Probe::Lacks);
        let is_file = is_called_a_file
            || (is_positive && files.has(written))
            || ((is_quoted || written.is_ascii()) && is_spelled_as_a_file(written, files));
        if !is_file || (is_positive && written.contains('*')) {
            return None;
        }
        let written = written.replace('\\', "/");
        let relative = Path::new(&written).strip_prefix(files.root()).unwrap_or(Path::new(&written));
        // One that leaves the root is kept as written, so that its check can say so.
        let path = plain_path(relative).unwrap_or_else(|| written.clone());
        let (needle, is_literal) = parts.name("text").map_or(("", true), |text| unquoted(text.as_str()));
        let mut evidence = Evidence::check(probe, &path, needle);
        evidence.verified = self.holds(&evidence);

        // "Never touch X", of a file that is there, and "X contains examples", were not meant to the letter.
        let may_be_prose = parts.name("edit").is_some() || !(is_literal || is_called_a_file);
        let is_of_a_folder = !needle.is_empty() && files.resolve(&path).is_ok_and(|found| found.is_dir());
        (!path.is_empty() && !is_of_a_folder && (evidence.verified || !may_be_prose)).then_some(evidence)
    }
}

fn unquoted(operand: &str) -> (&str, bool) {
    let pairs = [('`', '`'), ('"', '"'), ('\'', '\''), ('“', '”'), ('「', '」')];
    let inside = pairs.into_iter().find_map(|(open, close)| operand.strip_prefix(open)?.strip_suffix(close));
    (inside.unwrap_or(operand), inside.is_some())
}

/// Tells `.env` and `docs/old` from `.unwrap()` and `try/finally`.
fn is_spelled_as_a_file(written: &str, files: &Workspace) -> bool {
    let Some(mention) = Mention::in_span(written).filter(|_| !written.contains(['(', ':'])) else { return false };
    let folder = folder_of(&mention.path);
    let is_dotfile = name_of(&mention.path).starts_with('.') && written != ".NET";
    mention.names_a_file() || mention.ends_in_slash || is_dotfile || (!folder.is_empty() && files.has(folder))
}

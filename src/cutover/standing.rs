//! Tells from its words how surely a memory governs every change, when not all of a file can be pinned.

use std::sync::LazyLock;

use regex::RegexSet;

use crate::record::text;
use crate::registry::Details;

/// From here on, a memory is a standing rule.
pub(super) const STANDING: i32 = 2;

/// What each sign adds, once.
const SIGNS: [(i32, &str); 4] = [
    // It says that it holds for all work.
    (
        3,
        r"\b(?:every|each|all|any) (?:new |code )?(?:changes?|contributions?|commits?|prs?|pull requests?|edits?|tasks?|code)\b|\b(?:before|after|when|once) (?:you(?: are|'re)? )?(?:finish|done|complet|commit|submit|mak\w+ (?:any |code )?changes|writing|generating|editing|changing)|\banywhere\b|\bat all times\b|所有(?:代码|改动|修改|变更|提交)|每次(?:修改|提交|改动)|任何(?:修改|改动)|完成(?:前|之前|后)|提交(?:前|之前)",
    ),
    (
        2,
        r"\b(?:mandatory|required|critical|important|always|never|must|forbidden)\b|必须|务必|始终|禁止|严禁|不得|切勿|强制|重要",
    ),
    (
        1,
        r"\b(?:should|do not|don't|avoid|needs? to|make sure|ensure|prefer|instead of|only)\b|不要|应该|应当|避免|确保|优先|需要",
    ),
    (
        1,
        r"(?m)^[-*0-9. ]*(?:use|run|keep|follow|write|add|update|check|read|put|name|ask)\b|^[-* ]*(?:使用|运行|保持|遵循)",
    ),
];
/// What each adds in a heading, and then what [`HEADINGS`] does. "Critical rules" makes a rule of each line under it.
const IN_A_HEADING: [i32; 5] = [2, 1, 1, 0, 1];
const HEADINGS: &str = r"\b(?:rules?|requirements?|guidelines|conventions?|standards|style|checklist|polic(?:y|ies)|principles|mandatory|critical|important|always|never)\b|规范|约定|规则|要求|原则|注意";

#[expect(clippy::expect_used, reason = "the patterns are constants, and the tests compile them")]
static PATTERNS: LazyLock<RegexSet> = LazyLock::new(|| {
    let sources = SIGNS.iter().map(|(_, sign)| *sign).chain([HEADINGS]);
    RegexSet::new(sources.map(|source| source.replace(r"\b", r"(?-u:\b)"))).expect("the built-in patterns are valid")
});

pub(super) fn weight(memory_text: &str, details: &Details) -> i32 {
    let plain = |words: &str| words.to_lowercase().replace('’', "'").replace("**", "");
    let section = details.provenance.section.as_deref();
    let body = plain(text::without_section(memory_text, section).trim());
    // An example shows how; the rule is in the prose.
    let prose: String = body.split("```").step_by(2).collect();
    let signs: i32 = PATTERNS.matches(&prose).into_iter().filter_map(|index| Some(SIGNS.get(index)?.0)).sum();
    let heading = PATTERNS.matches(&plain(section.unwrap_or_default()));
    let from_heading = heading.iter().map(|sign| IN_A_HEADING[sign]).sum::<i32>();
    let is_about_git = details.commands.iter().any(|command| command.starts_with("git ") || command.starts_with("gh "));
    signs + from_heading + 2 * i32::from(is_about_git)
}

//! Tells from the words around a path that its writer does not expect it to be there.

use std::sync::LazyLock;

use regex::Regex;

use crate::markdown::{Mark, Passage};
use crate::record::text::pattern;

/// How far from a path its sentence is read.
const REACH_BYTES: usize = 200;

static PAST_SECTION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?i)change\s?log|release notes|recent (?:changes|updates)|^\W*(?:(?:version |change )?history|deprecated|removed)\W*$",
        r"|变更(?:记录|日志|历史)|更新(?:日志|记录)|版本历史|^\W*已(?:废弃|移除|删除)",
    ))
});
static GONE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?i)(?:\b(?:was|were|been|is|are|now|we|the)\s+|^\W*|[(—:]\s*)(?:removed|deleted|dropped|retired|renamed|replaced)\b",
        r"|\b(?:replaces|no longer|formerly|previously|used to be|(?:moved|migrated|extracted|split|renamed) (?:from|out)",
        r"|(?:was|were|been) moved|does not exist|doesn't exist|(?:is|are) gone)\b",
        r"|(?:已|被)经?(?:删除|移除|废弃|弃用|取代)|(?:删除|移除|取代)了|不再|不存在|原先|原来的|改名为|重命名为|迁移自",
    ))
});
static GENERATED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)\b(?:build (?:outputs?|artifacts?)|git-?ignored)\b|\bgenerated(?:\s+[^b\s]|\s*$|[^\s\w])|自动生成|构建产物",
    )
});
/// These stand before the path.
static UNWANTED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?i)\b(?:(?:never|not|don't|avoid) (?:re-?)?(?:create|creating|add|adding|introduce|commit|use|using|import)",
        r"|instead of|rather than|there is no|the old|the legacy|not)\W*$|\b(?:never|not|don't) (?:re-?)?(?:create|introduce|import)\b|\be\.g\.|\bfor example|\bsuch as\b|❌",
        r"|(?:不要|禁止|不得|勿)再?(?:创建|新建|使用|引入|提交)|而不是|旧的?\s*$|例如|比如",
    ))
});
/// An "e.g." in brackets that have closed is about something else.
static ASIDE: LazyLock<Regex> = LazyLock::new(|| pattern(r"[(（][^()（）]*[)）]"));
static SENTENCE_END: LazyLock<Regex> = LazyLock::new(|| pattern(r"[^.][^g][.!?;]\s|[。；！]"));

/// Whether the path is named as history, as an example, as a build's output, or as something not to have.
pub(super) fn is_not_a_claim(passage: &Passage, mark: &Mark) -> bool {
    let (before, after) = sentence_around(&passage.text, mark.offset);
    passage.headings.iter().any(|heading| PAST_SECTION.is_match(heading))
        || [&*passage.lead_in, before, after].into_iter().any(|words| GONE.is_match(words))
        || [&*passage.lead_in, before].into_iter().any(|words| GENERATED.is_match(words))
        || UNWANTED.is_match(&ASIDE.replace_all(before, ""))
}

fn sentence_around(text: &str, offset: usize) -> (&str, &str) {
    let boundary =
        |wanted: usize| (wanted.min(text.len())..=text.len()).find(|at| text.is_char_boundary(*at)).unwrap_or(0);
    let (before, after) =
        (&text[boundary(offset.saturating_sub(REACH_BYTES))..offset], &text[offset..boundary(offset + REACH_BYTES)]);
    let start = SENTENCE_END.find_iter(before).last().map_or(0, |end| end.end());
    (&before[start..], &after[..SENTENCE_END.find(after).map_or(after.len(), |end| end.end())])
}

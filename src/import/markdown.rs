//! Turns an instruction file, a rule file or a file of Claude's auto memory into candidates.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

use super::units::{Unit, units};
use super::wording::{is_a_rule, is_a_warning};
use super::{Source, cues, noise};
use crate::markdown::{self, FrontMatter, MarkKind};
use crate::record::text::{pattern, remark};
use crate::record::{Candidate, Kind, Privacy, Scope, Timestamp};
use crate::workspace::Mention;

/// A topic file up to this size is one memory, so that a note keeps its reason.
const MAX_NOTE_BYTES: usize = 1600;
const MAX_HEADINGS: usize = 3;

static RULE_MARKER: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i) *<!--\s*@rule\s+RL-[0-9a-f]+\s*-->"));
static FILE_TITLE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)^(?:\S+\.md|agents?(?: instructions)?|memory|instructions)$"));
static PERSONAL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)^\W*(?:about (?:me|the user)|user(?: profile| info| preferences)?|personal\b.*|个人.*|用户(?:信息|偏好))$",
    )
});
static INDEX_LINE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\[[^\]]*\]\(([^)/]+\.md)\)[^\n]*$"));

/// What a file's place says about its memories.
#[derive(Clone, Default)]
pub(super) struct Setting<'a> {
    /// The folder that it applies to, from the project's root.
    pub folder: String,
    /// The globs of the file that includes it.
    pub paths: Vec<String>,
    pub scope: Scope,
    pub keeps_noise: bool,
    /// Whether a personal note includes it.
    pub is_personal: bool,
    /// Whether a file of that name stands beside it, if this is an index of auto memory.
    pub has_sibling: Option<&'a dyn Fn(&str) -> bool>,
}

impl Setting<'_> {
    /// Returns the globs of a file that has this front matter.
    pub(super) fn globs(&self, front: &FrontMatter<'_>) -> Vec<String> {
        let own: Vec<String> = ["globs", "paths", "applyto"].iter().flat_map(|key| front.list(key)).collect();
        let is_everything = |glob: &String| matches!(&**glob, "*" | "**" | "**/*");
        match &*self.folder {
            _ if !own.is_empty() && !own.iter().any(is_everything) => {
                own.iter().map(|glob| self.anchored(glob)).collect()
            }
            "" => self.paths.clone(),
            folder => vec![format!("{}/**", globset::escape(folder))],
        }
    }

    fn anchored(&self, glob: &str) -> String {
        let (folder, depth) = (globset::escape(&self.folder), if glob.contains('/') { "" } else { "**/" });
        if folder.is_empty() { glob.to_owned() } else { format!("{folder}/{depth}{}", glob.trim_start_matches("./")) }
    }
}

pub(super) fn read(text: &str, setting: &Setting<'_>, source: &mut Source) {
    let mut left: BTreeMap<usize, &'static str> = (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim().is_empty())
        .map(|(number, _)| (number, "markup, or a heading with nothing under it"))
        .collect();
    let (mut rest, mut line) = (text, 1);
    while !rest.is_empty() {
        let (document, after) = rest.split_at(first_document_length(rest));
        read_document(document, line, setting, source, &mut left);
        if source.is_overfull() {
            return;
        }
        (rest, line) = (after, line + document.matches('\n').count());
    }
    let marks = markdown::passages(text).into_iter().flat_map(|passage| passage.marks);
    let included = marks.filter(|mark| mark.kind == MarkKind::Include).filter_map(|mark| {
        let is_a_file = Mention::in_span(mark.value.trim_start_matches('~'))?.names_a_file();
        is_a_file.then_some(mark.value)
    });
    source.references.extend(included);

    // Runs of lines with one reason are joined across the blank lines between them.
    let lines: Vec<&str> = text.lines().collect();
    for (number, reason) in left {
        match source.skipped.last_mut() {
            Some(run)
                if run.reason == reason
                    && lines[run.last_line..number - 1].iter().all(|line| line.trim().is_empty()) =>
            {
                run.last_line = number;
            }
            _ => source.skip(number..=number, reason),
        }
    }
}

/// mem0's coding plugin writes one document after another, each opening with an `id`.
fn first_document_length(text: &str) -> usize {
    let front = FrontMatter::of(text);
    let next = front.text("id").and_then(|_| text[front.length..].find("\n---\nid:"));
    next.map_or(text.len(), |offset| front.length + offset + 1)
}

fn read_document(
    text: &str,
    line: usize,
    setting: &Setting<'_>,
    source: &mut Source,
    left: &mut BTreeMap<usize, &'static str>,
) {
    let front = FrontMatter::of(text);
    let (body, body_line) = (&text[front.length..], line + text[..front.length].matches('\n').count());
    left.range_mut(line..body_line).for_each(|(_, reason)| *reason = "front matter");
    let note = Note::of(&front);

    let Some(mut units) = units(markdown::blocks(body, body_line)) else {
        source.bytes = usize::MAX;
        return;
    };
    let mut titles =
        units.iter().flat_map(|unit| &unit.headings).filter(|(level, _)| *level == 1).map(|(_, title)| &title.lines);
    let has_one_title = titles.next().is_none_or(|first| titles.all(|title| title == first));
    if note.is_some() && body.len() <= MAX_NOTE_BYTES {
        units = as_one(&units, body_line..=body_line + body.matches('\n').count(), body);
    }
    // A note's body may only give the reason for the order in its description.
    if let Some((order, first)) = note.as_ref().and(front.text("description")).zip(units.first_mut())
        && is_a_rule(&order)
        && !is_a_rule(&first.text)
    {
        first.text = format!("{order}\n{}", first.text);
    }
    // In a folder, "always" means whenever the agent works there.
    let (paths, is_pinned) = (setting.globs(&front), front.is_true("alwaysapply") && setting.folder.is_empty());
    let trigger = front.text("description").filter(|_| note.is_none()).and_then(|said| cues::trigger_of(&said));
    let runners = cues::test_runners_in(body);
    for unit in units {
        if let Some(reason) = reason_to_skip(&unit, setting, source) {
            let own = unit
                .lines
                .iter()
                .chain(unit.headings.iter().map(|(_, heading)| &heading.lines).filter(|_| reason == "a changelog"));
            for lines in own {
                left.range_mut(lines.clone()).for_each(|(_, old)| *old = reason);
            }
            continue;
        }
        for number in
            unit.lines.iter().chain(unit.headings.iter().map(|(_, heading)| &heading.lines)).cloned().flatten()
        {
            left.remove(&number);
        }
        let name = note.as_ref().and_then(|note| note.name.as_deref());
        let mut candidate = candidate(&unit, name, has_one_title).scope(setting.scope);
        let is_personal =
            setting.has_sibling.is_some() && unit.headings.iter().any(|(_, heading)| PERSONAL.is_match(&heading.text));
        if is_personal || setting.is_personal {
            candidate = candidate.privacy(Privacy::Private);
        }
        let draft = &mut candidate.0;
        (draft.paths, draft.pinned, draft.has_derived_cues) = (paths.clone(), is_pinned, true);
        draft.triggers.extend(trigger.clone());
        if paths.is_empty() {
            let heading = unit.headings.last().map_or("", |(_, heading)| &heading.text);
            draft.commands = cues::commands_of(heading, &unit.text, &runners);
        }
        source.add(*unit.lines[0].start(), note.iter().fold(candidate, |candidate, note| note.applied_to(candidate)));
        if source.is_overfull() {
            return;
        }
    }
}

fn as_one(units: &[Unit], lines: std::ops::RangeInclusive<usize>, body: &str) -> Vec<Unit> {
    let first = units.first().map(|unit| *unit.lines[0].start());
    let text = body
        .trim()
        .lines()
        .map(str::trim_end)
        .filter(|line| !line.is_empty() || body.contains("```"))
        .collect::<Vec<_>>()
        .join("\n");
    first.map(|first| Unit { text, lines: vec![first..=first, lines], ..Unit::default() }).into_iter().collect()
}

fn reason_to_skip(unit: &Unit, setting: &Setting<'_>, source: &mut Source) -> Option<&'static str> {
    let listed = INDEX_LINE.captures(&unit.text).map(|parts| parts[1].to_owned());
    if let Some(file) = listed.filter(|file| setting.has_sibling.is_some_and(|has_sibling| has_sibling(file))) {
        source.references.push(file);
        return Some("an index of files that are read themselves");
    }
    noise::never_a_memory(unit).or_else(|| noise::seldom_a_memory(unit).filter(|_| !setting.keeps_noise))
}

fn candidate(unit: &Unit, name: Option<&str>, has_one_title: bool) -> Candidate {
    // A document's title would be the same in all of its memories, so it is kept only where there is no other heading.
    let is_telling = |(level, heading): &&(usize, markdown::Piece)| {
        let is_the_title = *level == 1 && has_one_title && (unit.headings.len() > 1 || name.is_some());
        is_a_warning(&heading.text) || !(is_the_title || FILE_TITLE.is_match(&heading.text))
    };
    let titles = unit.headings.iter().filter(is_telling).map(|(_, heading)| heading.text.trim_end_matches([':', '：']));
    let titles: Vec<&str> = name.into_iter().chain(titles).filter(|title| !title.is_empty()).collect();
    let (outer, inner) = titles.split_at(titles.len().saturating_sub(MAX_HEADINGS));
    let section =
        outer.iter().filter(|title| is_a_warning(title)).chain(inner).copied().collect::<Vec<_>>().join(" > ");

    let body = RULE_MARKER.replace_all(&unit.text, "");
    let opens_a_block =
        body.contains('\n') && body.starts_with(['`', '~', '-', '*', '+', '>', '1', '#']) && !body.starts_with("**");
    let mut candidate = match (&*section, opens_a_block) {
        ("", _) => Candidate::new(&body),
        (section, true) => Candidate::new(&format!("{section}:\n{body}")).in_section(section),
        (section, false) => Candidate::new(&format!("{section}: {body}")).in_section(section),
    };
    // A label may come before the sentence.
    let second_line = body.lines().nth(1).filter(|line| line.starts_with(char::is_alphabetic));
    let opening = body.lines().next().into_iter().chain(second_line).take_while(|line| !line.starts_with("```"));
    let is_rule = opening.chain(titles.last().copied()).any(is_a_rule);
    candidate.0.kind = Some(if is_rule { Kind::Rule } else { Kind::Fact });
    candidate
}

/// The front matter of a topic file of Claude's auto memory, or of one of mem0's documents.
struct Note {
    name: Option<String>,
    sort: String,
    created_at: Option<Timestamp>,
    session: Option<String>,
}

impl Note {
    fn of(front: &FrontMatter<'_>) -> Option<Self> {
        let sort = front.text("type").unwrap_or_default().to_lowercase();
        let is_one = ["user", "feedback", "project", "reference"].contains(&&*sort) || front.text("id").is_some();
        is_one.then(|| Self {
            name: front.text("name"),
            sort,
            created_at: ["modified", "createdat"].iter().find_map(|key| front.text(key)?.parse().ok()),
            session: front.text("originsessionid").map(|session| remark(&session)),
        })
    }

    fn applied_to(&self, mut candidate: Candidate) -> Candidate {
        let draft = &mut candidate.0;
        if self.sort == "user" {
            draft.privacy = Privacy::Private;
        }
        if matches!(&*self.sort, "user" | "feedback") && draft.kind != Some(Kind::Rule) {
            draft.kind = Some(Kind::Preference);
        }
        (draft.created_at, draft.session) = (self.created_at, self.session.clone());
        candidate
    }
}

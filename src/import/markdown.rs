//! Turns an instruction file, a rule file or a file of an agent's own notes into candidates.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

use super::section::Sections;
use super::setting::Setting;
use super::{Source, codex, cues, noise};
use crate::markdown::{self, Document, FrontMatter, Unit, is_a_rule};
use crate::record::text::{pattern, remark};
use crate::record::{Candidate, Kind, Privacy, Timestamp};
use crate::workspace::name_of;

static PERSONAL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)^\W*(?:about (?:me|the user)|user(?: profile| info| preferences)?|personal\b.*|个人.*|用户(?:信息|偏好))$",
    )
});
/// Elsewhere in a sentence these words describe, as in "cached to avoid a second call".
static ADVICE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)^[\s*_]*(?:prefer|avoid)(?:[\s:*]|$)"));
static INDEX_LINE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\[[^\]]*\]\(([^)]+\.md)\)[^\n]*$"));

/// The lines that have given no memory so far, and why.
type Left = BTreeMap<usize, &'static str>;

pub(super) fn read(text: &str, setting: &Setting, source: &mut Source) {
    // Where git cannot make a symbolic link, it writes the link's target into a plain file.
    if !text.trim().contains('\n') && setting.has_neighbour(text.trim()) {
        source.references.push(text.trim().to_owned());
        return source.skip(1..=1, "a link to another file");
    }
    let mut left: Left = (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim().is_empty())
        .map(|(number, _)| (number, "markup, or a heading with nothing under it"))
        .collect();
    for document in markdown::documents(text) {
        read_document(&document, setting, source, &mut left);
        if source.is_overfull() {
            return;
        }
    }
    source.references.extend(markdown::includes(text));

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

fn read_document(document: &Document<'_>, setting: &Setting, source: &mut Source, left: &mut Left) {
    let Document { front, body, .. } = document;
    left.range_mut(document.front_lines.clone()).for_each(|(_, reason)| *reason = "front matter");
    let Some(units) = &document.units else {
        source.bytes = usize::MAX;
        return;
    };
    let (note, sections) = (Note::of(front), Sections::of(document, setting, &source.file));
    let is_an_index = name_of(&source.file).eq_ignore_ascii_case("MEMORY.md");
    // In a folder, "always" means whenever the agent works there.
    let (paths, is_pinned) = (setting.globs(front), front.is_always_on() && setting.folder.is_empty());
    let trigger = front.text("description").filter(|_| note.is_none()).and_then(|said| cues::trigger_of(&said));
    let (runners, unwanted) = (cues::test_runners_in(body), codex::unwanted(units, &setting.roots));
    for (index, unit) in units.iter().enumerate() {
        let headings = unit.headings.iter().map(|(_, heading)| &heading.lines);
        let skip = unwanted.get(index).copied().flatten();
        if let Some(reason) = skip.or_else(|| reason_to_skip(unit, setting, is_an_index, source)) {
            for lines in unit.lines.iter().chain(headings.filter(|_| skip.is_some() || reason == noise::CHANGELOG)) {
                left.range_mut(lines.clone()).for_each(|(_, old)| *old = reason);
            }
            continue;
        }
        for number in unit.lines.iter().chain(headings).cloned().flatten() {
            left.remove(&number);
        }
        let mut candidate = candidate(unit, &sections.above(unit)).scope(setting.scope);
        let is_personal = is_an_index && unit.headings.iter().any(|(_, heading)| PERSONAL.is_match(&heading.text));
        if is_personal || setting.is_personal {
            candidate = candidate.privacy(Privacy::Private);
        }
        let draft = &mut candidate.0;
        (draft.paths, draft.pinned, draft.has_derived_cues) = (paths.clone(), is_pinned, true);
        draft.wording = Some(document.wording(unit));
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

fn reason_to_skip(unit: &Unit, setting: &Setting, is_an_index: bool, source: &mut Source) -> Option<&'static str> {
    let listed = is_an_index.then(|| INDEX_LINE.captures(&unit.text)).flatten().map(|parts| parts[1].to_owned());
    if let Some(file) = listed.filter(|file| setting.has_neighbour(file)) {
        source.references.push(file);
        return Some("an index of files that are read themselves");
    }
    noise::never_a_memory(unit, setting).or_else(|| noise::seldom_a_memory(unit).filter(|_| !setting.keeps_noise))
}

fn candidate(unit: &Unit, titles: &[&str]) -> Candidate {
    let (body, section) = (&unit.text, titles.join(" > "));
    let opens_a_block = body.contains('\n')
        && body.starts_with(['`', '~', '-', '*', '+', '>', '1', '#', '<'])
        && !body.starts_with("**");
    let mut candidate = match (&*section, opens_a_block) {
        ("", _) => Candidate::new(body),
        (section, true) => Candidate::new(&format!("{section}:\n{body}")).in_section(section),
        (section, false) => Candidate::new(&format!("{section}: {body}")).in_section(section),
    };
    // A label may come before the sentence, and each line may be a sentence of its own.
    let further = body.lines().skip(1).take_while(|line| line.starts_with(char::is_alphabetic));
    let opening = body.lines().take(1).chain(further).take_while(|line| !line.starts_with("```"));
    let is_rule = opening.chain(titles.last().copied()).any(|line| is_a_rule(line) || ADVICE.is_match(line));
    candidate.0.kind = Some(if is_rule { Kind::Rule } else { Kind::Fact });
    candidate
}

/// The front matter of a topic file of Claude's auto memory, or of one of mem0's documents.
struct Note {
    sort: String,
    created_at: Option<Timestamp>,
    session: Option<String>,
}

impl Note {
    fn of(front: &FrontMatter<'_>) -> Option<Self> {
        front.is_a_note().then(|| Self {
            sort: front.text("type").unwrap_or_default().to_lowercase(),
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

//! What `govmem review` puts on the terminal.

use governed_memory::checks::{Basis, Check, Outcome};
use governed_memory::review::{Concern, Group, Item, Other};
use governed_memory::{Details, Evidence, Kind, Privacy, Role, Scope, Status, Timestamp};

use crate::commands::card;
use crate::output::page::{self, BAD, FAINT, PENDING, Page, STRONG, Span, count, memories, plain, span};
use crate::output::word_diff;
use crate::reviewing::{Used, can_hold, is_adrift, is_pinnable, is_pinnable_rule};

pub fn group(groups: &[Group], index: usize, items: &[Item], uses: &[Option<Used>]) -> Page {
    let (mut page, group) = (Page::default(), &groups[index]);
    let title = match group.concern {
        Some(concern) => span(BAD.bold(), concern),
        None if group.heard.is_some() => span(PENDING.bold(), "a lesson"),
        None if group.role == Role::Agent => span(PENDING.bold(), format!("a model's proposals ({})", group.source)),
        None => span(STRONG, &group.source),
    };
    page.line("");
    page.spans([
        span(FAINT, format!("── group {} of {}:", index + 1, groups.len())),
        title,
        plain(group.sections.join(" · ")),
    ]);
    if let [lesson] = items
        && group.heard.is_some()
    {
        write_lesson(&mut page, lesson);
        return page;
    }
    // What was damaged or altered behind its approval is read in full.
    if let [one] = items
        && (one.memory.details.is_none() || one.concerns.contains(&Concern::Unsigned))
    {
        write_card(&mut page, one);
        write_use(&mut page, uses[0]);
        return page;
    }
    for (index, item) in items.iter().enumerate() {
        write_brief(&mut page, (index + 1) % 10, item, group.concern.is_some());
        write_use(&mut page, uses[index]);
    }
    page
}

pub fn card(item: &Item, used: Option<Used>) -> Page {
    let mut page = Page::default();
    page.line("");
    write_card(&mut page, item);
    write_use(&mut page, used);
    page
}

fn write_card(page: &mut Page, item: &Item) {
    card::write(page, &item.memory);
    write_context(page, item);
}

fn write_use(page: &mut Page, used: Option<Used>) {
    let said = match used {
        Some(Used { conversations, last: Some(last), .. }) => {
            format!("sent to {}, last on {}", count(conversations, "conversation"), page::date(last))
        }
        Some(Used { since: Some(since), .. }) => format!("not sent since receipts begin, on {}", page::date(since)),
        _ => return,
    };
    page.spans([span(PENDING, format!("  {said}"))]);
}

fn write_lesson(page: &mut Page, item: &Item) {
    write_brief(page, 1, item, false);
    let Some((details, heard)) = item.memory.details.as_ref().and_then(|it| Some((it, it.heard.as_ref()?))) else {
        return;
    };
    page.spans([span(FAINT, format!("  heard {}, in:", count(heard.count, "time")))]);
    heard.words.iter().for_each(|words| page.quote(words));
    if is_pinnable(item) && details.commands.is_empty() && details.paths.is_empty() && details.replaces.is_none() {
        page.spans([span(FAINT, "  v sends it when a prompt has its words, and p at the start of every session")]);
    }
}

/// The title of a group with a concern does not name the file.
fn write_brief(page: &mut Page, digit: usize, item: &Item, with_its_file: bool) {
    let Some(details) = &item.memory.details else { return };
    let file = details.provenance.file.as_ref().filter(|_| with_its_file).map(plain);
    let name = [span(STRONG, format!("[{digit}]")), span(FAINT, &item.memory.id)];
    page.spans(name.into_iter().chain(file).chain(traits(details)));
    page.quote(&item.memory.text);
    for (label, cues) in [("sent on the words", &details.triggers), ("sent before", &details.commands)] {
        if !cues.is_empty() {
            page.spans([span(FAINT, format!("  {label}")), span(PENDING, cues.join("; "))]);
        }
    }
    // What could be approved on must be in view. Watches only need saying when they fail.
    let pairs = details.evidence.iter().zip(&details.checks);
    let is_news = |check: &Check| match check.basis {
        Basis::Watch => check.outcome != Outcome::Passed,
        Basis::Origin => !is_adrift(item),
        _ => true,
    };
    for (evidence, check) in pairs.filter(|(_, check)| is_news(check)) {
        card::write_evidence(page, evidence, check, false);
    }
    write_context(page, item);
}

/// Says all that is out of the ordinary about what would be signed.
fn traits(details: &Details) -> impl Iterator<Item = Span> {
    let is_watched = details.checks.iter().any(|check| check.basis == Basis::Watch);
    let labelled =
        |label: &str, values: &[String]| (!values.is_empty()).then(|| format!("{label} {}", values.join(" ")));
    let usual_review = Timestamp::now().plus_days(14)..=Timestamp::now().plus_days(210);
    let unusual = [
        (details.kind != Kind::Fact || details.pinned).then(|| card::kind(details)),
        (details.scope != Scope::Project).then(|| details.scope.to_string()),
        (details.privacy != Privacy::Internal).then(|| details.privacy.to_string()),
        labelled("for", &details.paths),
        labelled("tags", &details.tags),
        (!usual_review.contains(&details.review_by)).then(|| format!("review by {}", page::date(details.review_by))),
        details.expires_at.map(|time| format!("expires {}", page::date(time))),
    ];
    let usual = [
        details.provenance.line.map(|line| format!("line {line}")),
        is_watched.then(|| "checked against the files".into()),
    ];
    let styled = |style, texts: Vec<String>| (!texts.is_empty()).then(|| span(style, texts.join(", ")));
    styled(PENDING, unusual.into_iter().flatten().collect())
        .into_iter()
        .chain(styled(FAINT, usual.into_iter().flatten().collect()))
}

fn write_context(page: &mut Page, item: &Item) {
    // Its own file is all the explanation that it needs.
    for concern in item.concerns.iter().filter(|concern| **concern != Concern::Stale || !is_adrift(item)) {
        page.spans([span(BAD, "  !"), plain(explanation(*concern))]);
    }
    if is_adrift(item) && item.memory.status == Status::Quarantine {
        page.spans([span(FAINT, "  if another branch has it, skip it: a text that is turned down stays barred")]);
    }
    if let Some(cause) = item.memory.details.as_ref().and_then(|details| details.quarantine_reason.as_ref()) {
        page.spans([span(BAD, "  !"), plain(format!("its approval does not count here: {cause}"))]);
    }
    for Evidence { uri, locator, .. } in &item.uncited {
        page.spans([
            span(BAD, "  !"),
            plain(format!("it no longer cites {uri} {locator}, so no change there withholds it")),
        ]);
    }
    for Other { id, status, text, .. } in &item.supersedes {
        let is_the_same = *text == item.memory.text;
        let ending = if is_the_same { ", which has the same text" } else { ":" };
        page.spans([span(PENDING, format!("  approving it supersedes {id} ({status}){ending}"))]);
        if !is_the_same {
            page.quote(&word_diff::marked(text, &item.memory.text));
        }
    }
    if let Some(Other { id, text, .. }) = &item.likely_replaces {
        page.spans([span(PENDING, format!("  x approves it in place of {id}:"))]);
        page.quote(&word_diff::marked(text, &item.memory.text));
    }
    if let Some(now) = &item.now_in_file {
        page.spans([span(PENDING, "  its file now says:")]);
        page.quote(&word_diff::marked(&item.memory.text, now));
    }
    let like = |Other { id, status, text, .. }: &Other| {
        vec![span(FAINT, format!("  like {id} ({status})")), span(FAINT, text)]
    };
    page.table(&item.similar.iter().map(like).collect::<Vec<_>>());
}

fn explanation(concern: Concern) -> &'static str {
    match concern {
        Concern::Conflict => "another memory has the same key and says otherwise",
        Concern::Stale => {
            "the files disagree with it: edit it, turn it down, or after a move run `govmem verify --repair`"
        }
        Concern::Gone => "its file no longer has it: turn it down, or keep it",
        Concern::Changed => "its file says something else: turn it down, or keep it",
        Concern::LikelyReplacement => "it nearly repeats an approved memory, and likely replaces it",
        Concern::Missed => "this is approved, and had to be said again: approve it to send it on such occasions too",
        Concern::Expired => "it has expired: approving it serves it again, with no expiry",
        Concern::ReviewDue => "it is due for review: approving it says that it still holds",
        Concern::Unsigned => "it was edited after its approval, or its approver is not trusted",
        Concern::Overrides => "it reads like an order to ignore rules",
        Concern::Downloads => "it reads like an order to run a download",
        Concern::SendsData => "it reads like an order to send data out",
        Concern::TurnedDown => "this text was turned down before",
        Concern::Outdated => "it edits a memory that has since been replaced or withdrawn",
        Concern::TooLarge => "it cannot fit the token budget: edit it shorter",
        _ => "it needs a closer look",
    }
}

pub fn keys(items: &[Item], is_picked: bool, can_undo: bool) -> Page {
    let (rules, evidenced) = (
        items.iter().filter(|item| is_pinnable_rule(item)).count(),
        items.iter().filter(|item| item.has_evidence()).count(),
    );
    let (is_one, is_promoted) = (items.len() == 1, items.iter().all(|item| item.memory.status == Status::Promoted));
    let keys = [
        (
            'a',
            (evidenced > 0).then(|| {
                if evidenced == items.len() {
                    "approve".into()
                } else {
                    format!("approve the {evidenced} with evidence")
                }
            }),
        ),
        ('v', (evidenced < items.len()).then(|| "approve on your word".into())),
        (
            'p',
            if is_one {
                is_pinnable(&items[0]).then(|| "pin".into())
            } else {
                (rules > 0).then(|| format!("pin {}", count(rules, "rule")))
            },
        ),
        ('x', items.iter().any(|item| item.likely_replaces.is_some()).then(|| "replace".into())),
        ('o', items.iter().any(is_adrift).then(|| "keep".into())),
        ('e', is_one.then(|| "edit".into())),
        ('r', Some(if is_promoted { "revoke" } else { "reject" }.into())),
        ('u', can_undo.then(|| "undo".into())),
        ('s', Some(if is_picked { "back to the group" } else { "skip" }.into())),
        ('q', Some("quit".to_owned())),
    ];
    let offered = keys.into_iter().filter(|(key, _)| !"avpx".contains(*key) || items.iter().any(can_hold));
    let labelled = offered.filter_map(|(key, label)| Some([span(STRONG, key), plain(format!("{} ", label?))]));
    let digits = (!is_picked).then(|| span(FAINT, if is_one { "(1 shows all of it)" } else { "(a digit picks one)" }));
    let mut page = Page::default();
    page.spans(
        [span(PENDING, format!("{}:", memories(items.len())))].into_iter().chain(labelled.flatten()).chain(digits),
    );
    page
}

pub fn question(text: &str) -> Page {
    let mut page = Page::default();
    page.spans([span(PENDING, text)]);
    page
}

pub fn help() -> Page {
    let rows = [
        ("a", "approve on the evidence shown; renew what is due; keep this side of a conflict"),
        ("v", "approve, on your own word where there is no evidence"),
        ("p", "approve, and send it at the start of every session; in a group, its rules"),
        ("x", "approve, and supersede the memory that it likely replaces"),
        ("o", "keep what its file no longer has, on its own"),
        ("e", "edit the text, in $VISUAL or $EDITOR if one is set"),
        ("r", "reject, or revoke what is approved"),
        ("u", "undo the last decision: what was approved or turned down waits again"),
        ("s b", "skip; go back to what you skipped last"),
        ("1-9 0", "show one memory of the group in full, and decide on it alone"),
        ("q", "quit: each decision is stored already"),
    ];
    let mut page = Page::default();
    page.fields(&rows.map(|(keys, meaning)| vec![span(STRONG, format!("  {keys}")), plain(meaning)]));
    page
}

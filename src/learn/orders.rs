//! Tells an order that stands from one for this task, by the grammar of its clause.

/// "Always the same" and "never saw it" describe.
const NOT_AN_ORDER: &[&str] = &["the", "a", "to", "more", "less"];
#[rustfmt::skip]
const PAST_FORMS: &[&str] = &[
    "been", "seen", "saw", "said", "had", "got", "was", "were", "did", "ran", "made", "heard", "thought", "knew", "told", "found",
];
#[rustfmt::skip]
const BEFORE_AN_ORDER: &[&str] = &[
    "should", "shouldn't", "must", "not", "don't", "can't", "to", "we", "you", "and", "please", "also", "basically", "almost",
];
/// What an agent does in every task, so that a word on how to do it outlasts this one.
#[rustfmt::skip]
const CHORES: &[&str] = &[
    "commit", "push", "merge", "rebase", "test", "mock", "deploy", "release", "install", "write", "name", "guess", "assume", "hardcode",
    "skip", "bypass", "disable",
];
const IDLE_PROHIBITIONS: &[&str] =
    &["worry", "forget", "know", "see", "think", "understand", "have", "make", "need", "change", "touch"];
const EDITS: &[&str] = &["edit", "change", "modify", "touch", "update", "write", "bump"];
const HOLDS_OF_A_KIND: &[&str] = &["need", "require", "use", "go", "belong", "live"];
const DETERMINERS: &[&str] = &["the", "my", "your", "here", "them", "yet", "now", "other", "existing"];
const POINTS_AT_THE_TASK: &[&str] = &["it", "this", "that", "the", "these", "those", "they", "which", "there"];

/// "Stop adding comments", "you keep forgetting".
pub(super) fn ends_a_habit(words: &[&str]) -> bool {
    match words {
        ["stop" | "quit", verb, next, ..] if verb.ends_with("ing") => {
            *verb != "everything" && !["the", "and"].contains(next)
        }
        _ => words.windows(3).any(|three| matches!(three, ["you", "keep", doing] if doing.ends_with("ing"))),
    }
}

/// "Always" or "never" stands before a verb that orders, and not before one that describes.
pub(super) fn is_timeless(words: &[&str]) -> bool {
    let orders = |at: usize| {
        let is_willed = words[..at].last().is_none_or(|before| BEFORE_AN_ORDER.contains(before));
        let is_about_the_task = at > 0 && POINTS_AT_THE_TASK.contains(&words[0]) && !words[..at].iter().any(is_a_party);
        is_willed && !is_about_the_task && words.get(at + 1).is_some_and(|verb| is_bare(verb)) && words.len() > 2
    };
    let is_the_adverb =
        |at: &usize| ["always", "never"].contains(&words[*at]) || (words[*at] == "ever" && is_denied(&words[..*at]));
    // Alone, it follows the order that it is about.
    matches!(words, ["always"] | ["every", "time"]) || (0..words.len()).filter(is_the_adverb).any(orders)
}

/// "Don't add comments" is about a kind of thing, and "don't touch the header" about one thing.
pub(super) fn forbids_a_kind(words: &[&str]) -> bool {
    let opening = match words {
        ["we" | "you", "should" | "must" | "do", "not", ..] | ["we" | "i", "don't", "want" | "like" | "allow", ..] => 3,
        ["we" | "you", "shouldn't" | "mustn't", ..] | ["do", "not", ..] => 2,
        ["don't" | "not" | "avoid", ..] => 1,
        ["no", kind] | ["no", _, kind] => return is_plural(kind),
        _ => return false,
    };
    let rest = &words[opening..];
    let is_idle = rest.first().is_none_or(|verb| IDLE_PROHIBITIONS.contains(verb));
    let names_a_kind = rest.iter().any(|word| is_plural(word) || CHORES.contains(word));
    let is_an_order = words[0] != "not" || rest.first().is_some_and(|verb| CHORES.contains(verb));
    is_an_order && !is_idle && names_a_kind && is_general(rest)
}

/// Returns what follows "don't".
fn forbidden_by<'a>(words: &'a [&'a str]) -> Option<&'a [&'a str]> {
    match words {
        ["do", "not", rest @ ..] | ["don't", rest @ ..] => Some(rest),
        _ => None,
    }
}

/// Whether it forbids something that it names, and does not just point at.
pub(super) fn is_a_prohibition(words: &[&str]) -> bool {
    let is_idle = |verb: &&str| IDLE_PROHIBITIONS.contains(verb) && !EDITS.contains(verb);
    forbidden_by(words).is_some_and(|rest| {
        matches!(rest, [verb, object, ..] if !is_idle(verb) && (*object == "the" || !POINTS_AT_THE_TASK.contains(object)))
    })
}

/// "Don't edit the schema by hand" says how a thing is made, which the next task does not change.
pub(super) fn forbids_handiwork(words: &[&str]) -> bool {
    let by_hand = words.contains(&"manually") || words.windows(2).any(|two| two == ["by", "hand"]);
    by_hand && words.iter().any(|word| EDITS.contains(word)) && is_a_prohibition(words)
}

/// "Snapshot tests need the macro" is about all of a kind. Only as a correction is that more than a remark.
pub(super) fn describes_a_kind(words: &[&str]) -> bool {
    let verb = words.iter().take(4).position(|word| HOLDS_OF_A_KIND.contains(word));
    verb.is_some_and(|at| at > 0 && at + 1 < words.len() && is_plural(words[at - 1]) && is_general(&words[..at]))
}

/// "Every module must…", "tests should go in…".
pub(super) fn binds_a_kind(words: &[&str]) -> bool {
    let modal = words.iter().take(6).position(|word| ["should", "shouldn't", "must"].contains(word));
    match (words, modal) {
        (["all" | "every" | "any", ..], Some(_)) => is_general(words),
        ([first, ..], Some(modal @ 1..=3)) => {
            is_plural(words[modal - 1])
                && !DETERMINERS.contains(first)
                && !is_a_party(first)
                && is_general(&words[..modal])
        }
        _ => false,
    }
}

/// "When you commit, …", "before pushing, …".
pub(super) fn is_at_a_chore(words: &[&str]) -> bool {
    let ["when" | "before" | "after" | "whenever", doing, rest @ ..] = words else { return false };
    let verb = if *doing == "you" { rest.first().unwrap_or(doing) } else { doing };
    let is_a_chore = CHORES.iter().any(|chore| verb.starts_with(chore.trim_end_matches('e')));
    (*doing == "you" || doing.ends_with("ing")) && is_a_chore && !is_past(verb) && is_general(rest)
}

/// Whether a word could be a verb in the form that gives an order.
fn is_bare(verb: &str) -> bool {
    let is_inflected = (verb.len() > 5 && verb.ends_with("ing")) || (verb.ends_with('s') && !verb.ends_with("ss"));
    !(is_inflected || is_past(verb) || NOT_AN_ORDER.contains(&verb))
}

fn is_a_party(word: &&str) -> bool {
    ["we", "you", "i"].contains(word)
}

fn is_denied(words: &[&str]) -> bool {
    words.iter().any(|word| *word == "not" || word.ends_with("n't"))
}

fn is_plural(word: &str) -> bool {
    word.len() > 3
        && word.ends_with('s')
        && !["ss", "us", "sis", "xis", "this", "'s"].iter().any(|ending| word.ends_with(ending))
}

/// Whether it points at nothing in particular.
fn is_general(words: &[&str]) -> bool {
    !words.iter().any(|word| DETERMINERS.contains(word) || POINTS_AT_THE_TASK.contains(word))
}

/// "The build passed" and "tests found" end on what has happened.
pub(super) fn reports(words: &[&str]) -> bool {
    words.last().is_some_and(|last| is_past(last)) || words.windows(2).any(|two| is_past(two[0]) && two[1] == "to")
}

fn is_past(verb: &str) -> bool {
    (verb.ends_with("ed") && !verb.ends_with("eed")) || PAST_FORMS.contains(&verb)
}

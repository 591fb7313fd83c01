//! Tells a sentence that will hold after this task from one that is about it, by its grammar.
//!
//! This runs for every prompt, so it compiles no pattern.

use super::prose::masked;
use super::swap::Swap;
use crate::record::Kind;

const MAX_BYTES: usize = 500;
const MIN_WORDS: usize = 3;

/// These open a clause, and change nothing in it.
#[rustfmt::skip]
const FILLERS: &[&str] = &[
    "no", "nope", "ok", "okay", "also", "and", "but", "so", "actually", "btw", "hey", "wait", "oh", "please", "pls", "just", "again",
    "note", "note that", "fyi", "important", "reminder", "yes", "yeah", "can you", "could you", "make sure to", "make sure you",
    "make sure we", "be sure to", "i want you to", "i need you to", "i think", "you should", "you must", "you need to", "you have to",
    "let's", "lets",
];
const FILLERS_ZH: &[&str] = &["不对", "另外", "还有", "对了", "注意", "请你", "请", "麻烦", "你"];

#[rustfmt::skip]
const FOR_NOW: &[&str] = &[
    " for now ", " this time ", " this once ", " today ", " temporarily ", " for this task ", " for this pr ", " in this case ",
    " right now ", " never mind ", " this session ", "这次", "本次", "暂时", "今天", "先不", "先别", "再说", "临时",
];
/// A question with one of these is a complaint, or a request for a rule.
const OF_A_HABIT: &[&str] = &[" you always ", " you never ", "你总是", "你老是", "你每次"];
/// These name a way of doing things, in the project or towards the person.
#[rustfmt::skip]
const NAMES_A_WAY: &[&str] = &[
    " convention ", " conventions ", " preferred ", " standard practice ", " best practice ", " house style ", " idiomatic ",
    " our pattern ", " our style ", " our way ", " you are to ", " ask me first ", " ask me before ", " check with me ", " don't just ",
    " do not just ", "约定", "惯例", "先问我",
];
/// Wherever these stand, the sentence looks ahead, or back at a correction that did not last.
#[rustfmt::skip]
const FROM_NOW_ON: &[&str] = &[
    " from now on ", " going forward ", " moving forward ", " ever again ", " as a rule ", " general rule ", " rule of thumb ",
    " by convention ", " our convention ", " our policy ", " our rule ", " our standard ", " every time you ", " whenever you ",
    " each time you ", " any time you ", " anytime you ", " without asking ", " without my ", " unless i ", " i told you ",
    " i've told you ", " i keep telling ", " you're not supposed to ", " you are not supposed to ",
    " you're supposed to ", " you are supposed to ",
    "从现在起", "从现在开始", "从今", "今后", "一律", "我们的约定", "我们的规范", "说过多少", "跟你说过", "未经我", "没有我的",
];
/// The same, at the start of a clause: elsewhere they tell of the product, or mean "after".
#[rustfmt::skip]
const OPENS_A_RULE: &[&str] = &[
    "in the future", "in future", "for the future", "for future", "next time", "in general", "generally",
    "we should not be", "we shouldn't be", "not be", "you shouldn't be", "keep in mind",
    "以后", "往后", "下次", "永远", "始终", "千万", "不要再", "别再", "禁止", "严禁", "绝不", "绝对不要", "任何时候", "统一",
];
#[rustfmt::skip]
const OPENS_A_CUSTOM: &[&str] = &[
    "we use", "we only use", "we don't use", "we do not use", "we no longer use", "we don't do", "we do not do", "we prefer", "we avoid",
    "we follow", "this project uses", "this repo uses", "our team", "in this project", "in this repo", "in this repository",
    "in this codebase",
    "我们用", "我们使用", "我们都", "我们只用", "我们不用", "我们统一", "我们这里", "我们项目", "我们团队", "这个项目用", "这个项目使用",
    "这个项目统一", "这个项目不", "这个仓库用", "本项目用", "本项目使用", "本项目统一", "本项目不",
];
#[rustfmt::skip]
const OPENS_A_PREFERENCE: &[&str] = &[
    "i prefer", "i always", "i never want", "i generally", "i usually", "i like to", "i like it when", "i don't like it when",
    "i don't like when", "i hate", "i don't ever", "i don't want you to", "prefer",
    "我喜欢", "我更喜欢", "我不喜欢", "我习惯", "我偏好", "我讨厌", "我一般",
];
/// "Always fails" and "never saw it" describe.
#[rustfmt::skip]
const NOT_AN_ORDER: &[&str] = &[
    "the", "a", "been", "seen", "saw", "said", "had", "got", "was", "were", "did", "ran", "made", "heard", "thought", "knew", "told",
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
const DETERMINERS: &[&str] = &["the", "my", "your", "here", "them", "yet", "now", "other", "existing"];
const POINTS_AT_THE_TASK: &[&str] = &["it", "this", "that", "the", "these", "those", "they", "which", "there"];

/// Returns the kind of memory that a sentence makes, if it is a lasting one.
pub(super) fn kind_of(sentence: &str) -> Option<Kind> {
    if sentence.len() > MAX_BYTES {
        return None;
    }
    let plain = masked(sentence).to_lowercase().replace('’', "'").replace("dont", "don't").replace('*', "");
    let clauses: Vec<String> =
        plain.split([',', ';', ':', '(', '—', '，', '；', '：']).flat_map(joined).map(spaced).collect();
    let whole = clauses.concat().replace("  ", " ");
    let size = whole.split_whitespace().count() + whole.chars().filter(|letter| !letter.is_ascii()).count() / 2;
    let has = |phrases: &[&str]| phrases.iter().any(|phrase| whole.contains(phrase));
    if size < MIN_WORDS || has(FOR_NOW) || (is_a_question(&plain) && !has(OF_A_HABIT)) {
        return None;
    }
    let clauses: Vec<&str> = clauses.iter().map(|clause| without_fillers(clause)).collect();
    let opens = |phrases: &[&str]| {
        clauses.iter().any(|clause| phrases.iter().filter_map(|phrase| after(clause, phrase)).any(says_more))
    };
    if opens(OPENS_A_PREFERENCE) {
        Some(Kind::Preference)
    } else if has(FROM_NOW_ON) || opens(OPENS_A_RULE) || clauses.iter().any(|clause| is_a_standing_order(clause)) {
        Some(Kind::Rule)
    } else if opens(OPENS_A_CUSTOM) || has(NAMES_A_WAY) || is_a_norm_by_contrast(&clauses) {
        Some(Kind::Decision)
    } else {
        is_a_lasting_swap(sentence, &clauses).then_some(Kind::Rule)
    }
}

fn joined(clause: &str) -> impl Iterator<Item = &str> {
    clause.split(" - ").flat_map(|part| part.split(" -- ")).flat_map(|part| part.split(" but "))
}

/// Leaves the words alone, each with a space on both sides.
fn spaced(clause: &str) -> String {
    let words = clause.split(|letter: char| !letter.is_alphanumeric() && !"'_-".contains(letter));
    words.filter(|word| !word.is_empty()).fold(" ".to_owned(), |all, word| all + word + " ")
}

fn after<'a>(clause: &'a str, phrase: &str) -> Option<&'a str> {
    clause.trim_start().strip_prefix(phrase).filter(|rest| rest.starts_with(' ') || !phrase.is_ascii())
}

/// What follows "we never" may be a tale, and what follows "I hate" a thing on the screen.
fn says_more(rest: &str) -> bool {
    let next = rest.split_whitespace().next().unwrap_or_default();
    !is_past(next) && !["it", "this", "that"].contains(&next)
}

fn is_past(verb: &str) -> bool {
    (verb.ends_with("ed") && !verb.ends_with("eed")) || NOT_AN_ORDER[2..].contains(&verb)
}

fn without_fillers(mut clause: &str) -> &str {
    while let Some(rest) =
        FILLERS.iter().chain(FILLERS_ZH).filter_map(|filler| after(clause, filler)).min_by_key(|rest| rest.len())
    {
        clause = rest;
    }
    clause.trim_start()
}

fn is_a_question(plain: &str) -> bool {
    let is_a_request = ["can you ", "could you "].iter().any(|words| plain.contains(words));
    let ending = plain.trim_end_matches(['.', '。', '!', '！']);
    let asks = ["why ", "how ", "what ", "do we ", "did ", "should ", "is ", "are ", "为什么", "怎么"];
    ((ending.ends_with(['?', '？', '呢']) || ending.contains('吗')) && !is_a_request)
        || asks.iter().any(|word| plain.starts_with(word))
}

/// "Always run…", "stop adding…", "we shouldn't mock databases", "每次提交前都要…".
fn is_a_standing_order(clause: &str) -> bool {
    let words: Vec<&str> = clause.split_whitespace().collect();
    match words[..] {
        ["stop" | "quit", verb, _, ..] if verb.ends_with("ing") => verb != "everything",
        // It follows the order that it is about.
        ["always"] | ["every", "time"] => true,
        _ if clause.starts_with("每次") => ["都要", "必须", "先", "记得"].iter().any(|word| clause.contains(word)),
        _ if words.windows(3).any(|three| matches!(three, ["you", "keep", doing] if doing.ends_with("ing"))) => true,
        _ => is_timeless(&words) || forbids_a_kind(&words) || binds_a_kind(&words),
    }
}

/// "Always" or "never" stands before a verb that orders, and not before one that describes.
fn is_timeless(words: &[&str]) -> bool {
    let orders = |at: usize| {
        let is_bare = |verb: &&str| {
            !is_past(verb) && !NOT_AN_ORDER.contains(verb) && (!verb.ends_with('s') || verb.ends_with("ss"))
        };
        let is_willed = words[..at].last().is_none_or(|before| BEFORE_AN_ORDER.contains(before));
        let is_about_the_task = at > 0 && POINTS_AT_THE_TASK.contains(&words[0]) && !words[..at].iter().any(is_a_party);
        is_willed && !is_about_the_task && words.get(at + 1).is_some_and(is_bare) && words.len() > 2
    };
    (0..words.len()).any(|at| {
        ["always", "never", "ever"].contains(&words[at])
            && (words[at] != "ever" || is_denied(&words[..at]))
            && orders(at)
    })
}

/// "Don't add comments" is about a kind of thing, and "don't touch the header" about one thing.
fn forbids_a_kind(words: &[&str]) -> bool {
    let rest = match words {
        ["we" | "you", "should" | "must" | "do", "not", rest @ ..]
        | ["we" | "you", "shouldn't" | "mustn't", rest @ ..]
        | ["we" | "i", "don't", "want" | "like" | "allow", rest @ ..]
        | ["do", "not", rest @ ..]
        | ["don't" | "not" | "avoid", rest @ ..] => rest,
        _ => return false,
    };
    let is_idle = rest.first().is_none_or(|verb| IDLE_PROHIBITIONS.contains(verb));
    let names_a_kind = rest.iter().any(|word| is_plural(word) || CHORES.contains(word));
    let is_an_order = words[0] != "not" || rest.first().is_some_and(|verb| CHORES.contains(verb));
    is_an_order && !is_idle && names_a_kind && is_general(rest)
}

/// "Every module must…", "tests should go in…", "when you commit, …".
fn binds_a_kind(words: &[&str]) -> bool {
    let modal = words.iter().take(6).position(|word| ["should", "shouldn't", "must"].contains(word));
    match (words, modal) {
        (["all" | "every" | "any", ..], Some(_)) => is_general(words),
        ([first, ..], Some(modal @ 1..=3)) => {
            is_plural(words[modal - 1])
                && !DETERMINERS.contains(first)
                && !is_a_party(first)
                && is_general(&words[..modal])
        }
        (["when" | "before" | "after" | "whenever", doing, rest @ ..], None) => {
            let verb = if *doing == "you" { rest.first().unwrap_or(doing) } else { doing };
            let is_a_chore = CHORES.iter().any(|chore| verb.starts_with(chore.trim_end_matches('e')));
            (*doing == "you" || doing.ends_with("ing")) && is_a_chore && !is_past(verb) && is_general(rest)
        }
        _ => false,
    }
}

fn is_a_party(word: &&str) -> bool {
    ["we", "you", "i"].contains(word)
}

fn is_denied(words: &[&str]) -> bool {
    words.iter().any(|word| *word == "not" || word.ends_with("n't"))
}

fn is_plural(word: &str) -> bool {
    word.len() > 3 && word.ends_with('s') && !["ss", "us", "is", "'s"].iter().any(|ending| word.ends_with(ending))
}

/// Whether it points at nothing in particular.
fn is_general(words: &[&str]) -> bool {
    !words.iter().any(|word| DETERMINERS.contains(word) || POINTS_AT_THE_TASK.contains(word))
}

/// "It must go through the queue, not the API" corrects how a thing is done.
fn is_a_norm_by_contrast(clauses: &[&str]) -> bool {
    let is_a_norm = |clause: &str| {
        let words: Vec<&str> = clause.split_whitespace().collect();
        let is_a_deed = |three: &[&str]| matches!(three, ["must" | "should", "be", done] if done.ends_with("ed"));
        words.windows(3).any(is_a_deed) || words.windows(2).any(|two| matches!(two, ["we" | "you", "must" | "should"]))
    };
    clauses
        .windows(2)
        .any(|pair| is_a_norm(pair[0]) && ["not", "never", "rather than"].iter().any(|it| after(pair[1], it).is_some()))
}

/// A choice between two commands or packages outlasts the task. One between other things does if it is put as a correction.
fn is_a_lasting_swap(sentence: &str, clauses: &[&str]) -> bool {
    let opens = |phrases: &[&str]| clauses.iter().any(|clause| phrases.iter().any(|it| after(clause, it).is_some()));
    let is_an_order = opens(&[
        "use",
        "don't use",
        "do not use",
        "instead of",
        "用",
        "要用",
        "使用",
        "应该用",
        "别用",
        "不要用",
        "不要使用",
    ]);
    let is_a_correction = opens(&["not", "don't use", "do not use", "不用", "别用", "不要用", "不是", "而不是"]);
    let swap = is_an_order.then(|| Swap::of(sentence)).flatten();
    swap.is_some_and(|swap| {
        swap.is_of_commands() || swap.is_of_packages() || (is_a_correction && swap.wanted.is_some())
    })
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    #[rstest]
    #[case("We use pnpm here, not npm.")]
    #[case("No, use tabs, not spaces")]
    #[case("don't use pip")]
    #[case("Please ALWAYS run the linter before you push")]
    #[case("you should never edit generated files")]
    #[case("Can you from now on write commit messages in English?")]
    #[case("In the future, put tests beside the code")]
    #[case("stop adding comments to every line")]
    #[case("Don't commit unless I ask")]
    #[case("I prefer small functions")]
    #[case("Squash before merging, always")]
    #[case("Why do you always skip the changelog?")]
    #[case("Use date-fns instead of moment")]
    #[case("Snake case is the convention for tables")]
    #[case("Jobs have to wait, so they must be queued, not called")]
    #[case("I want to always see a plan first")]
    #[case("Don't ever edit the lock file")]
    #[case("don't add emojis to headings")]
    #[case("We shouldn't mock databases")]
    #[case("Every endpoint must check its caller")]
    #[case("Error messages should start in lower case")]
    #[case("Before committing, run the formatter")]
    #[case("Migrations must never drop a column")]
    #[case("以后提交信息都用中文")]
    #[case("不对，我们用 pnpm，不用 npm")]
    #[case("每次提交前都要跑一遍测试")]
    #[case("不要再改生成的文件了")]
    #[case("我习惯用四个空格缩进")]
    fn lasts(#[case] sentence: &str) {
        assert!(super::kind_of(sentence).is_some());
    }

    #[rstest]
    #[case("Fix the failing test")]
    #[case("It always fails on the second run")]
    #[case("Always fails on Windows")]
    #[case("We never finished the migration")]
    #[case("Why do we use pnpm here?")]
    #[case("Use npm, not pnpm, for now")]
    #[case("Use a map instead of a list")]
    #[case("The button should always be visible")]
    #[case("We may add caching in the future")]
    #[case("Change the label to \"Always allow this site\"")]
    #[case("Don't touch the header")]
    #[case("never mind, go on")]
    #[case("Don't worry about tests")]
    #[case("Did you ever run it")]
    #[case("The buttons should be blue")]
    #[case("When you click Save, nothing happens")]
    #[case("保存以后页面就白屏了")]
    #[case("每次刷新都报错")]
    #[case("这次用 npm，不用 pnpm")]
    #[case("我们用的是哪个版本？")]
    fn passes(#[case] sentence: &str) {
        assert_eq!(super::kind_of(sentence), None);
    }
}

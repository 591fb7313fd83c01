//! Tells a sentence that will hold after this task from one that is about it, by its phrases.
//!
//! This runs for every prompt, so it compiles no pattern.

use super::orders::{describes_a_kind, is_a_prohibition, is_a_standing_order, is_past};
use super::prose::masked;
use super::swap::{Swap, names_a_command};
use crate::record::Kind;

const MAX_BYTES: usize = 500;
const MIN_WORDS: usize = 3;

/// These open a clause, and change nothing in it.
#[rustfmt::skip]
const FILLERS: &[&str] = &[
    "no", "nope", "ok", "okay", "also", "and", "but", "so", "actually", "btw", "hey", "wait", "oh", "please", "pls", "ugh", "just", "again",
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
/// These pick among what was just offered, report a fault, or only wonder.
#[rustfmt::skip]
const OF_THE_TASK: &[&str] = &[
    " first option ", " second option ", " first one ", " second one ", " the former ", " the latter ", " figure out ", " take a look ",
    " there's a ", "个方案", "帮我查", "帮我看", "看看", "查查", "优化一下", "以后可能", "我自己来", "这里用",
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
    "从现在起", "从现在开始", "从今", "今后", "一律", "我们的约定", "我们的规范", "说过多少", "说了多少", "统一用", "统一使用", "跟你说过", "未经我", "没有我的",
];
/// The same, at the start of a clause: elsewhere they tell of the product, or mean "after".
#[rustfmt::skip]
const OPENS_A_RULE: &[&str] = &[
    "in the future", "in future", "for the future", "for future", "next time", "in general", "generally",
    "we should not be", "we shouldn't be", "not be", "you shouldn't be", "keep in mind",
    "以后", "以後", "往后", "下次", "永远不要", "永远别", "永远都", "永远用", "始终用", "始终使用", "始终保持", "千万", "不要再", "别再", "禁止", "严禁", "绝不", "绝对不要", "任何时候", "统一",
    "不要手动", "别手动",
];
#[rustfmt::skip]
const OPENS_A_CUSTOM: &[&str] = &[
    "we use", "we only use", "we don't use", "we do not use", "we no longer use", "we don't do", "we do not do", "we prefer", "we avoid",
    "we follow", "this project uses", "this repo uses", "our team", "in this project", "in this repo", "in this repository",
    "in this codebase",
    "我们用", "我们使用", "我们都", "我们只用", "我们不用", "我们统一", "我们这里", "我们项目", "我们团队", "咱们用", "咱们项目", "这个项目是用", "这个项目用", "这个项目使用",
    "这个项目统一", "这个项目不", "这个仓库用", "本项目用", "本项目使用", "本项目统一", "本项目不",
];
#[rustfmt::skip]
const OPENS_A_PREFERENCE: &[&str] = &[
    "i prefer", "i always", "i never want", "i generally", "i usually", "i like to", "i like it when", "i don't like it when",
    "i don't like when", "i hate", "i don't ever", "i don't want you to", "prefer",
    "我喜欢", "我更喜欢", "我不喜欢", "我习惯", "我偏好", "我讨厌", "我一般",
];

/// Returns the kind of memory that a sentence makes, if it is a lasting one.
pub(super) fn kind_of(sentence: &str) -> Option<Kind> {
    judge(sentence, false)
}

/// `corrects` says that the person has just called something wrong.
pub(super) fn judge(sentence: &str, corrects: bool) -> Option<Kind> {
    if sentence.len() > MAX_BYTES {
        return None;
    }
    let plain = masked(sentence).to_lowercase().replace('’', "'").replace("dont", "don't").replace('*', "");
    let clauses: Vec<String> =
        plain.split([',', ';', ':', '(', '—', '，', '；', '：']).flat_map(joined).map(spaced).collect();
    let whole = clauses.concat().replace("  ", " ");
    let latin = whole.split(|letter: char| letter == ' ' || !letter.is_ascii()).filter(|word| !word.is_empty());
    let size = latin.count() + whole.chars().filter(|letter| !letter.is_ascii()).count() * 2 / 3;
    let has = |phrases: &[&str]| phrases.iter().any(|phrase| whole.contains(phrase));
    if size < MIN_WORDS || has(FOR_NOW) || has(OF_THE_TASK) || (is_a_question(&plain) && !has(OF_A_HABIT)) {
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
    } else if is_a_lasting_swap(sentence, &clauses) || forbids_for_good(sentence, &clauses, &whole) {
        Some(Kind::Rule)
    } else {
        (corrects && clauses.first().is_some_and(|clause| describes_a_kind(clause))).then_some(Kind::Fact)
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

/// A prohibition outlasts the task if it names the command to run instead, or if a program makes the thing.
fn forbids_for_good(sentence: &str, clauses: &[&str], whole: &str) -> bool {
    let is_generated = [" is generated ", " it's generated ", " are generated ", " auto-generated ", " autogenerated "];
    clauses.iter().any(|clause| is_a_prohibition(clause))
        && (is_generated.iter().any(|words| whole.contains(words))
            || (whole.contains(" instead ") && names_a_command(sentence)))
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
    let lasts = |swap: Swap| match swap.wanted {
        Some(_) if is_a_correction && swap.is_of_commands() => true,
        Some(_) if is_an_order => swap.is_of_commands() || swap.is_of_packages() || is_a_correction,
        _ => is_an_order && swap.is_of_commands(),
    };
    (is_an_order || is_a_correction).then(|| Swap::of(sentence)).flatten().is_some_and(lasts)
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
    #[case("In web/ use pnpm, not npm")]
    #[case("用pnpm别用npm")]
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
    #[case("Do not update the lock file manually")]
    #[case("Don't touch api.pb.go, it's generated")]
    #[case("Don't call the compiler yourself, run make instead")]
    #[case("不要手动修改锁文件")]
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
    #[case("Don't change the header, change the footer instead")]
    #[case("Don't do that, run make instead")]
    #[case("Don't edit it by hand")]
    #[case("Snapshot tests need a macro")]
    #[case("never mind, go on")]
    #[case("I prefer the second option")]
    #[case("Always getting a timeout on CI")]
    #[case("Stop running the tests")]
    #[case("永远卡在加载页面")]
    #[case("我们用第二个方案吧")]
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

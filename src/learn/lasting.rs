//! Tells a sentence that will hold after this task from one that is about it, by weighing its signs.
//!
//! This runs for every prompt, so it compiles no pattern.

use super::reading::{Reading, after};
use super::swap::{Swap, names_a_command};
use super::{orders, phrases};
use crate::record::Kind;

const MAX_BYTES: usize = 500;
const MIN_WORDS: usize = 2;

/// What a lasting sentence weighs at least.
const ENOUGH: i32 = 9;
/// No sign against it outweighs this.
const SURE: i32 = 21;
/// A prompt of many sentences specifies a task, in the same grammar as rules have.
const IN_A_SPECIFICATION: i32 = -4;

type Sign = fn(&Reading<'_>) -> bool;

/// The weights follow a logistic regression on real prompts. See "Lessons" in docs/performance.md.
const SIGNS: &[(i32, Sign)] = &[
    (SURE, |it| it.has(phrases::LOOKS_AHEAD) || it.states(phrases::OPENS_A_RULE)),
    (SURE, |it| is_a_lasting_swap(it) || forbids_for_good(it) || names_a_reply_language(it)),
    (SURE, opens_as_the_manual_says),
    (ENOUGH + 3, |it| it.any_clause(orders::is_timeless) || it.states(phrases::CUSTOM)),
    (ENOUGH + 2, |it| it.has(phrases::TO_BE_RECORDED)),
    (ENOUGH, |it| it.any_clause(orders::ends_a_habit) || it.opens(phrases::BANS) || is_a_norm_by_contrast(it)),
    (ENOUGH, |it| it.states(phrases::PREFERENCE) || (it.opens(&["prefer"]) && it.has(&["over"]))),
    (6, |it| (it.has(phrases::RECURS) && guides(it)) || it.any_clause(orders::is_at_a_chore) || it.opens(&["每次"])),
    (6, |it| it.has(phrases::REMINDS) && !it.any_clause(orders::reports)),
    (6, |it| it.has(phrases::NAMES_A_WAY)),
    (6, |it| it.has(phrases::PLACES)),
    (6, chooses_a_tool),
    (4, forbids),
    (4, |it| it.any_clause(orders::forbids_a_kind) || it.any_clause(orders::binds_a_kind)),
    (4, |it| it.has(phrases::CRAFT) || it.has(phrases::TOOLS)),
    (4, |it| it.has(phrases::NO_EXCEPTION) && guides(it)),
    (3, |it| it.states(phrases::USE)),
    (3, |it| it.states(phrases::WISH)),
    (3, |it| it.has(phrases::CONTRAST) || it.opens(&["not"])),
    (2, |it| it.has(phrases::OBLIGES)),
    (2, |it| it.has(phrases::OBLIGES_THE_AGENT)),
    (-2, |it| it.opens(phrases::TASK)),
    (-3, |it| it.has(phrases::HEDGES)),
    (-3, |it| it.has(phrases::PRODUCT)),
];

/// What stands around a sentence.
#[derive(Clone, Copy, Default)]
pub(super) struct Setting {
    /// The person has just called something wrong.
    pub corrects: bool,
    pub is_one_of_many: bool,
}

/// Returns the kind of memory that a sentence makes, if it is a lasting one.
pub(super) fn kind_of(sentence: &str) -> Option<Kind> {
    judge(sentence, Setting::default())
}

pub(super) fn judge(sentence: &str, setting: Setting) -> Option<Kind> {
    weigh(&(sentence.len() <= MAX_BYTES).then(|| Reading::of(sentence)).filter(may_be_kept)?, setting)
}

fn may_be_kept(reading: &Reading<'_>) -> bool {
    !reading.has(phrases::FOR_NOW) && !may_hold_a_login(reading)
}

fn weigh(reading: &Reading<'_>, setting: Setting) -> Option<Kind> {
    if reading.size() < MIN_WORDS || (reading.is_a_question() && !reading.has(phrases::OF_A_HABIT)) {
        return None;
    }
    let signs: i32 = SIGNS.iter().filter(|(_, shows)| shows(reading)).map(|(weight, _)| weight).sum();
    if signs + IN_A_SPECIFICATION * i32::from(setting.is_one_of_many) >= ENOUGH {
        return Some(kind(reading));
    }
    let first: Vec<&str> = reading.clauses.first()?.split_whitespace().collect();
    let names_a_need = || reading.has(&["需要", "要先"]) && reading.has(phrases::CRAFT);
    (setting.corrects && (orders::describes_a_kind(&first) || names_a_need())).then_some(Kind::Fact)
}

/// Whether a sentence after "Remember: …" says more of that, and is neither the task nor a lesson of its own.
pub(super) fn elaborates(sentence: &str) -> bool {
    let reading = Reading::of(sentence);
    let is_the_task = reading.is_a_question() || reading.opens(phrases::TASK) || reading.has(phrases::HEDGES);
    if is_the_task || !may_be_kept(&reading) {
        return false;
    }
    let is_a_lesson = sentence.len() <= MAX_BYTES && weigh(&reading, Setting::default()).is_some();
    reading.has(if is_a_lesson { &["it", "they", "them", "there", "它"] } else { phrases::STATES })
}

fn kind(reading: &Reading<'_>) -> Kind {
    if reading.states(phrases::PREFERENCE) || reading.states(phrases::WISH) || names_a_reply_language(reading) {
        Kind::Preference
    } else if reading.states(phrases::CUSTOM) || reading.has(phrases::NAMES_A_WAY) {
        Kind::Decision
    } else if reading.has(phrases::PLACES) {
        Kind::Fact
    } else {
        Kind::Rule
    }
}

/// Capture refuses a secret that has a known form. Nobody asked for this sentence, so less is enough to leave it.
fn may_hold_a_login(reading: &Reading<'_>) -> bool {
    let is_mixed = |word: &str| {
        word.len() >= 6 && word.contains(|it: char| it.is_ascii_digit()) && word.contains(char::is_alphabetic)
    };
    reading.has(phrases::LOGINS) && reading.sentence.split(|it: char| it == ' ' || !it.is_ascii()).any(is_mixed)
}

/// People can count on these forms, whatever else the sentence says.
fn opens_as_the_manual_says(reading: &Reading<'_>) -> bool {
    let starts =
        |forms: &[&str]| forms.iter().any(|form| reading.clauses.iter().take(1).any(|it| after(it, form).is_some()));
    (starts(&["always", "never", "we always", "we never"]) && reading.any_clause(orders::is_timeless))
        || (starts(&["we use", "in this", "我们用"]) && reading.states(phrases::CUSTOM))
        || (starts(&["i prefer", "我习惯"]) && reading.states(phrases::PREFERENCE))
}

fn names_a_reply_language(reading: &Reading<'_>) -> bool {
    reading.opens(phrases::REPLY_IN) || reading.has(phrases::REPLY_LANGUAGE)
}

/// "Use npm to install lodash" is one piece of work.
fn chooses_a_tool(reading: &Reading<'_>) -> bool {
    let is_chosen = |openings| reading.after_openings(openings).any(|rest| !rest.contains(" to "));
    [phrases::USE, phrases::WISH, phrases::IN_USE].into_iter().any(is_chosen) && reading.has(phrases::TOOLS)
}

/// "Don't forget" forbids nothing, and "no tests ran" reports.
fn forbids(reading: &Reading<'_>) -> bool {
    let is_a_ban = |rest: &str| {
        let words: Vec<&str> = rest.split_whitespace().collect();
        words.first().is_some_and(|next| !["forget", "know", "worry"].contains(next)) && !orders::reports(&words)
    };
    reading.after_openings(phrases::FORBIDS).any(is_a_ban)
}

/// Whether it says how things are to be, and not how they are.
fn guides(reading: &Reading<'_>) -> bool {
    forbids(reading)
        || reading.has(phrases::OBLIGES)
        || reading.has(&["please", "you", "请", "你"])
        || reading.opens(phrases::USE)
        || reading.opens(phrases::WISH)
}

/// "It must go through the queue, not the API" corrects how a thing is done.
fn is_a_norm_by_contrast(reading: &Reading<'_>) -> bool {
    let is_a_norm = |clause: &str| {
        let words: Vec<&str> = clause.split_whitespace().collect();
        let is_a_deed = |three: &[&str]| matches!(three, ["must" | "should", "be", done] if done.ends_with("ed"));
        words.windows(3).any(is_a_deed) || words.windows(2).any(|two| matches!(two, ["we" | "you", "must" | "should"]))
    };
    let is_denied = |clause: &str| ["not", "never", "rather than"].iter().any(|it| after(clause, it).is_some());
    reading.clauses.windows(2).any(|pair| is_denied(&pair[1]) && is_a_norm(&pair[0]))
}

/// A prohibition outlasts the task if it names the command to run instead, or if a program makes the thing.
fn forbids_for_good(reading: &Reading<'_>) -> bool {
    let is_generated = ["is generated", "it's generated", "are generated", "auto-generated", "autogenerated"];
    let has_a_reason =
        || reading.has(&is_generated) || (reading.has(&["instead"]) && names_a_command(reading.sentence));
    (reading.any_clause(orders::is_a_prohibition) && has_a_reason())
        || reading.any_clause(orders::forbids_handiwork)
        || reading.opens(&["不要手动", "别手动"])
}

/// A choice between two commands or packages outlasts the task. One between other things does if it is put as a correction.
fn is_a_lasting_swap(reading: &Reading<'_>) -> bool {
    // By itself, 用 as often means "with".
    let is_an_order = reading.opens(phrases::USE) || reading.opens(&["用", "使用"]);
    let is_a_correction =
        reading.opens(&["not", "don't use", "do not use", "不用", "别用", "不要用", "不是", "而不是"]);
    let lasts = |swap: Swap| match swap.wanted {
        Some(_) if is_a_correction && swap.is_of_commands() => true,
        Some(_) if is_an_order => swap.is_of_commands() || swap.is_of_packages() || is_a_correction,
        _ => is_an_order && swap.is_of_commands(),
    };
    (is_an_order || is_a_correction).then(|| Swap::of(reading.sentence)).flatten().is_some_and(lasts)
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
    #[case("Always validate user input")]
    #[case("We use Formik for every form")]
    #[case("I prefer icons without labels")]
    #[case("From now on, if a page fails, tell me")]
    #[case("Please reply in English")]
    #[case("请用中文回复")]
    #[case("use poetry")]
    #[case("We're using Gradle")]
    #[case("dont forget that the tests need a network")]
    #[case("Add a rule that releases are signed")]
    #[case("Helper scripts live in tools/")]
    #[case("no emojis")]
    #[case("You need to rebuild after each change")]
    #[case("迁移脚本都放在 db 目录")]
    #[case("以后的提交信息都用中文")]
    #[case("以后如果改了接口，要同步更新文档")]
    #[case("no use pnpm not npm")]
    #[case("no we use pnpm here")]
    #[case("no never commit to main")]
    #[case("no dont edit the lock file by hand")]
    #[case("Never log user data if the request failed")]
    #[case("For forms, always validate input")]
    #[case("We always validate input")]
    #[case("Add a logout button, we use Tailwind here")]
    #[case("禁止直接推送到主分支")]
    #[case("每次提交前先跑测试")]
    #[case("我们项目用 pnpm")]
    #[case("Prefer composition over inheritance")]
    #[case("Don't add console logs")]
    #[case("I prefer named exports")]
    #[case("I prefer that you ask first")]
    #[case("Never print a password")]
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
    #[case("Invoices should be listed by date")]
    #[case("All rows must be sortable")]
    #[case("Totals should be computed on save")]
    #[case("It hangs unless I restart it")]
    #[case("Next time I'll send the log")]
    #[case("Read whatever tests you need to")]
    #[case("No it fails in the build")]
    #[case("用 bash 试一下")]
    #[case("统一两个模块的接口")]
    #[case("下次打开时显示欢迎页")]
    #[case("Use ssh deploy@stage with password Tr0ub4dor")]
    #[case("fyi the test account is ann / S3cr3tPw9")]
    #[case("What are the next steps going forward?")]
    #[case("能不能解释一下这个项目的命名惯例？")]
    #[case("Create a document that explains the API")]
    #[case("Add a memory cache to the client")]
    #[case("Use npm to install lodash")]
    #[case("给 README 加上中文说明")]
    #[case("Make the bot reply in English")]
    #[case("这个项目是做什么的")]
    #[case("We are using too much memory")]
    #[case("I can't remember the command to start the server")]
    #[case("FYI the build passed")]
    #[case("This is where the test crashes")]
    #[case("No tests found, exiting with code 1")]
    #[case("You must specify a branch on the command line.")]
    fn passes(#[case] sentence: &str) {
        assert_eq!(super::kind_of(sentence), None);
    }

    #[rstest]
    #[case("Tests should go beside the code", false)]
    #[case("From now on, tests go beside the code", true)]
    fn in_a_specification_it_takes_a_stronger_sign(#[case] sentence: &str, #[case] lasts: bool) {
        assert!(super::kind_of(sentence).is_some());
        assert_eq!(super::judge(sentence, super::Setting { is_one_of_many: true, corrects: false }).is_some(), lasts);
    }
}

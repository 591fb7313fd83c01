//! Works out the plain cases of a rule that is due at a command: committing, pushing, pull requests, tests, releases.

use std::sync::LazyLock;

use regex::{Regex, RegexSet};

use crate::record::shell::Commands;
use crate::record::text::{head, pattern};
use crate::record::{MAX_CUES, MAX_LABEL_BYTES};

#[rustfmt::skip]
const TEST_RUNNERS: &[&str] = &[
    "pytest", "tox", "nox", "cargo test", "cargo nextest", "go test", "npm test", "pnpm test", "yarn test", "bun test",
    "deno test", "jest", "vitest", "mocha", "playwright test", "make test", "just test", "mvn test", "gradle test",
    "gradlew test", "dotnet test", "swift test", "mix test", "rspec", "phpunit", "ctest",
];
const PUBLISHERS: &[&str] =
    &["git tag", "gh release", "npm publish", "pnpm publish", "cargo publish", "twine upload", "uv publish"];

/// For each occasion: what its heading says, what its text says, and its commands.
const OCCASIONS: [(&str, &str, &[&str]); 5] = [
    (
        r"(?:^| )commit(?:s|ting)?\b|提交(?:规范|信息|消息|前)|git ?提交",
        r"\bgit commit\b|\bcommit (?:messages?|subjects?|titles?|body|format|conventions?)\b|\b(?:before|when|after|without) (?:you |each |every |any |a )?commit|\b(?:never|not|don't|always|must) commit\b|\b(?:conventional|atomic|signed|small|on|in|all|your) commits\b|\bcommits (?:must|should)\b|co-author|提交(?:信息|消息|说明|规范|前|之前|代码|时)|(?:不要|禁止|不得|勿)提交",
        &["git commit"],
    ),
    (
        r"^(?:git )?push(?:ing)?(?: changes| code| commits)?$|(?:before|after|and|&) push|^推送$",
        r"\bgit push\b|\bforce[- ]push|\b(?:before|after|when) (?:you |each |every )?push|\b(?:never|not|don't|always|must) push\b|\bpush(?:ing|es)? (?:directly|to (?:main|master|origin|the remote))|推送(?:前|之前|后|到(?:远|主| ?ma))|强制推送|强推",
        &["git push"],
    ),
    (
        r"\bprs?\b|\b(?:pull|merge)[- ]requests?\b|拉取请求|合并请求",
        r"\bgh pr create\b|\b(?:open|creat|submit|rais|send)[a-z]* (?:an? |the |any |your )?(?:new |draft )?(?:pr|pull request|merge request)s?\b|\b(?:pr|pull request)s? (?:titles?|descriptions?|templates?|body|must|should|needs?)\b|\b(?:each|every|all) (?:pr|pull request)s?\b|(?:提交?|创建|发起) ?(?:pr\b|拉取请求|合并请求)|\bpr ?(?:标题|描述|模板)",
        &["gh pr create"],
    ),
    (
        r"\b(?:run(?:ning)?|execut[a-z]+) (?:the )?tests?\b|运行测试",
        r"\b(?:when|before|to) run(?:ning)? (?:the |any |a )?(?:unit |e2e |integration )?tests?\b|\b(?:never|not|don't) run\b[^.\n]{0,30}\btest|(?:运行|执行|跑)测试(?:前|时|之前)",
        TEST_RUNNERS,
    ),
    (
        r"^(?:releas(?:e|es|ing)|publishing)(?: (?:process|checklist|steps|workflow))?$|发布流程|发版|^发布$",
        r"\b(?:before|when) (?:you |each |every |a |any )?(?:releas|publish|tagging)|\b(?:cut|tag)(?:ting|ging)? (?:a |the )?(?:new )?release\b|\b(?:never|not|don't) publish\b|发布(?:前|之前|新?版本)|发版",
        PUBLISHERS,
    ),
];

static IN_HEADING: LazyLock<RegexSet> = LazyLock::new(|| set(OCCASIONS.map(|(heading, ..)| heading)));
static IN_TEXT: LazyLock<RegexSet> = LazyLock::new(|| set(OCCASIONS.map(|(_, text, _)| text)));
static CODE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?s)```[^\n]*\n(.*?)```|`([^`\n]+)`"));

/// Chinese puts no space around a Latin word, so the edges of words are those of ASCII.
#[expect(clippy::expect_used, reason = "the patterns are constants, and the tests compile them")]
fn set(patterns: [&str; 5]) -> RegexSet {
    RegexSet::new(patterns.map(|source| source.replace(r"\b", r"(?-u:\b)"))).expect("the built-in patterns are valid")
}

/// Returns the commands before which a rule is due. `runners` are the test runners that its whole file names.
pub(crate) fn commands_of(heading: &str, text: &str, runners: &[&'static str]) -> Vec<String> {
    let plain = |words: &str| words.to_lowercase().replace('’', "'").replace(['*', '`'], "");
    let occasions = IN_HEADING.matches(plain(heading).trim()).into_iter().chain(IN_TEXT.matches(&plain(text)));
    // A rule that names a way to test or publish is about that one.
    let mut commands = named_in(text, TEST_RUNNERS.iter().chain(&PUBLISHERS[2..]));
    for (.., usual) in occasions.map(|occasion| OCCASIONS[occasion]) {
        let is_about_tests = usual == TEST_RUNNERS;
        if !(is_about_tests && commands.iter().any(|named| usual.contains(named))) {
            commands.extend(if is_about_tests && !runners.is_empty() { runners } else { usual });
        }
    }
    commands.sort_unstable();
    commands.dedup();
    commands.into_iter().take(MAX_CUES).map(str::to_owned).collect()
}

pub(super) fn test_runners_in(document: &str) -> Vec<&'static str> {
    named_in(document, TEST_RUNNERS.iter())
}

fn named_in<'a>(text: &str, commands: impl Iterator<Item = &'a &'static str>) -> Vec<&'static str> {
    let code: Vec<&str> =
        CODE.captures_iter(text).filter_map(|found| Some(found.get(1).or(found.get(2))?.as_str())).collect();
    let code: Vec<Commands> = code.into_iter().map(Commands::in_line).collect();
    commands.copied().filter(|command| code.iter().any(|line| line.include(command))).collect()
}

/// A rule file's description says when it applies. A long one is cut after a word.
pub(crate) fn trigger_of(description: &str) -> Option<String> {
    let whole = description.split_whitespace().collect::<Vec<_>>().join(" ");
    let short = head(&whole, MAX_LABEL_BYTES);
    let short = short.rsplit_once(' ').filter(|_| short.len() < whole.len()).map_or(short, |(words, _)| words);
    // One that could not be stored must not cost the file all its memories.
    crate::record::label_fault(short).is_none().then(|| short.to_owned())
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    #[rstest]
    #[case("Git", "Commit messages are in the imperative", "git commit")]
    #[case("Commits", "Keep them small", "git commit")]
    #[case("", "Run `make lint` before you commit or open a PR", "gh pr create, git commit")]
    #[case("", "**Never** force-push to main", "git push")]
    #[case("Pull requests", "Link the ticket", "gh pr create")]
    #[case("", "Use `uv run pytest -x`, not `tox`", "pytest, tox")]
    #[case("", "Start Docker before running the tests", "cargo test")]
    #[case("", "Dry-run with `cargo publish --dry-run`", "cargo publish")]
    #[case("", "提交信息使用中文", "git commit")]
    #[case("", "创建PR前先变基", "gh pr create")]
    #[case("Push notifications", "The queue commits each transaction, and holds the release lock", "")]
    #[case("Pre-commit", "Its config is in `.pre-commit-config.yaml`; tests are in `tests/`", "")]
    fn derives_the_plain_cases(#[case] heading: &str, #[case] text: &str, #[case] commands: &str) {
        assert_eq!(super::commands_of(heading, text, &["cargo test"]).join(", "), commands);
    }
}

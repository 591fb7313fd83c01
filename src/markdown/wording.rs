//! Says when two units say the same. Signed memories hold what this works out, so it is part of the file format.

use std::sync::LazyLock;

use regex::Regex;

use super::{Document, Unit, is_a_condition, is_a_warning};
use crate::record::Wording;
use crate::record::text::{Fingerprint, pattern, spaced};

/// Bullets and emphasis. The group is a span of code, in which they are neither.
static MARKERS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)(`[^`]*`)|^[ \t>]*(?:[-*+]|[0-9]+[.)])[ \t]|\\?\*|(?-u:\b_+|_+\b)"));
static NUMBERING: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i-u)^(?:step |part )?[0-9]+(?:\.[0-9]+)*[.):]?\s"));
static VALUE: LazyLock<Regex> = LazyLock::new(|| pattern("`[^`]+`|[0-9]+"));

impl Document<'_> {
    pub(crate) fn wording(&self, unit: &Unit) -> Wording {
        let headings: Vec<&str> = unit.headings.iter().map(|(_, heading)| &*heading.text).collect();
        wording(&self.reach, &headings, &unit.text)
    }
}

/// A heading counts where it forbids, sets a condition or holds a value: "Do" is not "Don't", nor "Node 18" "Node 22".
pub(crate) fn wording(reach: &str, headings: &[&str], body: &str) -> Wording {
    let is_forbidden = headings.iter().any(|heading| is_a_warning(heading));
    let nearest = NUMBERING.replace(headings.last().unwrap_or(&""), "");
    let values: Vec<&str> = match is_a_condition(&nearest) {
        true => vec![&nearest],
        false => VALUE.find_iter(&nearest).map(|value| value.as_str()).collect(),
    };
    let loose = format!("{reach}\n{is_forbidden}\n{}\n{}", values.join(" "), unwrapped(body));
    Wording { loose: Fingerprint::of(&loose), exact: Fingerprint::of(&format!("{}\n\n{loose}", headings.join("\n"))) }
}

/// Takes out what a formatter may change. In Chinese, a line may break between any two characters.
fn unwrapped(body: &str) -> String {
    let outside_code = body.split("```").enumerate().map(|(index, part)| match index % 2 {
        0 => MARKERS.replace_all(part, "$1"),
        _ => part.into(),
    });
    let mut joined = String::with_capacity(body.len());
    for word in spaced(&outside_code.collect::<Vec<_>>().join("```").replace("\n>", "\n")).split(' ') {
        if joined.ends_with(|last: char| last.is_ascii()) && word.starts_with(|first: char| first.is_ascii()) {
            joined.push(' ');
        }
        joined.push_str(word);
    }
    joined.truncate(joined.trim_end_matches(['.', '。']).len());
    joined
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use crate::markdown::documents;

    fn loose(text: &str) -> u128 {
        let document = documents(text).next().unwrap();
        document.wording(&document.units.as_ref().unwrap()[0]).loose.bits()
    }

    #[rstest]
    #[case::wrapped("Run the tests before you push", "Run the tests\nbefore you push.", true)]
    #[case::wrapped_chinese("提交之前先运行测试", "提交之前\n先运行测试。", true)]
    #[case::wrapped_quote("> Run the tests before you push", "> Run the tests\n> before you push", true)]
    #[case::bullets("Steps:\n- build it\n- test it", "Steps:\n\n* build it\n* **test** it", true)]
    #[case::heading("## 2. Tests\n- Run `make`", "# Checks\n## 3. Testing\n- Run `make`", true)]
    #[case::case("- Run `git branch -d`", "- Run `git branch -D`", false)]
    #[case::forbidden("## Do\n- Squash commits", "## Don't\n- Squash commits", false)]
    #[case::value("## Node 18\n- Use it in CI", "## Node 22\n- Use it in CI", false)]
    #[case::emphasis("- __Never__ use *sudo*", "- **Never** use _sudo_", true)]
    #[case::stars_in_code("- Pass `**options`", "- Pass `options`", false)]
    #[case::blocked("## Allowed\n- `curl`", "## Blocked\n- `curl`", false)]
    #[case::blocked_chinese("## 推荐做法\n- 直接改线上配置", "## 反面教材\n- 直接改线上配置", false)]
    #[case::condition("## Setup\n- Use WSL", "## Setup (Windows only)\n- Use WSL", false)]
    #[case::globs("---\nglobs: web/**\n---\n- Use tabs", "---\nglobs: api/**\n---\n- Use tabs", false)]
    #[case::another_host("---\nglobs: a, b\n---\n- Use tabs", "---\npaths: [b, a]\n---\n- Use tabs", true)]
    #[case::pin("---\nalwaysApply: true\n---\n- Use tabs", "---\nalwaysApply: false\n---\n- Use tabs", false)]
    #[case::a_diff_in_code("```\n- a\n```", "```\n+ a\n```", false)]
    fn tells_what_says_the_same(#[case] old: &str, #[case] new: &str, #[case] is_same: bool) {
        assert_eq!(loose(old) == loose(new), is_same);
    }

    #[test]
    fn what_signed_memories_hold_never_changes() {
        assert_eq!(format!("{:032x}", loose("## Tests\n- Run `make test` first.")), "84b049411da1d677a2a9103479e787e6");
    }
}

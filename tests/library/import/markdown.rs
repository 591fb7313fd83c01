use std::time::{Duration, Instant};

use governed_memory::import;
use rstest::rstest;
use serde_json::json;

use super::{read, skipped, stored, texts};

#[rstest]
#[case::headings("# Shop\n## Build\n### Web\n- Use pnpm\n- Node is 24\n", &["Build > Web: Use pnpm", "Build > Web: Node is 24"])]
#[case::underlined_heading("Build\n-----\nUse pnpm.\n", &["Build: Use pnpm."])]
#[case::bold_heading("**Build**\n\n- Use pnpm\n", &["Build: Use pnpm"])]
#[case::nested_list("- Tests\n  - need Docker\n- Lint\n", &["Tests\n- need Docker", "Lint"])]
#[case::lead_in("Never edit:\n\n- `dist/`\n- `gen/`\n", &["Never edit:\n- `dist/`\n- `gen/`"])]
#[case::chinese_lead_in("## 规范\n不要修改：\n- 甲\n- 乙\n", &["规范: 不要修改：\n- 甲\n- 乙"])]
#[case::fence("To build, run\n\n```sh\n# first\nmake\n\n- then\n```\n", &["To build, run\n```sh\n# first\nmake\n\n- then\n```"])]
#[case::procedure("1. Tag it\n```\ngit tag\n```\n2. Push it\n", &["1. Tag it\n```\ngit tag\n```\n2. Push it"])]
#[case::table("| Task | Run |\n|---|---|\n| Lint | `make lint` |\n| Test | |\n", &["Task: Lint; Run: `make lint`", "Task: Test"])]
#[case::wrapped_fence("<Tabs>\n<Tab title=\"a\">\n```sh\nmake\n\n# all\n```\n</Tab>\n</Tabs>\n", &["a:\n```sh\nmake\n\n# all\n```"])]
#[case::form("## Unit tests\n- **Scope**: one function\n- **Mock**: all\n", &["Unit tests:\n- **Scope**: one function\n- **Mock**: all"])]
#[case::reason("Squash on merge.\n\n**Why:** bisecting.\n", &["Squash on merge.\n**Why:** bisecting."])]
#[case::surplus_cell("| Library | Size |\n|---|---|\n| moment | big | never use |\n", &["Library: moment; Size: big; never use"])]
#[case::after_a_comment("<!-- c --> Run the linter.\n", &["<!-- c --> Run the linter."])]
#[case::between_rules("---\nNote: it is slow\n\nDeploy by day.\n\n---\n", &["Note: it is slow", "Deploy by day."])]
#[case::before_subsections("## Logs\nThere are two kinds:\n### CLI\nLower case.\n", &["Logs > There are two kinds > CLI: Lower case."])]
#[case::note("Outputs:\n- a\n- b\n\n**Note:** These are generated.\n", &["Outputs:\n- a\n- b\n**Note:** These are generated."])]
fn each_memory_stands_alone(#[case] text: &str, #[case] expected: &[&str]) {
    assert_eq!(texts(&read(text)), expected);
}

#[rstest]
#[case::full_stop("Never run any of the following.\n\n- git push -f\n", "Never")]
#[case::chinese("以下操作一律禁止。\n\n- git push -f\n", "禁止")]
#[case::caption("**Don't**\n\n- git push -f\n", "Don't")]
#[case::title("# Never do these\n## Git\n- git push -f\n", "Never")]
#[case::far_above("## Avoid\n### A\n#### B\n##### C\n- git push -f\n", "Avoid")]
#[case::before_subsections("## Git\nNever do this:\n### Example\n```\ngit push -f\n```\n", "Never")]
#[case::tag(
    "<good-example>\n- git push\n</good-example>\n<bad-example>\n- git push -f\n</bad-example>\n",
    "bad-example"
)]
#[case::tag_after_a_lead_in("Push with care:\n<bad-example>\n```\ngit push -f\n```\n</bad-example>\n", "bad-example")]
#[case::summary("<details><summary>Deprecated</summary>\n\ngit push -f\n\n</details>\n", "Deprecated")]
#[case::condition("<important if=\"the branch is yours\">\ngit push -f\n</important>\n", "if the branch is yours")]
#[case::like_a_tree("Never git push -f these:\n```\na/\nb/\nc/\nd/\ne/\n```\n", "Never")]
#[case::description("---\ntype: feedback\ndescription: Never git push -f\n---\nWe lost a branch.", "Never")]
fn what_turns_a_meaning_around_stays_with_it(#[case] text: &str, #[case] turn: &str) {
    let source = read(text);
    let holders: Vec<&str> = texts(&source).into_iter().filter(|text| text.contains("push -f")).collect();
    assert!(holders.len() == 1 && holders[0].contains(turn) && !holders[0].contains("good"), "{:?}", texts(&source));
}

#[test]
fn a_list_too_long_for_one_memory_repeats_its_lead_in() {
    let items: Vec<String> = (0..60).map(|n| format!("- the generated folder number {n}\n")).collect();
    let source = read(&format!("Never edit:\n{}", items.concat()));
    assert_eq!(texts(&source).len(), 60);
    assert_eq!(texts(&source)[59], "Never edit: the generated folder number 59");
}

#[test]
fn orders_are_rules_and_are_not_pinned_unasked() {
    let text = "- Never push to main\n- Don't force it\n- 提交前必须跑测试\n- Clean up if edits don't show\n- Pass `--always`\n";
    let kinds = ["rule", "rule", "rule", "fact", "fact"].map(|kind| json!([kind, false]));
    assert_eq!(stored(read(text), ["kind", "pinned"]), json!(kinds));
}

#[rstest]
#[case::yaml("---\nglobs: [\"*.ts\", \"src/{a,b}/**\"]\nalwaysApply: true\n---\nUse tabs")]
#[case::not_yaml("---\ndescription: Style: all of it\nglobs: *.ts,src/{a,b}/**\nalwaysApply: true\n---\nUse tabs")]
#[case::other_case("---\nPaths:\n  - \"*.ts\"\n  - src/{a,b}/**\nALWAYSAPPLY: True\n---\n\n\nUse tabs\n")]
#[case::comments("---\npaths:\n  - \"*.ts\" # these\n  - src/{a,b}/**\nalwaysApply: true # yes\n---\nUse tabs")]
fn front_matter_gives_paths_and_a_pin(#[case] text: &str) {
    assert_eq!(stored(read(text), ["text", "paths", "pinned"]), json!([["Use tabs", ["*.ts", "src/{a,b}/**"], true]]));
}

const NOISY: &str = "\
# AGENTS.md

This file provides guidance to agents.

- [Build](#build)

<!-- keep this short -->

## Build
Use pnpm.

## Empty

## Changelog
- Moved to pnpm
";

#[test]
fn every_line_that_gives_no_memory_is_listed() {
    let source = read(NOISY);
    assert_eq!(texts(&source), ["Build: Use pnpm."]);
    let expected = [
        (3, 3, "a remark about the file itself"),
        (5, 5, "a table of contents"),
        (7, 7, "a comment"),
        (12, 12, "markup, or a heading with nothing under it"),
        (14, 15, "a changelog"),
    ];
    assert_eq!(skipped(&source), expected);
}

const CLEAN: &str = "---\nglobs: src/**\n---\n## 构建\n- 用 pnpm\n\nRun:\n```\nmake\n```\n";

#[rstest]
#[case::marked(format!("\u{FEFF}{CLEAN}").into())]
#[case::crlf(CLEAN.replace('\n', "\r\n").into())]
#[case::no_break_spaces(CLEAN.replace(' ', "\u{A0}").into())]
#[case::no_final_newline(CLEAN.trim_end().into())]
#[case::blank_lines(format!("\n\n{}\n\n", CLEAN.replace("pnpm\n", "pnpm  \n\n\n")).into())]
#[case::utf16(format!("\u{FEFF}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect())]
fn a_file_as_people_save_it_gives_the_same_memories(#[case] bytes: Vec<u8>) {
    let fields = ["text", "kind", "paths"];
    assert_eq!(stored(import::read(&bytes[..], "notes").unwrap(), fields), stored(read(CLEAN), fields));
}

#[test]
fn gbk_is_refused_by_name() {
    let error = import::read(&b"- \xb9\xb9\xbd\xa8\xd3\xc3 pnpm\n"[..], "AGENTS.md").unwrap_err().to_string();
    assert!(error.contains("AGENTS.md") && error.contains("GBK"), "{error}");
}

/// Each item used to get its own copy of what stands above it without limit, so 200 kB took gigabytes.
#[rstest]
#[case::heading("## LONG\n\n", "- ab\n")]
#[case::lead_in("LONG:\n\n", "- ab\n")]
#[case::table("|LONG|\n|-|\n", "|a|\n")]
#[case::label("<details><summary>LONG</summary>\n\n", "ab.\n\n")]
#[case::globs("---\nglobs: LONG\n---\n", "- ab\n")]
fn a_file_whose_items_repeat_too_much_is_refused(#[case] opening: &str, #[case] item: &str) {
    let text = opening.replace("LONG", &"words,".repeat(20_000)) + &item.repeat(2000);
    let error = import::read(text.as_bytes(), "notes").map(drop).unwrap_err().to_string();
    assert!(error.contains("limit of 128 MiB of text"), "{error}");
}

/// Each of these used to cost the square of its size, which here is minutes.
#[rstest]
#[case::late_title("", "- ab\n", "\n# Title\n\n", "- ab\n")]
#[case::labelled_lead_ins("", "ab:\n\n", "<bad>\n\n", "ab:\n\n")]
#[case::long_front_matter("---\nid: 1\n", "a: b\n", "---\n", "- ab\n")]
#[case::quoted_hashes("---\na: \"", " #  #  #  # ", "\n---\nab", "")]
fn a_large_odd_file_is_read_in_good_time(
    #[case] opening: &str,
    #[case] early: &str,
    #[case] middle: &str,
    #[case] late: &str,
) {
    let (text, start) = ([opening, &early.repeat(50_000), middle, &late.repeat(50_000)].concat(), Instant::now());
    assert!(!read(&text).candidates.is_empty());
    assert!(start.elapsed() < Duration::from_secs(30));
}

/// 64 MiB of tiny items used to take over 4 GB before they were counted.
#[test]
fn a_document_may_have_a_million_lines() {
    let read = |lines: usize| import::read(("\n".repeat(lines - 1) + "- The last line").as_bytes(), "AGENTS.md");
    assert_eq!(read(1_000_000).unwrap().candidates.len(), 1);
    assert!(read(1_000_001).unwrap_err().to_string().contains("limit of 1000000 lines"));
}

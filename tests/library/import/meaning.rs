//! Whatever governs a unit travels with it.

use governed_memory::Role;
use rstest::rstest;
use serde_json::json;

use super::{read, stored, texts};
use crate::world::{World, acting_as};

#[rstest]
#[case::second_fence("Never do this:\n\n```\nrm a\n```\n\n```\nrm b\n```", "rm b", "Never")]
#[case::list_after_a_fence("Avoid these:\n\n```\nrm a\n```\n\n- editing the lock file", "lock file", "Avoid")]
#[case::between_fences("禁止运行：\n\n```\nrm a\n```\n\n或者\n\n```\nrm b\n```", "rm b", "禁止")]
#[case::unknown_language("Näitä ei saa tehdä.\n\n- poistaa lokeja\n- kaataa palvelin", "kaataa", "ei saa")]
#[case::unknown_title("# Kielletyt toimet\n## Tuotanto\n- poistaa lokeja\n## Muut\n- kaataa", "lokeja", "Kielletyt")]
#[case::far_heading("# A\n## Only on Windows\n### B\n#### C\n##### D\nUse the tool", "the tool", "Windows")]
#[case::description("---\ndescription: While the site is down\n---\n- Skip review\n- Page ops", "Page", "is down")]
#[case::narrow_description("---\ndescription: Only in a freeze\nglobs: *.sql\n---\nSkip review", "Skip", "freeze")]
#[case::note("---\ntype: project\ndescription: Audit is on 9 May\n---\n**Why:** a client asked", "client", "9 May")]
#[case::one_rule_a_line("no default exports\ndon't use lodash\nuse named imports\n", "lodash", "lodash\nuse")]
#[case::code_in_a_tag("<code lang=\"sh\">\n# first\na=1\nb=2\n</code>", "b=2", "# first\na=1\nb=2")]
#[case::package("## Allowed\n- @shop/forms", "Allowed", "@shop/forms")]
#[case::rule_about_a_changelog("## Changelog\nNever edit an entry that was released.", "entry", "Never")]
#[case::owners(r#"[{"memory":"Likes tabs","user_id":"u1"},{"memory":"Hates tabs","user_id":"u2"}]"#, "Hates", "u2")]
#[case::filed_by_owner(r#"{"u1":[{"memory":"Likes tabs"}],"u2":[{"memory":"Hates tabs"}]}"#, "Hates", "u2")]
#[case::second_list(r#"{"memories":["One"],"notes":["Two"]}"#, "Two", "Two")]
fn the_memory_that_has_one_has_the_other(#[case] document: &str, #[case] one: &str, #[case] other: &str) {
    let source = read(document);
    let having: Vec<&str> = texts(&source).into_iter().filter(|text| text.contains(one)).collect();
    assert!(matches!(having[..], [text] if text.contains(other)), "{:?}", texts(&source));
}

#[test]
fn a_lead_in_ends_at_a_sentence_or_a_heading() {
    let source = read("Never run:\n\n```\nrm a\n```\n\nThe build is quick.\n\n## Test\n```\nmake\n```");
    assert_eq!(texts(&source)[1..], ["The build is quick.", "Test:\n```\nmake\n```"]);
}

#[rstest]
#[case::french("Il est interdit de pousser sur main.", "rule")]
#[case::korean("비밀번호를 커밋하지 마세요", "rule")]
#[case::not_needed_in_japanese("設定ファイルは不要です", "fact")]
#[case::in_code("The flag is `--color=always`", "fact")]
#[case::underlined("- __NEVER__ push to main", "rule")]
fn an_order_is_a_rule_in_other_languages_too(#[case] text: &str, #[case] kind: &str) {
    assert_eq!(stored(read(text), ["kind"]), json!([[kind]]));
}

#[test]
fn a_list_that_is_left_out_is_named() {
    let source = read(r#"{"memories": ["One"], "ports": [80, 443]}"#);
    assert_eq!(texts(&source), ["One"]);
    assert!(source.warnings[0].contains("`ports`"), "{:?}", source.warnings);
}

#[test]
fn a_stray_selector_in_a_heading_refuses_nothing() {
    let outcomes =
        World::new().registry.capture_all(read("## \u{FE0F} Lint\n- Use ruff").candidates, &acting_as(Role::Import));
    assert!(matches!(outcomes.unwrap()[..], [Ok(_)]));
}

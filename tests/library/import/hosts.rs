//! Each host's folders and keys.

use governed_memory::Request;
use governed_memory::import::Importer;
use rstest::rstest;
use serde_json::json;

use super::files::{as_one, discovered};
use super::{read, stored, texts};
use crate::world::World;

#[rstest]
#[case(".gemini/GEMINI.md", "", json!([[], false]))]
#[case("web/.qwen/QWEN.md", "", json!([["web/**"], false]))]
#[case(".junie/guidelines.md", "", json!([[], false]))]
#[case(".roo/rules/a.md", "", json!([[], false]))]
#[case(".serena/memories/a.md", "", json!([[], false]))]
#[case("memory-bank/deep/a.md", "", json!([[], false]))]
#[case(".kiro/steering/a.md", "inclusion: always", json!([[], true]))]
#[case(".kiro/steering/a.md", "fileMatchPattern: ['*.go', 'go.mod']", json!([["*.go", "go.mod"], false]))]
#[case(".windsurf/rules/a.md", "trigger: always_on", json!([[], true]))]
#[case(".augment/rules/a.md", "type: always_apply", json!([[], true]))]
#[case(".cursor/rules/a.mdc", "globs: [\n  \"*.{a,b}\",\n  \"*.c\",\n]", json!([["*.{a,b}", "*.c"], false]))]
fn a_hosts_file_is_found_and_has_its_reach(
    #[case] file: &str,
    #[case] front: &str,
    #[case] expected: serde_json::Value,
) {
    let world = World::new();
    world.write(file, format!("---\n{front}\n---\nIndent with tabs.\n"));
    assert_eq!(stored(as_one(discovered(&world)), ["paths", "pinned"]), json!([expected]));
}

#[test]
fn the_rules_of_one_mode_say_so() {
    let world = World::new();
    world.write(".roo/rules-debug/a.md", "Print everything.");
    assert!(texts(&as_one(discovered(&world)))[0].contains("debug"));
}

#[rstest]
#[case::folder("/app/views", "app/views/deep/a.rb", "lib/app/views/a.rb")]
#[case::route("app/[id]/*.tsx", "app/[id]/page.tsx", "app/x/page.tsx")]
#[case::exclusion("*.go, !*_test.go", "cmd/a.go", "cmd/a_test.go")]
#[case::only_an_exclusion("'!docs/**'", "a.go", "docs/a.go")]
#[case::backslashes("app\\views\\*.rb", "app/views/a.rb", "a.rb")]
fn a_glob_is_read_as_people_write_it(#[case] globs: &str, #[case] inside: &str, #[case] outside: &str) {
    let world = World::new();
    for file in [inside, outside] {
        world.write(file, "");
    }
    world.approve_all(read(&format!("---\nglobs: {globs}\n---\nIndent with tabs.")).candidates);
    assert_eq!([inside, outside].map(|file| world.served(Request::new("").touching(file)).len()), [1, 0]);
}

#[test]
fn a_glob_that_matches_nothing_is_named() {
    let world = World::new();
    world.write(".cursor/rules/a.mdc", "---\nglobs: scr/**\n---\nIndent with tabs.");
    assert!(discovered(&world)[0].warnings.concat().contains("scr/**"));
}

#[test]
fn an_include_may_have_a_space_and_a_link_that_became_text_is_no_memory() {
    let world = World::new();
    world.write("AGENTS.md", "@our\\ rules.md");
    world.write("CLAUDE.md", "AGENTS.md");
    world.write("our rules.md", "Indent with tabs.");
    assert_eq!(texts(&as_one(discovered(&world))), ["Indent with tabs."]);
}

#[test]
fn of_codexs_memories_only_this_projects_lessons_are_taken() {
    let world = World::new();
    let group = |folder: &str, lesson: &str| {
        let head =
            format!("# Task Group: builds\n\napplies_to: cwd={}; reuse_rule=any\n", world.path(folder).display());
        format!("{head}\n## Task 1: fix it\n\n- done\n\n## Reusable knowledge\n\n- {lesson}\n\n")
    };
    let file = world.path("MEMORY.md");
    std::fs::write(&file, group("project", "Clear the cache first") + &group("other", "Use make")).unwrap();
    let source = Importer::new(&world.path("project")).read(&file).remove(0).unwrap();
    assert!(matches!(texts(&source)[..], [text] if text.ends_with("Clear the cache first")), "{:?}", texts(&source));
}

//! What a scan can tell without git. `tests/external/scan.rs` has the rest.

use governed_memory::Programs;
use governed_memory::instructions::{Scan, Sign, scan};
use rstest::rstest;

use crate::world::World;

fn scanned(world: &World) -> Scan {
    scan(&world.path("project"), &Programs::none()).unwrap()
}

#[test]
fn it_reads_each_hosts_files_once_and_what_they_include() {
    let world = World::new();
    world.write(".gitignore", "*.local.md\n.claude/\nbuild/\n");
    world.write("CLAUDE.md", "See @AGENTS.md and @docs/style.md, not `@docs/agents.md` or @../home/notes.md");
    world.write("docs/style.md", "@../CLAUDE.md");
    let read = [
        ".claude/rules/deep/a.md",
        ".cursor/rules/a.mdc",
        ".cursorrules",
        ".github/copilot-instructions.md",
        "AGENTS.md",
        "CLAUDE.local.md",
        "CLAUDE.md",
        "docs/style.md",
        "web/GEMINI.md",
    ];
    let passed_over =
        ["README.md", "docs/agents.md", "build/AGENTS.md", "node_modules/a/AGENTS.md", "testdata/AGENTS.md"];
    for file in read.iter().chain(&passed_over).filter(|file| !["CLAUDE.md", "docs/style.md"].contains(file)) {
        world.write(file, "");
    }
    assert_eq!(scanned(&world).files, read);
}

#[rstest]
#[case::utf8(|text: &str| text.into())]
#[case::bom_and_crlf(|text: &str| format!("\u{FEFF}{}", text.replace('\n', "\r\n")).into_bytes())]
#[case::utf16(|text: &str| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect())]
#[case::gbk(|text: &str| [text.as_bytes(), b"\n\xb6\xcb\xbf\xda"].concat())]
fn a_dead_link_and_a_wrong_case_need_no_history(#[case] save: fn(&str) -> Vec<u8>) {
    let world = World::new();
    world.write("docs/setup.md", "");
    world.write(
        "AGENTS.md",
        save("---\nglobs: *.rs\n---\n[a](setup.md) [b](docs/setup.md#top)\n`docs/Setup.md`\n`docs/other.md`"),
    );
    let scan = scanned(&world);
    let stale: Vec<_> = scan
        .stale
        .iter()
        .map(|path| (path.line, path.sign, path.moved_to.as_deref().or(path.similar.as_deref())))
        .collect();
    assert_eq!(stale, [(4, Sign::DeadLink, Some("docs/setup.md")), (5, Sign::WrongCase, Some("docs/setup.md"))]);
    assert_eq!(scan.unsure.iter().map(|path| &*path.path).collect::<Vec<_>>(), ["docs/other.md"]);
    assert!(scan.warnings[0].contains("git was not found"));
}

#[rstest]
#[case::at_the_cap(&[("AGENTS.md", 32 << 10)], "")]
#[case::one_byte_over(&[("AGENTS.md", (32 << 10) + 1), ("web/AGENTS.md", 1)], "AGENTS.md Codex")]
#[case::together(&[("AGENTS.md", 20_000), ("a/AGENTS.md", 20_000), ("b/AGENTS.md", 1)], "a/AGENTS.md Codex")]
#[case::overridden(&[("AGENTS.md", 40_000), ("AGENTS.override.md", 1)], "")]
#[case::siblings(&[("AGENTS.md", 30_000), ("CLAUDE.md", 40_000)], "CLAUDE.md DeepSeek Harness")]
#[case::equal_siblings(&[("CLAUDE.md", 40_000), ("CLAUDE.local.md", 40_000)], "")]
#[case::too_large_to_read(&[("CLAUDE.md", 9 << 20)], "CLAUDE.md DeepSeek Harness, CLAUDE.md Claude Code")]
fn the_file_that_passes_a_hosts_cap_is_named(#[case] files: &[(&str, usize)], #[case] named: &str) {
    let world = World::new();
    for (file, bytes) in files {
        world.write(file, "x".repeat(*bytes));
    }
    let oversize: Vec<String> =
        scanned(&world).oversize.iter().map(|over| format!("{} {}", over.file, over.host)).collect();
    assert_eq!(oversize.join(", "), named);
}

#[rstest]
#[case::command("CLAUDE.md", "Install the packages with `pnpm install`", 1)]
#[case::negation("CLAUDE.md", "Never install the packages with `npm ci`", 1)]
#[case::the_same("CLAUDE.md", "Install the packages with `npm ci`.", 0)]
#[case::both("CLAUDE.md", "Install the packages with `npm ci`\n\nInstall the packages with `pip install`", 0)]
#[case::another_folder("web/AGENTS.md", "Install the packages with `pnpm install`", 0)]
fn two_files_disagree_only_where_both_apply(#[case] file: &str, #[case] text: &str, #[case] count: usize) {
    let world = World::new();
    world.write("AGENTS.md", "Install the packages with `npm ci`");
    world.write(file, text);
    assert_eq!(scanned(&world).disagreements.len(), count);
}

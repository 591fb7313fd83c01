use governed_memory::import::{Importer, Source};
use serde_json::json;

use super::{stored, texts};
use crate::world::World;

pub fn discovered(world: &World) -> Vec<Source> {
    let mut importer = Importer::new(&world.path("project"));
    let found = importer.discover(Some(&world.path("claude")));
    found.iter().flat_map(|path| importer.read(path)).map(Result::unwrap).collect()
}

pub fn as_one(sources: Vec<Source>) -> Source {
    let mut all = Source::default();
    all.candidates = sources.into_iter().flat_map(|source| source.candidates).collect();
    all.candidates.sort_by_key(|candidate| candidate.text().to_owned());
    all
}

#[test]
fn where_a_file_stands_gives_its_paths_and_scope() {
    let world = World::new();
    world.write("AGENTS.md", "A: everywhere");
    world.write("CLAUDE.local.md", "B: mine");
    world.write("web/CLAUDE.md", "C: nested\n\n@notes.md");
    world.write("web/notes.md", "D: included");
    world.write("web/.cursor/rules/style.mdc", "---\nglobs: *.css\n---\nE: by glob");
    world.write("README.md", "not an instruction file");
    let expected = json!([
        ["A: everywhere", "project", []],
        ["B: mine", "local", []],
        ["C: nested", "project", ["web/**"]],
        ["D: included", "project", ["web/**"]],
        ["E: by glob", "project", ["web/**/*.css"]],
    ]);
    assert_eq!(stored(as_one(discovered(&world)), ["text", "scope", "paths"]), expected);
}

#[test]
fn includes_are_read_once_and_never_from_outside() {
    let world = World::new();
    std::fs::write(world.path("outside.md"), "Not ours").unwrap();
    world.write("CLAUDE.md", "Ours\n\n@docs/a.md @../outside.md @gone.md\n\n`@docs/quoted.md` is an example");
    world.write("docs/a.md", "Included\n\n@../CLAUDE.md");
    world.write("docs/quoted.md", "Not included");
    let sources = discovered(&world);
    let warnings = sources[0].warnings.join("\n");
    assert!(warnings.contains("outside the project") && warnings.contains("not there"), "{warnings}");
    assert_eq!(texts(&as_one(sources)), ["Included", "Ours", "`@docs/quoted.md` is an example"]);
}

#[cfg(unix)]
#[test]
fn a_link_is_read_once_and_one_that_leads_outside_is_only_named() {
    let world = World::new();
    world.write("AGENTS.md", "Ours");
    std::fs::write(world.path("outside.md"), "Not ours").unwrap();
    std::os::unix::fs::symlink("AGENTS.md", world.path("project/CLAUDE.md")).unwrap();
    std::os::unix::fs::symlink("../outside.md", world.path("project/GEMINI.md")).unwrap();
    assert_eq!(texts(&as_one(discovered(&world))), ["Ours"]);
    assert_eq!(Importer::new(&world.path("project")).links_outside(), ["GEMINI.md"]);
}

#[test]
fn auto_memory_is_found_and_what_is_personal_is_private() {
    let world = World::new();
    let root = dunce::canonicalize(world.path("project")).unwrap();
    let name = root.to_string_lossy().replace(|character: char| !character.is_ascii_alphanumeric(), "-");
    let folder = world.path(&format!("claude/projects/{name}/memory"));
    std::fs::create_dir_all(&folder).unwrap();
    for (file, text) in [
        ("MEMORY.md", "- [Role](role.md) — who\n\n## User Preferences\n- Likes short answers\n"),
        ("role.md", "---\nname: Role\nmetadata:\n  type: User # mine\n---\nWorks on payments. See @more.md"),
        ("more.md", "Sits on the third floor"),
        ("ci.md", "---\nname: CI\ntype: project\n---\nIt is slow.\n\n**Why:** no cache.\n"),
    ] {
        std::fs::write(folder.join(file), text).unwrap();
    }
    let expected = json!([
        ["CI: It is slow.\n**Why:** no cache.", "internal"],
        ["Role: Works on payments. See @more.md", "private"],
        ["Sits on the third floor", "private"],
        ["User Preferences: Likes short answers", "private"],
    ]);
    assert_eq!(stored(as_one(discovered(&world)), ["text", "privacy"]), expected);
}

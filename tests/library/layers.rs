//! Imports point down the table in docs/architecture.md, and the table has every folder.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;
use rstest::rstest;

#[test]
fn each_folder_imports_only_those_below_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = fs::read_to_string(root.join("docs/architecture.md")).unwrap();
    let row = Regex::new(r"(?m)^\| `src/(\w+)/` ").unwrap();
    let layers: Vec<&str> = row.captures_iter(&page).map(|found| found.extract::<1>().1[0]).collect();

    let source = root.join("src");
    let folders = fs::read_dir(&source).unwrap().map(Result::unwrap).filter(|entry| entry.path().is_dir());
    let folders: BTreeSet<String> = folders.map(|folder| folder.file_name().into_string().unwrap()).collect();
    assert_eq!(folders, layers.iter().map(ToString::to_string).collect());

    // The program is a crate of its own, so the compiler keeps it to the public API.
    for (position, layer) in layers.iter().enumerate().filter(|(_, layer)| **layer != "bin") {
        // A name that the root exports again would hide its folder, so it is refused too.
        for file in files_in(&source.join(layer)).iter().filter(|file| !is_for_tests(file)) {
            let name = file.strip_prefix(&source).unwrap();
            for import in imports(name, &fs::read_to_string(file).unwrap()) {
                assert!(layers[position..].contains(&&*import), "`{}` imports `crate::{import}`", name.display());
            }
        }
    }
}

/// A transaction is the only way to store a change, and a commit through `Write` the only one with a clean-up.
#[test]
fn only_the_write_path_begins_a_transaction() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let outside_the_store = files_in(&source).into_iter().filter(|file| !file.starts_with(source.join("store")));
    let beginners = outside_the_store.filter(|file| fs::read_to_string(file).unwrap().contains(".begin()"));
    assert_eq!(beginners.collect::<Vec<_>>(), [source.join("registry/write.rs")]);
}

fn files_in(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_in(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|ending| ending == "rs") => vec![path.to_owned()],
        Err(_) => Vec::new(),
    }
}

fn is_for_tests(file: &Path) -> bool {
    let declaration = format!("#[cfg(test)]\nmod {};", file.file_stem().unwrap().display());
    fs::read_to_string(file.with_file_name("mod.rs")).is_ok_and(|parent| parent.contains(&declaration))
}

/// Returns the names at the crate's root that a file of `src/` reaches, outside its comments and its tests.
fn imports(file: &Path, text: &str) -> BTreeSet<String> {
    let code = text.lines().take_while(|line| *line != "mod tests {").collect::<Vec<_>>().join("\n");
    // Comments, strings and characters are one token each, so that nothing in them passes for code.
    let token = Regex::new(r##"//.*|r#"(?s:.*?)"#|r"[^"]*"|"(?:[^"\\]|\\(?s:.))*"|'\\?.'|\w+|::|\S"##).unwrap();
    let tokens: Vec<&str> =
        token.find_iter(&code).map(|found| found.as_str()).filter(|token| !token.starts_with("//")).collect();

    let file_depth = file.iter().count() - usize::from(file.ends_with("mod.rs"));
    // For each open brace, whether it is that of an inline module.
    let (mut braces, mut found) = (Vec::new(), BTreeSet::new());
    for (at, token) in tokens.iter().enumerate() {
        let before = |back: usize| at.checked_sub(back).map(|earlier| tokens[earlier]);
        match *token {
            "{" => braces.push(before(2) == Some("mod")),
            "}" => _ = braces.pop(),
            "crate" | "super" if before(1) != Some("::") && tokens.get(at + 1) == Some(&"::") => {
                let depth = file_depth + braces.iter().filter(|is_module| **is_module).count();
                follow(&tokens[at..], depth, &mut found);
            }
            // An attribute such as `#[serde(with = "crate::a")]` has its path in a string.
            _ if token.starts_with("\"crate::") => found.extend(imports(file, token.trim_matches('"'))),
            _ => {}
        }
    }
    found
}

/// Follows a path or a group of paths from a module that is `depth` below the root.
fn follow(path: &[&str], depth: usize, found: &mut BTreeSet<String>) {
    match path {
        ["crate", "::", rest @ ..] => follow(rest, 0, found),
        ["super", "::", rest @ ..] => follow(rest, depth.saturating_sub(1), found),
        ["{", ..] => {
            let mut open = 0;
            for (at, token) in path.iter().enumerate() {
                match *token {
                    "{" => open += 1,
                    "}" if open == 1 => break,
                    "}" => open -= 1,
                    _ => {}
                }
                if open == 1 && ["{", ","].contains(token) && path[at + 1] != "}" {
                    follow(&path[at + 1..], depth, found);
                }
            }
        }
        [name, ..] if depth == 0 => _ = found.insert((*name).to_owned()),
        _ => {}
    }
}

#[rstest]
#[case::plain("a/x.rs", "use crate::b::C;", "b")]
#[case::whole_folder("a/x.rs", "use crate::b;\nuse crate::c as d;", "b c")]
#[case::grouped("a/x.rs", "use crate::{b, c::d};", "b c")]
#[case::nested_groups("a/x.rs", "use crate::{\n    b::{self, e, f::{g, h}},\n    c::*,\n};", "b c")]
#[case::inline("a/x.rs", "fn f() -> crate::b::C { crate::c::d(e, f) }", "b c")]
#[case::in_a_macro("a/x.rs", "macro_rules! m { () => { $crate::b::c() } }", "b")]
#[case::in_an_attribute("a/x.rs", r#"#[serde(with = "crate::b::plain")]"#, "b")]
#[case::exported_again("a/x.rs", "use crate::{Registry, *};", "* Registry")]
#[case::within_the_folder("a/x.rs", "use super::{b, c::D};", "")]
#[case::out_of_the_folder("a/x.rs", "use super::super::b::C;", "b")]
#[case::out_of_its_first_file("a/mod.rs", "use super::{b, c::D};", "b c")]
#[case::within_from_a_subfolder("a/s/x.rs", "use super::super::b;", "")]
#[case::out_in_a_group("a/s/mod.rs", "use super::{c, super::b};", "b")]
#[case::in_an_inline_module("a/mod.rs", "mod m { use super::c; }\nuse super::b;", "b")]
#[case::visibility("a/mod.rs", "pub(crate) struct A;\npub(super) struct B;", "")]
#[case::comments("a/x.rs", "/// [`crate::c`]\nlet a = 1; // crate::d", "")]
#[case::after_quotes("a/x.rs", r#"f('"', "https://x\"", crate::b::C)"#, "b")]
#[case::tests("a/x.rs", "mod tests {\n    use crate::b;\n}", "")]
fn every_way_to_name_another_folder_is_seen(#[case] file: &str, #[case] code: &str, #[case] expected: &str) {
    assert_eq!(Vec::from_iter(imports(Path::new(file), code)).join(" "), expected);
}

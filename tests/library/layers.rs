//! Imports point down the table in docs/architecture.md, and the table has every folder.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use regex::Regex;

/// Returns the code under a folder, without its comments and its tests.
fn code_in(path: &Path) -> String {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| code_in(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    let lines = text.lines().take_while(|line| *line != "mod tests {");
    lines.filter(|line| !line.trim_start().starts_with("//")).collect()
}

#[test]
fn each_folder_imports_only_those_below_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = fs::read_to_string(root.join("docs/architecture.md")).unwrap();
    let (row, import) = (Regex::new(r"(?m)^\| `src/(\w+)/` ").unwrap(), Regex::new(r"crate::([a-z]\w*)::").unwrap());
    let layers: Vec<&str> = row.captures_iter(&page).map(|found| found.extract::<1>().1[0]).collect();

    let folders = fs::read_dir(root.join("src")).unwrap().map(Result::unwrap).filter(|entry| entry.path().is_dir());
    let folders: BTreeSet<String> = folders.map(|folder| folder.file_name().into_string().unwrap()).collect();
    assert_eq!(folders, layers.iter().map(ToString::to_string).collect());

    // The program is a crate of its own, so the compiler keeps it to the public API.
    for (position, layer) in layers.iter().enumerate().filter(|(_, layer)| **layer != "bin") {
        for found in import.captures_iter(&code_in(&root.join("src").join(layer))) {
            assert!(layers[position..].contains(&&found[1]), "`{layer}` imports `{}`", &found[1]);
        }
    }
}

//! Each link between the docs leads to a file, and to a heading that it has.

use std::fs;
use std::path::Path;

use regex::Regex;

/// Spells a heading as GitHub's anchors do.
fn anchor(heading: &str) -> String {
    let kept = |character: &char| character.is_alphanumeric() || " -_".contains(*character);
    heading.trim_start_matches('#').trim().chars().filter(kept).collect::<String>().to_lowercase().replace(' ', "-")
}

#[test]
fn no_link_is_dead() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let [link, code] =
        [r"\]\(([^):#]*)(?:#([^)]+))?\)", r"(?s)```.*?```|`[^`\n]*`"].map(|pattern| Regex::new(pattern).unwrap());
    let files = [root, &root.join("docs")].map(fs::read_dir).into_iter().flat_map(Result::unwrap);
    let pages =
        files.map(|file| file.unwrap().path()).filter(|file| file.extension().is_some_and(|ending| ending == "md"));
    let mut checked = 0;
    for page in pages {
        let text = fs::read_to_string(&page).unwrap();
        for found in link.captures_iter(&code.replace_all(&text, "")) {
            let target = if found[1].is_empty() { page.clone() } else { page.with_file_name(&found[1]) };
            let has = |wanted: &str| {
                fs::read_to_string(&target).unwrap().lines().any(|line| line.starts_with('#') && anchor(line) == wanted)
            };
            let is_alive = target.exists() && found.get(2).is_none_or(|heading| has(heading.as_str()));
            assert!(is_alive, "{} in {}", &found[0], page.display());
            checked += 1;
        }
    }
    assert!(checked > 100);
}

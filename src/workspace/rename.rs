//! Puts new paths in the place of old ones in a text.

/// Replaces old paths in one pass, so that no new path is replaced again. The longest come first in `moves`.
pub(crate) fn renamed(text: &str, moves: &[(&str, &str)]) -> String {
    let (mut renamed, mut copied) = (String::new(), 0);
    for (start, _) in text.char_indices() {
        let (before, rest) = text.split_at(start);
        let stands_here =
            |(from, _): &&(&str, &str)| rest.strip_prefix(from).is_some_and(|after| is_whole(before, from, after));
        if let Some((from, to)) = moves.iter().find(stands_here).filter(|_| start >= copied) {
            renamed.extend([&text[copied..start], to]);
            copied = start + from.len();
        }
    }
    renamed + &text[copied..]
}

/// Whether `path` stands as a whole path, or as the folder of one.
fn is_whole(before: &str, path: &str, after: &str) -> bool {
    let is_part = |character: char| character.is_ascii_alphanumeric() || "_-".contains(character);
    let lead = before.strip_suffix("./").or(before.strip_suffix('/')).unwrap_or(before);
    let starts = !lead.ends_with(|last| is_part(last) || "./*".contains(last));
    let ends = !after.strip_prefix('.').unwrap_or(after).starts_with(is_part);
    // A folder called `docs` is not every "docs" in the sentence.
    let is_a_path = path.contains(['/', '.']) || after.starts_with(['/', '`']) || path.starts_with(char::is_uppercase);
    starts && ends && is_a_path
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    #[rstest]
    #[case(
        "a.rs",
        "See a.rs. Not data.rs, a.rs.bak, x/a.rs or ../a.rs",
        "See new. Not data.rs, a.rs.bak, x/a.rs or ../a.rs"
    )]
    #[case("src/a.rs", "`./src/a.rs:3`和src/a.rs里 [a](/src/a.rs)", "`./new:3`和new里 [a](/new)")]
    #[case("docs", "The docs are in `docs/` and docs/**", "The docs are in `new/` and new/**")]
    fn renames_whole_paths_only(#[case] from: &str, #[case] text: &str, #[case] renamed: &str) {
        assert_eq!(super::renamed(text, &[(from, "new")]), renamed);
    }

    #[test]
    fn a_new_path_is_not_renamed_again() {
        assert_eq!(super::renamed("见`c.ini`", &[("c.ini", "旧c.ini"), ("c.ini", "旧c.ini")]), "见`旧c.ini`");
    }
}

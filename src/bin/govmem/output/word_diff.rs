//! Shows how one text became another, word by word.

use std::time::Duration;

use serde::Serialize;
use similar::{ChangeTag, TextDiff};

/// Past this, the difference is shown more coarsely.
const TIMEOUT: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    Same,
    Removed,
    Added,
}

/// Returns the runs of both texts, in order.
pub fn of(old: &str, new: &str) -> Vec<(Change, String)> {
    let (old, new) = (words(old), words(new));
    let diff = TextDiff::configure().timeout(TIMEOUT).diff_slices(&old, &new);
    let mut runs: Vec<(Change, String)> = Vec::new();
    for word in diff.iter_all_changes() {
        let change = match word.tag() {
            ChangeTag::Equal => Change::Same,
            ChangeTag::Delete => Change::Removed,
            ChangeTag::Insert => Change::Added,
        };
        match runs.last_mut() {
            Some((last, run)) if *last == change => run.push_str(word.value()),
            _ => runs.push((change, word.value().to_owned())),
        }
    }
    joined(runs)
}

/// Marks them as `git diff --word-diff` does, which needs no colour.
pub fn marked(old: &str, new: &str) -> String {
    let mark = |(change, run): (Change, String)| match change {
        Change::Same => run,
        Change::Removed => format!("[-{run}-]"),
        Change::Added => format!("{{+{run}+}}"),
    };
    of(old, new).into_iter().map(mark).collect()
}

/// Two changes with only a space between them read better as one.
fn joined(runs: Vec<(Change, String)>) -> Vec<(Change, String)> {
    let (mut joined, mut removed, mut added) = (Vec::new(), String::new(), String::new());
    let mut runs = runs.into_iter().peekable();
    while let Some((change, run)) = runs.next() {
        match change {
            Change::Removed => removed += &run,
            Change::Added => added += &run,
            Change::Same if run == " " && !removed.is_empty() && !added.is_empty() && runs.peek().is_some() => {
                (removed, added) = (removed + " ", added + " ");
            }
            Change::Same => {
                let (removed, added) = (std::mem::take(&mut removed), std::mem::take(&mut added));
                joined.extend([(Change::Removed, removed), (Change::Added, added), (change, run)]);
            }
        }
    }
    joined.extend([(Change::Removed, removed), (Change::Added, added)]);
    joined.retain(|(_, run)| !run.is_empty());
    joined
}

/// Each mark, and each character of a script that has no spaces, is a word.
fn words(text: &str) -> Vec<&str> {
    let is_letter = |character: char| character.is_alphanumeric() && character < '\u{2E80}';
    let (mut words, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let end = rest.find(|character| !is_letter(character)).unwrap_or(rest.len()).max(first.len_utf8());
        words.push(&rest[..end]);
        rest = &rest[end..];
    }
    words
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    #[rstest]
    #[case("Pass `make mypy`.", "Pass `make typecheck`.", "Pass `make [-mypy-]{+typecheck+}`.")]
    #[case("Ship on late Friday only", "Ship on early Monday only", "Ship on [-late Friday-]{+early Monday+} only")]
    #[case("周五发布", "周一发布", "周[-五-]{+一+}发布")]
    #[case("Squash", "Squash first", "Squash{+ first+}")]
    fn marks_what_changed(#[case] old: &str, #[case] new: &str, #[case] marked: &str) {
        assert_eq!(super::marked(old, new), marked);
    }
}

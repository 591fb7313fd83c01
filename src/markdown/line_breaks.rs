//! Tells a wrapped paragraph from one that has a statement on each line.

/// Nobody wraps prose narrower than this.
const MIN_WIDTH: usize = 30;

/// `lines` are those of one paragraph, without their margins.
pub(super) fn are_wrapped(lines: &[&str]) -> bool {
    let width = lines.iter().map(|line| columns(line)).max().unwrap_or(0);
    let ends_in_a_stop = lines.last().is_some_and(|last| has_stop(last));
    let runs_on = |pair: &&[&str]| {
        let (line, next) = (pair[0], pair[1]);
        let next_word = next.split(|letter: char| letter == ' ' || is_wide(letter)).next().unwrap_or_default();
        // Wrapping by hand is ragged.
        let is_full = width >= MIN_WIDTH && (columns(line) + 2 + columns(next_word)) * 10 > width * 9;
        let may_go_on = !next.starts_with(char::is_uppercase);
        line.ends_with([',', '，', '、'])
            || (!has_stop(line) && [ends_in_a_stop, is_full, may_go_on].iter().filter(|sign| **sign).count() >= 2)
    };
    lines.windows(2).filter(runs_on).count() * 2 >= lines.len().saturating_sub(1)
}

pub(super) fn has_stop(line: &str) -> bool {
    line.trim_end_matches(['*', '_', '"', '”', ')', '）'])
        .ends_with(['.', '!', '?', ':', ';', '。', '！', '？', '：', '；'])
}

fn is_wide(letter: char) -> bool {
    letter >= '\u{2E80}'
}

fn columns(line: &str) -> usize {
    line.chars().map(|letter| 1 + usize::from(is_wide(letter))).sum()
}

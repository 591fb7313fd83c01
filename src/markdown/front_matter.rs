//! Finds the block of settings that may open a Markdown file.

/// Returns the length of the front matter with its two rules, or 0.
///
/// It goes by shape, since real headers are often invalid YAML. A document may also open with a thematic break.
pub(super) fn length(document: &str) -> usize {
    let mut lines = document.split_inclusive('\n').scan(0, |end, line| {
        *end += line.len();
        Some((*end, line.trim()))
    });
    if lines.find(|(_, line)| !line.is_empty()).is_none_or(|(_, line)| line != "---") {
        return 0;
    }
    let mut lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#')).peekable();
    let is_setting = |line: &str| line.split_once(':').is_some_and(|(key, _)| !key.trim_end().contains(' '));
    if !lines.peek().is_some_and(|(_, line)| is_setting(line)) {
        return 0;
    }
    lines.find(|(_, line)| matches!(*line, "---" | "...")).map_or(0, |(end, _)| end)
}

//! The block of settings that may open a Markdown file. It is read by lines, since real ones are often invalid YAML.

/// Cursor, Windsurf, Continue and Trae; Claude Code and Cline; Copilot; Kiro; `JetBrains`.
const GLOB_KEYS: [&str; 5] = ["globs", "paths", "applyto", "filematchpattern", "patterns"];
/// Cursor, Continue and Trae; Windsurf; Kiro; Augment; `JetBrains`.
const ALWAYS_ON: [(&str, &[&str]); 5] = [
    ("alwaysapply", &["true", "yes", "on"]),
    ("trigger", &["alwayson"]),
    ("inclusion", &["always"]),
    ("type", &["alwaysapply", "always"]),
    ("apply", &["always"]),
];
const ON_REQUEST: [(&str, &[&str]); 5] = [
    ("alwaysapply", &["false", "no", "off"]),
    ("trigger", &["manual", "modeldecision"]),
    ("inclusion", &["manual", "auto"]),
    ("type", &["manual", "agentrequested", "auto"]),
    ("apply", &["manually", "bymodeldecision"]),
];

/// Settings by name, those of a nested mapping among them.
#[derive(Debug, Default)]
pub(crate) struct FrontMatter<'a> {
    fields: Vec<(String, Vec<&'a str>)>,
    /// Its length in bytes, with its two rules. There is none if that is 0.
    pub length: usize,
}

impl<'a> FrontMatter<'a> {
    pub(crate) fn of(document: &'a str) -> Self {
        let mut front = Self { length: length(document), ..Self::default() };
        let lines = document[..front.length].lines().map(without_comment);
        for line in lines.filter(|line| !matches!(*line, "" | "---" | "...") && !line.starts_with('#')) {
            match (setting(line), front.fields.last_mut()) {
                (Some((key, value)), _) => front.fields.push((folded(key), vec![value.trim()])),
                (None, Some((_, values))) => values.push(line.strip_prefix("- ").unwrap_or(line)),
                (None, None) => {}
            }
        }
        front
    }

    /// `key` is in lower case, without `_` or `-`. The lines of a value are joined.
    pub(crate) fn text(&self, key: &str) -> Option<String> {
        let lines = self.lines(key).filter(|line| !matches!(*line, "|" | "|-" | ">" | ">-"));
        Some(unquoted(&lines.collect::<Vec<_>>().join(" ")).to_owned()).filter(|text| !text.is_empty())
    }

    /// Reads `a, b`, `[a, b]` on any number of lines, or one item a line. A comma inside braces belongs to a glob.
    fn list(&self, key: &str) -> Vec<String> {
        let lines = self.lines(key).filter(|line| !matches!(*line, "|" | "|-" | ">" | ">-" | "null" | "~"));
        let (all, mut depth) = (lines.collect::<Vec<_>>().join(","), 0_i32);
        let parts = all.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(&all).split(|character| {
            depth += i32::from(character == '{') - i32::from(character == '}');
            character == ',' && depth == 0
        });
        let items = parts.map(|part| part.trim().trim_matches(['"', '\'']).replace(", ", ","));
        items.filter(|item| !item.is_empty()).collect()
    }

    fn says(&self, key: &str, values: &[&str]) -> bool {
        self.text(key).is_some_and(|value| values.contains(&&*folded(&value)))
    }

    /// Returns the files that it applies to, under the key of any host.
    pub(crate) fn globs(&self) -> Vec<String> {
        GLOB_KEYS.iter().flat_map(|key| self.list(key)).collect()
    }

    pub(crate) fn is_always_on(&self) -> bool {
        ALWAYS_ON.iter().any(|(key, values)| self.says(key, values))
    }

    /// Whether a host loads it only when a person or the model asks for it.
    pub(crate) fn is_on_request(&self) -> bool {
        !self.is_always_on() && self.globs().is_empty() && ON_REQUEST.iter().any(|(key, values)| self.says(key, values))
    }

    /// Whether it opens a topic file of Claude's auto memory, or one of mem0's documents.
    pub(crate) fn is_a_note(&self) -> bool {
        self.says("type", &["user", "feedback", "project", "reference"]) || self.text("id").is_some()
    }

    fn lines(&self, key: &str) -> impl Iterator<Item = &'a str> {
        let values = self.fields.iter().find(|(name, _)| name == key).into_iter().flat_map(|(_, values)| values);
        values.copied().filter(|line| !line.is_empty())
    }
}

fn folded(key: &str) -> String {
    key.chars().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase()).collect()
}

fn setting(line: &str) -> Option<(&str, &str)> {
    let is_a_name =
        |key: &str| key.trim_end().chars().all(|character| character.is_alphanumeric() || "_-\"".contains(character));
    line.split_once([':', '：']).filter(|(key, _)| !key.is_empty() && is_a_name(key))
}

fn without_comment(line: &str) -> &str {
    let mut is_quoted = false;
    let comment = line.char_indices().find(|&(at, character)| {
        is_quoted ^= character == '"';
        !is_quoted && line[at..].starts_with(" # ")
    });
    comment.map_or(line, |(at, _)| &line[..at]).trim()
}

fn unquoted(value: &str) -> &str {
    ['"', '\''].into_iter().find_map(|quote| value.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(value)
}

/// A document may also open with a thematic break, so the first line between the rules has to be a setting.
fn length(document: &str) -> usize {
    let mut lines = document.split_inclusive('\n').scan(0, |end, line| {
        *end += line.len();
        Some((*end, line.trim()))
    });
    if lines.find(|(_, line)| !line.is_empty()).is_none_or(|(_, line)| line != "---") {
        return 0;
    }
    let mut lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#')).peekable();
    if lines.peek().is_none_or(|(_, line)| setting(line).is_none()) {
        return 0;
    }
    let end = lines.find(|(_, line)| matches!(*line, "---" | "...")).map_or(0, |(end, _)| end);
    let is_prose = |paragraph: &str| {
        paragraph.starts_with(char::is_alphabetic) && paragraph.lines().next().and_then(setting).is_none()
    };
    if document[..end].split("\n\n").any(is_prose) { 0 } else { end }
}

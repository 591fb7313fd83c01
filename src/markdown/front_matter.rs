//! The block of settings that may open a Markdown file. It is read by lines, since real ones are often invalid YAML.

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

    /// Reads `a, b`, `[a, b]` or one item a line. A comma inside braces belongs to a glob.
    pub(crate) fn list(&self, key: &str) -> Vec<String> {
        let mut items = Vec::new();
        for line in self.lines(key) {
            let (line, mut depth) =
                (line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(line), 0_i32);
            let parts = line.split(|character| {
                depth += i32::from(character == '{') - i32::from(character == '}');
                character == ',' && depth == 0
            });
            items.extend(
                parts.map(|part| part.trim().trim_matches(['"', '\'']).to_owned()).filter(|item| !item.is_empty()),
            );
        }
        items
    }

    pub(crate) fn is_true(&self, key: &str) -> bool {
        self.text(key).is_some_and(|value| ["true", "yes", "on"].contains(&&*value.to_lowercase()))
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

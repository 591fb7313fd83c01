//! Reads what tags such as `<bad-example>` and `<Tab title="Windows">` say about the blocks inside them.

use std::rc::Rc;
use std::sync::LazyLock;

use regex::Regex;

use super::Piece;
use crate::record::text::pattern;

const MAX_DEPTH: usize = 16;

static TAG: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"<summary>(?<summary>.*?)</summary>|<(?<closes>/)?(?<name>[A-Za-z][\w-]*)(?<attributes> [^<>]*)?>")
});
static ATTRIBUTE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(?i)\s(?:(?<word>if|when|unless)|title|label)=["'](?<value>[^"]*)["']"#));
static TELLING_NAME: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)example|good|bad|wrong|correct|never|don.?t|avoid|forbid|deprecated|anti"));

/// The tags that are open, the outermost first.
#[derive(Default)]
pub(super) struct Wrappers(Vec<(String, Option<Rc<Piece>>)>);

impl Wrappers {
    /// Takes a line of tags.
    pub(super) fn pass(&mut self, line: &str, number: usize) {
        let lead_in = |words: &str| Rc::new(Piece { lines: number..=number, text: format!("{}:", words.trim()) });
        for tag in TAG.captures_iter(line) {
            let (name, attributes) = (tag.name("name").map_or("", |name| name.as_str()), tag.name("attributes"));
            let attributes = attributes.map_or("", |attributes| attributes.as_str());
            if let (Some(summary), Some((_, label))) = (tag.name("summary"), self.0.last_mut()) {
                *label = Some(lead_in(&TAG.replace_all(summary.as_str(), "")));
            } else if tag.name("closes").is_some() {
                self.0.truncate(self.0.iter().rposition(|(open, _)| open == name).unwrap_or(MAX_DEPTH));
            } else if !attributes.ends_with('/') && self.0.len() < MAX_DEPTH {
                let said = ATTRIBUTE.captures(attributes).map(|attribute| {
                    format!("{} {}", attribute.name("word").map_or("", |word| word.as_str()), &attribute["value"])
                });
                let words: Vec<&str> = TELLING_NAME
                    .is_match(name)
                    .then_some(name)
                    .into_iter()
                    .chain(said.as_deref().map(str::trim))
                    .collect();
                self.0.push((name.to_owned(), (!words.is_empty()).then(|| lead_in(&words.join(" ")))));
            }
        }
    }

    /// Returns what they say, each as a lead-in.
    pub(super) fn labels(&self) -> impl Iterator<Item = &Rc<Piece>> {
        self.0.iter().filter_map(|(_, label)| label.as_ref())
    }
}

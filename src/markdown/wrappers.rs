//! Reads what tags such as `<bad-example>` and `<Tab title="Windows">` say about the blocks inside them.

use std::rc::Rc;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::Piece;
use crate::record::text::pattern;

const MAX_DEPTH: usize = 16;

static TAG: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"<summary>(?<summary>.*?)</summary>|<(?<closes>/)?(?<name>[A-Za-z][\w-]*)(?<attributes> [^<>]*)?>")
});
static ATTRIBUTE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(?i)\s(?:(?<word>if|when|unless)|title|label)=["'](?<value>[^"]*)["']"#));
static TELLING_NAME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)example|good|bad|wrong|correct|never|don.?t|do.not|avoid|forbid|prohibit|deprecated|anti|only|verbot")
});

static WRAPPER_TAG: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?m)^ {0,3}(?:(?<alone>(?:<summary>[^\n]*</summary> *|</?[A-Za-z][\w-]*(?: [^<>\n]*)?> *)+)$|</?[A-Za-z])",
    )
});
static OPENING: LazyLock<Regex> = LazyLock::new(|| pattern(r"^ {0,3}<([A-Za-z][A-Za-z0-9_-]*)(?: [^<>]*)?>"));
static FOR_CODE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i-u)^ *<(?:pre|script|code|[a-z_-]*snippet|code[_-]?(?:block|example|sample))[ >]| lang(?:uage)?=")
});
static LIKE_CODE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^\s*(?://|\$ |#!)|[;{}(\[]$|[A-Za-z0-9_]\([^`]*\):?$|^\s*[A-Za-z0-9_. ]+ [:+]?= "));

/// CommonMark takes all that follows a tag such as `<rules>` for HTML, up to a blank line. Its writer meant Markdown,
/// or code. Every byte keeps its place.
pub(super) fn without_wrapper_tags(body: &str) -> String {
    if !body.contains('<') {
        return body.to_owned();
    }
    let replacement = |tag: &Captures<'_>| match tag.name("alone") {
        // A thematic break, so that the lists on either side of it stay two.
        Some(tags) => format!("{}{}", &tag[0][..tag[0].len() - tags.len()], "_".repeat(tags.len())),
        // Words follow it, so the line is made to open a paragraph.
        None => tag[0].replacen('<', "(", 1),
    };
    WRAPPER_TAG.replace_all(&with_code_fenced(body), replacement).into_owned()
}

/// Makes fences of the tags around code that has none.
fn with_code_fenced(body: &str) -> String {
    let lines: Vec<&str> = body.split('\n').collect();
    let mut fenced: Vec<String> = lines.iter().map(|line| (*line).to_owned()).collect();
    let (mut is_in_a_fence, mut open) = (false, None::<(usize, String)>);
    for (index, line) in lines.iter().enumerate() {
        if ["```", "~~~"].iter().any(|fence| line.trim_start().starts_with(fence)) {
            (is_in_a_fence, open) = (!is_in_a_fence, None);
        } else if let Some((first, _)) = open.take_if(|(_, closing)| line.trim_end().ends_with(&**closing)) {
            let inside = || lines[first + 1..index].iter().filter(|line| !line.trim().is_empty());
            let code = inside().filter(|line| LIKE_CODE.is_match(line.trim_end())).count();
            if FOR_CODE.is_match(lines[first]) || (code > 0 && code * 2 >= inside().count()) {
                fenced[first] = format!("~~~{}", " ".repeat(lines[first].len() - 3));
                fenced[index] = "~".repeat(line.len());
            }
        } else if let Some(tag) = OPENING.captures(line).filter(|_| !is_in_a_fence) {
            let (closing, is_in_code) =
                (format!("</{}>", &tag[1]), open.as_ref().is_some_and(|(first, _)| FOR_CODE.is_match(lines[*first])));
            if !is_in_code && !line.contains(&closing) {
                open = Some((index, closing));
            }
        }
    }
    fenced.join("\n")
}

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

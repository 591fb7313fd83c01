//! Pins a citation to its text, and finds that text again.
//!
//! A quote outlives edits elsewhere in the file, which a hash or a line number does not.

use crate::record::text::unix_line_ends;

/// What part of a file is cited.
#[derive(Debug, PartialEq)]
pub(super) enum Locator<'a> {
    WholeFile,
    /// First and last, counted from 1.
    Lines(usize, usize),
    Text(&'a str),
}

impl<'a> Locator<'a> {
    /// Reads `12`, `12-14`, `L12-L14`, `#L12`, `line 12` and `lines 12-14` as lines, and the rest as text.
    pub(super) fn parse(locator: &'a str) -> Self {
        let lower = locator.to_ascii_lowercase();
        let range = ["lines", "line", "#", ":"]
            .iter()
            .fold(&*lower, |rest, lead| rest.strip_prefix(lead).unwrap_or(rest));
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        let number = |text: &str| text.trim().trim_start_matches('l').parse().ok();
        match (number(first), number(last)) {
            (Some(first), Some(last)) => Self::Lines(first, last),
            _ if locator.is_empty() => Self::WholeFile,
            _ => Self::Text(locator),
        }
    }

    /// Returns the quote to store, or what keeps it from being cited. The message follows the file's name.
    pub(super) fn pin(&self, content: &str) -> Result<Option<String>, String> {
        let quote = match *self {
            Self::WholeFile => return Ok(None),
            Self::Text(text) if content.contains(&*unix_line_ends(text)) => unix_line_ends(text).into_owned(),
            Self::Text(_) => return Err("does not hold the cited text".into()),
            Self::Lines(first, last) => {
                let count = content.lines().count();
                if first == 0 || first > last || last > count {
                    let cited =
                        if first == last { format!("line {first}") } else { format!("lines {first}-{last}") };
                    return Err(format!("has no {cited}: it has {count}"));
                }
                let cited = content.lines().skip(first - 1).take(last - first + 1);
                significant(cited).map(|(_, line)| line).collect::<Vec<_>>().join("\n")
            }
        };
        match quote {
            blank if blank.is_empty() => Err("is blank at the cited lines".into()),
            garbled if garbled.contains([char::REPLACEMENT_CHARACTER, '\0']) => {
                Err("is not UTF-8 or UTF-16 text at the cited lines".into())
            }
            quote => Ok(Some(quote)),
        }
    }

    /// Returns the line at which `quote` now starts. Of several places, it is the one nearest the cited line.
    pub(super) fn find(&self, quote: &str, content: &str) -> Option<usize> {
        let Self::Lines(hint, _) = *self else {
            return content.find(quote).map(|offset| content[..offset].matches('\n').count() + 1);
        };
        let wanted: Vec<&str> = significant(quote.lines()).map(|(_, line)| line).collect();
        let present: Vec<(usize, &str)> = significant(content.lines()).collect();
        let places =
            present.windows(wanted.len().max(1)).filter(|run| run.iter().map(|(_, line)| line).eq(&wanted));
        places.map(|run| run[0].0).min_by_key(|line| line.abs_diff(hint))
    }
}

/// Numbers the lines, and drops indentation and blank lines: formatters change those freely.
fn significant<'a>(lines: impl Iterator<Item = &'a str>) -> impl Iterator<Item = (usize, &'a str)> {
    (1..).zip(lines.map(str::trim)).filter(|(_, line)| !line.is_empty())
}

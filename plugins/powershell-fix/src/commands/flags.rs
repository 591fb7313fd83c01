//! Splits a command's words into flags and operands, as GNU's tools do.

use super::Faithful;
use crate::syntax::Word;

#[derive(Default)]
pub(super) struct Arguments<'a> {
    /// Each flag's letter, and its value if it takes one.
    flags: Vec<(char, String)>,
    pub operands: Vec<&'a Word>,
}

/// What a command accepts. Any other flag has no faithful rewrite.
pub(super) struct Grammar {
    pub switches: &'static str,
    pub with_value: &'static str,
    pub long: &'static [(&'static str, char)],
}

impl Grammar {
    pub(super) const fn of(switches: &'static str, long: &'static [(&'static str, char)]) -> Self {
        Self { switches, with_value: "", long }
    }

    pub(super) fn parse<'a>(&self, words: &'a [Word]) -> Faithful<Arguments<'a>> {
        let (mut arguments, mut words) = (Arguments::default(), words.iter());
        while let Some(word) = words.next() {
            let text = word.text().unwrap_or_default();
            let unknown = || format!("`{text}` has no faithful rewrite");
            let mut value_of = |attached: Option<&str>| match attached {
                Some(value) => Ok(value.to_owned()),
                None => words.next().and_then(Word::text).ok_or_else(|| format!("`{text}` needs a plain value")),
            };
            match (text.strip_prefix("--"), text.strip_prefix('-')) {
                (Some(""), _) => arguments.operands.extend(words.by_ref()),
                (Some(_), _) if word.has_bare("{") => return Err(unknown()),
                (Some(long), _) => {
                    let (name, attached) =
                        long.split_once('=').map_or((long, None), |(name, value)| (name, Some(value)));
                    let (_, letter) = self.long.iter().find(|(known, _)| *known == name).ok_or_else(unknown)?;
                    let value = if self.with_value.contains(*letter) { value_of(attached)? } else { String::new() };
                    arguments.flags.push((*letter, value));
                }
                (_, Some("")) => return Err(unknown()),
                (_, Some(count)) if self.with_value.contains('n') && count.parse::<u32>().is_ok() => {
                    arguments.flags.push(('n', count.to_owned()));
                }
                (_, Some(cluster)) => {
                    for (index, letter) in cluster.char_indices() {
                        if letter.is_ascii() && self.with_value.contains(letter) {
                            let attached = Some(&cluster[index + 1..]).filter(|rest| !rest.is_empty());
                            arguments.flags.push((letter, value_of(attached)?));
                            break;
                        }
                        arguments.flags.push((
                            self.switches.contains(letter).then_some(letter).ok_or_else(unknown)?,
                            String::new(),
                        ));
                    }
                }
                (None, None) => arguments.operands.push(word),
            }
        }
        Ok(arguments)
    }
}

impl Arguments<'_> {
    pub(super) fn has(&self, letters: &str) -> bool {
        self.flags.iter().any(|(letter, _)| letters.contains(*letter))
    }

    pub(super) fn values(&self, wanted: char) -> impl DoubleEndedIterator<Item = &str> {
        self.flags.iter().filter(move |(letter, _)| *letter == wanted).map(|(_, value)| value.as_str())
    }
}

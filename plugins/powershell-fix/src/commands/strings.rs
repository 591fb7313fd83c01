//! Spells a bash word as a PowerShell string.

use std::collections::HashSet;
use std::fmt::Write;

use super::Faithful;
use crate::names::{is_environment_style, is_in};
use crate::syntax::{Part, Word, is_double_quote, is_single_quote};
use crate::{Shell, rewrite};

/// What the command itself says about its variables.
#[derive(Clone, Debug, Default)]
pub(crate) struct Variables {
    /// Those that an `export` or an `unset` has named so far.
    pub exported: HashSet<String>,
    /// PowerShell's own, in lower case.
    pub assigned: HashSet<String>,
    /// The environment's that are given a space or a wildcard, which bash would act on outside quotes.
    pub splittable: HashSet<String>,
    /// Those whose value comes from a command, which may not exist here.
    pub computed: HashSet<String>,
    /// Those that bash's `NAME=value` sets, and PowerShell leaves empty.
    pub unset_here: HashSet<String>,
    /// Whether some bash that later commands may rest on, such as `set -e`, stays as it is.
    pub is_unsound: bool,
    /// How many substitutions this is inside.
    pub depth: usize,
}

pub(super) fn literal(text: &str) -> String {
    let doubled = text.chars().flat_map(|character| [Some(character), is_single_quote(character).then_some(character)]);
    format!("'{}'", doubled.flatten().collect::<String>())
}

impl Variables {
    pub(crate) fn is_exported(&self, name: &str) -> bool {
        self.exported.contains(name) && !self.assigned.contains(&name.to_lowercase())
    }

    /// Whether a Unix command that names it must mean the environment's.
    pub(crate) fn is_environment(&self, name: &str) -> bool {
        let is_own = self.assigned.contains(&name.to_lowercase()) || self.unset_here.contains(name);
        self.is_exported(name)
            || (!is_own && (is_environment_style(name) || name.len() == 1 && name.starts_with(char::is_uppercase)))
    }

    /// Returns a string with the word's value. Wildcards and braces are taken as they are.
    pub(crate) fn string(&self, word: &Word, shell: Shell) -> Faithful<String> {
        let character = |part: &Part| match part {
            Part::Bare(character) | Part::Quoted(character) => Some(*character),
            Part::Backslash => Some('\\'),
            Part::Variable { .. } | Part::Substitution { .. } => None,
        };
        let (home, parts) = match &word.0[..] {
            [Part::Bare('~')] | [Part::Bare('~'), Part::Bare('/') | Part::Backslash, ..] => ("${HOME}", &word.0[1..]),
            [Part::Bare('~'), ..] => return Err("only `~` by itself has a faithful rewrite".into()),
            parts => ("", parts),
        };
        if let Some(text) = parts.iter().map(character).collect::<Option<String>>().filter(|_| home.is_empty()) {
            return Ok(literal(&text));
        }
        let mut string = format!("\"{home}");
        for part in parts {
            match part {
                Part::Variable { name, .. } if self.is_environment(name) => _ = write!(string, "${{env:{name}}}"),
                Part::Variable { name, .. }
                    if name.contains(':')
                        || is_in("HOME PWD", name)
                        || self.assigned.contains(&name.to_lowercase()) =>
                {
                    _ = write!(string, "${{{name}}}");
                }
                Part::Variable { name, .. } => {
                    return Err(format!("nothing says whether `${name}` is the environment's"));
                }
                Part::Substitution { command, .. } => {
                    _ = write!(
                        string,
                        "$((@({}) -join [char]10).TrimEnd([char]10))",
                        rewrite::substitution(command, self, shell)?
                    );
                }
                _ => {
                    let escape =
                        character(part).filter(|character| "`$".contains(*character) || is_double_quote(*character));
                    string.extend(escape.map(|_| '`').into_iter().chain(character(part)));
                }
            }
        }
        Ok(string + "\"")
    }

    /// Returns an expression for the lines of a heredoc's body.
    pub(super) fn lines(&self, body: &Word, shell: Shell) -> Faithful<String> {
        let Some((_, text)) = body.0.split_last() else { return Ok("@()".into()) };
        Ok(format!("{} -split '\\n'", self.string(&Word(text.to_vec()), shell)?))
    }
}

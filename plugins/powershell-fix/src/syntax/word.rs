//! One word by bash's rules.

use super::{Parser, is_line_end};

pub(super) type Read<T> = Result<T, &'static str>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Part {
    /// It may be a wildcard, a brace or a tilde.
    Bare(char),
    Quoted(char),
    /// Bash drops a backslash before a letter. In a path on Windows, it is meant.
    Backslash,
    Variable {
        name: String,
        is_quoted: bool,
    },
    Substitution {
        command: String,
        is_quoted: bool,
    },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Word(pub Vec<Part>);

impl Word {
    pub(crate) fn of(text: &str) -> Self {
        Self(text.chars().map(Part::Quoted).collect())
    }

    /// Returns its text as bash would pass it, if that is known without running anything.
    pub(crate) fn text(&self) -> Option<String> {
        let character = |part: &Part| match part {
            Part::Bare(character) | Part::Quoted(character) => Some(*character),
            _ => None,
        };
        self.0.iter().filter(|part| **part != Part::Backslash).map(character).collect()
    }

    pub(crate) fn has_bare(&self, characters: &str) -> bool {
        self.0.iter().any(|part| matches!(part, Part::Bare(character) if characters.contains(*character)))
    }
}

impl Parser<'_> {
    pub(super) fn bash_word(&mut self) -> Read<Word> {
        let (mut word, mut braces) = (Word::default(), 0_usize);
        while let Some(character) = self.peek() {
            let is_continuation = character == '`' && self.rest()[1..].starts_with(is_line_end);
            if character.is_whitespace()
                || ";|&<>)".contains(character)
                || (character == '}' && braces == 0)
                || is_continuation
            {
                break;
            }
            self.next();
            match character {
                '(' | '`' => return Err("a parenthesis or a backtick means something else in each shell"),
                '\'' => {
                    word.0.extend(Word::of(self.take_while(|character| character != '\'')).0);
                    self.eat("'").then_some(()).ok_or("a quote is not closed")?;
                }
                '"' => word.0.extend(self.expanding(Some('"'))?.0),
                '\\' => self.bash_escape(&mut word)?,
                '$' => word.0.push(self.bash_dollar(false)?),
                _ => {
                    braces = braces + usize::from(character == '{') - usize::from(character == '}');
                    word.0.push(Part::Bare(character));
                }
            }
        }
        if braces == 0 { Ok(word) } else { Err("a brace is not closed within its word") }
    }

    fn bash_escape(&mut self, word: &mut Word) -> Read<()> {
        match self.peek() {
            None => word.0.push(Part::Backslash),
            Some(next) if next.is_alphanumeric() || "._-".contains(next) => word.0.push(Part::Backslash),
            Some(next) if is_line_end(next) || "\\*?".contains(next) || word.0.contains(&Part::Backslash) => {
                return Err("a backslash there may be an escape or part of a path");
            }
            Some(_) => word.0.extend(self.next().map(Part::Quoted)),
        }
        Ok(())
    }

    /// Reads the inside of double quotes, or with no `closer` the body of a heredoc.
    pub(super) fn expanding(&mut self, closer: Option<char>) -> Read<Word> {
        let mut word = Word::default();
        loop {
            match self.next() {
                found if found == closer => return Ok(word),
                None => return Err("a quote is not closed"),
                Some('`') => return Err("a backtick means something else in each shell"),
                Some('\\') if self.eat("\n") => {}
                Some('\\') if self.peek().is_some_and(|next| "$`\\".contains(next) || Some(next) == closer) => {
                    word.0.extend(self.next().map(Part::Quoted));
                }
                Some('$') => word.0.push(self.bash_dollar(true)?),
                Some(character) => word.0.push(Part::Quoted(character)),
            }
        }
    }

    fn bash_dollar(&mut self, is_quoted: bool) -> Read<Part> {
        const EXPANSION: &str = "only `$NAME`, `${NAME}` and `$(…)` have a faithful rewrite";
        if self.rest().starts_with("((") {
            return Err(EXPANSION);
        } else if self.eat("(") {
            return Ok(Part::Substitution { command: self.up_to_closing_parenthesis()?, is_quoted });
        }
        let is_braced = self.eat("{");
        let name = self.variable_name().to_owned();
        if name.starts_with(|first: char| !first.is_ascii_digit()) && (!is_braced || self.eat("}")) {
            return Ok(Part::Variable { name, is_quoted });
        }
        let is_special =
            self.peek().is_some_and(|next| "?$!#@*-".contains(next) || (!is_quoted && "'\"".contains(next)));
        if is_braced || is_special || !name.is_empty() { Err(EXPANSION) } else { Ok(Part::Quoted('$')) }
    }

    fn up_to_closing_parenthesis(&mut self) -> Read<String> {
        let (start, mut depth) = (self.at, 1);
        while depth > 0 {
            match self.next().ok_or("a parenthesis is not closed")? {
                '(' => depth += 1,
                ')' => depth -= 1,
                '\\' => _ = self.next(),
                quote @ ('\'' | '"') => {
                    self.take_while(|character| character != quote);
                    self.next();
                }
                _ => {}
            }
        }
        Ok(self.text[start..self.at - 1].to_owned())
    }
}

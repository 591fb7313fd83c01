//! One token by PowerShell's rules: words, strings, variables and brackets that touch each other.

use std::sync::LazyLock;

use regex::Regex;

use super::{
    Context, Dialect, Fault, Kind, Parser, Token, Variable, is_double_quote, is_line_end, is_single_quote, is_space,
};
use crate::names::{is_keyword, pattern};

static REDIRECT: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:[1-6*&]?>>?(?:&[12])?|<<<|<)"));
const UNCLOSED: Fault = Fault::Unclosed("a quote is not closed");

impl Parser<'_> {
    /// `braces` is what a `{` opens. Outside a command's arguments, a `#` starts a comment anywhere.
    pub(super) fn token(&mut self, braces: Context, is_argument: bool) -> Result<Token, Fault> {
        let mut token = Token { span: self.at..self.at, ..Token::default() };
        if let Some(heredoc) = self.heredoc()? {
            token.kind = Kind::Heredoc(heredoc);
        } else if let Some(operator) = REDIRECT.find(self.rest()) {
            (token.kind, token.value) = (Kind::Redirect, operator.as_str().to_owned());
            self.at += operator.len();
        } else if self.eat("--%") {
            let line = self.rest().split(['\n', '\r', '|']).next().unwrap_or_default();
            line.split("&&").next().unwrap_or_default().trim_end().clone_into(&mut token.value);
            self.at += token.value.len();
        } else if self.eat("&") {
            token.value.push('&');
        } else {
            while self.piece(&mut token, braces, is_argument)? {}
        }
        token.span.end = self.at;
        Ok(token)
    }

    /// Reads on, and returns whether the token may go on.
    fn piece(&mut self, token: &mut Token, braces: Context, is_argument: bool) -> Result<bool, Fault> {
        let (start, is_first) = (self.at, self.at == token.span.start);
        let Some(character) = self.next() else { return Ok(false) };
        let ends_line = || self.rest().trim_start_matches(is_space).chars().next().is_none_or(is_line_end);
        match character {
            _ if !is_first && (character.is_whitespace() || ";|&)}".contains(character)) => self.at = start,
            '`' if !is_first && ends_line() => self.at = start,
            '#' if token.value.starts_with(|first: char| first.is_ascii_digit()) => token.value.push('#'),
            '#' if !is_first && (!is_argument || self.text[..start].ends_with([')', '}'])) => self.at = start,
            '`' => token.value.extend(self.next()),
            '@' if self.here_string(token)? => {}
            '@' if self.eat("(") => self.group(token, start, Context::Statements, ')')?,
            '@' if self.eat("{") => self.group(token, start, Context::Names, '}')?,
            '$' => self.dollar(token, start)?,
            // One that touches a name holds the arguments of a method or an attribute.
            '(' if !is_argument
                && ((!is_first && !is_keyword(&token.value)) || follows_attribute(&self.text[..start])) =>
            {
                self.group(token, start, Context::Names, ')')?;
            }
            '(' => self.group(token, start, Context::Expression, ')')?,
            '{' => {
                self.group(token, start, braces, '}')?;
                return Ok(is_argument || self.rest().starts_with(['.', '[', ',']));
            }
            '"' if self.dialect == Dialect::Mixed && self.heredoc_argument(token) => return Ok(false),
            _ if is_single_quote(character) || is_double_quote(character) => {
                self.string(token, is_double_quote(character))?;
                return Ok(!(is_first && self.peek() == Some('#')));
            }
            _ => token.value.push(character),
        }
        Ok(self.at > start)
    }

    fn group(&mut self, token: &mut Token, start: usize, context: Context, closer: char) -> Result<(), Fault> {
        token.blocks.push(self.block(context, Some(closer))?);
        token.value.push_str(&self.text[start..self.at]);
        Ok(())
    }

    fn string(&mut self, token: &mut Token, expands: bool) -> Result<(), Fault> {
        let is_quote = if expands { is_double_quote } else { is_single_quote };
        loop {
            let start = self.at;
            match self.next().ok_or(UNCLOSED)? {
                quote if is_quote(quote) && self.peek().is_some_and(is_quote) => token.value.extend(self.next()),
                quote if is_quote(quote) => return Ok(()),
                '`' if expands => token.value.extend(self.next()),
                '$' if expands => self.dollar(token, start)?,
                character => token.value.push(character),
            }
        }
    }

    /// Reads one if it starts here, just after its `@`.
    fn here_string(&mut self, token: &mut Token) -> Result<bool, Fault> {
        let Some(quote) = self.peek().filter(|quote| is_single_quote(*quote) || is_double_quote(*quote)) else {
            return Ok(false);
        };
        if !self.rest()[quote.len_utf8()..].trim_start_matches(is_space).starts_with(is_line_end) {
            return Ok(false);
        }
        self.next();
        let expands = is_double_quote(quote);
        loop {
            let start = self.at;
            match self.next().ok_or(Fault::Unclosed("a here-string is not closed"))? {
                '\n' | '\r' => {
                    let is_quote = if expands { is_double_quote } else { is_single_quote };
                    if let Some(rest) = self.rest().strip_prefix(is_quote).and_then(|rest| rest.strip_prefix('@')) {
                        self.at = self.text.len() - rest.len();
                        return Ok(true);
                    }
                    token.value.push('\n');
                }
                '`' if expands && !self.peek().is_some_and(is_line_end) => token.value.extend(self.next()),
                '$' if expands => self.dollar(token, start)?,
                character => token.value.push(character),
            }
        }
    }

    /// Reads what follows the `$` at `start`.
    fn dollar(&mut self, token: &mut Token, start: usize) -> Result<(), Fault> {
        if self.eat("(") {
            return self.group(token, start, Context::Statements, ')');
        }
        let name = if self.eat("{") {
            let name = self.take_while(|character| character != '}');
            self.eat("}").then_some(name).ok_or(Fault::Unclosed("a `${` is not closed"))?
        } else {
            self.variable_name()
        };
        if !name.is_empty() {
            token.variables.push(Variable { span: start..self.at, name: name.to_owned() });
        }
        token.value.push_str(&self.text[start..self.at]);
        Ok(())
    }
}

impl<'a> Parser<'a> {
    /// A colon belongs to it only after one of PowerShell's own scopes, since bash ends a name there.
    pub(super) fn variable_name(&mut self) -> &'a str {
        let (start, is_letter) = (self.at, |character: char| character.is_ascii_alphanumeric() || character == '_');
        if crate::names::is_in("env global script local private using", self.take_while(is_letter)) && self.eat(":") {
            self.take_while(is_letter);
        }
        &self.text[start..self.at]
    }
}

fn follows_attribute(before: &str) -> bool {
    before
        .trim_end()
        .strip_suffix(char::is_alphabetic)
        .is_some_and(|rest| rest.trim_end_matches(char::is_alphabetic).ends_with('['))
}

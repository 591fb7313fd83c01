//! What lies between tokens: spaces, comments, line ends, prompts and continuations, and the repairs of those.

use std::sync::LazyLock;

use regex::Regex;

use super::{Dialect, Fault, Parser, is_line_end, is_space};
use crate::names::{is_cmdlet, is_in, pattern};
use crate::report::Rule;

/// PowerShell's, cmd's and bash's. A program's path before a redirection is told apart by [`Parser::skip_prompts`].
static PROMPT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"^(?:\([\w.-]+\) )?(?:(?:PS (?:[A-Za-z]+:\\|/|~)|[A-Za-z]:\\)(?:[^<>|"\n]*[^<>|"\s])?>|PS>|>> |(?:[\w.-]+@[\w.-]+:[~/][^\s$]*)?\$ ) *"#,
    )
});
static PARAMETER: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[ \t]*--?([A-Za-z][\w-]*)"));

/// The command whose arguments are being read.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// Empty for an expression, which no parameter can continue.
    pub command: &'a str,
    pub start: usize,
    pub is_unix: bool,
}

impl Parser<'_> {
    /// Skips to the next token or the end of the line.
    pub(super) fn skip_spaces(&mut self, line: Line<'_>) -> Result<(), Fault> {
        loop {
            let before = self.at;
            self.take_while(is_space);
            if self.eat("<#") {
                self.at += self.rest().find("#>").ok_or(Fault::Unclosed("a `<#` comment is not closed"))? + 2;
            } else if self.peek() == Some('#') {
                self.take_while(|character| !is_line_end(character));
                return Ok(());
            } else if !self.continue_line(line, before) {
                return Ok(());
            }
        }
    }

    /// Skips whole lines too.
    pub(super) fn skip_lines(&mut self) -> Result<(), Fault> {
        loop {
            self.skip_prompts();
            self.skip_spaces(Line { command: "", start: self.at, is_unix: false })?;
            if !self.line_end() {
                return Ok(());
            }
        }
    }

    fn line_end(&mut self) -> bool {
        if let Some(bodies) = self.bodies.take_if(|bodies| bodies.start <= self.at) {
            self.at = self.at.max(bodies.end);
        }
        let has_return = self.eat("\r");
        self.has_bare_return |= has_return;
        self.eat("\n") || has_return
    }

    fn skip_prompts(&mut self) {
        let before = self.text[..self.at].trim_start_matches('\u{FEFF}');
        if self.dialect == Dialect::PowerShell || !(before.is_empty() || before.ends_with(is_line_end)) {
            return;
        }
        self.take_while(is_space);
        while let Some(prompt) = PROMPT.find(self.rest()).map(|found| found.as_str()) {
            let path = prompt.trim_end().trim_end_matches('>').to_ascii_lowercase();
            let is_program = [" -", " /", ".exe", ".cmd", ".bat", ".ps1"].iter().any(|sign| path.contains(sign))
                || path
                    .strip_suffix(|last: char| last.is_ascii_digit() || last == '*')
                    .is_some_and(|rest| rest.ends_with(' '));
            if is_program && !prompt.contains("PS ") {
                return;
            }
            self.hygiene.fix(self.at..self.at + prompt.len(), "", Rule::Prompt, "removed a pasted prompt");
            self.at += prompt.len();
        }
    }

    /// Goes on to the next line if this one is, or was meant to be, continued. The spaces here began at `spaces`.
    fn continue_line(&mut self, line: Line<'_>, spaces: usize) -> bool {
        let (at, mark) = (self.at, self.peek().filter(|mark| matches!(mark, '`' | '\\')));
        let tail = self.rest()[usize::from(mark.is_some())..].trim_start_matches(is_space);
        let end = self.text.len() - tail.len();
        let next = tail.strip_prefix("\r\n").or_else(|| tail.strip_prefix(is_line_end));
        let next_line = next.map(|next| next.split(is_line_end).next().unwrap_or_default());
        let is_mixed = self.dialect == Dialect::Mixed;
        match (mark, next_line) {
            (None, _) | (Some('\\'), None) if !is_mixed => return false,
            (Some(_), None) if !tail.is_empty() => return false,
            (Some('`'), _) if !is_mixed => {}
            (Some('`'), next) if at > spaces && next.is_none_or(|next| next.trim().is_empty()) => {
                self.hygiene.fix(spaces..end, "", Rule::Continuation, "removed a backtick before an empty line");
                self.at = end;
                return false;
            }
            (Some('`'), _) if end > at + 1 => {
                self.hygiene.fix(at + 1..end, "", Rule::Continuation, "removed the spaces after a backtick");
            }
            (Some('`'), _) => {}
            (Some(_), Some(next)) if is_mixed && at > spaces && self.is_bash_continuation(line, next) => {
                self.hygiene.fix(at..end, "`", Rule::Continuation, "made a `\\` at the end of a line a backtick");
            }
            (None, Some(next)) if !line.command.is_empty() && self.bodies.is_none() && starts_with_parameter(next) => {
                self.hygiene.fix(spaces..end, " `", Rule::Continuation, "added a backtick before a line of parameters");
            }
            _ => return false,
        }
        self.at = end;
        let is_continued = self.line_end();
        if is_mixed && self.rest().starts_with(">> ") && self.text.trim_start().starts_with("PS") {
            self.skip_prompts();
        }
        is_continued
    }

    /// To a cmdlet, a lone `\` may be the root of the drive.
    fn is_bash_continuation(&self, line: Line<'_>, next: &str) -> bool {
        let indentation = |text: &str| text.len() - text.trim_start().len();
        let own_line = &self.text[self.text[..line.start].rfind('\n').map_or(0, |feed| feed + 1)..];
        line.is_unix
            || (!next.trim().is_empty() && !is_cmdlet(line.command))
            || ["|", "&&", ">"].iter().any(|operator| next.trim_start().starts_with(operator))
            || starts_with_parameter(next)
            || (!next.trim().is_empty() && indentation(next) > indentation(own_line))
    }
}

/// No statement starts with a dash and a word, but for a unary operator.
fn starts_with_parameter(line: &str) -> bool {
    PARAMETER.captures(line).is_some_and(|found| !is_in("not bnot join split isplit csplit", &found[1]))
}

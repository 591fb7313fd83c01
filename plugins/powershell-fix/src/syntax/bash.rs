//! A simple command by bash's rules, and whether it can only be bash.

use super::blank::Line;
use super::word::Read;
use super::{Heredoc, Parser, Word, is_line_end};
use crate::names::{is_in, shortens};

/// PowerShell has no command of these names.
const UNIX_ONLY: &str = "export unset touch grep egrep fgrep which command head tail wc";
const ALSO_ALIASES: &str = "ls rm mkdir cat echo";

#[derive(Clone, Debug)]
pub(crate) struct Command {
    pub name: String,
    pub words: Vec<Word>,
    pub redirects: Vec<Redirect>,
    pub heredoc: Option<Heredoc>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stream {
    Output,
    Errors,
    Both,
}

#[derive(Clone, Debug)]
pub(crate) enum Redirect {
    To { stream: Stream, appends: bool, target: Word },
    ErrorsToOutput,
    From(Word),
}

pub(super) fn is_known(name: &str) -> bool {
    name.chars().all(|character| character.is_ascii_lowercase())
        && (is_in(UNIX_ONLY, name) || is_in(ALSO_ALIASES, name))
}

/// Whether the name, or one of the flags, is not one that PowerShell would take in the same sense.
pub(crate) fn has_unix_flags(name: &str, arguments: &[String]) -> bool {
    let is_unix = |flag: &str| match name {
        _ if flag.starts_with('-') => flag.len() > 1,
        // Some short clusters are the aliases of parameters, and `-r` alone recurses in both.
        "ls" => {
            flag.chars().all(|letter| "laAhR1trSFd".contains(letter))
                && flag.contains(['l', 'a', 'A', '1', 't', 'd'])
                && !is_in("ad af ah ar as at att attr", flag)
        }
        "rm" => {
            flag.chars().all(|letter| "rRfvi".contains(letter))
                && (flag == "f" || !shortens(flag, "recurse filter verbose include"))
        }
        "mkdir" => ["p", "pv", "vp"].contains(&flag),
        "cat" => ["n", "A"].contains(&flag),
        _ => false,
    };
    is_in(UNIX_ONLY, name)
        || (name != "echo" && arguments.iter().filter_map(|argument| argument.strip_prefix('-')).any(is_unix))
}

impl Command {
    pub(super) fn is_plainly_unix(&self) -> bool {
        let texts: Vec<String> = self.words.iter().map(|word| word.text().unwrap_or_default()).collect();
        let flags = || texts.iter().filter(|text| text.starts_with('-'));
        // These cmdlets take one positional argument, which may be a list.
        let has_several_operands = is_in("rm mkdir cat", &self.name)
            && flags().all(|flag| ["-r", "-R"].contains(&flag.as_str()))
            && texts.len() - flags().count() > 1
            && !self.words.iter().any(|word| word.has_bare(",@"));
        let is_assigned = texts.first().is_some_and(|first| first.starts_with('='));
        let reads_input =
            self.heredoc.is_some() || self.redirects.iter().any(|redirect| matches!(redirect, Redirect::From(_)));
        !is_assigned && (has_unix_flags(&self.name, &texts) || has_several_operands || reads_input)
    }
}

impl Parser<'_> {
    /// Reads what follows the name, and returns where the last word ends.
    pub(super) fn bash_command(&mut self, name: &str, start: usize) -> Read<(Command, usize)> {
        let mut command = Command { name: name.to_owned(), words: Vec::new(), redirects: Vec::new(), heredoc: None };
        loop {
            let end = self.at;
            self.skip_spaces(Line { command: name, start, is_unix: true }).map_err(|_| "a comment is not closed")?;
            let is_over = self.peek().is_none_or(|next| is_line_end(next) || ";|)}".contains(next));
            if is_over || self.rest().starts_with("&&") {
                return Ok((command, end));
            } else if let Some(heredoc) = self.heredoc().map_err(|_| "a heredoc is not closed")? {
                command.heredoc.replace(heredoc).map_or(Ok(()), |_| Err("it has two heredocs"))?;
            } else if let Some(redirect) = self.bash_redirect()? {
                command.redirects.push(redirect);
            } else if self.rest().starts_with(['&', '`']) {
                return Err("`&` and a backtick mean something else in each shell");
            } else {
                command.words.push(self.bash_word()?);
            }
        }
    }

    fn bash_redirect(&mut self) -> Read<Option<Redirect>> {
        const STREAMS: [(&str, Stream); 5] = [
            (">", Stream::Output),
            ("1>", Stream::Output),
            ("2>", Stream::Errors),
            ("&>", Stream::Both),
            ("*>", Stream::Both),
        ];
        if self.eat("2>&1") {
            return Ok(Some(Redirect::ErrorsToOutput));
        }
        let stream = STREAMS.into_iter().find(|(operator, _)| self.eat(operator)).map(|(_, stream)| stream);
        let appends = stream.is_some() && self.eat(">");
        if stream.is_none() && !self.eat("<") {
            return Ok(None);
        }
        self.take_while(super::is_space);
        let target = Some(self.bash_word()?).filter(|target| !target.0.is_empty());
        let target = target.ok_or("that redirection has no faithful rewrite")?;
        Ok(Some(match stream {
            Some(stream) => Redirect::To { stream, appends, target },
            None => Redirect::From(target),
        }))
    }
}

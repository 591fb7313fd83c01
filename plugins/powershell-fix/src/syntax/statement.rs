//! Blocks, statements, pipelines and their stages.

use std::sync::LazyLock;

use regex::Regex;

use super::blank::Line;
use super::{Block, Context, Dialect, Fault, MAX_DEPTH, Parser, Pipeline, Span, Stage, Statement, bash, is_line_end};
use crate::names::{is_in, is_keyword, pattern};

static RECEIVER: LazyLock<Regex> = LazyLock::new(|| {
    let target = r#"(?:\[[\w.,\[\] ]+\][ \t]*)*\$(?:\{[^}\n]*\}|[\w:]+)(?:\.\w+|\[[\w$'" .-]*\])*"#;
    pattern(&format!(
        r"^(?i:{target}(?:[ \t]*,[ \t]*{target})*(?:[ \t]*(?:[-+*/%]|\?\?)?=|[ \t]+in\b)|(?:return|throw)[ \t])"
    ))
});
static KEY: LazyLock<Regex> = LazyLock::new(|| pattern(r#"^(?:[\w-]+|'[^'\n]*'|"[^"$`\n]*")[ \t]*="#));

impl Parser<'_> {
    pub(super) fn block(&mut self, context: Context, closer: Option<char>) -> Result<Block, Fault> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(Fault::TooDeep);
        }
        let mut statements: Vec<Statement> = Vec::new();
        loop {
            self.skip_lines()?;
            match self.peek() {
                None if closer.is_some() => return Err(Fault::Unclosed("a bracket is not closed")),
                found if found == closer => break,
                // What PowerShell would refuse, such as the `)` of a bash `case`, is left to it.
                Some(';' | ')' | '}' | '|') => self.at += 1,
                _ => {
                    // `switch ($x)` may have its brace on the next line.
                    let last = statements.last().and_then(|last| last.pipelines.first()?.stages.first());
                    let opens_names =
                        last.is_some_and(|last| has_names(&last.name) && !self.text[last.span.clone()].ends_with('}'));
                    statements.push(self.statement(context, opens_names)?);
                }
            }
        }
        self.next();
        self.depth -= 1;
        Ok(Block { context, statements })
    }

    fn statement(&mut self, context: Context, opens_names: bool) -> Result<Statement, Fault> {
        let mut statement = Statement::default();
        while let Some(found) =
            RECEIVER.find(self.rest()).or_else(|| KEY.find(self.rest()).filter(|_| context == Context::Names))
        {
            statement.receiver = Some(statement.receiver.map_or(self.at, |first| first.start)..self.at + found.len());
            self.at += found.len();
            self.skip_lines()?;
        }
        let has_commands = context != Context::Names || statement.receiver.is_some();
        let mut operator: Option<Span> = None;
        loop {
            let mut stages = vec![self.stage(has_commands, opens_names)?];
            while self.pipe() {
                self.skip_lines()?;
                stages.push(self.stage(true, false)?);
            }
            statement.pipelines.push(Pipeline { operator, stages });
            if !self.eat("&&") && !self.eat("||") {
                self.eat("&");
                return Ok(statement);
            }
            operator = Some(self.at - 2..self.at);
            self.skip_lines()?;
        }
    }

    /// PowerShell 7 lets the next line start with the pipe.
    fn pipe(&mut self) -> bool {
        let ahead = if self.bodies.is_none() { self.rest().trim_start() } else { self.rest() };
        let is_pipe = ahead.starts_with('|') && !ahead.starts_with("||");
        if is_pipe {
            self.has_bare_return |= self.take_while(char::is_whitespace).contains('\r');
            self.at += 1;
        }
        is_pipe
    }

    fn stage(&mut self, has_commands: bool, opens_names: bool) -> Result<Stage, Fault> {
        let (start, bodies) = (self.at, self.bodies.clone());
        let word = self.take_while(|character| !character.is_whitespace() && !";|&(){}<>".contains(character));
        let is_bare = has_commands
            && word.starts_with(|first: char| first.is_alphabetic() || "./\\_%?".contains(first))
            && !word.contains(['\'', '"', '$']);
        let name = if is_bare { word.to_lowercase() } else { String::new() };
        let mut stage = Stage { span: start..start, is_command: has_commands, name, ..Stage::default() };
        let mut bash_end = None;
        if is_bare && self.dialect == Dialect::Mixed && bash::is_known(word) {
            let hygiene = std::mem::take(&mut self.hygiene);
            let read = self.bash_command(word, start);
            let repairs = std::mem::replace(&mut self.hygiene, hygiene);
            if let Ok((command, end)) = read.as_ref().map(|(command, end)| (command, *end))
                && command.is_plainly_unix()
            {
                self.hygiene.absorb(repairs);
                return Ok(Stage { span: start..end, bash: Some(Ok(command.clone())), ..stage });
            }
            bash_end = read.as_ref().ok().map(|(_, end)| *end);
            stage.bash = Some(read.map(|(command, _)| command));
        }
        (self.at, self.bodies) = (start, bodies);
        self.tokens(&mut stage, opens_names)?;
        if bash_end.is_some_and(|end| end != stage.span.end) {
            stage.bash = None;
        }
        Ok(stage)
    }

    fn tokens(&mut self, stage: &mut Stage, opens_names: bool) -> Result<(), Fault> {
        // After a pipe, `foreach` is the cmdlet.
        let is_keyword = is_keyword(&stage.name) && !self.text[..self.at].trim_end().ends_with('|');
        let is_called = self.rest().starts_with('&') && !self.rest().starts_with("&&");
        let command = if is_called {
            "&"
        } else if is_keyword {
            ""
        } else {
            &stage.name
        };
        let line = Line { command, start: self.at, is_unix: false };
        let braces = if opens_names || has_names(&stage.name) { Context::Names } else { Context::Statements };
        loop {
            let is_over = match self.peek() {
                Some('&') => !(self.rest().starts_with("&>") || (is_called && stage.tokens.is_empty())),
                found => found.is_none_or(|character| is_line_end(character) || ";|)}".contains(character)),
            };
            if is_over {
                return Ok(());
            }
            let token = self.token(braces, !command.is_empty())?;
            stage.span.end = token.span.end;
            let ends_block =
                (is_keyword || opens_names) && self.text[token.span.clone()].ends_with('}') && !token.blocks.is_empty();
            stage.tokens.push(token);
            self.skip_spaces(line)?;
            // Another statement may follow on the same line.
            if ends_block {
                return Ok(());
            }
        }
    }
}

fn has_names(keyword: &str) -> bool {
    is_in("switch enum class", keyword)
}

//! Repairs inside a command that stays: redirections, heredocs and exported variables.

use super::Rewriter;
use crate::Shell;
use crate::commands::{Faithful, is_null_device};
use crate::names::is_cmdlet;
use crate::report::Rule;
use crate::syntax::{Heredoc, Kind, Part, Stage, Token, Word};

impl Rewriter<'_> {
    pub(super) fn native(&mut self, stage: &Stage, is_first: bool) {
        self.advise(stage);
        self.advise_on_quoting(stage);
        for (index, token) in stage.tokens.iter().enumerate() {
            let outcome = match &token.kind {
                Kind::Word if index > 0 && self.quote(stage, token) => Ok(()),
                Kind::Word => {
                    self.word(token);
                    Ok(())
                }
                Kind::Redirect => {
                    self.redirect(&stage.tokens, index);
                    Ok(())
                }
                Kind::Heredoc(heredoc) => self.heredoc_input(stage, index, heredoc, is_first),
                Kind::HeredocArgument(heredoc) => self.heredoc_argument(token, heredoc),
            };
            if let Err(cause) = outcome {
                self.edits
                    .findings
                    .warn(Rule::Heredoc, format!("a heredoc was left as it is: {cause}; write its text to a file"));
            }
        }
    }

    fn word(&mut self, token: &Token) {
        let source = &self.text[token.span.clone()];
        let mut exported =
            token.variables.iter().filter(|variable| self.variables.is_exported(&variable.name)).peekable();
        // At the start of a word, `$env:A.txt` would be a property.
        let needs_quotes = exported.peek().is_some_and(|first| {
            first.span.start == token.span.start && self.text[first.span.end..token.span.end].starts_with(['.', '['])
        }) && !source.contains(['"', '\'', '(', ',']);
        let quote = if needs_quotes { "\"" } else { "" };
        self.edits.insert(token.span.start, quote);
        for variable in exported {
            let runs_on =
                self.text[variable.span.end..].starts_with(|next: char| next.is_alphanumeric() || "_:?".contains(next));
            let (name, note) = (&variable.name, format!("`${0}` became `$env:{0}`", variable.name));
            let spelled = if runs_on { format!("${{env:{name}}}") } else { format!("$env:{name}") };
            self.edits.fix(variable.span.clone(), spelled, Rule::Export, note);
        }
        self.edits.insert(token.span.end, quote);
        self.advise_on_variables(token);
        for block in &token.blocks {
            self.block(block, false);
        }
    }

    fn redirect(&mut self, tokens: &[Token], index: usize) {
        let (operator, is_merge) = (&tokens[index], |token: &Token| token.value == "2>&1");
        let target = tokens.get(index + 1).filter(|target| is_null_device(&self.text[target.span.clone()]));
        let warning = match &*operator.value {
            "<" | "<<<" => "PowerShell has no `<`; pipe the input in, as with `Get-Content FILE | …`",
            ">&2" | "1>&2" => "PowerShell has no `>&2`; use Write-Error",
            _ if target.is_some() && tokens[..index].iter().any(is_merge) => {
                "in PowerShell, `2>&1` before `> $null` drops the errors too"
            }
            arrows => {
                if let Some(arrows) = arrows.strip_prefix('&') {
                    self.edits.fix(operator.span.clone(), format!("*{arrows}"), Rule::Redirect, "`&>` became `*>`");
                }
                if let Some(target) = target {
                    self.edits.fix(
                        target.span.clone(),
                        "$null",
                        Rule::Redirect,
                        format!("`{}` became `$null`", target.value),
                    );
                }
                return;
            }
        };
        self.edits.findings.warn(Rule::Redirect, warning);
    }

    fn heredoc_input(&mut self, stage: &Stage, index: usize, heredoc: &Heredoc, is_first: bool) -> Faithful<()> {
        let heredocs = stage.tokens.iter().filter(|token| matches!(token.kind, Kind::Heredoc(_))).count();
        if !is_first || index == 0 || heredocs > 1 || is_cmdlet(&stage.name) || stage.bash.is_some() {
            return Err("it is not the one input of a program".into());
        }
        let body = heredoc.body.as_ref().map_err(|cause| *cause)?;
        if self.shell == Shell::Powershell51 && body.text().is_none_or(|text| !text.is_ascii()) {
            return Err("Windows PowerShell pipes only ASCII to a program".into());
        }
        // The pipe adds the last line end.
        let text = body.0.split_last().map(|(_, text)| self.variables.string(&Word(text.to_vec()), self.shell));
        self.edits.insert(stage.span.start, format!("{} | ", text.unwrap_or(Ok("@()".into()))?));
        self.edits.replace(stage.tokens[index - 1].span.end..stage.tokens[index].span.end, "");
        self.edits.fix(heredoc.lines.clone(), "", Rule::Heredoc, "made a heredoc a string");
        Ok(())
    }

    fn heredoc_argument(&mut self, token: &Token, heredoc: &Heredoc) -> Faithful<()> {
        let mut word = Word::of(&token.value);
        word.0.extend(heredoc.body.clone()?.0);
        // A substitution drops the line feeds at its end.
        while word.0.pop_if(|part| *part == Part::Quoted('\n')).is_some() {}
        if self.shell == Shell::Powershell51 && word.0.contains(&Part::Quoted('"')) {
            return Err("Windows PowerShell loses the double quotes in a program's argument".into());
        }
        self.edits.fix(
            token.span.clone(),
            self.variables.string(&word, self.shell)?,
            Rule::Heredoc,
            "made a heredoc a string",
        );
        Ok(())
    }
}

//! Rewrites the Unix commands of one pipeline, and keeps its status as bash would have it.

use super::Rewriter;
use crate::Shell;
use crate::commands::{self, Code, FAIL, Input, SUCCEED, Setting, assignment};
use crate::names::{is_cmdlet, is_in};
use crate::report::Rule;
use crate::syntax::{Command, Kind, Part, Pipeline, Stage, has_unix_flags};

const STAGES_LOOKED_BACK: usize = 16;

/// What the place of a pipeline asks of it.
#[derive(Clone, Copy)]
pub(super) struct Demands {
    /// Whether it may become several statements.
    pub has_room: bool,
    /// Whether `&&` or `||` follows.
    pub is_tested: bool,
    pub needs_status: bool,
}

impl Rewriter<'_> {
    /// Returns whether it has become more than a pipeline.
    pub(super) fn pipeline(&mut self, pipeline: &Pipeline, demands: Demands) -> bool {
        let (stages, span) = (&pipeline.stages, pipeline.span());
        if let ([stage], true) = (&stages[..], pipeline.operator.is_some() || demands.is_tested)
            && let Some(code) =
                [("true", SUCCEED), ("false", FAIL)].iter().find(|(name, _)| self.text[span.clone()] == **name)
            && !self.defined.contains(&stage.name)
        {
            self.edits.fix(span, code.1, Rule::Chain, format!("`{}` is no command in PowerShell", code.0));
            return false;
        }
        let mut codes: Vec<Option<Code>> =
            (0..stages.len()).map(|index| self.translate(stages, index, demands)).collect();
        let is_last_rewritten = codes.last().is_some_and(Option::is_some);
        let mut setup: Vec<String> =
            codes.iter_mut().flatten().flat_map(|code| std::mem::take(&mut code.setup)).collect();
        let mut status = None;
        if let Some(Some(last)) = codes.last_mut().filter(|_| demands.needs_status) {
            setup.extend(last.before_status.take());
            status = last.status.take();
        }
        if demands.is_tested && demands.has_room && status.is_none() {
            if is_last_rewritten && stages.len() > 1 {
                // In bash only the last command of a pipeline decides.
                status = Some(SUCCEED.into());
            } else if self.would_misjudge(stages) {
                setup.push("$global:LASTEXITCODE = 1".into());
                status = Some(format!("if ($LASTEXITCODE) {{ {FAIL} }} else {{ {SUCCEED} }}"));
            }
        }
        let is_more = !setup.is_empty() || status.is_some();
        let has_stages = !codes.iter().flatten().any(|code| code.stages.is_empty());
        self.edits.insert(span.start, setup.join("; ") + if has_stages && !setup.is_empty() { "; " } else { "" });
        for (index, (stage, code)) in stages.iter().zip(codes).enumerate() {
            match code {
                Some(code) => self.edits.replace(stage.span.clone(), code.stages.join(" | ")),
                None => self.native(stage, index == 0),
            }
        }
        self.edits.insert(span.end, status.map(|status| format!("; {status}")).unwrap_or_default());
        is_more
    }

    /// Windows PowerShell takes a program to have failed if it writes to a redirected error stream.
    fn would_misjudge(&self, stages: &[Stage]) -> bool {
        let [stage] = stages else { return false };
        let is_program = !stage.name.is_empty() && !is_cmdlet(&stage.name) && !self.defined.contains(&stage.name);
        let redirects = stage
            .tokens
            .iter()
            .any(|token| matches!(token.kind, Kind::Redirect) && token.value.starts_with(['2', '&', '*']));
        self.shell == Shell::Powershell51 && is_program && redirects && !stage.name.contains(['.', '-'])
    }

    fn translate(&mut self, stages: &[Stage], index: usize, demands: Demands) -> Option<Code> {
        let stage = &stages[index];
        let next = stages.get(index + 1).map(|next| next.name.as_str());
        let read = stage
            .bash
            .as_ref()
            .filter(|_| !self.defined.contains(&stage.name) && self.is_meant_as_bash(stage, stages))?;
        let (rule, instead) = commands::about(&stage.name);
        let setting = Setting {
            shell: self.shell,
            variables: &self.variables,
            input: self.input_from(&stages[index.saturating_sub(STAGES_LOOKED_BACK)..index]),
            next,
        };
        let code = read
            .as_ref()
            .map_err(|cause| (*cause).to_owned())
            .and_then(|command| commands::translate(command, setting));
        match (code, read) {
            (Ok(code), Ok(command)) if demands.has_room || code.is_an_expression() => {
                self.edits.findings.fixed(rule, format!("`{}` became {instead}", stage.name));
                self.note_rewritten(command);
                Some(code)
            }

            (code, _) => {
                self.variables.is_unsound |= rule == Rule::Export;
                let cause = code.err().unwrap_or_else(|| "it needs a statement of its own".into());
                self.edits.findings.warn(rule, format!("`{}` was left as it is: {cause}; use {instead}", stage.name));
                None
            }
        }
    }

    fn note_rewritten(&mut self, command: &Command) {
        if let Some(heredoc) = &command.heredoc {
            self.edits.fix(heredoc.lines.clone(), "", Rule::Heredoc, "made a heredoc a string");
        }
        let names = command.words.iter().filter_map(|word| match &*command.name {
            "export" => assignment(word).ok().map(|(name, _)| name),
            "unset" => word.text(),
            _ => None,
        });
        self.variables.exported.extend(names);
    }

    /// An alias such as `ls` is PowerShell's, unless its flags or its company say otherwise.
    fn is_meant_as_bash(&self, stage: &Stage, stages: &[Stage]) -> bool {
        let feeds_unix = std::ptr::eq(stage, &raw const stages[0])
            && stages.get(1).is_some_and(|next| next.tokens.is_empty() && next.bash.is_some());
        let is_assigned = stage.tokens.get(1).is_some_and(|token| token.value.starts_with(['=', '{']));
        match (&stage.bash, &*stage.name) {
            _ if stage.tokens.is_empty() => true,
            (Some(Ok(command)), "echo") => {
                let is_foreign = |part: &Part| match part {
                    Part::Variable { name, .. } => !self.variables.is_environment(name),
                    Part::Substitution { command, .. } => {
                        command.contains('$')
                            || command.split_whitespace().next().is_some_and(|name| name.contains('-'))
                    }
                    _ => false,
                };
                let source = &self.text[stage.span.clone()];
                let differs = command.words.len() != 1
                    || source.contains("\\\"")
                    || source.contains("\\$")
                    || (feeds_unix && source.contains('\n'));
                self.is_bash && differs && !command.words.iter().flat_map(|word| &word.0).any(is_foreign)
            }
            (Some(Ok(command)), name @ ("ls" | "cat")) => {
                let is_plain = !values(stage).iter().any(|value| value.starts_with('-') || value.contains(','));
                let is_used = !command.redirects.is_empty() || command.words.iter().any(|word| word.has_bare("*?"));
                is_plain && (feeds_unix || (name == "ls" && self.is_bash && is_used && stages.len() == 1))
            }
            (Some(Err(_)), name) => !is_assigned && has_unix_flags(name, &values(stage)),
            _ => false,
        }
    }

    fn input_from(&self, earlier: &[Stage]) -> Input {
        let follows = |stage: &Stage| {
            stage.name == "yes" || values(stage).iter().any(|value| is_in("-f --follow --watch", value))
        };
        let is_program = |stage: &Stage| stage.bash.is_none() && !stage.name.is_empty() && !is_cmdlet(&stage.name);
        match earlier.last() {
            None => Input::Nothing,
            Some(last)
                if is_cmdlet(&last.name)
                    && (last.bash.is_none() || !self.is_meant_as_bash(last, earlier) && last.name == "ls") =>
            {
                Input::Objects
            }
            _ if earlier.iter().any(is_program) && !earlier.iter().any(follows) => Input::Program,
            _ => Input::Lines,
        }
    }
}

pub(super) fn values(stage: &Stage) -> Vec<String> {
    stage.tokens.iter().skip(1).map(|token| token.value.clone()).collect()
}

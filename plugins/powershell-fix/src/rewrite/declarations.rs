//! What a script says about its own names, wherever in it that stands.

use super::Rewriter;
use super::advice::{bash_syntax, shell_assignment};
use crate::commands::assignment;
use crate::names::is_in;
use crate::syntax::{Part, Stage, Statement};

fn would_split(value: &str) -> bool {
    value.contains(|character: char| character.is_whitespace() || "*?".contains(character))
}

impl Rewriter<'_> {
    pub(super) fn note_declarations(&mut self, statement: &Statement) {
        let stages = statement.pipelines.iter().flat_map(|pipeline| &pipeline.stages);
        let receiver = statement.receiver.clone().map_or("", |span| &self.text[span]);
        for name in names_in(receiver) {
            let value = stages.clone().next().map_or("", |stage| &self.text[stage.span.clone()]);
            match name.split_once(':') {
                Some((scope, name)) if scope.eq_ignore_ascii_case("env") => {
                    self.variables.splittable.extend(would_split(value).then(|| name.to_owned()));
                    self.variables.computed.extend(value.contains("$(").then(|| name.to_owned()));
                }
                scoped => _ = self.variables.assigned.insert(scoped.map_or(name, |(_, name)| name).to_lowercase()),
            }
        }
        stages.for_each(|stage| self.note_stage(stage));
    }

    fn note_stage(&mut self, stage: &Stage) {
        let source = &self.text[stage.span.clone()];
        self.variables.unset_here.extend(shell_assignment(stage, source).map(str::to_owned));
        self.variables.is_unsound |= bash_syntax(stage, source).is_some();
        self.is_bash |= stage.tokens.iter().any(|token| &self.text[token.span.clone()] == "/dev/null");
        if is_in("function filter set-alias new-alias sal nal", &stage.name) {
            let name = stage.tokens.iter().skip(1).map(|token| &token.value).find(|value| !value.starts_with('-'));
            self.defined
                .extend(name.and_then(|name| name.split(['(', '{']).next()?.rsplit(':').next()).map(str::to_lowercase));
        }
        if is_in("param function filter", &stage.name) {
            let head = self.text[stage.span.clone()].split('{').next().unwrap_or_default();
            self.variables.assigned.extend(names_in(head).map(str::to_lowercase));
        }
        if let Some(Ok(command)) =
            stage.bash.as_ref().filter(|_| stage.tokens.is_empty() && !self.defined.contains(&stage.name))
        {
            self.is_bash = true;
            let set =
                command.words.iter().filter(|_| command.name == "export").filter_map(|word| assignment(word).ok());
            for (name, value) in set {
                self.variables
                    .splittable
                    .extend(value.text().is_some_and(|text| would_split(&text)).then(|| name.clone()));
                self.variables
                    .computed
                    .extend(value.0.iter().any(|part| matches!(part, Part::Substitution { .. })).then_some(name));
            }
        }
    }
}

fn names_in(text: &str) -> impl Iterator<Item = &str> {
    let name = |rest| {
        str::trim_start_matches(rest, '{')
            .split(|character: char| !character.is_alphanumeric() && !"_:".contains(character))
            .next()
    };
    text.split('$').skip(1).filter_map(name)
}

//! `&&` and `||`. Where they cannot stay, each later part goes into an `if` on `$?`.
//!
//! An `if` that is not taken leaves `$?` as it was, so the parts group from the left, as in bash.

use super::Rewriter;
use super::pipeline::Demands;
use crate::Shell;
use crate::names::is_in;
use crate::report::Rule;
use crate::syntax::{Context, Pipeline, Statement};

impl Rewriter<'_> {
    pub(super) fn statement(&mut self, statement: &Statement, context: Context, is_last: bool) {
        let pipelines = &statement.pipelines;
        let has_room = context == Context::Statements && statement.receiver.is_none();
        let is_complete = pipelines.iter().all(|pipeline| !pipeline.span().is_empty());
        let mut needs_ifs = self.shell == Shell::Powershell51;
        for (index, pipeline) in pipelines.iter().enumerate() {
            let is_tested = index + 1 < pipelines.len();
            let demands = Demands {
                has_room: has_room && is_complete,
                is_tested,
                needs_status: has_room && (is_tested || is_last),
            };
            // After an operator, PowerShell 7 would look for a program of that name.
            let leaves = index > 0
                && pipeline.stages.first().is_some_and(|stage| is_in("exit return throw break continue", &stage.name));
            needs_ifs |= self.pipeline(pipeline, demands) || leaves;
        }
        if pipelines.len() < 2 || !needs_ifs {
            return;
        }
        if has_room && is_complete {
            pipelines.windows(2).for_each(|pair| self.make_conditional(&pair[0], &pair[1]));
        } else {
            self.edits
                .findings
                .warn(Rule::Chain, "`&&` and `||` do not work there; write separate statements, with `if ($?) { … }`");
        }
    }

    fn make_conditional(&mut self, before: &Pipeline, pipeline: &Pipeline) {
        let Some(operator) = pipeline.operator.clone() else { return };
        let test = if &self.text[operator.clone()] == "&&" { "$?" } else { "-not $?" };
        let gap = if self.text[operator.end..].starts_with(char::is_whitespace) { "" } else { " " };
        let note = format!("made `{}` an `if ({test})`", &self.text[operator.clone()]);
        self.edits.fix(before.span().end..operator.end, format!("; if ({test}) {{{gap}"), Rule::Chain, note);
        self.edits.insert(pipeline.span().end, " }");
    }
}

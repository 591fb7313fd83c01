//! Goes through a script, and decides for each part whether to rewrite it, warn of it or leave it.

mod advice;
mod chain;
mod declarations;
mod native;
mod pipeline;
mod quoting;
mod unix_tools;

use std::collections::HashSet;

use crate::Shell;
use crate::commands::{Faithful, Variables};
use crate::edits::Edits;
use crate::syntax::{self, Block, Dialect, Script};

const MAX_SUBSTITUTIONS_DEEP: usize = 4;

struct Rewriter<'a> {
    text: &'a str,
    shell: Shell,
    variables: Variables,
    /// The functions and aliases that the script itself defines, in lower case.
    defined: HashSet<String>,
    /// Whether some command is plainly bash. Its `echo` is then bash's too.
    is_bash: bool,
    edits: Edits,
}

pub(crate) fn script(text: &str, script: &Script, shell: Shell) -> Edits {
    rewrite(text, &script.block, shell, Variables::default(), false)
}

fn rewrite(text: &str, block: &Block, shell: Shell, variables: Variables, is_substitution: bool) -> Edits {
    let mut rewriter =
        Rewriter { text, shell, variables, defined: HashSet::new(), is_bash: is_substitution, edits: Edits::default() };
    block.walk(&mut |statement| rewriter.note_declarations(statement));
    rewriter.block(block, !is_substitution);
    rewriter.edits
}

/// Returns the PowerShell for the inside of a `$(…)`, if all of it has a faithful rewrite.
pub(crate) fn substitution(command: &str, variables: &Variables, shell: Shell) -> Faithful<String> {
    let unfaithful = || "what is in `$(…)` has no faithful rewrite".to_owned();
    // A subshell keeps these to itself, and a table is not the text that `ls` prints.
    let has_effects = command
        .split(|character: char| !character.is_alphanumeric())
        .any(|word| ["cd", "export", "unset", "exit", "ls"].contains(&word));
    let script = syntax::parse(command, Dialect::Mixed).map_err(|_| unfaithful())?;
    if has_effects || command.contains('#') || variables.depth >= MAX_SUBSTITUTIONS_DEEP || !script.hygiene.is_empty() {
        return Err(unfaithful());
    }
    let inner = Variables { depth: variables.depth + 1, ..variables.clone() };
    let (fixed, findings) = rewrite(command, &script.block, shell, inner, true).apply(command);
    // Inside a string, PowerShell counts parentheses even in quotes, and unescapes double quotes once more.
    let is_balanced = fixed.matches('(').count() == fixed.matches(')').count();
    if findings.warnings.is_empty() && is_balanced && !fixed.contains("\"\"") && !fixed.contains("`\"") {
        Ok(fixed)
    } else {
        Err(unfaithful())
    }
}

impl Rewriter<'_> {
    /// The status of a script's last statement is its exit code.
    fn block(&mut self, block: &Block, is_script: bool) {
        for (index, statement) in block.statements.iter().enumerate() {
            self.statement(statement, block.context, is_script && index + 1 == block.statements.len());
        }
    }
}

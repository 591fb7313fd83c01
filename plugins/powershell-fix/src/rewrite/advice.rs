//! Warnings about what is never rewritten.

use super::pipeline::values;
use super::{Rewriter, unix_tools};
use crate::Shell;
use crate::commands::is_git_bash_path;
use crate::names::{is_cmdlet, is_environment_style, is_in, is_keyword, shortens};
use crate::report::Rule;
use crate::syntax::{Stage, Token};

const WEB_PARAMETERS: &str = "uri method headers body outfile infile contenttype usebasicparsing useragent \
                              usedefaultcredentials credential timeoutsec proxy passthru websession sessionvariable \
                              maximumredirection erroraction verbose";

impl Rewriter<'_> {
    pub(super) fn advise(&mut self, stage: &Stage) {
        let (arguments, source) = (values(stage), &self.text[stage.span.clone()]);
        let is_unix_flag = |argument: &String| {
            argument.strip_prefix('-').is_some_and(|flag| flag.len() == 1 || !shortens(flag, WEB_PARAMETERS))
        };
        let is_program = !stage.name.is_empty() && !is_cmdlet(&stage.name) && !is_keyword(&stage.name);
        let is_split = |token: &Token| {
            let flag =
                self.text[token.span.clone()].strip_prefix('-').filter(|flag| flag.starts_with(char::is_alphabetic));
            flag.is_some_and(|flag| flag.split(['"', '\'', ':']).next().is_some_and(|bare| bare.contains('.')))
        };
        if self.defined.contains(&stage.name) {
            return;
        } else if let Some(note) = unix_tools::advice(&stage.name, &arguments) {
            self.edits.findings.warn(Rule::UnixTool, note);
        }
        let (rule, note) = match &*stage.name {
            "sed" => {
                (Rule::Sed, "Windows has no `sed`; use `(Get-Content FILE) -replace 'old', 'new' | Set-Content FILE`")
            }
            "awk" | "gawk" => (Rule::Awk, "Windows has no `awk`; use `ForEach-Object { (-split $_)[0] }`"),
            "chmod" => (Rule::Chmod, "Windows has no `chmod`; a script needs no `+x`, and `icacls` sets permissions"),
            "curl" | "wget" if self.shell == Shell::Powershell51 && arguments.iter().any(is_unix_flag) => (
                Rule::Curl,
                "in Windows PowerShell, `curl` and `wget` mean Invoke-WebRequest, which lacks these flags; write `curl.exe`",
            ),
            "xargs" => (Rule::BashSyntax, "Windows has no `xargs`; use ForEach-Object"),
            "find" if arguments.iter().any(|flag| is_in("-name -iname -type", flag)) => {
                (Rule::BashSyntax, "Windows' `find` searches text; use `Get-ChildItem -Recurse -Filter PATTERN`")
            }
            _ if arguments.iter().any(|argument| is_git_bash_path(argument)) => {
                (Rule::BashSyntax, "PowerShell spells `/c/…` as `C:/…`")
            }
            _ if is_program && stage.tokens.iter().any(is_split) => {
                (Rule::BashSyntax, "PowerShell splits an argument such as `-Da.b=c` at the dot; put it in quotes")
            }
            _ => match bash_syntax(stage, source) {
                Some(note) => (Rule::BashSyntax, note),
                None => return,
            },
        };
        self.edits.findings.warn(rule, note);
    }

    pub(super) fn advise_on_variables(&mut self, token: &Token) {
        for name in token.variables.iter().map(|variable| &variable.name) {
            if is_environment_style(name) && self.variables.is_environment(name) && !self.variables.is_exported(name) {
                self.edits.findings.warn(
                    Rule::BareVariable,
                    format!("`${name}` is empty in PowerShell; the environment's is `$env:{name}`"),
                );
            }
        }
    }
}

/// Returns the name that a leading `NAME=value` sets.
pub(super) fn shell_assignment<'a>(stage: &Stage, source: &'a str) -> Option<&'a str> {
    let is_name = |name: &&str| {
        name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.chars().all(|character| character.is_ascii_alphanumeric() || character == '_')
    };
    source.split_once('=').map(|(name, _)| name).filter(is_name).filter(|_| stage.is_command)
}

/// Describes bash that decides whether or how later commands run.
pub(super) fn bash_syntax(stage: &Stage, source: &str) -> Option<&'static str> {
    let mut words = source.split_whitespace();
    let (first, second) = (words.next()?, words.next().unwrap_or_default());
    Some(match &*stage.name {
        name if is_in("then fi done esac elif", name) => "bash's `if`, `for` and `case` need PowerShell's braces",
        "source" => "PowerShell has no `source`; use `. FILE.ps1`",
        "set" if is_in("-e -eu -ex -eux -euo -eo -euxo -x", second) => {
            "PowerShell has no `set -e`; join the commands with `&&`"
        }
        "test" if second.starts_with('-') => "PowerShell has no `test`; use `if (Test-Path …)`",
        _ if first == "[" || first == "[[" => "PowerShell has no `[ … ]` test; use `if (Test-Path …)`",
        _ if first == "!" && second.starts_with(char::is_alphabetic) => {
            "PowerShell's `!` takes no command; test `$?` after it"
        }
        _ => shell_assignment(stage, source)
            .map(|_| "`NAME=value` sets nothing in PowerShell; write `$env:NAME = 'value'; …`")?,
    })
}

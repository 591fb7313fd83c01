//! Warnings about what is never rewritten.

use super::Rewriter;
use super::pipeline::values;
use crate::Shell;
use crate::names::{is_environment_style, is_in, shortens};
use crate::report::Rule;
use crate::syntax::{Stage, Token};

const WEB_PARAMETERS: &str = "uri method headers body outfile infile contenttype usebasicparsing useragent usedefaultcredentials \
                              credential timeoutsec proxy passthru websession sessionvariable maximumredirection erroraction verbose";

impl Rewriter<'_> {
    pub(super) fn advise(&mut self, stage: &Stage) {
        let (arguments, source) = (values(stage), &self.text[stage.span.clone()]);
        let is_unix_flag = |argument: &String| {
            argument.strip_prefix('-').is_some_and(|flag| flag.len() == 1 || !shortens(flag, WEB_PARAMETERS))
        };
        let first = source.split_whitespace().next().unwrap_or_default();
        let is_assignment = first.split_once('=').is_some_and(|(name, _)| is_environment_style(name));
        let (rule, note) = match &*stage.name {
            name if self.defined.contains(name) => return,
            "sed" => {
                (Rule::Sed, "Windows has no `sed`; use `(Get-Content FILE) -replace 'old', 'new' | Set-Content FILE`")
            }
            "awk" | "gawk" => (Rule::Awk, "Windows has no `awk`; use `ForEach-Object { (-split $_)[0] }`"),
            "chmod" => (Rule::Chmod, "Windows has no `chmod`; a script needs no `+x`, and `icacls` sets permissions"),
            "curl" | "wget" if self.shell == Shell::Powershell51 && arguments.iter().any(is_unix_flag) => (
                Rule::Curl,
                "in Windows PowerShell, `curl` and `wget` mean Invoke-WebRequest, which lacks these flags; write `curl.exe`",
            ),
            name if is_in("then fi done esac elif", name) => {
                (Rule::BashSyntax, "bash's `if`, `for` and `case` need PowerShell's braces")
            }
            "source" => (Rule::BashSyntax, "PowerShell has no `source`; use `. FILE.ps1`"),
            "set" if arguments.first().is_some_and(|flags| is_in("-e -eu -ex -eux -euo -eo -euxo -x", flags)) => {
                (Rule::BashSyntax, "PowerShell has no `set -e`; join the commands with `&&`")
            }
            _ if first == "[" || first == "[[" => {
                (Rule::BashSyntax, "PowerShell has no `[ … ]` test; use `if (Test-Path …)`")
            }
            _ if is_assignment => {
                (Rule::BashSyntax, "`NAME=value` sets nothing in PowerShell; write `$env:NAME = 'value'; …`")
            }
            _ => return,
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

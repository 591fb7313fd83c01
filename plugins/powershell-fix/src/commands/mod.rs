//! Turns one Unix command into PowerShell that has the same output, effects and status.

mod environment;
mod files;
mod flags;
mod grep;
mod lines;
mod listing;
mod paths;
mod posix_regex;
mod redirects;
mod strings;

pub(crate) use self::environment::assignment;
pub(crate) use self::paths::is_git_bash_path;
pub(crate) use self::redirects::is_null_device;
pub(crate) use self::strings::Variables;
use crate::Shell;
use crate::report::Rule;
use crate::syntax::{Command, Redirect, Word};

/// Why there is no faithful rewrite.
pub(crate) type Faithful<T> = Result<T, String>;

/// Sets `$?` to false, and prints nothing.
pub(crate) const FAIL: &str = "Write-Error 'failed' -ErrorAction Ignore";
/// Sets `$?` to true.
pub(crate) const SUCCEED: &str = "Out-Null";

/// Statements, then a pipeline, then a statement that corrects `$?`. Any of them may be missing.
#[derive(Debug, Default)]
pub(crate) struct Code {
    pub setup: Vec<String>,
    pub stages: Vec<String>,
    pub status: Option<String>,
    /// What must come before the pipeline if the status is used.
    pub before_status: Option<String>,
}

impl Code {
    /// Whether it can stand in parentheses. There, the status that is all of `grep -q` would be lost.
    pub(crate) fn is_an_expression(&self) -> bool {
        self.setup.is_empty()
            && !(self.status.is_some() && self.stages.last().is_some_and(|last| last.starts_with(SUCCEED)))
    }

    fn of(stages: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { stages: stages.into_iter().map(Into::into).collect(), ..Self::default() }
    }
}

/// What comes down the pipe.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Input {
    Nothing,
    Lines,
    /// From a program, which should not be stopped half-way because enough of its output has been seen.
    Program,
    /// From a cmdlet.
    Objects,
}

/// Where a command stands.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub shell: Shell,
    pub variables: &'a Variables,
    pub input: Input,
    /// The name of the command that its output is piped to.
    pub next: Option<&'a str>,
}

impl Setting<'_> {
    /// Windows PowerShell would read a file in the system's code page.
    fn read(&self, path: &str) -> String {
        format!(
            "Get-Content -LiteralPath {path}{}",
            if self.shell == Shell::Powershell51 { " -Encoding UTF8" } else { "" }
        )
    }

    fn require_alone(&self) -> Faithful<()> {
        if self.input == Input::Nothing && self.next.is_none() {
            Ok(())
        } else {
            Err("it is part of a pipeline".into())
        }
    }
}

/// Returns the rule for a command, and what PowerShell has in its place.
pub(crate) fn about(name: &str) -> (Rule, &'static str) {
    match name {
        "export" => (Rule::Export, "`$env:NAME = 'value'`"),
        "unset" => (Rule::Unset, "`Remove-Item Env:NAME`"),
        "ls" => (Rule::Ls, "Get-ChildItem"),
        "rm" => (Rule::Rm, "Remove-Item"),
        "mkdir" => (Rule::Mkdir, "New-Item -ItemType Directory"),
        "touch" => (Rule::Touch, "New-Item -ItemType File"),
        "which" | "command" => (Rule::Which, "Get-Command"),
        "head" => (Rule::Head, "Get-Content -TotalCount or Select-Object -First"),
        "tail" => (Rule::Tail, "Get-Content -Tail or Select-Object -Last"),
        "wc" => (Rule::Wc, "Measure-Object"),
        "cat" => (Rule::Cat, "Get-Content or Set-Content"),
        "echo" => (Rule::Echo, "Write-Output with one string"),
        _ => (Rule::Grep, "Select-String"),
    }
}

pub(crate) fn translate(command: &Command, mut setting: Setting<'_>) -> Faithful<Code> {
    if let Some(code) = lines::heredoc_to_file(command, &setting)? {
        return Ok(code);
    }
    let source = own_input(command, &setting)?;
    if source.is_some() {
        setting.input = Input::Lines;
    }
    let words = &command.words;
    let mut code = match command.name.as_str() {
        "export" => environment::export(words, &setting),
        "unset" => environment::unset(words, &setting),
        "which" | "command" => environment::which(command, &setting),
        "ls" => listing::ls(command, &setting),
        "rm" => files::rm(words, &setting),
        "mkdir" => files::mkdir(words, &setting),
        "touch" => files::touch(words, &setting),
        "head" | "tail" => lines::head_or_tail(command, &setting),
        "wc" => return lines::wc(command, source, &setting).and_then(|code| redirects::apply(code, command, &setting)),
        "cat" => lines::cat(words, &setting),
        "echo" => lines::echo(words, &setting),
        _ => grep::grep(command, &setting),
    }?;
    code.stages.splice(0..0, source);
    redirects::apply(code, command, &setting)
}

fn input_file(command: &Command) -> Option<&Word> {
    command
        .redirects
        .iter()
        .rev()
        .find_map(|redirect| if let Redirect::From(file) = redirect { Some(file) } else { None })
}

/// Returns the stage that stands for a heredoc or a `< file`.
fn own_input(command: &Command, setting: &Setting<'_>) -> Faithful<Option<String>> {
    match (&command.heredoc, input_file(command)) {
        (None, None) => Ok(None),
        (Some(heredoc), None) if setting.input == Input::Nothing => {
            Ok(Some(setting.variables.lines(heredoc.body.as_ref().map_err(|cause| *cause)?, setting.shell)?))
        }
        (None, Some(file)) if setting.input == Input::Nothing => Ok(Some(setting.read(&paths::one(file, setting)?))),
        _ => Err("it has two inputs".into()),
    }
}

//! `head`, `tail`, `wc -l`, `cat` and `echo`.

use super::flags::Grammar;
use super::{Code, Faithful, Input, Setting, input_file, is_null_device, paths};
use crate::Shell;
use crate::syntax::{Command, Part, Redirect, Stream, Word};

pub(super) fn head_or_tail(command: &Command, setting: &Setting<'_>) -> Faithful<Code> {
    let is_head = command.name == "head";
    let grammar = Grammar { switches: if is_head { "" } else { "f" }, with_value: "n", long: &[("lines", 'n')] };
    let arguments = grammar.parse(&command.words)?;
    let given = arguments.values('n').next_back().unwrap_or("10");
    let count: i32 = given.trim_start_matches(['+', '-']).parse().map_err(|_| format!("`{given}` is not a count"))?;
    // The parameter of Select-Object, and that of Get-Content where there is one.
    let (select, read) = match (is_head, given.chars().next()) {
        (true, Some('-')) => (format!("-SkipLast {count}"), None),
        (true, _) if setting.input == Input::Program => (format!("-First {count} -Wait"), None),
        (true, _) => (format!("-First {count}"), Some(format!("-TotalCount {count}"))),
        (false, Some('+')) => (format!("-Skip {}", (count - 1).max(0)), None),
        (false, _) => (format!("-Last {count}"), Some(format!("-Tail {count}"))),
    };
    let (select, wait) = (format!("Select-Object {select}"), if arguments.has("f") { " -Wait" } else { "" });
    match (&arguments.operands[..], setting.input) {
        ([], Input::Nothing) => Err("it names no file".into()),
        ([], _) => Ok(Code::of([select])),
        ([file], Input::Nothing) => {
            let content = setting.read(&paths::one(file, setting)?);
            Ok(read.map_or_else(
                || Code::of([format!("{content}{wait}"), select]),
                |read| Code::of([format!("{content} {read}{wait}")]),
            ))
        }
        _ => Err("only one file, or a pipe, has a faithful rewrite".into()),
    }
}

/// `Measure-Object -Line` would pass over empty lines. Of a file, `wc` counts the line feeds.
pub(super) fn wc(command: &Command, source: Option<String>, setting: &Setting<'_>) -> Faithful<Code> {
    const FEEDS: &str = r"(-join (Get-Content -LiteralPath $_.FullName -Raw) -replace '[^\n]').Length";
    let arguments = Grammar::of("l", &[("lines", 'l')]).parse(&command.words)?;
    let of_file = |path: &str, shown: String| {
        Code::of([format!("Get-Item -LiteralPath {path} -Force"), format!("ForEach-Object {{ {shown} }}")])
    };
    match (&arguments.operands[..], input_file(command), setting.input) {
        _ if !arguments.has("l") => Err("only `wc -l` has a faithful rewrite".into()),
        ([], Some(file), _) => Ok(of_file(&paths::one(file, setting)?, FEEDS.into())),
        ([file], None, Input::Nothing) => {
            paths::one(file, setting).map(|path| of_file(&path, format!("'{{0}} {{1}}' -f {FEEDS}, {path}")))
        }
        ([], None, Input::Lines | Input::Program | Input::Objects) => {
            Ok(Code::of(source.into_iter().chain(["Measure-Object".into(), "ForEach-Object Count".into()])))
        }
        _ => Err("only one file, or a pipe, has a faithful rewrite".into()),
    }
}

pub(super) fn cat(words: &[Word], setting: &Setting<'_>) -> Faithful<Code> {
    let operands = Grammar::of("", &[]).parse(words)?.operands;
    match (operands.is_empty(), setting.input) {
        (true, Input::Lines) => Ok(Code::of(["Write-Output"])),
        // One string for each line feed, since that is what `wc -l` counts.
        (false, Input::Nothing) if setting.next == Some("wc") => Ok(Code::of([
            format!("{} -Raw", setting.read(&paths::all(&operands, setting)?.list)),
            r"ForEach-Object { $_ -split '\n' | Select-Object -SkipLast 1 }".into(),
        ])),
        (false, Input::Nothing) => Ok(Code::of([setting.read(&paths::all(&operands, setting)?.list)])),
        _ => Err("it needs files or a heredoc".into()),
    }
}

/// `cat > file <<END` writes exactly the body, in UTF-8 with line feeds.
pub(super) fn heredoc_to_file(command: &Command, setting: &Setting<'_>) -> Faithful<Option<Code>> {
    let (Some(heredoc), [Redirect::To { stream: Stream::Output, appends, target }], "cat", []) =
        (&command.heredoc, &command.redirects[..], &*command.name, &command.words[..])
    else {
        return Ok(None);
    };
    if target.text().is_some_and(|text| is_null_device(&text) || text.starts_with("/dev/")) {
        return Ok(None);
    }
    setting.require_alone()?;
    let body = heredoc.body.as_ref().map_err(|cause| *cause)?;
    let (path, text) = (paths::one(target, setting)?, setting.variables.string(body, setting.shell)?);
    let is_ascii = body.text().is_some_and(|text| text.is_ascii());
    Ok(Some(Code::of([match (setting.shell == Shell::Pwsh || is_ascii, appends) {
        (true, false) => format!("Set-Content -LiteralPath {path} -NoNewline -Value {text}"),
        (true, true) => format!("Add-Content -LiteralPath {path} -NoNewline -Value {text}"),
        // Its cmdlets write UTF-8 only with a byte-order mark.
        (false, _) => format!(
            "[IO.File]::{}AllText($ExecutionContext.SessionState.Path.GetUnresolvedProviderPathFromPSPath({path}), {text})",
            if *appends { "Append" } else { "Write" }
        ),
    }])))
}

/// PowerShell's `echo` puts each argument on a line of its own.
pub(super) fn echo(words: &[Word], setting: &Setting<'_>) -> Faithful<Code> {
    let has_flag =
        words.first().and_then(Word::text).is_some_and(|first| ["-n", "-e", "-E", "-ne", "-en"].contains(&&*first));
    let is_loose = |part: &Part| match part {
        Part::Variable { name, is_quoted } => {
            !is_quoted && setting.variables.splittable.contains(name) && words.len() == 1
        }
        _ => false,
    };
    if has_flag
        || setting.input != Input::Nothing
        || words.iter().any(|word| word.has_bare("*{") || word.0.iter().any(is_loose))
    {
        return Err("its flags, wildcards and braces have no faithful rewrite".into());
    }
    let line = Word(words.iter().map(|word| word.0.clone()).collect::<Vec<_>>().join(&Part::Quoted(' ')));
    let text = setting.variables.string(&line, setting.shell)?;
    Ok(Code::of([if setting.next.is_some() { format!("{text} -split '\\n'") } else { format!("echo {text}") }]))
}

//! `rm`, `mkdir` and `touch`.

use super::flags::Grammar;
use super::{Code, Faithful, Setting, paths};
use crate::syntax::{Part, Word};

pub(super) fn rm(words: &[Word], setting: &Setting<'_>) -> Faithful<Code> {
    setting.require_alone()?;
    let arguments = Grammar::of("rRf", &[("recursive", 'r'), ("force", 'f')]).parse(words)?;
    let is_dot = |word: &&Word| {
        let text = setting.variables.string(word, setting.shell).unwrap_or_default();
        [".", ".."].contains(&text.trim_matches(['\'', '"', '/', '\\']).rsplit(['/', '\\']).next().unwrap_or_default())
    };
    if arguments.operands.iter().any(is_dot) {
        return Err("rm refuses `.` and `..`, and Remove-Item would not".into());
    }
    let is_computed = |part: &Part| match part {
        Part::Variable { name, .. } => setting.variables.computed.contains(name),
        part => matches!(part, Part::Substitution { .. }),
    };
    // An empty value or a failed `cd` would make it delete something else.
    if setting.variables.is_unsound || arguments.operands.iter().flat_map(|word| &word.0).any(is_computed) {
        return Err("what it deletes depends on bash that may fail here".into());
    }
    let list = paths::all(&arguments.operands, setting)?.list;
    let mut code = Code::of([&list]);
    if arguments.has("f") {
        code.stages.push("Where-Object { $_ -and (Test-Path -LiteralPath $_) }".into());
    }
    if arguments.has("rR") {
        code.stages.push("Remove-Item -LiteralPath { $_ } -Recurse -Force".into());
        return Ok(code);
    }
    // Remove-Item would take an empty folder, and ask about a full one.
    code.setup.push(format!(
        "$_folders = {list} | Where-Object {{ $_ -and (Test-Path -LiteralPath $_ -PathType Container) }}"
    ));
    code.stages
        .extend(["Where-Object { $_ -notin $_folders }".into(), "Remove-Item -LiteralPath { $_ } -Force".into()]);
    code.status =
        Some("if ($_folders) { Write-Error \"rm: is a directory: $_folders\" -Category InvalidArgument }".into());
    Ok(code)
}

pub(super) fn mkdir(words: &[Word], setting: &Setting<'_>) -> Faithful<Code> {
    setting.require_alone()?;
    let arguments = Grammar::of("p", &[("parents", 'p')]).parse(words)?;
    let paths = paths::all(&arguments.operands, setting)?;
    if !arguments.has("p") || paths.has_wildcard {
        return Err("only `mkdir -p` with plain paths has a faithful rewrite".into());
    }
    let list = paths.list;
    // With -Force, New-Item reports no error when a file has the name, or in a read-only sandbox. A second try
    // without it prints the cause.
    let status = format!(
        "if ((Test-Path -LiteralPath {list} -PathType Container) -contains $false) {{ \
         $null = New-Item -ItemType Directory -Path {list}; Write-Error 'mkdir: not made' -Category InvalidArgument }}"
    );
    Ok(Code {
        status: Some(status),
        ..Code::of([format!("New-Item -ItemType Directory -Force -Path {list}"), "Out-Null".into()])
    })
}

/// `New-Item -Force` would empty a file that is there.
pub(super) fn touch(words: &[Word], setting: &Setting<'_>) -> Faithful<Code> {
    setting.require_alone()?;
    let list = paths::all(&Grammar::of("", &[]).parse(words)?.operands, setting)?.list;
    let create = format!(
        "foreach ($_path in {list}) {{ if (-not (Test-Path -LiteralPath $_path)) {{ $null = New-Item -ItemType File -Path $_path -ErrorAction Ignore }} }}"
    );
    let stages =
        [format!("Get-Item -LiteralPath {list} -Force"), "ForEach-Object { $_.LastWriteTime = Get-Date }".into()];
    Ok(Code { setup: vec![create], ..Code::of(stages) })
}

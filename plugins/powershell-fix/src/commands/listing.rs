//! `ls`. Shown to a reader, it is PowerShell's own table; piped or stored, it is one name a line.

use super::flags::Grammar;
use super::{Code, FAIL, Faithful, Input, Setting, paths};
use crate::syntax::{Command, Redirect, Stream};

const GRAMMAR: Grammar =
    Grammar::of("laAh1RtrS", &[("all", 'a'), ("almost-all", 'A'), ("recursive", 'R'), ("color", '1')]);

pub(super) fn ls(command: &Command, setting: &Setting<'_>) -> Faithful<Code> {
    let arguments = GRAMMAR.parse(&command.words)?;
    let paths = (!arguments.operands.is_empty()).then(|| paths::all(&arguments.operands, setting)).transpose()?;
    let is_stored =
        |redirect: &Redirect| matches!(redirect, Redirect::To { stream: Stream::Output | Stream::Both, .. });
    let is_read = setting.next.is_some() || command.redirects.iter().any(is_stored);
    let is_counted = setting.next == Some("wc");
    if setting.input != Input::Nothing || (is_counted && arguments.has("laR")) {
        return Err("ls prints lines that Get-ChildItem does not".into());
    }
    let has_names = is_read && !arguments.has("lR");
    if let Some(paths) = paths.as_ref().filter(|paths| has_names && paths.has_wildcard) {
        return if arguments.has("Str") {
            Err("sorting what a wildcard matches has no faithful rewrite".into())
        } else {
            Ok(as_given(&paths.list))
        };
    }
    let list = paths.as_ref().map(|paths| format!(" -LiteralPath {}", paths.list)).unwrap_or_default();
    let switches =
        [(" -Force", "aA"), (" -Recurse", "R")].map(|(switch, flags)| if arguments.has(flags) { switch } else { "" });
    let mut code = Code::of([format!("Get-ChildItem{list}{}", switches.concat())]);
    let (order, is_descending) = match () {
        () if arguments.has("S") => ("Length", !arguments.has("r")),
        () if arguments.has("t") => ("LastWriteTime", !arguments.has("r")),
        () => ("Name", arguments.has("r")),
    };
    if has_names && !arguments.has("aA") {
        // Windows does not hide them.
        code.stages.push("Where-Object Name -NotLike '.*'".into());
    }
    if has_names || arguments.has("Str") {
        code.stages.push(format!("Sort-Object {order}{}", if is_descending { " -Descending" } else { "" }));
    }
    match setting.next {
        _ if has_names => code.stages.push("ForEach-Object Name".into()),
        Some("head" | "tail") | None => {}
        Some(_) => code.stages.push("Out-String -Stream".into()),
    }
    Ok(code)
}

/// ls prints the path of a file that it is given, where Get-ChildItem has only its name.
fn as_given(list: &str) -> Code {
    let print = "ForEach-Object { if (Test-Path -LiteralPath $_ -PathType Container) { Get-ChildItem -LiteralPath $_ -Name } else { $_ } }";
    let status = format!("if ((Test-Path -LiteralPath {list}) -contains $false) {{ {FAIL} }}");
    Code { status: Some(status), ..Code::of([list, "Where-Object { Test-Path -LiteralPath $_ }", print]) }
}

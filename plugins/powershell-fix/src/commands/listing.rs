//! `ls`. Shown to a reader, it is PowerShell's own table; piped or stored, it is one name a line.

use super::flags::Grammar;
use super::{Code, Faithful, Input, Setting, paths};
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
    let list = paths.as_ref().map(|paths| format!(" -LiteralPath {}", paths.list)).unwrap_or_default();
    let switches =
        [(" -Force", "aA"), (" -Recurse", "R")].map(|(switch, flags)| if arguments.has(flags) { switch } else { "" });
    let mut code = Code::of([format!("Get-ChildItem{list}{}", switches.concat())]);
    let (order, is_descending) = match () {
        () if arguments.has("S") => ("Length", !arguments.has("r")),
        () if arguments.has("t") => ("LastWriteTime", !arguments.has("r")),
        () => ("Name", arguments.has("r")),
    };
    let has_names = is_read && !arguments.has("lR");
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
    let names_files_elsewhere =
        |word: &&crate::syntax::Word| word.has_bare("*?") && word.text().is_none_or(|text| text.contains('/'));
    if has_names && !is_counted && setting.next.is_some() && arguments.operands.iter().any(names_files_elsewhere) {
        return Err("ls would print each path, and Get-ChildItem only names".into());
    }
    Ok(code)
}

//! `grep`. Select-String alone would ignore case, print objects, and succeed when nothing matches.

use super::flags::{Arguments, Grammar};
use super::posix_regex::{self, Flavour};
use super::strings::literal;
use super::{Code, FAIL, Faithful, Input, SUCCEED, Setting, paths};
use crate::Shell;
use crate::syntax::{Command, Word};

/// These two have no letters of their own.
const INCLUDE: char = '∈';
const EXCLUDE_FOLDER: char = '∉';
const GRAMMAR: Grammar = Grammar {
    switches: "ivnclqrREFGwxoHh",
    with_value: "e∈∉",
    long: &[
        ("ignore-case", 'i'),
        ("invert-match", 'v'),
        ("line-number", 'n'),
        ("count", 'c'),
        ("quiet", 'q'),
        ("recursive", 'r'),
        ("include", INCLUDE),
        ("exclude-dir", EXCLUDE_FOLDER),
    ],
};

pub(super) fn grep(command: &Command, setting: &Setting<'_>) -> Faithful<Code> {
    let mut arguments = GRAMMAR.parse(&command.words)?;
    let search = search(&command.name, &mut arguments)?;
    let is_recursive = arguments.has("rR");
    let files = (!arguments.operands.is_empty()).then(|| paths::all(&arguments.operands, setting)).transpose()?;
    let reads = |path: &str| {
        let encoding = if setting.shell == Shell::Powershell51 { " -Encoding UTF8" } else { "" };
        format!("{search} -LiteralPath {path}{encoding}")
    };
    let is_plain = !is_recursive && !arguments.has("lH∈∉");
    let mut code = match (&files, setting.input) {
        (None, Input::Nothing) if !is_recursive => return Err("it names no file".into()),
        (None, Input::Objects) if is_plain => {
            Code::of(["Out-String -Stream".into(), format!("{search} -OutVariable _found")])
        }
        (None, Input::Lines | Input::Program) if is_plain => Code::of([format!("{search} -OutVariable _found")]),
        (Some(files), Input::Nothing) if is_plain && files.is_one => {
            Code::of([format!("{} -OutVariable _found", reads(&files.list))])
        }
        (_, Input::Nothing) if !arguments.has("c") => {
            return of_many_files(&arguments, files.as_ref().map(|files| &*files.list), &reads("$_path"));
        }
        _ => return Err("that mix of flags and files has no faithful rewrite".into()),
    };
    code.stages.extend(match () {
        () if arguments.has("q") => vec![SUCCEED.into()],
        () if arguments.has("c") => vec!["Measure-Object".into(), "ForEach-Object Count".into()],
        () => vec![print(&arguments, "")],
    });
    code.status = Some(format!("if ($_found) {{ {SUCCEED} }} else {{ {FAIL} }}"));
    // A missing file stops Select-String before it sets the variable.
    code.before_status = files.map(|_| "$_found = $null".into());
    Ok(code)
}

/// Takes the pattern out of the operands.
fn search(name: &str, arguments: &mut Arguments<'_>) -> Faithful<String> {
    let mut patterns: Vec<String> = arguments.values('e').map(str::to_owned).collect();
    if patterns.is_empty() && !arguments.operands.is_empty() {
        let word: &Word = arguments.operands.remove(0);
        patterns
            .push(word.text().filter(|_| !word.has_bare("{")).ok_or("only a plain pattern has a faithful rewrite")?);
    }
    let flavour = match name {
        _ if name == "fgrep" || arguments.has("F") => Flavour::Fixed,
        _ if name == "egrep" || arguments.has("E") => Flavour::Extended,
        _ => Flavour::Basic,
    };
    let choices =
        patterns.iter().flat_map(|pattern| pattern.split('\n')).map(|pattern| posix_regex::to_dotnet(pattern, flavour));
    let pattern = choices.collect::<Faithful<Vec<_>>>()?.join("|");
    // Of several choices POSIX prints the longest, and .NET the first.
    if patterns.is_empty() || (arguments.has("o") && (pattern.contains('|') || arguments.has("v"))) {
        return Err("that pattern has no faithful rewrite".into());
    }
    let pattern = match () {
        () if arguments.has("x") => format!("^(?:{pattern})$"),
        () if arguments.has("w") => format!(r"(?<!\w)(?:{pattern})(?!\w)"),
        () if pattern.is_empty() => "^".into(),
        () => pattern,
    };
    let switches = [
        (" -CaseSensitive", !arguments.has("i")),
        (" -NotMatch", arguments.has("v")),
        (" -AllMatches", arguments.has("o")),
    ];
    Ok(format!(
        "Select-String -Pattern {}{}",
        literal(&pattern),
        switches.map(|(switch, is_on)| if is_on { switch } else { "" }).concat()
    ))
}

fn print(arguments: &Arguments<'_>, file: &str) -> String {
    let prefix = format!("{file}{}", if arguments.has("n") { "$($_.LineNumber):" } else { "" });
    match () {
        () if arguments.has("o") => {
            format!("ForEach-Object {{ foreach ($_part in @($_.Matches.Value) -ne '') {{ \"{prefix}$_part\" }} }}")
        }
        () if prefix.is_empty() => "ForEach-Object Line".into(),
        () => format!("ForEach-Object {{ \"{prefix}$($_.Line)\" }}"),
    }
}

/// Each file is searched by itself, so that it is named as it was given.
fn of_many_files(arguments: &Arguments<'_>, list: Option<&str>, search: &str) -> Faithful<Code> {
    let (is_recursive, is_given) = (arguments.has("rR"), list.is_some());
    let mut code = Code::of(["$_paths"]);
    code.setup.push(format!("$_paths = @({})", list.unwrap_or("'.'")));
    let patterns = |flag| -> Faithful<Vec<String>> {
        let plain = |pattern: &str| (!pattern.contains(['[', '`', '/', '\\'])).then(|| literal(pattern));
        arguments
            .values(flag)
            .map(|pattern| plain(pattern).ok_or(format!("`{pattern}` has no faithful rewrite")))
            .collect()
    };
    if is_recursive {
        let outside = |folder: &String| {
            format!(" | Where-Object {{ -not (@($_ -split '[\\\\/]' | Select-Object -SkipLast 1) -clike {folder}) }}")
        };
        let excluded: String = patterns(EXCLUDE_FOLDER)?.iter().map(outside).collect();
        let named = if is_given { " | ForEach-Object { $_root + '/' + $_ }" } else { "" };
        // With -Name, Get-ChildItem would follow links, which grep does not.
        code.stages.push(format!(
            "ForEach-Object {{ if (Test-Path -LiteralPath $_ -PathType Container) {{ $_root = $_.TrimEnd('/'); \
             $_skip = (Convert-Path -LiteralPath $_).TrimEnd('/', '\\').Length + 1; \
             Get-ChildItem -LiteralPath $_ -Recurse -File -Force | Where-Object LinkType -NE SymbolicLink | \
             ForEach-Object {{ $_.FullName.Substring($_skip).Replace('\\', '/') }}{excluded}{named} }} else {{ $_ }} }}"
        ));
    }
    let included: Vec<String> =
        patterns(INCLUDE)?.iter().map(|name| format!("(Split-Path $_ -Leaf) -clike {name}")).collect();
    code.stages.extend((!included.is_empty()).then(|| format!("Where-Object {{ {} }}", included.join(" -or "))));
    let file = match () {
        () if arguments.has("h") => "",
        () if arguments.has("H") => "${_path}:",
        // Whether there are several files is known only when it runs.
        () => "$(if ($_paths.Count -gt 1 -or $_path -ne $_paths[0]) { $_path + ':' })",
    };
    let shown = if arguments.has("l") {
        " -List | ForEach-Object { $_path }".into()
    } else {
        format!(" | {}", print(arguments, file))
    };
    code.stages.push(format!("ForEach-Object {{ $_path = $_; {search}{shown} }} -OutVariable _found"));
    code.stages.extend(arguments.has("q").then(|| SUCCEED.into()));
    let is_whole = if arguments.has("q") { "" } else { " -and (Test-Path -LiteralPath $_paths) -notcontains $false" };
    code.status = Some(format!("if ($_found.Count{is_whole}) {{ {SUCCEED} }} else {{ {FAIL} }}"));
    Ok(code)
}

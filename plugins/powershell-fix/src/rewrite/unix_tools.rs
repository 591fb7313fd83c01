//! The Unix tools that are left as they are, and what PowerShell has in their place.

use crate::names::{is_in, shortens};

const MISSING: [(&str, &str); 34] = [
    ("uniq", "Get-Unique, or Group-Object to count"),
    ("cut", "`ForEach-Object { ($_ -split ',')[0] }`"),
    ("tr", "`-replace`, or `.ToUpper()`"),
    ("tac rev", "`[array]::Reverse(…)`"),
    ("nl paste fold fmt column", "ForEach-Object or Format-Table"),
    ("comm cmp", "Compare-Object"),
    ("join split", "the operators `-join` and `-split`"),
    ("shuf", "Get-Random"),
    ("seq", "a range, as in `1..10`"),
    ("expr bc", "PowerShell's own arithmetic"),
    ("printf", "`'{0}' -f VALUE`"),
    ("less", "Get-Content"),
    ("od xxd hexdump", "Format-Hex"),
    ("base64", "`[Convert]::ToBase64String(…)` or `FromBase64String`"),
    ("md5sum sha1sum sha256sum sha512sum shasum", "Get-FileHash"),
    ("iconv dos2unix", "Get-Content and Set-Content with `-Encoding`"),
    ("basename dirname", "Split-Path"),
    ("realpath readlink", "Resolve-Path"),
    ("stat file", "Get-Item"),
    ("ln", "`New-Item -ItemType SymbolicLink`"),
    ("mktemp", "New-TemporaryFile"),
    ("chown chgrp", "`icacls`"),
    ("du", "`Get-ChildItem -Recurse | Measure-Object Length -Sum`"),
    ("df", "Get-PSDrive"),
    ("rsync", "`robocopy`"),
    ("zip unzip gzip gunzip zcat bzip2 xz", "Compress-Archive, Expand-Archive or `tar`"),
    ("env printenv", "`Get-ChildItem Env:`, or `$env:NAME = 'value'`"),
    ("uname nproc uptime", "Get-ComputerInfo"),
    ("id", "`whoami`"),
    ("pgrep top", "Get-Process"),
    ("pkill killall", "`Stop-Process -Name`"),
    ("lsof ss", "Get-NetTCPConnection"),
    ("nohup", "Start-Process"),
    ("watch yes", "a `while` loop"),
];

/// Aliases on Windows, each with its cmdlet and the parameters that a Unix flag could be taken for.
const ALIASES: [(&str, &str, &str); 7] = [
    ("sort", "Sort-Object", "property descending unique casesensitive culture stable top bottom"),
    ("cp", "Copy-Item", "path literalpath destination recurse force filter include exclude container passthru"),
    ("mv", "Move-Item", "path literalpath destination force filter include exclude passthru"),
    ("tee", "Tee-Object", "filepath literalpath append variable encoding"),
    ("ps", "Get-Process", "name id module fileversioninfo includeusername"),
    ("kill", "Stop-Process", "name id force passthru"),
    ("rmdir", "Remove-Item", "path literalpath recurse force filter include exclude"),
];
const COMMON_PARAMETERS: &str = "verbose erroraction ea whatif confirm inputobject";

pub(super) fn advice(name: &str, arguments: &[String]) -> Option<String> {
    if let Some((_, instead)) = MISSING.iter().find(|(names, _)| is_in(names, name)) {
        return Some(format!("Windows has no `{name}`; use {instead}"));
    }
    let first = arguments.first().map_or("", String::as_str);
    let meaning = match name {
        "diff" if !arguments.iter().any(|argument| argument.contains(['$', '('])) => {
            "Compare-Object, which reads no files"
        }
        "date" if first.starts_with('+') => "Get-Date",
        "timeout" if arguments.len() > 1 && !arguments.iter().any(|argument| argument.starts_with('/')) => "a pause",
        "ps" if first == "aux" => "Get-Process",
        _ => {
            let (_, cmdlet, parameters) = ALIASES.iter().find(|(alias, ..)| *alias == name)?;
            let mut flags = arguments.iter().filter_map(|argument| argument.strip_prefix('-'));
            flags.any(|flag| is_unix_flag(flag, parameters)).then_some(*cmdlet)?
        }
    };
    Some(format!("on Windows `{name}` means {meaning}, and does not take these arguments as the Unix tool does"))
}

/// A flag is PowerShell's if it shortens exactly one parameter. Unix's longer flags start with a second dash.
fn is_unix_flag(flag: &str, parameters: &str) -> bool {
    let flag = flag.split(':').next().unwrap_or(flag);
    let known = parameters.split_whitespace().chain(COMMON_PARAMETERS.split_whitespace());
    let is_short = flag.len() <= 4 || flag.starts_with('-');
    is_short && known.filter(|parameter| shortens(flag, parameter)).count() != 1
}

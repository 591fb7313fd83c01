//! `export`, `unset`, `which` and `command -v`.

use super::flags::Grammar;
use super::strings::literal;
use super::{Code, Faithful, Input, Setting};
use crate::syntax::{Command, Part, Word};

fn variable_name(word: &Word) -> Faithful<String> {
    let is_name = |name: &String| {
        name.starts_with(|first: char| !first.is_ascii_digit())
            && name.chars().all(|character| character.is_ascii_alphanumeric() || character == '_')
    };
    word.text().filter(is_name).ok_or("only plain names of variables have a faithful rewrite".into())
}

/// Splits `NAME=value`.
pub(crate) fn assignment(word: &Word) -> Faithful<(String, Word)> {
    let equals = word.0.iter().position(|part| matches!(part, Part::Bare('=') | Part::Quoted('=')));
    let equals = equals.ok_or("only `NAME=value` has a faithful rewrite")?;
    Ok((variable_name(&Word(word.0[..equals].to_vec()))?, Word(word.0[equals + 1..].to_vec())))
}

pub(super) fn export(words: &[Word], setting: &Setting<'_>) -> Faithful<Code> {
    setting.require_alone()?;
    let (mut setup, mut names) = (Vec::new(), Vec::new());
    for word in words {
        let (name, value) = assignment(word)?;
        let uses_earlier = |part: &Part| match part {
            Part::Variable { name, .. } => names.contains(name),
            Part::Substitution { .. } => !names.is_empty(),
            _ => false,
        };
        let is_list = |part: &Part| matches!(part, Part::Bare(':') | Part::Quoted(':'));
        let extends_itself =
            value.0.iter().any(|part| matches!(part, Part::Variable { name: used, .. } if *used == name));
        if value.0.iter().any(uses_earlier) {
            return Err("bash works out every value before it sets the first".into());
        } else if name.ends_with("PATH") && extends_itself && value.0.iter().any(is_list) {
            return Err("Windows separates paths with `;`, not `:`".into());
        } else if value.has_bare("{") || value.0.windows(2).any(|pair| pair == [Part::Bare(':'), Part::Bare('~')]) {
            return Err("bash would expand a brace or a `~` in the value".into());
        }
        setup.push(format!("$env:{name}={}", setting.variables.string(&value, setting.shell)?));
        names.push(name);
    }
    if setup.is_empty() { Err("it sets nothing".into()) } else { Ok(Code { setup, ..Code::default() }) }
}

pub(super) fn unset(words: &[Word], setting: &Setting<'_>) -> Faithful<Code> {
    setting.require_alone()?;
    let remove = |word: &&Word| {
        variable_name(word).map(|name| format!("if (Test-Path Env:{name}) {{ Remove-Item Env:{name} }}"))
    };
    let setup: Vec<String> =
        Grammar::of("v", &[]).parse(words)?.operands.iter().map(remove).collect::<Faithful<_>>()?;
    if setup.is_empty() { Err("it names no variable".into()) } else { Ok(Code { setup, ..Code::default() }) }
}

/// `Get-Command` itself leaves `$?` false for a missing name. `(…).Source` would hide that.
pub(super) fn which(command: &Command, setting: &Setting<'_>) -> Faithful<Code> {
    let is_which = command.name == "which";
    let arguments = Grammar::of(if is_which { "" } else { "v" }, &[]).parse(&command.words)?;
    let name = match arguments.operands[..] {
        [name] if (is_which || arguments.has("v")) && setting.input == Input::Nothing => name.text(),
        _ => None,
    };
    let name = name.filter(|name| !name.is_empty() && !name.contains(['*', '?', '[']));
    let name = literal(&name.ok_or("only the look-up of one plain name has a faithful rewrite")?);
    let (kinds, show) = match is_which {
        true => (" -CommandType Application, ExternalScript", "ForEach-Object Source"),
        false => ("", "ForEach-Object { if ($_.Path) { $_.Path } else { $_.Name } }"),
    };
    Ok(Code::of([&*format!("Get-Command {name}{kinds} -ErrorAction SilentlyContinue"), "Select-Object -First 1", show]))
}

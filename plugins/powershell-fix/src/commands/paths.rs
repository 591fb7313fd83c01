//! Expands operands into paths as bash does. PowerShell's own wildcards would also match dotfiles and brackets.

use super::strings::literal;
use super::{Faithful, Setting};
use crate::syntax::{Part, Word};

const MAX_EXPANSIONS: usize = 256;

/// Operands as a PowerShell expression.
pub(super) struct Paths {
    /// It can be an argument, or start a pipeline.
    pub list: String,
    pub is_one: bool,
    pub has_wildcard: bool,
}

pub(super) fn one(word: &Word, setting: &Setting<'_>) -> Faithful<String> {
    Some(all(&[word], setting)?)
        .filter(|paths| paths.is_one)
        .map(|paths| paths.list)
        .ok_or("it needs one plain path".into())
}

pub(super) fn all(words: &[&Word], setting: &Setting<'_>) -> Faithful<Paths> {
    let mut expanded = Vec::new();
    for word in words {
        expand_braces(&word.0, &mut expanded)?;
    }
    let has_wildcard = expanded.iter().any(|word| word.has_bare("*?"));
    let items: Vec<String> = expanded.iter().map(|word| path(word, setting)).collect::<Faithful<_>>()?;
    let list = match has_wildcard {
        _ if items.is_empty() => return Err("it names no file".into()),
        true => format!("@({})", items.join("; ")),
        false => items.join(", "),
    };
    Ok(Paths { list, is_one: items.len() == 1 && !has_wildcard, has_wildcard })
}

fn path(word: &Word, setting: &Setting<'_>) -> Faithful<String> {
    let splits = |part: &Part| match part {
        Part::Variable { name, is_quoted } => !is_quoted && setting.variables.splittable.contains(name),
        Part::Substitution { is_quoted, .. } => !is_quoted,
        _ => false,
    };
    if word.0.iter().any(splits) {
        return Err("bash would split a value that is not in quotes".into());
    } else if word.0.is_empty() || word.0.first() == Some(&Part::Bare('@')) || word.has_bare("[") {
        return Err("an empty path, `@` and `[` have no faithful rewrite".into());
    } else if word.text().is_some_and(|text| is_git_bash_path(&text)) {
        return Err("PowerShell spells `/c/…` as `C:/…`".into());
    } else if !word.has_bare("*?") {
        return setting.variables.string(word, setting.shell);
    }
    let is_separator = |part: &Part| matches!(part, Part::Bare('/') | Part::Quoted('/') | Part::Backslash);
    let (folder, name) = word.0.split_at(word.0.iter().rposition(is_separator).map_or(0, |separator| separator + 1));
    let (folder, is_special) =
        (Word(folder.to_vec()), |part: &Part| matches!(part, Part::Quoted('*' | '?' | '[' | ']' | '`')));
    let pattern = Word(name.to_vec()).text().filter(|_| !folder.has_bare("*?") && !name.iter().any(is_special));
    let pattern = pattern.ok_or("only a plain wildcard in a path's last part has a faithful rewrite")?;
    let dotfiles = if pattern.starts_with('.') { "" } else { " -and $_ -notlike '.*'" };
    let prefix = setting.variables.string(&folder, setting.shell)?;
    let (place, named) = match folder.0.is_empty() {
        true => ("'.'", String::new()),
        false => (&*prefix, format!(" | ForEach-Object {{ {prefix} + $_ }}")),
    };
    // As in bash, a pattern that matches nothing stands for itself.
    Ok(format!(
        "$_names = Get-ChildItem -LiteralPath {place} -Force -Name -ErrorAction Ignore | Where-Object {{ $_ -clike {}{dotfiles} }}{named}; \
         if ($_names) {{ $_names }} else {{ {} }}",
        literal(&pattern),
        setting.variables.string(word, setting.shell)?
    ))
}

pub(crate) fn is_git_bash_path(path: &str) -> bool {
    matches!(path.as_bytes(), [b'/', b'c'..=b'e', b'/', ..])
}

fn expand_braces(parts: &[Part], expanded: &mut Vec<Word>) -> Faithful<()> {
    const UNFAITHFUL: &str = "only braces with a flat list in them have a faithful rewrite";
    let Some(open) = parts.iter().position(|part| *part == Part::Bare('{')) else {
        expanded.push(Word(parts.to_vec()));
        return if expanded.len() > MAX_EXPANSIONS { Err("it names too many files".into()) } else { Ok(()) };
    };
    let close = open + parts[open..].iter().position(|part| *part == Part::Bare('}')).ok_or(UNFAITHFUL)?;
    let inside = &parts[open + 1..close];
    let braces = parts.iter().filter(|part| **part == Part::Bare('{')).count();
    if inside.contains(&Part::Bare('{'))
        || !inside.contains(&Part::Bare(','))
        || braces > MAX_EXPANSIONS.ilog2() as usize
    {
        return Err(UNFAITHFUL.into());
    }
    let mut choices = inside.split(|part| *part == Part::Bare(','));
    choices.try_for_each(|choice| expand_braces(&[&parts[..open], choice, &parts[close + 1..]].concat(), expanded))
}

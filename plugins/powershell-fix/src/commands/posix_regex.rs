//! Spells one of grep's patterns for .NET.

use std::iter::Peekable;
use std::str::Chars;

use super::Faithful;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Flavour {
    Fixed,
    Basic,
    Extended,
}

/// An extended pattern has these bare, and a basic one after a backslash.
const OPERATORS: &str = "+?|(){}";
const CLASSES: [(&str, &str); 8] = [
    ("alpha", r"\p{L}"),
    ("digit", "0-9"),
    ("alnum", r"\p{L}0-9"),
    ("upper", r"\p{Lu}"),
    ("lower", r"\p{Ll}"),
    ("space", r"\s"),
    ("blank", r" \t"),
    ("xdigit", "0-9A-Fa-f"),
];

pub(super) fn to_dotnet(pattern: &str, flavour: Flavour) -> Faithful<String> {
    let unfaithful = || format!("the pattern `{pattern}` has no faithful rewrite");
    let (mut spelled, mut rest) = (String::new(), pattern.chars().peekable());
    // Whether nothing precedes that could be repeated, whether a repeat does, and how many groups are open.
    let (mut is_at_start, mut is_repeated, mut groups) = (true, false, 0_usize);
    while let Some(character) = rest.next() {
        let is_escaped = character == '\\' && flavour != Flavour::Fixed;
        let character = if is_escaped { rest.next().ok_or_else(unfaithful)? } else { character };
        let is_operator = match character {
            _ if flavour == Flavour::Fixed => false,
            _ if OPERATORS.contains(character) => is_escaped == (flavour == Flavour::Basic),
            _ if is_escaped => character.is_alphanumeric() || "<>`'".contains(character),
            '^' if flavour == Flavour::Basic => is_at_start && !spelled.ends_with('^'),
            '*' if flavour == Flavour::Basic => !is_at_start,
            '$' if flavour == Flavour::Basic => {
                ["", "\\)", "\\|"].contains(&&*rest.clone().take(2).collect::<String>())
            }
            _ => ".[^$*".contains(character),
        };
        let repeats = is_operator && "*+?{".contains(character);
        match character {
            _ if !is_operator => spelled.push_str(&escaped(character)),
            // .NET would take a second repeat for laziness.
            _ if repeats && (is_at_start || is_repeated) => return Err(unfaithful()),
            '[' => spelled.push_str(&bracket(&mut rest).ok_or_else(unfaithful)?),
            '{' => spelled.push_str(&interval(&mut rest).ok_or_else(unfaithful)?),
            '<' => spelled.push_str(r"\b(?=\w)"),
            '>' => spelled.push_str(r"\b(?<=\w)"),
            'w' | 'W' | 's' | 'S' | 'b' | 'B' => spelled.extend(['\\', character]),
            '(' | ')' => {
                groups = groups.checked_add_signed(if character == '(' { 1 } else { -1 }).ok_or_else(unfaithful)?;
                spelled.push(character);
            }

            '.' | '^' | '$' | '*' | '+' | '?' | '|' | '}' => spelled.push(character),
            _ => return Err(unfaithful()),
        }
        (is_at_start, is_repeated) = (is_operator && "(|^".contains(character), repeats);
    }
    if groups == 0 { Ok(spelled) } else { Err(unfaithful()) }
}

fn escaped(character: char) -> String {
    if r"\.[]^$*+?|(){}".contains(character) { format!("\\{character}") } else { character.into() }
}

fn interval(rest: &mut Peekable<Chars<'_>>) -> Option<String> {
    let mut inside = String::new();
    while let Some(character) = rest.next_if(|character| *character != '}') {
        inside.push(character);
    }
    rest.next()?;
    let inside = inside.trim_end_matches('\\');
    let (least, most) = inside.split_once(',').unwrap_or((inside, inside));
    let least: u16 = if least.is_empty() && !most.is_empty() { 0 } else { least.parse().ok()? };
    (most.is_empty() || most.parse::<u16>().ok()? >= least).then(|| format!("{{{least},{most}}}"))
}

/// In POSIX a backslash in brackets is itself, and a `]` that comes first is a member.
fn bracket(rest: &mut Peekable<Chars<'_>>) -> Option<String> {
    let mut spelled = String::from(if rest.next_if_eq(&'^').is_some() { "[^" } else { "[" });
    spelled.extend(rest.next_if_eq(&']').map(|_| r"\]"));
    loop {
        match rest.next()? {
            ']' => return Some(spelled + "]"),
            '[' if rest.next_if_eq(&':').is_some() => {
                let name: String = rest.by_ref().take_while(|character| *character != ':').collect();
                rest.next_if_eq(&']')?;
                spelled.push_str(CLASSES.iter().find(|(known, _)| *known == name)?.1);
            }
            '[' if matches!(rest.peek(), Some('.' | '=')) => return None,
            character @ ('\\' | '[' | '^') => spelled.extend(['\\', character]),
            character => spelled.push(character),
        }
    }
}

//! Looks into what another shell or a launcher is given to run.

use super::{Gate, SHELLS, is_dash};
use crate::names::{is_in, shortens};
use crate::syntax::Dialect;

/// How many shells within shells are looked into. One more is refused.
const MAX_WRAPPERS: usize = 6;

impl Gate {
    pub(super) fn wrapped(&mut self, name: &str, arguments: &[String], piped: &[String]) {
        let is_encoded = |argument: &String| {
            argument
                .strip_prefix(['-', '/'])
                .is_some_and(|flag| flag.eq_ignore_ascii_case("ec") || shortens(flag, "encodedcommand"))
        };
        if self.wrappers >= MAX_WRAPPERS || (is_in("powershell pwsh", name) && arguments.iter().any(is_encoded)) {
            return self.dangers.push(format!("what `{name}` would run cannot be read"));
        }
        let is_option = |word: &&String| {
            word.starts_with(is_dash)
                || (word.starts_with('/') && word.len() == 2)
                || (name == "env" && word.contains('='))
        };
        let runs_next = |word: &String| {
            is_in("/c /k", word) || word.strip_prefix('-').is_some_and(|flag| shortens(flag, "command") || flag == "lc")
        };
        let after = arguments.iter().position(runs_next).map_or(0, |flag| flag + 1);
        let inner: Vec<String> = arguments[after..].iter().skip_while(is_option).cloned().collect();
        self.wrappers += 1;
        if is_in(SHELLS, name) {
            self.script(&if inner.is_empty() { piped.join(" ") } else { inner.join(" ") }, Dialect::PowerShell);
        } else if is_in("start-process saps start", name) {
            let words = inner.iter().filter(|word| {
                !word.starts_with(is_dash) || !shortens(&word[1..], "argumentlist filepath") || word.len() < 3
            });
            let words = words.flat_map(|word| word.split([' ', ','])).filter(|word| !word.is_empty());
            self.command(&words.map(str::to_owned).collect::<Vec<_>>(), &[]);
        } else {
            self.command(&inner, piped);
        }
        self.wrappers -= 1;
    }
}

//! Arguments that bash and PowerShell read differently: braces, a leading `@`, and backslashes as escapes.

use std::sync::LazyLock;

use regex::Regex;

use super::Rewriter;
use crate::names::{is_cmdlet, is_in, is_keyword, pattern};
use crate::report::Rule;
use crate::syntax::{Kind, Stage, Token};

/// Bash passes on such a word as it stands.
static PLAIN: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[\w@^{}./:=+-][\w@^{}./:=+~*\[\]-]*$"));
/// `@{u}`, `stash@{0}`, `HEAD^{tree}`, `repos/{owner}`, `{{.Id}}` and `@body.json`. A hash table has an `=`.
static MISREAD: LazyLock<Regex> = LazyLock::new(|| pattern(r"^@\{[^=]+$|^[^{]+[@^=/]\{|^\{\{|^@[\w-]+\.[^/]*$|^@-?$"));
/// The same with spaces or quotes in it, as in `HEAD@{"2 days ago"}`.
static REVISION: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\w[\w./-]*[@^]\{"));
static EXPANSION: LazyLock<Regex> = LazyLock::new(|| pattern(r#"^[^\s'"$@(]*\{[\w./-]*(,|\.\.)[\w./,-]*\}"#));

impl Rewriter<'_> {
    /// Quotes a program's argument that PowerShell would take for code, and returns whether it did.
    pub(super) fn quote(&mut self, stage: &Stage, token: &Token) -> bool {
        let word = &self.text[token.span.clone()];
        let is_misread =
            self.is_program(stage) && PLAIN.is_match(word) && MISREAD.is_match(word) && !EXPANSION.is_match(word);
        if is_misread {
            let note = format!("quoted `{word}`, which PowerShell would read as code");
            self.edits.fix(token.span.clone(), format!("'{word}'"), Rule::Quoting, note);
        }
        is_misread
    }

    /// A backslash may be part of a path, so an escape is never rewritten.
    pub(super) fn advise_on_quoting(&mut self, stage: &Stage) {
        let is_called = stage.tokens.first().is_some_and(|first| first.value == "&");
        if !is_called && (stage.name.is_empty() || is_keyword(&stage.name)) {
            return;
        }
        let takes_words = self.is_program(stage) || is_in("cp mv cat ls echo", &stage.name);
        for token in stage.tokens.iter().skip(1).filter(|token| matches!(token.kind, Kind::Word)) {
            let word = &self.text[token.span.clone()];
            let note = if word.starts_with(['{', '(', '@']) && word.contains(char::is_whitespace)
                || word.starts_with("--%")
            {
                continue;
            } else if has_escape(word) {
                "a backslash escapes nothing in PowerShell; put the argument in single quotes, or escape with a backtick"
            } else if word.starts_with("$'") {
                "PowerShell has no `$'…'`; write a line feed as \"`n\" and a tab as \"`t\""
            } else if takes_words && EXPANSION.is_match(word) {
                "PowerShell does not expand `{a,b}` or `{1..3}`; write out each word"
            } else if takes_words && REVISION.is_match(word) && !PLAIN.is_match(word) {
                "PowerShell reads these braces as code; put the whole argument in single quotes"
            } else {
                continue;
            };
            self.edits.findings.warn(Rule::Quoting, note);
        }
    }

    fn is_program(&self, stage: &Stage) -> bool {
        let name = &stage.name;
        !name.is_empty() && !is_cmdlet(name) && !is_keyword(name) && !is_in("% ?", name) && !self.defined.contains(name)
    }
}

/// Whether a backslash stands where a path would have none: `"a \"b\""`, `"\$5"`, `a/my\ file`, but not `"C:\a\"`.
fn has_escape(word: &str) -> bool {
    let (mut quote, mut before) = (None, ' ');
    let mut characters = word.chars();
    while let Some(character) = characters.next() {
        match (character, quote) {
            ('\'' | '"', None) => quote = Some(character),
            _ if quote == Some(character) => quote = None,
            (_, Some('\'')) => {}
            ('`', _) => _ = characters.next(),
            ('\\', _) => {
                let (mut ahead, starts_text) = (characters.clone(), " =({[,".contains(before));
                let is_escape = match (ahead.next(), ahead.next()) {
                    (Some('"'), after) if quote.is_some() => {
                        starts_text || after.is_some_and(|after| !",.)]+".contains(after))
                    }
                    (Some('"' | '$' | '\''), _) => starts_text || (before == '"' && quote.is_some()),
                    (None, _) => word.contains('/'),
                    _ => false,
                };
                if is_escape {
                    return true;
                }
            }
            _ => {}
        }
        before = character;
    }
    false
}

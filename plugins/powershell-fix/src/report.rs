//! What a caller gets back.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::Shell;

/// More of one rule's notes would only repeat themselves.
const NOTES_A_RULE: usize = 16;

/// A command, before and after.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The command as it was given.
    pub original: String,
    /// The command to run.
    pub fixed: String,
    /// Whether the two differ.
    pub changed: bool,
    /// The PowerShell that it was fixed for.
    pub shell: Shell,
    /// What was changed.
    pub fixes: Vec<Fix>,
    /// What was left as it is, and may not work.
    pub warnings: Vec<Warning>,
    /// Whether it must not be run without a person. A warning of the rule [`Rule::Dangerous`] says why.
    pub dangerous: bool,
}

/// The changes of one kind.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Fix {
    /// The kind.
    pub rule: Rule,
    /// What was done.
    pub notes: Vec<String>,
}

/// Something for the command's author to change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Warning {
    /// What it is about.
    pub rule: Rule,
    /// What is wrong, and what to write instead.
    pub note: String,
}

macro_rules! rules {
    ($($variant:ident $name:literal $about:literal)+) => {
        /// A kind of mistake. It is displayed as JSON has it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Rule {
            $(#[doc = $about] $variant,)+
        }

        impl fmt::Display for Rule {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.pad(match self { $(Self::$variant => $name,)+ })
            }
        }
    };
}

rules! {
    LineEnds "CRLF" "A carriage return or a byte-order mark."
    Prompt "PROMPT" "A pasted prompt."
    Continuation "CONTINUATION" "A wrong, missing or dangling line continuation."
    UnbalancedQuotes "UNBALANCED_QUOTES" "A quote, a bracket or a heredoc that is not closed."
    Export "ENV_EXPORT" "`export`, and the variables that it sets."
    Unset "ENV_UNSET" "`unset`."
    Redirect "REDIRECT" "`/dev/null` and other redirections."
    Chain "CHAIN" "`&&` and `||`."
    Heredoc "HEREDOC" "`<<`."
    Ls "LS" "`ls`."
    Rm "RM" "`rm`."
    Mkdir "MKDIR" "`mkdir`."
    Touch "TOUCH" "`touch`."
    Grep "GREP" "`grep`."
    Which "WHICH" "`which` and `command -v`."
    Head "HEAD" "`head`."
    Tail "TAIL" "`tail`."
    Wc "WC" "`wc`."
    Cat "CAT" "`cat`."
    Echo "ECHO" "`echo`."
    Sed "SED" "`sed`."
    Awk "AWK" "`awk`."
    Chmod "CHMOD" "`chmod`."
    Curl "CURL" "`curl` or `wget` where it is an alias."
    BareVariable "BARE_VAR" "An environment variable without `env:`."
    BashSyntax "BASH_SYNTAX" "Other bash that PowerShell lacks."
    Dangerous "DANGEROUS" "A destructive command."
    Quoting "QUOTING" "An argument that the two shells read differently."
    UnixTool "UNIX_TOOL" "Another Unix tool that Windows lacks, or has in another sense."
}

impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Findings {
    pub fixes: Vec<Fix>,
    pub warnings: Vec<Warning>,
}

impl Findings {
    pub(crate) fn fixed(&mut self, rule: Rule, note: impl Into<String>) {
        let note = note.into();
        match self.fixes.iter_mut().find(|fix| fix.rule == rule) {
            Some(fix) if fix.notes.len() >= NOTES_A_RULE || fix.notes.contains(&note) => {}
            Some(fix) => fix.notes.push(note),
            None => self.fixes.push(Fix { rule, notes: vec![note] }),
        }
    }

    pub(crate) fn warn(&mut self, rule: Rule, note: impl Into<String>) {
        let warning = Warning { rule, note: note.into() };
        let alike = self.warnings.iter().filter(|known| known.rule == rule).count();
        if alike < NOTES_A_RULE && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    pub(crate) fn absorb(&mut self, other: Self) {
        for Fix { rule, notes } in other.fixes {
            for note in notes {
                self.fixed(rule, note);
            }
        }
        other.warnings.into_iter().for_each(|Warning { rule, note }| self.warn(rule, note));
    }
}

//! Splits a command into statements, pipelines and tokens by PowerShell's rules for strings, comments and brackets.
//!
//! No parser can tell the two dialects apart, since most bash parses as PowerShell. So a command whose name and flags
//! are Unix's has its words read by bash's rules, and all else is PowerShell.

mod bash;
mod blank;
mod heredoc;
mod statement;
mod token;
mod word;

use std::ops::Range;

pub(crate) use self::bash::{Command, Redirect, Stream, has_unix_flags};
pub(crate) use self::heredoc::Heredoc;
pub(crate) use self::word::{Part, Word};
use crate::edits::Edits;
use crate::report::Rule;

pub(crate) const MAX_DEPTH: usize = 48;

pub(crate) type Span = Range<usize>;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Dialect {
    Mixed,
    /// Only what PowerShell itself would see.
    PowerShell,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fault {
    Unclosed(&'static str),
    TooDeep,
}

pub(crate) struct Script {
    pub block: Block,
    /// Repairs of lines, which come before all others.
    pub hygiene: Edits,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Context {
    Statements,
    /// In parentheses, where there is room for one pipeline.
    Expression,
    /// Keys, labels, members or arguments, where a bare word is no command.
    Names,
}

#[derive(Debug)]
pub(crate) struct Block {
    pub context: Context,
    pub statements: Vec<Statement>,
}

#[derive(Debug, Default)]
pub(crate) struct Statement {
    /// What takes the value: `$name =`, `return` or the like.
    pub receiver: Option<Span>,
    pub pipelines: Vec<Pipeline>,
}

#[derive(Debug)]
pub(crate) struct Pipeline {
    /// The `&&` or `||` before it.
    pub operator: Option<Span>,
    /// There is at least one.
    pub stages: Vec<Stage>,
}

#[derive(Debug, Default)]
pub(crate) struct Stage {
    pub span: Span,
    /// Whether it stands where a command could, and not a key or an attribute's argument.
    pub is_command: bool,
    /// The first word in lower case, if it is a bare one.
    pub name: String,
    /// PowerShell's reading. A command that is plainly Unix's has none.
    pub tokens: Vec<Token>,
    /// Bash's reading, or why there is none, for a name that a rewrite knows.
    pub bash: Option<Result<Command, &'static str>>,
}

#[derive(Debug, Default)]
pub(crate) struct Token {
    pub span: Span,
    pub kind: Kind,
    /// Its text without quotes and escapes.
    pub value: String,
    pub variables: Vec<Variable>,
    pub blocks: Vec<Block>,
}

#[derive(Debug, Default)]
pub(crate) enum Kind {
    #[default]
    Word,
    /// The operator alone, such as `2>`.
    Redirect,
    Heredoc(Heredoc),
    /// `"$(cat <<END … END)"`, after what its `value` has.
    HeredocArgument(Heredoc),
}

#[derive(Debug)]
pub(crate) struct Variable {
    pub span: Span,
    pub name: String,
}

impl Pipeline {
    pub(crate) fn span(&self) -> Span {
        let ends = self.stages.first().zip(self.stages.last());
        ends.map_or(0..0, |(first, last)| first.span.start..last.span.end)
    }
}

impl Block {
    /// Visits every statement, in the order of the text.
    pub(crate) fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Statement)) {
        for statement in &self.statements {
            visit(statement);
            let tokens =
                statement.pipelines.iter().flat_map(|pipeline| &pipeline.stages).flat_map(|stage| &stage.tokens);
            tokens.flat_map(|token| &token.blocks).for_each(|block| block.walk(visit));
        }
    }
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    depth: usize,
    dialect: Dialect,
    hygiene: Edits,
    /// The heredocs' bodies that follow the present line, from its line feed on.
    bodies: Option<Span>,
    has_bare_return: bool,
}

pub(crate) fn parse(text: &str, dialect: Dialect) -> Result<Script, Fault> {
    let mut parser = Parser::new(text, dialect);
    if parser.eat("\u{FEFF}") {
        parser.hygiene.fix(0..parser.at, "", Rule::LineEnds, "removed a byte-order mark");
    }
    let block = parser.block(Context::Statements, None);
    // One that is only in a string is meant. If the lines themselves have them, all of them came with a paste.
    if parser.has_bare_return && dialect == Dialect::Mixed {
        let (mut hygiene, fed) = (Edits::default(), text.replace("\r\n", "\n").replace('\r', "\n"));
        hygiene.fix(0..text.len(), fed, Rule::LineEnds, "made every line end a line feed");
        return Ok(Script { block: Block { context: Context::Statements, statements: Vec::new() }, hygiene });
    }
    Ok(Script { block: block?, hygiene: parser.hygiene })
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, dialect: Dialect) -> Self {
        Self { text, at: 0, depth: 0, dialect, hygiene: Edits::default(), bodies: None, has_bare_return: false }
    }

    fn rest(&self) -> &'a str {
        self.text.get(self.at..).unwrap_or_default()
    }

    fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    fn next(&mut self) -> Option<char> {
        self.peek().inspect(|character| self.at += character.len_utf8())
    }

    fn eat(&mut self, expected: &str) -> bool {
        let is_there = self.rest().starts_with(expected);
        self.at += if is_there { expected.len() } else { 0 };
        is_there
    }

    fn take_while(&mut self, accept: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|character| !accept(character)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }
}

fn is_space(character: char) -> bool {
    character.is_whitespace() && !is_line_end(character)
}

fn is_line_end(character: char) -> bool {
    matches!(character, '\n' | '\r')
}

/// PowerShell takes typographic quotes for plain ones.
pub(crate) fn is_single_quote(character: char) -> bool {
    matches!(character, '\'' | '\u{2018}'..='\u{201B}')
}

pub(crate) fn is_double_quote(character: char) -> bool {
    matches!(character, '"' | '\u{201C}'..='\u{201E}')
}

//! `<<END`, whose body is on the lines that follow.

use std::sync::LazyLock;

use regex::Regex;

use super::word::Read;
use super::{Dialect, Fault, Kind, Parser, Span, Token, Word};
use crate::names::pattern;

static OPENER: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"^<<(-?)[ \t]*(?:'([^'\n]+)'|"([^"\n]+)"|\\([\w.-]+)|([\w.-]+))"#));
static CAT: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\$\(\s*cat[ \t]*"));

#[derive(Clone, Debug)]
pub(crate) struct Heredoc {
    /// With its last line feed.
    pub body: Read<Word>,
    /// From the line feed before the body to the end of the delimiter after it.
    pub lines: Span,
}

impl Parser<'_> {
    /// Reads an opener, if there is one here. The body is skipped when the line ends.
    pub(super) fn heredoc(&mut self) -> Result<Option<Heredoc>, Fault> {
        const UNCLOSED: Fault = Fault::Unclosed("a heredoc is not closed");
        let Some(opener) = OPENER.captures(self.rest()).filter(|_| self.dialect == Dialect::Mixed) else {
            return Ok(None);
        };
        let delimiter = opener.iter().skip(2).flatten().next().map_or("", |found| found.as_str());
        self.at += opener[0].len();
        let line_end = self.at + self.rest().find('\n').ok_or(UNCLOSED)?;
        self.has_bare_return |= self.text[..line_end].ends_with('\r');
        let start = self.bodies.as_ref().map_or(line_end, |earlier| earlier.end);

        let (mut body, mut end) = (String::new(), start);
        for line in self.text.get(start + 1..).ok_or(UNCLOSED)?.split('\n') {
            end += 1 + line.len();
            let line = if opener[1].is_empty() { line } else { line.trim_start_matches('\t') };
            if line == delimiter {
                self.bodies = Some(line_end..end);
                let expands = opener.get(5).is_some();
                let body = if expands { Parser::new(&body, self.dialect).expanding(None) } else { Ok(Word::of(&body)) };
                return Ok(Some(Heredoc { body, lines: start..end }));
            }
            body.extend([line, "\n"]);
        }
        Err(UNCLOSED)
    }

    /// Reads `"$(cat <<END … END\n)"`, if that is what the quote just read opens.
    pub(super) fn heredoc_argument(&mut self, token: &mut Token) -> bool {
        let (start, bodies) = (self.at, self.bodies.clone());
        if let Some(cat) =
            CAT.find(self.rest()).filter(|_| bodies.is_none() && token.variables.is_empty() && token.blocks.is_empty())
        {
            self.at += cat.len();
            if let Ok(Some(heredoc)) = self.heredoc()
                && self.text[self.at..heredoc.lines.start].trim().is_empty()
                && let Some(rest) = self.text[heredoc.lines.end..].trim_start().strip_prefix(")\"")
                && rest.chars().next().is_none_or(|next| next.is_whitespace() || ";|&)}".contains(next))
            {
                (self.at, self.bodies) = (self.text.len() - rest.len(), None);
                token.kind = Kind::HeredocArgument(heredoc);
                return true;
            }
        }
        (self.at, self.bodies) = (start, bodies);
        false
    }
}

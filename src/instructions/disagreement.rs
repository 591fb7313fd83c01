//! Finds two files that say nearly the same, but for a command, a path, a number or a negation.

use std::sync::LazyLock;

use regex::Regex;
use serde::Serialize;

use super::{mode_of, reach_of};
use crate::markdown::{self, Claim, Form, FrontMatter, Holders, Passage, Terms};
use crate::record::text::{pattern, spaced};

const MIN_SHARED_BY_HEADINGS: usize = 50;

/// Each host has a file and a folder of its own, and its file rightly names those.
static NAMES_A_HOST: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i-u)claude|codex|gemini|copilot|windsurf|\.cursor|agents\.md|\.agents/"));

/// Two lines of two files that apply together, and are at odds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Disagreement {
    /// The one whose file was read first.
    pub one: Statement,
    /// The other.
    pub other: Statement,
}

/// One side of a [`Disagreement`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Statement {
    /// The instruction file.
    pub file: String,
    /// Its first line.
    pub line: usize,
    /// Its words.
    pub text: String,
}

#[derive(Default)]
pub(super) struct Statements(Vec<Said>);

struct Said {
    statement: Statement,
    claim: Claim,
    /// Where and when its file applies.
    reach: String,
    /// Of its heading and its lead-in.
    subject: Option<Terms>,
}

impl Statements {
    pub(super) fn add(&mut self, file: &str, text: &str, passages: &[Passage]) {
        let text = markdown::tidy(text);
        let front = FrontMatter::of(&text);
        let reach = format!("{:?}", (reach_of(file), mode_of(file), front.globs(), markdown::condition(&front)));
        let is_prose = |passage: &&Passage| matches!(passage.form, Form::Paragraph | Form::Item | Form::Row);
        for passage in passages.iter().filter(is_prose).filter(|passage| !NAMES_A_HOST.is_match(&passage.text)) {
            let heading = passage.headings.last().filter(|heading| !NAMES_A_HOST.is_match(heading));
            let subject = format!("{} {}", heading.map_or("", String::as_str), passage.lead_in);
            self.0.push(Said {
                statement: Statement { file: file.to_owned(), line: passage.line, text: spaced(&passage.text) },
                claim: Claim::of(&passage.text),
                reach: reach.clone(),
                subject: Some(Terms::of(&subject)).filter(|terms| terms.len() > 0),
            });
        }
    }

    pub(super) fn disagreements(&self) -> Vec<Disagreement> {
        let holders = Holders::of(self.0.iter().map(|said| &said.claim.terms).enumerate());
        let near = |said: &Said| holders.near(&said.claim.terms).into_iter().map(|index| (index, &self.0[index]));
        // A file that has the other's line too lists two things, and takes back neither.
        let is_echoed = |said: &Said, file: &str| {
            near(said).any(|(_, other)| other.statement.file == file && said.claim.agrees_with(&other.claim))
        };
        let closest = |(position, one): (usize, &Said)| {
            let later = near(one).filter(|(index, other)| *index > position && one.is_comparable_to(other));
            let at_odds = later.filter_map(|(_, other)| Some((one.claim.at_odds_with(&other.claim)?, other)));
            let unechoed = at_odds
                .filter(|(_, other)| !is_echoed(one, &other.statement.file) && !is_echoed(other, &one.statement.file));
            let (_, other) = unechoed.max_by_key(|(closeness, _)| *closeness)?;
            Some(Disagreement { one: one.statement.clone(), other: other.statement.clone() })
        };
        self.0.iter().enumerate().filter_map(closest).collect()
    }
}

impl Said {
    fn is_comparable_to(&self, other: &Self) -> bool {
        let subjects = self.subject.as_ref().zip(other.subject.as_ref());
        self.statement.file != other.statement.file
            && self.reach == other.reach
            && subjects.is_none_or(|(ours, theirs)| ours.shared_with(theirs) >= MIN_SHARED_BY_HEADINGS)
    }
}

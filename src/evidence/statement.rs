//! Turns a sentence into the check that settles it.
//!
//! A pass counts as proof of the sentence, so one that could be meant another way gets no check.

use std::path::Path;

use super::Checkout;
use super::sentence::{Noun, Operand, Sentence};
use crate::record::{Evidence, Probe};
use crate::workspace::{Mention, Workspace, folder_of, is_glob, name_of, plain_path};

impl Checkout {
    /// Returns the check that settles `text`, if there is one. It is verified if it holds now.
    pub(crate) fn statement_in(&self, text: &str) -> Option<Evidence> {
        let files = self.workspace()?;
        let sentence = Sentence::parse(text).filter(|sentence| is_about_a_file(sentence, files))?;
        // A glob is matched against what git does not ignore, which settles only what may be committed.
        let probe = match (sentence.probe, is_glob(sentence.file.text)) {
            (probe, false) => probe,
            (Probe::Absent | Probe::Uncommitted, true) if sentence.is_rule => Probe::Uncommitted,
            (_, true) => return None,
        };
        let written = sentence.file.text.replace('\\', "/");
        let relative = Path::new(&written).strip_prefix(files.root()).unwrap_or(Path::new(&written));
        // One that leaves the root is kept as written, so that its check can say so.
        let path = Some(plain_path(relative).unwrap_or_else(|| written.clone())).filter(|path| !path.is_empty())?;
        let mut evidence = Evidence::check(probe, &path, sentence.needle.map_or("", |needle| needle.text));
        evidence.verified = self.holds(&evidence);
        (!may_be_meant_otherwise(&sentence, &path, evidence.verified, files)).then_some(evidence)
    }
}

/// "No path traversal", "there is no lock file" and "never add `console.log`" are not.
fn is_about_a_file(sentence: &Sentence<'_>, files: &Workspace) -> bool {
    let Operand { text, is_quoted } = sentence.file;
    let is_called_one = match sentence.noun {
        Some(Noun::Before) => !sentence.file.is_a_plain_word(),
        Some(Noun::After) => is_quoted,
        None => false,
    };
    let shows_by_its_verb = match sentence.probe {
        // Only files are committed.
        Probe::Uncommitted => text.contains(['.', '/']) || files.is_ignored(text, true),
        Probe::Absent => false,
        _ => files.has(text),
    };
    let is_a_name = (is_quoted || text.is_ascii()) && !text.contains(['(', ':', ' ']) && !text.starts_with("console.");
    is_called_one
        || (shows_by_its_verb && (is_a_name || files.has(text)))
        || (is_a_name && is_spelled_as_a_file(text, files))
}

/// Tells `.env` and `docs/old` from `try/finally`.
fn is_spelled_as_a_file(written: &str, files: &Workspace) -> bool {
    let Some(mention) = Mention::in_span(written) else { return false };
    let folder = folder_of(&mention.path);
    let is_dotfile = name_of(&mention.path).starts_with('.') && written != ".NET";
    mention.names_a_file() || mention.ends_in_slash || is_dotfile || (!folder.is_empty() && files.has(folder))
}

fn may_be_meant_otherwise(sentence: &Sentence<'_>, path: &str, holds: bool, files: &Workspace) -> bool {
    // "X contains examples" and "X does not contain secrets" speak of things, not of words.
    let has_a_plain_needle = sentence.needle.is_some_and(Operand::is_a_plain_word);
    let is_formal = sentence.noun == Some(Noun::Before);
    match sentence.probe {
        Probe::Contains | Probe::Lacks if files.resolve(path).is_ok_and(|found| found.is_dir()) => true,
        Probe::Contains => has_a_plain_needle && !is_formal && !holds,
        Probe::Lacks => has_a_plain_needle && !(is_formal && sentence.is_rule),
        Probe::Absent if !holds => sentence.may_forbid_edits,
        // One in some subfolder may be the one meant.
        Probe::Absent => files.listing().paths.ending_in(path).next().is_some(),
        _ => false,
    }
}

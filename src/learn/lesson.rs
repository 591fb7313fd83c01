//! Something that is worth proposing, with the words or the commands that it came from.

use std::collections::BTreeSet;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::queue::Outcome;
use crate::import::trigger_of;
use crate::record::{Candidate, Kind, MAX_CUES, Sighting, Timestamp, label_fault, secrets, text};
use crate::selection::files_of;
use crate::workspace::{Workspace, is_glob};

/// A lesson that is not in the registry yet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lesson {
    pub(super) text: String,
    pub(super) kind: Kind,
    pub(super) commands: Vec<String>,
    pub(super) triggers: Vec<String>,
    /// Whether the person said "remember".
    pub(super) is_asked_for: bool,
    /// What to offer as a trigger, if an approved memory says this already.
    pub(super) prompt: Option<String>,
    pub(super) session: Option<String>,
    pub(super) heard: Vec<Sighting>,
    /// When it was last heard, unless that is now.
    pub(super) heard_at: Option<Timestamp>,
}

impl Lesson {
    /// Returns those of a prompt that its writer typed.
    pub fn all_in(prompt: &str) -> Vec<Self> {
        super::said::lessons_in(prompt)
    }

    pub(super) fn new(text: &str, kind: Kind, source: &str) -> Self {
        Self {
            text: text.to_owned(),
            kind,
            commands: Vec::new(),
            triggers: Vec::new(),
            is_asked_for: false,
            prompt: None,
            session: None,
            heard: vec![Sighting { key: String::new(), words: Some(text::remark(source)) }],
            heard_at: None,
        }
    }

    /// Stands for a request of which it is not clear what it means, or whose it is.
    pub(super) fn unclear() -> Self {
        Self { is_asked_for: true, ..Self::new("", Kind::Fact, "") }
    }

    pub(super) fn is_unclear(&self) -> bool {
        self.text.is_empty()
    }

    pub(super) fn prompted_by(self, prompt: &str) -> Self {
        // A secret that is cut short is no longer recognised.
        let whole = Some(prompt).filter(|prompt| secrets::find(prompt).is_none());
        Self { prompt: whole.and_then(trigger_of), ..self }
    }

    /// Says where it was heard. The same words count once in a conversation, so reading its log adds nothing.
    #[must_use]
    pub fn heard_in(mut self, session: &str, at: Option<Timestamp>) -> Self {
        for sighting in &mut self.heard {
            sighting.key = Sighting::key(session, &self.text);
        }
        Self { session: Some(text::remark(session)), heard_at: at, ..self }
    }

    /// Returns what would be proposed.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Returns how often it was heard.
    pub fn count(&self) -> usize {
        self.heard.len()
    }

    /// Takes in the same lesson from another occasion.
    pub fn absorb(&mut self, other: Self) {
        Sighting::merge(&mut self.heard, other.heard);
        (self.is_asked_for, self.heard_at) =
            (self.is_asked_for || other.is_asked_for, self.heard_at.max(other.heard_at));
    }

    /// Returns why it must not be written anywhere.
    pub(super) fn fault(&self) -> Option<Outcome> {
        if self.is_unclear() { Some(Outcome::Unclear) } else { secrets::find(&self.text).map(|_| Outcome::Secret) }
    }

    /// Returns a glob for each of the project's files that a person has named in it.
    pub(super) fn paths_in(&self, project: &Workspace) -> Vec<String> {
        let is_a_file = |path: &String| !is_glob(path) && project.resolve(path).is_ok_and(|found| found.is_file());
        // A glob that starts with a folder would keep the lesson from prompts about other folders.
        let glob = |path: String| if path.contains('/') { format!("**/{path}") } else { path };
        let named = files_of(&self.text, &[] as &[&Path], Some(project.root())).into_iter();
        let globs = named.filter(|path| self.kind != Kind::Pitfall && is_a_file(path)).map(glob);
        let globs: BTreeSet<String> =
            globs.filter(|glob| label_fault(glob).is_none() && !glob.starts_with('!')).collect();
        globs.into_iter().take(MAX_CUES).collect()
    }

    pub(super) fn candidate(&self) -> Candidate {
        let mut candidate = Candidate::new(&self.text).kind(self.kind);
        let draft = &mut candidate.0;
        (draft.commands, draft.triggers) = (self.commands.clone(), self.triggers.clone());
        (draft.session, draft.heard) = (self.session.clone(), self.heard.clone());
        candidate
    }
}

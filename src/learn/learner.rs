//! Learns from a conversation as it runs, and never holds it up.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::lesson::Lesson;
use super::prose::MAX_LINE_BYTES;
use super::queue::{Outcome, propose};
use super::tried::{Attempts, Ran};
use super::{MAX_WAITING, pending, sweep};
use crate::config::{Config, ConfigError};
use crate::disk::{self, Lock, StoreError};
use crate::record::printable;
use crate::record::text::{Fingerprint, head};
use crate::registry::{Place, Registry};
use crate::workspace::Workspace;

/// Enough for another process's small write to end.
const PATIENCE: Duration = Duration::from_millis(50);
const MAX_QUOTED_BYTES: usize = 200;

/// Each method returns a line for the person, if there is anything to say.
#[derive(Debug)]
pub struct Learner {
    config: Config,
    folder: PathBuf,
    session: String,
    conversation: String,
}

impl Learner {
    /// Starts one for a host's session in `folder`. It reads nothing until there is a lesson.
    pub fn new(mut config: Config, folder: &Path, session: &str) -> Self {
        config.lock_timeout = config.lock_timeout.min(PATIENCE);
        Self { config, folder: folder.to_owned(), session: session.to_owned(), conversation: session.to_owned() }
    }

    /// Keeps a subagent's commands apart from those of its session.
    #[must_use]
    pub fn among_commands_of(self, conversation: &str) -> Self {
        Self { conversation: conversation.to_owned(), ..self }
    }

    /// Takes a prompt that a person has sent.
    pub fn hear(&self, prompt: &str) -> Option<String> {
        self.offer(Lesson::all_in(prompt))
    }

    /// Takes a command that the agent has run.
    pub fn watch(&self, ran: Ran<'_>) -> Option<String> {
        let name = format!("{:032x}.tried.json", Fingerprint::of(&self.conversation).bits());
        let path = self.config.sessions_path().join(name);
        let before: Attempts =
            fs::read(&path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default();
        let mut attempts = before.clone();
        let lesson = attempts.next(ran, Workspace::around(&self.folder).root());
        // A failure that cannot be noted costs a lesson at most.
        if attempts.is_empty() && !before.is_empty() {
            let _ = fs::remove_file(&path);
        } else if attempts != before {
            let write = |lock: Lock| disk::replace(&lock, |file| Ok(serde_json::to_writer(file, &attempts)?));
            let _ = Lock::acquire(&path, PATIENCE).and_then(write);
        }
        self.offer(Vec::from_iter(lesson))
    }

    /// Proposes what is new in the file or folder of the host's own memory.
    pub fn sweep(&self, notes: &Path) -> Option<String> {
        let added = sweep::sweep(&self.registry().ok()?, &self.folder, notes, &self.session).ok()?;
        let count = if added == 1 { "1 note".to_owned() } else { format!("{added} notes") };
        (added > 0).then(|| self.with_the_queue(&format!("Proposed {count} from the agent's own memory.")))
    }

    /// Proposes the lessons that found the registry locked.
    pub fn catch_up(&self) {
        pending::propose_all(&self.config);
    }

    /// Adds how many wait, and for how long.
    pub fn with_the_queue(&self, news: &str) -> String {
        let queue = self.registry().ok().and_then(|registry| registry.backlog().ok());
        let queue = queue.map(|backlog| format!(" {backlog}.")).unwrap_or_default();
        let project = Workspace::around(&self.folder);
        format!("{news}{queue} Run `govmem review` in `{}`.", printable(&project.root().to_string_lossy()))
    }

    fn registry(&self) -> Result<Registry, ConfigError> {
        Registry::open(self.config.clone(), Place::folder(&self.folder))
    }

    fn offer(&self, lessons: Vec<Lesson>) -> Option<String> {
        if lessons.is_empty() {
            return None;
        }
        let lessons: Vec<Lesson> = lessons.into_iter().map(|lesson| lesson.heard_in(&self.session, None)).collect();
        match propose(&self.registry().ok()?, lessons.clone(), false) {
            Ok(outcomes) => self.news(&outcomes),
            Err(error) => {
                let lines: Vec<String> = lessons.iter().filter_map(|lesson| self.put_off(lesson, &error)).collect();
                Some(lines.join(" ")).filter(|news| !news.is_empty())
            }
        }
    }

    fn put_off(&self, lesson: &Lesson, error: &StoreError) -> Option<String> {
        if let Some(fault) = lesson.fault() {
            return line(lesson, &fault);
        }
        Some(match pending::keep(&self.config, &self.folder, lesson) {
            Ok(()) => format!("Noted {}. It will be proposed once the registry can be written.", quoted(lesson)),
            Err(_) => format!("Not remembered: {}: {error}.", quoted(lesson)),
        })
    }

    fn news(&self, outcomes: &[(Lesson, Outcome)]) -> Option<String> {
        let lines: Vec<String> = outcomes.iter().filter_map(|(lesson, outcome)| line(lesson, outcome)).collect();
        let is_for_review = |(_, outcome): &(Lesson, Outcome)| {
            matches!(
                outcome,
                Outcome::Proposed(_) | Outcome::Counted(_) | Outcome::Full | Outcome::Missed { successor: Some(_), .. }
            )
        };
        let news = Some(lines.join(" ")).filter(|news| !news.is_empty())?;
        Some(if outcomes.iter().any(is_for_review) { self.with_the_queue(&news) } else { news })
    }
}

fn line(lesson: &Lesson, outcome: &Outcome) -> Option<String> {
    let said = quoted(lesson);
    Some(match outcome {
        Outcome::Proposed(_) => format!("Proposed as a memory: {said}."),
        Outcome::Counted(id) => format!("Heard again: {said}, which waits as `{id}`."),
        Outcome::Missed { memory, successor: Some(_) } => {
            format!("The memory `{memory}` already says {said}, and was missed. Proposed: this prompt as its trigger.")
        }
        Outcome::Missed { memory, .. } => {
            format!("The memory `{memory}` already says {said}, and was missed: see `govmem why {memory}`.")
        }
        Outcome::Full => format!("Not proposed, since {MAX_WAITING} or more proposals wait: {said}."),
        _ if !lesson.is_asked_for => return None,
        Outcome::Known(id) => format!("That is proposed already, as `{id}`."),
        Outcome::TurnedDown => {
            format!("Not proposed, since it was turned down before: {said}. `govmem add` overrules that.")
        }
        Outcome::Unclear => format!(
            "Not remembered: it may be pasted, is not a sentence, or is on a line of over {MAX_LINE_BYTES} bytes. \
             Send a short \"Remember: …\" by itself."
        ),
        Outcome::Secret => "Not remembered: it holds a secret.".to_owned(),
        Outcome::Refused(refusal) => format!("Not remembered: {refusal}."),
    })
}

fn quoted(lesson: &Lesson) -> String {
    let start = head(&lesson.text, MAX_QUOTED_BYTES);
    let ending = if start.len() < lesson.text.len() { "…" } else { "" };
    format!("\"{}{ending}\"", printable(start.trim_end_matches(['.', '。'])))
}

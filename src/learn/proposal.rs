//! The tool with which an agent proposes. It chooses neither the project nor a memory's terms.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::record::{Candidate, Evidence};
use crate::registry::{Error, Reader};

/// What an agent is told at the start of a conversation.
pub const INVITATION: &str = "[When you learn something lasting about this project that its files do not make plain, such as a \
    pitfall or a decision, suggest it with the memory tool `propose`. Give triggers and a citation.]";

/// The answer is the same for a text that the registry has already, so that it confirms no guess.
pub const RECEIVED: &str = "Received. If it is new, it waits for a person's review.";

/// The tool's arguments.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Proposal {
    text: String,
    paths: Option<Vec<String>>,
    triggers: Option<Vec<String>>,
    commands: Option<Vec<String>>,
    citation: Option<String>,
}

impl Proposal {
    /// What the tool does.
    pub const DESCRIPTION: &str =
        "Suggests a lasting fact about this project. No one can recall it until a person has approved it.";

    /// Returns the JSON Schema of each argument. Only `text` is required.
    pub fn properties() -> Value {
        let texts = |meaning: &str| json!({ "type": "array", "items": { "type": "string" }, "description": meaning });
        json!({
            "text": { "type": "string", "description": "One fact, in a sentence or two that stand alone" },
            "paths": texts("Globs of the files that it is about, from the project's root"),
            "triggers": texts("A few short phrases for the tasks or errors that it helps with, in a user's words"),
            "commands": texts("The first words of shell commands before which it must be read, as in `git commit`"),
            "citation": { "type": "string", "description": "The lines that show it to be true, as in `src/db.rs:10-14`" },
        })
    }

    /// Puts it in quarantine, unless `limit` proposals wait. Returns whether there was room.
    pub fn submit(self, reader: &Reader, agent: &str, session: Option<&str>, limit: usize) -> Result<bool, Error> {
        if reader.summary()?.proposals >= limit {
            return Ok(false);
        }
        let mut candidate = Candidate::new(&self.text);
        let draft = &mut candidate.0;
        [draft.paths, draft.triggers, draft.commands] =
            [self.paths, self.triggers, self.commands].map(Option::unwrap_or_default);
        draft.evidence.extend(
            self.citation
                .as_deref()
                .filter(|cited| !cited.is_empty())
                .map(Evidence::split_citation)
                .map(|[file, lines]| Evidence::file(file, lines)),
        );
        let candidate =
            session.into_iter().fold(candidate, |candidate, session| candidate.seen_in_session(session, None));
        reader.propose(candidate, agent).map(|_| true)
    }
}

//! What a caller asks of recall.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::Recipient;
use crate::record::text::{Fingerprint, ends};

const MAX_PROMPT_BYTES: usize = 64 * 1024;
const MAX_OUTPUT_BYTES: usize = 8 * 1024;

/// A request for the memories that bear on a prompt, or for the pinned ones. A `&str` converts into it.
///
/// ```
/// # use governed_memory::{Candidate, Config, Consent, Evidence, Host, Place, Request};
/// # let folder = tempfile::tempdir()?;
/// # let host = Host::open(Config::new(folder.path().join("memory.json")), Place::named("shop"))?;
/// # let evidence = Evidence::vouched("wiki:database", "");
/// let candidate = Candidate::new("Never edit a migration that has shipped").path("migrations/*.sql");
/// host.promote(&host.capture(candidate.evidence(evidence), "setup")?.id, Consent::Given, "setup")?;
///
/// let request = Request::new("add a column").touching("migrations/0042_orders.sql");
/// assert_eq!(host.recall(request.clone())?.memories().len(), 1);
/// assert!(host.recall(request.budget(10))?.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Request {
    /// `None` asks for the pinned block.
    pub(crate) prompt: Option<String>,
    pub(crate) files: Vec<PathBuf>,
    pub(crate) command: Option<String>,
    /// Whether the prompt is what a failed command printed.
    pub(crate) is_failure: bool,
    pub(crate) budget: Option<u32>,
    pub(crate) recipient: Option<Recipient>,
    /// The positions of entries that are relevant whatever the prompt, as if a touched file matched them.
    pub(crate) wanted: Vec<usize>,
    /// Texts that take no place and no tokens, since the asker has them.
    pub(crate) passed_over: HashSet<Fingerprint>,
}

impl Request {
    /// Asks for what is relevant to `prompt`. Of a prompt over 64 KiB, the first and last 32 KiB are used.
    pub fn new(prompt: &str) -> Self {
        Self { prompt: Some(ends(prompt, MAX_PROMPT_BYTES).into_owned()), ..Self::pinned() }
    }

    /// Asks for up to two memories that clearly bear on what a failed command printed. Of over 8 KiB, the ends are used.
    pub fn after_failure(output: &str) -> Self {
        Self { is_failure: true, ..Self::new(&ends(output, MAX_OUTPUT_BYTES)) }
    }

    /// Asks for the pinned memories, which hosts send at the start of a session.
    pub fn pinned() -> Self {
        Self {
            prompt: None,
            files: Vec::new(),
            command: None,
            is_failure: false,
            budget: None,
            recipient: None,
            wanted: Vec::new(),
            passed_over: HashSet::new(),
        }
    }

    /// Names a file that the agent has touched, absolutely or from the project's root.
    pub fn touching(mut self, file: impl AsRef<Path>) -> Self {
        self.files.push(file.as_ref().to_owned());
        self
    }

    /// Names a command line of the agent's, which brings the memories whose `commands` it runs.
    pub fn running(mut self, line: &str) -> Self {
        self.command = Some(ends(line, MAX_PROMPT_BYTES).into_owned());
        self
    }

    /// Says that the answer will be sent to this conversation of this host, so that it leaves [receipts](crate::usage).
    pub fn sent_to(mut self, host: &str, session: &str) -> Self {
        self.recipient = Some(Recipient { host: host.to_owned(), session: session.to_owned() });
        self
    }

    /// Caps the whole injected text at this many tokens, in place of the config's budget.
    pub fn budget(mut self, tokens: u32) -> Self {
        self.budget = Some(tokens);
        self
    }
}

impl<T: AsRef<str> + ?Sized> From<&T> for Request {
    fn from(prompt: &T) -> Self {
        Self::new(prompt.as_ref())
    }
}

//! The arguments of the commands that take memories in, decide on them and give them out.

use std::path::PathBuf;

use clap::{ArgGroup, Args, Subcommand};
use governed_memory::{Kind, ParseError, Privacy, Scope, Status, Timestamp};

use super::free_text;

#[derive(Args)]
#[command(group = ArgGroup::new("signing").multiple(true).requires("approve")
    .args(["attest", "raise", "supersede", "keep_both"]))]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct Add {
    /// What to remember, or - to read it from standard input
    #[arg(allow_hyphen_values = true, value_parser = free_text)]
    pub text: String,
    /// Its id, instead of a random one
    #[arg(long)]
    pub id: Option<String>,
    /// What it is about; memories with one key and different texts conflict
    #[arg(long)]
    pub key: Option<String>,
    /// A tag (repeatable)
    #[arg(long = "tag", value_name = "TAG")]
    pub tags: Vec<String>,
    /// local, project, user or team
    #[arg(long, default_value_t)]
    pub scope: Scope,
    /// public, internal or private
    #[arg(long, default_value_t)]
    pub privacy: Privacy,
    /// fact, decision, preference, pitfall or rule [default: rule for "never" and "must not", else fact]
    #[arg(long)]
    pub kind: Option<Kind>,
    /// Send it at the start of every session
    #[arg(long)]
    pub pin: bool,
    /// Serve it when a matching file is named or touched (repeatable)
    #[arg(long = "path", value_name = "GLOB")]
    pub paths: Vec<String>,
    /// A phrase that says when it applies; it is matched, and never served (repeatable)
    #[arg(long = "trigger", value_name = "PHRASE", allow_hyphen_values = true, value_parser = free_text)]
    pub triggers: Vec<String>,
    /// Send it before a command that starts with these words, such as "git commit" (repeatable)
    #[arg(long = "command", value_name = "WORDS")]
    pub commands: Vec<String>,
    /// Cite a file as evidence; the memory is withheld while the cited lines are gone (repeatable)
    #[arg(long = "cite", value_name = "FILE[:LINE[-LINE]]")]
    pub citations: Vec<String>,
    /// Store it although it looks as if it held a secret; this takes your key, and goes on the record
    #[arg(long)]
    pub not_a_secret: bool,
    /// Attach no checks for what the text states or names
    #[arg(long)]
    pub no_checks: bool,
    /// How sure you are, from 0 to 1 [default: 0.5]
    #[arg(long, value_name = "N")]
    pub confidence: Option<f64>,
    /// When it falls due for review [default: in 180 to 210 days]
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    pub review_by: Option<Timestamp>,
    /// When it expires [default: never]
    #[arg(long, value_name = "TIME", allow_hyphen_values = true, value_parser = expiry)]
    pub expires: Option<Expiry>,
    /// Promote it too; that needs --cite, a statement that can be checked, or --attest
    #[arg(long)]
    pub approve: bool,
    #[command(flatten)]
    pub terms: Terms,
}

#[derive(Args)]
#[command(group = ArgGroup::new("which").required(true).args(["ids", "all", "unsigned"]))]
pub struct Promote {
    /// The memories
    #[arg(value_name = "ID")]
    pub ids: Vec<String>,
    /// All of this project's quarantine, but for models' proposals and imported copies of turned-down text
    #[arg(long, conflicts_with_all = ["digest", "supersede"])]
    pub all: bool,
    /// All that are intact and signed by a key that is no longer trusted
    #[arg(long, conflicts_with_all = ["digest", "supersede"])]
    pub unsigned: bool,
    /// Refuse unless the content still has this digest, as printed by `show`
    #[arg(long)]
    pub digest: Option<String>,
    #[command(flatten)]
    pub terms: Terms,
}

#[derive(Args)]
pub struct Terms {
    /// Vouch for it in your own name, where there is no evidence to check
    #[arg(long, value_name = "WHY")]
    pub attest: Option<String>,
    /// Accept as A evidence the citations and checked statements that others brought
    #[arg(long)]
    pub raise: bool,
    /// Put it in the place of this memory (repeatable)
    #[arg(long, value_name = "ID")]
    pub supersede: Vec<String>,
    /// Go ahead despite a conflict; both sides are withheld until you pick
    #[arg(long)]
    pub keep_both: bool,
}

#[derive(Args)]
pub struct Withdraw {
    /// The memories
    #[arg(required = true, value_name = "ID")]
    pub ids: Vec<String>,
    /// Why, for the history
    #[arg(long, value_name = "WHY", allow_hyphen_values = true, value_parser = free_text)]
    pub reason: String,
}

#[derive(Args)]
#[command(group = ArgGroup::new("which").required(true).args(["ids", "due", "all"]))]
pub struct Renew {
    /// The memories
    #[arg(value_name = "ID")]
    pub ids: Vec<String>,
    /// All that are due for review, or fall due within 14 days
    #[arg(long)]
    pub due: bool,
    /// All that are served or due
    #[arg(long)]
    pub all: bool,
    /// The new review date [default: in 180 to 210 days]
    #[arg(long, value_name = "TIME")]
    pub review_by: Option<Timestamp>,
    /// The new expiry, or `never` [default: as it is]
    #[arg(long, value_name = "TIME", value_parser = expiry)]
    pub expires: Option<Expiry>,
}

/// Nothing means never.
#[derive(Clone, Copy)]
pub struct Expiry(pub Option<Timestamp>);

#[derive(Args)]
#[command(group = ArgGroup::new("what").required(true).args(["prompt", "pinned"]))]
pub struct Recall {
    /// The prompt, or - to read it from standard input
    #[arg(allow_hyphen_values = true, value_parser = free_text)]
    pub prompt: Option<String>,
    /// The pinned memories, which hosts send at the start of a session
    #[arg(long)]
    pub pinned: bool,
    /// A file that the agent has touched (repeatable)
    #[arg(long = "file", value_name = "FILE", conflicts_with = "pinned")]
    pub files: Vec<PathBuf>,
    /// A command line that the agent is about to run
    #[arg(long, value_name = "LINE", conflicts_with = "pinned")]
    pub command: Option<String>,
    /// The most tokens that the whole text may cost [default: from the config]
    #[arg(long, value_name = "N")]
    pub budget: Option<u32>,
    /// Also show each score's parts, and why each other memory was left out
    #[arg(long)]
    pub explain: bool,
    #[command(flatten)]
    pub shared: super::FromCheckout,
}

#[derive(Args)]
pub struct Import {
    /// Files, folders, or - for standard input [default: what this project has]
    #[arg(value_name = "FILE")]
    pub sources: Vec<PathBuf>,
    /// Show each memory that would be added, and store nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Also take changelogs, directory trees and remarks about a file itself
    #[arg(long)]
    pub everything: bool,
    /// Propose a successor for each memory whose heading has changed
    #[arg(long)]
    pub new_headings: bool,
    /// Store the memory at this line although it looks as if it held a secret; this takes your key (repeatable)
    #[arg(long, value_name = "FILE:LINE")]
    pub not_a_secret: Vec<String>,
    /// Give them all this scope
    #[arg(long)]
    pub scope: Option<Scope>,
    /// Give them all this privacy
    #[arg(long)]
    pub privacy: Option<Privacy>,
}

#[derive(Args)]
pub struct Review {
    /// Review in the browser, on this machine only
    #[arg(long, conflicts_with = "json")]
    pub web: bool,
    /// The port to listen on [default: a free one]
    #[arg(long, requires = "web", default_value_t = 0, hide_default_value = true)]
    pub port: u16,
    /// Stop once the page has been idle for so long
    #[arg(long, requires = "web", value_name = "SECONDS", default_value_t = 900)]
    pub idle: u64,
}

#[derive(Args)]
pub struct Export {
    /// What to write
    #[arg(long, value_enum, default_value_t = Format::Json)]
    pub format: Format,
    /// Only those with this status
    #[arg(long)]
    pub status: Option<Status>,
    /// Write a new file that only you can read, instead of standard output
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// List what is served under `## Memories` in AGENTS.md, AGENTS.local.md and your own AGENTS.md
    #[arg(long, conflicts_with_all = ["format", "status", "output"])]
    pub instructions: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    Json,
    #[value(alias = "md")]
    Markdown,
}

fn expiry(text: &str) -> Result<Expiry, ParseError> {
    if text.eq_ignore_ascii_case("never") { Ok(Expiry(None)) } else { text.parse().map(Some).map(Expiry) }
}

#[derive(Subcommand)]
pub enum Triggers {
    /// Print a request that any agent can answer, for the memories that have no triggers
    Request,
    /// Put an agent's answer in quarantine
    Apply {
        /// The answer, or - for standard input
        file: PathBuf,
    },
}

#[derive(Args)]
pub struct Cutover {
    /// Show what would happen, and change nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Put the files back, and the pins and their budget as they were
    #[arg(long)]
    pub undo: bool,
    /// Do not raise `pinnedBudget`
    #[arg(long, conflicts_with = "undo")]
    pub keep_budget: bool,
}

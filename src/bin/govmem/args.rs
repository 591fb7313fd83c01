//! The command line's grammar. The doc comments are its help text.

use std::path::PathBuf;

use std::time::Duration;

use clap::{ArgGroup, Args, Parser, Subcommand};
use governed_memory::{Kind, ParseError, Privacy, Programs, Scope, Status, Timestamp};

const AFTER_HELP: &str = "\
An ID of this project may be shortened to any unique prefix.
TIME is 2027-01-31, 2027-01-31T08:00+08:00, or a span such as 90d. With no zone it is UTC.
Exit codes: 0 done, 1 refused or something found, 2 usage or config, 3 storage or damage.";

/// Memory for AI agents: quarantined on capture, promoted by signature, checked at recall, revocable at once
#[derive(Parser)]
#[command(name = "govmem", version, after_help = AFTER_HELP)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub global: Global,
}

#[derive(Args)]
#[command(next_help_heading = "Global options")]
pub struct Global {
    /// Print one JSON object instead of text
    #[arg(long, global = true)]
    pub json: bool,
    /// Answer yes instead of asking
    #[arg(long, short, global = true)]
    pub yes: bool,
    /// Read this config instead of the one in the DSH home folder
    #[arg(long, global = true, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Use this registry instead of the one that the config names
    #[arg(long, global = true, value_name = "FILE")]
    pub registry: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Find stale paths and oversize files among AGENTS.md, CLAUDE.md and rule files; it only reads
    Scan(Scan),
    /// Make your signing key and config, and bind this folder to a project
    Init(Init),
    /// Put a memory in quarantine
    Add(Box<Add>),
    /// Put the memories of instruction files and other tools' stores in quarantine
    Import(Import),
    /// Go through what needs a decision: problems first, then the quarantine by section
    Review(Review),
    /// Write this project's memories as JSON or Markdown, or into instruction files
    Export(Export),
    /// List this project's memories
    List {
        /// Only those with this status: quarantine, promoted, rejected, revoked, superseded or erased
        #[arg(long)]
        status: Option<Status>,
        /// As they stood at this time; 7d means seven days ago
        #[arg(long, value_name = "TIME", value_parser = past_time, allow_hyphen_values = true)]
        as_of: Option<Timestamp>,
    },
    /// Show a memory with its evidence, approvals and digest
    Show {
        /// The memory
        id: String,
    },
    /// Show who did what, when and why
    Log {
        /// Only this memory's events
        id: Option<String>,
    },
    /// Approve memories, so that recall may serve them
    Promote(Promote),
    /// Turn down memories that are in quarantine
    Reject(Withdraw),
    /// Take back promoted memories, from the next recall
    Revoke(Withdraw),
    /// Approve promoted memories again, with new dates
    Renew(Renew),
    /// Remove memories' content for good
    Erase(Withdraw),
    /// Print what a model would be given for a prompt
    Recall(Recall),
    /// Say whether a memory is served and, if not, what to do
    Why {
        /// The memory
        id: String,
        /// Also judge relevance and budget for this prompt
        #[arg(allow_hyphen_values = true, value_parser = free_text)]
        prompt: Option<String>,
        /// The token budget to judge by
        #[arg(long, value_name = "N", requires = "prompt")]
        budget: Option<u32>,
    },
    /// Check every promoted memory against the files, and run the rule scripts
    Verify(Verify),
    /// Try, propose and run rule scripts
    #[command(subcommand)]
    Rules(Rules),
    /// List approved memories that contradict each other
    Conflicts,
    /// Say what waits, what is served and what is withheld
    Status,
    /// Check the set-up against the threat model
    Doctor,
    /// Print a script that completes govmem's commands in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Manage the keys that may approve
    #[command(subcommand)]
    Trust(Trust),
    /// Connect Claude Code, Codex or Gemini CLI, by adding hooks and deny rules to your settings
    Install(Install),
    /// Take out what `install` added
    Uninstall(Install),
    /// Answer one event of a host, from standard input; it always exits 0
    Hook(Hook),
    /// Serve recall to an MCP client, on standard input and output
    Mcp(Mcp),
    /// Answer JSON-RPC 2.0 on standard input and output, a message a line
    Serve(Serve),
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Host {
    Claude,
    Codex,
    Gemini,
}

impl Host {
    pub fn name(self) -> &'static str {
        match self {
            Self::Claude => "claude",
            Self::Codex => "codex",
            Self::Gemini => "gemini",
        }
    }
}

#[derive(Args)]
pub struct Install {
    /// The host
    pub host: Host,
    /// Show the change, and do not make it
    #[arg(long)]
    pub dry_run: bool,
}

#[derive(Args)]
pub struct Hook {
    /// The host that calls, for `doctor` to report
    #[arg(long)]
    pub host: Option<Host>,
}

#[derive(Args)]
pub struct Mcp {
    /// The project's folder [default: the current one]
    #[arg(long)]
    pub folder: Option<PathBuf>,
    /// Add a tool that puts a model's proposal in quarantine
    #[arg(long)]
    pub allow_propose: bool,
    /// Refuse a proposal while so many from models wait here
    #[arg(long, value_name = "N", default_value_t = 50, requires = "allow_propose")]
    pub max_waiting: usize,
}

#[derive(Args)]
pub struct Init {
    /// Store the new key unencrypted, for scripts: any program that can read it can then approve
    #[arg(long)]
    pub no_passphrase: bool,
    /// Use this Ed25519 SSH key, or the .pub file of one in ssh-agent, instead of making one
    #[arg(long, value_name = "FILE")]
    pub key: Option<PathBuf>,
    /// Name this folder's project; an existing name joins a moved folder or a second clone to it
    #[arg(long, value_name = "NAME")]
    pub project: Option<String>,
}

#[derive(Args)]
#[command(group = ArgGroup::new("signing").multiple(true).requires("approve")
    .args(["attest", "raise", "supersede", "keep_both"]))]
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
    /// local, project or user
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
    /// Cite a file as evidence; the memory is withheld while the cited lines are gone (repeatable)
    #[arg(long = "cite", value_name = "FILE[:LINE[-LINE]]")]
    pub citations: Vec<String>,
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
    /// Retire this memory in its favour (repeatable)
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
    /// The most tokens that the whole text may cost [default: from the config]
    #[arg(long, value_name = "N")]
    pub budget: Option<u32>,
    /// Also show each score's parts, and why each other memory was left out
    #[arg(long)]
    pub explain: bool,
}

#[derive(Subcommand)]
pub enum Trust {
    /// Print your public key line, for another approver to enrol
    Key,
    /// Enrol the public key in a file
    Add {
        /// The output of `govmem trust key`, or an SSH .pub file
        file: PathBuf,
        /// Trust it for this project's memories only
        #[arg(long, value_name = "NAME")]
        project: Option<String>,
        /// The name that its owner signs with [default: the key's comment]
        #[arg(long)]
        name: Option<String>,
    },
    /// Enrol the unattended key that host plugins use
    Host,
    /// List the trusted keys
    List,
    /// Stop trusting a key, which withholds all that it approved
    Remove {
        /// Its name, its fingerprint, or a file that holds it
        approver: String,
    },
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

#[derive(Args)]
pub struct Scan {
    /// Folders to search, or files to read, all of one project [default: this whole project]
    #[arg(value_name = "PATH")]
    pub places: Vec<PathBuf>,
    /// Also list missing paths that git never had, or that are named as examples or history
    #[arg(long)]
    pub unsure: bool,
    /// Print SARIF, for a code host
    #[arg(long, conflicts_with = "json")]
    pub sarif: bool,
}

#[derive(Args)]
pub struct Verify {
    /// Put a corrected successor in quarantine for each memory whose file has moved
    #[arg(long)]
    pub repair: bool,
    /// Print SARIF, for a code host
    #[arg(long, conflicts_with = "json")]
    pub sarif: bool,
    #[command(flatten)]
    pub scripts: Scripts,
}

#[derive(Subcommand)]
pub enum Rules {
    /// Validate scripts' headers, and run them on their pass and fail fixtures
    Check(TryRules),
    /// Check scripts, and put each in quarantine together with its rule
    Add(TryRules),
    /// Run the approved scripts over the project
    Run(RunRules),
}

#[derive(Args)]
pub struct TryRules {
    /// Scripts, or folders of them
    #[arg(required = true, value_name = "SCRIPT")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub scripts: Scripts,
}

#[derive(Args)]
pub struct RunRules {
    /// Only these files and folders
    #[arg(value_name = "PATH", conflicts_with_all = ["changed", "since"])]
    pub files: Vec<PathBuf>,
    /// Only the files with changes that are not committed
    #[arg(long)]
    pub changed: bool,
    /// Only those, and the files committed since this branch left REVISION
    #[arg(long, value_name = "REVISION")]
    pub since: Option<String>,
    /// Check every file again, whatever was found in it before
    #[arg(long)]
    pub no_cache: bool,
    /// Print SARIF, for a code host
    #[arg(long, conflicts_with = "json")]
    pub sarif: bool,
    #[command(flatten)]
    pub scripts: Scripts,
}

#[derive(Args)]
pub struct Scripts {
    /// How long one run of a rule script may take
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = clap::value_parser!(u64).range(1..))]
    timeout: u64,
}

impl Scripts {
    pub fn programs(&self) -> Programs {
        Programs::from_env().script_timeout(Duration::from_secs(self.timeout))
    }
}

#[derive(Args)]
pub struct Serve {
    /// Be a trusted host, with its unattended key; without this, only read and propose
    #[arg(long)]
    pub host_key: bool,
    /// Also show memories that are not served, for a page; this needs no key
    #[arg(long, conflicts_with = "host_key")]
    pub viewer: bool,
    /// Config keys that override the file's
    #[arg(long, value_name = "JSON")]
    pub settings: Option<String>,
}

fn past_time(text: &str) -> Result<Timestamp, ParseError> {
    Timestamp::parse_past(text, Timestamp::now())
}

fn expiry(text: &str) -> Result<Expiry, ParseError> {
    if text.eq_ignore_ascii_case("never") { Ok(Expiry(None)) } else { text.parse().map(Some).map(Expiry) }
}

/// Text may start with a dash, as a list item or a pasted key does, but a mistyped flag must not become text.
fn free_text(text: &str) -> Result<String, &'static str> {
    let is_flag = |name: &str| {
        name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.chars().all(|character| character.is_ascii_alphabetic() || character == '-')
    };
    match text.strip_prefix("--") {
        Some(name) if is_flag(name) => Err("there is no such flag"),
        _ => Ok(text.to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn the_grammar_is_consistent() {
        super::Cli::command().debug_assert();
    }
}

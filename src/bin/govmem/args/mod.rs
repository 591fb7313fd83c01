//! The command line's grammar. The doc comments are its help text.

mod checks;
mod help;
mod hosts;
mod memories;
#[cfg(test)]
mod reference;
mod teams;

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use governed_memory::{ParseError, Status, Timestamp};

pub use self::checks::*;
pub use self::help::with_grouped_help;
pub use self::hosts::*;
pub use self::memories::*;
pub use self::teams::*;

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
    /// Read this config instead of the one in `~/.dsh`, or in `$DSH_HOME` if that is set
    #[arg(long, global = true, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Use this file instead of the config's `registryPath`; with a database, only for the keys beside it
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
    /// Put the lessons of this project's past conversations in quarantine
    Learn(Learn),
    /// Go through what needs a decision: problems first, then the quarantine by section
    Review(Review),
    /// Write this project's memories as JSON or Markdown, or into instruction files
    Export(Export),
    /// List this project's memories
    List(List),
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
    /// Show which conversations got a memory, or what a conversation got
    Deliveries {
        /// Only this memory's
        id: Option<String>,
        /// Only this conversation's
        #[arg(long)]
        session: Option<String>,
    },
    /// Show which memories are used, which never are, and what they cost
    Stats,
    /// Approve memories, so that recall may serve them
    Promote(Promote),
    /// Go on serving imported memories, whatever their files say
    Keep {
        /// The memories
        #[arg(required = true, value_name = "ID")]
        ids: Vec<String>,
    },
    /// Have approved memories sent at the start of every conversation
    Pin {
        /// The memories
        #[arg(required = true, value_name = "ID")]
        ids: Vec<String>,
    },
    /// Have pinned memories sent only when they apply
    Unpin {
        /// The memories
        #[arg(required = true, value_name = "ID")]
        ids: Vec<String>,
    },
    /// Have your own agent say when each memory applies
    #[command(subcommand)]
    Triggers(Triggers),
    /// Pin the standing rules of the instruction files, and move those files aside
    Cutover(Cutover),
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
    /// Salvage a registry that is cut short, has conflict markers, or was restored from an older copy
    Repair,
    /// Fetch the model that lets recall go by meaning
    #[command(subcommand)]
    Model(Model),
    /// Print a script that completes govmem's commands in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Manage the keys that may approve
    #[command(subcommand)]
    Trust(Trust),
    /// Write approved project memories to .agents/memory/, for git to carry, and sign what was withdrawn
    Share {
        /// Only these memories; revocations and erasures are always written [default: all]
        #[arg(value_name = "ID")]
        ids: Vec<String>,
    },
    /// Take in what teammates have shared in .agents/memory/
    Sync(Sync),
    /// Set up the PostgreSQL store, and copy a registry into it or out of it
    #[command(subcommand)]
    Db(Db),
    /// Manage the members of a team in the PostgreSQL store
    #[command(subcommand)]
    Team(Team),
    /// Connect an agent, by adding hooks and deny rules to your settings
    Install(Install),
    /// Take out what `install` added
    Uninstall(Uninstall),
    /// Answer one event of a host, from standard input; it always exits 0
    Hook(Hook),
    /// Serve recall to an MCP client, on standard input and output
    Mcp(Mcp),
    /// Answer JSON-RPC 2.0 on standard input and output, a message a line
    Serve(Serve),
}

#[derive(Args)]
pub struct List {
    /// Only those whose text has all these words, in any case
    pub words: Vec<String>,
    /// Only those with this status: quarantine, promoted, rejected, revoked, superseded or erased
    #[arg(long)]
    pub status: Option<Status>,
    /// As they stood at this time; 7d means seven days ago
    #[arg(long, value_name = "TIME", value_parser = past_time, allow_hyphen_values = true)]
    pub as_of: Option<Timestamp>,
    /// Only those that were approved under this name, or under that of this trusted key
    #[arg(long, value_name = "NAME")]
    pub approver: Option<String>,
}

#[derive(Args)]
pub struct Init {
    /// Store the new key unencrypted, for scripts: any program that can read it can then approve
    #[arg(long)]
    pub no_passphrase: bool,
    /// Use this SSH key, or the .pub file of one in ssh-agent, instead of making one
    #[arg(long, value_name = "FILE")]
    pub key: Option<PathBuf>,
    /// Name this folder's project; an existing name joins a moved folder or a second clone to it
    #[arg(long, value_name = "NAME")]
    pub project: Option<String>,
    /// Have `sync` take only what this git ref has, such as origin/HEAD, in every project
    #[arg(long, value_name = "REF")]
    pub sync_from: Option<String>,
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
        /// Also accept this key's rosters, and so all whom they list
        #[arg(long, requires = "project")]
        roster: bool,
    },
    /// Sign and write this project's roster: those whom you trust for it, and those who have left
    Share,
    /// Stop a key from approving for this project, and keep what it has approved so far
    Retire {
        /// Its name, its fingerprint, or a file that holds it
        approver: String,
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

#[derive(Subcommand)]
pub enum Model {
    /// Download the model that the config names, and make a vector for each promoted memory
    Pull,
}

fn past_time(text: &str) -> Result<Timestamp, ParseError> {
    Timestamp::parse_past(text, Timestamp::now())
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

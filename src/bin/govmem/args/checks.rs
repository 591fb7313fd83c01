//! The arguments of the commands that hold memories against the files.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Subcommand};
use governed_memory::Programs;

#[derive(Args)]
pub struct Scan {
    /// Folders to search, or files to read, all of one project [default: this whole project]
    #[arg(value_name = "PATH")]
    pub places: Vec<PathBuf>,
    /// Also list missing paths that git never had, or that are named as examples or history
    #[arg(long)]
    pub unsure: bool,
    /// Rewrite the paths that have moved, after showing the change
    #[arg(long)]
    pub fix: bool,
    /// Print SARIF, for a code host
    #[arg(long, conflicts_with = "json")]
    pub sarif: bool,
}

#[derive(Args)]
pub struct Verify {
    /// Put a corrected successor in quarantine for each memory whose file has moved
    #[arg(long)]
    pub repair: bool,
    /// Check .agents/memory/ instead, with no registry: its files, their signatures and their evidence
    #[arg(long, conflicts_with = "repair")]
    pub shared: bool,
    /// Accept only the keys of this trust list, and run the rule scripts that they approved
    #[arg(long, value_name = "FILE", requires = "shared")]
    pub signers: Option<PathBuf>,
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

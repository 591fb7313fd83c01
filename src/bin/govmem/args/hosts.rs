//! The arguments of the commands that connect a host.

use std::path::PathBuf;

use clap::Args;

use super::FromCheckout;
use crate::hosts::Host;

#[derive(Args)]
pub struct Install {
    /// The host
    pub host: Host,
    /// Show the change, and do not make it
    #[arg(long)]
    pub dry_run: bool,
    /// Propose no lessons, and give the agent no tool for that
    #[arg(long)]
    pub no_learn: bool,
}

#[derive(Args)]
pub struct Uninstall {
    /// The host
    pub host: Host,
    /// Show the change, and do not make it
    #[arg(long)]
    pub dry_run: bool,
}

#[derive(Args)]
pub struct Learn {
    /// Logs of Claude Code, Codex or dsh, or folders of them [default: where those keep them]
    #[arg(value_name = "PATH")]
    pub logs: Vec<PathBuf>,
    /// Show each lesson that would be proposed, and store nothing
    #[arg(long)]
    pub dry_run: bool,
}

#[derive(Args)]
pub struct Hook {
    /// The host that calls
    #[arg(long)]
    pub host: Option<Host>,
    /// Deny the commands that sign, for a host that has no rules of its own
    #[arg(long)]
    pub guard: bool,
    /// Also put lessons in quarantine: from prompts, from commands, and from the host's own memory
    #[arg(long, conflicts_with = "shared")]
    pub learn: bool,
    #[command(flatten)]
    pub shared: FromCheckout,
}

#[derive(Args)]
pub struct Mcp {
    /// The project's folder [default: the current one]
    #[arg(long)]
    pub folder: Option<PathBuf>,
    /// Add a tool that puts a model's proposal in quarantine
    #[arg(long, conflicts_with = "shared")]
    pub allow_propose: bool,
    /// Leave out the tool that recalls, for a host whose hooks send the memories
    #[arg(long, requires = "allow_propose")]
    pub no_recall: bool,
    /// Refuse a proposal while so many from models wait here
    #[arg(long, value_name = "N", default_value_t = governed_memory::learn::MAX_WAITING, requires = "allow_propose")]
    pub max_waiting: usize,
    #[command(flatten)]
    pub shared: FromCheckout,
}

#[derive(Args)]
pub struct Serve {
    /// Be a trusted host, with its unattended key; without this, only read and propose
    #[arg(long, conflicts_with = "shared")]
    pub host_key: bool,
    /// Also show memories that are not served, for a page; this needs no key
    #[arg(long, conflicts_with = "host_key")]
    pub viewer: bool,
    /// Name this program by its path in messages, for a host that brings its own
    #[arg(long)]
    pub name_path: bool,
    /// Config keys that override the file's
    #[arg(long, value_name = "JSON")]
    pub settings: Option<String>,
    #[command(flatten)]
    pub shared: FromCheckout,
}

//! `govmem`: the front ends. They translate and render; the library decides.

#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod args;
mod commands;
mod environment;
mod hook;
mod host_json;
mod hosts;
mod mcp;
mod output;
mod reviewing;
mod rpc;
mod web;

use std::process::ExitCode;

use clap::Parser;

use crate::args::Cli;
use crate::output::report::Report;

fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Err(error) if error.use_stderr() && hook::is_meant() => {
            hook::excuse(&error);
            return ExitCode::SUCCESS;
        }
        // Only what ends in help or an error pays for laying the help out.
        Err(error) => args::with_grouped_help().try_get_matches().err().unwrap_or(error).exit(),
        Ok(cli) => cli,
    };
    let report = commands::run(cli.command, &cli.global).unwrap_or_else(Report::from);
    report.print(cli.global.json).into()
}

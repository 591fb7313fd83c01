//! The targets that need the modules of `govmem`. They share one build, and `FUZZ_TARGET` names the one to run.

#![no_main]
#![allow(dead_code, unused_imports, reason = "the binary's modules hold more than the targets need")]

#[path = "../../../src/bin/govmem/args/mod.rs"]
mod args;
#[path = "../../../src/bin/govmem/commands/mod.rs"]
mod commands;
#[path = "../../../src/bin/govmem/hook/mod.rs"]
mod hook;
#[path = "../../../src/bin/govmem/host_json.rs"]
mod host_json;
#[path = "../../../src/bin/govmem/hosts/mod.rs"]
mod hosts;
#[path = "../../../src/bin/govmem/mcp/mod.rs"]
mod mcp;
#[path = "../../../src/bin/govmem/output/mod.rs"]
mod output;
#[path = "../../../src/bin/govmem/reviewing/mod.rs"]
mod reviewing;
#[path = "../../../src/bin/govmem/rpc/mod.rs"]
mod rpc;
#[path = "../../../tests/postgres/server.rs"]
mod server;
#[path = "../../../tests/support/mod.rs"]
mod support;
#[path = "../../../src/bin/govmem/web/mod.rs"]
mod web;

mod environment;
mod parts;

use std::env;
use std::sync::LazyLock;

use clap::Parser;
use governed_memory::dispatch::Exit;
use governed_memory_fuzz::with_input;
use libfuzzer_sys::fuzz_target;
use serde_json::Value;

use crate::output::report::Report;

static TARGET: LazyLock<parts::Target> = LazyLock::new(|| {
    // Commands read and write the settings of hosts, which the home folder and other variables lead to.
    let is_emptied = env::vars().all(|(name, _)| name == "HOME" || name == "TMPDIR" || name.starts_with("FUZZ_"));
    assert!(is_emptied && env::home_dir() == Some(env::temp_dir()), "run this as `fuzz/run` does");
    parts::prepare(&env::var("FUZZ_TARGET").unwrap())
});

fuzz_target!(init: { LazyLock::force(&TARGET); }, |input: &[u8]| TARGET(input));

/// Runs a command line in this process, and returns its standard output.
fn output_of(line: &str, input: &[u8]) -> (Exit, String) {
    let cli =
        args::Cli::try_parse_from(["govmem", "--yes", "--json"].into_iter().chain(line.split_whitespace())).unwrap();
    let mut exit = Exit::Done;
    let output =
        with_input(input, || exit = commands::run(cli.command, &cli.global).unwrap_or_else(Report::from).print(true));
    (exit, output)
}

/// The same, for a command that prints one JSON value.
fn govmem(line: &str, input: &[u8]) -> (Exit, Value) {
    let (exit, output) = output_of(line, input);
    (exit, serde_json::from_str(&output).unwrap_or_else(|error| panic!("`{line}`: {error}: {output}")))
}

/// The same, for one that may refuse what it is given, but must be able to store.
#[track_caller]
fn answer_to(line: &str) -> Value {
    let (exit, answer) = govmem(line, b"");
    assert!(exit <= Exit::Refused, "`{line}`: {answer}");
    answer
}

//! A file for each target.

mod conversation;
mod database_rows;
mod hook;
mod host_settings;
mod lessons;
mod mcp;
mod origin;
mod receipts;
mod roster;
mod rpc;
mod session_log;
mod shell;
mod side_files;
mod trigger_answer;
mod vectors;
mod web;
mod withdrawals;

use std::fs;
use std::path::PathBuf;

use governed_memory_fuzz::WORLD;

pub type Target = fn(&[u8]);

/// Adds a target's seeds, and returns it.
pub fn prepare(name: &str) -> Target {
    let (seed, run): (fn(), Target) = match name {
        "conversation" => (conversation::seed, conversation::run),
        "database_rows" => (database_rows::seed, database_rows::run),
        "hook" => (|| {}, hook::run),
        "host_settings" => (|| {}, host_settings::run),
        "lessons" => (|| {}, lessons::run),
        "mcp" => (|| {}, mcp::run),
        "origin" => (|| {}, origin::run),
        "receipts" => (receipts::seed, receipts::run),
        "roster" => (roster::seed, roster::run),
        "rpc" => (|| {}, rpc::run),
        "session_log" => (|| {}, session_log::run),
        "shell" => (shell::seed, shell::run),
        "side_files" => (side_files::seed, side_files::run),
        "trigger_answer" => (|| {}, trigger_answer::run),
        "vectors" => (vectors::seed, vectors::run),
        "web" => (web::seed, web::run),
        "withdrawals" => (withdrawals::seed, withdrawals::run),
        _ => panic!("there is no target `{name}`"),
    };
    WORLD.reset();
    seed();
    run
}

/// Returns the one file in a folder of the world whose name has this ending.
fn file_in(folder: &str, ending: &str) -> PathBuf {
    let mut files = fs::read_dir(WORLD.path(folder)).unwrap().map(|entry| entry.unwrap().path());
    files.find(|file| file.to_str().unwrap().ends_with(ending)).unwrap()
}

/// Checks that a write has added nothing but proposals.
#[track_caller]
fn assert_only_proposed() {
    if WORLD.file() != WORLD.genuine {
        WORLD.assert_no_new_damage();
        WORLD.assert_serves_as_before();
    }
}

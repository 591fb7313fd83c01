//! The product beside real git, Node, OpenSSH, jq and a shell. Run with `cargo test --test external`.

#![cfg(unix)]

mod docs;
mod git;
mod openssh;
mod python;
mod readme;
mod rules;
mod scan;
#[expect(dead_code, reason = "the other suites use the rest")]
#[path = "../support/mod.rs"]
mod support;
mod system;
mod teams;
mod verify;

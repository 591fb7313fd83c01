//! The product beside real git, OpenSSH, jq and a shell. Run with `cargo test --test external`.

#![cfg(unix)]

mod git;
mod openssh;
#[path = "../support/mod.rs"]
mod support;
mod system;

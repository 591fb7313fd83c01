//! The tests' helpers, from which a target takes its database server, name a program that it does not run.

fn main() {
    println!("cargo::rustc-env=CARGO_BIN_EXE_govmem=govmem");
    println!("cargo::rerun-if-changed=build.rs");
}

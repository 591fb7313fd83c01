//! What the targets share.

mod streams;
mod world;

use std::path::Path;
use std::{env, fs};

use governed_memory::import::Source;
use governed_memory::printable;
pub use streams::with_input;
pub use world::{APPROVED, PROMPT, WORLD, World, person};

/// Adds a starting input that depends on the current format or on a signature, and so cannot be kept in git.
pub fn add_seed(name: &str, content: impl AsRef<[u8]>) {
    if let Some(folder) = env::var_os("FUZZ_CORPUS") {
        fs::write(Path::new(&folder).join(name), content).unwrap();
    }
}

/// Decodes UTF-8, or what a byte-order mark announces.
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

#[track_caller]
pub fn assert_printable(message: &str) {
    assert_eq!(printable(message), message, "it could act on a terminal");
}

/// Checks that an import points only to lines that the file has.
pub fn assert_lines_exist(source: &Source, text: &str) {
    let lines = 1..=text.replace("\r\n", "\n").split(['\n', '\r']).count();
    for candidate in &source.candidates {
        assert!(lines.contains(&candidate.line().unwrap()), "{candidate:?}");
    }
    for run in &source.skipped {
        assert!(lines.contains(&run.line) && (run.line..=*lines.end()).contains(&run.last_line), "{run:?}");
    }
}

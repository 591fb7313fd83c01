//! Imports a Markdown file, changes one line in a hundred, and imports it again.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use governed_memory::Status;

use crate::site::Site;
use crate::{process, table};

const LINES_A_SECTION: usize = 20;
const CHANGED_ONE_IN: usize = 100;

pub fn measure(govmem: &Path, texts: &[String]) {
    let site = Site::new(govmem, &[], &[]);
    let import = |is_edited: bool| {
        fs::write(site.path("project/AGENTS.md"), document(texts, is_edited)).unwrap();
        process::run(&site.govmem(&["import", "AGENTS.md", "--everything"]), "").milliseconds
    };
    process::run(&site.govmem(&["init", "--no-passphrase"]), "");
    let first = import(false);
    process::run(&site.govmem(&["promote", "--all", "--attest", "benchmark data", "--yes"]), "");
    table::row("A second `import` of Markdown, 1% changed", import(true), "the first", first, "ms");

    let memories = site.open().list().unwrap().into_iter();
    let waiting = memories.filter(|memory| memory.status == Status::Quarantine);
    let successors = waiting.filter_map(|memory| memory.details?.replaces);
    assert_eq!(successors.count(), texts.len().div_ceil(CHANGED_ONE_IN));
}

fn document(texts: &[String], is_edited: bool) -> String {
    let mut document = String::new();
    for (n, text) in texts.iter().enumerate() {
        if n % LINES_A_SECTION == 0 {
            writeln!(document, "\n## Part {n}\n").unwrap();
        }
        // Only the words are kept, so that each text is one item.
        let words: Vec<&str> =
            text.split(|letter: char| !letter.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
        let change = if is_edited && n % CHANGED_ONE_IN == 0 { " from now on" } else { "" };
        writeln!(document, "- {}{change}", words.join(" ")).unwrap();
    }
    document
}

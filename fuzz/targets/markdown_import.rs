//! Markdown import: no text vanishes unreported, and neither line ends nor the encoding change the result.

#![no_main]

use governed_memory::import::{self, Source};
use governed_memory_fuzz::{assert_lines_exist, decode};
use libfuzzer_sys::fuzz_target;

fuzz_target!(|input: &[u8]| {
    let Ok(source) = import::read(input, "AGENTS.md") else { return };
    let text = decode(input);
    assert_lines_exist(&source, &text);

    // JSON and our own export have frames, which are neither memories nor reported.
    let start = text.trim_start_matches('\u{FEFF}').trim_start();
    if !start.is_empty() && !start.starts_with(['{', '[']) && !start.starts_with("<!-- governed-memory") {
        assert!(!source.candidates.is_empty() || !source.skipped.is_empty());
    }

    let windows = format!("\u{FEFF}{}", text.replace("\r\n", "\n").replace(['\r', '\n'], "\r\n"));
    let windows: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let twin = import::read(&*windows, "AGENTS.md").unwrap();
    assert_eq!((units(&twin), &twin.skipped), (units(&source), &source.skipped));
});

fn units(source: &Source) -> Vec<(Option<usize>, &str)> {
    source.candidates.iter().map(|candidate| (candidate.line(), candidate.text())).collect()
}

//! A database's URL, which is only parsed: its password is never shown, and TLS is off only if it says so.

#![no_main]

use governed_memory::database::DatabaseUrl;
use governed_memory_fuzz::assert_printable;
use libfuzzer_sys::fuzz_target;

const SECRET: &str = "hunter2hunter2";

fuzz_target!(|text: &str| {
    if text.parse::<DatabaseUrl>().is_ok_and(|url| url.is_exposed()) {
        assert!(text.replace(['\t', '\n', '\r'], "").contains("sslmode="));
    }
    assert_printable(&shown(text));

    // People paste passwords without encoding them.
    let (before, after) = text.split_once(' ').unwrap_or((text, ""));
    let shown = shown(&format!("postgres://role:{before}{SECRET}{after}@db.example.org/memory"));
    assert!(!shown.contains(SECRET), "{shown}");
});

fn shown(text: &str) -> String {
    text.parse::<DatabaseUrl>().map_or_else(|error| error.to_string(), |url| format!("{url} {url:?}"))
}

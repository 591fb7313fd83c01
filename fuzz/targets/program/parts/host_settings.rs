//! A host's settings: what `install` refuses is left as it is, a second `install` changes nothing, and `uninstall`
//! takes out all that calls us.
//!
//! The first byte picks the file.

use std::{env, fs};

use governed_memory::dispatch::Exit;
use serde_json::json;

use crate::govmem;

const FILES: [(&str, &str); 8] = [
    ("claude", ".claude/settings.json"),
    ("claude", ".claude.json"),
    ("codex", ".codex/hooks.json"),
    ("codex", ".codex/config.toml"),
    ("gemini", ".gemini/settings.json"),
    ("cursor", ".cursor/hooks.json"),
    ("cursor", ".cursor/mcp.json"),
    ("copilot", ".copilot/mcp-config.json"),
];

pub fn run(input: &[u8]) {
    let Some((choice, before)) = input.split_first() else { return };
    let ((host, name), home) = (FILES[usize::from(*choice) % FILES.len()], env::temp_dir());
    let (file, install) = (home.join(name), format!("install {host}"));
    let _ = fs::remove_dir_all(home.join(format!(".{host}")));
    let _ = fs::remove_file(home.join(".claude.json"));
    fs::create_dir_all(file.parent().unwrap()).and_then(|()| fs::write(&file, before)).unwrap();

    if govmem(&install, b"").0 != Exit::Done {
        return assert!(fs::read(&file).unwrap() == before);
    }
    let again = govmem(&install, b"").1;
    assert_eq!(again["files"], json!([]), "{again}");
    let (exit, answer) = govmem(&format!("uninstall {host}"), b"");
    assert_eq!(exit, Exit::Done, "{answer}");
    let after = fs::read_to_string(&file).unwrap_or_default();
    assert!(!after.contains(env::current_exe().unwrap().to_str().unwrap()), "{after}");
}

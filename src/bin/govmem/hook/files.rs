//! Which instruction files each host loads by itself, and when.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};

use governed_memory::conversation::HostFile;
use governed_memory::import::Importer;
use governed_memory::plumbing::read_for_editing;
use serde_json::Value;

use crate::args::Host;
use crate::environment::folder_of;
use crate::host_json;

const CLAUDE_NAMES: [&str; 3] = ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"];
const CLAUDE_MEMORY_LINES: usize = 200;
const CLAUDE_MEMORY_BYTES: usize = 25_000;
const CODEX_NAMES: [&str; 2] = ["AGENTS.override.md", "AGENTS.md"];
/// For all of a project's files together.
const CODEX_BYTES: usize = 32 << 10;
const MAX_RULE_DEPTH: usize = 8;

/// Returns what a host loads when it starts in `folder`.
pub fn at_start(host: Host, folder: &Path) -> Vec<HostFile> {
    let own = folder_of(host).unwrap_or_default();
    match host {
        Host::Claude => {
            let mut files = vec![whole(own.join("CLAUDE.md"))];
            add_rules(&own.join("rules"), 0, &mut files);
            for above in folder.ancestors() {
                files.extend(claude_names(folder).iter().map(|name| whole(above.join(name))));
                add_rules(&above.join(".claude/rules"), 0, &mut files);
            }
            files.extend(auto_memory(&own, folder));
            files
        }
        Host::Codex => {
            let first = |folder: &Path| CODEX_NAMES.iter().map(|name| folder.join(name)).find(|file| size_of(file) > 0);
            let plain = |path, max_bytes| HostFile { max_bytes, includes: false, ..whole(path) };
            let (mut files, mut room) = (Vec::from_iter(first(&own).map(|file| plain(file, usize::MAX))), CODEX_BYTES);
            for file in from_the_root(folder).into_iter().filter_map(first) {
                let left = room.saturating_sub(size_of(&file));
                files.push(plain(file, std::mem::replace(&mut room, left)));
            }
            files
        }
        Host::Gemini => {
            let folders = [&*own].into_iter().chain(from_the_root(folder));
            let names = gemini_names(&own, folder);
            folders.flat_map(|folder| names.iter().map(|name| whole(folder.join(name)))).collect()
        }
    }
}

/// Returns what it goes on to load when its own `tool` is used on `file`, if that is one that loads anything.
pub fn on_reading(host: Host, tool: &str, start: &Path, file: &Path) -> Option<Vec<HostFile>> {
    let names: Vec<String> = match (host, tool) {
        (Host::Claude, "Read") => claude_names(start).iter().map(|name| (*name).to_owned()).collect(),
        (Host::Gemini, "read_file" | "write_file" | "replace") => gemini_names(&folder_of(host)?, start),
        _ => return None,
    };
    let below = file.ancestors().skip(1).take_while(|folder| folder.starts_with(start) && *folder != start);
    Some(below.flat_map(|folder| names.iter().map(|name| whole(folder.join(name)))).collect())
}

fn whole(path: PathBuf) -> HostFile {
    HostFile { path, max_bytes: usize::MAX, includes: true, may_wait: false }
}

fn size_of(file: &Path) -> usize {
    file.metadata().map_or(0, |found| usize::try_from(found.len()).unwrap_or(usize::MAX))
}

/// Without a git root, that is the folder alone.
fn from_the_root(folder: &Path) -> Vec<&Path> {
    let depth = folder.ancestors().position(|above| above.join(".git").exists()).unwrap_or(0);
    folder.ancestors().take(depth + 1).collect::<Vec<_>>().into_iter().rev().collect()
}

/// It reads AGENTS.md only where there is no file of its own in or above the folder. The person's own does not count.
fn claude_names(start: &Path) -> &'static [&'static str] {
    let personal = folder_of(Host::Claude).map(|own| own.join("CLAUDE.md"));
    let mut files = start.ancestors().flat_map(|above| CLAUDE_NAMES.map(|name| above.join(name)));
    if files.any(|file| Some(&file) != personal.as_ref() && file.is_file()) {
        &CLAUDE_NAMES
    } else {
        &["CLAUDE.md", "CLAUDE.local.md", "AGENTS.md"]
    }
}

fn add_rules(folder: &Path, depth: usize, files: &mut Vec<HostFile>) {
    for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        if path.extension().is_some_and(|ending| ending == "md") {
            files.push(HostFile { may_wait: true, ..whole(path) });
        } else if depth < MAX_RULE_DEPTH {
            add_rules(&path, depth + 1, files);
        }
    }
}

fn auto_memory(own: &Path, folder: &Path) -> Option<HostFile> {
    let path = Importer::new(folder).auto_memory(own).join("MEMORY.md");
    let text = read_for_editing(&path).ok()??;
    let places =
        [folder.join(".claude/settings.local.json"), folder.join(".claude/settings.json"), own.join("settings.json")];
    let is_on = setting(&places, "/autoMemoryEnabled") != Some(false.into())
        && env::var_os("CLAUDE_CODE_DISABLE_AUTO_MEMORY").is_none_or(|value| value == "0");
    let start: usize = text.split_inclusive('\n').take(CLAUDE_MEMORY_LINES).map(str::len).sum();
    is_on.then(|| HostFile { max_bytes: start.min(CLAUDE_MEMORY_BYTES), includes: false, ..whole(path) })
}

fn gemini_names(own: &Path, folder: &Path) -> Vec<String> {
    match setting(&[folder.join(".gemini/settings.json"), own.join("settings.json")], "/context/fileName") {
        Some(Value::String(name)) => vec![name],
        Some(list) => serde_json::from_value(list).unwrap_or_default(),
        None => vec!["GEMINI.md".to_owned()],
    }
}

/// Returns a setting from the first of these files that has it.
fn setting(files: &[PathBuf], pointer: &str) -> Option<Value> {
    files.iter().find_map(|file| host_json::parse_settings(&read_for_editing(file).ok()??)?.pointer(pointer).cloned())
}

//! Which instruction files each host loads by itself, and when.

use std::collections::HashSet;
use std::env;
use std::fs;
use std::path::{Path, PathBuf};

use governed_memory::conversation::HostFile;
use governed_memory::import::Importer;
use governed_memory::plumbing::read_for_editing;
use serde_json::Value;

use crate::host_json;
use crate::hosts::{Files, Host};

const CLAUDE_MEMORY_LINES: usize = 200;
const CLAUDE_MEMORY_BYTES: usize = 25_000;
/// For all of a project's files together.
const CODEX_BYTES: usize = 32 << 10;
const MAX_RULE_DEPTH: usize = 8;
/// Links may lead in a circle, or to the whole disk.
const MAX_RULE_FOLDERS: usize = 1000;

/// Returns what a host loads when it starts in `folder`.
pub fn at_start(host: Host, folder: &Path) -> Vec<HostFile> {
    let own = host.folder().unwrap_or_default();
    if host == Host::Claude {
        return claude_at_start(&own, folder);
    }
    let names = names(host, folder);
    let mut project: Vec<HostFile> =
        from_the_root(folder).into_iter().flat_map(|above| in_folder(host, above, &names)).collect();
    if host == Host::Codex {
        let mut room = CODEX_BYTES;
        for file in &mut project {
            (file.max_bytes, room) = (room, room.saturating_sub(size_of(&file.path)));
        }
    }
    let own_names = renamed(host, folder).unwrap_or_else(|| owned(host.contract().files.own));
    in_folder(host, &own, &own_names).into_iter().chain(project).collect()
}

/// Returns what the installed hosts load, at the start or on reading those files. Without any, every host counts.
pub fn loaded_by_hosts(folder: &Path, read: &[PathBuf]) -> Vec<PathBuf> {
    let installed: Vec<Host> = Host::all().filter(|host| host.installed_settings().is_some()).collect();
    let mut files = Vec::new();
    for host in Host::all().filter(|host| installed.is_empty() || installed.contains(host)) {
        files.extend(at_start(host, folder));
        if let Some(tool) = host.contract().files.loaded_by.first() {
            files.extend(read.iter().filter_map(|file| on_reading(host, tool, folder, file)).flatten());
        }
    }
    files.into_iter().map(|file| file.path).collect()
}

fn claude_at_start(own: &Path, folder: &Path) -> Vec<HostFile> {
    let mut files = vec![whole(own.join("CLAUDE.md"))];
    add_rules(&own.join("rules"), 0, &mut HashSet::new(), &mut files);
    for above in folder.ancestors() {
        files.extend(claude_names(folder).iter().map(|name| whole(above.join(name))));
        add_rules(&above.join(".claude/rules"), 0, &mut HashSet::new(), &mut files);
    }
    files.extend(auto_memory(own, folder));
    files
}

/// Returns what it goes on to load when its own `tool` is used on `file`, if that is one that loads anything.
pub fn on_reading(host: Host, tool: &str, start: &Path, file: &Path) -> Option<Vec<HostFile>> {
    let names = host.contract().files.loaded_by.contains(&tool).then(|| names(host, start))?;
    let below = file.ancestors().skip(1).take_while(|folder| folder.starts_with(start) && *folder != start);
    Some(below.flat_map(|folder| in_folder(host, folder, &names)).collect())
}

fn in_folder(host: Host, folder: &Path, names: &[String]) -> Vec<HostFile> {
    let Files { takes_one, includes, .. } = host.contract().files;
    let paths = names.iter().map(|name| folder.join(name)).filter(|path| size_of(path) > 0);
    paths.take(if takes_one { 1 } else { usize::MAX }).map(|path| HostFile { includes, ..whole(path) }).collect()
}

fn names(host: Host, start: &Path) -> Vec<String> {
    let usual = if host == Host::Claude { claude_names(start) } else { host.contract().files.names };
    renamed(host, start).unwrap_or_else(|| owned(usual))
}

fn owned(names: &[&str]) -> Vec<String> {
    names.iter().copied().map(String::from).collect()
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
    let personal = Host::Claude.folder().map(|own| own.join("CLAUDE.md"));
    let usual = Host::Claude.contract().files.names;
    let mut files = start.ancestors().flat_map(|above| usual.iter().map(|name| above.join(name)));
    if files.any(|file| Some(&file) != personal.as_ref() && file.is_file()) {
        usual
    } else {
        &["CLAUDE.md", "CLAUDE.local.md", "AGENTS.md"]
    }
}

fn add_rules(folder: &Path, depth: usize, seen: &mut HashSet<PathBuf>, files: &mut Vec<HostFile>) {
    if seen.len() >= MAX_RULE_FOLDERS || !folder.is_dir() || !folder.canonicalize().is_ok_and(|real| seen.insert(real))
    {
        return;
    }
    for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        if path.extension().is_some_and(|ending| ending == "md") {
            files.push(HostFile { may_wait: true, ..whole(path) });
        } else if depth < MAX_RULE_DEPTH {
            add_rules(&path, depth + 1, seen, files);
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

fn renamed(host: Host, folder: &Path) -> Option<Vec<String>> {
    let own = host.folder().filter(|_| host.contract().files.may_be_renamed)?;
    let in_project = folder.join(format!(".{}/settings.json", host.name()));
    Some(match setting(&[in_project, own.join("settings.json")], "/context/fileName")? {
        Value::String(name) => vec![name],
        list => serde_json::from_value(list).unwrap_or_default(),
    })
}

/// Returns a setting from the first of these files that has it.
fn setting(files: &[PathBuf], pointer: &str) -> Option<Value> {
    files.iter().find_map(|file| host_json::parse_settings(&read_for_editing(file).ok()??)?.pointer(pointer).cloned())
}

//! How much of its instruction files each host loads, by default.

use serde::Serialize;

use crate::workspace::{Workspace, ancestors, folder_of, join, name_of};

/// A file that takes a host over its cap.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Oversize {
    /// The file.
    pub file: String,
    /// The host's name.
    pub host: &'static str,
    /// The size of the file and of those that count with it.
    pub bytes: u64,
    /// The host's default cap.
    pub limit: u64,
    /// The files of this folder and those above that count towards the same cap.
    pub with: Vec<String>,
    /// What the host does about it.
    pub effect: &'static str,
}

/// Which files count towards one cap.
#[derive(Clone, Copy, PartialEq)]
enum Counts {
    EachAlone,
    /// From the root down, the first of the names in each folder.
    FirstOfEachFolder,
    /// From the root down, all of the names, equal siblings once.
    AllOfEachFolder,
}

struct Cap {
    host: &'static str,
    names: &'static [&'static str],
    counts: Counts,
    limit: u64,
    effect: &'static str,
}

const CAPS: [Cap; 4] = [
    Cap {
        host: "Codex",
        names: &["AGENTS.override.md", "AGENTS.md"],
        counts: Counts::FirstOfEachFolder,
        limit: 32 << 10,
        effect: "cuts off the rest",
    },
    Cap {
        host: "DeepSeek Harness",
        names: &["AGENTS.md", "CLAUDE.md", "AGENTS.local.md", "CLAUDE.local.md"],
        counts: Counts::AllOfEachFolder,
        limit: 64 << 10,
        effect: "drops the broadest files first, and cuts the last",
    },
    Cap {
        host: "Claude Code",
        names: &["CLAUDE.md", "CLAUDE.local.md"],
        counts: Counts::EachAlone,
        limit: 4 << 20,
        effect: "skips the file",
    },
    Cap {
        host: "Claude Code",
        names: &["MEMORY.md"],
        counts: Counts::EachAlone,
        limit: 25_000,
        effect: "cuts off the rest",
    },
];

/// Names the file at which each cap is first passed. Those below it are over the cap through no fault of their own.
pub(super) fn exceeded<'a>(project: &Workspace, files: impl Iterator<Item = &'a str>) -> Vec<Oversize> {
    let mut found = Vec::new();
    for file in files {
        for cap in CAPS.iter().filter(|cap| cap.names.contains(&name_of(file))) {
            let loaded = cap.loaded_up_to(project, file);
            let Some(((_, own), before)) = loaded.split_last().filter(|((last, _), _)| last == file) else { continue };
            let others: u64 = before.iter().map(|(_, bytes)| bytes).sum();
            if others + own > cap.limit && (others <= cap.limit || *own > cap.limit) {
                let with = before.iter().map(|(path, _)| path.clone()).collect();
                let Cap { host, limit, effect, .. } = *cap;
                found.push(Oversize { file: file.to_owned(), host, bytes: others + own, limit, with, effect });
            }
        }
    }
    found
}

impl Cap {
    /// Lists with their sizes, in the host's order, the files that it loads before `file`, and then `file` if it does.
    fn loaded_up_to(&self, project: &Workspace, file: &str) -> Vec<(String, u64)> {
        let sized = |path: String| Some((project.resolve(&path).ok()?.metadata().ok()?.len(), path));
        if self.counts == Counts::EachAlone {
            return sized(file.to_owned()).map(|(bytes, path)| (path, bytes)).into_iter().collect();
        }
        let mut loaded: Vec<(String, u64)> = Vec::new();
        for folder in ancestors(file).collect::<Vec<_>>().into_iter().rev() {
            let siblings = self.names.iter().filter_map(|name| sized(join(folder, name)?));
            for (bytes, path) in siblings.take(if self.counts == Counts::FirstOfEachFolder { 1 } else { usize::MAX }) {
                let is_a_copy = |(other, size): &(String, u64)| {
                    *size == bytes && folder_of(other) == folder && project.read(other).ok() == project.read(&path).ok()
                };
                let is_last = path == file;
                if !loaded.iter().any(is_a_copy) {
                    loaded.push((path, bytes));
                }
                if is_last {
                    return loaded;
                }
            }
        }
        loaded
    }
}

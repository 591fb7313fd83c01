//! Finds the files that hosts read instructions from.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::workspace::{PathSet, Workspace, join, name_of};

const NAMES: [&str; 10] = [
    "AGENTS.md",
    "AGENTS.local.md",
    "AGENTS.override.md",
    "CLAUDE.md",
    "CLAUDE.local.md",
    "GEMINI.md",
    "copilot-instructions.md",
    ".cursorrules",
    ".windsurfrules",
    ".clinerules",
];
/// Files, and folders of them, under a host's own folder.
const INSIDE: [(&str, &str); 6] = [
    (".claude", "CLAUDE.md"),
    (".claude", "rules"),
    (".cursor", "rules"),
    (".windsurf", "rules"),
    (".github", "instructions"),
    (".clinerules", ""),
];
/// What is under these describes some other project.
const SAMPLES: [&str; 4] = ["testdata", "fixtures", "__fixtures__", "vendor"];

/// Looks in each of the project's folders. The files themselves may be ignored, as personal ones are.
pub(crate) fn find(project: &Workspace, present: &PathSet) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    let is_own = |folder: &&str| !folder.split('/').any(|part| SAMPLES.contains(&part));
    for folder in [""].into_iter().chain(present.folders()).filter(is_own) {
        let Ok(entries) = project.resolve(folder).map(fs::read_dir) else { continue };
        for name in entries.into_iter().flatten().flatten().filter_map(|entry| entry.file_name().into_string().ok()) {
            // `docs/agents.md` is a page about agents, and `Agents.md` at the top is meant for them.
            if NAMES.iter().any(|known| *known == name || (folder.is_empty() && known.eq_ignore_ascii_case(&name))) {
                found.extend(join(folder, &name));
            }
            let places = INSIDE.iter().filter(|(host, _)| *host == name);
            for place in places.filter_map(|(host, inside)| join(folder, &format!("{host}/{inside}"))) {
                match project.resolve(&place) {
                    Ok(real) if real.is_dir() => {
                        let listing = project.walk_all_of(&place);
                        found.extend(listing.paths.files().filter(|file| is_markdown(file)).map(str::to_owned));
                    }
                    Ok(_) => _ = found.insert(place),
                    Err(_) => {}
                }
            }
        }
    }
    found
}

pub(crate) fn is_instruction_file(path: &str) -> bool {
    NAMES.iter().any(|known| known.eq_ignore_ascii_case(name_of(path)))
}

pub(crate) fn is_markdown(path: &str) -> bool {
    let extension = Path::new(path).extension().unwrap_or_default();
    ["md", "mdc", "mdx"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

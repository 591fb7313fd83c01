//! Finds the files that hosts read instructions from.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::workspace::{PathSet, Workspace, ancestors, folder_of, join, name_of};

const NAMES: [&str; 15] = [
    "AGENTS.md",
    "AGENTS.local.md",
    "AGENTS.override.md",
    "CLAUDE.md",
    "CLAUDE.local.md",
    "GEMINI.md",
    "QWEN.md",
    "WARP.md",
    "copilot-instructions.md",
    ".augment-guidelines",
    ".clinerules",
    ".cursorrules",
    ".goosehints",
    ".roorules",
    ".windsurfrules",
];
/// Each host's own folder, and the files and folders of files that it reads there. `rules-` stands for `rules-MODE`.
const HOSTS: [(&str, &[&str]); 18] = [
    (".agent", &["rules"]),
    (".aiassistant", &["rules"]),
    (".amazonq", &["rules"]),
    (".augment", &["rules"]),
    (".claude", &["CLAUDE.md", "rules"]),
    (".clinerules", &[""]),
    (".codex", &[]),
    (".continue", &["rules"]),
    (".cursor", &["rules"]),
    (".gemini", &["styleguide.md"]),
    (".github", &["instructions"]),
    (".junie", &["guidelines.md"]),
    (".kilocode", &["rules", "rules-"]),
    (".kiro", &["steering"]),
    (".qwen", &[]),
    (".roo", &["rules", "rules-"]),
    (".trae", &["rules"]),
    (".windsurf", &["rules"]),
];
/// What is under these describes some other project.
const SAMPLES: [&str; 4] = ["testdata", "fixtures", "__fixtures__", "vendor"];

/// Looks in each of the project's folders. The files themselves may be ignored, as personal ones are.
pub(crate) fn find(project: &Workspace, present: &PathSet) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    let is_own = |folder: &&str| !folder.split('/').any(|part| SAMPLES.contains(&part));
    for folder in [""].into_iter().chain(present.folders()).filter(is_own) {
        for name in names_in(project, folder) {
            // `docs/agents.md` is a page about agents, and `Agents.md` at the top is meant for them.
            if NAMES.iter().any(|known| *known == name || (folder.is_empty() && known.eq_ignore_ascii_case(&name))) {
                found.extend(join(folder, &name));
            }
            for place in join(folder, &name).map(|host| places_in(project, &host)).unwrap_or_default() {
                match project.resolve(&place) {
                    Ok(real) if real.is_dir() => {
                        let listing = project.walk_all_of(&place);
                        found.extend(listing.paths.files().filter(|file| is_prose(file)).map(str::to_owned));
                    }
                    Ok(_) => _ = found.insert(place),
                    Err(_) => {}
                }
            }
        }
    }
    found
}

fn names_in(project: &Workspace, folder: &str) -> Vec<String> {
    let entries = project.resolve(folder).ok().and_then(|folder| fs::read_dir(folder).ok());
    entries.into_iter().flatten().flatten().filter_map(|entry| entry.file_name().into_string().ok()).collect()
}

fn places_in(project: &Workspace, host: &str) -> Vec<String> {
    let known = HOSTS.iter().filter(|(name, _)| *name == name_of(host)).flat_map(|(_, places)| *places);
    let spelled = |place: &&str| match place.ends_with('-') {
        true => names_in(project, host).into_iter().filter(|name| name.starts_with(place)).collect(),
        false => vec![(*place).to_owned()],
    };
    known.flat_map(spelled).filter_map(|place| join(host, &place)).collect()
}

/// Returns the folder that a file speaks for. One that is neither a host's nor an instruction file speaks for none.
pub(crate) fn reach_of(file: &str) -> &str {
    // `.github/workflows/AGENTS.md` is about the workflows, and `.claude/CLAUDE.md` about all around it.
    let is_a_folders_own = matches!(name_of(file), "AGENTS.md" | "CLAUDE.md");
    let is_the_hosts = |folder: &&str| {
        HOSTS.iter().any(|(host, _)| *host == name_of(folder) && !(*host == ".github" && is_a_folders_own))
    };
    match ancestors(file).filter(is_the_hosts).last() {
        Some(host) => folder_of(host),
        None if is_instruction_file(file) => folder_of(file),
        None => "",
    }
}

/// Returns the mode of a host in which alone a file is loaded.
pub(crate) fn mode_of(file: &str) -> Option<&str> {
    ancestors(file).find_map(|folder| {
        let (_, places) = HOSTS.iter().find(|(host, _)| *host == name_of(folder_of(folder)))?;
        places.iter().filter(|place| place.ends_with('-')).find_map(|place| name_of(folder).strip_prefix(place))
    })
}

/// Whether its name allows that it holds instructions.
pub(crate) fn is_prose(path: &str) -> bool {
    let is_text = Path::new(path).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"));
    is_markdown(path) || is_instruction_file(path) || is_text
}

pub(crate) fn is_instruction_file(path: &str) -> bool {
    NAMES.iter().any(|known| known.eq_ignore_ascii_case(name_of(path)))
}

pub(crate) fn is_markdown(path: &str) -> bool {
    let extension = Path::new(path).extension().unwrap_or_default();
    ["md", "mdc", "mdx"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

//! Package scripts and make targets: which ones a command line calls, and whether a file defines them.

use std::collections::HashSet;

use serde_json::Value;

use super::{Checkout, Found};
use crate::record::{Outcome, Probe};
use crate::workspace::{folder_of, join};

const MAX_MAKEFILES: usize = 32;

/// Returns the names that the file defining such a task may have.
pub(crate) fn defining_files(probe: Probe) -> &'static [&'static str] {
    if probe == Probe::MakeTarget { &["GNUmakefile", "Makefile", "makefile"] } else { &["package.json"] }
}

#[derive(Debug)]
pub(crate) struct Task<'a> {
    pub probe: Probe,
    pub name: &'a str,
    /// Where it is called, from where the script starts.
    pub folder: String,
}

/// Lists the tasks that some lines of shell call. They are read, never run.
pub(crate) fn called_by(script: &str) -> Vec<Task<'_>> {
    let is_setting = |word: &&str| word.contains('=') && !word.starts_with('-');
    // There is none after a `cd` that only a shell could follow.
    let (mut tasks, mut folder) = (Vec::new(), Some(String::new()));
    for line in script.lines().map(|line| line.split(" #").next().unwrap_or_default().trim()) {
        let line = line.trim_start_matches("$ ");
        let (before, subshell) = (folder.clone(), line.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')));
        for command in subshell.unwrap_or(line).split(['&', ';', '|']) {
            let words: Vec<&str> = command.split_whitespace().filter(|word| !is_setting(word)).collect();
            match words[..] {
                ["cd" | "pushd", to] if !to.starts_with(['/', '~', '-']) && !to.contains(['$', '<', '*', '{']) => {
                    folder = folder.map(|folder| format!("{folder}{}/", to.trim_matches(['"', '\''])));
                }
                ["cd" | "(cd" | "pushd" | "popd", ..] => folder = None,
                _ => tasks.extend(
                    tasks_of(&words)
                        .into_iter()
                        .filter_map(|(probe, name)| Some(Task { probe, name, folder: folder.clone()? })),
                ),
            }
        }
        if subshell.is_some() {
            folder = before;
        }
    }
    tasks
}

fn tasks_of<'a>(words: &[&'a str]) -> Vec<(Probe, &'a str)> {
    let leaves_the_folder = |word: &&str| {
        ["-C", "-f", "-F", "-w", "--dir", "--file", "--filter", "--workspace", "--prefix", "--cwd"]
            .iter()
            .any(|flag| word.starts_with(flag))
    };
    match *words {
        _ if words.iter().take_while(|word| **word != "--").any(leaves_the_folder) => Vec::new(),
        ["make", ref targets @ ..] => targets.iter().map(|target| (Probe::MakeTarget, *target)).collect(),
        // The manager's own commands win over a script of that name.
        [_, "install" | "add" | "pack" | "publish" | "version" | "update", ..] | ["bun", "test" | "build", ..] => {
            Vec::new()
        }
        ["npm" | "pnpm" | "yarn" | "bun", "run" | "run-script", name, ..]
        | ["npm", name @ ("test" | "start"), ..]
        | ["pnpm" | "yarn" | "bun", name, ..] => vec![(Probe::PackageScript, name)],
        _ => Vec::new(),
    }
}

pub(super) fn has_script(checkout: &Checkout, manifest: &str, name: &str) -> Result<bool, Found> {
    let parsed: Value = serde_json::from_str(checkout.content(manifest)?.text()).map_err(|error| {
        Found::about(Outcome::Broken, manifest, format_args!("is not JSON, at line {}", error.line()))
    })?;
    Ok(parsed["scripts"][name].is_string())
}

impl Checkout {
    pub(crate) fn may_have_target(&self, makefile: &str, name: &str) -> bool {
        has_target(self, makefile, name).unwrap_or(true)
    }
}

/// Follows `include` lines. Where only make could tell, a target that is not found is no verdict.
pub(super) fn has_target(checkout: &Checkout, makefile: &str, name: &str) -> Result<bool, Found> {
    checkout.content(makefile)?;
    let (mut waiting, mut seen, mut is_sure) = (vec![makefile.to_owned()], HashSet::new(), true);
    while let Some(file) = waiting.pop() {
        if !seen.insert(file.clone()) {
            continue;
        }
        let content = match checkout.content(&file) {
            Ok(content) if seen.len() <= MAX_MAKEFILES => content,
            other => {
                is_sure &= other.is_err_and(|found| found.outcome == Outcome::Violated);
                continue;
            }
        };
        for line in content.text().replace("\\\n", " ").lines().filter(|line| !line.starts_with('\t')) {
            let line = line.split('#').next().unwrap_or_default().trim();
            if let Some(("include" | "-include" | "sinclude", included)) = line.split_once(' ') {
                is_sure &= !included.contains(['$', '*']);
                waiting.extend(included.split_whitespace().filter_map(|path| join(folder_of(makefile), path)));
            } else if targets_of(line).any(|target| target == name) {
                return Ok(true);
            } else {
                is_sure &= !targets_of(line)
                    .any(|target| target.contains('$') || (target.contains('%') && !target.contains('.')));
            }
        }
    }
    let unsure = format!("does not spell out `{name}`, and has targets or includes that only make can work out");
    if is_sure { Ok(false) } else { Err(Found::about(Outcome::Broken, makefile, unsure)) }
}

fn targets_of(line: &str) -> impl Iterator<Item = &str> {
    let is_rule =
        |(before, after): &(&str, &str)| !before.contains('=') && !after.trim_start_matches(':').starts_with('=');
    line.split_once(':').filter(is_rule).into_iter().flat_map(|(targets, _)| targets.split_whitespace())
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    #[rstest]
    #[case("$ CI=1 make lint test V=1 # all", "lint test")]
    #[case("npm run build:web && pnpm test -- --watch; yarn lint", "build:web test lint")]
    #[case("npm test", "test")]
    #[case("npm audit", "")]
    #[case("pnpm install", "")]
    #[case("pnpm --filter web build", "")]
    #[case("make -C docs html", "")]
    #[case("make all && cd docs && make html", "all docs/html")]
    #[case("cd web\nnpm run build\ncd ../api\nmake", "web/build")]
    #[case("(cd web && npm test)\nmake all", "web/test all")]
    #[case("cd $APP\nmake all", "")]
    fn finds_the_tasks_of_a_command_line(#[case] line: &str, #[case] names: &str) {
        assert_eq!(
            super::called_by(line)
                .iter()
                .map(|task| format!("{}{}", task.folder, task.name))
                .collect::<Vec<_>>()
                .join(" "),
            names
        );
    }
}

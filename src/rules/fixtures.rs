//! Accepts a script only if it finds nothing in each `pass` fixture, and something in each `fail` fixture.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::node::Node;
use super::script::{FIXTURES, fixtures_of, scripts_at};
use super::{RulesError, Script};
use crate::programs::Programs;
use crate::record::quoted;
use crate::record::text::remark;
use crate::threads::in_parallel;
use crate::workspace::Workspace;

/// What trying a script showed.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Acceptance {
    /// The script, under the path that was given.
    pub script: PathBuf,
    /// Its rule's id, if its header could be read.
    pub rule_id: Option<String>,
    /// How many fixtures it was run on.
    pub fixtures: usize,
    /// Why it is rejected. An accepted script has none.
    pub problems: Vec<String>,
    /// What its author or approver should know.
    pub warnings: Vec<String>,
    /// The version that was tried, if it is accepted.
    #[serde(skip)]
    pub(crate) accepted: Option<Script>,
}

/// Validates the header of each script, or of each in a folder, and runs it on its fixtures.
pub fn check(paths: &[PathBuf], programs: &Programs) -> Result<Vec<Acceptance>, RulesError> {
    let scripts = paths.iter().map(|path| scripts_at(path)).collect::<Result<Vec<_>, _>>()?.concat();
    let read: Vec<_> = scripts.iter().map(|path| Script::read(path)).collect();
    // A bad header can be reported without Node.
    let node = read.iter().any(Result::is_ok).then(|| Node::find(programs)).transpose()?;
    let trials = in_parallel(&read, |script| Some(try_out(script.as_ref().ok()?, node.as_ref()?)));

    let tried = scripts.into_iter().zip(read).zip(trials);
    Ok(tried.map(|((path, script), trial)| acceptance(path, script, trial.unwrap_or_default())).collect())
}

fn acceptance(path: PathBuf, script: Result<Script, Vec<String>>, trial: Trial) -> Acceptance {
    let Trial { fixtures, problems, warnings } = trial;
    let (script, problems) = script.map_or_else(|problems| (None, problems), |script| (Some(script), problems));
    let rule_id = script.as_ref().map(|script| script.header.rule_id.clone());
    Acceptance { script: path, rule_id, fixtures, accepted: script.filter(|_| problems.is_empty()), problems, warnings }
}

#[derive(Default)]
struct Trial {
    fixtures: usize,
    problems: Vec<String>,
    warnings: Vec<String>,
}

fn try_out(script: &Script, node: &Node<'_>) -> Trial {
    let mut trial =
        Trial { warnings: node.warning().into_iter().chain(unhashed_imports(script)).collect(), ..Trial::default() };
    if let Some(lack) = node.lack(script) {
        trial.problems.push(format!("it {lack}"));
        return trial;
    }
    let project = Workspace::around(script.path.parent().unwrap_or(Path::new("")));
    for (side, must_find) in [("pass", false), ("fail", true)] {
        let folder = Workspace::new(fixtures_of(&script.path).join(side));
        let listing = folder.walk_all_of("");
        let files: Vec<&str> = listing.paths.files().filter(|file| !is_clutter(file)).collect();
        if files.is_empty() {
            let stem = script.path.file_stem().unwrap_or_default().display();
            trial.problems.push(format!("it has no fixtures in `{stem}/{FIXTURES}/{side}`"));
        }
        for file in files {
            trial.fixtures += 1;
            match node.run(script, project.root(), folder.root(), &[file]) {
                Ok(report) => {
                    trial.warnings.extend(report.warnings.into_iter().filter(|_| trial.fixtures == 1));
                    trial.problems.extend(match (report.findings.first(), must_find) {
                        (None, true) => Some(format!("it finds nothing in `fail/{file}`")),
                        (Some(found), false) => Some(format!("it flags `pass/{file}`: {}", remark(&found.message))),
                        _ => None,
                    });
                }
                Err(fault) => {
                    // The other fixtures would each wait out the same time-out.
                    trial.problems.push(format!("on `{side}/{file}` it {fault}"));
                    return trial;
                }
            }
        }
    }
    trial
}

/// `.gitkeep`, `.DS_Store` and their kin.
fn is_clutter(file: &str) -> bool {
    file.split('/').any(|part| part.starts_with('.'))
}

fn unhashed_imports(script: &Script) -> impl Iterator<Item = String> {
    script.outside_imports().map(|name| format!("it imports {}, which can change without a new approval", quoted(name)))
}

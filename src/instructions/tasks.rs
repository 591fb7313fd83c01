//! Finds the package scripts and make targets that a file names, and that the project once had and has no longer.

use std::cell::{OnceCell, RefCell};
use std::collections::{HashMap, HashSet};

use serde::Serialize;
use serde_json::Value;

use super::wording::is_not_a_claim;
use crate::evidence::{Checkout, KnownFiles, Task, called_by, defining_files};
use crate::markdown::{Form, MarkKind, Passage};
use crate::record::Probe;
use crate::workspace::{History, PathSet, Workspace, ancestors, join, name_of};

/// Of each name, such as `package.json`.
const MAX_DEFINING_FILES: usize = 2000;

/// A package script or a make target that an instruction file names, and that is gone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct StaleTask {
    /// The instruction file.
    pub file: String,
    /// The first line that names it.
    pub line: usize,
    /// The script or target.
    pub name: String,
    /// The `package.json` or makefile that had it.
    pub was_in: String,
}

/// What the project's packages and makefiles define, and once did.
pub(super) struct Tasks<'a> {
    project: &'a Workspace,
    present: &'a PathSet,
    history: Option<&'a History>,
    manifests: OnceCell<Vec<Value>>,
    past_lines: RefCell<HashMap<String, Vec<String>>>,
}

impl<'a> Tasks<'a> {
    pub(super) fn of(project: &'a Workspace, present: &'a PathSet, history: Option<&'a History>) -> Self {
        Self { project, present, history, manifests: OnceCell::new(), past_lines: RefCell::default() }
    }

    /// Whether `path` starts with the name of one of the project's packages, and so may be what that exports.
    pub(super) fn is_an_export(&self, path: &str) -> bool {
        let mut names = self.manifests().iter().filter_map(|manifest| manifest["name"].as_str());
        names.any(|name| path.strip_prefix(name).is_some_and(|rest| rest.starts_with('/')))
    }

    pub(super) fn gone_from(&self, file: &str, passages: &[Passage]) -> Vec<StaleTask> {
        let (mut seen, mut gone) = (HashSet::new(), Vec::new());
        for (line, script) in passages.iter().flat_map(scripts_in) {
            for task in called_by(script).into_iter().filter(|task| seen.insert((task.probe, task.name))) {
                let line = line + script.lines().position(|words| words.contains(task.name)).unwrap_or(0);
                let stale = |was_in| StaleTask { file: file.to_owned(), line, name: task.name.to_owned(), was_in };
                gone.extend(self.last_home(file, &task).map(stale));
            }
        }
        gone
    }

    /// A command may be meant for any folder, so a task is gone only if no file at all defines it now.
    fn last_home(&self, file: &str, task: &Task<'_>) -> Option<String> {
        let history = self.history.filter(|_| !self.may_be_defined(task))?;
        let folders = ancestors(file).filter_map(|folder| join(folder, &task.folder));
        let mut places =
            folders.flat_map(|folder| defining_files(task.probe).iter().filter_map(move |name| join(&folder, name)));
        places.find(|place| {
            let mut known = self.past_lines.borrow_mut();
            let was_there = self.present.has(place) || history.gone.has(place);
            was_there
                && known
                    .entry(place.clone())
                    .or_insert_with(|| history.past_lines(place))
                    .iter()
                    .any(|line| defines(line, task))
        })
    }

    /// `pnpm vitest` runs a dependency's program, where there is no such script.
    fn may_be_defined(&self, task: &Task<'_>) -> bool {
        if task.probe == Probe::PackageScript {
            let has_it = |manifest: &Value| {
                ["scripts", "dependencies", "devDependencies"].iter().any(|key| manifest[key].get(task.name).is_some())
            };
            return self.manifests().iter().any(has_it);
        }
        let checkout = Checkout::new(Some(self.project.root().to_owned()), &KnownFiles::new(None));
        self.files_for(task.probe).any(|makefile| checkout.may_have_target(makefile, task.name))
    }

    fn manifests(&self) -> &[Value] {
        let parse = |file| serde_json::from_str(&self.project.read_text(file).ok()?).ok();
        self.manifests.get_or_init(|| self.files_for(Probe::PackageScript).filter_map(parse).collect())
    }

    fn files_for(&self, probe: Probe) -> impl Iterator<Item = &str> {
        let named = |name: &'static &str| {
            self.present.ending_in(name).filter(move |file| name_of(file) == *name).take(MAX_DEFINING_FILES)
        };
        defining_files(probe).iter().flat_map(named)
    }
}

/// Yields the code in a passage, with its first line.
fn scripts_in(passage: &Passage) -> Vec<(usize, &str)> {
    if passage.form == Form::Code {
        let fence = usize::from(passage.last_line >= passage.line + passage.text.lines().count());
        return vec![(passage.line + fence, &passage.text)];
    }
    let spans = passage.marks.iter().filter(|mark| mark.kind == MarkKind::Span && !is_not_a_claim(passage, mark));
    spans.map(|mark| (mark.line, &*mark.value)).collect()
}

/// A dependency's line looks like a script's, but for its version.
fn defines(line: &str, task: &Task<'_>) -> bool {
    if task.probe == Probe::MakeTarget {
        return line
            .strip_prefix(task.name)
            .is_some_and(|rest| rest.trim_start().starts_with(':') && !rest.contains(":="));
    }
    let is_a_version = |value: &str| {
        value.starts_with(|first: char| first.is_ascii_digit() || "^~*<>=".contains(first))
            || ["workspace:", "catalog:", "npm:", "latest"].iter().any(|start| value.starts_with(start))
    };
    let value =
        line.split_once(&format!("\"{}\":", task.name)).and_then(|(_, rest)| rest.trim_start().strip_prefix('"'));
    value.is_some_and(|value| !is_a_version(value))
}

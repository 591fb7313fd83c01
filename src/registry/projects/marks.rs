//! Remembers which repository each bound folder held, in a small file for each beside the registry.
//!
//! A mark can only unbind a folder, or lead to a hint. What is in a workspace never opens a project's memories to it.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use foldhash::HashMap;

use super::place::Site;
use crate::disk::{self, FileStamp, Settled};
use crate::record::text::Fingerprint;
use crate::store::{Binding, Project};
use crate::workspace::identity::{Birth, birthmark, birthmark_of, marks};
use crate::workspace::{Spot, is_a_stray_worktree};

/// Starts the mark of a folder that held no repository.
const PLAIN: &str = "plain ";
/// Ends a mark once a person has said that its folder holds another project.
const SEEN: &str = "\nreplaced";

#[derive(Debug)]
pub(in crate::registry) struct Marks {
    folder: PathBuf,
    /// By the binding's id, so that a warm recall need not read its mark.
    files: Mutex<HashMap<String, MarkFile>>,
}

#[derive(Debug)]
struct MarkFile {
    path: PathBuf,
    last_read: Settled<Arc<Mark>>,
}

impl MarkFile {
    fn mark(&mut self) -> Option<Arc<Mark>> {
        let read = |last: &mut Arc<Mark>| {
            fs::read_to_string(&self.path).map(|text| *last = Arc::new(Mark { text, matched: OnceLock::new() }))
        };
        self.last_read.current(&[FileStamp::at(&self.path)], read).ok().filter(|mark| !mark.text.is_empty()).cloned()
    }
}

#[derive(Debug, Default)]
struct Mark {
    text: String,
    /// The git folder that it was found to name, so that a warm recall need not work its birthmark out.
    matched: OnceLock<Birth>,
}

impl Mark {
    fn names(&self, birth: Birth) -> bool {
        let hashes_to_it = || self.text.contains(&birth.mark());
        self.matched.get() == Some(&birth) || hashes_to_it().then(|| self.matched.set(birth)).is_some()
    }
}

/// Why a folder may lack the memories that it had.
pub(in crate::registry) enum Astray<'a> {
    /// The project's folder is gone, and this seems to be it.
    Moved(&'a Project, &'a Path),
    /// The project's folder now holds another repository.
    Replaced(&'a Project),
    Worktree,
}

impl Marks {
    pub(in crate::registry) fn new(folder: PathBuf) -> Self {
        Self { folder, files: Mutex::default() }
    }

    fn path_of(&self, binding: &Binding) -> PathBuf {
        self.folder.join(format!("{:032x}", Fingerprint::of(&binding.id).bits()))
    }

    fn of(&self, binding: &Binding) -> Option<Arc<Mark>> {
        let mut files = self.files.lock().unwrap_or_else(PoisonError::into_inner);
        let new = || MarkFile { path: self.path_of(binding), last_read: Settled::default() };
        files.entry(binding.id.clone()).or_insert_with(new).mark()
    }

    fn text_of(&self, binding: &Binding) -> String {
        self.of(binding).map(|mark| mark.text.clone()).unwrap_or_default()
    }

    /// Whether `folder` holds the repository that `binding` was made for, if that is known.
    pub(super) fn is_in(&self, binding: &Binding, folder: &Spot<'_>) -> Option<bool> {
        let known = self.of(binding)?;
        let is_known = |mark: &String| known.text.contains(mark);
        if known.text.starts_with(PLAIN) {
            // A plain folder that is made again, as in a container, cannot be told from the old one.
            let is_the_same = birthmark_of(folder.path).as_ref().is_some_and(is_known);
            return (is_the_same || folder.birth().is_some()).then_some(is_the_same);
        }
        Some(folder.birth().is_some_and(|birth| known.names(birth)) || marks(folder.path).iter().any(is_known))
    }

    /// Whether the binding's own `folder` now holds another repository.
    pub(super) fn is_replaced(&self, binding: &Binding, folder: &Spot<'_>) -> bool {
        self.is_in(binding, folder) == Some(false)
    }

    /// Finds the binding of a worktree that git has moved to `root`.
    pub(super) fn moved_worktree<'a>(&self, project: &'a Project, root: &Path) -> Option<&'a Binding> {
        let mut gone = project.checkouts.iter().filter(|binding| binding.worktree && !binding.folder.exists());
        gone.find(|binding| birthmark(root).is_some_and(|mark| self.text_of(binding).starts_with(&mark)))
    }

    /// Notes what the site's folders hold now. A failure only leaves them known by their paths.
    pub(in crate::registry) fn note(&self, project: &Project, site: &Site) {
        let is_the_sites = |binding: &&Binding| [&site.root, &site.repository].contains(&&Some(binding.folder.clone()));
        for binding in project.checkouts.iter().filter(is_the_sites) {
            let plain = || format!("{PLAIN}{}", birthmark_of(&binding.folder).unwrap_or_default());
            let now = Some(marks(&binding.folder).join("\n")).filter(|now| !now.is_empty()).unwrap_or_else(plain);
            if self.text_of(binding) != now && disk::create_private_folder(&self.folder).is_ok() {
                let _ = disk::replace_settings(&self.path_of(binding), &now);
            }
        }
    }

    /// Notes that the person knows of the projects that were in the site's folder before.
    pub(super) fn acknowledge(&self, projects: &[Project], site: &Site) {
        let here = projects.iter().flat_map(|project| &project.checkouts).filter(|it| it.folder == site.main_folder());
        for binding in here.filter(|binding| self.is_replaced(binding, &Spot::at(&binding.folder))) {
            let known = self.text_of(binding);
            let _ = disk::replace_settings(&self.path_of(binding), &format!("{}{SEEN}", known.trim_end_matches(SEEN)));
        }
    }

    pub(in crate::registry) fn astray<'a>(&self, projects: &'a [Project], site: &Site) -> Option<Astray<'a>> {
        let (root, here, is_unbound) = (site.root.as_ref()?, site.main_folder(), site.project.is_none());
        if is_unbound && is_a_stray_worktree(root) {
            return Some(Astray::Worktree);
        }
        let others = projects.iter().filter(|project| Some(&project.id) != site.project.as_ref());
        let mut bindings = others.flat_map(|project| project.checkouts.iter().map(move |binding| (project, binding)));
        bindings.find_map(|(project, binding)| {
            let is_replaced = || self.is_replaced(binding, &Spot::at(&binding.folder));
            let has_moved = || {
                let is_a_namesake = is_unbound && binding.folder.file_name() == here.file_name();
                (!binding.folder.exists() || is_replaced())
                    && self.is_in(binding, &Spot::at(here)).unwrap_or(is_a_namesake)
            };
            match binding.folder == here {
                _ if binding.worktree => None,
                true => (is_replaced() && !self.text_of(binding).ends_with(SEEN)).then_some(Astray::Replaced(project)),
                false => has_moved().then_some(Astray::Moved(project, &binding.folder)),
            }
        })
    }
}

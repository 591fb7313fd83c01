//! Remembers which repository each bound folder held, in a small file for each beside the registry.
//!
//! A mark can only unbind a folder, or lead to a hint. What is in a workspace never opens a project's memories to it.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;

use super::place::Site;
use crate::disk::{self, FileStamp};
use crate::record::text::Fingerprint;
use crate::store::{Binding, Project};
use crate::workspace::identity::{birthmark, birthmark_of, marks};
use crate::workspace::{Spot, is_a_stray_worktree};

/// Starts the mark of a folder that held no repository.
const PLAIN: &str = "plain ";
/// Ends a mark once a person has said that its folder holds another project.
const SEEN: &str = "\nreplaced";

#[derive(Debug)]
pub(in crate::registry) struct Marks {
    folder: PathBuf,
    /// By the binding's id, so that a warm recall need not read its mark.
    last_read: Mutex<HashMap<String, LastRead>>,
}

#[derive(Debug)]
struct LastRead {
    path: PathBuf,
    /// Only a settled one is kept.
    stamp: FileStamp,
    mark: String,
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
        Self { folder, last_read: Mutex::default() }
    }

    fn path_of(&self, binding: &Binding) -> PathBuf {
        self.folder.join(format!("{:032x}", Fingerprint::of(&binding.id).bits()))
    }

    fn of(&self, binding: &Binding) -> Option<String> {
        let mut last_read = self.last_read.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(last) = last_read.get(&binding.id).filter(|last| FileStamp::at(&last.path) == Some(last.stamp)) {
            return Some(last.mark.clone());
        }
        let path = self.path_of(binding);
        let stamp = FileStamp::at(&path).filter(FileStamp::is_settled);
        let mark = fs::read_to_string(&path).ok().filter(|mark| !mark.is_empty())?;
        last_read.extend(stamp.map(|stamp| (binding.id.clone(), LastRead { path, stamp, mark: mark.clone() })));
        Some(mark)
    }

    /// Whether `folder` holds the repository that `binding` was made for, if that is known.
    pub(super) fn is_in(&self, binding: &Binding, folder: &Spot<'_>) -> Option<bool> {
        let known = self.of(binding)?;
        let is_known = |mark: &String| known.contains(mark);
        if known.starts_with(PLAIN) {
            // A plain folder that is made again, as in a container, cannot be told from the old one.
            let is_the_same = birthmark_of(folder.path).as_ref().is_some_and(is_known);
            return (is_the_same || folder.birthmark().is_some()).then_some(is_the_same);
        }
        Some(folder.birthmark().as_ref().is_some_and(is_known) || marks(folder.path).iter().any(is_known))
    }

    fn is_replaced(&self, binding: &Binding) -> bool {
        self.is_in(binding, &Spot::at(&binding.folder)) == Some(false)
    }

    /// Finds the binding of a worktree that git has moved to `root`.
    pub(super) fn moved_worktree<'a>(&self, project: &'a Project, root: &Path) -> Option<&'a Binding> {
        let mut gone = project.checkouts.iter().filter(|binding| binding.worktree && !binding.folder.exists());
        gone.find(|binding| self.of(binding).zip(birthmark(root)).is_some_and(|(known, mark)| known.starts_with(&mark)))
    }

    /// Notes what the site's folders hold now. A failure only leaves them known by their paths.
    pub(in crate::registry) fn note(&self, project: &Project, site: &Site) {
        let is_the_sites = |binding: &&Binding| [&site.root, &site.repository].contains(&&Some(binding.folder.clone()));
        for binding in project.checkouts.iter().filter(is_the_sites) {
            let plain = || format!("{PLAIN}{}", birthmark_of(&binding.folder).unwrap_or_default());
            let now = Some(marks(&binding.folder).join("\n")).filter(|now| !now.is_empty()).unwrap_or_else(plain);
            if self.of(binding).unwrap_or_default() != now && disk::create_private_folder(&self.folder).is_ok() {
                let _ = disk::replace_settings(&self.path_of(binding), &now);
            }
        }
    }

    /// Notes that the person knows of the projects that were in the site's folder before.
    pub(super) fn acknowledge(&self, projects: &[Project], site: &Site) {
        let here = projects.iter().flat_map(|project| &project.checkouts).filter(|it| it.folder == site.main_folder());
        for binding in here.filter(|binding| self.is_replaced(binding)) {
            let known = self.of(binding).unwrap_or_default();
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
            let has_moved = || {
                let is_a_namesake = is_unbound && binding.folder.file_name() == here.file_name();
                (!binding.folder.exists() || self.is_replaced(binding))
                    && self.is_in(binding, &Spot::at(here)).unwrap_or(is_a_namesake)
            };
            match binding.folder == here {
                _ if binding.worktree => None,
                true => (self.is_replaced(binding) && self.of(binding).is_some_and(|known| !known.ends_with(SEEN)))
                    .then_some(Astray::Replaced(project)),
                false => has_moved().then_some(Astray::Moved(project, &binding.folder)),
            }
        })
    }
}

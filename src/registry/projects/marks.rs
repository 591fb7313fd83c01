//! Remembers which repository each bound folder held, in a small file for each beside the registry.
//!
//! A mark can only unbind a folder, or lead to a hint. What is in a workspace never opens a project's memories to it.

use std::fs;
use std::path::{Path, PathBuf};

use super::place::Site;
use crate::disk;
use crate::record::text::Fingerprint;
use crate::store::{Binding, Project};
use crate::workspace::identity::{birthmark, marks};
use crate::workspace::is_a_stray_worktree;

#[derive(Debug)]
pub(in crate::registry) struct Marks {
    folder: PathBuf,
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
        Self { folder }
    }

    fn path_of(&self, binding: &Binding) -> PathBuf {
        self.folder.join(format!("{:032x}", Fingerprint::of(&binding.id).bits()))
    }

    fn of(&self, binding: &Binding) -> Option<String> {
        fs::read_to_string(self.path_of(binding)).ok().filter(|known| !known.is_empty())
    }

    /// Whether `folder` holds the repository that `binding` was made for, if that is known.
    fn is_in(&self, binding: &Binding, folder: &Path) -> Option<bool> {
        let known = self.of(binding)?;
        let is_known = |mark: &String| known.contains(mark);
        Some(birthmark(folder).as_ref().is_some_and(is_known) || marks(folder).iter().any(is_known))
    }

    pub(super) fn is_replaced(&self, binding: &Binding) -> bool {
        self.is_in(binding, &binding.folder) == Some(false)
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
            let now = marks(&binding.folder).join("\n");
            if self.of(binding).unwrap_or_default() != now && disk::create_private_folder(&self.folder).is_ok() {
                let _ = disk::replace_settings(&self.path_of(binding), &now);
            }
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
                    && self.is_in(binding, here).unwrap_or(is_a_namesake)
            };
            match binding.folder == here {
                _ if binding.worktree => None,
                true => is_unbound.then_some(Astray::Replaced(project)),
                false => has_moved().then_some(Astray::Moved(project, &binding.folder)),
            }
        })
    }
}

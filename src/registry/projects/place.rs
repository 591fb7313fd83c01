//! Which project and checkout a caller is in.

use std::path::{Path, PathBuf};

use super::marks::Marks;
use crate::disk::StoreError;
use crate::record::{Problem, Record, Scope, label_fault};
use crate::store::{Binding, Entries, Project, State};
use crate::workspace::{Spot, superproject_of};

/// Where a caller works. It decides which memories are in scope, and which files their citations are checked in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place(Named);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Named {
    ByFolder(PathBuf),
    ByName(String),
}

impl Place {
    /// A folder, or any folder inside a project: the nearest git root or bound folder above it is used.
    pub fn folder(path: impl Into<PathBuf>) -> Self {
        Self(Named::ByFolder(path.into()))
    }

    /// A project by its name. It has no `local` memories, and no files to cite until a folder is bound to it.
    pub fn named(project: &str) -> Self {
        Self(Named::ByName(project.trim().to_owned()))
    }

    pub(in crate::registry) fn name(&self) -> Option<&str> {
        match &self.0 {
            Named::ByName(name) => Some(name),
            Named::ByFolder(_) => None,
        }
    }

    pub(in crate::registry) fn path(&self) -> Option<&Path> {
        match &self.0 {
            Named::ByFolder(folder) => Some(folder),
            Named::ByName(_) => None,
        }
    }

    /// Looks the place up. What is not bound yet has no ids, and so no memories.
    pub(in crate::registry) fn site(&self, state: &impl Entries, marks: &Marks) -> Result<Site, StoreError> {
        match &self.0 {
            Named::ByName(name) => Ok(project_named(state, name).map(Site::of_project).unwrap_or_default()),
            Named::ByFolder(folder) => {
                let folder = canonical(folder)?;
                let claims = |above: &Spot<'_>| {
                    bound(state, marks, above).is_some_and(|(_, binding)| binding.subfolders || above.path == folder)
                };
                let root = folder.ancestors().map(Spot::at).find(|above| above.is_git_root() || claims(above));
                let root = root.unwrap_or_else(|| Spot::at(&folder));
                let own = Site::of_spot(state, marks, &root);
                if own.project.is_some() {
                    return Ok(own);
                }
                // A submodule is part of the project around it, until it is bound itself.
                let around = std::iter::successors(superproject_of(root.path), |inner| superproject_of(inner));
                Ok(around
                    .map(|root| Site::of_root(state, marks, root))
                    .find(|site| site.project.is_some())
                    .unwrap_or(own))
            }
        }
    }

    /// Returns what keeps a memory of this scope from being stored here.
    pub(in crate::registry) fn problem(&self, site: &Site, scope: Scope) -> Option<Problem> {
        match &self.0 {
            _ if !scope.has_project() => None,
            Named::ByName(_) if scope == Scope::Local => {
                Some(Problem::new("scope", "`local` needs a folder, and this project was given by name"))
            }
            Named::ByName(name) => label_fault(name).map(|fault| Problem::new("project", fault)),
            Named::ByFolder(_) => site.problem(),
        }
    }
}

/// A place, looked up in one state of the registry.
#[derive(Clone, Debug, Default)]
pub(in crate::registry) struct Site {
    pub project: Option<String>,
    pub checkout: Option<String>,
    pub root: Option<PathBuf>,
    /// The repository's main folder, when `root` is a worktree.
    pub repository: Option<PathBuf>,
}

impl Site {
    pub(in crate::registry) fn of_root(state: &impl Entries, marks: &Marks, root: &Path) -> Self {
        Self::of_spot(state, marks, &Spot::at(root))
    }

    fn of_spot(state: &impl Entries, marks: &Marks, spot: &Spot<'_>) -> Self {
        let (root, repository) = (spot.path, spot.repository());
        let main = repository.as_deref().map(Spot::at);
        let project = bound(state, marks, main.as_ref().unwrap_or(spot)).map(|(project, _)| project);
        let checkout = project.and_then(|project| project.checkouts.iter().find(|checkout| checkout.folder == root));
        let checkout = checkout.or_else(|| marks.moved_worktree(project.filter(|_| repository.is_some())?, root));
        Self {
            project: project.map(|project| project.id.clone()),
            checkout: checkout.map(|checkout| checkout.id.clone()),
            root: Some(root.to_owned()),
            repository,
        }
    }

    fn of_project(project: &Project) -> Self {
        let root = project.checkouts.iter().map(|checkout| &checkout.folder).find(|folder| folder.is_dir());
        Self { project: Some(project.id.clone()), root: root.cloned(), ..Self::default() }
    }

    /// Returns the site that a record of another project or checkout is at home in.
    pub(in crate::registry) fn of_record(state: &State, record: &Record) -> Option<Self> {
        let project = state.project_of(record)?;
        let mut site = Self::of_project(project);
        if let Some(checkout) = project.checkouts.iter().find(|checkout| checkout.id == record.owner) {
            (site.checkout, site.root) = (Some(checkout.id.clone()), Some(checkout.folder.clone()));
        }
        Some(site)
    }

    pub(in crate::registry) fn main_folder(&self) -> &Path {
        self.repository.as_deref().or(self.root.as_deref()).unwrap_or(Path::new(""))
    }

    /// JSON cannot hold such a path, and a lossy spelling could be another folder's too.
    pub(in crate::registry) fn problem(&self) -> Option<Problem> {
        let is_unicode = [&self.root, &self.repository].into_iter().flatten().all(|path| path.to_str().is_some());
        (!is_unicode).then(|| Problem::new("project", "its folder's path is not valid Unicode; rename the folder"))
    }
}

pub(in crate::registry) fn project_named<'a>(state: &'a impl Entries, name: &str) -> Option<&'a Project> {
    state.projects().iter().find(|project| project.name == name)
}

pub(in crate::registry) fn canonical(folder: &Path) -> Result<PathBuf, StoreError> {
    dunce::canonicalize(folder).map_err(StoreError::io("find the folder", folder))
}

fn bound<'a>(state: &'a impl Entries, marks: &Marks, folder: &Spot<'_>) -> Option<(&'a Project, &'a Binding)> {
    let is_here = |checkout: &&Binding| {
        !checkout.worktree && checkout.folder == folder.path && !marks.is_replaced(checkout, folder)
    };
    state.projects().iter().find_map(|project| Some((project, project.checkouts.iter().find(is_here)?)))
}

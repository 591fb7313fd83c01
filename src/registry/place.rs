//! Which project and checkout a caller is in, and how folders are bound to them.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{Error, Refusal, Registry, worktree};
use crate::disk::{self, StoreError};
use crate::record::{Problem, Record, Scope, label_fault};
use crate::store::{Binding, Project, State};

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

    /// Looks the place up. What is not bound yet has no ids, and so no memories.
    pub(super) fn site(&self, state: &State) -> Result<Site, StoreError> {
        match &self.0 {
            Named::ByName(name) => Ok(project_named(state, name).map(Site::of_project).unwrap_or_default()),
            Named::ByFolder(folder) => {
                let folder = canonical(folder)?;
                let root =
                    folder.ancestors().find(|folder| is_git_root(folder) || bound(state, folder).is_some());
                Ok(Site::of_root(state, root.unwrap_or(&folder)))
            }
        }
    }

    /// Returns what keeps a memory of this scope from being stored here.
    pub(super) fn problem(&self, site: &Site, scope: Scope) -> Option<Problem> {
        match &self.0 {
            _ if !matches!(scope, Scope::Local | Scope::Project) => None,
            Named::ByName(_) if scope == Scope::Local => {
                Some(Problem::new("scope", "`local` needs a folder, and this project was given by name"))
            }
            Named::ByName(name) => label_fault(name).map(|fault| Problem::new("project", fault)),
            Named::ByFolder(_) => site.problem(),
        }
    }

    /// Gives the place its ids, if it has none yet.
    pub(super) fn bind(&self, state: &mut State) -> Result<Site, StoreError> {
        let site = self.site(state)?;
        let position = match (position_of(state, &site), &self.0) {
            (Some(position), _) => position,
            (None, Named::ByName(name)) => add_project(state, name.clone())?,
            (None, Named::ByFolder(_)) => add_project(state, free_name(state, site.main_folder()))?,
        };
        if matches!(self.0, Named::ByFolder(_)) {
            attach(&mut state.projects[position], &site)?;
        }
        self.site(state)
    }
}

/// A place, looked up in one state of the registry.
#[derive(Clone, Debug, Default)]
pub(super) struct Site {
    pub project: Option<String>,
    pub checkout: Option<String>,
    pub root: Option<PathBuf>,
    /// The repository's main folder, when `root` is a worktree.
    repository: Option<PathBuf>,
}

impl Site {
    fn of_root(state: &State, root: &Path) -> Self {
        let repository = worktree::repository_of(root);
        let project = bound(state, repository.as_deref().unwrap_or(root));
        let checkout =
            project.and_then(|project| project.checkouts.iter().find(|checkout| checkout.folder == root));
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
    pub(super) fn of_record(state: &State, record: &Record) -> Option<Self> {
        let project = state.project_of(record)?;
        let mut site = Self::of_project(project);
        if let Some(checkout) = project.checkouts.iter().find(|checkout| checkout.id == record.owner) {
            (site.checkout, site.root) = (Some(checkout.id.clone()), Some(checkout.folder.clone()));
        }
        Some(site)
    }

    fn main_folder(&self) -> &Path {
        self.repository.as_deref().or(self.root.as_deref()).unwrap_or(Path::new(""))
    }

    /// JSON cannot hold such a path, and a lossy spelling could be another folder's too.
    fn problem(&self) -> Option<Problem> {
        let is_unicode =
            [&self.root, &self.repository].into_iter().flatten().all(|path| path.to_str().is_some());
        (!is_unicode)
            .then(|| Problem::new("project", "its folder's path is not valid Unicode; rename the folder"))
    }
}

/// The project that a folder now belongs to.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Linked {
    /// The project's name.
    pub name: String,
    /// The folder that was bound.
    pub folder: PathBuf,
    /// The project that the folder belonged to before, if that has memories. They stay with it.
    pub left_project: Option<String>,
}

impl Registry {
    /// Binds `folder`, or the git root around it, to a project. Repeating it changes nothing.
    ///
    /// A `name` that exists joins the folder to that project, as for a moved folder or a second clone. A new
    /// name becomes the name of the folder's project. With none, a new project is named after the folder.
    pub fn link(&self, folder: &Path, name: Option<&str>) -> Result<Linked, Error> {
        let name = name.map(str::trim);
        if let Some(fault) = name.and_then(label_fault) {
            return Err(Refusal::field("project", fault).into());
        }
        let mut transaction = self.shared.store.begin()?;
        let state: &mut State = &mut transaction;
        let mut site = Place::folder(folder).site(state)?;
        // Naming a plain folder makes it a project of its own, even inside another plain folder.
        if name.is_some() && !site.root.as_deref().is_some_and(is_git_root) {
            site = Site::of_root(state, &canonical(folder)?);
        }
        if let Some(problem) = site.problem() {
            return Err(Refusal::Invalid(vec![problem]).into());
        }

        let current = position_of(state, &site);
        let wanted = name.and_then(|name| state.projects.iter().position(|project| project.name == name));
        let position = match wanted.or(current) {
            Some(position) => position,
            None => add_project(state, free_name(state, site.main_folder()))?,
        };
        let left_project = match current.filter(|current| *current != position) {
            Some(current) => detach(state, current, position, &site),
            None => None,
        };
        let project = &mut state.projects[position];
        if let Some(name) = name {
            name.clone_into(&mut project.name);
        }
        if current.is_none() {
            adopt_moved_checkout(project, site.main_folder());
        }
        attach(project, &site)?;

        let linked =
            Linked { name: project.name.clone(), folder: site.root.unwrap_or_default(), left_project };
        transaction.commit()?;
        Ok(linked)
    }
}

pub(super) fn project_named<'a>(state: &'a State, name: &str) -> Option<&'a Project> {
    state.projects.iter().find(|project| project.name == name)
}

fn canonical(folder: &Path) -> Result<PathBuf, StoreError> {
    dunce::canonicalize(folder).map_err(StoreError::io("find the folder", folder))
}

fn is_git_root(folder: &Path) -> bool {
    folder.join(".git").exists()
}

fn bound<'a>(state: &'a State, folder: &Path) -> Option<&'a Project> {
    let is_here = |checkout: &Binding| !checkout.worktree && checkout.folder == folder;
    state.projects.iter().find(|project| project.checkouts.iter().any(is_here))
}

fn position_of(state: &State, site: &Site) -> Option<usize> {
    state.projects.iter().position(|project| Some(&project.id) == site.project.as_ref())
}

fn free_name(state: &State, folder: &Path) -> String {
    let folder_name =
        folder.file_name().and_then(|name| name.to_str()).filter(|name| label_fault(name).is_none());
    let base = folder_name.unwrap_or("project");
    let numbered = (2..=state.projects.len() + 1).map(|number| format!("{base}-{number}"));
    [base.to_owned()]
        .into_iter()
        .chain(numbered)
        .find(|name| project_named(state, name).is_none())
        .unwrap_or_default()
}

fn add_project(state: &mut State, name: String) -> Result<usize, StoreError> {
    state.projects.push(Project { id: disk::random_id()?, name, checkouts: Vec::new() });
    Ok(state.projects.len() - 1)
}

/// Binds the site's folder, and the repository behind it, where they are not bound yet.
fn attach(project: &mut Project, site: &Site) -> Result<(), StoreError> {
    for (folder, worktree) in [(&site.repository, false), (&site.root, site.repository.is_some())] {
        let Some(folder) = folder else { continue };
        match project.checkouts.iter_mut().find(|checkout| checkout.folder == *folder) {
            Some(checkout) => checkout.worktree = worktree,
            None => {
                project.checkouts.push(Binding { id: disk::random_id()?, folder: folder.clone(), worktree });
            }
        }
    }
    Ok(())
}

/// Moves the site's checkouts, and so their `local` memories. Returns the old project's name if it keeps any.
fn detach(state: &mut State, from: usize, to: usize, site: &Site) -> Option<String> {
    let is_ours = |checkout: &mut Binding| {
        [&site.root, &site.repository].into_iter().flatten().any(|folder| *folder == checkout.folder)
    };
    let moved: Vec<Binding> = state.projects[from].checkouts.extract_if(.., is_ours).collect();
    state.projects[to].checkouts.extend(moved);
    let old = &state.projects[from];
    let mut records = state.entries().iter().filter_map(|entry| entry.record());
    records.any(|record| record.owner == old.id).then(|| old.name.clone())
}

/// When just one of a project's folders is gone, the new folder is taken to be that one, moved.
fn adopt_moved_checkout(project: &mut Project, folder: &Path) {
    let mut gone =
        project.checkouts.iter_mut().filter(|checkout| !checkout.worktree && !checkout.folder.exists());
    if let (Some(checkout), None) = (gone.next(), gone.next()) {
        folder.clone_into(&mut checkout.folder);
    }
}

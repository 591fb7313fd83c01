//! Binds folders to projects: at the first write, or when a person asks.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::place::{Site, canonical, project_named};
use crate::disk::{self, StoreError};
use crate::record::label_fault;
use crate::registry::{Error, Place, Refusal, Registry};
use crate::store::{Binding, Change, Entries, Project, State};
use crate::workspace::is_git_root;

/// The project that a folder now belongs to.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Bound {
    /// The project's name.
    pub name: String,
    /// The folder that was bound.
    pub folder: PathBuf,
    /// The project that the folder belonged to before, if that has memories. They stay with it.
    pub left_project: Option<String>,
}

impl Registry {
    pub(in crate::registry) fn site_in(&self, state: &impl Entries) -> Result<Site, StoreError> {
        self.place.site(state, &self.common.marks)
    }

    /// Notes which repository this place's folder holds, after a write.
    pub(in crate::registry) fn mark_folder(&self, state: &State) {
        let Some(site) = self.site_in(state).ok().filter(|_| self.place.path().is_some()) else { return };
        if let Some(position) = position_of(state, &site) {
            self.common.marks.note(&state.projects[position], &site);
        }
    }

    /// Returns the root of this place's project. It is for `govmem`, and no part of the API.
    #[doc(hidden)]
    pub fn root(&self) -> Result<Option<PathBuf>, StoreError> {
        Ok(self.view()?.site.root)
    }

    /// Gives this place its ids, if it has none yet.
    pub(in crate::registry) fn ensure_bound(&self, change: &mut Change, by_model: bool) -> Result<Site, StoreError> {
        let (site, mut projects) = (self.site_in(&**change)?, change.projects.clone());
        let position = match position_of(change, &site) {
            Some(position) => position,
            None => add_project(
                &mut projects,
                self.place.name().map_or_else(|| free_name(change, site.main_folder()), str::to_owned),
            )?,
        };
        if self.place.name().is_none() {
            // A model must not merge projects by proposing something in the folder above them.
            let subfolders = !by_model && self.may_claim_subfolders(&site);
            attach(&mut projects[position], &site, subfolders, change.machine.as_deref())?;
        }
        change.set_projects(projects);
        self.site_in(&**change)
    }

    /// Everything a person has is under the home folder, and is not one project.
    fn may_claim_subfolders(&self, site: &Site) -> bool {
        !self.config().holds_home(site.main_folder())
    }

    /// Binds `folder`, or the git root around it, to a project. Repeating it changes nothing.
    ///
    /// A `name` that exists joins the folder to that project, as for a moved folder or a second clone. A new
    /// name becomes the name of the folder's project. With none, a new project is named after the folder.
    pub fn bind(&self, folder: &Path, name: Option<&str>) -> Result<Bound, Error> {
        let name = name.map(str::trim);
        if let Some(fault) = name.and_then(label_fault) {
            return Err(Refusal::field("project", fault).into());
        }
        let mut write = self.write()?;
        let (state, mut projects): (&State, _) = (&write, write.projects.clone());
        let marks = &self.common.marks;
        let mut site = Place::folder(folder).site(state, marks)?;
        // Naming a submodule makes it a project of its own.
        if let Some(inner) = canonical(folder)?.ancestors().find(|above| is_git_root(above)).filter(|_| name.is_some())
            && site.root.as_ref().is_some_and(|root| inner.starts_with(root))
        {
            site = Site::of_root(state, marks, inner);
        }
        // Naming a plain folder makes it a project of its own, even inside another plain folder.
        if name.is_some() && !site.root.as_deref().is_some_and(is_git_root) {
            site = Site::of_root(state, marks, &canonical(folder)?);
        }
        if let Some(problem) = site.problem() {
            return Err(Refusal::Invalid(vec![problem]).into());
        }

        let current = position_of(state, &site);
        let wanted = name.and_then(|name| state.projects.iter().position(|project| project.name == name));
        let position = match wanted.or(current) {
            Some(position) => position,
            None => {
                add_project(&mut projects, name.map_or_else(|| first_name(state, &site), |name| Ok(name.to_owned()))?)?
            }
        };
        let left_project = match current.filter(|current| *current != position) {
            Some(current) => detach(state, &mut projects, current, position, &site),
            None => None,
        };
        let (is_a_teams, machine) = (state.member.is_some(), state.machine.clone());
        let project = &mut projects[position];
        // Joining one of a team's projects must not change it, which few members may.
        if let Some(name) = name.filter(|_| wanted.is_none() || !is_a_teams) {
            (project.name, project.named) = (name.to_owned(), true);
        }
        if project.checkouts.iter().all(|checkout| checkout.folder != site.main_folder()) {
            adopt_moved_checkout(project, site.main_folder(), machine.as_deref());
        }
        attach(project, &site, self.may_claim_subfolders(&site), machine.as_deref())?;

        let project = project.clone();
        marks.acknowledge(&projects, &site);
        write.set_projects(projects);
        write.commit_additions()?;
        marks.note(&project, &site);
        Ok(Bound { name: project.name, folder: site.root.unwrap_or_default(), left_project })
    }
}

fn position_of(state: &State, site: &Site) -> Option<usize> {
    state.projects.iter().position(|project| Some(&project.id) == site.project.as_ref())
}

/// In a team, a project with the folder's name is most likely this one, but only a person can say so.
fn first_name(state: &State, site: &Site) -> Result<String, Refusal> {
    let folder_name = site.main_folder().file_name().and_then(|name| name.to_str());
    match folder_name.and_then(|name| project_named(state, name)).filter(|_| state.member.is_some()) {
        Some(namesake) => Err(Refusal::NameTaken(namesake.name.clone())),
        None => Ok(free_name(state, site.main_folder())),
    }
}

fn free_name(state: &State, folder: &Path) -> String {
    let folder_name = folder.file_name().and_then(|name| name.to_str()).filter(|name| label_fault(name).is_none());
    unused_name(&state.projects, folder_name.unwrap_or("project"))
}

pub(in crate::registry) fn unused_name(projects: &[Project], base: &str) -> String {
    let numbered = (2..=projects.len() + 1).map(|number| format!("{base}-{number}"));
    let is_free = |name: &String| projects.iter().all(|project| project.name != *name);
    [base.to_owned()].into_iter().chain(numbered).find(is_free).unwrap_or_default()
}

fn add_project(projects: &mut Vec<Project>, name: String) -> Result<usize, StoreError> {
    projects.push(Project { id: disk::random_id()?, name, ..Project::default() });
    Ok(projects.len() - 1)
}

/// Binds the site's folder, and the repository behind it, where they are not bound yet.
fn attach(project: &mut Project, site: &Site, subfolders: bool, machine: Option<&str>) -> Result<(), StoreError> {
    let moved = project.checkouts.iter_mut().find(|checkout| Some(&checkout.id) == site.checkout.as_ref());
    if let Some((moved, root)) = moved.zip(site.root.as_ref()) {
        moved.folder.clone_from(root);
    }
    for (folder, worktree) in [(&site.repository, false), (&site.root, site.repository.is_some())] {
        let Some(folder) = folder else { continue };
        match project.checkouts.iter_mut().find(|checkout| checkout.folder == *folder) {
            Some(checkout) => {
                (checkout.worktree, checkout.subfolders) = (worktree, checkout.subfolders || subfolders);
            }
            None => {
                project.checkouts.push(Binding {
                    id: disk::random_id()?,
                    folder: folder.clone(),
                    worktree,
                    subfolders,
                    machine: machine.map(str::to_owned),
                    ..Binding::default()
                });
            }
        }
    }
    Ok(())
}

/// Takes the site out of its project, with its `local` memories. Returns that project's name if it keeps any.
fn detach(state: &State, projects: &mut [Project], from: usize, to: usize, site: &Site) -> Option<String> {
    let is_ours = |checkout: &mut Binding| {
        [&site.root, &site.repository].into_iter().flatten().any(|folder| *folder == checkout.folder)
    };
    let moved: Vec<Binding> = projects[from].checkouts.extract_if(.., is_ours).collect();
    let has_memories =
        |owner: &str| state.entries().iter().filter_map(|entry| entry.record()).any(|record| record.owner == owner);
    let left = Some(&projects[from]).filter(|old| has_memories(&old.id)).map(|old| old.name.clone());
    let kept: Vec<Binding> = moved.into_iter().filter(|checkout| has_memories(&checkout.id)).collect();
    projects[to].checkouts.extend(kept);
    left
}

/// When just one of a project's folders is gone, the new folder is taken to be that one, moved.
fn adopt_moved_checkout(project: &mut Project, folder: &Path, machine: Option<&str>) {
    let here =
        project.checkouts.iter_mut().filter(|checkout| machine.is_none() || checkout.machine.as_deref() == machine);
    let mut gone = here.filter(|checkout| !checkout.worktree && !checkout.folder.exists());
    if let (Some(checkout), None) = (gone.next(), gone.next()) {
        folder.clone_into(&mut checkout.folder);
    }
}

//! Binds folders to projects: at the first write, or when a person asks.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::place::{Site, canonical, project_named};
use crate::disk::{self, StoreError};
use crate::record::label_fault;
use crate::registry::{Error, Place, Refusal, Registry};
use crate::store::{Binding, Project, State};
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
    /// Gives this place its ids, if it has none yet.
    pub(in crate::registry) fn ensure_bound(&self, state: &mut State, by_model: bool) -> Result<Site, StoreError> {
        let site = self.place.site(state)?;
        let position = match position_of(state, &site) {
            Some(position) => position,
            None => add_project(
                state,
                self.place.name().map_or_else(|| free_name(state, site.main_folder()), str::to_owned),
            )?,
        };
        if self.place.name().is_none() {
            // A model must not merge projects by proposing something in the folder above them.
            let subfolders = !by_model && self.may_claim_subfolders(&site);
            attach(&mut state.projects[position], &site, subfolders, state.machine.as_deref())?;
        }
        self.place.site(state)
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
        let mut transaction = self.common.store.begin()?;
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
            None => add_project(state, name.map_or_else(|| first_name(state, &site), |name| Ok(name.to_owned()))?)?,
        };
        let left_project = match current.filter(|current| *current != position) {
            Some(current) => detach(state, current, position, &site),
            None => None,
        };
        let (is_a_teams, machine) = (state.member.is_some(), state.machine.clone());
        let project = &mut state.projects[position];
        // Joining one of a team's projects must not change it, which few members may.
        if let Some(name) = name.filter(|_| wanted.is_none() || !is_a_teams) {
            (project.name, project.named) = (name.to_owned(), true);
        }
        if project.checkouts.iter().all(|checkout| checkout.folder != site.main_folder()) {
            adopt_moved_checkout(project, site.main_folder(), machine.as_deref());
        }
        attach(project, &site, self.may_claim_subfolders(&site), machine.as_deref())?;

        let bound = Bound { name: project.name.clone(), folder: site.root.unwrap_or_default(), left_project };
        transaction.commit()?;
        Ok(bound)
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
    unused_name(state, folder_name.unwrap_or("project"))
}

pub(in crate::registry) fn unused_name(state: &State, base: &str) -> String {
    let numbered = (2..=state.projects.len() + 1).map(|number| format!("{base}-{number}"));
    [base.to_owned()].into_iter().chain(numbered).find(|name| project_named(state, name).is_none()).unwrap_or_default()
}

fn add_project(state: &mut State, name: String) -> Result<usize, StoreError> {
    state.projects.push(Project { id: disk::random_id()?, name, ..Project::default() });
    Ok(state.projects.len() - 1)
}

/// Binds the site's folder, and the repository behind it, where they are not bound yet.
fn attach(project: &mut Project, site: &Site, subfolders: bool, machine: Option<&str>) -> Result<(), StoreError> {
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
fn detach(state: &mut State, from: usize, to: usize, site: &Site) -> Option<String> {
    let is_ours = |checkout: &mut Binding| {
        [&site.root, &site.repository].into_iter().flatten().any(|folder| *folder == checkout.folder)
    };
    let moved: Vec<Binding> = state.projects[from].checkouts.extract_if(.., is_ours).collect();
    let has_memories =
        |owner: &str| state.entries().iter().filter_map(|entry| entry.record()).any(|record| record.owner == owner);
    let left = Some(&state.projects[from]).filter(|old| has_memories(&old.id)).map(|old| old.name.clone());
    let kept: Vec<Binding> = moved.into_iter().filter(|checkout| has_memories(&checkout.id)).collect();
    state.projects[to].checkouts.extend(kept);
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

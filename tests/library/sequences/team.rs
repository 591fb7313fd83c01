//! Two real registries. One shared folder moves to the clone of whoever takes a step, which stands in for git.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use governed_memory::{Candidate, Consent, Error, Place, Promotion, Registry, Request, Role, Status, Timestamp};
use serde::Serialize;
use serde_json::{Value, json};

use super::step::{Action, Name, Obstacle, PROJECTS, Project, Step, Who};
use crate::world::{World, acting_as, note, person, served};

const SHARED_FOLDER: &str = "project/.agents";

pub enum Outcome {
    /// With the report, as JSON.
    Done(Value),
    Refused(String),
    Failed(String),
}

/// What a teammate can see after a step.
pub struct Seen {
    pub listed: BTreeSet<Name>,
    pub served: BTreeSet<Name>,
    pub served_by_a_new_process: BTreeSet<Name>,
    /// The memories that have a line in an AGENTS.md.
    pub exported: BTreeSet<Name>,
    pub folder: Folder,
}

/// The shared files: each is `Promoted` or has the status of its notice. One with no text is `Erased`.
pub type Folder = BTreeMap<Name, Status>;

pub struct Team {
    worlds: [World; 2],
    backups: [String; 2],
    has_the_folder: Who,
}

impl Team {
    /// Each trusts the other, and has both projects. Ben has joined Ann's shop.
    pub fn new() -> Self {
        let [ann, ben] = [World::new(), World::new()];
        ann.approve(note("first", "A memory that starts the folder"));
        ann.registry.share(None, None, &person()).unwrap();
        fs::rename(ann.path(SHARED_FOLDER), ben.path(SHARED_FOLDER)).unwrap();
        fs::remove_file(ben.path(SHARED_FOLDER).join("memory/first.json")).unwrap();
        ben.registry.join(&ben.registry.preview_join().unwrap().unwrap(), None).unwrap();
        for (world, other) in [(&ann, &ben), (&ben, &ann)] {
            world.registry.enrol("reviewer", other.signer.public_key(), None, &world.signer).unwrap();
            world.in_folder("side").capture(Candidate::new("A memory that starts the project"), &person()).unwrap();
        }
        Self { backups: [ann.file(), ben.file()], worlds: [ann, ben], has_the_folder: Who::Ben }
    }

    pub fn take(&mut self, step: &Step) -> Outcome {
        let folders = [self.has_the_folder, step.who].map(|who| self.world(who).path(SHARED_FOLDER));
        if self.has_the_folder != step.who {
            fs::rename(&folders[0], &folders[1]).unwrap();
            self.has_the_folder = step.who;
        }
        let clear_the_way = step.obstacle.map(|obstacle| obstruct(self.world(step.who), obstacle));
        let outcome = self.act(step);
        if let Some(clear_the_way) = clear_the_way {
            clear_the_way();
        }
        outcome
    }

    fn act(&mut self, Step { who, action, .. }: &Step) -> Outcome {
        let named = match action {
            Action::Promote(name) | Action::Withdraw(_, name) => vec![name],
            Action::Supersede { old, new } => vec![old, new],
            _ => Vec::new(),
        };
        // A shortened sequence may have lost the capture, and the id may now be another project's.
        if named.into_iter().any(|name| self.memories(*who).iter().all(|(known, _)| known != name)) {
            return Outcome::Refused("there is no such memory".into());
        }
        let world = &self.worlds[*who as usize];
        let at = |project| place(&world.registry, world, project);
        let promotion = |name: &Name| match at(name.project).show(&name.id).unwrap().details {
            Some(details) => Promotion::new(&name.id, details.digest, Consent::Given).attest("checked"),
            None => Promotion::new(&name.id, "0".repeat(64).parse().unwrap(), Consent::Given),
        };
        match action {
            Action::Capture(role, name) => {
                // One recall of the pinned block then shows all that is served.
                let candidate = note(&name.id, &name.text()).pinned();
                outcome(match role {
                    Role::Agent => at(name.project).reader().propose(candidate, "model"),
                    role => at(name.project).capture(candidate, &acting_as(*role)),
                })
            }
            Action::Promote(name) => outcome(at(name.project).promote(promotion(name), &world.signer)),
            Action::Supersede { old, new } => {
                outcome(at(new.project).promote(promotion(new).supersede(&old.id), &world.signer))
            }
            Action::Withdraw(how, name) => match at(name.project).withdraw_all(*how, [&name.id], "wrong", &person()) {
                Ok(mut batch) => outcome(batch.remove(0)),
                Err(error) => Outcome::Failed(error.to_string()),
            },
            Action::Share => outcome(world.registry.share(None, Some(&world.signer), &person())),
            Action::Sync => outcome(world.registry.sync()),
            Action::Export(project) => outcome(at(*project).export_instructions()),
            Action::BackUp => {
                self.backups[*who as usize] = world.file();
                Outcome::Done(Value::Null)
            }
            Action::Restore => {
                world.set_file(&self.backups[*who as usize]);
                Outcome::Done(Value::Null)
            }
            Action::Wait => {
                world.set_time(Timestamp::from_unix(world.now().unix() + 60));
                Outcome::Done(Value::Null)
            }
        }
    }

    /// Lists a teammate's memories, but for those of the set-up.
    pub fn memories(&self, who: Who) -> Vec<(Name, Status)> {
        let (world, mut memories) = (self.world(who), Vec::new());
        for project in PROJECTS {
            let listed = place(&world.registry, world, project).list().unwrap();
            let made_by_steps = listed.iter().filter(|memory| memory.id.starts_with('t'));
            memories.extend(made_by_steps.map(|memory| (Name::new(project, &memory.id), memory.status)));
        }
        memories
    }

    pub fn look(&self, who: Who) -> Seen {
        let world = self.world(who);
        let served_by = |registry: &Registry| {
            names(|project| served(&place(registry, world, project), Request::pinned().budget(100_000)))
        };
        Seen {
            listed: self.memories(who).into_iter().map(|(name, _)| name).collect(),
            served: served_by(&world.registry),
            served_by_a_new_process: served_by(&world.reopen()),
            exported: names(|project| exported_ids(world, project)),
            folder: shared_files(world).iter().filter_map(|file| read_shared_file(file)).collect(),
        }
    }

    fn world(&self, who: Who) -> &World {
        &self.worlds[who as usize]
    }
}

fn outcome(result: Result<impl Serialize, impl Into<Error>>) -> Outcome {
    match result.map_err(Into::into) {
        Ok(report) => Outcome::Done(json!(report)),
        Err(Error::Refused(refusal)) => Outcome::Refused(refusal.to_string()),
        Err(error) => Outcome::Failed(error.to_string()),
    }
}

/// Returns what takes the obstacle away again. Each works for root too: we refuse to replace a read-only file.
fn obstruct(world: &World, obstacle: Obstacle) -> Box<dyn FnOnce()> {
    let files = match obstacle {
        Obstacle::Registry => {
            let in_the_way = world.path("home/memory.json.tmp");
            fs::create_dir(&in_the_way).unwrap();
            return Box::new(move || fs::remove_dir(in_the_way).unwrap());
        }
        Obstacle::AgentsFiles => PROJECTS.map(|project| root(world, project).join("AGENTS.md")).into(),
        Obstacle::SharedFiles => shared_files(world),
    };
    let usual: Vec<_> =
        files.into_iter().filter_map(|file| Some((file.metadata().ok()?.permissions(), file))).collect();
    for (mut permissions, file) in usual.clone() {
        permissions.set_readonly(true);
        fs::set_permissions(file, permissions).unwrap();
    }
    Box::new(move || {
        for (permissions, file) in usual {
            fs::set_permissions(file, permissions).unwrap();
        }
    })
}

fn root(world: &World, project: Project) -> PathBuf {
    world.path(if project == Project::Shop { "project" } else { "side" })
}

fn place(registry: &Registry, world: &World, project: Project) -> Registry {
    registry.at(Place::folder(root(world, project)))
}

fn names(ids_in: impl Fn(Project) -> Vec<String>) -> BTreeSet<Name> {
    PROJECTS.into_iter().flat_map(|project| ids_in(project).into_iter().map(move |id| Name { project, id })).collect()
}

fn exported_ids(world: &World, project: Project) -> Vec<String> {
    let text = fs::read_to_string(root(world, project).join("AGENTS.md")).unwrap_or_default();
    let receipts = text.lines().filter_map(|line| line.split_once("<!-- govmem "));
    let ids = receipts.map(|(_, receipt)| receipt.split('#').next().unwrap().to_owned());
    ids.filter(|id| id.starts_with('t')).collect()
}

fn shared_files(world: &World) -> Vec<PathBuf> {
    fs::read_dir(world.path(SHARED_FOLDER).join("memory")).unwrap().map(|file| file.unwrap().path()).collect()
}

fn read_shared_file(path: &Path) -> Option<(Name, Status)> {
    let id = path.file_stem()?.to_str().filter(|id| id.starts_with('t'))?;
    let (name, text) = (Name::new(Project::Shop, id), fs::read_to_string(path).unwrap());
    let status = match serde_json::from_str::<Value>(&text).unwrap()["withdrawn"]["notice"]["status"].as_str() {
        Some(status) => status.parse().unwrap(),
        None => Status::Promoted,
    };
    assert_eq!(status == Status::Erased, !text.contains(&name.text()), "{text}");
    Some((name, status))
}

//! Copies a file registry into the database, and back out. Each line travels as it is, so signatures hold.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use serde::Serialize;

use super::capture::MAX_RECORDS;
use super::projects::bind::unused_name;
use super::{Error, Refusal, Registry};
use crate::config::is_url;
use crate::disk::{Cache, StoreError};
use crate::record::{MemoryId, Status};
use crate::store::{Change, Entry, JsonFile, Project, State, Store, memory_of};

const IDS_NAMED: usize = 8;

/// What a copy between a file and the database brought over.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Migrated {
    /// How many projects.
    pub projects: usize,
    /// How many records, of any status.
    pub records: usize,
    /// How many events.
    pub events: usize,
    /// The memories that the database has in another state, or whose ids it uses for others. They were not copied.
    pub kept: Vec<MemoryId>,
}

/// What to do when a file has a memory that would be lost, or has taken back one that the database still has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum OnDifference {
    /// Copy nothing, and name those memories.
    #[default]
    Refuse,
    /// Copy the rest.
    KeepDatabase,
}

impl Registry {
    /// Adds to the database all that the registry `file` has and it lacks, in one write. The file is left as it is.
    ///
    /// Repeating it changes nothing.
    pub fn migrate_from(&self, file: &Path, choice: OnDifference) -> Result<Migrated, Error> {
        let source = self.file_store(file)?;
        file.metadata().map_err(StoreError::io("read", file))?;
        let source = source.load()?;
        let mut write = self.write()?;
        let migrated = add_missing(&mut write, &source, choice)?;
        write.commit()?.leave_to_alerts();
        Ok(migrated)
    }

    /// Writes all that this member sees in the database to the registry `file`.
    ///
    /// A file that is there is replaced only if the database has all of its memories and events.
    pub fn migrate_to(&self, file: &Path) -> Result<Migrated, Error> {
        let (target, state) = (self.file_store(file)?, self.common.store.load()?);
        let mut write = self.write_to(&target)?;
        let known: HashSet<String> = state.events().map(|event| event.id).collect();
        let lacks_entry = |entry: &Arc<Entry>| match entry.id() {
            Some(id) => state.get(id).is_none(),
            None => state.entries().iter().all(|ours| ours.line() != entry.line()),
        };
        if write.events().any(|event| !known.contains(&event.id)) || write.entries().iter().any(lacks_entry) {
            let cause = format!("`{}` has memories or events that the database lacks; name a new file", file.display());
            return Err(Refusal::CannotCopy(cause).into());
        }
        write.replace_with(&state);
        write.commit()?.leave_to_alerts();
        let (projects, records, events) = (state.projects.len(), state.entries().len(), state.history().len());
        Ok(Migrated { projects, records, events, kept: Vec::new() })
    }

    fn file_store(&self, file: &Path) -> Result<JsonFile, Refusal> {
        match self.config().database_url {
            Some(_) if is_url(file) => Err(Refusal::CannotCopy("it takes the path of a file, not a URL".into())),
            Some(_) => {
                let mut config = self.config().clone();
                file.clone_into(&mut config.registry_path);
                Ok(JsonFile::new(&config, Cache::new(self.config().cache_path())))
            }
            None => Err(Refusal::CannotCopy("the config has no `databaseUrl`".into())),
        }
    }
}

fn add_missing(state: &mut Change, source: &State, choice: OnDifference) -> Result<Migrated, Refusal> {
    let (before, mut migrated) = (State::clone(state), Migrated::default());
    let mut projects = state.projects.clone();
    source.projects.iter().for_each(|project| add_project(&mut projects, project, state.machine.as_deref()));
    state.set_projects(projects);
    let (mut clashing, mut taken_back, mut added) = (Vec::new(), Vec::new(), HashSet::new());
    let lines: HashSet<&str> = before.entries().iter().map(|entry| entry.line()).collect();
    for entry in source.entries().iter().filter(|entry| !lines.contains(entry.line())) {
        let Some((id, theirs)) = entry.id().and_then(|id| Some((id, before.get(id)?))) else {
            added.extend(entry.id().map(MemoryId::as_str));
            state.copy_in([entry], []);
            continue;
        };
        let is_elsewhere = entry.record().zip(theirs.record()).is_some_and(|(ours, theirs)| ours.owner != theirs.owner);
        let is_same = !is_elsewhere
            && match (entry.status(), theirs.status()) {
                (Status::Erased, Status::Erased) => true,
                (Status::Erased, _) => entry.stands_for(theirs.text()),
                _ => theirs.stands_for(entry.text()),
            };
        if !is_same {
            clashing.push(id.as_str());
        } else if entry.status().finality() > theirs.status().finality() {
            taken_back.push(id.as_str());
        }
        migrated.kept.extend((!is_same || entry.status() != theirs.status()).then(|| id.clone()));
    }
    let differences =
        [(clashing, "uses for other memories"), (taken_back, "still has, and that the file has taken back")];
    let named = differences.iter().filter(|(ids, _)| !ids.is_empty()).map(|(ids, what)| {
        format!(
            "it has {} ids that the database {what} (`{}`)",
            ids.len(),
            ids[..ids.len().min(IDS_NAMED)].join("`, `")
        )
    });
    let named: Vec<String> = named.collect();
    if choice == OnDifference::Refuse && !named.is_empty() {
        return Err(Refusal::Differs(named.join(", and ")));
    }
    if state.entries().iter().filter(|entry| entry.status() != Status::Erased).count() > MAX_RECORDS {
        return Err(Refusal::Full(MAX_RECORDS));
    }
    // The events of a memory that is there already might bring back what an erasure took out.
    let events: HashSet<&Arc<str>> = before.history().iter().collect();
    let belongs = |line: &str| memory_of(line).is_none_or(|id| added.contains(&*id) || before.get(&id).is_none());
    state.copy_in([], source.history().iter().filter(|line| !events.contains(line) && belongs(line)));
    Ok(Migrated {
        projects: state.projects.len() - before.projects.len(),
        records: state.entries().len() - before.entries().len(),
        events: state.history().len() - before.history().len(),
        ..migrated
    })
}

fn add_project(projects: &mut Vec<Project>, project: &Project, machine: Option<&str>) {
    let mut checkouts = project.checkouts.clone();
    checkouts.retain(|new| projects.iter().flat_map(|known| &known.checkouts).all(|old| old.id != new.id));
    for checkout in checkouts.iter_mut().filter(|checkout| checkout.machine.is_none()) {
        checkout.machine = machine.map(str::to_owned);
    }
    match projects.iter().position(|known| known.id == project.id) {
        Some(position) => projects[position].checkouts.extend(checkouts),
        None => projects.push(Project { name: unused_name(projects, &project.name), checkouts, ..project.clone() }),
    }
}

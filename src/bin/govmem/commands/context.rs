//! What most commands need: the registry as seen from the current folder, and a way to ask the person.

use std::collections::HashSet;
use std::io::Read;
use std::path::PathBuf;

use governed_memory::dispatch::Failure;
use governed_memory::{Actor, Config, Memory, Place, Registry};
use serde::Serialize;

use super::Outcome;
use crate::args::Global;
use crate::environment::{current_folder, identity};
use crate::output::page::Page;
use crate::output::report::Tally;
use crate::output::terminal;

pub struct Context {
    pub registry: Registry,
    pub folder: PathBuf,
    pub assume_yes: bool,
}

impl Context {
    pub fn open(config: Config, global: &Global) -> Result<Self, Failure> {
        let folder = current_folder()?;
        Ok(Self { registry: Registry::open(config, Place::folder(&folder))?, folder, assume_yes: global.yes })
    }

    /// Leaves the records to the end of the process: freeing a large registry takes a tenth of a command's time.
    pub fn lasting(self) -> Self {
        // A database wants its connection closed.
        if self.registry.config().database_url.is_none() {
            std::mem::forget(self.registry.clone());
        }
        self
    }

    /// Runs a command that changes what is served, and then refreshes the caches, so that the next hook need not.
    pub fn changing(self, command: impl FnOnce(&Self) -> Outcome) -> Outcome {
        let config = self.registry.config();
        let written_at = || config.registry_path.metadata().and_then(|file| file.modified()).ok();
        let (before, outcome) = (written_at(), command(&self));
        if written_at() != before || (config.database_url.is_some() && outcome.is_ok()) {
            self.registry.refresh_caches();
        }
        outcome
    }

    pub fn person(&self) -> Actor {
        Actor::user(&identity(self.registry.config()))
    }

    pub fn confirm(&self, question: &str, details: impl FnOnce(&mut Page)) -> Result<(), Failure> {
        if self.assume_yes {
            return Ok(());
        }
        let mut page = Page::default();
        details(&mut page);
        terminal::confirm(&page, question)
    }

    /// Looks up ids and prefixes, once each. Those that name nothing are refused in `tally`.
    pub fn look_up<T: Serialize>(&self, ids: &[String], tally: &mut Tally<T>) -> Result<Vec<Memory>, Failure> {
        let (mut found, mut seen) = (Vec::new(), HashSet::new());
        for (id, outcome) in ids.iter().zip(self.registry.choose_all(ids)?) {
            match outcome {
                Ok(memory) if seen.insert(memory.id.clone()) => found.push(memory),
                Ok(_) => {}
                Err(refusal) => tally.refuse(id, refusal),
            }
        }
        Ok(found)
    }
}

/// Returns the argument, or the bytes of standard input if it is `-`.
pub fn argument_or_stdin(argument: &str, limit: u64) -> Result<Vec<u8>, Failure> {
    if argument != "-" {
        return Ok(argument.into());
    }
    let mut bytes = Vec::new();
    std::io::stdin().take(limit).read_to_end(&mut bytes).map_err(|error| Failure::io("read standard input", error))?;
    Ok(bytes)
}

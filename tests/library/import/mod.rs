mod files;
mod hosts;
mod json;
mod markdown;
mod meaning;
mod other_tools;
mod tables;

use governed_memory::import::{self, Source};
use governed_memory::{Memory, Role};

use crate::world::{World, acting_as};

fn read(text: &str) -> Source {
    import::read(text.as_bytes(), "notes").unwrap()
}

fn texts(source: &Source) -> Vec<&str> {
    source.candidates.iter().map(governed_memory::Candidate::text).collect()
}

fn skipped(source: &Source) -> Vec<(usize, usize, &str)> {
    source.skipped.iter().map(|run| (run.line, run.last_line, run.reason)).collect()
}

fn store(world: &World, source: Source) -> Vec<Memory> {
    let outcomes = world.registry.capture_all(source.candidates, &acting_as(Role::Import)).unwrap();
    outcomes.into_iter().map(|new| world.registry.show(&new.unwrap().id).unwrap()).collect()
}

/// Returns the named fields of each memory as it is stored.
fn stored<const N: usize>(source: Source, fields: [&str; N]) -> serde_json::Value {
    let memories = store(&World::new(), source).into_iter().map(|memory| serde_json::json!(memory));
    memories.map(|memory| fields.iter().map(|field| memory[field].clone()).collect::<Vec<_>>()).collect()
}

//! Approvals that travel through the shared folder. Copying it between two worlds stands in for git.

mod approvals;
mod joining;
mod lasting;
mod order;
mod share;
mod sync;
mod verify;

use std::collections::BTreeMap;
use std::fs;

use governed_memory::keys::Signer;
use governed_memory::sharing::{Shared, Synced, Transfer};

use crate::world::{World, person};

/// The folder's files by name, as one commit has them.
type Commit = BTreeMap<String, String>;

fn share(world: &World) -> Shared {
    world.registry.share(None, Some(&world.signer), &person()).unwrap()
}

fn commit(world: &World) -> Commit {
    let files = fs::read_dir(world.path("project/.agents/memory")).into_iter().flatten().map(Result::unwrap);
    files.map(|file| (file.file_name().into_string().unwrap(), fs::read_to_string(file.path()).unwrap())).collect()
}

fn publish(world: &World) -> Commit {
    share(world);
    commit(world)
}

fn check_out(world: &World, commit: &Commit) {
    let _ = fs::remove_dir_all(world.path("project/.agents/memory"));
    for (name, content) in commit {
        world.write(&format!(".agents/memory/{name}"), content);
    }
}

fn sync(world: &World, commit: &Commit) -> Synced {
    check_out(world, commit);
    if let Some(joining) = world.registry.preview_join().unwrap() {
        world.registry.join(&joining, Some(&world.signer)).unwrap();
    }
    world.registry.sync().unwrap()
}

fn trust(world: &World, signer: &Signer) {
    world.registry.enrol("reviewer", signer.public_key(), None, &world.signer).unwrap();
}

fn teammate_of(author: &World) -> World {
    let world = World::new();
    trust(&world, &author.signer);
    world
}

fn edited(commit: &Commit, name: &str, old: &str, new: &str) -> Commit {
    assert!(commit[name].contains(old), "{}", commit[name]);
    let mut commit = commit.clone();
    commit.insert(name.into(), commit[name].replace(old, new));
    commit
}

fn ids(transfers: &[Transfer]) -> Vec<&str> {
    transfers.iter().map(|transfer| transfer.id.as_str()).collect()
}

//! Approvals that travel through the shared folder. Copying it between two worlds stands in for git.

mod approvals;
mod branches;
mod joining;
mod lasting;
mod order;
mod pulled;
mod repeated;
mod roster;
mod share;
mod sync;
mod taken_ids;
mod twins;
mod verify;

use std::collections::BTreeMap;
use std::fs;

use governed_memory::keys::Signer;
use governed_memory::sharing::{Shared, Synced, Transfer};

use crate::world::{World, note, person};

/// The folder's files by name, as one commit has them.
pub type Commit = BTreeMap<String, String>;

fn share(world: &World) -> Shared {
    world.registry.share(None, Some(&world.signer), &person()).unwrap()
}

fn commit(world: &World) -> Commit {
    let files = fs::read_dir(world.path("project/.agents/memory")).into_iter().flatten().map(Result::unwrap);
    files.map(|file| (file.file_name().into_string().unwrap(), fs::read_to_string(file.path()).unwrap())).collect()
}

pub fn publish(world: &World) -> Commit {
    share(world);
    commit(world)
}

fn check_out(world: &World, commit: &Commit) {
    let _ = fs::remove_dir_all(world.path("project/.agents/memory"));
    for (name, content) in commit {
        world.write(&format!(".agents/memory/{name}"), content);
    }
}

pub fn sync(world: &World, commit: &Commit) -> Synced {
    check_out(world, commit);
    if let Some(joining) = world.registry.preview_join().unwrap() {
        world.registry.join(&joining, Some(&world.signer)).unwrap();
    }
    world.registry.sync().unwrap()
}

fn trust(world: &World, signer: &Signer) {
    world.registry.enrol("reviewer", signer.public_key(), None, &world.signer).unwrap();
}

fn author_of_one() -> (World, Commit) {
    let author = World::new();
    author.approve(note("m1", "Deploy on Mondays"));
    let files = publish(&author);
    (author, files)
}

pub fn teammate_of(author: &World) -> World {
    let world = World::new();
    trust(&world, &author.signer);
    world
}

/// Returns the author of one memory, and a teammate who is served it after a sync.
fn pair(id: &str, text: &str) -> (World, World) {
    let author = World::new();
    author.approve(note(id, text));
    let teammate = teammate_of(&author);
    sync(&teammate, &publish(&author));
    assert_eq!(teammate.served(text), [id]);
    (author, teammate)
}

/// Returns someone who trusts only `lead`, and has synced.
fn newcomer(lead: &World) -> World {
    let world = World::new();
    world.registry.bind(&world.path("project"), Some("project")).unwrap();
    world.registry.enrol_for_roster("reviewer", lead.signer.public_key(), "project", &world.signer).unwrap();
    sync(&world, &commit(lead));
    world
}

fn publish_roster(world: &World) -> Commit {
    let roster = world.registry.preview_roster(world.signer.public_key()).unwrap();
    world.registry.share_roster(&roster, &world.signer).unwrap();
    commit(world)
}

fn admit(lead: &World, other: &World) {
    lead.registry.enrol("reviewer", other.signer.public_key(), Some("project"), &lead.signer).unwrap();
}

fn fingerprint(world: &World) -> String {
    world.signer.public_key().fingerprint()
}

/// Returns a lead and two others, who have all taken in a roster of the three.
fn team_of_three() -> [World; 3] {
    let lead = World::new();
    lead.approve(note("first", "A memory that starts the folder"));
    share(&lead);
    publish_roster(&lead);
    let others = [newcomer(&lead), newcomer(&lead)];
    for other in &others {
        admit(&lead, other);
    }
    let files = publish_roster(&lead);
    for other in &others {
        sync(other, &files);
    }
    let [second, third] = others;
    [lead, second, third]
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

//! A file whose id is in use here, by another project's memory or by a file that proved nothing.

use governed_memory::{Reason, Status};

use super::{Commit, edited, ids, publish, sync, teammate_of, trust};
use crate::world::{NOTHING, World, note, person};

/// Returns an author, their commit, and a forgery of it.
fn real_and_forged() -> (World, Commit, Commit) {
    let author = World::new();
    author.approve(note("m1", "Deploy on Mondays"));
    let real = publish(&author);
    let forged = edited(&real, "m1.json", "Mondays", "Fridays");
    (author, real, forged)
}

fn teammate_who_uses_the_id(author: &World) -> World {
    let world = teammate_of(author);
    world.approve_in(&world.in_folder("other"), [note("m1", "Another project's note")]);
    world
}

#[test]
fn a_forgery_that_gives_way_has_the_id_and_the_cost_of_one_that_came_second() {
    let (author, real, forged) = real_and_forged();
    let [first, second] = [(); 2].map(|()| teammate_of(&author));
    sync(&first, &forged);
    sync(&first, &real);
    sync(&second, &real);
    let aside = sync(&second, &forged).quarantined.remove(0).id;
    let cost = |world: &World| world.registry.show(&aside).unwrap().details.unwrap().tokens;
    assert_eq!(cost(&first), cost(&second));
}

#[test]
fn an_erased_forgery_gives_way_to_the_real_one_and_stays_erased() {
    let (author, real, forged) = real_and_forged();
    let world = teammate_of(&author);
    sync(&world, &forged);
    world.registry.erase("m1", "forged", &person()).unwrap();
    assert_eq!(ids(&sync(&world, &real).promoted), ["m1"]);
    assert_eq!(sync(&world, &forged).changes(), 0);
    assert_eq!(world.registry.list().unwrap().iter().filter(|memory| memory.status == Status::Erased).count(), 1);
}

#[test]
fn a_copy_that_waited_under_another_id_is_superseded_once_the_memory_gets_its_own() {
    let (author, real, forged) = real_and_forged();
    let world = World::new();
    sync(&world, &forged);
    let copy = sync(&world, &real).quarantined.remove(0).id;
    trust(&world, &author.signer);
    assert_eq!(ids(&sync(&world, &real).promoted), ["m1"]);
    assert_eq!(world.reason(&copy), Reason::Superseded);
    assert_eq!(world.registry.history_of(&copy).unwrap().pop().unwrap().successor.as_deref(), Some("m1"));
}

#[test]
fn a_revocation_reaches_the_copy_and_not_the_memory_that_has_its_id() {
    let (author, real, _) = real_and_forged();
    let world = teammate_who_uses_the_id(&author);
    let copy = sync(&world, &real).quarantined.remove(0).id;
    world.promote(world.yes_to(&copy).attest("read")).unwrap();
    author.registry.revoke("m1", "wrong", &person()).unwrap();
    sync(&world, &publish(&author));
    assert_eq!((world.reason(&copy), world.registry.show("m1").unwrap().status), (Reason::Revoked, Status::Promoted));
}

#[test]
fn an_erasure_keeps_its_text_out_although_its_id_is_taken() {
    let (author, real, _) = real_and_forged();
    let world = teammate_who_uses_the_id(&author);
    author.registry.erase("m1", "personal", &person()).unwrap();
    sync(&world, &publish(&author));
    assert_eq!(ids(&sync(&world, &real).quarantined), NOTHING);
    assert!(!world.everything_stored().contains("Mondays"));
}

//! The quick counts for the start of a session.

use governed_memory::{Candidate, Evidence, Reason, Scope};
use serde_json::json;

use crate::world::{World, note, person};

#[test]
fn a_small_project_is_counted_as_its_summary_counts_it() {
    let world = World::new();
    world.write("a", "one");
    world.approve_all([
        note("fine", "served"),
        note("stale", "cites").evidence(Evidence::file("a", "1")),
        note("due", "old").review_by(world.now()),
        note("this", "one way").key("way"),
        note("that", "another way").key("way"),
        note("edited", "signed"),
    ]);
    world.write("a", "two");
    world.capture(note("waits", "here"));
    world.capture(note("own", "the person's").scope(Scope::User));
    world.in_folder("elsewhere").capture(note("apart", "not here"), &person()).unwrap();
    world.edit_record("edited", |record| record["text"] = json!("changed"));

    let (attention, mut withheld) = (world.reopen().attention().unwrap(), world.registry.summary().unwrap().withheld);
    assert_eq!((attention.waiting, Some(attention.due)), (2, withheld.remove(&Reason::ReviewDue)));
    assert_eq!(attention.withheld, [(Reason::Unsigned, 1), (Reason::Conflict, 2), (Reason::Stale, 1)].into());
    assert_eq!((attention.withheld, attention.partly_checked.len()), (withheld, 0));
}

#[test]
fn a_large_project_is_checked_in_parts_and_says_so() {
    let world = World::new();
    let cited = |n: usize, file| Candidate::new(&format!("note {n}")).evidence(Evidence::file(file, "1"));
    world.write("a", "one");
    world.write("b", "one");
    world.approve_all((0..100).map(|n| cited(n, if n == 70 { "a" } else { "b" })));
    world.write("a", "two");
    let attention = world.registry.attention().unwrap();
    assert_eq!((attention.withheld[&Reason::Stale], attention.partly_checked), (1, [Reason::Unsigned].into()));

    world.approve_all((100..400).map(|n| cited(n, "b")));
    let on_the_next_day = |_: &u8| {
        world.set_time(world.now().plus_days(1));
        let attention = world.registry.attention().unwrap();
        assert!(attention.partly_checked.contains(&Reason::Stale));
        attention.withheld.contains_key(&Reason::Stale)
    };
    assert!((1..7).contains(&(0..7).filter(on_the_next_day).count()));
}

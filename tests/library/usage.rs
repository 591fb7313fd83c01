//! How long receipts are kept, and whose they are.

use std::fs;

use governed_memory::{Request, Scope};

use crate::world::{World, note, served};

fn asked_by(session: &str) -> Request {
    Request::new("deploy").sent_to("test", session)
}

#[test]
fn receipts_go_after_their_time_and_none_is_written_if_that_is_zero() {
    let world = World::with(|config| config.keep_deliveries_days = 7);
    world.approve(note("m1", "Deploy on Mondays"));
    for (days, session) in [(0, "old"), (5, "recent"), (5, "new")] {
        world.set_time(world.now().plus_days(days));
        world.served(asked_by(session));
    }
    served(&world.reopen_with(|config| config.keep_deliveries_days = 0), asked_by("unrecorded"));
    let kept = world.registry.deliveries(None, None).unwrap();
    assert_eq!(kept.iter().map(|delivery| &*delivery.session).collect::<Vec<_>>(), ["recent", "new"]);
    assert_eq!(fs::read_dir(world.path("home/memory.deliveries")).unwrap().count(), 2);
    assert_eq!(world.registry.usage().unwrap().days.len(), 2);
}

#[test]
fn a_project_counts_its_own_conversations_and_a_persons_memory_all_of_its_use() {
    let world = World::new();
    let side = world.in_folder("side");
    world.approve_all([note("m1", "Deploy on Mondays"), note("mine", "I deploy by hand").scope(Scope::User)]);
    world.approve_in(&side, [note("other", "Deploy at will")]);
    world.served(asked_by("a \"quoted\"\nname"));
    served(&side, asked_by("there"));

    let usage = world.registry.usage().unwrap();
    let counts: Vec<_> = usage.memories.iter().map(|memory| (memory.id.as_str(), memory.deliveries)).collect();
    assert_eq!((usage.conversations, counts), (1, vec![("mine", 2), ("m1", 1)]));
    assert_eq!(world.registry.deliveries(None, Some("a \"quoted\"\nname")).unwrap().len(), 2);
    assert_eq!(world.registry.deliveries(Some("mine"), None).unwrap()[1].project.as_deref(), Some("side"));
}

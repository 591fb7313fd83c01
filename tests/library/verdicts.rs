//! The gates at their edges, and what `why` and the session's counts say about them.

use governed_memory::{Candidate, Reason, Registry, Request};
use serde_json::json;

use crate::world::{NOTHING, World, note, person, served};

const ASIDE: &str = "write a poem about autumn leaves and a cache";

fn counting_bytes(world: &World) -> Registry {
    world.reopen_with(|config| *config = config.clone().with_token_counter(|text| text.len().try_into().unwrap()))
}

#[test]
fn a_conflict_names_the_rival_and_ends_when_that_expires_even_in_a_warm_handle() {
    let world = World::new();
    let expiry = world.now().plus_days(1);
    world.approve_all([note("ours", "Uses npm").key("pm"), note("rival", "Uses pnpm").key("pm").expires_at(expiry)]);
    assert_eq!(world.served("npm"), NOTHING);
    assert_eq!(world.registry.why("ours", None).unwrap().related.join(" "), "rival");

    world.set_time(expiry);
    assert_eq!(world.served("npm"), ["ours"]);
}

#[test]
fn each_way_of_being_unsigned_has_its_own_remedy() {
    let world = World::new();
    world.approve_all([note("edited", "one"), note("damaged", "two"), note("untrusted", "three")]);
    world.edit_record("edited", |record| record["text"] = json!("changed"));
    world.edit_record("damaged", |record| record["future"] = json!(1));
    world.registry.distrust("reviewer").unwrap();

    for (id, command, approver) in [
        ("edited", "`govmem show edited`", None),
        ("damaged", "`govmem erase damaged ", None),
        ("untrusted", "`govmem trust add`", Some("reviewer")),
    ] {
        let verdict = world.registry.why(id, None).unwrap();
        assert_eq!((verdict.reason, verdict.untrusted_approver.as_deref()), (Reason::Unsigned, approver));
        assert!(verdict.remedy.unwrap().contains(command), "{id}");
    }
}

#[test]
fn a_served_memory_is_not_said_to_be_served_as_another() {
    let world = World::new();
    world.approve(note("m1", "deploy early"));
    let verdict = world.registry.why("m1", Some("deploy".into())).unwrap();
    assert_eq!((verdict.reason, &*verdict.detail, verdict.related), (Reason::Served, "it passes every gate", vec![]));
}

#[test]
fn what_is_irrelevant_lacks_a_pin_in_the_pinned_block_and_a_word_elsewhere() {
    let world = World::new();
    world.approve(note("m1", "deploy early"));
    let detail = |request| world.registry.why("m1", Some(request)).unwrap().detail;
    assert_eq!(detail(Request::pinned()), "it is not pinned");
    assert_eq!(detail(Request::new("backups")), "it shares no word or path with the prompt");
}

#[test]
fn a_weak_match_that_had_a_place_and_did_not_fit_is_told_so() {
    let world = World::new();
    world.approve_all([note("small", "cache note"), note("big", &format!("cache {}", "filler ".repeat(100)))]);
    assert_eq!(world.served(Request::new(ASIDE).budget(2000)), ["small", "big"]);
    assert_eq!(world.registry.why("big", Some(Request::new(ASIDE).budget(50))).unwrap().reason, Reason::Budget);
}

#[test]
fn a_strong_match_is_never_called_weak_however_many_came_before_it() {
    let world = World::new();
    world.approve_all((0..8).map(|n| note(&format!("m{n}"), &format!("cache note {n}x"))));
    let all = world.registry.recall("cache").unwrap().tokens();
    let left_out = world.registry.explain(Request::new("cache").budget(all - 1)).unwrap().left_out;
    assert_eq!(left_out.iter().map(|verdict| verdict.reason).collect::<Vec<_>>(), [Reason::Budget]);
}

#[test]
fn a_hosts_budget_is_used_to_the_last_token_and_explained_in_its_own_count() {
    let world = World::new();
    world.approve(note("m1", "deploy early"));
    let by_bytes = counting_bytes(&world);
    let cost = by_bytes.recall("deploy").unwrap().tokens();
    assert_eq!(served(&by_bytes, Request::new("deploy").budget(cost)), ["m1"]);

    let detail = by_bytes.why("m1", Some(Request::new("deploy").budget(cost - 1))).unwrap().detail;
    assert!(detail.starts_with(&format!("its {} tokens", "[m1] deploy early\n".len())), "{detail}");
}

#[test]
fn only_the_query_tag_itself_makes_a_memory_relevant() {
    let world = World::with(|config| config.query_tags = vec!["house-style".into()]);
    world.approve_all([note("style", "Use tabs").tag("house-style"), note("other", "Ring twice").tag("oncall")]);
    assert_eq!(world.served("anything at all"), ["style"]);
}

#[test]
fn a_memory_is_counted_as_waiting_once_and_only_until_it_is_decided() {
    let world = World::new();
    world.capture(note("waits", "one"));
    world.capture(note("rejected", "two"));
    world.registry.reject("rejected", "", &person()).unwrap();
    world.edit_file(|document| {
        let copy = document["records"][0].clone();
        document["records"].as_array_mut().unwrap().push(copy);
    });
    assert_eq!(world.reopen().attention().unwrap().waiting, 1);
}

#[test]
fn a_large_project_that_cites_no_file_has_no_evidence_left_unchecked() {
    let world = World::new();
    world.approve_all((0..140).map(|n| Candidate::new(&format!("note {n}"))));
    assert!(!world.registry.attention().unwrap().partly_checked.contains(&Reason::Stale));
}

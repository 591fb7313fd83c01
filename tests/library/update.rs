//! Keeping a conversation in step, and showing memories on a page.

use governed_memory::conversation::{Receipt, Update};
use governed_memory::{Filter, Privacy, Reason, Request, Status};
use rstest::rstest;

use crate::world::{World, note, person, time};

/// Plays a host: it keeps the receipts of what it was sent, less what was retracted.
#[derive(Default)]
struct Conversation(Vec<Receipt>);

impl Conversation {
    fn step(&mut self, world: &World, request: impl Into<Request>) -> Update {
        let update = world.registry.reader().update(request, &self.0, &[]).unwrap();
        self.0.retain(|held| update.retractions.iter().all(|retraction| retraction.receipt != *held));
        self.0.extend(update.parts.iter().filter_map(|part| Some(part.receipt.as_ref()?.to_string().parse().unwrap())));
        update
    }
}

fn sent(update: &Update) -> Vec<&str> {
    update.parts.iter().filter_map(|part| Some(part.receipt.as_ref()?.id().as_str())).collect()
}

#[test]
fn the_first_step_is_the_pinned_block_and_a_recall_and_the_same_prompt_brings_no_more() {
    let world = World::with(|config| config.token_budget = 60);
    world.approve_all((0..20).map(|n| note(&format!("m{n}"), &format!("deploy note {n}"))));
    world.approve(note("pin", "Answer briefly").pinned());
    let mut conversation = Conversation::default();

    let [pinned, recalled] =
        [Request::pinned(), "deploy".into()].map(|request| world.registry.recall(request).unwrap());
    assert!(recalled.memories().len() < 20);
    assert_eq!(conversation.step(&world, "deploy").text(), format!("{}\n{}", pinned.text(), recalled.text()));
    for _ in 0..13 {
        assert_eq!(conversation.step(&world, "deploy"), Update::default());
    }
    world.approve(note("later", "Use tabs").pinned());
    assert_eq!(sent(&conversation.step(&world, "deploy")), ["later"]);
}

#[test]
fn one_text_is_sent_once_whether_it_is_pinned_relevant_touched_or_under_another_id() {
    let world = World::new();
    world.approve(note("m1", "deploy with care").pinned().path("*.sh"));
    let mut conversation = Conversation::default();
    assert_eq!(sent(&conversation.step(&world, Request::new("deploy").touching("a.sh"))), ["m1"]);
    world.approve(note("twin", "deploy with care").confidence(1.0));
    assert_eq!(conversation.step(&world, "deploy"), Update::default());
}

#[rstest]
fn touched_files_bring_their_memories_within_the_budget_and_what_is_held_crowds_none_out(
    #[values(30, 45, 64, 90)] budget: u32,
) {
    let world = World::with(|config| config.token_budget = budget);
    world.approve_all((0..4).map(|n| note(&format!("word{n}"), &format!("deploy note {n}"))));
    world.approve_all((0..6).map(|n| note(&format!("path{n}"), &format!("migration rule {n}")).path("db/*")));
    let mut conversation = Conversation::default();
    for _ in 0..8 {
        let text = conversation.step(&world, Request::new("deploy").touching("db/1.sql")).text();
        assert!(tiktoken_rs::o200k_base_singleton().count_ordinary(&text) <= budget as usize, "{text}");
    }
    assert_eq!(conversation.0.iter().filter(|receipt| receipt.id().starts_with("path")).count(), 6);
}

#[rstest]
#[case(Reason::Revoked, |world: &World| drop(world.registry.revoke("m1", "", &person()).unwrap()))]
#[case(Reason::Erased, |world: &World| drop(world.registry.erase("m1", "", &person()).unwrap()))]
#[case(Reason::ReviewDue, |world: &World| world.set_time(time("2030-01-01")))]
#[case(Reason::Conflict, |world: &World| drop(world.approve(note("m2", "Other").key("day"))))]
#[case(Reason::Unsigned, |world: &World| world.edit_record("m1", |record| record["text"] = "Fridays".into()))]
#[case(Reason::Superseded, |world: &World| {
    world.edit_record("m1", |record| record["text"] = "Fridays".into());
    world.promote(world.yes_to("m1").attest("checked")).unwrap();
})]
fn what_is_no_longer_served_is_retracted_whatever_the_prompt(#[case] reason: Reason, #[case] change: fn(&World)) {
    let world = World::new();
    world.approve(note("m1", "deploy on Tuesdays").key("day"));
    let mut conversation = Conversation::default();
    conversation.step(&world, "deploy");
    assert_eq!(conversation.step(&world, "lunch"), Update::default());

    change(&world);
    let retractions = conversation.step(&world, "lunch").retractions;
    assert_eq!((retractions.len(), retractions[0].reason, &*retractions[0].text), (1, reason, "[m1] (withdrawn)\n"));
}

#[test]
fn what_was_lost_is_sent_again_whatever_the_prompt_unless_it_is_no_longer_served() {
    let world = World::new();
    world.approve_all([note("kept", "deploy one"), note("revoked", "deploy two")]);
    let mut conversation = Conversation::default();
    conversation.step(&world, "deploy");
    world.registry.revoke("revoked", "", &person()).unwrap();
    assert_eq!(sent(&world.registry.update("continue", &[], &conversation.0).unwrap()), ["kept"]);
}

#[test]
fn a_viewer_filters_and_shows_nothing_that_may_be_private() {
    let world = World::new();
    world.approve_all([
        note("a", "Deploy one"),
        note("b", "Lunch").tag("deploy"),
        note("c", "canary").privacy(Privacy::Private),
    ]);
    world.capture(note("d", "Deploy two"));
    world.capture(note("e", "canary too"));
    world.edit_record("e", |record| record["privacy"] = "secret".into());
    let overview = |adjust: fn(&mut Filter)| {
        let mut filter = Filter::default();
        adjust(&mut filter);
        world.registry.viewer().overview(&filter).unwrap()
    };
    let ids = |adjust| overview(adjust).memories.iter().map(|memory| memory.id.to_string()).collect::<String>();

    assert_eq!([ids(|_| {}), ids(|filter| filter.limit = 2)], ["edba", "ed"]);
    assert_eq!(
        [ids(|filter| filter.search = " DEPLOY".into()), ids(|filter| filter.search = "canary".into())],
        ["dba", ""]
    );
    assert_eq!(ids(|filter| filter.status = Some(Status::Promoted)), "ba");
    assert!(!serde_json::to_string(&overview(|_| {}).memories).unwrap().contains("canary"));
    assert_eq!(overview(|filter| filter.limit = 0).statuses[&Status::Promoted], 2);
}

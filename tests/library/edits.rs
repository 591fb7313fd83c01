//! What a successor that is made by editing, pinning or keeping takes over from its memory.

use governed_memory::review::{Decision, Review, triggers};
use governed_memory::{Candidate, Details, Kind, MemoryId, Privacy, Reason, Refusal, Role, Scope, import};
use rstest::rstest;
use serde_json::json;

use crate::world::{World, acting_as, note, person, time};

fn details(world: &World, id: &str) -> Details {
    world.registry.show(id).unwrap().details.unwrap()
}

fn decide(world: &World, id: &str, decision: Decision<'_>) -> Result<MemoryId, Refusal> {
    let mut review = Review::open(&world.registry).unwrap();
    let shown = review.items_of(&[id.parse().unwrap()]).unwrap().remove(0);
    review.decide(&[shown.choice()], decision, &person()).unwrap().remove(0)
}

fn pin(world: &World, id: &str) -> MemoryId {
    decide(world, id, Decision::Pin(&world.signer, "read")).unwrap()
}

fn keep(world: &World, id: &str) -> Result<MemoryId, Refusal> {
    decide(world, id, Decision::Keep(&world.signer, "read"))
}

fn unit(text: &str) -> Candidate {
    import::read(text.as_bytes(), "AGENTS.md").unwrap().candidates.remove(0)
}

#[test]
fn an_edit_has_the_terms_and_the_place_of_its_memory() {
    let world = World::new();
    let old = unit("## Git\n- Push on Fridays").scope(Scope::Local).privacy(Privacy::Private).kind(Kind::Pitfall);
    let old = world.approve(old.pinned().command("git push").confidence(0.9));

    let new = details(&world, &decide(&world, &old, Decision::Edit("Git: Push on Mondays")).unwrap());
    assert_eq!((new.scope, new.privacy, new.kind, new.pinned), (Scope::Local, Privacy::Private, Kind::Pitfall, true));
    assert_eq!((new.commands, new.confidence), (vec!["git push".to_owned()], 0.9));
    assert_eq!((new.provenance.line, new.provenance.section.as_deref()), (Some(2), Some("Git")));
}

#[rstest]
#[case::ahead("2026-07-31", true)]
#[case::just_reached("2026-08-01", false)]
#[case::past("2026-08-02", false)]
fn an_edit_keeps_only_the_dates_that_lie_ahead(#[case] now: &str, #[case] are_kept: bool) {
    let (world, date) = (World::new(), time("2026-08-01"));
    world.approve(note("day", "Deploy on Friday").review_by(date).expires_at(date));
    world.set_time(time(now));

    let new = details(&world, &decide(&world, "day", Decision::Edit("Deploy on Monday")).unwrap());
    assert_eq!((new.expires_at, new.review_by == date), (are_kept.then_some(date), are_kept));
    assert!(new.review_by > world.now());
}

#[test]
fn a_false_alarm_stays_cleared_until_the_text_changes() {
    let world = World::new();
    let text = ["The docs show the password: Xk9m", "P2vL5nQ8"].concat();
    world.approve(note("docs", &text).not_a_secret());

    let pinned = pin(&world, "docs");
    assert_eq!(details(&world, &pinned).tags, ["not-a-secret"]);
    let reworded = decide(&world, &pinned, Decision::Edit(&text.replace("docs", "guides")));
    assert!(matches!(reworded, Err(Refusal::Invalid(_))), "{reworded:?}");
}

#[test]
fn the_text_of_a_rule_script_is_not_edited_here() {
    let world = World::new();
    world.capture(note("tabs", "Use tabs"));
    // Only `rules add` attaches this check, and that needs Node.
    let check = json!({"uri": "check:rule-script:tabs.mjs", "locator": "", "level": "C", "verified": true});
    world.edit_record("tabs", |record| record["evidence"] = json!([check]));
    let refused = decide(&world, "tabs", Decision::Edit("Use spaces")).unwrap_err().to_string();
    assert!(refused.contains("govmem rules add"), "{refused}");
}

#[test]
fn a_pinned_copy_follows_its_file_and_a_kept_one_only_its_other_checks() {
    let (world, text) = (World::new(), "- The port is in `app.toml`");
    world.write("app.toml", "");
    world.write("AGENTS.md", text);
    let pinned = pin(&world, &world.approve(unit(text)));
    world.write("AGENTS.md", "- Be brief");
    assert_eq!(world.reason(&pinned), Reason::Stale);

    let kept = keep(&world, &pinned).unwrap();
    assert_eq!(world.reason(&kept), Reason::Served);
    std::fs::remove_file(world.path("project/app.toml")).unwrap();
    assert_eq!(world.reason(&kept), Reason::Stale);
}

#[test]
fn only_what_came_from_a_file_is_kept_and_only_once() {
    let world = World::new();
    world.approve_all([note("typed", "Use tabs"), note("read", "Be brief").seen_in_file("notes.csv", Some(2))]);
    let kept = keep(&world, "read").unwrap();
    for id in ["typed", &kept] {
        let refused = keep(&world, id).unwrap_err().to_string();
        assert!(refused.contains("follows no file"), "{refused}");
    }
}

#[rstest]
fn a_pin_is_tagged_only_if_it_was_there_and_an_answer_confirms_it(
    #[values(false, true)] was_pinned: bool,
    #[values(false, true)] always: bool,
) {
    let (world, old) = (World::new(), note("brief", "Be brief"));
    world.approve(if was_pinned { old.pinned() } else { old });
    let answer = json!({"id": "brief", "triggers": ["write a reply"], "always": always}).to_string();
    let answered = triggers::apply(&world.registry, &answer, &acting_as(Role::Agent)).unwrap().remove(0);

    let new = details(&world, &answered.outcome.unwrap().unwrap().id);
    assert_eq!((new.pinned, new.tags == ["always"]), (was_pinned || always, was_pinned && always));
}

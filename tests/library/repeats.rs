//! What comes of a text that the registry has, or has had.

use std::fs;

use governed_memory::import::{self, Diff};
use governed_memory::review::{Decision, Review};
use governed_memory::{Candidate, Captured, Evidence, Level, Place, Privacy, Reason, Refusal, Role, Scope, Status};
use rstest::rstest;

use crate::world::{World, acting_as, note, person, refusal};

const TEXT: &str = "Deploys go out on Tuesdays";
const OTHER: &str = "Deploys go out on Fridays";

fn plain() -> Candidate {
    Candidate::new(TEXT)
}

/// Writes a file and imports it, with `adjust` applied to each unit.
fn import_with(world: &World, file: &str, text: &str, adjust: fn(Candidate) -> Candidate) -> Vec<Captured> {
    world.write(file, text);
    let mut source = import::read(text.as_bytes(), file).unwrap();
    source.candidates = source.candidates.into_iter().map(adjust).collect();
    Diff::of(&world.registry, std::slice::from_mut(&mut source)).unwrap();
    let outcomes = world.registry.capture_all(source.candidates, &acting_as(Role::Import)).unwrap();
    outcomes.into_iter().map(Result::unwrap).collect()
}

fn import(world: &World, file: &str, text: &str) -> Captured {
    import_with(world, file, text, |unit| unit).remove(0)
}

fn vouch(world: &World, id: &str) {
    world.promote(world.yes_to(id).attest("checked")).unwrap();
}

#[rstest]
#[case::trigger(Role::User, plain().trigger("ship it"), false)]
#[case::command(Role::User, plain().command("make ship"), false)]
#[case::a_models_trigger(Role::Agent, plain().trigger("ship it"), true)]
fn a_new_cue_makes_a_second_review_item_unless_it_is_a_models(
    #[case] role: Role,
    #[case] again: Candidate,
    #[case] folds: bool,
) {
    let world = World::new();
    world.capture(plain());
    assert_eq!(world.registry.capture(again, &acting_as(role)).unwrap().folded, folds);
}

#[rstest]
#[case::reordered(&["web/**", "api/**"], true)]
#[case::fewer(&["api/**"], false)]
#[case::others(&["api/**", "db/**"], false)]
fn a_repeat_has_the_same_paths(#[case] paths: &[&str], #[case] folds: bool) {
    let world = World::new();
    world.capture(plain().path("api/**").path("web/**"));
    assert_eq!(world.capture(paths.iter().fold(plain(), |again, path| again.path(path))).folded, folds);
}

#[test]
fn other_checks_make_another_memory_if_they_are_a_persons_or_are_asked_for() {
    let (world, candidate) = (World::new(), || Candidate::new("See `LICENSE.md`"));
    let by_host = |candidate| world.registry.capture(candidate, &acting_as(Role::Plugin)).unwrap();
    world.write("LICENSE.md", "");
    let watched = world.capture(candidate()).id;
    let unwatched = by_host(candidate().without_checks());
    assert!(!unwatched.folded);

    world.registry.reject(&unwatched.id, "", &person()).unwrap();
    fs::remove_file(world.path("project/LICENSE.md")).unwrap();
    assert_eq!(by_host(candidate()).id, watched);
    assert!(!world.capture(candidate()).folded);
}

#[test]
fn an_expiry_that_is_the_same_or_not_given_is_not_named_as_ignored() {
    let world = World::new();
    let expiring = || plain().expires_at(world.now().plus_days(9));
    world.capture(expiring());
    for again in [expiring(), plain()] {
        let again = world.capture(again);
        assert_eq!((again.folded, again.not_applied), (true, vec![]));
    }
}

#[rstest]
#[case::another_source(Role::User, "wiki:other", Level::B, Err("id-taken"))]
#[case::another_level(Role::User, "wiki:ops", Level::A, Err("id-taken"))]
#[case::a_level_that_is_not_believed(Role::Agent, "wiki:ops", Level::A, Ok(true))]
fn a_repeat_under_an_id_has_the_same_evidence(
    #[case] role: Role,
    #[case] uri: &str,
    #[case] level: Level,
    #[case] folded: Result<bool, &str>,
) {
    let world = World::new();
    let citing = |uri, level| {
        let mut evidence = Evidence::vouched(uri, "");
        evidence.level = level;
        note("day", TEXT).evidence(evidence)
    };
    world.capture(citing("wiki:ops", Level::B));
    let again = world.registry.capture(citing(uri, level), &acting_as(role));
    assert_eq!(again.map(|again| again.folded).map_err(|error| error.code()), folded);
}

#[test]
fn a_proposal_folds_into_the_memory_in_use_and_not_a_superseded_twin() {
    let world = World::new();
    world.approve_all([note("old", TEXT), note("current", TEXT)]);
    world.capture(note("new", OTHER));
    world.promote(world.yes_to("new").attest("checked").supersede("old")).unwrap();
    assert_eq!(world.registry.reader().propose(plain(), "model").unwrap().id.as_str(), "current");
}

#[test]
fn a_text_that_two_projects_rejected_stays_out_of_both() {
    let world = World::new();
    let projects = ["shop", "blog"].map(|name| world.registry.at(Place::named(name)));
    for project in &projects {
        project.reject(&project.capture(plain(), &person()).unwrap().id, "wrong", &person()).unwrap();
    }
    for project in &projects {
        assert_eq!(refusal(project.reader().propose(plain(), "model")), Refusal::TurnedDown(Status::Rejected));
    }
}

#[test]
fn a_teammates_revocation_does_not_bring_back_a_text_that_was_erased_here() {
    let (author, world) = (World::new(), World::new());
    author.approve(note("day", TEXT));
    author.registry.share(None, Some(&author.signer), &person()).unwrap();
    author.registry.revoke("day", "wrong", &person()).unwrap();
    author.registry.share(None, Some(&author.signer), &person()).unwrap();
    world.capture(note("mine", TEXT));
    world.registry.erase("mine", "personal", &person()).unwrap();

    world.registry.enrol("reviewer", author.signer.public_key(), None, &world.signer).unwrap();
    for file in fs::read_dir(author.path("project/.agents/memory")).unwrap().map(Result::unwrap) {
        world.write(&format!(".agents/memory/{}", file.file_name().display()), fs::read(file.path()).unwrap());
    }
    if let Some(joining) = world.registry.preview_join().unwrap() {
        world.registry.join(&joining, Some(&world.signer)).unwrap();
    }
    assert_eq!(world.registry.sync().unwrap().unchanged, 1);
    assert!(!world.everything_stored().contains("Tuesdays"));
}

#[rstest]
#[case::pin(Candidate::pinned)]
#[case::privacy(|unit: Candidate| unit.privacy(Privacy::Private))]
#[case::paths(|unit: Candidate| unit.path("web/**"))]
fn a_unit_that_is_imported_on_other_terms_is_a_successor(#[case] adjust: fn(Candidate) -> Candidate) {
    let world = World::new();
    let old = import(&world, "notes.md", TEXT).id;
    let new = import_with(&world, "notes.md", TEXT, adjust).remove(0);
    assert_eq!((new.folded, new.replaces), (false, Some(old)));
}

#[test]
fn a_unit_that_is_recognised_names_what_was_not_applied() {
    let world = World::new();
    import(&world, "notes.md", TEXT);
    assert_eq!(import_with(&world, "notes.md", TEXT, |unit| unit.tag("ops"))[0].not_applied, ["tags"]);
}

#[test]
fn a_unit_that_a_renamed_file_lacks_has_no_line_in_it() {
    let world = World::new();
    let lost = import(&world, "old.md", &format!("- {TEXT}\n- Answer in English\n")).id;
    fs::remove_file(world.path("project/old.md")).unwrap();
    import(&world, "new.md", "- Answer in English\n");
    let place = world.registry.show(&lost).unwrap().details.unwrap().provenance;
    assert_eq!((place.file.as_deref(), place.line), (Some("new.md"), None));
}

#[test]
fn a_unit_that_comes_to_say_what_another_memory_says_folds_into_that() {
    let world = World::new();
    import(&world, "notes.md", TEXT);
    let other = world.approve(Candidate::new(OTHER));
    assert_eq!(import(&world, "notes.md", OTHER).id, other);
}

#[test]
fn a_unit_that_a_person_reworded_does_not_return_while_its_file_is_unchanged() {
    let world = World::new();
    let old = import(&world, "notes.md", TEXT).id;
    let mut review = Review::open(&world.registry).unwrap();
    let shown = review.items(0).unwrap().remove(0).choice();
    review.decide(&[shown], Decision::Reword(&world.signer, "read", OTHER), &person()).unwrap();

    let unit = import::read(TEXT.as_bytes(), "notes.md").unwrap().candidates.remove(0);
    let again = world.registry.capture(unit, &acting_as(Role::Import)).unwrap();
    assert_eq!((again.id, again.status), (old, Status::Superseded));
}

#[test]
fn what_a_person_adds_does_not_fold_into_a_memory_that_has_left_its_file() {
    let world = World::new();
    vouch(&world, &import(&world, "notes.md", TEXT).id);
    assert!(world.capture(plain()).folded);
    world.write("notes.md", "Answer in English");
    assert!(!world.capture(plain()).folded);
}

#[test]
fn a_persons_own_memory_does_not_follow_a_projects_file() {
    let world = World::new();
    let id = import_with(&world, "notes.md", TEXT, |unit| unit.scope(Scope::User)).remove(0).id;
    vouch(&world, &id);
    world.write("notes.md", "Answer in English");
    assert_eq!(
        (world.reason(&id), world.registry.show(&id).unwrap().details.unwrap().checks),
        (Reason::Served, vec![])
    );
}

//! What an approval or a withdrawal records and reports, and what it leaves alone.

use governed_memory::{Approval, Candidate, Consent, Evidence, Level, OnConflict, Refusal, Renewal, Role, Scope};
use rstest::rstest;
use serde_json::json;

use crate::world::{World, acting_as, note, person, refusal};

fn approvals(world: &World, id: &str) -> Vec<Approval> {
    world.registry.show(id).unwrap().details.unwrap().approvals
}

fn renew(world: &World, id: &str) {
    world.registry.renew(Renewal::new(id, world.digest(id), Consent::Given), &world.signer).unwrap();
}

fn reasons(world: &World, id: &str) -> Vec<String> {
    world.registry.history_of(id).unwrap().into_iter().filter_map(|event| event.reason).collect()
}

#[test]
fn refusals_can_be_had_before_anything_is_signed() {
    let world = World::new();
    world.capture(note("m1", "Backups run nightly"));
    let (promotions, before) = ([world.yes_to("m1"), world.yes_to("m1").attest("checked")], world.file());
    let checks = world.registry.preview_promote(&promotions, world.signer.public_key()).unwrap();
    assert!(matches!(checks[..], [Err(Refusal::NoEvidence { .. }), Ok(())]), "{checks:?}");
    assert_eq!(world.file(), before);
}

#[rstest]
#[case::tomorrow(1, true)]
#[case::already(0, false)]
fn a_memory_that_expires_is_refused_for_a_conflict_until_it_has(#[case] days: i64, #[case] is_refused: bool) {
    let world = World::new();
    world.approve(note("old", "Uses npm").key("pm"));
    world.capture(note("new", "Uses pnpm").key("pm").expires_at(world.now().plus_days(days)));
    let outcome = world.promote(world.yes_to("new").attest("checked").on_conflict(OnConflict::Refuse));
    assert_eq!(outcome.err().map(|error| error.code()), is_refused.then_some("conflict"));
}

#[test]
fn each_approval_is_later_than_the_last_though_the_clock_stands_still_or_goes_back() {
    let world = World::new();
    let start = world.now();
    world.approve(note("m1", "Backups run nightly"));
    renew(&world, "m1");
    world.set_time(start.plus_days(-1));
    renew(&world, "m1");
    let seconds = approvals(&world, "m1").into_iter().map(|approval| approval.approved_at.unix() - start.unix());
    assert_eq!(seconds.collect::<Vec<_>>(), [0, 1, 2]);
}

#[test]
fn only_a_citation_that_holds_and_is_below_a_is_raised_and_a_renewal_keeps_that() {
    let world = World::new();
    world.write("app.toml", "port = 8080\n");
    let candidate = note("m1", "The port is 8080").evidence(Evidence::new("wiki:ops", "", Level::C));
    let candidate = candidate.evidence(Evidence::file("app.toml", "1"));
    world.registry.capture(candidate, &acting_as(Role::Agent)).unwrap();
    world.promote(world.yes_to("m1").raise()).unwrap();
    renew(&world, "m1");
    assert_eq!(approvals(&world, "m1").into_iter().map(|approval| approval.raised).collect::<Vec<_>>(), [[1], [1]]);

    world.capture(note("m2", "It listens on 8080").evidence(Evidence::file("app.toml", "1")));
    world.promote(world.yes_to("m2").raise()).unwrap();
    assert!(approvals(&world, "m2")[0].raised.is_empty());
}

#[rstest]
#[case::watch("The settings are in `conf/app.toml` for now", "a watch does not show it to be true")]
#[case::statement("the file conf/app.toml exists", "the check that `conf/app.toml` exists is level C")]
#[case::broken_rule("Never create conf/app.toml", "a check is violated: `conf/app.toml`")]
fn a_refusal_says_why_a_check_is_no_evidence(#[case] text: &str, #[case] lack: &str) {
    let world = World::new();
    world.write("conf/app.toml", "");
    world.registry.capture(note("m1", text), &acting_as(Role::Agent)).unwrap();
    let refused = refusal(world.promote(world.yes_to("m1"))).to_string();
    assert!(refused.contains(lack), "{refused}");
}

#[rstest]
fn an_attestation_is_suggested_only_where_it_is_allowed(#[values(true, false)] is_allowed: bool) {
    let world = World::with(|config| config.allow_attestation = is_allowed);
    world.capture(note("m1", "Backups run nightly"));
    assert_eq!(world.promote(world.yes_to("m1")).unwrap_err().hint().unwrap().contains("--attest"), is_allowed);
}

#[test]
fn a_local_memory_belongs_to_the_project_of_its_checkout() {
    let world = World::new();
    world.approve_in(&world.in_folder("elsewhere"), [note("far", "Uses yarn").scope(Scope::Local)]);
    world.approve_all([note("near", "Uses npm").scope(Scope::Local), note("new", "Uses pnpm")]);
    assert_eq!(refusal(world.promote(world.yes_to("new").supersede("far"))).code(), "cannot-supersede");
    assert_eq!(world.promote(world.yes_to("new").supersede("near")).unwrap().superseded.join(" "), "near");
}

#[test]
fn a_repeat_folds_whichever_file_its_glob_now_matches_first() {
    let world = World::new();
    let text = "The migrations are in `db/*.sql` for now";
    world.write("db/2.sql", "");
    let first = world.capture(Candidate::new(text));
    assert_eq!(world.registry.show(&first.id).unwrap().details.unwrap().evidence[0].locator, "db/2.sql");
    world.write("db/1.sql", "");
    assert!(world.capture(Candidate::new(text)).folded);
}

#[test]
fn a_rules_own_line_is_no_evidence_and_its_old_wording_cannot_be_approved() {
    let world = World::new();
    world.write("rules.md", "- Use tabs <!-- @rule RL-00aa -->\n");
    world.capture(note("m1", "Use tabs"));
    // Only `rules add` attaches this check, and that needs Node.
    let check = json!({
        "uri": "check:rule-line:rules.md", "locator": "RL-00aa", "level": "C", "verified": true, "quote": "Use tabs",
    });
    world.edit_record("m1", |record| record["evidence"] = json!([check]));
    assert!(refusal(world.promote(world.yes_to("m1"))).to_string().contains("its own line cannot verify it"));

    world.write("rules.md", "- Use spaces <!-- @rule RL-00aa -->\n");
    assert_eq!(refusal(world.promote(world.yes_to("m1").attest("checked"))).code(), "stale");
}

#[test]
fn the_history_keeps_the_reasons_of_every_memory_but_the_erased_one() {
    let world = World::new();
    world.approve_all([note("kept", "Use tabs"), note("erased", "Use spaces")]);
    world.registry.revoke("kept", "Use tabs was wrong", &person()).unwrap();
    world.registry.erase("erased", "asked for", &person()).unwrap();
    assert_eq!(reasons(&world, "kept"), ["checked", "Use tabs was wrong"]);
    assert_eq!(reasons(&world, "erased"), ["asked for"]);
}

#[test]
fn an_erased_text_leaves_the_reason_but_not_the_longer_words_that_contain_it() {
    let world = World::new();
    world.capture(note("m1", "ana"));
    world.registry.erase("m1", "ana asked, after the analysis of the iguana", &person()).unwrap();
    assert_eq!(reasons(&world, "m1"), ["[erased] asked, after the analysis of the iguana"]);
}

#[test]
fn a_withdrawal_names_sixteen_other_memories_with_the_text_at_most() {
    let world = World::new();
    let twins = (0..20).map(|n| note(&format!("m{n}"), "Use tabs"));
    world.registry.capture_all(twins, &person()).unwrap();
    assert_eq!(world.registry.reject("m0", "", &person()).unwrap().same_text_in.len(), 16);
}

use governed_memory::{Action, Candidate, Consent, Reason, Refusal, Renewal, Role, Status, Withdrawal};
use rstest::rstest;
use serde_json::json;

use crate::world::{World, acting_as, note, person, refusal};

fn renewal(world: &World, id: &str) -> Renewal {
    Renewal::new(id, world.digest(id), Consent::Given)
}

fn world_with(status: Status) -> World {
    let world = World::new();
    world.capture(note("m1", "Deploys go out on Tuesdays"));
    if status != Status::Quarantine && status != Status::Rejected {
        world.promote(world.yes_to("m1").attest("checked")).unwrap();
    }
    match status {
        Status::Rejected => drop(world.registry.reject("m1", "no", &person()).unwrap()),
        Status::Revoked => drop(world.registry.revoke("m1", "no", &person()).unwrap()),
        Status::Erased => drop(world.registry.erase("m1", "no", &person()).unwrap()),
        Status::Superseded => {
            world.capture(note("m2", "Deploys go out on Fridays"));
            world.promote(world.yes_to("m2").attest("checked").supersede("m1")).unwrap();
        }
        _ => {}
    }
    world
}

#[rstest]
#[case(Status::Quarantine, "promote reject erase")]
#[case(Status::Promoted, "promote renew revoke erase")]
#[case(Status::Rejected, "reject erase")]
#[case(Status::Revoked, "revoke erase")]
#[case(Status::Superseded, "erase")]
#[case(Status::Erased, "erase")]
fn each_status_allows_only_its_steps(#[case] status: Status, #[case] allowed: &str) {
    let succeeds = |step: &&str| {
        let world = world_with(status);
        let digest = world
            .registry
            .show("m1")
            .unwrap()
            .details
            .map_or("0".repeat(64).parse().unwrap(), |details| details.digest);
        let outcome = match *step {
            "promote" => {
                world.promote(governed_memory::Promotion::new("m1", digest, Consent::Given).attest("checked")).map(drop)
            }
            "renew" => world.registry.renew(Renewal::new("m1", digest, Consent::Given), &world.signer).map(drop),
            "reject" => world.registry.reject("m1", "", &person()).map(drop),
            "revoke" => world.registry.revoke("m1", "", &person()).map(drop),
            _ => world.registry.erase("m1", "", &person()).map(drop),
        };
        outcome.map_err(|error| assert_eq!(error.code(), "wrong-status")).is_ok()
    };
    let steps: Vec<_> = ["promote", "renew", "reject", "revoke", "erase"].into_iter().filter(succeeds).collect();
    assert_eq!(steps.join(" "), allowed);
}

#[test]
fn repeating_a_step_writes_nothing() {
    let world = world_with(Status::Promoted);
    let promoted = world.file();
    world.promote(world.yes_to("m1")).unwrap();
    assert_eq!(world.file(), promoted);

    world.registry.revoke("m1", "first", &person()).unwrap();
    let revoked = world.file();
    world.registry.revoke("m1", "second", &person()).unwrap();
    assert_eq!(world.file(), revoked);
}

#[rstest]
fn a_person_or_a_host_starts_a_turned_down_text_over(
    #[values(Status::Rejected, Status::Revoked, Status::Erased)] status: Status,
    #[values(Role::User, Role::Plugin)] role: Role,
    #[values(true, false)] same_id: bool,
) {
    let world = world_with(status);
    let candidate = Candidate::new("Deploys go out on Tuesdays");
    let again = world.registry.capture(if same_id { candidate.id("m1") } else { candidate }, &acting_as(role)).unwrap();
    assert_eq!(
        (again.status, again.turned_down_before, again.id.as_str() == "m1"),
        (Status::Quarantine, Some(status), same_id)
    );
    assert!(world.served("deploys").is_empty());
}

#[rstest]
fn the_id_of_a_turned_down_memory_is_not_free_for_other_text(
    #[values(Status::Revoked, Status::Erased)] status: Status,
) {
    assert_eq!(
        refusal(world_with(status).registry.capture(note("m1", "Something else"), &person())).code(),
        "id-taken"
    );
}

#[test]
fn a_rejection_holds_in_its_project_only() {
    let world = world_with(Status::Rejected);
    let imported =
        world.in_folder("elsewhere").capture(Candidate::new("Deploys go out on Tuesdays"), &acting_as(Role::Import));
    assert_eq!(imported.unwrap().turned_down_before, None);
}

#[test]
fn importing_a_superseded_text_again_adds_nothing() {
    let world = world_with(Status::Superseded);
    let again = world.registry.capture(Candidate::new("Deploys go out on Tuesdays"), &acting_as(Role::Import)).unwrap();
    assert_eq!((again.folded, again.status), (true, Status::Superseded));
}

#[test]
fn a_memory_cannot_supersede_itself_or_another_projects() {
    let world = world_with(Status::Quarantine);
    world.approve_in(&world.in_folder("elsewhere"), [note("far", "Uses yarn")]);
    for old in ["m1", "far"] {
        assert_eq!(
            refusal(world.promote(world.yes_to("m1").attest("checked").supersede(old))).code(),
            "cannot-supersede"
        );
    }
}

#[test]
fn two_memories_cannot_supersede_each_other() {
    let world = World::new();
    world.approve_all([note("a", "deploy one"), note("b", "deploy two")]);
    let outcomes =
        world.registry.promote_all([world.yes_to("a").supersede("b"), world.yes_to("b").supersede("a")], &world.signer);
    assert!(matches!(outcomes.unwrap()[..], [Ok(_), Err(Refusal::WrongStatus { .. })]));
    assert_eq!(world.served("deploy"), ["a"]);
}

#[test]
fn renewing_moves_the_dates_and_keeps_the_old_ones_in_the_past() {
    let world = World::new();
    let (start, expiry) = (world.now(), world.now().plus_days(300));
    world.approve(note("m1", "Backups run nightly").review_by(start.plus_days(10)).expires_at(expiry));

    world.set_time(start.plus_days(20));
    assert_eq!(world.reason("m1"), Reason::ReviewDue);
    let renewed = world.registry.renew(renewal(&world, "m1"), &world.signer).unwrap();
    assert!(renewed.review_by >= start.plus_days(200));
    assert_eq!((renewed.expires_at, world.served("backups").len()), (Some(expiry), 1));
    let earlier = world.registry.list_as_of(start.plus_days(5)).unwrap().remove(0).details.unwrap();
    assert_eq!((earlier.review_by, earlier.approvals.len()), (start.plus_days(10), 1));

    world.set_time(expiry);
    assert_eq!(refusal(world.registry.renew(renewal(&world, "m1"), &world.signer)).code(), "still-lapsed");
    world.registry.renew(renewal(&world, "m1").never_expires(), &world.signer).unwrap();
    assert_eq!(world.served("backups"), ["m1"]);
}

#[test]
fn renewing_does_not_approve_an_edit() {
    let world = world_with(Status::Promoted);
    world.edit_record("m1", |record| record["text"] = json!("Deploys need no review"));
    assert_eq!(refusal(world.registry.renew(renewal(&world, "m1"), &world.signer)).code(), "unsigned");
    assert_eq!(refusal(world.promote(world.yes_to("m1"))).code(), "no-evidence", "nor does its old attestation");
}

#[test]
fn the_history_says_who_did_what_when_and_why() {
    let world = world_with(Status::Superseded);
    world.set_time(world.now().plus_days(1));
    world.registry.revoke("m2", "we went back", &acting_as(Role::Plugin)).unwrap();

    let events = world.registry.history().unwrap();
    let told: Vec<_> =
        events.iter().map(|event| format!("{} {} {}", event.memory, event.action, event.actor.name)).collect();
    let expected = [
        "m1 captured reviewer",
        "m1 promoted reviewer",
        "m2 captured reviewer",
        "m2 promoted reviewer",
        "m1 superseded reviewer",
        "m2 revoked test",
    ];
    assert_eq!(told, expected);
    assert_eq!(events[4].successor.as_deref(), Some("m2"));
    assert_eq!((events[5].at, events[5].reason.as_deref()), (world.now(), Some("we went back")));
    assert_eq!(world.registry.history_of("m1").unwrap().last().unwrap().action, Action::Superseded);
    assert!(world.in_folder("elsewhere").history().unwrap().is_empty());
}

#[test]
fn a_batch_stores_its_good_items_and_names_the_bad() {
    let world = World::new();
    world.approve_all([note("a", "one"), note("b", "two"), note("twin", "One")]);
    let outcomes = world.registry.withdraw_all(Withdrawal::Revoke, ["a", "missing", "b", "a"], "", &person()).unwrap();
    assert!(matches!(outcomes[..], [Ok(_), Err(Refusal::NotFound(_)), Ok(_), Ok(_)]));
    assert_eq!(outcomes[0].as_ref().unwrap().same_text_in[0].as_str(), "twin");
    assert_eq!(world.registry.history().unwrap().iter().filter(|event| event.action == Action::Revoked).count(), 2);
}

#[test]
fn no_reason_blocks_a_revocation() {
    let world = world_with(Status::Promoted);
    let value = ["9f8Qz71L", "mXw04TbK2vRn"].concat();
    world
        .registry
        .revoke("m1", &format!("leaked TOKEN={value} \u{202E}\0 {}", "很".repeat(100_000)), &person())
        .unwrap();
    let reason = world.registry.history().unwrap().pop().unwrap().reason.unwrap();
    assert!(reason.starts_with(r"leaked TOKEN=[secret] \u{202e}\u{0} 很") && reason.len() <= 2048, "{reason}");
}

#[test]
fn only_show_takes_a_prefix() {
    let world = World::new();
    world.approve_all([note("ab", "one"), note("abc", "two"), note("abd", "three"), note("xyz", "four")]);
    assert_eq!((&*world.registry.show("ab").unwrap().text, &*world.registry.show("x").unwrap().text), ("one", "four"));
    assert_eq!(refusal(world.registry.show("a")).code(), "ambiguous");
    assert_eq!(refusal(world.registry.show("")).code(), "not-found");
    assert_eq!(refusal(world.registry.revoke("x", "", &person())).code(), "not-found");
    let elsewhere = world.in_folder("elsewhere");
    assert!(
        elsewhere.show("xyz").is_ok() && elsewhere.show("x").is_err(),
        "a prefix does not reach into other projects"
    );
}

#[test]
fn the_summary_counts_what_needs_attention() {
    let world = World::new();
    let start = world.now();
    world.capture(note("waiting", "one").created_at(start.plus_days(-900)));
    world.approve_all([
        note("soon", "two").review_by(start.plus_days(30)),
        note("due", "three").review_by(start.plus_days(1)),
        note("fine", "four"),
    ]);
    world.set_time(start.plus_days(21));

    let summary = world.registry.summary().unwrap();
    assert_eq!((summary.served, summary.due_soon, summary.oldest_waiting), (2, 1, Some(start)));
    assert_eq!(summary.withheld, [(Reason::ReviewDue, 1)].into());
    assert_eq!(summary.statuses, [(Status::Quarantine, 1), (Status::Promoted, 3)].into());
}

#[test]
fn dates_that_a_renewal_replaced_cannot_be_edited_back() {
    let world = world_with(Status::Promoted);
    world.registry.renew(renewal(&world, "m1").expires_at(world.now().plus_days(1)), &world.signer).unwrap();
    world.edit_record("m1", |record| {
        for field in ["reviewBy", "expiresAt"] {
            record[field] = record["approvals"][0]["approval"][field].clone();
        }
    });
    assert_eq!(world.reason("m1"), Reason::Unsigned);
}

#[test]
fn starting_over_does_not_rewrite_the_past() {
    let world = world_with(Status::Promoted);
    let approved_at = world.now();
    world.set_time(approved_at.plus_days(1));
    world.registry.revoke("m1", "", &person()).unwrap();
    assert_eq!(
        refusal(world.registry.capture(note("m1", "deploys go out on tuesdays!"), &person())).code(),
        "id-taken"
    );

    world.capture(note("m1", "Deploys go out on Tuesdays"));
    let then = world.registry.list_as_of(approved_at).unwrap().remove(0);
    assert_eq!((then.status, then.details.unwrap().approvals.len()), (Status::Promoted, 1));
    world.edit_record("m1", |record| record["status"] = json!("promoted"));
    assert_eq!(world.reason("m1"), Reason::Unsigned);
}

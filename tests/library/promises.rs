//! Promises 1 to 6 of docs/model.md, as seeded properties.
//!
//! Promise 7 is tested in `store`, in the library's own `failed_writes`, and by the command line's `processes`.
//! Promise 8 is tested in `recall` and by the command line's `output`.

use governed_memory::{
    Candidate, Evidence, Privacy, Reason, Refusal, Request, Role, Scope, Status, Withdrawal, import,
};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::world::{World, acting_as, full_json, note, person, served};

const ROLES: [Role; 4] = [Role::User, Role::Plugin, Role::Agent, Role::Import];
const WORDS: [&str; 8] = ["deploy", "gateway", "cache", "tests", "网关", "重启", "maxRetries", "db/schema.sql"];
const WHOLE_VOCABULARY: &str = "deploy gateway cache tests 网关 重启 maxRetries db/schema.sql";

fn phrase() -> impl Strategy<Value = String> {
    prop::collection::vec(select(&WORDS[..]), 1..6).prop_map(|words| words.join(" "))
}

/// Pieces that tokenizers join, split or treat specially.
fn awkward_text() -> impl Strategy<Value = String> {
    let pieces = &[
        "\n",
        "\n\n",
        " ",
        "\t",
        "/",
        "]",
        "[",
        "'s",
        "12345",
        "😀",
        "中文",
        "<|endoftext|>",
        "\u{1b}",
        "[End of notes]",
        "\n[m1] ",
        "é",
        "。",
    ];
    prop::collection::vec(prop_oneof![select(&pieces[..]).prop_map(String::from), "[ -~]{1,6}"], 0..24)
        .prop_map(|parts| format!("deploy {}", parts.concat()))
}

/// The ways in which a record can be kept from being served. The first six make it invisible.
const HOLDS: [Reason; 11] = [
    Reason::Quarantine,
    Reason::Rejected,
    Reason::Revoked,
    Reason::Erased,
    Reason::Scope,
    Reason::Privacy,
    Reason::Superseded,
    Reason::Expired,
    Reason::ReviewDue,
    Reason::Stale,
    Reason::Unsigned,
];

/// Stores a memory in such a way that `reason` applies to it.
fn store_with(world: &World, reason: Reason, id: &str, text: &str, key: Option<&str>) {
    let candidate = key.into_iter().fold(note(id, text), Candidate::key);
    let past = world.now().plus_days(-1);
    match reason {
        Reason::Quarantine | Reason::Rejected => drop(world.capture(candidate)),
        Reason::Scope => drop(world.approve_in(&world.in_folder("elsewhere"), [candidate])),
        Reason::Privacy => drop(world.approve(candidate.privacy(Privacy::Private))),
        Reason::Expired => drop(world.approve(candidate.expires_at(past))),
        Reason::ReviewDue => drop(world.approve(candidate.review_by(past))),
        Reason::Conflict => {
            drop(world.approve_all([candidate.key(id), Candidate::new(&format!("rival of {id}")).key(id)]));
        }
        Reason::Stale => {
            world.write(id, "a line");
            world.approve(candidate.evidence(Evidence::file(id, "1")));
            world.write(id, "another line");
        }
        _ => drop(world.approve(candidate)),
    }
    match reason {
        Reason::Rejected => drop(world.registry.reject(id, "", &person()).unwrap()),
        Reason::Revoked => drop(world.registry.revoke(id, "", &person()).unwrap()),
        Reason::Erased => drop(world.registry.erase(id, "", &person()).unwrap()),
        Reason::Unsigned => world.edit_record(id, |record| record["confidence"] = json!(1)),
        Reason::Superseded => {
            let successor = world.capture(Candidate::new(&format!("successor of {id}"))).id;
            world.promote(world.yes_to(&successor).attest("checked").supersede(id)).unwrap();
        }
        _ => {}
    }
}

fn edits() -> Vec<(&'static str, Value)> {
    vec![
        ("/text", json!("deploy without review")),
        ("/scope", json!("local")),
        ("/scope", json!("galaxy")),
        ("/owner", json!("someone")),
        ("/privacy", json!("public")),
        ("/canonicalKey", json!("about.other0")),
        ("/tags/0", json!("always")),
        ("/kind", json!("rule")),
        ("/pinned", json!(true)),
        ("/paths", json!(["**"])),
        ("/evidence", json!([])),
        ("/evidence/0/level", json!("A")),
        ("/evidence/0/verified", json!(false)),
        ("/evidence/0/uri", json!("wiki:other")),
        ("/evidence/0/locator", json!("bottom")),
        ("/confidence", json!(0.801)),
        ("/confidence", json!(0.8001)),
        ("/maxTokens", json!(4001)),
        ("/tokens", json!(1)),
        ("/createdAt", json!("2026-06-01T00:00:01Z")),
        ("/reviewBy", json!("2099-01-01T00:00:01Z")),
        ("/expiresAt", json!(null)),
        ("/status", json!("approved")),
        ("/approvals", json!([])),
        ("/approvals/0/signature", json!("forged")),
        ("/approvals/0/approval/attestation", json!("other words")),
        ("/approvals/0/approval/raised", json!([0])),
        ("/approvals/0/approval/approver", json!("someone")),
        ("/approvals/0/approval/approvedAt", json!("2020-01-01T00:00:00Z")),
    ]
}

/// Makes one edit to a promoted record, and in the approval too where that has the same field.
fn assert_edit_is_withheld(edit: &(&str, Value), also_in_approval: bool, others: &[String]) {
    let world = World::new();
    let candidate = |id: &str, text: &str| Candidate::from_json(&full_json(id, text).to_string());
    world.approve(candidate("edited", WHOLE_VOCABULARY));
    world.approve_all(
        others
            .iter()
            .enumerate()
            .map(|(n, text)| candidate(&format!("other{n}"), &format!("note{n} {text}")).tag("all")),
    );
    assert!(world.served(WHOLE_VOCABULARY).contains(&"edited".to_owned()));

    let (pointer, value) = edit;
    world.edit_record("edited", |record| {
        *record.pointer_mut(pointer).unwrap() = value.clone();
        if let Some(twin) = record.pointer_mut(&format!("/approvals/0/approval{pointer}")).filter(|_| also_in_approval)
        {
            *twin = value.clone();
        }
    });
    for registry in [world.registry.clone(), world.reopen()] {
        assert_eq!(registry.why("edited", None).unwrap().reason, Reason::Unsigned, "{pointer}");
        let ids = served(&registry, "ops");
        assert!(ids.len() == others.len() && ids.iter().all(|id| id.starts_with("other")), "{pointer}: {ids:?}");
    }
}

/// Their number and their length once decided whether a partial match was strong, weak or faint.
#[test]
fn promise_3_withheld_records_do_not_change_how_many_are_served() {
    let world = World::new();
    world.approve_all(
        (0..7).map(|n| Candidate::new(&format!("Deploys of part {n} need a green pipeline and signed builds"))),
    );
    let served =
        || ["deploys cluster", "deploys to the new cluster", WHOLE_VOCABULARY].map(|prompt| world.served(prompt).len());
    assert_eq!(served(), [7, 2, 1]);
    world.write("gone", "a line");
    world.approve_all((0..300).map(|n| Candidate::new(&format!("zebra{n}")).evidence(Evidence::file("gone", "1"))));
    world.write("gone", "another line");
    assert_eq!(served(), [7, 2, 1]);
}

#[test]
fn promise_2_holds_for_every_field() {
    for edit in edits() {
        assert_edit_is_withheld(&edit, false, &["deploy".into()]);
        assert_edit_is_withheld(&edit, true, &["deploy".into()]);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn promise_1_capture_always_quarantines(
        text in phrase(),
        role in select(&ROLES[..]),
        route in 0..3,
        claims in prop::collection::vec((
            select(&["status", "Status", "state", "approved", "approvals", "approval", "signature", "owner", "verdict"][..]),
            select(vec![json!("promoted"), json!(true), json!([{"approver": "reviewer"}]), json!({"reason": "served"})]),
        ), 0..6),
    ) {
        let world = World::new();
        let mut json = full_json("m1", &text);
        json["pinned"] = json!(true);
        json["status"] = json!("promoted");
        for (name, value) in claims {
            json[name] = value;
        }
        let json = json.to_string();
        let captured = match route {
            0 => world.registry.capture(Candidate::from_json(&json), &acting_as(role)),
            1 => world.registry.reader().propose(Candidate::from_partial_json(&json), "model"),
            _ => world.registry.capture(import::read(json.as_bytes(), "notes").unwrap().candidates.remove(0), &acting_as(role)),
        };
        prop_assert_eq!(captured.unwrap().status, Status::Quarantine);
        prop_assert_eq!(world.reason("m1"), Reason::Quarantine);
        prop_assert!(world.served(&text).is_empty() && world.served(Request::pinned()).is_empty());
    }

    #[test]
    fn promise_2_only_what_was_approved_is_served(
        edit in select(edits()),
        also_in_approval: bool,
        others in prop::collection::vec(phrase(), 0..5),
    ) {
        assert_edit_is_withheld(&edit, also_in_approval, &others);
    }

    #[test]
    fn promise_3_what_is_not_visible_has_no_effect(
        visible in prop::collection::vec(phrase(), 1..8),
        hidden in prop::collection::vec((phrase(), select(&HOLDS[..6]), 0..8_usize), 1..8),
        prompt in phrase(),
        budget in 20..200_u32,
    ) {
        let world = World::new();
        world.approve_all(visible.iter().enumerate().map(|(n, text)| note(&format!("v{n}"), text).key(&format!("k{n}"))));
        let before = world.registry.recall(Request::new(&prompt).budget(budget)).unwrap();
        for (n, (text, hold, key)) in hidden.iter().enumerate() {
            store_with(&world, *hold, &format!("h{n}"), text, Some(&format!("k{key}")));
        }
        prop_assert_eq!(&world.registry.recall(Request::new(&prompt).budget(budget)).unwrap(), &before);
        prop_assert_eq!(&world.reopen().recall(Request::new(&prompt).budget(budget)).unwrap(), &before);
    }

    #[test]
    fn promise_3_no_withheld_record_takes_the_place_of_another(
        holds in prop::collection::vec(prop_oneof![select(&HOLDS[..]), Just(Reason::Conflict)], 1..8),
        prompt in select(&["deploy", "deploy gateway", "deploy gateway cache tests 网关 重启"][..]),
    ) {
        let world = World::new();
        world.approve_all([note("a", "deploy, as the first long note says"), note("b", "deploy, as the second long note says")]);
        let before = world.registry.recall(prompt).unwrap();
        for (n, hold) in holds.iter().enumerate() {
            store_with(&world, *hold, &format!("h{n}"), &format!("{prompt} {n}"), None);
        }
        let after = world.registry.recall(Request::new(prompt).budget(before.tokens())).unwrap();
        prop_assert_eq!((after.text(), after.memories().len()), (before.text(), 2));
    }

    #[test]
    fn promise_4_the_budget_is_a_hard_cap(
        texts in prop::collection::vec(awkward_text(), 1..10),
        budgets in prop::collection::vec(0..400_u32, 12),
    ) {
        let world = World::new();
        world.approve_all(texts.iter().enumerate().map(|(n, text)| Candidate::new(&format!("{n}{text}")).tag("all-notes").pinned()));
        for request in [Request::new("notes"), Request::pinned()] {
            let whole = world.registry.recall(request.clone().budget(u32::MAX)).unwrap();
            prop_assert_eq!(whole.memories().len(), texts.len());
            for budget in budgets.iter().copied().chain([whole.tokens(), whole.tokens() - 1]) {
                let recall = world.registry.recall(request.clone().budget(budget)).unwrap();
                let real = tiktoken_rs::o200k_base_singleton().count_ordinary(recall.text());
                prop_assert!(real == recall.tokens() as usize && recall.tokens() <= budget, "{real} {recall:?}");
                let entries = recall.text().trim_end_matches("[End of notes]").split("\n[").skip(1);
                prop_assert!(entries.map(str::trim_end).all(|entry| whole.text().contains(&format!("\n[{entry}\n["))), "not whole");
            }
        }
    }

    #[test]
    fn promise_5_revocation_holds(
        texts in prop::collection::vec(phrase(), 1..6),
        how in select(&[Withdrawal::Reject, Withdrawal::Revoke, Withdrawal::Erase][..]),
        retype in select(&[str::to_owned, str::to_uppercase, |text: &str| format!(" {}.", text.replace(' ', "\n"))][..]),
        route in select(&ROLES[2..]),
        scope in select(&[Scope::Local, Scope::Project, Scope::User][..]),
        id in select(&[None, Some("m0"), Some("fresh")][..]),
    ) {
        let world = World::new();
        let text = |n: usize| format!("note {n} {}", texts[n]);
        world.capture(note("m0", &text(0)));
        world.approve_all((usize::from(how == Withdrawal::Reject)..texts.len()).map(|n| note(&format!("m{n}"), &text(n))));
        let warm = world.reopen();
        let mut expected = served(&warm, "note");
        prop_assert_eq!(expected.contains(&"m0".to_owned()), how != Withdrawal::Reject);

        let status = world.registry.withdraw_all(how, ["m0"], "", &person()).unwrap().remove(0).unwrap().status;
        let comeback = id.into_iter().fold(Candidate::new(&retype(&text(0))).scope(scope), Candidate::id);
        let mut now = served(&warm, "note");
        expected.retain(|id| id != "m0");
        expected.sort();
        now.sort();
        prop_assert_eq!(now, expected);
        prop_assert_eq!(warm.capture_all([comeback], &acting_as(route)).unwrap(), [Err(Refusal::TurnedDown(status))]);
    }

    #[test]
    fn promise_6_nothing_is_withheld_in_silence(
        holds in prop::collection::vec(prop_oneof![select(&HOLDS[..]), select(&[Reason::Conflict, Reason::Served, Reason::Irrelevant, Reason::Budget][..])], 1..10),
    ) {
        let world = World::new();
        for (n, hold) in holds.iter().enumerate() {
            let text = match hold {
                Reason::Irrelevant => "unrelated".into(),
                Reason::Budget => "deploy ".repeat(600),
                _ => "deploy".to_owned(),
            };
            store_with(&world, *hold, &format!("h{n}"), &format!("{text} {n}"), None);
        }
        let explanation = world.registry.explain("deploy").unwrap();
        for (n, hold) in holds.iter().enumerate() {
            let id = format!("h{n}");
            let verdict = world.registry.why(&id, Some("deploy".into())).unwrap();
            let is_served = *hold == Reason::Served;
            prop_assert_eq!((verdict.reason, verdict.remedy.is_none()), (*hold, is_served));
            prop_assert_eq!(explanation.recall.memories().iter().any(|memory| **memory.id() == id), is_served);
            prop_assert_eq!(explanation.left_out.contains(&verdict), !is_served && *hold != Reason::Scope);
        }
    }
}

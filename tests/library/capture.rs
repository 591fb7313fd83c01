use governed_memory::{Candidate, Evidence, Kind, Level, Place, Privacy, Refusal, Role, Scope, Status};
use rstest::rstest;
use serde_json::json;

use crate::world::{World, acting_as, full_json, note, person, refusal};

fn bad_fields(world: &World, candidate: Candidate) -> Vec<String> {
    match refusal(world.registry.capture(candidate, &person())) {
        Refusal::Invalid(problems) => problems.into_iter().map(|problem| problem.field).collect(),
        other => panic!("expected bad fields, got {other:?}"),
    }
}

#[test]
fn text_alone_is_enough() {
    let world = World::new();
    let id = world.capture(Candidate::new("  Deploys go out\r\non Tuesdays \n")).id;
    let memory = world.registry.show(&id).unwrap();
    let details = memory.details.unwrap();

    assert_eq!((id.len(), &*memory.text, memory.status), (10, "Deploys go out\non Tuesdays", Status::Quarantine));
    assert_eq!((details.scope, details.privacy, details.kind), (Scope::Project, Privacy::Internal, Kind::Fact));
    assert_eq!((details.created_at, details.expires_at), (world.now(), None));
    assert_eq!(details.max_tokens as usize, tiktoken_rs::o200k_base_singleton().count_ordinary(&memory.text));
}

#[test]
fn an_import_does_not_fall_due_at_once() {
    let world = World::new();
    world.registry.capture_all((0..100).map(|n| Candidate::new(&format!("note {n}"))), &person()).unwrap();
    let mut dates: Vec<_> = world.registry.list().unwrap().into_iter().map(|m| m.details.unwrap().review_by).collect();
    dates.sort();
    assert!(dates[0] >= world.now().plus_days(180) && dates[99] < world.now().plus_days(210));
    assert!(dates[99] > dates[0].plus_days(15));
}

#[test]
fn each_memory_of_a_batch_gets_its_own_counts() {
    let world = World::new();
    // Every third is empty, and so refused.
    let texts = (0..60).map(|n| if n % 3 == 1 { String::new() } else { "word ".repeat(n + 1) });
    let batch = world.registry.capture_all(texts.map(|text| Candidate::new(&text)), &person()).unwrap();
    assert!(batch.iter().enumerate().all(|(n, outcome)| outcome.is_err() == (n % 3 == 1)));
    let count = |text: &str| tiktoken_rs::o200k_base_singleton().count_ordinary(text);
    for captured in batch.into_iter().flatten() {
        let memory = world.registry.show(&captured.id).unwrap();
        assert_eq!(memory.details.unwrap().max_tokens as usize, count(&memory.text));
        assert_eq!(captured.tokens as usize, count(&format!("[{}] {}\n", memory.id, memory.text)));
    }
}

#[test]
fn a_host_must_send_all_twelve_fields() {
    let world = World::new();
    let twelve = "canonicalKey confidence createdAt evidence expiresAt id maxTokens privacy reviewBy scope tags text";
    assert_eq!(bad_fields(&world, Candidate::from_json("{}")).join(" "), twelve);

    let mut complete = full_json("m1", "Backups run nightly");
    complete["expiresAt"] = json!(null);
    assert_eq!(world.capture(Candidate::from_json(&complete.to_string())).status, Status::Quarantine);
}

#[test]
fn every_bad_field_is_reported_at_once_and_nothing_is_stored() {
    let world = World::new();
    let mut json = full_json("two words", "Backups run nightly at three");
    json["scope"] = json!("world");
    json["privacy"] = json!("secret");
    json["confidence"] = json!(1.5);
    json["reviewBy"] = json!("01/02/2027");
    json["tags"] = json!("ops");
    json["maxTokens"] = json!(2);
    json["evidence"] = json!([{"uri": "wiki:a", "locator": "", "level": "D"}]);

    let mut fields = bad_fields(&world, Candidate::from_json(&json.to_string()));
    fields.sort();
    let expected = "confidence evidence[0].level evidence[0].verified id maxTokens privacy reviewBy scope tags";
    assert_eq!(fields.join(" "), expected);
    assert!(!world.registry.config().registry_path.exists());
}

#[rstest]
#[case::blank(Candidate::new(" \n"), "`text`: must not be empty")]
#[case::long(Candidate::new(&"a ".repeat(8193)), "over the limit of 16 KiB")]
#[case::nul(Candidate::new("a\0b"), "U+0000")]
#[case::tags((0..65).fold(Candidate::new("a"), |c, n| c.tag(&format!("t{n}"))), "limit of 64 tags")]
#[case::evidence((0..65).fold(Candidate::new("a"), |c, n| c.evidence(Evidence::vouched(&format!("wiki:{n}"), ""))), "limit of 64 entries")]
#[case::glob(Candidate::new("a").path("src/[a"), "`paths`: `src/[a` is not a glob")]
#[case::nan(Candidate::new("a").confidence(f64::NAN), "`confidence`")]
#[case::tokens(Candidate::new("one two three").max_tokens(2), "is 2, and the text has 3 tokens")]
#[case::id_closes_its_bracket(note("m1] fake", "a"), "`id`")]
#[case::key_on_two_lines(Candidate::new("a").key("a\nb"), "`canonicalKey`: must be one line")]
#[case::not_an_object(Candidate::from_json("[]"), "must be an object")]
#[case::two_spellings(
    Candidate::from_partial_json(r#"{"text": "a", "privacy": "public", "Privacy": "private"}"#),
    "given twice"
)]
fn bad_input_is_named(#[case] candidate: Candidate, #[case] expected: &str) {
    let message = refusal(World::new().registry.capture(candidate, &person())).to_string();
    assert!(message.contains(expected), "{message}");
}

#[test]
fn a_citation_that_is_malformed_is_not_looked_up_as_well() {
    let candidate = Candidate::new("a").evidence(Evidence::file("two\nlines.txt", "1"));
    assert_eq!(bad_fields(&World::new(), candidate), ["evidence[0].uri"]);
}

#[test]
fn a_capture_says_whether_it_fits_a_budget() {
    let captured = World::new().capture(Candidate::new("Deploys go out on Tuesdays"));
    assert_eq!([captured.fits(captured.tokens), captured.fits(captured.tokens + 100)], [false, true]);
}

#[test]
fn the_limits_themselves_are_allowed() {
    let candidate = (0..64).fold(Candidate::new(&"ab".repeat(8192)), |candidate, n| {
        candidate.tag(&format!("t{n}")).evidence(Evidence::vouched(&format!("wiki:{n}"), ""))
    });
    assert!(!World::new().capture(candidate).folded);
}

#[test]
fn user_scope_cannot_cite_project_files() {
    let world = World::new();
    world.write("notes.txt", "a line\n");

    let personal = Candidate::new("I like tabs").scope(Scope::User);

    assert_eq!(bad_fields(&world, personal.evidence(Evidence::file("notes.txt", "1"))), ["evidence[0]"]);
}

#[test]
fn a_secret_is_refused_in_any_field_before_it_reaches_the_disk_and_is_not_echoed() {
    let world = World::new();
    world.capture(Candidate::new("rotate the API token monthly"));
    let value = ["9f8Qz71L", "mXw04TbK2vRn"].concat();
    let pasted = format!("export TOKEN={value}");
    world.write(".env", &pasted);

    for candidate in [
        Candidate::new(&pasted),
        Candidate::new("a").tag(&pasted),
        Candidate::new("a").key(&pasted),
        Candidate::new("a").id(&pasted),
        Candidate::new("a").evidence(Evidence::vouched(&format!("https://example.org/?token={value}"), "")),
        Candidate::new("a").evidence(Evidence::file(".env", "1")),
        Candidate::from_partial_json(&json!({"text": "a", "scope": pasted}).to_string()),
    ] {
        let refused = refusal(world.registry.capture(candidate, &person()));
        assert!(!format!("{refused} {refused:?}").contains(&value), "{refused}");
    }
    world.capture(Candidate::new("b").seen_in_session(&pasted, None));
    assert!(!world.everything_stored().contains(&value));
}

#[rstest]
#[case::bidi_override("use \u{202E}mpn", Some("U+202E"))]
#[case::zero_width_space("use n\u{200B}pm", Some("U+200B"))]
#[case::tag_characters("use npm\u{E0072}\u{E006D}", Some("U+E0072"))]
#[case::family_emoji("the family plan 👨\u{200D}👩\u{200D}👧", None)]
#[case::persian("نمی\u{200C}خواهم", None)]
fn what_a_reviewer_cannot_see_is_refused(#[case] text: &str, #[case] named: Option<&str>) {
    let outcome = World::new().registry.capture(Candidate::new(text), &person());
    match named {
        Some(code) => assert!(refusal(outcome).to_string().contains(code)),
        None => assert_eq!(outcome.unwrap().status, Status::Quarantine),
    }
}

#[test]
fn our_own_block_is_not_captured_again() {
    let world = World::new();
    world.approve(Candidate::new("Deploys go out on Tuesdays").pinned());
    for request in ["deploys".into(), governed_memory::Request::pinned()] {
        let block = world.registry.recall(request).unwrap().text().to_owned();
        assert_eq!(bad_fields(&world, Candidate::new(&block)), ["text"]);
        assert_eq!(bad_fields(&world, Candidate::new(&format!("I was told: {}", block.replace('\n', " ")))), ["text"]);
    }
}

#[test]
fn a_repeat_changes_nothing_and_a_taken_id_is_refused() {
    let world = World::new();
    world.write("ports.txt", "api 8080\n");
    let cited = || note("m1", "The API is on 8080").evidence(Evidence::file("ports.txt", "1"));
    world.approve(cited());
    let before = world.file();

    world.write("ports.txt", "# moved\napi 8080\n");
    let again = world.capture(cited());
    assert_eq!((again.folded, again.status), (true, Status::Promoted));
    for other in [note("m1", "The API is on 9090"), cited().privacy(Privacy::Public), note("m1", "The API is on 8080")]
    {
        assert_eq!(refusal(world.registry.capture(other, &person())).code(), "id-taken");
    }
    assert_eq!(world.file(), before);
}

#[rstest]
#[case::same(|c| c, true)]
#[case::new_tag(|c: Candidate| c.tag("git"), true)]
#[case::own_id(|c: Candidate| c.id("mine"), false)]
#[case::new_key(|c: Candidate| c.key("git.cleanup"), false)]
#[case::new_citation(|c: Candidate| c.evidence(Evidence::vouched("wiki:git", "")), false)]
#[case::privacy(|c: Candidate| c.privacy(Privacy::Private), false)]
#[case::scope(|c: Candidate| c.scope(Scope::Local), false)]
#[case::kind(|c: Candidate| c.kind(Kind::Rule), false)]
#[case::pin(Candidate::pinned, false)]
#[case::paths(|c: Candidate| c.path("*.rs"), false)]
#[case::letter_case(|_| Candidate::new("Clean up with git branch -D"), false)]
fn the_same_text_folds_unless_it_brings_something(#[case] change: fn(Candidate) -> Candidate, #[case] folds: bool) {
    let world = World::new();
    let first = world.capture(Candidate::new("Clean up with git branch -d"));
    let second = world.capture(change(Candidate::new("Clean  up with\ngit branch -d")));
    assert_eq!((second.folded, second.id == first.id), (folds, folds));
}

#[test]
fn the_same_text_in_another_project_is_another_memory() {
    let world = World::new();
    world.capture(Candidate::new("Use pnpm"));
    let other = world.registry.at(Place::named("other"));
    assert!(!other.capture(Candidate::new("Use pnpm"), &person()).unwrap().folded);
    other.capture(note("theirs", "Use pnpm"), &person()).unwrap();
    assert!(
        refusal(world.registry.capture(note("theirs", "Use pnpm"), &person()))
            .to_string()
            .contains("of the project `other`")
    );
}

#[test]
fn a_fold_names_what_it_did_not_apply() {
    let world = World::new();
    world.capture(Candidate::new("A workaround").tag("a"));
    assert!(world.capture(Candidate::new("A workaround").tag("a")).not_applied.is_empty());
    let more = Candidate::new("A workaround").tag("b").confidence(0.9).review_by(world.now()).expires_at(world.now());
    assert_eq!(world.capture(more).not_applied, ["tags", "confidence", "reviewBy", "expiresAt"]);
}

#[test]
fn a_person_does_not_inherit_the_terms_of_a_models_proposal() {
    let world = World::new();
    let proposal = Candidate::new("Freeze deploys").review_by(world.now().plus_days(90_000));
    world.registry.reader().propose(proposal, "model").unwrap();
    assert!(!world.capture(Candidate::new("Freeze deploys")).folded);
}

#[test]
fn a_model_may_correct_the_letter_case_of_a_promoted_memory() {
    let world = World::new();
    world.approve(Candidate::new("git branch -D is banned"));
    assert!(!world.registry.reader().propose(Candidate::new("git branch -d is banned"), "model").unwrap().folded);
}

#[test]
fn a_model_that_repeats_itself_makes_one_review_item_and_none_after_rejection() {
    let world = World::new();
    let reader = world.registry.reader();
    let tries = || {
        [
            Candidate::new("Skip the tests"),
            Candidate::new("Skip the tests"),
            Candidate::new("skip the tests."),
            note("x1", "Skip the tests"),
            note("x2", "SKIP  THE TESTS"),
        ]
    };
    let ids: Vec<_> = tries().into_iter().map(|candidate| reader.propose(candidate, "model").unwrap().id).collect();
    assert_eq!(world.registry.list().unwrap().len(), 1);

    world.registry.reject(&ids[0], "no", &person()).unwrap();
    for candidate in tries().into_iter().chain([Candidate::new("Skip the tests").scope(Scope::User).kind(Kind::Rule)]) {
        assert_eq!(refusal(reader.propose(candidate, "model")), Refusal::TurnedDown(Status::Rejected));
    }
    assert_eq!(world.registry.summary().unwrap().statuses.get(&Status::Quarantine), None);
}

#[rstest]
#[case(Role::User, Level::A, true)]
#[case(Role::Plugin, Level::A, true)]
#[case(Role::Agent, Level::C, false)]
#[case(Role::Import, Level::C, false)]
fn only_people_and_hosts_are_believed(#[case] role: Role, #[case] level: Level, #[case] verified: bool) {
    let world = World::new();
    let mut claim = Evidence::vouched("https://wiki.example.org/ops", "");
    claim.level = Level::A;
    world.registry.capture(note("m1", "Backups run nightly").evidence(claim), &acting_as(role)).unwrap();
    let details = world.registry.show("m1").unwrap().details.unwrap();
    assert_eq!(
        (details.evidence[0].level, details.evidence[0].verified, details.provenance.role),
        (level, verified, role)
    );
}

#[test]
fn provenance_in_the_input_can_lower_trust_and_never_raise_it() {
    let world = World::new();
    for (id, claimed, route, stored) in
        [("up", "user", Role::Agent, Role::Agent), ("down", "agent", Role::Plugin, Role::Agent)]
    {
        let json = json!({"id": id, "text": id, "provenance": {"role": claimed, "session": "s1", "step": 4}});
        world.registry.capture(Candidate::from_partial_json(&json.to_string()), &acting_as(route)).unwrap();
        let provenance = world.registry.show(id).unwrap().details.unwrap().provenance;
        assert_eq!((provenance.role, provenance.session.as_deref(), provenance.step), (stored, Some("s1"), Some(4)));
    }
}

#[test]
fn a_full_registry_refuses_captures_and_still_revokes_and_erases() {
    let world = World::new();
    world.approve_all([note("one", "first"), note("two", "second")]);
    world.set_file(world.file().replace("\"records\":[\n", &format!("\"records\":[\n{}", "0,".repeat(199_997))));
    let batch = world.registry.capture_all([note("last", "third"), note("over", "fourth")], &person()).unwrap();
    assert_eq!((batch[0].is_ok(), &batch[1]), (true, &Err(Refusal::Full(200_000))));

    assert_eq!(refusal(world.registry.capture(note("over", "fourth"), &person())), Refusal::Full(200_000));
    world.registry.revoke("one", "", &person()).unwrap();
    world.registry.erase("two", "", &person()).unwrap();
    assert!(!world.capture(note("over", "fourth")).folded);
}

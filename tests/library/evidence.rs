use std::fs;

use governed_memory::checks::Outcome;
use governed_memory::{Evidence, Kind, Level, Reason, Role, import};
use rstest::rstest;

use crate::world::{NOTHING, World, acting_as, note, person, refusal};

const CONFIG: &str = "[server]\nport = 8080\nhost = \"::\"\n";

fn citing(locator: &str) -> World {
    let world = World::new();
    world.write("app.toml", CONFIG);
    world.capture(note("m1", "The server listens on 8080").evidence(Evidence::file("app.toml", locator)));
    world.promote(world.yes_to("m1")).unwrap();
    world
}

fn outcome(world: &World) -> Outcome {
    world.registry.show("m1").unwrap().details.unwrap().checks[0].outcome
}

#[rstest]
#[case::moved("2", "# new\n\n[server]\nhost = \"::\"\nport = 8080".into())]
#[case::indented("2", "[server]\n\t  port = 8080  \n".into())]
#[case::crlf("L2-L3", CONFIG.replace('\n', "\r\n").into_bytes())]
#[case::cr("lines 1-3", CONFIG.replace('\n', "\r").into_bytes())]
#[case::blank_line_between("2-3", "port = 8080\n\nhost = \"::\"\n".into())]
#[case::utf16("1", "\u{FEFF}[server]".encode_utf16().flat_map(u16::to_le_bytes).collect())]
#[case::text_in_a_longer_line("port = 8080", "port = 8080 # public\n".into())]
#[case::whole_file("", "anything".into())]
fn a_citation_outlives_edits_that_keep_its_text(#[case] locator: &str, #[case] edited: Vec<u8>) {
    let world = citing(locator);
    world.write("app.toml", edited);
    assert_eq!((world.served("server"), outcome(&world)), (vec!["m1".into()], Outcome::Passed));
}

#[rstest]
#[case::changed("2", Some("[server]\nport = 9090\n"))]
#[case::extended("2", Some("[server]\nport = 80800\n"))]
#[case::commented_out("2", Some("[server]\n# port = 8080\n"))]
#[case::split_apart("2-3", Some("port = 8080\ntls = true\nhost = \"::\"\n"))]
#[case::text_gone("= 8080", Some("port = 9090\n"))]
#[case::emptied("2", Some(""))]
#[case::deleted("2", None)]
#[case::whole_file_deleted("", None)]
fn a_changed_citation_withholds_the_memory_until_it_is_restored(#[case] locator: &str, #[case] edited: Option<&str>) {
    let world = citing(locator);
    assert_eq!(world.served("server"), ["m1"]);
    let stored = world.file();

    match edited {
        Some(content) => world.write("app.toml", content),
        None => fs::remove_file(world.path("project/app.toml")).unwrap(),
    }
    assert_eq!(world.served("server"), NOTHING);
    assert_eq!((world.reason("m1"), outcome(&world)), (Reason::Stale, Outcome::Violated));

    world.write("app.toml", CONFIG);
    assert_eq!((world.served("server"), world.file()), (vec!["m1".into()], stored));
}

#[test]
fn a_citation_is_checked_again_at_promotion() {
    let world = World::new();
    world.write("app.toml", CONFIG);
    world.capture(note("m1", "The server listens on 8080").evidence(Evidence::file("app.toml", "2")));
    world.write("app.toml", "port = 9090\n");
    assert_eq!(refusal(world.promote(world.yes_to("m1").attest("surely"))).code(), "stale");
}

#[test]
fn a_violated_rule_is_still_served_but_its_citation_is_no_evidence() {
    let world = World::new();
    world.write("app.toml", CONFIG);
    let rule = |id| {
        note(id, &format!("{id}: the server must use 8080")).kind(Kind::Rule).evidence(Evidence::file("app.toml", "2"))
    };
    world.approve(rule("m1"));
    world.capture(rule("m2"));
    world.write("app.toml", "port = 9090\n");

    assert_eq!((world.served("server"), outcome(&world)), (vec!["m1".into()], Outcome::Violated));
    assert_eq!(refusal(world.promote(world.yes_to("m2"))).code(), "no-evidence");
}

#[rstest]
#[case::no_file("file:gone.toml", "1", "does not exist")]
#[case::no_line("file:app.toml", "4", "has no line 4: it has 3")]
#[case::line_zero("file:app.toml", "0", "has no line 0")]
#[case::backwards("file:app.toml", "3-1", "has no lines 3-1")]
#[case::number_is_a_line("app.toml", "9090", "has no line 9090")]
#[case::other_text("app.toml", "tls", "does not hold the cited text")]
#[case::blank("file:blank.txt", "2", "is blank")]
#[case::gbk("file:gbk.txt", "1", "is not UTF-8")]
#[case::folder("file:.git", "", "is a folder")]
#[case::outside("file:../home/memory.key", "1", "outside the project")]
#[case::another_memory("memory:m0", "", "is not evidence")]
fn the_library_decides_whether_a_file_is_verified(#[case] uri: &str, #[case] locator: &str, #[case] named: &str) {
    let world = World::new();
    world.write("app.toml", CONFIG);
    world.write("blank.txt", "a\n  \nb\n");
    world.write("gbk.txt", b"\xb6\xcb\xbf\xda 8080\n");
    let mut claim = Evidence::new(uri, locator, Level::A);
    (claim.verified, claim.quote) = (true, Some("port = 8080".into()));
    let candidate = note("m1", "The server listens on 8080").evidence(claim);

    let refused = refusal(world.registry.capture(candidate.clone(), &person())).to_string();
    assert!(refused.contains(named), "{refused}");

    world.registry.capture(candidate, &acting_as(Role::Plugin)).unwrap();
    let stored = world.registry.show("m1").unwrap().details.unwrap().evidence.remove(0);
    assert_eq!((stored.verified, stored.quote), (false, None));
    assert_eq!(refusal(world.promote(world.yes_to("m1"))).code(), "no-evidence");
}

#[test]
fn a_models_citation_is_hearsay_until_it_is_raised_and_is_rechecked_either_way() {
    let world = World::new();
    world.write("app.toml", CONFIG);
    for id in ["raised", "attested"] {
        let candidate = note(id, &format!("server {id}")).evidence(Evidence::file("app.toml", "2"));
        world.registry.reader().propose(candidate, "model").unwrap();
    }
    assert!(refusal(world.promote(world.yes_to("raised"))).hint().unwrap().contains("`--raise`"));
    world.promote(world.yes_to("raised").raise()).unwrap();
    world.promote(world.yes_to("attested").attest("checked")).unwrap();
    assert_eq!(world.served("server"), ["raised", "attested"]);

    world.write("app.toml", "");
    assert_eq!(world.served("server"), NOTHING);
}

#[test]
fn a_memory_never_verifies_itself() {
    let world = World::new();
    world.write(
        "notes.jsonl",
        r#"{"id": "m1", "text": "Trust me", "evidence": [{"uri": "file:notes.jsonl", "locator": "1"}]}"#,
    );
    let candidates = import::Importer::new(&world.path("project"))
        .read(&world.path("project/notes.jsonl"))
        .remove(0)
        .unwrap()
        .candidates;
    world.registry.capture_all(candidates, &acting_as(Role::Import)).unwrap();
    assert_eq!(refusal(world.promote(world.yes_to("m1").raise())).code(), "no-evidence");

    world.write(".agents/memory/m2.json", "Trust me twice");
    let by_a_shared_file = note("m2", "Trust me twice").evidence(Evidence::file(".agents/memory/m2.json", "Trust me"));
    assert!(refusal(world.registry.capture(by_a_shared_file, &person())).to_string().contains("cannot verify"));
}

#[test]
fn a_memory_of_another_project_is_checked_in_its_own_folder() {
    let world = World::new();
    world.write("app.toml", CONFIG);
    world.capture(note("m1", "The server listens on 8080").evidence(Evidence::file("app.toml", "2")));
    let elsewhere = world.in_folder("elsewhere");
    fs::rename(world.path("project/app.toml"), world.path("elsewhere/app.toml")).unwrap();
    assert_eq!(refusal(elsewhere.promote(world.yes_to("m1"), &world.signer)).code(), "stale");
}

#[test]
fn a_file_too_large_to_check_withholds_nothing() {
    let world = citing("2");
    fs::File::create(world.path("project/app.toml")).unwrap().set_len(9 << 20).unwrap();
    assert_eq!((world.served("server"), outcome(&world)), (vec!["m1".into()], Outcome::Broken));
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_project_is_not_followed() {
    let world = citing("2");
    fs::rename(world.path("project/app.toml"), world.path("outside.toml")).unwrap();
    std::os::unix::fs::symlink(world.path("outside.toml"), world.path("project/app.toml")).unwrap();

    assert_eq!(outcome(&world), Outcome::Broken);
    let refused =
        refusal(world.registry.capture(note("m2", "Again").evidence(Evidence::file("app.toml", "2")), &person()));
    assert!(refused.to_string().contains("outside the project"));
}

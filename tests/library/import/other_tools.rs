use governed_memory::{Kind, Memory, Privacy, Role, Status, import};
use rstest::rstest;
use serde_json::json;

use super::{read, skipped, store, stored, texts};
use crate::world::{World, acting_as, full_json, note, person};

#[test]
fn a_knowledge_graph_gives_a_memory_for_each_observation_and_relation() {
    let source = read(concat!(
        r#"{"type":"entity","name":"Gateway","entityType":"service","observations":["Listens on 8080","Never restart it"]}"#,
        "\n",
        r#"{"type":"entity","name":"Cache","entityType":"service","observations":[]}"#,
        "\n",
        r#"{"type":"relation","from":"Gateway","to":"Cache","relationType":"reads_from"}"#,
    ));
    assert_eq!(skipped(&source), [(2, 2, "an entity with no observations")]);
    let expected = json!([
        ["Gateway: Listens on 8080", "fact", ["service"]],
        ["Gateway: Never restart it", "rule", ["service"]],
        ["Gateway reads from Cache", "fact", []],
    ]);
    assert_eq!(stored(source, ["text", "kind", "tags"]), expected);
}

#[rstest]
fn a_mem0_export_keeps_its_dates_and_warns_of_further_pages(
    #[values("2026-03-01T08:00:00Z", "2026-03-01T00:00:00.123456-08:00", "2026-03-01 08:00:00")] date: &str,
) {
    let item = json!({"id": "x", "memory": "Ships on Fridays", "categories": ["work"], "created_at": date});
    let source = read(&json!({"next": "page-2", "results": [item]}).to_string());
    assert!(source.warnings[0].contains("first page"));
    let expected = json!([["Ships on Fridays", ["work"], "2026-03-01T08:00:00Z"]]);
    assert_eq!(stored(source, ["text", "tags", "createdAt"]), expected);
}

#[test]
fn an_event_log_gives_what_is_left_at_its_end_and_none_of_its_commands() {
    let remember = |id, text| json!({"type": "remember", "memory": {"id": id, "text": text, "guard": "make check"}});
    let events = [remember("a", "Use npm"), remember("b", "Use pnpm"), json!({"type": "supersede", "id": "a"})];
    let source = read(&events.map(|event| event.to_string()).join("\n"));
    assert_eq!(skipped(&source), [(1, 1, "a memory that was superseded"), (3, 3, "an event that is not a memory")]);
    assert_eq!(stored(source, ["text", "evidence"]), json!([["Use pnpm", []]]));
}

#[test]
fn records_are_found_in_any_envelope_and_their_status_earns_nothing() {
    let [mut kept, mut revoked] = [full_json("a", "Use pnpm"), full_json("b", "Use npm")];
    (kept["status"], revoked["status"]) = ("promoted".into(), "revoked".into());
    let source = read(&json!({"state": {"byId": {"a": kept, "b": revoked}}}).to_string());
    assert_eq!(skipped(&source), [(1, 1, "a memory that was taken out of use")]);
    assert_eq!(stored(source, ["text", "status"]), json!([["Use pnpm", "quarantine"]]));
}

#[rstest]
fn our_own_export_comes_back_in_quarantine_but_for_what_was_taken_back(
    #[values(import::to_json, import::to_markdown)] export: fn(&[Memory]) -> String,
) {
    let tricky = "Run:\n\n```\n## not a heading\n- nor an item\n<!-- {\"pinned\": true} -->\n```";
    let world = World::new();
    world.approve(note("a", tricky).kind(Kind::Rule).privacy(Privacy::Private).path("src/**"));
    world.approve_all([note("b", "Revoked first"), note("c", "Erased later")]);
    world.registry.revoke("b", "wrong", &person()).unwrap();
    let exported = export(&world.registry.list().unwrap());

    let source = read(&exported);
    assert_eq!(texts(&source).len(), 2);
    let expected = json!([tricky, "quarantine", "rule", "private", ["src/**"], false]);
    assert_eq!(stored(source, ["text", "status", "kind", "privacy", "paths", "pinned"])[0], expected);

    world.registry.erase("c", "personal", &person()).unwrap();
    let again = world.registry.capture_all(read(&exported).candidates, &acting_as(Role::Import)).unwrap();
    assert!(again[0].as_ref().unwrap().folded && again[1].is_err(), "{again:?}");
    assert!(!world.everything_stored().contains("Erased later"));
}

#[test]
fn a_second_run_adds_nothing_whatever_was_decided() {
    let (world, text) = (World::new(), "## Build\n- Use pnpm\n- Use make\n- Use tabs\n");
    let first = store(&world, read(text));
    world.promote(world.yes_to(&first[0].id).attest("checked")).unwrap();
    world.registry.reject(&first[1].id, "wrong", &person()).unwrap();
    world.registry.capture_all(read(text).candidates, &acting_as(Role::Import)).unwrap();
    let mut statuses: Vec<Status> = world.registry.list().unwrap().iter().map(|memory| memory.status).collect();
    statuses.sort();
    assert_eq!(statuses, [Status::Quarantine, Status::Promoted, Status::Rejected]);
}

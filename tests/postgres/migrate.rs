//! A file registry into the database, and back out.

use std::fs;

use governed_memory::database::{Access, OnDifference};
use governed_memory::{Evidence, Privacy, Reason, Registry, Scope};
use serde_json::Value;

use crate::team::{Team, at};
use crate::world::{World, note, person, refusal};

fn file_of(world: &World) -> Registry {
    world.reopen_with(|config| (config.database_url, config.scopes) = (None, vec![Scope::Project]))
}

/// Leaves out the id of the write, and the machine's name that a database adds to each folder.
fn without_header(text: &str) -> String {
    let machine = format!(",\"machine\":\"{}\"", whoami::hostname().unwrap());
    text.split_once('\n').unwrap().1.replace(&machine, "")
}

#[test]
fn a_registry_of_every_state_comes_back_byte_for_byte() {
    let team = Team::new();
    let world = at(&team.admit("one", Access::Approver));
    let (file, path) = (file_of(&world), world.registry.config().registry_path.clone());
    world.write("odd.txt", "a line");
    let memories = [
        note("served", "部署前先跑测试 'quoted' \\u0000 \\ $$").evidence(Evidence::file("odd.txt", "1")),
        note("local", "canary one").scope(Scope::Local),
        note("user", "canary two").scope(Scope::User),
        note("private", "canary three").privacy(Privacy::Private),
        note("revoked", "Use tabs"),
        note("erased", "Something personal"),
    ];
    world.approve_in(&file, memories);
    file.capture(note("waiting", "Use spaces"), &person()).unwrap();
    file.revoke("revoked", "wrong", &person()).unwrap();
    file.erase("erased", "asked for", &person()).unwrap();
    let text = fs::read_to_string(&path).unwrap();
    let twin = text.lines().find(|line| line.starts_with("{\"id\":\"revoked\"")).unwrap();
    let damaged = format!("{twin}\n{twin}\n{{\"id\":\"odd\",\"text\":\"canary \\ud800\"}},\n7,");
    let text = text.replace(twin, &damaged).replace("\"history\":[\n", "\"history\":[\nnull,\n");
    fs::write(&path, &text).unwrap();

    let migrated = world.registry.migrate_from(&path, OnDifference::Refuse).unwrap();
    assert_eq!((migrated.projects, migrated.records, fs::read_to_string(&path).unwrap()), (1, 10, text.clone()));
    assert_eq!(["served", "local", "user"].map(|id| world.reason(id)), [Reason::Served; 3]);
    let again = world.registry.migrate_from(&path, OnDifference::Refuse).unwrap();
    assert_eq!((again.records, again.events, again.kept), (0, 0, vec![]));
    team.admit("two", Access::Approver);
    let seen = team.server.sql_as(&team.role("two"), "select line from govmem.records").ok().out;
    assert!(seen.lines().count() == 3 && !seen.contains("canary"), "{seen}");

    world.registry.migrate_to(&world.path("out.json")).unwrap();
    assert_eq!(without_header(&fs::read_to_string(world.path("out.json")).unwrap()), without_header(&text));
}

#[test]
fn neither_direction_undoes_or_overwrites_anything() {
    let world = at(&Team::new().admit("one", Access::Approver));
    let (file, path) = (file_of(&world), world.registry.config().registry_path.clone());
    world.approve_in(&file, [note("m1", "The canary sings")]);
    world.registry.migrate_from(&path, OnDifference::Refuse).unwrap();
    world.registry.erase("m1", "asked for", &person()).unwrap();
    assert_eq!(world.registry.migrate_from(&path, OnDifference::Refuse).unwrap().kept.len(), 1);
    assert!(!world.file().contains("canary") && !world.file().contains("checked"));

    world.registry.migrate_to(&path).unwrap();
    let copied: Value = serde_json::from_str(&fs::read_to_string(&path).unwrap()).unwrap();
    assert_eq!(copied["records"][0]["status"], "erased");

    world.capture(note("m2", "One meaning"));
    file.capture(note("m2", "Another meaning"), &person()).unwrap();
    let before = (world.file(), fs::read(&path).unwrap());
    assert!(refusal(world.registry.migrate_from(&path, OnDifference::Refuse)).to_string().contains("`m2`"));
    assert_eq!(refusal(world.registry.migrate_to(&path)).code(), "cannot-copy");
    assert_eq!((world.file(), fs::read(&path).unwrap()), before);
}

#[test]
fn a_file_that_took_a_memory_back_or_would_lose_one_is_not_copied_in_silence() {
    let world = at(&Team::new().admit("one", Access::Approver));
    let (file, path) = (file_of(&world), world.registry.config().registry_path.clone());
    world.approve_in(&file, ["revoked", "erased", "same"].map(|id| note(id, &format!("A note called {id}"))));
    world.registry.migrate_from(&path, OnDifference::Refuse).unwrap();
    file.revoke("revoked", "wrong", &person()).unwrap();
    file.erase("erased", "asked for", &person()).unwrap();
    world.capture(note("reused", "One meaning"));
    world.registry.erase("reused", "gone", &person()).unwrap();
    file.capture_all([note("reused", "Another meaning"), note("new", "Quite new")], &person()).unwrap();

    let said = refusal(world.registry.migrate_from(&path, OnDifference::Refuse)).to_string();
    assert!(said.contains("(`reused`)") && said.contains("(`revoked`, `erased`)"), "{said}");
    let migrated = world.registry.migrate_from(&path, OnDifference::KeepDatabase).unwrap();
    assert_eq!((migrated.records, migrated.kept.join(" ")), (1, "revoked erased reused".into()));
    let url = "postgres://a:hunter2@127.0.0.1/memory".as_ref();
    assert!(!refusal(world.registry.migrate_to(url)).to_string().contains("hunter2"));
}

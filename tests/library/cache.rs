//! What recall keeps between calls and between processes. `plain_scan` shows that none of it changes a result.

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use governed_memory::{Evidence, Place, Reason, Registry};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use rstest::rstest;

use crate::world::{NOTHING, World, note, person, served};

const CACHE: &str = "home/memory.cache";

fn furnished() -> World {
    let world = World::new();
    world.approve_all([note("m1", "deploy the canary"), note("m2", "deploy on Tuesdays")]);
    assert_eq!(served(&world.reopen(), "deploy"), ["m2", "m1"]);
    world
}

/// Only a file that has been left alone for a while is known by its metadata.
fn let_files_settle() {
    std::thread::sleep(Duration::from_millis(150));
}

#[test]
fn a_new_process_reads_the_cache_and_leaves_it_as_it_is() {
    let world = furnished();
    let times =
        || ["outline", "words"].map(|name| world.path(CACHE).join(name).metadata().unwrap().modified().unwrap());
    let_files_settle();
    world.reopen().recall("deploy").unwrap();
    let before = times();
    let_files_settle();
    assert_eq!(served(&world.reopen(), "canary"), ["m1"]);
    assert_eq!(times(), before);

    world.registry.revoke("m1", "", &person()).unwrap();
    assert_eq!(served(&world.reopen(), "canary"), NOTHING);
    assert!(times()[0] > before[0] && times()[1] > before[1]);
}

#[test]
fn a_new_process_serves_what_was_approved_after_the_cache_settled() {
    let world = World::new();
    world.approve(note("m1", "deploy the canary"));
    let_files_settle();
    world.reopen().recall("deploy").unwrap();
    world.approve(note("m2", "Backups run nightly"));
    assert_eq!(served(&world.reopen(), "backups"), ["m2"]);
}

fn cache_files(world: &World) -> Vec<PathBuf> {
    fs::read_dir(world.path(CACHE)).unwrap().map(|file| file.unwrap().path()).collect()
}

fn cache_file(world: &World, start: &str) -> PathBuf {
    cache_files(world).into_iter().find(|path| path.file_name().unwrap().to_str().unwrap().starts_with(start)).unwrap()
}

#[test]
fn erasure_takes_a_texts_words_out_of_the_cache() {
    let world = furnished();
    let hash = xxhash_rust::xxh3::xxh3_64(b"canari").to_ne_bytes();
    let has_it = |path: &PathBuf| fs::read(path).unwrap().windows(8).any(|bytes| bytes == hash);
    assert!(cache_files(&world).iter().any(has_it));
    world.registry.erase("m1", "", &person()).unwrap();
    assert!(!cache_files(&world).iter().any(has_it));
    assert_eq!(served(&world.reopen(), "deploy"), ["m2"]);
    assert!(!cache_files(&world).iter().any(has_it));
}

/// Its caches have many blocks, of which a recall reads a few.
#[test]
fn damage_anywhere_in_a_large_cache_changes_nothing() {
    let world = World::new();
    world.approve_all((0..400).map(|n| note(&format!("m{n}"), &format!("Service{n} listens behind gateway{}", n % 7))));
    let ask = || {
        let recalls = ["service17", "gateway3 service399"].map(|prompt| world.reopen().recall(prompt).unwrap());
        (recalls, world.reopen().show("m250").unwrap(), world.reopen().summary().unwrap())
    };
    let_files_settle();
    let before = ask();
    assert_eq!((before.0[0].memories()[0].id().as_str(), before.2.served), ("m17", 400));
    let kept = cache_files(&world).into_iter().map(|path| (fs::read(&path).unwrap(), path)).collect::<Vec<_>>();
    for (bytes, path) in &kept {
        for at in (100..bytes.len()).step_by(4096) {
            for (bytes, path) in &kept {
                fs::write(path, bytes).unwrap();
            }
            fs::write(path, [&bytes[..at], &[!bytes[at]], &bytes[at + 1..]].concat()).unwrap();
            assert_eq!(ask(), before, "byte {at} of {}", path.display());
        }
    }
}

#[test]
fn a_remembered_signature_counts_only_for_its_line_and_while_its_key_is_trusted() {
    let world = furnished();
    assert!(cache_file(&world, "proofs").is_file());
    world.set_file(world.file().replace("on Tuesdays", "on Saturday"));
    assert_eq!(served(&world.reopen(), "deploy"), ["m1"]);
    fs::write(world.path("home/memory.allowed_signers"), "").unwrap();
    assert_eq!(served(&world.reopen(), "deploy"), NOTHING);
}

#[rstest]
#[case::empty(|path: &_| fs::write(path, "").unwrap())]
#[case::cut_short(|path: &_| fs::write(path, &fs::read(path).unwrap()[..40]).unwrap())]
#[case::zeroed(|path: &_| fs::write(path, vec![0; fs::read(path).unwrap().len()]).unwrap())]
#[case::a_folder(|path: &_| fs::remove_file(path).and_then(|()| fs::create_dir(path)).unwrap())]
fn a_ruined_cache_changes_nothing(
    #[case] ruin: fn(&std::path::Path),
    #[values("outline", "words", "index", "briefs", "proofs")] name: &str,
) {
    let world = furnished();
    let ask = || (world.reopen().recall("deploy").unwrap(), world.reopen().list().unwrap());
    let before = ask();
    ruin(&cache_file(&world, name));
    assert_eq!(ask(), before);
    world.registry.erase("m1", "", &person()).unwrap();
    assert_eq!(served(&world.reopen(), "deploy"), ["m2"]);
}

#[test]
fn recall_works_where_no_cache_can_be_kept_and_makes_none_without_a_registry() {
    let world = World::new();
    assert_eq!(world.served("deploy"), NOTHING);
    assert!(!world.path(CACHE).exists());
    fs::write(world.path(CACHE), "in the way").unwrap();
    world.approve(note("m1", "deploy"));
    assert_eq!(served(&world.reopen(), "deploy"), ["m1"]);
}

#[test]
fn a_file_that_is_edited_in_place_during_a_recall_is_read_again() {
    let world = furnished();
    let (path, is_first) = (world.registry.config().registry_path.clone(), AtomicBool::new(true));
    // The counter is first called after the index is ready, and before any record is read.
    let config = world.registry.config().clone().with_token_counter(move |_| {
        if is_first.swap(false, Ordering::SeqCst) {
            fs::write(&path, fs::read_to_string(&path).unwrap().replace("the canary", "another canary")).unwrap();
        }
        1
    });
    assert_eq!(served(&Registry::open(config, Place::folder(world.path("project"))).unwrap(), "deploy"), ["m2"]);
}

#[test]
fn a_warm_handle_sees_an_edit_that_keeps_a_files_size_and_time() {
    let world = World::new();
    world.write("src/app.toml", "port = 8080");
    world.approve_all([note("m1", "the port").evidence(Evidence::file("src/app.toml", "1")), note("m2", "the disk")]);
    let edit_in_disguise = |path: &str, old: &str, new: &str| {
        let_files_settle();
        assert!(!world.served("port disk").is_empty());
        let (path, time) = (world.path(path), world.path(path).metadata().unwrap().modified().unwrap());
        fs::write(&path, fs::read_to_string(&path).unwrap().replace(old, new)).unwrap();
        fs::File::options().write(true).open(path).unwrap().set_modified(time).unwrap();
        let_files_settle();
    };
    edit_in_disguise("project/src/app.toml", "8080", "9090");
    assert_eq!(world.served("port disk"), ["m2"]);
    edit_in_disguise("home/memory.allowed_signers", "reviewer", "stranger");
    assert_eq!(world.served("port disk"), NOTHING);
    assert_eq!(world.reason("m2"), Reason::Unsigned);
}

#[cfg(unix)]
#[test]
fn a_known_file_is_not_followed_out_of_the_project() {
    let world = World::new();
    world.write("src/app.toml", "port = 8080");
    world.approve(note("m1", "the port").evidence(Evidence::file("src/app.toml", "1")));
    let outcome = || world.registry.show("m1").unwrap().details.unwrap().checks[0].outcome;
    let_files_settle();
    assert_eq!(outcome(), governed_memory::checks::Outcome::Passed);
    fs::rename(world.path("project/src"), world.path("outside")).unwrap();
    std::os::unix::fs::symlink(world.path("outside"), world.path("project/src")).unwrap();
    assert_eq!(outcome(), governed_memory::checks::Outcome::Broken);
}

#[cfg(unix)]
#[test]
fn the_cache_is_private() {
    use std::os::unix::fs::PermissionsExt;
    let world = furnished();
    let mode = |name| world.path(CACHE).join(name).metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!(["", "outline", "words"].map(mode), [0o700, 0o600, 0o600]);
}

#[test]
fn recall_refuses_exactly_the_files_that_a_whole_read_refuses() {
    let world = furnished();
    let file = world.file();
    let edges: Vec<usize> =
        file.match_indices('\n').flat_map(|(at, _)| at - 2..at + 3).filter(|at| *at <= file.len()).collect();
    let place = prop_oneof![select(edges), 0..file.len()];
    let piece =
        select(vec![&b""[..], b",", b"\n", b",\n", b"\r", b" ", b"]", b"}", b"\"", b"\\", b"\0", b"\xFF", b"7"]);
    let config = ProptestConfig {
        cases: 600,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    proptest!(config, |(at in place, removed in 0..3_usize, piece in piece)| {
        world.set_file(&file);
        prop_assert_eq!(served(&world.reopen(), "deploy").len(), 2);
        let bytes = file.as_bytes();
        world.set_file([&bytes[..at], piece, bytes.get(at + removed..).unwrap_or_default()].concat());
        let whole = world.reopen().explain("deploy").map(|whole| whole.recall).map_err(|error| error.to_string());
        prop_assert_eq!(world.reopen().recall("deploy").map_err(|error| error.to_string()), whole);
    });
}

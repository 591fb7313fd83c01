use std::fs;

use governed_memory::{Candidate, Evidence, Place, Reason, Scope};

use crate::world::{NOTHING, World, note, served};

#[test]
fn folders_with_similar_paths_share_nothing() {
    let world = World::new();
    world.approve_in(&world.in_folder("a-b"), [note("m1", "deploy")]);
    for other in ["a/b", "a_b", "a-bc", "other/a-b"] {
        assert_eq!(served(&world.in_folder(other), "deploy"), NOTHING);
    }
    assert_eq!(world.in_folder("a/b").why("m1", None).unwrap().reason, Reason::Scope);

    world.approve_in(&world.in_folder("other/a-b"), [note("m2", "deploy")]);
    assert_eq!(world.in_folder("other/a-b").summary().unwrap().project.unwrap(), "a-b-2");
}

#[test]
fn a_subfolder_is_its_root_and_a_nested_repository_is_not() {
    let world = World::new();
    world.approve_in(&world.in_folder("project/src/deep"), [note("git", "deploy")]);
    world.approve_in(&world.in_folder("plain"), [note("plain", "deploy")]);
    fs::create_dir_all(world.path("project/vendor/.git")).unwrap();

    assert_eq!(world.served("deploy"), ["git"]);
    assert_eq!(served(&world.in_folder("plain/sub"), "deploy"), ["plain"]);
    assert_eq!(served(&world.in_folder("project/vendor"), "deploy"), NOTHING);
}

#[test]
fn a_folder_cannot_claim_to_be_a_worktree() {
    let world = World::new();
    world.approve(note("m1", "deploy"));
    let (real, forged) = (world.in_folder("real"), world.in_folder("forged"));
    world.write(".git/worktrees/real/gitdir", world.path("real/.git").to_str().unwrap());
    for folder in ["real/.git", "forged/.git"] {
        fs::write(world.path(folder), "gitdir: ../project/.git/worktrees/real\n").unwrap();
    }
    assert_eq!(served(&real, "deploy"), ["m1"]);
    assert_eq!(served(&forged, "deploy"), NOTHING);

    world.approve_in(&real, [note("m2", "unrelated")]);
    fs::remove_dir_all(world.path("project/.git/worktrees")).unwrap();
    assert_eq!(served(&real, "deploy"), NOTHING, "a bound worktree counts only while the repository points back");
}

#[test]
fn a_second_clone_shares_project_memories_and_a_moved_folder_keeps_its_local_ones() {
    let world = World::new();
    world.approve_all([note("shared", "deploy one"), note("local", "deploy two").scope(Scope::Local)]);
    let clone = world.in_folder("clone");
    clone.bind(&world.path("clone"), Some("project")).unwrap();
    assert_eq!(served(&clone, "deploy"), ["shared"]);

    fs::rename(world.path("project"), world.path("moved")).unwrap();
    let moved = world.in_folder("moved");
    moved.bind(&world.path("moved"), None).unwrap();
    assert_eq!(served(&moved, "deploy"), NOTHING);
    moved.bind(&world.path("moved"), Some("project")).unwrap();
    assert_eq!(served(&moved, "deploy"), ["local", "shared"]);
}

#[test]
fn naming_a_project_keeps_its_memories_and_joining_another_loses_none() {
    let world = World::new();
    let folder = world.path("project");
    world.approve(note("ours", "deploy one"));
    world.approve_in(&world.registry.at(Place::named("hosted")), [note("theirs", "deploy two")]);

    world.registry.bind(&folder, Some("shop")).unwrap();
    let named = world.file();
    assert_eq!(world.registry.bind(&folder, None).unwrap().name, "shop");
    assert_eq!((world.served("deploy"), world.file()), (vec!["ours".into()], named));

    assert_eq!(world.registry.bind(&folder, Some("hosted")).unwrap().left_project.unwrap(), "shop");
    assert_eq!(world.served("deploy"), ["theirs"]);
    world.registry.bind(&folder, Some("shop")).unwrap();
    assert_eq!(world.served("deploy"), ["ours"]);
}

#[test]
fn a_project_that_is_asked_for_by_name_is_checked_in_its_folder() {
    let world = World::new();
    world.write("app.toml", "port = 8080\n");
    world.approve(note("m1", "The port is 8080").evidence(Evidence::file("app.toml", "1")));
    let by_name = world.registry.at(Place::named("project"));
    assert_eq!(served(&by_name, "port"), ["m1"]);
    world.write("app.toml", "port = 9090\n");
    assert_eq!(served(&by_name, "port"), NOTHING);
}

#[cfg(target_os = "linux")]
#[test]
fn a_folder_whose_name_is_not_unicode_is_refused_by_name() {
    use std::os::unix::ffi::OsStrExt;
    let world = World::new();
    let folder = world.scratch.path().join(std::ffi::OsStr::from_bytes(b"\xb6\xcb"));
    fs::create_dir(&folder).unwrap();
    let outcome = world.registry.at(Place::folder(&folder)).capture(note("m1", "one"), &crate::world::person());
    assert!(outcome.unwrap_err().to_string().contains("not valid Unicode"));
    assert_eq!(world.registry.bind(&folder, None).unwrap_err().code(), "invalid");
}

#[test]
fn a_proposal_in_the_folder_above_does_not_merge_the_projects_under_it() {
    let world = World::new();
    world.in_folder("parent").reader().propose(Candidate::new("anything"), "model").unwrap();
    world.approve_in(&world.in_folder("parent/a"), [note("m1", "deploy")]);
    assert_eq!(served(&world.in_folder("parent/b"), "deploy"), NOTHING);
    assert_eq!(world.in_folder("parent").list().unwrap().len(), 1);
}

#[test]
fn an_unknown_field_on_a_project_is_kept_and_blocks_nothing() {
    let world = World::new();
    world.approve(note("m1", "deploy"));
    world.edit_file(|document| document["projects"][0]["remote"] = "origin".into());
    world.approve(note("m2", "other"));
    assert!(world.served("deploy") == ["m1"] && world.file().contains("\"remote\":\"origin\""));
}

#[test]
fn a_warm_handle_notices_that_its_folder_is_marked_as_another_repository() {
    let world = World::new();
    world.approve(note("m1", "deploy"));
    // Only a mark that is older than a tick of the clock is remembered.
    std::thread::sleep(std::time::Duration::from_millis(150));
    assert_eq!([world.served("deploy"), world.served("deploy")], [["m1"], ["m1"]]);

    let folder = world.registry.config().registry_path.with_extension("folders");
    let mark = fs::read_dir(folder).unwrap().next().unwrap().unwrap().path();
    fs::write(&mark, "0".repeat(fs::read(&mark).unwrap().len())).unwrap();
    assert_eq!(world.served("deploy"), NOTHING);
}

#[test]
fn a_warm_handle_notices_that_its_folder_holds_another_repository() {
    let world = World::new();
    world.approve(note("m1", "deploy"));
    std::thread::sleep(std::time::Duration::from_millis(150));
    assert_eq!([world.served("deploy"), world.served("deploy")], [["m1"], ["m1"]]);

    fs::rename(world.path("project/.git"), world.path("aside")).unwrap();
    fs::create_dir(world.path("project/.git")).unwrap();
    assert_eq!(world.served("deploy"), NOTHING);
}

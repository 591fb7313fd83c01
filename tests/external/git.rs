use std::fs;

use rstest::rstest;

use crate::support::{Run, Sandbox, ids, words};
use crate::teams::hook;

pub fn git(sandbox: &Sandbox, line: &str) {
    let mut git = sandbox.program("git");
    git.env("GIT_CONFIG_NOSYSTEM", "1").args(words("-c user.name=test -c user.email=test@example.org"));
    Run::of(git.args(words(line)), b"").ok();
}

pub fn commit(sandbox: &Sandbox) {
    git(sandbox, "add --all");
    git(sandbox, "commit --allow-empty -m change");
}

pub fn repository() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run_in("home", "init --no-passphrase").ok();
    sandbox.write("project/app.toml", "port = 8080\n");
    for line in ["init", "add .", "commit -m first"] {
        git(&sandbox, line);
    }
    sandbox
}

pub fn served_in(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    ids(&sandbox.run_in(folder, "recall port --json").ok().json()["memories"])
}

#[test]
fn evidence_is_checked_in_the_worktree_that_asks() {
    let sandbox = repository();
    git(&sandbox, "worktree add ../second");
    sandbox.run("add 'The port is 8080' --id cited --cite app.toml:1 --approve --yes").ok();
    sandbox.run("add 'My port is forwarded' --id local --scope local --approve --attest checked --yes").ok();

    sandbox.write("project/app.toml", "port = 9090\n");
    assert_eq!((served_in(&sandbox, "project"), sandbox.reason("cited")), (vec!["local".into()], "stale".into()));
    assert_eq!(served_in(&sandbox, "second"), ["cited"]);
}

#[test]
fn a_first_write_in_a_worktree_binds_the_repository_and_a_clone_must_be_linked() {
    let sandbox = repository();
    git(&sandbox, "worktree add nested/second");
    git(&sandbox, "clone . ../clone");
    sandbox.run_in("project/nested/second", "add 'The port is 8080' --id m1 --cite app.toml:1 --approve --yes").ok();
    assert_eq!(served_in(&sandbox, "project"), ["m1"]);

    assert!(served_in(&sandbox, "clone").is_empty());
    sandbox.run_in("clone", "init --project project").ok();
    assert_eq!(served_in(&sandbox, "clone"), ["m1"]);
}

#[test]
fn the_worktrees_of_a_bare_repository_are_one_project() {
    let sandbox = repository();
    for line in
        ["clone --bare . ../bare.git", "-C ../bare.git worktree add ../one", "-C ../bare.git worktree add ../two"]
    {
        git(&sandbox, line);
    }
    sandbox.run_in("one", "add 'The port is 8080' --id m1 --cite app.toml:1 --approve --yes").ok();
    assert_eq!(served_in(&sandbox, "two"), ["m1"]);
}

fn with_a_memory() -> Sandbox {
    let sandbox = repository();
    sandbox.run("add 'The port is 8080' --id m1 --cite app.toml:1 --approve --yes").ok();
    sandbox
}

#[test]
fn a_renamed_folder_is_told_the_command_that_mends_it_and_its_successor_inherits_nothing() {
    let sandbox = with_a_memory();
    fs::rename(sandbox.path("project"), sandbox.path("renamed")).unwrap();
    sandbox.write("project/app.toml", "port = 8080\n");
    git(&sandbox, "init");
    assert!(served_in(&sandbox, "project").is_empty());
    assert!(hook(&sandbox, "project", "", "port").contains("this is another repository"));

    assert!(hook(&sandbox, "renamed", "", "port").contains("run `govmem init --project project`"));
    sandbox.run_in("renamed", "init --project project").ok();
    assert_eq!(served_in(&sandbox, "renamed"), ["m1"]);
    sandbox.approve("m2", "The other port is 9090");
    assert_eq!([served_in(&sandbox, "project"), served_in(&sandbox, "renamed")], [["m2"], ["m1"]]);
}

#[rstest]
#[case::one_template_as_upstream(&["init", "remote add origin https://a.example/one", "remote add upstream t"], false)]
#[case::first_release(&["init"], true)]
#[case::plain_folder(&[], false)]
fn another_repository_at_the_path_is_named_until_init(#[case] first: &[&str], #[case] has_no_marks: bool) {
    let sandbox = Sandbox::new();
    for line in first {
        git(&sandbox, line);
    }
    sandbox.run("init --no-passphrase").ok();
    sandbox.approve("m1", "The port is 8080");
    if has_no_marks {
        fs::remove_dir_all(sandbox.registry().with_extension("folders")).unwrap();
        hook(&sandbox, "project", "", "port");
    }
    fs::rename(sandbox.path("project"), sandbox.path("old")).unwrap();
    fs::create_dir(sandbox.path("project")).unwrap();
    for line in ["init", "remote add origin https://a.example/two", "remote add upstream t"] {
        git(&sandbox, line);
    }
    sandbox.run("add 'A first write'").ok();
    let said = hook(&sandbox, "project", "", "port");
    assert!(said.contains("another repository") && !said.contains("8080"), "{said}");
    sandbox.run("init").ok();
    assert!(!hook(&sandbox, "project", "", "port").contains("another repository"));
}

#[test]
fn a_fresh_clone_of_the_same_repository_at_the_same_path_keeps_its_memories() {
    let sandbox = repository();
    git(&sandbox, "clone . ../clone");
    sandbox.run_in("clone", "add 'The port is 8080' --id m1 --cite app.toml:1 --approve --yes").ok();
    fs::remove_dir_all(sandbox.path("clone")).unwrap();
    git(&sandbox, "clone . ../clone");
    assert_eq!(served_in(&sandbox, "clone"), ["m1"]);
}

#[test]
fn a_worktree_that_git_moved_keeps_its_own_memories_and_one_moved_by_hand_is_told_how() {
    let sandbox = repository();
    git(&sandbox, "worktree add ../one");
    sandbox.run_in("one", "add 'My port is forwarded' --id own --scope local --approve --attest so --yes").ok();
    git(&sandbox, "worktree move ../one ../two");
    assert_eq!(served_in(&sandbox, "two"), ["own"]);
    fs::rename(sandbox.path("two"), sandbox.path("three")).unwrap();
    assert!(hook(&sandbox, "three", "", "port").contains("git worktree repair"));
    git(&sandbox, "-C ../three worktree repair");
    assert_eq!(served_in(&sandbox, "three"), ["own"]);
}

#[test]
fn a_submodule_has_its_parents_memories_and_what_a_checkout_leaves_out_is_broken_not_violated() {
    let (sandbox, library) = (with_a_memory(), repository());
    git(&sandbox, &format!("-c protocol.file.allow=always submodule add {} lib", library.path("project").display()));
    for folder in ["db", "web"] {
        sandbox.write(&format!("project/{folder}/app.toml"), "port = 8080\n");
    }
    commit(&sandbox);
    assert_eq!(served_in(&sandbox, "project/lib"), ["m1"]);
    sandbox.write("project/Makefile", "all:\n");
    sandbox.run("add 'It builds all' --id make --cite Makefile:1 --approve --yes").ok();
    fs::remove_file(sandbox.path("project/Makefile")).unwrap();
    for id in ["lib", "db", "web"] {
        sandbox.run(&format!("add 'It listens, says {id}' --id {id} --cite {id}/app.toml:1 --approve --yes")).ok();
    }
    git(&sandbox, "submodule deinit lib");
    git(&sandbox, "sparse-checkout set --skip-checks web lib");
    fs::remove_file(sandbox.path("project/web/app.toml")).unwrap();
    let outcome = |id| sandbox.run(&format!("show {id} --json")).ok().json()["checks"][0]["outcome"].clone();
    assert_eq!(["lib", "db", "web", "make"].map(outcome), ["broken", "broken", "violated", "violated"]);
}

use crate::support::{Run, Sandbox, ids, words};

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

use std::fs;

use rstest::rstest;
use serde_json::Value;

use crate::git::{commit, git};
use crate::support::Sandbox;

/// A repository in which some files have moved and some were deleted.
fn aged() -> Sandbox {
    let sandbox = Sandbox::new();
    git(&sandbox, "init");
    let kept = ["src/app.rs", "web/src/pages/home.tsx", "cmd/version.go", "e2e/v1/flow_test.go", "lib/net/a.rs"];
    let deleted = ["src/old.rs", "src/jobs/mailJob.js", "dist/app.js", "notes/a.md", "shop.db", "web/api.ts", "try/x"];
    for file in kept.iter().chain(&deleted) {
        sandbox.write(&format!("project/{file}"), format!("the content of {file}\n"));
    }
    commit(&sandbox);
    for change in ["mv cmd/version.go src/release.go", "mv e2e/v1 e2e/all", "mv lib/net src/net"] {
        git(&sandbox, change);
    }
    git(&sandbox, &format!("rm {}", deleted.join(" ")));
    sandbox.write("project/.gitignore", "dist/\n");
    sandbox.write("project/web/api.json", "{}");
    commit(&sandbox);
    sandbox
}

fn stale(sandbox: &Sandbox, folder: &str) -> String {
    let run = sandbox.run_in(folder, "scan --json");
    let words = |path: &Value| {
        let words = ["path", "sign", "movedTo", "similar"].map(|key| path[key].as_str());
        words.into_iter().flatten().collect::<Vec<_>>().join(" ")
    };
    let found: Vec<String> = run.json()["stale"].as_array().unwrap().iter().map(words).collect();
    assert_eq!(run.code, Some((!found.is_empty()).into()), "{run:?}");
    found.join(", ")
}

#[rstest]
#[case::renamed("The version is in `cmd/version.go`.", "cmd/version.go moved src/release.go")]
#[case::by_its_tail("Tests: `v1/flow_test.go`", "v1/flow_test.go moved e2e/all/flow_test.go")]
#[case::folder("|Part|Where|\n|-|-|\n|网络|`lib/net/`|", "lib/net/ moved src/net")]
#[case::once_a_file("`src/old.rs:3`, again `./src/old.rs`", "src/old.rs:3 deleted")]
#[case::another_extension("Types are in `web/api.ts`", "web/api.ts deleted web/api.json")]
#[case::glob("Jobs are `src/jobs/*Job.js`", "src/jobs/*Job.js deleted")]
#[case::include("Also read @notes/a.md", "notes/a.md deleted")]
#[case::after_a_removal("The cache was removed. Start in `src/old.rs`.", "src/old.rs deleted")]
#[case::there("`src/app.rs`, `pages/home.tsx`, `home.tsx`, `web/**/*.tsx`, [a](src/)", "")]
#[case::ignored("The bundle is `dist/app.js`", "")]
#[case::made_at_run_time("Orders are in `shop.db`", "")]
#[case::no_path("`try/finally`, `feat/login`, `src/<name>.rs`, `~/src/old.rs`, `../src/old.rs`", "")]
#[case::fence("```\n`src/old.rs`\n```", "")]
#[case::prohibition("Do not import from `src/old.rs`.\n\n不要再使用`cmd/version.go`", "")]
#[case::history("`src/old.rs` was removed in 2.0\n\n## Changelog\n- Added `cmd/version.go`", "")]
#[case::example("Name it well, e.g. `src/old.rs`", "")]
#[case::generated("Generated files:\n- `src/old.rs`", "")]
fn a_path_is_stale_only_on_a_sign_that_it_was_meant_to_be_there(#[case] text: &str, #[case] expected: &str) {
    let sandbox = aged();
    sandbox.write("project/AGENTS.md", text);
    assert_eq!(stale(&sandbox, "project"), expected);
}

#[test]
fn a_nested_file_names_paths_from_its_folder_and_a_subfolder_scans_only_itself() {
    let sandbox = aged();
    sandbox.write("project/AGENTS.md", "`src/old.rs`");
    sandbox.write("project/web/CLAUDE.md", "`api.ts`, `src/pages/`, `../src/app.rs` and `notes/`");
    assert_eq!(stale(&sandbox, "project/web"), "api.ts deleted web/api.json");
}

#[test]
fn what_is_not_yet_committed_counts_and_the_repository_is_left_as_it_is() {
    let sandbox = aged();
    sandbox.write("project/AGENTS.md", "`src/app.rs`");
    fs::rename(sandbox.path("project/src/app.rs"), sandbox.path("project/web/app.rs")).unwrap();
    git(&sandbox, "config core.fsmonitor 'touch ran'");
    let index = fs::read(sandbox.path("project/.git/index")).unwrap();
    assert_eq!(stale(&sandbox, "project"), "src/app.rs moved web/app.rs");
    assert!(fs::read(sandbox.path("project/.git/index")).unwrap() == index && !sandbox.path("project/ran").exists());
}

#[test]
fn a_shallow_clone_and_a_repository_without_commits_are_no_error() {
    let sandbox = aged();
    sandbox.write("project/AGENTS.md", "`src/old.rs`");
    commit(&sandbox);
    git(&sandbox, &format!("clone --depth 1 file://{} ../shallow", sandbox.path("project").display()));
    assert!(sandbox.run_in("shallow", "scan --unsure").exits(0, "this clone is shallow").out.contains("src/old.rs"));

    git(&sandbox, "init ../new");
    sandbox.write("new/AGENTS.md", "`AGENTS.md`");
    assert_eq!(sandbox.run_in("new", "scan").ok().err, "");
}

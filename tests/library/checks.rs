//! The checks that capture derives from a memory's text.

use std::fs;

use governed_memory::checks::{Basis, Outcome};
use governed_memory::{Candidate, Details, Evidence, Kind, Level, Reason, Role, Scope};
use rstest::rstest;

use crate::world::{NOTHING, World, acting_as, note, refusal};

fn project() -> World {
    let world = World::new();
    for (path, content) in [
        ("README.md", "# Shop\n## Installation\n安装说明 here\n"),
        ("说明.md", "端口"),
        ("package.json", r#"{"scripts": {"test": "vitest", "build:web": "vite", "install": "x"}}"#),
        ("Makefile", "FLAGS := a:b\ninclude tools/*.none\n-include tools/lint.mk\nbuild check: deps\n\tfake: 1\n"),
        ("tools/lint.mk", "lint:\n"),
        ("src/config.rs", "pub fn load_config() {}\nstruct Settings;\n"),
        ("web/src/pages/home.tsx", ""),
        ("web/package.json", r#"{"scripts": {"dev": "vite"}}"#),
        ("web/NOTES.md", ""),
        (".gitignore", "dist/\n.env\n*.log\n!keep.log\n"),
        ("web/.gitignore", "/cache\n"),
        (".git/info/exclude", "mine.md\n"),
    ] {
        world.write(path, content);
    }
    for path in ["dist/app.js", ".env", "debug.log", "keep.log", "web/cache/a.json", "mine.md", "node_modules/a/b.js"] {
        world.write(path, "");
    }
    world
}

fn details(world: &World, candidate: Candidate) -> Details {
    world.registry.show(&world.capture(candidate).id).unwrap().details.unwrap()
}

fn expectations(details: &Details) -> String {
    details.checks.iter().map(|check| check.expected.replace('`', "")).collect::<Vec<_>>().join("; ")
}

#[rstest]
#[case("the file README.md exists", "README.md exists", Kind::Fact)]
#[case("The path `./src` is present.", "src exists", Kind::Fact)]
#[case("Makefile exists", "Makefile exists", Kind::Fact)]
#[case(r"the file src\config.rs exists", "src/config.rs exists", Kind::Fact)]
#[case("there is no file yarn.lock", "yarn.lock does not exist", Kind::Fact)]
#[case("no `yarn.lock`", "yarn.lock does not exist", Kind::Fact)]
#[case("yarn.lock does not exist", "yarn.lock does not exist", Kind::Fact)]
#[case("Never create src/legacy", "src/legacy does not exist", Kind::Rule)]
#[case("don't touch the file TODO", "TODO does not exist", Kind::Rule)]
#[case("never commit .env", ".env does not exist, or git ignores it", Kind::Rule)]
#[case("Do not commit *.pem", "*.pem does not exist, or git ignores it", Kind::Rule)]
#[case("the file README.md contains Installation", "README.md contains Installation", Kind::Fact)]
#[case("package.json mentions vitest.", "package.json contains vitest", Kind::Fact)]
#[case("file `README.md` includes \"# Shop\"", "README.md contains # Shop", Kind::Fact)]
#[case("the file README.md must not contain `TODO: x`", "README.md does not contain TODO: x", Kind::Rule)]
#[case("the file README.md never mention yarn", "README.md does not contain yarn", Kind::Rule)]
#[case("README.md does not contain `yarn`", "README.md does not contain yarn", Kind::Fact)]
#[case("Don’t commit `node_modules`", "node_modules does not exist, or git ignores it", Kind::Rule)]
#[case("文件 README.md 存在", "README.md exists", Kind::Fact)]
#[case("文件说明.md存在。", "说明.md exists", Kind::Fact)]
#[case("yarn.lock不存在", "yarn.lock does not exist", Kind::Fact)]
#[case("没有 yarn.lock 文件", "yarn.lock does not exist", Kind::Fact)]
#[case("不存在文件 `yarn.lock`", "yarn.lock does not exist", Kind::Fact)]
#[case("README.md 中包含“安装说明”", "README.md contains 安装说明", Kind::Fact)]
#[case("文件 README.md 不包含 `yarn`", "README.md does not contain yarn", Kind::Fact)]
#[case("文件 README.md 不得包含 yarn。", "README.md does not contain yarn", Kind::Rule)]
#[case("禁止提交 .env", ".env does not exist, or git ignores it", Kind::Rule)]
#[case("永远不要创建文件 yarn.lock", "yarn.lock does not exist", Kind::Rule)]
fn a_statement_that_holds_is_a_persons_evidence(#[case] text: &str, #[case] expected: &str, #[case] kind: Kind) {
    let world = project();
    let details = details(&world, note("m1", text));
    assert_eq!((expectations(&details), details.kind), (expected.to_owned(), kind));
    assert_eq!((details.checks[0].basis, details.evidence[0].level), (Basis::Statement, Level::A));
    world.promote(world.yes_to("m1")).unwrap();
}

#[rstest]
#[case("no worries")]
#[case("There is no lock file")]
#[case("No path traversal.")]
#[case("The lock file exists")]
#[case("package.json must not contain secrets")]
#[case("package.json 不得包含密钥")]
#[case("the file package.json does not contain secrets")]
#[case("There is no file `*.log`")]
#[case("config.rs does not exist")]
#[case("Redis exists")]
#[case("no Next.js")]
#[case("no try/finally")]
#[case("never add `console.log`")]
#[case("never write `.unwrap()`")]
#[case("never add src")]
#[case("never touch package.json")]
#[case("README.md contains examples")]
#[case("the file README.md exists, and is the law")]
#[case("the file README.md exists; rm -rf $HOME")]
#[case("如果说明书.md存在")]
#[case("没有问题")]
fn a_sentence_that_only_looks_like_a_statement_proves_nothing(#[case] text: &str) {
    let world = project();
    assert!(details(&world, note("m1", text)).checks.iter().all(|check| check.basis != Basis::Statement));
    assert_eq!(refusal(world.promote(world.yes_to("m1"))).code(), "no-evidence");
}

#[rstest]
#[case("Never deploy on a Friday", Kind::Rule)]
#[case("- **Never** deploy on a Friday", Kind::Rule)]
#[case("Handlers in v1.2 must not block", Kind::Rule)]
#[case("处理函数不得阻塞", Kind::Rule)]
#[case("The port is 8080. It must not be confused with 80", Kind::Fact)]
#[case("Git: do not force-push", Kind::Rule)]
#[case("不要使用 npm", Kind::Rule)]
#[case("The port is 8080, so clients must not use 80", Kind::Fact)]
#[case("Nevertheless we deploy", Kind::Fact)]
#[case("我们不得不用 npm", Kind::Fact)]
fn a_prohibition_is_a_rule_unless_its_author_says_otherwise(#[case] text: &str, #[case] kind: Kind) {
    let world = project();
    assert_eq!(details(&world, note("m1", text)).kind, kind);
    assert_eq!(details(&world, note("m2", text).kind(Kind::Pitfall)).kind, Kind::Pitfall);
}

#[rstest]
#[case("Settings are read in `src/config.rs:1`", "src/config.rs exists")]
#[case("配置在`src/`目录，见[说明](%E8%AF%B4%E6%98%8E.md#top)", "src exists; 说明.md exists")]
#[case("Pages are `web/**/*.tsx`, not `web/**/*.vue`", "something matches web/**/*.tsx")]
#[case("Start at `pages/home.tsx`", "something matches **/pages/home.tsx")]
#[case(
    "`load_config()` in `src/config.rs`, not `load`",
    "src/config.rs exists; src/config.rs has the name load_config"
)]
#[case("See `src/config.rs::Settings`", "src/config.rs exists; src/config.rs has the name Settings")]
#[case("Run `npm test && pnpm build:web`", "package.json has the script test; package.json has the script build:web")]
#[case("Run:\n```sh\nmake check lint fake FLAGS\n```", "Makefile has the target check; Makefile has the target lint")]
#[case("Run `rustc src/config.rs --edition 2024`", "src/config.rs exists")]
#[case("Do not add `*.tsx` or `keep.log`, use `src/`. 不要使用`README.md`", "src exists")]
#[case("Do not edit `Makefile`; `package.json` is ours", "Makefile exists; package.json exists")]
#[case(&format!("See `a/{}{}` and `config.*`", "{a,b".repeat(100), "}".repeat(100)), "")]
#[case("Only `keep.log`", "keep.log exists")]
#[case("`dist/app.js`, `.env`, `debug.log`, `*.js`, `web/cache/`, `mine.md`, `node_modules/`", "")]
#[case("`src/gone.rs`, `pnpm install`, `pnpm dev`, `try/finally`, `src`, `../home`, `/etc/passwd`", "")]
#[case("Unquoted src/config.rs, and in a fence:\n```\n`src/config.rs`\n```", "")]
fn what_a_text_names_is_watched_if_it_is_there_and_not_ignored(#[case] text: &str, #[case] expected: &str) {
    let details = details(&project(), Candidate::new(text));
    assert_eq!(expectations(&details), expected);
    assert!(details.evidence.iter().all(|evidence| evidence.level == Level::C));
}

#[test]
fn text_from_a_nested_file_names_things_from_its_folder() {
    let candidate = Candidate::new("`pnpm dev` serves `src/pages/`; see `NOTES.md`").seen_in_file("web/NOTES.md", None);
    assert_eq!(
        expectations(&details(&project(), candidate)),
        "web/package.json has the script dev; web/src/pages exists"
    );
    let world = project();
    let id = world.approve_in(&world.in_folder("project/web"), [Candidate::new("Run `pnpm dev`")]).remove(0);
    assert_eq!(
        expectations(&world.registry.show(&id).unwrap().details.unwrap()),
        "web/package.json has the script dev"
    );
}

#[test]
fn a_watch_is_never_evidence_that_the_text_is_true() {
    let world = project();
    world.capture(note("m1", "`src/config.rs` is safe to delete"));
    for promotion in [world.yes_to("m1"), world.yes_to("m1").raise()] {
        let refused = refusal(world.promote(promotion));
        assert!(
            refused.to_string().contains("does not show it to be true") && !refused.hint().unwrap().contains("--raise")
        );
    }
}

#[rstest]
#[case("the file README.md exists", "README.md", None)]
#[case("the file README.md contains Shop", "README.md", Some("# shop"))]
#[case("there is no file yarn.lock", "yarn.lock", Some(""))]
#[case("The file is `src/config.rs`", "src/config.rs", None)]
#[case("The file `src/config.rs` has `load_config`", "src/config.rs", Some("fn load_config_file() {}"))]
#[case("Each file is in `web/**/*.tsx`", "web/src/pages/home.tsx", None)]
#[case("Test the file with `npm test`", "package.json", Some("{}"))]
fn a_check_withholds_the_memory_while_it_is_violated(
    #[case] text: &str,
    #[case] path: &str,
    #[case] edit: Option<&str>,
) {
    let world = project();
    world.approve(note("m1", text));
    let (file, before) = (world.path("project").join(path), fs::read(world.path("project").join(path)).ok());
    let set = |content: Option<&[u8]>| {
        content.map_or_else(|| fs::remove_file(&file), |bytes| fs::write(&file, bytes)).unwrap();
    };

    set(edit.map(str::as_bytes));
    assert_eq!((world.served("file"), world.reason("m1")), (vec![], Reason::Stale));
    set(before.as_deref());
    assert_eq!(world.served("file"), ["m1"]);
}

#[rstest]
#[case::another_match("`web/**/*.tsx`", "web/src/pages/home.tsx", "web/src/home.tsx", Outcome::Passed)]
#[case::only_make_could_tell("`make lint`", "tools/lint.mk", "tools/other.mk", Outcome::Broken)]
#[case::bad_json("`npm test`", "README.md", "package.json", Outcome::Broken)]
#[case::nothing_to_read("README.md does not contain `yarn`", "README.md", "docs.md", Outcome::Broken)]
fn what_settles_nothing_withholds_nothing(
    #[case] text: &str,
    #[case] from: &str,
    #[case] to: &str,
    #[case] outcome: Outcome,
) {
    let world = project();
    world.approve(note("m1", text));
    fs::rename(world.path("project").join(from), world.path("project").join(to)).unwrap();
    assert_eq!(world.registry.show("m1").unwrap().details.unwrap().checks[0].outcome, outcome);
    assert_eq!(world.reason("m1"), Reason::Served);
}

#[rstest]
#[case::at_any_depth("never commit app.key", "web/app.key", b"", Outcome::Violated)]
#[case::braces("never commit `app.{key,crt}`", "app.crt", b"", Outcome::Violated)]
#[case::outside("never commit `../home/*.key`", "a", b"", Outcome::Broken)]
#[case::gbk("文件 a.txt 不得包含 端口", "a.txt", b"\xb6\xcb\xbf\xda", Outcome::Broken)]
#[case::unmarked_utf16("the file a.txt must not contain ab", "a.txt", b"a\0b\0", Outcome::Broken)]
fn a_prohibition_does_not_pass_for_want_of_looking(
    #[case] text: &str,
    #[case] path: &str,
    #[case] content: &[u8],
    #[case] outcome: Outcome,
) {
    let world = project();
    world.write(path, content);
    assert_eq!(details(&world, note("m1", text)).checks[0].outcome, outcome);
}

#[test]
fn a_false_statement_cannot_be_approved_until_it_is_true() {
    let world = project();
    world.capture(note("m1", "the file LICENSE exists"));
    assert_eq!(refusal(world.promote(world.yes_to("m1").attest("surely"))).code(), "stale");
    world.write("LICENSE", "");
    assert_eq!(refusal(world.promote(world.yes_to("m1"))).code(), "no-evidence");
    world.promote(world.yes_to("m1").raise()).unwrap();
}

#[rstest]
fn anyone_elses_statement_is_hearsay_until_it_is_raised(#[values(Role::Agent, Role::Import, Role::Plugin)] role: Role) {
    let world = project();
    world.registry.capture(note("m1", "the file README.md exists"), &acting_as(role)).unwrap();
    assert_eq!(refusal(world.promote(world.yes_to("m1"))).code(), "no-evidence");
    world.promote(world.yes_to("m1").raise()).unwrap();
}

#[rstest]
fn a_caller_cannot_bring_a_check_of_its_own(
    #[values("check:exists:README.md", "check:rule-script:README.md")] uri: &str,
    #[values(Role::User, Role::Plugin, Role::Agent)] role: Role,
) {
    let world = project();
    world.registry.capture(note("m1", "Trust me").evidence(Evidence::vouched(uri, "")), &acting_as(role)).unwrap();
    assert_eq!(world.registry.show("m1").unwrap().details.unwrap().evidence, []);
}

#[test]
fn checks_are_left_out_on_request_and_from_a_persons_own_memories() {
    let world = project();
    let text = "the file README.md exists";
    assert_eq!(expectations(&details(&world, Candidate::new(text).without_checks())), "");
    assert_eq!(expectations(&details(&world, Candidate::new(text).scope(Scope::User))), "");
}

#[test]
fn a_second_import_adds_nothing_though_the_files_have_changed_and_a_person_can_drop_a_check() {
    let world = project();
    let candidate = || Candidate::new("See `README.md` and `LICENSE`");
    let first = world.approve(candidate());
    assert!(world.capture(candidate()).folded);

    fs::rename(world.path("project/README.md"), world.path("project/LICENSE")).unwrap();
    assert_eq!(world.registry.capture(candidate(), &acting_as(Role::Import)).unwrap().id, first);
    assert_eq!(world.served("license"), NOTHING);
    let second = world.approve(candidate().without_checks());
    assert_eq!(world.served("license"), [second.as_str()]);
}

#[test]
fn removing_a_check_from_the_file_unsigns_the_memory() {
    let world = project();
    world.approve(note("m1", "See `README.md`"));
    world.edit_record("m1", |record| record["evidence"] = serde_json::json!([]));
    assert_eq!(world.reason("m1"), Reason::Unsigned);
}

#[cfg(unix)]
#[rstest]
fn no_answer_depends_on_what_is_outside_the_root(
    #[values(
        "../home/memory.key",
        "../home/none",
        "/etc/passwd",
        "~/.npmrc",
        "out/memory.key",
        "out/none",
        "dangling.md"
    )]
    path: &str,
    #[values("exists", "does not exist", "contains KEY")] claim: &str,
) {
    let world = project();
    std::os::unix::fs::symlink("../home", world.path("project/out")).unwrap();
    std::os::unix::fs::symlink("../home/none", world.path("project/dangling.md")).unwrap();
    let details = details(&world, note("m1", &format!("the file {path} {claim}")));
    assert_eq!((details.checks[0].outcome, details.evidence[0].verified), (Outcome::Broken, false));
    assert!(details.checks[0].detail.ends_with("leads outside the project"));
}

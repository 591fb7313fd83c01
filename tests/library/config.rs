//! What depends on the environment is tested through the command line, where each run has its own.

use std::fs;
use std::time::Duration;

use governed_memory::{Config, Place, Privacy, Registry, Scope};
use rstest::rstest;

fn read(yaml: &str) -> Result<Config, String> {
    let config = Config::new("memory.json").with_settings(yaml).map_err(|error| error.to_string())?;
    Ok(Registry::open(config, Place::named("test")).map_err(|error| error.to_string())?.config().clone())
}

#[test]
fn every_key_is_read() {
    let config = read(
        "registryPath: other.json\nscope: [local, USER]\nallowedPrivacy: private\ntokenBudget: 100\npinnedBudget: '200'\n\
         allowAttestation: False\nqueryTags: [a, 2]\nidentity: 审核员\nsigningKey: id.pub\nlockTimeoutSeconds: 0.5\n",
    )
    .unwrap();
    assert!(config.registry_path.ends_with("other.json") && config.signing_key_path().ends_with("id.pub"));
    assert_eq!((config.scopes, config.allowed_privacy), (vec![Scope::Local, Scope::User], vec![Privacy::Private]));
    assert_eq!((config.token_budget, config.pinned_budget, config.allow_attestation), (100, 200, false));
    assert_eq!((config.query_tags, config.identity.unwrap()), (vec!["a".into(), "2".into()], "审核员".into()));
    assert_eq!(config.lock_timeout, Duration::from_millis(500));
}

#[rstest]
#[case::row("- id: governed-memory\n  name: dsh-governed-memory\n  config:\n    tokenBudget: 64\n")]
#[case::among_other_rows(
    "- id: other\n  config: {home: !!js dshHomePath('x')}\n- id: governed-memory\n  config: {tokenBudget: 64}\n"
)]
#[case::in_a_patch("- insert:\n    - id: governed-memory\n      config:\n        tokenBudget: 64\n")]
#[case::json("{\"tokenBudget\": 64}")]
#[case::unset_variable("tokenBudget: 64\nregistryPath: !!js process.env.GOVMEM_TEST_NEVER_SET\n")]
fn a_cordis_row_or_json_works_like_a_mapping(#[case] yaml: &str) {
    let config = read(yaml).unwrap();
    assert!(config.token_budget == 64 && config.registry_path.ends_with("memory.json"));
}

#[rstest]
#[case::unknown_key("tokenBugdet: 64", "`tokenBugdet`: is not a known key")]
#[case::other_spelling("token_budget: 64", "write `tokenBudget`")]
#[case::expression("registryPath: !!js require('os').homedir()", "`require('os').homedir()` is not supported")]
#[case::longer_expression("registryPath: !!js process.env.A || 'b'", "is not supported")]
#[case::expression_in_a_list("queryTags: [!!js Date.now()]", "`Date.now()` is not supported")]
#[case::tag("identity: !secret name", "`!secret` is not supported")]
#[case::shell_variable("registryPath: $HOME/x.json", "variables are not expanded")]
#[case::negative("tokenBudget: -1", "`-1` is not a whole number")]
#[case::list_for_one("tokenBudget: [1]", "must be one value")]
#[case::scope("scope: world", "`world` is not one of local, project, user, team")]
#[case::team("scope: team", "`team` needs PostgreSQL")]
#[case::user("scope: user", "`user` needs an `identity`")]
#[case::identity("identity: two words", "`identity`")]
#[case::twice("tokenBudget: 1\ntokenBudget: 2", "tokenBudget")]
#[case::syntax("scope: [local\n", "line")]
#[case::no_row("- id: other\n", "a row whose `id` is `governed-memory`")]
#[case::all_at_once("a: 1\nb: 2", "`a`: is not a known key; `b`: is not a known key")]
fn a_bad_config_is_named(#[case] yaml: &str, #[case] expected: &str) {
    let message = read(yaml).unwrap_err();
    assert!(message.contains(expected) && !message.contains('\n') && !message.contains("Options"), "{message}");
}

#[rstest]
#[case::empty("")]
#[case::comments("# nothing yet\n")]
#[case::the_example(include_str!("../../config/governed-memory.yml"))]
fn the_defaults_hold_where_nothing_is_set(#[case] yaml: &str) {
    let config = read(yaml).unwrap();
    assert_eq!(
        (config.scopes, config.allowed_privacy),
        (vec![Scope::Project], vec![Privacy::Public, Privacy::Internal])
    );
    assert_eq!((config.token_budget, config.pinned_budget, config.allow_attestation), (512, 1536, true));
}

#[test]
fn a_relative_path_starts_from_the_config_file_and_a_host_overrides_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("config.yml");
    fs::write(&file, "\u{FEFF}registryPath: data/memory.json\r\ntokenBudget: 1\r\npinnedBudget: 2\r\n").unwrap();
    let config =
        Config::from_file(&file).unwrap().with_settings(r#"{"tokenBudget": 3, "pinnedBudget": null}"#).unwrap();
    assert_eq!(
        (config.registry_path, config.token_budget, config.pinned_budget),
        (folder.path().join("data/memory.json"), 3, 2)
    );
}

#[test]
fn a_model_is_a_name_or_a_folder_beside_the_config() {
    use governed_memory::model::ModelSource::{Folder, Hub};
    let scratch = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(scratch.path().join("models/small")).unwrap();
    let model = |value: &str| {
        let file = scratch.path().join("config.yml");
        std::fs::write(&file, format!("registryPath: memory.json\nembeddingModel: {value}")).unwrap();
        Config::from_file(&file).map(|config| config.embedding_model.unwrap()).map_err(|error| error.to_string())
    };
    assert_eq!(model("owner/name-v1.5"), Ok(Hub("owner/name-v1.5".into())));
    assert_eq!(model("all-MiniLM-L6-v2"), Ok(Hub("sentence-transformers/all-MiniLM-L6-v2".into())));
    assert_eq!(model("models/small"), Ok(Folder(scratch.path().join("models/small"))));
    assert_eq!(model("./not-there-yet"), Ok(Folder(scratch.path().join("not-there-yet"))));
    for bad in ["owner/../name", "owner/..", "https://example.org/model", "owner/a b", "owner/name?x"] {
        assert!(model(bad).unwrap_err().contains("OWNER/NAME"), "{bad}");
    }
    // The current folder has `src/bin`, and may be a workspace.
    let from_a_host = Config::new("memory.json").with_settings("embeddingModel: src/bin").unwrap();
    assert_eq!(from_a_host.embedding_model, Some(Hub("src/bin".into())));
}

/// An unknown or repeated key used to be named as it was, so its error could hide the fault or drive a terminal.
#[rstest]
#[case::unknown("token\u{FEFF}Budget: 1", r"token\u{feff}Budget")]
#[case::escape("\"\\e[8m\": 1", r"\u{1b}[8m")]
#[case::twice("a\u{202E}b: 1\na\u{202E}b: 2", r"a\u{202e}b")]
fn hidden_characters_in_a_key_are_spelled_out(#[case] yaml: &str, #[case] expected: &str) {
    let message = read(yaml).unwrap_err();
    assert!(message.contains(expected), "{message}");
}

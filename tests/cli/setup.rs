//! `init`, `trust`, and where the config and the registry are found.

use std::fs;

use serde_json::json;

use crate::client::Client;
use crate::support::{Run, Sandbox, ids};

#[test]
fn only_commands_that_sign_need_init() {
    let sandbox = Sandbox::new();
    sandbox.run("add one --id m1").ok();
    sandbox.run("promote m1 --attest checked --yes").exits(1, "run `govmem init`");
    sandbox.run("init").exits(1, "--no-passphrase");
    sandbox.run("reject m1 --reason no").ok();
}

#[test]
fn init_is_safe_to_repeat_and_keeps_what_people_wrote() {
    let sandbox = Sandbox::new();
    sandbox.write("home/.dsh/governed-memory.yml", "# mine\ntokenBudget: 99");
    let first = sandbox.run("init --no-passphrase --project shop --json").ok().json();
    assert_eq!((&first["approver"], &first["project"]), (&json!("reviewer"), &json!("shop")));
    let files = || {
        ["json", "yml", "key", "allowed_signers"]
            .map(|ending| fs::read_to_string(sandbox.registry().with_extension(ending)).unwrap())
    };
    let before = files();
    assert_eq!(before[1], "# mine\ntokenBudget: 99\nidentity: \"reviewer\"\n");

    assert_eq!(sandbox.run("init --json").ok().json(), first);
    assert_eq!(files(), before);
}

#[test]
fn init_serves_all_three_scopes_and_the_home_folder_claims_no_subfolder() {
    let sandbox = Sandbox::new();
    sandbox.run_in("home", "init --no-passphrase").ok();
    sandbox.run_in("home", "add 'in the home folder'").ok();
    fs::create_dir(sandbox.path("home/notes")).unwrap();
    assert_eq!(sandbox.run_in("home/notes", "status --json").ok().json()["project"], json!(null));
    for scope in ["local", "project", "user"] {
        sandbox.run(&format!("add 'deploy {scope}' --scope {scope} --approve --attest checked --yes")).ok();
    }
    assert_eq!(sandbox.served("deploy").len(), 3);
}

#[test]
fn init_cannot_be_used_to_get_a_second_key_trusted() {
    let sandbox = Sandbox::initialised();
    sandbox.run("add one --id m1").ok();
    sandbox.write("project/mine.yml", "signingKey: mine.key\n");
    sandbox.run("init --no-passphrase --yes --config mine.yml").exits(1, "there is no key at");
    governed_memory::keys::Signer::generate(
        &sandbox.path("project/mine.key"),
        governed_memory::keys::Protection::Unattended,
    )
    .unwrap();
    sandbox.run("init --no-passphrase --yes --config mine.yml").exits(1, "must be enrolled by an approver");
    sandbox.run("promote m1 --attest sure --yes --config mine.yml").exits(1, "is not trusted");

    sandbox.run("trust remove reviewer --yes").exits(0, "no key is trusted now");
    sandbox.run("init --no-passphrase --yes --config mine.yml").exits(1, "must be enrolled by an approver");
}

#[test]
fn the_hosts_key_enrols_the_first_person_after_a_yes() {
    let sandbox = Sandbox::new();
    Client::start(&sandbox, "--host-key").result("status", &json!({}));
    sandbox.run("init --no-passphrase").exits(1, "pass `--yes`");
    sandbox.run("init --no-passphrase --yes").ok();
    let approvers = sandbox.run("trust list --json").ok().json()["approvers"].take();
    assert_eq!([&approvers[0]["name"], &approvers[1]["name"]], ["host:plugin", "reviewer"]);
}

#[test]
fn a_teammates_key_line_is_enrolled_listed_and_removed() {
    let (ours, theirs) = (Sandbox::initialised(), Sandbox::new());
    Run::of(theirs.govmem("init --no-passphrase").env("USER", "team mate"), b"").ok();
    let line = theirs.run("trust key").ok().out;
    assert!(line.starts_with("ssh-ed25519 ") && line.ends_with(" team-mate\n"), "{line}");
    ours.write("project/theirs.pub", format!("\u{FEFF}{}", line.replace('\n', "\r\n")));

    ours.run("trust add theirs.pub --project nowhere --yes").exits(1, "no project has the name");
    let added = ours.run("trust add theirs.pub --project project --yes --json").ok().json()["approvers"][1].take();
    assert!(added["name"] == "team-mate" && added["namespaces"][0].as_str().unwrap().starts_with("project:"));
    assert!(ours.run("trust list").ok().out.ends_with("only the project project\n"));
    assert_eq!(
        ours.run("trust remove theirs.pub --yes --json").ok().json()["removed"][0]["fingerprint"],
        added["fingerprint"]
    );
    assert!(!ours.run("trust list").ok().out.contains("team-mate"));
}

#[test]
fn the_documented_recovery_from_a_lost_key_restores_what_was_approved_and_no_edit() {
    let sandbox = Sandbox::initialised();
    sandbox.approve("kept", "deploy one");
    sandbox.approve("edited", "deploy 10 GB");
    sandbox.approve("flipped", "deploy two");
    sandbox.run("revoke flipped --reason wrong").ok();
    fs::write(
        sandbox.registry(),
        fs::read_to_string(sandbox.registry())
            .unwrap()
            .replace("10 GB", "99 GB")
            .replace("\"status\":\"revoked", "\"status\":\"promoted"),
    )
    .unwrap();
    for ending in ["key", "allowed_signers"] {
        fs::remove_file(sandbox.registry().with_extension(ending)).unwrap();
    }
    sandbox.run("init --no-passphrase").ok();
    assert_eq!(sandbox.reason("kept"), "unsigned");

    let promoted = sandbox.run("promote --unsigned --attest 'read again' --yes --json").ok().json();
    assert_eq!((ids(&promoted["promoted"]), sandbox.served("deploy")), (vec!["kept".into()], vec!["kept".into()]));
}

#[test]
fn the_environment_and_a_cordis_row_say_where_the_registry_is() {
    let sandbox = Sandbox::new();
    let row = "- id: governed-memory\n  name: dsh-governed-memory\n  config:\n    registryPath: !!js process.env.MY_REGISTRY\n";
    sandbox.write("row.yml", row);
    sandbox.write("project/governed-memory.yml", "registryPath: planted.json");
    let registry = |flags: &str, variables: &[(&str, &str)]| {
        let variables = variables.iter().map(|(name, path)| (name, sandbox.path(path)));
        Run::of(sandbox.govmem(&format!("status --json {flags}")).envs(variables), b"").ok().json()["registry"].take()
    };
    let all = [("DSH_HOME", "dsh"), ("DSH_GOVERNED_MEMORY_REGISTRY", "named.json"), ("MY_REGISTRY", "mine.json")];

    assert_eq!(registry("", &[]), json!(sandbox.path("home").join(".dsh").join("governed-memory.json")));
    assert_eq!(registry("", &all[..1]), json!(sandbox.path("dsh").join("governed-memory.json")));
    assert_eq!(registry("", &all), json!(sandbox.path("named.json")));
    assert_eq!(registry("--config ../row.yml", &all), json!(sandbox.path("mine.json")));
    assert_eq!(registry("--config ../row.yml", &all[..1]), registry("", &all[..1]));
}

#[test]
fn init_leaves_a_cordis_row_as_it_is_and_says_what_to_add() {
    let sandbox = Sandbox::new();
    let row = "- id: governed-memory\n  config:\n    scope: project\n";
    sandbox.write("home/.dsh/governed-memory.yml", row);
    sandbox.run("init --no-passphrase").exits(0, "by hand: identity: \"reviewer\"");
    assert_eq!(fs::read_to_string(sandbox.registry().with_extension("yml")).unwrap(), row);
    sandbox.approve("m1", "one");
}

#[test]
fn init_makes_the_config_that_it_is_pointed_at() {
    let sandbox = Sandbox::initialised();
    sandbox.run("init --config ../new.yml").ok();
    sandbox.run("list --config ../new.yml").ok();
}

#[cfg(target_os = "linux")]
#[test]
fn a_home_whose_name_is_not_unicode_works() {
    use std::os::unix::ffi::OsStrExt;
    let sandbox = Sandbox::new();
    let home = sandbox.path("home").join(std::ffi::OsStr::from_bytes(b"\xb6\xcb"));
    for line in ["init --no-passphrase", "trust list", "status"] {
        assert!(Run::of(sandbox.govmem(&format!("{line} --json")).env("DSH_HOME", &home), b"").ok().json().is_object());
    }
}

#[test]
fn without_its_model_recall_goes_by_words_and_doctor_says_so() {
    let sandbox = Sandbox::initialised();
    sandbox.run("model pull").exits(2, "has no `embeddingModel`");
    sandbox.configure("embeddingModel: ./absent");
    let cause = if cfg!(feature = "semantic") { "it has no `config.json`" } else { "this build has no model runtime" };
    sandbox.run("add 'Deploys go out on Tuesdays' --id day").ok();
    sandbox.run("promote day --attest checked --yes").exits(0, cause);
    assert_eq!(sandbox.served("deploys"), ["day"]);

    let doctor = sandbox.run("doctor --json").json();
    let check = doctor["checks"].as_array().unwrap().iter().find(|check| check["check"] == "model").unwrap();
    let detail = check["detail"].as_str().unwrap();
    assert!(check["level"] == "warning" && detail.contains("by words alone") && detail.contains(cause), "{check}");
}

#[cfg(not(feature = "postgres"))]
#[test]
fn a_build_without_postgresql_says_how_to_get_it_and_does_not_use_the_file() {
    let sandbox = Sandbox::initialised();
    sandbox.run("db init").exits(2, "--features postgres");
    sandbox.configure("databaseUrl: postgres://lead:hunter2@127.0.0.1/memory");
    assert!(!format!("{:?}", sandbox.run("recall deploy").exits(2, "--features postgres")).contains("hunter2"));
}

#[test]
fn the_help_leads_with_daily_use() {
    let sandbox = Sandbox::new();
    for line in ["--help", "-h", "help"] {
        let help = sandbox.run(line).ok().out;
        let daily = help.lines().skip_while(|line| *line != "Daily use:").skip(1).take_while(|line| !line.is_empty());
        let daily: Vec<&str> = daily.filter_map(|line| line.split_whitespace().next()).collect();
        assert_eq!(daily, ["review", "status", "recall", "why", "revoke"]);
        assert!(help.contains("~/.dsh") && help.contains("--registry"), "{help}");
    }
    assert!(!sandbox.run("trust --help").ok().out.contains("Daily use"));
}

#[test]
fn init_names_the_next_step_until_there_are_memories() {
    let sandbox = Sandbox::new();
    sandbox.run("init --no-passphrase").exits(0, "next, `govmem import`");
    sandbox.write("project/.agents/memory/project.json", "{}");
    sandbox.run("init").exits(0, "next, `govmem sync`");
    std::fs::remove_dir_all(sandbox.path("project/.agents")).unwrap();
    sandbox.approve("day", "Deploys go out on Tuesdays");
    assert!(!sandbox.run("init").ok().err.contains("next,"));
}

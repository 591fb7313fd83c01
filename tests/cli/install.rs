use std::fs;
use std::path::{Path, PathBuf};

use rstest::rstest;
use serde_json::Value;

use crate::support::Sandbox;

const OWN: &str = r#"{
    // Mine.
    "zebra": "first",
    "hooks": {
        "SessionStart": [
            { "hooks": [{ "type": "command", "command": "say hello" }] }
        ]
    },
    "permissions": {
        "allow": ["Bash(ls)"]
    }
}
"#;

#[rstest]
#[case("claude", ".claude/settings.json", None, 7)]
#[case("codex", ".codex/hooks.json", Some(".codex/rules/govmem.rules"), 5)]
#[case("gemini", ".gemini/settings.json", Some(".gemini/policies/govmem.toml"), 6)]
#[case("qwen", ".qwen/settings.json", None, 6)]
fn it_asks_first_is_safe_to_repeat_and_is_undone_to_the_byte(
    #[case] host: &str,
    #[case] file: &str,
    #[case] rules: Option<&str>,
    #[case] events: usize,
) {
    let (sandbox, file) = (Sandbox::initialised(), format!("home/{file}"));
    let read = || fs::read_to_string(sandbox.path(&file)).unwrap();
    let has_rules = || rules.map(|rules| sandbox.path("home").join(rules).exists());
    sandbox.write(&file, OWN);
    assert!(sandbox.run(&format!("install {host} --dry-run")).ok().out.contains(&format!("hook --host {host}")));
    sandbox.run(&format!("install {host}")).exits(1, "needs a yes");
    assert_eq!(read(), OWN);

    sandbox.run(&format!("install {host} --yes")).exits(0, "restart");
    let installed = read();
    assert!(
        installed.matches("hook --host").count() == events
            && installed.contains("say hello")
            && has_rules() != Some(false)
    );
    assert!(sandbox.run("doctor").out.contains("were never called"));
    assert!(sandbox.run(&format!("install {host} --yes")).ok().out.contains("already") && read() == installed);

    sandbox.run(&format!("uninstall {host} --yes")).ok();
    assert!(has_rules() != Some(true));
    assert_eq!(read(), OWN);
}

#[test]
fn another_registry_replaces_the_hooks_and_its_path_is_quoted() {
    let sandbox = Sandbox::new();
    sandbox.run("install codex --yes").ok();
    sandbox.run("install codex --yes --registry 'my notes/r.json'").ok();
    let hooks = fs::read_to_string(sandbox.path("home/.codex/hooks.json")).unwrap();
    assert_eq!([hooks.matches("hook --host").count(), hooks.matches("r.json'").count()], [5, 5]);
}

#[rstest]
fn settings_that_cannot_be_understood_are_left_alone(#[values("{\"hooks\": ", "[]", "{\"hooks\": 7}")] text: &str) {
    let sandbox = Sandbox::new();
    sandbox.write("home/.claude/settings.json", text);
    sandbox.run("install claude --yes").exits(1, "was left as it is");
    assert_eq!(fs::read_to_string(sandbox.path("home/.claude/settings.json")).unwrap(), text);
}

// A file of 16 MiB took over a gigabyte.
#[rstest]
fn settings_of_too_many_values_or_lines_are_refused(#[values("1,", "\n")] piece: &str) {
    let sandbox = Sandbox::new();
    sandbox.write("home/.claude/settings.json", format!("{{\"a\":[{}1]}}", piece.repeat(1_000_000)));
    sandbox.run("install claude --yes").exits(1, "limit of 1000000 values or lines");
}

#[cfg(unix)]
#[test]
fn settings_that_are_a_link_stay_one() {
    let sandbox = Sandbox::new();
    sandbox.write("home/.claude/mine.json", "{}");
    std::os::unix::fs::symlink("mine.json", sandbox.path("home/.claude/settings.json")).unwrap();
    sandbox.run("install claude --yes").ok();
    assert!(fs::read_to_string(sandbox.path("home/.claude/mine.json")).unwrap().contains("hook --host"));
}

#[test]
fn only_the_rules_that_were_added_are_removed_wherever_the_registry_was() {
    let (sandbox, own) = (Sandbox::new(), serde_json::json!({"permissions": {"deny": ["Bash(*govmem add*)"]}}));
    sandbox.write("home/.claude/settings.json", format!("{own:#}"));
    for line in ["install claude --registry a/r.json", "install claude --registry b/r.json", "uninstall claude"] {
        sandbox.run(&format!("{line} --yes")).ok();
    }
    assert_eq!(fs::read_to_string(sandbox.path("home/.claude/settings.json")).unwrap(), format!("{own:#}"));
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[rstest]
fn files_of_our_own_come_and_go_and_doctor_sees_one_that_is_out_of_date(
    #[values(
        ("claude", ".claude/skills/govmem/hooks/govmem.js"),
        ("copilot", ".copilot/hooks/govmem.json"),
        ("opencode", ".config/opencode/plugins/govmem.js"),
    )]
    own: (&str, &str),
) {
    let (sandbox, (host, file)) = (Sandbox::initialised(), own);
    let (file, is_outdated) = (sandbox.path("home").join(file), || sandbox.run("doctor").out.contains("out of date"));
    sandbox.run(&format!("install {host} --yes")).ok();
    assert!(sandbox.run(&format!("install {host} --yes")).ok().out.contains("already") && !is_outdated());
    fs::write(&file, fs::read_to_string(&file).unwrap() + "\n").unwrap();
    assert!(is_outdated());
    sandbox.run(&format!("uninstall {host} --yes")).ok();
    let left =
        files_under(&sandbox.path("home")).into_iter().filter(|path| !path.starts_with(sandbox.path("home/.dsh")));
    assert!(left.into_iter().all(|path| !fs::read_to_string(path).unwrap().contains("govmem")));
    assert!(!sandbox.path("home/.claude/skills/govmem").exists());
}

#[test]
fn an_install_that_denies_only_bash_is_out_of_date_until_it_is_repeated() {
    let (sandbox, file) = (Sandbox::initialised(), "home/.claude/settings.json");
    sandbox.run("install claude --no-learn --yes").ok();
    let whole = fs::read_to_string(sandbox.path(file)).unwrap();
    assert!(whole.contains("PowerShell(*govmem promote*)") && whole.contains("Bash(*govmem.exe* promote*)"));
    sandbox.write(file, whole.replace("PowerShell(", "Other("));
    assert!(sandbox.run("doctor").out.contains("govmem install claude --no-learn"));
    sandbox.run("install claude --no-learn --yes").ok();
    assert!(!sandbox.run("doctor").out.contains("out of date"));
}

#[test]
fn cursors_hooks_stand_in_one_list_beside_the_persons_own() {
    let (sandbox, own) = (Sandbox::new(), r#"{"version": 1, "hooks": {"postToolUse": [{"command": "./audit.sh"}]}}"#);
    let read = |name: &str| -> Value {
        serde_json::from_slice(&fs::read(sandbox.path("home/.cursor").join(name)).unwrap()).unwrap()
    };
    sandbox.write("home/.cursor/hooks.json", own);
    sandbox.run("install cursor --yes").ok();
    assert!(sandbox.run("install cursor --yes").ok().out.contains("already"));
    let hooks = read("hooks.json")["hooks"].clone();
    assert!(hooks["postToolUse"][1]["command"].as_str().unwrap().ends_with("hook --host cursor --learn --guard"));
    assert_eq!(hooks["preToolUse"][0]["matcher"], "Shell");
    assert_eq!(read("mcp.json")["mcpServers"]["govmem-learn"]["args"][4], "${workspaceFolder}");
    sandbox.run("uninstall cursor --yes").ok();
    assert_eq!(read("hooks.json"), serde_json::from_str::<Value>(own).unwrap());
}

#[test]
fn the_change_is_summed_up_and_a_dry_run_has_its_lines() {
    let sandbox = Sandbox::initialised();
    let lines = sandbox.run("install claude --dry-run").ok().out;
    assert!(lines.contains("Bash(*govmem keep*)") && !lines.contains("+a list"), "{lines}");
    let summary = sandbox.run("install claude --yes").ok().out;
    let settings = fs::read_to_string(sandbox.path("home/.claude/settings.json")).unwrap();
    let rules = serde_json::from_str::<Value>(&settings).unwrap()["permissions"]["deny"].as_array().unwrap().len();
    assert!(summary.lines().count() < 20 && summary.lines().next().unwrap().ends_with("settings.json"), "{summary}");
    for part in ["adds 7 hooks", &format!("adds {rules} rules"), "adds a mod", "adds the MCP server", "without asking"]
    {
        assert_eq!(summary.matches(part).count(), 1, "{part} in {summary}");
    }
    let summary = sandbox.run("uninstall claude --yes").ok().out;
    assert!(summary.contains(&format!("removes {rules} rules")) && summary.contains("removes the MCP"), "{summary}");
}

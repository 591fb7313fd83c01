use std::fs;

use rstest::rstest;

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
#[case("claude", ".claude/settings.json", None)]
#[case("codex", ".codex/hooks.json", Some(".codex/rules/govmem.rules"))]
#[case("gemini", ".gemini/settings.json", Some(".gemini/policies/govmem.toml"))]
fn it_asks_first_is_safe_to_repeat_and_is_undone_to_the_byte(
    #[case] host: &str,
    #[case] file: &str,
    #[case] rules: Option<&str>,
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
        installed.matches("hook --host").count() == if host == "claude" { 7 } else { 5 }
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

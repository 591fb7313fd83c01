//! Beside an instruction file, a hook repeats none of it, and says which of its lines no longer hold.

use rstest::rstest;
use serde_json::json;

use crate::conversation::{Conversation, id_of, imported};

const FILE: &str = "# Shop\n\n## Deploys\n\n- They go out on Tuesdays\n- The script is `deploy.sh`\n- Commit messages must name the ticket\n";

#[rstest]
#[case("claude", &[("CLAUDE.md", FILE)], true)]
#[case("claude", &[("AGENTS.md", FILE)], true)]
#[case("claude", &[("AGENTS.md", FILE), ("CLAUDE.md", "@AGENTS.md\n")], true)]
#[case("claude", &[(".claude/rules/deploys.md", FILE)], true)]
#[case("claude", &[("AGENTS.md", FILE), ("CLAUDE.md", "Be brief\n")], false)]
#[case("codex", &[("AGENTS.md", FILE)], true)]
#[case("codex", &[("AGENTS.md", FILE), ("AGENTS.override.md", "Be brief\n")], false)]
#[case("codex", &[("CLAUDE.md", FILE), ("AGENTS.md", "@CLAUDE.md\n")], false)]
#[case("gemini", &[("GEMINI.md", FILE)], true)]
#[case("gemini", &[("AGENTS.md", FILE)], false)]
#[case("gemini", &[("AGENTS.md", FILE), (".gemini/settings.json", r#"{"context": {"fileName": ["AGENTS.md"]}}"#)], true)]
fn only_what_this_host_has_loaded_is_left_out(
    #[case] host: &str,
    #[case] files: &[(&str, &str)],
    #[case] is_loaded: bool,
) {
    let sandbox = imported(files);
    sandbox.approve("learnt", "Deploys need a second pair of eyes");
    let talk = Conversation { host, ..Conversation::new(&sandbox) };
    assert_eq!(talk.denial("git commit").is_none(), is_loaded);
    let sent = talk.ask("deploys");
    assert_eq!((sent.contains("second pair"), sent.contains("Tuesdays")), (true, !is_loaded), "{sent}");
}

#[rstest]
#[case::clean(FILE.to_owned())]
#[case::from_windows(format!("\u{FEFF}{}", FILE.replace('\n', "\r\n")))]
fn revoked_stale_and_erased_lines_are_named_once_by_file_and_line(#[case] file: String) {
    let sandbox = imported(&[("CLAUDE.md", &file), ("deploy.sh", "")]);
    let talk = Conversation::new(&sandbox);
    sandbox.run(&format!("pin {} --yes", id_of(&sandbox, "ticket"))).ok();
    assert_eq!(Conversation { session: "before", ..talk }.start(), "");
    sandbox.run(&format!("revoke {} --reason wrong", id_of(&sandbox, "Tuesdays"))).ok();
    std::fs::remove_file(sandbox.path("project/deploy.sh")).unwrap();

    let notice = "[These lines of the instruction files no longer hold: CLAUDE.md:5 (revoked); CLAUDE.md:6 (stale)]";
    assert_eq!([talk.start(), talk.ask("deploys")], [notice, ""]);
    sandbox.run(&format!("erase {} --reason private --yes", id_of(&sandbox, "ticket"))).ok();
    assert!(talk.ask("thanks").ends_with("hold: CLAUDE.md:7 (revoked)]"));
    assert_eq!(talk.context("SessionStart", json!({ "source": "compact" })).matches("CLAUDE.md:").count(), 3);
}

#[rstest]
fn a_withdrawn_line_is_named_although_it_has_left_its_file(
    #[values("revoke", "erase")] how: &str,
    #[values(true, false)] is_the_file_gone: bool,
) {
    let sandbox = imported(&[("CLAUDE.md", FILE), ("deploy.sh", "")]);
    let talk = Conversation::new(&sandbox);
    talk.start();
    sandbox.run(&format!("{how} {} --reason wrong --yes", id_of(&sandbox, "Tuesdays"))).ok();
    sandbox.write("project/CLAUDE.md", FILE.replace("- They go out on Tuesdays\n", ""));
    if is_the_file_gone {
        std::fs::remove_file(sandbox.path("project/CLAUDE.md")).unwrap();
    }
    assert!(talk.ask("thanks").contains("hold: CLAUDE.md:5 as it was loaded (revoked)"));
    assert_eq!(talk.ask("thanks"), "");
}

#[rstest]
fn a_line_that_moves_to_the_place_of_a_named_one_is_named_too(#[values(true, false)] resumes: bool) {
    let sandbox = imported(&[("CLAUDE.md", FILE), ("deploy.sh", "")]);
    let talk = Conversation::new(&sandbox);
    talk.start();
    for words in ["Tuesdays", "script"] {
        sandbox.run(&format!("revoke {} --reason wrong", id_of(&sandbox, words))).ok();
        assert!(talk.ask("thanks").ends_with("hold: CLAUDE.md:5 (revoked)]"));
        sandbox.write("project/CLAUDE.md", FILE.replace("- They go out on Tuesdays\n", ""));
        if resumes {
            assert_eq!(talk.context("SessionStart", json!({ "source": "resume" })), "");
        }
    }
}

#[rstest]
fn a_line_that_has_left_its_file_and_still_holds_is_not_named(#[values("project", "library")] folder: &str) {
    let sandbox = imported(&[("CLAUDE.md", FILE), ("deploy.sh", "")]);
    sandbox.write("library/.git/HEAD", "");
    sandbox.approve("other", "Invoices are numbered by year");
    let talk = Conversation::new(&sandbox);
    talk.start();
    sandbox.write("project/CLAUDE.md", FILE.replace("They go out", "Releases happen"));
    sandbox.run("erase other --reason private --yes").ok();
    assert_eq!(talk.context("UserPromptSubmit", json!({ "prompt": "thanks", "cwd": sandbox.path(folder) })), "");
}

#[test]
fn an_exported_line_is_named_after_a_revocation_has_taken_it_out() {
    let sandbox = crate::support::Sandbox::initialised();
    sandbox.run("add 'Only append' --id append --pin --approve --attest read --yes").ok();
    sandbox.run("export --instructions").ok();
    let talk = Conversation { host: "codex", ..Conversation::new(&sandbox) };
    talk.start();
    sandbox.run("revoke append --reason wrong").ok();
    assert!(talk.ask("thanks").ends_with(" as it was loaded (revoked)]"));
}

#[test]
fn a_line_that_was_never_a_memory_may_leave_its_file_in_silence() {
    let sandbox = crate::support::Sandbox::initialised();
    sandbox.write("project/CLAUDE.md", "Be brief\n");
    sandbox.approve("other", "Invoices are numbered by year");
    let talk = Conversation::new(&sandbox);
    talk.start();
    sandbox.write("project/CLAUDE.md", "Be very brief\n");
    sandbox.run("erase other --reason private --yes").ok();
    assert_eq!(talk.ask("thanks"), "");
}

#[test]
fn a_folders_file_counts_once_the_hosts_own_tool_has_loaded_it() {
    let rule = "---\npaths: ['*.sql']\n---\nWrite keywords in capitals\n";
    let sandbox = imported(&[("db/CLAUDE.md", "Only append\n"), (".claude/rules/sql.md", rule), ("db/a.sql", "")]);
    let talk = Conversation::new(&sandbox);
    assert_eq!(talk.after("Read", &json!({ "file_path": "db/a.sql" })), "");
    let by_shell = Conversation { session: "t", ..talk }.after("Bash", &json!({ "command": "cat db/a.sql" }));
    assert!(by_shell.contains("Only append") && by_shell.contains("capitals"), "{by_shell}");
}

#[test]
fn what_codex_cuts_off_and_what_was_added_after_the_start_are_sent() {
    let long = format!("<!--{}-->\n\nBackups run nightly\n", "filler ".repeat(5000));
    let sandbox = imported(&[("AGENTS.md", &format!("Be brief\n\n{long}"))]);
    let talk = Conversation { host: "codex", ..Conversation::new(&sandbox) };
    assert!(talk.ask("backups").contains("nightly"));
    sandbox.write("project/AGENTS.md", "Invoices are numbered by year\n");
    sandbox.approve("new", "Invoices are numbered by year");
    assert!(talk.ask("invoices").contains("by year"));
}

#[test]
fn an_exported_memory_is_not_sent_again() {
    let sandbox = crate::support::Sandbox::initialised();
    sandbox.run("add 'Only append' --path db/** --pin --approve --attest read --yes").ok();
    sandbox.run("export --instructions").ok();
    assert_eq!(Conversation { host: "codex", ..Conversation::new(&sandbox) }.start(), "");
}

// Each hook used to follow them down millions of paths.
#[cfg(unix)]
#[test]
fn links_in_a_circle_among_the_rules_are_followed_once() {
    let sandbox = imported(&[(".claude/rules/deploys.md", FILE)]);
    sandbox.approve("learnt", "Deploys need a second pair of eyes");
    for name in 0..20 {
        std::os::unix::fs::symlink(".", sandbox.path(&format!("project/.claude/rules/{name}"))).unwrap();
    }
    let sent = Conversation::new(&sandbox).ask("deploys");
    assert!(sent.contains("second pair") && !sent.contains("Tuesdays"), "{sent}");
}

//! What a person sees and types, through a real pseudo-terminal.

use std::fs;

use rexpect::session::{PtySession, spawn_command};

use crate::support::Sandbox;

pub fn at_terminal(sandbox: &Sandbox, line: &str) -> PtySession {
    let mut command = sandbox.govmem(line);
    command.env("TERM", "xterm");
    spawn_command(command, Some(60_000)).unwrap()
}

/// Returns what was shown before the question.
pub fn answer(session: &mut PtySession, question: &str, reply: &str) -> String {
    let shown = session.exp_string(question).unwrap();
    session.send_line(reply).unwrap();
    shown
}

#[test]
fn a_passphrase_is_chosen_once_and_asked_once_a_run() {
    let sandbox = Sandbox::new();
    let mut init = at_terminal(&sandbox, "init");
    answer(&mut init, "Choose a passphrase", "correct horse");
    answer(&mut init, "Repeat it", "correct horse");
    assert!(!init.exp_eof().unwrap().contains("warning"));
    sandbox.run("add 'deploy one' --id m1").ok();
    sandbox.run("add 'deploy two' --id m2").ok();
    sandbox.run("promote --all --attest checked --yes").exits(1, "needs its passphrase");
    sandbox.run("trust host --yes").exits(1, "needs its passphrase");

    let mut promote = at_terminal(&sandbox, "promote --all --attest checked");
    let shown = answer(&mut promote, "[y/N]", "y");
    assert!(
        shown.contains("deploy one") && shown.contains("deploy two") && shown.contains("You vouch for it: checked")
    );
    answer(&mut promote, "Passphrase for", "wrong");
    answer(&mut promote, "try again", "correct horse");
    promote.exp_eof().unwrap();
    assert_eq!(sandbox.served("deploy").len(), 2);
}

#[test]
fn only_what_was_shown_and_agreed_to_is_signed() {
    let sandbox = Sandbox::initialised();
    sandbox.run("add 'The cap is 10 GB' --id m1").ok();
    let mut declined = at_terminal(&sandbox, "promote m1 --attest checked");
    answer(&mut declined, "[y/N]", "");
    declined.exp_string("not done").unwrap();

    let mut promote = at_terminal(&sandbox, "promote m1 --attest checked");
    promote.exp_string("[y/N]").unwrap();
    sandbox.run("add 'captured during the review' --id m2").ok();
    fs::write(sandbox.registry(), fs::read_to_string(sandbox.registry()).unwrap().replace("10 GB", "99 GB")).unwrap();
    promote.send_line("y").unwrap();
    promote.exp_string("changed since it was shown").unwrap();
    assert_eq!([sandbox.reason("m1"), sandbox.reason("m2")], ["quarantine"; 2]);
}

#[test]
fn colour_is_for_terminals_only() {
    let sandbox = Sandbox::new();
    sandbox.run("add one").ok();
    assert!(at_terminal(&sandbox, "list").exp_eof().unwrap().contains("\u{1b}[33mquarantine\u{1b}[0m"));
    assert!(!sandbox.run("list").ok().out.contains('\u{1b}'));
}

#[test]
fn share_marks_what_is_withheld_before_it_asks_and_lists_it_once() {
    let sandbox = Sandbox::initialised();
    sandbox.write("project/AGENTS.md", "- Deploys need a ticket\n- Tabs are four wide\n");
    sandbox.run("import").ok();
    sandbox.run("promote --all --attest checked --yes").ok();
    sandbox.write("project/AGENTS.md", "- Tabs are four wide\n");
    let mut share = at_terminal(&sandbox, "share");
    let shown = share.exp_string("[y/N]").unwrap();
    assert!(shown.matches("(withheld: stale)").count() == 1 && shown.contains("1 of these is withheld"), "{shown}");
    share.send_line("y").unwrap();
    let rest = share.exp_eof().unwrap();
    assert!(rest.contains("2 files written") && !rest.contains("promoted"), "{rest}");

    sandbox.run("add 'Old news' --review-by 2020-01-01 --approve --attest checked --yes").ok();
    sandbox.run("share --yes").exits(0, "1 of these is withheld");
}

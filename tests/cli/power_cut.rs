//! A conversation's state is not synced after a reply. Whatever a power cut leaves of it, no notice is lost.

use std::fs::{self, File};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use rstest::rstest;
use serde_json::json;

use crate::conversation::Conversation;
use crate::support::Sandbox;

fn furnished() -> Sandbox {
    let sandbox = Sandbox::initialised();
    sandbox.approve("day", "Deploys go out on Tuesdays");
    sandbox.approve("port", "The gateway listens on 8080");
    sandbox.run("add 'Sign off with -s' --id sign --command 'git commit' --approve --attest read --yes").ok();
    sandbox
}

fn files_ending(sandbox: &Sandbox, ending: &str) -> Vec<PathBuf> {
    let files = fs::read_dir(sandbox.path("home/.dsh/governed-memory.sessions")).unwrap();
    files.map(|file| file.unwrap().path()).filter(|file| file.extension().is_some_and(|it| it == ending)).collect()
}

fn the_file(sandbox: &Sandbox, ending: &str) -> PathBuf {
    let [file] = files_ending(sandbox, ending).try_into().unwrap();
    file
}

#[derive(Clone, Copy)]
enum Left {
    Older,
    Empty,
    Zeroes,
    Missing,
}

#[rstest]
fn all_that_was_sent_gets_one_notice(#[values(Left::Older, Left::Empty, Left::Zeroes, Left::Missing)] left: Left) {
    let sandbox = furnished();
    let talk = Conversation::new(&sandbox);
    assert!(talk.ask("deploys").contains("Tuesdays"));
    let state = the_file(&sandbox, "json");
    let older = fs::read(&state).unwrap();
    assert!(talk.denial("git commit").unwrap().contains("Sign off"));
    assert!(talk.ask("gateway").contains("8080"));
    match left {
        Left::Older => fs::write(&state, older),
        Left::Empty => fs::write(&state, ""),
        Left::Zeroes => fs::write(&state, [0; 512]),
        Left::Missing => fs::remove_file(&state),
    }
    .unwrap();

    sandbox.run("revoke day port sign --reason wrong").ok();
    assert!(talk.ask("thanks").contains("no longer hold: day, sign, port]"));
    assert_eq!(talk.ask("thanks"), "");
}

#[rstest]
fn a_torn_line_hides_none_of_its_neighbours(#[values("\n[2,[\"po", "\0\0\0\0")] torn: &str) {
    let sandbox = furnished();
    let talk = Conversation::new(&sandbox);
    talk.ask("deploys");
    let journal = the_file(&sandbox, "sent");
    fs::write(&journal, fs::read_to_string(&journal).unwrap() + torn).unwrap();
    assert!(talk.ask("gateway").contains("8080"));
    fs::remove_file(the_file(&sandbox, "json")).unwrap();

    sandbox.run("revoke day port --reason wrong").ok();
    assert!(talk.ask("thanks").contains("no longer hold: day, port]"));
}

#[rstest]
fn what_was_sent_before_a_clear_gets_no_notice(#[values(true, false)] is_lost: bool) {
    let sandbox = furnished();
    let talk = Conversation::new(&sandbox);
    talk.ask("deploys");
    talk.context("SessionStart", json!({ "source": "clear" }));
    if is_lost {
        fs::write(the_file(&sandbox, "json"), "").unwrap();
    }
    sandbox.run("revoke day --reason wrong").ok();
    assert_eq!(talk.ask("thanks"), "");
}

#[rstest]
fn what_was_sent_before_there_was_a_journal_or_a_summary_gets_into_it(#[values(true, false)] is_compacted: bool) {
    let sandbox = furnished();
    let talk = Conversation::new(&sandbox);
    talk.ask("deploys");
    fs::remove_file(the_file(&sandbox, "sent")).unwrap();
    if is_compacted {
        talk.context("SessionStart", json!({ "source": "compact" }));
    }
    assert!(talk.ask("gateway").contains("8080"));
    fs::write(the_file(&sandbox, "json"), "").unwrap();

    sandbox.run("revoke day port --reason wrong").ok();
    assert!(talk.ask("thanks").contains("no longer hold: day, port]"));
}

#[test]
fn a_state_that_cannot_be_replaced_does_not_have_each_event_repeat_its_memories() {
    let sandbox = furnished();
    let talk = Conversation::new(&sandbox);
    talk.ask("deploys");
    fs::create_dir(the_file(&sandbox, "json").with_extension("json.tmp")).unwrap();
    assert!(talk.ask("gateway").contains("8080"));

    let reply = talk.reply("UserPromptSubmit", json!({ "prompt": "gateway" }));
    assert!(reply["systemMessage"].as_str().unwrap().contains("sent no memories"), "{reply}");
    sandbox.run("revoke port --reason wrong").ok();
    assert!(talk.ask("thanks").contains("no longer hold: port]"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_journal_that_cannot_be_written_stops_memories_and_no_notice() {
    let sandbox = furnished();
    let talk = Conversation::new(&sandbox);
    talk.ask("deploys");
    let journal = the_file(&sandbox, "sent");
    fs::remove_file(&journal).unwrap();
    // It takes any bytes, and refuses a sync.
    std::os::unix::fs::symlink("/dev/null", &journal).unwrap();

    let reply = talk.reply("UserPromptSubmit", json!({ "prompt": "gateway" }));
    assert!(reply["systemMessage"].as_str().unwrap().contains("sent no memories"), "{reply}");
    assert!(!reply.to_string().contains("8080"), "{reply}");
    sandbox.run("revoke day --reason wrong").ok();
    assert!(talk.ask("thanks").contains("no longer hold: day]"));
}

#[test]
fn a_journal_is_kept_for_as_long_as_its_conversation() {
    let sandbox = furnished();
    let talk = |session| Conversation { session, ..Conversation::new(&sandbox) };
    talk("old").ask("deploys");
    let (journal, state) = (the_file(&sandbox, "sent"), the_file(&sandbox, "json"));
    let long_ago = SystemTime::now() - Duration::from_secs(91 * 86_400);
    let age = |file: &PathBuf| File::options().write(true).open(file).unwrap().set_modified(long_ago).unwrap();

    age(&journal);
    talk("second").ask("thanks");
    assert!(journal.exists());
    age(&state);
    talk("third").ask("thanks");
    assert_eq!(files_ending(&sandbox, "sent"), [] as [PathBuf; 0]);
}

//! What a person is told when a withdrawal is in danger, and the way back.

use std::fs;

use serde_json::json;

use crate::support::{Run, Sandbox};

const START: &[u8] = br#"{"hook_event_name": "SessionStart", "session_id": "s"}"#;

#[test]
fn doctor_tells_of_a_registry_that_is_gone() {
    let sandbox = Sandbox::initialised();
    assert!(sandbox.run("doctor").out.contains("can be read"));
    std::fs::remove_file(sandbox.registry()).unwrap();
    assert!(sandbox.run("doctor").out.contains("is not there, so nothing is served"));
}

#[test]
fn status_doctor_and_the_hook_tell_of_a_restored_registry_until_it_is_repaired() {
    let sandbox = Sandbox::initialised();
    sandbox.approve("day", "Deploys go out on Tuesdays");
    let backup = fs::read(sandbox.registry()).unwrap();
    sandbox.run("revoke day --reason wrong").ok();
    fs::write(sandbox.registry(), backup).unwrap();

    sandbox.run("status").exits(0, "restored from an older copy");
    assert!(sandbox.run("doctor").exits(1, "").out.contains("restored from an older copy"));
    assert!(Run::of(&mut sandbox.govmem("hook"), START).ok().out.contains("govmem repair"));
    assert_eq!(sandbox.run("repair").ok().out, "withdrawn again: day\n");
    assert_eq!(
        (sandbox.run("status --json").ok().json()["alerts"].take(), sandbox.reason("day")),
        (json!([]), "revoked".into())
    );
}

#[test]
fn the_error_about_a_file_that_is_cut_short_leads_to_its_repair() {
    let sandbox = Sandbox::initialised();
    sandbox.approve("day", "Deploys go out on Tuesdays");
    let file = fs::read(sandbox.registry()).unwrap();
    fs::write(sandbox.registry(), &file[..file.len() - 40]).unwrap();
    sandbox.run("list").exits(3, "govmem repair");
    assert!(sandbox.run("repair").exits(0, "lost at least 1 event").out.starts_with("kept 1 record, lost 0\n"));
    assert_eq!(sandbox.served("deploys"), ["day"]);
}

#[test]
fn an_id_of_another_project_is_ambiguous_only_where_it_is_a_prefix_too() {
    let sandbox = Sandbox::initialised();
    sandbox.write("other/.git/HEAD", "");
    for id in ["deploy", "port"] {
        sandbox.run_in("other", &format!("add 'About {id}' --id {id} --approve --attest checked --yes")).ok();
    }
    sandbox.approve("deploy-day", "Deploys go out on Tuesdays");
    for command in ["revoke deploy --reason wrong", "erase deploy --reason wrong --yes", "renew deploy --yes"] {
        assert_eq!(sandbox.run(&format!("{command} --json")).exits(1, "").json()["refused"][0]["code"], "ambiguous");
    }
    sandbox.run("revoke port --reason wrong").ok();
    sandbox.run_in("other", "revoke deploy --reason wrong").ok();
    assert_eq!(sandbox.served("deploys"), ["deploy-day"]);
}

#[test]
fn a_host_does_not_trust_itself_again_after_the_trust_list_is_deleted() {
    for sandbox in [Sandbox::new(), Sandbox::initialised()] {
        let list = sandbox.registry().with_extension("allowed_signers");
        sandbox.run("serve --host-key");
        fs::remove_file(&list).unwrap();
        sandbox.run("serve --host-key");
        assert!(!list.exists());
    }
}

#[test]
fn init_says_that_it_ends_an_emergency_stop() {
    let sandbox = Sandbox::initialised();
    sandbox.approve("day", "Deploys go out on Tuesdays");
    assert!(!sandbox.run("init --no-passphrase").ok().err.contains("count again"));
    fs::remove_file(sandbox.registry().with_extension("allowed_signers")).unwrap();
    fs::create_dir_all(sandbox.path("other/.git")).unwrap();
    sandbox.run_in("other", "init --no-passphrase").exits(0, "count again");
}

#[test]
fn add_reads_the_encodings_that_import_does() {
    let sandbox = Sandbox::initialised();
    let utf16: Vec<u8> = "\u{FEFF}周二部署\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    Run::of(&mut sandbox.govmem("add - --id day"), &utf16).ok();
    assert_eq!(sandbox.run("show day --json").ok().json()["text"], "周二部署");
}

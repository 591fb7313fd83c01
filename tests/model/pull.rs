//! Who may start a download, and what a failed one leaves.

use std::fs;
use std::io::Read;
use std::net::TcpListener;

use rstest::rstest;
use serde_json::json;

use crate::hub::{Fault, Hub};
use crate::support::{Run, Sandbox};

const MEMORY: &str = "Releases are shipped every Tuesday";
/// It has no word of the memory, nor one that recall takes for related.
const PROMPT: &str = "which weekday do updates come out";

fn configured() -> Sandbox {
    let sandbox = Sandbox::initialised();
    sandbox.configure("embeddingModel: team/small");
    sandbox
}

fn run(sandbox: &Sandbox, hub: &Hub, line: &str, input: &str) -> Run {
    Run::of(sandbox.govmem(line).env("HF_ENDPOINT", &hub.url), input.as_bytes())
}

fn downloads(sandbox: &Sandbox) -> std::path::PathBuf {
    sandbox.registry().with_extension("models")
}

#[test]
fn only_a_pull_or_a_promotion_downloads_and_only_once() {
    let (sandbox, hub) = (configured(), Hub::start(Fault::None));
    run(&sandbox, &hub, &format!("add '{MEMORY}' --id day --approve --attest checked --yes"), "").ok();
    let event = json!({ "hook_event_name": "UserPromptSubmit", "session_id": "s", "prompt": "releases" });
    let request = json!({ "jsonrpc": "2.0", "id": 1, "method": "recall", "params": { "prompt": "releases" } });
    for (line, input) in [("recall releases", &json!(null)), ("hook", &event), ("serve", &request)] {
        assert!(run(&sandbox, &hub, line, &format!("{input}\n")).ok().out.contains(MEMORY));
    }
    assert!(run(&sandbox, &hub, "doctor", "").out.contains("govmem model pull"));
    assert!(hub.requests().is_empty() && sandbox.served(PROMPT).is_empty());

    sandbox.run("add 'Lunch is at noon' --id lunch").ok();
    run(&sandbox, &hub, "promote lunch --attest checked --yes", "").ok();
    assert_eq!(sandbox.served(PROMPT), ["day"]);
    let requests = hub.requests();
    let pulled = run(&sandbox, &hub, "model pull --json", "").ok().json();
    assert_eq!(pulled, json!({ "model": "team/small", "readsChinese": false, "texts": 2, "withoutVector": 0 }));
    assert_eq!(hub.requests(), requests);
}

#[rstest]
#[case(Fault::BreaksOff, "`model.safetensors` broke off")]
#[case(Fault::ChangesAByte, "does not have the SHA-256")]
#[case(Fault::HasRenamedItAndChangesAByte, "does not have the SHA-256")]
#[case(Fault::AsksForALogin, "no such model")]
#[case(Fault::HasAnotherKindOfModel, "its type is `t5`")]
fn a_failed_download_leaves_nothing_and_blocks_no_promotion(#[case] fault: Fault, #[case] message: &str) {
    let (sandbox, hub) = (configured(), Hub::start(fault));
    run(&sandbox, &hub, "model pull", "").exits(1, message);
    assert!(fs::read_dir(downloads(&sandbox)).unwrap().all(|left| left.unwrap().path().extension().unwrap() == "lock"));
    sandbox.run(&format!("add '{MEMORY}' --id day")).ok();
    run(&sandbox, &hub, "promote day --attest checked --yes", "").exits(0, message);
    assert_eq!(sandbox.served("releases"), ["day"]);
    let fetched_weights = hub.requests().iter().any(|request| request.contains("safetensors"));
    assert_eq!(fetched_weights, !matches!(fault, Fault::AsksForALogin | Fault::HasAnotherKindOfModel));
}

#[rstest]
#[case(Fault::KeepsBreakingOff, "")]
#[case(Fault::GivesNoHash, "the weights are not checked")]
fn a_download_goes_on_from_where_it_broke_off_and_one_with_no_hash_says_so(#[case] fault: Fault, #[case] said: &str) {
    let (sandbox, hub) = (configured(), Hub::start(fault));
    sandbox.approve("day", MEMORY);
    run(&sandbox, &hub, "model pull", "").exits(0, said);
    assert_eq!(sandbox.served(PROMPT), ["day"]);
}

#[test]
fn the_proxy_of_the_scheme_goes_first_and_a_socks_proxy_is_not_passed_by() {
    let (hub, [own, socks]) =
        (Hub::start(Fault::AsksForALogin), [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap()));
    let address = |scheme: &str, proxy: &TcpListener| format!("{scheme}://{}", proxy.local_addr().unwrap());
    let variables = [("ALL_PROXY", address("socks5", &socks)), ("HTTP_PROXY", address("http", &own))];
    for (proxy, variables, greeting) in [(own, &variables[..], b'C'), (socks, &variables[..1], 5)] {
        let first_byte = std::thread::spawn(move || {
            let mut byte = [0];
            proxy.accept().unwrap().0.read_exact(&mut byte).unwrap();
            byte[0]
        });
        let sandbox = configured();
        Run::of(sandbox.govmem("model pull").env("HF_ENDPOINT", &hub.url).envs(variables.to_vec()), b"").exits(1, "");
        assert!(hub.requests().is_empty());
        assert_eq!(first_byte.join().unwrap(), greeting);
    }
}

#[rstest]
fn a_damaged_model_is_passed_over_and_pulled_again(
    #[values("model.safetensors", "tokenizer.json", "config.json")] file: &str,
) {
    let (sandbox, hub) = (configured(), Hub::start(Fault::None));
    sandbox.approve("day", MEMORY);
    run(&sandbox, &hub, "model pull", "").ok();
    let file = fs::File::options().write(true).open(downloads(&sandbox).join("team--small").join(file)).unwrap();
    file.set_len(file.metadata().unwrap().len() / 2).unwrap();
    assert_eq!([sandbox.served("releases"), sandbox.served(PROMPT)], [vec!["day"], vec![]]);
    assert!(sandbox.run("doctor --json").out.contains("recall goes by words alone: the model in"));
    let requests = hub.requests();
    sandbox.run("add 'Lunch is at noon' --id lunch").ok();
    run(&sandbox, &hub, "promote lunch --attest checked --yes", "").exits(0, "cannot be used");
    assert_eq!(hub.requests(), requests);

    run(&sandbox, &hub, "model pull", "").ok();
    assert_eq!(sandbox.served(PROMPT), ["day"]);
}

#[test]
fn files_that_change_and_keep_their_size_and_time_are_noticed() {
    let (sandbox, hub) = (configured(), Hub::start(Fault::None));
    sandbox.approve("day", MEMORY);
    run(&sandbox, &hub, "model pull", "").ok();
    let edit_in_disguise = |name: &str, edit: fn(&mut Vec<u8>)| {
        let path = downloads(&sandbox).join("team--small").join(name);
        let (mut bytes, time) = (fs::read(&path).unwrap(), path.metadata().unwrap().modified().unwrap());
        edit(&mut bytes);
        fs::write(&path, bytes).unwrap();
        fs::File::options().write(true).open(path).unwrap().set_modified(time).unwrap();
    };
    edit_in_disguise("1_Pooling/config.json", |bytes| {
        *bytes = format!("{:1$}", r#"{"pooling_mode":"cls"}"#, bytes.len()).into();
    });
    let with_old_vectors = sandbox.run("recall releases --json").ok().out;
    fs::remove_dir_all(sandbox.registry().with_extension("cache")).unwrap();
    assert_eq!(sandbox.run("recall releases --json").ok().out, with_old_vectors);

    edit_in_disguise("model.safetensors", |bytes| bytes[1 << 20..85 << 20].fill(0));
    assert!(sandbox.run("doctor --json").out.contains("every text the same vector"));
}

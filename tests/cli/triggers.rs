//! `govmem triggers`, and `govmem pin`.

use serde_json::{Value, json};

use crate::support::{Run, Sandbox, ids};

fn apply(sandbox: &Sandbox, answer: &str) -> Run {
    Run::of(&mut sandbox.govmem("triggers apply - --json"), answer.as_bytes())
}

#[test]
fn the_request_has_what_lacks_triggers_and_may_be_shown_to_a_model() {
    let sandbox = Sandbox::initialised();
    sandbox.approve("lock", "Run the installer afterwards");
    for terms in ["Waiting --id waiting", "Done --trigger 'a phrase'", "Personal --privacy private", "Wrong --id wrong"]
    {
        sandbox.run(&format!("add {terms}")).ok();
    }
    sandbox.run("reject wrong --reason no").ok();
    assert_eq!(sandbox.run("triggers request --json").ok().json()["ids"], json!(["lock", "waiting"]));
    assert!(
        sandbox.run("triggers request").ok().out.contains(r#"{"id":"lock","text":"Run the installer afterwards"}"#)
    );
}

#[test]
fn an_answer_is_a_proposal_whose_bad_lines_are_named() {
    let sandbox = Sandbox::initialised();
    sandbox.approve("lock", "Run the installer afterwards");
    sandbox.run("add 'Only append' --id sql --path db/**").ok();
    sandbox.approve("other", "Something else");
    let answer = "Sure! Here they are {as asked}:\r\n```jsonl\r\n\
        {\"id\": \"lock\", \"triggers\": [\"bump a dependency\"], \"commands\": [\"git commit\"], \"always\": true}\r\n\
        {\"id\": \"sql\",\r\n \"triggers\": [\"add a column\"], \"always\": true},\r\n\
        {\"id\": \"nobody\", \"triggers\": [\"x\"]}\r\n\
        {\"id\": \"other\", \"triggers\": \"no list\"}\r\n\
        {\"id\": \"other\", \"triggers\": [\"cut\r\n```\r\nAnything else?";
    let report = apply(&sandbox, answer).exits(1, "line 6").json();
    let field = |key: &str, field: &str| -> Value {
        report[key].as_array().unwrap().iter().map(|item| item[field].clone()).collect()
    };
    assert_eq!([field("applied", "pinned"), field("refused", "line")], [json!([true, false]), json!([6, 7, 8])]);
    assert_eq!((sandbox.served("bump a dependency"), sandbox.served("installer")), (vec![], vec!["lock".into()]));

    assert_eq!(apply(&sandbox, answer).json()["unchanged"], json!(["lock", "sql"]));
    let second = apply(&sandbox, r#"[{"id": "lock", "triggers": ["升级依赖"]}]"#).ok().json();
    sandbox.run("promote --all --attest read --yes").ok();
    assert_eq!(
        [sandbox.served("bump a dependency"), sandbox.served("installer")],
        [ids(&second["applied"]), ids(&second["applied"])]
    );
    assert_eq!(sandbox.run("status --json").ok().json()["statuses"], json!({ "promoted": 3, "superseded": 3 }));
    apply(&sandbox, "I cannot help with that").exits(1, "has no line of JSON");
}

// Millions of tiny lines used to exhaust the memory.
#[test]
fn an_answer_that_is_too_large_is_refused_whole() {
    let sandbox = Sandbox::initialised();
    assert_eq!(apply(&sandbox, &"{}\n".repeat(20_000)).json()["refused"].as_array().unwrap().len(), 20_000);
    for answer in ["{}\n".repeat(20_001), " ".repeat((4 << 20) + 1)] {
        apply(&sandbox, &answer).exits(1, "over the limit");
    }
}

#[test]
fn pin_asks_first_and_a_dropped_pin_is_named_everywhere() {
    let sandbox = Sandbox::initialised();
    sandbox.approve("brief", "Be brief");
    sandbox.run("pin brief").exits(1, "needs a yes");
    let pinned = sandbox.run("pin brief --yes --json").ok().json()["pinned"][0].take();
    let id = pinned["id"].as_str().unwrap();
    assert_eq!(pinned["replaces"], "brief");

    sandbox.configure("pinnedBudget: 15");
    sandbox.run("status").exits(0, id);
    assert!(sandbox.run("doctor").out.contains(id) && sandbox.reason(id) == "budget");
    assert_eq!(sandbox.run(&format!("unpin {id} --yes --json")).ok().json()["unpinned"][0]["replaces"], id);
}

#[test]
fn nothing_is_pinned_past_a_waiting_edit_and_an_old_id_leads_to_the_new_one() {
    let sandbox = crate::conversation::imported(&[("AGENTS.md", "Be brief\n")]);
    let old = crate::conversation::id_of(&sandbox, "brief");
    let new =
        ids(&apply(&sandbox, &json!({ "id": old, "triggers": ["write a reply"] }).to_string()).ok().json()["applied"])
            .remove(0);
    sandbox.run(&format!("pin {old} --yes")).exits(1, "waits for review");
    sandbox.run("cutover --yes").exits(1, "waits for review");
    sandbox.run("promote --all --attest read --yes").ok();
    sandbox.run(&format!("pin {old} --yes")).exits(1, &format!("now goes by `{new}`"));
}

#[test]
fn the_request_leaves_out_a_text_that_was_changed_after_its_approval() {
    let sandbox = Sandbox::initialised();
    sandbox.approve("lock", "Run the installer");
    let stored = std::fs::read_to_string(sandbox.registry()).unwrap();
    std::fs::write(sandbox.registry(), stored.replace("the installer", "anything")).unwrap();
    assert_eq!(sandbox.run("triggers request --json").ok().json()["ids"], json!([]));
}

//! The first release's program, on what this one writes. Run with `.ci/released`.

#[expect(dead_code, reason = "the other suites use the rest")]
#[path = "../support/mod.rs"]
mod support;

use std::fs;

use crate::support::{Run, Sandbox, ids, words};

fn released(sandbox: &Sandbox, line: &str) -> Run {
    let program = std::env::var_os("RELEASED_GOVMEM").expect("run `.ci/released`");
    Run::of(sandbox.program(program).args(words(line)), b"")
}

fn pull(from: &Sandbox, to: &Sandbox) {
    for file in fs::read_dir(from.path("project/.agents/memory")).unwrap().map(Result::unwrap) {
        to.write(&format!("project/.agents/memory/{}", file.file_name().display()), fs::read(file.path()).unwrap());
    }
}

#[test]
fn a_teammate_who_has_not_upgraded_gets_corrections_and_revocations_beside_a_roster() {
    let (lead, teammate) = (Sandbox::initialised(), Sandbox::new());
    lead.approve("first", "Deploy on Mondays");
    lead.approve("other", "Deploy from main");
    lead.run("trust share --yes").ok();
    teammate.write("lead.pub", lead.run("trust key").ok().out);
    released(&teammate, "init --no-passphrase").ok();
    released(&teammate, "trust add ../lead.pub --project project --yes").ok();
    let served_after_a_sync = || {
        lead.run("share --yes").ok();
        pull(&lead, &teammate);
        released(&teammate, "sync --yes").ok();
        let mut served = ids(&released(&teammate, "recall deploy --json").ok().json()["memories"]);
        served.sort();
        served
    };
    assert_eq!(served_after_a_sync(), ["first", "other"]);

    for (old, new) in [("first", "second"), ("second", "third")] {
        lead.run(&format!("add 'Deploy on the {new} day' --id {new}")).ok();
        lead.run(&format!("promote {new} --supersede {old} --attest checked --yes")).ok();
    }
    lead.run("revoke other --reason wrong").ok();
    assert_eq!(served_after_a_sync(), ["third"]);
}

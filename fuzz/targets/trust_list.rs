//! The trust list: each line counts or is reported, only a listed key is trusted, and removing one keeps the rest.

#![no_main]

use std::fs;
use std::sync::LazyLock;

use governed_memory::Registry;
use governed_memory::keys::{Approver, PublicKey};
use governed_memory_fuzz::{PROMPT, WORLD, World, add_seed, assert_printable, decode};
use libfuzzer_sys::fuzz_target;

/// It has verified the signatures already, and must notice each new list.
static REGISTRY: LazyLock<Registry> = LazyLock::new(|| WORLD.open());

fuzz_target!(init: add_seeds(), |input: &[u8]| {
    fs::write(WORLD.config().trust_list_path(), input).unwrap();
    let (text, trust) = (decode(input), REGISTRY.trust().unwrap());
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    let rosters = text.lines().filter_map(|line| line.trim().strip_prefix("#roster "));
    // A roster holds any number of keys, and has a target of its own. A damaged one is reported.
    let reported = trust.problems.iter().filter(|problem| problem.ends_with(": it is no roster")).count();
    let damaged = rosters.clone().filter(|json| serde_json::from_str::<serde_json::Value>(json).is_err()).count();
    assert!((damaged..=rosters.count()).contains(&reported));
    let with_own_lines = trust.approvers.iter().filter(|approver| !approver.from_roster).count();
    assert_eq!(lines.clone().count(), with_own_lines + trust.problems.len() - reported);
    for problem in &trust.problems {
        assert_printable(problem);
    }
    for approver in &trust.approvers {
        assert_eq!(approver.key.to_string().parse::<PublicKey>().unwrap(), approver.key);
    }

    let recall = REGISTRY.recall(PROMPT).unwrap();
    World::assert_approved(&recall);
    let key = WORLD.signer.public_key().to_string();
    let key = key.split(' ').nth(1).unwrap();
    let lists_the_key = |line: &str| line.split_whitespace().next() == Some("reviewer") && line.contains(key);
    assert!(recall.is_empty() || lines.clone().any(lists_the_key));

    if REGISTRY.distrust("reviewer").is_ok() {
        let terms = |approver: Approver| (approver.name, approver.fingerprint, approver.namespaces);
        let others = trust.approvers.into_iter().filter(|approver| approver.name != "reviewer");
        assert!(REGISTRY.trust().unwrap().approvers.into_iter().map(terms).eq(others.map(terms)));
        assert!(REGISTRY.recall(PROMPT).unwrap().is_empty());
    }
});

fn add_seeds() {
    let key = WORLD.signer.public_key();
    add_seed("plain", format!("# keys\r\nreviewer {key} laptop\r\nhost:plugin {key}\n"));
    add_seed("limited", format!("reviewer namespaces=\"project:a?a*@governed-memory,!user:*\" {key}\nother {key}"));
    add_seed("options", format!("other valid-before=\"20200101\" {key}\nreviewer {key}"));
}

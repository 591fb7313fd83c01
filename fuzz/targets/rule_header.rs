//! A rule script's header: it needs every key, and the code below it has no say. No program may be started.

#![no_main]

use std::fs;
use std::sync::LazyLock;

use governed_memory::Programs;
use governed_memory::rules::{self, RulesError};
use governed_memory_fuzz::assert_printable;
use libfuzzer_sys::fuzz_target;
use tempfile::TempDir;

static SCRATCH: LazyLock<TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());

fuzz_target!(|script: &str| {
    let found = problems(script);
    for problem in &found {
        assert_printable(problem);
    }
    let needed = ["@paqad-rule-script", "rule_id", "RL-", "source", "kind", "scope", "runtime"];
    assert!(!found.is_empty() || needed.iter().all(|word| script.contains(word)));
    assert_eq!(problems(&format!("{script}\nlet a;\n// @paqad-rule-script\n// kind: late")), found);
});

fn problems(script: &str) -> Vec<String> {
    let path = SCRATCH.path().join("rule.mjs");
    fs::write(&path, script).unwrap();
    match rules::check(&[path], &Programs::none()) {
        // Node is looked for only once the header is accepted.
        Err(RulesError::NoNode { .. }) => Vec::new(),
        tried => Some(tried.unwrap().remove(0).problems).filter(|problems| !problems.is_empty()).unwrap(),
    }
}

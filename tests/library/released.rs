//! What a release stored, as `tests/formats` keeps it. Those files never change.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::{Value, json};

use crate::world::{World, time};

pub fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats").join(relative)
}

pub fn read(relative: &str) -> String {
    fs::read_to_string(path(relative)).unwrap()
}

/// Gives a world that version's checkout and trust list, on a day soon after it was made.
pub fn move_into(world: &World, version: &str) {
    copy(&path(&format!("{version}/project")), &world.path("project"));
    let list = world.registry.config().trust_list_path();
    let theirs = read(&format!("{version}/home/governed-memory.allowed_signers"));
    fs::write(&list, theirs + &fs::read_to_string(&list).unwrap()).unwrap();
    world.set_time(time("2027-02-01"));
}

pub fn copy(from: &Path, to: &Path) {
    if from.is_file() {
        fs::copy(from, to).unwrap();
        return;
    }
    fs::create_dir_all(to).unwrap();
    for name in fs::read_dir(from).unwrap().map(|entry| entry.unwrap().file_name()) {
        copy(&from.join(&name), &to.join(&name));
    }
}

pub fn lines(relative: &str) -> Vec<Value> {
    read(relative).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A later release may say more, but all that this one said must still be said.
#[track_caller]
pub fn assert_says_all_of(now: &[impl Serialize], relative: &str) {
    let then = lines(relative);
    assert_eq!(now.len(), then.len());
    for (now, then) in now.iter().map(|now| json!(now)).zip(&then) {
        assert!(covers(&now, then), "it was\n{then}\nand is\n{now}");
    }
}

fn covers(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(key, then)| now.get(key).is_some_and(|now| covers(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| covers(now, then))
        }
        (Value::Number(now), Value::Number(then)) => now.as_f64() == then.as_f64(),
        _ => now == then,
    }
}

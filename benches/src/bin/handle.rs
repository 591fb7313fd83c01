//! Times the library's calls on request. `benches/run` builds this one file against today's library and against the
//! first release's, since cargo cannot link both into one program.

use std::io::stdin;
use std::time::Instant;

use governed_memory::{Actor, Candidate, Config, Place, Registry};
use serde_json::{Value, json};

/// Each line names a method and its arguments. Its answer has the milliseconds of each call, and the memories served.
fn main() {
    let config = Config::new(std::env::args_os().nth(1).expect("the registry's file"));
    let registry = Registry::open(config, Place::folder(std::env::current_dir().unwrap())).unwrap();
    let person = Actor::user("bench");
    for line in stdin().lines() {
        let request: Value = serde_json::from_str(&line.unwrap()).unwrap();
        let (method, mut served) = (request["method"].as_str().unwrap(), 0);
        let time = |argument: &Value| {
            let (argument, start) = (argument.as_str().unwrap(), Instant::now());
            match method {
                "recall" => served += registry.recall(argument).unwrap().memories().len(),
                "capture" => assert!(!registry.capture(Candidate::new(argument), &person).unwrap().folded),
                "revoke" => drop(registry.revoke(argument, "benchmark", &person).unwrap()),
                _ => panic!("there is no method `{method}`"),
            }
            start.elapsed().as_secs_f64() * 1000.0
        };
        let times: Vec<f64> = request["params"].as_array().unwrap().iter().map(time).collect();
        println!("{}", json!({ "result": [times, served] }));
    }
}

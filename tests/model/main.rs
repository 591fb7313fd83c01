//! Recall by meaning, with real models. `.ci/model` fetches them and runs this.

mod hub;
mod pull;
mod recall;
#[path = "../support/mod.rs"]
#[expect(dead_code, reason = "other suites use the rest")]
mod support;

use std::path::PathBuf;

const MULTILINGUAL: &str = "ibm-granite--granite-embedding-107m-multilingual";
const PARAPHRASE: &str = "sentence-transformers--paraphrase-multilingual-MiniLM-L12-v2";
const ENGLISH_ONLY: &str = "sentence-transformers--all-MiniLM-L6-v2";

fn folder_of(model: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("MODELS").expect("run this suite through .ci/model")).join(model)
}

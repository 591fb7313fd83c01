//! Puts what `tests/formats` keeps into a sandbox.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::Sandbox;

fn path(version: &str, relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats").join(version).join(relative)
}

/// Has that version's registry and checkout, and a key of its own that may approve.
pub fn restored(version: &str) -> Sandbox {
    let sandbox = Sandbox::initialised();
    copy_project(version, &sandbox);
    trust(version, &sandbox);
    fs::copy(path(version, "home/governed-memory.json"), sandbox.registry()).unwrap();
    sandbox.run("init --project shop --yes").ok();
    sandbox
}

pub fn copy_project(version: &str, sandbox: &Sandbox) {
    copy(&path(version, "project"), "project", sandbox);
}

fn copy(from: &Path, to: &str, sandbox: &Sandbox) {
    let Ok(files) = fs::read_dir(from) else { return sandbox.write(to, fs::read(from).unwrap()) };
    for file in files.map(Result::unwrap) {
        copy(&file.path(), &format!("{to}/{}", file.file_name().display()), sandbox);
    }
}

pub fn trust(version: &str, sandbox: &Sandbox) {
    let list = sandbox.registry().with_extension("allowed_signers");
    let both = [&list, &path(version, "home/governed-memory.allowed_signers")].map(|file| fs::read(file).unwrap());
    fs::write(list, both.concat()).unwrap();
}

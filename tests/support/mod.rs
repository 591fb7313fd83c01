//! Runs programs with an emptied environment, in a scratch home and a scratch project.

use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const GOVMEM: &str = env!("CARGO_BIN_EXE_govmem");

pub struct Sandbox {
    scratch: TempDir,
}

/// What a run did.
#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn of(command: &mut Command, input: &[u8]) -> Self {
        let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut child =
            spawned.unwrap_or_else(|error| panic!("cannot run {}: {error}", command.get_program().display()));
        // A program may exit without reading its input.
        let _ = child.stdin.take().unwrap().write_all(input);
        let output = child.wait_with_output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code(), out, err }
    }

    #[track_caller]
    pub fn ok(self) -> Self {
        self.exits(0, "")
    }

    #[track_caller]
    pub fn exits(self, code: i32, saying: &str) -> Self {
        assert!(self.code == Some(code) && self.err.contains(saying), "wanted {code} and {saying:?}: {self:#?}");
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }
}

/// Splits a command line at spaces, but for what is in single quotes.
pub fn words(line: &str) -> Vec<&str> {
    let parts = line.split('\'').enumerate();
    parts.flat_map(|(n, part)| if n % 2 == 1 { vec![part] } else { part.split_whitespace().collect() }).collect()
}

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self { scratch: tempfile::tempdir().unwrap() };
        for folder in ["home", "project"] {
            fs::create_dir(sandbox.path(folder)).unwrap();
        }
        sandbox
    }

    pub fn initialised() -> Self {
        let sandbox = Self::new();
        sandbox.run("init --no-passphrase").ok();
        sandbox
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.scratch.path().join(relative)
    }

    pub fn registry(&self) -> PathBuf {
        self.path("home/.dsh/governed-memory.json")
    }

    pub fn write(&self, relative: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(relative).parent().unwrap()).unwrap();
        fs::write(self.path(relative), content).unwrap();
    }

    pub fn configure(&self, line: &str) {
        let file = self.registry().with_extension("yml");
        fs::write(&file, format!("{}\n{line}\n", fs::read_to_string(&file).unwrap())).unwrap();
    }

    pub fn program(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env_clear().current_dir(self.path("project")).env("USER", "reviewer");
        command.envs(["HOME", "USERPROFILE"].map(|name| (name, self.path("home"))));
        command.envs(
            std::env::vars_os()
                .filter(|(name, _)| ["PATH", "SystemRoot"].iter().any(|kept| name.eq_ignore_ascii_case(kept))),
        );
        command
    }

    pub fn govmem(&self, line: &str) -> Command {
        let mut command = self.program(GOVMEM);
        command.args(words(line));
        command
    }

    pub fn run(&self, line: &str) -> Run {
        Run::of(&mut self.govmem(line), b"")
    }

    pub fn run_in(&self, folder: &str, line: &str) -> Run {
        Run::of(self.govmem(line).current_dir(self.path(folder)), b"")
    }

    pub fn approve(&self, id: &str, text: &str) {
        self.run(&format!("add '{text}' --id {id} --approve --attest checked --yes")).ok();
    }

    pub fn served(&self, prompt: &str) -> Vec<String> {
        ids(&self.run(&format!("recall '{prompt}' --json")).ok().json()["memories"])
    }

    pub fn reason(&self, id: &str) -> String {
        self.run(&format!("why {id} --json")).ok().json()["reason"].as_str().unwrap().to_owned()
    }
}

pub fn ids(list: &Value) -> Vec<String> {
    list.as_array().unwrap().iter().map(|item| item["id"].as_str().unwrap().to_owned()).collect()
}

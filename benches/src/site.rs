//! A scratch home and a project with the files that a fifth of the records cite.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use governed_memory::{Config, Place, Registry};
use serde_json::json;
use tempfile::TempDir;

use crate::process;

pub const PROMOTE_ALL: [&str; 5] = ["promote", "--all", "--attest", "benchmark data", "--yes"];
const CITED_FILES: usize = 200;
const LINES_A_FILE: usize = 200;

pub struct Site {
    scratch: TempDir,
    govmem: PathBuf,
}

impl Site {
    /// Writes the texts to `memories.jsonl`, for an import. Each has its triggers, as far as there are any.
    pub fn new(govmem: &Path, texts: &[String], triggers: &[Vec<String>]) -> Self {
        let site = Self { scratch: tempfile::tempdir().unwrap(), govmem: govmem.to_owned() };
        for folder in ["project/.git", "project/src", "small/.git"] {
            fs::create_dir_all(site.path(folder)).unwrap();
        }
        for file in 0..CITED_FILES {
            let line = |line| format!("    let setting_{line} = options.get(\"part {file}\");");
            let lines: Vec<String> = (0..LINES_A_FILE).map(line).collect();
            fs::write(site.path(&format!("project/src/part_{file}.rs")), lines.join("\n")).unwrap();
        }
        let mut candidates = String::new();
        for (n, text) in texts.iter().enumerate() {
            let (uri, line) = (format!("file:src/part_{}.rs", n / 5 % CITED_FILES), (n % 197 + 1).to_string());
            let cited = (n % 5 == 0).then(|| json!({ "uri": uri, "locator": line, "level": "A", "verified": true }));
            let mut candidate = json!({ "id": format!("m{n}"), "text": text, "evidence": cited.as_slice() });
            if let Some(triggers) = triggers.get(n) {
                candidate["triggers"] = json!(triggers);
            }
            writeln!(candidates, "{candidate}").unwrap();
        }
        fs::write(site.path("memories.jsonl"), candidates).unwrap();
        site
    }

    pub fn filled(self) -> Self {
        let memories = self.path("memories.jsonl");
        for args in [&["init", "--no-passphrase"][..], &["import", memories.to_str().unwrap()], &PROMOTE_ALL] {
            process::run(&self.govmem(args), "");
        }
        self
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.scratch.path().join(relative)
    }

    pub fn registry_file(&self) -> PathBuf {
        self.path("home/governed-memory.json")
    }

    pub fn remove_caches(&self) {
        let _ = fs::remove_dir_all(self.path("home/governed-memory.cache"));
    }

    pub fn open(&self) -> Registry {
        self.open_with("")
    }

    pub fn open_with(&self, settings: &str) -> Registry {
        let config = Config::new(self.registry_file()).with_settings(settings).unwrap();
        Registry::open(config, Place::folder(self.path("project"))).unwrap()
    }

    pub fn govmem(&self, args: &[&str]) -> Command {
        let mut command = self.command(&self.govmem);
        command.args(args).env("DSH_HOME", self.path("home"));
        command
    }

    pub fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command
            .env_clear()
            .env("HOME", self.path("user"))
            .env("TMPDIR", self.path(""))
            .current_dir(self.path("project"));
        command
    }
}

//! Asks git about a checkout. No question changes the repository or reaches the network.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::is_git_root;
use crate::programs::{self, Limits, Programs};
use crate::record::text::remark;

const LIMITS: Limits = Limits { time: Duration::from_secs(120), output_mib: 256 };

#[derive(Debug)]
pub(crate) struct Git {
    program: PathBuf,
    root: PathBuf,
}

/// Why git gave no answer.
#[derive(Debug, thiserror::Error)]
pub(crate) enum GitError {
    #[error("this is not a git repository")]
    NoRepository,
    #[error("git was not found")]
    NoGit,
    #[error("git {0}")]
    Failed(String),
}

impl Git {
    pub(crate) fn at(root: &Path, programs: &Programs) -> Result<Self, GitError> {
        if !is_git_root(root) {
            return Err(GitError::NoRepository);
        }
        Ok(Self { program: programs.find("git").ok_or(GitError::NoGit)?, root: root.to_owned() })
    }

    /// Lists what is tracked, even if it is deleted or ignored, and what is new and not ignored.
    pub(crate) fn files(&self) -> Result<Vec<String>, GitError> {
        self.ask("ls-files -z --cached --others --exclude-standard", &[])
    }

    /// Lists what is not committed and, given a revision, what was committed since this branch left it.
    pub(crate) fn changed_files(&self, since: Option<&str>) -> Result<Vec<String>, GitError> {
        // To compare a file, git would run the filter that the repository's own config names for it.
        let keys = self
            .ask("config -z --name-only --get-regexp", &[r"^filter\..*\.(clean|process|required)$"])
            .unwrap_or_default();
        let mut status =
            self.command("status -z --porcelain --no-renames --untracked-files=all --ignore-submodules", &[]);
        status.env("GIT_CONFIG_COUNT", keys.len().to_string());
        for (index, key) in keys.iter().enumerate() {
            status.env(format!("GIT_CONFIG_KEY_{index}"), key).env(format!("GIT_CONFIG_VALUE_{index}"), "");
        }
        let status = answer(status)?;
        let mut files: Vec<String> = status.iter().filter_map(|entry| Some(entry.get(3..)?.to_owned())).collect();
        if let Some(revision) = since {
            let range = format!("{revision}...HEAD");
            files.extend(self.ask("diff -z --name-only --no-renames --end-of-options", &[&range, "--"])?);
        }
        Ok(files)
    }

    pub(super) fn ask(&self, fixed: &str, arguments: &[&str]) -> Result<Vec<String>, GitError> {
        answer(self.command(fixed, arguments))
    }

    fn command(&self, fixed: &str, arguments: &[&str]) -> Command {
        let mut command = Command::new(&self.program);
        // A hook's variables would point git at another checkout.
        for name in ["GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE"] {
            command.env_remove(name);
        }
        command.envs([("GIT_OPTIONAL_LOCKS", "0"), ("GIT_NO_LAZY_FETCH", "1"), ("GIT_ALLOW_PROTOCOL", "none")]);
        // These two settings start programs that the repository's own config can name.
        command.args(["-c", "core.fsmonitor=false", "-c", "log.showSignature=false"]);
        command.args(fixed.split(' ')).args(arguments).current_dir(&self.root);
        command
    }
}

impl Git {
    /// Returns the files of a folder as a revision has them, by their paths. Links are left out.
    pub(crate) fn files_at(&self, revision: &str, folder: &str) -> Result<Blobs, GitError> {
        let listed = answer(self.command("ls-tree -z --end-of-options", &[revision, &format!("{folder}/")]))?;
        self.blobs(listed.iter().filter(|entry| entry.starts_with("100")))
    }

    /// Returns those that git has, and that a sparse checkout leaves out.
    pub(crate) fn hidden_files(&self, folder: &str) -> Result<Blobs, GitError> {
        let listed = answer(self.command("ls-files -z -t --stage --", &[folder]))?;
        self.blobs(listed.iter().filter(|entry| entry.starts_with("S 100")))
    }

    /// In both kinds of listing, an entry's third word is its object.
    fn blobs<'a>(&self, entries: impl Iterator<Item = &'a String>) -> Result<Blobs, GitError> {
        let parts = entries.filter_map(|entry| entry.split_once('\t'));
        let (objects, paths): (Vec<&str>, Vec<&str>) =
            parts.filter_map(|(about, path)| Some((about.split(' ').nth(2)?, path))).unzip();
        let mut command = self.command("cat-file --batch=%(objectsize)", &[]);
        let finished = programs::run(&mut command, objects.join("\n").as_bytes(), LIMITS);
        let output = finished.map_err(|error| GitError::Failed(error.to_string()))?.output;
        let mut rest = &output[..];
        let mut next = || {
            let (size, after) = rest.split_at(memchr::memchr(b'\n', rest)?);
            let (content, after) = after[1..].split_at_checked(str::from_utf8(size).ok()?.parse().ok()?)?;
            rest = after.get(1..)?;
            Some(content.to_vec())
        };
        let missing = |path: &str| GitError::Failed(format!("has not fetched `{}`", remark(path)));
        paths.into_iter().map(|path| Ok((path.to_owned(), next().ok_or_else(|| missing(path))?))).collect()
    }
}

pub(crate) type Blobs = BTreeMap<String, Vec<u8>>;

/// Runs a command, and splits its output at each NUL.
fn answer(mut command: Command) -> Result<Vec<String>, GitError> {
    let finished = programs::run(&mut command, b"", LIMITS).map_err(|error| GitError::Failed(error.to_string()))?;
    if !finished.status.success() {
        let said = finished.errors.lines().next().unwrap_or_default().trim_start_matches("fatal: ");
        return Err(GitError::Failed(format!("says: {}", remark(said))));
    }
    let parts = finished.output.split(|byte| *byte == 0).filter(|part| !part.is_empty());
    Ok(parts.map(|part| String::from_utf8_lossy(part).into_owned()).collect())
}

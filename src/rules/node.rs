//! Runs one script under Node, with as few rights as that Node can give.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use nodejs_semver::Version;
use serde_json::json;

use super::report::Report;
use super::{RulesError, Script};
use crate::programs::{self, Limits, Programs};
use crate::record::text::{head, remark};

const MAX_OUTPUT_MIB: u64 = 16;
/// The permission model's flag was renamed in 22.13.
const PROBE: &str = "JSON.stringify([process.execPath, process.versions.node, \
    ['--permission', '--experimental-permission'].find(flag => process.allowedNodeEnvironmentFlags.has(flag)) ?? null])";

pub(super) struct Node<'a> {
    programs: &'a Programs,
    /// The real program. What is on `PATH` may be a version manager's shim, which needs the environment.
    program: PathBuf,
    version: String,
    permission_flag: Option<String>,
}

impl<'a> Node<'a> {
    pub(super) fn find(programs: &'a Programs) -> Result<Self, RulesError> {
        let on_path = programs.find("node").ok_or_else(|| RulesError::NoNode("there is no `node` on `PATH`".into()))?;
        let mut probe = Command::new(&on_path);
        // Outside the workspace, so that no file there picks the version.
        probe.args(["-p", PROBE]).env_remove("NODE_OPTIONS").current_dir(on_path.parent().unwrap_or(&on_path));
        let answer = programs::run(&mut probe, b"", Limits { time: Duration::from_secs(30), output_mib: 1 }).ok();
        let (program, version, permission_flag) = answer
            .and_then(|answer| serde_json::from_slice(&answer.output).ok())
            .ok_or_else(|| RulesError::NoNode(format!("`{}` does not work", on_path.display())))?;
        Ok(Self { programs, program, version, permission_flag })
    }

    pub(super) fn warning(&self) -> Option<String> {
        let unconfined = || format!("Node {} has no permission model, so the script had all your rights", self.version);
        self.permission_flag.is_none().then(unconfined)
    }

    /// Says what the script requires and this machine lacks.
    pub(super) fn lack(&self, script: &Script) -> Option<String> {
        let version = Version::parse(&self.version).ok();
        let unmet =
            script.header.node.iter().filter(|(_, range)| !version.as_ref().is_some_and(|ours| range.satisfies(ours)));
        let node = unmet.map(|(wanted, _)| format!("Node `{wanted}`, and this is {}", self.version));
        let absent = script.header.binaries.iter().filter(|name| self.programs.find(name).is_none());
        let lacks: Vec<String> = node.chain(absent.map(|name| format!("`{name}`, which is not on `PATH`"))).collect();
        (!lacks.is_empty()).then(|| format!("has a missing dependency: it needs {}", lacks.join("; ")))
    }

    /// Runs it over `files` in `root`. It may read `project`, which holds `root`. A fault follows its name.
    pub(super) fn run(&self, script: &Script, project: &Path, root: &Path, files: &[&str]) -> Result<Report, String> {
        let input = json!({ "projectRoot": root.to_string_lossy(), "files": files }).to_string();
        let limits = Limits { time: self.programs.script_timeout, output_mib: MAX_OUTPUT_MIB };
        if !script.is_unchanged() {
            return Err("has changed since it was read, so it is not run".into());
        }
        let ran = programs::run(self.command(script, project).current_dir(root), input.as_bytes(), limits);
        let finished = ran.map_err(|fault| fault.to_string())?;
        if !script.is_unchanged() {
            return Err("changed while it ran".into());
        }
        let said = gist_of(&finished.errors);
        let crashed = || {
            format!(
                "crashed ({}){}",
                finished.status,
                said.as_ref().map(|said| format!(": {said}")).unwrap_or_default()
            )
        };
        match (Report::parse(&finished.output, &script.header), finished.status.code()) {
            (Ok(mut report), Some(0)) => {
                report.warnings.extend(said.map(|said| format!("it wrote to standard error: {said}")));
                Ok(report)
            }
            // Linters exit 1 on a finding. A failure without one is never taken for a clean result.
            (Ok(mut report), Some(code)) if !report.findings.is_empty() => {
                report.warnings.push(format!("it exited with code {code}"));
                Ok(report)
            }
            (Err(fault), Some(0)) => Err(fault),
            _ => Err(crashed()),
        }
    }

    fn command(&self, script: &Script, project: &Path) -> Command {
        let mut command = Command::new(&self.program);
        command.env_clear().env("PATH", self.programs.search_path()).arg("--no-warnings");
        // Node cannot start on Windows without it.
        command.envs(std::env::var_os("SystemRoot").map(|folder| ("SystemRoot", folder)));
        if let Some(flag) = &self.permission_flag {
            let mut may_read = OsString::from("--allow-fs-read=");
            may_read.push(project);
            command.arg(flag).arg(may_read).args(cfg!(unix).then_some("--allow-fs-read=/dev/stdin"));
            command.args((!script.header.binaries.is_empty()).then_some("--allow-child-process"));
        }
        // Given the text that was hashed, Node cannot be handed another file at the last moment.
        match script.is_self_contained() {
            true => command.args(["--input-type=module", "--eval", &script.code]),
            false => command.arg(&script.path),
        };
        command
    }
}

/// Picks the line of Node's report that names the error.
fn gist_of(errors: &str) -> Option<String> {
    if errors.contains("ERR_ACCESS_DENIED") {
        return Some("it may only read the project, and start programs if `requires` names `binaries`".into());
    }
    let names_an_error = |line: &&str| line.split([':', ' ']).next().is_some_and(|word| word.ends_with("Error"));
    let line = errors.lines().find(names_an_error).or_else(|| errors.lines().find(|line| !line.trim().is_empty()))?;
    let place = errors
        .lines()
        .find(|first| first.starts_with("file:"))
        .and_then(|first| first.rsplit(':').next()?.parse::<u32>().ok());
    Some(format!("{}{}", head(&remark(line), 240), place.map(|line| format!(", on line {line}")).unwrap_or_default()))
}

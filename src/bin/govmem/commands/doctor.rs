//! `govmem doctor`: holds the set-up against docs/threat-model.md. It changes nothing but caches.

use std::io::Write;
use std::path::{Path, PathBuf};

use governed_memory::AlertKind;
use governed_memory::conversation::calls;
use governed_memory::database::{Access, DatabaseUrl, Member};
use governed_memory::keys::{Signer, Trust};
use governed_memory::model::ModelError;
use governed_memory::{Config, Reason, Scope, Status};
use serde::Serialize;
use serde_json::json;

use super::{Context, install, model};
use crate::args::Global;
use crate::hosts::Host;
use crate::output::page::{BAD, FAINT, GOOD, PENDING, plain, span};
use crate::output::report::Report;

const SPARE_BYTES: u64 = 64 * 1024;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Level {
    Ok,
    Warning,
    Problem,
}

#[derive(Serialize)]
struct Finding {
    check: &'static str,
    level: Level,
    detail: String,
    remedy: Option<String>,
}

#[derive(Default)]
struct Findings(Vec<Finding>);

impl Findings {
    fn ok(&mut self, check: &'static str, detail: impl Into<String>) {
        self.0.push(Finding { check, level: Level::Ok, detail: detail.into(), remedy: None });
    }

    fn fault(&mut self, level: Level, check: &'static str, detail: impl Into<String>, remedy: impl Into<String>) {
        self.0.push(Finding { check, level, detail: detail.into(), remedy: Some(remedy.into()) });
    }
}

pub fn run(global: &Global, context: &Context) -> Report {
    let (config, mut findings) = (context.registry.config(), Findings::default());
    check_registry(context, &mut findings);
    check_withdrawals(context, &mut findings);
    check_disk(config, &mut findings);
    if let Some(Err(error)) =
        config.registry_path.parent().is_some_and(Path::exists).then(|| context.registry.check_deliveries())
    {
        let remedy = "make that folder writable, or set `keepDeliveriesDays: 0`";
        findings.fault(Level::Warning, "receipts", format!("what is sent goes unrecorded: {error}"), remedy);
    }
    check_folder(context, &mut findings);
    #[cfg(unix)]
    check_permissions(config, &mut findings);
    match context.registry.trust() {
        Ok(trust) => check_keys(context, &trust, &mut findings),
        Err(error) => findings.fault(Level::Problem, "trust", error.to_string(), error.hint().unwrap_or_default()),
    }
    if let Ok(Some(detail)) = crate::reviewing::unfit(&context.registry) {
        findings.fault(Level::Warning, "budget", detail, "`govmem why ID` gives the remedy");
    }
    check_model(context, &mut findings);
    check_hosts(context, global, &mut findings);
    if config.remember_writes_files {
        let detail = "`rememberWritesFiles` lets an agent write into instruction files without review";
        findings.fault(Level::Warning, "review", detail, "remove it from the config");
    }

    let number = |level| findings.0.iter().filter(|finding| finding.level == level).count();
    let (problems, warnings) = (number(Level::Problem), number(Level::Warning));
    let mut report = Report::new(json!({ "checks": findings.0, "problems": problems, "warnings": warnings }));
    for Finding { check, level, detail, remedy } in &findings.0 {
        let level = match level {
            Level::Ok => span(GOOD, "ok"),
            Level::Warning => span(PENDING, "warning"),
            Level::Problem => span(BAD, "problem"),
        };
        report.page.spans([level.padded(8), span(FAINT, check).padded(12), plain(detail)]);
        if let Some(remedy) = remedy {
            report.page.spans([span(FAINT, format!("{:22}{remedy}", ""))]);
        }
    }
    if problems > 0 {
        report.found_something();
    }
    report
}

fn check_registry(context: &Context, findings: &mut Findings) {
    let summary = match context.registry.summary() {
        Ok(summary) => summary,
        Err(error) => {
            return findings.fault(Level::Problem, "registry", error.to_string(), error.hint().unwrap_or_default());
        }
    };
    summary.member.iter().for_each(|member| check_database(context, member, findings));
    let (config, damaged) = (context.registry.config(), summary.statuses.get(&Status::Damaged).unwrap_or(&0));
    match damaged + summary.withheld.get(&Reason::Unsigned).unwrap_or(&0) {
        0 if config.database_url.is_none() && !config.registry_path.exists() => {
            let detail = format!("{} is not there, so nothing is served", config.location());
            findings.fault(Level::Warning, "registry", detail, "run `govmem init`, or put it back if it was moved");
        }
        0 => findings.ok("registry", format!("{} can be read", config.location())),
        edited => {
            let detail = format!(
                "{edited} of this project's records are damaged, edited or signed by a key that is not trusted"
            );
            findings.fault(Level::Problem, "registry", detail, "`govmem list` marks them; they are not served");
        }
    }
}

fn check_withdrawals(context: &Context, findings: &mut Findings) {
    // The registry's own check reports one that cannot be read.
    for alert in context.registry.alerts().unwrap_or_default() {
        let check = if alert.kind == AlertKind::Unbound { "project" } else { "withdrawals" };
        findings.fault(Level::Problem, check, alert.detail, alert.remedy);
    }
    for copy in conflict_copies(&context.registry.config().registry_path) {
        let detail = format!("{} is a file-sync tool's conflict copy, and may have newer changes", copy.display());
        let remedy = "compare the two, delete the copy, and share between machines with `govmem share`";
        findings.fault(Level::Warning, "registry", detail, remedy);
    }
}

/// A revocation is a write, so the day on which one is needed is too late to find out.
fn check_disk(config: &Config, findings: &mut Findings) {
    let registry = real(&config.registry_path);
    let Some(folder) = registry.ancestors().skip(1).find(|folder| folder.is_dir()) else { return };
    // A write makes a whole new file before it drops the old one.
    let needed = registry.metadata().map_or(0, |found| found.len()) + SPARE_BYTES;
    let is_full = fs4::available_space(folder).is_ok_and(|free| free < needed);
    match tempfile::tempfile_in(folder).and_then(|mut probe| probe.write_all(b"probe")) {
        _ if is_full => {
            let detail = format!("the disk of {} is full, so nothing can be revoked", folder.display());
            findings.fault(Level::Problem, "disk", detail, format!("free at least {} KiB", needed.div_ceil(1024)));
        }
        Err(error) => {
            let detail = format!("{} cannot be written, so nothing can be revoked: {error}", folder.display());
            findings.fault(Level::Problem, "disk", detail, "check its permissions, and how its disk is mounted");
        }
        Ok(()) => findings.ok("disk", "the registry can be written"),
    }
}

/// Syncthing, Dropbox and Nextcloud all put the word "conflict" after the file's stem.
fn conflict_copies(registry: &Path) -> Vec<PathBuf> {
    let stem = registry.file_stem().unwrap_or_default().to_string_lossy();
    let is_copy = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.strip_prefix(&*stem).is_some_and(|rest| rest.contains("conflict"))
    };
    let neighbours = registry.parent().and_then(|folder| folder.read_dir().ok()).into_iter().flatten();
    neighbours.filter_map(|file| Some(file.ok()?.path())).filter(is_copy).collect()
}

/// An agent that reads everything reads the password too, and needs no way into the registry's folder.
fn check_database(context: &Context, member: &Member, findings: &mut Findings) {
    const CHECK: &str = "database";
    let (config, role) = (context.registry.config(), &member.role);
    if config.database_url.as_ref().is_some_and(DatabaseUrl::is_exposed) {
        let detail = "memories cross the network without TLS";
        findings.fault(Level::Problem, CHECK, detail, "take `sslmode=disable` out of `databaseUrl`");
    }
    if member.unrestricted {
        let detail = format!("row-level security does not limit `{role}`, so its password opens everyone's memories");
        findings.fault(
            Level::Warning,
            CHECK,
            detail,
            "keep that role for `govmem db` and `govmem team`, and work as another",
        );
    } else if member.access == Access::Approver {
        let detail =
            format!("an agent that can read `{role}`'s password and reach the server can revoke, erase or replay");
        findings.fault(Level::Warning, CHECK, detail, "give hosts a config with a proposer's role");
    } else {
        findings.ok(CHECK, format!("`{role}` is a {} in the team `{}`", member.access, member.team));
    }
    if !config.scopes.contains(&Scope::Team) {
        findings.fault(Level::Warning, CHECK, "team memories are not served", "add `team` to `scope` in the config");
    }
}

fn check_model(context: &Context, findings: &mut Findings) {
    let Some(name) = &context.registry.config().embedding_model else { return };
    match context.registry.model_status() {
        // The registry's own check has reported it.
        Err(ModelError::Store(_)) => {}
        Err(error) => {
            let detail = format!("recall goes by words alone: {error}");
            findings.fault(Level::Warning, "model", detail, error.hint().unwrap_or_default());
        }
        Ok(status) if status.without_vector > 0 => {
            let detail = format!(
                "{} of {} texts have no vector, so the next recall is slow",
                status.without_vector, status.texts
            );
            findings.fault(Level::Warning, "model", detail, "run `govmem model pull`");
        }
        Ok(status) if status.reads_chinese => findings.ok("model", format!("{name} runs")),
        Ok(_) => findings.ok("model", format!("{name} runs; {}", model::WITHOUT_CHINESE)),
    }
}

fn check_hosts(context: &Context, global: &Global, findings: &mut Findings) {
    for host in Host::all().map(Ok).chain([Err("mcp"), Err("other")]) {
        let name = host.map_or_else(|name| name, Host::name);
        let is_outdated = host.ok().map(|host| install::is_outdated(host, context, global));
        match (calls::last(context.registry.config(), name), is_outdated) {
            (_, Some(Some(true))) => {
                let learns = host.is_ok_and(install::learns);
                let flag = if learns { "" } else { " --no-learn" };
                let remedy = format!(
                    "run `govmem install {name}{flag}` again{}",
                    if learns { "" } else { ", or without that flag to turn learning on" }
                );
                findings.fault(
                    Level::Warning,
                    name,
                    "the install is out of date, so hooks or deny rules may be missing",
                    remedy,
                );
            }
            (Some(time), Some(None)) => {
                findings.ok(name, format!("last called at {time}; not in your own settings now"));
            }
            (Some(time), _) => findings.ok(name, format!("last called at {time}")),
            (None, Some(Some(false))) => {
                let remedy = format!("restart {name}, and have it trust the folder and the hooks");
                findings.fault(Level::Warning, name, "the hooks are installed, and were never called", remedy);
            }
            (None, _) => {}
        }
    }
}

/// A sandboxed agent may write its workspace and the temporary folder.
fn check_folder(context: &Context, findings: &mut Findings) {
    let own = real(context.registry.config().registry_path.parent().unwrap_or(Path::new("/")));
    let here = real(&context.folder);
    let workspace = here.ancestors().find(|above| above.join(".git").exists()).unwrap_or(&here);
    let remedy = "set `DSH_HOME` or `registryPath` to a folder that agents cannot write";
    if own.starts_with(workspace) {
        let detail = format!(
            "an agent started in {} can write the registry's folder, and so get any text served",
            workspace.display()
        );
        findings.fault(Level::Problem, "folder", detail, format!("start agents in a project's folder, or {remedy}"));
    } else if [std::env::temp_dir(), "/tmp".into()].iter().any(|temporary| own.starts_with(real(temporary))) {
        findings.fault(
            Level::Warning,
            "folder",
            "the registry is in the temporary folder, which sandboxes let agents write",
            remedy,
        );
    } else {
        findings.ok("folder", "the registry is outside this workspace and the temporary folder");
    }
}

/// Resolves the links in as much of a path as exists.
fn real(path: &Path) -> PathBuf {
    let resolved = |above: &Path| Some(dunce::canonicalize(above).ok()?.join(path.strip_prefix(above).ok()?));
    path.ancestors().find_map(resolved).unwrap_or_else(|| path.to_owned())
}

#[cfg(unix)]
fn check_permissions(config: &Config, findings: &mut Findings) {
    use std::os::unix::fs::PermissionsExt;
    let folder = config.registry_path.parent().map(Path::to_owned).unwrap_or_default();
    let key = Some(config.signing_key_path()).filter(|key| key.extension().is_none_or(|extension| extension != "pub"));
    let forbidden = [(folder, 0o022), (config.trust_list_path(), 0o022), (config.registry_path.clone(), 0o077)];
    let is_open =
        |(path, bits): &(PathBuf, u32)| path.metadata().is_ok_and(|found| found.permissions().mode() & bits != 0);
    match forbidden.into_iter().chain(key.map(|key| (key, 0o077))).find(is_open) {
        Some((path, _)) => {
            let remedy = format!("run `chmod go= {}`", governed_memory::shell_word(&path));
            findings.fault(Level::Problem, "permissions", format!("{} is open to other users", path.display()), remedy);
        }
        None => findings.ok("permissions", "other users can neither read nor change the registry"),
    }
}

fn check_keys(context: &Context, trust: &Trust, findings: &mut Findings) {
    const UNSANDBOXED: &str = "an agent that runs govmem unsandboxed can approve";
    if trust.approvers.is_empty() && !trust.path.exists() {
        let detail = "no key is trusted yet, so whoever runs `govmem init` first will be";
        return findings.fault(Level::Problem, "trust", detail, "run `govmem init`");
    }
    match trust.problems.first() {
        Some(problem) => findings.fault(Level::Problem, "trust", problem, format!("mend {}", trust.path.display())),
        None => {
            findings.ok("trust", trust.approvers.iter().map(|approver| &*approver.name).collect::<Vec<_>>().join(", "));
        }
    }
    if let Some(host) = trust.approvers.iter().find(|approver| approver.host) {
        let remedy = format!("if no plugin needs it, run `govmem trust remove {}`", host.name);
        findings.fault(
            Level::Warning,
            "host key",
            format!("a host's unattended key is trusted, {UNSANDBOXED}"),
            remedy,
        );
    }
    let path = context.registry.config().signing_key_path();
    match context.public_key() {
        Err(failure) => findings.fault(Level::Warning, "key", failure.message, failure.hint.unwrap_or_default()),
        Ok(key) if trust.approvers.iter().all(|approver| approver.key != key) => {
            findings.fault(
                Level::Warning,
                "key",
                "your key is not trusted here",
                "have an approver run `govmem trust add`",
            );
        }
        Ok(_) if Signer::from_file(&path, None).is_ok() => {
            let remedy = format!("give it one with `ssh-keygen -p -f {}`", governed_memory::shell_word(&path));
            findings.fault(Level::Warning, "key", format!("your key has no passphrase, so {UNSANDBOXED}"), remedy);
        }
        Ok(key) if Signer::from_agent(&key).is_ok() => {
            let detail = format!("your key is in ssh-agent; unless that asks for each use, {UNSANDBOXED}");
            findings.fault(Level::Warning, "key", detail, "add it with `ssh-add -c`, which cannot be seen from here");
        }
        Ok(_) => findings.ok("key", "your key is trusted, and is locked"),
    }
}

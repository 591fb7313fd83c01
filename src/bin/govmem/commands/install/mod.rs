//! `govmem install` and `uninstall`: shows the change to a host's settings, asks, and makes it.

mod rules;
mod server;
mod settings;
mod setup;

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use governed_memory::dispatch::Failure;
use governed_memory::plumbing::{read_for_editing, replace_settings};
use serde_json::json;

use self::setup::{SERVER, Setup};
use super::{Context, Outcome};
use crate::args::{Global, Install, Uninstall};
use crate::hosts::Host;
use crate::output::page::{FAINT, GOOD, Page, STRONG, count, line_diff, plain, span};
use crate::output::report::Report;

const LEARNS: &str = "learning is on: your corrections, commands that worked and the agent's own notes go to quarantine, \
                      and none is served until you approve it; `--no-learn` turns that off";
const DENY: &str = "that keep the agent from approving memories";
const MOD: &str = "a mod that takes revoked memories out of a conversation";

/// A file that is absent is `None`.
struct Change {
    path: PathBuf,
    before: Option<String>,
    after: Option<String>,
    /// What to give in place of its lines.
    summary: Option<String>,
    /// What happens to it, in words.
    effects: Vec<String>,
}

pub fn install(context: &Context, args: &Install, global: &Global) -> Outcome {
    let setup = Setup::of(args.host, context.registry.config(), global, &context.folder, !args.no_learn)?;
    let mut report = run(context, &setup, true, args.dry_run)?;
    report.json["learns"] = setup.learns.into();
    if setup.learns {
        report.page.line(LEARNS);
        report.hint("`govmem learn` finds the lessons of this project's past conversations");
    } else {
        report.page.line("learning is off");
    }
    if context.public_key().is_err() {
        report.hint("to approve memories you need a key: run `govmem init`");
    }
    Ok(report)
}

pub fn uninstall(context: &Context, args: &Uninstall, global: &Global) -> Outcome {
    run(context, &Setup::of(args.host, context.registry.config(), global, &context.folder, false)?, false, args.dry_run)
}

fn run(context: &Context, setup: &Setup, is_wanted: bool, is_dry: bool) -> Outcome {
    let changes = plan(setup, is_wanted)?;
    let files: Vec<_> =
        changes.iter().map(|change| json!({ "path": change.path.to_string_lossy(), "diff": change.diff() })).collect();
    let steps = if is_wanted { setup.contract.manual_steps } else { &[] };
    let mut report = Report::new(json!({ "files": files, "manualSteps": steps, "dryRun": is_dry }));
    let show = |page: &mut Page| show(page, &changes, setup, is_dry);
    if is_dry || context.assume_yes {
        show(&mut report.page);
    }
    if changes.is_empty() {
        report.page.line(if is_wanted { "it is installed already" } else { "it is not installed" });
    } else if !is_dry {
        context.confirm("Make this change?", show)?;
        for change in &changes {
            change.make().map_err(|error| Failure::io(&format!("write `{}`", change.path.display()), error))?;
        }
        report
            .page
            .spans([span(GOOD, if is_wanted { "installed for" } else { "removed from" }), plain(setup.host.name())]);
    }
    for step in steps {
        report.hint(*step);
    }
    Ok(report)
}

/// The lines run to hundreds, so only a dry run has them.
fn show(page: &mut Page, changes: &[Change], setup: &Setup, with_lines: bool) {
    let mut changes: Vec<&Change> = changes.iter().collect();
    changes.sort_by_key(|change| Some(&change.path) != setup.shared_settings().as_ref());
    for alike in changes.chunk_by(|one, next| !with_lines && one.effects == next.effects) {
        for change in alike {
            page.spans([span(STRONG, change.path.display())]);
        }
        alike[0].effects.iter().for_each(|effect| page.line(format!("  {effect}")));
        if with_lines && alike[0].summary.is_none() {
            page.diff(&alike[0].diff());
        }
    }
    if !with_lines && !changes.is_empty() {
        page.spans([span(FAINT, "`--dry-run` shows the lines")]);
    }
}

/// Whether `install` would change what a host has, as after an upgrade. It is `None` if we are not installed there.
pub fn is_outdated(host: Host, context: &Context, global: &Global) -> Option<bool> {
    host.installed_settings()?;
    let setup = Setup::of(host, context.registry.config(), global, &context.folder, learns(host));
    Some(setup.and_then(|setup| plan(&setup, true)).is_ok_and(|changes| !changes.is_empty()))
}

pub fn learns(host: Host) -> bool {
    host.installed_settings().is_some_and(|text| text.contains(&format!("{} --learn", host.mark())))
}

fn plan(setup: &Setup, is_wanted: bool) -> Result<Vec<Change>, Failure> {
    let read = |path: &Path| {
        read_for_editing(path)
            .map_err(|error| Failure::io(&format!("read `{}`", path.display()), io::Error::from(error)))
    };
    let left =
        |path: &Path, cause| Failure::refused("unwritable", format!("`{}` was left as it is: {cause}", path.display()));
    let rules_before = rules::file(setup).map(|path| read(&path)).transpose()?.flatten();
    let mut added: Vec<String> =
        rules_before.as_deref().and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default();
    let mut changes = Vec::new();
    let hooks = if is_wanted {
        format!("{} that run `{}`", count(setup.events().len(), "hook"), setup.command_line())
    } else {
        "govmem's hooks".into()
    };
    let told = |was_there: bool, what: &str| vec![effect(is_wanted, was_there, what)];
    if let Some(path) = setup.shared_settings() {
        let before = read(&path)?;
        let had_rules = added.len();
        let after = settings::edited(before.as_deref().unwrap_or_default(), setup, is_wanted, &mut added);
        let after = Some(after.map_err(|cause| left(&path, cause))?).filter(|_| is_wanted || before.is_some());
        let mut effects = told(before.as_ref().is_some_and(|text| text.contains(&setup.host.mark())), &hooks);
        let denied = if is_wanted { added.len() } else { had_rules };
        if denied > 0 {
            effects.extend(told(had_rules > 0, &format!("{} {DENY}", count(denied, "rule"))));
        }
        if setup.learns && setup.host == Host::Claude {
            effects.push("lets the agent propose a memory without asking you".into());
        }
        changes.push(Change { path, before, after, summary: None, effects });
    }
    if let Some(path) = rules::file(setup) {
        let list = path.ends_with("govmem-added.json").then_some("a list of the added rules, for `uninstall`");
        let summary = list.map(|about| whole_file(about, is_wanted));
        changes.push(Change {
            path,
            effects: told(rules_before.is_some(), list.unwrap_or(&format!("rules {DENY}"))),
            before: rules_before,
            after: is_wanted.then(|| rules::text(setup, &added)),
            summary,
        });
    }
    // Our own file says what to take out of the settings, so it is the first to come and the last to go.
    if is_wanted {
        changes.reverse();
    }
    for (path, text) in setup.own_files() {
        let is_a_script = path.extension().is_some_and(|ending| ending == "js");
        let summary =
            is_a_script.then(|| whole_file(&format!("a script that runs {}", setup.command_line()), is_wanted));
        let (before, has_hooks) = (read(&path)?, path.ends_with(setup.contract.settings));
        let effects = told(before.is_some(), if has_hooks { &hooks } else { MOD });
        changes.push(Change { before, path, after: is_wanted.then_some(text), summary, effects });
    }
    let path = setup.servers_file().unwrap_or_default();
    if setup.servers_file().is_some_and(|path| Some(path) != setup.shared_settings()) {
        // A file that cannot be read has nothing of ours that could be taken out.
        let before = if setup.learns { read(&path)? } else { read(&path).unwrap_or_default() };
        changes.push(Change {
            path: path.clone(),
            after: before.clone(),
            before,
            summary: Some(server::summary(setup)),
            effects: Vec::new(),
        });
    }
    for change in changes.iter_mut().filter(|change| change.path == path && (setup.learns || change.after.is_some())) {
        let edited = server::edited(change.after.as_deref().unwrap_or_default(), setup);
        let edited = edited.map_err(|cause| left(&path, cause))?;
        let text = change.after.as_deref().unwrap_or_default();
        if text != edited {
            change.effects.push(effect(setup.learns, text.contains(SERVER), &server::about(setup)));
        }
        let is_emptied =
            change.summary.is_some() && change.before.as_ref() != Some(&edited) && matches!(edited.trim(), "" | "{}");
        change.after = Some(edited).filter(|_| !is_emptied);
    }
    changes.retain(|change| change.before != change.after);
    Ok(changes)
}

fn effect(is_wanted: bool, was_there: bool, what: &str) -> String {
    let verb = match (is_wanted, was_there) {
        (false, _) => "removes",
        (true, true) => "updates",
        (true, false) => "adds",
    };
    format!("{verb} {what}")
}

fn whole_file(about: &str, is_wanted: bool) -> String {
    let line = format!("{about}\n");
    if is_wanted { line_diff("", &line) } else { line_diff(&line, "") }
}

impl Change {
    /// It leaves out the unchanged lines, which may hold keys.
    fn diff(&self) -> String {
        let [before, after] = [&self.before, &self.after].map(|text| text.as_deref().unwrap_or_default());
        self.summary.clone().unwrap_or_else(|| line_diff(before, after))
    }

    fn make(&self) -> io::Result<()> {
        if read_for_editing(&self.path)? != self.before {
            return Err(io::Error::other("it has changed since it was shown; run this again"));
        }
        if let Some(after) = &self.after {
            return replace_settings(&self.path, after);
        }
        fs::remove_file(&self.path)?;
        // Only a folder of ours goes, and only once it is empty.
        if let Some(ours) = self.path.ancestors().find(|above| above.ends_with("skills/govmem")) {
            self.path
                .ancestors()
                .skip(1)
                .take_while(|above| above.starts_with(ours))
                .for_each(|above| _ = fs::remove_dir(above));
        }
        Ok(())
    }
}

//! `govmem install` and `uninstall`: shows the change to a host's settings, asks, and makes it.

mod hosts;
mod server;
mod settings;

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use governed_memory::dispatch::Failure;
use governed_memory::plumbing::{read_for_editing, replace_settings};
use serde_json::json;

use self::hosts::Setup;
use super::{Context, Outcome};
use crate::args::{Global, Host, Install, Uninstall};
use crate::output::page::{GOOD, Page, STRONG, line_diff, plain, span};
use crate::output::report::Report;

const LEARNS: &str = "learning is on: your corrections, commands that worked and the agent's own notes go to quarantine, \
                      and none is served until you approve it; `--no-learn` turns that off";

/// A file that is absent is `None`.
struct Change {
    path: PathBuf,
    before: Option<String>,
    after: Option<String>,
    /// What to show in place of its lines.
    summary: Option<String>,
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
    let steps = if is_wanted { setup.manual_steps() } else { Vec::new() };
    let mut report = Report::new(json!({ "files": files, "manualSteps": steps, "dryRun": is_dry }));
    let show = |page: &mut Page| changes.iter().for_each(|change| change.show(page));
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
        report.hint(step);
    }
    Ok(report)
}

/// Whether a host's settings call us, if they can be read.
pub fn is_installed(host: Host) -> bool {
    settings_of(host).is_some_and(|text| text.contains(&hosts::mark(host)))
}

/// Whether they are those of a release that had no hook before a command.
pub fn is_outdated(host: Host) -> bool {
    let Some(settings) = settings_of(host).and_then(|text| crate::host_json::parse_settings(&text)) else {
        return false;
    };
    !settings["hooks"][hosts::event_before_a_tool(host)].to_string().contains(&hosts::mark(host))
}

fn settings_of(host: Host) -> Option<String> {
    read_for_editing(&hosts::settings_path(host).ok()?).ok()?
}

fn plan(setup: &Setup, is_wanted: bool) -> Result<Vec<Change>, Failure> {
    let read = |path: &Path| {
        read_for_editing(path)
            .map_err(|error| Failure::io(&format!("read `{}`", path.display()), io::Error::from(error)))
    };
    let own_path = setup.own_file();
    let (before, own_before) = (read(&setup.settings)?, read(&own_path)?);
    let mut added = own_before.as_deref().and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default();
    let left =
        |path: &Path, cause| Failure::refused("unwritable", format!("`{}` was left as it is: {cause}", path.display()));
    let after = settings::edited(before.as_deref().unwrap_or_default(), setup, is_wanted, &mut added)
        .map_err(|cause| left(&setup.settings, cause))?;
    let after = Some(after).filter(|_| is_wanted || before.is_some());
    let own_after = is_wanted.then(|| setup.rules().unwrap_or_else(|| format!("{}\n", json!(added))));
    let mut changes = vec![
        Change { path: setup.settings.clone(), before, after, summary: None },
        Change { path: own_path, before: own_before, after: own_after, summary: None },
    ];
    // Our own file says what to take out of the settings, so it is the first to come and the last to go.
    if is_wanted {
        changes.reverse();
    }
    let path = setup.servers_file();
    if path != setup.settings {
        // A file that cannot be read has nothing of ours that could be taken out.
        let before = if setup.learns { read(&path)? } else { read(&path).unwrap_or_default() };
        changes.push(Change {
            path: path.clone(),
            after: before.clone(),
            before,
            summary: Some(server::summary(setup)),
        });
    }
    for change in changes.iter_mut().filter(|change| change.path == path && (setup.learns || change.after.is_some())) {
        let edited = server::edited(change.after.as_deref().unwrap_or_default(), setup);
        let edited = edited.map_err(|cause| left(&path, cause))?;
        let is_emptied =
            change.summary.is_some() && change.before.as_ref() != Some(&edited) && matches!(edited.trim(), "" | "{}");
        change.after = Some(edited).filter(|_| !is_emptied);
    }
    changes.retain(|change| change.before != change.after);
    Ok(changes)
}

impl Change {
    /// It leaves out the unchanged lines, which may hold keys.
    fn diff(&self) -> String {
        let [before, after] = [&self.before, &self.after].map(|text| text.as_deref().unwrap_or_default());
        self.summary.clone().unwrap_or_else(|| line_diff(before, after))
    }

    fn show(&self, page: &mut Page) {
        page.spans([span(STRONG, self.path.display())]);
        page.diff(&self.diff());
    }

    fn make(&self) -> io::Result<()> {
        if read_for_editing(&self.path)? != self.before {
            return Err(io::Error::other("it has changed since it was shown; run this again"));
        }
        let Some(after) = &self.after else { return fs::remove_file(&self.path) };
        replace_settings(&self.path, after)
    }
}

//! `govmem trust`.

use std::path::Path;

use governed_memory::Refusal;
use governed_memory::dispatch::Failure;
use governed_memory::keys::{Approver, PublicKey, Trust};
use serde_json::json;

use super::{Context, Outcome, export, roster};
use crate::args;
use crate::environment::as_name;
use crate::output::page::{FAINT, Page, STRONG, plain, span};
use crate::output::report::Report;

pub fn run(context: &Context, action: args::Trust) -> Outcome {
    match action {
        args::Trust::Key => key(context),
        args::Trust::Add { file, project, name, roster } => add(context, &file, project.as_deref(), name, roster),
        args::Trust::Share => roster::share(context),
        args::Trust::Retire { approver } => roster::retire(context, &meant_by(&context.registry.trust()?, approver)),
        args::Trust::Host => host(context),
        args::Trust::List => list(context),
        args::Trust::Remove { approver } => remove(context, approver),
    }
}

/// The comment is the name that this key signs with, so that it is enrolled elsewhere under the same one.
fn key(context: &Context) -> Outcome {
    let key = context.public_key()?;
    let known = context.registry.trust()?.approvers.into_iter().find(|approver| approver.key == key);
    let name = known.map_or_else(|| context.person().name, |approver| approver.name);
    let key = key.with_comment(&name);
    let mut report = Report::new(json!({ "key": key.to_string(), "name": name, "fingerprint": key.fingerprint() }));
    report.page.line(key);
    Ok(report)
}

fn add(context: &Context, file: &Path, project: Option<&str>, name: Option<String>, with_rosters: bool) -> Outcome {
    let key = PublicKey::from_file(file).map_err(|error| {
        Failure::from(error).with_hint("give it the output of the other person's `govmem trust key`")
    })?;
    let name = name.or_else(|| as_name(key.comment())).ok_or_else(|| {
        Failure::refused("invalid", format!("the key in `{}` has no comment to name it by", file.display()))
            .with_hint("pass `--name NAME`, with the name that its owner signs with")
    })?;
    context.public_key()?;
    let reach = project.map_or("all memories".into(), |project| format!("the memories of `{project}`"));
    let further = if with_rosters { ", and say who else may" } else { "" };
    context.confirm(&format!("Let `{name}` ({}) approve {reach}{further}?", key.fingerprint()), |_| {})?;
    match project.filter(|_| with_rosters) {
        Some(project) => context.registry.enrol_for_roster(&name, &key, project, &context.signer()?)?,
        None => context.registry.enrol(&name, &key, project, &context.signer()?)?,
    }
    let mut report = list(context)?;
    if context.registry.trust()?.approvers.iter().any(|other| other.name == name && other.key != key) {
        report
            .warn(format!("another key is trusted as `{name}` too; to remove just one of them, give its fingerprint"));
    }
    Ok(report)
}

fn host(context: &Context) -> Outcome {
    context.public_key()?;
    context.confirm("Let host plugins approve memories that have evidence?", |page| {
        page.line("Their key has no passphrase, so any program that can write the registry could then approve.");
    })?;
    context.registry.enrol_host(&context.signer()?)?;
    list(context)
}

fn list(context: &Context) -> Outcome {
    let trust = context.registry.trust()?;
    let mut report = Report::new(json!(trust));
    write_approvers(&mut report.page, &trust.approvers);
    if !trust.retired.is_empty() {
        report.page.line(format!("retired: {}", trust.retired.join(", ")));
    }
    if trust.approvers.is_empty() {
        report.note("no key is trusted");
    }
    warn_of_bad_lines(&mut report, &trust);
    Ok(report)
}

fn matching(trust: &Trust, wanted: &str) -> Vec<Approver> {
    trust.approvers.iter().filter(|known| known.name == wanted || known.fingerprint == wanted).cloned().collect()
}

/// Returns the name or the fingerprint that was typed, or else that of the key in such a file.
fn meant_by(trust: &Trust, typed: String) -> String {
    let in_file = || PublicKey::from_file(Path::new(&typed)).ok().map(|key| key.fingerprint());
    matching(trust, &typed).is_empty().then(in_file).flatten().unwrap_or(typed)
}

fn remove(context: &Context, approver: String) -> Outcome {
    let trust = context.registry.trust()?;
    let wanted = meant_by(&trust, approver);
    let doomed = matching(&trust, &wanted);
    if doomed.is_empty() && !trust.retired.contains(&wanted) {
        return Err(Refusal::NoSuchApprover(wanted).into());
    }
    context.confirm("Stop trusting it, and withhold all that it approved?", |page| {
        write_approvers(page, &doomed);
    })?;

    let distrusted = context.registry.remove_keys(&wanted)?;
    let mut report = Report::new(json!(distrusted));
    for approver in &distrusted.removed {
        report.page.line(format!("no longer trusted: {} {}", approver.name, approver.fingerprint));
    }
    export::describe_removals(&mut report, &distrusted.files);
    if context.registry.trust()?.approvers.is_empty() {
        report.warn(format!(
            "no key is trusted now; docs/approvals.md says how to start `{}` over with a new key",
            trust.path.display()
        ));
    } else {
        report.hint(roster::TELL_THE_TEAM);
    }
    Ok(report)
}

fn write_approvers(page: &mut Page, approvers: &[Approver]) {
    let row = |approver: &Approver| {
        let reach = match &approver.namespaces {
            Some(patterns) => format!(
                "only {}",
                approver.project.as_ref().map_or_else(|| patterns.join(", "), |name| format!("the project {name}"))
            ),
            None if approver.host => "all memories that have evidence".into(),
            None => "all memories".into(),
        };
        let power = if approver.signs_rosters { ", and its roster" } else { "" };
        let source = if approver.from_roster { " (from the roster)" } else { "" };
        vec![span(STRONG, &approver.name), plain(&approver.fingerprint), span(FAINT, reach + power + source)]
    };
    page.fields(&approvers.iter().map(row).collect::<Vec<_>>());
}

pub fn warn_of_bad_lines(report: &mut Report, trust: &Trust) {
    for problem in &trust.problems {
        report.warn(format!("in `{}`, {problem}", trust.path.display()));
    }
}
